package em

import (
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/bound"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/divergence"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/traps"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/variational"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The values were computed independently, the standard error with mpmath's second derivative.
func TestTheSmallModelsListTheirEstimates(t *testing.T) {
	for _, c := range []struct {
		experiment      *lab.Experiment
		settings        lab.Settings
		row             int
		value, stdError float64
	}{
		{divergence.Experiment, nil, 1, 2.061553, math.NaN()},
		{bound.Experiment, lab.Settings{"start": 1, "step": "end"}, 0, 1.995133, 0.355928},
		{traps.Experiment, lab.Settings{"model": "coins", "step": "end"}, 0, 0.796789, math.NaN()},
		{variational.Experiment, nil, 1, math.Sqrt2, math.NaN()},
	} {
		got := labtest.Show(t, c.experiment, c.settings).Estimates.Rows[c.row]
		sameError := math.Abs(got.StdError-c.stdError) < 1e-5 || math.IsNaN(got.StdError) && math.IsNaN(c.stdError)
		if math.Abs(got.Value-c.value) > 1e-5 || !sameError {
			t.Errorf("%s has %+v, want %v ± %v", c.experiment.ID, got, c.value, c.stdError)
		}
	}
}
