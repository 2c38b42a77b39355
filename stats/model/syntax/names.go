package syntax

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// unaryFunctions holds the functions of one argument.
var unaryFunctions = map[string]func(float64) float64{
	"exp": math.Exp, "log": math.Log, "log10": math.Log10, "sqrt": math.Sqrt, "abs": math.Abs,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "atan": math.Atan, "lgamma": special.LogGamma,
	"invlogit":   func(x float64) float64 { return 1 / (1 + math.Exp(-x)) },
	"logit":      func(p float64) float64 { return math.Log(p / (1 - p)) },
	"normal_cdf": func(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 },
}

// Functions returns the names of the language's functions, sorted.
func Functions() []string {
	names := slices.AppendSeq([]string{"if", "max", "min"}, maps.Keys(unaryFunctions))
	slices.Sort(names)
	return names
}

// Families returns the names that may follow ~, "mixture" among them.
func Families() []string {
	var names []string
	for _, family := range dist.Families() {
		names = append(names, family.String())
	}
	return append(names, "mixture")
}

// Arguments returns the names of the arguments of a function or a family, or nil if there is none of that name.
func Arguments(name string) []string {
	switch {
	case unaryFunctions[name] != nil:
		return []string{"x"}
	case name == "min" || name == "max":
		return []string{"a", "b"}
	case name == "if":
		return []string{"condition", "a", "b"}
	case name == "mixture":
		return []string{"w", "A", "B"}
	}
	family, found := dist.Lookup(name)
	if !found {
		return nil
	}
	var names []string
	for _, argument := range family.Arguments() {
		names = append(names, argument.Name)
	}
	return names
}

func isFunction(name string) bool {
	return unaryFunctions[name] != nil || name == "min" || name == "max" || name == "if"
}

func isFamily(name string) bool {
	_, found := dist.Lookup(name)
	return found || name == "mixture"
}

// The names that books and other programs use. They are only suggested, never
// accepted, because their arguments often differ: N(μ, σ²) takes a variance.
var (
	otherFunctionNames = map[string]string{
		"ln": "log", "ifelse": "if", "where": "if", "plogis": "invlogit", "expit": "invlogit", "sigmoid": "invlogit",
		"logistic": "invlogit", "qlogis": "logit", "pnorm": "normal_cdf", "phi": "normal_cdf", "arctan": "atan",
		"gammaln": "lgamma", "loggamma": "lgamma", "pmin": "min", "pmax": "max",
	}
	otherFamilyNames = map[string]string{
		"n": "normal", "norm": "normal", "gauss": "normal", "gaussian": "normal", "lnorm": "lognormal",
		"lognorm": "lognormal", "exp": "exponential", "expon": "exponential", "u": "uniform", "unif": "uniform",
		"t": "student", "student_t": "student", "bern": "bernoulli", "bin": "binomial", "binom": "binomial",
		"pois": "poisson", "geom": "geometric", "nb": "negbinomial", "nbinom": "negbinomial", "negbin": "negbinomial",
		"negative_binomial": "negbinomial", "genextreme": "gev", "mix": "mixture",
	}
)

func nearestFunction(name string) string {
	if meant, found := otherFunctionNames[strings.ToLower(name)]; found {
		return meant
	}
	return Nearest(name, Functions())
}

func nearestFamily(name string) string {
	lower := strings.ToLower(name)
	// R puts a d before the name of a density.
	for _, spelling := range []string{lower, strings.TrimPrefix(lower, "d")} {
		if meant, found := otherFamilyNames[spelling]; found {
			return meant
		}
	}
	return Nearest(name, Families())
}
