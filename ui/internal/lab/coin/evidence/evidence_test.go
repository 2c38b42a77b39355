package evidence

import (
	"math"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/cointest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// Closed forms: the ratio is 1.4⁷·0.6³, and KL(0.7‖0.5) = 0.7 log 1.4 + 0.3 log 0.6.
func TestEvidenceValues(t *testing.T) {
	const ratio, kl = 2.276932, 0.0822829
	labtest.Check(t, labtest.Show(t, Experiment, lab.Settings{"odds": 0.25}), 5e-7, labtest.Facts{
		"ratio": ratio, "posterior_odds": ratio / 4, "posterior": ratio / (4 + ratio), "weight": 10 * kl,
	})
	labtest.Check(t, labtest.Show(t, Experiment, nil), 5e-8, labtest.Facts{"kl": kl, "slope": kl})
	labtest.Check(t, labtest.Show(t, Experiment, lab.Settings{"truth": "p2"}), 5e-8, labtest.Facts{
		"kl": 0.0871767, "slope": -0.0871767,
	})
	for unit, weight := range map[string]float64{"bits": math.Log2(ratio), "decibans": 10 * math.Log10(ratio)} {
		labtest.Check(t, labtest.Show(t, Experiment, lab.Settings{"unit": unit}), 1e-6, labtest.Facts{
			"weight": weight, "kl": weight / 10, "ratio": ratio,
		})
	}
	labtest.Check(t, labtest.Show(t, Experiment, Experiment.Presets[2].Set), 1e-12, labtest.Facts{
		"weight": 5, "kl": 1, "simulated_slope": 1,
	})
}

func TestEvidenceGrowsAtTheRateOfKL(t *testing.T) {
	const length = 2000
	for truth, p := range map[string]float64{"p1": 0.7, "p2": 0.5} {
		for seed := range 5 {
			scene := labtest.Show(t, Experiment, lab.Settings{"truth": truth, "length": length, "seed": seed})
			stdError := math.Log(1.4/0.6) * math.Sqrt(p*(1-p)/(runCount*length))
			labtest.Check(t, scene, 3*stdError, labtest.Facts{
				"simulated_slope": scene.Facts["slope"], "misled_runs": 0,
			})
		}
	}
}

func TestEvidenceEdges(t *testing.T) {
	equal := labtest.Show(t, Experiment, lab.Settings{"p1": 0.5})
	labtest.Warns(t, equal, "coin.evidence.equal")
	labtest.Check(t, equal, 0, labtest.Facts{"ratio": 1, "kl": 0})
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"n": 0}), "coin.evidence.no_tosses")
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"p1": 0, "p2": 1}), "coin.evidence.impossible")
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"p1": 1}), "coin.evidence.ruled_out", "name", "p₁")
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"p2": 0}), "coin.evidence.ruled_out", "name", "p₂")
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"p2": 1, "k": 10}), "coin.evidence.endless")
}

func TestEvidenceGestures(t *testing.T) {
	s := cointest.Drag(t, Experiment, Experiment.Opening(), "p", lab.Pointer{X: 0.8})
	s = cointest.Drag(t, Experiment, s, "p", lab.Pointer{X: 0.4, Index: 1})
	s = labtest.Gesture(Experiment, s, "odds", lab.Pointer{X: 0.75})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-12, labtest.Facts{
		"ratio": 128. / 27, "posterior_odds": 128. / 9,
	})
}

func TestAHiddenPosteriorLeavesTheTitle(t *testing.T) {
	request := lab.Request{Experiment: Experiment, State: Experiment.Opening(), Lang: i18n.English}
	request.Hidden = lab.Hidden{posteriorLayer.PartID: true}
	scene, err := request.Scene(t.Context(), new(lab.Cache))
	if err != nil {
		t.Fatal(err)
	}
	if title := scene.Figures[1].Title; title != "Odds: 1 × 2.277 = ?" {
		t.Errorf("title = %q", title)
	}
}

func TestNoRunIsMisledBeforeTheFirstToss(t *testing.T) {
	for step, want := range map[int]bool{0: false, 1: true} {
		notice := labtest.Show(t, Experiment, lab.Settings{"step": step}).Notice.Text
		if strings.Contains(notice, "wrong coin leads") != want {
			t.Errorf("at step %d: %q", step, notice)
		}
	}
}
