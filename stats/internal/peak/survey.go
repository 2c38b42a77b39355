package peak

import (
	"math"
	"slices"
)

// shape is that of one parameter's profile around the top.
type shape int

const (
	peaked  shape = iota // falls to both sides as the curvature says
	pointed              // falls to both sides, but not so
	mesa                 // level for a stretch, and then falls to both sides
	ridge                // level without end to one side at least, and exactly so
	ramp                 // rises ever more slowly towards a limit
)

func (s shape) isFlat() bool { return s >= mesa }

// verdict is what a survey of one parameter found.
type verdict struct {
	shape  shape
	higher *point      // a better point, which makes the rest void
	equals [][]float64 // points as good as the top
	// For a ramp: where the parameter tends, the last point on the way, and which parameters
	// changed at every step of it.
	limit         float64
	farthest      []float64
	farthestMoves []bool
}

// walk follows a profile to one side while it does not fall.
type walk struct {
	side   float64
	next   float64 // the mark of the next step
	level  []knot  // the steps that did not fall, from the top
	fallen *knot   // the step that did
	ended  bool    // at a bound
	rising bool    // the last step still gained
}

func (w *walk) last() knot { return w.level[len(w.level)-1] }

func (w *walk) open() bool { return w.fallen == nil && !w.ended }

// walled reports whether the walk was level up to where log L ends.
func (w *walk) walled() bool { return w.ended || w.fallen != nil && !finite(w.fallen.value) }

// surveyor walks the profile of one parameter.
type surveyor struct {
	*profile
	scale     ruler
	best      knot
	tolerance float64
}

// The marks on a surveyor's ruler up to which it walks: factors of 20 and of 10¹³.
const nearMark, farMark = 3, 30

// survey finds the shape of the profile of parameter j. What seems level in steps of one size may
// be a ramp in steps of one factor, or the reverse, so a level profile is walked both ways.
func (e *examination) survey(s *solver, j int) verdict {
	scale := s.surveyRuler(e.top, j)
	first := e.surveyAlong(s, j, scale)
	x := e.top.theta[j]
	if _, repelled := s.pivot(j, x); first.shape != ridge && first.shape != mesa || repelled || x == 0 {
		return first
	}
	other := ruler{centre: x, pivot: 0}
	if scale.pivot == 0 {
		other = ruler{centre: x, size: math.Abs(x), pivot: math.NaN()}
	}
	if second := e.surveyAlong(s, j, other); second.shape == ramp || second.higher != nil {
		return second
	}
	return first
}

func (e *examination) surveyAlong(s *solver, j int, scale ruler) verdict {
	v := &surveyor{profile: s.newProfile(e.top, j), scale: scale, tolerance: 10 * e.top.tolerance()}
	v.best = v.knots[0]
	stdError, first := math.NaN(), 0.05
	if q := e.top.local; q != nil && q.concave && slices.Contains(q.free, j) {
		stdError = 0
		for _, direction := range q.root() {
			stdError = math.Hypot(stdError, direction[j])
		}
		first = min(first, max(0.1, 3*math.Sqrt(v.tolerance))*stdError/v.scale.rate(0))
		if stdError*q.scale[slices.Index(q.free, j)] > s.mostInflation() {
			stdError = math.NaN()
		}
	} else if width := s.width(e.top, j); width > 0 && (s.Rough || s.isLevelAlong(e.top, j, width/20)) {
		first = min(first, 0.05*width/v.scale.rate(0))
	}
	down := &walk{side: -1, next: first, level: v.knots[:1:1]}
	up := &walk{side: 1, next: first, level: v.knots[:1:1]}
	v.follow(down, nearMark)
	v.follow(up, nearMark)
	if down.fallen == nil && up.fallen == nil {
		v.follow(down, farMark)
		v.follow(up, farMark)
	}
	return v.judge(down, up, stdError)
}

