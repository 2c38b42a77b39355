package regression

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// triangle is the factor R, by rows, of the QR factorisation of [X y]. It is all that
// least squares needs to know of the data: ‖Xc − y‖ = ‖R (c, −1)‖ for every c.
type triangle [][]float64

func newTriangle(coefficients int) triangle {
	size := coefficients + 1
	return split(make([]float64, size*size), size)
}

// factorise reduces the data, with y standardised, to their triangle. The design
// matrix never exists as a whole.
func factorise(ctx context.Context, b basis, x [][]float64, y []float64, response standard.Column) (triangle, error) {
	parts := make([]triangle, chunk.Count(len(y)))
	perSD := 1 / response.SD
	chunk.Each(len(y), func(piece, lo, hi int) {
		if ctx.Err() != nil {
			return
		}
		parts[piece] = newTriangle(b.size())
		b.eachBlock(x, lo, hi, func(columns [][]float64, lo int) {
			last := columns[b.size()]
			for i, v := range y[lo : lo+len(last)] {
				last[i] = (v - response.Mean) * perSD
			}
			parts[piece].addBlock(columns)
		})
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, part := range parts[1:] {
		for _, row := range part {
			parts[0].addRow(row)
		}
	}
	return parts[0], nil
}

// addBlock takes in rows of moderate size by Householder reflections, and
// overwrites them.
func (r triangle) addBlock(columns [][]float64) {
	for j, column := range columns {
		squares := floats.Dot(column, column)
		if squares < 1e-280 { // nothing, or the rounding error of rounding errors
			continue
		}
		diagonal := r[j][j]
		length := -math.Copysign(math.Sqrt(diagonal*diagonal+squares), diagonal)
		head := diagonal - length // the reflection's vector is (head, column)
		r[j][j] = length
		for k := j + 1; k < len(columns); k++ {
			along := (head*r[j][k] + floats.Dot(column, columns[k])) / (length * head)
			r[j][k] += along * head
			floats.AddScaled(columns[k], along, column)
		}
	}
}

// addRow takes in one row of any size by Givens rotations, and overwrites it.
func (r triangle) addRow(row []float64) {
	for j, top := range r {
		if row[j] == 0 {
			continue
		}
		length := math.Hypot(top[j], row[j])
		cos, sin := top[j]/length, row[j]/length
		for k := j; k < len(row); k++ {
			top[k], row[k] = cos*top[k]+sin*row[k], cos*row[k]-sin*top[k]
		}
	}
}

// solve returns the c that minimises ‖Xc − y‖.
func (r triangle) solve() []float64 {
	c := make([]float64, len(r)-1)
	for j := range c {
		c[j] = r[j][len(c)]
	}
	return r.backSubstitute(c)
}

// backSubstitute overwrites v with R⁻¹v, for the part of R that belongs to X.
func (r triangle) backSubstitute(v []float64) []float64 {
	for j := len(v) - 1; j >= 0; j-- {
		v[j] = (v[j] - floats.Dot(r[j][j+1:len(v)], v[j+1:])) / r[j][j]
	}
	return v
}

// inverse returns the columns of R⁻¹. Their outer products add up to (XᵀX)⁻¹.
func (r triangle) inverse() [][]float64 {
	d := len(r) - 1
	columns := split(make([]float64, d*d), d)
	for j, column := range columns {
		column[j] = 1
		r.backSubstitute(column[:j+1])
	}
	return columns
}

// squares returns ‖Xc − weight·y‖².
func (r triangle) squares(c []float64, weight float64) float64 {
	sum := 0.0
	for _, row := range r {
		residual := floats.Dot(row[:len(c)], c) - weight*row[len(c)]
		sum += residual * residual
	}
	return sum
}

// singular reports whether errors of the given relative size in the columns of X
// could make them linearly dependent.
func (r triangle) singular(tolerance float64) bool {
	lengths := make([]float64, len(r))
	for _, row := range r {
		for k, v := range row {
			lengths[k] = math.Hypot(lengths[k], v)
		}
	}
	for _, v := range r.inverse() {
		// ‖Xv‖ = 1, however large the terms that make it up.
		terms := 0.0
		for k := range v {
			terms += math.Abs(v[k]) * lengths[k]
		}
		if !(terms*tolerance < 1) {
			return true
		}
	}
	return false
}
