package render

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Panel is a figure in its place. It turns data into positions and back.
// Positions are in points from the bottom left corner of the board.
type Panel struct {
	Figure *figure.Figure
	// Cell is all the room that the figure has, and Plot the part within the axes.
	Cell, Plot vg.Rectangle
	// X and Y are the axes as drawn.
	X, Y figure.Axis

	title, hint    []string
	legend         []legendEntry
	xTicks, yTicks []figure.Tick
	header, footer vg.Length
	left           vg.Length
}

// Sizes of a panel's parts.
const (
	cellMargin  = 10
	rightMargin = 16
	tickGap     = 6
	tickRoom    = 19
	labelRoom   = 18
	// farthest bounds a position, in plot lengths, so that infinities clip like other values.
	farthest = 1e7
)

// Position returns where a point of the data is drawn.
func (p *Panel) Position(x, y float64) vg.Point {
	size := p.Plot.Size()
	return vg.Point{
		X: p.Plot.Min.X + size.X*vg.Length(min(max(p.X.Share(x), -farthest), farthest)),
		Y: p.Plot.Min.Y + size.Y*vg.Length(min(max(p.Y.Share(y), -farthest), farthest)),
	}
}

// Value is the inverse of [Panel.Position], for the nearest position within the plot.
func (p *Panel) Value(at vg.Point) (x, y float64) {
	offset, size := nearest(p.Plot, at).Sub(p.Plot.Min), p.Plot.Size()
	return p.X.At(float64(offset.X / size.X)), p.Y.At(float64(offset.Y / size.Y))
}

// isPlot reports whether the panel has axes.
func (p *Panel) isPlot() bool { return p.Figure.Table == nil && p.Figure.Prose == "" }

// layOut places the figures on a board.
func (p *pen) layOut(figures []figure.Figure, board vg.Rectangle, hints bool) []Panel {
	panels := make([]Panel, len(figures))
	for i := range figures {
		panels[i] = p.measure(&figures[i], board, hints)
	}
	// Neighbours get the same margins, so that their plots line up.
	for i := range panels {
		for j := range panels {
			a, b := figures[i].Cell, figures[j].Cell
			if a.Top == b.Top && a.Bottom == b.Bottom && panels[i].isPlot() && panels[j].isPlot() {
				panels[i].header = max(panels[i].header, panels[j].header)
				panels[i].footer = max(panels[i].footer, panels[j].footer)
			}
		}
		panels[i].placeVertically()
	}
	for i := range panels {
		for j := range panels {
			if a, b := figures[i].Cell, figures[j].Cell; a.Left == b.Left && a.Right == b.Right && panels[i].isPlot() {
				panels[i].left = max(panels[i].left, panels[j].left)
			}
		}
		panels[i].placeHorizontally()
	}
	return panels
}

func (p *pen) measure(f *figure.Figure, board vg.Rectangle, hints bool) Panel {
	size := board.Size()
	corner := func(across, down float64) vg.Point {
		return vg.Point{
			X: vg.Length(math.Round(float64(board.Min.X) + across*float64(size.X))),
			Y: vg.Length(math.Round(float64(board.Max.Y) - down*float64(size.Y))),
		}
	}
	panel := Panel{
		Figure: f, X: f.X.Usable(), Y: f.Y.Usable(),
		Cell: vg.Rectangle{Min: corner(f.Cell.Left, f.Cell.Bottom), Max: corner(f.Cell.Right, f.Cell.Top)},
	}
	width := panel.Cell.Size().X - 2*cellMargin
	panel.title = p.wrapped(f.Title, titleText, width, 2)
	var legendHeight vg.Length
	panel.legend, legendHeight = p.layOutLegend(f.Legend, width)
	panel.header = cellMargin + vg.Length(len(panel.title))*titleText.lineHeight() + legendHeight + 9
	if hints {
		panel.hint = p.wrapped(f.Hint, smallText, width, 2)
	}
	panel.footer = 4 + vg.Length(len(panel.hint))*smallText.lineHeight()
	if !panel.isPlot() {
		panel.header -= 5
		return panel
	}
	panel.footer += 4
	if !f.X.Bare {
		panel.footer += tickRoom - 4
	}
	if f.X.Label != "" {
		panel.footer += labelRoom
	}
	return panel
}

func (p *Panel) placeVertically() {
	p.Plot.Min.Y = p.Cell.Min.Y + p.footer
	p.Plot.Max.Y = max(p.Cell.Max.Y-p.header, p.Plot.Min.Y+1)
	p.left = cellMargin
	if !p.isPlot() {
		return
	}
	p.yTicks = ticks(p.Y, p.Plot.Size().Y, func(string) vg.Length { return 21 })
	if p.Y.Label != "" {
		p.left += labelRoom
	}
	if len(p.yTicks) > 0 {
		// Rounded up, so that the plot does not shift with every change of digits.
		labels := vg.Length(8 * math.Ceil(float64(widest(p.yTicks, smallText.width))/8))
		p.left += min(labels, p.Cell.Size().X/3) + tickGap
	}
}

func (p *Panel) placeHorizontally() {
	p.Plot.Min.X = p.Cell.Min.X + p.left
	p.Plot.Max.X = max(p.Cell.Max.X-rightMargin, p.Plot.Min.X+1)
	if !p.isPlot() {
		return
	}
	if p.Figure.EqualUnits {
		size, middle := p.Plot.Size(), centre(p.Plot)
		units := vg.Point{X: vg.Length(p.X.Max - p.X.Min), Y: vg.Length(p.Y.Max - p.Y.Min)}
		half := units.Scale(min(size.X/units.X, size.Y/units.Y) / 2)
		p.Plot = vg.Rectangle{Min: middle.Sub(half), Max: middle.Add(half)}
	}
	p.xTicks = ticks(p.X, p.Plot.Size().X, func(label string) vg.Length { return smallText.width(label) + 12 })
}
