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
	curve, corner := p.nearestCurve(p.Position(x, y))
	if corner < 0 && !p.isPlane() {
		return p.X.Reading(x)
	}
	if corner < 0 {
		return p.X.Reading(x) + p.Y.Reading(y)
	}
	value := i18n.Precise(curve.Y[corner])
	if p.Y.Date {
		value = p.Y.Format(curve.Y[corner])
	}
	if p.Y.Label != "" {
		value = p.Y.Label + ": " + value
	}
	text := p.X.Reading(curve.X[corner]) + value + "\n"
	if name := p.nameOf(curve); name != "" && name != p.Y.Label {
		return name + "\n" + text
	}
	return text
}

// isPlane reports whether a height in the plot is a place, and not a value that belongs to x.
func (p *Panel) isPlane() bool {
	return p.Figure.Erase != "" || p.Figure.EqualUnits || p.Figure.Backdrop != nil
}

// nameOf returns the legend's name for a curve, if it has one. A curve can be drawn thinner or
// fainter than its key, so of the keys with its colour and dashes this takes the nearest in width.
func (p *Panel) nameOf(curve figure.Line) (name string) {
	best := math.Inf(1)
	for _, key := range p.Figure.Legend {
		alike := key.Swatch == figure.LineSwatch &&
			key.Style.Role == curve.Style.Role && key.Style.Dashed == curve.Style.Dashed
		difference := math.Abs(key.Style.Width-curve.Style.Width) + math.Abs(key.Style.Alpha-curve.Style.Alpha)/100
		if alike && difference < best {
			name, best = key.Name, difference
		}
	}
	return name
}

// nearestCurve takes from each line the corner most nearly above or below the position, and
// returns the nearest of those, or −1. Corners are computed values; what lies between is not.
func (p *Panel) nearestCurve(at vg.Point) (curve figure.Line, corner int) {
	if p.Figure.Erase != "" || p.Figure.EqualUnits || p.Y.Bare {
		return curve, -1
	}
	corner = -1
	best := vg.Length(math.Inf(1))
	for _, layer := range p.Figure.Layers {
		line, _ := layer.(figure.Line)
		own := p.cornerAbove(line, at)
		if upright := len(line.X) == 2 && line.X[0] == line.X[1]; own < 0 || upright {
			continue
		}
		if distance := length(p.Position(line.X[own], line.Y[own]).Sub(at)); distance < best {
			curve, corner, best = line, own, distance
		}
	}
	return curve, corner
}

// cornerAbove returns the line's corner that is most nearly above or below a position, or −1.
func (p *Panel) cornerAbove(line figure.Line, at vg.Point) int {
	corner, best := -1, math.Inf(1)
	for i := range line.X {
		sideways := math.Abs(float64(p.Position(line.X[i], 0).X - at.X))
		if sideways < best && !math.IsNaN(line.Y[i]) {
			corner, best = i, sideways
		}
	}
	return corner
}
