package divergence

import (
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

func fitted(t *testing.T, settings lab.Settings) lab.Scene {
	s := labtest.State(t, Experiment, settings)
	scene := labtest.Scene(t, Experiment, s)
	return labtest.Scene(t, Experiment, scene.Action(fit)(s))
}

// The values were computed independently.
func TestBestNormals(t *testing.T) {
	forward := fitted(t, nil)
	labtest.Check(t, forward, 5e-5, labtest.Facts{"best_mean": 0, "kl": 0.7236, "at_best": 1})
	labtest.Check(t, forward, 5e-7, labtest.Facts{"best_sigma": 2.061553})
	labtest.Says(t, forward, "2.062", "0.7236")
	for _, side := range []float64{-1, 1} {
		scene := fitted(t, lab.Settings{"reverse": true, "mean": side})
		labtest.Check(t, scene, 5e-3, labtest.Facts{
			"best_mean": 2 * side, "best_sigma": 0.5, "kl": math.Ln2, "at_best": 1,
		})
	}
	// On a hump of weight w that stands well apart, the reverse KL is −log w.
	heavier := labtest.Show(t, Experiment, lab.Settings{"reverse": true, "mean": 2, "weight": 0.7})
	labtest.Check(t, heavier, 5e-3, labtest.Facts{"best_mean": -2, "best_kl": -math.Log(0.7)})
}

func TestOnlyKLMoves(t *testing.T) {
	entropy := labtest.Show(t, Experiment, nil).Facts["entropy"]
	for _, q := range [][2]float64{{0, 2}, {-1, 1.5}, {3, 4}} {
		scene := labtest.Show(t, Experiment, lab.Settings{"mean": q[0], "sigma": q[1], "n": mostPoints})
		// In closed form, from the truth's mean 0 and variance 4.25.
		expected := -math.Log(2*math.Pi*q[1]*q[1])/2 - (4.25+q[0]*q[0])/(2*q[1]*q[1])
		labtest.Check(t, scene, 1e-12, labtest.Facts{
			"entropy": entropy, "expected": expected, "kl": -expected - entropy,
		})
		labtest.Check(t, scene, 0.04, labtest.Facts{"average": expected}) // four standard errors
	}
}

func TestEdges(t *testing.T) {
	say := i18n.English.Say
	labtest.Says(t, fitted(t, lab.Settings{"mean1": 0, "mean2": 0}), say("em.divergence.exact"))
	near := labtest.Show(t, Experiment, lab.Settings{"reverse": true, "mean1": -0.5, "mean2": 0.5})
	labtest.Says(t, near, say("em.divergence.no_gap"))
	far := labtest.Show(t, Experiment, lab.Settings{"mean": 5, "sigma": 0.25})
	labtest.Says(t, far, say("em.divergence.uncovered"))
	if far.Figures[1].Message == "" {
		t.Error("nothing says where the average has gone")
	}
}

func TestGestures(t *testing.T) {
	s := Experiment.Gestures["mean"](Experiment.Opening(), lab.Pointer{X: -1})
	s = Experiment.Gestures["sigma"](s, lab.Pointer{X: 0.5})
	s = Experiment.Gestures["hump"](s, lab.Pointer{Index: 1, X: 3, Y: 0.5 / math.Sqrt(2*math.Pi)})
	got := [4]float64{mean.Get(s), sigma.Get(s), humpMeans[1].Get(s), humpSigmas[1].Get(s)}
	if got != [4]float64{-1, 1.5, 3, 1} {
		t.Errorf("μ, σ and those of the second hump = %v", got)
	}
}
