package special

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/jet"
)

// maxTerms ends a continued fraction. Near the centre of a distribution the
// number of terms grows with its shape, and this many serve shapes up to about 10¹².
const maxTerms = 100_000

// continuedFraction returns b₀ + a₁/(b₁ + a₂/(b₂ + …)) by Lentz's method, with
// its derivatives, or NaN if it does not settle.
func continuedFraction(b0 jet.Jet, term func(n float64) (a, b jet.Jet)) jet.Jet {
	one := jet.Constant(1)
	value, c, d := b0, b0, jet.Constant(0)
	settled := 0
	for n := 1.0; n <= maxTerms && !math.IsNaN(value.Value); n++ {
		a, b := term(n)
		d = one.Div(b.Add(a.Mul(d)))
		c = b.Add(a.Div(c))
		next := value.Mul(c.Mul(d))
		if math.Abs(next.Value-value.Value) > 1e-15*math.Abs(next.Value) {
			settled = 0
		} else {
			settled++
		}
		// At a whole-number shape the value is exact after a few terms, but its derivatives are
		// not. Rounding can keep a derivative near 0 from ever settling, so that wait has an end.
		if settled >= 2 && next.Near(value, 1e-13) || settled > 200 {
			return next
		}
		value = next
	}
	return jet.Constant(math.NaN())
}

// Complement turns the log of a probability P into log(1 − P).
func Complement(logP jet.Jet) jet.Jet {
	odds := 1 / math.Expm1(-logP.Value)
	if odds == 0 {
		return jet.Constant(0)
	}
	if odds > 1e100 { // its square might overflow, and 1 − P is −log P
		return logP.Scale(-1).Log()
	}
	return logP.Apply(Log1mExp(logP.Value), -odds, -odds*(1+odds))
}

// tailOrRest returns the tail, or its complement if rest is set.
func tailOrRest(tail jet.Jet, rest bool) jet.Jet {
	if rest {
		return Complement(tail)
	}
	return tail
}

// certain returns log 1 or log 0.
func certain(yes bool) jet.Jet {
	if yes {
		return jet.Constant(0)
	}
	return jet.Constant(math.Inf(-1))
}

// LogIncompleteGamma returns the log of the probability that a gamma variable
// with shape a and rate 1 lies above x (if upper) or below it.
func LogIncompleteGamma(a, x jet.Jet, upper bool) jet.Jet {
	if x.Value == 0 || math.IsInf(x.Value, 1) {
		return certain(upper == (x.Value == 0))
	}
	if a.Value > 1e7 && math.Abs(x.Value/a.Value-1) < 0.01 {
		return largeGammaTail(a, x, upper)
	}
	isUpper := x.Value > a.Value+1
	if a.Value < smallShape && !isUpper {
		return tailOrRest(smallGammaTail(a, x), upper)
	}
	var fraction jet.Jet
	if isUpper {
		gap := x.Sub(a)
		fraction = continuedFraction(gap.Shift(1), func(n float64) (jet.Jet, jet.Jet) {
			return a.Shift(-n).Scale(n), gap.Shift(2*n + 1)
		})
	} else {
		// γ(a, x) = xᵃ e⁻ˣ / (a − ax/rest), rest = a + 1 + x/(a + 2 − (a+1)x/(a + 3 + 2x/(a + 4 − …)))
		rest := continuedFraction(a.Shift(1), func(n float64) (jet.Jet, jet.Jet) {
			if int(n)%2 == 1 {
				return x.Scale((n + 1) / 2), a.Shift(n + 1)
			}
			return x.Mul(a.Shift(n / 2)).Scale(-1), a.Shift(n + 1)
		})
		fraction = a.Mul(rest.Sub(x).Div(rest))
	}
	return tailOrRest(logGammaKernel(a, x).Sub(fraction.Log()), isUpper != upper)
}

