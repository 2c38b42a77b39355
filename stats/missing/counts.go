package missing

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// counts are those of four classes, which are multinomial.
type counts [4]float64

func (c counts) observations() float64 { return em.Sum(c[:]) }

func (c counts) validate() error {
	const most = 1e15
	for _, count := range c {
		if !(count >= 0 && count <= most) {
			return &stats.DomainError{Name: "count", Value: count, Domain: "[0, 1e15]"}
		}
	}
	if c.observations() == 0 {
		return &stats.TooFewError{Have: 0, Need: 1}
	}
	return nil
}

// multinomial returns log[n!/∏ yᵢ!] + Σ yᵢ log pᵢ.
func (c counts) multinomial(p [4]float64) float64 {
	sum, _ := math.Lgamma(c.observations() + 1)
	for i, count := range c {
		if count > 0 {
			logFactorial, _ := math.Lgamma(count + 1)
			sum += count*math.Log(p[i]) - logFactorial
		}
	}
	return sum
}

func (counts) distance(from, to []float64) float64 { return math.Sqrt(em.SquaredMove(from, to)) }

// checkShares says why some shares do not leave room for one more.
func checkShares(theta []float64, size int) error {
	if err := em.CheckLength("theta", len(theta), size); err != nil {
		return err
	}
	for _, share := range append([]float64{em.Sum(theta)}, theta...) {
		if !(share > 0 && share < 1) {
			return &stats.DomainError{Name: "theta", Value: share, Domain: "(0, 1)"}
		}
	}
	return nil
}

// Linkage has four classes with the chances ½ + θ/4, (1 − θ)/4, (1 − θ)/4 and θ/4 (Rao 1965).
// Its parameter is θ. The complete data are five counts, with the first class split into its two terms.
type Linkage struct{ counts }

// NewLinkage returns the model with the counts of its classes.
func NewLinkage(classes [4]float64) (Linkage, error) {
	return Linkage{classes}, counts(classes).validate()
}

// LogLikelihood implements [Model].
func (l Linkage) LogLikelihood(theta []float64) float64 {
	t := theta[0]
	return l.multinomial([4]float64{(2 + t) / 4, (1 - t) / 4, (1 - t) / 4, t / 4})
}

// EStep implements [Model].
func (l Linkage) EStep(theta []float64) []float64 { return l.split(theta[0] / (2 + theta[0])) }

// split gives a share of the first class to its term θ/4.
func (l Linkage) split(share float64) []float64 {
	y := l.counts
	return []float64{y[0] * (1 - share), y[0] * share, y[1], y[2], y[3]}
}

// MStep implements [Model]. The counts with θ are a coin's heads, and those with 1 − θ its tails.
func (Linkage) MStep(x []float64) []float64 {
	heads, tails := x[1]+x[4], x[2]+x[3]
	return []float64{heads / (heads + tails)}
}

// Shortcuts implements [Model]. They drop the first class, and halve it.
func (l Linkage) Shortcuts() (dropped, filled []float64) {
	if l.counts[0] < l.observations() {
		dropped = l.MStep(l.split(0))
	}
	return dropped, l.MStep(l.split(0.5))
}

func (Linkage) check(theta []float64) error { return checkShares(theta, 1) }

// nearMaximum solves the score equation, nθ² − bθ − 2y₄ = 0.
func (l Linkage) nearMaximum() []float64 {
	y, n := l.counts, l.observations()
	b := y[0] - 2*(y[1]+y[2]) - y[3]
	root := math.Sqrt(b*b + 8*n*y[3])
	if b < 0 {
		return []float64{4 * y[3] / (root - b)} // the same, without cancellation
	}
	return []float64{min((b+root)/(2*n), 1)}
}

func (l Linkage) information(theta []float64) (observed, complete *mat.SymDense) {
	t, x := theta[0], l.EStep(theta)
	heads, tails := x[1]+x[4], x[2]+x[3]
	if min(heads, tails) < em.EmptyMass {
		return nil, nil
	}
	ofTails := tails / ((1 - t) * (1 - t))
	return scalar(l.counts[0]/((2+t)*(2+t)) + x[4]/(t*t) + ofTails), scalar(heads/(t*t) + ofTails)
}

