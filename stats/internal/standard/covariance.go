package standard

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Norms returns the length of each row of a matrix that is given by its columns.
func Norms(columns [][]float64) []float64 {
	norms := make([]float64, len(columns[0]))
	for _, column := range columns {
		for j, v := range column {
			norms[j] = math.Hypot(norms[j], v)
		}
	}
	return norms
}

// Covariance returns the matrix with the given standard errors and the correlations of
// RRᵀ, where root holds the columns of R. It fails if an entry is out of range.
func Covariance(root [][]float64, stdErrors []float64) (matrix [][]float64, ok bool) {
	norms := Norms(root)
	rows := make([][]float64, len(norms))
	for j, norm := range norms {
		for _, column := range root {
			rows[j] = append(rows[j], column[j]/norm*stdErrors[j])
		}
	}
	matrix = make([][]float64, len(rows))
	for j, row := range rows {
		for _, other := range rows {
			matrix[j] = append(matrix[j], floats.Dot(row, other))
		}
		if underflows := matrix[j][j] == 0 && stdErrors[j] != 0; underflows || !Finite(matrix[j]...) {
			return nil, false
		}
	}
	return matrix, true
}
