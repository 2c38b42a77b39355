// Package standard measures where a column of data lies and how wide it is, so that
// a model can work on standardised values whatever the units and the offset.
package standard

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// Epsilon is the spacing of floating-point numbers at 1.
const Epsilon = 0x1p-52

// Column describes the values of one variable.
type Column struct {
	Mean, SD float64 // the divisor is n; SD is exactly 0 for a constant column
	Min, Max float64
}

// Describe measures values, of which there must be at least one.
// The only error is [stats.ErrNotFinite].
func Describe(values []float64) (Column, error) {
	share := 1 / float64(len(values))
	low, high, rough := values[0], values[0], 0.0
	for _, v := range values {
		rough += v * share
		if v < low {
			low = v
		}
		if v > high {
			high = v
		}
	}
	width := high - low
	switch {
	case !Finite(rough, width):
		return Column{}, stats.ErrNotFinite
	case width == 0:
		return Column{Mean: low, Min: low, Max: high}, nil
	}
	// Deviations are squared in units of the width, where they cannot overflow.
	rough = min(max(rough, low), high)
	perWidth := 1 / width
	var sum, squares float64
	for _, v := range values {
		d := (v - rough) * perWidth
		sum += d
		squares += d * d
	}
	shift := sum * share
	sd := width * math.Sqrt(squares*share-shift*shift)
	if !Finite(sd, 1/sd) {
		return Column{}, stats.ErrNotFinite
	}
	return Column{Mean: rough + shift*width, SD: sd, Min: low, Max: high}, nil
}

// Recentred returns c with Mean moved to about the median of the values, if an outlier
// has dragged the mean far from the bulk of them.
func (c Column) Recentred(values []float64) Column {
	const sampleSize, far = 31, 100
	few := make([]float64, min(sampleSize, len(values)))
	for k := range few {
		few[k] = values[k*len(values)/len(few)]
	}
	slices.Sort(few)
	last := len(few) - 1
	median, quartileRange := few[last/2], few[3*last/4]-few[last/4]
	if math.Abs(c.Mean-median) > far*quartileRange {
		c.Mean = median
	}
	return c
}

// Z returns v in standard deviations from the mean.
func (c Column) Z(v float64) float64 { return (v - c.Mean) / c.SD }

// Rounding returns the error, in standard deviations, that a value may carry from
// being stored in floating point. Values far from 0 carry more. The result is
// capped, because a column that would lose still more is likely to hold exact
// integers, such as time stamps.
func (c Column) Rounding() float64 {
	if c.SD == 0 {
		return 0
	}
	return min(1e-6, Epsilon*(max(-c.Min, c.Max)/c.SD))
}

// Finite reports whether no value is NaN or infinite.
func Finite(values ...float64) bool {
	for _, v := range values {
		if !(math.Abs(v) <= math.MaxFloat64) {
			return false
		}
	}
	return true
}
