package regression

import (
	"math"
	"math/rand/v2"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// Noise is the distribution of a residual r.
type Noise int

// The kinds of noise, each with a scale.
const (
	// Normal has the density exp(−r²/2σ²) / (σ√(2π)).
	Normal Noise = iota
	// Laplace has the density exp(−|r|/b) / 2b.
	Laplace
)

func (n Noise) validate() error {
	if n != Normal && n != Laplace {
		return &stats.DomainError{Name: "noise", Value: float64(n), Domain: "{0, 1}"}
	}
	return nil
}

// LogProb returns a residual's term of the log-likelihood, for a scale above 0.
func (n Noise) LogProb(residual, scale float64) float64 {
	z := residual / scale
	if n == Laplace {
		return -math.Abs(z) - math.Log(2*scale)
	}
	return -z*z/2 - math.Log(math.Sqrt2*math.SqrtPi*scale)
}

// Prob returns the density of a residual, for a scale above 0.
func (n Noise) Prob(residual, scale float64) float64 {
	return math.Exp(n.LogProb(residual, scale))
}

// Simulate returns truth(x) plus noise of the given scale, for each x.
func (n Noise) Simulate(truth func(x float64) float64, x []float64, scale float64, src rand.Source) []float64 {
	random := rand.New(src)
	y := make([]float64, len(x))
	for i, v := range x {
		if n == Laplace {
			y[i] = truth(v) + scale*(random.ExpFloat64()-random.ExpFloat64())
		} else {
			y[i] = truth(v) + scale*random.NormFloat64()
		}
	}
	return y
}
