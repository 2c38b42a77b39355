package bound

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The values were computed independently.
func TestMoves(t *testing.T) {
	labtest.Check(t, labtest.Show(t, Experiment, nil), 5e-7, labtest.Facts{
		"mu": 0.3, "log_likelihood": -22.988541, "bound": -22.988541, "entropy": 3.225387, "kl": 0,
	})
	afterM := labtest.Show(t, Experiment, lab.Settings{"step": 2})
	labtest.Check(t, afterM, 1e-12, labtest.Facts{"current": 0.3, "slope": 0})
	labtest.Check(t, afterM, 5e-7, labtest.Facts{
		"mu": 1.286240, "bound": -19.097865, "kl": 3.812749, "log_likelihood": -15.285116,
	})
	labtest.Says(t, afterM, "\t1.2862\n", "\t-19.0979\n", "\t3.8127\n", "\t-15.2851\n")
	afterE := labtest.Show(t, Experiment, lab.Settings{"step": 3})
	labtest.Check(t, afterE, 5e-7, labtest.Facts{"current": 1.286240, "bound": -15.285116, "kl": 0})
	atStart := labtest.Show(t, Experiment, lab.Settings{"step": 0})
	labtest.Check(t, atStart, 1e-12, labtest.Facts{"entropy": 8 * math.Ln2, "peak": 0})
}

func TestEnds(t *testing.T) {
	highest := labtest.Show(t, Experiment, lab.Settings{"start": 1, "step": "end"})
	labtest.Check(t, highest, 5e-7, labtest.Facts{"mu": 1.995133, "log_likelihood": -13.335398})
	labtest.Says(t, highest, i18n.English.Say("em.bound.highest"))
	lower := labtest.Show(t, Experiment, lab.Settings{"start": -1, "step": "end"})
	labtest.Check(t, lower, 5e-7, labtest.Facts{"mu": -1.982084, "log_likelihood": -17.679499})
	labtest.Warns(t, lower, "em.bound.lower", "best", "1.9951", "top", "−13.3354")
	level := lab.Settings{"start": 0, "weight": 0.5, "step": "end"}
	labtest.Warns(t, labtest.Show(t, Experiment, level), "em.bound.valley")
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"points": []float64{}}), "em.bound.no_points")
	// With a mean square of 1, log L has no curvature at its top, and EM never arrives.
	flat := lab.Settings{"points": []float64{-1, 1}, "weight": 0.5, "step": "end"}
	labtest.Warns(t, labtest.Show(t, Experiment, flat), "em.mixture.unfinished", "steps", moves.MostIterations)
}

func TestIsDrawnBelowLogLAtEveryMoment(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 100 {
		points := make([]float64, 1+random.IntN(mostPoints))
		for i := range points {
			points[i] = 8*random.Float64() - 4
		}
		scene := labtest.Show(t, Experiment, lab.Settings{
			"points": points, "weight": 0.05 + 0.9*random.Float64(),
			"start": 8*random.Float64() - 4, "step": 5 * random.Float64(),
		})
		q := scene.Facts["log_likelihood"] - scene.Facts["kl"] - scene.Facts["entropy"]
		labtest.Check(t, scene, 1e-9, labtest.Facts{"q": q})
		gap := scene.Figures[0].Layers[0].(figure.Area)
		for i, low := range gap.Low {
			if !(low <= gap.Y[i]+1e-9) {
				t.Fatalf("at μ = %v the bound is %v and log L %v", gap.X[i], low, gap.Y[i])
			}
		}
	}
}

func TestGestures(t *testing.T) {
	s := Experiment.Gestures["current"](Experiment.Opening().AtStep(lab.End), lab.Pointer{X: -0.7})
	dragged := labtest.Scene(t, Experiment, s)
	labtest.Check(t, dragged, 1e-12, labtest.Facts{"current": -0.7, "kl": 0, "move": 1})
	before, after := labtest.Show(t, Experiment, nil).Figures[0].Y, dragged.Figures[0].Y
	if before.Min != after.Min || before.Max != after.Max {
		t.Errorf("the axis moved from %v to %v", before, after)
	}
	s = Experiment.Gestures[lab.Move](s, lab.Pointer{Index: 7, X: 3.5})
	s = Experiment.Gestures["add"](s, lab.Pointer{X: 0.2})
	s = Experiment.Gestures[lab.Erase](s, lab.Pointer{X: -2, ReachX: 0.3})
	if got := values.Get(s); !slices.Equal(got, []float64{-3, -2.5, -1.5, -1, 1.5, 3.5, 0.2}) {
		t.Errorf("points = %v", got)
	}
}
