package dist

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/jet"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

const (
	euler = 0.57721566490153286060651209008240 // Euler's constant γ
	// extremeInformation is the information about the scale of a standard Gumbel distribution.
	extremeInformation = (1-euler)*(1-euler) + math.Pi*math.Pi/6
)

// P(Y ≤ y) = exp(−exp(−z))
var gumbel = definition{
	name:      "gumbel",
	arguments: locationAndScale,
	values:    anyNumber,
	density: func(r *row) {
		z := (r.y - r.a[0]) / r.a[1]
		e := math.Exp(-z)
		r.setLocationScale(0, z, -z-e, e-1, -e)
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		return hazardTail(standardise(y, a, 0).Scale(-1), !upper)
	},
	information: func(r *row) {
		setDiagonal(r, 1, extremeInformation)
		r.out.Hessian[0][1] = -(1 - euler) / (r.a[1] * r.a[1])
	},
	quantile: func(p float64, a Args) float64 { return a[0] - a[1]*math.Log(-math.Log(p)) },
	start: func(s sample) Args {
		scale := s.sd() * math.Sqrt(6) / math.Pi
		return Args{s.mean() - euler*scale, scale}
	},
}

// P(Y ≤ y) = exp(−(1 + shape·z)^(−1/shape)), which is Gumbel's at shape = 0.
var gev = definition{
	name: "gev",
	arguments: []Argument{
		{Name: "location", Range: anyNumber, MovesSupport: true},
		{Name: "scale", Range: positive, MovesSupport: true},
		{Name: "shape", Range: anyNumber, MovesSupport: true},
	},
	values: anyNumber,
	support: func(a Args) (low, high float64) {
		switch {
		case a[2] > 0:
			return a[0] - a[1]/a[2], math.Inf(1)
		case a[2] < 0:
			return math.Inf(-1), a[0] - a[1]/a[2]
		}
		return math.Inf(-1), math.Inf(1)
	},
	density: gevDensity,
	tail: func(y float64, a Args, upper bool) jet.Jet {
		return hazardTail(gevLogHazard(y, a), !upper)
	},
	information: func(r *row) {
		scale, shape := r.a[1], r.a[2]
		if shape <= -0.5 {
			noInformation(r)
			return
		}
		// ofShape wants a positive first argument.
		standard := r.ofShape(1, shape, gevInformation)
		square := scale * scale
		r.out.Hessian[0] = [3]float64{standard[0] / square, standard[1] / square, standard[2] / scale}
		r.out.Hessian[1] = [3]float64{0, standard[3] / square, standard[4] / scale}
		r.out.Hessian[2][2] = standard[5]
	},
	quantile: func(p float64, a Args) float64 { return a[0] + a[1]*fromGumbel(-math.Log(-math.Log(p)), a[2]) },
	// At shape 0 every value is inside the support.
	start: gumbel.start,
}

// fromGumbel turns a standard Gumbel variable into a standard GEV variable.
func fromGumbel(g, shape float64) float64 {
	if math.Abs(shape) < 1e-100 {
		return g
	}
	return math.Expm1(shape*g) / shape
}

// gevHazard is t = −log(1 + shape·z)/shape, the log of −log P(Y ≤ y), with its derivatives.
type gevHazard struct {
	value, byZ, byShape    float64
	zZ, zShape, shapeShape float64
}

// newGEVHazard has an infinite value outside the support.
func newGEVHazard(z, shape float64) gevHazard {
	u := shape * z
	if u <= -1 {
		return gevHazard{value: math.Copysign(math.Inf(1), shape)}
	}
	inverse := 1 / (1 + u)
	t := gevHazard{byZ: -inverse, zZ: shape * inverse * inverse, zShape: z * inverse * inverse}
	if math.Abs(u) > 0.05 {
		t.value = -math.Log1p(u) / shape
		t.byShape = -(t.value + z*inverse) / shape
		t.shapeShape = (z*t.zShape - 2*t.byShape) / shape
		return t
	}
	// log(1+u)/u = 1 − u/2 + u²/3 − …, by Horner's rule with two derivatives.
	var value, first, second float64
	for k := 16.0; k >= 1; k-- {
		second = -u*second - 2*first
		first = -u*first - value
		value = -u*value + 1/k
	}
	t.value, t.byShape, t.shapeShape = -z*value, -z*z*first, -z*z*z*second
	return t
}

// gevLogHazard is t as a function of the three arguments.
func gevLogHazard(y float64, a Args) jet.Jet {
	z := standardise(y, a, 0)
	t := newGEVHazard(z.Value, a[2])
	out := z.Apply(t.value, t.byZ, t.zZ)
	out.Gradient[2], out.Hessian[2][2] = t.byShape, t.shapeShape
	for k := range 2 {
		out.Hessian[k][2], out.Hessian[2][k] = t.zShape*z.Gradient[k], t.zShape*z.Gradient[k]
	}
	return out
}

// gevDensity is (1 + shape)·t − eᵗ − log scale.
func gevDensity(r *row) {
	z, shape := (r.y-r.a[0])/r.a[1], r.a[2]
	t := newGEVHazard(z, shape)
	if math.IsInf(t.value, 0) {
		r.out.Value = math.Inf(-1)
		return
	}
	hazard := math.Exp(t.value)
	slope := 1 + shape - hazard
	r.setLocationScale(0, z, (1+shape)*t.value-hazard, slope*t.byZ, slope*t.zZ-hazard*t.byZ*t.byZ)
	if !r.wants[2] {
		return
	}
	mixed := -(t.byZ + slope*t.zShape - hazard*t.byZ*t.byShape) / r.a[1]
	r.out.Gradient[2] = t.value + slope*t.byShape
	r.out.Hessian[0][2], r.out.Hessian[1][2] = mixed, mixed*z
	r.out.Hessian[2][2] = 2*t.byShape + slope*t.shapeShape - hazard*t.byShape*t.byShape
}

// gevInformation returns the upper triangle of the information at scale 1, row by
// row, from Prescott and Walden (1980), Biometrika 67, 723–724.
func gevInformation(_, shape float64) [6]float64 {
	if math.Abs(shape) < 0.1 {
		return gevInformationNearZero(shape)
	}
	g := math.Gamma(2 + shape)
	digamma, _ := special.Polygamma(1 + shape)
	p := (1 + shape) * (1 + shape) * math.Gamma(1+2*shape)
	q := g * (digamma + (1+shape)/shape)
	square := shape * shape
	last := 1 - euler + 1/shape
	return [6]float64{
		p, -(p - g) / shape, -(q - p/shape) / shape,
		(1 - 2*g + p) / square, -(1 - euler + (1-g)/shape - q + p/shape) / square,
		(math.Pi*math.Pi/6 + last*last - 2*q/shape + p/square) / square,
	}
}

// gevInformationNearZero integrates the square of the score by the trapezoid
// rule, because the closed form loses its digits there.
func gevInformationNearZero(shape float64) [6]float64 {
	const step = 0.25
	var sum [6]float64
	for g := -4.0; g < 55; g += step {
		weight := step * math.Exp(-g-math.Exp(-g))
		r := row{y: fromGumbel(g, shape), a: Args{0, 1, shape}, wants: [3]bool{true, true, true}, wantsAny: true}
		gevDensity(&r)
		s := r.out.Gradient
		products := [6]float64{s[0] * s[0], s[0] * s[1], s[0] * s[2], s[1] * s[1], s[1] * s[2], s[2] * s[2]}
		for i, product := range products {
			sum[i] += weight * product
		}
	}
	return sum
}
