package peak

import (
	"math"
)

// quadratic is log L to second order around a point: value + g·u − u·A·u/2.
//
// The coordinates u are the free parameters, each scaled to a curvature of about 1. If these are
// nearly collinear, they are also turned to the eigenvectors of A, and the derivatives taken again.
type quadratic struct {
	theta []float64
	Slopes
	free  []int
	scale []float64   // of each free parameter
	axes  [][]float64 // orthonormal, in the scaled parameters; nil if not turned

	g, a   []float64 // a is made positive definite if it is not
	factor []float64 // of a
	// concave says that a was positive definite as it came.
	concave bool
	// collinearity is the least pivot before any turn: 1 for independent parameters, 0 on a ridge.
	collinearity float64
	// upward is a direction in which log L curves up, or nil.
	upward []float64
	// noise estimates the rounding error of the value.
	noise float64
}

// expand returns the quadratic at theta, from the slopes there, or nil if they are not finite.
// A parameter on a bound is free only if both the gradient and Newton's step lead inside.
func (s *solver) expand(theta []float64, slopes Slopes) *quadratic {
	if !finite(slopes.Value) {
		return nil
	}
	free := make([]int, 0, len(theta))
	for j, held := range s.held {
		leadsInside := finite(slopes.Gradient[j]) && !s.pointsOut(theta, j, slopes.Gradient[j])
		if !held && (leadsInside || !s.onBound(theta, j)) {
			free = append(free, j)
		}
	}
	for {
		q := s.expandIn(theta, slopes, free)
		if q == nil {
			return nil
		}
		var step []float64
		kept := make([]int, 0, len(free))
		for _, j := range free {
			if step == nil && s.onBound(theta, j) {
				step = q.newton(0).change
			}
			if step == nil || !s.pointsOut(theta, j, step[j]) {
				kept = append(kept, j)
			}
		}
		if len(kept) == len(free) {
			return q
		}
		free = kept
	}
}

func (s *solver) expandAt(theta []float64) *quadratic { return s.expand(theta, s.slopes(theta, nil)) }

func (s *solver) expandIn(theta []float64, slopes Slopes, free []int) *quadratic {
	count, size := len(theta), len(free)
	q := &quadratic{
		theta: theta, Slopes: slopes, free: free,
		scale: make([]float64, size), g: make([]float64, size), a: make([]float64, size*size),
		noise: 4*epsilon*(math.Abs(slopes.Value)+s.N) + slopes.Rounding,
	}
	bends := make([]float64, size) // what the log scale of a step adds to the second derivative
	for k, j := range free {
		gradient, curvature := slopes.Gradient[j], slopes.Hessian[j*count+j]
		if !s.softened {
			q.noise += epsilon * math.Abs(theta[j]) * math.Sqrt(math.Abs(curvature))
		}
		if bound, found := s.pivot(j, theta[j]); found {
			bends[k] = gradient / (theta[j] - bound)
		}
		q.scale[k] = max(math.Sqrt(math.Abs(curvature+bends[k])), math.Abs(gradient)/math.Sqrt(s.N))
		if q.scale[k] < tiny*1e-20 {
			q.scale[k] = 1
		}
		q.g[k] = gradient / q.scale[k]
		bends[k] /= q.scale[k] * q.scale[k]
	}
	for k, j := range free {
		for l, i := range free {
			q.a[k*size+l] = -slopes.Hessian[j*count+i] / q.scale[k] / q.scale[l]
		}
		q.a[k*size+k] -= bends[k]
	}
	if !allFinite(q.g) || !allFinite(q.a) {
		return nil
	}
	q.factor, q.collinearity = cholesky(q.a, size, 0)
	s.turnIfCollinear(q, bends)
	q.makeDefinite()
	if q.factor == nil {
		return nil
	}
	return q
}

// mostTurnWork bounds rows × parameters². A turn loses the sparsity of a parameter for each level.
const mostTurnWork = 5e8

// turnIfCollinear takes the derivatives again along the eigenvectors, twice at most.
func (s *solver) turnIfCollinear(q *quadratic, bends []float64) {
	least := 1e-8
	if s.Numeric {
		least = 1e-4
	}
	size, share := len(q.free), q.collinearity
	if s.Rows*size*size > mostTurnWork {
		return
	}
	for turn := 0; turn < 2 && share < least && size > 1; turn++ {
		if damped, _ := cholesky(q.a, size, least); damped == nil {
			return // plainly not concave, so that lost digits do not matter yet
		}
		_, axes := eigen(q.a, size)
		if axes == nil {
			return
		}
		directions := make([][]float64, size)
		for k := range axes {
			directions[k] = q.inParameters(axes[k])
			if q.axes != nil {
				axes[k] = combine(axes[k], q.axes)
			}
		}
		turned := s.slopes(q.theta, directions)
		if !finite(turned.Value) || !allFinite(turned.Gradient) || !allFinite(turned.Hessian) {
			return
		}
		q.axes, q.g = axes, turned.Gradient
		for k := range size {
			for l := range size {
				q.a[k*size+l] = -turned.Hessian[k*size+l]
				for i, bend := range bends {
					q.a[k*size+l] -= bend * axes[k][i] * axes[l][i]
				}
			}
		}
		q.factor, share = cholesky(q.a, size, 0)
	}
}

