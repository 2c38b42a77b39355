package dist

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/jet"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// f(y) = y^(a−1) (1−y)^(b−1) / B(a, b)
var beta = definition{
	name:      "beta",
	arguments: []Argument{{Name: "a", Range: positive}, {Name: "b", Range: positive}},
	values:    Range{Max: 1},
	density: func(r *row) {
		a, b := r.a[0], r.a[1]
		logY, logRest := math.Log(r.y), math.Log1p(-r.y)
		constant := r.ofShape(a, b, betaConstant)
		if a+b < 100 {
			r.out.Value = constant[0] + (a-1)*logY + (b-1)*logRest
		} else {
			r.out.Value = special.LogBetaKernel(a, b, r.y, 1-r.y) - logY - logRest
		}
		r.out.Gradient[0], r.out.Gradient[1] = constant[1]+logY, constant[2]+logRest
		r.out.Hessian[0][0], r.out.Hessian[0][1], r.out.Hessian[1][1] = constant[3], constant[4], constant[5]
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		first, second := jet.Variable(0, a[0]), jet.Variable(1, a[1])
		return special.LogIncompleteBeta(first, second, jet.Constant(y), jet.Constant(1-y), upper)
	},
	information: func(r *row) {
		constant := r.ofShape(r.a[0], r.a[1], betaConstant)
		r.out.Hessian[0][0], r.out.Hessian[0][1], r.out.Hessian[1][1] = -constant[3], -constant[4], -constant[5]
	},
	random: func(rng *rand.Rand, a Args) float64 {
		// Y = G₁/(G₁ + G₂). The logs of the gamma variables do not underflow for small shapes.
		logGamma := func(shape float64) float64 {
			return math.Log(distuv.Gamma{Alpha: shape + 1, Beta: 1, Src: rng}.Rand()) - rng.ExpFloat64()/shape
		}
		y := 1 / (1 + math.Exp(logGamma(a[1])-logGamma(a[0])))
		return min(max(y, math.SmallestNonzeroFloat64), math.Nextafter(1, 0))
	},
	start: func(s sample) Args {
		mean, sd := s.mean(), s.sd()
		sum := firstPositive(mean*(1-mean)/(sd*sd)-1, 2)
		return Args{mean * sum, (1 - mean) * sum}
	},
}

// betaConstant returns −log B(a, b) and its derivatives in a, b, aa, ab and bb.
func betaConstant(a, b float64) [6]float64 {
	value := special.LogGamma(a+b) - special.LogGamma(a) - special.LogGamma(b)
	byA, byAA := special.DigammaRise(a, b)
	byB, byBB := special.DigammaRise(b, a)
	_, byAB := special.Polygamma(a + b)
	return [6]float64{value, byA, byB, byAA, byAB, byBB}
}

// f(y) = 1/(max − min), with both ends included
var uniform = definition{
	name: "uniform",
	arguments: []Argument{
		{Name: "min", Range: anyNumber, MovesSupport: true},
		{Name: "max", Range: anyNumber, MovesSupport: true},
	},
	values:  anyNumber,
	support: func(a Args) (low, high float64) { return a[0], a[1] },
	density: func(r *row) {
		if r.y < r.a[0] || r.y > r.a[1] {
			r.out.Value = math.Inf(-1)
			return
		}
		width := r.a[1] - r.a[0]
		r.out.Value = -r.log(width)
		r.out.Gradient[0], r.out.Gradient[1] = 1/width, -1/width
		curvature := 1 / (width * width)
		r.out.Hessian[0][0], r.out.Hessian[0][1], r.out.Hessian[1][1] = curvature, -curvature, curvature
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		low, high := jet.Variable(0, a[0]), jet.Variable(1, a[1])
		part := jet.Constant(y).Sub(low)
		if upper {
			part = high.Shift(-y)
		}
		return part.Div(high.Sub(low)).Log()
	},
	information: noInformation,
	quantile:    func(p float64, a Args) float64 { return min(a[0]+p*(a[1]-a[0]), a[1]) },
	start: func(s sample) Args {
		margin := s.sd() / float64(len(s.y))
		return Args{s.quantile(0) - margin, s.quantile(1) + margin}
	},
}

// P(Y = x) = 1
var point = definition{
	name:      "point",
	arguments: []Argument{{Name: "x", Range: anyNumber, MovesSupport: true}},
	values:    anyNumber,
	support:   func(a Args) (low, high float64) { return a[0], a[0] },
	density: func(r *row) {
		if r.y != r.a[0] {
			r.out.Value = math.Inf(-1)
		}
	},
	// No value lies inside the support, so there is no formula for a tail.
	information: noInformation,
	quantile:    func(_ float64, a Args) float64 { return a[0] },
	start:       func(s sample) Args { return Args{s.quantile(0.5)} },
}
