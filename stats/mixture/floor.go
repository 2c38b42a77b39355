package mixture

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

const (
	// varianceFloor is the least variance of a component in any direction, in standard
	// units. Below it the spread of the rows would be lost in their rounding.
	varianceFloor = 1e-22
	// slantFloor is the least variance in a slanted direction, as a share of the
	// component's own variances along the columns. Below it the entries of Σ could no
	// longer hold a positive definite matrix.
	slantFloor = 1e-12
)

// constrain raises the eigenvalues of a component's covariance to the floor, which
// is the exact maximiser under that constraint, and sets its whitener. It reports
// whether any was raised.
func (p *params) constrain(c int) (floored bool) {
	d, cov, w := p.d, p.covariance(c), p.whitener(c)
	logDet, ok := inverseCholesky(w, cov, d)
	// ‖W‖² = Σ 1/λ, which is at least 1/λmin.
	precision := floats.Dot(w, w)
	if ok && precision < 1/varianceFloor && p.slant(c) < 1/slantFloor {
		p.logDets[c], p.least[c] = logDet, 1/precision
		return false
	}
	values, vectors := eigen(cov, d)
	return p.compose(c, values, vectors)
}

// slant returns Σₐ Σₐₐ (Σ⁻¹)ₐₐ, which grows without bound as a component nears a slanted
// line or plane, and does not depend on its size.
func (p *params) slant(c int) float64 {
	d, cov, w := p.d, p.covariance(c), p.whitener(c)
	sum := 0.0
	for a := range d {
		for b := range d {
			sum += w[b*d+a] * w[b*d+a] * cov[a*d+a]
		}
	}
	return sum
}

// floor returns the least variance that a component may have, given the eigenvalues and
// eigenvectors of its scatter, and whether that scatter has collapsed.
func (p *params) floor(c int, values []float64, vectors *mat.Dense) (floor float64, collapsed bool) {
	d, cov := p.d, p.covariance(c)
	for e, value := range values {
		alongColumns := 0.0
		for a := range d {
			alongColumns += vectors.At(a, e) * vectors.At(a, e) * cov[a*d+a]
		}
		if limit := max(varianceFloor, slantFloor*alongColumns); value <= limit {
			floor, collapsed = max(floor, limit), true
		}
	}
	// A floor above the variances of the step before could lower log L.
	if before := p.leastBefore[c]; before > 0 {
		floor = min(floor, before)
	}
	return floor, collapsed
}

// compose is constrain for a covariance given by its eigenvalues and eigenvectors.
func (p *params) compose(c int, values []float64, vectors *mat.Dense) (floored bool) {
	d, cov, w := p.d, p.covariance(c), p.whitener(c)
	floor, floored := p.floor(c, values, vectors)
	clear(cov)
	p.logDets[c], p.least[c] = 0, max(floor, floats.Min(values))
	for e, value := range values {
		value = max(value, floor)
		p.logDets[c] -= math.Log(value) / 2
		for a := range d {
			w[e*d+a] = vectors.At(a, e) / math.Sqrt(value)
			for b := range d {
				cov[a*d+b] += vectors.At(a, e) * vectors.At(b, e) * value
			}
		}
	}
	return floored
}

// inverseCholesky sets w to L⁻¹, where LLᵀ = cov, and returns log det w. It is here
// because gonum's allocates, and costs more than a whole step on small data.
func inverseCholesky(w, cov []float64, d int) (logDet float64, ok bool) {
	clear(w)
	for a := range d {
		// Gram–Schmidt under the inner product cov: take from the unit vector a its
		// projections on the rows above.
		row := w[a*d:][:a+1]
		row[a] = 1
		rest := cov[a*d+a]
		for b := range a {
			above := w[b*d:][:b+1]
			along := floats.Dot(above, cov[a*d:][:b+1])
			floats.AddScaled(row[:b+1], -along, above)
			rest -= along * along
		}
		if !(rest > 0) {
			return 0, false
		}
		floats.Scale(1/math.Sqrt(rest), row)
		logDet -= math.Log(rest) / 2
	}
	return logDet, true
}

// eigen returns the rising eigenvalues of a symmetric matrix, and its eigenvectors
// as columns. The values are NaN if the matrix is not finite.
func eigen(matrix []float64, d int) ([]float64, *mat.Dense) {
	var decomposition mat.EigenSym
	values, vectors := make([]float64, d), mat.NewDense(d, d, nil)
	if em.CheckFinite(matrix...) != nil || !decomposition.Factorize(mat.NewSymDense(d, matrix), true) {
		floats.AddConst(math.NaN(), values)
		return values, vectors
	}
	decomposition.VectorsTo(vectors)
	return decomposition.Values(values), vectors
}
