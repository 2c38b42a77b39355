package homework

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// The fixtures were made in the window, and never change: every release must mark them alike.
const (
	sheetFixture   = "testdata/sheet.likelihood"
	version1Folder = "testdata/version1"
	allRight       = version1Folder + "/id-2026001.handin"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func sheet(tb testing.TB) *lesson.Lesson {
	work, _, err := document.Open(sheetFixture)
	must(tb, err)
	return work.Lesson()
}

func contents(tb testing.TB, path string) []byte {
	read, err := os.ReadFile(path)
	must(tb, err)
	return read
}

func mark(t *testing.T, folder string) *Marks {
	marks, err := MarkFolder(t.Context(), sheet(t), sheetFixture, folder, i18n.English, func(float64) {})
	must(t, err)
	return marks
}

func verdicts(row Row) (all []Verdict) {
	for _, result := range row.Results {
		all = append(all, result.Verdict)
	}
	return all
}

// The first student has 31 heads in 40, gave the variance and chose p = 0.3. The second has 11, and is right.
func TestVersion1IsMarkedAsEver(t *testing.T) {
	marks := mark(t, version1Folder)
	if len(marks.Rows) != 2 || len(marks.Warnings()) > 0 {
		t.Fatalf("%d rows, with %v", len(marks.Rows), marks.Warnings())
	}
	for i, want := range [][]Verdict{{Wrong, Wrong, Unanswered, Unanswered}, {Right, Right, Right, ToRead}} {
		if got := verdicts(marks.Rows[i]); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", marks.Rows[i].File, got, want)
		}
	}
	if _, mistakes := marks.Summary(0); !strings.Contains(mistakes[0].Text, "variance") {
		t.Errorf("the mistakes are %v", mistakes)
	}
	if answer := marks.Rows[0].Results[1].Answer; answer != "p = 0.3" {
		t.Errorf("the option reads %q", answer)
	}
}

// The heads are from SHA-256 and PCG-DXSM written out in Python's integers, and so hold on any processor.
func TestAnIDGivesTheSameNumbersEverywhere(t *testing.T) {
	l := sheet(t)
	for id, heads := range map[string]float64{"2026001": 11, "ab12": 31, "AB 12": 31, "ＡＢ１２": 31, "학번7": 5} {
		for _, step := range l.Steps[:2] {
			if got := (Work{Student: Student{ID: id}}).Start(l, step).Values["k"]; got != heads {
				t.Errorf("%q has %v heads, want %v", id, got, heads)
			}
		}
	}
	cars := Work{Student: Student{ID: "2026001"}}.Start(l, l.Steps[2])
	labtest.Check(t, labtest.Scene(t, l.Steps[2].Experiment, cars), 1e-9, labtest.Facts{"rows": 20, "cost": 9329})
}

// Simulated data go through logarithms, whose last bit depends on the processor. These are the values on amd64.
func TestSimulatedDataAreTheSameEverywhere(t *testing.T) {
	l := sheet(t)
	step := l.Steps[2].Clone()
	step.SetScreen(step.Experiment, labtest.State(t, step.Experiment, lab.Settings{"source": "simulated"}))
	step.Rows, step.Reseed = 0, true
	scene := labtest.Scene(t, step.Experiment, Work{Student: Student{ID: "2026001"}}.Start(l, step))
	labtest.Check(t, scene, 1e-10, labtest.Facts{"best_slope": 0.60363754948, "best_sigma": 0.50368792856})
}

func TestAFileAsAnEditorSavesItIsTheSameWork(t *testing.T) {
	plain := contents(t, allRight)
	var indented bytes.Buffer
	must(t, json.Indent(&indented, plain, "", "  "))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(plain)
	must(t, err)
	for name, saved := range map[string][]byte{
		"with a mark": append([]byte("\ufeff"), plain...), "as UTF-16": wide,
		"indented": bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte("\r\n")),
	} {
		if work, edited, err := Read(bytes.NewReader(saved)); err != nil || edited || len(work.Answers) != 4 {
			t.Errorf("%s: %d answers, edited %t, %v", name, len(work.Answers), edited, err)
		}
	}
}

