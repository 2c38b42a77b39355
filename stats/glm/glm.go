// Package glm fits generalised linear models by maximum likelihood. The mean of a
// normal, binomial or Poisson response depends on the linear predictor
//
//	η = β₀ + β₁x₁ + β₂x₂ + …
//
// The conventions are those of R's glm, except that weights are frequencies: a
// row of weight 3 gives the same result as three equal rows.
package glm

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/qr"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// ErrNotConverged means that floating point was not enough to reach a maximum that exists.
var ErrNotConverged = errors.New("glm: the maximum was not reached")

// Intercept is the name of the first term.
const Intercept = "(intercept)"

// State says whether a term has an estimate.
type State int

// The states of a term.
const (
	// Estimated terms have a finite estimate.
	Estimated State = iota
	// Aliased terms are combinations of earlier ones. The fit is that of the model without them.
	Aliased
	// Diverging terms have no finite estimate, because the data are separated.
	Diverging
)

// Term is one coefficient. Its numbers are NaN unless its State is Estimated.
type Term struct {
	Name  string
	State State
	// StdError comes from the expected information. For Normal it is NaN if no degree of freedom is left.
	Estimate, StdError float64
	// Statistic is Estimate/StdError, and P is its two-sided p-value: by Student's t for Normal,
	// and otherwise by the normal distribution. Both are NaN if the fit is Exact.
	Statistic, P float64

	contrast []float64
}

// Model is the result of [Fit]. It never changes, so goroutines may share it.
type Model struct {
	Options
	// Terms holds the intercept, and then the terms of each predictor.
	Terms []Term
	// N is the number of observations: the sum of the weights, over the rows that have trials or exposure.
	N float64
	// Rank is the number of terms that are not Aliased.
	Rank int
	// LogLikelihood is +Inf if the fit is Exact.
	LogLikelihood float64
	// Deviance is twice the distance in log L from a perfect fit, or for Normal the
	// residual sum of squares. NullDeviance is that of the model with only an intercept.
	Deviance, NullDeviance float64
	// Pearson is the sum of the squared Pearson residuals. Well above N − Rank, it shows that
	// counts vary more than their family allows, so that the standard errors are too small.
	Pearson float64
	// Separated means that log L has no finite maximum, because some rows are fitted ever better as
	// some coefficients grow. All the results are then those of that limit.
	Separated bool
	// Exact means that a Normal fit passes through every point, up to rounding.
	Exact bool

	data Data
	// free lists the columns of the design that are not aliased.
	free []int
	// rows lists the informative rows that are not separated. If it is empty, the fields below are unset.
	rows    []int
	problem *problem
	weights []float64
	loss    float64
	// r is the factor of the expected information about the weights.
	r qr.Triangle
	// η is offset + unit·(contrast·weights), with the standard error noise·‖R⁻ᵀ contrast‖.
	offset, unit, noise float64
}

