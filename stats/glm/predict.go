package glm

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// ErrDiverges means that a prediction depends on coefficients that have no finite estimate.
var ErrDiverges = errors.New("glm: the prediction depends on a diverging term")

// Prediction is the model's mean at one point.
type Prediction struct {
	// Mean is that of one trial, or of one unit of exposure.
	Mean float64
	// Low and High are a confidence interval for Mean: the Wald interval of η, put through the link.
	Low, High float64
	// Eta is the linear predictor, and StdError is its standard error.
	Eta, StdError float64
}

// Predict returns the mean where each predictor has the given value. The value of a factor is an index
// in its Levels. Aliased terms count as 0. The interval is NaN if the terms have no standard errors.
func (m *Model) Predict(level float64, values ...float64) (Prediction, error) {
	reach, err := m.critical(level)
	if err != nil {
		return Prediction{}, err
	}
	if len(values) != len(m.data.Predictors) {
		return Prediction{}, stats.ErrShape
	}
	var terms []float64
	for j, p := range m.data.Predictors {
		p.Values = values[j : j+1]
		if err := p.check(); err != nil {
			return Prediction{}, err
		}
		for _, column := range p.Columns() {
			terms = append(terms, column[0])
		}
	}
	return m.predictAt(terms, reach)
}

// PredictTerms is [Model.Predict] at many points, each with a value for every term after the intercept.
// Giving a factor's terms the shares of their levels averages η over that factor. A prediction that
// depends on a diverging term is NaN.
func (m *Model) PredictTerms(level float64, points [][]float64) ([]Prediction, error) {
	reach, err := m.critical(level)
	if err != nil {
		return nil, err
	}
	nan, predictions := math.NaN(), make([]Prediction, len(points))
	for i, terms := range points {
		if len(terms) != len(m.Terms)-1 {
			return nil, stats.ErrShape
		}
		if !standard.Finite(terms...) {
			return nil, stats.ErrNotFinite
		}
		predictions[i], err = m.predictAt(terms, reach)
		if err != nil {
			predictions[i] = Prediction{nan, nan, nan, nan, nan}
		}
	}
	return predictions, nil
}

// predictAt gives an interval of reach standard errors on either side.
func (m *Model) predictAt(terms []float64, reach float64) (Prediction, error) {
	var x []float64
	for _, j := range m.free {
		x = append(x, terms[j])
	}
	if m.problem == nil {
		return Prediction{}, ErrDiverges
	}
	contrast, determined := m.problem.at(x)
	if !determined {
		return Prediction{}, ErrDiverges
	}
	eta, stdError := m.measure(contrast)
	eta += m.offset
	return Prediction{m.mean(eta), m.mean(eta - reach*stdError), m.mean(eta + reach*stdError), eta, stdError}, nil
}

// Residual describes the fit to one observation of a row, whatever the row's weight.
type Residual struct {
	// Fitted is the mean of Y, with the row's trials or exposure.
	Fitted float64
	// Pearson is Y − Fitted in standard deviations, and Deviance is the signed root of
	// the observation's deviance. For Normal, both are Y − Fitted.
	Pearson, Deviance float64
	// Quantile is the randomised quantile residual of Dunn and Smyth (1996). It is standard
	// normal if the model is right, even for small counts, and so suits a Q–Q plot.
	Quantile float64
}

// Residuals returns the residual of each row. A row without weight, trials or exposure
// has none, and gets NaN. The seed chooses the random part of the quantile residuals.
func (m *Model) Residuals(seed uint64) []Residual {
	rng := rand.New(rand.NewPCG(seed, 0))
	nan := math.NaN()
	residuals := make([]Residual, len(m.data.Y))
	for i := range residuals {
		residuals[i] = Residual{nan, nan, nan, nan}
	}
	for _, i := range m.data.informative() { // a separated row is fitted perfectly
		residuals[i] = Residual{Fitted: m.data.Y[i], Quantile: rng.NormFloat64()}
	}
	if m.problem == nil {
		return residuals
	}
	top := m.problem.newPoint()
	copy(top.weights, m.weights)
	m.problem.evaluate(top)
	for k, i := range m.rows {
		size := m.data.size(i)
		c := m.contribute(top.eta[k], m.problem.y[k], size)
		r := Residual{
			Fitted:   size * m.mean(m.offset+m.unit*top.eta[k]),
			Pearson:  m.unit * c.pearson(),
			Deviance: m.unit * math.Copysign(math.Sqrt(2*max(0, c.loss)), c.score),
		}
		switch {
		case m.Family == Binomial:
			r.Quantile = quantileResidual(rng, dist.Binomial, m.data.Y[i], dist.Args{size, m.mean(top.eta[k])})
		case m.Family == Poisson:
			r.Quantile = quantileResidual(rng, dist.Poisson, m.data.Y[i], dist.Args{r.Fitted})
		case m.noise > 0:
			r.Quantile = r.Pearson / m.noise
		}
		residuals[i] = r
	}
	return residuals
}

// pearson returns (y − mean)/sd, which is the score in its own standard deviations.
func (c contribution) pearson() float64 {
	if c.score == 0 {
		return 0
	}
	return c.score / math.Sqrt(c.expected)
}

// quantileResidual draws a normal quantile between P(Y < y) and P(Y ≤ y), working in the smaller tail.
func quantileResidual(rng *rand.Rand, family dist.Family, y float64, a dist.Args) float64 {
	own, share := math.Exp(family.LogDensity(y, a)), rng.Float64()
	tail, sign := math.Exp(family.Log(dist.Below, y, a))+share*own, 1.0
	if tail > 0.5 {
		tail, sign = math.Exp(family.Log(dist.Above, y, a))+(1-share)*own, -1
	}
	return sign * special.NormalQuantile(max(tail, 1e-300))
}
