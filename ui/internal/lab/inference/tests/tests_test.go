package tests

import (
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The values here were computed independently, with SciPy's distributions.
func TestSevenOfTen(t *testing.T) {
	scene := labtest.Show(t, Experiment, nil)
	labtest.Check(t, scene, 5e-7, labtest.Facts{
		"statistic_ratio": 1.645658, "statistic_wald": 1.904762, "statistic_score": 1.6,
	})
	labtest.Check(t, scene, 5e-5, labtest.Facts{"low_ratio": 0.3935, "high_ratio": 0.9154, "p_score": 0.2059})
}

func TestSizesAreExactAndSimulationsAgree(t *testing.T) {
	const repeats = 20_000
	for _, c := range []struct {
		settings lab.Settings
		sizes    labtest.Facts
	}{
		{lab.Settings{"n": 20, "null": 0.1}, labtest.Facts{"ratio": 0.13283, "wald": 0.12396, "score": 0.04317}},
		{lab.Settings{"source": "waits"}, labtest.Facts{"ratio": 0.05381, "wald": 0.04380}},
		{lab.Settings{"source": "waits", "scale": "reciprocal"}, labtest.Facts{"ratio": 0.05381, "wald": 0.13186}},
		{lab.Settings{"source": "tanks"}, labtest.Facts{"ratio": 0.14650}},
		{lab.Settings{"source": "simulated", "family": "bounded_mean", "null": 0}, labtest.Facts{"ratio": 0.025}},
		{lab.Settings{"n": 50, "elsewhere": true, "alternative": 0.7}, labtest.Facts{"ratio": 0.85944}},
	} {
		c.settings["repeats"] = repeats
		scene := labtest.Show(t, Experiment, c.settings)
		for name, size := range c.sizes {
			labtest.Check(t, scene, 5e-6, labtest.Facts{"exact_" + name: size, "drawn": repeats})
			labtest.Check(t, scene, 3*math.Sqrt(size*(1-size)/repeats), labtest.Facts{"rejected_" + name: size})
		}
	}
}

// The tail of χ² with 2 degrees of freedom is exp(−x/2).
func TestTheUniformHasTwoDegreesOfFreedom(t *testing.T) {
	scene := labtest.Show(t, Experiment, lab.Settings{"source": "tanks", "repeats": 20_000})
	labtest.Warns(t, scene, "inference.tests.cliff", "ratio", "14.7%")
	tail := scene.Figures[1].Layers[3].(figure.Line)
	for i, x := range tail.X {
		if math.Abs(tail.Y[i]-math.Exp(-x/2)) > 0.01 {
			t.Errorf("%v of the statistics are above %v", tail.Y[i], x)
		}
	}
}

func TestTheIntervalIsWhatIsNotRejected(t *testing.T) {
	for _, scale := range []string{"natural", "reciprocal", "log"} {
		settings := lab.Settings{"source": "aircondit", "scale": scale}
		ends := labtest.Show(t, Experiment, settings).Facts
		for _, test := range tests {
			for _, end := range []string{"low_", "high_"} {
				settings["null"] = ends[end+test.name]
				labtest.Check(t, labtest.Show(t, Experiment, settings), 1e-6, labtest.Facts{"p_" + test.name: 0.05})
			}
		}
	}
}

func TestEdgesAreExplained(t *testing.T) {
	noHeads := labtest.Show(t, Experiment, lab.Settings{"k": 0})
	labtest.Warns(t, noHeads, "inference.tests.edge")
	labtest.Check(t, noHeads, 1e-9, labtest.Facts{"statistic_wald": math.Inf(1), "statistic_score": 10})
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"null": 1}), "inference.tests.outside", "value", "1")
	tooLow := labtest.Show(t, Experiment, lab.Settings{"source": "tanks", "null": 200})
	labtest.Warns(t, tooLow, "inference.tests.impossible")
}

// The size is the sum of the binomial probabilities of the k with (k − 2)²/1.8 > Φ⁻¹(0.9)², in Python.
func TestTestsAtAnotherLevel(t *testing.T) {
	const size, repeats = 0.254530, 2000
	scene := labtest.AtLevel(t, Experiment, lab.Settings{"n": 20, "null": 0.1, "repeats": repeats}, 0.8)
	labtest.Check(t, scene, 1e-6, labtest.Facts{"critical": 1.642374, "exact_score": size})
	labtest.Check(t, scene, 3*math.Sqrt(size*(1-size)/repeats), labtest.Facts{"rejected_score": size})
	labtest.Says(t, scene, "above 1.64, which should happen to 20%")
	kicks := labtest.AtLevel(t, Experiment, lab.Settings{"source": "horse_kicks"}, 0.8)
	labtest.Check(t, kicks, 1e-6, labtest.Facts{"low_ratio": 0.541934, "high_wald": 0.680776})
}
