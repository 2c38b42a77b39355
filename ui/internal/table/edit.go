package table

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Column is a column of a new table, or one to write. It has Numbers or Text.
// With both, the text stands where the number is NaN.
type Column struct {
	Name    string
	Numbers []float64 // NaN is a missing value
	Text    []string
}

func (c Column) rows() int { return max(len(c.Numbers), len(c.Text)) }

// Part returns so many rows of a column, which must have them.
func (c Column) Part(first, rows int) Column {
	if c.Numbers != nil {
		c.Numbers = c.Numbers[first : first+rows]
	}
	if c.Text != nil {
		c.Text = c.Text[first : first+rows]
	}
	return c
}

// New returns a table of the given columns. A column shorter than the others ends
// in empty cells. Numbers are selected again exactly, and Text is read as pasted cells are.
func New(name string, columns ...Column) *Table {
	t := &Table{Name: name, formats: make([]format, len(columns))}
	rows := 0
	for _, c := range columns {
		t.Columns = append(t.Columns, tidy(c.Name))
		rows = max(rows, c.rows())
	}
	plain := format{kind: Number, mark: '.'}
	t.fill(rows, func(int) rowInfo { return rowInfo{} }, func(row, column int) string {
		switch c := columns[column]; {
		case c.hasNumber(row):
			return plain.write(c.Numbers[row])
		case row < len(c.Text):
			return tidy(c.Text[row])
		}
		return ""
	})
	for column, c := range columns {
		t.formats[column] = plain
		if c.Numbers == nil && len(c.Text) > 0 {
			t.formats[column] = t.findFormat(column, t.findKind(column), markClues{}, "")
		}
	}
	return t
}

// tidy returns typed text as a table keeps it.
func tidy(text string) string { return norm.NFC.String(trim(strings.ToValidUTF8(text, "\ufffd"))) }

// edited returns a copy to change. It shares every slice, and forgets how the file was read.
func (t *Table) edited() *Table {
	next := *t
	next.Reading = Reading{}
	return &next
}

// replaced returns a copy of a list with one other item.
func replaced[T any](items []T, i int, item T) []T {
	items = slices.Clone(items)
	items[i] = item
	return items
}

// WithName returns the table under another name.
func (t *Table) WithName(name string) *Table {
	next := t.edited()
	next.Name = name
	return next
}

// WithCell returns the table with other text in a cell. If a label or a date is
// the only value in a column of numbers, the column takes that kind.
func (t *Table) WithCell(row, column int, text string) *Table {
	text = tidy(text)
	next := t.withText(row, column, text)
	if t.Kind(column) == Number && !t.missing.amongNumbers(text) && !IsNumber(text) && t.IsEmpty(column) {
		return next.WithKind(column, kindOf(text))
	}
	return next
}

// WithNumber returns the table with a cell that is selected as exactly x, or as
// missing if x is NaN. In a column of dates it writes a date, to the nanosecond.
func (t *Table) WithNumber(row, column int, x float64) *Table {
	text := t.formats[column].write(x)
	if !math.IsNaN(x) && t.missing.has(text) {
		text += "e0" // the number 999, where 999 marks a missing value
	}
	return t.withText(row, column, text)
}

func (t *Table) withText(row, column int, text string) *Table {
	k, i := t.locate(row)
	b := *t.blocks[k]
	cells := b.chunks[column].cells()
	cells[i] = text
	b.chunks = replaced(b.chunks, column, newChunk(cells))
	if info := b.rows[i]; info.misfit != 0 {
		info.misfit = 0 // the user has taken the row in hand
		b.rows = replaced(b.rows, i, info)
	}
	next := t.edited()
	next.blocks = replaced(t.blocks, k, &b)
	return next
}

// IsEmpty reports whether no cell of a column holds anything.
func (t *Table) IsEmpty(column int) bool {
	return !slices.ContainsFunc(t.blocks, func(b *block) bool { return b.chunks[column].text != "" })
}

// WithRow returns the table with an empty row at the given index, which may be
// [Table.Rows]. In a table from a file, its [Table.Line] follows the greatest so far.
func (t *Table) WithRow(at int) *Table {
	next := t.edited()
	if t.lastLine > 0 {
		next.lastLine++
	}
	info := rowInfo{line: uint32(next.lastLine)}
	if t.rows == 0 {
		next.fill(1, func(int) rowInfo { return info }, func(int, int) string { return "" })
		return next
	}
	k, _ := t.locate(min(at, t.rows-1))
	i := at - t.starts[k]
	rows := slices.Insert(indices(len(t.blocks[k].rows)), i, -1)
	grown := t.blocks[k].pick(rows)
	grown.rows[i] = info
	parts := []*block{grown}
	if len(rows) == 2*blockRows {
		all := indices(len(rows))
		parts = []*block{grown.pick(all[:blockRows]), grown.pick(all[blockRows:])}
	}
	next.setBlocks(slices.Concat(t.blocks[:k], parts, t.blocks[k+1:]))
	return next
}

