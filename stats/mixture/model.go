// Package mixture fits Gaussian mixtures, p(x) = Σₖ πₖ N(x | μₖ, Σₖ), by EM.
//
// [Search] tries many starts, and [Climb] runs from one. [Fit] and [Run] do the same, and
// keep the parameters of every step. [EStep] and [MStep] are the two halves of a step.
// [FitKMeans] and [RunKMeans] are EM with hard assignments, which is k-means.
//
// The likelihood has no bound, since a component can shrink onto one point. So the
// M-step maximises under a floor: in no direction is a component's standard deviation
// below 10⁻¹¹ of the data's, nor across a slanted line or plane below 10⁻⁶ of its own. A
// run that ends on this floor stops as [stats.Collapsed], and one with a component of
// under a hundredth of a row as [stats.Emptied]. Either way log L never falls.
package mixture

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Covariance is a constraint on the components' covariance matrices.
type Covariance int

// The kinds of covariance.
const (
	// Full leaves every matrix free.
	Full Covariance = iota
	// Diagonal allows no correlation within a component.
	Diagonal
	// Spherical gives a component one variance for all columns, so it suits only
	// columns in the same unit.
	Spherical
	// Tied gives all components the same full matrix.
	Tied
)

// String returns "full", "diagonal", "spherical" or "tied".
func (c Covariance) String() string {
	if c.check() != nil {
		return "unknown"
	}
	return [...]string{"full", "diagonal", "spherical", "tied"}[c]
}

func (c Covariance) check() error {
	if c < Full || c > Tied {
		return &stats.DomainError{Name: "covariance", Value: float64(c), Domain: "[0, 3]"}
	}
	return nil
}

// Model is a mixture of K normal distributions in d dimensions.
type Model struct {
	Weights     []float64     `json:"weights"`     // K
	Means       [][]float64   `json:"means"`       // K × d
	Covariances [][][]float64 `json:"covariances"` // K × d × d, whatever their kind
}

func (m Model) dimensions() int {
	if len(m.Means) == 0 {
		return 0
	}
	return len(m.Means[0])
}

// Validate returns nil if m is a mixture over the given number of columns whose
// covariances are positive definite and of the given kind. Otherwise the error is a
// [stats.DomainError], or wraps [stats.ErrShape] or [stats.ErrNotFinite]. Weights
// may miss a sum of 1 by 0.01; they are rescaled wherever they are used.
func (m Model) Validate(columns int, kind Covariance) error {
	if err := kind.check(); err != nil {
		return err
	}
	k := len(m.Weights)
	if k == 0 || columns < 1 {
		return fmt.Errorf("%w: no weights or no columns", stats.ErrShape)
	}
	if err := cmp.Or(
		em.CheckProbabilities("weights", m.Weights, k),
		em.CheckLength("means", len(m.Means), k),
		em.CheckLength("covariances", len(m.Covariances), k),
	); err != nil {
		return err
	}
	for c := range k {
		if err := cmp.Or(
			em.CheckLength("means", len(m.Means[c]), columns),
			em.CheckFinite(m.Means[c]...),
			em.CheckLength("covariances", len(m.Covariances[c]), columns),
		); err != nil {
			return err
		}
		for _, row := range m.Covariances[c] {
			if err := cmp.Or(em.CheckLength("covariances", len(row), columns), em.CheckFinite(row...)); err != nil {
				return err
			}
		}
		if err := m.validateCovariance(c, kind); err != nil {
			return err
		}
	}
	return nil
}

func (m Model) validateCovariance(c int, kind Covariance) error {
	matrix := m.Covariances[c]
	d := len(matrix)
	refuse := func(a, b int, domain string) error {
		return &stats.DomainError{
			Name: fmt.Sprintf("covariances[%d][%d][%d]", c, a, b), Value: matrix[a][b], Domain: domain,
		}
	}
	for a := range d {
		if matrix[a][a] <= 0 {
			return refuse(a, a, "(0, ∞)")
		}
	}
	flat := make([]float64, 2*d*d)
	for a := range d {
		for b := range d {
			want := matrix[b][a]
			switch {
			case kind == Tied && c > 0:
				want = m.Covariances[0][a][b]
			case (kind == Diagonal || kind == Spherical) && a != b:
				want = 0
			case kind == Spherical:
				want = matrix[0][0]
			}
			if math.Abs(matrix[a][b]-want) > 1e-12*math.Sqrt(matrix[a][a])*math.Sqrt(matrix[b][b]) {
				return refuse(a, b, fmt.Sprintf("{%v}", want))
			}
			flat[a*d+b] = matrix[a][b]
		}
	}
	if _, ok := inverseCholesky(flat[d*d:], flat[:d*d], d); !ok {
		values, _ := eigen(flat[:d*d], d)
		return &stats.DomainError{
			Name: fmt.Sprintf("λmin(covariances[%d])", c), Value: min(0, values[0]), Domain: "(0, ∞)",
		}
	}
	return nil
}

// BIC returns p·log n − 2 log L, where p counts the free parameters of a model of
// this size and kind. Lower is better.
func (m Model) BIC(kind Covariance, logLikelihood float64, n int) float64 {
	return stats.Summary{LogLikelihood: logLikelihood, Parameters: m.freeParameters(kind), N: float64(n)}.BIC()
}

func (m Model) freeParameters(kind Covariance) int {
	k, d := len(m.Weights), m.dimensions()
	free := k - 1 + k*d
	switch kind {
	case Full:
		free += k * d * (d + 1) / 2
	case Diagonal:
		free += k * d
	case Spherical:
		free += k
	case Tied:
		free += d * (d + 1) / 2
	}
	return free
}

// Ellipse returns the one-standard-deviation ellipse of a component over the first
// two columns, as [stats.Ellipse] does. It panics if the model has only one.
func (m Model) Ellipse(component int) (major, minor, angle float64) {
	c := m.Covariances[component]
	return stats.Ellipse(c[0][0], c[0][1], c[1][1])
}

// Sample draws n rows. It returns them as columns, with the component of each.
// A longer sample from the same seed begins with the shorter one.
func (m Model) Sample(n int, src rand.Source) (x [][]float64, components []int, err error) {
	if n < 0 {
		return nil, nil, &stats.DomainError{Name: "n", Value: float64(n), Domain: "[0, ∞)"}
	}
	density, err := m.Density()
	if err != nil {
		return nil, nil, err
	}
	p, rng := density.p, rand.New(src)
	x, components = make([][]float64, p.d), make([]int, n)
	for j := range x {
		x[j] = make([]float64, n)
	}
	offset := make([]float64, p.d)
	for i := range n {
		c := em.Pick(p.weights, rng.Float64())
		components[i] = c
		// Solve W·offset = noise. W is lower triangular here.
		w := p.whitener(c)
		for a := range offset {
			v := rng.NormFloat64()
			for b := range a {
				v -= w[a*p.d+b] * offset[b]
			}
			offset[a] = v / w[a*p.d+a]
			x[a][i] = p.mean(c)[a] + offset[a]
		}
	}
	return x, components, nil
}
