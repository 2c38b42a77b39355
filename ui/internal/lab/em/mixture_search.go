package em

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// mixtureProblem is everything but the start that a run depends on.
type mixtureProblem struct {
	data       *lab.Data
	kind       mixture.Covariance
	components int
	restarts   int
}

// mostIterations bounds a run, so that it can be redone on every frame of a drag.
const mostIterations = 500

// climb runs EM from a start.
func (p mixtureProblem) climb(ctx context.Context, start mixtureStart, steps int) (stats.Trace[mixture.Model], error) {
	model, err := mixture.StartAt(p.data.Numbers(), start.means, p.kind)
	if err != nil {
		return stats.Trace[mixture.Model]{}, err
	}
	if start.best != nil {
		model = start.best.Start
		if steps == mostIterations {
			steps += len(start.best.Trace) // enough to follow the search to its end
		}
	}
	options := mixture.Options{Covariance: p.kind, Steps: steps, ExactSteps: steps == 0}
	return mixture.Run(ctx, p.data.Numbers(), model, options)
}

// mixtureStart is where the learner's run begins.
type mixtureStart struct {
	means [][]float64
	// best is set while the means are those from which the search found its fit. The
	// run then begins with that start's weights and covariances too.
	best *mixture.Result
}

func newMixtureStart(means [][]float64, found *mixture.Result) mixtureStart {
	if found != nil && sameNumbers(slices.Concat(means...), slices.Concat(found.Start.Means...)) {
		return mixtureStart{means: means, best: found}
	}
	return mixtureStart{means: means}
}

// sameNumbers allows for the rounding of another machine, on which a file may have been saved.
func sameNumbers(a, b []float64) bool {
	return floats.EqualLengths(a, b) && floats.EqualFunc(a, b, func(x, y float64) bool {
		return scalar.EqualWithinRel(x, y, 1e-12)
	})
}

// ordinary reports whether a run ended with all its components alive and spread out.
func ordinary(run stats.Trace[mixture.Model]) bool { return len(run.Params) > 0 && run.Stop.Ordinary() }

// search returns the fit that the console's "fit mixture" finds with its default seed,
// or nil if that is not an ordinary one.
func (p mixtureProblem) search(ctx context.Context, _ func(*mixture.Result)) *mixture.Result {
	options := mixture.Options{Covariance: p.kind, Restarts: p.restarts}
	found, err := mixture.Search(ctx, p.data.Numbers(), p.components, options, nil)
	if err != nil || !found.Stop.Ordinary() {
		return nil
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
		p.components = k
		if found := p.search(ctx, nil); found != nil {
			table.values[k-1] = found.Summary().BIC()
		}
		table.filled = k
		publish(table)
	}
	return table
}
