// Package drawing chooses the positions at which the Coin tab's curves are drawn.
package drawing

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// AroundPeak returns positions from low to high, in order, that are dense within six
// widths of the peak, so that a curve is smooth however narrow its hill.
func AroundPeak(low, high, peak, width float64) []float64 {
	nearLow := min(max(peak-6*width, low), high)
	nearHigh := max(min(peak+6*width, high), low)
	xs := append(figure.Span(low, high, 101), figure.Span(nearLow, nearHigh, 121)...)
	slices.Sort(xs)
	return xs
}

// WholeNumbers returns at most the given number of whole numbers from 0 to last, both included.
func WholeNumbers(last, most int) []float64 {
	return figure.Apply(figure.Span(0, float64(last), min(last+1, most)), math.Round)
}
