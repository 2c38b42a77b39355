package special

import "github.com/likelihoodlab/likelihoodlab/stats/internal/jet"

// smallShape is the shape below which nearly all the probability lies near 0. The
// log of the lower tail is then as small as the shape, and the upper tail needs all its digits.
const smallShape = 1e-3

// smallGammaTail returns the log of xᵃ/Γ(1+a) · (1 + a Σ (−x)ⁿ/(n! (a+n))), for x up to about 1.
func smallGammaTail(a, x jet.Jet) jet.Jet {
	series := smallSeries(a, func(float64) jet.Jet { return x.Scale(-1) })
	return a.Mul(x.Log()).Sub(logGammaRise(jet.Constant(1), a)).Add(series)
}

// smallBetaTail returns the log of xᵃ/(a B(a, b)) · (1 + a Σ (1−b)ₙ xⁿ/(n! (a+n))), for x up to about 1/(b+2).
func smallBetaTail(a, b, x jet.Jet) jet.Jet {
	series := smallSeries(a, func(n float64) jet.Jet { return b.Shift(-n).Mul(x).Scale(-1) })
	return a.Mul(x.Log()).Add(logGammaRise(b, a)).Sub(logGammaRise(jet.Constant(1), a)).Add(series)
}

// smallSeries returns log(1 + a Σ factor(1)·…·factor(n)/(n! (a+n))). The terms must fall like 2⁻ⁿ or faster.
func smallSeries(a jet.Jet, factor func(n float64) jet.Jet) jet.Jet {
	term, sum := jet.Constant(1), jet.Constant(0)
	for n := 1.0; n <= 56; n++ {
		term = term.Mul(factor(n)).Scale(1 / n)
		sum = sum.Add(term.Div(a.Shift(n)))
	}
	return a.Mul(sum).Log1p()
}

// logGammaRise returns log Γ(x+h) − log Γ(x), for h below smallShape.
func logGammaRise(x, h jet.Jet) jet.Jet {
	rise := jet.Constant(0)
	for ; x.Value < stirlingFrom; x = x.Shift(1) {
		rise = rise.Sub(h.Div(x).Log1p())
	}
	// δ(x+h) − δ(x) is h δ′(x + h/2).
	inverse := jet.Constant(1).Div(x.Add(h.Scale(0.5)))
	square, slope := inverse.Mul(inverse), jet.Constant(0)
	for k := len(stirlingSeries) - 1; k >= 0; k-- {
		slope = slope.Shift(-float64(2*k+1) * stirlingSeries[k]).Mul(square)
	}
	rise = rise.Add(x.Shift(-0.5).Mul(h.Div(x).Log1p()))
	return rise.Add(h.Mul(x.Add(h).Log().Add(slope).Shift(-1)))
}
