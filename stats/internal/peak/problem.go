// Package peak finds the highest point of a log-likelihood, says what kind of point it is,
// and traces profiles from it. Package mle is its public face.
//
// The files follow the work: search.go tries many starts, climb.go and rough.go go uphill from
// one, diagnose.go judges the end, and profile.go and interval.go move away from it again.
package peak

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Objective is a function of the parameters. It may keep scratch space, so only one goroutine uses it.
type Objective interface {
	// Value is −Inf where the function is not defined.
	Value(theta []float64) float64
	// Slopes returns the derivatives along the given directions, or along the parameters if there are none.
	// Taking them along good directions keeps digits that a later change of basis could not recover.
	Slopes(theta []float64, directions [][]float64) Slopes
	// Soften rounds off corners, and makes walls repel, by an amount from 0 (not at all) to 1.
	// It measures sizes at theta. It reports whether there is anything to soften.
	Soften(theta []float64, amount float64) bool
}

// Slopes is a value with its first and second derivatives.
type Slopes struct {
	Value    float64
	Gradient []float64
	Hessian  []float64 // row by row
	// Rounding is the error of the value from terms that cancel, if that is known.
	Rounding float64
}

// Proposer returns a start, or nil. It begins from the values of hint that are not NaN, and keeps those that
// are held. Attempt 0 is its best guess, and later ones vary. It also says how many passes over the rows it took.
type Proposer func(hint []float64, held []bool, attempt int, rng *rand.Rand) (theta []float64, passes int)

// Parameter is a parameter's name and range.
type Parameter struct {
	Name         string
	Lower, Upper float64
	// OpenBelow says that the model does not exist at Lower itself.
	OpenBelow bool
}

// Contains reports whether a value is finite and in the range.
func (p Parameter) Contains(x float64) bool {
	return finite(x) && x <= p.Upper && (x > p.Lower || x == p.Lower && !p.OpenBelow)
}

// Derived is a named function of the parameters.
type Derived struct {
	Name string
	New  func() Objective
}

// Problem is a likelihood. It never changes, so goroutines may share it.
type Problem struct {
	Parameters []Parameter
	Derived    []Derived
	Rows       int
	Weights    []float64 // nil means 1 for each row
	N          float64   // the sum of the weights
	Numeric    bool      // derivatives are finite differences
	Rough      bool      // log L may have corners, jumps or edges

	New func() Objective
	// Subset returns the problem of the given rows, with new weights.
	Subset func(rows []int, weights []float64) *Problem
	// Terms returns each row's term of log L, without its weight.
	Terms func(theta []float64) []float64
	// Scores calls visit with the derivatives of each row's term along the directions.
	Scores func(theta []float64, directions [][]float64, visit func(row int, score []float64))

	// The rest may be nil.

	// NewProposer also says how many starts must agree before the search ends.
	NewProposer func() (propose Proposer, starts int)
	// Simulate returns the problem of new data drawn from the model.
	Simulate func(theta []float64, rng *rand.Rand) (*Problem, error)
	// Information returns the expected information along the directions, or along the parameters.
	Information func(theta []float64, directions [][]float64) []float64
}

// Weight returns the weight of a row.
func (p *Problem) Weight(row int) float64 {
	if p.Weights == nil {
		return 1
	}
	return p.Weights[row]
}

// InRange reports whether every parameter is in its range.
func (p *Problem) InRange(theta []float64) bool {
	for j, x := range theta {
		if !p.Parameters[j].Contains(x) {
			return false
		}
	}
	return true
}

const (
	epsilon = 0x1p-52
	// Beyond these sizes a second derivative would leave the range of floating point.
	huge = 1e130
	tiny = 1e-130
)

// solver works on one problem, in one goroutine.
type solver struct {
	*Problem
	ctx       context.Context
	objective Objective
	held      []bool
	// A bound repels if log L does not exist on it. Steps near it are taken on a log scale.
	repelsBelow, repelsAbove []bool
	softened                 bool
	// local says that the climb is a refit, so a diagnosis need not look for higher ground.
	local  bool
	passes *int                                 // over the data, so far
	record func(theta []float64, value float64) // told of each step, unless nil
	known  []*quadratic                         // maxima at which a climb may stop early
}

