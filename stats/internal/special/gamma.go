// Package special holds the special functions that likelihoods need, in forms
// that keep their digits for very large and very small arguments.
package special

import "math"

// LogSqrt2Pi is log √(2π).
const LogSqrt2Pi = 0.91893853320467274178032973640562

// stirlingFrom is where Stirling's series reaches full precision.
const stirlingFrom = 12

// stirlingSeries holds B₂ₖ/(2k(2k−1)), with B the Bernoulli numbers.
var stirlingSeries = [...]float64{
	1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360, 1.0 / 156, -3617.0 / 122400,
}

// LogGamma returns log |Γ(x)|.
func LogGamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}

// StirlingError returns δ(x) = log Γ(x) − (x − ½) log x + x − log √(2π), for x > 0.
// Written with δ, a ratio of gamma functions has no large terms that cancel.
func StirlingError(x float64) float64 {
	if x < stirlingFrom {
		return LogGamma(x) - (x-0.5)*math.Log(x) + x - LogSqrt2Pi
	}
	square := 1 / (x * x)
	sum := 0.0
	for k := len(stirlingSeries) - 1; k >= 0; k-- {
		sum = sum*square + stirlingSeries[k]
	}
	return sum / x
}

// StirlingSlopes returns δ′(x) and δ″(x), for δ as in [StirlingError].
func StirlingSlopes(x float64) (first, second float64) {
	if x < stirlingFrom {
		digamma, trigamma := Polygamma(x)
		return digamma - math.Log(x) + 0.5/x, trigamma - 1/x - 0.5/(x*x)
	}
	square := 1 / (x * x)
	for k := len(stirlingSeries) - 1; k >= 0; k-- {
		power := float64(2*k + 1)
		first = first*square - power*stirlingSeries[k]
		second = second*square + power*(power+1)*stirlingSeries[k]
	}
	return first * square, second * square / x
}

// Polygamma returns the first and second derivatives of log |Γ(x)|. They are NaN
// at the poles 0, −1, −2, …
func Polygamma(x float64) (digamma, trigamma float64) {
	if x <= 0 {
		fraction := x - math.Round(x)
		if fraction == 0 {
			return math.NaN(), math.NaN()
		}
		// Γ(x) Γ(1−x) = π/sin(πx)
		sin, cos := math.Sincos(math.Pi * fraction)
		digamma, trigamma = Polygamma(1 - x)
		return digamma - math.Pi*cos/sin, math.Pi*math.Pi/(sin*sin) - trigamma
	}
	// Γ(x+1) = x Γ(x)
	for ; x < stirlingFrom; x++ {
		inverse := 1 / x
		digamma -= inverse
		trigamma += inverse * inverse
	}
	first, second := StirlingSlopes(x)
	return digamma + math.Log(x) - 0.5/x + first, trigamma + 1/x + 0.5/(x*x) + second
}

// Log1pMinus returns log(1 + x) − x.
func Log1pMinus(x float64) float64 {
	if !(math.Abs(x) < 0.1) {
		return math.Log1p(x) - x
	}
	// log(1+x) = 2(r + r³/3 + r⁵/5 + …) with r = x/(2+x), and 2r − x = −rx.
	r := x / (2 + x)
	s := r * r
	odd := s * (1.0/3 + s*(1.0/5+s*(1.0/7+s*(1.0/9+s*(1.0/11+s*(1.0/13))))))
	return r * (2*odd - x)
}

// LogRatio returns log(x/y) for positive x and y, also where x/y would overflow or underflow.
func LogRatio(x, y float64) float64 {
	ratio := x / y
	if ratio > 1e-300 && ratio < 1e300 {
		return math.Log(ratio)
	}
	return math.Log(x) - math.Log(y)
}

// Deviance returns x log(x/mean) + mean − x, for x ≥ 0. The caller passes
// gap = mean − x, which it may know to more digits than the subtraction gives.
func Deviance(x, mean, gap float64) float64 {
	switch {
	case x == 0 || math.IsInf(mean, 1):
		return mean
	case math.Abs(gap) < 0.1*x:
		return -x * Log1pMinus(gap/x)
	}
	return x*LogRatio(x, mean) + gap
}

// LogBetaKernel returns log(xᵃ yᵇ / B(a, b)), where y = 1 − x.
// The form is that of Loader (2000), "Fast and accurate computation of binomial probabilities".
func LogBetaKernel(a, b, x, y float64) float64 {
	n := a + b
	gap := b*x - a*y
	remainder := StirlingError(n) - StirlingError(a) - StirlingError(b)
	return remainder - Deviance(a, n*x, gap) - Deviance(b, n*y, -gap) + 0.5*math.Log(a/n*b) - LogSqrt2Pi
}

// DigammaRise returns ψ(x+h) − ψ(x) and ψ′(x+h) − ψ′(x), also where h is tiny beside x.
func DigammaRise(x, h float64) (first, second float64) {
	sum := x + h
	lowFirst, lowSecond := StirlingSlopes(x)
	highFirst, highSecond := StirlingSlopes(sum)
	fall := h / sum / x // 1/x − 1/(x+h)
	first = math.Log1p(h/x) + fall/2 + (highFirst - lowFirst)
	second = -fall - fall*(1/x+1/sum)/2 + (highSecond - lowSecond)
	return first, second
}
