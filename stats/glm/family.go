package glm

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// Family is the distribution of the response.
type Family int

// The families.
const (
	Normal   Family = iota // the mean is η
	Binomial               // the probability of success comes from η by the Link
	Poisson                // the mean is exp(η)
)

// Link turns a probability p into the linear predictor η.
type Link int

// The links of the binomial family.
const (
	Logit   Link = iota // η = log(p/(1 − p))
	Probit              // η = Φ⁻¹(p)
	CLogLog             // η = log(−log(1 − p))
)

// Options chooses the model. The zero value is least squares.
type Options struct {
	Family Family
	// Link is for Binomial only.
	Link Link
}

func (o Options) check() error {
	switch {
	case o.Family < Normal || o.Family > Poisson:
		return &stats.DomainError{Name: "family", Value: float64(o.Family), Domain: "[0, 2]"}
	case o.Family != Binomial && o.Link != Logit:
		return &stats.DomainError{Name: "link", Value: float64(o.Link), Domain: "{0}"}
	case o.Link < Logit || o.Link > CLogLog:
		return &stats.DomainError{Name: "link", Value: float64(o.Link), Domain: "[0, 2]"}
	}
	return nil
}

// mean returns the mean of one trial, or of one unit of exposure.
func (o Options) mean(eta float64) float64 {
	switch o.Family {
	case Normal:
		return eta
	case Poisson:
		return math.Exp(eta)
	}
	success, _ := o.Link.logProbabilities(eta)
	return math.Exp(success.value)
}

// eta is the inverse of mean.
func (o Options) eta(mean float64) float64 {
	switch {
	case o.Family == Normal:
		return mean
	case o.Family == Poisson:
		return math.Log(mean)
	case o.Link == Probit:
		return special.NormalQuantile(mean)
	case o.Link == CLogLog:
		return math.Log(-math.Log1p(-mean))
	}
	return math.Log(mean / (1 - mean))
}

// curve is a function of η with its first and second derivatives.
type curve struct{ value, first, second float64 }

// logProbabilities returns log p and log(1 − p), without ever forming 1 − p.
func (l Link) logProbabilities(eta float64) (success, failure curve) {
	switch l {
	case Probit:
		success.value, success.first, success.second = special.LogNormalCDF(eta)
		failure.value, failure.first, failure.second = special.LogNormalCDF(-eta)
		failure.first = -failure.first
		return success, failure
	case CLogLog:
		success.value, success.first, success.second = special.LogCLogLog(eta)
		hazard := min(math.Exp(eta), math.MaxFloat64)
		return success, curve{-hazard, -hazard, -hazard}
	}
	odds := math.Exp(-math.Abs(eta))
	likelier, logLikelier := 1/(1+odds), -math.Log1p(odds)
	second := -odds * likelier * likelier
	if eta > 0 {
		return curve{logLikelier, odds * likelier, second}, curve{logLikelier - eta, -likelier, second}
	}
	return curve{logLikelier + eta, likelier, second}, curve{logLikelier, -odds * likelier, second}
}

// contribution is what one observation adds to the fit, as a function of η.
type contribution struct {
	// loss is half the deviance: by how much log L is below that of a perfect fit.
	loss float64
	// score is the slope of log L, and observed and expected are the two kinds of information.
	score, observed, expected float64
}

// contribute returns the contribution of a response y with the given trials or exposure.
// Normal noise has variance 1 here.
func (o Options) contribute(eta, y, size float64) contribution {
	switch o.Family {
	case Normal:
		return contribution{(y - eta) * (y - eta) / 2, y - eta, 1, 1}
	case Poisson:
		mean := size * math.Exp(eta)
		return contribution{special.Deviance(y, mean, mean-y), y - mean, mean, mean}
	}
	success, failure := o.Link.logProbabilities(eta)
	c := contribution{expected: -size * success.first * failure.first}
	c.addOutcome(y, size, success)
	c.addOutcome(size-y, size, failure)
	return c
}

// addOutcome adds the successes or the failures among the trials.
func (c *contribution) addOutcome(count, trials float64, logProbability curve) {
	if count == 0 {
		return
	}
	logShare := 0.0
	if count < trials {
		logShare = math.Log(count / trials)
	}
	c.loss += count * (logShare - logProbability.value)
	c.score += count * logProbability.first
	c.observed -= count * logProbability.second
}
