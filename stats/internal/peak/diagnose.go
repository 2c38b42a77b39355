package peak

import (
	"math"
	"slices"
)

// diagnose says what kind of point a climb has ended at. If it finds a higher one, it goes on from there.
func (s *solver) diagnose(top point) *Peak {
	for round := range 8 {
		top = s.polish(top)
		if s.Rough || top.ending == stalled {
			top = s.settle(top)
		}
		if top.ending == endless || s.isSpike(top) {
			return s.describeSpike(top)
		}
		e := &examination{solver: s, top: top, findings: make([]Finding, len(top.theta))}
		higher := e.run()
		if s.Numeric && round < 4 && len(e.pinned) > 0 && higher == nil {
			higher = e.pullBack()
		}
		if higher == nil {
			return e.conclude()
		}
		top = *higher
		if top.ending != endless {
			top = s.ascend(top.theta, finalSteps, 0.01)
		}
	}
	return s.newPeak(top, NotConverged)
}

// settle moves a point onto the corner or the wall that it is near.
func (s *solver) settle(top point) point {
	if top.ending == endless || top.ending == summit && len(s.doubtfulDirections(top.local)) == 0 {
		return top
	}
	if s.Rows <= largeRows || s.Numeric {
		top.theta = s.alongEachParameter(top.theta)
		top.value = s.value(top.theta)
	}
	return s.snap(top)
}

// doubtfulDirections returns the directions in which log L does not fall as its curvature promises.
// That is so on a ridge and on a slope that levels out, however concave they seem.
func (s *solver) doubtfulDirections(q *quadratic) [][]float64 {
	directions := q.root()
	if len(directions) > 1 && s.Rows > largeRows && q.collinearity > 1e-6 {
		// With no sign of a ridge, one pass can test all the directions together.
		weights := slices.Repeat([]float64{1 / math.Sqrt(float64(len(directions)))}, len(directions))
		fall := q.Value - s.value(s.move(q.theta, combine(weights, directions), 0.3))
		if math.Abs(fall/0.045-1) < 0.1/float64(len(directions)) {
			return nil
		}
	}
	return slices.DeleteFunc(directions, func(direction []float64) bool {
		if q.inflation(direction) > s.mostInflation() {
			return false
		}
		for _, length := range []float64{0.1, 0.003} {
			length = max(length, min(1, 10*math.Sqrt(q.noise+100*q.Rounding)))
			ahead, behind := s.value(s.move(q.theta, direction, length)), s.value(s.move(q.theta, direction, -length))
			ratio := (2*q.Value - ahead - behind) / (length * length)
			if ratio > 0.7 && ratio < 1.4 && max(ahead, behind) < q.Value {
				return true
			}
		}
		return false
	})
}

// mostInflation bounds a standard error, in units of the parameter's own width. A longer
// direction is mostly its own error, whose curvature is real but means nothing.
func (s *solver) mostInflation() float64 {
	if s.Numeric {
		return 1e7
	}
	return 1e12
}

// examination gathers the evidence about one point.
type examination struct {
	*solver
	top      point
	findings []Finding // of the parameters; Unsettled where nothing speaks against them
	// pinned are the parameters to hold so that the rest have a regular maximum.
	pinned []int
	ridges int
	// equals are other points that are as good as top.
	equals [][]float64
	// limits has, for a parameter that only tends to a bound, that bound.
	limits map[int]float64
}

// run examines the point. It returns a higher one, if it comes across one.
func (e *examination) run() *point {
	e.limits = map[int]float64{}
	for _, j := range e.movable() {
		if e.onBound(e.top.theta, j) {
			e.findings[j] = OnBound
		} else if e.Rough || !e.top.stationary() || e.Numeric {
			e.findings[j] = e.roughness(j)
		}
	}
	var flat []int
	var ramps []verdict
	suspects := e.suspects()
	if len(suspects) > fewParameters {
		e.findStraightRidges()
	}
	for _, j := range suspects {
		if len(suspects) > fewParameters && e.movesAmongEquals(j) {
			e.findings[j], flat = OnRidge, append(flat, j)
			continue
		}
		v := e.survey(e.solver, j)
		if v.higher != nil {
			return v.higher
		}
		if e.note(j, v) {
			flat = append(flat, j)
		}
		if v.shape == ramp {
			ramps = append(ramps, v)
		}
	}
	for _, v := range ramps {
		e.noteCompanions(v)
	}
	if slices.Contains(e.findings, OnRidge) {
		e.slackenLeash()
	}
	e.pin(flat)
	return nil
}

