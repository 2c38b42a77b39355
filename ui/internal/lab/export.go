package lab

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// BesideTable returns results for the rows of the data as columns for the rows of their table.
// A row that is not used has empty cells.
func (d *Data) BesideTable(results []table.Column) []table.Column {
	rows := d.WithTable().Table.Cells.Rows()
	spread := make([]table.Column, len(results))
	for j, result := range results {
		spread[j].Name = result.Name
		spread[j].Text = spreadOver(d, rows, result.Text, "") // which stands where there is no number
		if result.Numbers != nil {
			spread[j].Numbers = spreadOver(d, rows, result.Numbers, math.NaN())
		}
	}
	return spread
}

func spreadOver[T any](d *Data, rows int, values []T, missing T) []T {
	spread := make([]T, rows)
	for row := range spread {
		spread[row] = missing
	}
	for row, value := range values {
		spread[d.TableRow(row)] = value
	}
	return spread
}

// DataTable returns the function that builds the table of the data, or nil if there are none. It has
// every row and column of their own table, with the scene's results beside them.
func (r Result) DataTable() func() []table.Column {
	data := r.State.Data
	if r.Scene.Data != nil || data == nil || data.Table == nil && data.Rows() == 0 {
		return r.Scene.Data
	}
	return func() []table.Column {
		var results []table.Column
		if r.Scene.PerRow != nil {
			results = data.BesideTable(r.Scene.PerRow())
		}
		if data.whole {
			return data.Table.Cells.Export(results...) // a model calls the columns by these names
		}
		return append(data.WithTable().Table.Export(r.Lang), results...)
	}
}

// Export returns every row and column for writing, under the names that are shown.
func (t *Table) Export(lang i18n.Language) []table.Column {
	columns := t.Cells.Export()
	for j := range columns {
		columns[j].Name = t.Term(lang, columns[j].Name)
	}
	return columns
}