// logGammaKernel returns log(xᵃ e⁻ˣ / Γ(a)).
func logGammaKernel(a, x jet.Jet) jet.Jet {
	return stirlingTerm(a).Sub(deviance(a, x, x.Sub(a))).Shift(-LogSqrt2Pi)
}

// stirlingTerm returns ½ log a − δ(a).
func stirlingTerm(a jet.Jet) jet.Jet {
	x := a.Value
	first, second := StirlingSlopes(x)
	return a.Apply(0.5*math.Log(x)-StirlingError(x), 0.5/x-first, -0.5/(x*x)-second)
}

// deviance is [Deviance] with derivatives.
func deviance(x, mean, gap jet.Jet) jet.Jet {
	if math.Abs(gap.Value) < 0.5*x.Value {
		ratio := gap.Div(x)
		u := ratio.Value
		return x.Mul(ratio.Apply(-Log1pMinus(u), u/(1+u), 1/((1+u)*(1+u))))
	}
	return x.Mul(x.Log().Sub(mean.Log())).Add(gap)
}

// largeGammaTail is the saddle-point form Φ(r + log(u/r)/r) of Barndorff-Nielsen,
// expanded in μ = x/a − 1. Its relative error is of the order of a^(−3/2).
func largeGammaTail(a, x jet.Jet, upper bool) jet.Jet {
	mu := x.Sub(a).Div(a)
	// 2(μ − log(1+μ))/μ² = 2/2 − 2μ/3 + 2μ²/4 − …
	series := jet.Constant(0)
	for k := 10.0; k >= 2; k-- {
		series = series.Mul(mu).Scale(-1).Shift(2 / k)
	}
	root := a.Sqrt()
	correction := mu.Scale(-1.0 / 36).Shift(1.0 / 3).Add(mu.Mul(mu).Scale(7.0 / 810)).Div(root)
	z := root.Mul(mu).Mul(series.Sqrt()).Add(correction)
	if upper {
		z = z.Scale(-1)
	}
	return z.Apply(LogNormalCDF(z.Value))
}

// LogIncompleteBeta returns the log of the probability that a beta(a, b) variable
// lies above x (if upper) or below it. The caller passes y = 1 − x, which it
// may know to more digits than the subtraction gives.
func LogIncompleteBeta(a, b, x, y jet.Jet, upper bool) jet.Jet {
	if x.Value == 0 || y.Value == 0 {
		return certain(upper == (x.Value == 0))
	}
	if x.Value*(b.Value+1) > y.Value*(a.Value+1) {
		a, b, x, y, upper = b, a, y, x, !upper
	}
	if a.Value < smallShape {
		return tailOrRest(smallBetaTail(a, b, x), upper)
	}
	// The continued fraction of DiDonato and Morris (1992), ACM TOMS 18, 360–373.
	sum := a.Add(b)
	lambda := a.Mul(y).Sub(b.Mul(x))
	first := a.Div(a.Shift(1)).Mul(lambda.Shift(1))
	fraction := continuedFraction(first, func(n float64) (jet.Jet, jet.Jet) {
		below := a.Shift(2*n - 1)
		shared := b.Shift(-n).Mul(x).Scale(n).Div(below)
		numerator := shared.Mul(a.Shift(n - 1).Div(below)).Mul(sum.Shift(n - 1).Mul(x))
		last := lambda.Add(y.Scale(n)).Shift(n + 1)
		return numerator, shared.Shift(n).Add(a.Shift(n).Div(a.Shift(2*n + 1)).Mul(last))
	})
	kernel := stirlingTerm(a).Add(stirlingTerm(b)).Sub(stirlingTerm(sum)).Shift(-LogSqrt2Pi)
	kernel = kernel.Sub(deviance(a, sum.Mul(x), lambda.Scale(-1))).Sub(deviance(b, sum.Mul(y), lambda))
	return tailOrRest(kernel.Sub(fraction.Log()), upper)
}
