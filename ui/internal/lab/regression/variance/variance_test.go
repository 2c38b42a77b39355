package variance

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// Closed forms: RSS/σ² is χ² with n−d degrees of freedom, so its mean is n−d and its variance 2(n−d).
func TestVarianceAgreesWithTheExactMeans(t *testing.T) {
	const repeats = 20_000
	for d, share := range map[int]float64{1: 0.9, 2: 0.8, 4: 0.6} {
		for _, variance := range []float64{1, 1.7} {
			scene := labtest.Show(t, Experiment, lab.Settings{
				"d": d, "variance": variance, "repeats": repeats, "step": "end",
			})
			labtest.Check(t, scene, 1e-14, labtest.Facts{
				"expected_mle": share * variance, "expected_unbiased": variance, "bias": (share - 1) * variance,
			})
			stdError := variance * math.Sqrt(2/float64((10-d)*repeats))
			labtest.Check(t, scene, 3*stdError, labtest.Facts{"mean_unbiased": variance})
			labtest.Check(t, scene, 3*share*stdError, labtest.Facts{"mean_mle": share * variance})
			labtest.Check(t, scene, 1e-12, labtest.Facts{"mean_mle": stat.Mean(scene.Trace()[1].Numbers, nil)})
		}
	}
}

func TestTheDrawnSampleIsTheLatestRepeat(t *testing.T) {
	s := labtest.Gesture(Experiment, Experiment.Opening().AtStep(37), "variance", lab.Pointer{X: 1.5})
	scene := labtest.Scene(t, Experiment, s)
	sticks, rss := scene.Figures[1].Layers[1].(figure.Segments), 0.0
	for i, fitted := range sticks.Y0 {
		rss += (sticks.Y1[i] - fitted) * (sticks.Y1[i] - fitted)
	}
	labtest.Check(t, scene, 1e-12, labtest.Facts{
		"repeats": 37, "expected_unbiased": 1.5, "latest_mle": rss / 10, "latest_unbiased": rss / 6,
	})
}

func TestVarianceEdges(t *testing.T) {
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"n": 4}), "regression.variance.exact")
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"n": 3}), "regression.variance.not_unique")
	scene := labtest.Show(t, Experiment, lab.Settings{"step": 0})
	if _, ok := scene.Facts["mean_mle"]; ok || scene.Figures[0].Message == "" {
		t.Errorf("before any repeat: %s", scene.Summary())
	}
}

// The standard error of an estimate is checked against the spread of the simulated ones, at its mean.
func TestStandardErrorsAreTheSpreadOfTheRepeats(t *testing.T) {
	scene := labtest.Show(t, Experiment, lab.Settings{"repeats": 20_000, "step": "end"})
	for i, estimate := range scene.Estimates.Rows {
		simulated := scene.Trace()[1+2*i].Numbers
		mean, spread := stat.MeanStdDev(simulated, nil)
		if estimate.Value != simulated[len(simulated)-1] ||
			math.Abs(estimate.StdError/estimate.Value-spread/mean) > 0.01 {
			t.Errorf("%+v, where the repeats have mean %v and spread %v", estimate, mean, spread)
		}
	}
}
