package mixture

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// thin reports whether a component lies so nearly on a slanted line or plane that sums
// of squares blur its width. A step on such sums could lower log L.
func (p *params) thin(kind Covariance) bool {
	if kind != Full && kind != Tied {
		return false
	}
	for c := range p.k {
		trace, w := 0.0, p.whitener(c)
		for a := range p.d {
			trace += p.covariance(c)[a*p.d+a]
		}
		if trace*floats.Dot(w, w) > 1e9 { // about λmax / λmin
			return true
		}
	}
	return false
}

// refit computes p's covariances again, from the singular values of the weighted rows,
// which keep twice the digits. It reports whether any is on the floor.
func (s *data) refit(p *params, resp [][]float64) (floored bool) {
	sharing := 1 // components that have one covariance between them
	if s.kind == Tied {
		sharing = p.k
	}
	for first := 0; first < p.k; first += sharing {
		rows, mass := mat.NewDense(max(sharing*s.n, p.d), p.d, nil), 0.0
		for c := range sharing {
			for i, r := range resp[first+c] {
				point := row(rows.RawRowView(c*s.n+i), s.columns, i)
				floats.Sub(point, p.mean(first+c))
				floats.Scale(math.Sqrt(r), point)
				mass += r
			}
		}
		var svd mat.SVD
		if mass < em.LostMass || !svd.Factorize(rows, mat.SVDThinV) {
			continue
		}
		var vectors mat.Dense
		svd.VTo(&vectors)
		values := svd.Values(nil)
		for e, v := range values {
			values[e] = v * v / mass
		}
		for c := range sharing {
			floored = p.compose(first+c, values, &vectors) || floored
		}
	}
	return floored
}
