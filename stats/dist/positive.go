package dist

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/jet"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// log y is normal.
var logNormal = definition{
	name:      "lognormal",
	arguments: []Argument{{Name: "meanlog", Range: anyNumber}, {Name: "sdlog", Range: positive}},
	values:    positive,
	density: func(r *row) {
		logY := math.Log(r.y)
		z := (logY - r.a[0]) / r.a[1]
		r.setLocationScale(0, z, -z*z/2-special.LogSqrt2Pi-logY, -z, -1)
	},
	tail:        func(y float64, a Args, upper bool) jet.Jet { return normal.tail(math.Log(y), a, upper) },
	information: normal.information,
	quantile:    func(p float64, a Args) float64 { return math.Exp(normal.quantile(p, a)) },
	random:      func(rng *rand.Rand, a Args) float64 { return math.Exp(normal.random(rng, a)) },
	start:       func(s sample) Args { return normal.start(s.apply(math.Log)) },
}

// f(y) = rate · exp(−rate·y)
var exponential = definition{
	name:      "exponential",
	arguments: []Argument{{Name: "rate", Range: positive}},
	values:    nonNegative,
	density: func(r *row) {
		rate := r.a[0]
		r.out.Value = r.log(rate) - rate*r.y
		r.out.Gradient[0] = 1/rate - r.y
		r.out.Hessian[0][0] = -1 / (rate * rate)
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		if upper {
			return jet.Jet{Value: -a[0] * y, Gradient: [3]float64{-y}}
		}
		return hazardTail(jet.Variable(0, a[0]).Log().Shift(math.Log(y)), false)
	},
	information: func(r *row) { r.out.Hessian[0][0] = 1 / (r.a[0] * r.a[0]) },
	quantile:    func(p float64, a Args) float64 { return -math.Log1p(-p) / a[0] },
	start:       func(s sample) Args { return Args{1 / s.mean()} },
}

// f(y) = rate^shape · y^(shape−1) · exp(−rate·y) / Γ(shape)
var gamma = definition{
	name:      "gamma",
	arguments: []Argument{{Name: "shape", Range: positive}, {Name: "rate", Range: positive}},
	values:    positive,
	density: func(r *row) {
		shape, rate := r.a[0], r.a[1]
		constant := r.ofShape(shape, 0, gammaConstant)
		// With t = y/mean the log density is constant + shape·(log t − t + 1) − log y.
		logY := math.Log(r.y)
		excess := (rate*r.y - shape) / shape
		logT := logY + r.log(rate) - constant[3]
		kernel := logT - excess
		if shape > 10 && math.Abs(excess) < 0.9 {
			kernel = special.Log1pMinus(excess)
			logT = kernel + excess
		}
		r.out.Value = constant[0] + shape*kernel - logY
		inverse := 1 / rate
		r.out.Gradient[0], r.out.Gradient[1] = logT+constant[1], shape*inverse-r.y
		r.out.Hessian[0][0], r.out.Hessian[0][1] = -constant[2], inverse
		r.out.Hessian[1][1] = -shape * inverse * inverse
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		return special.LogIncompleteGamma(jet.Variable(0, a[0]), jet.Variable(1, a[1]).Scale(y), upper)
	},
	information: func(r *row) {
		shape, rate := r.a[0], r.a[1]
		r.out.Hessian[0][0] = r.ofShape(shape, 0, gammaConstant)[2]
		r.out.Hessian[0][1] = -1 / rate
		r.out.Hessian[1][1] = shape / (rate * rate)
	},
	random: func(rng *rand.Rand, a Args) float64 {
		y := distuv.Gamma{Alpha: a[0], Beta: a[1], Src: rng}.Rand()
		return max(y, math.SmallestNonzeroFloat64)
	},
	start: func(s sample) Args {
		// Thom's approximation to the maximum.
		gap := math.Log(s.mean()) - s.apply(math.Log).mean()
		shape := firstPositive((1+math.Sqrt(1+4*gap/3))/(4*gap), 1)
		return Args{shape, shape / s.mean()}
	},
}

