package mixture

import (
	"cmp"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// units maps a column to standard units: (x − centre) / scale.
type units struct {
	centre, scale []float64
}

// data holds columns in standard units. All fitting is done in them, so that no
// result depends on the original ones.
type data struct {
	units
	columns [][]float64
	n       int
	kind    Covariance
}

// countRows returns the common length of columns, which must be finite.
func countRows(x [][]float64) (int, error) {
	if len(x) == 0 {
		return 0, stats.ErrShape
	}
	for _, column := range x {
		if err := cmp.Or(em.CheckLength("column", len(column), len(x[0])), em.CheckFinite(column...)); err != nil {
			return 0, err
		}
	}
	return len(x[0]), nil
}

// standardise checks that k components can be fitted to x, and converts it.
func standardise(x [][]float64, k int, kind Covariance) (*data, error) {
	n, err := countRows(x)
	if err := cmp.Or(err, kind.check(), em.CheckSize("components", k, n)); err != nil {
		return nil, err
	}
	d := len(x)
	s := &data{units{make([]float64, d), make([]float64, d)}, em.Rows(make([]float64, n*d), n), n, kind}
	for j, column := range x {
		if floats.Min(column) == floats.Max(column) {
			return nil, &stats.ConstantError{Column: j}
		}
		centred := s.columns[j]
		s.centre[j] = em.Sum(column) / float64(n)
		copy(centred, column)
		floats.AddConst(-s.centre[j], centred)
		s.scale[j] = math.Sqrt(floats.Dot(centred, centred) / float64(n))
		// Variances from the floor upwards must be representable.
		if !(s.scale[j] > 1e-145 && s.scale[j] < 1e150) {
			return nil, stats.ErrNotFinite
		}
	}
	shared := floats.Norm(s.scale, 2) / math.Sqrt(float64(d))
	for j, column := range s.columns {
		if kind == Spherical { // spheres must stay spheres
			s.scale[j] = shared
		}
		floats.Scale(1/s.scale[j], column)
	}
	return s, nil
}

// row copies row i to point.
func row(point []float64, columns [][]float64, i int) []float64 {
	for j, column := range columns {
		point[j] = column[i]
	}
	return point
}

// subsample returns size rows, one at random from each of as many equal stretches.
func (s *data) subsample(size int, rng *rand.Rand) *data {
	part := &data{s.units, em.Rows(make([]float64, size*len(s.columns)), size), size, s.kind}
	for i := range size {
		from := min(s.n-1, int((float64(i)+rng.Float64())*float64(s.n)/float64(size)))
		for j, column := range s.columns {
			part.columns[j][i] = column[from]
		}
	}
	return part
}

// flatten converts a valid model to these units. The whiteners are left unset.
func (u units) flatten(m Model) *params {
	d := len(u.scale)
	p := newParams(len(m.Weights), d)
	em.Normalise(p.weights, m.Weights)
	for c := range p.k {
		for a := range d {
			p.mean(c)[a] = (m.Means[c][a] - u.centre[a]) / u.scale[a]
			for b := range d {
				p.covariance(c)[a*d+b] = m.Covariances[c][a][b] / (u.scale[a] * u.scale[b])
			}
		}
	}
	return p
}

// model converts back to the original units. Component c is p's order[c], or p's
// own c if order is nil.
func (u units) model(p *params, order []int) Model {
	k, d := p.k, p.d
	slab := make([]float64, k*(1+d+d*d))
	rows := em.Rows(slab[k:], d)
	m := Model{Weights: slab[:k:k], Means: rows[:k:k], Covariances: make([][][]float64, k)}
	for c := range k {
		from := c
		if order != nil {
			from = order[c]
		}
		m.Weights[c] = p.weights[from]
		m.Covariances[c] = rows[k+c*d:][:d:d]
		for a := range d {
			m.Means[c][a] = u.centre[a] + u.scale[a]*p.mean(from)[a]
			for b := range d {
				m.Covariances[c][a][b] = p.covariance(from)[a*d+b] * (u.scale[a] * u.scale[b])
			}
		}
	}
	return m
}

// logJacobian returns what must be added to log L in standard units to give that in the original ones.
func (s *data) logJacobian() float64 {
	sum := 0.0
	for _, scale := range s.scale {
		sum -= float64(s.n) * math.Log(scale)
	}
	return sum
}
