package model

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/graph"
)

// familyStart settles the parameters of one family from the rows that are given to it.
type familyStart struct {
	*proposer
	*tree
	y, weights []float64
}

func (s familyStart) settle() {
	if !slices.ContainsFunc(s.args, s.IsOpen) {
		return
	}
	switch s.family {
	case dist.LogNormal:
		s.tree, s.y = &tree{family: dist.Normal, args: s.args}, apply(s.y, math.Log)
		s.settleLocation(0)
	case dist.Normal, dist.Laplace, dist.Cauchy, dist.Gumbel, dist.GEV:
		s.settleLocation(0)
	case dist.Student:
		s.settleLocation(1)
	case dist.Uniform:
		s.settleUniform()
	case dist.Bernoulli, dist.Binomial:
		s.settleTrials()
	case dist.Pareto:
		pooled := s.family.Start(s.y, s.weights)
		s.set(0, pooled[0]/(1+0.1*s.jitter()))
		s.set(1, pooled[1]*s.jitter())
	case dist.Point:
		s.set(0, s.y[s.randomRow(s.weights)])
	default:
		s.settleByMean()
	}
}

// set brings argument k near to one value in all rows.
func (s familyStart) set(k int, value float64) {
	if s.IsOpen(s.args[k]) {
		s.Match(s.args[k], s.constant(value), s.weights)
	}
}

// settleLocation fits the location to the values, and the other arguments to the residuals.
func (s familyStart) settleLocation(at int) {
	location, heavy := s.args[at], isHeavyTailed(s.family)
	switch {
	case !s.IsOpen(location):
	case heavy && s.attempt > 0 && !location.Varies:
		s.set(at, s.y[s.randomRow(s.weights)])
	case s.flat || !location.Varies:
		s.set(at, s.family.Start(s.y, s.weights)[at])
	case heavy && s.attempt%2 == 1 && s.CurvedParameters(location) == 0:
		s.Match(location, s.y, s.fewRows(s.weights, countParameters(location)))
	case heavy && s.attempt%4 == 0:
		s.Match(location, s.y, s.withoutOutliers())
	default:
		s.Match(location, s.y, s.weights)
	}
	residuals := floats.SubTo(make([]float64, len(s.y)), s.y, s.Values(location))
	rest := s.family.Start(residuals, s.weights)
	rest[at+1] = math.Hypot(rest[at+1], rest[at]) // the location may be fixed far from the data
	if heavy || len(s.law.families) > 1 {
		rest[at+1] *= s.jitter()
	}
	if s.family == dist.Student {
		rest[0] *= s.jitter() * s.jitter()
	}
	if s.family == dist.GEV && !s.flat {
		rest[2] = 0.2 * math.Log(s.jitter())
	}
	for k := range s.args {
		s.set(k, rest[k])
	}
}

func countParameters(n *graph.Node) int {
	count := 0
	for _, word := range n.Parameters.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return count
}

// withoutOutliers returns weights that fall with the distance from the median.
func (s familyStart) withoutOutliers() []float64 {
	centre := dist.Cauchy.Start(s.y, s.weights)
	weights := apply(s.y, func(y float64) float64 { return 1 / (1 + math.Pow((y-centre[0])/(3*centre[1]), 4)) })
	return floats.MulTo(weights, weights, s.weights)
}

// shrunk moves each value some way towards a centre, so that none lies on the edge of the range.
func (s familyStart) shrunk(values []float64, centre float64) []float64 {
	share := [...]float64{0.1, 0.5, 0.02, 0.001}[s.attempt%4]
	if s.flat {
		share = 1
	}
	return apply(values, func(x float64) float64 { return x + share*(centre-x) })
}

// settleByMean serves the families of positive values and counts, in which one argument follows the mean.
func (s familyStart) settleByMean() {
	b, pooled := s.builder, s.family.Start(s.y, s.weights)
	centre := s.family.Mean(pooled)
	if s.family == dist.Weibull {
		centre = pooled[1]
	}
	means := s.shrunk(s.y, centre)
	if !slices.ContainsFunc(s.args, func(n *graph.Node) bool { return n.Varies }) {
		means = s.constant(centre)
	}
	follow := func(k int, f func(mean float64) float64) { s.Match(s.args[k], apply(means, f), s.weights) }
	same := func(mean float64) float64 { return mean }
	switch s.family {
	case dist.Exponential:
		follow(0, func(mean float64) float64 { return 1 / mean })
	case dist.Geometric:
		follow(0, func(mean float64) float64 { return 1 / (1 + mean) })
	case dist.Poisson:
		follow(0, same)
	case dist.NegBinomial:
		follow(0, same)
		s.set(1, pooled[1]*s.jitter())
	case dist.Weibull:
		s.set(0, pooled[0]*s.jitter())
		follow(1, same)
	case dist.Gamma:
		if s.Share(s.args[0], s.args[1]) {
			s.MatchRatio(b.Div(s.args[0], s.args[1]), means, s.weights)
		}
		s.set(0, pooled[0]*s.jitter())
		s.Match(s.args[1], floats.DivTo(means, s.Values(s.args[0]), means), s.weights)
	case dist.Beta:
		if s.Share(s.args[0], s.args[1]) {
			s.MatchRatio(b.Div(s.args[0], b.Add(s.args[0], s.args[1])), means, s.weights)
		}
		size := (pooled[0] + pooled[1]) * s.jitter()
		follow(0, func(mean float64) float64 { return size * mean })
		follow(1, func(mean float64) float64 { return size * (1 - mean) })
	}
}

func (s familyStart) settleTrials() {
	trials := s.constant(1)
	if s.family == dist.Binomial {
		s.set(0, (slices.Max(s.y)+1)*(1+0.5*s.jitter()))
		trials = s.Values(s.args[0])
	}
	shares, weights := make([]float64, len(s.y)), make([]float64, len(s.y))
	for row, n := range trials {
		if n > 0 {
			shares[row], weights[row] = min(1, s.y[row]/n), n*s.weights[row]
		}
	}
	total := floats.Sum(weights)
	centre := (floats.Dot(shares, weights) + 0.5) / (total + 1)
	s.Match(s.args[len(s.args)-1], s.shrunk(shares, centre), weights)
}

// settleUniform puts the ends outside all the values.
func (s familyStart) settleUniform() {
	b, ends := s.builder, s.family.Start(s.y, s.weights)
	if s.Share(s.args[0], s.args[1]) {
		middle, target := b.Mul(b.Constant(0.5), b.Add(s.args[0], s.args[1])), s.y
		if !middle.Varies || s.flat {
			target = s.constant(stat.Mean(ends[:2], nil))
		}
		s.MatchRatio(middle, target, s.weights)
		furthest := (ends[1] - ends[0]) / 2
		if middle.Varies && !s.IsOpen(middle) {
			furthest = floats.Distance(s.y, s.Values(middle), math.Inf(1))
		}
		s.Match(b.Sub(s.args[1], s.args[0]), s.constant(furthest*(2+s.jitter())), s.weights)
	}
	margin := 0.1 * (ends[1] - ends[0]) * s.jitter()
	if s.flat {
		margin *= 30
	}
	s.set(0, ends[0]-margin)
	s.set(1, ends[1]+margin)
}
