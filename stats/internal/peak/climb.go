package peak

import (
	"math"
	"slices"
)

// ending says why a climb stopped.
type ending int

const (
	outOfSteps ending = iota
	stalled           // no step helps, although the slope is not zero
	level             // the slope is zero, but log L is not strictly concave
	summit            // the slope is zero, and log L is concave
	endless           // log L rose until floating point gave out
)

// point is where a climb ended.
type point struct {
	theta  []float64
	value  float64
	ending ending
	local  *quadratic // nil if there are no derivatives
}

func (p point) stationary() bool { return p.ending == summit || p.ending == level }

// tolerance is the least difference in log L that means anything at this point.
func (p point) tolerance() float64 {
	tolerance := 1e-7 + 1e-14*math.Abs(p.value)
	if p.local != nil {
		tolerance += min(10*p.local.noise, 0.2)
	}
	return tolerance
}

// noise estimates the rounding error of the value. It is +Inf where there are no derivatives to tell.
func (p point) noise() float64 {
	if p.local == nil {
		return math.Inf(1)
	}
	return p.local.noise
}

func (q *quadratic) end(why ending) point {
	return point{theta: q.theta, value: q.Value, ending: why, local: q}
}

// negligible is the gain at which a climb is over.
func (q *quadratic) negligible() float64 { return clamp(4*q.noise, 1e-9, 1e-2) }

// climb goes uphill by damped Newton steps.
func (s *solver) climb(start []float64, steps int) point {
	slopes := s.slopes(start, nil)
	here := s.expand(start, slopes)
	if here == nil {
		return withoutSlopes(start, slopes.Value)
	}
	damper := damper{relief: 3}
	for range steps {
		if s.record != nil {
			s.record(here.theta, here.Value)
		}
		if s.outOfDigits(here) {
			return here.end(endless)
		}
		if known := s.knownSummit(here); known != nil {
			return known.end(summit)
		}
		var theta []float64
		if full := here.newton(0); full.gain > here.negligible() {
			theta, slopes = s.advance(here, full, &damper)
			if theta == nil {
				return here.end(stalled)
			}
		} else if here.concave {
			return here.end(summit)
		} else {
			theta, slopes = s.leaveSaddle(here)
			if theta == nil {
				return here.end(level)
			}
		}
		next := s.expand(theta, slopes)
		if next == nil {
			return withoutSlopes(theta, slopes.Value)
		}
		if next.noise > max(1e4*here.noise, next.Value-here.Value, 1e-6) {
			return here.end(level) // a leap along a ridge, whose gain is only rounding
		}
		here = next
	}
	return here.end(outOfSteps)
}

func withoutSlopes(theta []float64, value float64) point {
	if math.IsInf(value, 1) {
		return point{theta: theta, value: value, ending: endless}
	}
	return point{theta: theta, value: value, ending: stalled}
}

// damper keeps the damping from one step to the next.
type damper struct {
	damping float64
	relief  float64 // divides the damping after a good step, and grows while steps are good
}

// advance returns a higher point with its slopes, or nil.
func (s *solver) advance(here *quadratic, full step, d *damper) ([]float64, Slopes) {
	for try := range 40 {
		proposal := full
		if d.damping > 0 {
			proposal = here.newton(d.damping)
		}
		if proposal.gain < here.negligible()/100 {
			if try > 0 {
				break
			}
			d.damping, proposal = 0, full
		}
		theta := s.move(here.theta, proposal.change, 1)
		var slopes Slopes
		if try == 0 && d.damping == 0 && here.concave && !s.Numeric {
			slopes = s.slopes(theta, nil) // such a step seldom fails
		} else {
			slopes.Value = s.value(theta)
		}
		if length := s.lengthToBound(here.theta, proposal.change); slopes.Value <= here.Value && length < 1 {
			theta = s.move(here.theta, proposal.change, length*(1+1e-12))
			slopes = Slopes{Value: s.value(theta)}
		}
		if slopes.Value <= here.Value {
			d.damping += proposal.curvature * float64(1+try*try)
			d.relief = 3
			continue
		}
		agreement := (slopes.Value - here.Value) / proposal.gain
		d.adjust(agreement, proposal)
		for length := 2.0; agreement > 1.2 && length <= 8; length *= 2 {
			further := s.move(here.theta, proposal.change, length)
			value := s.value(further)
			if !(value > slopes.Value+here.negligible()) {
				break
			}
			theta, slopes = further, Slopes{Value: value}
		}
		if slopes.Gradient == nil {
			slopes = s.slopes(theta, nil)
		}
		return theta, slopes
	}
	return nil, Slopes{}
}

