package hmm

import (
	"context"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Options adjusts a fit. The zero value fits to convergence.
type Options struct {
	// Steps is the most steps to take. Zero means 10,000, or as few as 100 on long sequences.
	Steps int
	// ExactSteps takes just Steps steps, even 0, whether or not the run converges.
	ExactSteps bool
	// Restarts is the number of starts that Fit tries. Zero means 600, or as few as
	// 12 on large problems.
	Restarts int
	// Seed decides Fit's starts.
	Seed uint64
}

// Run climbs by Baum–Welch from the given start. States keep their order, and a
// probability of 0 stays 0. A start below the variance floor is raised to it.
//
// It stops as [stats.Converged] when the gains of log L and the moves of the
// parameters both shrink so that next to nothing is still to come. A plateau does
// not pass that test. Two identical states do, and then it is [stats.Coincided].
func Run(ctx context.Context, s Sequence, start Model, options Options) (stats.Trace[Model], error) {
	f := fitter{options: options, keepPath: true}
	if err := f.climb(ctx, s, start); err != nil {
		return stats.Trace[Model]{}, err
	}
	return f.trace(), nil
}

// Climb is [Run] with only log L kept of each step. It calls progress, unless that is
// nil, after each step.
func Climb(
	ctx context.Context, s Sequence, start Model, options Options, progress func(stats.Progress),
) (*Result, error) {
	f := fitter{options: options, tally: em.Tally{Report: progress}}
	if err := f.climb(ctx, s, start); err != nil {
		return nil, err
	}
	return f.result(), nil
}

// Fit tries many starts with 1 to 100 states. It returns the run that ends highest, with
// its states in the order of their final means or rates, or of their chance of symbol 0. That
// is a collapsed, emptied or coincided run only if it finds no ordinary one. On long sequences
// the starts are tried on an excerpt, so the trace begins near its end.
func Fit(ctx context.Context, s Sequence, states int, options Options) (stats.Trace[Model], error) {
	f := fitter{options: options, keepPath: true}
	if err := f.search(ctx, s, states); err != nil {
		return stats.Trace[Model]{}, err
	}
	return f.trace(), nil
}

// Search is [Fit] with only log L kept of each step, and with an account of the other
// starts. It calls progress, unless that is nil, after each step.
func Search(
	ctx context.Context, s Sequence, states int, options Options, progress func(stats.Progress),
) (*Result, error) {
	f := fitter{options: options, tally: em.Tally{Report: progress}}
	if err := f.search(ctx, s, states); err != nil {
		return nil, err
	}
	return f.result(), nil
}

// Result is what [Search] or [Climb] found.
type Result struct {
	// Model is where the run ended, and Start is where it began.
	Model, Start  Model
	N             int // the number of observations
	LogLikelihood float64
	// Trace holds log L at the start and after each step.
	Trace []float64
	Stop  stats.Stop
	// Starts is the number of starts tried. From CollapsedStarts of them a state
	// collapsed. Such a run is set aside for any ordinary one, however high its log L.
	Starts, CollapsedStarts int
}

// Summary implements [stats.Fitted]. The initial probabilities count as parameters.
func (r *Result) Summary() stats.Summary {
	return stats.Summary{LogLikelihood: r.LogLikelihood, Parameters: r.Model.freeParameters(), N: float64(r.N)}
}
