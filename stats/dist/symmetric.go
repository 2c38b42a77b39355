package dist

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/jet"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

var locationAndScale = []Argument{{Name: "location", Range: anyNumber}, {Name: "scale", Range: positive}}

// symmetricTail returns a tail of a symmetric family, given its log CDF in standard units.
func symmetricTail(z jet.Jet, upper bool, logCDF func(z float64) (value, first, second float64)) jet.Jet {
	if upper {
		z = z.Scale(-1)
	}
	return z.Apply(logCDF(z.Value))
}

// setDiagonal sets the information of a symmetric family, given in standard units.
func setDiagonal(r *row, location, scale float64) {
	square := r.a[1] * r.a[1]
	r.out.Hessian[0][0], r.out.Hessian[1][1] = location/square, scale/square
}

// f(y) = exp(−z²/2) / (sd √(2π))
var normal = definition{
	name:      "normal",
	arguments: []Argument{{Name: "mean", Range: anyNumber}, {Name: "sd", Range: positive}},
	values:    anyNumber,
	density: func(r *row) {
		z := (r.y - r.a[0]) / r.a[1]
		r.setLocationScale(0, z, -z*z/2-special.LogSqrt2Pi, -z, -1)
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		return symmetricTail(standardise(y, a, 0), upper, special.LogNormalCDF)
	},
	information: func(r *row) { setDiagonal(r, 1, 2) },
	quantile:    func(p float64, a Args) float64 { return a[0] + a[1]*special.NormalQuantile(p) },
	random:      func(rng *rand.Rand, a Args) float64 { return a[0] + a[1]*rng.NormFloat64() },
	start:       func(s sample) Args { return Args{s.mean(), s.sd()} },
}

// f(y) = exp(−|z|) / (2 scale)
var laplace = definition{
	name:      "laplace",
	arguments: locationAndScale,
	values:    anyNumber,
	density: func(r *row) {
		z := (r.y - r.a[0]) / r.a[1]
		slope := 0.0
		if z != 0 {
			slope = -math.Copysign(1, z)
		}
		r.setLocationScale(0, z, -math.Abs(z)-math.Ln2, slope, 0)
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		return symmetricTail(standardise(y, a, 0), upper, logLaplaceCDF)
	},
	information: func(r *row) { setDiagonal(r, 1, 1) },
	quantile: func(p float64, a Args) float64 {
		if p < 0.5 {
			return a[0] + a[1]*math.Log(2*p)
		}
		return a[0] - a[1]*math.Log(2*(1-p))
	},
	start: func(s sample) Args {
		median := s.quantile(0.5)
		distance := s.apply(func(y float64) float64 { return math.Abs(y - median) })
		return Args{median, firstPositive(distance.mean(), s.sd())}
	},
}

func logLaplaceCDF(z float64) (value, first, second float64) {
	if z < 0 {
		return z - math.Ln2, 1, 0
	}
	above := math.Exp(-z) / 2
	odds := above / (1 - above)
	return math.Log1p(-above), odds, -odds * (1 + odds)
}

// f(y) = 1 / (π scale (1 + z²))
var cauchy = definition{
	name:      "cauchy",
	arguments: locationAndScale,
	values:    anyNumber,
	density: func(r *row) {
		z := (r.y - r.a[0]) / r.a[1]
		w := 1 / (1 + z*z)
		r.setLocationScale(0, z, -math.Log(math.Pi)-log1pSquare(z), -2*z*w, 2*w*(1-2*w))
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		return symmetricTail(standardise(y, a, 0), upper, logCauchyCDF)
	},
	information: func(r *row) { setDiagonal(r, 0.5, 0.5) },
	quantile: func(p float64, a Args) float64 {
		switch {
		case p < 0.25:
			return a[0] - a[1]/math.Tan(math.Pi*p)
		case p > 0.75:
			return a[0] + a[1]/math.Tan(math.Pi*(1-p))
		}
		return a[0] + a[1]*math.Tan(math.Pi*(p-0.5))
	},
	start: func(s sample) Args {
		s = s.sorted()
		return Args{s.quantile(0.5), s.quartileRange() / 2}
	},
}

// log1pSquare returns log(1 + z²), also where z² overflows.
func log1pSquare(z float64) float64 {
	if math.Abs(z) > 1e100 {
		return 2 * math.Log(math.Abs(z))
	}
	return math.Log1p(z * z)
}

func logCauchyCDF(z float64) (value, first, second float64) {
	angle := math.Atan2(1, -z)
	value = math.Log(angle / math.Pi)
	if z > 0 {
		value = math.Log1p(-math.Atan2(1, z) / math.Pi)
	}
	first = 1 / (angle + angle*z*z)
	return value, first, -first * (first + 2*z/(1+z*z))
}

