// Package information finds standard errors from the observed information: the downward
// curvature of log L at its maximum.
package information

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

const (
	// MaxParameters bounds the time and memory of [Maximum.StdErrors].
	MaxParameters = 256
	// step is that of the central differences, as a share of a direction.
	step = 1e-4
	// leastEigenvalue, of the information scaled to a unit diagonal, is about the error
	// of a converged fit and of the differences. Below it, log L may well be flat.
	leastEigenvalue = 1e-6
)

// Maximum is a maximum of log L over a list of values, which may be bound together as
// probabilities are by their sum.
type Maximum struct {
	Values []float64
	// Directions are the ways in which the values are free to move, one for each free
	// parameter. Each is about as long as the distance over which the model changes much.
	Directions [][]float64
	// Gradient returns the slope of log L in each value.
	Gradient func(values []float64) []float64
}

// CheckSize returns an error if there are too many free parameters.
func CheckSize(parameters int) error {
	if parameters > MaxParameters {
		return &stats.DomainError{Name: "parameters", Value: float64(parameters), Domain: "[0, 256]"}
	}
	return nil
}

// CheckSpread returns an error if a step along a direction as long as a standard
// deviation would be lost in the rounding of the mean.
func CheckSpread(mean, sd float64) error {
	if sd < 1e-9*math.Abs(mean) {
		return stats.ErrNotFinite
	}
	return nil
}

// StdErrors returns the roots of the diagonal of D H⁻¹ Dᵀ, where the columns of D are
// the directions and H is the information along them. A value that no direction moves
// gets 0. The error is [stats.ErrSingular] unless log L falls in every direction.
func (m Maximum) StdErrors(ctx context.Context) ([]float64, error) {
	stdErrors := make([]float64, len(m.Values))
	size := len(m.Directions)
	if size == 0 {
		return stdErrors, nil
	}
	h, err := m.information(ctx)
	if err != nil {
		return nil, err
	}
	scales := make([]float64, size)
	scaled := mat.NewSymDense(size, nil)
	for i := range size {
		if h[i][i] <= 0 {
			return nil, stats.ErrSingular
		}
		scales[i] = 1 / math.Sqrt(h[i][i])
		for j := range i + 1 {
			scaled.SetSym(i, j, (h[i][j]+h[j][i])/2*scales[i]*scales[j])
		}
	}
	var spectrum mat.EigenSym
	if !spectrum.Factorize(scaled, true) || spectrum.Values(nil)[0] < leastEigenvalue {
		return nil, stats.ErrSingular
	}
	var vectors mat.Dense
	spectrum.VectorsTo(&vectors)
	// The errors along the eigenvectors are independent, each with the variance 1/λ.
	for e, eigenvalue := range spectrum.Values(nil) {
		move := make([]float64, len(m.Values))
		for i, direction := range m.Directions {
			floats.AddScaled(move, vectors.At(i, e)*scales[i]/math.Sqrt(eigenvalue), direction)
		}
		for v := range stdErrors {
			stdErrors[v] = math.Hypot(stdErrors[v], move[v])
		}
	}
	return stdErrors, nil
}

// information returns H, by central differences of the exact gradient.
func (m Maximum) information(ctx context.Context) ([][]float64, error) {
	h := make([][]float64, len(m.Directions))
	for i, direction := range m.Directions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		behind, ahead := slices.Clone(m.Values), slices.Clone(m.Values)
		floats.AddScaled(behind, -step, direction)
		floats.AddScaled(ahead, step, direction)
		fall := m.Gradient(behind)
		floats.Sub(fall, m.Gradient(ahead))
		for _, other := range m.Directions {
			h[i] = append(h[i], floats.Dot(fall, other)/(2*step))
		}
		if !standard.Finite(h[i]...) {
			return nil, stats.ErrNotFinite
		}
	}
	return h, nil
}

// Shares returns the directions of some probabilities that sum to 1, and that begin at
// the index first of size values. Each moves weight between the largest of them and one
// other for which free is true.
func Shares(size, first int, probabilities []float64, free func(i int) bool) [][]float64 {
	var directions [][]float64
	largest := floats.MaxIdx(probabilities)
	for i, p := range probabilities {
		if i != largest && free(i) {
			direction := make([]float64, size)
			direction[first+i], direction[first+largest] = p, -p
			directions = append(directions, direction)
		}
	}
	return directions
}
