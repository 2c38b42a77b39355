package table

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// NoLabel is the label column that asks [Table.Select] for numbers only.
const NoLabel = -1

// Selection holds the rows that have a value in every chosen column.
type Selection struct {
	Rows    int         // the number of rows used
	Numbers [][]float64 // Numbers[j][i] is the j-th chosen column in the i-th row used
	Labels  []int       // each row's index in Classes; nil without a label column
	Classes []string    // sorted, letter case aside, each in its commonest spelling
	Skipped []int       // the table's rows with a missing value, in order
}

// Select reads the given columns as numbers, and one more as labels unless it is
// [NoLabel]. A row with a missing value in any of them is skipped. Any other cell
// that is not a number is an error, even in a skipped row.
func (t *Table) Select(numberColumns []int, labelColumn int) (Selection, error) {
	if t.layoutFault != nil {
		return Selection{}, t.layoutFault
	}
	var s Selection
	missing := make([]bool, t.Rows())
	for _, column := range numberColumns {
		values, err := t.numbers(column, missing)
		if err != nil {
			return Selection{}, err
		}
		s.Numbers = append(s.Numbers, values)
	}
	if labelColumn != NoLabel {
		var err error
		if s.Labels, s.Classes, err = t.labels(labelColumn, missing); err != nil {
			return Selection{}, err
		}
	}
	for row, skip := range missing {
		if skip {
			s.Skipped = append(s.Skipped, row)
		}
	}
	if s.Rows = t.Rows() - len(s.Skipped); s.Rows == 0 {
		return Selection{}, i18n.NewError("table.no_complete_rows", "file", t.Name)
	}
	for j, values := range s.Numbers {
		kept := values[:0]
		for row, x := range values {
			if !missing[row] {
				kept = append(kept, x)
			}
		}
		s.Numbers[j] = slices.Clip(kept)
	}
	return s, nil
}

// numbers reads a column, and marks the rows where it has no value.
func (t *Table) numbers(column int, missing []bool) ([]float64, error) {
	mark, err := t.markOf(column)
	if err != nil {
		return nil, err
	}
	values, found := make([]float64, t.Rows()), false
	for row := range values {
		cell := t.cell(row, column)
		x, ok := parseNumber(cell, mark)
		switch {
		case ok:
			values[row], found = x, true
		case isMissingNumber(cell):
			values[row], missing[row] = math.NaN(), true
		case isNumber(cell):
			return nil, t.cellError("table.other_mark", row, column, "mark", string(mark), "cause", ErrDecimal)
		case !t.numeric[column]:
			return nil, t.cellError("table.text_column", row, column)
		case row == 0 && (t.Options.HeaderRow == NoHeader || !isSpoiltNumber(cell)):
			return nil, t.cellError("table.not_number_at_top", row, column, "cause", ErrLayout)
		default:
			return nil, t.cellError("table.not_number", row, column)
		}
	}
	if !found {
		return nil, t.noValues(column)
	}
	return values, nil
}

func (t *Table) noValues(column int) error {
	return i18n.NewError("table.no_values", "file", t.Name, "column", clip(t.Columns[column]))
}
