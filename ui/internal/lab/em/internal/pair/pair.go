// Package pair shows a few values under a mixture of two components.
package pair

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Lopsided holds six values on the left and two on the right, so that a mixture with
// unequal weights fits one way round better than the other.
var Lopsided = []float64{-3, -2.5, -2, -2, -1.5, -1, 1.5, 2.5}

// DrawComponents draws the two weighted components at xs.
func DrawComponents(f *figure.Figure, xs []float64, joint func(x float64) [2]float64) {
	for k := range 2 {
		ys := figure.Apply(xs, func(x float64) float64 { return joint(x)[k] })
		f.Add(
			figure.Area{X: xs, Y: ys, Style: figure.Class(k).Tint(0.16)},
			figure.Line{X: xs, Y: ys, Style: figure.Style{Role: figure.Class(k), Width: 1.8}},
		)
	}
}

// Axis returns the axis of curves that reach up to top, with room under them for a [Strip].
func Axis(top float64) figure.Axis { return figure.Axis{Min: -0.42 * top, Max: top, Bare: true} }

// Floor is the line between the curves and the strip.
var Floor = figure.HorizontalRule{Style: figure.Faint.Thin()}

// Strip returns the values as points under the figure's curves, with ties one below the other.
func Strip(f *figure.Figure, values []float64) figure.Points {
	depths := []float64{0.13, 0.3, 0.215}
	points := figure.Points{X: values, Y: make([]float64, len(values)), Radius: 4.5}
	for i, x := range values {
		ties := 0
		for _, earlier := range values[:i] {
			if math.Abs(earlier-x) < (f.X.Max-f.X.Min)/40 {
				ties++
			}
		}
		points.Y[i] = -f.Y.Max * depths[ties%len(depths)]
	}
	return points
}

// Sheet returns the table of each value's term of log L and first responsibility.
func Sheet(r *lab.Run, values, terms, shares []float64) []table.Column {
	return []table.Column{
		{Name: "x", Numbers: values},
		{Name: r.Say("em.term"), Numbers: terms},
		{Name: r.Say("em.mixture.responsibility", "k", 1), Numbers: shares},
	}
}

// Describe gives a value with its responsibilities, given the first.
func Describe(r *lab.Run, x, share float64) string {
	text := "x: " + i18n.Short(x)
	for k, share := range []float64{share, 1 - share} {
		text += "\n" + r.Say("em.mixture.responsibility", "k", k+1) + ": " + i18n.Fixed(share, 3)
	}
	return text
}
