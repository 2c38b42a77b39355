package mixture

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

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
	// least holds a lower bound on each component's variance in any direction, and
	// leastBefore the same of the step before, or 0 at a start.
	least, leastBefore []float64
}

func newParams(k, d int) *params {
	slab := make([]float64, k*(4+d+2*d*d))
	take := func(n int) []float64 {
		part := slab[:n:n]
		slab = slab[n:]
		return part
	}
	return &params{
		k: k, d: d, weights: take(k), means: take(k * d), covariances: take(k * d * d),
		whiteners: take(k * d * d), logDets: take(k), least: take(k), leastBefore: take(k),
	}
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