// Fit finds the best coefficients. Aliased terms, separated data and an exact fit are
// results, not errors. A value that the family cannot produce is a [*RowError].
func Fit(ctx context.Context, data Data, options Options) (*Model, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	if err := data.check(options.Family); err != nil {
		return nil, err
	}
	m := &Model{Options: options, data: data, rows: data.informative(), unit: 1, noise: 1}
	if len(m.rows) == 0 {
		return nil, &stats.TooFewError{Have: 0, Need: 1}
	}
	m.measureData()
	b, err := m.chooseRowsAndColumns(ctx)
	if err == nil && len(m.rows) > 0 {
		err = m.estimate(ctx, b)
	}
	if err == nil {
		err = m.describeTerms()
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Summary returns what is needed to compare fits. For Normal, the variance counts as a parameter.
func (m *Model) Summary() stats.Summary {
	s := stats.Summary{LogLikelihood: m.LogLikelihood, Parameters: m.Rank, N: m.N}
	if m.Family == Normal {
		s.Parameters++
	}
	return s
}

// newProblem returns the likelihood of the model's rows.
func (m *Model) newProblem(b *basis) *problem {
	size := m.data.Trials
	if m.Family == Poisson {
		size = m.data.Exposure
	}
	return &problem{m.Options, b, pick(m.data.Y, m.rows), pick(size, m.rows), pick(m.data.Weights, m.rows)}
}

// measureData sets what does not depend on the predictors. LogLikelihood is then that of a perfect fit.
func (m *Model) measureData() {
	p := m.newProblem(nil)
	eta := m.eta(p.pooledMean())
	measure := func(y, size, times float64) {
		m.N += times
		m.NullDeviance += 2 * times * m.contribute(eta, y, size).loss
		switch {
		case m.Family == Poisson:
			m.LogLikelihood += times * dist.Poisson.LogDensity(y, dist.Args{y})
		case m.Family == Binomial && y > 0 && y < size:
			m.LogLikelihood += times * dist.Binomial.LogDensity(y, dist.Args{size, y / size})
		}
	}
	var tally [64]float64 // of small counts, which are measured once each
	for i, y := range p.y {
		times, size := orOne(p.frequency, i), orOne(p.size, i)
		if m.Family != Normal && size == 1 && y < float64(len(tally)) {
			tally[int(y)] += times
		} else {
			measure(y, size, times)
		}
	}
	for y, times := range tally {
		if times > 0 {
			measure(float64(y), 1, times)
		}
	}
}

// chooseRowsAndColumns drops the aliased columns and the separated rows, and returns the basis of what is left.
func (m *Model) chooseRowsAndColumns(ctx context.Context) (*basis, error) {
	columns := m.data.columns()
	b, err := newBasis(ctx, columns, m.rows)
	if err != nil {
		return nil, err
	}
	m.free, m.Rank = b.kept, len(b.kept)+1
	var free [][]float64
	for _, j := range m.free {
		free = append(free, columns[j])
	}
	for stale := len(free) < len(columns); len(m.rows) > 0; stale = true {
		if stale {
			b, err = newBasis(ctx, free, m.rows)
			if err != nil {
				return nil, err
			}
		}
		if m.overlapsInSample(ctx, free, len(b.kept)) {
			return b, nil
		}
		rest, err := m.unseparated(ctx, b, m.rows)
		if err != nil || len(rest) == len(m.rows) {
			return b, err
		}
		m.rows, m.Separated = rest, true
	}
	return nil, nil
}

func (m *Model) estimate(ctx context.Context, b *basis) error {
	p := m.newProblem(b)
	response, err := standard.Describe(p.y)
	if err != nil {
		return err
	}
	if m.Family == Normal {
		m.offset = response.Mean
		if response.SD > 0 {
			m.unit = response.SD
		}
		p.y = slices.Clone(p.y)
		floats.AddConst(-m.offset, p.y)
		floats.Scale(1/m.unit, p.y)
	}
	top, converged, err := p.maximise(ctx)
	if err != nil {
		return err
	}
	if !converged {
		return ErrNotConverged
	}
	m.r, err = p.factorise(ctx, top.expected)
	if err != nil {
		return err
	}
	m.problem, m.weights, m.loss = p, top.weights, top.loss
	m.Deviance = max(0, 2*top.loss*m.unit*m.unit)
	if m.Family == Normal {
		return m.estimateNoise(response)
	}
	m.LogLikelihood -= top.loss
	sums := make([]float64, chunk.Count(p.rows))
	chunk.Each(p.rows, func(piece, lo, hi int) {
		for i := lo; i < hi; i++ {
			residual := m.contribute(top.eta[i], p.y[i], orOne(p.size, i)).pearson()
			sums[piece] += orOne(p.frequency, i) * residual * residual
		}
	})
	m.Pearson = floats.Sum(sums)
	return nil
}

// estimateNoise finishes a Normal fit.
func (m *Model) estimateNoise(response standard.Column) error {
	rounding := response.Rounding() + 8*float64(m.Rank)*standard.Epsilon
	for j, scale := range m.problem.scales {
		rounding += math.Abs(m.weights[j+1]) * scale.Rounding()
	}
	spread := math.Sqrt(2 * m.loss / m.N)
	m.Exact = len(m.rows) == m.Rank || spread <= rounding
	if m.Exact {
		m.Deviance, spread = 0, 0
	} else if !standard.Finite(m.NullDeviance, 1/m.Deviance) {
		return stats.ErrNotFinite
	}
	m.Pearson = m.Deviance
	m.LogLikelihood = -m.N * (math.Log(spread*m.unit) + special.LogSqrt2Pi + 0.5)
	m.noise = math.NaN()
	if m.freedom() > 0 {
		m.noise = m.unit * spread * math.Sqrt(m.N/m.freedom())
	}
	return nil
}

// freedom returns the residual degrees of freedom.
func (m *Model) freedom() float64 { return m.N - float64(m.Rank) }
