// Package em is the loop that every EM variant shares: the trace, the test for
// convergence and the search over many starts.
package em

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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
	// KeepPath makes every [Course] keep the parameters of each step.
	KeepPath bool
	// Tally, if set, counts the work done.
	Tally *Tally
}

// Course is a run of EM from one start.
type Course[P any] struct {
	Start, End P
	// Path holds the parameters from Start to End, if the problem keeps them.
	Path []P
	// LogLikelihood holds log L at the start and after each step.
	LogLikelihood []float64
	Stop          stats.Stop
}

// Steps returns the number of steps taken.
func (c Course[P]) Steps() int { return len(c.LogLikelihood) - 1 }

// Height returns log L at the end.
func (c Course[P]) Height() float64 { return c.LogLikelihood[c.Steps()] }

// Trace returns a course whose path was kept as a trace.
func (c Course[P]) Trace() stats.Trace[P] {
	return stats.Trace[P]{Params: c.Path, LogLikelihood: c.LogLikelihood, Stop: c.Stop}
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

// Run is [Problem.Climb] with the whole trace kept.
func (p Problem[P]) Run(ctx context.Context, start P, rule Rule) (stats.Trace[P], error) {
	p.KeepPath = true
	course, err := p.Climb(ctx, start, rule)
	return course.Trace(), err
}

// Climb iterates from start. A run that ends with a collapsed or empty component, or
// comes to rest with two alike, says so, and is never [stats.Converged].
func (p Problem[P]) Climb(ctx context.Context, start P, rule Rule) (Course[P], error) {
	var (
		course    = Course[P]{Start: start}
		watch     = watch{rows: float64(p.Rows), naive: rule.Tolerance}
		last      = Update[P]{Next: start}
		lastSound int // the last step with nothing collapsed or empty
	)
	for {
		if err := ctx.Err(); err != nil {
			return Course[P]{}, err
		}
		update := p.Step(last.Next)
		if math.IsNaN(update.LogLikelihood) || math.IsInf(update.LogLikelihood, 0) {
			return Course[P]{}, stats.ErrNotFinite
		}
		course.End = last.Next
		course.LogLikelihood = append(course.LogLikelihood, update.LogLikelihood)
		if p.KeepPath {
			course.Path = append(course.Path, last.Next)
		}
		converged := false
		if course.Steps() > 0 {
			converged = watch.converged(last.LogLikelihood, update.LogLikelihood, last.Move)
			p.Tally.addStep()
		}
		course.Stop = last.stop(converged)
		if course.Stop.Ordinary() {
			lastSound = course.Steps()
		}
		faultySteps := course.Steps() - lastSound
		over := converged || faultySteps > graceSteps || faultySteps > 0 && rule.Halt
		if course.Steps() >= rule.Steps || over && !rule.Exact {
			// Twins on a plateau may yet part, so the naive test does not settle it.
			if course.Stop == stats.Converged && rule.Tolerance <= 0 && p.Twins != nil && p.Twins(last.Next) {
				course.Stop = stats.Coincided
			}
			return course, nil
		}
		last = update
	}
}

// stop returns the reason to give if the run ends with this update.
func (u Update[P]) stop(converged bool) stats.Stop {
	switch {
	case u.Emptied:
		return stats.Emptied
	case u.Collapsed:
		return stats.Collapsed
	case converged:
		return stats.Converged
	}
	return stats.StepLimit
}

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

// Shifted returns a copy of some values of log L with shift added.
func Shifted(logLikelihood []float64, shift float64) []float64 {
	shifted := slices.Clone(logLikelihood)
	floats.AddConst(shift, shifted)
	return shifted
}
