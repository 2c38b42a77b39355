package em

import (
	"context"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// mixtureProblem is everything but the start that a run depends on.
type mixtureProblem struct {
	data       *lab.Data
	kind       mixture.Covariance
	components int
}

// mostIterations bounds a run, so that it can be redone on every frame of a drag.
const mostIterations = 500

// climb runs EM from the given means.
func (p mixtureProblem) climb(ctx context.Context, means [][]float64, steps int) (stats.Trace[mixture.Model], error) {
	start, err := mixture.StartAt(p.data.Numbers(), means, p.kind)
	if err != nil {
		return stats.Trace[mixture.Model]{}, err
	}
	return mixture.Run(ctx, p.data.Numbers(), start, mixture.Options{Covariance: p.kind, Steps: steps, ExactSteps: steps == 0})
}

// ordinary reports whether a run ended with all its components alive and spread out.
func ordinary(run stats.Trace[mixture.Model]) bool {
	return len(run.Params) > 0 && (run.Stop == stats.Converged || run.Stop == stats.StepLimit)
}

// restarts is the outcome of EM from several random starts.
type restarts struct {
	// traces holds log L along each ordinary run, and best is the run that ended highest.
	traces [][]float64
	best   stats.Trace[mixture.Model]
}

func (p mixtureProblem) restart(ctx context.Context, publish func(restarts)) (found restarts) {
	starts, top := 24, math.Inf(-1)
	if p.data.Rows() > 10*lab.MaxDrawn {
		starts = 6
	}
	sample := p.data.Drawn().Numbers()
	for seed := 0; seed < starts && ctx.Err() == nil; seed++ {
		start, err := mixture.Start(sample, p.components, p.kind, uint64(seed))
		if err != nil {
			break
		}
		if run, _ := p.climb(ctx, start.Means, mostIterations); ordinary(run) {
			found.traces = append(found.traces, run.LogLikelihood)
			if _, logL := run.Last(); logL > top+1e-9*float64(p.data.Rows()) {
				found.best, top = run, logL
			}
			publish(found)
		}
	}
	return found
}

// bicTable holds the BIC of the best ordinary fit found for each number of components, from 1.
// It is NaN where there is none, or none yet.
type bicTable struct {
	values [mostComponents]float64
	filled int
}

func (p mixtureProblem) compareSizes(ctx context.Context, publish func(bicTable)) (table bicTable) {
	for i := range table.values {
		table.values[i] = math.NaN()
	}
	for k := 1; k <= mostComponents && ctx.Err() == nil; k++ {
		if run, _ := mixture.Fit(ctx, p.data.Numbers(), k, mixture.Options{Covariance: p.kind, Restarts: 8, Steps: 200}); ordinary(run) {
			model, logL := run.Last()
			table.values[k-1] = model.BIC(p.kind, logL, p.data.Rows())
		}
		table.filled = k
		publish(table)
	}
	return table
}
