package prior

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/cointest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// Closed forms of Beta(a+k, b+n−k). Beta(2, 1) has the distribution function p².
func TestPriorValues(t *testing.T) {
	labtest.Check(t, labtest.Show(t, Experiment, nil), 1e-14, labtest.Facts{
		"estimate": 0.7, "mode": 12. / 20, "mean": 13. / 22, "prior_weight": 12. / 22,
	})
	labtest.Check(t, labtest.Show(t, Experiment, Experiment.Presets[0].Set), 1e-12, labtest.Facts{
		"estimate": 1, "mode": 1, "mean": 2. / 3, "interval_low": math.Sqrt(0.025), "interval_high": math.Sqrt(0.975),
	})
	for _, c := range []struct{ k, n float64 }{{0, 1}, {0, 5}, {7, 10}, {31_000, 100_000}} {
		s := cointest.Press(Experiment, labtest.State(t, Experiment, lab.Settings{"n": c.n, "k": c.k}), flatButton)
		labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-14, labtest.Facts{
			"mean": (c.k + 1) / (c.n + 2), "mode": c.k / c.n,
		})
	}
}

func TestPriorEdges(t *testing.T) {
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"n": 0}), "coin.prior.no_tosses")
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"step": 0}), "coin.prior.no_tosses")
	scene := labtest.Show(t, Experiment, lab.Settings{"n": 0, "a": 0.5, "b": 0.5})
	if _, ok := scene.Facts["mode"]; ok || !strings.Contains(scene.Notice.Text, "no mode") {
		t.Errorf("a prior with two poles: %s", scene.Summary())
	}
	for _, k := range []int{0, 10} {
		if scene := labtest.Show(t, Experiment, lab.Settings{"k": k}); !scene.Notice.Warning {
			t.Errorf("k = %d: %s", k, scene.Summary())
		}
	}
}

func TestNewTossesComeLast(t *testing.T) {
	s := Experiment.Opening().AtStep(3)
	for _, button := range []int{0, 0, 1, 0, 2, 0} {
		before := tossOrder(s)
		s = cointest.Press(Experiment, s, tosses.Buttons[button])
		if after := tossOrder(s); !slices.Equal(after[:len(before)], before) || after[len(after)-1] != tosses.Count(s) {
			t.Fatalf("%v became %v", before, after)
		}
		labtest.Check(t, labtest.Scene(t, Experiment, s), 0, labtest.Facts{"tosses": tosses.N.Get(s)})
	}
	heads := float64(tossOrder(s)[12].Heads)
	s = labtest.Gesture(Experiment, s, "toss", lab.Pointer{X: 11.8})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-14, labtest.Facts{
		"tosses": 12, "heads": heads, "mean": (6 + heads) / 24,
	})
}

func TestAHistoryThatDoesNotFitIsIgnored(t *testing.T) {
	s := history.Set(Experiment.Opening(), []float64{5, 9, 50, 2, 6, 1, 4, 3, 2, 2, 7})
	if order := tossOrder(s); len(order) != 11 || order[10] != tosses.Count(s) {
		t.Errorf("order = %v", order)
	}
}

func TestPriorFollowsThePointer(t *testing.T) {
	s := Experiment.Opening()
	for _, p := range []lab.Pointer{{X: 0.3, Y: 4}, {X: 0.8, Y: 1.5}, {X: 0.5, Y: 1}} {
		s = cointest.Drag(t, Experiment, s, "prior", p)
		h := labtest.Scene(t, Experiment, s).Figures[0].Handles[0]
		if math.Abs(h.X-p.X) > 0.003 || math.Abs(h.Y-p.Y) > 0.02 {
			t.Errorf("the handle is at (%v, %v) for the pointer %+v", h.X, h.Y, p)
		}
	}
}

// Closed forms: √(0.7·0.3/10), and the variance 13·9/(22²·23) of Beta(13, 9).
func TestEstimates(t *testing.T) {
	scene := labtest.Show(t, Experiment, nil)
	cointest.CheckEstimate(t, scene, 0, 0.7, 0.144914)
	cointest.CheckEstimate(t, scene, 1, 13./22, math.Sqrt(13.*9/(22*22*23)))
}
