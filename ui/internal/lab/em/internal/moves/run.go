package moves

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// MostIterations bounds a run, so that it can be redone on every frame of a drag.
const MostIterations = 500

// Climber runs EM from the learner's start for at most the given number of steps, which may be 0.
type Climber[Model any] func(ctx context.Context, steps int) (stats.Trace[Model], error)

// Climb returns the learner's run. The key is as for [lab.Job]. Until a slow run is done,
// the value is as much of it as there is, and at least its start.
func Climb[Model any](r *lab.Run, key any, slow bool, climb Climber[Model]) lab.Outcome[stats.Trace[Model]] {
	type trace = stats.Trace[Model]
	outcome := lab.Compute(r, lab.Job[trace]{
		Name: "run", Key: key, Slow: slow,
		Do: func(ctx context.Context, publish func(trace)) (trace, error) {
			// These short runs cost an eighth of the longest, and soon give something to see.
			for steps := 3; slow && steps < 50; steps *= 4 {
				run, err := climb(ctx, steps)
				if err != nil || run.Stop != stats.StepLimit {
					return run, err
				}
				publish(run)
			}
			return climb(ctx, MostIterations)
		},
	})
	if outcome.Done || outcome.Value.Params != nil {
		return outcome
	}
	start := lab.Compute(r, lab.Job[trace]{
		Name: "start", Key: key,
		Do: func(ctx context.Context, _ func(trace)) (trace, error) { return climb(ctx, 0) },
	})
	outcome.Value, outcome.Err = start.Value, start.Err
	return outcome
}

// SameStart reports whether two starts are the same. It allows for the rounding of another
// machine, on which a file may have been saved.
func SameStart(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return scalar.EqualWithinRel(x, y, 1e-12) })
}

// Sheet returns the first columns of a run's table.
func Sheet(r *lab.Run, logL []float64) []table.Column {
	return []table.Column{
		{Name: r.Say("lab.iteration"), Numbers: figure.Span(0, float64(len(logL)-1), len(logL))},
		{Name: "log L", Numbers: logL},
	}
}

// Along returns one number of each step of a run.
func Along[Model any](steps []Model, number func(Model) float64) []float64 {
	numbers := make([]float64, len(steps))
	for i, step := range steps {
		numbers[i] = number(step)
	}
	return numbers
}
