package render

import (
	"iter"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// rowPoints yields each row of the data that has a point in view, with its position.
func rowPoints(panels []Panel) iter.Seq2[int, vg.Point] {
	return func(yield func(int, vg.Point) bool) {
		for i := range panels {
			panel := &panels[i]
			for _, layer := range panel.Figure.Layers {
				points, ok := layer.(figure.Points)
				if !ok || points.Row == nil {
					continue
				}
				for j := range points.X {
					at := panel.Position(points.X[j], points.Y[j])
					if contains(grown(panel.Plot, 1), at) && !yield(points.Row(j), at) {
						return
					}
				}
			}
		}
	}
}

// RowAt returns the row of the data whose point is nearest to a position and in reach, or [figure.Head].
func RowAt(panels []Panel, at vg.Point) int {
	nearest, best := figure.Head, vg.Length(pointReach)
	for row, point := range rowPoints(panels) {
		if distance := length(point.Sub(at)); distance <= best {
			nearest, best = row, distance
		}
	}
	return nearest
}

// ringRow draws a ring round every point of a row of the data.
func (p *pen) ringRow(panels []Panel, lit int) {
	const radius, corners = 9, 24
	for row, point := range rowPoints(panels) {
		if row != lit {
			continue
		}
		for _, style := range []figure.Style{{Role: figure.Paper, Width: 5}, {Role: figure.Ink, Width: 2}} {
			p.setStroke(style)
			p.path.Move(point.Add(vg.Point{X: radius}))
			for corner := 1; corner <= corners; corner++ {
				p.path.Line(point.Add(heading(2 * math.Pi * float64(corner) / corners).Scale(radius)))
			}
			p.stroke()
		}
	}
}
