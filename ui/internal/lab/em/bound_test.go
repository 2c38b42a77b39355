package em

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// wantOnScreen fails unless the read-outs and the notice hold each of the texts.
func wantOnScreen(t *testing.T, scene lab.Scene, texts ...string) {
	t.Helper()
	summary := strings.ReplaceAll(scene.Summary(), "−", "-")
	for _, text := range texts {
		if !strings.Contains(summary, strings.ReplaceAll(text, "−", "-")) {
			t.Errorf("%q is not in\n%s", text, summary)
		}
	}
}

// The values were computed independently.
func TestBoundMoves(t *testing.T) {
	labtest.Check(t, labtest.Show(t, Bound, nil), 5e-7, labtest.Facts{
		"mu": 0.3, "log_likelihood": -22.988541, "bound": -22.988541, "entropy": 3.225387, "kl": 0,
	})
	afterM := labtest.Show(t, Bound, lab.Settings{"step": 2})
	labtest.Check(t, afterM, 1e-12, labtest.Facts{"current": 0.3, "slope": 0})
	wantOnScreen(t, afterM, "1.286240", "-19.097865", "3.812749", "-15.285116")
	labtest.Check(t, labtest.Show(t, Bound, lab.Settings{"step": 3}), 5e-7, labtest.Facts{"current": 1.286240, "bound": -15.285116, "kl": 0})
	labtest.Check(t, labtest.Show(t, Bound, lab.Settings{"step": 0}), 1e-12, labtest.Facts{"entropy": 8 * math.Ln2, "peak": 0})
}

func TestBoundEnds(t *testing.T) {
	highest := labtest.Show(t, Bound, lab.Settings{"start": 1, "step": "end"})
	wantOnScreen(t, highest, "1.995133", "-13.335398", i18n.English.Say("em.bound.highest"))
	lower := labtest.Show(t, Bound, lab.Settings{"start": -1, "step": "end"})
	wantOnScreen(t, lower, "-1.982084", "-17.679499")
	labtest.Warns(t, lower, "em.bound.lower", "best", "1.995133", "top", "−13.335398")
	labtest.Warns(t, labtest.Show(t, Bound, lab.Settings{"start": 0, "weight": 0.5, "step": "end"}), "em.bound.valley")
	labtest.Warns(t, labtest.Show(t, Bound, lab.Settings{"points": []float64{}}), "em.bound.no_points")
	// With a mean square of 1, log L has no curvature at its top, and EM never arrives.
	flat := lab.Settings{"points": []float64{-1, 1}, "weight": 0.5, "step": "end"}
	labtest.Warns(t, labtest.Show(t, Bound, flat), "em.mixture.unfinished", "steps", mostIterations)
}

func TestBoundIsDrawnBelowLogLAtEveryMoment(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 100 {
		points := make([]float64, 1+random.IntN(boundMostPoints))
		for i := range points {
			points[i] = 8*random.Float64() - 4
		}
		scene := labtest.Show(t, Bound, lab.Settings{
			"points": points, "weight": 0.05 + 0.9*random.Float64(), "start": 8*random.Float64() - 4, "step": 5 * random.Float64(),
		})
		labtest.Check(t, scene, 1e-9, labtest.Facts{"q": scene.Facts["log_likelihood"] - scene.Facts["kl"] - scene.Facts["entropy"]})
		gap := scene.Figures[0].Layers[0].(figure.Area)
		for i, low := range gap.Low {
			if !(low <= gap.Y[i]+1e-9) {
				t.Fatalf("at μ = %v the bound is %v and log L %v", gap.X[i], low, gap.Y[i])
			}
		}
	}
}

func TestBoundGestures(t *testing.T) {
	s := Bound.Gestures["current"](Bound.Opening().AtStep(lab.End), lab.Pointer{X: -0.7})
	dragged := labtest.Scene(t, Bound, s)
	labtest.Check(t, dragged, 1e-12, labtest.Facts{"current": -0.7, "kl": 0, "move": 1})
	if before, after := labtest.Show(t, Bound, nil).Figures[0].Y, dragged.Figures[0].Y; before.Min != after.Min || before.Max != after.Max {
		t.Errorf("the axis moved from %v to %v", before, after)
	}
	s = Bound.Gestures[lab.Move](s, lab.Pointer{Index: 7, X: 3.5})
	s = Bound.Gestures["add"](s, lab.Pointer{X: 0.2})
	s = Bound.Gestures[lab.Erase](s, lab.Pointer{X: -2, ReachX: 0.3})
	if got := boundPoints.Get(s); !slices.Equal(got, []float64{-3, -2.5, -1.5, -1, 1.5, 3.5, 0.2}) {
		t.Errorf("points = %v", got)
	}
}
