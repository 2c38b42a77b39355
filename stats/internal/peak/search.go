package peak

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

const (
	largeRows   = 4000 // above this, starts are tried on a sample
	sampleRows  = 1000
	searchSteps = 80
	finalSteps  = 1000
	// searchWork bounds a search, in rows times passes. It is a count, so that results do not depend on a clock.
	searchWork = 3e7
)

// Settings says how to search.
type Settings struct {
	Hint     []float64 // NaN where there is none
	Held     []bool    // these keep their hints
	Local    bool      // search only if the climb from the hint does not end well
	Seed     uint64
	Progress func(stats.Progress)
}

// candidate is the end of one or more climbs, with the path of the first.
type candidate struct {
	point
	path  []Visit
	count int
	order int // in which it was found
}

// Visit is a point on the way up.
type Visit struct {
	Theta []float64
	Value float64
}

// Find returns the highest maximum that it can find, diagnosed.
func Find(ctx context.Context, problem *Problem, settings Settings) (*Peak, error) {
	s := newSolver(ctx, problem, settings.Held)
	if settings.Local && finite(s.value(settings.Hint)) {
		s.testBounds(settings.Hint)
		s.local = true
		peak := s.choose([]candidate{s.try(settings.Hint, searchSteps, 0.01)}, settings.Hint)
		if peak.Status.ordinary() || s.cancelled() {
			return peak, ctx.Err()
		}
		s.local = false
	}
	candidates := s.searchOnSample(settings)
	if len(candidates) == 0 {
		candidates = s.search(settings)
	}
	if s.cancelled() {
		return nil, ctx.Err()
	}
	if len(candidates) == 0 {
		return nil, s.noStart(settings)
	}
	return s.choose(candidates, settings.Hint), ctx.Err()
}

// try ascends from a start, and keeps the path.
func (s *solver) try(start []float64, steps int, softness float64) candidate {
	c := candidate{count: 1}
	s.record = func(theta []float64, value float64) {
		if len(c.path) == 0 || value > c.path[len(c.path)-1].Value {
			c.path = append(c.path, Visit{theta, value})
		}
	}
	c.point = s.ascend(start, steps, softness)
	s.record = nil
	return c
}

// search climbs from many starts. It stops early if they agree.
func (s *solver) search(settings Settings) []candidate {
	rng := rand.New(rand.NewPCG(settings.Seed, 0x6d6c65))
	starts := s.newStarter(settings, rng)
	count := float64(len(s.Parameters))
	workPerPass := (float64(s.Rows) + 30) * max(1, count/4) * max(1, count/40)
	var candidates []candidate
	wanted, done, steps, begun := starts.least, 0, 0, *s.passes
	for attempt := 0; done < wanted && attempt < wanted+50 && !s.cancelled(); attempt++ {
		if done >= 2 && float64(*s.passes-begun)*workPerPass > searchWork {
			break
		}
		start := starts.next(attempt)
		if start == nil {
			continue
		}
		if done == 0 {
			s.testBounds(start)
		}
		end := s.try(start, searchSteps, 0.2*math.Pow(0.1, float64(done%3)))
		candidates = s.merge(candidates, end)
		steps += len(end.path)
		done++
		if len(s.movable()) == 0 {
			break
		}
		wanted = starts.least * startsFactor(candidates)
		if settings.Progress != nil {
			settings.Progress(stats.Progress{Starts: done, PlannedStarts: max(done, wanted), Steps: steps})
		}
	}
	s.known = nil
	return candidates
}

// startsFactor grows with the number of different heights found, and is greater while the best is rare.
func startsFactor(candidates []candidate) int {
	heights, bestCount := 0, 0
	var best, last *candidate
	for i := range candidates {
		c := &candidates[i]
		if best == nil && c.ending != endless {
			best = c
		}
		if best != nil && best.value-c.value < 1e-4+best.tolerance() {
			bestCount += c.count
		}
		if last == nil || c.ending != endless && last.value-c.value > 1e-4+c.tolerance() {
			heights, last = heights+1, c
		}
	}
	factor := min(2*heights-1, 6)
	if heights > 1 && bestCount < 4 {
		factor *= 3
	}
	return factor
}

// merge adds a candidate to a list, which is kept with the highest first.
func (s *solver) merge(candidates []candidate, c candidate) []candidate {
	for i, other := range candidates {
		if same(other.point, c.point) {
			candidates[i].count += c.count
			return candidates
		}
	}
	if c.ending == summit && !s.Rough {
		s.known = append(s.known, c.local)
	}
	c.order = len(candidates)
	candidates = append(candidates, c)
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.value, a.value) })
	return candidates
}

// same reports whether two climbs ended at one point.
func same(a, b point) bool {
	if a.ending == endless || b.ending == endless {
		return a.ending == b.ending
	}
	if math.Abs(a.value-b.value) > 10*a.tolerance() {
		return false
	}
	if a.ending == summit && b.ending == summit && slices.Equal(a.local.free, b.local.free) {
		return a.local.fall(b.theta) < 1e-3+10*a.tolerance()
	}
	return slices.EqualFunc(a.theta, b.theta, func(x, y float64) bool { return math.Abs(x-y) <= 1e-5*math.Abs(x) })
}

