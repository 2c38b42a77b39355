package stats

// Stop says why an iteration ended.
type Stop int

// The reasons to stop. Only Converged claims that a stationary point was reached.
const (
	// StepLimit means that the steps allowed ran out.
	StepLimit Stop = iota
	// Converged means that the estimated gain still to come is within the tolerance.
	Converged
	// Collapsed means that a component shrank onto its variance floor, beyond
	// which the likelihood has no bound.
	Collapsed
	// Emptied means that a component lost all its data.
	Emptied
	// Separated means that the classes can be told apart without error, so that
	// no finite maximum exists.
	Separated
	// Diverged means that the steps were too long and the loss grew.
	Diverged
	// Coincided means that two components ended alike. EM cannot part them, so the model
	// really has fewer components, and the point is often a saddle.
	Coincided
)

// Ordinary reports whether a run ended with nothing wrong, whether or not it converged.
func (s Stop) Ordinary() bool { return s == Converged || s == StepLimit }

// String returns a stable identifier, as used in JSON output.
func (s Stop) String() string {
	switch s {
	case StepLimit:
		return "step_limit"
	case Converged:
		return "converged"
	case Collapsed:
		return "collapsed"
	case Emptied:
		return "emptied"
	case Separated:
		return "separated"
	case Diverged:
		return "diverged"
	case Coincided:
		return "coincided"
	}
	return "unknown"
}

// Trace is the history of an iteration over parameters of type P.
// Entry 0 is the start, and entry t is the state after t steps.
type Trace[P any] struct {
	Params        []P
	LogLikelihood []float64
	Stop          Stop
}

// Steps returns the number of steps taken.
func (t Trace[P]) Steps() int { return len(t.Params) - 1 }

// Last returns the final parameters and their log-likelihood.
func (t Trace[P]) Last() (params P, logLikelihood float64) {
	return t.Params[t.Steps()], t.LogLikelihood[t.Steps()]
}
