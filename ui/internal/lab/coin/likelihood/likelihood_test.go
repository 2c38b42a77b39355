package likelihood

import (
	"math"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/cointest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// Closed forms: C(n,k) pᵏ (1−p)ⁿ⁻ᵏ and 1/(n+1). The interval was computed independently.
func TestLikelihoodValues(t *testing.T) {
	opening := labtest.Show(t, Experiment, nil)
	labtest.Check(t, opening, 5e-7, labtest.Facts{
		"likelihood": 120. / 1024, "best_likelihood": 0.266828, "estimate": 0.7,
		"std_error": 0.144914, "sum": 1, "score": 8,
	})
	labtest.Check(t, opening, 5e-5, labtest.Facts{"interval_low": 0.3935, "interval_high": 0.9154})
	labtest.Check(t, labtest.Show(t, Experiment, lab.Settings{"p": 0.7, "log": true}), 1e-12, labtest.Facts{
		"score": 0, "gap": 0,
	})
	for k := range 11 {
		labtest.Check(t, labtest.Show(t, Experiment, lab.Settings{"k": k}), 1e-12, labtest.Facts{
			"area": 1. / 11, "exact_area": 1. / 11,
		})
	}
	labtest.Check(t, labtest.Show(t, Experiment, lab.Settings{"n": 1, "k": 1, "p": 1}), 0, labtest.Facts{
		"estimate": 1, "likelihood": 1,
	})
	long := labtest.Show(t, Experiment, lab.Settings{"n": 10000, "k": 7000, "p": 0.7})
	labtest.Check(t, long, 0, labtest.Facts{"product": 0})
	if !long.Notice.Warning || !strings.Contains(long.Notice.Text, "1.122 × 10⁻²⁶⁵³") {
		t.Errorf("notice = %+v", long.Notice)
	}
}

func TestLikelihoodEdges(t *testing.T) {
	empty := labtest.Show(t, Experiment, lab.Settings{"n": 0})
	labtest.Warns(t, empty, "coin.likelihood.no_tosses")
	if _, ok := empty.Facts["estimate"]; ok || empty.Action(fitButton) != nil {
		t.Error("no tosses give an estimate")
	}
	for p := range 2 {
		labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"p": p}), "coin.likelihood.impossible", "p", p)
		scene := labtest.Show(t, Experiment, lab.Settings{"k": 10 * p})
		if !scene.Notice.Warning || scene.Facts["estimate"] != float64(p) {
			t.Errorf("k = %d: %s", 10*p, scene.Summary())
		}
	}
}

func TestLikelihoodGestures(t *testing.T) {
	s := cointest.Drag(t, Experiment, Experiment.Opening(), "p", lab.Pointer{X: 0.25})
	s = labtest.Gesture(Experiment, s, "k", lab.Pointer{X: 2.4})
	scene := labtest.Scene(t, Experiment, s)
	want := 45 * 0.25 * 0.25 * math.Pow(0.75, 8)
	labtest.Check(t, scene, 1e-14, labtest.Facts{"likelihood": want})
	bars, curve := scene.Figures[0].Y, scene.Figures[1]
	if bars.Max != curve.Y.Max || math.Abs(curve.Handles[0].Y-want) > 1e-14 {
		t.Error("the bar and the point are not one number on one scale")
	}
	if p := guess.Get(scene.Action(fitButton)(s)); p != 0.2 {
		t.Errorf("Fit gives %v", p)
	}
	if k := tosses.Heads.Int(labtest.Gesture(Experiment, s, "k", lab.Pointer{X: 10.6})); k != 10 {
		t.Errorf("a click beyond the last bar gives k = %d", k)
	}
}

func TestRatioIsHeldWhileTossesMove(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"hold_ratio": true})
	move := func(ratio float64) {
		for _, n := range []float64{3, 1, 0, 2, 17, 100_000, 9, 100} {
			s = Experiment.Change(s, tosses.N.Set(s, n))
			if tosses.Heads.Get(s) != math.Round(ratio*n) {
				t.Errorf("k = %v at n = %v, want the share %v", tosses.Heads.Get(s), n, ratio)
			}
		}
	}
	move(0.7)
	s = Experiment.Change(s, tosses.Heads.Set(s, 23))
	move(0.23)
}

// Switching the hold on takes k/n as it is on screen, however n and k came about.
func TestHoldStartsFromTheShownRatio(t *testing.T) {
	for _, c := range []struct{ n, want float64 }{{1, 1000}, {3, 1000}, {11, 636}, {20, 350}, {1000, 7}} {
		s := Experiment.Opening()
		s = Experiment.Change(s, tosses.N.Set(s, c.n))
		s = Experiment.Change(s, holdRatio.Set(s, true))
		s = Experiment.Change(s, tosses.N.Set(s, 1000))
		if tosses.Heads.Get(s) != c.want {
			t.Errorf("from n = %v: k = %v of 1000, want %v", c.n, tosses.Heads.Get(s), c.want)
		}
	}
}

func TestTossingFindsTheHiddenBias(t *testing.T) {
	for _, hold := range []bool{false, true} {
		start := labtest.State(t, Experiment, lab.Settings{"hold_ratio": hold})
		s := cointest.Press(Experiment, start, tosses.Buttons[3])
		for range 1000 {
			s = cointest.Press(Experiment, s, tosses.Buttons[0])
		}
		s = cointest.Press(Experiment, cointest.Press(Experiment, s, tosses.Buttons[1]), tosses.Buttons[2])
		c, p := tosses.Count(s), tosses.Bias(s)
		if c.Tosses != 1110 || math.Abs(float64(c.Heads)-1110*p) > 3*math.Sqrt(1110*p*(1-p)) {
			t.Errorf("hold %t: %+v from a coin with p = %v", hold, c, p)
		}
	}
	nearlyFull := labtest.State(t, Experiment, lab.Settings{"n": 999_990, "k": 0})
	c := tosses.Count(cointest.Press(Experiment, nearlyFull, tosses.Buttons[2]))
	if c.Tosses != 1_000_000 || c.Heads > 10 {
		t.Errorf("tossing at the limit gives %+v", c)
	}
}

// Closed form: √(0.7·0.3/10).
func TestEstimates(t *testing.T) {
	cointest.CheckEstimate(t, labtest.Show(t, Experiment, nil), 0, 0.7, 0.144914)
	edge := labtest.Show(t, Experiment, lab.Settings{"k": 10}).Estimates
	if !math.IsNaN(edge.Rows[0].StdError) || !strings.Contains(edge.Note, "edge") {
		t.Errorf("at the edge: %+v", edge)
	}
	if none := labtest.Show(t, Experiment, lab.Settings{"n": 0}).Estimates; none != nil {
		t.Errorf("with no tosses: %+v", none)
	}
}

func TestReadoutsAreShortAndCopyAsNumbers(t *testing.T) {
	for want, settings := range map[string]lab.Settings{
		"log L(p)\t-0.693\n":         {"n": 1, "k": 1, "log": true},
		"Integrated area\t0.00990\n": {"n": 100},
		"L(p)\t9.54e-7\n":            {"n": 20, "k": 20}, // 2⁻²⁰
	} {
		scene := labtest.Show(t, Experiment, settings)
		if !strings.Contains(scene.Summary(), want) {
			t.Errorf("%q is not in %q", want, scene.Summary())
		}
	}
}
