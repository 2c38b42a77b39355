package special

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// LogNormalCDF returns log Φ(z) with its first and second derivatives.
func LogNormalCDF(z float64) (value, first, second float64) {
	if z < -8 {
		// Laplace's continued fraction: φ(z)/Φ(z) = x + 1/(x + 2/(x + 3/(x + …))) with x = −z.
		excess := 0.0
		for k := 24.0; k >= 1; k-- {
			excess = k / (excess - z)
		}
		first = excess - z
		return -z*z/2 - LogSqrt2Pi - math.Log(first), first, -first * excess
	}
	if z > 40 {
		return 0, 0, 0
	}
	smaller := math.Erfc(math.Abs(z)/math.Sqrt2) / 2
	density := math.Exp(-z*z/2 - LogSqrt2Pi)
	if z > 0 {
		value, first = math.Log1p(-smaller), density/(1-smaller)
	} else {
		value, first = math.Log(smaller), density/smaller
	}
	return value, first, -first * (z + first)
}

// NormalQuantile returns Φ⁻¹(p), for p in [0, 1].
func NormalQuantile(p float64) float64 { return mathext.NormalQuantile(p) }

// Log1mExp returns log(1 − eˣ), for x ≤ 0.
func Log1mExp(x float64) float64 {
	if x > -math.Ln2 {
		return math.Log(-math.Expm1(x))
	}
	return math.Log1p(-math.Exp(x))
}

// LogCLogLog returns log(1 − exp(−eᵗ)) with its first and second derivatives. It
// is the log probability of an event whose cumulative hazard is eᵗ.
func LogCLogLog(t float64) (value, first, second float64) {
	hazard := math.Exp(t)
	switch {
	case hazard < 1e-4:
		square := hazard * hazard
		return t - hazard/2 + square/24, 1 - hazard/2 + square/12, -hazard/2 + square/6 - square*square/180
	case hazard > 745:
		return 0, 0, 0
	}
	first = hazard / math.Expm1(hazard)
	return Log1mExp(-hazard), first, first * (1 - hazard - first)
}
