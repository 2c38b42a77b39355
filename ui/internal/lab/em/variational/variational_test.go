package variational

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The estimates were computed independently.
func TestEnds(t *testing.T) {
	meanField := labtest.Show(t, Experiment, lab.Settings{"step": "end"})
	labtest.Check(t, meanField, 1e-5, labtest.Facts{"theta": 1.064322, "em_theta": 1.414214})
	labtest.Check(t, meanField, 5e-7, labtest.Facts{"estimate": 1.064322, "mle": 1.414214})
	labtest.Warns(t, meanField, "em.variational.biased", "estimate", "1.0643", "mle", "1.4142")
	full := labtest.Show(t, Experiment, lab.Settings{"family": "full", "step": "end"})
	labtest.Check(t, full, 1e-5, labtest.Facts{"theta": 1.414214, "kl": 0})
	labtest.Says(t, full, i18n.English.Say("em.variational.agrees", "mle", "1.4142"))
	// For θ = 1.5 the mean-field estimate tends to the root of (1 + 2θ²)² = 5.5 (1 + θ²).
	many := labtest.Show(t, Experiment, Experiment.Presets[2].Set)
	labtest.Check(t, many, 0.1, labtest.Facts{"mle": 1.5, "theta": 1.1244})
}

func TestBestQ(t *testing.T) {
	for _, theta := range []float64{0, 0.5, 2, 3} {
		u := theta * theta
		for family, gap := range map[string]float64{"full": 0, "mean_field": math.Log((1+u)*(1+u)/(1+2*u)) / 2} {
			s := bestQ.Do(labtest.State(t, Experiment, lab.Settings{"family": family, "theta": theta}))
			labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-8, labtest.Facts{"kl": 4 * gap, "least_kl": 4 * gap})
		}
	}
}

func TestELBOAndKLAddUpAtEveryMove(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for i := range 30 {
		s := labtest.State(t, Experiment, lab.Settings{
			"data": "simulated", "seed": i, "family": []string{"full", "mean_field"}[i%2],
			"theta": 3 * random.Float64(), "mean1": 4*random.Float64() - 2,
			"sigma2": 0.1 + random.Float64(), "correlation": 1.8*random.Float64() - 0.9,
		})
		before := labtest.Scene(t, Experiment, s).Facts
		for move := 1; move <= 6; move++ {
			scene := labtest.Scene(t, Experiment, s.AtStep(float64(move)))
			labtest.Check(t, scene, 1e-8, labtest.Facts{"log_likelihood": scene.Facts["elbo"] + scene.Facts["kl"]})
			if scene.Facts["elbo"] < before["elbo"]-1e-9 || move%2 == 1 && scene.Facts["theta"] != before["theta"] {
				t.Fatalf("move %d goes from %v to %v", move, before, scene.Facts)
			}
			before = scene.Facts
		}
	}
}

func TestEdges(t *testing.T) {
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"theta": 0, "step": "end"}), "em.variational.stuck")
	for seed := range 20 {
		scene := labtest.Show(t, Experiment, lab.Settings{
			"data": "simulated", "truth": 0, "seed": seed, "step": "end",
		})
		if scene.Facts["mle"] == 0 {
			labtest.Warns(t, scene, "em.variational.no_signal")
			return
		}
	}
	t.Error("no sample of pure noise has its MLE at 0")
}

func TestHandlesTakeHoldOfWhatIsSeen(t *testing.T) {
	for _, family := range []string{"full", "mean_field"} {
		s := labtest.State(t, Experiment, lab.Settings{"family": family, "step": 5})
		scene := labtest.Scene(t, Experiment, s)
		for _, f := range scene.Figures {
			for _, h := range f.Handles {
				held := Experiment.Gestures[h.Gesture](s, lab.Pointer{X: h.X, Y: h.Y, Index: h.Index})
				labtest.Check(t, labtest.Scene(t, Experiment, held), 0.03, labtest.Facts{
					"move": 0, "theta": scene.Facts["theta"], "elbo": scene.Facts["elbo"],
				})
			}
		}
	}
	s := labtest.State(t, Experiment, lab.Settings{"family": "full"})
	s = Experiment.Gestures["centre"](s, lab.Pointer{X: 1, Y: 1})
	s = Experiment.Gestures["stretch"](s, lab.Pointer{X: 2.6, Y: 0.5})
	if sigma, rho := sigmas[0].Get(s), correlation.Get(s); sigma != 0.8 || rho != -0.5 {
		t.Errorf("σ₁ = %v and ρ = %v", sigma, rho)
	}
}
