package mixture

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

type trace = stats.Trace[mixture.Model]

// problem is everything but the start that a run depends on.
type problem struct {
	data       *lab.Data
	kind       mixture.Covariance
	components int
	restarts   int
}

// search returns the fit that the console's "fit mixture" finds with its default seed,
// or nil if that is not an ordinary one.
func (p problem) search(ctx context.Context, _ func(*mixture.Result)) (*mixture.Result, error) {
	options := mixture.Options{Covariance: p.kind, Restarts: p.restarts}
	found, err := mixture.Search(ctx, p.data.Numbers(), p.components, options, nil)
	if err != nil || !found.Stop.Ordinary() {
		return nil, err
	}
	return found, nil
}

// isHeavy reports whether a run takes too long to do on every frame of a drag.
func isHeavy(data *lab.Data) bool {
	columns := max(len(data.Columns), 2)
	return data.Rows()*columns*columns > 4*lab.MaxDrawn
}

// climbFromStart runs EM from the learner's means. While they are those from which the
// search found its fit, the run begins with that start's weights and covariances too.
func (p problem) climbFromStart(r *lab.Run, found *mixture.Result) lab.Outcome[trace] {
	key := struct {
		problem
		means [mostColumns * mostComponents]float64
		best  *mixture.Result
	}{problem: p, means: startKey(r.State)}
	if found != nil && moves.SameStart(startMeans.Get(r.State), slices.Concat(found.Start.Means...)) {
		key.best = found
	}
	startingMeans := means(r.State)
	return moves.Climb(r, key, isHeavy(p.data), func(ctx context.Context, steps int) (trace, error) {
		start, err := mixture.StartAt(p.data.Numbers(), startingMeans, p.kind)
		if err != nil {
			return trace{}, err
		}
		if key.best != nil {
			start = key.best.Start
			if steps == moves.MostIterations {
				steps += len(key.best.Trace) // enough to follow the search to its end
			}
		}
		options := mixture.Options{Covariance: p.kind, Steps: steps, ExactSteps: steps == 0}
		return mixture.Run(ctx, p.data.Numbers(), start, options)
	})
}

// fitSingle returns log L of the single normal that fits best, which one step finds.
func (p problem) fitSingle(ctx context.Context, _ func(float64)) (float64, error) {
	start, err := mixture.StartAt(p.data.Numbers(), [][]float64{p.data.Row(0)}, p.kind)
	if err != nil {
		return 0, err
	}
	fit, err := mixture.Climb(ctx, p.data.Numbers(), start, mixture.Options{Covariance: p.kind, Steps: 1}, nil)
	if err != nil {
		return 0, err
	}
	return fit.LogLikelihood, nil
}

// bestBIC returns the BIC of the best ordinary fit with some number of components, or NaN if there is none.
func (p problem) bestBIC(ctx context.Context, components int) float64 {
	p.components = components
	found, _ := p.search(ctx, nil)
	if found == nil {
		return math.NaN()
	}
	return found.Summary().BIC()
}
