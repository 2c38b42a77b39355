package lesson

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/likelihood"
)

func example() *Reading {
	return &Reading{
		State: lab.State{
			Values: map[string]any{"n": 10000.0, "log": true, "case": "saddle", "gap": 99.0},
			Data:   &lab.Data{Source: "cars"},
		},
		Facts: map[string]float64{"gap": 0.5, "area": 1. / 11, "low": -13.335398, "endless": math.Inf(1)},
		Start: &Reading{Facts: map[string]float64{"gap": 2}},
	}
}

func TestConditions(t *testing.T) {
	for source, want := range map[string]bool{
		"gap < 1": true, "gap <= 0.5 and gap >= 0.5": true, "gap > 1 or n = 10000": true, "gap < 1 and n = 10": false,
		"gap = start.gap / 4": true, "1 + 2 * gap = 2": true, "(1 + 2) * gap = 2": false, "abs(low) > 13": true,
		"log": true, "not log": false, "not edited": true, "log(exp(gap)) = gap": true, "sqrt(n) = 100": true,
		"area = 1/11": true, "area = 0.0909": false, "area = 0.1": false, "0.1 = area": false, "area = 0": false,
		"0 < start.gap < 1": false, "0 < gap < 1": true, "not gap < 1": false, "gap != 1": true, "-gap^2 < 0": true,
		"low = -13.335398": true, "low = -13.34": false, "not absent < 1": false, "endless = 1": false, "n = 1e4": true,
		`case = "saddle"`: true, `case = "other"`: false, `source = "cars"`: true, `n = "cars"`: false,
		"absent < 1": false, "absent >= 1": false, "not absent": false, "start.start.gap > 0": false, "gap": false,
	} {
		x, err := parseExpression(source)
		if err != nil || x.Holds(example()) != want {
			t.Errorf("%s: %v, want %t", source, err, want)
		}
	}
	for _, source := range []string{"", "gap <", "gap % 2", "floor(gap)", "abs(1, 2)", "'a'", "gap 1"} {
		if _, err := parseExpression(source); err == nil || !strings.Contains(err.Error(), source) {
			t.Errorf("%q gave the error %v", source, err)
		}
	}
}

func TestAnyExpressionIsRefusedOrHasAValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := strings.Fields(`gap start.gap case log abs ( ) - + * / < = and or not 1 0.5 "saddle" "" : ! ` + "`")
	read := 0
	for range 20_000 {
		var source string
		for range 1 + random.IntN(5) {
			source += parts[random.IntN(len(parts))] + " "
		}
		text := example().Number(source)
		if text == "" || strings.Contains(text, "NaN") {
			t.Fatalf("%q gave %q", source, text)
		}
		if text != i18n.Undefined {
			read++
		}
	}
	if read == 0 {
		t.Error("no expression had a value")
	}
}

func TestFill(t *testing.T) {
	w := Words{
		En: "{n} {gap} {area} {gap:2} {area:%} {low:exp} {start.gap-gap} {absent} " +
			"{gap:x} {gap:2 if not log} {log(120):exp if log} {@lab.fit}",
		Ko: "{gap} {@lab.fit}",
	}
	got, want := w.Fill(i18n.English, example()), "10,000 0.5 0.09091 0.50 9.1% 1.616 × 10⁻⁶ 1.5 — — — 120 *Fit*"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := w.Fill(i18n.Korean, nil), "… *최적값 찾기*"; got != want {
		t.Errorf("while computing: got %q, want %q", got, want)
	}
}

func TestMistakesInAFileAreNamed(t *testing.T) {
	for contents, cause := range map[string]string{
		"":                                      "no step",
		"[[step]]\ntitel.en = 'x'":              "titel",
		"[[step]]\ntitle.fr = 'x'":              "title.fr",
		"[[step]]\ngoal = 'gap <'":              "gap <",
		"step = [{id = 'a'}, {set = {p = 2}}]":  `step 2: The value "p"`,
		"[[step]]\nshow = ['layer.bset']":       "best",
		"[[step]]\nanswer = 'k/n'":              "tolerance",
		"[[step]]\nthen = { colour = 'red' }":   "colour",
		"[[step]]\ntext.en = 'no closing quote": "line 2",
	} {
		if _, err := Parse("coin/likelihood", contents); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v, want a mention of %q", contents, err, cause)
		}
	}
}

