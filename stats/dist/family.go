// Package dist holds families of probability distributions in the form that a
// likelihood needs: logarithms that stay accurate far out in the tails, with
// their exact derivatives in the family's arguments.
//
// These are building blocks, and like package math they signal by value: a
// result is NaN if an argument is outside its range, and a log probability is
// −Inf for what cannot happen.
package dist

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/jet"
)

// Family is a family of distributions. Only the constants below are valid.
type Family int

// The families, each with its arguments in order.
const (
	Normal      Family = iota // mean, sd
	LogNormal                 // meanlog, sdlog
	Exponential               // rate
	Gamma                     // shape, rate
	Weibull                   // shape, scale
	Beta                      // a, b
	Uniform                   // min, max
	Laplace                   // location, scale
	Cauchy                    // location, scale
	Student                   // df, location, scale
	Gumbel                    // location, scale; of maxima
	GEV                       // location, scale, shape; shape > 0 is a heavy tail
	Pareto                    // min, shape
	Bernoulli                 // p
	Binomial                  // n, p
	Poisson                   // mean
	Geometric                 // p; counts the failures before the first success
	NegBinomial               // mean, size; the variance is mean + mean²/size
	Point                     // x; all the probability lies at x
)

// Args holds the values of a family's arguments, in order. The rest is ignored.
type Args [3]float64

// Range is an interval of numbers. An infinite end never belongs to it.
type Range struct {
	Min, Max       float64
	HasMin, HasMax bool // whether that end belongs to the range
	// Whole is set for a count.
	Whole bool
}

// Contains reports whether x is in the range.
func (r Range) Contains(x float64) bool {
	return r.spans(x) && (!r.Whole || x == math.Floor(x))
}

func (r *Range) spans(x float64) bool {
	return (x > r.Min || r.HasMin && x == r.Min) && (x < r.Max || r.HasMax && x == r.Max)
}

var (
	anyNumber   = Range{Min: math.Inf(-1), Max: math.Inf(1)}
	positive    = Range{Max: math.Inf(1)}
	nonNegative = Range{Max: math.Inf(1), HasMin: true}
	counts      = Range{Max: math.Inf(1), HasMin: true, Whole: true}
	probability = Range{Max: 1, HasMin: true, HasMax: true}
)

// Argument describes one argument of a family.
type Argument struct {
	Name string
	// Range holds the allowed values. The formulas also accept a fraction where
	// it asks for a whole number, so that a search can pass between them.
	Range Range
	// MovesSupport is set if an edge of the support depends on the argument.
	MovesSupport bool
}

// definition holds the formulas of one family. They are called with valid arguments only.
type definition struct {
	name      string
	arguments []Argument
	// values holds what the family can produce with some arguments.
	values Range
	// support is nil if it is values for all arguments.
	support func(a Args) (low, high float64)
	// density sets r.out to the log density at r.y, which is in values. It may
	// leave out the derivatives that r does not want, and the Hessian's lower triangle.
	density func(r *row)
	// tail returns log P(Y > y) if upper and log P(Y ≤ y) otherwise, for y
	// inside the support. For a count, y is whole.
	tail func(y float64, a Args, upper bool) jet.Jet
	// information sets the upper triangle of r.out.Hessian.
	information func(r *row)
	// quantile is nil if it has no closed form.
	quantile func(p float64, a Args) float64
	// random is nil if the quantile serves.
	random func(rng *rand.Rand, a Args) float64
	start  func(s sample) Args
}

var definitions = [...]*definition{
	Normal: &normal, LogNormal: &logNormal, Exponential: &exponential, Gamma: &gamma, Weibull: &weibull,
	Beta: &beta, Uniform: &uniform, Laplace: &laplace, Cauchy: &cauchy, Student: &student, Gumbel: &gumbel,
	GEV: &gev, Pareto: &pareto, Bernoulli: &bernoulli, Binomial: &binomial, Poisson: &poisson,
	Geometric: &geometric, NegBinomial: &negBinomial, Point: &point,
}

// Families returns all the families.
func Families() []Family {
	all := make([]Family, len(definitions))
	for i := range all {
		all[i] = Family(i)
	}
	return all
}

// Lookup returns the family that [Family.String] calls name.
func Lookup(name string) (Family, bool) {
	index := slices.IndexFunc(definitions[:], func(d *definition) bool { return d.name == name })
	return Family(index), index >= 0
}

// String returns the family's name in the model language, such as "negbinomial".
func (f Family) String() string { return definitions[f].name }

// Arguments describes the family's arguments, in order.
func (f Family) Arguments() []Argument { return slices.Clone(definitions[f].arguments) }

// Discrete reports whether the family gives probabilities to single values.
func (f Family) Discrete() bool { return definitions[f].values.Whole || f == Point }

// Values returns what the family can produce with suitable arguments.
func (f Family) Values() Range { return definitions[f].values }

// Valid reports whether the arguments give a distribution.
func (f Family) Valid(a Args) bool {
	arguments := definitions[f].arguments
	for j := range arguments {
		if !arguments[j].Range.spans(a[j]) {
			return false
		}
	}
	return f != Uniform || a[0] < a[1]
}

// Support returns the ends of the interval that holds all the probability.
func (f Family) Support(a Args) (low, high float64) {
	d := definitions[f]
	switch {
	case !f.Valid(a):
		return math.NaN(), math.NaN()
	case d.support != nil:
		return d.support(a)
	}
	return d.values.Min, d.values.Max
}

// Rand draws one value.
func (f Family) Rand(rng *rand.Rand, a Args) float64 {
	d := definitions[f]
	switch {
	case !f.Valid(a):
		return math.NaN()
	case d.random != nil:
		return d.random(rng, a)
	}
	inside := (float64(rng.Uint64()>>12) + 0.5) / (1 << 52) // never 0 or 1
	return d.quantile(inside, a)
}
