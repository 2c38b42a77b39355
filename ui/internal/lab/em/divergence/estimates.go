package divergence

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// estimates lists the normal that is closest to the truth. It comes from no sample, and so has no standard errors.
func (v *view) estimates() *lab.Estimates {
	_, _, kl := v.names()
	return &lab.Estimates{
		Note: v.Say("em.divergence.estimates_note", "kl", kl),
		Rows: []lab.Estimate{
			{Name: "μ", Value: v.best.Mu, StdError: math.NaN()},
			{Name: "σ", Value: v.best.Sigma, StdError: math.NaN()},
		},
	}
}
