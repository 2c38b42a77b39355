package landscape

import (
	"context"
	"math"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// Verdict says what kind of place a point is.
type Verdict int

// The verdicts.
const (
	// NotStationary means that log L still rises. A run that called itself converged
	// here converged falsely. A component left without data counts as this too.
	NotStationary Verdict = iota
	// GlobalMaximum means a maximum than which the search found nothing higher.
	GlobalMaximum
	// LowerMaximum means a maximum of its own neighbourhood only.
	LowerMaximum
	// Saddle means that the slope is 0, but log L does not curve down in every direction.
	Saddle
	// Collapse means that a component has shrunk onto one value.
	Collapse
)

// String returns a stable identifier.
func (v Verdict) String() string {
	if v < NotStationary || v > Collapse {
		return "unknown"
	}
	return [...]string{"not_stationary", "global_maximum", "lower_maximum", "saddle", "collapse"}[v]
}

// Diagnosis is a verdict on a point, with the evidence for it.
type Diagnosis struct {
	Verdict       Verdict
	LogLikelihood float64
	// Gradient holds the slopes of log L, in the order X, Y, Rest.
	Gradient []float64
	// Curvatures holds the eigenvalues of the Hessian, rising. At a maximum inside the
	// domain, all are negative.
	Curvatures []float64
	// Best is the highest point that EM reaches from a grid of starts, or this one.
	Best              Point
	BestLogLikelihood float64
	// Unbounded means that some of those runs collapse, so that no point is the highest.
	Unbounded bool
}

// summit is the outcome of the search.
type summit struct {
	point         Point
	logLikelihood float64
	unbounded     bool
}

func (s *Surface) climbFromGrid() summit {
	const side = 10
	best := summit{logLikelihood: math.Inf(-1)}
	for i := range side * side {
		// The two offsets differ, to keep off the line X = Y.
		u, v := (float64(i/side)+0.4)/side, (float64(i%side)+0.6)/side
		start := s.At(s.low.X+u*(s.high.X-s.low.X), s.low.Y+v*(s.high.Y-s.low.Y))
		trace, err := s.Run(context.Background(), start, Options{})
		if err != nil {
			continue // log L is out of range at this start
		}
		best.unbounded = best.unbounded || trace.Stop == stats.Collapsed
		if end, logLikelihood := trace.Last(); logLikelihood > best.logLikelihood {
			best.point, best.logLikelihood = end, logLikelihood
		}
	}
	return best
}

// Tolerances of a diagnosis. Slopes and curvatures are a row, in the surface's units.
const (
	sameHeight  = 1e-4 // of log L
	noSlope     = 1e-8
	noCurvature = 1e-5
	hessianStep = 1e-4
)

// Diagnose judges a point, such as the end of a run, by the gradient and the Hessian of
// log L there and by the best value that a search finds. The first call runs the search.
func (s *Surface) Diagnose(p Point) Diagnosis {
	p = s.inside(p)
	best, update := s.search(), s.step(p)
	d := Diagnosis{
		LogLikelihood: update.LogLikelihood, Best: best.point, BestLogLikelihood: best.logLikelihood,
		Unbounded: best.unbounded,
	}
	if d.LogLikelihood > d.BestLogLikelihood {
		d.Best, d.BestLogLikelihood = p, d.LogLikelihood
	}
	gradient, hessian, blocked := s.derivatives(p)
	unit, natural := s.unit(p), mat.NewSymDense(s.free, nil)
	for i, slope := range gradient {
		d.Gradient = append(d.Gradient, slope/unit[i])
		for j := range i + 1 {
			natural.SetSym(i, j, hessian.At(i, j)/unit[i]/unit[j])
		}
	}
	d.Curvatures, _ = eigen(natural)

	// A parameter pressed against the edge of its domain is at its best.
	for _, i := range blocked {
		for j := range s.free {
			hessian.SetSym(i, j, 0)
		}
		gradient[i] = 0
		hessian.SetSym(i, i, -float64(len(s.x)))
	}
	level, peaked := s.shape(gradient, hessian)
	rise := s.LogLikelihood(update.Next) - d.LogLikelihood
	switch {
	case update.Collapsed && !update.Emptied && rise < 1: // a leap is still to come otherwise
		d.Verdict = Collapse
	case !level || update.Emptied || rise > sameHeight:
		d.Verdict = NotStationary
	case !d.Unbounded && d.BestLogLikelihood-d.LogLikelihood <= 2*sameHeight:
		d.Verdict = GlobalMaximum
	case peaked:
		d.Verdict = LowerMaximum
	default:
		d.Verdict = Saddle
	}
	return d
}

// derivatives differentiates log L numerically, in the surface's units. It also lists the
// parameters that are at the edge of their domain with log L rising outwards.
func (s *Surface) derivatives(p Point) (gradient []float64, hessian *mat.SymDense, blocked []int) {
	at, unit := p.vector(), s.unit(p)
	var centre [5]float64
	for i := range s.free {
		margin := 2 * hessianStep * unit[i]
		centre[i] = min(max(at[i], s.least[i]+margin), s.most[i]-margin)
	}
	f := func(offset []float64) float64 {
		v := centre
		for i, u := range offset {
			v[i] += u * unit[i]
		}
		return s.LogLikelihood(pointOf(v))
	}
	origin := make([]float64, s.free)
	gradient = fd.Gradient(nil, f, origin, &fd.Settings{Formula: fd.Central, Step: hessianStep / 10})
	hessian = mat.NewSymDense(s.free, nil)
	fd.Hessian(hessian, f, origin, &fd.Settings{Formula: fd.Central, Step: hessianStep})
	for i, slope := range gradient {
		if slope*(at[i]-centre[i]) > 0 {
			blocked = append(blocked, i)
		}
	}
	return gradient, hessian, blocked
}

// shape reports whether log L is level, and whether it curves down in every direction.
// Along a downward curve, level means that next to nothing is left to gain. Along an
// upward one, any slope leads away.
func (s *Surface) shape(gradient []float64, hessian *mat.SymDense) (level, peaked bool) {
	curvatures, directions := eigen(hessian)
	rows, toGain := float64(len(s.x)), 0.0
	level, peaked = curvatures != nil, true
	for i, curvature := range curvatures {
		slope := mat.Dot(directions.ColView(i), mat.NewVecDense(s.free, gradient))
		toGain += slope * slope / (2 * max(math.Abs(curvature), noCurvature*rows))
		peaked = peaked && curvature < -noCurvature*rows
		level = level && (curvature < noCurvature*rows || math.Abs(slope) < noSlope*rows)
	}
	return level && toGain <= sameHeight, peaked
}

// eigen returns no values if the matrix is not finite.
func eigen(matrix *mat.SymDense) (values []float64, vectors *mat.Dense) {
	var decomposition mat.EigenSym
	if !(math.Abs(mat.Sum(matrix)) <= math.MaxFloat64) || !decomposition.Factorize(matrix, true) {
		return nil, nil
	}
	vectors = new(mat.Dense)
	decomposition.VectorsTo(vectors)
	return decomposition.Values(nil), vectors
}
