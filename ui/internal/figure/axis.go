package figure

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Axis is one direction of a plot.
type Axis struct {
	Label    string
	Min, Max float64
	// Log spaces the values by their logarithms. Min must then be positive.
	Log bool
	// Whole keeps the ticks on whole numbers.
	Whole bool
	// Date says that the values are days since 1 January 1970.
	Date bool
	// Ticks replaces the round ticks, to name categories.
	Ticks []Tick
	// Bare leaves out the ticks and the grid, for diagrams and axes with no scale.
	Bare bool
}

// Tick is a named position on an axis.
type Tick struct {
	At    float64
	Label string
}

// Around returns an axis that holds all the finite values with a small margin.
func Around(label string, values ...[]float64) Axis {
	low, high := math.Inf(1), math.Inf(-1)
	for _, list := range values {
		for _, v := range list {
			if !math.IsNaN(v) && !math.IsInf(v, 0) {
				low, high = min(low, v), max(high, v)
			}
		}
	}
	axis := Axis{Label: label, Min: low, Max: high}.Usable()
	margin := 0.07 * (axis.Max - axis.Min)
	axis.Min, axis.Max = axis.Min-margin, axis.Max+margin
	return axis
}

// Usable returns the axis with a range that can be drawn: finite, and wide enough
// for floating point to tell its ticks apart.
func (a Axis) Usable() Axis {
	if span := a.Max - a.Min; !(span >= 0) || span > 1e305 {
		a.Min, a.Max = 0, 1
	}
	if size := math.Abs(a.Min); a.Max-a.Min <= max(1e-13*size, 1e-300) {
		half := size / 10
		if size < 1e-290 {
			half = 1
		}
		a.Min, a.Max = a.Min-half, a.Max+half
	}
	a.Log = a.Log && a.Min > 0
	return a
}

// HasScale reports whether the axis has numbers.
func (a Axis) HasScale() bool { return !a.Bare && a.Ticks == nil }

// Spanning returns the axis between other ends. One of categories, or with no scale, stays as it is.
func (a Axis) Spanning(ends [2]float64) Axis {
	if a.HasScale() {
		a.Min, a.Max = ends[0], ends[1]
	}
	return a
}

// Share returns how far along the axis v lies: 0 at Min and 1 at Max.
func (a Axis) Share(v float64) float64 {
	if a.Log {
		return math.Log(max(v, 0)/a.Min) / math.Log(a.Max/a.Min)
	}
	return (v - a.Min) / (a.Max - a.Min)
}

// At is the inverse of [Axis.Share].
func (a Axis) At(share float64) float64 {
	if a.Log {
		return a.Min * math.Pow(a.Max/a.Min, share)
	}
	return Between(a.Min, a.Max, share)
}

// Clamp returns the value on the axis that is nearest to v.
func (a Axis) Clamp(v float64) float64 { return min(max(v, a.Min), a.Max) }

// RoundUp returns the least of 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8 times a power of ten that
// is at least x > 0. An axis that ends there moves seldom as x changes.
func RoundUp(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 0) {
		return 1
	}
	unit := math.Pow(10, math.Floor(math.Log10(x)))
	for _, m := range []float64{1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8} {
		if m*unit >= x {
			return m * unit
		}
	}
	return 10 * unit
}

// Tidy rounds v to the fewest decimals that still resolve the given distance,
// so that a dragged value reads 0.62 and not 0.6187301.
func Tidy(v, resolution float64) float64 {
	if !(resolution > 1e-300) || math.IsInf(resolution, 0) {
		return v
	}
	exponent := int(math.Floor(math.Log10(resolution)))
	if exponent < 0 {
		scale := math.Pow10(-exponent)
		return math.Round(v*scale) / scale
	}
	return math.Round(v/math.Pow10(exponent)) * math.Pow10(exponent)
}

// Holding returns the axis, widened if need be to hold v. It grows by whole halves of
// its length, so that it moves seldom as v changes.
func (a Axis) Holding(v float64) Axis {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return a
	}
	step := (a.Max - a.Min) / 2
	a.Min -= step * max(math.Ceil((a.Min-v)/step+0.05), 0)
	a.Max += step * max(math.Ceil((v-a.Max)/step+0.05), 0)
	return a
}

// Format writes a value with enough digits to tell it from its neighbours on the axis.
func (a Axis) Format(v float64) string {
	const minutesInDay = 24 * 60
	span := a.Max - a.Min
	switch {
	case a.Date && span > 30:
		return i18n.Date(math.Floor(v))
	case a.Date && span*minutesInDay > 30:
		return i18n.Date(math.Round(v*minutesInDay) / minutesInDay)
	case a.Date:
		return i18n.Date(v)
	case a.Whole:
		return i18n.Fixed(v, 0)
	}
	return i18n.Resolved(v, span/200)
}

// Reading names a value in one line of hover text. It is empty if the axis has no scale.
func (a Axis) Reading(v float64) string {
	if a.Bare || a.Ticks != nil || a.Label == "" {
		return ""
	}
	return a.Label + ": " + a.Format(v) + "\n"
}
