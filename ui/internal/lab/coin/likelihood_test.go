package coin

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// press returns the state after a press of a button.
func press(e *lab.Experiment, s lab.State, b *lab.Button) lab.State { return e.Change(s, b.Do(s)) }

// drag returns the state after a move of a handle, and fails if an axis moved with it.
func drag(t *testing.T, e *lab.Experiment, s lab.State, name figure.Gesture, p lab.Pointer) lab.State {
	t.Helper()
	next := labtest.Gesture(e, s, name, p)
	before := labtest.Scene(t, e, s).Figures
	for i, f := range labtest.Scene(t, e, next).Figures {
		if !reflect.DeepEqual([]figure.Axis{f.X, f.Y}, []figure.Axis{before[i].X, before[i].Y}) {
			t.Errorf("dragging %s moved the axes of %q", name, f.Title)
		}
	}
	return next
}

// Closed forms: C(n,k) pᵏ (1−p)ⁿ⁻ᵏ and 1/(n+1). The interval was computed independently.
func TestLikelihoodValues(t *testing.T) {
	opening := labtest.Show(t, Likelihood, nil)
	labtest.Check(t, opening, 5e-7, labtest.Facts{
		"likelihood": 120. / 1024, "best_likelihood": 0.266828, "estimate": 0.7, "std_error": 0.144914, "sum": 1, "score": 8,
	})
	labtest.Check(t, opening, 5e-5, labtest.Facts{"interval_low": 0.3935, "interval_high": 0.9154})
	labtest.Check(t, labtest.Show(t, Likelihood, lab.Settings{"p": 0.7, "log": true}), 1e-12, labtest.Facts{"score": 0, "gap": 0})
	for k := range 11 {
		labtest.Check(t, labtest.Show(t, Likelihood, lab.Settings{"k": k}), 1e-12, labtest.Facts{"area": 1. / 11, "exact_area": 1. / 11})
	}
	labtest.Check(t, labtest.Show(t, Likelihood, lab.Settings{"n": 1, "k": 1, "p": 1}), 0, labtest.Facts{"estimate": 1, "likelihood": 1})
	long := labtest.Show(t, Likelihood, lab.Settings{"n": 10000, "k": 7000, "p": 0.7})
	labtest.Check(t, long, 0, labtest.Facts{"product": 0})
	if !long.Notice.Warning || !strings.Contains(long.Notice.Text, "1.122e−2653") {
		t.Errorf("notice = %+v", long.Notice)
	}
}

func TestLikelihoodEdges(t *testing.T) {
	empty := labtest.Show(t, Likelihood, lab.Settings{"n": 0})
	labtest.Warns(t, empty, "coin.likelihood.no_tosses")
	if _, ok := empty.Facts["estimate"]; ok || empty.Action(fitGuess) != nil {
		t.Error("no tosses give an estimate")
	}
	for p := range 2 {
		labtest.Warns(t, labtest.Show(t, Likelihood, lab.Settings{"p": p}), "coin.likelihood.impossible", "p", p)
		if scene := labtest.Show(t, Likelihood, lab.Settings{"k": 10 * p}); !scene.Notice.Warning || scene.Facts["estimate"] != float64(p) {
			t.Errorf("k = %d: %s", 10*p, scene.Summary())
		}
	}
}

func TestLikelihoodGestures(t *testing.T) {
	s := drag(t, Likelihood, Likelihood.Opening(), "p", lab.Pointer{X: 0.25})
	s = labtest.Gesture(Likelihood, s, "k", lab.Pointer{X: 2.4})
	scene := labtest.Scene(t, Likelihood, s)
	want := 45 * 0.25 * 0.25 * math.Pow(0.75, 8)
	labtest.Check(t, scene, 1e-14, labtest.Facts{"likelihood": want})
	if bars, curve := scene.Figures[0].Y, scene.Figures[1]; bars.Max != curve.Y.Max || math.Abs(curve.Handles[0].Y-want) > 1e-14 {
		t.Error("the bar and the point are not one number on one scale")
	}
	if p := guess.Get(scene.Action(fitGuess)(s)); p != 0.2 {
		t.Errorf("Fit gives %v", p)
	}
	if k := heads.Int(labtest.Gesture(Likelihood, s, "k", lab.Pointer{X: 10.6})); k != 10 {
		t.Errorf("a click beyond the last bar gives k = %d", k)
	}
}

func TestRatioIsHeldWhileTossesMove(t *testing.T) {
	s := labtest.State(t, Likelihood, lab.Settings{"hold_ratio": true})
	move := func(ratio float64) {
		for _, n := range []float64{3, 1, 0, 2, 17, 100_000, 9, 100} {
			if s = Likelihood.Change(s, tosses.Set(s, n)); heads.Get(s) != math.Round(ratio*n) {
				t.Errorf("k = %v at n = %v, want the share %v", heads.Get(s), n, ratio)
			}
		}
	}
	move(0.7)
	s = Likelihood.Change(s, heads.Set(s, 23))
	move(0.23)
}

// Switching the hold on takes k/n as it is on screen, however n and k came about.
func TestHoldStartsFromTheShownRatio(t *testing.T) {
	for _, c := range []struct{ n, want float64 }{{1, 1000}, {3, 1000}, {11, 636}, {20, 350}, {1000, 7}} {
		s := Likelihood.Opening()
		s = Likelihood.Change(s, tosses.Set(s, c.n))
		s = Likelihood.Change(s, holdRatio.Set(s, true))
		if s = Likelihood.Change(s, tosses.Set(s, 1000)); heads.Get(s) != c.want {
			t.Errorf("from n = %v: k = %v of 1000, want %v", c.n, heads.Get(s), c.want)
		}
	}
}

func TestTossingFindsTheHiddenBias(t *testing.T) {
	for _, hold := range []bool{false, true} {
		s := press(Likelihood, labtest.State(t, Likelihood, lab.Settings{"hold_ratio": hold}), tossButtons[3])
		for range 1000 {
			s = press(Likelihood, s, tossButtons[0])
		}
		s = press(Likelihood, press(Likelihood, s, tossButtons[1]), tossButtons[2])
		c, p := count(s), hiddenBias(s)
		if c.Tosses != 1110 || math.Abs(float64(c.Heads)-1110*p) > 3*math.Sqrt(1110*p*(1-p)) {
			t.Errorf("hold %t: %+v from a coin with p = %v", hold, c, p)
		}
	}
	if c := count(press(Likelihood, labtest.State(t, Likelihood, lab.Settings{"n": 999_990, "k": 0}), tossButtons[2])); c.Tosses != 1_000_000 || c.Heads > 10 {
		t.Errorf("tossing at the limit gives %+v", c)
	}
}
