package table

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// NoLabel is the label column that asks [Table.Select] for numbers only.
const NoLabel = -1

// Selection holds the rows that have a value in every chosen column. Its slices are the caller's own.
type Selection struct {
	Rows    int         // the number of rows used
	Numbers [][]float64 // Numbers[j][i] is the j-th chosen column in the i-th row used
	Factors []Factor    // one for each chosen column of labels
	Labels  []int       // those of the first factor; nil without one
	Classes []string    // those of the first factor
	Skipped []int       // the table's rows that have a missing value or are left out, in order
	LeftOut int         // how many of the skipped rows are left out
}

// Factor is a column read as classes.
type Factor struct {
	Labels  []int    // each row's index in Classes
	Classes []string // sorted, letter case aside, each in its commonest spelling
}

// TableRow returns the table's row of the i-th row used.
func (s Selection) TableRow(i int) int {
	// Skipped[k] − k rows are used above the k-th skipped row.
	return i + sort.Search(len(s.Skipped), func(k int) bool { return s.Skipped[k]-k > i })
}

// UsedRow returns the index of a table's row among the rows used, if it is one of them.
func (s Selection) UsedRow(tableRow int) (int, bool) {
	above, skipped := slices.BinarySearch(s.Skipped, tableRow)
	if skipped || tableRow < 0 || tableRow-above >= s.Rows {
		return 0, false
	}
	return tableRow - above, true
}

// Select is [Table.SelectAll] with one column of labels, or none if that is [NoLabel].
func (t *Table) Select(numberColumns []int, labelColumn int) (Selection, error) {
	if labelColumn == NoLabel {
		return t.SelectAll(numberColumns, nil)
	}
	return t.SelectAll(numberColumns, []int{labelColumn})
}

// SelectAll reads some columns as numbers and others as labels, whatever their
// kind. A row with a missing value in any of them is skipped. Any other cell that
// is not a number is an error, even in such a row, unless the row is left out.
func (t *Table) SelectAll(numberColumns, labelColumns []int) (Selection, error) {
	var s Selection
	skip := make([]bool, t.rows)
	for k, b := range t.blocks {
		for i, info := range b.rows {
			if info.leftOut {
				skip[t.starts[k]+i] = true
				s.LeftOut++
			} else if info.misfit != 0 {
				return Selection{}, t.misfitError(t.starts[k] + i)
			}
		}
	}
	if s.LeftOut > 0 && s.LeftOut == t.rows {
		return Selection{}, i18n.NewError("table.all_left_out", "file", t.Name)
	}
	for _, column := range numberColumns {
		values, err := t.numbers(column, skip)
		if err != nil {
			return Selection{}, err
		}
		s.Numbers = append(s.Numbers, values)
	}
	for _, column := range labelColumns {
		if err := t.markMissingLabels(column, skip); err != nil {
			return Selection{}, err
		}
	}
	for row, skipped := range skip {
		if skipped {
			s.Skipped = append(s.Skipped, row)
		}
	}
	s.Rows = t.rows - len(s.Skipped)
	if s.Rows == 0 {
		return Selection{}, i18n.NewError("table.no_complete_rows", "file", t.Name)
	}
	for j, values := range s.Numbers {
		s.Numbers[j] = withoutRows(values, s.Skipped)
	}
	for _, column := range labelColumns {
		factor, err := t.factor(column, skip, s.Rows)
		if err != nil {
			return Selection{}, err
		}
		s.Factors = append(s.Factors, factor)
		s.Labels, s.Classes = s.Factors[0].Labels, s.Factors[0].Classes
	}
	return s, nil
}

// withoutRows closes up values over the given rows, which are in order.
func withoutRows(values []float64, rows []int) []float64 {
	for k, row := range rows {
		end := len(values)
		if k+1 < len(rows) {
			end = rows[k+1]
		}
		copy(values[row-k:], values[row+1:end])
	}
	return slices.Clip(values[:len(values)-len(rows)])
}

// chunkNumbers is a chunk as one format reads it.
type chunkNumbers struct {
	format          format
	values          []float64
	missing, faulty []uint16 // the cells whose value is NaN
}

