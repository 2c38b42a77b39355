package glm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

func (m *Model) describeTerms() error {
	names := []string{Intercept}
	for _, p := range m.data.Predictors {
		names = append(names, p.Terms()...)
	}
	nan := math.NaN()
	for k, name := range names {
		term := Term{Name: name, Estimate: nan, StdError: nan, Statistic: nan, P: nan}
		term.contrast, term.State = m.termContrast(k)
		if term.State == Estimated {
			term.Estimate, term.StdError = m.measure(term.contrast)
			if k == 0 {
				term.Estimate += m.offset
			}
			if !standard.Finite(term.Estimate) || m.noise > 0 && !standard.Finite(term.StdError, 1/term.StdError) {
				return stats.ErrNotFinite
			}
		}
		if term.StdError > 0 {
			term.Statistic = term.Estimate / term.StdError
			family, args := m.reference()
			term.P = 2 * math.Exp(family.Log(dist.Above, math.Abs(term.Statistic), args))
		}
		m.Terms = append(m.Terms, term)
	}
	return nil
}

func (m *Model) termContrast(term int) ([]float64, State) {
	place := slices.Index(m.free, term-1)
	var contrast []float64
	determined := false
	switch {
	case term > 0 && place < 0:
		return nil, Aliased
	case m.problem == nil:
	case term == 0:
		contrast, determined = m.problem.at(make([]float64, len(m.free)))
	default:
		contrast, determined = m.problem.slope(place)
	}
	if !determined {
		return nil, Diverging
	}
	return contrast, Estimated
}

// measure returns the estimate of a contrast, without the offset, and its standard error.
func (m *Model) measure(contrast []float64) (estimate, stdError float64) {
	return m.unit * floats.Dot(contrast, m.weights), m.noise * floats.Norm(whiten(m.r, contrast), 2)
}

// reference returns the distribution of an estimate's error, in standard errors.
func (m *Model) reference() (dist.Family, dist.Args) {
	if m.Family == Normal {
		return dist.Student, dist.Args{m.freedom(), 0, 1}
	}
	return dist.Normal, dist.Args{0, 1}
}

// critical returns how many standard errors an interval of the given level reaches to each side.
func (m *Model) critical(level float64) (float64, error) {
	if !(level > 0 && level < 1) {
		return 0, &stats.DomainError{Name: "level", Value: level, Domain: "(0, 1)"}
	}
	family, args := m.reference()
	return -family.Quantile((1-level)/2, args), nil
}

// Covariance returns the covariance matrix of the estimates, in the order of the Terms.
// The row and the column of a term without a standard error are NaN.
func (m *Model) Covariance() [][]float64 {
	roots := make([][]float64, len(m.Terms))
	for j, term := range m.Terms {
		if term.State == Estimated {
			roots[j] = whiten(m.r, term.contrast)
			floats.Scale(m.noise, roots[j])
		}
	}
	covariance := make([][]float64, len(roots))
	for j := range roots {
		covariance[j] = slices.Repeat([]float64{math.NaN()}, len(roots))
		for k := range roots {
			if roots[j] != nil && roots[k] != nil {
				covariance[j][k] = floats.Dot(roots[j], roots[k])
			}
		}
	}
	return covariance
}