func (d *damper) adjust(agreement float64, taken step) {
	switch {
	case agreement > 0.7:
		d.damping /= d.relief
		d.relief = min(2*d.relief, 1e3)
		if d.damping < 1e-3*taken.curvature {
			d.damping = 0
		}
	case agreement < 0.2:
		d.damping += taken.curvature / 2
		d.relief = 3
	}
}

// lengthToBound returns the share of a step that reaches the first bound which does not repel.
func (s *solver) lengthToBound(theta, change []float64) float64 {
	length := math.Inf(1)
	for j, x := range theta {
		if change[j] < 0 && !s.repelsBelow[j] && x > s.Parameters[j].Lower {
			length = min(length, (s.Parameters[j].Lower-x)/change[j])
		}
		if change[j] > 0 && !s.repelsAbove[j] && x < s.Parameters[j].Upper {
			length = min(length, (s.Parameters[j].Upper-x)/change[j])
		}
	}
	return length
}

// leaveSaddle returns a higher point along a direction that curves up, or nil.
func (s *solver) leaveSaddle(here *quadratic) ([]float64, Slopes) {
	for length := 1.0; here.upward != nil && length > 1e-3; length /= 5 {
		for _, side := range sides {
			theta := s.move(here.theta, here.upward, side*length)
			if s.value(theta) > here.Value+10*here.negligible() {
				return theta, s.slopes(theta, nil)
			}
		}
	}
	return nil, Slopes{}
}

var sides = [2]float64{-1, 1}

// outOfDigits reports whether log L is still rising at the end of floating point, or has
// become so narrow that a row is fitted to the last digit.
func (s *solver) outOfDigits(q *quadratic) bool {
	for _, j := range q.free {
		size := math.Abs(q.theta[j])
		curvature := math.Abs(q.Hessian[j*len(q.theta)+j])
		if !s.softened && !s.Numeric && 8*epsilon*size*math.Sqrt(curvature/s.N) > 1 {
			return true
		}
		bound, found := s.pivot(j, q.theta[j])
		if found {
			size = math.Abs(q.theta[j] - bound)
		}
		if (size > huge || found && size < tiny) && size*math.Abs(q.Gradient[j]) > 1e-3 {
			return true
		}
	}
	return false
}

// knownSummit returns a maximum found before, if the climb has come so near that it must end there.
func (s *solver) knownSummit(here *quadratic) *quadratic {
	if !here.concave || s.softened {
		return nil
	}
	for _, known := range s.known {
		fall := known.Value - here.Value
		if fall < 0 || fall > 0.5 || !slices.Equal(known.free, here.free) {
			continue
		}
		if math.Abs(known.fall(here.theta)-fall) < 0.2*fall {
			return known
		}
	}
	return nil
}

// polish takes full Newton steps, whose gain is too small to see in the value, to get the last digits.
func (s *solver) polish(p point) point {
	for range 4 {
		if p.ending != summit || p.local == nil || !slices.Equal(p.theta, p.local.theta) {
			break
		}
		full := p.local.newton(0)
		if full.gain < 1e-18 {
			break
		}
		if s.Rows > largeRows && full.gain < 1e-8 && !s.Rough && p.local.collinearity > 1e-6 {
			p.theta = s.move(p.theta, full.change, 1) // too short a step to be worth another pass
			break
		}
		next := s.expandAt(s.move(p.theta, full.change, 1))
		if next == nil || !next.concave || next.Value < p.value-p.tolerance() || next.newton(0).gain > full.gain/10 {
			break
		}
		p = next.end(summit)
	}
	return p
}
