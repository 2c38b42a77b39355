package formula

import (
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Gaps of a flowing formula, in thousandths of an em.
const (
	statementGap = 2000
	rowGap       = 200
)

const (
	// shrinkStep is the ratio of one size of type to the last that was tried.
	shrinkStep = 0.95
	// wrapBelow is the size of type under which a long line wraps, rather than shrink further.
	wrapBelow = 0.8
	// smallest ends the search where there is no room at all.
	smallest = 1e-4
)

// Flow places all lines as one run, side by side while they fit and then on the next row, in the largest
// type up to the normal size that fits the room, in ems. A formula without slots needs no number.
func (f Formula) Flow(room vg.Point, number func(slot string) string) figure.Formula {
	var lines []line
	for _, block := range f {
		for _, l := range block {
			lines = append(lines, l.filled(number))
		}
	}
	for size := vg.Length(1); size > smallest; size *= shrinkStep {
		width := room.X * em / size
		parts := lines
		if size < wrapBelow {
			parts = nil
			for _, l := range lines {
				parts = append(parts, l.wrapped(width)...)
			}
		}
		rows := fillRows(parts, width)
		if needed := extent(rows).Scale(size / em); needed.X <= room.X && needed.Y <= room.Y {
			return placeRows(rows, size)
		}
	}
	return figure.Formula{}
}

// wrapped cuts a line, at its signs, into parts that are no wider than width if that can be done.
func (l line) wrapped(width vg.Length) (parts []line) {
	// The part that is being filled begins with the mark first, at left. It could end before the mark cut.
	var left vg.Length
	first, cut := 0, 0
	end := func(last int, right vg.Length) {
		part := line{Width: right - left, Above: l.Above, Below: l.Below}
		for _, m := range l.Marks[first:last] {
			m.X -= left
			part.Marks = append(part.Marks, m)
		}
		parts = append(parts, part)
		first, left = last, right
	}
	reach := func(x vg.Length) {
		if x-left > width && cut > first {
			end(cut, l.Marks[cut].X)
		}
	}
	for i, m := range l.Marks {
		if m.Wraps {
			reach(m.X)
			cut = i
		}
	}
	reach(l.Width)
	end(len(l.Marks), l.Width)
	return parts
}

// row is lines that stand side by side, on one baseline.
type row struct {
	lines               []line
	width, above, below vg.Length
}

func fillRows(lines []line, width vg.Length) (rows []row) {
	for _, l := range lines {
		if len(rows) == 0 || rows[len(rows)-1].width+statementGap+l.Width > width {
			rows = append(rows, row{width: -statementGap})
		}
		r := &rows[len(rows)-1]
		r.lines = append(r.lines, l)
		r.width += statementGap + l.Width
		r.above, r.below = max(r.above, l.Above), max(r.below, l.Below)
	}
	return rows
}

// extent returns the width and the height of rows that stand under each other.
func extent(rows []row) (size vg.Point) {
	for i, r := range rows {
		size.X = max(size.X, r.width)
		size.Y += r.above + r.below
		if i > 0 {
			size.Y += rowGap
		}
	}
	return size
}

func placeRows(rows []row, size vg.Length) figure.Formula {
	needed := extent(rows).Scale(size / em)
	layout := figure.Formula{Width: needed.X, Height: needed.Y}
	var top vg.Length
	for _, r := range rows {
		origin := vg.Point{X: -r.width / 2, Y: top - r.above}
		for _, l := range r.lines {
			for _, m := range l.Marks {
				piece := m.piece(origin)
				piece.Size *= size
				piece.Box = vg.Rectangle{Min: piece.Box.Min.Scale(size), Max: piece.Box.Max.Scale(size)}
				layout.Pieces = append(layout.Pieces, piece)
			}
			origin.X += l.Width + statementGap
		}
		top -= r.above + r.below + rowGap
	}
	return layout
}
