package peak

import (
	"math"
	"slices"
)

// knot is a point of a profile: the best that log L can be while one quantity has a given value.
type knot struct {
	point
	at    float64
	slope float64 // of the profile; NaN if unknown
}

// profile traces one quantity. Each new knot starts from those found before.
type profile struct {
	*solver
	index   int       // of the parameter, if derived is nil
	derived Objective // the quantity, if it is not a parameter
	knots   []knot    // the first is the peak
	tangent []float64 // how the parameters move with the quantity at the peak, or nil
	unit    float64   // a distance over which the profile falls noticeably
}

func (s *solver) newProfile(top point, j int) *profile {
	return &profile{solver: s.holding(j), index: j, knots: []knot{{point: top, at: top.theta[j]}}}
}

// solve returns the knot at a value. Its log L is −Inf if the value cannot be reached.
func (p *profile) solve(at float64) knot {
	start := p.predict(at)
	for share := 0.5; start == nil && share > 0.1 && len(p.movable()) > 0; share /= 2 {
		// The other parameters must follow to keep log L in existence, so go part of the way first.
		from, _ := p.neighbours(at)
		between := from.at + share*(at-from.at)
		if nearer := p.predict(between); nearer != nil {
			p.solveFrom(nearer, between)
			start = p.predict(at)
		}
	}
	if start == nil {
		from, _ := p.neighbours(at)
		start = p.rescue(p.place(from.theta, at), 30)
	}
	if start == nil {
		return knot{point: point{value: math.Inf(-1)}, at: at, slope: math.NaN()}
	}
	return p.solveFrom(start, at)
}

func (p *profile) solveFrom(start []float64, at float64) knot {
	k := knot{at: at, slope: math.NaN()}
	if p.derived != nil {
		k = p.constrain(start, at)
	} else {
		k.point = p.ascend(start, 200, 0.01)
	}
	if p.derived == nil && k.local != nil && k.stationary() {
		k.slope = k.local.Gradient[p.index] // the others are at their best, so only this one counts
		for j, change := range k.local.newton(0).change {
			if change != 0 {
				k.slope += k.local.Hessian[p.index*len(start)+j] * change
			}
		}
	}
	if finite(k.value) && k.ending != endless {
		p.knots = append(p.knots, k)
	}
	return k
}

// place returns theta with the quantity set to a value, if it is a parameter.
func (p *profile) place(theta []float64, at float64) []float64 {
	if p.derived != nil {
		return theta
	}
	return with(theta, p.index, at)
}

// neighbours returns the nearest knot on the way from the peak to a value, and the nearest other one, or nil.
func (p *profile) neighbours(at float64) (from, other *knot) {
	top := p.knots[0].at
	from = &p.knots[0]
	for i := range p.knots {
		k := &p.knots[i]
		if (k.at-top)*(at-k.at) >= 0 && math.Abs(at-k.at) <= math.Abs(at-from.at) {
			from = k
		}
	}
	for i := range p.knots {
		k := &p.knots[i]
		if k.at != from.at && (other == nil || math.Abs(at-k.at) < math.Abs(at-other.at)) {
			other = k
		}
	}
	return from, other
}

// predict returns the best of some guesses at the parameters of a knot, or nil if log L exists at none.
func (p *profile) predict(at float64) []float64 {
	from, other := p.neighbours(at)
	var guesses [][]float64
	if p.tangent != nil && from == &p.knots[0] {
		guesses = append(guesses, p.move(from.theta, p.tangent, at-from.at))
	} else if other != nil {
		guesses = append(guesses, along(from.theta, other.theta, (at-from.at)/(other.at-from.at)))
	}
	if other != nil && at*from.at > 0 && at*other.at > 0 {
		guesses = append(guesses, byPowerLaw(from, other, at))
	}
	guesses = append(guesses, slices.Clone(from.theta))
	var best []float64
	highest := math.Inf(-1)
	for _, guess := range guesses {
		for j, parameter := range p.Parameters {
			guess[j] = clamp(guess[j], parameter.Lower, parameter.Upper)
			if p.held[j] {
				guess[j] = from.theta[j]
			}
		}
		guess = p.place(guess, at)
		value := p.value(guess)
		if p.derived != nil {
			value -= p.stiffness(at) / 2 * math.Pow(p.derived.Value(guess)-at, 2)
		}
		if value > highest {
			best, highest = guess, value
		}
		if p.tangent != nil && highest > from.value-3 {
			break // good enough, near a regular peak
		}
	}
	return best
}

