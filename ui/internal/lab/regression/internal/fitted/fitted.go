// Package fitted lists the estimates of a polynomial in one column.
package fitted

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Estimates returns the coefficients, named after the column x, and then the scale of the noise.
func Estimates(lang i18n.Language, m *regression.Model, x string, ridge float64) *lab.Estimates {
	estimates := &lab.Estimates{Note: lang.Say(noteKey(m, ridge))}
	hasErrors := !m.Exact && ridge == 0
	covariance, hasCovariance := m.Covariance()
	for power, value := range m.Coefficients {
		row := lab.Estimate{Name: termName(lang, x, power), Value: value, StdError: math.NaN()}
		if hasErrors && hasCovariance {
			row.StdError = math.Sqrt(covariance[power][power])
		}
		estimates.Rows = append(estimates.Rows, row)
	}
	// The Fisher information about the scale is 2n/σ² for normal noise, and n/b² for Laplace noise.
	scale := lab.Estimate{Name: lang.Say("regression.squares.sigma"), Value: m.Scale, StdError: math.NaN()}
	information := 2 * float64(m.N)
	if m.Noise == regression.Laplace {
		scale.Name = lang.Say("regression.squares.scale")
		information = float64(m.N)
	}
	if hasErrors {
		scale.StdError = m.Scale / math.Sqrt(information)
	}
	estimates.Rows = append(estimates.Rows, scale)
	return estimates
}

func termName(lang i18n.Language, x string, power int) string {
	switch power {
	case 0:
		return lang.Say("regression.squares.intercept")
	case 1:
		return x
	}
	return x + i18n.Superscript(power)
}

func noteKey(m *regression.Model, ridge float64) string {
	switch {
	case m.Exact:
		return "regression.estimates.exact"
	case ridge > 0:
		return "regression.estimates.ridge"
	case m.Noise == regression.Laplace:
		return "regression.estimates.laplace"
	}
	return "regression.estimates.normal"
}
