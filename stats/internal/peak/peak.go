package peak

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Status is the kind of a peak. Package mle describes each, under the same name and number.
type Status int

// The kinds of peak.
const (
	NotConverged Status = iota
	Regular
	Boundary
	Kink
	Unidentified
	NoMaximum
	Unbounded
)

// ordinary reports whether there is a best point, and only one nearby.
func (s Status) ordinary() bool { return s == Regular || s == Boundary || s == Kink }

// Finding is what was found about one quantity. Package mle describes each, under the same name and number.
type Finding int

// The findings.
const (
	Unsettled Finding = iota
	Determined
	Fixed
	OnBound
	OnEdge
	AtCorner
	OnRidge
	RunsUp
	RunsDown
	RunsToZero
)

// Quantity is a parameter or a derived quantity at a peak.
type Quantity struct {
	Value   float64
	Finding Finding
	// Loadings are its changes along the peak's Root. They are nil unless it is determined.
	Loadings []float64
}

// StdError is NaN unless the quantity is determined.
func (q Quantity) StdError() float64 {
	if q.Finding != Determined {
		return math.NaN()
	}
	return floats.Norm(q.Loadings, 2)
}

// Peak is the end of a search. It never changes.
type Peak struct {
	Status     Status
	Theta      []float64
	Value      float64
	Quantities []Quantity // the parameters, then the derived quantities
	// Root holds directions r such that Σ r·rᵀ is the covariance, with undetermined parameters pinned.
	Root [][]float64
	// Dimension is the number of free parameters, less one for each independent ridge.
	Dimension int
	Path      []Visit
	Others    []Visit // other local maxima
	Spike     bool    // log L is unbounded somewhere else

	top                      point
	problem                  *Problem
	held                     []bool
	repelsBelow, repelsAbove []bool
}

func (s *solver) newPeak(top point, status Status) *Peak {
	p := &Peak{
		Status: status, Theta: top.theta, Value: top.value, Dimension: len(s.movable()),
		top: top, problem: s.Problem, held: s.held, repelsBelow: s.repelsBelow, repelsAbove: s.repelsAbove,
	}
	for j, x := range top.theta {
		p.Quantities = append(p.Quantities, Quantity{Value: x})
		if s.held[j] {
			p.Quantities[j].Finding = Fixed
		}
	}
	for _, derived := range s.Derived {
		p.Quantities = append(p.Quantities, Quantity{Value: derived.New().Value(top.theta)})
	}
	return p
}

func (p *Peak) solver(ctx context.Context) *solver {
	s := newSolver(ctx, p.problem, p.held)
	s.repelsBelow, s.repelsAbove = p.repelsBelow, p.repelsAbove
	return s
}

// setPath keeps a path, and makes it end at the peak.
func (p *Peak) setPath(path []Visit) {
	for len(path) > 0 && path[len(path)-1].Value >= p.Value {
		path = path[:len(path)-1]
	}
	p.Path = append(slices.Clone(path), Visit{p.Theta, p.Value})
}

// ImproveFrom climbs from a point, and returns the peak there if it is higher and not a spike. Else it returns nil.
func (p *Peak) ImproveFrom(ctx context.Context, theta []float64) *Peak {
	s := p.solver(ctx)
	c := s.try(theta, finalSteps, 0.01)
	if !(c.value > p.Value) {
		return nil
	}
	better := s.diagnose(c.point)
	if better.Status == Unbounded || !(better.Value > p.Value+10*p.top.tolerance()) {
		return nil
	}
	if better.Status == NotConverged && p.Spike {
		return nil // on the way to the spike
	}
	better.setPath(c.path)
	better.Spike = p.Spike
	if p.Status == Regular {
		better.Others = append([]Visit{{p.Theta, p.Value}}, p.Others...)
	}
	return better
}

// ScoreStatistic returns gᵀ·I⁻¹·g at theta, over the parameters that are not held. I is the expected
// information if the problem has one, and else the observed. It is NaN if I is not positive definite.
func (p *Peak) ScoreStatistic(ctx context.Context, theta []float64) float64 {
	problem := p.problem
	s := newSolver(ctx, problem, p.held)
	clear(s.repelsBelow) // straight steps, so that the information is that of the parameters themselves
	if problem.Information != nil {
		s.objective = expected{s.objective, problem}
	}
	slopes := s.slopes(theta, nil)
	if !finite(slopes.Value) {
		return math.NaN()
	}
	q := s.expandIn(theta, slopes, s.movable())
	if q == nil || !q.concave {
		return math.NaN()
	}
	return 2 * q.newton(0).gain
}

// expected is an objective whose second derivatives are replaced by their expectations.
type expected struct {
	Objective
	problem *Problem
}

func (e expected) Slopes(theta []float64, directions [][]float64) Slopes {
	slopes := e.Objective.Slopes(theta, directions)
	slopes.Hessian = e.problem.Information(theta, directions)
	floats.Scale(-1, slopes.Hessian)
	return slopes
}
