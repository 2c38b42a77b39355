// Package sample has what the experiments on one column of values share: the families, the data on
// offer, the fit, and the plot of the values under a density.
package sample

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/iid"
)

// Family is a model as it is offered in a list.
type Family struct {
	// Name is in saved files and lessons, and so never changes.
	Name, Label string
	// Model lacks the value of a known spread, which has a slider.
	Model iid.Model
	// Parameters holds the key of each parameter's name.
	Parameters []string
}

// Keys of the names of parameters.
const (
	meanTheta   = "inference.parameter.mean_theta"
	chanceTheta = "inference.parameter.chance_theta"
	rateTheta   = "inference.parameter.rate_theta"
	centreTheta = "inference.parameter.centre_theta"
	topTheta    = "inference.parameter.top_theta"
	mean        = "inference.parameter.mean"
	sd          = "inference.parameter.sd"
	shape       = "inference.parameter.shape"
	rate        = "inference.parameter.rate"
	scale       = "inference.parameter.scale"
)

func newFamily(name, label string, m iid.Model, parameters ...string) *Family {
	return &Family{Name: name, Label: label, Model: m, Parameters: parameters}
}

// The families with one parameter.
var (
	Bernoulli   = newFamily("bernoulli", "inference.family.bernoulli", iid.Model{Family: dist.Bernoulli}, chanceTheta)
	Poisson     = newFamily("poisson", "inference.family.poisson", iid.Model{Family: dist.Poisson}, meanTheta)
	Geometric   = newFamily("geometric", "inference.family.geometric", iid.Model{Family: dist.Geometric}, chanceTheta)
	Exponential = newFamily("exponential", "inference.family.exponential",
		iid.Model{Family: dist.Exponential}, rateTheta)
	NormalMean = newFamily("normal_mean", "inference.family.normal_mean",
		iid.Model{Family: dist.Normal, Known: "sd"}, meanTheta)
	BoundedMean = newFamily("bounded_mean", "inference.family.bounded_mean",
		iid.Model{Family: dist.Normal, Known: "sd", NonNegative: true}, meanTheta)
	CauchyCentre = newFamily("cauchy_centre", "inference.family.cauchy_centre",
		iid.Model{Family: dist.Cauchy, Known: "scale"}, centreTheta)
	Uniform = newFamily("uniform", "inference.family.uniform", iid.Model{Family: dist.Uniform, Known: "min"}, topTheta)
)

// The families with two.
var (
	Normal  = newFamily("normal", "inference.family.normal", iid.Model{Family: dist.Normal}, mean, sd)
	Gamma   = newFamily("gamma", "inference.family.gamma", iid.Model{Family: dist.Gamma}, shape, rate)
	Weibull = newFamily("weibull", "inference.family.weibull", iid.Model{Family: dist.Weibull}, shape, scale)
	Beta    = newFamily("beta", "inference.family.beta", iid.Model{Family: dist.Beta},
		"inference.parameter.a", "inference.parameter.b")
	Cauchy = newFamily("cauchy", "inference.family.cauchy", iid.Model{Family: dist.Cauchy},
		"inference.parameter.centre", scale)
	NegBinomial = newFamily("negbinomial", "inference.family.negbinomial", iid.Model{Family: dist.NegBinomial},
		mean, "inference.parameter.size")
)

// HasSpread reports whether the family's spread is taken as known.
func (f *Family) HasSpread() bool { return f.Model.Known != "" && f != Uniform }

// IsChance reports whether the one parameter is a probability.
func (f *Family) IsChance() bool { return f.Parameters[0] == chanceTheta }

// CanRescale reports whether the one parameter is positive, so that it has a reciprocal and a logarithm.
func (f *Family) CanRescale() bool { return !f.HasSpread() }

func (f *Family) suits(x []float64) bool {
	allowed := f.Model.Values()
	return !slices.ContainsFunc(x, func(value float64) bool { return !allowed.Contains(value) })
}