// indices returns 0, 1, …, n−1.
func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// byBlock marks the given rows in a list for each block that has any of them.
func (t *Table) byBlock(rows []int) map[int][]bool {
	marked := map[int][]bool{}
	for _, row := range rows {
		k, i := t.locate(row)
		if marked[k] == nil {
			marked[k] = make([]bool, len(t.blocks[k].rows))
		}
		marked[k][i] = true
	}
	return marked
}

// WithoutRows returns the table without the given rows, which may come in any order.
func (t *Table) WithoutRows(rows ...int) *Table {
	blocks := slices.Clone(t.blocks)
	for k, deleted := range t.byBlock(rows) {
		kept := slices.DeleteFunc(indices(len(deleted)), func(i int) bool { return deleted[i] })
		blocks[k] = blocks[k].pick(kept)
	}
	next := t.edited()
	next.setBlocks(slices.DeleteFunc(blocks, func(b *block) bool { return len(b.rows) == 0 }))
	return next
}

// WithLeftOut returns the table with the given rows left out of every selection, or taken in again.
func (t *Table) WithLeftOut(out bool, rows ...int) *Table {
	next := t.edited()
	next.blocks = slices.Clone(t.blocks)
	for k, marked := range t.byBlock(rows) {
		b := &block{rows: slices.Clone(t.blocks[k].rows), chunks: t.blocks[k].chunks}
		for i := range b.rows {
			if marked[i] {
				b.rows[i].leftOut = out
			}
		}
		next.blocks[k] = b
	}
	return next
}

// WithColumn returns the table with one more column, an empty one of numbers.
func (t *Table) WithColumn(name string) *Table {
	next := t.edited()
	next.Columns = append(slices.Clip(t.Columns), tidy(name))
	next.formats = append(slices.Clip(t.formats), format{kind: Number, mark: t.usualMark()})
	next.blocks = make([]*block, len(t.blocks))
	zeros := make([]uint32, 2*blockRows)
	for k, b := range t.blocks {
		empty := &chunk{ends: zeros[:len(b.rows)]}
		next.blocks[k] = &block{rows: b.rows, chunks: append(slices.Clip(b.chunks), empty)}
	}
	return next
}

// WithoutColumn returns the table without a column.
func (t *Table) WithoutColumn(column int) *Table {
	next := t.edited()
	next.Columns = slices.Concat(t.Columns[:column], t.Columns[column+1:])
	next.formats = slices.Concat(t.formats[:column], t.formats[column+1:])
	next.blocks = make([]*block, len(t.blocks))
	for k, b := range t.blocks {
		next.blocks[k] = &block{rows: b.rows, chunks: slices.Concat(b.chunks[:column], b.chunks[column+1:])}
	}
	return next
}

// WithColumnName returns the table with a column renamed.
func (t *Table) WithColumnName(column int, name string) *Table {
	next := t.edited()
	next.Columns = replaced(t.Columns, column, tidy(name))
	return next
}

// WithKind returns the table with a column of another kind. The cells keep their text.
func (t *Table) WithKind(column int, kind Kind) *Table {
	f := t.formats[column]
	f.kind = kind
	if kind == Date && f.order == "" {
		f.order = t.findDateOrder(column)
	}
	next := t.edited()
	next.formats = replaced(t.formats, column, f)
	return next
}

// Equal reports whether two tables hold the same and would be saved alike. Either
// may be nil. The memory that they share is not looked at.
func (t *Table) Equal(other *Table) bool {
	if t == other || t == nil || other == nil {
		return t == other
	}
	if t.Name != other.Name || t.rows != other.rows || t.fileWidth != other.fileWidth ||
		!slices.Equal(t.Columns, other.Columns) || !slices.Equal(t.formats, other.formats) ||
		!slices.Equal(t.missing, other.missing) {
		return false
	}
	for row := 0; row < t.rows; {
		k, i := t.locate(row)
		l, j := other.locate(row)
		a, b := t.blocks[k], other.blocks[l]
		n := min(len(a.rows)-i, len(b.rows)-j)
		if (a != b || i != j) && !equalRows(a, b, i, j, n) {
			return false
		}
		row += n
	}
	return true
}

// equalRows compares the n rows from i in a with those from j in b.
func equalRows(a, b *block, i, j, n int) bool {
	for column, first := range a.chunks {
		second := b.chunks[column]
		if first == second && i == j {
			continue
		}
		for step := range n {
			if first.cell(i+step) != second.cell(j+step) {
				return false
			}
		}
	}
	return &a.rows[i] == &b.rows[j] || slices.Equal(a.rows[i:i+n], b.rows[j:j+n])
}
