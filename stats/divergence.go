package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate/quad"
)

// Entropy returns −E_p[log p], by numerical integration.
func (p NormalMixture) Entropy() float64 { return p.entropy }

// ExpectedLogLikelihood returns E_p[log q], which is −KL(p ‖ q) − the entropy of p.
func (p NormalMixture) ExpectedLogLikelihood(q Normal) float64 {
	closest := p.Closest()
	ratio := closest.Sigma / q.Sigma
	return q.LogProb(closest.Mu) - ratio*ratio/2
}

// KL returns KL(p ‖ q) = E_p[log p − log q], which maximum likelihood minimises.
func (p NormalMixture) KL(q Normal) float64 {
	return max(0, -p.entropy-p.ExpectedLogLikelihood(q))
}

// ReverseKL returns KL(q ‖ p) = E_q[log q − log p], by numerical integration.
func (p NormalMixture) ReverseKL(q Normal) float64 {
	return max(0, -q.Entropy()-p.logMoments(q)[0])
}

// Closest returns the normal that minimises KL(p ‖ q): the one with p's mean and variance.
func (p NormalMixture) Closest() Normal {
	var q Normal
	for k, part := range p.parts {
		q.Mu += p.weights[k] * part.Mu
	}
	for k, part := range p.parts {
		q.Sigma = math.Hypot(q.Sigma, math.Sqrt(p.weights[k])*math.Hypot(part.Sigma, part.Mu-q.Mu))
	}
	return q
}

// ClosestReverse descends from start to a local minimum of KL(q ‖ p). There is often
// one at each mode of p, and a broad one between them.
func (p NormalMixture) ClosestReverse(start Normal) Normal {
	q, m := start, p.logMoments(start)
	for range 1000 {
		a, b := reverseStep(m)
		for ; ; a, b = a/2, b/2 {
			if !(math.Hypot(a, b) > 1e-7) {
				return q
			}
			next := Normal{q.Mu + a*q.Sigma, q.Sigma * math.Exp(b)}
			if moments := p.logMoments(next); b+moments[0] > m[0] {
				q, m = next, moments
				break
			}
		}
	}
	return q
}

// reverseStep returns a step that raises −KL(q ‖ p), in a = Δμ/σ and b = Δlog σ. It is
// kept short, so as not to jump to another minimum.
func reverseStep(m moments) (a, b float64) {
	// Differentiating q under the integral gives polynomials in z.
	ga, gb := m[1], m[2]-m[0]+1
	haa, hab, hbb := m[2]-m[0], m[3]-3*m[1], m[4]-4*m[2]+m[0]
	const longest = 0.5
	if det := haa*hbb - hab*hab; haa < 0 && det > 0 {
		a, b = (hab*gb-hbb*ga)/det, (hab*ga-haa*gb)/det // Newton's
		shorten := min(1, longest/math.Hypot(a, b))
		return a * shorten, b * shorten
	}
	a, b = ga, gb
	if math.Hypot(a, b) < 1e-3 { // beside a saddle: leave along the upward curve
		angle := math.Atan2(2*hab, haa-hbb) / 2
		b, a = math.Sincos(angle)
		if a*ga+b*gb < 0 {
			a, b = -a, -b
		}
	}
	stretch := longest / math.Hypot(a, b)
	return a * stretch, b * stretch
}

// moments holds E_q[zⁱ log p] for i from 0 to 4, where z = (x − μ)/σ.
type moments [5]float64

// The Gauss–Legendre rule on [0, 1].
var nodes, nodeWeights = func() (x, w [8]float64) {
	quad.Legendre{}.FixedLocations(x[:], w[:], 0, 1)
	return x, w
}()

// logMoments integrates over z, in panels that are cut at every part of p, since a
// narrow one could hide between the nodes.
func (p NormalMixture) logMoments(q Normal) (sum moments) {
	const reach = 9
	cuts := []float64{-reach, -6, -4, -2, 0, 2, 4, 6, reach}
	for _, part := range p.parts {
		for _, offset := range []float64{-reach, -4, 0, 4, reach} {
			if z := (part.Mu - q.Mu + offset*part.Sigma) / q.Sigma; math.Abs(z) < reach {
				cuts = append(cuts, z)
			}
		}
	}
	slices.Sort(cuts)
	for i, hi := range cuts[1:] {
		p.refine(&sum, q, cuts[i], hi, p.panel(q, cuts[i], hi)[0], 14)
	}
	return sum
}

// refine adds a panel to sum, halving it until the halves agree with the whole.
func (p NormalMixture) refine(sum *moments, q Normal, lo, hi, whole float64, depth int) {
	middle := (lo + hi) / 2
	left, right := p.panel(q, lo, middle), p.panel(q, middle, hi)
	if depth > 0 && math.Abs(left[0]+right[0]-whole) > 1e-11*(1+math.Abs(whole)) {
		p.refine(sum, q, lo, middle, left[0], depth-1)
		p.refine(sum, q, middle, hi, right[0], depth-1)
		return
	}
	for i := range sum {
		sum[i] += left[i] + right[i]
	}
}

func (p NormalMixture) panel(q Normal, lo, hi float64) (m moments) {
	for i, node := range nodes {
		z := lo + (hi-lo)*node
		term := (hi - lo) * nodeWeights[i] * math.Exp(-z*z/2) / math.Sqrt(2*math.Pi) * p.logProbFrom(q.Mu, q.Sigma*z)
		for power := range m {
			m[power] += term
			term *= z
		}
	}
	return m
}
