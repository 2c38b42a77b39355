package ui

import (
	"math/rand/v2"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// TestRandomWork mixes random input with the sheet, the lesson's editor, homework, typed models, the tools for
// plots and the projector. The user's table must last, and the work must always be fit to save and open.
func TestRandomWork(t *testing.T) {
	for i, example := range examples {
		t.Run(example.file, func(t *testing.T) {
			h, random := withOwnTable(t, example.file), rand.New(rand.NewPCG(*seed, uint64(i)))
			own := h.space.Editor.Document().Tables()[0].ID
			for action := range 3 * *actions {
				h.work(random)
				h.runQueue()
				if h.space.Editor.Document().Table(own) == nil {
					t.Error("the table is lost")
				}
				if action%10 == 0 {
					h.awaitScene()
					h.checkWorkReopens()
				}
				if t.Failed() {
					t.Fatalf("after %d actions, in %s", action, h.experiment().ID)
				}
			}
		})
	}
}

// withOwnTable returns a window on a saved file that has an example's lesson, and a table of the user's.
func withOwnTable(t *testing.T, example string) *harness {
	h := newHarness(t, "")
	h.space.Imports.OpenExample(example)
	h.settle()
	h.space.Course.Explore()
	h.goTo("regression/squares")
	h.openFile("own.csv", "x,y,group\n1,1,a\n2,2,b\n3,9,a\n4,7,b\n5,,a\n6,12,b\n")
	h.tap("window.import.use")
	path := h.saveAsNamed("window.menu.save_as", "work") + document.Extension
	h.space.Imports.Open(path, nil) // so that undo cannot go back to before the table
	h.settle()
	return h
}

func (h *harness) checkWorkReopens() {
	work := h.space.Editor.Document()
	opened, err := document.Read("work", strings.NewReader(h.encode(work)))
	if err != nil {
		h.t.Fatal(err)
	}
	saved, again := h.encode(withoutStandIns(work)), h.encode(withoutStandIns(opened))
	same := 0
	for same < min(len(saved), len(again)) && saved[same] == again[same] {
		same++
	}
	if from := max(same-200, 0); saved != again {
		h.t.Errorf("saved as\n…%.500s\nit opens as\n…%.500s", saved[from:], again[from:])
	}
}

func (h *harness) encode(work document.Document) string {
	encoded, err := work.Encode()
	if err != nil {
		h.t.Fatal(err)
	}
	return string(encoded)
}

// withoutStandIns drops the values of experiments whose table cannot be used, which are chosen anew once it can.
func withoutStandIns(work document.Document) document.Document {
	current := work.Current
	for _, e := range catalog.All() {
		if s := work.StateOf(e); s.Data != nil && s.Data.Problem != nil {
			s.Values = e.Opening().Values
			work = work.Showing(e).With(s)
		}
	}
	if l := work.Lesson(); l != nil {
		plain := *l
		plain.Steps = nil
		for _, step := range l.Steps {
			step, screen := step.Clone(), *step.Screen
			if screen.Data != nil && screen.Data.Problem != nil {
				screen.Values = step.Experiment.Opening().Values
			}
			step.Screen = &screen
			plain.Steps = append(plain.Steps, step)
		}
		work = work.WithLesson(&plain)
	}
	return work.Showing(current)
}

func oneOf[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

func randomText(random *rand.Rand) string {
	return oneOf(random, "", "3", "0.5", "-2", "7/10", "1e308", "NA", "=1+1", "../x", "한글", "2.1, 3.4, 5", "2026-01-31",
		"k/n", "estimate > 0.5", "abs(", "{estimate}", "{nothing", `$\hat p$`, `$\frac{$`, "*bold", "[[score]]",
		"y ~ normal(a + b*x, s)", "y ~ gamma(", "x ~ poisson(m[group])", "loglik = -a^2")
}

// work does one thing at random.
func (h *harness) work(random *rand.Rand) {
	switch n := random.IntN(100); {
	case h.dialogs.AnyOpen() || h.native.Canvas().Overlays().Top() != nil:
		h.key(fyne.KeyEscape)
		if popUp := h.native.Canvas().Overlays().Top(); popUp != nil {
			popUp.Hide()
		}
	case n < 20 && !h.place.presenting:
		h.act(random)
	case n < 60:
		h.useWidget(random)
	case n < 68 && h.place.open == h.place.sheet:
		h.editSheet(random)
	case n < 74:
		h.view.toggleSide(
			oneOf(random, h.place.author, h.place.author, h.place.sheet, h.place.lesson, h.place.estimates),
		)
	case n < 78:
		h.view.show(oneOf(random, catalog.All()...))
	case n < 81:
		h.useOwnTable()
	case n < 83 && h.space.Author.Picking():
		if parts := h.space.Author.Parts(); len(parts) > 0 {
			h.space.Author.NextShowing(oneOf(random, parts...).PartID)
		}
	case n < 90:
		oneOf(random, h.space.Editor.Undo, h.space.Editor.Redo, h.space.Course.OpenOwn, h.space.Course.SignOut,
			func() { h.space.Viewing.SetLevel(oneOf(random, 0.5, 0.95, 0.999)) })()
	default:
		h.typedKey(&fyne.KeyEvent{Name: oneOf(random, fyne.KeyPageDown, fyne.KeyPageDown, fyne.KeyPageUp,
			fyne.KeyH, fyne.KeyE, fyne.KeyP, fyne.KeyU, fyne.KeyA, fyne.KeyC, fyne.KeyF5, fyne.KeyEscape)})
	}
}

func (h *harness) useOwnTable() {
	h.space.Sheet.Show(h.space.Editor.Document().Tables()[0])
	if h.space.Sheet.Usable() {
		h.space.Sheet.Use()
	}
}

// onShow lists what is within an object, but not what is hidden or within something hidden.
func onShow(o fyne.CanvasObject) []fyne.CanvasObject {
	if !o.Visible() {
		return nil
	}
	var inner []fyne.CanvasObject
	switch parent := o.(type) {
	case *fyne.Container:
		inner = parent.Objects
	case fyne.Widget:
		inner = test.WidgetRenderer(parent).Objects()
	}
	all := []fyne.CanvasObject{o}
	for _, child := range inner {
		all = append(all, onShow(child)...)
	}
	return all
}

// useWidget uses any button, list or box, most often in the open pane.
func (h *harness) useWidget(random *rand.Rand) {
	root := h.native.Content()
	if h.place.open != nil && random.IntN(3) > 0 {
		root = h.place.open.Object
	}
	var uses []func()
	for _, o := range onShow(root) {
		if off, can := o.(fyne.Disableable); can && off.Disabled() {
			continue
		}
		switch w := o.(type) {
		case *widgets.Button, *widgets.CardButton, *widgets.Link, *widgets.Check:
			uses = append(uses, func() { test.Tap(w.(fyne.Tappable)) })
		case *widgets.Tabs:
			uses = append(uses, func() { test.TapAt(w, fyne.NewPos(random.Float32()*w.Size().Width, 5)) })
		case *widgets.Select:
			uses = append(uses, func() { w.SetSelectedIndex(random.IntN(max(len(w.Options), 1))) })
		case *widgets.Entry:
			uses = append(uses, func() {
				h.native.Canvas().Focus(w)
				w.SetText(randomText(random))
				w.TypedKey(&fyne.KeyEvent{Name: oneOf(random, fyne.KeyReturn, fyne.KeyEnd)})
			})
		}
	}
	if box := h.view.code.Box.Entry; h.view.code.Object.Visible() {
		uses = append(uses, func() { box.SetText(randomText(random)) })
	}
	if uses != nil {
		oneOf(random, uses...)()
	}
}

func (h *harness) editSheet(random *rand.Rand) {
	sheet := h.space.Sheet
	if sheet.Table() == nil {
		return
	}
	cells := sheet.Table().Cells
	at := figure.Place{Row: random.IntN(cells.Rows() + 1), Column: random.IntN(len(cells.Columns) + 1)}
	block := figure.Block{From: at, To: at}
	switch random.IntN(8) {
	case 0:
		sheet.InsertRow(block)
	case 1:
		sheet.LeaveOut(block, random.IntN(2) == 0)
	case 2:
		sheet.Clear(block)
	case 3:
		sheet.Paste(block, "1\t2\n3\t4\n")
	default:
		sheet.Write(block, randomText(random))
	}
}
