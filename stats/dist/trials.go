package dist

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/jet"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// setTrialSlopes sets the derivatives of successes·log p + failures·log(1 − p), where p
// is argument number at. A count of 0 adds nothing, even at p = 0 or 1.
func (r *row) setTrialSlopes(at int, successes, failures float64) {
	p := r.a[at]
	if successes > 0 {
		r.out.Gradient[at] += successes / p
		r.out.Hessian[at][at] -= successes / (p * p)
	}
	if failures > 0 {
		r.out.Gradient[at] -= failures / (1 - p)
		r.out.Hessian[at][at] -= failures / ((1 - p) * (1 - p))
	}
}

// P(Y = 1) = p and P(Y = 0) = 1 − p
var bernoulli = definition{
	name:      "bernoulli",
	arguments: []Argument{{Name: "p", Range: probability}},
	values:    Range{Max: 1, HasMin: true, HasMax: true, Whole: true},
	density: func(r *row) {
		if r.y == 1 {
			r.out.Value = math.Log(r.a[0])
		} else {
			r.out.Value = math.Log1p(-r.a[0])
		}
		r.setTrialSlopes(0, r.y, 1-r.y)
	},
	tail: func(_ float64, a Args, upper bool) jet.Jet {
		p := jet.Variable(0, a[0])
		if upper {
			return p.Log()
		}
		return p.Scale(-1).Log1p()
	},
	information: func(r *row) { r.out.Hessian[0][0] = 1 / (r.a[0] * (1 - r.a[0])) },
	quantile: func(p float64, a Args) float64 {
		if p > 1-a[0] {
			return 1
		}
		return 0
	},
	start: func(s sample) Args { return Args{s.share(1)} },
}

// P(Y = y) = C(n, y) p^y (1 − p)^(n−y)
var binomial = definition{
	name:      "binomial",
	arguments: []Argument{{Name: "n", Range: counts, MovesSupport: true}, {Name: "p", Range: probability}},
	values:    counts,
	support:   func(a Args) (low, high float64) { return 0, a[0] },
	density:   binomialDensity,
	tail: func(y float64, a Args, upper bool) jet.Jet {
		n, p := jet.Variable(0, a[0]), jet.Variable(1, a[1])
		return special.LogIncompleteBeta(jet.Constant(y+1), n.Shift(-y), p, p.Scale(-1).Shift(1), !upper)
	},
	information: func(r *row) {
		r.out.Hessian[0][0], r.out.Hessian[0][1] = math.NaN(), math.NaN()
		if r.a[0] > 0 {
			r.out.Hessian[1][1] = r.a[0] / (r.a[1] * (1 - r.a[1]))
		}
	},
	random: func(rng *rand.Rand, a Args) float64 { return randomBinomial(rng, math.Round(a[0]), a[1]) },
	start: func(s sample) Args {
		n := max(s.quantile(1), 1)
		return Args{n, s.share(n)}
	},
}

func binomialDensity(r *row) {
	n, p := r.a[0], r.a[1]
	failures := n - r.y
	switch {
	case failures < 0:
		r.out.Value = math.Inf(-1)
		return
	case n == 0:
		r.out.Value = 0
	case r.y == 0:
		r.out.Value = n * math.Log1p(-p)
	case failures == 0:
		r.out.Value = n * math.Log(p)
	default:
		r.out.Value = special.LogBetaKernel(r.y, failures, p, 1-p) + math.Log(n/r.y/failures)
	}
	r.setTrialSlopes(1, r.y, failures)
	if r.wants[0] {
		first, second := special.DigammaRise(failures+1, r.y)
		r.out.Gradient[0] = first + math.Log1p(-p)
		r.out.Hessian[0][0], r.out.Hessian[0][1] = second, -1/(1-p)
	}
}

// randomBinomial counts how many of n uniform values lie below p. It draws their
// median, a beta variable, which settles half of them at each step.
func randomBinomial(rng *rand.Rand, n, p float64) float64 {
	count := 0.0
	for n > 16 {
		rank := math.Floor(n/2) + 1
		median := distuv.Beta{Alpha: rank, Beta: n + 1 - rank, Src: rng}.Rand()
		if median < p {
			count, n, p = count+rank, n-rank, (p-median)/(1-median)
		} else {
			n, p = rank-1, p/median
		}
	}
	for range int(n) {
		if rng.Float64() < p {
			count++
		}
	}
	return count
}

// P(Y = y) = p (1 − p)^y
var geometric = definition{
	name:      "geometric",
	arguments: []Argument{{Name: "p", Range: Range{Max: 1, HasMax: true}}},
	values:    counts,
	density: func(r *row) {
		r.out.Value = r.log(r.a[0])
		if r.y > 0 {
			r.out.Value += r.y * math.Log1p(-r.a[0])
		}
		r.setTrialSlopes(0, 1, r.y)
	},
	tail: func(y float64, a Args, upper bool) jet.Jet {
		above := jet.Variable(0, a[0]).Scale(-1).Log1p().Scale(y + 1)
		if upper {
			return above
		}
		return special.Complement(above)
	},
	information: func(r *row) { r.out.Hessian[0][0] = 1 / (r.a[0] * r.a[0] * (1 - r.a[0])) },
	random: func(rng *rand.Rand, a Args) float64 {
		return math.Floor(-rng.ExpFloat64() / math.Log1p(-a[0]))
	},
	start: func(s sample) Args { return Args{1 / (1 + s.meanCount())} },
}
