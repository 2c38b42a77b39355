package render

import (
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// legendEntry is a key and its offset, right and down, from the legend's corner.
type legendEntry struct {
	key    figure.Key
	offset vg.Point
}

const (
	legendRow = 17
	legendGap = 12
)

func swatchWidth(key figure.Key) vg.Length {
	if key.Swatch == figure.LineSwatch {
		return 21
	}
	return 15
}

// layOutLegend flows the keys into rows.
func (p *pen) layOutLegend(keys []figure.Key, width vg.Length) (entries []legendEntry, height vg.Length) {
	var at vg.Point
	for _, key := range keys {
		key.Name, _ = p.fitted(key.Name, smallText, width-swatchWidth(key), smallText.size)
		need := swatchWidth(key) + smallText.width(key.Name)
		if at.X > 0 && at.X+need > width {
			at = vg.Point{Y: at.Y + legendRow}
		}
		entries, height = append(entries, legendEntry{key, at}), at.Y+legendRow+1
		at.X += need + legendGap
	}
	return entries, height
}

// drawCaptions draws a panel's title, legend and hint.
func (p *pen) drawCaptions(panel *Panel) {
	corner := vg.Point{X: panel.Cell.Min.X + cellMargin, Y: panel.Cell.Max.Y - cellMargin}
	p.writeLines(panel.title, titleText, p.look.Colour(figure.Ink), corner, alignLeft)
	corner.Y -= vg.Length(len(panel.title))*titleText.lineHeight() + legendRow/2 + 2
	for _, entry := range panel.legend {
		at := vg.Point{X: corner.X + entry.offset.X, Y: corner.Y - entry.offset.Y}
		p.drawSwatch(entry.key, at)
		at.X += swatchWidth(entry.key)
		p.write(entry.key.Name, smallText, p.look.Lettering(figure.Data), at, alignLeft)
	}
	hint := smallText.block(panel.hint)
	hint = hint.Add(vg.Point{X: centre(panel.Plot).X - hint.Max.X/2, Y: panel.Cell.Min.Y})
	hint = keptInside(grown(panel.Cell, -3), hint)
	top := vg.Point{X: centre(hint).X, Y: hint.Max.Y}
	pale := between(p.look.Lettering(figure.Data), p.look.Colour(figure.Paper), 0.15)
	p.writeLines(panel.hint, smallText, pale, top, alignCentre)
}

func (p *pen) drawSwatch(key figure.Key, at vg.Point) {
	middle := vg.Point{X: at.X + 5, Y: at.Y}
	switch key.Swatch {
	case figure.LineSwatch:
		p.setStroke(key.Style)
		p.line(at, vg.Point{X: at.X + 16, Y: at.Y})
	case figure.FillSwatch:
		colour := p.look.styled(key.Style)
		colour.A = max(colour.A, 90) // so small a patch needs more colour than an area does
		p.setColour(colour)
		p.fillBox(grown(vg.Rectangle{Min: middle, Max: middle}, 5))
	case figure.MarkerSwatch:
		p.stamp(&solidShapes[key.Shape], 4.2, middle, p.look.styled(key.Style))
	case figure.HollowSwatch:
		p.stamp(&hollowShapes[key.Shape], 4.6, middle, p.look.styled(key.Style))
	}
}
