package render

import (
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// overhang is how far a line may pass the plot's edge, so that one along the edge is drawn whole.
const overhang = 1.5

// drawLive draws everything that drawStill does not.
func (p *pen) drawLive(panel *Panel, firstRow int) {
	f := panel.Figure
	p.drawCaptions(panel)
	switch {
	case f.Table != nil:
		p.drawTable(panel, firstRow)
	case f.Prose != "":
		lines, _ := bodyText.wrap(f.Prose, panel.Plot.Size().X, int(panel.Plot.Size().Y/bodyText.lineHeight()))
		topLeft := vg.Point{X: panel.Plot.Min.X, Y: panel.Plot.Max.Y}
		p.writeLines(lines, bodyText, p.look.Colour(figure.Ink), topLeft, alignLeft)
	default:
		p.drawLayers(panel, f.Layers)
	}
	if f.Message != "" {
		p.drawMessage(panel)
	}
}

func (p *pen) drawLayers(panel *Panel, layers []figure.Layer) {
	for _, layer := range layers {
		switch l := layer.(type) {
		case figure.Line:
			p.drawLine(panel, l)
		case figure.Area:
			p.drawArea(panel, l)
		case figure.Polygon:
			p.points = appendPositions(p.points[:0], panel, l.X, l.Y)
			p.fillClipped(panel, l.Style)
		case figure.Bars:
			p.drawBars(panel, l)
		case figure.Box:
			p.setColour(p.look.styled(l.Style))
			p.fillBox(overlap(panel.Plot, spanning(panel.Position(l.X0, l.Y0), panel.Position(l.X1, l.Y1))))
		case figure.Segments:
			p.setStroke(l.Style)
			for i := range l.X0 {
				p.drawSegment(panel, panel.Position(l.X0[i], l.Y0[i]), panel.Position(l.X1[i], l.Y1[i]))
			}
		case figure.Squares:
			p.drawSquares(panel, l)
		case figure.Arrow:
			p.drawArrow(panel, l)
		case figure.VerticalRule:
			p.setStroke(l.Style)
			p.drawSegment(panel, panel.Position(l.X, panel.Y.Min), panel.Position(l.X, panel.Y.Max))
		case figure.HorizontalRule:
			p.setStroke(l.Style)
			p.drawSegment(panel, panel.Position(panel.X.Min, l.Y), panel.Position(panel.X.Max, l.Y))
		case figure.Bridge:
			p.drawBridge(panel, l)
		case figure.Points:
			p.drawPoints(panel, l)
		case figure.Label:
			p.drawLabel(panel, l)
		case figure.Surface:
			p.drawSurface(panel, l)
		case figure.Contours:
			p.drawContours(panel, l)
		case figure.ClassMap:
			p.drawClassMap(panel, l)
		}
	}
}

// appendPositions adds the positions of the points that have one.
func appendPositions(to []vg.Point, panel *Panel, xs, ys []float64) []vg.Point {
	for i := range xs {
		if at := panel.Position(xs[i], ys[i]); !isGap(at) {
			to = append(to, at)
		}
	}
	return to
}

func (p *pen) drawLine(panel *Panel, l figure.Line) {
	p.points = p.points[:0]
	for i := range l.X {
		p.points = append(p.points, panel.Position(l.X[i], l.Y[i]))
	}
	p.setStroke(l.Style)
	p.strokeClipped(grown(panel.Plot, overhang))
}

func (p *pen) drawSegment(panel *Panel, a, b vg.Point) {
	if from, to, ok := clipSegment(grown(panel.Plot, overhang), a, b); ok && from != to {
		p.line(from, to)
	}
}

func (p *pen) fillClipped(panel *Panel, style figure.Style) {
	p.clipPolygon(panel.Plot)
	p.setColour(p.look.styled(style))
	p.fill(p.points...)
}

func (p *pen) drawArea(panel *Panel, l figure.Area) {
	if len(l.X) == 0 {
		return
	}
	p.points = appendPositions(p.points[:0], panel, l.X, l.Y)
	if l.Low == nil {
		p.points = appendPositions(p.points, panel, []float64{l.X[len(l.X)-1], l.X[0]}, []float64{l.Base, l.Base})
	}
	for i := len(l.Low) - 1; i >= 0; i-- {
		p.points = appendPositions(p.points, panel, l.X[i:i+1], l.Low[i:i+1])
	}
	p.fillClipped(panel, l.Style)
}

func (p *pen) drawBars(panel *Panel, l figure.Bars) {
	p.setColour(p.look.styled(l.Style))
	for i, x := range l.X {
		bar := spanning(panel.Position(x-l.Width/2, l.Base), panel.Position(x+l.Width/2, l.Y[i]))
		if thin := 1.5 - bar.Size().X; thin > 0 {
			bar.Min.X, bar.Max.X = bar.Min.X-thin/2, bar.Max.X+thin/2
		}
		bar = overlap(panel.Plot, bar)
		if bar.Size().Y > 0.05 {
			p.fillBox(bar)
		}
	}
}

// drawSquares lays each square on the side of its residual that is away from a rising line.
func (p *pen) drawSquares(panel *Panel, l figure.Squares) {
	edge := figure.Style{Role: l.Style.Role, Width: 0.8, Alpha: 4 * l.Style.Alpha}
	for i, x := range l.X {
		from, to := panel.Position(x, l.Y0[i]), panel.Position(x, l.Y1[i])
		to.X += to.Y - from.Y
		p.setColour(p.look.styled(l.Style))
		p.fillBox(overlap(panel.Plot, spanning(from, to)))
		p.setStroke(edge)
		p.drawSegment(panel, from, vg.Point{X: to.X, Y: from.Y})
		p.drawSegment(panel, vg.Point{X: to.X, Y: from.Y}, to)
		p.drawSegment(panel, to, vg.Point{X: from.X, Y: to.Y})
	}
}

func (p *pen) drawBridge(panel *Panel, l figure.Bridge) {
	from := panel.Position(l.X, l.Y)
	if !contains(grown(panel.Plot, overhang), from) {
		return
	}
	to := vg.Point{X: panel.Cell.Max.X, Y: from.Y}
	if l.Leftward {
		to.X = panel.Cell.Min.X
	}
	p.setStroke(l.Style)
	p.line(to, from)
}

func (p *pen) drawArrow(panel *Panel, l figure.Arrow) {
	from, to, ok := clipSegment(panel.Plot, panel.Position(l.X0, l.Y0), panel.Position(l.X1, l.Y1))
	chord := to.Sub(from)
	if !ok || length(chord) < 2 {
		return
	}
	control := along(from, to, 0.5).Add(vg.Point{X: -chord.Y, Y: chord.X}.Scale(vg.Length(2 * l.Bend)))
	head := min(vg.Length(6+2*max(l.Style.Width, 1.5)*p.look.weight()), length(chord))
	back := control.Sub(to).Scale(head / length(control.Sub(to)))
	neck := to.Add(back)
	p.points = p.points[:0]
	for step := range 17 {
		t := vg.Length(step) / 16
		p.points = append(p.points, along(along(from, control, t), along(control, neck, t), t))
	}
	p.setStroke(l.Style)
	p.strokeClipped(panel.Cell)
	barb := vg.Point{X: -back.Y, Y: back.X}.Scale(0.42)
	p.fill(to, neck.Add(barb), neck.Sub(barb))
}

func (p *pen) drawLabel(panel *Panel, l figure.Label) {
	at := panel.Position(l.X, l.Y)
	if !contains(grown(panel.Plot, overhang), at) {
		return
	}
	label, style := p.fitted(l.Text, textStyle{size: labelText.size, bold: l.Bold}, panel.Plot.Size().X, 10)
	half, gap := vg.Point{X: style.width(label) / 2, Y: style.size / 2}, vg.Length(l.Gap)
	if gap == 0 {
		gap = 6
	}
	at = at.Add(vg.Point{X: vg.Length(l.Side.X) * (half.X + gap), Y: vg.Length(l.Side.Y) * (half.Y + gap)})
	box := keptInside(panel.Plot, vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)})
	if l.Side != figure.Centred {
		p.fillRounded(grown(box, 2), 3, p.look.styled(figure.Paper.Tint(0.72)))
	}
	p.write(label, style, p.look.Lettering(l.Role), centre(box), alignCentre)
}

func (p *pen) drawMessage(panel *Panel) {
	const padding = 9
	room := panel.Plot.Size()
	mostLines := max(int(room.Y/labelText.lineHeight()), 1)
	lines := p.wrapped(panel.Figure.Message, labelText, min(room.X-2*padding, 300), mostLines)
	box := labelText.block(lines)
	box = box.Add(centre(panel.Plot).Sub(centre(box)))
	p.fillRounded(grown(box, padding), 7, between(p.look.grid(), p.look.Colour(figure.Paper), 0.4))
	p.writeLines(lines, labelText, p.look.Colour(figure.Ink), vg.Point{X: centre(box).X, Y: box.Max.Y}, alignCentre)
}
