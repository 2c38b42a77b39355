// Package landscape holds mixtures with so few parameters that their log-likelihood
// can be drawn. [Mirror] shows the lower bound that EM climbs, and a [Surface] shows
// where EM stops, and why.
package landscape

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Options adjusts a run of EM. The zero value runs to convergence.
type Options struct {
	// Steps is the most steps to take. Zero means 2,000.
	Steps int
	// ExactSteps takes just Steps steps, even 0, whether or not the run converges.
	ExactSteps bool
	// Tolerance, if positive, replaces the careful test for convergence by the usual
	// naive one: the run is called converged once a step gains less than this. That can
	// be false, which [Surface.Diagnose] shows.
	Tolerance float64
}

func run[P any](ctx context.Context, problem em.Problem[P], start P, options Options) (stats.Trace[P], error) {
	rule, err := em.Limit(options.Steps, options.ExactSteps, 2000)
	if err != nil {
		return stats.Trace[P]{}, err
	}
	rule.Tolerance = options.Tolerance
	return problem.Run(ctx, start, rule)
}

// logNormal returns log N(z | 0, 1).
func logNormal(z float64) float64 { return -(z*z + math.Log(2*math.Pi)) / 2 }

// split takes the logs a and b of a row's two terms, and returns log(eᵃ + eᵇ) and each
// term's share of that sum.
func split(a, b float64) (logSum float64, shares [2]float64) {
	top := max(a, b)
	if math.IsInf(top, -1) {
		return top, shares
	}
	ratio := math.Exp(min(a, b) - top)
	shares = [2]float64{1 / (1 + ratio), ratio / (1 + ratio)}
	if a < b {
		shares[0], shares[1] = shares[1], shares[0]
	}
	return top + math.Log(1+ratio), shares
}

func checkData(x []float64, need int) error {
	if len(x) < need {
		return &stats.TooFewError{Have: len(x), Need: need}
	}
	for _, v := range x {
		if !(math.Abs(v) < 1e100) {
			return stats.ErrNotFinite
		}
	}
	return nil
}

// Mirror is the mixture w·N(μ, 1) + (1−w)·N(−μ, 1) with some data. Its one parameter is μ.
type Mirror struct {
	x          []float64
	logWeights [2]float64
}

// NewMirror returns the mixture with weight w, in [0, 1], for the data x.
func NewMirror(x []float64, w float64) (Mirror, error) {
	var err error
	if !(w >= 0 && w <= 1) {
		err = &stats.DomainError{Name: "weight", Value: w, Domain: "[0, 1]"}
	}
	return Mirror{slices.Clone(x), [2]float64{math.Log(w), math.Log1p(-w)}}, cmp.Or(err, checkData(x, 1))
}

// terms returns log p(x, component | μ) for the two components.
func (m Mirror) terms(x, mu float64) (a, b float64) {
	return m.logWeights[0] + logNormal(x-mu), m.logWeights[1] + logNormal(x+mu)
}

// LogLikelihood returns log L(μ).
func (m Mirror) LogLikelihood(mu float64) float64 {
	sum := 0.0
	for _, x := range m.x {
		logProb, _ := split(m.terms(x, mu))
		sum += logProb
	}
	return sum
}

// Run climbs by EM from the given μ.
func (m Mirror) Run(ctx context.Context, start float64, options Options) (stats.Trace[float64], error) {
	return run(ctx, em.Problem[float64]{Rows: len(m.x), Step: func(mu float64) em.Update[float64] {
		next := m.EStep(mu).Peak()
		return em.Update[float64]{LogLikelihood: m.LogLikelihood(mu), Next: next, Move: math.Abs(next - mu)}
	}}, start, options)
}

// Bound is the lower bound on log L that an E-step builds at μ_old:
//
//	log L(μ) = Q(μ) + H + KL(μ)
//
// Since KL is never negative and is 0 at μ_old, Q + H touches log L there from below.
type Bound struct {
	model        Mirror
	shares       [][2]float64
	entropy      float64
	peak, summit float64 // Q is the parabola summit − n(μ − peak)²/2
}

// EStep returns the bound that touches log L at old.
func (m Mirror) EStep(old float64) Bound {
	return m.bound(func(x float64) [2]float64 {
		_, r := split(m.terms(x, old))
		return r
	})
}

// EvenBound returns the bound before any E-step, with every row shared evenly between
// the components. Any responsibilities give a bound, but it need not touch log L.
func (m Mirror) EvenBound() Bound {
	return m.bound(func(float64) [2]float64 { return [2]float64{0.5, 0.5} })
}

// Joint returns the two terms, w·N(x | μ, 1) and (1−w)·N(x | −μ, 1), of the density at x.
func (m Mirror) Joint(mu, x float64) [2]float64 {
	a, b := m.terms(x, mu)
	return [2]float64{math.Exp(a), math.Exp(b)}
}

func (m Mirror) bound(responsibilities func(x float64) [2]float64) Bound {
	b := Bound{model: m, shares: make([][2]float64, len(m.x))}
	for i, x := range m.x {
		r := responsibilities(x)
		b.shares[i] = r
		b.entropy -= expect(r, math.Log(r[0]), math.Log(r[1]))
		b.peak += (r[0] - r[1]) * x / float64(len(m.x))
	}
	for i, x := range m.x {
		first, second := m.terms(x, b.peak)
		b.summit += expect(b.shares[i], first, second)
	}
	return b
}

// expect returns r₀·a + r₁·b, where 0·∞ is 0.
func expect(r [2]float64, a, b float64) float64 {
	switch {
	case r[0] == 0:
		return b
	case r[1] == 0:
		return a
	}
	return r[0]*a + r[1]*b
}

// Responsibility returns the probability, under μ_old, that row i came from N(μ, 1).
func (b Bound) Responsibility(i int) float64 { return b.shares[i][0] }

// Q returns Q(μ | μ_old), the expected log-likelihood of the data with their components.
func (b Bound) Q(mu float64) float64 {
	return b.summit - float64(len(b.shares))*(mu-b.peak)*(mu-b.peak)/2
}

// Entropy returns H, the entropy of the responsibilities. It does not depend on μ.
func (b Bound) Entropy() float64 { return b.entropy }

// At returns the bound, Q(μ) + H.
func (b Bound) At(mu float64) float64 { return b.Q(mu) + b.entropy }

// Slope returns the derivative of the bound. At μ_old it is also that of log L.
func (b Bound) Slope(mu float64) float64 { return float64(len(b.shares)) * (b.peak - mu) }

// KL returns the divergence from the responsibilities at μ_old to those at μ.
func (b Bound) KL(mu float64) float64 {
	sum := -b.entropy
	for i, x := range b.model.x {
		first, second := b.model.terms(x, mu)
		logProb, _ := split(first, second)
		sum -= expect(b.shares[i], first-logProb, second-logProb)
	}
	return max(0, sum)
}

// Peak is the M-step: it returns the μ that maximises Q, and with it the bound.
func (b Bound) Peak() float64 { return b.peak }
