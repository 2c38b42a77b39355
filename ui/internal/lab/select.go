package lab

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// selectData returns the complete rows of the columns that have a role.
func selectData(t *Table, roles Roles) (*Data, error) {
	if slices.Contains(roles.Numbers, NoColumn) || len(roles.Numbers) == 0 && roles.Classes == NoColumn {
		return nil, i18n.NewError("lab.choose_columns")
	}
	numbers := roles.Numbers
	if roles.Counts != NoColumn {
		numbers = append(slices.Clip(numbers), roles.Counts)
	}
	if t.Cells.Rows() == 0 {
		return erasedData(t, roles)
	}
	selection, err := t.Cells.Select(numbers, roles.Classes)
	if err != nil {
		return nil, err
	}
	return dataOf(t, roles, selection)
}

func dataOf(t *Table, roles Roles, selection table.Selection) (*Data, error) {
	d := &Data{
		Table: t, Roles: roles, Labels: selection.Labels, Classes: selection.Classes,
		Skipped: len(selection.Skipped) - selection.LeftOut, LeftOut: selection.LeftOut,
	}
	d.Locked = d.Real()
	for j, index := range roles.Numbers {
		column := NewColumn(t.Cells.Columns[index], selection.Numbers[j])
		column.Date = t.Cells.Kind(index) == table.Date
		d.Columns = append(d.Columns, column)
	}
	if roles.Classes != NoColumn {
		d.LabelName = t.Cells.Columns[roles.Classes]
	}
	if len(selection.Skipped) > 0 {
		d.tableRows = rowsBesides(selection.Skipped, t.Cells.Rows())
	}
	if roles.Counts == NoColumn {
		return d, nil
	}
	return d.repeated(selection.Numbers[len(roles.Numbers)])
}

// wholeData returns the data of an experiment that picks its own columns.
func wholeData(t *Table) *Data {
	d := &Data{Table: t, Roles: Roles{Classes: NoColumn, Counts: NoColumn}, whole: true}
	d.Locked = d.Real()
	return d
}

// erasedData returns the data of a table whose points have all been erased, so that more can be painted.
// Any rows that it still has were never points.
func erasedData(t *Table, roles Roles) (*Data, error) {
	none := table.Selection{Numbers: slices.Repeat([][]float64{{}}, len(roles.Numbers)+1)} // the last is for counts
	if roles.Classes != NoColumn {
		none.Classes = []string{"A", "B"}
	}
	for row := range t.Cells.Rows() {
		none.Skipped = append(none.Skipped, row)
		if t.Cells.LeftOut(row) {
			none.LeftOut++
		}
	}
	return dataOf(t, roles, none)
}

// noUsableRows reports whether a selection failed only because it found no rows.
func noUsableRows(err error) bool {
	keys := []string{"table.no_values", "table.no_complete_rows", "table.all_left_out"}
	cause, known := errors.AsType[*i18n.Error](err)
	return known && slices.Contains(keys, cause.Key)
}

// rowsBesides lists the numbers below n that are not among the skipped ones, which are in order.
func rowsBesides(skipped []int, n int) []int32 {
	rows := make([]int32, 0, n-len(skipped))
	for row := range n {
		if len(skipped) > 0 && skipped[0] == row {
			skipped = skipped[1:]
		} else {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// repeated returns the data with each row as often as its count says.
func (d *Data) repeated(counts []float64) (*Data, error) {
	cells, rows := d.Table.Cells, []int32{}
	name := cells.Columns[d.Roles.Counts]
	for row, count := range counts {
		if count < 0 || count != math.Trunc(count) {
			tableRow := d.TableRow(row)
			return nil, i18n.NewError("lab.bad_count", "column", name,
				"row", strconv.Itoa(cells.Line(tableRow)), "cell", cells.Cell(tableRow, d.Roles.Counts))
		}
		if float64(len(rows))+count > table.MaxRows {
			return nil, i18n.NewError("lab.too_many_counts", "column", name, "limit", table.MaxRows)
		}
		for range int(count) {
			rows = append(rows, int32(row))
		}
	}
	return d.only(rows), nil
}

// orderClasses puts the given classes first and in their order, even those that no row has.
func (d *Data) orderClasses(order []string) {
	if d.Classes == nil || len(order) == 0 {
		return
	}
	if d.Rows() == 0 {
		d.Classes = order
		return
	}
	classes := slices.Clone(order)
	newIndex := make([]int, len(d.Classes))
	for i, name := range d.Classes {
		newIndex[i] = slices.IndexFunc(classes, func(other string) bool { return strings.EqualFold(other, name) })
		if newIndex[i] < 0 {
			newIndex[i] = len(classes)
			classes = append(classes, name)
		}
	}
	for row, label := range d.Labels {
		d.Labels[row] = newIndex[label]
	}
	d.Classes = classes
}
