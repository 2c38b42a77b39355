package render

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// reading describes a position in a plot that has no words of its own for it. A chart of
// curves gives a curve's value, since the pointer's own height would pass for a result.
// A plane, where data are placed or both axes are alike, gives the pointer's coordinates.
func (p *Panel) reading(x, y float64) string {
	curveX, curveY, onCurve := p.onNearestCurve(p.Position(x, y))
	if !onCurve {
		return p.X.Reading(x) + p.Y.Reading(y)
	}
	value := i18n.Precise(curveY)
	if p.Y.Label != "" {
		value = p.Y.Label + ": " + value
	}
	return p.X.Reading(curveX) + value + "\n"
}

// onNearestCurve takes from each line the corner most nearly above or below the position,
// and returns the nearest of those. Corners are computed values; what lies between is not.
func (p *Panel) onNearestCurve(at vg.Point) (x, y float64, ok bool) {
	if isPlane := p.Figure.Erase != "" || p.Figure.EqualUnits; isPlane || p.Y.Bare {
		return 0, 0, false
	}
	best := vg.Length(math.Inf(1))
	for _, layer := range p.Figure.Layers {
		line, _ := layer.(figure.Line)
		corner, sideways := -1, math.Inf(1)
		for i := range line.X {
			if gap := math.Abs(float64(p.Position(line.X[i], 0).X - at.X)); gap < sideways && !math.IsNaN(line.Y[i]) {
				corner, sideways = i, gap
			}
		}
		if corner < 0 {
			continue
		}
		if distance := length(p.Position(line.X[corner], line.Y[corner]).Sub(at)); distance < best {
			x, y, ok, best = line.X[corner], line.Y[corner], true, distance
		}
	}
	return x, y, ok
}
