package regression

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// ErrExact means that a fit leaves no noise, and so gives new data no density.
var ErrExact = errors.New("regression: the fit is exact")

// Model is the result of [Fit].
type Model struct {
	Noise Noise
	N     int // the number of rows

	// Coefficients are in the data's units. At a high degree they cancel each other:
	// use [Model.Predict] to evaluate the curve.
	Coefficients []float64
	// Standardised are the coefficients of the powers of z = (x − mean)/sd, with
	// divisor n, in the units of y. Ridge acts on these.
	Standardised []float64
	// StdErrors belong to Coefficients and use RSS/(n−d). They are nil with ridge,
	// under Laplace noise, and if n = d.
	StdErrors []float64

	// Scale is the estimate of the noise: √(RSS/n) if normal, and the mean absolute
	// residual if Laplace.
	Scale float64
	// LogLikelihood is +Inf if Exact.
	LogLikelihood float64
	// Freedom is the number of coefficients d. With ridge it is their effective
	// number, the trace of the hat matrix.
	Freedom float64

	// Exact means that the curve passes through every point, up to rounding.
	// Scale is then 0 and the likelihood has no bound.
	Exact bool
	// Tied means that other coefficients fit just as well, as any value between the
	// two middle ones is a median. It happens only under Laplace noise.
	Tied bool

	// The curve is offset + unit·Σ weights·φ.
	basis        basis
	weights      []float64
	offset, unit float64
	// covarianceRoot holds the columns of T R⁻¹, for the powers of x/sd.
	covarianceRoot [][]float64
}

// report derives the exported results from the weights and the scale.
func (m *Model) report() error {
	m.Standardised = m.basis.powers(m.weights, true)
	floats.Scale(m.unit, m.Standardised)
	m.Standardised[0] += m.offset
	m.Coefficients = m.basis.powers(m.weights, false)
	if err := m.basis.toUnits(m.Coefficients, m.unit); err != nil {
		return err
	}
	m.Coefficients[0] += m.offset
	m.LogLikelihood = math.Inf(1)
	if m.Exact {
		return nil
	}
	if variance := m.VarianceMLE(); !standard.Finite(variance, 1/variance) {
		return stats.ErrNotFinite
	}
	// At the best scale, the residuals cost as much as n residuals of that size.
	m.LogLikelihood = float64(m.N) * m.Noise.LogProb(m.Scale, m.Scale)
	return nil
}

// Predict returns the fitted y for one value of each predictor. It panics on another
// number of values, unless the degree is 0 and so none is used.
func (m *Model) Predict(x ...float64) float64 {
	if m.basis.degree > 0 {
		standard.MustHave("predictors", len(x), len(m.basis.predictors))
	}
	sum := m.weights[0]
	for j := range m.basis.predictors {
		sum += m.basis.term(m.weights, j, x[j])
	}
	return m.offset + m.unit*sum
}

// VarianceMLE returns the estimated variance of the noise: RSS/n if normal, and
// 2·Scale² if Laplace.
func (m *Model) VarianceMLE() float64 {
	if m.Noise == Laplace {
		return 2 * m.Scale * m.Scale
	}
	return m.Scale * m.Scale
}

// VarianceUnbiased returns RSS/(n−d). It exists where StdErrors do.
func (m *Model) VarianceUnbiased() (variance float64, ok bool) {
	if m.StdErrors == nil {
		return 0, false
	}
	return m.VarianceMLE() * (float64(m.N) / (float64(m.N) - m.Freedom)), true
}

// Covariance returns the covariance matrix of Coefficients. Under normal noise it is
// RSS/(n−d) · (XᵀX)⁻¹, and under Laplace noise the large-sample Scale² · (XᵀX)⁻¹. There is
// none with ridge, if n = d, or if an entry is beyond the range of floating point.
func (m *Model) Covariance() (matrix [][]float64, ok bool) {
	if m.covarianceRoot == nil {
		return nil, false
	}
	stdErrors := m.StdErrors
	if m.Noise == Laplace {
		stdErrors = make([]float64, len(m.Coefficients))
	}
	if m.Noise == Laplace && !m.Exact {
		stdErrors = standard.Norms(m.covarianceRoot)
		if err := m.basis.toUnits(stdErrors, m.Scale); err != nil {
			return nil, false
		}
	}
	return standard.Covariance(m.covarianceRoot, stdErrors)
}

// Summary implements [stats.Fitted]. The scale counts as a parameter.
func (m *Model) Summary() stats.Summary {
	d := len(m.Coefficients)
	return stats.Summary{
		LogLikelihood: m.LogLikelihood, Parameters: d + 1, N: float64(m.N), Shrinkage: float64(d) - m.Freedom,
	}
}

// AIC returns −2 log L + 2(Freedom+1), which counts the scale as a parameter.
// Lower is better. It is −Inf if the fit is Exact.
func (m *Model) AIC() float64 { return 2*(m.Freedom+1) - 2*m.LogLikelihood }

// BIC returns −2 log L + (Freedom+1) log n. It is −Inf if the fit is Exact.
func (m *Model) BIC() float64 { return (m.Freedom+1)*math.Log(float64(m.N)) - 2*m.LogLikelihood }

// Residuals returns y less its prediction, for each row of any data.
func (m *Model) Residuals(x [][]float64, y []float64) ([]float64, error) {
	if err := checkShape(x, y); err != nil {
		return nil, err
	}
	if m.basis.degree > 0 && len(x) != len(m.basis.predictors) {
		return nil, stats.ErrShape
	}
	residuals := make([]float64, len(y))
	for i, v := range y {
		residuals[i] = v - m.offset - m.unit*m.basis.at(m.weights, x, i)
	}
	if !standard.Finite(residuals...) {
		return nil, stats.ErrNotFinite
	}
	return residuals, nil
}

// HeldOut returns the log-likelihood of other data under the fitted curve and scale.
// The error is [ErrExact] if the fit is Exact.
func (m *Model) HeldOut(x [][]float64, y []float64) (float64, error) {
	residuals, err := m.Residuals(x, y)
	if err != nil {
		return 0, err
	}
	if m.Exact {
		return 0, ErrExact
	}
	sum := 0.0
	for _, residual := range residuals {
		sum += m.Noise.LogProb(residual, m.Scale)
	}
	if !standard.Finite(sum) {
		return 0, stats.ErrNotFinite
	}
	return sum, nil
}
