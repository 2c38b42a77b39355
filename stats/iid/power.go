package iid

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// Power returns a test's exact chance of rejecting, if the truth is each of some values of θ.
// At Null that is the test's true size.
func (h Hypothesis) Power(test Test, thetas ...float64) []float64 {
	critical, whole := h.Critical(), h.Model.Family.Discrete()
	rejects := func(summary float64) bool {
		if whole {
			summary = math.Round(summary)
		}
		return h.Statistics(summary)[test] > critical
	}
	centre, values := h.Null, h.Model.Values()
	if !h.Model.hasCliff() {
		centre = float64(h.N) * h.Model.atTheta(h.Null).mean
		values.Max *= float64(h.N)
	}
	values.HasMin = values.HasMin && whole // a continuous summary has no chance of lying on its end
	summaries := slices.Concat(h.ladder(centre, values, -1), h.ladder(centre, values, 1))
	slices.Sort(summaries)

	// The verdict changes just above each of the turns. Wald's can do so more than twice.
	var turns []float64
	for i := range summaries[1:] {
		if rejects(summaries[i]) != rejects(summaries[i+1]) {
			turns = append(turns, bisect(summaries[i], summaries[i+1], rejects))
		}
	}
	rejectsLowest := rejects(summaries[0])
	exists := !math.IsNaN(h.Statistics(centre)[test])
	powers := make([]float64, len(thetas))
	for i, theta := range thetas {
		powers[i] = math.NaN()
		if exists && h.Model.Range(0).Contains(theta) {
			powers[i] = h.chanceBetween(turns, rejectsLowest, theta)
		}
	}
	return powers
}

// chanceBetween adds up the chances of every other stretch between the turns, with or without the first.
func (h Hypothesis) chanceBetween(turns []float64, counts bool, theta float64) (chance float64) {
	below := 0.0
	for _, turn := range turns {
		upTo := h.atMost(turn, theta)
		if counts {
			chance += upTo - below
		}
		below, counts = upTo, !counts
	}
	if counts {
		chance += 1 - below
	}
	return chance
}

// Interval returns the values of θ around the estimate that a test would not reject, whatever Null is.
// Both ends are NaN if the test does not exist, or rejects even the estimate.
func (h Hypothesis) Interval(test Test, summary float64) (low, high float64) {
	critical, estimate, allowed := h.Critical(), h.estimate(summary), h.Model.Range(0)
	statistic := func(null float64) float64 {
		h.Null = null
		return h.Statistics(summary)[test]
	}
	rejects := func(null float64) bool { return statistic(null) > critical }
	if rejects(estimate) || h.Model.hasCliff() && test != Ratio {
		return math.NaN(), math.NaN()
	}
	end := func(direction, otherwise float64) float64 {
		nulls := h.ladder(estimate, allowed, direction)
		if first := slices.IndexFunc(nulls, rejects); first > 0 {
			return bisect(nulls[first-1], nulls[first], rejects)
		}
		return otherwise
	}
	return end(-1, allowed.Min), end(1, allowed.Max)
}

// ladder returns points that lead from a centre to the lower (−1) or the upper (+1) end of a range.
// Each is √2 times as near to a finite end as the one before, or √2 times as far on the way to an infinite one.
func (h Hypothesis) ladder(centre float64, within dist.Range, direction float64) []float64 {
	const rungs = 60
	end, hasEnd := within.Max, within.HasMax
	if direction < 0 {
		end, hasEnd = within.Min, within.HasMin
	}
	stride := max(math.Abs(centre), h.Model.Value)
	if stride == 0 {
		stride = 1 / float64(h.N)
	}
	points, factor := []float64{centre}, 1.0
	for range rungs {
		factor *= math.Sqrt2
		if math.IsInf(end, 0) {
			points = append(points, centre+direction*stride*(factor-1))
		} else {
			points = append(points, end+(centre-end)/factor)
		}
	}
	if hasEnd {
		points = append(points, end)
	}
	return points
}
