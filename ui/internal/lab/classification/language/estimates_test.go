package language

import (
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// Three of four sentences start with a. By hand, the standard error is √(3/4 × 1/4 ÷ 4).
func TestEstimatesAreThoseOfThePickedContext(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"order": 2})
	s = Experiment.Change(s, corpusText.Set(s, "a\na\na\nb"))
	rows := labtest.Scene(t, Experiment, s).Estimates.Rows
	if len(rows) != 2 || rows[0].Value != 0.75 || math.Abs(rows[0].StdError-math.Sqrt(3)/8) > 1e-15 {
		t.Errorf("the estimates are %+v", rows)
	}
}
