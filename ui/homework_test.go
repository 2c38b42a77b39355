package ui

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences/preferencestest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// addVariedStep adds the coin with 40 tosses, of which each student has from 5 to 35 heads, never 20.
func (h *harness) addVariedStep(title, taskKey string) {
	h.addStep(title)
	h.openPage(varyPage)
	h.tap("author.add_range")
	h.pickFromPopUp("coin.heads")
	boxes := len(onForm[*widgets.Entry](h))
	h.fillForm(append(make([]string, boxes-3), "5", "35", "2")...)
	h.setTask(taskKey)
}

// writeHomework makes a sheet with a task of each kind, and returns its file.
func (h *harness) writeHomework() string {
	h.enter("n", "40")
	h.choose("author.menu.write")
	test.Tap(h.view.author.Homework)
	h.addVariedStep("estimate", "author.calculate")
	h.followLink("author.add_slip")
	h.fillForm("What is the estimate?", "k/n", "0.005", "1 - k/n", "That is the share of tails.")
	h.addVariedStep("side", "author.predict")
	h.fillForm("Where is the peak?", "Above a half", "estimate > 0.5", "", "Below a half", "estimate < 0.5")
	h.addVariedStep("drag", "author.reach")
	h.fillForm("Drag p to the peak.", "abs(p - estimate) < 0.01", "n = 40")
	h.addVariedStep("why", "author.explain")
	h.fillForm("Why is it there?")
	if h.view.author.Faults.Visible() {
		h.t.Fatal(h.view.author.Faults.Passage().Text)
	}
	return h.saveAsNamed("window.menu.save", "week3") + document.Extension
}

func (h *harness) signIn(name, id string) {
	h.view.lesson.StudentName.SetText(name)
	h.view.lesson.StudentID.SetText(id)
	h.tap("homework.begin")
}

// An attempt is how a student answers one task.
type attempt int

const (
	rightly attempt = iota
	wrongly
	notAtAll
)

// doHomework answers the sheet from the heads and tosses on screen.
func (h *harness) doHomework(attempts [3]attempt, explanation string) {
	share := h.state().Values["k"].(float64) / 40
	believed := func(a attempt) float64 { return map[attempt]float64{rightly: share, wrongly: 1 - share}[a] }
	pane := h.view.lesson
	if attempts[0] != notAtAll {
		pane.Answer.SetText(fmt.Sprintf("%.3f", believed(attempts[0])))
	}
	h.key(fyne.KeyPageDown)
	if attempts[1] != notAtAll {
		h.tapCard(pane.Options[map[bool]int{true: 0, false: 1}[believed(attempts[1]) > 0.5]])
	}
	h.key(fyne.KeyPageDown)
	if attempts[2] != notAtAll {
		h.enter("p", fmt.Sprint(believed(attempts[2])))
	}
	if pane.Verdict.Visible() || pane.ShowMe.Visible() {
		h.t.Error("homework tells the answer")
	}
	h.key(fyne.KeyPageDown)
	pane.Explanation.SetText(explanation)
}

// handIn writes the student's file into a folder under the name that the app suggests, and returns its path.
func (h *harness) handIn(folder string) string {
	h.tapCard(h.view.lesson.HandIn)
	if len(find[*widgets.Entry](h.top())) == 0 {
		h.tap("homework.hand_in_anyway")
	}
	boxes := find[*widgets.Entry](h.top())
	boxes[1].SetText(folder)
	h.tap("window.menu.save")
	h.dialogSays("Your answers are in")
	h.tap("window.ok")
	return filepath.Join(folder, h.space.Course.Sitting().Work.Student.FileName())
}

