package mle

// Status says what kind of maximum a fit is. It is established from the shape of log L alone.
type Status int

// The statuses.
const (
	// NotConverged means that none of the others could be established. The fit is the best point found.
	NotConverged Status = iota
	// Regular is a smooth maximum inside the range.
	Regular
	// Boundary is a maximum on a bound, or on an edge of the support that moves with a parameter.
	Boundary
	// Kink is a maximum at a corner of log L.
	Kink
	// Unidentified means that there is a ridge of equally good points.
	Unidentified
	// NoMaximum means that log L is bounded, but keeps rising while a parameter runs off to infinity,
	// or to a 0 that it divides by.
	NoMaximum
	// Unbounded means that log L grows without limit, and that no ordinary maximum was found.
	Unbounded
)

// String returns a stable identifier, as used in JSON output.
func (s Status) String() string {
	return [...]string{"not_converged", "regular", "boundary", "kink", "unidentified", "no_maximum", "unbounded"}[s]
}

// Ordinary reports whether there is one best point: whether the status is Regular, Boundary or Kink.
func (s Status) Ordinary() bool { return s == Regular || s == Boundary || s == Kink }

// Finding says what the data tell about one quantity. Only a Determined one has a standard error.
type Finding int

// The findings.
const (
	Unsettled  Finding = iota // nothing could be established
	Determined                // log L has a smooth peak in it
	Fixed                     // it was given its value, or depends on nothing that is estimated
	OnBound                   // at an end of its range, or tending to one
	OnEdge                    // where any further would make the data impossible
	AtCorner                  // at a corner of log L
	OnRidge                   // other values are as good
	RunsUp                    // log L keeps rising as it goes to +∞
	RunsDown                  // log L keeps rising as it goes to −∞
	RunsToZero                // log L keeps rising as it goes to 0, where the model does not exist
)

// String returns a stable identifier, as used in JSON output.
func (f Finding) String() string {
	return [...]string{
		"unsettled", "determined", "fixed", "on_bound", "on_edge", "at_corner", "on_ridge", "runs_up", "runs_down",
		"runs_to_zero",
	}[f]
}
