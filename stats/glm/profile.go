package glm

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// Interval returns the profile-likelihood interval of Terms[term]: the values at which log L,
// maximised over the other terms, is within χ²/2 of its top. For Normal the cut is set by
// Student's t, which makes the interval exact. The ends are NaN for a term without a standard error.
func (m *Model) Interval(ctx context.Context, term int, level float64) (low, high float64, err error) {
	if term < 0 || term >= len(m.Terms) {
		return 0, 0, stats.ErrShape
	}
	reach, err := m.critical(level)
	if err != nil {
		return 0, 0, err
	}
	t := m.Terms[term]
	if m.Family == Normal || t.State != Estimated {
		return t.Estimate - reach*t.StdError, t.Estimate + reach*t.StdError, nil
	}
	c := &climber{problem: m.problem, here: m.problem.newPoint(), trial: m.problem.newPoint()}
	var ends [2]float64
	for k, side := range []float64{-1, 1} {
		// In these units the Wald interval ends at reach.
		c.r, c.held = m.r, slices.Clone(t.contrast)
		floats.Scale(side/t.StdError, c.held)
		distance, err := m.profileEnd(ctx, c, reach)
		if err != nil {
			return 0, 0, err
		}
		ends[k] = t.Estimate + side*distance*t.StdError
	}
	return ends[0], ends[1], nil
}

// profileEnd finds how far the contrast c.held must rise for the deviance to rise by reach².
// The root of that rise is nearly linear, so Newton's method on it needs few steps.
func (m *Model) profileEnd(ctx context.Context, c *climber, reach float64) (float64, error) {
	inside, outside, distance := 0.0, math.Inf(1), reach
	// The search goes on from the last maximum that it found.
	from, fromDistance, fromR := slices.Clone(m.weights), 0.0, m.r
	for range 200 {
		c.r = fromR
		normal := whiten(c.r, c.held)
		floats.Scale((distance-fromDistance)/floats.Dot(normal, normal), normal)
		floats.AddTo(c.here.weights, from, c.r.BackSubstitute(normal))
		c.evaluate(c.here)
		// Far beyond the end, log L is too steep or too flat for Newton's method.
		if !(c.here.loss-m.loss < 100+10*reach*reach) {
			distance = fromDistance + (distance-fromDistance)/4
			continue
		}
		converged, err := c.climb(ctx, 1e-6)
		if err != nil {
			return 0, err
		}
		if !converged {
			distance = (fromDistance + distance) / 2
			continue
		}
		copy(from, c.here.weights)
		fromDistance, fromR = distance, c.r

		root := math.Sqrt(2 * max(0, c.here.loss-m.loss))
		if root < reach {
			inside = distance
		} else {
			outside = distance
		}
		normal = whiten(c.r, c.held)
		fall := -floats.Dot(normal, whiten(c.r, c.here.score)) / floats.Dot(normal, normal) // of the profile
		next := distance + (reach-root)*root/fall
		switch {
		case root > 0 && math.Abs(next-distance) < 1e-4*distance && math.Abs(reach-root) < 1e-3:
			return next, nil
		case outside-inside < 1e-9*distance:
			return distance, nil
		case next > inside && next < min(outside, 4*distance):
			distance = next
		default:
			distance = min((inside+outside)/2, 4*distance)
		}
	}
	return 0, ErrNotConverged
}
