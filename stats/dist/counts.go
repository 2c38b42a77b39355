package dist

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/jet"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// logFactorials holds log k! for the counts at which the plain formulas lose no digits that matter.
var logFactorials = func() (table [256]float64) {
	for k := range table {
		table[k] = special.LogGamma(float64(k) + 1)
	}
	return table
}()

// P(Y = y) = mean^y exp(−mean) / y!
var poisson = definition{
	name:      "poisson",
	arguments: []Argument{{Name: "mean", Range: nonNegative}},
	values:    counts,
	density: func(r *row) {
		y, mean := r.y, r.a[0]
		switch {
		case y == 0:
			r.out.Value, r.out.Gradient[0] = -mean, -1
			return
		case mean == 0:
			r.out.Value = math.Inf(-1)
		case y < float64(len(logFactorials)):
			r.out.Value = y*r.log(mean) - mean - logFactorials[int(y)]
		default:
			r.out.Value = -special.Deviance(y, mean, mean-y) - special.StirlingError(y) - math.Log(2*math.Pi*y)/2
		}
		r.out.Gradient[0], r.out.Hessian[0][0] = (y-mean)/mean, -y/(mean*mean)
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		return special.LogIncompleteGamma(jet.Constant(y+1), jet.Variable(0, a[0]), !upper)
	},
	information: func(r *row) { r.out.Hessian[0][0] = 1 / r.a[0] },
	random:      func(rng *rand.Rand, a Args) float64 { return randomPoisson(rng, a[0]) },
	start:       func(s sample) Args { return Args{s.meanCount()} },
}

func randomPoisson(rng *rand.Rand, mean float64) float64 {
	switch {
	case mean == 0 || math.IsInf(mean, 1):
		return mean
	case mean > 1e10:
		// gonum's acceptance test has too few digits here, and the skewness is below 10⁻⁵.
		return math.Round(mean + math.Sqrt(mean)*rng.NormFloat64())
	}
	return distuv.Poisson{Lambda: mean, Src: rng}.Rand()
}

// P(Y = y) = Γ(y + size) / (Γ(size) y!) · p^size (1 − p)^y, with p = size/(size + mean)
var negBinomial = definition{
	name:      "negbinomial",
	arguments: []Argument{{Name: "mean", Range: nonNegative}, {Name: "size", Range: positive}},
	values:    counts,
	density:   negBinomialDensity,
	tail: func(y float64, a Args, upper bool) jet.Jet {
		size := jet.Variable(1, a[1])
		p, rest := shares(size, jet.Variable(0, a[0]))
		return special.LogIncompleteBeta(size, jet.Constant(y+1), p, rest, upper)
	},
	information: func(r *row) {
		mean, size := r.a[0], r.a[1]
		r.out.Hessian[0][0] = size / (mean * (size + mean))
		switch {
		case !r.wants[1] || mean == 0:
		case size < 50*min(1, mean):
			r.out.Hessian[1][1] = sizeInformationByIntegral(mean, size)
		default:
			r.out.Hessian[1][1] = sizeInformationBySum(mean, size)
		}
	},
	random: func(rng *rand.Rand, a Args) float64 {
		return randomPoisson(rng, a[0]*distuv.Gamma{Alpha: a[1], Beta: a[1], Src: rng}.Rand())
	},
	start: func(s sample) Args {
		mean, sd := s.meanCount(), s.sd()
		return Args{mean, mean * mean / max(sd*sd-mean, mean/20)}
	},
}

// negBinomialDensity keeps its digits as size grows, so that a search can tell
// that the likelihood only approaches the Poisson's.
func negBinomialDensity(r *row) {
	y, mean, size := r.y, r.a[0], r.a[1]
	sum, reach := size+mean, size+y
	if y == 0 {
		r.out.Value = -size * math.Log1p(mean/size)
	} else {
		r.out.Value = special.LogBetaKernel(size, y, size/sum, mean/sum) - math.Log(y)
	}
	if !r.wantsAny {
		return
	}
	u := (y - mean) / sum
	r.out.Gradient[0], r.out.Hessian[0][0] = -size/sum, size/sum/sum
	if y > 0 {
		r.out.Gradient[0] = u * size / mean
		r.out.Hessian[0][0] = size / sum * (1/sum - y/mean*(1/mean+1/sum))
	}
	if !r.wants[1] {
		return
	}
	gap := special.Log1pMinus(u)
	if u < -0.5 {
		gap = special.LogRatio(reach, sum) - u
	}
	low := r.ofShape(size, 0, stirlingSlopes)
	highFirst, highSecond := special.StirlingSlopes(reach)
	fall := y / reach / size
	r.out.Gradient[1] = gap + fall/2 + (highFirst - low[0])
	r.out.Hessian[0][1] = u / sum
	r.out.Hessian[1][1] = u*u/reach - fall*(1/size+1/reach)/2 + (highSecond - low[1])
}

func stirlingSlopes(x, _ float64) [6]float64 {
	first, second := special.StirlingSlopes(x)
	return [6]float64{first, second}
}

// sizeInformationBySum adds up the squared score. Where the distribution is wide
// it is also smooth, and four values for each standard deviation are enough.
func sizeInformationBySum(mean, size float64) float64 {
	sd := math.Sqrt(mean) * math.Sqrt(1+mean/size)
	step := max(1, math.Floor(sd/4))
	first := max(0, math.Floor(mean-12*sd))
	r := row{a: Args{mean, size}, wants: [3]bool{1: true}, wantsAny: true}
	sum := 0.0
	for k := range int(min(32*sd/step, 300)) + 20 {
		r.y = first + float64(k)*step
		negBinomialDensity(&r)
		score := r.out.Gradient[1]
		sum += step * math.Exp(r.out.Value) * score * score
	}
	return sum
}

// sizeInformationByIntegral serves where the tail is too long to add up. The information is
// ψ′(size) − E ψ′(size + Y) − mean/(size (size + mean)). With ψ′(x) = ∫ t e^(−xt)/(1 − e^(−t)) dt
// the expectation needs only the generating function. The trapezoid rule runs over log t.
func sizeInformationByIntegral(mean, size float64) float64 {
	const step = 0.25
	sum := 0.0
	for logT := math.Log(40 / size); logT > -math.Log(1+mean+size+mean/size)-14; logT -= step {
		t := math.Exp(logT)
		fade := -math.Expm1(-t)
		notZero := -math.Expm1(-size * math.Log1p(mean*fade/size))
		sum += step * t * math.Exp(-size*t) * (t*notZero/fade + math.Expm1(-mean*t))
	}
	return sum
}