// surveyRuler measures a parameter by factors, unless it is near zero for the width of its peak.
func (s *solver) surveyRuler(top point, j int) ruler {
	x := top.theta[j]
	if bound, found := s.pivot(j, x); found {
		return ruler{centre: x, pivot: bound}
	}
	width := s.width(top, j)
	parameter := s.Parameters[j]
	switch {
	case finite(width) && (width > math.Abs(x) || s.onBound(top.theta, j)) && width > 0:
		return ruler{centre: x, size: width, pivot: math.NaN()}
	case x == 0 || s.onBound(top.theta, j):
		return ruler{centre: x, size: min(sizeOf(x), parameter.Upper-parameter.Lower), pivot: math.NaN()}
	}
	return ruler{centre: x, pivot: 0}
}

// width is the longer of a parameter's two reaches.
func (s *solver) width(top point, j int) float64 {
	return max(s.reach(top.theta, top.value, j, -1), s.reach(top.theta, top.value, j, 1))
}

func (s *solver) isLevelAlong(top point, j int, distance float64) bool {
	x := top.theta[j]
	return s.value(with(top.theta, j, x-distance)) == top.value || s.value(with(top.theta, j, x+distance)) == top.value
}

// follow walks up to a mark, and beyond it while the profile still rises.
func (v *surveyor) follow(w *walk, until float64) {
	parameter := v.Parameters[v.index]
	for w.open() && !v.cancelled() {
		mark := w.side * v.scale.mark(w.last().at)
		if mark >= until && !w.rising || mark >= 2*farMark || !finite(w.next) || v.best.ending == endless {
			return
		}
		at := clamp(v.scale.at(w.side*w.next), parameter.Lower, parameter.Upper)
		if at == w.last().at {
			w.ended = at == parameter.Lower || at == parameter.Upper
			w.next *= 2.5
			if w.next > 2*farMark {
				return
			}
			continue
		}
		k := v.solve(at)
		if !w.rising && v.isLostInRounding(k) {
			w.next = math.Inf(1)
			return
		}
		tolerance := v.toleranceAt(k)
		if !finite(k.value) {
			tolerance = 0
		}
		if k.value < w.last().value-tolerance || k.value < v.knots[0].value-tolerance {
			w.fallen = &k
			return
		}
		w.rising = k.value > w.last().value+tolerance
		w.level = append(w.level, k)
		// Far along a ridge, rounding alone can seem to be a gain.
		if k.value-tolerance > v.best.value-v.toleranceAt(v.best) || k.ending == endless {
			v.best = k
		}
		w.next = min(2.5*w.next, w.next+max(1, w.next/2))
	}
}

// toleranceAt is the least rise or fall that means anything at a knot.
func (v *surveyor) toleranceAt(k knot) float64 {
	tolerance := max(v.tolerance, 10*k.tolerance())
	// Far along a ridge finite differences miss the rounding, so it is foretold from the top.
	if top := v.knots[0].local; v.Numeric && top != nil && k.theta != nil {
		for i, j := range top.free {
			tolerance += min(1, 100*epsilon*math.Abs(k.theta[j])*top.scale[i])
		}
	}
	return tolerance
}

// isLostInRounding reports whether a knot lies so far out that its height says nothing.
func (v *surveyor) isLostInRounding(k knot) bool {
	noisy := k.ending == endless || v.toleranceAt(k) > max(0.1, 1000*v.tolerance)
	return noisy && math.Abs(k.value-v.knots[0].value) < 5
}

func (v *surveyor) judge(down, up *walk, stdError float64) verdict {
	top := v.knots[0]
	if v.best.ending == endless {
		return verdict{higher: &v.best.point}
	}
	for _, w := range []*walk{down, up} {
		if w.open() && w.rising && w.last().value-w.level[len(w.level)-2].value > 1e-2 {
			unbounded := w.last().point
			unbounded.ending = endless
			return verdict{higher: &unbounded}
		}
	}
	if v.best.value > top.value+v.tolerance {
		return verdict{higher: &v.best.point}
	}
	if v.fallsAsCurved(down, up, stdError) || v.fallsAsCurved(up, down, stdError) {
		return verdict{shape: peaked}
	}
	var result verdict
	for _, w := range []*walk{down, up} {
		for _, k := range w.level[1:] {
			if math.Abs(v.scale.mark(k.at)) < 2*nearMark {
				result.equals = append(result.equals, k.theta)
			}
		}
	}
	// A walk that stayed level for long and then fell at a stroke has only run out of digits.
	for _, pair := range [][2]*walk{{down, up}, {up, down}} {
		away, back := pair[0], pair[1]
		if v.wentFar(away) && back.fallen != nil && !v.passesZero(away) && v.fallsGradually(back) {
			v.describeRamp(&result, away)
			return result
		}
	}
	switch {
	case v.wentFar(down) || v.wentFar(up):
		result.shape = ridge
	case len(result.equals) > 0 && (!v.Rough || down.walled() && up.walled()):
		result.shape = mesa
	default: // also a corner whose top is cut off, as is a median between two values
		result.shape, result.equals = pointed, nil
	}
	return result
}

