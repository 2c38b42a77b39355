package coin

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// Beta is a belief about p, with density proportional to p^(A−1) (1−p)^(B−1).
// Beta{1, 1} is flat.
type Beta struct {
	A, B float64
}

// Validate returns a [stats.DomainError] unless A and B are in [10⁻¹², 10¹⁷].
func (b Beta) Validate() error {
	for _, shape := range []float64{b.A, b.B} {
		if !(shape >= 1e-12 && shape <= 1e17) {
			return &stats.DomainError{Name: "prior", Value: shape, Domain: "[1e-12, 1e17]"}
		}
	}
	return nil
}

// Update returns the posterior after the tosses.
func (b Beta) Update(c Count) Beta {
	heads, tails := c.sides()
	return Beta{b.A + heads, b.B + tails}
}

// Mean returns A/(A+B), the probability that the next toss shows heads.
func (b Beta) Mean() float64 { return b.A / (b.A + b.B) }

// Mode returns the p of highest density. There is no single one, and ok is false,
// if the density is flat or rises without bound at both ends.
func (b Beta) Mode() (p float64, ok bool) {
	switch {
	case b.A > 1 && b.B > 1:
		return (b.A - 1) / (b.A + b.B - 2), true
	case b.A < 1 && b.B < 1, b.A == b.B:
		return 0, false
	case b.A < b.B:
		return 0, true
	}
	return 1, true
}

// LogProb returns the logarithm of the density. It is +Inf at p = 0 if A < 1,
// and at p = 1 if B < 1.
func (b Beta) LogProb(p float64) float64 {
	if p == 0 || p == 1 {
		near, far := b.A, b.B
		if p == 1 {
			near, far = far, near
		}
		if near == 1 {
			return math.Log(far)
		}
		return math.Copysign(math.Inf(1), 1-near)
	}
	return b.logKernel(p) - math.Log(p) - math.Log1p(-p)
}

// Prob returns the density at p.
func (b Beta) Prob(p float64) float64 { return math.Exp(b.LogProb(p)) }

// logKernel returns log[p^A (1−p)^B / B(A, B)].
func (b Beta) logKernel(p float64) float64 {
	return math.Log(b.Mean()*b.B) + logPeak(b.A, b.B) - drop(b.A, b.B, p)
}

// Interval returns the credible interval with equal tails at a level such as 0.95.
func (b Beta) Interval(level float64) (Interval, error) {
	if err := b.Validate(); err != nil {
		return Interval{}, err
	}
	if err := validateLevel(level); err != nil {
		return Interval{}, err
	}
	tail := (1 - level) / 2
	return Interval{
		Low:  boundary(0, 1, func(p float64) bool { below, _ := b.tails(p); return below <= tail }),
		High: boundary(1, 0, func(p float64) bool { _, above := b.tails(p); return above <= tail }),
	}, nil
}

// tails returns the probabilities below and above p. Unlike gonum's incomplete
// beta function, it stays accurate after billions of tosses.
func (b Beta) tails(p float64) (below, above float64) {
	kernel := math.Exp(b.logKernel(p))
	// A − (A+B)p, kept exact: for large shapes everything hangs on this difference.
	excess := math.FMA(-b.A-b.B, p, b.A)
	if p > 0.5 {
		excess = math.FMA(b.A+b.B, 1-p, -b.B)
	}
	if excess > 2*p-1 {
		below = times(kernel, 1/betaFraction(b.A, b.B, p, 1-p, excess))
		return below, 1 - below
	}
	above = times(kernel, 1/betaFraction(b.B, b.A, 1-p, p, -excess))
	return 1 - above, above
}

// betaFraction returns xᵃyᵇ / [B(a,b) Iₓ(a,b)] for y = 1−x and excess = ay − bx,
// by Lentz's method on the continued fraction of DiDonato and Morris (1992).
// It converges quickly for x below (a+1)/(a+b+2).
func betaFraction(a, b, x, y, excess float64) float64 {
	const maxTerms = 1 << 22
	value := a * (excess + 1) / (a + 1)
	c, d := value, 0.0
	for m := 1.0; m < maxTerms; m++ {
		before := a + (2*m - 1)
		numerator := (a + (m - 1)) * (a + b + (m - 1)) * m * (b - m) * x * x / (before * before)
		denominator := m + m*(b-m)*x/before + (a+m)*(excess+1+m*(1+y))/(before+2)
		d = 1 / (denominator + numerator*d)
		c = denominator + numerator/c
		value *= c * d
		if !(math.Abs(c*d-1) > 1e-15) {
			break
		}
	}
	return value
}

// BetaThrough returns the belief with a mean in (0, 1) and the given density at that
// mean, which rises with A+B. It keeps A+B between 10⁻⁶ and 10¹².
//
// Deprecated: This serves only the app's own plots. It stays, but will not be improved.
func BetaThrough(mean, density float64) Beta {
	worth := func(tosses float64) Beta { return Beta{mean * tosses, (1 - mean) * tosses} }
	return worth(boundary(1e-6, 1e12, func(tosses float64) bool { return worth(tosses).Prob(mean) <= density }))
}
