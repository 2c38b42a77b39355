package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Normal is the normal distribution with mean Mu and standard deviation Sigma > 0.
type Normal struct {
	Mu, Sigma float64
}

// LogProb returns the log-density at x.
func (q Normal) LogProb(x float64) float64 {
	return distuv.Normal{Mu: q.Mu, Sigma: q.Sigma}.LogProb(x)
}

// Entropy returns ½ log(2πeσ²).
func (q Normal) Entropy() float64 { return math.Log(2*math.Pi*math.E)/2 + math.Log(q.Sigma) }

// RunningLogLikelihood returns, for each n, the mean of log q over the first n values.
// On a sample from p it closes in on [NormalMixture.ExpectedLogLikelihood].
//
// Deprecated: This serves only the app's own plots. It stays, but will not be improved.
func (q Normal) RunningLogLikelihood(x []float64) []float64 {
	means, peak, sum := make([]float64, len(x)), q.LogProb(q.Mu), 0.0
	for i, v := range x {
		z := (v - q.Mu) / q.Sigma
		sum += z * z
		means[i] = peak - sum/float64(2*(i+1))
	}
	return means
}

// NormalMixture is a known density Σ wₖ N(μₖ, σₖ²) on the line, for a [Normal] to be
// compared with. Make one with [NewNormalMixture].
type NormalMixture struct {
	weights []float64
	parts   []Normal
	peaks   []float64 // log wₖ N(μₖ | μₖ, σₖ²)
	entropy float64
}

// NewNormalMixture returns the mixture of the parts in proportion to the weights.
func NewNormalMixture(weights []float64, parts []Normal) (NormalMixture, error) {
	if len(weights) != len(parts) {
		return NormalMixture{}, ErrShape
	}
	var p NormalMixture
	total := 0.0
	for _, w := range weights {
		total += w
		if !(w >= 0) {
			return p, &DomainError{Name: "weight", Value: w, Domain: "[0, ∞)"}
		}
	}
	if total == 0 {
		return p, &DomainError{Name: "Σ weights", Value: 0, Domain: "(0, ∞)"}
	}
	for k, part := range parts {
		if !(part.Sigma > 0) {
			return NormalMixture{}, &DomainError{Name: "sigma", Value: part.Sigma, Domain: "(0, ∞)"}
		}
		if !(math.Abs(part.Mu)+part.Sigma+total <= math.MaxFloat64) {
			return NormalMixture{}, ErrNotFinite
		}
		if w := weights[k] / total; w > 0 {
			p.weights, p.parts = append(p.weights, w), append(p.parts, part)
			p.peaks = append(p.peaks, math.Log(w)+part.LogProb(part.Mu))
		}
	}
	for k, part := range p.parts {
		p.entropy -= p.weights[k] * p.logMoments(part)[0]
	}
	return p, nil
}

// LogProb returns the log-density at x.
func (p NormalMixture) LogProb(x float64) float64 { return p.logProbFrom(x, 0) }

// logProbFrom returns the log-density at origin + offset, without rounding that sum.
func (p NormalMixture) logProbFrom(origin, offset float64) float64 {
	logs := slices.Grow(make([]float64, 0, 8), len(p.parts))
	for k, part := range p.parts {
		z := (origin - part.Mu + offset) / part.Sigma
		logs = append(logs, p.peaks[k]-z*z/2)
	}
	return floats.LogSumExp(logs)
}

// Sample draws n values. A longer sample from the same seed begins with the shorter one.
func (p NormalMixture) Sample(n int, src rand.Source) []float64 {
	rng, choice := rand.New(src), distuv.NewCategorical(p.weights, src)
	x := make([]float64, max(n, 0))
	for i := range x {
		part := p.parts[int(choice.Rand())]
		x[i] = part.Mu + part.Sigma*rng.NormFloat64()
	}
	return x
}
