package ui

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

func (h *harness) tapCard(b *widgets.CardButton) {
	h.t.Helper()
	if !b.Visible() {
		h.t.Fatalf("a button is hidden at the step %q", h.lesson.text.Passage().Heading)
	}
	test.Tap(b)
	h.settle()
}

// atStep fails unless the pane shows a step, counted from 1, of the experiment in view.
func (h *harness) atStep(id string, step int) {
	h.t.Helper()
	v := h.lesson.visit
	if h.experiment().ID != id || v.lesson.Experiment.ID != id || v.index+1 != step ||
		h.lesson.text.Passage().Heading != v.lesson.Steps[step-1].Title.Fill(h.lang, v.start.Load()) {
		h.t.Fatalf("%s is in view beside step %d of %s, want step %d of %s", h.experiment().ID, v.index+1, v.lesson.Experiment.ID, step, id)
	}
}

// judged fails unless the verdict has the given heading and mentions the text.
func (h *harness) judged(key, text string) {
	h.t.Helper()
	if verdict := h.lesson.verdict.Passage(); !h.lesson.verdict.Visible() || verdict.Heading != h.say(key) || !strings.Contains(verdict.Text, text) {
		h.t.Errorf("the verdict is %+v, want %q with %q", verdict, h.say(key), text)
	}
}

// solved fails unless the pane counts so many of the first lesson's five tasks.
func (h *harness) solved(done int) {
	h.t.Helper()
	if want := h.say("lesson.score", "done", done, "tasks", 5); h.lesson.score.Text != want {
		h.t.Errorf("the score reads %q, want %q", h.lesson.score.Text, want)
	}
}

func TestADragMeetsAGoalAndFillsTheFormula(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	formula := func() []byte {
		return bytes.Clone(find[*canvas.Raster](h.lesson.formula)[0].Generator(240, 90).(*image.RGBA).Pix)
	}
	prose, before := h.lesson.text.Passage(), formula()

	h.dragHandle(1, 0, 0.6, 0.1)
	// 120 × 0.6⁷ × 0.4³, in closed form.
	if got := h.lesson.formula.Numbers(); !slices.Contains(got, "0.2150") || bytes.Equal(formula(), before) {
		t.Errorf("the formula shows %s, or was not redrawn", got)
	}
	if h.lesson.verdict.Visible() || h.lesson.text.Passage() != prose {
		t.Error("the prose moved, or the goal was met too early")
	}
	h.dragHandle(1, 0, 0.7, 0.1)
	h.judged("lesson.met", "0.267")
	h.dragHandle(1, 0, 0.2, 0.1)
	h.judged("lesson.met", "0.267")
	h.solved(1)
}

func TestASolutionShownIsNotCounted(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	h.tapCard(h.lesson.showMe)
	h.judged("lesson.solution", "0.267")
	h.reads("L(p)", "0.2668")
	h.solved(0)
}

func TestAQuestionIsRevealedAndCanBeTriedAgain(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	h.key(fyne.KeyPageDown)
	h.tapCard(h.lesson.options[0])
	h.judged("lesson.wrong", "0.0909")
	h.solved(0)
	if h.state().Values["k"] != 3.0 || h.lesson.options[0].Visible() {
		t.Errorf("not revealed: %v", h.state().Values)
	}

	test.Tap(h.lesson.again)
	h.settle()
	h.native.Canvas().Focus(h.lesson.options[2])
	h.key(fyne.KeyReturn)
	h.judged("lesson.right", "0.0909")
	h.solved(1)
	if h.native.Canvas().Focused() != fyne.Focusable(h.lesson.forward) {
		t.Error("the focus stayed on a hidden option")
	}
	h.setLanguage(i18n.Korean)
	h.settle()
	h.judged("lesson.right", "확률분포가 아닙니다")
	h.tapCard(h.lesson.link)
	h.atStep("coin/prior", 1)
}

