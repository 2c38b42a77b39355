package render

import (
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Paper draws the parts of a document on any canvas, each in a box that the caller chooses.
type Paper struct{ pen pen }

// NewPaper returns a paper in the light look.
func NewPaper(canvas vg.Canvas) *Paper { return &Paper{pen{canvas: canvas}} }

// Clipped lists the text that had to be cut short so far.
func (p *Paper) Clipped() []string { return p.pen.clipped }

// Board draws figures without their hints. It clears a little beyond the box.
func (p *Paper) Board(figures []figure.Figure, box vg.Rectangle) {
	p.pen.drawWhole(p.pen.layOut(figures, box, false))
}

// Readouts draws the large numbers in a box of [ReadoutsHeight].
func (p *Paper) Readouts(readouts []figure.Readout, box vg.Rectangle) {
	margin := vg.Point{X: cellMargin}
	p.pen.drawReadouts(readouts, vg.Rectangle{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)})
}

// Passage draws a passage in a box of its [Passage.Height].
func (p *Paper) Passage(t Passage, box vg.Rectangle) { p.pen.drawPassage(t, Setting{}, box) }

// Words draws one line of text just as it is, stars and all. It shrinks if it must. The anchor
// is the share of the spare width that lies to its left.
func (p *Paper) Words(text string, size vg.Length, role figure.Role, box vg.Rectangle, anchor vg.Length) {
	text, style := p.pen.fitted(text, textStyle{size: size}, box.Size().X, size*2/3)
	at := vg.Point{X: box.Min.X + anchor*box.Size().X, Y: centre(box).Y}
	p.pen.write(text, style, p.pen.look.Lettering(role), at, anchor)
}

// Rule draws a thin line along the bottom of a box.
func (p *Paper) Rule(box vg.Rectangle) {
	p.pen.setStroke(figure.Style{Role: figure.Faint, Width: 0.7})
	p.pen.line(box.Min, vg.Point{X: box.Max.X, Y: box.Min.Y})
}

// Formula draws a formula in the middle of a box, in type of a size.
func (p *Paper) Formula(layout figure.Formula, size vg.Length, box vg.Rectangle) {
	top := centre(box).Add(vg.Point{Y: layout.Height * size / 2})
	for _, y := range layout.Breaks {
		half := vg.Point{X: layout.Width * size / 2, Y: 0.3}
		middle := top.Add(vg.Point{Y: y * size})
		p.pen.setColour(p.pen.look.Shade(figure.Faint, 0.4))
		p.pen.fillBox(spanning(middle.Sub(half), middle.Add(half)))
	}
	for _, piece := range layout.Pieces {
		at, colour := top.Add(piece.Box.Min.Scale(size)), p.pen.look.Lettering(piece.Role)
		if piece.Outline != nil {
			p.pen.stamp(piece.Outline, piece.Size*size, at, colour)
			continue
		}
		p.pen.setColour(colour)
		p.pen.fillBox(spanning(at, at.Add(piece.Box.Size().Scale(size))))
	}
}