// pin holds flat parameters one by one, until those that are left can no longer move.
func (e *examination) pin(flat []int) {
	for _, j := range flat {
		if slices.Contains(e.pinned, j) {
			continue
		}
		if len(e.pinned) > 0 {
			rest := e.holding(e.pinned...)
			if len(flat) > fewParameters && rest.isRegularAt(e.top.theta) {
				return
			}
			if !e.survey(rest, j).shape.isFlat() {
				continue
			}
		}
		e.pinned = append(e.pinned, j)
		if e.findings[j] == OnRidge {
			e.ridges++
		}
	}
}

// fewParameters is the most suspects whose profiles are all walked, whatever the others have shown.
const fewParameters = 12

// movesAmongEquals reports whether a ridge that was found already moves a parameter by more than its own width.
func (e *examination) movesAmongEquals(j int) bool {
	q := e.top.local
	return q != nil && slices.ContainsFunc(e.equals, func(theta []float64) bool {
		return math.Abs(theta[j]-q.theta[j])*math.Sqrt(math.Abs(q.Hessian[j*len(theta)+j])) > 1
	})
}

func (s *solver) isRegularAt(theta []float64) bool {
	q := s.expandAt(theta)
	return q != nil && q.concave && len(s.doubtfulDirections(q)) == 0
}

func (e *examination) runsOff() bool {
	return slices.ContainsFunc(e.findings, func(f Finding) bool { return statusOf[f] == NoMaximum })
}

// isPiecewiseStraight reports whether a rough log L has no curvature in a parameter, as in a median or a change point.
func (e *examination) isPiecewiseStraight(j int) bool {
	q := e.top.local
	return e.Rough && !e.held[j] && q != nil && q.Hessian[j*len(q.theta)+j] == 0
}

// suspects lists the parameters whose profiles must be looked at.
func (e *examination) suspects() []int {
	var suspects []int
	for j, finding := range e.findings {
		if finding != Unsettled || e.isPiecewiseStraight(j) {
			suspects = append(suspects, j)
		}
	}
	q := e.top.local
	if len(suspects) > 0 {
		q = e.holding(suspects...).expandAt(e.top.theta)
	}
	if q == nil || q.newton(0).gain > 100*q.negligible() {
		return e.movable()
	}
	doubtful := e.doubtfulDirections(q)
	if len(doubtful) == 0 && q.concave {
		quick := e.local || len(suspects) > fewParameters
		if !quick || !e.Rough || !e.isRegularWhenSoftened(e.top.theta) {
			return suspects
		}
		for _, j := range suspects {
			if e.findings[j] == Unsettled {
				e.findings[j] = AtCorner
			}
		}
		return nil
	}
	if len(q.free) <= fewParameters || len(doubtful) == 0 {
		return e.movable()
	}
	for k, j := range q.free {
		takesPart := func(direction []float64) bool {
			return math.Abs(direction[j])*q.scale[k] > 0.01*q.inflation(direction)
		}
		if slices.ContainsFunc(doubtful, takesPart) {
			suspects = append(suspects, j)
		}
	}
	return suspects
}

// note records the shape of one parameter's profile, and reports whether it is flat.
func (e *examination) note(j int, v verdict) bool {
	e.equals = append(e.equals, v.equals...)
	switch v.shape {
	case peaked:
	case pointed:
		if e.findings[j] == Unsettled && (e.Rough || e.Numeric && !e.top.stationary()) {
			e.findings[j] = AtCorner
		}
	case mesa, ridge:
		e.findings[j] = OnRidge
	case ramp:
		e.noteRamp(j, v)
	}
	return v.shape.isFlat()
}

// noteCompanions records which parameters go to infinity along another's ramp.
func (e *examination) noteCompanions(v verdict) {
	for j, far := range v.farthest {
		near := e.top.theta[j]
		if e.findings[j] == OnRidge && math.Abs(far) > 4*math.Abs(near) && far*near > 0 && v.farthestMoves[j] {
			e.findings[j] = runsTo(far)
		}
	}
}

// noteRamp records where a parameter tends.
func (e *examination) noteRamp(j int, v verdict) {
	switch {
	case math.IsInf(v.limit, 0):
		e.findings[j] = runsTo(v.limit)
	case v.limit == e.Parameters[j].Lower || v.limit == e.Parameters[j].Upper:
		e.findings[j], e.limits[j] = OnBound, v.limit
	default:
		e.findings[j] = RunsToZero
	}
}

func runsTo(limit float64) Finding {
	if limit > 0 {
		return RunsUp
	}
	return RunsDown
}
