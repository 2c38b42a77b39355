package table

import (
	"math"
	"math/rand/v2"
	"strings"
)

// Kind says what a column holds.
type Kind int

// The kinds of column.
const (
	Number Kind = iota
	Label
	Date // selected as days since 1970-01-01, with a fraction for the time of day
)

// format says how a column's cells are read as numbers. It is settled when the
// table is made, so that editing one cell never changes the meaning of another.
type format struct {
	kind  Kind
	mark  rune      // the decimal mark, or 0 if the file left it in doubt
	order DateOrder // "" if no date needs one, or the file left it in doubt
}

// read returns a cell's number. Where the format is in doubt, it reads only the
// cells that have one meaning.
func (f format) read(cell string) (float64, bool) {
	if f.kind == Date {
		return parseDate(cell, f.order)
	}
	if f.mark != 0 {
		return parseNumber(cell, f.mark)
	}
	withPoint, pointOK := parseNumber(cell, '.')
	withComma, commaOK := parseNumber(cell, ',')
	if !pointOK {
		return withComma, commaOK
	}
	return withPoint, !commaOK || withPoint == withComma
}

// write returns the text that read takes for exactly x.
func (f format) write(x float64) string {
	switch {
	case math.IsNaN(x):
		return ""
	case f.kind == Date && firstDay <= x && x < lastDay+1:
		return formatDate(x)
	}
	text := formatNumber(x)
	if f.mark == ',' {
		return strings.Replace(text, ".", ",", 1)
	}
	if f.mark == 0 && isAmbiguousNumber(text) {
		at := strings.IndexByte(text, '.') + len(".234")
		return text[:at] + "0" + text[at:] // four decimals cannot be thousands
	}
	return text
}

// kindOf returns the kind of a cell that is not missing.
func kindOf(cell string) Kind {
	switch {
	case IsNumber(cell):
		return Number
	case isDate(cell):
		return Date
	}
	return Label
}

// sampledRows returns the rows from which a column is judged: all of a short table,
// or one from each of 1,000 equal parts. Even steps could miss one of two alternating labels.
func (t *Table) sampledRows() []int {
	const most = 1000
	if t.rows <= most {
		return indices(t.rows)
	}
	rows, random := make([]int, most), rand.New(rand.NewPCG(1, 1))
	for i := range rows {
		from, to := i*t.rows/most, (i+1)*t.rows/most
		rows[i] = from + random.IntN(to-from)
	}
	return rows
}

// kindCounts counts a column's values by their kind.
type kindCounts [Date + 1]int

// kind returns Number or Date if at least half of the values are such, and else Label.
func (c kindCounts) kind() Kind {
	for _, kind := range []Kind{Number, Date} {
		if c[kind] > 0 && 2*c[kind] >= c[Number]+c[Label]+c[Date] {
			return kind
		}
	}
	return Label
}

func (t *Table) findKind(column int) Kind {
	counts := t.countKinds(column, t.sampledRows())
	if counts == (kindCounts{}) && !t.IsEmpty(column) {
		counts = t.countKinds(column, indices(t.rows)) // its few values lie between the sampled rows
	}
	return counts.kind()
}

func (t *Table) countKinds(column int, rows []int) (counts kindCounts) {
	for _, row := range rows {
		if cell := t.Cell(row, column); !t.missing.amongNumbers(cell) {
			counts[kindOf(cell)]++
		}
	}
	return counts
}

// findFormats settles the format of every column of a table that has just been read.
func (t *Table) findFormats(options Options, workbook bool) {
	for column := range t.Columns {
		t.formats = append(t.formats, format{kind: t.findKind(column)})
	}
	if options.Decimal == 0 {
		t.Options.Decimal = t.commonMark()
	}
	clues := markClues{options.Decimal, t.Options.Decimal, options.Separator, workbook}
	for column := range t.Columns {
		t.formats[column] = t.findFormat(column, t.Kind(column), clues, options.DateOrder)
	}
}

func (t *Table) findFormat(column int, kind Kind, clues markClues, order DateOrder) format {
	f := format{kind: kind, mark: t.findMark(column, clues)}
	switch {
	case kind == Date && order == "":
		f.order = t.findDateOrder(column)
	case kind == Date:
		f.order = order
	}
	return f
}
