package render

import (
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Inline is the formulas of a passage, one for each [figure.FormulaMark] in its heading and then its text.
type Inline []figure.Formula

// nextFormula returns the formula for a mark, or nil if the passage has no more.
func (f *flow) nextFormula() *figure.Formula {
	if f.formulas == nil || f.formulasUsed == len(*f.formulas) {
		return nil
	}
	f.formulasUsed++
	return &(*f.formulas)[f.formulasUsed-1]
}

// texScale makes TeX's letters as tall as those of the prose.
const texScale = 1.1

// inLine returns the style of a formula within a line of prose, which shrinks if it is too tall or too wide.
func (f *flow) inLine(formula *figure.Formula, prose textStyle) textStyle {
	tallest := 1.12 * proseLeading * prose.size / max(formula.Height, 1)
	prose.size = min(texScale*prose.size, tallest, (f.right-f.left)/max(formula.Width, 1))
	return prose
}

// display sets a formula on a line of its own, at its full height.
func (f *flow) display(formula *figure.Formula, style textStyle, heading bool) {
	const margin = 3
	style.size = min(1.25*style.size, (f.right-f.left)/max(formula.Width, 1))
	baseline := f.top - margin - formula.Ascent*style.size
	at := vg.Point{X: (f.left + f.right - formula.Width*style.size) / 2, Y: baseline}
	f.runs = append(f.runs, run{formula: formula, style: style, heading: heading, at: at})
	f.top -= formula.Height*style.size + 2*margin
}

// belowMiddle is how far the baseline of prose lies under the middle of its line, in ems.
const belowMiddle = 0.35

// drawInline draws a formula from the left end of its baseline.
func (p *pen) drawInline(formula *figure.Formula, size vg.Length, start vg.Point) {
	top := start.Add(vg.Point{X: formula.Width / 2, Y: formula.Ascent}.Scale(size))
	for _, piece := range formula.Pieces {
		at, colour := top.Add(piece.Box.Min.Scale(size)), p.look.Lettering(piece.Role)
		if piece.Outline == nil {
			thickness := max(piece.Box.Size().Y*size, 0.8)
			p.setColour(colour)
			p.fillBox(spanning(at, at.Add(vg.Point{X: piece.Box.Size().X * size, Y: thickness})))
			continue
		}
		// A second coat darkens TeX's hairlines.
		p.stamp(piece.Outline, piece.Size*size, at, colour)
		p.stamp(piece.Outline, piece.Size*size, at, colour)
	}
}
