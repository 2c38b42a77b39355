// Package coin is maximum likelihood for the simplest model: k heads in n
// independent tosses, each of which shows heads with probability p.
//
// A function that returns no error expects a valid [Count] and probabilities in
// [0, 1]; [Count.Validate] checks a count from outside.
// The logarithm of an impossible event is −Inf.
package coin

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// maxTosses is the largest count up to which floating point holds every integer.
const maxTosses int64 = 1 << 53

// Count is the outcome of an experiment: k = Heads in n = Tosses.
type Count struct {
	Heads, Tosses int
}

// Validate returns a [stats.DomainError] unless 0 ≤ Heads ≤ Tosses ≤ 2⁵³.
func (c Count) Validate() error {
	if c.Tosses < 0 || int64(c.Tosses) > maxTosses {
		return &stats.DomainError{Name: "tosses", Value: float64(c.Tosses), Domain: fmt.Sprintf("[0, %d]", maxTosses)}
	}
	if c.Heads < 0 || c.Heads > c.Tosses {
		return &stats.DomainError{Name: "heads", Value: float64(c.Heads), Domain: fmt.Sprintf("[0, %d]", c.Tosses)}
	}
	return nil
}

// validateProbability returns a [stats.DomainError] unless 0 ≤ p ≤ 1.
func validateProbability(p float64) error {
	if p >= 0 && p <= 1 {
		return nil
	}
	return &stats.DomainError{Name: "p", Value: p, Domain: "[0, 1]"}
}

// Toss draws the outcome of n tosses, in a time that does not grow with n.
func Toss(n int, p float64, src rand.Source) Count {
	if n == 0 || p == 0 || p == 1 {
		return Count{Heads: n * int(p), Tosses: n}
	}
	return Count{Heads: int(distuv.Binomial{N: float64(n), P: p, Src: src}.Rand()), Tosses: n}
}

// sides returns the numbers of heads and tails.
func (c Count) sides() (heads, tails float64) {
	return float64(c.Heads), float64(c.Tosses - c.Heads)
}

// Estimate is the maximum of the likelihood.
type Estimate struct {
	P             float64 // k/n
	StdError      float64 // √(P(1−P)/n)
	LogLikelihood float64
	Tosses        int
}

// Summary implements [stats.Fitted]. Each toss is an observation.
func (e Estimate) Summary() stats.Summary {
	return stats.Summary{LogLikelihood: e.LogLikelihood, Parameters: 1, N: float64(e.Tosses)}
}

// Fit returns the maximum likelihood estimate. With no tosses the likelihood is
// flat, and the error is a [stats.TooFewError].
func (c Count) Fit() (Estimate, error) {
	if err := c.Validate(); err != nil {
		return Estimate{}, err
	}
	if c.Tosses == 0 {
		return Estimate{}, &stats.TooFewError{Have: 0, Need: 1}
	}
	heads, tails := c.sides()
	n := heads + tails
	return Estimate{
		P:             heads / n,
		StdError:      math.Sqrt(heads*tails/n) / n,
		LogLikelihood: logPeak(heads, tails),
		Tosses:        c.Tosses,
	}, nil
}

// LogLikelihood returns log L(p) = log[C(n,k) pᵏ (1−p)ⁿ⁻ᵏ].
func (c Count) LogLikelihood(p float64) float64 {
	heads, tails := c.sides()
	return logPeak(heads, tails) - drop(heads, tails, p)
}

// Likelihood returns L(p), which is also the binomial probability P(K = k | p).
func (c Count) Likelihood(p float64) float64 { return math.Exp(c.LogLikelihood(p)) }

// RelativeLikelihood returns L(p) as a share of its maximum.
func (c Count) RelativeLikelihood(p float64) float64 {
	heads, tails := c.sides()
	return math.Exp(-drop(heads, tails, p))
}

// SequenceLogProb returns k log p + (n−k) log(1−p), the logarithm of the
// probability of one particular order of the heads and tails.
func (c Count) SequenceLogProb(p float64) float64 {
	heads, tails := c.sides()
	return times(heads, math.Log(p)) + times(tails, math.Log1p(-p))
}

// SequenceProduct returns pᵏ (1−p)ⁿ⁻ᵏ by plain floating-point multiplication.
// It underflows to 0 below about 10⁻³²⁴, which is the reason to work in logarithms.
//
// Deprecated: This serves only the app's own plots. It stays, but will not be improved.
func (c Count) SequenceProduct(p float64) float64 {
	return power(p, c.Heads) * power(1-p, c.Tosses-c.Heads)
}

// power multiplies n factors x by repeated squaring. One factor at a time would
// stick at the smallest subnormal number, which any x above ½ rounds back to.
func power(x float64, n int) float64 {
	product := 1.0
	for ; n > 0; n /= 2 {
		if n%2 == 1 {
			product *= x
		}
		x *= x
	}
	return product
}

// Score returns the slope of log L, k/p − (n−k)/(1−p). It is infinite where L is 0.
func (c Count) Score(p float64) float64 {
	heads, tails := c.sides()
	return over(heads, p) - over(tails, 1-p)
}

// Information returns the observed information k/p² + (n−k)/(1−p)², the downward
// curvature of log L. It is infinite where L is 0.
func (c Count) Information(p float64) float64 {
	heads, tails := c.sides()
	return over(heads, p*p) + over(tails, (1-p)*(1-p))
}

// FisherInformation returns n/(p(1−p)), the mean of the observed information.
// It is infinite for a coin that always falls the same way.
func FisherInformation(n int, p float64) float64 { return over(float64(n), p*(1-p)) }

// Spread returns √(p(1−p)/n) for n ≥ 1: the standard deviation of the estimate,
// which attains the Cramér–Rao bound.
func Spread(n int, p float64) float64 { return math.Sqrt(p * (1 - p) / float64(n)) }

// NormalLimit returns, at x, the normal density that the estimate follows for
// large n. It needs n ≥ 1 and 0 < p < 1.
func NormalLimit(n int, p, x float64) float64 {
	return distuv.Normal{Mu: p, Sigma: Spread(n, p)}.Prob(x)
}

// Area integrates L(p) over [0, 1] numerically. The exact value is 1/(n+1), not 1:
// a likelihood is not a distribution over p.
func (c Count) Area() float64 {
	const (
		negligible = 45 // a fall of log L beyond which nothing is left to add
		nodes      = 64
	)
	// The mirror image has the same area, and floating point is finer near 0.
	c.Heads = min(c.Heads, c.Tosses-c.Heads)
	hill := c.within(negligible)
	return quad.Fixed(c.Likelihood, hill.Low, hill.High, nodes, quad.Legendre{}, 0)
}