// makeDefinite gives flat directions a curvature of 1, and reverses that of directions that curve up.
func (q *quadratic) makeDefinite() {
	const flat = 1e-25 // the square of what rounding leaves of a first derivative, with a margin
	size := len(q.free)
	q.concave = q.factor != nil
	for k := range size {
		if math.Abs(q.a[k*size+k]) < flat {
			q.concave = false
		}
	}
	if q.concave {
		return
	}
	lengths := make([]float64, size)
	for k := range size {
		lengths[k] = 1
		if diagonal := math.Abs(q.a[k*size+k]); q.axes != nil && diagonal >= flat {
			lengths[k] = math.Sqrt(diagonal)
		}
	}
	for i := range q.a {
		q.a[i] /= lengths[i/size] * lengths[i%size]
	}
	values, vectors := eigen(q.a, size)
	q.factor = nil
	if values == nil {
		return
	}
	clear(q.a)
	for e, vector := range vectors {
		curvature := math.Abs(values[e])
		if curvature < 1e-12*max(1, -values[0], values[size-1]) {
			curvature = 1
		}
		for i := range q.a {
			k, l := i/size, i%size
			q.a[i] += curvature * vector[k] * vector[l] * lengths[k] * lengths[l]
		}
	}
	if values[0] < -1e-9 {
		for k := range size {
			vectors[0][k] /= lengths[k] * math.Sqrt(-values[0])
		}
		q.upward = q.inParameters(vectors[0])
	}
	q.factor, _ = cholesky(q.a, size, 0)
}

// inParameters turns a change of the coordinates u into one of all the parameters.
func (q *quadratic) inParameters(u []float64) []float64 {
	if q.axes != nil {
		u = combine(u, q.axes)
	}
	change := make([]float64, len(q.theta))
	for k, j := range q.free {
		change[j] = u[k] / q.scale[k]
	}
	return change
}

// step is a proposed change of the parameters.
type step struct {
	change    []float64
	gain      float64 // that the quadratic promises
	curvature float64 // along the step, with the damping; adding as much again halves the step
}

// newton returns Levenberg and Marquardt's step, (A + damping·I)⁻¹·g.
func (q *quadratic) newton(damping float64) step {
	factor := q.factor
	if damping > 0 {
		if damped, _ := cholesky(q.a, len(q.free), damping); damped != nil {
			factor = damped
		}
	}
	u := solveLower(factor, q.g)
	solveUpper(factor, u)
	rise, length := dot(q.g, u), dot(u, u)
	return step{change: q.inParameters(u), gain: (rise + damping*length) / 2, curvature: rise / length}
}

// root returns directions r, one for each free parameter, such that Σ r·rᵀ is the inverse of the
// information. A step of t along any of them should lower log L by t²/2.
func (q *quadratic) root() [][]float64 {
	directions := make([][]float64, len(q.free))
	for k := range directions {
		u := make([]float64, len(q.free))
		u[k] = 1
		solveUpper(q.factor, u)
		directions[k] = q.inParameters(u)
	}
	return directions
}

// inflation returns the most that a direction moves a parameter, in units of that parameter's own width.
func (q *quadratic) inflation(direction []float64) float64 {
	most := 0.0
	for k, j := range q.free {
		most = max(most, math.Abs(direction[j])*q.scale[k])
	}
	return most
}

// fall returns how much lower than its centre the quadratic is at theta, the gradient aside.
func (q *quadratic) fall(theta []float64) float64 {
	size := len(q.free)
	scaled := make([]float64, size)
	for k, j := range q.free {
		scaled[k] = (theta[j] - q.theta[j]) * q.scale[k]
	}
	u := scaled
	if q.axes != nil {
		u = make([]float64, size)
		for k, axis := range q.axes {
			u[k] = dot(axis, scaled)
		}
	}
	sum := 0.0
	for k := range size {
		sum += u[k] * dot(u, q.a[k*size:])
	}
	return sum / 2
}