// searchOnSample searches on some of the rows of large data, and climbs from the best ends on all of them.
// It returns nothing if the sample was a poor guide.
func (s *solver) searchOnSample(settings Settings) []candidate {
	size := max(sampleRows, 20*len(s.Parameters))
	if s.Rows <= max(largeRows, 2*size) {
		return nil
	}
	sample := s.onSample(size, settings.Seed)
	ends := slices.DeleteFunc(sample.search(settings), func(c candidate) bool { return c.ending == endless })
	s.repelsBelow, s.repelsAbove = sample.repelsBelow, sample.repelsAbove
	var candidates []candidate
	const most = 5
	for i, end := range ends[:min(len(ends), most)] {
		behind := ends[0].value - end.value
		if i > 0 && len(candidates) > 0 && behind > 15 {
			break
		}
		if s.Rows >= 50*size && end.ending == summit { // a larger sample saves a step on all the rows
			larger := s.onSample(s.Rows/10, settings.Seed)
			larger.repelsBelow, larger.repelsAbove = s.repelsBelow, s.repelsAbove
			if nearer := larger.climb(end.theta, 2); nearer.local != nil && nearer.local.concave {
				end.point = nearer
			}
		}
		c := s.try(end.theta, searchSteps, 0.01)
		if math.IsInf(c.value, -1) { // some row outside the sample is impossible there
			start := s.rescue(end.theta, 30)
			if start == nil {
				continue
			}
			c = s.try(start, searchSteps, 0.01)
		}
		candidates = s.merge(candidates, c)
	}
	s.known = nil
	if len(candidates) == 0 || candidates[0].stationary() || s.Rough {
		return candidates
	}
	for _, c := range s.search(settings) {
		candidates = s.merge(candidates, c)
	}
	s.known = nil
	return candidates
}

// onSample returns a solver for one random row from each of some equal stretches.
func (s *solver) onSample(size int, seed uint64) *solver {
	rng := rand.New(rand.NewPCG(seed, 0x726f7773))
	rows, weights := make([]int, size), make([]float64, size)
	for k := range rows {
		rows[k] = k*s.Rows/size + rng.IntN(s.Rows/size)
		weights[k] = s.Weight(rows[k])
	}
	if s.Weights == nil {
		weights = nil
	}
	return newSolver(s.ctx, s.Subset(rows, weights), s.held)
}

// choose diagnoses the best candidate. An ordinary maximum is preferred to a spike.
func (s *solver) choose(candidates []candidate, hint []float64) *Peak {
	s.finish(candidates)
	// A climb that ran out of digits no higher than the others has only strayed along a ridge.
	if i := slices.IndexFunc(candidates, candidate.stationary); i > 0 && candidates[0].value < candidates[i].value+1 {
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.ending == endless })
	}
	var spike, chosen *Peak
	for i := 0; i < len(candidates) && chosen == nil; i++ {
		c := preferred(candidates[i:], hint)
		if spike != nil && (c.ending == endless || i > 8 && c.ending != summit) {
			continue
		}
		peak := s.diagnose(c.point)
		peak.setPath(c.path)
		if peak.Status != Unbounded {
			chosen = peak
		} else if spike == nil {
			spike = peak
		}
	}
	if chosen == nil {
		return spike
	}
	if spike != nil && !chosen.Status.ordinary() && chosen.Status != Unidentified {
		return spike
	}
	chosen.Spike = spike != nil
	if chosen.Status.ordinary() {
		chosen.Others = s.otherMaxima(candidates, chosen)
	}
	return chosen
}

// finish lets the best few of the climbs that ran out of steps go on.
func (s *solver) finish(candidates []candidate) {
	left := 3
	for i := range candidates {
		c := &candidates[i]
		if c.ending == endless {
			continue
		}
		if c.ending == outOfSteps && !s.Rough {
			steps := int(clamp(searchWork/10/float64(s.Rows), searchSteps, finalSteps))
			more := s.try(c.theta, steps, 0.01)
			c.point, c.path = more.point, append(c.path, more.path[min(1, len(more.path)):]...)
		}
		left--
		if left == 0 {
			break
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.value, a.value) })
}

// preferred picks among the candidates that are as good as the first. It takes the one nearest to the hint.
// With no hint it takes the one with the fewest negative values, and then the one found first.
func preferred(candidates []candidate, hint []float64) candidate {
	first := candidates[0]
	ties := []candidate{first}
	for _, c := range candidates[1:] {
		if first.value-c.value <= first.tolerance() && (c.ending == first.ending || c.stationary()) {
			ties = append(ties, c)
		}
	}
	// Far along a ridge few digits are left, so such an end serves only if there is no other.
	least := slices.MinFunc(ties, func(a, b candidate) int { return cmp.Compare(a.noise(), b.noise()) }).noise()
	ties = slices.DeleteFunc(ties, func(c candidate) bool { return c.noise() > max(100*least, 1e-11) })
	sizes := make([]float64, len(hint))
	for j := range sizes {
		sizes[j] = math.Abs(hint[j])
		for _, c := range ties {
			if hint[j] == 0 {
				sizes[j] = max(sizes[j], math.Abs(c.theta[j]), tiny)
			}
		}
	}
	cost := func(c candidate) (distance, negatives float64) {
		for j, x := range c.theta {
			if !math.IsNaN(hint[j]) {
				distance = math.Hypot(distance, (x-hint[j])/sizes[j])
			}
			if x < 0 {
				negatives++
			}
		}
		return distance, negatives
	}
	return slices.MinFunc(ties, func(a, b candidate) int {
		distanceA, negativesA := cost(a)
		distanceB, negativesB := cost(b)
		return cmp.Or(cmp.Compare(distanceA, distanceB), cmp.Compare(negativesA, negativesB),
			cmp.Compare(a.order, b.order))
	})
}

// otherMaxima lists the other candidates that are true local maxima, the highest first.
func (s *solver) otherMaxima(candidates []candidate, chosen *Peak) []Visit {
	const most = 10
	var others []Visit
	for _, c := range candidates {
		if c.ending != summit || same(chosen.top, c.point) || len(others) == most {
			continue
		}
		if len(s.doubtfulDirections(c.local)) == 0 {
			others = append(others, Visit{c.theta, c.value})
		}
	}
	return others
}
