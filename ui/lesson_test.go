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
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

func (h *harness) tapCard(b *widgets.CardButton) {
	h.t.Helper()
	if !b.Visible() {
		h.t.Fatalf("a button is hidden at the step %q", h.view.lesson.Text.Passage().Heading)
	}
	test.Tap(b)
	h.settle()
}

// atStep fails unless the pane shows a step, counted from 1, of the experiment in view.
func (h *harness) atStep(id string, step int) {
	h.t.Helper()
	v := h.visit()
	if h.experiment().ID != id || v.Lesson.Experiment.ID != id || v.Index+1 != step ||
		h.view.lesson.Text.Passage().Heading != v.Lesson.Steps[step-1].Title.Fill(h.space.Lang(), v.Start.Load()) {
		h.t.Fatalf("%s is in view beside step %d of %s, want step %d of %s", h.experiment().ID, v.Index+1,
			v.Lesson.Experiment.ID, step, id)
	}
}

// judged fails unless the verdict has the given heading and mentions the text.
func (h *harness) judged(key, text string) {
	h.t.Helper()
	verdict := h.view.lesson.Verdict.Passage()
	if !h.view.lesson.Verdict.Visible() || verdict.Heading != h.say(key) || !strings.Contains(verdict.Text, text) {
		h.t.Errorf("the verdict is %+v, want %q with %q", verdict, h.say(key), text)
	}
}

// solved fails unless the pane counts so many of the first lesson's five tasks.
func (h *harness) solved(done int) {
	h.t.Helper()
	if want := h.say("lesson.score", "done", done, "tasks", 5); h.view.lesson.Score.Text != want {
		h.t.Errorf("the score reads %q, want %q", h.view.lesson.Score.Text, want)
	}
}

func TestADragMeetsAGoalAndFillsTheFormula(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	formula := func() []byte {
		return bytes.Clone(find[*canvas.Raster](h.view.lesson.Formula)[0].Generator(240, 90).(*image.RGBA).Pix)
	}
	prose, before := h.view.lesson.Text.Passage(), formula()

	h.dragHandle(1, 0, 0.6, 0.1)
	// 120 × 0.6⁷ × 0.4³, in closed form.
	if got := h.view.lesson.Formula.Numbers(); !slices.Contains(got, "0.2150") || bytes.Equal(formula(), before) {
		t.Errorf("the formula shows %s, or was not redrawn", got)
	}
	if h.view.lesson.Verdict.Visible() || h.view.lesson.Text.Passage() != prose {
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
	h.tapCard(h.view.lesson.ShowMe)
	h.judged("lesson.solution", "0.267")
	h.reads("L(p)", "0.2668")
	h.solved(0)
}

func TestAQuestionIsRevealedAndCanBeTriedAgain(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	h.key(fyne.KeyPageDown)
	h.tapCard(h.view.lesson.Options[0])
	h.judged("lesson.wrong", "0.0909")
	h.solved(0)
	if h.state().Values["k"] != 3.0 || h.view.lesson.Options[0].Visible() {
		t.Errorf("not revealed: %v", h.state().Values)
	}

	test.Tap(h.view.lesson.Again)
	h.settle()
	h.native.Canvas().Focus(h.view.lesson.Options[2])
	h.key(fyne.KeyReturn)
	h.judged("lesson.right", "0.0909")
	h.solved(1)
	if h.native.Canvas().Focused() != fyne.Focusable(h.view.lesson.Forward) {
		t.Error("the focus stayed on a hidden option")
	}
	h.setLanguage(i18n.Korean)
	h.settle()
	h.judged("lesson.right", "확률분포가 아닙니다")
	h.tapCard(h.view.lesson.Link)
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
	h.atStep("coin/likelihood", 2)
	if !h.state().Same(own) {
		t.Fatalf("the work became %v", h.state().Values)
	}
	for _, move := range []func(){func() { h.tapCard(h.view.lesson.SetUp) }, func() { h.key(fyne.KeyPageDown) }} {
		move()
		if h.state().Values["n"] != 10.0 || h.view.lesson.SetUp.Visible() {
			t.Errorf("the step was not set up: %v", h.state().Values)
		}
		h.space.Editor.Undo()
		if !h.state().Same(own) {
			t.Errorf("one undo gave %v", h.state().Values)
		}
		h.settle()
	}
}

func TestProgressIsKeptUntilEverythingIsReset(t *testing.T) {
	app, folder := test.NewApp(), t.TempDir()
	first := startHarness(t, app, folder, workspace.Start{Lang: i18n.English})
	first.tap("lab.fit")
	first.space.Editor.FinishMotion()
	first.settle()
	first.key(fyne.KeyPageDown, fyne.KeyPageDown)
	first.space.Close()

	h := startHarness(t, app, folder, workspace.Start{Lang: i18n.English})
	h.atStep("coin/likelihood", 3)
	h.solved(1)
	h.choose("window.menu.reset_all")
	h.tap("window.reset")
	h.settle()
	h.atStep("coin/likelihood", 1)
	h.solved(0)
	if len(h.prefs.Progress()) > 0 {
		t.Errorf("progress is still stored: %v", h.prefs.Progress())
	}
}

func TestAClickerWorksWithThePaneFolded(t *testing.T) {
	h := newHarness(t, "coin/sampling")
	h.view.toggleSide(h.place.lesson)
	h.key(fyne.KeyPageUp)
	h.atStep("coin/likelihood", 5)
	if title := h.view.lesson.Text.Passage().Heading; !strings.Contains(h.view.status.Text, title) {
		t.Errorf("the status %q does not name the step %q", h.view.status.Text, title)
	}
	h.key(fyne.KeyPageDown)
	h.atStep("coin/sampling", 1)
}

// TestTheWholeStory pages through every lesson in the smallest window, answering rightly
// and reaching each goal in the live scene.
func TestTheWholeStory(t *testing.T) {
	for _, lang := range i18n.Languages {
		h := startHarness(t, test.NewApp(), t.TempDir(), workspace.Start{Lang: lang})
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
			if done, all := h.prefs.Progress().Score(l); done != all {
				t.Errorf("%s: %d of %d solved", e.ID, done, all)
			}
		}
		if !h.view.lesson.Forward.Disabled() || h.view.lesson.Onward.Visible() {
			t.Error("there is a way on from the last step")
		}
	}
}

func (h *harness) solveStep(step *lesson.Step) {
	p, outcome := h.view.lesson, h.visit().Outcome.Load()
	last := fyne.CanvasObject(p.Task)
	if len(step.Options) > 0 {
		last = p.Options[len(step.Options)-1]
	}
	if over := last.Position().Y + last.Size().Height - p.Column.Container.Size().Height; over > 0 {
		h.t.Errorf("%s: the task of %q ends %v below the pane", h.space.Lang(), step.Title.En, over)
	}
	if p.Verdict.Visible() || p.SetUp.Visible() {
		h.t.Errorf("%q is judged already, or not set up", step.Title.En)
	}
	right := slices.IndexFunc(step.Options, func(o lesson.Option) bool { return o.When.Holds(outcome) })
	if right >= 0 {
		h.tapCard(p.Options[right])
		h.judged("lesson.right", "")
		if !step.Options[right].When.Holds(h.space.Course.Live()) {
			h.t.Errorf("the scene on show does not bear out the answer to %q", step.Title.En)
		}
	} else if step.Goal.Given() {
		h.space.Editor.Replace(outcome.State)
		h.settle()
		h.judged("lesson.met", "")
	}
}