// gammaConstant returns a log a − a − log Γ(a), log a − ψ(a), ψ′(a) and log a.
func gammaConstant(a, _ float64) [6]float64 {
	first, second := special.StirlingSlopes(a)
	logA := math.Log(a)
	value := logA/2 - special.StirlingError(a) - special.LogSqrt2Pi
	return [6]float64{value, 0.5/a - first, 1/a + 0.5/(a*a) + second, logA}
}

// P(Y > y) = exp(−(y/scale)^shape)
var weibull = definition{
	name:      "weibull",
	arguments: []Argument{{Name: "shape", Range: positive}, {Name: "scale", Range: positive}},
	values:    positive,
	density: func(r *row) {
		shape, scale := r.a[0], r.a[1]
		u := special.LogRatio(r.y, scale)
		hazard := math.Exp(shape * u)
		r.out.Value = r.log(shape) + shape*u - hazard - math.Log(r.y)
		inverse := 1 / scale
		r.out.Gradient[0] = 1/shape + u*(1-hazard)
		r.out.Gradient[1] = shape * (hazard - 1) * inverse
		r.out.Hessian[0][0] = -1/(shape*shape) - u*u*hazard
		r.out.Hessian[0][1] = (hazard - 1 + shape*u*hazard) * inverse
		r.out.Hessian[1][1] = shape * (1 - hazard*(1+shape)) * inverse * inverse
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		shape, inverse := a[0], 1/a[1]
		u := special.LogRatio(y, a[1])
		logHazard := jet.Jet{
			Value:    shape * u,
			Gradient: [3]float64{u, -shape * inverse},
			Hessian:  [3][3]float64{{0, -inverse}, {-inverse, shape * inverse * inverse}},
		}
		return hazardTail(logHazard, upper)
	},
	information: func(r *row) {
		shape, scale := r.a[0], r.a[1]
		r.out.Hessian[0][0] = extremeInformation / (shape * shape)
		r.out.Hessian[0][1] = -(1 - euler) / scale
		r.out.Hessian[1][1] = shape * shape / (scale * scale)
	},
	quantile: func(p float64, a Args) float64 { return a[1] * math.Pow(-math.Log1p(-p), 1/a[0]) },
	start: func(s sample) Args {
		// −log y is a Gumbel variable.
		a := gumbel.start(s.apply(func(y float64) float64 { return -math.Log(y) }))
		return Args{1 / a[1], math.Exp(-a[0])}
	},
}

// P(Y > y) = (min/y)^shape
var pareto = definition{
	name:      "pareto",
	arguments: []Argument{{Name: "min", Range: positive, MovesSupport: true}, {Name: "shape", Range: positive}},
	values:    positive,
	support:   func(a Args) (low, high float64) { return a[0], math.Inf(1) },
	density: func(r *row) {
		low, shape := r.a[0], r.a[1]
		if r.y < low {
			r.out.Value = math.Inf(-1)
			return
		}
		u := special.LogRatio(r.y, low)
		r.out.Value = r.log(shape) - shape*u - math.Log(r.y)
		r.out.Gradient[0], r.out.Gradient[1] = shape/low, 1/shape-u
		r.out.Hessian[0][0], r.out.Hessian[0][1] = -shape/(low*low), 1/low
		r.out.Hessian[1][1] = -1 / (shape * shape)
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		low := a[0]
		minusU := jet.Variable(0, low).Apply(-special.LogRatio(y, low), 1/low, -1/(low*low))
		above := minusU.Mul(jet.Variable(1, a[1]))
		if upper {
			return above
		}
		return special.Complement(above)
	},
	information: func(r *row) {
		r.out.Hessian[0][0], r.out.Hessian[0][1] = math.NaN(), math.NaN()
		r.out.Hessian[1][1] = 1 / (r.a[1] * r.a[1])
	},
	quantile: func(p float64, a Args) float64 { return a[0] * math.Exp(-math.Log1p(-p)/a[1]) },
	start: func(s sample) Args {
		low := s.quantile(0)
		return Args{low, 1 / s.apply(func(y float64) float64 { return special.LogRatio(y, low) }).mean()}
	},
}
