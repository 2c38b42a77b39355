package model_test

import (
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
)

// The textbook models again, but as Go functions, of which the search knows nothing but their values.
func TestTextbookModelsAsGoFunctions(t *testing.T) {
	// These have the narrow peaks and the limits that the documentation of mle.New warns of.
	starts := map[string]map[string]float64{
		"a spectral line":        {"m": 6560, "g": 10},
		"uniform of known width": {"t": 999_999.5},
	}
	seenAsRidges := map[string]bool{
		"no life has ended": true, "a change point": true,
		"a truncated normal that tends to an exponential": true, "a beta-binomial that tends to a binomial": true,
	}
	for _, c := range textbook(t) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			m := c.model()
			likelihood := emtest.Must(mle.New(mle.Function{
				Parameters: m.Parameters(), Rows: 1, Weights: []float64{m.N()},
				Term: func(theta []float64, _ int) float64 { return m.Value(theta) / m.N() },
			}))
			f := emtest.Must(likelihood.Fit(t.Context(), mle.Options{Start: starts[c.Name]}))
			excused := seenAsRidges[c.Name] && f.Status == mle.Unidentified
			if f.Status.String() != c.Status && !excused {
				t.Errorf("status %v, want %v: %v", f.Status, c.Status, f.Estimates)
			}
			if c.Status != "unbounded" {
				within(t, "log L", f.LogLikelihood, c.LogLikelihood, 1e-4)
			}
			for _, e := range f.Estimates {
				if want, known := c.StdErrors[e.Name]; known {
					within(t, "the standard error of "+e.Name, e.StdError, want, 1e-3*want)
				}
			}
		})
	}
}