func (c *chunk) asNumbers(f format, marks missingMarks) *chunkNumbers {
	if kept := c.numbers.Load(); kept != nil && kept.format == f {
		return kept
	}
	read := &chunkNumbers{format: f, values: make([]float64, len(c.ends))}
	for i := range read.values {
		cell := c.cell(i)
		x, ok := f.read(cell)
		switch {
		case ok && !marks.has(cell):
			read.values[i] = x
		case marks.amongNumbers(cell):
			read.values[i], read.missing = math.NaN(), append(read.missing, uint16(i))
		default:
			read.values[i], read.faulty = math.NaN(), append(read.faulty, uint16(i))
		}
	}
	c.numbers.Store(read)
	return read
}

// numbers reads a column, and marks the rows where it has no value.
func (t *Table) numbers(column int, skip []bool) ([]float64, error) {
	values, found := make([]float64, 0, t.rows), false
	for k, b := range t.blocks {
		read := b.chunks[column].asNumbers(t.formats[column], t.missing)
		for _, i := range read.faulty {
			if !b.rows[i].leftOut {
				return nil, t.numberError(t.starts[k]+int(i), column)
			}
		}
		for _, i := range read.missing {
			skip[t.starts[k]+int(i)] = true
		}
		values = append(values, read.values...)
		found = found || len(read.missing) < len(read.values)
	}
	if !found {
		return nil, t.noValues(column)
	}
	return values, nil
}

// numberError says why a cell cannot be read as a number.
func (t *Table) numberError(row, column int) error {
	cell, f := t.Cell(row, column), t.formats[column]
	switch kind := kindOf(cell); {
	case cell == uncalculated:
		return t.cellError("table.formula", row, column)
	case f.kind == Date && kind == Date && f.order == "":
		return t.cellError("table.ambiguous_date", row, column, "cause", ErrDateOrder)
	case f.kind == Date && kind == Date:
		return t.cellError("table.other_date_order", row, column, "cause", ErrDateOrder)
	case f.kind == Date:
		return t.cellError("table.not_date", row, column)
	case kind == Number && f.mark == 0:
		return t.cellError("table.ambiguous", row, column, "cause", ErrDecimal)
	case kind == Number:
		return t.otherMarkError(row, column)
	case f.kind == Label:
		return t.cellError("table.text_column", row, column)
	case kind == Date:
		return t.cellError("table.date_among_numbers", row, column)
	case row == 0 && t.Options.HeaderRow != 0 && (t.Options.HeaderRow == NoHeader || !isSpoiltNumber(cell)):
		return t.cellError("table.not_number_at_top", row, column, "cause", ErrLayout)
	}
	return t.cellError("table.not_number", row, column)
}

// otherMarkError reports a number with the other decimal mark, beside one with the column's if there is one.
func (t *Table) otherMarkError(row, column int) error {
	f := t.formats[column]
	for other := range t.rows {
		example := t.Cell(other, column)
		_, ok := f.read(example)
		if ok && (f.mark == '.' && hasPoint(example) || f.mark == ',' && hasComma(example)) {
			return t.cellError("table.mixed_marks", row, column, "example", clip(example))
		}
	}
	return t.cellError("table.other_mark", row, column, "mark", string(f.mark), "cause", ErrDecimal)
}

// misfitError reports a row of the file whose cells did not match the columns.
func (t *Table) misfitError(row int) error {
	key, have, last := "table.long_row", int(t.info(row).misfit), ""
	if have < t.fileWidth {
		key = "table.short_row"
	}
	for column := range t.Columns {
		if cell := t.Cell(row, column); cell != "" {
			last = cell
		}
	}
	return i18n.NewError(key, "file", t.Name, "row", strconv.Itoa(t.Line(row)), "have", have, "want", t.fileWidth,
		"cell", clip(last), "cause", ErrLayout)
}

func (t *Table) noValues(column int) error {
	return i18n.NewError("table.no_values", "file", t.Name, "column", clip(t.Columns[column]))
}

// cellError returns a message about one cell.
func (t *Table) cellError(key string, row, column int, more ...any) error {
	return i18n.NewError(key, append([]any{"file", t.Name, "row", strconv.Itoa(t.Line(row)),
		"column", clip(t.Columns[column]), "cell", clip(t.Cell(row, column))}, more...)...)
}