// BloodGroups has the groups A, B, AB and O, with the chances p² + 2pr, q² + 2qr, 2pq and r².
// Its parameters are p and q, the shares of the alleles A and B, and r = 1 − p − q.
// The complete data are the counts of AA, AO, BB, BO, AB and OO.
type BloodGroups struct{ counts }

// NewBloodGroups returns the model with the counts of A, B, AB and O.
func NewBloodGroups(groups [4]float64) (BloodGroups, error) {
	return BloodGroups{groups}, counts(groups).validate()
}

func alleleShares(theta []float64) (p, q, r float64) {
	return theta[0], theta[1], max(1-theta[0]-theta[1], 0)
}

// LogLikelihood implements [Model].
func (b BloodGroups) LogLikelihood(theta []float64) float64 {
	p, q, r := alleleShares(theta)
	return b.multinomial([4]float64{p * (p + 2*r), q * (q + 2*r), 2 * p * q, r * r})
}

// EStep implements [Model].
func (b BloodGroups) EStep(theta []float64) []float64 {
	p, q, r := alleleShares(theta)
	if r == 0 {
		return b.split(1, 1)
	}
	return b.split(p/(p+2*r), q/(q+2*r))
}

// split takes the given shares of A and of B for AA and BB.
func (b BloodGroups) split(aa, bb float64) []float64 {
	y := b.counts
	return []float64{y[0] * aa, y[0] * (1 - aa), y[1] * bb, y[1] * (1 - bb), y[2], y[3]}
}

func countAlleles(x []float64) (a, b, o float64) {
	return 2*x[0] + x[1] + x[4], 2*x[2] + x[3] + x[4], x[1] + x[3] + 2*x[5]
}

// MStep implements [Model]. It counts alleles.
func (BloodGroups) MStep(x []float64) []float64 {
	a, b, o := countAlleles(x)
	return []float64{a / (a + b + o), b / (a + b + o)}
}

// Shortcuts implements [Model]. They drop the groups A and B, and halve them.
func (b BloodGroups) Shortcuts() (dropped, filled []float64) {
	if ab, o := b.counts[2], b.counts[3]; ab+o > 0 {
		dropped = b.MStep([]float64{0, 0, 0, 0, ab, o})
	}
	return dropped, b.MStep(b.split(0.5, 0.5))
}

func (BloodGroups) check(theta []float64) error { return checkShares(theta, 2) }

func (b BloodGroups) nearMaximum() []float64 {
	if y := b.counts; y[3] == 0 && max(y[0], y[1]) == b.observations() {
		return b.MStep(b.split(1, 1)) // with one group only, EM would take for ever to be rid of O
	}
	return b.MStep(b.split(0.5, 0.5))
}

// information sums over the factors of L. Each is linear in p and q, so that a factor fᵏ
// gives k ∇f ∇fᵀ / f².
func (b BloodGroups) information(theta []float64) (observed, complete *mat.SymDense) {
	p, q, r := alleleShares(theta)
	allelesA, allelesB, allelesO := countAlleles(b.EStep(theta))
	if min(allelesA, allelesB, allelesO) < em.EmptyMass {
		return nil, nil
	}
	add := func(sum *mat.SymDense, power, factor float64, gradient ...float64) {
		sum.SymRankOne(sum, power/(factor*factor), mat.NewVecDense(2, gradient))
	}
	y := b.counts
	observed, complete = mat.NewSymDense(2, nil), mat.NewSymDense(2, nil)
	add(observed, y[0]+y[2], p, 1, 0)
	add(observed, y[1]+y[2], q, 0, 1)
	add(observed, 2*y[3], r, -1, -1)
	add(observed, y[0], p+2*r, -1, -2)
	add(observed, y[1], q+2*r, -2, -1)
	add(complete, allelesA, p, 1, 0)
	add(complete, allelesB, q, 0, 1)
	add(complete, allelesO, r, -1, -1)
	return observed, complete
}