func (v *surveyor) wentFar(w *walk) bool {
	return w.open() || math.Abs(v.scale.mark(w.last().at)) >= nearMark
}

// passesZero reports whether a walk towards 0 could go on level beyond it. Then 0 is no limit.
func (v *surveyor) passesZero(w *walk) bool {
	top := v.knots[0]
	if v.scale.pivot != 0 || w.side*top.at > 0 || !v.Parameters[v.index].Contains(-top.at) {
		return false
	}
	return v.solve(-w.last().at).value > top.value-v.tolerance
}

// fallsAsCurved reports whether a walk fell by about as much as the standard error says,
// and the other did not stay level for much longer.
func (v *surveyor) fallsAsCurved(w, other *walk, stdError float64) bool {
	top := v.knots[0]
	if w.fallen == nil || math.Abs(other.last().at-top.at) > 10*math.Abs(w.fallen.at-top.at) {
		return false
	}
	ratio := math.Sqrt(2*(top.value-w.fallen.value)) * stdError / math.Abs(w.fallen.at-top.at)
	return ratio > 0.5 && ratio < 2
}

// fallsGradually tells a ramp from a ridge that has an end. Beyond the end of a ridge the profile
// falls as a line or a parabola, so from a point that has fallen by d with slope s, going back by 3d/s
// leads onto the level. A ramp is still measurably below it there.
func (v *surveyor) fallsGradually(w *walk) bool {
	top := v.best.value
	least := min(max(1e-3, 1e3*v.tolerance), 0.1)
	inner, outer := v.scale.mark(w.last().at), v.scale.mark(w.fallen.at)
	k, bracketed := *w.fallen, false
	for try := 0; !(top-k.value > least && top-k.value < 30*least); try++ {
		if try == 40 || v.cancelled() {
			return false
		}
		mark := v.scale.mark(k.at)
		switch {
		case top-k.value > least:
			outer, bracketed = mark, true
		case bracketed:
			inner = mark
		default: // not yet far enough down
			inner, outer = mark, mark+w.side*min(2*math.Abs(mark), 4)
		}
		mark = (inner + outer) / 2
		k = v.solve(clamp(v.scale.at(mark), v.Parameters[v.index].Lower, v.Parameters[v.index].Upper))
	}
	fall, mark := top-k.value, v.scale.mark(k.at)
	if fall < v.toleranceAt(k) {
		return false // far along a ridge, where rounding has taken over
	}
	slope := math.Abs(k.slope) * v.scale.rate(mark)
	if !(slope > 0) || v.Numeric {
		nudge := 1e-3 * math.Abs(outer-inner)
		slope = math.Abs(v.solve(v.scale.at(mark-w.side*nudge)).value-k.value) / nudge
	}
	back := mark - w.side*3*fall/slope
	if (back-v.scale.mark(v.best.at))*w.side < 0 {
		return false
	}
	left := top - v.solve(v.scale.at(back)).value
	return left > 3e-4*fall && left < fall/2
}

func (v *surveyor) describeRamp(result *verdict, away *walk) {
	result.shape = ramp
	result.limit = v.scale.at(away.side * math.Inf(1))
	steps := slices.DeleteFunc(slices.Clone(away.level), func(k knot) bool {
		return math.Abs(v.scale.mark(k.at)) > 2*nearMark
	})
	result.farthest = steps[len(steps)-1].theta
	before := steps[max(0, len(steps)-2)].theta
	result.farthestMoves = make([]bool, len(before))
	for i, x := range result.farthest {
		result.farthestMoves[i] = math.Abs(x) > 1.5*math.Abs(before[i])
	}
}
