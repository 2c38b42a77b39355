package iid

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// Moments returns the arguments of the normal, gamma, Weibull or beta distribution that has the mean
// and the variance of x, with the divisor n. It returns nil if there is none, and for any other family.
func Moments(family dist.Family, x []float64) []float64 {
	if len(x) < 2 {
		return nil
	}
	mean, variance := stat.PopMeanVariance(x, nil)
	var theta []float64
	switch family {
	case dist.Normal:
		theta = []float64{mean, math.Sqrt(variance)}
	case dist.Gamma:
		theta = []float64{mean * mean / variance, mean / variance}
	case dist.Beta:
		sum := mean*(1-mean)/variance - 1
		theta = []float64{mean * sum, (1 - mean) * sum}
	case dist.Weibull:
		shape := weibullShape(variance / (mean * mean))
		theta = []float64{shape, mean / math.Gamma(1+1/shape)}
	default:
		return nil
	}
	if !family.Valid(dist.Args{theta[0], theta[1]}) {
		return nil
	}
	return theta
}

// weibullShape solves Γ(1 + 2/k)/Γ(1 + 1/k)² − 1 = variance/mean² for k. The left side falls as k grows.
func weibullShape(relativeVariance float64) float64 {
	const least, most = 0.01, 1e6
	tooLarge := func(shape float64) bool {
		first, _ := math.Lgamma(1 + 1/shape)
		second, _ := math.Lgamma(1 + 2/shape)
		return math.Expm1(second-2*first) < relativeVariance
	}
	if tooLarge(least) || !tooLarge(most) {
		return math.NaN()
	}
	return bisect(least, most, tooLarge)
}

// bisect returns the last point, on the way from one end to the other, at which a condition is as at the first.
func bisect(from, to float64, holds func(float64) bool) float64 {
	const halvings = 64
	atFirst := holds(from)
	for range halvings {
		middle := from + (to-from)/2
		if middle == from || middle == to {
			break
		}
		if holds(middle) == atFirst {
			from = middle
		} else {
			to = middle
		}
	}
	return from
}
