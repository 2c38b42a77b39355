package ui

import (
	"testing"

	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// present starts a presentation on the smallest projector.
func (h *harness) present() {
	h.key(fyne.KeyF5)
	h.native.Resize(fyne.NewSize(1024, 768))
	h.settle()
}

func (h *harness) plotSize() fyne.Size {
	h.paint()
	return h.view.stage.Board.Size()
}

func TestTheClickerGoesFromQuestionToOptionsToAnswer(t *testing.T) {
	h := newcomer(t, i18n.English)
	h.turnTo("readings")
	h.present()
	slide := h.view.slide
	stage := func() [3]bool {
		return [3]bool{slide.Question.Visible(), h.visit().OptionsShown && !h.visit().Settled, slide.Verdict.Visible()}
	}
	for _, want := range [][3]bool{{true, false, false}, {true, true, false}, {true, false, true}} {
		if got := stage(); got != want || h.visit().Step.ID != "readings" {
			t.Fatalf("question, options and answer are %v at %q, want %v", got, h.visit().Step.ID, want)
		}
		h.key(fyne.KeyPageDown)
	}
	if h.visit().Step.ID == "readings" || h.native.MainMenu() != nil {
		t.Error("the step is the same, or the menus are on show")
	}
}

func TestAPresentationFitsItsCanvasAndZoomingKeepsThePlots(t *testing.T) {
	h := newcomer(t, i18n.English)
	h.present()
	small := h.view.theme
	h.native.Resize(fyne.NewSize(1920, 1080))
	h.settle()
	if h.view.theme.Zoom <= small.Zoom {
		t.Errorf("the zoom went from %v to %v on a larger screen", small.Zoom, h.view.theme.Zoom)
	}
	before := h.plotSize()
	h.zoom(1)
	h.settle()
	if after := h.plotSize(); after.Width < before.Width || after.Height < before.Height {
		t.Errorf("zooming in took the plots from %v to %v", before, after)
	}
}

// clickThrough presents the lesson in view with PageDown alone, and fails if anything is cut short.
func (h *harness) clickThrough() {
	l := h.visit().Lesson
	for v := h.visit(); v.Lesson == l; v = h.visit() {
		for _, fault := range h.clippedOnStage() {
			h.t.Errorf("%s: step %q: %s", h.space.Lang(), v.Step.ID, fault)
		}
		room := h.view.slide.Band.Size()
		if need := h.view.slide.BandHeight(room.Width); need > room.Height {
			h.t.Errorf("%s: step %q needs a band of %v in %v", h.space.Lang(), v.Step.ID, need, room.Height)
		}
		done := v.LinesShown == len(v.Step.Lines) && (v.Settled || !h.space.Course.CanReveal())
		if done && v.Index == len(l.Steps)-1 {
			return
		}
		h.key(fyne.KeyPageDown)
	}
}

func TestTheExampleLectureFitsAProjector(t *testing.T) {
	for _, lang := range i18n.Languages {
		h := newcomer(t, lang)
		h.space.Imports.OpenExample("lecture")
		h.settle()
		h.present()
		h.clickThrough()
		if v := h.visit(); !v.Lesson.Own() || !v.Settled {
			t.Errorf("the clicker stopped at step %d", v.Index+1)
		}
	}
}

func TestEveryLessonFitsAProjector(t *testing.T) {
	for _, id := range lesson.IDs() {
		t.Run(id, func(t *testing.T) {
			for _, lang := range i18n.Languages {
				h := newcomer(t, lang)
				h.present()
				h.space.Course.Open(id)
				h.settle()
				h.clickThrough()
			}
		})
	}
}