// byPowerLaw extends the line through two knots on logarithmic axes, as suits parameters that multiply.
func byPowerLaw(from, other *knot, at float64) []float64 {
	share := math.Log(at/from.at) / math.Log(other.at/from.at)
	guess := along(from.theta, other.theta, share)
	for j, x := range from.theta {
		if x*other.theta[j] > 0 {
			guess[j] = x * math.Pow(other.theta[j]/x, share)
		}
	}
	return guess
}

// stiffness is that of a spring which holds a derived quantity near a value.
func (p *profile) stiffness(at float64) float64 {
	return 200 / math.Pow(max(math.Abs(at-p.knots[0].at), p.unit), 2)
}

// constrain maximises log L while the derived quantity has a value, by the augmented Lagrangian method.
// A spring pulls the quantity; wherever that ends is a point of the profile, whose slope is the spring's force.
func (p *profile) constrain(start []float64, at float64) knot {
	from, _ := p.neighbours(at)
	pull := &spring{Objective: p.objective, quantity: p.derived, stiffness: p.stiffness(at)}
	pulled := p.holding()
	pulled.objective = pull
	slope, lastMiss := from.slope, math.Inf(1)
	if !finite(slope) {
		slope = 0
	}
	for range 15 {
		pull.anchor = at - slope/pull.stiffness
		end := pulled.ascend(start, 200, 0.01)
		if !finite(end.value) || end.ending == endless {
			return knot{point: end, at: at, slope: math.NaN()}
		}
		if end.ending == summit {
			end = pulled.polish(end)
		}
		reached := p.derived.Value(end.theta)
		slope, start = pull.stiffness*(reached-pull.anchor), end.theta
		miss := math.Abs(at - reached)
		if miss*math.Abs(slope) < 1e-4 && miss < 1e-4*max(math.Abs(at-p.knots[0].at), p.unit) {
			end.value = p.value(end.theta) + min(0, slope*(at-reached))
			if slope*(at-reached) > 0 && end.value < p.knots[0].value-1e-3 {
				end.value += slope * (at - reached)
			}
			return knot{point: end, at: at, slope: slope}
		}
		if miss > lastMiss/10 {
			pull.stiffness *= 10
		}
		lastMiss = miss
	}
	return knot{point: point{value: math.Inf(-1)}, at: at, slope: math.NaN()}
}

// spring is log L − stiffness·(quantity − anchor)²/2.
type spring struct {
	Objective
	quantity          Objective
	anchor, stiffness float64
}

func (s *spring) Value(theta []float64) float64 {
	stretch := s.quantity.Value(theta) - s.anchor
	return s.Objective.Value(theta) - s.stiffness*stretch*stretch/2
}

func (s *spring) Slopes(theta []float64, directions [][]float64) Slopes {
	sum, quantity := s.Objective.Slopes(theta, directions), s.quantity.Slopes(theta, directions)
	if !finite(sum.Value) || !finite(quantity.Value) {
		return Slopes{Value: math.Inf(-1)}
	}
	stretch, size := quantity.Value-s.anchor, len(sum.Gradient)
	sum.Value -= s.stiffness * stretch * stretch / 2
	for k, first := range quantity.Gradient {
		sum.Gradient[k] -= s.stiffness * stretch * first
		for l, second := range quantity.Gradient {
			sum.Hessian[k*size+l] -= s.stiffness * (first*second + stretch*quantity.Hessian[k*size+l])
		}
	}
	return sum
}

// ruler measures the way from a centre so that equal steps cover ever greater distances, or come
// ever closer to a pivot.
type ruler struct {
	centre float64
	size   float64 // the distance of a step of 1, at first
	pivot  float64 // NaN if there is none
}

func (r ruler) at(t float64) float64 {
	if math.IsNaN(r.pivot) {
		return r.centre + r.size*math.Sinh(t)
	}
	if r.centre < r.pivot {
		t = -t
	}
	return r.pivot + (r.centre-r.pivot)*math.Exp(t)
}

// mark is the inverse of at. It is NaN beyond the pivot.
func (r ruler) mark(x float64) float64 {
	if math.IsNaN(r.pivot) {
		return math.Asinh((x - r.centre) / r.size)
	}
	t := math.Log((x - r.pivot) / (r.centre - r.pivot))
	if r.centre < r.pivot {
		return -t
	}
	return t
}

// rate is the derivative of at.
func (r ruler) rate(t float64) float64 {
	if math.IsNaN(r.pivot) {
		return r.size * math.Cosh(t)
	}
	return math.Abs(r.at(t) - r.pivot)
}
