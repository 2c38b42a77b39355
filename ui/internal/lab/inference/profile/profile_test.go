package profile

import (
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The values are from SciPy: gamma.fit, and brentq on its log-likelihood.
func TestGammaOnAirConditioning(t *testing.T) {
	scene := labtest.Show(t, Experiment, lab.Settings{"first": 1.5, "second": 0.01})
	labtest.Check(t, scene, 1e-6, labtest.Facts{
		"estimate": 0.706493, "std_error": 0.245972, "interval_low": 0.334301, "interval_high": 1.316981,
		"other_estimate": 0.006537, "best_log_likelihood": -67.645425, "slice_low": 0.411594, "slice_high": 1.087041,
		"moments_estimate": 0.686669, "ridge": 1.5 * 12 / 1297,
	})
	labtest.Says(t, scene, "68.7%")
	swapped := labtest.Show(t, Experiment, lab.Settings{"swap": true})
	labtest.Check(t, swapped, 1e-6, labtest.Facts{"estimate": 0.006537, "other_estimate": 0.706493})
}

// For the normal family the best σ² at μ is the variance plus the squared distance from the mean.
func TestTheRidgeButtonKeepsTheParameterOfInterest(t *testing.T) {
	s := labtest.Own(t, Experiment, []float64{-1, 1, 3})
	s = guesses[0].Set(s, 4)
	scene := labtest.Scene(t, Experiment, s)
	s = scene.Action(ridgeButton)(s)
	if mu, sigma := guesses[0].Get(s), guesses[1].Get(s); mu != 4 || math.Abs(sigma-math.Sqrt(8.0/3+9)) > 1e-4 {
		t.Errorf("the guess is μ = %v and σ = %v", mu, sigma)
	}
}

func TestNoSliceRisesAboveTheProfile(t *testing.T) {
	for i, option := range picker.Family.Options {
		settings := lab.Settings{"source": "simulated", "family": option.Name, "swap": i%2 == 1, "seed": i}
		layers := labtest.Show(t, Experiment, settings).Figures[1].Layers
		profile := layers[0].(figure.Line)
		for _, slice := range []figure.Line{layers[1].(figure.Line), layers[2].(figure.Line)} {
			for k, height := range slice.Y {
				if !(height <= profile.Y[k]+1e-6) {
					t.Fatalf("%s at %v: a slice has %v, the profile %v", option.Name, slice.X[k], height, profile.Y[k])
				}
			}
		}
	}
}

func TestEdgesAreExplained(t *testing.T) {
	labtest.Warns(t, labtest.Scene(t, Experiment, labtest.Own(t, Experiment, []float64{2, 2})), "inference.all_equal")
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"second": -1}), "inference.outside", "value", "−1")
	beta := labtest.Show(t, Experiment, lab.Settings{"family": "beta"})
	labtest.Warns(t, beta, "inference.not_share", "value", "3", "family", "Beta")
}

// The ends are by bisection in Python, on the gamma's log-likelihood written with lgamma.
func TestIntervalsAtAnotherLevel(t *testing.T) {
	scene := labtest.AtLevel(t, Experiment, nil, 0.8)
	labtest.Check(t, scene, 1e-6, labtest.Facts{
		"interval_low": 0.439821, "interval_high": 1.075451, "slice_low": 0.503685, "slice_high": 0.945953,
	})
	if name := scene.Figures[0].Legend[1].Name; name != "80% region" {
		t.Errorf("the region is called %q", name)
	}
}

func TestTheRegionBecomesAnEllipse(t *testing.T) {
	labtest.Says(t, labtest.Show(t, Experiment, Experiment.Presets[1].Set), "has another shape")
	labtest.Says(t, labtest.Show(t, Experiment, Experiment.Presets[2].Set), "almost agree")
}
