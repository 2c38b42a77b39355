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

// climbFromStart runs EM from the learner's means. While they are those from which the
// search found its fit, the run begins with that start's weights and covariances too.
func (p problem) climbFromStart(r *lab.Run, found *mixture.Result) lab.Outcome[trace] {
	key := struct {
		problem
		means [2 * mostComponents]float64
		best  *mixture.Result
	}{problem: p}
	copy(key.means[:], startMeans.Get(r.State))
	if found != nil && moves.SameStart(startMeans.Get(r.State), slices.Concat(found.Start.Means...)) {
		key.best = found
	}
	startingMeans := means(r.State)
	return moves.Climb(r, key, p.data.Large(), func(ctx context.Context, steps int) (trace, error) {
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

// compareSizes returns the BIC of the best ordinary fit for each number of components from 1,
// or NaN where there is none. It publishes them as they come.
func (p problem) compareSizes(ctx context.Context, publish func([]float64)) (bics []float64, err error) {
	for k := 1; k <= mostComponents && ctx.Err() == nil; k++ {
		p.components = k
		bic := math.NaN()
		if found, _ := p.search(ctx, nil); found != nil {
			bic = found.Summary().BIC()
		}
		bics = append(bics, bic)
		publish(bics)
	}
	return bics, ctx.Err()
}