func TestBadFilesAreRefusedByName(t *testing.T) {
	good := string(contents(t, allRight))
	for cause, bad := range map[string]string{
		"is empty":       "",
		"not a hand-in":  "PK\x03\x04",
		"is damaged":     good[:100],
		"newer":          strings.Replace(good, `"version":1`, `"version":2`, 1),
		"is a saved":     string(contents(t, sheetFixture)),
		"at most 4 MB":   good + strings.Repeat(" ", maxBytes),
		"4,000 char":     strings.Replace(good, "sqrt(", strings.Repeat("(", MostTyped), 1),
		"cannot be show": strings.Replace(good, `"id":"`, `"id":"\u001b`, 1),
	} {
		if _, _, err := Read(strings.NewReader(bad)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestNoIDLeadsOutOfTheFolder(t *testing.T) {
	for _, id := range []string{"../x", `..\x`, "/etc/x", "C:x", "..", "CON", "a\u2215b", "학번 7"} {
		if name := (Student{ID: id}).FileName(); !filepath.IsLocal(name) || strings.ContainsAny(name, `/\: `) {
			t.Errorf("%q gives the name %q", id, name)
		}
	}
}

func TestTheLaterOfTwoFilesCounts(t *testing.T) {
	work, _, err := Open(allRight)
	must(t, err)
	folder := t.TempDir()
	must(t, os.Mkdir(filepath.Join(folder, "late"), 0o700))
	must(t, work.Save(filepath.Join(folder, "z.handin")))
	work.Time = work.Time.Add(time.Hour)
	must(t, work.With(sheet(t).Steps[0], Answer{Typed: "0.5"}).Save(filepath.Join(folder, "late", "a.handin")))
	marks := mark(t, folder)
	if len(marks.Rows) != 1 || marks.Rows[0].Total() != 2 || !strings.HasPrefix(marks.Problems[0], "z.handin") {
		t.Errorf("the rows are %+v, with %v", marks.Rows, marks.Problems)
	}
}

func TestAnEditedScreenCannotChangeWhatIsLocked(t *testing.T) {
	l := sheet(t)
	start := Work{Student: Student{ID: "2026001"}}.Start(l, l.Steps[0])
	left, err := Answer{Screen: []byte(`{"values":{"k":20,"p":0.25}}`)}.ScreenFrom(l.Steps[0], start)
	if err != nil || left.Values["k"] != 11.0 || left.Values["p"] != 0.25 {
		t.Errorf("the screen has %v, %v", left.Values, err)
	}
}

// FuzzHandIn reads a hand-in and marks it.
func FuzzHandIn(f *testing.F) {
	f.Add(contents(f, allRight))
	f.Add(contents(f, version1Folder+"/id-AB_12.handin"))
	l := sheet(f)
	f.Fuzz(func(t *testing.T, encoded []byte) {
		work, _, err := Read(bytes.NewReader(encoded))
		if err != nil {
			checkExplained(t, err)
			return
		}
		m := marker{lesson: l, lang: i18n.Korean, caches: map[*lesson.Step]*lab.Cache{}}
		for _, step := range l.Steps {
			if _, err := m.mark(t.Context(), work, step); err != nil {
				checkExplained(t, err)
			}
		}
	})
}

// FuzzLesson opens a lesson, and does with each step what the window and the marker do.
func FuzzLesson(f *testing.F) {
	for _, path := range []string{sheetFixture, "../../../assets/examples/lecture.likelihood"} {
		var file map[string]any
		must(f, json.Unmarshal(contents(f, path), &file))
		saved := file["lesson"].(map[string]any)
		for _, step := range saved["steps"].([]any)[:4] { // small seeds are quick to run and to shrink
			saved["steps"] = []any{step}
			encoded, _ := json.Marshal(file)
			f.Add(encoded)
		}
	}
	f.Fuzz(func(t *testing.T, encoded []byte) {
		work, err := document.Read("fuzzed", bytes.NewReader(encoded))
		if err != nil {
			checkExplained(t, err)
			return
		}
		if work.Lesson() == nil {
			return
		}
		ctx, stop := context.WithTimeout(t.Context(), 2*time.Second) // a step may rightly be slow
		defer stop()
		for _, step := range work.Lesson().Steps {
			tryStep(ctx, t, work.Lesson(), step)
		}
	})
}

func tryStep(ctx context.Context, t *testing.T, l *lesson.Lesson, step *lesson.Step) {
	step.Hidden(true)
	step.Text.Fill(i18n.Korean, nil)
	m := marker{lesson: l, lang: i18n.English, caches: map[*lesson.Step]*lab.Cache{}}
	_, err := m.mark(ctx, Work{}.With(step, Answer{Option: 1, Typed: "1", Screen: []byte("{}")}), step)
	for _, fault := range append(lesson.Check(ctx, l, lesson.Trial{Seeds: 1, Lang: i18n.English}), err) {
		if fault != nil {
			checkExplained(t, fault)
		}
	}
}

func checkExplained(t *testing.T, err error) {
	if fault, panicked := errors.AsType[*lab.Fault](err); panicked {
		t.Fatalf("%+v", *fault)
	}
	if said := i18n.Korean.Explain(err); said == "" || strings.Contains(said, "<no value>") {
		t.Errorf("a refusal without a message: %q", said)
	}
}
