package mixture

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// Density is a model made ready to be evaluated at many points. It is safe for
// concurrent use. Its methods panic unless the point has one value for each column.
type Density struct {
	p *params
}

// Density validates the model and factorises its covariances.
func (m Model) Density() (Density, error) {
	d := m.dimensions()
	if err := m.Validate(d, Full); err != nil {
		return Density{}, err
	}
	p := units{make([]float64, d), slices.Repeat([]float64{1}, d)}.flatten(m)
	for c := range p.k {
		p.logDets[c], _ = inverseCholesky(p.whitener(c), p.covariance(c), d)
	}
	return Density{p}, nil
}

// LogProb returns log p(point).
func (d Density) LogProb(point ...float64) float64 {
	standard.MustHave("values", len(point), d.p.d)
	return d.p.posterior(make([]float64, d.p.k), point)
}

// LogJoint returns log πₖ N(point | μₖ, Σₖ) for each component: the logs of the
// terms that add up to p(point).
func (d Density) LogJoint(point ...float64) []float64 {
	standard.MustHave("values", len(point), d.p.d)
	joint := make([]float64, d.p.k)
	d.p.logJoint(joint, point)
	return joint
}

// Responsibilities returns the probability of each component, given the point.
func (d Density) Responsibilities(point ...float64) []float64 {
	standard.MustHave("values", len(point), d.p.d)
	resp := make([]float64, d.p.k)
	d.p.posterior(resp, point)
	return resp
}

// EStep returns the responsibilities, resp[k][i] = P(component k | row i), and the
// log-likelihood of the model.
func EStep(x [][]float64, m Model) (resp [][]float64, logLikelihood float64, err error) {
	n, err := countRows(x)
	if err != nil {
		return nil, 0, err
	}
	density, err := m.Density()
	if err := cmp.Or(err, em.CheckLength("means", m.dimensions(), len(x))); err != nil {
		return nil, 0, err
	}
	resp, logLikelihood = density.p.responsibilities(x, n)
	if err := em.CheckFinite(logLikelihood); err != nil {
		return nil, 0, err
	}
	return resp, logLikelihood, nil
}

func (p *params) responsibilities(x [][]float64, n int) (resp [][]float64, logLikelihood float64) {
	resp = make([][]float64, p.k)
	for c := range resp {
		resp[c] = make([]float64, n)
	}
	parts := make([]float64, chunk.Count(n))
	chunk.Each(n, func(piece, lo, hi int) {
		b := newBlock(p.k, p.d, hi-lo)
		b.load(p)
		for ; lo < hi; lo += blockSize {
			parts[piece] += b.expect(x, lo, min(hi, lo+blockSize))
			for c := range resp {
				floats.MulTo(resp[c][lo:][:b.n], b.joint[c][:b.n], b.inverse[:b.n])
			}
		}
	})
	return resp, em.Sum(parts)
}

// MStep returns the model of the given kind that maximises the expected
// log-likelihood under the responsibilities, subject to the variance floor. A
// component with no responsibility at all keeps its place in the previous model.
func MStep(x, resp [][]float64, previous Model, kind Covariance) (Model, error) {
	s, p, err := prepare(x, previous, kind)
	if err != nil {
		return Model{}, err
	}
	n, err := countRows(resp)
	err = cmp.Or(err, em.CheckLength("responsibilities", len(resp), p.k), em.CheckLength("responsibilities", n, s.n))
	if err != nil {
		return Model{}, err
	}
	shares := make([]float64, p.k)
	for i := range n {
		if err := em.CheckProbabilities("responsibilities", row(shares, resp, i), p.k); err != nil {
			return Model{}, err
		}
	}
	return s.model(s.weightedMoments(resp).maximise(p, kind).Next, nil), nil
}

// prepare checks data and a start, and converts both to standard units. A start
// below the variance floor is raised to it.
func prepare(x [][]float64, start Model, kind Covariance) (*data, *params, error) {
	if err := start.Validate(len(x), kind); err != nil {
		return nil, nil, err
	}
	s, err := standardise(x, len(start.Weights), kind)
	if err != nil {
		return nil, nil, err
	}
	p := s.flatten(start)
	for c := range p.k {
		p.constrain(c)
		if math.IsNaN(p.logDets[c]) {
			return nil, nil, stats.ErrNotFinite
		}
	}
	return s, p, nil
}
