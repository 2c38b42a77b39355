package mixture

import (
	"context"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Options adjusts a fit. The zero value fits full covariances to convergence.
type Options struct {
	Covariance Covariance
	// Steps is the most steps to take. Zero means 10,000, or as few as 300 on large data.
	Steps int
	// ExactSteps takes just Steps steps, even 0, whether or not the run converges.
	ExactSteps bool
	// Restarts is the number of starts that Fit tries. Zero means 200, or as few as
	// 12 on large problems, and then on small ones some variations of the best fit.
	Restarts int
	// Seed decides Fit's starts.
	Seed uint64
}

// Run climbs by EM from the given start. Components keep their order.
//
// It stops as [stats.Converged] when the gains of log L and the moves of the
// parameters both shrink so that next to nothing is still to come. A plateau does
// not pass that test. Two identical components do, and then it is [stats.Coincided].
func Run(ctx context.Context, x [][]float64, start Model, options Options) (stats.Trace[Model], error) {
	f := fitter{options: options, keepPath: true}
	if err := f.climb(ctx, x, start); err != nil {
		return stats.Trace[Model]{}, err
	}
	return f.trace(), nil
}

// Climb is [Run] with only log L kept of each step. It calls progress, unless that is
// nil, after each step.
func Climb(
	ctx context.Context, x [][]float64, start Model, options Options, progress func(stats.Progress),
) (*Result, error) {
	f := fitter{options: options, tally: em.Tally{Report: progress}}
	if err := f.climb(ctx, x, start); err != nil {
		return nil, err
	}
	return f.result(), nil
}

// Fit tries many starts with 1 to 100 components. It returns the run that ends highest,
// with its components in the order of their final means. That is a collapsed, emptied or
// coincided run only if it finds no ordinary one. On large data the starts are tried on
// a subsample, so the trace begins near its end.
func Fit(ctx context.Context, x [][]float64, components int, options Options) (stats.Trace[Model], error) {
	f := fitter{options: options, keepPath: true}
	if err := f.search(ctx, x, components); err != nil {
		return stats.Trace[Model]{}, err
	}
	return f.trace(), nil
}

// Search is [Fit] with only log L kept of each step, and with an account of the other
// starts. It calls progress, unless that is nil, after each step.
func Search(
	ctx context.Context, x [][]float64, components int, options Options, progress func(stats.Progress),
) (*Result, error) {
	f := fitter{options: options, tally: em.Tally{Report: progress}}
	if err := f.search(ctx, x, components); err != nil {
		return nil, err
	}
	return f.result(), nil
}

// Result is what [Search] or [Climb] found.
type Result struct {
	// Model is where the run ended, and Start is where it began.
	Model, Start  Model
	Covariance    Covariance
	N             int // the number of rows
	LogLikelihood float64
	// Trace holds log L at the start and after each step.
	Trace []float64
	Stop  stats.Stop
	// Starts is the number of starts tried. From CollapsedStarts of them a component
	// collapsed. Such a run is set aside for any ordinary one, however high its log L.
	Starts, CollapsedStarts int
	// OtherTraces holds log L along the first steps of up to eight ordinary runs of a
	// search, from the best to the worst.
	OtherTraces [][]float64
}

// Summary implements [stats.Fitted].
func (r *Result) Summary() stats.Summary {
	return stats.Summary{
		LogLikelihood: r.LogLikelihood, Parameters: r.Model.freeParameters(r.Covariance), N: float64(r.N),
	}
}
