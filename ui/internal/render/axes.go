package render

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// drawStill draws what stays the same during most drags: paper, grid, axes and backdrop.
func (p *pen) drawStill(panel *Panel) {
	p.setColour(p.look.Colour(figure.Paper))
	p.fillBox(panel.Cell)
	if !panel.isPlot() {
		return
	}
	p.drawAxes(panel)
	if backdrop := panel.Figure.Backdrop; backdrop != nil {
		p.drawLayers(panel, backdrop.Layers)
	}
}

func (p *pen) drawAxes(panel *Panel) {
	chart := plot.New()
	chart.BackgroundColor = nil
	letters := axisLetters{pen: p, within: grown(panel.Cell, -1)}
	size := panel.Plot.Size()

	xLabel, xStyle := p.fitted(panel.X.Label, labelText, panel.Cell.Size().X-2*cellMargin, 10)
	p.setUpAxis(&chart.X, letters, panel.X, panel.xTicks, xLabel, xStyle)
	chart.X.Padding, chart.X.Label.Padding = tickGap+smallText.size/2, tickRoom-1
	if panel.X.Bare {
		chart.X.Label.Padding = 1
	}
	chart.X.Tick.Label.XAlign = text.XCenter
	p.fitCategories(&chart.X, panel.X, size.X/vg.Length(max(len(panel.xTicks), 1))-3)

	yLabel, yStyle := p.fitted(panel.Y.Label, labelText, size.Y+2*min(panel.footer, 26), 10)
	p.setUpAxis(&chart.Y, letters, panel.Y, panel.yTicks, yLabel, yStyle)
	chart.Y.Padding, chart.Y.Label.Padding = tickGap, panel.left-tickGap-cellMargin-labelText.size/2
	chart.Y.Tick.Label.XAlign = text.XRight
	p.fitCategories(&chart.Y, panel.Y, panel.Cell.Size().X/3)

	grid := plotter.NewGrid()
	grid.Horizontal = draw.LineStyle{Color: p.look.grid(), Width: 1}
	grid.Vertical = grid.Horizontal
	if panel.X.Ticks != nil {
		grid.Vertical.Color = nil
	}
	if panel.Y.Ticks != nil {
		grid.Horizontal.Color = nil
	}
	chart.Add(grid)

	// Widen the plot's rectangle by what gonum/plot takes for the axes, and it lands on the plot.
	outer := draw.Canvas{Canvas: p.canvas, Rectangle: panel.Plot}
	outer.Min = outer.Min.Sub(chart.DataCanvas(outer).Min.Sub(outer.Min))
	chart.Draw(outer)

	if !panel.X.Bare {
		p.setStroke(figure.Style{Role: figure.Faint, Width: 1})
		p.line(panel.Plot.Min, vg.Point{X: panel.Plot.Max.X, Y: panel.Plot.Min.Y})
	}
}

// setUpAxis gives gonum/plot an axis from 0 to 1, with ticks at their shares of it.
func (p *pen) setUpAxis(
	target *plot.Axis, letters axisLetters, axis figure.Axis, marks []figure.Tick, label string, style textStyle,
) {
	var shown plot.ConstantTicks
	for _, mark := range marks {
		if share := axis.Share(mark.At); share >= 0 && share <= 1 {
			shown = append(shown, plot.Tick{Value: share, Label: mark.Label})
		}
	}
	target.Min, target.Max = 0, 1
	target.LineStyle = draw.LineStyle{Color: color.Transparent}
	target.Tick.Marker, target.Tick.Length = shown, 0
	colour := p.look.Lettering(figure.Data)
	target.Tick.Label = text.Style{Handler: letters, Color: colour, Font: font.Font{Size: smallText.size}}
	target.Label.Text = label
	target.Label.TextStyle = text.Style{
		Handler: letters, Color: colour, Font: font.Font{Size: style.size}, XAlign: text.XCenter,
	}
}

// fitCategories shortens the names of categories to the room that each has.
func (p *pen) fitCategories(target *plot.Axis, axis figure.Axis, room vg.Length) {
	if axis.Ticks == nil {
		return
	}
	marks := target.Tick.Marker.(plot.ConstantTicks)
	for i := range marks {
		marks[i].Label, _ = p.fitted(marks[i].Label, smallText, room, smallText.size)
	}
}

// axisLetters writes gonum/plot's axis text with the pen. It reports all text as having
// no size, so that the margins are the panel's own and do not depend on the labels.
type axisLetters struct {
	pen    *pen
	within vg.Rectangle
}

func (axisLetters) Cache() *font.Cache                                       { return nil }
func (axisLetters) Extents(font.Font) font.Extents                           { return font.Extents{} }
func (axisLetters) Lines(line string) []string                               { return []string{line} }
func (axisLetters) Box(string, font.Font) (width, height, descent vg.Length) { return 0, 0, 0 }

func (a axisLetters) Draw(c vg.Canvas, line string, style text.Style, at vg.Point) {
	s, colour, align := textStyle{size: style.Font.Size}, style.Color.(color.NRGBA), -vg.Length(style.XAlign)
	if style.Rotation == 0 {
		width := s.width(line)
		at.X = max(min(at.X-align*width, a.within.Max.X-width), a.within.Min.X)
		a.pen.write(line, s, colour, at, alignLeft)
		return
	}
	c.Push()
	c.Translate(at)
	c.Rotate(style.Rotation)
	a.pen.write(line, s, colour, vg.Point{}, align)
	c.Pop()
}
