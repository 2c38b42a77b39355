package glm_test

import (
	"errors"
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/glm"
)

func TestPredictTerms(t *testing.T) {
	// The means of the groups are 2, 8 and 0, so that the last term diverges.
	group := glm.Factor("group", []string{"a", "a", "b", "b", "c"})
	data := glm.Data{Predictors: []glm.Predictor{group}, Y: []float64{1, 3, 7, 9, 0}}
	m, err := glm.Fit(t.Context(), data, glm.Options{Family: glm.Poisson})
	if err != nil {
		t.Fatal(err)
	}
	got, err := m.PredictTerms(0.95, [][]float64{{0.5, 0}, {0, 1}})
	if err != nil {
		t.Fatal(err)
	}
	// Halfway is the geometric mean, and the variance of a group's log mean is 1 over its total.
	stdError := math.Sqrt(1./4+1./16) / 2
	if !(math.Abs(got[0].Mean-4) < 1e-8 && math.Abs(got[0].StdError-stdError) < 1e-8) || !math.IsNaN(got[1].Mean) {
		t.Errorf("got %+v", got)
	}
	if _, err := m.PredictTerms(0.95, [][]float64{{1}}); !errors.Is(err, stats.ErrShape) {
		t.Errorf("too few terms: %v", err)
	}
}
