package mixture

import (
	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// moments holds the sufficient statistics. For each component they are Σr, Σr·u and
// the lower triangle of Σr·uuᵀ, where u is a row less the component's pivot. With a
// pivot near the mean, the variance does not cancel.
type moments struct {
	k, d   int
	pivots []float64
	sums   []float64
}

func newMoments(k, d int) moments {
	return moments{k, d, make([]float64, k*d), make([]float64, k*(1+d+d*d))}
}

// of returns a component's sums, one after the other.
func (m moments) of(c int) []float64 {
	size := 1 + m.d + m.d*m.d
	return m.sums[c*size:][:size]
}

// weightedMoments computes the moments by the plain two-pass formula.
func (s *data) weightedMoments(resp [][]float64) moments {
	d := len(s.columns)
	m := newMoments(len(resp), d)
	for c, r := range resp {
		sums, pivot := m.of(c), m.pivots[c*d:][:d]
		sums[0] = floats.Sum(r)
		if sums[0] < em.LostMass {
			continue
		}
		for a, xa := range s.columns {
			pivot[a] = floats.Dot(r, xa) / sums[0]
			for b, xb := range s.columns[:a+1] {
				sum := 0.0
				for i, weight := range r {
					sum += weight * (xa[i] - pivot[a]) * (xb[i] - pivot[b])
				}
				sums[1+d+a*d+b] = sum
			}
		}
	}
	return m
}

// cancels reports whether a mean is so far from its pivot that the variance about
// it would lose six digits.
func (m moments) cancels() bool {
	for c := range m.k {
		sums := m.of(c)
		if sums[0] < em.LostMass {
			continue
		}
		for a := range m.d {
			shift := sums[1+a] / sums[0]
			variance := sums[1+m.d+a*m.d+a]/sums[0] - shift*shift
			if shift*shift > 1e6*max(variance, varianceFloor) {
				return true
			}
		}
	}
	return false
}

// maximise is the M-step. It leaves the update's log-likelihood unset.
func (m moments) maximise(previous *params, kind Covariance) em.Update[*params] {
	d, p := m.d, newParams(m.k, m.d)
	copy(p.leastBefore, previous.least)
	update := em.Update[*params]{Next: p}
	for c := range m.k {
		sums, mean, cov := m.of(c), p.mean(c), p.covariance(c)
		mass, first, second := sums[0], sums[1:], sums[1+d:]
		p.weights[c] = mass
		update.Emptied = update.Emptied || mass < em.EmptyMass
		if mass < em.LostMass {
			copy(mean, previous.mean(c))
			copy(cov, previous.covariance(c))
			continue
		}
		for a := range d {
			mean[a] = m.pivots[c*d+a] + first[a]/mass
			for b := range a + 1 {
				cov[a*d+b] = second[a*d+b]/mass - (first[a]/mass)*(first[b]/mass)
				cov[b*d+a] = cov[a*d+b]
			}
		}
	}
	em.Normalise(p.weights, p.weights)
	update.Collapsed = p.restrict(kind)
	update.Move = previous.distance(p)
	return update
}

// restrict turns each component's own scatter into the best covariance of the given
// kind above the floor, and reports whether any is on the floor.
func (p *params) restrict(kind Covariance) (floored bool) {
	if kind == Tied {
		pooled := p.covariance(0)
		floats.Scale(p.weights[0], pooled)
		for c := 1; c < p.k; c++ {
			floats.AddScaled(pooled, p.weights[c], p.covariance(c))
		}
		floored = p.constrain(0)
		for c := 1; c < p.k; c++ {
			copy(p.covariance(c), pooled)
			copy(p.whitener(c), p.whitener(0))
			p.logDets[c], p.least[c] = p.logDets[0], p.least[0]
		}
		return floored
	}
	for c := range p.k {
		if kind != Full {
			diagonalise(p.covariance(c), p.d, kind == Spherical)
		}
		floored = p.constrain(c) || floored
	}
	return floored
}

// diagonalise drops the covariances, and if asked gives every variance their mean.
func diagonalise(cov []float64, d int, equal bool) {
	trace := 0.0
	for a := range d {
		variance := cov[a*d+a]
		clear(cov[a*d:][:d])
		cov[a*d+a] = variance
		trace += variance
	}
	if equal {
		for a := range d {
			cov[a*d+a] = trace / float64(d)
		}
	}
}
