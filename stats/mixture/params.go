package mixture

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// varianceFloor is the least variance of a component in any direction, in standard units.
const varianceFloor = 1e-12

// params is a model laid flat, with what its density needs.
type params struct {
	k, d        int
	weights     []float64
	means       []float64
	covariances []float64
	// whiteners holds a matrix W for each component, with WᵀW = Σ⁻¹. It keeps a
	// variance on the floor exact, which the entries of Σ cannot.
	whiteners []float64
	logDets   []float64 // log |det W|
}

func newParams(k, d int) *params {
	slab := make([]float64, k*(2+d+2*d*d))
	take := func(n int) []float64 {
		part := slab[:n:n]
		slab = slab[n:]
		return part
	}
	return &params{k, d, take(k), take(k * d), take(k * d * d), take(k * d * d), take(k)}
}

func (p *params) mean(c int) []float64       { return p.means[c*p.d:][:p.d] }
func (p *params) covariance(c int) []float64 { return p.covariances[c*p.d*p.d:][:p.d*p.d] }
func (p *params) whitener(c int) []float64   { return p.whiteners[c*p.d*p.d:][:p.d*p.d] }

// logPeak returns log πₖ N(μₖ | μₖ, Σₖ).
func (p *params) logPeak(c int) float64 {
	return math.Log(p.weights[c]) + p.logDets[c] - float64(p.d)/2*math.Log(2*math.Pi)
}

// logJoint fills joint with log πₖ N(point | μₖ, Σₖ), by the plain formula.
func (p *params) logJoint(joint, point []float64) {
	for c := range joint {
		mean, w, distance := p.mean(c), p.whitener(c), 0.0
		for a := range p.d {
			z := 0.0
			for b, v := range point {
				z += w[a*p.d+b] * (v - mean[b])
			}
			distance += z * z
		}
		joint[c] = p.logPeak(c) - distance/2
	}
}

// posterior fills resp with a point's responsibilities, and returns its log-density.
// Where that is −∞, they are the weights.
func (p *params) posterior(resp, point []float64) float64 {
	p.logJoint(resp, point)
	top := floats.Max(resp)
	if math.IsInf(top, -1) {
		copy(resp, p.weights)
		return top
	}
	for c, v := range resp {
		resp[c] = math.Exp(v - top)
	}
	sum := em.Sum(resp)
	em.Normalise(resp, resp)
	return top + math.Log(sum)
}

// constrain raises the eigenvalues of a component's covariance to the floor, which
// is the exact maximiser under that constraint, and sets its whitener. It reports
// whether any was raised.
func (p *params) constrain(c int) (floored bool) {
	d, cov, w := p.d, p.covariance(c), p.whitener(c)
	logDet, ok := inverseCholesky(w, cov, d)
	// ‖W‖² = Σ 1/λ, which is at least 1/λmin.
	if ok && floats.Dot(w, w) < 1/varianceFloor {
		p.logDets[c] = logDet
		return false
	}
	values, vectors := eigen(cov, d)
	return p.compose(c, values, vectors)
}

// compose is constrain for a covariance given by its eigenvalues and eigenvectors.
func (p *params) compose(c int, values []float64, vectors *mat.Dense) (floored bool) {
	d, cov, w := p.d, p.covariance(c), p.whitener(c)
	clear(cov)
	p.logDets[c] = 0
	for e, value := range values {
		if value <= varianceFloor {
			value, floored = varianceFloor, true
		}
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

// distance returns how far a step moved the parameters.
func (p *params) distance(next *params) float64 {
	sum := em.SquaredMove(p.weights, next.weights)
	for i, v := range p.means {
		sum += (v - next.means[i]) * (v - next.means[i])
	}
	for i, v := range p.covariances {
		sum += (v - next.covariances[i]) * (v - next.covariances[i])
	}
	return math.Sqrt(sum)
}

// twins reports whether two components have the same mean and covariance. The differences
// are whitened, so that tight components near each other are still told apart.
func (p *params) twins() bool {
	for a := range p.k {
		for b := range a {
			if p.apart(a, b) < em.TwinDistance*em.TwinDistance {
				return true
			}
		}
	}
	return false
}

// apart returns ‖W(μa − μb)‖² + ‖W(Σa − Σb)Wᵀ‖², for the whitener W of component a.
func (p *params) apart(a, b int) float64 {
	var shift mat.VecDense
	var stretch mat.Dense
	d := p.d
	w := mat.NewDense(d, d, p.whitener(a))
	shift.MulVec(w, mat.NewVecDense(d, floats.SubTo(make([]float64, d), p.mean(a), p.mean(b))))
	stretch.Product(w, mat.NewDense(d, d, floats.SubTo(make([]float64, d*d), p.covariance(a), p.covariance(b))), w.T())
	size := mat.Norm(&stretch, 2)
	return mat.Dot(&shift, &shift) + size*size
}