func TestOnlyMovingToAStepChangesTheWork(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	h.key(fyne.KeyPageDown)
	h.enter("n", "50")
	own := h.state()
	h.goTo("em/bound")
	h.goTo("coin/likelihood")
	h.setLanguage(i18n.Korean)
	h.settle()
	if h.atStep("coin/likelihood", 2); !h.state().Same(own) {
		t.Fatalf("the work became %v", h.state().Values)
	}
	for _, move := range []func(){func() { h.tapCard(h.lesson.setUp) }, func() { h.key(fyne.KeyPageDown) }} {
		if move(); h.state().Values["n"] != 10.0 || h.lesson.setUp.Visible() {
			t.Errorf("the step was not set up: %v", h.state().Values)
		}
		if h.undo(); !h.state().Same(own) {
			t.Errorf("one undo gave %v", h.state().Values)
		}
		h.settle()
	}
}

func TestProgressIsKeptUntilEverythingIsReset(t *testing.T) {
	app, folder := test.NewApp(), t.TempDir()
	first := startHarness(t, app, folder, start{lang: i18n.English})
	first.tap("lab.fit")
	first.finishMotion()
	first.settle()
	first.key(fyne.KeyPageDown, fyne.KeyPageDown)
	first.close()

	h := startHarness(t, app, folder, start{lang: i18n.English})
	h.atStep("coin/likelihood", 3)
	h.solved(1)
	h.resetAll()
	h.settle()
	h.atStep("coin/likelihood", 1)
	if h.solved(0); len(h.prefs.progress()) > 0 {
		t.Errorf("progress is still stored: %v", h.prefs.progress())
	}
}

func TestAClickerWorksWithThePaneFolded(t *testing.T) {
	h := newHarness(t, "coin/sampling")
	h.frame.toggleLesson()
	h.key(fyne.KeyPageUp)
	h.atStep("coin/likelihood", 5)
	if title := h.lesson.text.Passage().Heading; !strings.Contains(h.view.shownNotice.Text, title) {
		t.Errorf("the notice %q does not name the step %q", h.view.shownNotice.Text, title)
	}
	h.key(fyne.KeyPageDown)
	h.atStep("coin/sampling", 1)
}

// TestTheWholeStory pages through every lesson in the smallest window, answering rightly
// and reaching each goal in the live scene.
func TestTheWholeStory(t *testing.T) {
	for _, lang := range i18n.Languages {
		h := startHarness(t, test.NewApp(), t.TempDir(), start{lang: lang})
		h.native.Resize(fyne.NewSize(1024, 640-menuHeight))
		h.key(fyne.KeyPageUp)
		for _, e := range catalog.All() {
			l, err := lesson.For(e)
			if err != nil {
				t.Fatal(err)
			}
			for i, step := range l.Steps {
				h.atStep(e.ID, i+1)
				h.solveStep(step)
				h.key(fyne.KeyPageDown)
			}
			if done, all := h.prefs.progress().Score(l); done != all {
				t.Errorf("%s: %d of %d solved", e.ID, done, all)
			}
		}
		if !h.lesson.forward.Disabled() || h.lesson.onward.Visible() {
			t.Error("there is a way on from the last step")
		}
	}
}

func (h *harness) solveStep(step *lesson.Step) {
	p, outcome := h.lesson, h.lesson.visit.outcome.Load()
	last := fyne.CanvasObject(p.task)
	if len(step.Options) > 0 {
		last = p.options[len(step.Options)-1]
	}
	if over := last.Position().Y + last.Size().Height - p.column.Container.Size().Height; over > 0 {
		h.t.Errorf("%s: the task of %q ends %v below the pane", h.lang, step.Title.En, over)
	}
	if p.verdict.Visible() || p.setUp.Visible() {
		h.t.Errorf("%q is judged already, or not set up", step.Title.En)
	}
	if right := slices.IndexFunc(step.Options, func(o lesson.Option) bool { return o.When.Holds(outcome) }); right >= 0 {
		h.tapCard(p.options[right])
		if h.judged("lesson.right", ""); !step.Options[right].When.Holds(p.live()) {
			h.t.Errorf("the scene on show does not bear out the answer to %q", step.Title.En)
		}
	} else if step.Goal.Given() {
		h.replace(outcome.State)
		h.settle()
		h.judged("lesson.met", "")
	}
}
