package render

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// A sheet's lengths are in points from its top left corner. They are float64, since a million
// rows are too tall for the toolkit's float32 to scroll by a pixel.
const (
	SheetRowHeight = 22
	sheetPadding   = 8
	// SheetBar is the thickness of a scroll bar.
	SheetBar = 12
	// A column is as wide as the text of its first rows, within limits.
	measuredRows              = 40
	leastColumn, widestColumn = 52, 220
	spareColumn               = 30
)

var (
	cellText = textStyle{size: 12.5, tabular: true}
	headText = textStyle{size: 12.5, bold: true}
	noteText = textStyle{size: 10.5}
)

// SheetLayout places a sheet's cells in a view that can scroll.
type SheetLayout struct {
	// Width and Height are the view's, and Left and Top say how far it is scrolled.
	Width, Height float64
	Left, Top     float64

	rows int
	// gutter is the width of the rows' heads, and header the height of the columns'.
	gutter, header float64
	widths         []float64
	// edges holds the left edge of each column from the gutter, and the right edge of the last.
	edges []float64
}

// Fit measures a sheet. With steady, no column gets narrower, so that an edit moves nothing.
func (l *SheetLayout) Fit(sheet figure.Sheet, steady bool) {
	widths := make([]float64, len(sheet.Columns))
	l.rows, l.gutter, l.header, l.edges = sheet.Rows, 0, 26, []float64{0}
	for j, column := range sheet.Columns {
		widths[j] = columnWidth(sheet, j)
		if steady && len(l.widths) == len(widths) && !column.Spare {
			widths[j] = max(widths[j], l.widths[j])
		}
		if column.Note != "" {
			l.header = 38
		}
	}
	if sheet.Snug {
		widths[0] = max(l.Width-SheetBar-floats.Sum(widths[1:]), 2*leastColumn)
	}
	for j, width := range widths {
		l.edges = append(l.edges, l.edges[j]+width)
	}
	l.widths = widths
	if sheet.Row != nil {
		l.gutter = 36
		for row := max(sheet.Rows-2, 0); row < sheet.Rows; row++ {
			l.gutter = max(l.gutter, math.Ceil(float64(noteText.width(sheet.Row(row).Label)))+2*sheetPadding)
		}
	}
	l.ScrollBy(0, 0)
}

func columnWidth(sheet figure.Sheet, column int) float64 {
	head := sheet.Columns[column]
	if head.Spare {
		return spareColumn
	}
	width := max(headText.width(start(head.Name)), noteText.width(head.Note))
	for row := range min(sheet.Rows, measuredRows) {
		width = max(width, cellText.width(start(sheet.Cell(row, column).Text)))
	}
	return min(max(math.Ceil(float64(width))+2*sheetPadding+1, leastColumn), widestColumn)
}

// start returns more of a text than the widest column shows.
func start(text string) string {
	const most = 300
	return text[:min(len(text), most)]
}

// reach returns the furthest that the view can scroll.
func (l *SheetLayout) reach() (left, top float64) {
	if l.edges == nil {
		return 0, 0
	}
	width, height := l.gutter+l.edges[len(l.widths)], l.header+float64(l.rows)*SheetRowHeight
	if width > l.Width {
		left = width + SheetBar - l.Width
	}
	if height > l.Height {
		top = height + SheetBar - l.Height
	}
	return left, top
}

// ScrollBy moves the view, as far as there are cells.
func (l *SheetLayout) ScrollBy(right, down float64) {
	left, top := l.reach()
	l.Left, l.Top = min(max(l.Left+right, 0), left), min(max(l.Top+down, 0), top)
}

// RowsInView returns how many whole rows show at once.
func (l *SheetLayout) RowsInView() int { return max(int((l.Height-l.header)/SheetRowHeight), 1) }

// Rect is a rectangle in the view.
type Rect struct{ X, Y, Width, Height float64 }

// Contains reports whether a position lies within the rectangle.
func (r Rect) Contains(x, y float64) bool {
	return x >= r.X && x < r.X+r.Width && y >= r.Y && y < r.Y+r.Height
}

// Rect returns where a cell or a head is.
func (l *SheetLayout) Rect(at figure.Place) Rect {
	r := Rect{Width: l.gutter, Height: l.header}
	if at.Column != figure.Head {
		r.X, r.Width = l.gutter+l.edges[at.Column]-l.Left, l.widths[at.Column]
	}
	if at.Row != figure.Head {
		r.Y, r.Height = l.header+float64(at.Row)*SheetRowHeight-l.Top, SheetRowHeight
	}
	return r
}

// PlaceAt returns the cell or the head at a position, or else the nearest, and whether it is there.
func (l *SheetLayout) PlaceAt(x, y float64) (at figure.Place, within bool) {
	at = l.NearestCell(x, y)
	if y < l.header {
		at.Row = figure.Head
	}
	if x < l.gutter {
		at.Column = figure.Head
	}
	return at, l.Rect(at).Contains(x, y)
}

// NearestCell returns the cell at a position, which may lie beyond the view. Without cells it is a head.
func (l *SheetLayout) NearestCell(x, y float64) figure.Place {
	after, _ := slices.BinarySearch(l.edges, x-l.gutter+l.Left+1e-6)
	row := int((y - l.header + l.Top) / SheetRowHeight)
	return figure.Place{Row: min(max(row, 0), l.rows-1), Column: min(max(after-1, 0), len(l.widths)-1)}
}

// Reveal scrolls the least that shows a cell. A head leaves its direction alone.
func (l *SheetLayout) Reveal(at figure.Place) {
	r := l.Rect(at)
	if at.Column != figure.Head {
		l.ScrollBy(min(max(r.X+r.Width+SheetBar-l.Width, 0), r.X-l.gutter), 0)
	}
	if at.Row != figure.Head {
		l.ScrollBy(0, min(max(r.Y+r.Height+SheetBar-l.Height, 0), r.Y-l.header))
	}
}

// ScrollBar is the track along an edge of the view, which is empty if all fits.
type ScrollBar struct {
	Track, Thumb Rect
	// Gear is how far the view moves for each point that the thumb does.
	Gear float64
}

// Bars returns the scroll bars under and beside the cells.
func (l *SheetLayout) Bars() (under, beside ScrollBar) {
	left, top := l.reach()
	if left > 0 {
		under.Track = Rect{l.gutter, l.Height - SheetBar, l.Width - l.gutter - SheetBar, SheetBar}
		under.Thumb = under.Track
		under.Thumb.Width, under.Gear = thumb(under.Track.Width, left)
		under.Thumb.X += l.Left / under.Gear
	}
	if top > 0 {
		beside.Track = Rect{l.Width - SheetBar, l.header, SheetBar, l.Height - l.header - SheetBar}
		beside.Thumb = beside.Track
		beside.Thumb.Height, beside.Gear = thumb(beside.Track.Height, top)
		beside.Thumb.Y += l.Top / beside.Gear
	}
	return under, beside
}

func thumb(track, reach float64) (length, gear float64) {
	const shortest = 28
	length = max(track*track/(track+reach), shortest)
	return length, reach / max(track-length, 1)
}
