package language

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// mostEstimates is the most next tokens that are listed.
const mostEstimates = 1000

// estimates lists count ÷ total for each token that follows the picked context.
func (v *view) estimates() *lab.Estimates {
	history := v.model.Context(v.picked()).Tokens
	next, _ := v.model.Next(history, 0) // α = 0 is valid
	estimates := &lab.Estimates{Note: v.Say("classification.language.estimates_note", "total", next.Total)}
	for _, seen := range next.Seen[:min(len(next.Seen), mostEstimates)] {
		row := lab.Estimate{
			Name:     "P(" + v.spell(seen.Token) + " | " + v.name(history...) + ")",
			Value:    seen.Probability,
			StdError: math.NaN(),
		}
		if seen.Count < next.Total { // an estimate of 1 lies on the boundary
			row.StdError = math.Sqrt(row.Value * (1 - row.Value) / float64(next.Total))
		}
		estimates.Rows = append(estimates.Rows, row)
	}
	return estimates
}
