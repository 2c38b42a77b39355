package traps

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// estimates lists the two parameters that are plotted, after the move.
func (v *view) estimates() *lab.Estimates {
	at := v.point()
	return &lab.Estimates{
		Note: v.Say("em.traps.estimates_note"),
		Rows: []lab.Estimate{
			{Name: v.names[0], Value: at.X, StdError: math.NaN()},
			{Name: v.names[1], Value: at.Y, StdError: math.NaN()},
		},
	}
}
