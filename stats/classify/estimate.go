package classify

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// Estimate is the minimum of the loss.
type Estimate struct {
	Weights Weights
	// Coefficients are the weights in the data's own units.
	Coefficients []float64
	// StdErrors belong to Coefficients, and come from the observed information.
	// They are nil with ridge.
	StdErrors []float64

	LogLikelihood float64
	CrossEntropy  float64
	// Stop is [stats.Converged], or [stats.StepLimit] if rounding kept the minimum out of reach.
	Stop stats.Stop

	points    int
	shrinkage float64
	// covarianceRoot holds the columns of a matrix R with RRᵀ = Cov(Coefficients).
	covarianceRoot [][]float64
}

// Covariance returns the covariance matrix of Coefficients, the inverse of the observed
// information. There is none with ridge, or if an entry is beyond the range of floating point.
func (e *Estimate) Covariance() (matrix [][]float64, ok bool) {
	if e.covarianceRoot == nil {
		return nil, false
	}
	return standard.Covariance(e.covarianceRoot, e.StdErrors)
}

// Summary implements [stats.Fitted]. With ridge, the effective number of parameters is
// tr(I H⁻¹), where I is the information and H adds the penalty's curvature to it.
func (e *Estimate) Summary() stats.Summary {
	return stats.Summary{
		LogLikelihood: e.LogLikelihood, Parameters: len(e.Weights), N: float64(e.points), Shrinkage: e.shrinkage,
	}
}

// Fit finds the best weights by Newton's method. Without ridge, the error is
// [ErrSeparated] if there are none and [stats.ErrSingular] if the features are collinear.
func (l *Logistic) Fit(ctx context.Context) (*Estimate, error) {
	unbounded, err := l.unbounded(ctx)
	if err != nil {
		return nil, err
	}
	if unbounded {
		return nil, ErrSeparated
	}
	if l.ridge == 0 && l.collinear() {
		return nil, stats.ErrSingular
	}
	start, err := l.solver.warmStart(ctx)
	if err != nil {
		return nil, err
	}
	const steps = 1000 // a faint ridge on separated classes takes one for each factor e in λ
	best, stop, err := l.solver.newton(ctx, start, steps, 0, func(evaluation) {})
	if err != nil {
		return nil, err
	}
	estimate := &Estimate{
		Weights: slices.Clone(best.weights), Coefficients: l.solver.Coefficients(best.weights), Stop: stop,
		LogLikelihood: best.logLikelihood, CrossEntropy: -best.logLikelihood / float64(len(l.class)),
		points: len(l.class),
	}
	for w := range slices.Chunk(estimate.Weights, l.width()) {
		for j, feature := range l.features {
			w[0] += w[j+1] * l.solver.features[j].Z(feature.Mean)
		}
	}
	root := best.inverseRoot()
	if root == nil && l.ridge == 0 {
		return nil, stats.ErrSingular
	}
	for _, column := range root {
		if l.ridge == 0 {
			estimate.covarianceRoot = append(estimate.covarianceRoot, l.solver.Coefficients(column))
		} else {
			estimate.shrinkage += floats.Dot(column, l.shrink(column))
		}
	}
	if l.ridge == 0 {
		estimate.StdErrors = standard.Norms(estimate.covarianceRoot)
	}
	if !standard.Finite(estimate.Coefficients...) || !standard.Finite(estimate.StdErrors...) {
		return nil, stats.ErrNotFinite
	}
	return estimate, nil
}
