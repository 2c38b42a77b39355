package lesson

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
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
	if got, want := w.Fill(i18n.Korean, nil), "… *적합하기*"; got != want {
		t.Errorf("while computing: got %q, want %q", got, want)
	}
}

func TestMistakesInAFileAreNamed(t *testing.T) {
	for contents, cause := range map[string]string{
		"":                                      "no [[step]]",
		"[[step]]\ntitel.en = 'x'":              "titel",
		"[[step]]\ntitle.fr = 'x'":              "title.fr",
		"[[step]]\ngoal = 'gap <'":              "gap <",
		"[[step]]\n[[step]]\nset = { p = 2 }":   `step 2: The value "p"`,
		"[[step]]\nthen = { colour = 'red' }":   "colour",
		"[[step]]\ntext.en = 'no closing quote": "line 2",
	} {
		if _, err := parse(likelihood.Experiment, contents); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v, want a mention of %q", contents, err, cause)
		}
	}
}

func TestStartAndOutcome(t *testing.T) {
	l, err := parse(
		likelihood.Experiment,
		"\ufeff[[step]]\r\nset = { k = 2 }\r\npress = 'fit'\r\n"+
			"[[step]]\r\nkeep = true\r\nset = { k = 2 }\r\npress = 'lab.erase'",
	)
	if err != nil {
		t.Fatal(err)
	}
	own, _ := l.Experiment.Apply(l.Experiment.Opening(), lab.Settings{"n": 40})
	fresh, kept := l.Start(l.Steps[0], own), l.Start(l.Steps[1], own)
	if fresh.Values["n"] != 10.0 || kept.Values["n"] != 40.0 || kept.Values["k"] != 2.0 {
		t.Errorf("fresh %v, kept %v", fresh.Values, kept.Values)
	}
	var start *Reading
	outcome, err := l.Work(t.Context(), l.Steps[0], fresh, &lab.Cache{}, func(r *Reading) { start = r })
	if err != nil || outcome.Start != start || outcome.Number("start.p") != "0.5" || outcome.Number("p") != "0.2" {
		t.Errorf("Fit should move p from 0.5 to k/n: %+v, %v", outcome, err)
	}
	if _, err := l.Work(t.Context(), l.Steps[1], kept, &lab.Cache{}, func(*Reading) {}); err == nil {
		t.Error("a button that is not there was pressed")
	}
}

func TestWorkStopsWhenCancelled(t *testing.T) {
	slow := &lab.Experiment{
		Show: func(r *lab.Run) lab.Scene { return lab.Memo(r, "", 0, func() lab.Scene { return lab.Scene{} }) },
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := (&Lesson{Experiment: slow}).Work(ctx, &Step{}, lab.State{}, &lab.Cache{}, nil)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestProgress(t *testing.T) {
	asking := &Step{Options: []Option{{}}}
	l := &Lesson{Experiment: likelihood.Experiment, Steps: []*Step{{}, asking, asking}}
	p := Progress{}
	p.Visit(l, 2)
	p.Visit(l, 1)
	p.Complete(l, 1)
	p.Complete(l, 1)
	p = ReadProgress(p.String())
	done, all := p.Score(l)
	if done != 1 || all != 2 || !reflect.DeepEqual(p.In(l), Place{Step: 1, Reached: 2, Done: []int{1}}) {
		t.Errorf("%d of %d, %+v", done, all, p.In(l))
	}
	steps := map[string]int{
		"": 0, "null": 0, "[1": 0, `{"coin/likelihood":{"step":-4}}`: 0,
		`{"coin/likelihood":{"step":9,"done":[0,7]}}`: 2,
	}
	for text, step := range steps {
		p := ReadProgress(text)
		if done, _ := p.Score(l); p.In(l).Step != step || done != 0 {
			t.Errorf("%q: %+v", text, p.In(l))
		}
		p.Visit(l, 0)
	}
}
