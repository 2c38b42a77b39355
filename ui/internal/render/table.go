package render

import (
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

const tableRow = 18

// RowsInView returns how many rows of the panel's table show at once.
func (p *Panel) RowsInView() int {
	rows := int(p.Plot.Size().Y/tableRow) - 1
	if p.Figure.Table.Footer != nil {
		rows--
	}
	return max(min(rows, p.Figure.Table.Rows), 0)
}

// FirstRow returns the nearest first row at which the table can be scrolled.
func (p *Panel) FirstRow(wanted int) int {
	return max(min(wanted, p.Figure.Table.Rows-p.RowsInView()), 0)
}

// RowAt returns the row of the table at a position, and whether there is one.
func (p *Panel) RowAt(at vg.Point, firstRow int) (int, bool) {
	line := int((p.Plot.Max.Y-at.Y)/tableRow) - 1
	return p.FirstRow(firstRow) + line, contains(p.Plot, at) && line >= 0 && line < p.RowsInView()
}

func (p *pen) drawTable(panel *Panel, firstRow int) {
	table, shown, first := panel.Figure.Table, panel.RowsInView(), panel.FirstRow(firstRow)
	lines := [][]string{table.Header}
	for row := first; row < first+shown; row++ {
		cells := make([]string, len(table.Header))
		for column := range cells {
			cells[column] = table.Cell(row, column)
		}
		lines = append(lines, cells)
	}
	if table.Footer != nil {
		lines = append(lines, table.Footer)
	}
	widths := columnWidths(lines, panel.Plot.Size().X-4)
	for i, cells := range lines {
		top := panel.Plot.Max.Y - vg.Length(i)*tableRow
		band := spanning(vg.Point{X: panel.Plot.Min.X, Y: top - tableRow}, vg.Point{X: panel.Plot.Max.X, Y: top})
		style, colour := numberText, p.look.Colour(figure.Ink)
		switch {
		case i == 0:
			style, colour = smallText, p.look.Lettering(figure.Data)
		case i > shown:
			style.bold = true
		case table.Marked != nil && table.Marked(first+i-1):
			p.setColour(p.look.Shade(figure.Guess, 0.22))
			p.fillBox(band)
		case (first+i)%2 == 0:
			p.setColour(p.look.Shade(figure.Faint, 0.11))
			p.fillBox(band)
		}
		if i == 0 || i == shown && table.Footer != nil {
			p.setStroke(figure.Style{Role: figure.Faint, Width: 1})
			p.line(band.Min, vg.Point{X: band.Max.X, Y: band.Min.Y})
		}
		at := vg.Point{X: band.Min.X, Y: centre(band).Y}
		for column, cell := range cells {
			at.X += widths[column]
			cell, fit := p.fitted(cell, style, widths[column]-4, 9.5)
			p.write(cell, fit, colour, at, alignRight)
		}
	}
	if shown > 0 && shown < table.Rows {
		p.drawScrollThumb(panel, vg.Length(first)/vg.Length(table.Rows-shown), vg.Length(shown)/vg.Length(table.Rows))
	}
}

// columnWidths shares out the room evenly, except that a column gets more if it needs it.
func columnWidths(lines [][]string, room vg.Length) []vg.Length {
	widths := make([]vg.Length, len(lines[0]))
	var total vg.Length
	for column := range widths {
		widths[column] = 0.75 * room / vg.Length(len(widths))
		for _, cells := range lines {
			widths[column] = max(widths[column], numberText.width(cells[column])+8)
		}
		total += widths[column]
	}
	for column := range widths {
		widths[column] *= room / total
	}
	return widths
}

func (p *pen) drawScrollThumb(panel *Panel, position, share vg.Length) {
	track := vg.Length(panel.RowsInView()) * tableRow
	size := max(share*track, 12)
	top := panel.Plot.Max.Y - tableRow - position*(track-size)
	thumb := spanning(vg.Point{X: panel.Plot.Max.X + 4, Y: top}, vg.Point{X: panel.Plot.Max.X + 8, Y: top - size})
	p.fillRounded(thumb, 2, p.look.Colour(figure.Faint))
}
