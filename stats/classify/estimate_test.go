package classify

import (
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// With one binary feature the fit is a table of counts, and a log-odds of a to b has the
// variance 1/a + 1/b (Woolf 1955). Two log-odds against one class share its term.
func TestCovarianceOfATable(t *testing.T) {
	data := Data{X: [][]float64{{0, 0, 0, 0, 0, 0, 1, 1, 1, 1}}, Class: []int{0, 0, 0, 1, 2, 2, 0, 1, 1, 2}}
	got, ok := emtest.Must(logistic(data, 0).Fit(t.Context())).Covariance()
	want := []float64{
		4. / 3, -4. / 3, 1. / 3, -1. / 3,
		-4. / 3, 17. / 6, -1. / 3, 4. / 3,
		1. / 3, -1. / 3, 5. / 6, -5. / 6,
		-1. / 3, 4. / 3, -5. / 6, 17. / 6,
	}
	if !ok {
		t.Fatal("no covariance")
	}
	check.AllClose(t, "covariance", slices.Concat(got...), want, 1e-7)
}

// In this symmetric table the slope has the information I = 8p(1 − p), of which ridge
// takes the share λ/(I + λ).
func TestRidgeTakesAwayPartOfAParameter(t *testing.T) {
	model := logistic(Data{X: [][]float64{{0, 0, 0, 0, 1, 1, 1, 1}}, Class: []int{0, 0, 0, 1, 0, 1, 1, 1}}, 2)
	fit := emtest.Must(model.Fit(t.Context()))
	p := model.Probabilities(nil, fit.Weights, 1)[1]
	check.Close(t, "shrinkage", fit.Summary().Shrinkage, 2/(8*p*(1-p)+2), 1e-7)
	if _, ok := fit.Covariance(); ok {
		t.Error("a penalised fit has a covariance")
	}
}
