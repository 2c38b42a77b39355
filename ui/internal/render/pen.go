package render

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// pen draws on a canvas in a look. It keeps its buffers from one frame to the next.
type pen struct {
	canvas vg.Canvas
	look   Look
	// clipped lists the text that had to be cut short.
	clipped []string

	path          vg.Path
	points, spare []vg.Point
	field         image.RGBA
	colour        color.NRGBA
	boxed         color.Color // colour as an interface, which would otherwise be allocated for every mark
}

var dashPattern = []vg.Length{6, 4}

func (p *pen) setColour(colour color.NRGBA) {
	if colour != p.colour || p.boxed == nil {
		p.colour, p.boxed = colour, colour
	}
	p.canvas.SetColor(p.boxed)
}

// setStroke makes the style that of the next strokes.
func (p *pen) setStroke(style figure.Style) {
	width := style.Width
	if width == 0 {
		width = 2.25
	}
	p.setColour(p.look.styled(style))
	p.canvas.SetLineWidth(vg.Length(width * p.look.weight()))
	if style.Dashed {
		p.canvas.SetLineDash(dashPattern, 0)
	} else {
		p.canvas.SetLineDash(nil, 0)
	}
}

// stroke draws the path built so far and starts a new one.
func (p *pen) stroke() {
	if len(p.path) > 1 {
		p.canvas.Stroke(p.path)
	}
	p.path = p.path[:0]
}

func (p *pen) line(from, to vg.Point) {
	p.path.Move(from)
	p.path.Line(to)
	p.stroke()
}

func (p *pen) fill(corners ...vg.Point) {
	if len(corners) < 3 {
		return
	}
	p.path.Move(corners[0])
	for _, corner := range corners[1:] {
		p.path.Line(corner)
	}
	p.path.Close()
	p.canvas.Fill(p.path)
	p.path = p.path[:0]
}

func (p *pen) fillBox(box vg.Rectangle) {
	if box.Min.X < box.Max.X && box.Min.Y < box.Max.Y {
		p.fill(box.Min, vg.Point{X: box.Max.X, Y: box.Min.Y}, box.Max, vg.Point{X: box.Min.X, Y: box.Max.Y})
	}
}

// fillRounded fills a box whose corners have the given radius.
func (p *pen) fillRounded(box vg.Rectangle, radius vg.Length, colour color.NRGBA) {
	inner := grown(box, -radius)
	p.points = p.points[:0]
	centres := []vg.Point{inner.Max, {X: inner.Min.X, Y: inner.Max.Y}, inner.Min, {X: inner.Max.X, Y: inner.Min.Y}}
	for quarter, centre := range centres {
		for step := range 7 {
			p.points = append(p.points, centre.Add(heading(math.Pi/2*(float64(quarter)+float64(step)/6)).Scale(radius)))
		}
	}
	p.setColour(colour)
	p.fill(p.points...)
}

// stamper is a canvas that has a fast way to fill the same small outline many times.
type stamper interface {
	Stamp(outline *vg.Path, size vg.Length, at vg.Point)
}

func (p *pen) stamp(outline *vg.Path, size vg.Length, at vg.Point, colour color.NRGBA) {
	p.setColour(colour)
	if fast, ok := p.canvas.(stamper); ok {
		fast.Stamp(outline, size, at)
		return
	}
	p.canvas.Fill(placed(p.path, *outline, size, at))
}

// placed appends the outline, scaled and moved, to a path.
func placed(path, outline vg.Path, size vg.Length, at vg.Point) vg.Path {
	for _, part := range outline {
		controls := part.Control
		part.Pos, part.Control = at.Add(part.Pos.Scale(size)), nil
		for _, control := range controls {
			part.Control = append(part.Control, at.Add(control.Scale(size)))
		}
		path = append(path, part)
	}
	return path
}
