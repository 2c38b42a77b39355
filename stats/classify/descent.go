package classify

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

const (
	// settled is the gain in log L still to come at which a traced path has converged.
	settled = 1e-9
	// runaway is the length of the weights at which a path is given up.
	runaway = 1e9
)

// Newton follows Newton's method from the start for at most that many steps. A step
// that would raise the loss is shortened. Without ridge on separated classes, the
// path ends with [stats.Separated].
func (l *Logistic) Newton(ctx context.Context, start Weights, steps int) (stats.Trace[Weights], error) {
	var path path
	unbounded, err := l.begin(ctx, start, steps)
	if err != nil {
		return path.Trace, err
	}
	_, path.Stop, err = l.newton(ctx, slices.Clone(start), steps, settled, path.add)
	if err != nil {
		return stats.Trace[Weights]{}, err
	}
	if unbounded {
		path.Stop = stats.Separated
	}
	return path.Trace, nil
}

// Descend follows w ← w − rate·∇loss from the start for at most that many steps.
//
// The gradient of the cross-entropy is bounded, so too large a rate makes the weights
// swing to and fro, and with ridge it can throw them ever further. The path shows
// this, and ends with [stats.Diverged] if its last quarter still overshoots. Without
// ridge on separated classes, it ends otherwise with [stats.Separated].
func (l *Logistic) Descend(ctx context.Context, start Weights, rate float64, steps int) (stats.Trace[Weights], error) {
	var path path
	if err := validateRate(rate); err != nil {
		return path.Trace, err
	}
	unbounded, err := l.begin(ctx, start, steps)
	if err != nil {
		return path.Trace, err
	}
	if unbounded {
		path.Stop = stats.Separated
	}
	rate /= float64(len(l.class))
	here := l.evaluate(slices.Clone(start), true)
	for {
		if err := ctx.Err(); err != nil {
			return stats.Trace[Weights]{}, err
		}
		path.add(here)
		if _, gain := here.newtonStep(); gain <= settled && !unbounded {
			path.Stop = stats.Converged
			break
		}
		if path.Steps() == steps {
			break
		}
		w := floats.AddScaledTo(l.Zero(), here.weights, -rate, here.gradient)
		if !(floats.Norm(w, 2) <= runaway) {
			path.Stop = stats.Diverged
			break
		}
		next := l.evaluate(w, true)
		// A swing between two sides of equal height gains nothing of what the slope promised.
		promised := rate * floats.Dot(here.gradient, here.gradient)
		if 4*(path.Steps()+1) > 3*steps && next.cost > here.cost-1e-3*promised+here.noise() {
			path.Stop = stats.Diverged
		}
		here = next
	}
	return path.Trace, nil
}

// begin checks a request for a path, and reports whether the loss has no minimum.
func (l *Logistic) begin(ctx context.Context, start Weights, steps int) (unbounded bool, err error) {
	switch {
	case len(start) != len(l.Zero()):
		return false, stats.ErrShape
	case steps < 0:
		return false, &stats.DomainError{Name: "steps", Value: float64(steps), Domain: "[0, ∞)"}
	case !standard.Finite(start...) || floats.Norm(start, 2) > runaway || !standard.Finite(l.Penalty(start)):
		return false, stats.ErrNotFinite
	}
	return l.unbounded(ctx)
}

// path records evaluations.
type path struct{ stats.Trace[Weights] }

func (p *path) add(e evaluation) {
	p.Params, p.LogLikelihood = append(p.Params, e.weights), append(p.LogLikelihood, e.logLikelihood)
}
