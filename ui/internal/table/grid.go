package table

import (
	"math"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// grid holds the rows of a file that are not empty, without their trailing empty
// cells. All the text shares one buffer, so a cell costs four bytes beyond it.
type grid struct {
	text strings.Builder
	ends []uint32 // where each cell ends in text
	rows []gridRow

	missing missingMarks
}

type gridRow struct {
	first  uint32 // index in ends of the first cell
	line   uint32
	width  uint16 // cells kept
	fields uint16 // cells written, with the trailing empty ones
}

// Rows and columns beyond the limits that may turn out not to be data.
const (
	spareRows    = 1000
	spareColumns = 100
)

// add appends a row, unless it is empty. It trims the cells in place.
func (g *grid) add(file string, line int, cells []string) error {
	width := 0
	for i, cell := range cells {
		cells[i] = trim(cell)
		if cells[i] != "" {
			width = i + 1
		}
	}
	switch {
	case width == 0:
		return nil
	case width > MaxColumns+spareColumns:
		return tooManyColumns(file)
	case len(g.rows) >= MaxRows+spareRows:
		return tooManyRows(file)
	}
	g.rows = append(g.rows, gridRow{
		first: uint32(len(g.ends)), line: uint32(line),
		width: uint16(width), fields: uint16(min(len(cells), math.MaxUint16)),
	})
	for _, cell := range cells[:width] {
		g.text.WriteString(cell)
		g.ends = append(g.ends, uint32(g.text.Len()))
	}
	return nil
}

func (g *grid) line(row int) int   { return int(g.rows[row].line) }
func (g *grid) width(row int) int  { return int(g.rows[row].width) }
func (g *grid) fields(row int) int { return int(g.rows[row].fields) }
func (g *grid) bytes() int         { return g.text.Len() + 4*len(g.ends) }

// cell returns "" for a column that the row does not have.
func (g *grid) cell(row, column int) string {
	if column < 0 || column >= g.width(row) {
		return ""
	}
	i, start := int(g.rows[row].first)+column, uint32(0)
	if i > 0 {
		start = g.ends[i-1]
	}
	return g.text.String()[start:g.ends[i]]
}

// filled returns the number of cells in a row that are not empty.
func (g *grid) filled(row int) int {
	count := 0
	for column := range g.width(row) {
		if g.cell(row, column) != "" {
			count++
		}
	}
	return count
}

// lead returns a row's first cell that is not empty, and its column.
func (g *grid) lead(row int) (cell string, column int) {
	for g.cell(row, column) == "" {
		column++
	}
	return g.cell(row, column), column
}

// gapAbove reports whether an empty line comes just before a row.
func (g *grid) gapAbove(row int) bool { return row > 0 && g.line(row) > g.line(row-1)+1 }

// commonest returns the value that measure gives most often on [from, to), the
// greater in a tie, and how often.
func commonest(from, to int, measure func(int) int) (value, count int) {
	counts := map[int]int{}
	for i := from; i < to; i++ {
		v := measure(i)
		counts[v]++
		if counts[v] > count || counts[v] == count && v > value {
			value, count = v, counts[v]
		}
	}
	return value, count
}

func tooManyRows(file string) error {
	return i18n.NewError("table.too_many_rows", "file", file, "limit", MaxRows)
}

func tooManyColumns(file string) error {
	return i18n.NewError("table.too_many_columns", "file", file, "limit", MaxColumns)
}

// widest returns the greatest width among the rows [from, to).
func (g *grid) widest(from, to int) int {
	most := 0
	for row := from; row < to; row++ {
		most = max(most, g.width(row))
	}
	return most
}

// kind returns the kind of a column in the rows [from, to).
func (g *grid) kind(column, from, to int) Kind {
	var counts kindCounts
	for row := from; row < to; row++ {
		if cell := g.cell(row, column); !g.missing.amongNumbers(cell) {
			counts[kindOf(cell)]++
		}
	}
	return counts.kind()
}
