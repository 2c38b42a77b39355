package render

import (
	"image"
	"image/color"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// SheetMarks is what the user's doings add to a sheet.
type SheetMarks struct {
	// Selection counts only if Selected.
	Selection         figure.Block
	Selected, Focused bool
	// Lit is the row whose point is under the pointer, or [figure.Head].
	Lit int
}

// sheetPen draws one frame of a sheet.
type sheetPen struct {
	*pen
	sheet  figure.Sheet
	layout *SheetLayout
	marks  SheetMarks
	// first and last are the corners of the cells in view.
	first, last figure.Place
}

// DrawSheet draws the part of a sheet that is in view. The heads come last, and so cover
// the cells that are scrolled under them.
func (s *Screen) DrawSheet(sheet figure.Sheet, layout *SheetLayout, marks SheetMarks, view Viewport) *image.RGBA {
	s.clear(s.begin(view))
	if len(sheet.Columns) == 0 {
		return s.live.Image()
	}
	p := sheetPen{pen: &s.pen, sheet: sheet, layout: layout, marks: marks}
	p.first, p.last = layout.NearestCell(layout.gutter, layout.header), layout.NearestCell(layout.Width, layout.Height)
	p.first.Row = max(p.first.Row, 0)
	for row := p.first.Row; row <= p.last.Row; row++ {
		p.drawRow(row)
	}
	p.drawSelection()
	p.drawRowHeads()
	p.drawColumnHeads()
	under, beside := layout.Bars()
	for _, bar := range []ScrollBar{under, beside} {
		if bar.Gear > 0 {
			p.paint(bar.Track, p.look.Shade(figure.Faint, 0.11))
			p.fillRounded(grown(p.box(bar.Thumb), -3), 3, p.look.styled(figure.Data.Tint(0.5)))
		}
	}
	return s.live.Image()
}

// box turns a rectangle of the sheet into one of the canvas, whose origin is at the bottom.
func (p sheetPen) box(r Rect) vg.Rectangle {
	bottom := p.layout.Height - r.Y - r.Height
	return vg.Rectangle{
		Min: vg.Point{X: vg.Length(r.X), Y: vg.Length(bottom)},
		Max: vg.Point{X: vg.Length(r.X + r.Width), Y: vg.Length(bottom + r.Height)},
	}
}

func (p sheetPen) paint(r Rect, colour color.NRGBA) {
	p.setColour(colour)
	p.fillBox(p.box(r))
}

// rule draws the lines under and to the right of a cell.
func (p sheetPen) rule(r Rect, colour color.NRGBA) {
	p.paint(Rect{r.X, r.Y + r.Height - 1, r.Width, 1}, colour)
	p.paint(Rect{r.X + r.Width - 1, r.Y, 1, r.Height}, colour)
}

// writeIn writes one line in a rectangle, cut short if need be.
func (p sheetPen) writeIn(r Rect, text string, style textStyle, colour color.NRGBA, flushRight bool) {
	box := p.box(r)
	at, align := vg.Point{X: box.Min.X + sheetPadding, Y: centre(box).Y}, vg.Length(alignLeft)
	if flushRight {
		at.X, align = box.Max.X-sheetPadding, alignRight
	}
	p.write(style.shorten(start(text), box.Size().X-2*sheetPadding), style, colour, at, align)
}

func (p sheetPen) head(row int) figure.SheetRow {
	if p.sheet.Row == nil {
		return figure.SheetRow{}
	}
	return p.sheet.Row(row)
}

func (p sheetPen) drawRow(row int) {
	head := p.head(row)
	for j := p.first.Column; j <= p.last.Column; j++ {
		column, cell := p.sheet.Columns[j], p.sheet.Cell(row, j)
		r := p.layout.Rect(figure.Place{Row: row, Column: j})
		ink := p.look.Colour(figure.Ink)
		switch {
		case head.LeftOut || head.Skipped && !cell.Bad:
			ink = p.look.Colour(figure.Faint)
		case cell.Bad:
			ink = p.look.Colour(figure.Alert)
		case column.Result:
			ink = p.look.Lettering(figure.Fit)
		}
		switch {
		case cell.Bad && !head.LeftOut:
			p.paint(r, p.look.Shade(figure.Alert, 0.14))
		case row == p.marks.Lit:
			p.paint(r, p.look.Shade(figure.Guess, 0.22))
		case column.Used:
			p.paint(r, p.look.Shade(figure.Faint, 0.11))
		}
		p.rule(r, p.look.grid())
		p.writeIn(r, cell.Text, cellText, ink, column.Numeric)
		if head.LeftOut && !column.Spare {
			p.paint(Rect{r.X, r.Y + r.Height/2 - 0.5, r.Width, 1}, ink)
		}
	}
}

func (p sheetPen) drawSelection() {
	selection := p.marks.Selection
	if !p.marks.Selected || p.sheet.Rows == 0 {
		return
	}
	role := figure.Faint
	if p.marks.Focused {
		role = figure.Fit
	}
	// Only the part in view is filled, since the whole can be millions of points tall.
	first, last := p.layout.Rect(selection.First()), p.layout.Rect(selection.Last())
	top, bottom := max(first.Y, 0), min(last.Y+last.Height, p.layout.Height)
	if selection.From != selection.To {
		p.paint(Rect{first.X, top, last.X + last.Width - first.X, bottom - top}, p.look.styled(role.Tint(0.16)))
	}
	r := p.layout.Rect(selection.From)
	if r.Y > p.layout.Height || r.Y+r.Height < 0 {
		return
	}
	const line = 2
	for _, side := range []Rect{
		{r.X - 1, r.Y - 1, r.Width + 1, line}, {r.X - 1, r.Y + r.Height - line, r.Width + 1, line},
		{r.X - 1, r.Y - 1, line, r.Height + 1}, {r.X + r.Width - line, r.Y - 1, line, r.Height + 1},
	} {
		p.paint(side, p.look.Colour(role))
	}
}

func (p sheetPen) headGround(selected bool) color.NRGBA {
	if selected && p.marks.Selected {
		return p.look.Shade(figure.Faint, 0.34)
	}
	return p.look.Shade(figure.Faint, 0.16)
}

func (p sheetPen) drawRowHeads() {
	if p.sheet.Row == nil {
		return
	}
	for row := p.first.Row; row <= p.last.Row; row++ {
		head, r := p.sheet.Row(row), p.layout.Rect(figure.Place{Row: row, Column: figure.Head})
		ground, ink := p.headGround(p.marks.Selection.HasRow(row)), p.look.Lettering(figure.Data)
		if head.Skipped {
			ground, ink = p.look.Shade(figure.Alert, 0.14), p.look.Colour(figure.Alert)
		}
		p.paint(r, ground)
		p.rule(r, p.look.Shade(figure.Faint, 0.34))
		p.writeIn(r, head.Label, noteText, ink, true)
	}
}

func (p sheetPen) drawColumnHeads() {
	quiet, lines := p.look.Lettering(figure.Data), p.look.Shade(figure.Faint, 0.45)
	for j := p.first.Column; j <= p.last.Column; j++ {
		column, r := p.sheet.Columns[j], p.layout.Rect(figure.Place{Row: figure.Head, Column: j})
		p.paint(r, p.headGround(p.marks.Selection.HasColumn(j)))
		p.rule(r, lines)
		ink := p.look.Colour(figure.Ink)
		switch {
		case column.Spare:
			p.write("+", titleText, quiet, centre(p.box(r)), alignCentre)
			continue
		case column.Result:
			ink = p.look.Lettering(figure.Fit)
		case column.Used:
			p.paint(Rect{r.X, r.Y + r.Height - 2, r.Width - 1, 2}, ink)
		}
		p.writeIn(Rect{r.X, r.Y, r.Width, 25}, column.Name, headText, ink, column.Numeric)
		p.writeIn(Rect{r.X, r.Y + 19, r.Width, 16}, column.Note, noteText, quiet, column.Numeric)
	}
	corner := p.layout.Rect(figure.Place{Row: figure.Head, Column: figure.Head})
	if corner.Width > 0 {
		p.paint(corner, p.headGround(false))
		p.rule(corner, lines)
	}
}
