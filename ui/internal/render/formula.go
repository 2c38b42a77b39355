package render

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

const (
	// formulaSize is the size of a formula's type in a narrow pane, unless it must shrink to fit.
	formulaSize   = 15
	formulaMargin = 9
)

// FormulaHeight returns the height of a formula's card at a width, in points.
func FormulaHeight(layout figure.Formula, width float64) float64 {
	return float64(layout.Height*enlarged(formulaSize, vg.Length(width)) + 2*formulaMargin)
}

// FormulaRoom returns the room on a card of a size in points, in ems of the type that it is drawn with.
func FormulaRoom(width, height float64) vg.Point {
	inside := vg.Point{X: vg.Length(width) - 2*formulaMargin, Y: vg.Length(height) - formulaMargin}
	return inside.Scale(1 / enlarged(formulaSize, vg.Length(width)))
}

// DrawFormula draws a formula on a card that fills the viewport.
func (s *Screen) DrawFormula(layout figure.Formula, ground color.NRGBA, view Viewport) *image.RGBA {
	box := s.begin(view)
	s.setColour(ground)
	s.fillBox(grown(box, 1))
	s.fillRounded(box, cardRadius, s.look.Colour(figure.Paper))

	// Half-point sizes, so that the glyphs' sprites are used again.
	fitting := (box.Size().X - 2*formulaMargin) / max(layout.Width, 1)
	size := min(enlarged(formulaSize, box.Size().X), vg.Length(int(2*fitting))/2)
	if size <= 0 {
		return s.live.Image()
	}
	top, pixel := centre(box).Add(vg.Point{Y: layout.Height * size / 2}), vg.Length(1/view.Scale)
	// Baselines and rules on whole pixels keep thin strokes sharp.
	snapped := func(y vg.Length) vg.Length { return vg.Length(math.Round(float64(y/pixel))) * pixel }
	rule := func(left, right, y, thickness vg.Length, colour color.NRGBA) {
		s.setColour(colour)
		s.fillBox(spanning(vg.Point{X: left, Y: snapped(y)}, vg.Point{X: right, Y: snapped(y) + max(thickness, pixel)}))
	}
	for _, y := range layout.Breaks {
		rule(box.Min.X+formulaMargin, box.Max.X-formulaMargin, top.Y+y*size, 0, s.look.grid())
	}
	for _, piece := range layout.Pieces {
		at, colour := top.Add(piece.Box.Min.Scale(size)), s.look.Lettering(piece.Role)
		if piece.Outline == nil {
			rule(at.X, at.X+piece.Box.Size().X*size, at.Y, piece.Box.Size().Y*size, colour)
			continue
		}
		// TeX's hairlines are fainter than a pixel at this size; a second coat darkens them.
		at.Y = snapped(at.Y)
		s.stamp(piece.Outline, piece.Size*size, at, colour)
		colour.A = 110
		s.stamp(piece.Outline, piece.Size*size, at, colour)
	}
	return s.live.Image()
}
