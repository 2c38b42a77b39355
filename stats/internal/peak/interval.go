package peak

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Profile traces the profile likelihood of one quantity from a peak.
type Profile struct {
	*profile
	peak         *Peak
	finding      Finding
	lower, upper float64
}

// Profile begins the profile of a parameter or, counting on after them, of a derived quantity.
func (p *Peak) Profile(ctx context.Context, quantity int) *Profile {
	s := p.solver(ctx)
	trace := &Profile{peak: p, finding: p.Quantities[quantity].Finding, lower: math.Inf(-1), upper: math.Inf(1)}
	if count := len(p.Theta); quantity < count {
		trace.profile = s.newProfile(p.top, quantity)
		trace.lower, trace.upper = s.Parameters[quantity].Lower, s.Parameters[quantity].Upper
	} else {
		derived := s.Derived[quantity-count].New()
		trace.profile = &profile{solver: s, derived: derived, knots: []knot{{point: p.top, at: derived.Value(p.Theta)}}}
	}
	trace.unit = p.Quantities[quantity].StdError()
	if trace.unit > 0 {
		trace.tangent = combine(p.Quantities[quantity].Loadings, p.Root)
		for j := range trace.tangent {
			trace.tangent[j] /= trace.unit * trace.unit
		}
	} else {
		trace.unit = trace.unitWithoutCurvature()
	}
	return trace
}

func (p *Profile) unitWithoutCurvature() float64 {
	top := p.knots[0]
	if statusOf[p.finding] == NoMaximum {
		return sizeOf(top.at) / 10
	}
	if p.derived == nil {
		down, up := p.reach(top.theta, top.value, p.index, -1), p.reach(top.theta, top.value, p.index, 1)
		for _, unit := range []float64{max(down, up), min(down, up)} {
			if finite(unit) && unit > 0 {
				return unit
			}
		}
	}
	return sizeOf(top.at) / 10
}

// At returns the profile log-likelihood at a value, with the parameters that attain it.
func (p *Profile) At(value float64) Visit {
	if !(value >= p.lower && value <= p.upper) {
		return Visit{Value: math.Inf(-1)}
	}
	// Far from every knot a climb could end on a lower ridge, so go there in stages.
	scale := p.ruler()
	from, _ := p.neighbours(value)
	begin, end := scale.mark(from.at), scale.mark(value)
	if stages := math.Ceil(math.Abs(end - begin)); finite(stages) {
		stages = min(stages, 12)
		for stage := 1.0; stage < stages; stage++ {
			p.solve(scale.at(begin + (end-begin)*stage/stages))
		}
	}
	k := p.solve(value)
	if k.ending == endless {
		k.value = math.Inf(1)
	}
	return Visit{k.theta, k.value}
}

// Better returns a higher peak if the profile has come across one, and else nil.
func (p *Profile) Better() *Peak {
	best := slices.MaxFunc(p.knots, func(a, b knot) int { return cmp.Compare(a.value, b.value) })
	if best.value >= p.peak.Value+100*p.peak.top.tolerance() {
		return p.peak.ImproveFrom(p.ctx, best.theta)
	}
	if p.peak.Status != Regular || p.finding != Determined {
		return nil
	}
	// A knot that is far higher than the curvature leads one to expect may lie on the side of another peak.
	shareOfFall := func(k knot) float64 {
		z := (k.at - p.knots[0].at) / p.unit
		return (p.peak.Value - k.value + 0.1) / (z*z/2 + 0.1)
	}
	best = slices.MinFunc(p.knots, func(a, b knot) int { return cmp.Compare(shareOfFall(a), shareOfFall(b)) })
	if shareOfFall(best) > 0.2 {
		return nil
	}
	return p.peak.ImproveFrom(p.ctx, best.theta)
}

func (p *Profile) ruler() ruler {
	scale := ruler{centre: p.knots[0].at, size: 2 * p.unit, pivot: math.NaN()}
	if p.derived == nil {
		if bound, found := p.pivot(p.index, scale.centre); found {
			scale.pivot = bound
		}
	}
	return scale
}

// End returns where, to one side (−1 or 1), the root of twice the fall of the profile reaches z.
// If it never does, the end is that of the range, which may be infinite. It is NaN if the search fails.
func (p *Profile) End(side, z float64) float64 {
	scale, top := p.ruler(), p.knots[0]
	bound := p.upper
	if side < 0 {
		bound = p.lower
	}
	if top.at == bound || p.finding == runsTo(side) {
		return bound
	}
	if p.finding == RunsToZero && side*top.at < 0 {
		return 0
	}
	// Marks on the ruler count away from the peak. The end lies between inner and outer.
	type mark struct{ t, root float64 }
	inner, outer := mark{}, mark{t: math.Inf(1)}
	last := side * scale.mark(bound) // +Inf for a bound that is never reached
	t := min(z*p.unit/scale.rate(0), 1)
	for try := 0; try < 200 && !p.cancelled(); try++ {
		at := scale.at(side * t)
		if t >= last {
			t, at = last, bound
		}
		k := p.solve(at)
		root := math.Sqrt(2 * max(0, top.value-k.value))
		if k.ending == endless {
			root = 0
		}
		if k.local != nil && k.local.Rounding > 0.01 && !finite(outer.t) && root < z+3*math.Sqrt(k.local.Rounding) {
			return bound // the profile was high for as long as its digits lasted
		}
		// Newton's method on the root, which is nearly straight.
		next := t - (z-root)*root/(side*k.slope*scale.rate(side*t))
		if math.Abs(root-z) < 1e-7+top.tolerance() {
			return at
		}
		if math.Abs(root-z) < 2e-4 && math.Abs(next-t) < 1e-3*t && !p.Rough {
			return scale.at(side * next)
		}
		if root < z {
			levelled := t > 12 && math.Abs(root-inner.root) < 1e-3 && (root > 1e-2 || t > 45)
			if t >= last || !finite(outer.t) && (levelled || t > 100) {
				return bound
			}
			inner = mark{t, root}
		} else {
			outer = mark{t, root}
		}
		if !finite(outer.t) {
			if furthest := t + 1 + t/4; !(next > t && next < furthest) {
				next = min(furthest, 4*t)
			}
			t = next
			continue
		}
		near, far := scale.at(side*inner.t), scale.at(side*outer.t)
		if math.Abs(far-near) <= 1e-9*min(p.unit, math.Abs(near)) || outer.t-inner.t < 4*epsilon*(1+inner.t) {
			return near // the profile jumps, or ends
		}
		if !(next > inner.t && next < outer.t) || p.Rough {
			next = inner.t + (outer.t-inner.t)*(z-inner.root)/(outer.root-inner.root)
		}
		if !(next > inner.t && next < outer.t) || try > 5 && try%2 == 0 {
			next = (inner.t + outer.t) / 2
		}
		if inner.t == 0 && !finite(outer.root) {
			next = outer.t / 30 // the peak itself may be the edge
		}
		t = next
	}
	return math.NaN()
}
