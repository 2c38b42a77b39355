// Package drawing has the marks that show the gap between log L and a bound on it.
package drawing

import "github.com/likelihoodlab/likelihoodlab/ui/internal/figure"

// GapStyle shades the gap.
var GapStyle = figure.Third.Tint(0.14)

// MeasureGap marks the distance between two curves at x, and names it where there is room.
func MeasureGap(f *figure.Figure, name string, x, low, high float64, role figure.Role) {
	f.Add(figure.Segment(x, low, x, high, figure.Style{Role: role, Width: 3}))
	if high-low > 0.12*(f.Y.Max-f.Y.Min) {
		f.Add(figure.Label{X: x, Y: (low + high) / 2, Text: name, Role: role, Side: figure.Right, Bold: true})
	}
}
