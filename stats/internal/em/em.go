// Package em is the loop that every EM variant shares: the trace, the test for
// convergence and the search over many starts.
package em

import (
	"context"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

const (
	// EmptyMass is the expected number of rows below which a component counts as empty.
	EmptyMass = 0.01
	// LostMass is the number below which its parameters are lost in underflow. They
	// then stay as they were, which cannot lower log L.
	LostMass = 1e-100
	// TwinDistance is how near two components must be, in units of their own spread, to count as one.
	TwinDistance = 1e-3
)

// Update is what one E-step and one M-step make of some parameters.
type Update[P any] struct {
	// LogLikelihood is the objective at the parameters given, not at Next.
	LogLikelihood float64
	Next          P
	// Move is the distance to Next, in units in which the parameters are about 1.
	Move float64
	// Collapsed and Emptied say what, if anything, is wrong with Next.
	Collapsed, Emptied bool
}

// Problem is a model with its data.
type Problem[P any] struct {
	Step func(P) Update[P]
	// Rows is the number of observations. Tolerances grow with it.
	Rows int
	// Twins, if set, reports whether two components are alike.
	Twins func(P) bool
}

// Rule says when to stop.
type Rule struct {
	// Steps is the most steps to take.
	Steps int
	// Exact takes all the steps, also after convergence.
	Exact bool
	// Tolerance, if positive, replaces the careful test for convergence by the naive
	// one: a step gained less than this. A plateau passes it.
	Tolerance float64
	// Halt stops at the first collapsed or empty component. Without it the rest of
	// the model gets up to graceSteps more to settle.
	Halt bool
}

// Limit returns the rule for a caller's options: zero steps mean the default
// unless they are exact.
func Limit(steps int, exact bool, defaultSteps int) (Rule, error) {
	if steps < 0 || steps > maxSteps {
		return Rule{}, &stats.DomainError{Name: "steps", Value: float64(steps), Domain: "[0, 1000000]"}
	}
	if steps == 0 && !exact {
		steps = defaultSteps
	}
	return Rule{Steps: steps, Exact: exact}, nil
}

const (
	maxSteps   = 1_000_000 // bounds the memory of a trace
	graceSteps = 100
)

// Run iterates from start. A run that ends with a collapsed or empty component, or
// comes to rest with two alike, says so, and is never [stats.Converged].
func (p Problem[P]) Run(ctx context.Context, start P, rule Rule) (stats.Trace[P], error) {
	var (
		trace stats.Trace[P]
		watch = watch{rows: float64(p.Rows), naive: rule.Tolerance}
		last  = Update[P]{Next: start}
		sound int // the last step with nothing collapsed or empty
	)
	for {
		if err := ctx.Err(); err != nil {
			return stats.Trace[P]{}, err
		}
		update := p.Step(last.Next)
		if math.IsNaN(update.LogLikelihood) || math.IsInf(update.LogLikelihood, 0) {
			return stats.Trace[P]{}, stats.ErrNotFinite
		}
		trace.Params = append(trace.Params, last.Next)
		trace.LogLikelihood = append(trace.LogLikelihood, update.LogLikelihood)
		converged := trace.Steps() > 0 && watch.converged(last.LogLikelihood, update.LogLikelihood, last.Move)
		switch {
		case last.Emptied:
			trace.Stop = stats.Emptied
		case last.Collapsed:
			trace.Stop = stats.Collapsed
		case converged:
			trace.Stop = stats.Converged
		default:
			trace.Stop = stats.StepLimit
		}
		if ordinary(trace.Stop) {
			sound = trace.Steps()
		}
		faulty := trace.Steps() - sound
		over := converged || faulty > graceSteps || faulty > 0 && rule.Halt
		if trace.Steps() >= rule.Steps || over && !rule.Exact {
			// Twins on a plateau may yet part, so the naive test does not settle it.
			if trace.Stop == stats.Converged && rule.Tolerance <= 0 && p.Twins != nil && p.Twins(last.Next) {
				trace.Stop = stats.Coincided
			}
			return trace, nil
		}
		last = update
	}
}

func ordinary(stop stats.Stop) bool { return stop == stats.Converged || stop == stats.StepLimit }

// Convert returns the trace with other parameters, and shift added to log L.
func Convert[P, Q any](trace stats.Trace[P], shift float64, convert func(P) Q) stats.Trace[Q] {
	out := stats.Trace[Q]{
		Params:        make([]Q, len(trace.Params)),
		LogLikelihood: make([]float64, len(trace.Params)),
		Stop:          trace.Stop,
	}
	for t, params := range trace.Params {
		out.Params[t], out.LogLikelihood[t] = convert(params), trace.LogLikelihood[t]+shift
	}
	return out
}
