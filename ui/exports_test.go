package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/vector/pdftest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// exportTo names the file in the open dialog, and saves.
func (h *harness) exportTo(path string) {
	find[*widgets.Entry](h.top())[0].SetText(path)
	h.tap("window.menu.save")
}

func TestExportingOneFigureAndARun(t *testing.T) {
	h, folder := newHarness(t, "coin/prior"), t.TempDir()
	figures := h.scene().Figures
	exportFrames := func() {
		h.choose("window.menu.export_animation")
		h.pickOption(0, figures[1].Title)
		for range 2 { // from GIF to SVG
			find[*widgets.Tabs](h.top())[0].TypedKey(&fyne.KeyEvent{Name: fyne.KeyRight})
		}
		h.exportTo(filepath.Join(folder, "run"))
	}
	exportFrames()
	svg, err := os.ReadFile(filepath.Join(folder, "run-002.svg"))
	if !strings.Contains(string(svg), figures[1].Title) || strings.Contains(string(svg), figures[0].Title) {
		t.Errorf("the frame does not show the second figure alone: %v", err)
	}
	if status := h.view.status.Text; !strings.Contains(status, "run-001.svg – run-") {
		t.Errorf("the status is %q", status)
	}
	exportFrames()
	h.dialogSays("run-001.svg already exists")
}

func TestExportingAHandout(t *testing.T) {
	h, path := newHarness(t, "coin/prior"), filepath.Join(t.TempDir(), "sheet.pdf")
	h.choose("window.menu.export_handout")
	boxes := find[*widgets.Entry](h.top())
	boxes[2].SetText("2026-1234")
	boxes[3].SetText("Week 3")
	test.Tap(find[*widgets.Check](h.top())[0])
	h.exportTo(path)
	pdf, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want := "Week 3 2026-1234 " + h.say(h.experiment().Title) + " (with answers)"
	if first := pdftest.Pages(t, pdf)[0]; !strings.HasPrefix(first, want) {
		t.Errorf("the handout begins %q", first)
	}
}
