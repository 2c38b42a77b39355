// Package regression fits y = β₀ + Σ β·xᵏ + noise by maximum likelihood: least
// squares under normal noise, with or without ridge, and least absolute deviations
// under Laplace noise.
//
// Coefficients come in the order intercept, then x, x², … of the first predictor,
// then those of the next. There are no cross terms.
package regression

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/qr"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// maxCoefficients bounds the time and memory of a fit.
const maxCoefficients = 256

// Options chooses the model. The zero value is a constant under normal noise.
type Options struct {
	// Degree is the highest power of each predictor: 0 for a constant, 1 for a line.
	Degree int
	// Ridge is λ in RSS + λΣβ², for the coefficients of the powers of the standardised
	// predictors. The intercept is spared. It must be 0 under Laplace noise.
	Ridge float64
	Noise Noise
}

func (o Options) validate(predictors int) error {
	maxDegree := (maxCoefficients - 1) / max(1, predictors)
	switch {
	case o.Degree < 0 || o.Degree > maxDegree:
		return &stats.DomainError{Name: "degree", Value: float64(o.Degree), Domain: fmt.Sprintf("[0, %d]", maxDegree)}
	case o.Ridge < 0 || !standard.Finite(o.Ridge):
		return &stats.DomainError{Name: "ridge", Value: o.Ridge, Domain: "[0, ∞)"}
	case o.Noise == Laplace && o.Ridge != 0:
		return &stats.DomainError{Name: "ridge", Value: o.Ridge, Domain: "{0}"}
	}
	return o.Noise.validate()
}

// Fit finds the best coefficients for the predictors x, which are columns, and the
// response y. The error is [stats.ErrSingular] if, without ridge, there are more
// coefficients than the data can tell apart, and a [stats.ConstantError] for a
// predictor that does not vary. A perfect fit is no error: see [Model.Exact].
func Fit(ctx context.Context, x [][]float64, y []float64, options Options) (*Model, error) {
	if err := options.validate(len(x)); err != nil {
		return nil, err
	}
	if err := checkShape(x, y); err != nil {
		return nil, err
	}
	if options.Ridge == 0 && 1+len(x)*options.Degree > len(y) {
		return nil, stats.ErrSingular
	}
	b, err := newBasis(x, options.Degree)
	if err != nil {
		return nil, err
	}
	response, err := standard.Describe(y)
	if err != nil {
		return nil, err
	}
	rounding := response.Rounding()
	if response.SD == 0 {
		response.SD = 1
	}
	r, err := factorise(ctx, b, x, y, response)
	if err != nil {
		return nil, err
	}
	m := &Model{Noise: options.Noise, N: len(y), basis: b, offset: response.Mean, unit: response.SD}
	if options.Ridge > 0 && b.size() > 1 {
		m.fitRidge(r, options.Ridge)
	} else {
		err = m.fitSquares(r, rounding)
	}
	if err == nil && options.Noise == Laplace && !m.Exact {
		err = m.fitAbsolute(ctx, x, y)
	}
	if err == nil {
		err = m.report()
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func checkShape(x [][]float64, y []float64) error {
	for _, column := range x {
		if len(column) != len(y) {
			return stats.ErrShape
		}
	}
	if len(y) == 0 {
		return &stats.TooFewError{Have: 0, Need: 1}
	}
	return nil
}

// fitSquares solves ordinary least squares. rounding is that of the standardised y.
func (m *Model) fitSquares(r qr.Triangle, rounding float64) error {
	d, n := m.basis.size(), float64(m.N)
	arithmetic := 8 * float64(d) * standard.Epsilon
	stored := 0.0
	for _, p := range m.basis.predictors {
		if p.exhausted {
			return stats.ErrSingular
		}
		stored += p.Rounding()
	}
	if len(m.basis.predictors) > 1 && r.Singular(arithmetic+stored) {
		return stats.ErrSingular
	}
	m.weights, m.Freedom = r.Solve(), float64(d)
	spread := math.Abs(r[d][d]) / math.Sqrt(n)
	m.Exact = m.N == d || spread <= arithmetic+rounding+stored*float64(m.basis.degree)
	if !m.Exact {
		m.Scale = spread * m.unit
	}
	if m.N == d {
		return nil
	}
	// Cov β = s² T R⁻¹ R⁻ᵀ Tᵀ, where T turns weights into coefficients.
	for _, column := range r.Inverse() {
		m.covarianceRoot = append(m.covarianceRoot, m.basis.powers(column, false))
	}
	if m.Noise != Normal {
		return nil
	}
	if m.Exact {
		m.StdErrors = make([]float64, d)
		return nil
	}
	m.StdErrors = standard.Norms(m.covarianceRoot)
	return m.basis.toUnits(m.StdErrors, m.Scale*math.Sqrt(n/(n-float64(d))))
}

// fitRidge solves least squares with one more row, √λ·β = 0, for each penalised β.
func (m *Model) fitRidge(data qr.Triangle, ridge float64) {
	d := m.basis.size()
	penalty := qr.New(d + 1)
	for k := 1; k < d; k++ {
		weights := make([]float64, d)
		weights[k] = math.Sqrt(ridge)
		for j, v := range m.basis.powers(weights, true) {
			penalty[j][k] = v
		}
	}
	clear(penalty[0])
	for _, row := range data {
		penalty.AddRow(slices.Clone(row))
	}
	m.weights = penalty.Solve()
	m.Scale = m.unit * math.Sqrt(data.Squares(m.weights, 1)/float64(m.N))
	m.Exact = m.Scale == 0
	for _, column := range penalty.Inverse() {
		m.Freedom += data.Squares(column, 0)
	}
}

// PriorScale returns τ = σ/√λ. Ridge λ > 0 under normal noise σ gives the posterior
// mode when each standardised coefficient has the prior N(0, τ²).
func PriorScale(sigma, ridge float64) float64 { return sigma / math.Sqrt(ridge) }
