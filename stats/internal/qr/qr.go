// Package qr holds the triangular factor of a least-squares problem, which is built
// from a few rows at a time.
package qr

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Triangle is the factor R, by rows, of the QR factorisation of [X y]. It is all that
// least squares needs to know of the data: ‖Xc − y‖ = ‖R (c, −1)‖ for every c.
// Without the column y, only the methods that add rows and BackSubstitute apply.
type Triangle [][]float64

// New returns the factor of no rows, for the given number of columns.
func New(columns int) Triangle {
	values, r := make([]float64, columns*columns), make(Triangle, columns)
	for j := range r {
		r[j] = values[j*columns : (j+1)*columns]
	}
	return r
}

// AddBlock takes in rows of moderate size by Householder reflections, and
// overwrites them.
func (r Triangle) AddBlock(columns [][]float64) {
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

// AddRow takes in one row of any size by Givens rotations, and overwrites it.
func (r Triangle) AddRow(row []float64) {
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

// Solve returns the c that minimises ‖Xc − y‖.
func (r Triangle) Solve() []float64 {
	c := make([]float64, len(r)-1)
	for j := range c {
		c[j] = r[j][len(c)]
	}
	return r.BackSubstitute(c)
}

// BackSubstitute overwrites v with R⁻¹v, for the part of R that belongs to X.
func (r Triangle) BackSubstitute(v []float64) []float64 {
	for j := len(v) - 1; j >= 0; j-- {
		v[j] = (v[j] - floats.Dot(r[j][j+1:len(v)], v[j+1:])) / r[j][j]
	}
	return v
}

// Inverse returns the columns of R⁻¹. Their outer products add up to (XᵀX)⁻¹.
func (r Triangle) Inverse() [][]float64 {
	d := len(r) - 1
	columns := New(d)
	for j, column := range columns {
		column[j] = 1
		r.BackSubstitute(column[:j+1])
	}
	return columns
}

// Squares returns ‖Xc − weight·y‖².
func (r Triangle) Squares(c []float64, weight float64) float64 {
	sum := 0.0
	for _, row := range r {
		residual := floats.Dot(row[:len(c)], c) - weight*row[len(c)]
		sum += residual * residual
	}
	return sum
}

// Singular reports whether errors of the given relative size in the columns of X
// could make them linearly dependent.
func (r Triangle) Singular(tolerance float64) bool {
	lengths := make([]float64, len(r))
	for _, row := range r {
		for k, v := range row {
			lengths[k] = math.Hypot(lengths[k], v)
		}
	}
	for _, v := range r.Inverse() {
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
