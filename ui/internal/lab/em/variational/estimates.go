package variational

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// estimates sets the peak of the ELBO beside that of log L.
func (v *view) estimates() *lab.Estimates {
	return &lab.Estimates{
		Note: v.Say("em.variational.estimates_note"),
		Rows: []lab.Estimate{
			{Name: "θ (ELBO)", Value: v.estimate, StdError: math.NaN()},
			{Name: "θ (log L)", Value: v.mle, StdError: math.NaN()},
		},
	}
}