func newSolver(ctx context.Context, problem *Problem, held []bool) *solver {
	count := len(problem.Parameters)
	s := &solver{
		Problem: problem, ctx: ctx, objective: problem.New(), held: held,
		repelsBelow: make([]bool, count), repelsAbove: make([]bool, count), passes: new(int),
	}
	for j, parameter := range problem.Parameters {
		s.repelsBelow[j] = parameter.OpenBelow
	}
	return s
}

// testBounds finds out which bounds repel, from a point where log L exists.
func (s *solver) testBounds(theta []float64) {
	for j, parameter := range s.Parameters {
		if finite(parameter.Lower) && !s.repelsBelow[j] {
			s.repelsBelow[j] = !finite(s.value(with(theta, j, parameter.Lower)))
		}
		if finite(parameter.Upper) {
			s.repelsAbove[j] = !finite(s.value(with(theta, j, parameter.Upper)))
		}
	}
}

// holding returns a solver that also holds the given parameters still.
func (s *solver) holding(indices ...int) *solver {
	other := *s
	other.held = slices.Clone(s.held)
	other.record, other.known = nil, nil
	for _, j := range indices {
		other.held[j] = true
	}
	return &other
}

// movable lists the parameters that are not held.
func (s *solver) movable() []int {
	indices := make([]int, 0, len(s.held))
	for j, held := range s.held {
		if !held {
			indices = append(indices, j)
		}
	}
	return indices
}

func (s *solver) cancelled() bool { return s.ctx.Err() != nil }

func (s *solver) value(theta []float64) float64 {
	if !s.InRange(theta) || s.cancelled() {
		return math.Inf(-1)
	}
	*s.passes++
	value := s.objective.Value(theta)
	if math.IsNaN(value) {
		return math.Inf(-1)
	}
	return value
}

func (s *solver) slopes(theta []float64, directions [][]float64) Slopes {
	if !s.InRange(theta) || s.cancelled() {
		return Slopes{Value: math.Inf(-1)}
	}
	*s.passes += 2
	if s.Numeric {
		*s.passes += 2 * len(theta) * (len(theta) + 1)
	}
	slopes := s.objective.Slopes(theta, directions)
	if math.IsNaN(slopes.Value) {
		slopes.Value = math.Inf(-1)
	}
	return slopes
}

// pivot returns the nearer bound that repels parameter j, if there is one.
func (s *solver) pivot(j int, x float64) (bound float64, found bool) {
	lower, upper := s.Parameters[j].Lower, s.Parameters[j].Upper
	switch {
	case s.repelsBelow[j] && (!s.repelsAbove[j] || x-lower <= upper-x):
		return lower, x != lower
	case s.repelsAbove[j]:
		return upper, x != upper
	}
	return 0, false
}

// move returns theta + length·step, bent away from bounds that repel and cut off at the others.
func (s *solver) move(theta, step []float64, length float64) []float64 {
	const longest = 3 // on the log scale
	moved := slices.Clone(theta)
	for j, x := range theta {
		change := length * step[j]
		if change == 0 {
			continue
		}
		if bound, found := s.pivot(j, x); found {
			change = (x - bound) * math.Expm1(clamp(change/(x-bound), -longest, longest))
		}
		moved[j] = clamp(x+change, s.Parameters[j].Lower, s.Parameters[j].Upper)
	}
	return moved
}

func (s *solver) onBound(theta []float64, j int) bool {
	return theta[j] == s.Parameters[j].Lower || theta[j] == s.Parameters[j].Upper
}

// pointsOut reports whether a change of parameter j would leave its range at once.
func (s *solver) pointsOut(theta []float64, j int, change float64) bool {
	return theta[j] == s.Parameters[j].Lower && change <= 0 || theta[j] == s.Parameters[j].Upper && change >= 0
}

// with returns a copy of theta in which parameter j is x.
func with(theta []float64, j int, x float64) []float64 {
	changed := slices.Clone(theta)
	changed[j] = x
	return changed
}

// along returns from + t·(to − from).
func along(from, to []float64, t float64) []float64 {
	between := make([]float64, len(from))
	for j := range between {
		between[j] = from[j] + t*(to[j]-from[j])
	}
	return between
}

func finite(x float64) bool { return x-x == 0 }

func clamp(x, low, high float64) float64 { return max(low, min(high, x)) }
