package bound

import (
	"context"
	"math"

	"gonum.org/v1/gonum/diff/fd"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

func (v *view) estimates() *lab.Estimates {
	model, mu := v.model, v.mu()
	findError := func(context.Context) (float64, error) {
		const rounding = 1e-4 // of a second difference
		information := -fd.Derivative(model.LogLikelihood, mu, &fd.Settings{Formula: fd.Central2nd})
		if information < rounding {
			return 0, stats.ErrSingular
		}
		return 1 / math.Sqrt(information), nil
	}
	parameters := []moves.Parameter[float64]{{Name: "μ", Of: func(mu float64) float64 { return mu }}}
	return moves.Estimates(v.Run, v.run, v.moment.To, parameters, findError)
}
