package ui

import (
	"errors"
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences/preferencestest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// newcomer returns the window as it is at the very first start.
func newcomer(t *testing.T, lang i18n.Language) *harness {
	return startHarness(t, preferencestest.New(), t.TempDir(), workspace.Start{Lang: lang})
}

func (h *harness) tapCard(b *widgets.CardButton) {
	h.t.Helper()
	if !b.Visible() {
		h.t.Fatalf("a button is hidden at the step %q", h.visit().Step.ID)
	}
	test.Tap(b)
	h.settle()
}

// turnTo pages on to a step of the lesson in view.
func (h *harness) turnTo(stepID string) {
	for h.visit().Step.ID != stepID {
		h.key(fyne.KeyPageDown)
	}
}

// atStep fails unless the pane shows a step, counted from 1, beside its experiment.
func (h *harness) atStep(id string, step int) {
	h.t.Helper()
	v := h.visit()
	if v.Lesson.ID != id || v.Index+1 != step || h.experiment() != v.Step.Experiment {
		h.t.Fatalf(
			"%s is beside step %d of %s, want step %d of %s",
			h.experiment().ID,
			v.Index+1,
			v.Lesson.ID,
			step,
			id,
		)
	}
}

// says fails unless a card has the given heading and mentions the text.
func (h *harness) says(card *widgets.Card, key, text string) {
	h.t.Helper()
	said := card.Passage()
	if !card.Visible() || said.Heading != h.say(key) || !strings.Contains(said.Text, text) {
		h.t.Errorf("at %q the card says %+v, want %q with %q", h.visit().Step.ID, said, h.say(key), text)
	}
}

// solved fails unless the pane counts so many tasks as solved.
func (h *harness) solved(done int) {
	h.t.Helper()
	_, tasks := h.prefs.Progress().Score(h.visit().Lesson)
	if want := h.say("lesson.score", "done", done, "tasks", tasks); h.view.lesson.Score.Text != want {
		h.t.Errorf("the score reads %q, want %q", h.view.lesson.Score.Text, want)
	}
}

func (h *harness) answer(text string) {
	h.view.lesson.Answer.SetText(text)
	h.tap("lesson.answer.check")
}

func TestTheFirstScreenHasOneOfEach(t *testing.T) {
	h := newcomer(t, i18n.English)
	sliders := 0
	for _, row := range h.view.controls.Rows {
		if row.Object.Visible() {
			sliders += len(find[*widgets.Track](row.Object))
		}
	}
	if scene := h.scene(); len(scene.Figures) != 1 || len(scene.Readouts) != 1 || sliders != 1 {
		t.Errorf("%d figures, %d read-outs and %d sliders", len(scene.Figures), len(scene.Readouts), sliders)
	}
	h.choose("window.menu.copy")
	if copied := h.app.Clipboard().Content(); strings.TrimSpace(copied) != "L(p)\t0.1172" {
		t.Errorf("copied %q", copied)
	}
	h.dragHandle(0, 0, 0.6, 0.1)
	h.tap("lesson.explore")
	h.reads("L(p)", "0.2150") // 120 × 0.6⁷ × 0.4³
	if len(h.scene().Figures) != 2 || !h.view.lesson.SetUp.Visible() {
		t.Error("Explore freely did not show everything")
	}
}

func TestAGoalIsMetOnLettingGoAndExplainedWithTheLearnersNumbers(t *testing.T) {
	h := newcomer(t, i18n.English)
	h.dragTo(0, 0.5, 0.1172, 0.7, 0.1)
	h.dragTo(0, 0.7, 0.1, 0.9, 0.1)
	h.view.stage.Board.DragEnd()
	if h.view.lesson.Verdict.Visible() {
		t.Error("a drag through the goal met it")
	}
	h.enter("p", "0.69")
	h.says(h.view.lesson.Verdict, "lesson.met", "At p = 0.69 your result has probability 0.266") // 120 × 0.69⁷ × 0.31³
	h.solved(1)
}

func TestASolutionShownIsNotCounted(t *testing.T) {
	h := newcomer(t, i18n.English)
	h.tapCard(h.view.lesson.ShowMe)
	h.says(h.view.lesson.Verdict, "lesson.solution", "0.267")
	h.solved(0)
}

func TestACalculationRepliesToSlipsAndComesAgain(t *testing.T) {
	h := newcomer(t, i18n.English)
	h.turnTo("height")
	pane, values := h.view.lesson, h.state().Values
	oneOrder := fmt.Sprintf("%v^%v * (1-%[1]v)^(%[3]v-%[2]v)", values["p"], values["k"], values["n"])
	h.answer(oneOrder)
	h.says(pane.Reply, "lesson.not_yet", "one order")
	h.answer(
		fmt.Sprintf(
			"exp(lgamma(%v+1) - lgamma(%v+1) - lgamma(%[1]v-%[2]v+1)) * %[3]s",
			values["n"],
			values["k"],
			oneOrder,
		),
	)
	h.says(pane.Verdict, "lesson.right", "")
	h.solved(1)
	question := pane.Task.Passage().Text
	h.tapCard(pane.Fresh)
	if pane.Verdict.Visible() || pane.Answer.Text != "" || pane.Task.Passage().Text == question {
		t.Errorf("the question is still %q", question)
	}
}

func TestAPredictionIsHiddenUntilAnsweredAndTheChoiceStays(t *testing.T) {
	h := newcomer(t, i18n.English)
	h.turnTo("readings")
	pane := h.view.lesson
	if len(h.scene().Readouts) > 0 || strings.Contains(fmt.Sprint(h.scene().Figures[1].Legend), "0.0909") {
		t.Error("the area is on show")
	}
	h.tapCard(pane.Options[0])
	h.says(pane.Reply, "lesson.wrong", "like the bars")
	h.says(pane.Verdict, "lesson.the_answer", "0.0909")
	h.reads("Integrated area", "0.09091")
	h.solved(0)

	test.Tap(pane.Again)
	h.settle()
	h.native.Canvas().Focus(pane.Options[2])
	h.key(fyne.KeyReturn)
	h.solved(1)
	if h.native.Canvas().Focused() != fyne.Focusable(pane.Forward) {
		t.Error("the focus stayed on a hidden option")
	}
	h.setLanguage(i18n.Korean)
	h.settle()
	h.says(h.view.lesson.Verdict, "lesson.right", "확률분포가 아닙니다")
	h.tapCard(h.view.lesson.Link)
	h.atStep("coin/prior", 1)
}

func TestADerivationComesLineByLine(t *testing.T) {
	h := newcomer(t, i18n.English)
	h.turnTo("logarithm")
	lines := h.view.derivation.Lines
	for shown := 1; shown < len(h.visit().Step.Lines); shown++ {
		if !lines[shown-1].Formula.Visible() || lines[shown].Formula.Visible() || lines[shown].Reason.Visible() {
			t.Fatalf("it is not just %d lines that are on show", shown)
		}
		h.tap("lesson.next_line")
	}
	h.enter("p", "0.5")
	if numbers := lines[4].Formula.Numbers(); !slices.Contains(numbers, "−2.14") { // log(120/1024)
		t.Errorf("the last line has %v", numbers)
	}
}

func TestALessonLeavesTheUsersWorkAlone(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.openFile("own.csv", "x,y\n1,1\n2,2\n3,9\n")
	h.tap("window.import.use")
	own := h.space.Editor.Document()
	h.tapCard(h.view.lesson.SetUp)
	h.key(fyne.KeyPageDown)
	if h.state().Data.Source == "" || !h.space.Editor.Document().SameWork(own) {
		t.Error("the lesson is on the user's data, or changed their work")
	}
	h.tap("lesson.explore")
	labtest.Check(t, h.scene(), 1e-9, threePoints)
}

func TestATermOpensItsEntry(t *testing.T) {
	h := newcomer(t, i18n.Korean)
	card := h.view.lesson.Text
	for y := float32(0); y < card.Size().Height && !h.dialogs.AnyOpen(); y += 5 {
		for x := float32(0); x < card.Size().Width && !h.dialogs.AnyOpen(); x += 5 {
			test.TapAt(card, fyne.NewPos(x, y))
		}
	}
	first := func() string { return find[*widgets.Card](h.top())[0].Passage().Heading }
	if first() != "모수 · parameter" {
		t.Errorf("the first link opens %q", first())
	}
	find[*widgets.Entry](h.top())[0].SetText("BINOM")
	if first() != "이항분포 · binomial distribution" {
		t.Errorf("a search finds %q", first())
	}
}

func TestContentsLeadAlongARoute(t *testing.T) {
	h := newcomer(t, i18n.English)
	h.choose("lesson.contents")
	find[*widgets.Tabs](h.top())[0].TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
	cards := slices.DeleteFunc(
		find[*widgets.CardButton](h.top()),
		func(b *widgets.CardButton) bool { return !b.Visible() },
	)
	route := lesson.Routes()[len(lesson.Routes())-1].Lessons
	h.tapCard(cards[1])
	h.atStep(route[1], 1)
	h.key(fyne.KeyPageUp)
	if h.visit().Lesson.ID != route[0] || len(cards) != len(route) {
		t.Errorf("%d lessons are listed, and the way back leads to %s", len(cards), h.visit().Lesson.ID)
	}
}

func TestProgressIsKeptUntilEverythingIsReset(t *testing.T) {
	prefs, folder := preferencestest.New(), t.TempDir()
	first := startHarness(t, prefs, folder, workspace.Start{Lang: i18n.English})
	first.enter("p", "0.7")
	first.key(fyne.KeyPageDown, fyne.KeyPageDown, fyne.KeyPageDown) // one press shows a line of the second step
	first.space.Close()

	h := startHarness(t, prefs, folder, workspace.Start{Lang: i18n.English})
	h.atStep("coin/likelihood", 3)
	h.solved(1)
	h.choose("window.menu.reset_all")
	h.tap("window.reset")
	h.atStep("coin/likelihood", 1)
	h.solved(0)
}

func TestAClickerWorksWithThePaneFolded(t *testing.T) {
	h := newHarness(t, "coin/sampling")
	h.view.toggleSide(h.place.lesson)
	h.key(fyne.KeyPageUp)
	h.atStep("coin/likelihood", len(h.visit().Lesson.Steps))
	if title := h.view.lesson.Text.Passage().Heading; !strings.Contains(h.view.status.Text, title) {
		t.Errorf("the status %q does not name the step %q", h.view.status.Text, title)
	}
	h.key(fyne.KeyPageDown)
	h.atStep("coin/sampling", 1)
}

var pictures = flag.String("pictures", "", "a folder for a picture of every step, before and after its task")

// TestEveryStep works through every lesson in the smallest window, and gets every task right.
func TestEveryStep(t *testing.T) {
	for _, id := range lesson.IDs() {
		t.Run(id, func(t *testing.T) {
			for _, lang := range i18n.Languages {
				h := newcomer(t, lang)
				h.native.Resize(fyne.NewSize(1024, 640-menuHeight))
				h.space.Course.Open(id)
				h.settle()
				l := h.visit().Lesson
				for i := range l.Steps {
					h.atStep(id, i+1)
					h.workStep()
					h.key(fyne.KeyPageDown)
				}
				if done, all := h.prefs.Progress().Score(l); done != all {
					t.Errorf("%d of %d solved", done, all)
				}
			}
		})
	}
}

func (h *harness) workStep() {
	v, pane := h.visit(), h.view.lesson
	for v.LinesShown < len(v.Step.Lines) {
		h.key(fyne.KeyPageDown)
	}
	h.lookAt("before")
	for _, o := range pane.Column.Objects() {
		over := o.Position().Y + o.Size().Height - pane.Column.Container.Size().Height
		optional := o == fyne.CanvasObject(pane.ShowMe) || o == fyne.CanvasObject(pane.Link) ||
			o == fyne.CanvasObject(pane.Onward)
		if o.Visible() && over > 0 && !optional {
			h.t.Errorf("%s: step %q ends %v below the pane", h.space.Lang(), v.Step.ID, over)
		}
	}
	if pane.Verdict.Visible() || pane.SetUp.Visible() {
		h.t.Errorf("step %q is judged already, or not set up", v.Step.ID)
	}
	outcome := v.Outcome.Load()
	switch v.Step.Task() {
	case lesson.NoTask:
		return
	case lesson.Predict:
		right := slices.IndexFunc(v.Step.Options, func(o lesson.Option) bool { return o.When.Holds(outcome) })
		h.tapCard(pane.Options[right])
		if !v.Step.Options[right].When.Holds(h.space.Course.Live()) {
			h.t.Errorf("the scene on show does not bear out the answer to %q", v.Step.ID)
		}
	case lesson.Calculate:
		h.answer(strconv.FormatFloat(v.Step.Answer.Value(outcome), 'g', -1, 64))
	case lesson.Reach:
		h.space.Editor.Replace(outcome.State)
		h.settle()
	}
	if !v.Right || !pane.Verdict.Visible() {
		h.t.Errorf("step %q does not take its own answer", v.Step.ID)
	}
	h.lookAt("after")
}

// lookAt fails if anything is cut short, and takes a picture if pictures are wanted.
func (h *harness) lookAt(moment string) {
	v := h.visit()
	for _, fault := range h.clipped() {
		h.t.Errorf("%s: step %q, %s its task: %s", h.space.Lang(), v.Step.ID, moment, fault)
	}
	for i, line := range h.view.derivation.Lines[:len(v.Step.Lines)] {
		if line.Reason.HeightAt(line.Reason.Size().Width) > line.Reason.Size().Height ||
			line.Formula.Size().Height < 40 {
			h.t.Errorf("%s: line %d of step %q has too little room", h.space.Lang(), i+1, v.Step.ID)
		}
	}
	if *pictures == "" {
		return
	}
	order := map[string]int{"before": 1, "after": 2}[moment]
	name := fmt.Sprintf("%s-%s-%d.%d.png", strings.ReplaceAll(v.Lesson.ID, "/", "-"), h.space.Lang(), v.Index+1, order)
	file, err := os.Create(filepath.Join(*pictures, name))
	if err == nil {
		err = errors.Join(png.Encode(file, h.native.Canvas().Capture()), file.Close())
	}
	if err != nil {
		h.t.Fatal(err)
	}
}

func TestWithATableOfTheirOwnTheUserIsNotLedBackIntoLessons(t *testing.T) {
	h := newcomer(t, i18n.English)
	h.goTo("regression/squares")
	h.openFile("own.csv", "x,y\n1,1\n2,2\n3,9\n")
	h.tap("window.import.use")
	h.goTo("regression/overfitting")
	if h.space.Course.Guided() {
		t.Error("the lesson hides the list of data")
	}
}