// asking begins a step that has a question, as one with a task must.
const asking = "[[step]]\ntry.en = 'What is it?'\n"

func parsed(t *testing.T, contents string) *Lesson {
	t.Helper()
	l, err := Parse("coin/likelihood", contents)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestStartAndOutcome(t *testing.T) {
	l := parsed(t, "\ufeff[[step]]\r\nset = { k = 2 }\r\npress = 'fit'\r\n"+
		"[[step]]\r\nid = 'kept'\r\nkeep = true\r\nset = { k = 2 }\r\nset_ko = { k = 3 }\r\npress = 'erase'")
	own, _ := likelihood.Experiment.Apply(likelihood.Experiment.Opening(), lab.Settings{"n": 40})
	fresh, kept := l.Steps[0].Start(own, i18n.English, 1), l.Steps[1].Start(own, i18n.Korean, 1)
	if fresh.Values["n"] != 10.0 || kept.Values["n"] != 40.0 || kept.Values["k"] != 3.0 {
		t.Errorf("fresh %v, kept %v", fresh.Values, kept.Values)
	}
	var start *Reading
	outcome, err := l.Steps[0].Work(t.Context(), fresh, &lab.Cache{}, func(r *Reading) { start = r })
	if err != nil || outcome.Start != start || outcome.Number("start.p") != "0.5" || outcome.Number("p") != "0.2" {
		t.Errorf("Fit should move p from 0.5 to k/n: %+v, %v", outcome, err)
	}
	if _, err := l.Steps[1].Work(t.Context(), kept, &lab.Cache{}, func(*Reading) {}); err == nil {
		t.Error("a button that is not there was pressed")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := l.Steps[0].Work(ctx, fresh, &lab.Cache{}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled work gave %v", err)
	}
}

func TestDrawsCoverTheirRanges(t *testing.T) {
	const draws = "[[step]]\ndraw = [{key = 'n', from = '3', to = '4'}, {key = 'k', from = '1', to = 'n - 1'}]"
	step := parsed(t, draws).Steps[0]
	seen := map[[2]any]bool{}
	for seed := range uint64(100) {
		values := step.Start(lab.State{}, i18n.English, seed).Values
		seen[[2]any{values["n"], values["k"]}] = true
	}
	if len(seen) != 5 || !seen[[2]any{4.0, 3.0}] || seen[[2]any{3.0, 3.0}] {
		t.Errorf("drew %v", seen)
	}
}

func TestAnswers(t *testing.T) {
	step := parsed(t, asking+"answer = 'k/n'\nwithin = 0.005\nslips = [{value = '1 - k/n', en = 'tails'}]").Steps[0]
	outcome := &Reading{State: likelihood.Experiment.Opening()}
	for typed, want := range map[string]string{
		"0.7": "right", "7/10": "right", "70%": "right", "0.705": "right", "exp(ln(0.7))": "right",
		"0.71": "wrong", "3/10": "tails", "0,7": "unreadable", "seven": "unreadable", "7/": "unreadable",
	} {
		value, err := ReadAnswer(" " + typed + " ")
		right, slip := step.Judge(value, outcome)
		got := "wrong"
		switch {
		case err != nil:
			got = "unreadable"
		case right:
			got = "right"
		case slip != nil:
			got = slip.En
		}
		if got != want {
			t.Errorf("%q is %s, want %s", typed, got, want)
		}
	}
}

func TestCheckFindsBadTasks(t *testing.T) {
	const hill, goal = asking + "show = ['figure.*', 'control.p'", "]\ngoal = 'abs(p - 0.7) < 0.01 and gap < 0.01'\n"
	const solution = "then = { p = 0.7 }\n"
	const options = "]\noptions = [{en = 'a', when = 'estimate = 0.7'}, {en = 'b', when = 'estimate = 0.5'}]\n"
	for contents, cause := range map[string]string{
		hill + goal + solution:                                          "",
		hill + ", 'button.fit'" + goal + solution:                       `One press of "Fit"`,
		hill + ", 'control.k'" + goal + solution:                        `After "Heads k"`,
		hill + ", 'control.k'" + goal + solution + "assumes = 'k = 7'":  "",
		hill + goal + "then = { p = 0.6 }":                              "does not meet",
		hill + options + "reveal = ['layer.best']":                      "",
		hill + ", 'readout.*'" + options + "reveal = ['layer.best']":    `standard error" gives`,
		hill + ", 'layer.*']\nanswer = 'k/n'\nwithin = 0.01":            "gives the answer away",
		hill + "]\nanswer = 'log(k - 7)'\nwithin = 0.01":                "no finite value",
		hill + "]\ntext.en = 'A [[liklihood]] of {liklihood}'":          "has no value",
		hill + "]\nlines = [{tex = 'p = \\num{p}', check = 'p = 0.7'}]": "is not true",
	} {
		faults := Check(t.Context(), parsed(t, contents), Trial{Lang: i18n.English})
		if (len(faults) == 0) != (cause == "") || cause != "" && !strings.Contains(faults[0].Error(), cause) {
			t.Errorf("%s\nhas the faults %v, want %q", contents, faults, cause)
		}
	}
	faults := Check(t.Context(), parsed(t, hill+options), Trial{House: true})
	if !strings.Contains(fmt.Sprint(faults), "reveals nothing") {
		t.Errorf("a built-in prediction with nothing to reveal has the faults %v", faults)
	}
}

func TestABuiltInLessonNeedsATitleAndIDs(t *testing.T) {
	faults := errors.Join(checkHouseLesson(parsed(t, "[[step]]\nshow = []"))...)
	for _, cause := range []string{"needs id", "Both languages need text", "calculation"} {
		if !strings.Contains(fmt.Sprint(faults), cause) {
			t.Errorf("%v: want a mention of %q", faults, cause)
		}
	}
}

func TestProgress(t *testing.T) {
	l := parsed(t, "[[step]]\nid = 'a'\n"+asking+"id = 'b'\ngoal = 'p > 0'\n"+asking+"id = 'c'\ngoal = 'p > 0'")
	p := Progress{}
	p.Visit(l, l.Steps[2])
	p.Visit(l, l.Steps[1])
	p.Complete(l, l.Steps[1])
	p.Complete(l, l.Steps[1])
	p = ReadProgress(p.String())
	done, all := p.Score(l)
	want := Place{Step: "b", Seen: []string{"c", "b"}, Done: []string{"b"}}
	if done != 1 || all != 2 || !reflect.DeepEqual(p[l.ID], want) {
		t.Errorf("%d of %d, %+v", done, all, p)
	}
	for _, text := range []string{"", "null", "[1", `{"coin/likelihood":{"step":"gone","done":["a","gone"]}}`} {
		p := ReadProgress(text)
		if done, _ := p.Score(l); p.Index(l) != 0 || done != 0 {
			t.Errorf("%q: %+v", text, p)
		}
	}
}

// Every step of the lessons of preferences version 1 has a successor, which takes over its progress.
func TestProgressOfVersion1CarriesOver(t *testing.T) {
	released := map[string]int{
		"coin/likelihood": 5, "coin/sampling": 4, "coin/prior": 4, "coin/evidence": 4,
		"regression/squares": 4, "regression/variance": 3, "regression/overfitting": 4,
		"classification/logistic": 4, "classification/network": 4, "classification/language": 4,
		"em/mixture": 4, "em/divergence": 3, "em/bound": 4, "em/traps": 5, "em/hmm": 4, "em/variational": 5,
	}
	for id, steps := range released {
		l, err := Find(id)
		if err != nil {
			t.Fatal(err)
		}
		for old := range steps {
			p := ReadVersion1(fmt.Sprintf(`{%q:{"step":%d,"reached":%[2]d,"done":[%[2]d]}}`, id, old))
			if now := l.Steps[p.Index(l)]; now.Was != old+1 || !slices.Equal(p[id].Done, []string{now.ID}) {
				t.Errorf("step %d of %s has become %+v", old+1, id, p[id])
			}
		}
	}
}
