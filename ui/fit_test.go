package ui

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/panes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// TestNothingIsClipped shows every experiment, with each preset, source and option, in the
// smallest window that the app is made for.
func TestNothingIsClipped(t *testing.T) {
	smallest := fyne.NewSize(1024, 640-menuHeight)
	for _, e := range catalog.All() {
		t.Run(e.ID, func(t *testing.T) {
			h := newHarness(t, e.ID)
			h.native.Resize(smallest)
			for _, settings := range variants(e) {
				h.space.Editor.Apply(e.Opening(), settings)
				for _, lang := range i18n.Languages {
					h.setLanguage(lang)
					h.settle()
					if size := h.native.Canvas().Size(); size != smallest {
						t.Fatalf("the window grew to %v", size)
					}
					pane := h.view.controls.Scroll
					if len(settings) == 0 && pane.Content.MinSize().Height > pane.Size().Height {
						t.Errorf("%s: as it opens, the controls need a height of %v in %v", lang,
							pane.Content.MinSize().Height, pane.Size().Height)
					}
					for _, fault := range h.clipped() {
						t.Errorf("%s %v: %s", lang, settings, fault)
					}
				}
			}
		})
	}
}

func variants(e *lab.Experiment) []lab.Settings {
	all := []lab.Settings{{}}
	for _, preset := range e.Presets {
		all = append(all, preset.Set)
	}
	for _, control := range e.Controls {
		switch c := control.(type) {
		case *lab.Input:
			for _, source := range c.Sources[1:] {
				all = append(all, lab.Settings{"source": source.ID})
			}
		case lab.Menu:
			for _, name := range c.Describe().Names[1:] {
				all = append(all, lab.Settings{c.Describe().Key: name})
			}
		case *lab.Switch:
			all = append(all, lab.Settings{c.Key: !c.Default})
		}
	}
	return all
}

// clippedOnStage lists what does not fit on the board and under it.
func (h *harness) clippedOnStage() (faults []string) {
	complain := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	h.paint()
	for _, picture := range []*widgets.Picture{h.view.stage.Board.Picture, h.view.stage.Notice, h.view.stage.Readouts} {
		for _, text := range picture.Screen.Clipped() {
			complain("%q is cut short", text)
		}
	}
	for _, panel := range h.view.stage.Board.Panels() {
		if size := panel.Plot.Size(); size.X < 90 || size.Y < 30 {
			complain("the plot of %q is only %.0f × %.0f", panel.Figure.Title, size.X, size.Y)
		}
	}
	return faults
}

// clipped lists what does not fit in the window as it is.
func (h *harness) clipped() []string {
	faults := h.clippedOnStage()
	complain := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	width := func(text string) float32 { return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width }
	for _, row := range h.view.controls.Rows {
		if !row.Object.Visible() {
			continue
		}
		if need := row.Object.MinSize().Width; need > panes.RowWidth {
			complain("the control %+.90v needs a width of %.0f", row.Control, need)
		}
		for _, list := range find[*widgets.Select](row.Object) {
			if width(list.Selected) > list.Size().Width-38 {
				complain("the option %q is cut short", list.Selected)
			}
		}
	}
	if need := h.view.frame.Strip.Content.MinSize().Width; need > h.view.frame.Strip.Size().Width {
		complain("the row of experiments needs a width of %.0f", need)
	}
	if steps := h.scene().Steps; steps != nil && width(steps.Caption) > h.view.stage.Player.Scrubber.Size().Width {
		complain("the player's caption %q is too long", steps.Caption)
	}
	return faults
}
