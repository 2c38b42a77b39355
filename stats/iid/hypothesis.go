package iid

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// Test is one of the three classical tests, and its index in a result that has all three.
type Test int

// The tests.
const (
	Ratio Test = iota // 2·(log L(θ̂) − log L(θ₀))
	Wald              // (φ̂ − φ₀)² over the squared standard error of φ̂
	Score             // the squared score at θ₀, over the expected information there
)

// Hypothesis says that θ = Null, in a sample of N values that one number sums up. That is their total for
// the Bernoulli, Poisson, geometric and exponential families and for the normal with a known sd, and
// their largest for the uniform from 0. For any other model the results are NaN.
//
// The summary's distribution is known, so a test's chance of rejecting is exact, and a whole sample is one draw.
type Hypothesis struct {
	Model Model
	N     int
	Null  float64
	// Scale is that of Wald's test. The other two are the same on every scale.
	Scale Scale
	// Level is the confidence level: at 0.95 a test rejects above 3.84, by the χ² rule.
	Level float64
}

// Summary returns the number that sums up a sample, which must not be empty.
func (h Hypothesis) Summary(x []float64) float64 {
	if h.Model.hasCliff() {
		return slices.Max(x)
	}
	return floats.Sum(x)
}

// Critical returns the statistic above which a test rejects.
func (h Hypothesis) Critical() float64 {
	z := special.NormalQuantile((1 - h.Level) / 2)
	return z * z
}

// PValue returns the chance that χ² with 1 degree of freedom is above a statistic.
func PValue(statistic float64) float64 { return math.Erfc(math.Sqrt(statistic / 2)) }

// Statistics returns the statistic of each test. Where the estimate has a standard error of 0, Wald's is +Inf.
// The uniform has only the ratio.
func (h Hypothesis) Statistics(summary float64) [3]float64 {
	n := float64(h.N)
	if h.Model.hasCliff() {
		ratio := math.Inf(1)
		if summary <= h.Null {
			ratio = 2 * n * math.Log(h.Null/summary)
		}
		return [3]float64{ratio, math.NaN(), math.NaN()}
	}
	mean, null := summary/n, h.Model.atTheta(h.Null)
	estimate := h.estimate(summary)
	best := h.Model.atTheta(estimate)

	slope, _ := h.Scale.derivatives(estimate)
	width := (h.Scale.Of(estimate) - h.Scale.Of(h.Null)) * slope // in the units of θ
	wald := n * best.information * width * width
	if estimate == h.Null || math.IsInf(h.Scale.Of(estimate), 0) {
		wald = 0 // at an infinite φ̂, its standard error has grown faster still
	}
	return [3]float64{
		Ratio: max(n*(h.Model.deviance(mean, null.mean)-h.Model.deviance(mean, best.mean)), 0),
		Wald:  wald,
		Score: n * (mean - null.mean) * (mean - null.mean) / null.variance,
	}
}

// estimate returns θ̂.
func (h Hypothesis) estimate(summary float64) float64 {
	mean := summary / float64(h.N)
	switch h.Model.Family {
	case dist.Uniform:
		return summary
	case dist.Exponential:
		return 1 / mean
	case dist.Geometric:
		return 1 / (1 + mean)
	}
	if h.Model.NonNegative {
		return max(mean, 0)
	}
	return mean
}

// observation describes one value: its mean and variance, and its expected information about θ.
type observation struct{ mean, variance, information float64 }

func (m Model) atTheta(theta float64) observation {
	switch {
	case m.Family == dist.Bernoulli:
		return observation{theta, theta * (1 - theta), 1 / (theta * (1 - theta))}
	case m.Family == dist.Poisson:
		return observation{theta, theta, 1 / theta}
	case m.Family == dist.Geometric:
		return observation{(1 - theta) / theta, (1 - theta) / (theta * theta), 1 / (theta * theta * (1 - theta))}
	case m.Family == dist.Exponential:
		return observation{1 / theta, 1 / (theta * theta), 1 / (theta * theta)}
	case m.Family == dist.Normal && m.Known == "sd":
		return observation{theta, m.Value * m.Value, 1 / (m.Value * m.Value)}
	}
	return observation{math.NaN(), math.NaN(), math.NaN()}
}

// deviance returns twice what log L loses for each value, if values whose mean is y are given the mean mu.
func (m Model) deviance(y, mu float64) float64 {
	switch m.Family {
	case dist.Bernoulli:
		return 2 * (logRatio(y, mu) + logRatio(1-y, 1-mu))
	case dist.Poisson:
		return 2 * (logRatio(y, mu) - (y - mu))
	case dist.Geometric:
		return 2 * (logRatio(y, mu) - logRatio(1+y, 1+mu))
	case dist.Exponential:
		return 2 * (y/mu - 1 - math.Log(y/mu))
	}
	return (y - mu) * (y - mu) / (m.Value * m.Value)
}

// logRatio returns a·log(a/b), which is 0 at a = 0.
func logRatio(a, b float64) float64 {
	if a == 0 {
		return 0
	}
	return a * math.Log(a/b)
}

// total returns the distribution of the total of N values.
func (h Hypothesis) total(theta float64) (dist.Family, dist.Args) {
	n := float64(h.N)
	switch h.Model.Family {
	case dist.Bernoulli:
		return dist.Binomial, dist.Args{n, theta}
	case dist.Poisson:
		return dist.Poisson, dist.Args{n * theta}
	case dist.Geometric:
		return dist.NegBinomial, dist.Args{n * (1 - theta) / theta, n}
	case dist.Exponential:
		return dist.Gamma, dist.Args{n, theta}
	}
	one := h.Model.atTheta(theta)
	return dist.Normal, dist.Args{n * one.mean, math.Sqrt(n * one.variance)}
}

// Draw returns the summary of a new sample, drawn at any theta.
func (h Hypothesis) Draw(rng *rand.Rand, theta float64) float64 {
	if h.Model.hasCliff() {
		return theta * math.Pow(1-rng.Float64(), 1/float64(h.N))
	}
	family, args := h.total(theta)
	return family.Rand(rng, args)
}

// atMost returns the chance at theta that the summary is at most the given one.
func (h Hypothesis) atMost(summary, theta float64) float64 {
	if h.Model.hasCliff() {
		return math.Pow(min(summary/theta, 1), float64(h.N))
	}
	family, args := h.total(theta)
	if family.Discrete() {
		summary = math.Round(summary)
	}
	return math.Exp(family.Log(dist.AtMost, summary, args))
}
