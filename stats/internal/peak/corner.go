package peak

import "math"

// roughness looks very closely at log L along one parameter. It finds an edge, a corner, or nothing.
func (e *examination) roughness(j int) Finding {
	theta, value := e.top.theta, e.top.value
	down, up := e.reach(theta, value, j, -1), e.reach(theta, value, j, 1)
	width := max(down, up)
	if !finite(width) {
		width = min(down, up, sizeOf(theta[j]))
	}
	// The second difference goes as the distance at a corner, and as its square on a smooth curve.
	bend := func(distance float64) float64 {
		return 2*value - e.value(with(theta, j, theta[j]-distance)) - e.value(with(theta, j, theta[j]+distance))
	}
	near := max(1e-5*width, 4*epsilon*math.Abs(theta[j]))
	nearBend := bend(near)
	parameter := e.Parameters[j]
	if math.IsInf(nearBend, 1) {
		if theta[j]-near <= parameter.Lower || theta[j]+near >= parameter.Upper {
			return Unsettled // a bound that it only tends to
		}
		return OnEdge
	}
	noise := 4 * epsilon * (math.Abs(value) + e.N)
	if e.top.local != nil && !e.Numeric {
		noise = e.top.local.noise
	}
	if nearBend > 1e-8+10*noise && bend(8*near) < 24*nearBend {
		return AtCorner
	}
	return Unsettled
}

// isSpike reports whether log L rises right up to the last digit of some parameter.
func (s *solver) isSpike(top point) bool {
	if top.ending == summit && top.local.noise < 1e-4 {
		return false
	}
	for _, j := range s.movable() {
		if s.spikeAlong(top, j) {
			return true
		}
	}
	return false
}

func (s *solver) spikeAlong(top point, j int) bool {
	x := top.theta[j]
	fall := func(digits float64) float64 { return top.value - s.value(with(top.theta, j, x+digits*epsilon*x)) }
	// Finite differences give out some digits sooner than exact derivatives.
	if s.Numeric {
		least := min(fall(-0x1p13), fall(0x1p13))
		if least > 0.5 && finite(least) {
			return true
		}
	}
	below, above := fall(-16), fall(16)
	if finite(below) == finite(above) {
		return finite(below) && min(below, above) > 0.5
	}
	// Against a wall, a pole falls by as much over each factor of distance. An edge falls in proportion to it.
	away := 1.0
	if finite(below) {
		away = -1
	}
	near, far := fall(away*0x1p10), fall(away*0x1p20)
	return near > 1e-3 && far > 1.2*near && far < 10*near
}

// describeSpike names the parameters that make log L grow without limit.
func (s *solver) describeSpike(top point) *Peak {
	p := s.newPeak(top, Unbounded)
	for _, j := range s.movable() {
		quantity, x := &p.Quantities[j], top.theta[j]
		bound, found := s.pivot(j, x)
		switch {
		case math.Abs(x) > 1e30:
			quantity.Finding = runsTo(x)
		case found && s.shrinks(top, j, bound):
			quantity.Finding, quantity.Value = OnBound, bound
		case s.touchesWall(top.theta, j):
			quantity.Finding = OnEdge
		case s.value(with(top.theta, j, 1.5*x)) > top.value+0.1:
			quantity.Finding = runsTo(x)
		case s.value(with(top.theta, j, x/2)) > top.value+0.1 || s.shrinks(top, j, 0):
			quantity.Finding = RunsToZero
		}
	}
	return p
}

// touchesWall reports whether log L ends within the last digits of a parameter.
func (s *solver) touchesWall(theta []float64, j int) bool {
	nudged := func(digits float64) float64 { return s.value(with(theta, j, theta[j]*(1+digits*epsilon))) }
	return math.IsInf(min(nudged(-16), nudged(16)), -1)
}

// shrinks reports whether a parameter is so near a bound that a factor of 10⁶ leaves it far smaller
// than any other, while log L falls steadily on the way out.
func (s *solver) shrinks(top point, j int, bound float64) bool {
	largest := 1e-30
	for _, x := range top.theta {
		largest = max(largest, math.Abs(x))
	}
	distance := top.theta[j] - bound
	further := s.value(with(top.theta, j, bound+1e3*distance))
	return math.Abs(distance) < 1e-10*largest && finite(further) && further < top.value-1
}
