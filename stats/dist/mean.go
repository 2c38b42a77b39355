package dist

import "math"

// Mean returns the expected value. It is +Inf if the upper tail is too heavy to have one, and NaN if both are.
func (f Family) Mean(a Args) float64 {
	if !f.Valid(a) || f == Cauchy || f == Student && a[0] <= 1 {
		return math.NaN()
	}
	switch f {
	case LogNormal:
		return math.Exp(a[0] + a[1]*a[1]/2)
	case Exponential:
		return 1 / a[0]
	case Gamma:
		return a[0] / a[1]
	case Weibull:
		return a[1] * math.Gamma(1+1/a[0])
	case Beta:
		return a[0] / (a[0] + a[1])
	case Uniform:
		return a[0]/2 + a[1]/2
	case Student:
		return a[1]
	case Gumbel:
		return a[0] + euler*a[1]
	case GEV:
		return a[0] + a[1]*standardGEVMean(a[2])
	case Pareto:
		return a[0] * a[1] / max(0, a[1]-1)
	case Binomial:
		return a[0] * a[1]
	case Geometric:
		return (1 - a[0]) / a[0]
	}
	return a[0]
}

// standardGEVMean returns (Γ(1 − shape) − 1)/shape.
func standardGEVMean(shape float64) float64 {
	switch {
	case shape >= 1:
		return math.Inf(1)
	case math.Abs(shape) < 1e-5:
		return euler + shape*(euler*euler/2+math.Pi*math.Pi/12)
	}
	return (math.Gamma(1-shape) - 1) / shape
}
