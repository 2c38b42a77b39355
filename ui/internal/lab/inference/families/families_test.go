package families

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The values were computed independently, from the closed forms and SciPy's root finder.
func TestEstimatesAndIntervals(t *testing.T) {
	labtest.Check(t, labtest.Show(t, Experiment, lab.Settings{"source": "horse_kicks"}), 5e-7, labtest.Facts{
		"rows": 200, "estimate": 0.61, "std_error": 0.055227, "interval_low": 0.508063, "interval_high": 0.724737,
	})
	meanLife := labtest.Show(t, Experiment, lab.Settings{"source": "aircondit", "scale": "reciprocal"})
	labtest.Check(t, meanLife, 5e-4, labtest.Facts{
		"estimate": 108.083, "std_error": 31.201, "interval_low": 64.444, "interval_high": 201.839,
		"wald_low": 46.9306, "wald_high": 169.2361,
	})
	if rows := meanLife.Estimates.Rows; len(rows) != 3 || rows[1].Value != meanLife.Facts["estimate"] {
		t.Errorf("the estimates are %v", rows)
	}
}

func TestLIsTheProductOfTheHeights(t *testing.T) {
	scene := labtest.Show(t, Experiment, lab.Settings{"theta": 0.5})
	logL := 5*math.Log(0.5) - 0.5*12.5
	labtest.Check(t, scene, 1e-12, labtest.Facts{"log_likelihood": logL, "score": 5/0.5 - 12.5})
	if sum := floats.Sum(scene.PerRow()[1].Numbers); math.Abs(sum-logL) > 1e-12 {
		t.Errorf("the terms add up to %v", sum)
	}
}

func TestNewtonsSteps(t *testing.T) {
	first := labtest.Show(t, Experiment, lab.Settings{"theta": 0.6, "step": 1})
	labtest.Check(t, first, 1e-12, labtest.Facts{"current": 0.6 * (2 - 0.6*2.5)})
	end := labtest.Show(t, Experiment, lab.Settings{"theta": 0.9, "scale": "log", "step": "end"})
	labtest.Check(t, end, 1e-6, labtest.Facts{"current": 0.4})
	labtest.Warns(t, labtest.Show(t, Experiment, Experiment.Presets[4].Set), "inference.families.newton_leaves")
	tanks := lab.Settings{"source": "tanks", "theta": 250, "step": 1}
	labtest.Warns(t, labtest.Show(t, Experiment, tanks), "inference.families.newton_no_peak")
	peaks := labtest.Show(t, Experiment, Experiment.Presets[3].Set)
	labtest.Warns(t, peaks, "inference.families.newton_lower", "best", peaks.Facts["estimate"])
	labtest.Check(t, peaks, 0, labtest.Facts{"peaks": 3})
}

func TestEdgesAreExplained(t *testing.T) {
	tanks := labtest.Show(t, Experiment, lab.Settings{"source": "tanks", "theta": 250})
	labtest.Check(t, tanks, 1e-6, labtest.Facts{"estimate": 203, "interval_low": 203, "score": -6.0 / 250})
	labtest.Warns(t, tanks, "inference.families.cliff")
	tooLow := lab.Settings{"source": "tanks", "theta": 200}
	labtest.Warns(t, labtest.Show(t, Experiment, tooLow), "inference.families.impossible")
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"theta": -1}), "inference.outside", "value", "−1")

	zeros := labtest.Own(t, Experiment, []float64{0, 0, 0})
	labtest.Warns(t, labtest.Scene(t, Experiment, zeros), "inference.all_equal")
	counts := Experiment.Change(zeros, picker.Family.Set(zeros, sample.Poisson))
	labtest.Warns(t, labtest.Scene(t, Experiment, counts), "inference.families.edge", "value", "0")

	unsuited := labtest.State(t, Experiment, lab.Settings{"family": "poisson"})
	labtest.Warns(t, labtest.Scene(t, Experiment, unsuited), "inference.not_count", "value", "0.4", "family", "Poisson")
	labtest.Check(t, labtest.Remedied(t, Experiment, unsuited), 1e-9, labtest.Facts{"estimate": 0.4})
}

func TestOwnValuesGetAFamilyThatSuits(t *testing.T) {
	scene := labtest.Scene(t, Experiment, labtest.Own(t, Experiment, []float64{-3, 1, 8}))
	labtest.Check(t, scene, 1e-9, labtest.Facts{"estimate": 2})
}

func TestDraggedPointsStayPossible(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "counts"})
	s = labtest.Gesture(Experiment, s, lab.Move, lab.Pointer{Index: 0, X: -3})
	s = labtest.Gesture(Experiment, s, "add", lab.Pointer{X: 7.6})
	s = labtest.Gesture(Experiment, s, lab.Erase, lab.Pointer{X: 3.1, ReachX: 0.5})
	if got := sample.Values(s); !slices.Equal(got, []float64{0, 2, 5, 6, 8}) {
		t.Errorf("values = %v", got)
	}
}

func TestSimulatedDataFollowTheFamily(t *testing.T) {
	for _, option := range picker.Family.Options {
		s := labtest.State(t, Experiment, lab.Settings{"source": "simulated", "n": 1500})
		s = Experiment.Change(s, picker.Family.Set(s, option.Value))
		facts := labtest.Scene(t, Experiment, s).Facts
		if width := facts["interval_high"] - facts["interval_low"]; !(width < 0.5) {
			t.Errorf("%s: the interval is %v wide", option.Name, width)
		} else if miss := math.Abs(facts["estimate"] - picker.Truth(s)[0]); miss > 3*width {
			t.Errorf("%s: the estimate is %v from the truth", option.Name, miss)
		}
	}
}

// The ends solve 122 log(θ/0.61) − 200(θ − 0.61) = −z²/2 with z = Φ⁻¹(0.9), by bisection in Python.
func TestIntervalsAtAnotherLevel(t *testing.T) {
	scene := labtest.AtLevel(t, Experiment, lab.Settings{"source": "horse_kicks"}, 0.8)
	labtest.Check(t, scene, 1e-6, labtest.Facts{
		"interval_low": 0.541934, "interval_high": 0.683539, "wald_low": 0.539224, "wald_high": 0.680776,
	})
	labtest.Says(t, scene, "80% intervals")
}

func TestEqualHeightsAreWrittenOnce(t *testing.T) {
	var written []string
	for _, layer := range labtest.Show(t, Experiment, lab.Settings{"source": "tanks", "theta": 250}).Figures[0].Layers {
		if label, ok := layer.(figure.Label); ok {
			written = append(written, label.Text)
		}
	}
	if !slices.Equal(written, []string{"0.0040"}) {
		t.Errorf("the heights are written as %q", written)
	}
}

func TestEvenWholeValuesGiveEvenBarsInAnyFamily(t *testing.T) {
	for _, values := range [][]float64{{0, 1, 2, 3, 4, 5, 6}, {-3, -2, -1, 0, 1, 2, 3}} {
		scene := labtest.Scene(t, Experiment, labtest.Own(t, Experiment, slices.Repeat(values, 20)))
		bars := scene.Figures[0].Layers[0].(figure.Bars)
		for _, value := range values {
			if i := slices.Index(bars.X, value); i < 0 || math.Abs(bars.Y[i]-1.0/7) > 1e-12 {
				t.Fatalf("the bars are %v at %v", bars.Y, bars.X)
			}
		}
	}
}
