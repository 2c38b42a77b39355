package iid

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
)

// Scale is a way φ = g(θ) to write a single parameter. All but Natural need θ > 0.
type Scale int

// The scales.
const (
	Natural    Scale = iota // φ = θ
	Reciprocal              // φ = 1/θ
	Logarithm               // φ = log θ
)

// Of returns φ.
func (s Scale) Of(theta float64) float64 {
	switch s {
	case Reciprocal:
		return 1 / theta
	case Logarithm:
		return math.Log(theta)
	}
	return theta
}

// Theta is the inverse of [Scale.Of].
func (s Scale) Theta(phi float64) float64 {
	if s == Logarithm {
		return math.Exp(phi)
	}
	return s.Of(phi)
}

// derivatives returns dθ/dφ and d²θ/dφ².
func (s Scale) derivatives(theta float64) (first, second float64) {
	switch s {
	case Reciprocal:
		return -theta * theta, 2 * theta * theta * theta
	case Logarithm:
		return theta, theta
	}
	return 1, 0
}

// Estimate carries an estimate of θ over to φ. The value and the ends of the likelihood interval
// are invariant. The standard error is |dφ/dθ| times that of θ, by the delta method.
func (s Scale) Estimate(e mle.Estimate) mle.Estimate {
	slope, _ := s.derivatives(e.Value)
	low, high := s.Of(e.Low), s.Of(e.High)
	e.Value, e.StdError = s.Of(e.Value), e.StdError/math.Abs(slope)
	e.Low, e.High = min(low, high), max(low, high)
	return e
}

// Slopes returns the score and the observed information in φ of a likelihood with one parameter.
// Both are NaN where log L is not finite.
func (s Scale) Slopes(l *mle.Likelihood, theta float64) (score, information float64) {
	gradient, curvature := l.Slopes([]float64{theta})
	if gradient == nil {
		return math.NaN(), math.NaN()
	}
	first, second := s.derivatives(theta)
	return gradient[0] * first, curvature[0][0]*first*first - gradient[0]*second
}

// Newton returns the values of θ that the plain rule φ ← φ + score/information visits. The rule has no
// safeguards, so that its failures can be seen; to fit, use [mle.Likelihood.Fit]. The run ends as
// [stats.Diverged] before a step from where log L does not bend down, or to where it is not finite.
func (s Scale) Newton(l *mle.Likelihood, theta float64) stats.Trace[float64] {
	const mostSteps, smallestGain = 30, 1e-12
	run := stats.Trace[float64]{Params: []float64{theta}, LogLikelihood: []float64{l.Value([]float64{theta})}}
	for range mostSteps {
		score, information := s.Slopes(l, theta)
		if information > 0 && score*score/(2*information) < smallestGain {
			run.Stop = stats.Converged
			return run
		}
		theta = s.Theta(s.Of(theta) + score/information)
		logL := l.Value([]float64{theta})
		if !(information > 0) || math.IsInf(logL, 0) {
			run.Stop = stats.Diverged
			return run
		}
		run.Params, run.LogLikelihood = append(run.Params, theta), append(run.LogLikelihood, logL)
	}
	return run
}

// WaldInterval returns the estimate less and plus as many standard errors as a confidence level asks for.
func WaldInterval(e mle.Estimate, level float64) (low, high float64) {
	reach := -special.NormalQuantile((1-level)/2) * e.StdError
	return e.Value - reach, e.Value + reach
}
