package sampling

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/cointest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The spread and the information are closed forms; the coverages are sums of binomial
// probabilities, computed independently.
func TestSamplingExactValues(t *testing.T) {
	opening := labtest.Show(t, Experiment, nil)
	labtest.Check(t, opening, 5e-7, labtest.Facts{
		"exact_spread": 0.144914, "information": 10 / 0.21, "wilson_coverage": 0.924403,
		"likelihood_coverage": 0.961160,
	})
	labtest.Check(t, opening, 5e-5, labtest.Facts{"exact_coverage": 0.8401})
	low := labtest.Show(t, Experiment, lab.Settings{"p": 0.1})
	labtest.Check(t, low, 5e-5, labtest.Facts{
		"exact_coverage": 0.6497, "wilson_coverage": 0.9298, "likelihood_coverage": 0.9872,
	})
	if !low.Notice.Warning {
		t.Error("Wald's failure gets no warning")
	}
}

func TestSamplingAgreesWithTheExactValues(t *testing.T) {
	const repeats = 20_000
	for seed, c := range []struct{ n, p float64 }{{10, 0.7}, {10, 0.1}, {300, 0.02}, {100_000, 0.5}} {
		for _, option := range method.Options {
			scene := labtest.Show(t, Experiment, lab.Settings{
				"n": c.n, "p": c.p, "method": option.Name, "repeats": repeats, "step": "end", "seed": seed,
			})
			spread, exact := math.Sqrt(c.p*(1-c.p)/c.n), scene.Facts["exact_coverage"]
			kurtosis := 3 + (1-6*c.p*(1-c.p))/(c.n*c.p*(1-c.p))
			labtest.Check(t, scene, 3*spread/math.Sqrt(repeats), labtest.Facts{"mean": c.p})
			labtest.Check(t, scene, 3*spread*math.Sqrt((kurtosis-1)/(4*repeats)), labtest.Facts{"spread": spread})
			labtest.Check(t, scene, 3*math.Sqrt(exact*(1-exact)/repeats), labtest.Facts{"coverage": exact})
			if drawn := floats.Sum(scene.Figures[0].Layers[0].(figure.Bars).Y); drawn != repeats {
				t.Errorf("%+v: the histogram holds %v repeats", c, drawn)
			}
		}
	}
}

func TestDrawingAddsToTheSameSeries(t *testing.T) {
	s, earlier := cointest.Press(Experiment, Experiment.Opening(), lab.RestartRepeats[0]), []float64{}
	for i, want := range []int{1, 101, 10_101} {
		s = cointest.Press(Experiment, s, lab.DrawRepeats[i])
		scene := labtest.Scene(t, Experiment, s)
		sheet := scene.Data()
		heads := sheet[1].Numbers
		if len(heads) != want || scene.Steps.Last < want || !slices.Equal(heads[:len(earlier)], earlier) {
			t.Fatalf("%d repeats, want %d that begin with the earlier ones", len(heads), want)
		}
		for row, holds := range sheet[5].Numbers {
			if (sheet[3].Numbers[row] <= 0.7 && 0.7 <= sheet[4].Numbers[row]) != (holds == 1) {
				t.Fatalf("repeat %d is scored against its own interval", row+1)
			}
		}
		earlier = sheet[1].Numbers
	}
}

func TestSamplingEdges(t *testing.T) {
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"n": 0}), "coin.sampling.no_tosses")
	for p := range 2 {
		scene := labtest.Show(t, Experiment, lab.Settings{"p": p})
		labtest.Warns(t, scene, "coin.sampling.certain", "p", p)
		labtest.Check(t, scene, 0, labtest.Facts{"mean": float64(p), "spread": 0, "coverage": 1})
	}
}

func TestAxesWaitForTheEndOfADrag(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"n": 10_000})
	s = cointest.Drag(t, Experiment, s, "p", lab.Pointer{X: 0.71})
	s = cointest.Drag(t, Experiment, s, "p", lab.Pointer{X: 0.72})
	axis := labtest.Scene(t, Experiment, cointest.Press(Experiment, s, lab.DrawRepeats[0])).Figures[0].X
	if trueP.Get(s) != 0.72 || math.Abs(axis.At(0.5)-0.72) > 1e-12 {
		t.Errorf("p = %v on the axis %+v", trueP.Get(s), axis)
	}
}

func TestEstimatesAreThoseOfTheLatestRepeat(t *testing.T) {
	scene := labtest.Show(t, Experiment, lab.Settings{"n": 100, "step": 5})
	p := scene.Data()[1].Numbers[4] / 100
	cointest.CheckEstimate(t, scene, 0, p, math.Sqrt(p*(1-p)/100))
}