func rewrite(t *testing.T, from, to string, edit func([]byte) []byte) {
	t.Helper()
	contents, err := os.ReadFile(from)
	if err == nil {
		err = os.WriteFile(to, edit(contents), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// The expected marks are counted from how each student was made to answer.
func TestAClassIsMarked(t *testing.T) {
	teacher, folder := newHarness(t, "coin/likelihood"), t.TempDir()
	sheet := teacher.writeHomework()
	class := newcomer(t, i18n.English)
	class.space.Imports.Open(sheet, nil)
	class.settle()

	want, heads := map[string][]string{}, map[any]bool{}
	var files []string
	for i := range 60 {
		name, id := fmt.Sprint("학생 ", i), strconv.Itoa(2026000+i)
		written := []string{id, name}
		if i == 59 {
			name, id, written = "=1+1", "../x", []string{"../x", "'=1+1"}
		}
		class.signIn(name, id)
		heads[class.state().Values["k"]] = true
		attempts := [3]attempt{attempt(i % 3), attempt(i / 3 % 3), attempt(i / 9 % 3)}
		class.doHomework(attempts, "It is the share of heads.")
		files = append(files, class.handIn(folder))
		class.choose("homework.menu.sign_out")

		marks, total := []string{"0", "0", "0", "NA"}, 0
		for task, how := range attempts {
			if how == rightly {
				marks[task], total = "1", total+1
			}
		}
		want[written[0]] = slices.Concat(written, []string{strconv.Itoa(total), "3"}, marks)
	}
	if len(heads) < 12 {
		t.Errorf("the class has only %d of the 16 counts of heads", len(heads))
	}

	same := func(b []byte) []byte { return b }
	rewrite(t, files[0], filepath.Join(folder, "cut.handin"), func(b []byte) []byte { return b[:len(b)/2] })
	rewrite(t, sheet, filepath.Join(folder, "sheet.handin"), same)
	rewrite(t, files[0], filepath.Join(folder, "other.handin"), func(b []byte) []byte {
		return bytes.Replace(b, []byte(`"lesson":"`), []byte(`"lesson":"another`), 1)
	})
	rewrite(t, files[2], filepath.Join(folder, "twice.handin"), same)
	rewrite(t, files[13], files[13], func(b []byte) []byte { // this student has every answer wrong
		return bytes.Replace(b, []byte(`"answers":`), []byte(`"total":3,"right":true,"answers":`), 1)
	})

	teacher.choose("homework.menu.mark")
	find[*widgets.Entry](teacher.top())[0].SetText(folder)
	teacher.tap("window.browse.choose")
	var notes string
	for _, card := range find[*widgets.Card](teacher.top()) {
		notes += card.Passage().Text + "\n"
	}
	for _, note := range []string{
		"cut.handin: It is damaged", "sheet.handin: It is a saved file", "other.handin: It answers another lesson",
		`twice.handin: The student ID "2026002" has two files`, "id-2026013.handin: It was edited outside",
		"Right: 20 of 60\n*20 ×*  1 - k/n: That is the share of tails.",
	} {
		if !strings.Contains(notes, note) {
			t.Errorf("the notes lack %q:\n%s", note, notes)
		}
	}
	path := filepath.Join(t.TempDir(), "marks.csv")
	teacher.tap("homework.marks.export")
	teacher.exportTo(path)
	exported, _ := os.ReadFile(path)
	rows, err := csv.NewReader(bytes.NewReader(exported)).ReadAll()
	if err != nil || len(rows) != 61 {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	for _, row := range rows[1:] {
		if !slices.Equal(row[:8], want[row[0]]) {
			t.Errorf("got %q, want %q", row[:8], want[row[0]])
		}
	}

	teacher.dialogs.Dismiss()
	teacher.space.Marking.Review(1+9, 2) // after "../x", the first student who dragged to the wrong side
	teacher.settle()
	teacher.says(teacher.view.lesson.Standing, "homework.marks.wrong", "")
	if values := teacher.state().Values; math.Abs(values["p"].(float64)+values["k"].(float64)/40-1) > 1e-9 {
		t.Errorf("the student's screen has %v", values)
	}
}

func TestAnswersOutlastTheWindow(t *testing.T) {
	sheet := newHarness(t, "coin/likelihood").writeHomework()
	prefs, folder := preferencestest.New(), t.TempDir()
	start := func(id string) *harness {
		h := startHarness(t, prefs, folder, workspace.Start{Lang: i18n.English})
		h.space.Imports.Open(sheet, nil)
		h.settle()
		h.signIn("Student", id)
		return h
	}
	first := start("ab 12")
	first.doHomework([3]attempt{}, "Because.")
	left := first.space.Course.Sitting().Work.Answers

	second := start("ＡＢ12") // while the first is still open, as after a crash
	if got := second.space.Course.Sitting().Work.Answers; len(got) != 4 || !reflect.DeepEqual(got, left) {
		t.Errorf("the answers are %v, want %v", got, left)
	}
	if second.view.lesson.Answer.Text == "" {
		t.Error("the box does not show the earlier answer")
	}
	if got := start("ab13").space.Course.Sitting().Work.Answers; len(got) > 0 {
		t.Errorf("another student has the answers %v", got)
	}
}
