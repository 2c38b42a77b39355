package bootstrap

import (
	"math"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// whole computes a scene with every repeat.
func whole(t *testing.T, settings lab.Settings, cache *lab.Cache) lab.Scene {
	t.Helper()
	request := lab.Request{
		Experiment: Experiment, State: labtest.State(t, Experiment, settings), Lang: i18n.English, Estimates: true,
	}
	scene, err := request.Scene(t.Context(), cache)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

// For a mean the exact bootstrap errors have closed forms: the model's spread over √n, and the sample's.
// A standard deviation from B repeats is off by about √((kurtosis − 1)/4B) of itself, and the kurtosis is below 3.5.
func TestErrorsAgreeWithTheExactOnes(t *testing.T) {
	const repeats = 4000
	slack := 3 * math.Sqrt(2.5/(4*repeats))
	for source, exact := range map[string][3]float64{
		"aircondit": {31.20, 37.65, 5e-3}, "absences": {0.3358, 1.3405, 5e-5},
	} {
		ofModel, ofSample, rounding := exact[0], exact[1], exact[2]
		scene := whole(t, lab.Settings{"source": source, "repeats": repeats}, &lab.Cache{})
		labtest.Check(t, scene, rounding, labtest.Facts{
			"error_information": ofModel, "error_sandwich": ofSample, "drawn": repeats, "failed": 0,
		})
		labtest.Check(t, scene, slack*ofModel, labtest.Facts{"error_parametric": ofModel})
		labtest.Check(t, scene, slack*ofSample, labtest.Facts{"error_resampled": ofSample})
		if column := scene.Estimates.More[1].Numbers; column[len(column)-1] != scene.Facts["error_resampled"] {
			t.Errorf("the table of estimates has %v", column)
		}
	}
	labtest.Warns(t, labtest.Show(t, Experiment, nil), "inference.bootstrap.too_small", "ratio", "4.0")
}

// A resample holds the largest of n values with the chance 1 − (1 − 1/n)ⁿ.
func TestResamplingFailsAtACliff(t *testing.T) {
	scene := whole(t, lab.Settings{"source": "tanks"}, &lab.Cache{})
	exact := 1 - math.Pow(5.0/6, 6)
	labtest.Check(t, scene, 3*math.Sqrt(exact*(1-exact)/1000), labtest.Facts{"tied_resampled": exact})
	labtest.Check(t, scene, 0, labtest.Facts{"tied_parametric": 0})
}

func TestALongerRunCarriesOn(t *testing.T) {
	cache := &lab.Cache{}
	whole(t, lab.Settings{"repeats": 30}, cache)
	continued := whole(t, lab.Settings{"repeats": 60}, cache)
	afresh := whole(t, lab.Settings{"repeats": 60}, &lab.Cache{})
	labtest.Check(t, continued, 0, afresh.Facts)
	reseeded := whole(t, lab.Settings{"repeats": 60, "seed": 2}, cache)
	if reseeded.Facts["error_resampled"] == afresh.Facts["error_resampled"] {
		t.Error("a new seed gives the same repeats")
	}
}

// Half the resamples of two values are one value twice, which has no normal fit.
func TestFailedRefitsAreCounted(t *testing.T) {
	scene := labtest.Scene(t, Experiment, labtest.Own(t, Experiment, []float64{-1, 2}))
	drawn := scene.Facts["drawn"]
	labtest.Check(t, scene, 3*math.Sqrt(drawn)/2, labtest.Facts{"failed": drawn / 2})
	labtest.Says(t, scene, "refits had no maximum")
	zeros := labtest.Scene(t, Experiment, labtest.Own(t, Experiment, []float64{0, 0, 0}))
	labtest.Warns(t, zeros, "inference.bootstrap.edge")
}

// Wald's ends are 0.61 ± Φ⁻¹(0.9)·√(0.61/200). The percentile interval leaves a tenth of the refits on each side.
func TestIntervalsAtAnotherLevel(t *testing.T) {
	kicks := labtest.AtLevel(t, Experiment, lab.Settings{"source": "horse_kicks"}, 0.8)
	labtest.Check(t, kicks, 1e-6, labtest.Facts{"wald_low": 0.539224, "wald_high": 0.680776})
	scene := labtest.AtLevel(t, Experiment, lab.Settings{"source": "aircondit", "repeats": 105}, 0.8)
	refits := slices.Sorted(slices.Values(scene.Trace()[2].Numbers))
	labtest.Check(t, scene, 0, labtest.Facts{"low_resampled": refits[10], "high_resampled": refits[104-10]})
	labtest.Says(t, scene, "With so few repeats")
}
