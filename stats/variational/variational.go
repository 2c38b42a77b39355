// Package variational sets variational inference (VI) beside exact EM, on a model whose
// posterior is known:
//
//	z₁, z₂ ~ N(0, 1)    x ~ N(θ(z₁ + z₂), 1)    θ ≥ 0
//
// Each observation has its own z. For any q over z, ELBO = log L − KL(q ‖ posterior).
// The posterior correlates z₁ and z₂. A q that may do so too closes the gap, and VI finds
// the MLE. A mean-field q leaves a gap that grows with θ, so its estimate is too small.
package variational

import (
	"math"
	"math/rand/v2"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Gaussian is a normal distribution over (z₁, z₂).
type Gaussian struct {
	Mean        [2]float64
	Sigma       [2]float64 // the standard deviations, above 0
	Correlation float64    // in (−1, 1)
}

// Prior returns N(0, I).
func Prior() Gaussian { return Gaussian{Sigma: [2]float64{1, 1}} }

// Validate returns an error unless every field is in its domain.
func (q Gaussian) Validate() error {
	if sigma := min(q.Sigma[0], q.Sigma[1]); !(sigma > 0) {
		return &stats.DomainError{Name: "sigma", Value: sigma, Domain: "(0, ∞)"}
	}
	if !(math.Abs(q.Correlation) < 1) {
		return &stats.DomainError{Name: "correlation", Value: q.Correlation, Domain: "(-1, 1)"}
	}
	return em.CheckFinite(q.Mean[0], q.Mean[1], q.Sigma[0], q.Sigma[1])
}

// Ellipse returns the one-standard-deviation ellipse, as [stats.Ellipse] does.
func (q Gaussian) Ellipse() (major, minor, angle float64) {
	c := q.covariance()
	return stats.Ellipse(c.a, c.b, c.d)
}

// Entropy returns ½ log det(2πeΣ).
func (q Gaussian) Entropy() float64 {
	return math.Log(2*math.Pi*math.E) + math.Log(q.Sigma[0]*q.Sigma[1]) + math.Log1p(-q.Correlation*q.Correlation)/2
}

// KL returns KL(q ‖ p).
func KL(q, p Gaussian) float64 {
	c, precision := q.covariance(), p.covariance().inverse()
	gap := [2]float64{q.Mean[0] - p.Mean[0], q.Mean[1] - p.Mean[1]}
	pulled := precision.times(gap)
	quadratic := precision.a*c.a + 2*precision.b*c.b + precision.d*c.d + gap[0]*pulled[0] + gap[1]*pulled[1]
	return max(0, quadratic/2-1+p.Entropy()-q.Entropy())
}

// Posterior returns p(z | x, θ).
func Posterior(theta, x float64) Gaussian {
	u := theta * theta
	mean, sigma := theta*x/(1+2*u), math.Sqrt((1+u)/(1+2*u))
	return Gaussian{[2]float64{mean, mean}, [2]float64{sigma, sigma}, -u / (1 + u)}
}

// LogLikelihood returns Σ log p(x | θ), where x ~ N(0, 1 + 2θ²).
func LogLikelihood(theta float64, x ...float64) float64 {
	return summarise(x).logLikelihood(theta)
}

// ELBO returns E_q[log p(x, z | θ)] + the entropy of q, for one observation. It needs no
// posterior.
func ELBO(theta, x float64, q Gaussian) float64 {
	return summarise([]float64{x}).elbo(State{Theta: theta, base: q})
}

// Sample draws n observations. A longer sample from the same seed begins with the shorter one.
func Sample(theta float64, n int, src rand.Source) []float64 {
	rng, x := rand.New(src), make([]float64, max(n, 0))
	for i := range x {
		x[i] = theta*(rng.NormFloat64()+rng.NormFloat64()) + rng.NormFloat64()
	}
	return x
}

// Method is a way to choose q.
type Method int

// The methods.
const (
	// ExactEM sets q to the posterior.
	ExactEM Method = iota
	// Full improves a q that is free to correlate. Its best is the posterior.
	Full
	// MeanField improves a q in which z₁ and z₂ are independent.
	MeanField
)

// BestQ returns the q with the highest ELBO for one observation. The mean-field one has
// the posterior's mean and its conditional variances, so it is too narrow.
func (m Method) BestQ(theta, x float64) Gaussian {
	q := Posterior(theta, x)
	if m == MeanField {
		sigma := 1 / math.Hypot(1, theta)
		q.Sigma, q.Correlation = [2]float64{sigma, sigma}, 0
	}
	return q
}

// BestELBO returns the ELBO of all the observations, each with its best q.
func (m Method) BestELBO(theta float64, x ...float64) float64 {
	gap := KL(m.BestQ(theta, 0), Posterior(theta, 0)) // the same for every x
	return LogLikelihood(theta, x...) - float64(len(x))*gap
}

// Estimate returns the θ at which [Method.BestELBO] peaks, in closed form. Except for
// [MeanField], it is the MLE.
func (m Method) Estimate(x []float64) (float64, error) {
	s, err := check(x)
	if err != nil || s.square <= 1 {
		return 0, err
	}
	if m == MeanField { // the root of (1 + 2θ²)² = (1 + θ²)·mean(x²)
		return math.Sqrt((s.square - 4 + math.Sqrt(s.square)*math.Sqrt(s.square+8)) / 8), nil
	}
	return math.Sqrt((s.square - 1) / 2), nil
}

// symmetric is the matrix [a b; b d].
type symmetric struct {
	a, b, d float64
}

func (q Gaussian) covariance() symmetric {
	return symmetric{q.Sigma[0] * q.Sigma[0], q.Correlation * q.Sigma[0] * q.Sigma[1], q.Sigma[1] * q.Sigma[1]}
}

func (s symmetric) inverse() symmetric {
	det := s.a*s.d - s.b*s.b
	return symmetric{s.d / det, -s.b / det, s.a / det}
}

func (s symmetric) times(v [2]float64) [2]float64 {
	return [2]float64{s.a*v[0] + s.b*v[1], s.b*v[0] + s.d*v[1]}
}
