package em

import (
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

func divergenceFitted(t *testing.T, settings lab.Settings) lab.Scene {
	s := labtest.State(t, Divergence, settings)
	scene := labtest.Scene(t, Divergence, s)
	return labtest.Scene(t, Divergence, scene.Action(divergenceFit)(s))
}

// The values were computed independently.
func TestDivergenceBestNormals(t *testing.T) {
	forward := divergenceFitted(t, nil)
	labtest.Check(t, forward, 5e-5, labtest.Facts{"best_mean": 0, "kl": 0.7236, "at_best": 1})
	wantOnScreen(t, forward, "2.061553", "0.7236")
	for _, side := range []float64{-1, 1} {
		reverse := divergenceFitted(t, lab.Settings{"reverse": true, "mean": side})
		labtest.Check(t, reverse, 5e-3, labtest.Facts{"best_mean": 2 * side, "best_sigma": 0.5, "kl": math.Ln2, "at_best": 1})
	}
	// On a hump of weight w that stands well apart, the reverse KL is −log w.
	heavier := labtest.Show(t, Divergence, lab.Settings{"reverse": true, "mean": 2, "weight": 0.7})
	labtest.Check(t, heavier, 5e-3, labtest.Facts{"best_mean": -2, "best_kl": -math.Log(0.7)})
}

func TestDivergenceOnlyKLMoves(t *testing.T) {
	entropy := labtest.Show(t, Divergence, nil).Facts["entropy"]
	for _, q := range [][2]float64{{0, 2}, {-1, 1.5}, {3, 4}} {
		scene := labtest.Show(t, Divergence, lab.Settings{"mean": q[0], "sigma": q[1], "n": divergenceMostPoints})
		// In closed form, from the truth's mean 0 and variance 4.25.
		expected := -math.Log(2*math.Pi*q[1]*q[1])/2 - (4.25+q[0]*q[0])/(2*q[1]*q[1])
		labtest.Check(t, scene, 1e-12, labtest.Facts{"entropy": entropy, "expected": expected, "kl": -expected - entropy})
		labtest.Check(t, scene, 0.04, labtest.Facts{"average": expected}) // four standard errors
	}
}

func TestDivergenceEdges(t *testing.T) {
	say := i18n.English.Say
	wantOnScreen(t, divergenceFitted(t, lab.Settings{"mean1": 0, "mean2": 0}), say("em.divergence.exact"))
	wantOnScreen(t, labtest.Show(t, Divergence, lab.Settings{"reverse": true, "mean1": -0.5, "mean2": 0.5}), say("em.divergence.no_gap"))
	far := labtest.Show(t, Divergence, lab.Settings{"mean": 5, "sigma": 0.25})
	if wantOnScreen(t, far, say("em.divergence.uncovered")); far.Figures[1].Message == "" {
		t.Error("nothing says where the average has gone")
	}
}

func TestDivergenceGestures(t *testing.T) {
	s := Divergence.Gestures["mean"](Divergence.Opening(), lab.Pointer{X: -1})
	s = Divergence.Gestures["sigma"](s, lab.Pointer{X: 0.5})
	s = Divergence.Gestures["hump"](s, lab.Pointer{Index: 1, X: 3, Y: 0.5 / math.Sqrt(2*math.Pi)})
	got := [4]float64{divergenceMean.Get(s), divergenceSigma.Get(s), divergenceMeans[1].Get(s), divergenceSigmas[1].Get(s)}
	if got != [4]float64{-1, 1.5, 3, 1} {
		t.Errorf("μ, σ and those of the second hump = %v", got)
	}
}
