package peak

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// The matrices here are square, symmetric and stored row by row. Most have under ten rows and are
// factored thousands of times, which is why the Cholesky factor does not go through package mat.

// cholesky returns the lower triangle L with L·Lᵀ = a + damping·I, and the least share of a
// diagonal entry that was left as its pivot. It returns nil if the matrix is not positive definite.
func cholesky(a []float64, size int, damping float64) (factor []float64, leastShare float64) {
	factor, leastShare = make([]float64, size*size), 1
	for i := range size {
		row := factor[i*size : i*size+i+1]
		for j := range i {
			row[j] = (a[i*size+j] - dot(row[:j], factor[j*size:])) / factor[j*size+j]
		}
		diagonal := a[i*size+i] + damping
		pivot := diagonal - dot(row[:i], row)
		if !(pivot > 1e-14*diagonal && diagonal > 0) {
			return nil, 0
		}
		leastShare = min(leastShare, pivot/diagonal)
		row[i] = math.Sqrt(pivot)
	}
	return factor, leastShare
}

// solveLower returns L⁻¹·b.
func solveLower(factor, b []float64) []float64 {
	size, x := len(b), slices.Clone(b)
	for i := range x {
		x[i] = (x[i] - dot(x[:i], factor[i*size:])) / factor[i*size+i]
	}
	return x
}

// solveUpper replaces x by L⁻ᵀ·x.
func solveUpper(factor, x []float64) {
	size := len(x)
	for i := size - 1; i >= 0; i-- {
		x[i] /= factor[i*size+i]
		for j := range i {
			x[j] -= factor[i*size+j] * x[i]
		}
	}
}

// eigen returns the eigenvalues in rising order, each with its vector, or nil if it fails.
func eigen(a []float64, size int) (values []float64, vectors [][]float64) {
	var decomposition mat.EigenSym
	if !decomposition.Factorize(mat.NewSymDense(size, a), true) {
		return nil, nil
	}
	var columns mat.Dense
	decomposition.VectorsTo(&columns)
	for k := range size {
		vectors = append(vectors, mat.Col(nil, k, &columns))
	}
	return decomposition.Values(nil), vectors
}

// dot returns the inner product of a with the start of b.
func dot(a, b []float64) float64 {
	sum := 0.0
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// combine returns Σ weights[k]·vectors[k].
func combine(weights []float64, vectors [][]float64) []float64 {
	sum := make([]float64, len(vectors[0]))
	for k, vector := range vectors {
		for i, x := range vector {
			sum[i] += weights[k] * x
		}
	}
	return sum
}

func allFinite(values []float64) bool {
	for _, x := range values {
		if !finite(x) {
			return false
		}
	}
	return true
}
