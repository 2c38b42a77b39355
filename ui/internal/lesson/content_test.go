package lesson

import (
	"fmt"
	"io/fs"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

// TestLessons works through every step as a learner would. With -v it prints the filled
// text, and the names that a step can use.
func TestLessons(t *testing.T) {
	for _, e := range catalog.All() {
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			l, err := For(e)
			if err != nil {
				t.Fatal(err)
			}
			checkShape(t, l)
			state := e.Opening()
			for i, step := range l.Steps {
				t.Run(fmt.Sprint("step ", i+1), func(t *testing.T) {
					outcome, err := l.Work(t.Context(), step, l.Start(step, state), &lab.Cache{}, func(*Reading) {})
					if err != nil {
						t.Fatal(err)
					}
					state = outcome.State
					for _, r := range []*Reading{outcome.Start, outcome} {
						if _, err := e.Restore(e.Changes(r.State)); err != nil {
							t.Error(err)
						}
					}
					checkJudgement(t, step, outcome)
					checkStepWords(t, step, outcome)
					checkReferences(t, l, step, outcome)
					t.Logf("controls: %v", slices.Sorted(maps.Keys(state.Values)))
					t.Logf("at the start: %v", outcome.Start.Facts)
					t.Logf("at the outcome: %v", outcome.Facts)
				})
			}
		})
	}
}

