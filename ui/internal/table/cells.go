package table

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// ErrTooLargeAnEdit refuses an edit that would take a table past its limits.
var ErrTooLargeAnEdit = i18n.NewError("sheet.too_large", "rows", MaxRows, "columns", MaxColumns)

// Area is a rectangle of cells.
type Area struct{ Row, Column, Rows, Columns int }

// WithCells returns the table with other text in an area, for which it grows if need be.
// text gets a place within the area. A column that was empty takes the kind of its new cells.
func (t *Table) WithCells(a Area, text func(row, column int) string) (*Table, error) {
	if a.Row+a.Rows > MaxRows || a.Column+a.Columns > MaxColumns {
		return nil, ErrTooLargeAnEdit
	}
	next := t
	for len(next.Columns) < a.Column+a.Columns {
		next = next.WithColumn(next.FreeName())
	}
	grown := next.withRows(a.Row + a.Rows)
	next = grown.edited()
	next.blocks = slices.Clone(grown.blocks)
	for k, old := range grown.blocks {
		first, end := max(a.Row-grown.starts[k], 0), min(a.Row+a.Rows-grown.starts[k], len(old.rows))
		if first >= end {
			continue
		}
		b := &block{rows: slices.Clone(old.rows), chunks: slices.Clone(old.chunks)}
		for j := range a.Columns {
			cells := old.chunks[a.Column+j].cells()
			for i := first; i < end; i++ {
				cells[i] = tidy(text(grown.starts[k]+i-a.Row, j))
				b.rows[i].misfit = 0 // the user has taken the row in hand
			}
			b.chunks[a.Column+j] = newChunk(cells)
		}
		next.blocks[k] = b
	}
	for column := a.Column; column < a.Column+a.Columns; column++ {
		if grown.IsEmpty(column) && !next.IsEmpty(column) && grown.Kind(column) == Number {
			next.formats = replaced(next.formats, column,
				next.findFormat(column, next.findKind(column), markClues{}, ""))
		}
	}
	return next, nil
}

// withRows returns the table with empty rows at its end, up to the given number in all.
func (t *Table) withRows(rows int) *Table {
	if rows <= t.rows {
		return t
	}
	if rows == t.rows+1 {
		return t.WithRow(t.rows) // which fills up the last block
	}
	next, added := t.edited(), t.edited()
	info := func(int) rowInfo {
		if t.lastLine > 0 {
			next.lastLine++
		}
		return rowInfo{line: uint32(next.lastLine)}
	}
	added.fill(rows-t.rows, info, func(int, int) string { return "" })
	next.setBlocks(slices.Concat(t.blocks, added.blocks))
	return next
}

// FreeName returns a name for a new column: x, y, z, and then x4, x5 and so on.
func (t *Table) FreeName() string {
	for n := len(t.Columns); ; n++ {
		name := "x" + formatNumber(float64(n+1))
		if n < len("xyz") {
			name = "xyz"[n : n+1]
		}
		if !slices.ContainsFunc(t.Columns, func(other string) bool { return fold(other) == name }) {
			return name
		}
	}
}

// Faulty reports whether a cell is neither missing nor a value of its column's kind.
func (t *Table) Faulty(row, column int) bool {
	cell := t.Cell(row, column)
	_, ok := t.formats[column].read(cell)
	return t.Numeric(column) && !ok && !t.missing.amongNumbers(cell)
}

// SplitCells cuts text that was typed or pasted into a sheet into rows of cells, at line ends and tabs.
// One line that lists numbers, such as "2.1, 3.4, 5", gives a row for each.
func SplitCells(text string) [][]string {
	text = strings.TrimRight(text, "\r\n")
	if !strings.ContainsAny(text, "\t\r\n") {
		return splitLine(text)
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = '\t', true, -1
	var rows [][]string
	for nextLine := 1; ; {
		record, err := reader.Read()
		if err != nil {
			return rows // with lazy quotes, that is the end
		}
		// The reader passes over empty lines, but they are the empty cells of a column.
		line, _ := reader.FieldPos(0)
		rows = append(rows, make([][]string, line-nextLine)...)
		nextLine = line + 1 + strings.Count(strings.Join(record, ""), "\n")
		for j, cell := range record {
			record[j] = shown(cell)
		}
		rows = append(rows, record)
	}
}

func splitLine(line string) [][]string {
	whole := [][]string{{shown(line)}}
	if IsNumber(trim(line)) || isDate(trim(line)) {
		return whole
	}
	var rows [][]string
	for item := range listItems(trim(line)) {
		if !IsNumber(trim(item)) && !Missing(trim(item)) {
			return whole
		}
		rows = append(rows, []string{item})
	}
	return rows
}
