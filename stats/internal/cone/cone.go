// Package cone decides whether inequalities a·w ≥ 0, one for each of many rows a,
// can all hold with at least one of them strict.
//
// By Stiemke's lemma they cannot exactly when some strictly positive combination of
// the rows is zero. [Direction] looks for the shortest w = Σ(1+μ)a with μ ≥ 0, by
// Lawson and Hanson's method for non-negative least squares. Either w vanishes, or
// the conditions for a minimum say that a·w ≥ 0 for every row. Both answers thus come
// with a certificate, and only a few rows are ever held at once.
package cone

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// noise is the share of the terms of w below which w is only their rounding error.
const noise = 1e-14

// Direction returns a unit vector w with a·w ≥ 0 for every row and > 0 for some,
// or nil if there is none. sum is the sum of all rows, and size that of their lengths.
// violated returns a new copy of a row with a·w < 0 beyond rounding, or nil if there
// is none; the more negative a·w, the fewer calls are needed.
func Direction(
	ctx context.Context, sum []float64, size float64, violated func(w []float64) []float64,
) ([]float64, error) {
	active := activeSet{sum: sum}
	// In exact arithmetic w shrinks at every step. The limit ends a cycle of rounding
	// errors, in which no valid direction was ever seen.
	for range 200 + 50*len(sum) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w, _ := active.project(sum)
		length := floats.Norm(w, 2)
		if len(active.rows) == len(sum) || length <= noise*size {
			break
		}
		floats.Scale(1/length, w)
		row := violated(w)
		if row == nil {
			return w, nil
		}
		active.add(row)
	}
	return nil, nil
}

// activeSet holds the rows with μ > 0 and their QR factorisation.
type activeSet struct {
	sum  []float64
	rows [][]float64
	mu   []float64
	q, r [][]float64 // rows[j] = Σ r[j][i] q[i] over i ≤ j
}

// project splits v into a part orthogonal to the rows and coordinates along q.
func (s *activeSet) project(v []float64) (rest, along []float64) {
	rest, along = slices.Clone(v), make([]float64, len(s.q))
	for range 2 { // the second round removes the rounding errors of the first
		for i, q := range s.q {
			c := floats.Dot(q, rest)
			floats.AddScaled(rest, -c, q)
			along[i] += c
		}
	}
	return rest, along
}

// add takes in a row, and lets go of those whose μ falls to 0 on the way to the
// new minimum.
func (s *activeSet) add(row []float64) {
	s.rows, s.mu = append(s.rows, row), append(s.mu, 0)
	for {
		target := s.solve()
		blocking, step := -1, 1.0
		for j, t := range target {
			if reach := s.mu[j] / (s.mu[j] - t); t < 0 && reach <= step {
				blocking, step = j, reach
			}
		}
		if blocking < 0 {
			s.mu = target
			return
		}
		for j, t := range target {
			s.mu[j] = max(0, s.mu[j]+step*(t-s.mu[j]))
		}
		s.rows, s.mu = slices.Delete(s.rows, blocking, blocking+1), slices.Delete(s.mu, blocking, blocking+1)
		s.q, s.r = s.q[:blocking], s.r[:blocking]
	}
}

// solve returns the μ of any sign that make w shortest.
func (s *activeSet) solve() []float64 {
	for _, row := range s.rows[len(s.q):] {
		rest, along := s.project(row)
		length := floats.Norm(rest, 2)
		floats.Scale(1/length, rest)
		s.q, s.r = append(s.q, rest), append(s.r, append(along, length))
	}
	_, mu := s.project(s.sum)
	floats.Scale(-1, mu)
	for j, r := range slices.Backward(s.r) {
		mu[j] /= r[j]
		floats.AddScaled(mu[:j], -mu[j], r[:j])
	}
	return mu
}