func TestEveryFileIsALesson(t *testing.T) {
	paths, _ := fs.Glob(assets.Files, "lessons/*/*")
	for _, path := range paths {
		if _, err := catalog.Find(strings.TrimSuffix(strings.TrimPrefix(path, "lessons/"), ".toml")); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func checkShape(t *testing.T, l *Lesson) {
	if n := len(l.Steps); n < 3 || n > 6 {
		t.Errorf("%d steps, want 3 to 6", n)
	}
	if l.Steps[0].Set != nil {
		t.Error("the first step must start from the opening state, which is what a learner sees beside it")
	}
	if !slices.ContainsFunc(l.Steps, (*Step).Asks) {
		t.Error("there is no question and no goal")
	}
	if !slices.ContainsFunc(l.Steps, func(s *Step) bool { return len(formula.Named(s.Formula).Slots()) > 0 }) {
		t.Error("no formula shows the current numbers")
	}
}

func checkJudgement(t *testing.T, step *Step, outcome *Reading) {
	right := 0
	for _, option := range step.Options {
		if option.When.Holds(outcome) {
			right++
		}
	}
	switch {
	case step.Asks() != (step.Why != Words{}):
		t.Error("a question or a goal needs a why, and no other step has one")
	case len(step.Options) > 0 && (right != 1 || len(step.Options) < 2 || step.Goal.Given() || step.Keep):
		t.Errorf("%d of %d options are right; a question needs one of several, and has neither goal nor keep", right,
			len(step.Options))
	case step.Goal.Given() && step.Goal.Holds(outcome.Start):
		t.Errorf("the goal %q is met before the learner does anything", step.Goal.source)
	case step.Goal.Given() && !step.Goal.Holds(outcome):
		t.Errorf("the recorded solution does not meet the goal %q", step.Goal.source)
	}
	for _, check := range step.Checks {
		if !check.Holds(outcome) {
			t.Errorf("the check %q fails", check.source)
		}
	}
	for _, condition := range conditions(step) {
		for _, name := range condition.tree.Names() {
			if outcome.lookUp(name.Text) == nil {
				t.Errorf("there is no %q for %q", name.Text, condition.source)
			}
		}
	}
}

func conditions(step *Step) []Expression {
	all := append([]Expression{step.Goal}, step.Checks...)
	for _, option := range step.Options {
		all = append(all, option.When)
	}
	return slices.DeleteFunc(all, func(x Expression) bool { return !x.Given() })
}

func checkReferences(t *testing.T, l *Lesson, step *Step, outcome *Reading) {
	if linked, err := catalog.Find(step.Link); step.Link != "" && (err != nil || linked == l.Experiment) {
		t.Errorf("the link %q leads to no other experiment", step.Link)
	}
	f := formula.Named(step.Formula)
	if step.Formula != "" && f == nil {
		t.Errorf("there is no formula %q", step.Formula)
	}
	for _, r := range []*Reading{outcome.Start, outcome} {
		for _, slot := range f.Slots() {
			if r.Number(slot) == i18n.Undefined {
				t.Errorf("formula %s has no value for %q", step.Formula, slot)
			}
		}
		// The narrowest pane has room for this many ems of type that is still easy to read.
		if width := f.LayOut(r.Number).Width; width > 15 {
			t.Errorf("formula %s is %.1f em wide: break it into more lines", step.Formula, width)
		}
	}
}

func checkStepWords(t *testing.T, step *Step, outcome *Reading) {
	before := []Words{step.Title, step.Text, step.Try}
	for _, option := range step.Options {
		before = append(before, option.Words)
	}
	vouched := vouchedNumbers(step, outcome)
	check := func(w Words, r *Reading) {
		checkWords(t, w, r)
		for _, lang := range i18n.Languages {
			t.Log(w.Fill(lang, r))
			for _, literal := range digits.FindAllString(placeholder.ReplaceAllString(w.In(lang), ""), -1) {
				value := literalValue(literal)
				same := func(v float64) bool { return math.Abs(math.Abs(v)-value) <= tolerance*value }
				if !year.MatchString(literal) && !slices.ContainsFunc(vouched, same) {
					t.Errorf("nothing tests the %s in %q: make it a placeholder, or add a check", literal, w.In(lang))
				}
			}
		}
	}
	for _, w := range before {
		check(w, outcome.Start)
	}
	if step.Asks() {
		check(step.Why, outcome)
	}
}

var (
	digits = regexp.MustCompile(`\d+(,\d{3})*(\.\d+)?%?`)
	year   = regexp.MustCompile(`^1[789]\d\d$`)
	// particle matches the Korean particles whose form depends on how the number before them is read.
	particle = regexp.MustCompile(`\}(은|는|을|를|과|와|으로|로|이 |가 )`)
)

func literalValue(literal string) float64 {
	text, percent := strings.CutSuffix(strings.ReplaceAll(literal, ",", ""), "%")
	value, _ := strconv.ParseFloat(text, 64)
	if percent {
		return value / 100
	}
	return value
}

// vouchedNumbers returns the numbers that may be written out in a step: those of its states
// and its conditions, those of algebra, and the level of the intervals.
func vouchedNumbers(step *Step, outcome *Reading) []float64 {
	vouched := []float64{0, 1, 2, 0.95}
	for _, r := range []*Reading{outcome.Start, outcome} {
		for value := range maps.Values(r.State.Values) {
			switch v := value.(type) {
			case float64:
				vouched = append(vouched, v)
			case []float64:
				vouched = append(vouched, v...)
			}
		}
	}
	for _, condition := range conditions(step) {
		for _, literal := range digits.FindAllString(condition.source, -1) {
			vouched = append(vouched, literalValue(literal))
		}
	}
	return vouched
}

func checkWords(t *testing.T, w Words, r *Reading) {
	t.Helper()
	names := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
	}
	if w.En == "" || w.Ko == "" || !slices.Equal(names(w.En), names(w.Ko)) {
		t.Errorf("both languages need text, with the same placeholders: %q, %q", w.En, w.Ko)
	}
	if found := particle.FindString(w.Ko); found != "" {
		t.Errorf("a particle follows a placeholder, at %q in %q", found, w.Ko)
	}
	for _, braced := range placeholder.FindAllStringSubmatch(w.En, -1) {
		if !strings.HasPrefix(braced[1], "@") && r.Number(braced[1]) == i18n.Undefined {
			t.Errorf("%s has no value", braced[0])
		}
	}
	for _, lang := range i18n.Languages {
		text := w.Fill(lang, r)
		if strings.ContainsAny(text, "{}") {
			t.Errorf("an unknown label or a stray brace in %q", text)
		}
		for line := range strings.SplitSeq(text, "\n") {
			if strings.Count(line, "*")%2 == 1 {
				t.Errorf("bold type does not end in %q", line)
			}
			for _, character := range line {
				if typeface.Regular.Glyph(character).Missing || typeface.Bold.Glyph(character).Missing {
					t.Errorf("the font lacks %q of %q", character, line)
				}
			}
		}
	}
}

func TestGlossaryAndHistory(t *testing.T) {
	for _, read := range []func() ([]Entry, error){Glossary, History} {
		all, err := read()
		if err != nil || len(all) == 0 {
			t.Fatalf("%d entries, %v", len(all), err)
		}
		for _, entry := range all {
			checkWords(t, entry.Name, &Reading{})
			checkWords(t, entry.Text, &Reading{})
		}
	}
}
