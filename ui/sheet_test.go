package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// typeText types as the toolkit would: each letter into whatever has the focus by then.
func (h *harness) typeText(text string) {
	for _, r := range text {
		switch r {
		case '\n':
			h.key(fyne.KeyReturn)
		case '\t':
			h.key(fyne.KeyTab)
		default:
			h.native.Canvas().Focused().TypedRune(r)
		}
	}
}

func pointing(at fyne.Position) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary}
}

func (h *harness) clickCell(row, column int) {
	corner, size := h.view.sheet.Grid.Locate(figure.Place{Row: row, Column: column})
	h.view.sheet.Grid.MouseDown(pointing(corner.AddXY(size.Width/2, size.Height/2)))
}

func TestTypingATableFromTheBlackboard(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.choose("window.menu.new_table")
	h.typeText("1, 2, 3\n")
	h.clickCell(0, 1)
	h.typeText("1\n2\n7")
	h.key(fyne.KeyEscape)
	h.typeText("9")
	h.choose("window.menu.zoom_in") // any command takes what is being typed
	labtest.Check(t, h.scene(), 1e-9, threePoints)
}

func TestCorrectingABadCellFromThePreview(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.openFile("typo.csv", "x,y\n1,1\n2,2o\n3,9\n")
	h.tap("window.import.correct")
	h.key(fyne.KeyF2, fyne.KeyEscape)
	h.typeText("2.0\n")
	labtest.Check(t, h.scene(), 1e-9, threePoints)
}

func TestThePreviewTakesRowsAndMissingMarks(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.openFile("notes.csv", "x,y\n1,1\n2,2\n5,999\n3,9\n100,100\n")
	for i, text := range []string{"2-5", "999"} {
		box := find[*widgets.Entry](h.top())[i]
		h.native.Canvas().Focus(box)
		h.typeText(text + "\n")
	}
	h.tap("window.import.use")
	labtest.Check(t, h.scene(), 1e-9, threePoints)
}

func TestARowAndItsPointLightEachOther(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.openFile("gaps.csv", "x,y\n1,1\n5,\n2,2\n3,9\n")
	h.tap("window.import.use")
	h.choose("window.sheet")
	board := h.view.stage.Board
	board.MouseMoved(pointing(board.Locate(0, 3, 9)))
	if row := h.view.sheet.Grid.Lit(); row != 3 {
		t.Errorf("the point (3, 9) lights row %d", row)
	}
	board.MouseOut()

	ring := board.Locate(0, 2, 2).AddXY(9*board.Picture.Zoom(), 0)
	before := h.paint().At(int(ring.X), int(ring.Y))
	h.clickCell(2, 0)
	if h.paint().At(int(ring.X), int(ring.Y)) == before {
		t.Error("the point (2, 2) has no ring")
	}
}

func TestScrollingAMillionRows(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.openFile("long.csv", "x,y\n"+strings.Repeat("1,2\n3,5\n", 499_999)+"2,2\n7,8\n")
	h.tap("window.import.use")
	h.choose("window.sheet")
	grid := h.view.sheet.Grid
	h.clickCell(0, 0)
	h.key(fyne.KeyEnd, fyne.KeyUp, fyne.KeyRight)
	last := figure.Place{Row: 999_999, Column: 1}
	before, _ := grid.Locate(last)
	grid.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, 0.4)})
	after, _ := grid.Locate(last)
	if before.Y > grid.Size().Height || after.Y-before.Y < 0.9 || after.Y-before.Y > 1.1 {
		t.Errorf("the last row was at %v, and a scroll by one pixel put it at %v", before, after)
	}
	h.choose("window.menu.copy")
	if copied := h.app.Clipboard().Content(); copied != "8\n" {
		t.Errorf("copied %q", copied)
	}
}

// R's summary(lm(dist ~ speed, cars)) gives the slope 3.9324 with the standard error 0.41551.
func TestEstimatesAreOnScreen(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.choose("window.estimates")
	cells := h.view.estimates.Grid.Shown()
	if cells.Cell(1, 1).Text != "3.9324" || cells.Cell(1, 2).Text != "0.41551" {
		t.Errorf("the slope reads %v ± %v", cells.Cell(1, 1), cells.Cell(1, 2))
	}
	h.tap("sheet.copy_table")
	if copied := h.app.Clipboard().Content(); !strings.Contains(copied, "\t3.932408759") {
		t.Errorf("copied %q", copied)
	}
}

func TestTossesTypedIntoTheEmptySheetAreTheUsersTable(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	h.choose("window.sheet")
	h.clickCell(0, 0)
	h.typeText("H\nT\nH\n")
	labtest.Check(t, h.scene(), 1e-12, labtest.Facts{"estimate": 2.0 / 3})
	h.checkWorkReopens()
	h.enter("n", "10")
	if tables := h.space.Editor.Document().Tables(); len(tables) != 1 || tables[0].Cells.Rows() != 3 {
		t.Errorf("after a slider moved, the tables are %v", tables)
	}
}