// f(y) = Γ((df+1)/2) / (Γ(df/2) √(π df) scale) · (1 + z²/df)^(−(df+1)/2)
var student = definition{
	name:      "student",
	arguments: append([]Argument{{Name: "df", Range: positive}}, locationAndScale...),
	values:    anyNumber,
	density:   studentDensity,
	tail:      studentTail,
	// Lange, Little and Taylor (1989), JASA 84, 881–896.
	information: func(r *row) {
		df, scale := r.a[0], r.a[2]
		h := &r.out.Hessian
		h[0][0] = r.ofShape(df, 0, studentConstant)[3]
		h[0][2] = -2 / (scale * (df + 1) * (df + 3))
		h[1][1] = (df + 1) / (df + 3) / (scale * scale)
		h[2][2] = 2 * df / (df + 3) / (scale * scale)
	},
	random: func(rng *rand.Rand, a Args) float64 {
		return distuv.StudentsT{Nu: a[0], Mu: a[1], Sigma: a[2], Src: rng}.Rand()
	},
	// The quartiles of t with 5 degrees of freedom are ±0.727.
	start: func(s sample) Args {
		s = s.sorted()
		return Args{5, s.quantile(0.5), s.quartileRange() / (2 * 0.727)}
	},
}

// studentConstant returns the log of the density's constant, its two derivatives,
// and the information about df. The forms keep their digits as df grows.
func studentConstant(df, _ float64) [6]float64 {
	half, v := df/2, 1/df
	lowFirst, lowSecond := special.StirlingSlopes(half)
	highFirst, highSecond := special.StirlingSlopes(half + 0.5)
	remainder := special.StirlingError(half+0.5) - special.StirlingError(half)
	value := half*special.Log1pMinus(v) + remainder - special.LogSqrt2Pi
	first := (special.Log1pMinus(v) + v*v/(1+v) + (highFirst - lowFirst)) / 2
	second := -v*v*v/(2*(1+v)*(1+v)) + (highSecond-lowSecond)/4
	information := (5*df+3)/(2*df*df*(df+1)*(df+1)*(df+3)) - (highSecond-lowSecond)/4
	return [6]float64{value, first, second, information}
}

func studentDensity(r *row) {
	df, scale := r.a[0], r.a[2]
	z := (r.y - r.a[1]) / scale
	constant := r.ofShape(df, 0, studentConstant)
	logRise := log1pSquare(z / math.Sqrt(df))
	w := 1 / (df + z*z)
	t := z * w * z
	r.setLocationScale(1, z, constant[0]-(df+1)/2*logRise, -(df+1)*w*z, -(df+1)*w*(1-2*t))
	if !r.wants[0] {
		return
	}
	gap := t - logRise
	if t < 0.1 {
		gap = special.Log1pMinus(-t)
	}
	mixed := z * w * (t - w) // −∂²/∂z∂df
	r.out.Gradient[0] = constant[1] + (gap+t/df)/2
	r.out.Hessian[0][0] = constant[2] + t*(t-(2-t)/df)/(2*df)
	r.out.Hessian[0][1] = mixed / scale
	r.out.Hessian[0][2] = mixed * z / scale
}

func studentTail(y float64, a Args, upper bool) jet.Jet {
	df, z := jet.Variable(0, a[0]), standardise(y, a, 1)
	if upper {
		z = z.Scale(-1)
	}
	logConstant := func() jet.Jet {
		c := studentConstant(a[0], 0)
		return df.Apply(c[0], c[1], c[2])
	}
	if math.Abs(z.Value) < 1e-5*min(1, math.Sqrt(a[0])) {
		// The incomplete beta function has no derivative at 0, so the density's series is integrated.
		cubic := z.Mul(z).Mul(z).Mul(df.Shift(1).Div(df)).Scale(1.0 / 6)
		return logConstant().Exp().Mul(z.Sub(cubic)).Shift(0.5).Log()
	}
	var smaller jet.Jet
	if math.Abs(z.Value) > 1e50*max(1, a[0]) {
		// So far out the tail is a power of |z|, and z² might overflow.
		logSize := z.Scale(math.Copysign(1, z.Value)).Log()
		smaller = logConstant().Add(df.Shift(-1).Mul(df.Log()).Scale(0.5)).Sub(df.Mul(logSize))
	} else {
		ratio := z.Mul(z).Div(df)
		x, rest := shares(jet.Constant(1), ratio)
		smaller = special.LogIncompleteBeta(df.Scale(0.5), jet.Constant(0.5), x, rest, false).Shift(-math.Ln2)
	}
	if z.Value > 0 {
		return special.Complement(smaller)
	}
	return smaller
}

// shares returns a/(a+b) and b/(a+b). The derivatives of both come from the
// smaller share, where no digits cancel.
func shares(a, b jet.Jet) (ofA, ofB jet.Jet) {
	if a.Value > b.Value {
		ofB, ofA = shares(b, a)
		return ofA, ofB
	}
	ofA = a.Div(a.Add(b))
	return ofA, ofA.Scale(-1).Shift(1)
}
