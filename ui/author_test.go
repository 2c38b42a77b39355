package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// The pages of a step's form.
const (
	wordsPage = iota
	showPage
	taskPage
	varyPage
)

func (h *harness) openPage(page int) {
	pages := h.view.author.Pages
	pages.TypedKey(&fyne.KeyEvent{Name: fyne.KeyHome})
	for range page {
		pages.TypedKey(&fyne.KeyEvent{Name: fyne.KeyRight})
	}
	h.settle()
}

// onForm returns the widgets of a type that are on show in the step's form.
func onForm[T fyne.CanvasObject](h *harness) []T {
	return slices.DeleteFunc(find[T](h.view.author.Form), func(o T) bool { return !o.Visible() })
}

// fillForm types into the form's boxes in order, and passes over those for which it has no text.
func (h *harness) fillForm(texts ...string) {
	for i, text := range texts {
		if box := onForm[*widgets.Entry](h)[i]; text != "" {
			h.native.Canvas().Focus(box)
			box.SetText(text)
			h.native.Canvas().Unfocus()
		}
	}
	h.settle()
}

func (h *harness) setTask(key string) {
	h.openPage(taskPage)
	onForm[*widgets.Select](h)[0].SetSelected(h.say(key))
	h.settle()
}

func (h *harness) followLink(key string) {
	h.t.Helper()
	for _, link := range onForm[*widgets.Link](h) {
		if strings.HasSuffix(link.Text, h.say(key)) {
			test.Tap(link)
			h.settle()
			return
		}
	}
	h.t.Fatalf("the form has no link %q", h.say(key))
}

// pickFromPopUp chooses the item with a message from the menu that is open.
func (h *harness) pickFromPopUp(key string) {
	h.t.Helper()
	for _, o := range test.LaidOutObjects(h.top()) {
		item, isTappable := o.(fyne.Tappable)
		_, isMenu := o.(fyne.Focusable)
		if isTappable && !isMenu && len(find[*widgets.Entry](o)) == 0 &&
			slices.Equal(textsOf(o), []string{h.say(key)}) {
			item.Tapped(&fyne.PointEvent{})
			h.settle()
			return
		}
	}
	h.t.Fatalf("no open menu has %q", h.say(key))
}

func textsOf(o fyne.CanvasObject) (texts []string) {
	for _, text := range find[*canvas.Text](o) {
		if text.Text != "" {
			texts = append(texts, text.Text)
		}
	}
	return texts
}

func (h *harness) stepTitles() (titles []string) {
	for _, step := range h.space.Author.Lesson().Steps {
		titles = append(titles, step.Title.In(i18n.English))
	}
	return titles
}

func (h *harness) addStep(title string) {
	h.tap("author.add")
	h.fillForm(title)
}

func TestStepsAreReorderedUndoneAndSavedWithTheirData(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.openFile("own.csv", "x,y\n1,1\n2,2\n3,9\n")
	h.tap("window.import.use")
	h.choose("author.menu.write")
	h.addStep("line")
	h.goTo("coin/likelihood")
	h.addStep("coin")
	test.Tap(h.view.author.Up)
	test.Tap(h.view.author.Duplicate)
	h.fillForm("twin")
	test.Tap(h.view.author.Delete)
	h.choose("window.menu.undo")
	if want := []string{"coin", "twin", "line"}; !slices.Equal(h.stepTitles(), want) {
		t.Fatalf("the steps are %v, want %v", h.stepTitles(), want)
	}
	path := h.saveAsNamed("window.menu.save", "lecture") + document.Extension

	student := newcomer(t, i18n.Korean)
	student.space.Imports.Open(path, nil)
	student.settle()
	student.key(fyne.KeyPageDown, fyne.KeyPageDown)
	if title := student.view.lesson.Text.Passage().Heading; title != "line" {
		t.Errorf("the third step is %q", title)
	}
	labtest.Check(t, student.scene(), 1e-9, threePoints)
}

func (h *harness) findsFault(cause string) {
	h.t.Helper()
	said := h.view.author.Faults.Passage()
	if said.Heading != "To mend in step 1" || !strings.Contains(said.Text, cause) {
		h.t.Errorf("the pane says %+v, want a fault with %q", said, cause)
	}
}

func TestAMistakeIsNamedWithItsStepUntilItIsMended(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	h.choose("author.menu.write")
	h.addStep("first")
	h.fillForm("", "The peak is at {estimat}.")
	h.findsFault("estimat")
	h.fillForm("", `The peak is at $\hat p = \num{estimate} \nonsense$.`)
	h.findsFault("nonsense")
	h.fillForm("", `The peak is at {estimate}.`)
	if h.view.author.Faults.Visible() {
		t.Errorf("it still says %q", h.view.author.Faults.Passage().Text)
	}
	h.tap("author.preview")
	if text := h.view.lesson.Text.Passage().Text; text != "The peak is at 0.7." {
		t.Errorf("the student reads %q", text)
	}
}

func TestACopyOfABuiltInLessonHasItsNumbers(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	h.choose("author.menu.copy")
	h.tap("author.copy")
	original, _ := lesson.Find("coin/likelihood")
	copied := h.space.Author.Lesson()
	if len(copied.Steps) != len(original.Steps) {
		t.Fatalf("%d steps, want %d", len(copied.Steps), len(original.Steps))
	}
	h.tap("author.preview")
	for range copied.Steps {
		h.workStep()
		h.key(fyne.KeyPageDown)
	}
}

func TestTheBestFitSolvesAGoalThatHasNoOtherSolution(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	h.choose("author.menu.write")
	h.addStep("peak")
	h.setTask("author.reach")
	h.fillForm("Drag p to the peak.", "abs(p - estimate) < 0.01")
	h.tap("author.preview")
	h.tapCard(h.view.lesson.ShowMe)
	h.reads("L(p)", "0.2668") // 120 × 0.7⁷ × 0.3³
}

func TestAGuessThatStandsOnTheEstimateGivesItAway(t *testing.T) {
	h := newHarness(t, "model/fit")
	h.choose("author.menu.write")
	h.addStep("slope")
	h.setTask("author.calculate")
	h.fillForm("What is the slope?", "estimate_b")
	h.findsFault(`"b" gives the answer away`)
}

func TestUndoCanTakeAwayTheBoxInFocus(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	h.choose("author.menu.write")
	h.addStep("derivation")
	h.followLink("author.add_line")
	boxes := onForm[*widgets.Entry](h)
	h.native.Canvas().Focus(boxes[len(boxes)-1])
	h.space.Editor.Undo()
	h.settle()
	if left := len(onForm[*widgets.Entry](h)); left != len(boxes)-2 {
		t.Errorf("%d of %d boxes are left", left, len(boxes))
	}
}

func TestTheListOfDataShowsTheStepsChoiceAndNotTheTeachersOwn(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.choose("author.menu.write")
	h.addStep("line")
	h.space.Author.Preview()
	h.settle()
	list := find[*widgets.Select](h.view.controls.Scroll)[0]
	other := list.SelectedIndex() + 1
	list.SetSelectedIndex(other)
	if h.space.Editor.Document().State().Data.Source == h.state().Data.Source {
		t.Fatal("the step has the teacher's own data")
	}
	if list.SelectedIndex() != other {
		t.Errorf("the list shows %q for %s", list.Selected, h.state().Data.Source)
	}
}
