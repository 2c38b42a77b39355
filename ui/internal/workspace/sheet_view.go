package workspace

import (
	"math"
	"slices"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// KindLabels holds the key of each kind of column.
var KindLabels = [...]string{table.Number: "sheet.number", table.Label: "sheet.label", table.Date: "sheet.date"}

// plainSheet describes a table alone. The data, which may be nil, are those that an input took from it.
func plainSheet(t *lab.Table, data *lab.Data, in *lab.Input, roles lab.Roles, lang i18n.Language) figure.Sheet {
	cells := t.Cells
	sheet := figure.Sheet{Rows: cells.Rows()}
	var picks []int
	if in != nil {
		picks = in.Picks(roles)
	}
	for j, name := range cells.Columns {
		column := figure.SheetColumn{
			Name: t.Term(lang, name), Note: lang.Say(KindLabels[cells.Kind(j)]), Numeric: cells.Numeric(j),
		}
		if slot := slices.Index(picks, j); slot >= 0 {
			column.Used, column.Note = true, lang.Say(in.RoleSlots()[slot].Label)+" · "+column.Note
		}
		sheet.Columns = append(sheet.Columns, column)
	}
	sheet.Row = func(row int) figure.SheetRow {
		head := figure.SheetRow{Label: strconv.Itoa(cells.Line(row)), LeftOut: cells.LeftOut(row)}
		if data != nil && data.Problem == nil && !head.LeftOut {
			_, used := data.RowOf(row)
			head.Skipped = !used
		}
		return head
	}
	sheet.Cell = func(row, column int) figure.SheetCell {
		return figure.SheetCell{Text: cells.Cell(row, column), Bad: cells.Faulty(row, column)}
	}
	return sheet
}

// Sheet describes the table that is being read.
func (r *Reader) Sheet() figure.Sheet {
	if r.Table == nil {
		return figure.Sheet{}
	}
	return plainSheet(&lab.Table{Cells: r.Table}, r.Data, r.Target.Input(), r.Roles, r.messages.lang)
}

// Cells describes the table on show: its own cells, a row and a column to grow in, and the results.
func (s *Sheet) Cells() figure.Sheet {
	t, data := s.Table(), s.Data()
	if t == nil {
		return figure.Sheet{}
	}
	own := plainSheet(t, nil, nil, lab.Roles{}, s.messages.lang)
	if data != nil {
		own = plainSheet(t, data, s.editor.Experiment().Input(), data.Roles, s.messages.lang)
	}
	if data != nil && s.editor.Experiment().Input().Whole {
		s.markWhole(&own, t)
	}
	results, current := s.Results()
	sheet := figure.Sheet{Rows: own.Rows + 1, Columns: append(own.Columns, figure.SheetColumn{Spare: true})}
	for _, result := range results {
		column := figure.SheetColumn{Name: result.Name, Numeric: result.Numbers != nil, Result: true}
		column.Note = s.messages.say("sheet.result")
		sheet.Columns = append(sheet.Columns, column)
	}
	sheet.Row = func(row int) figure.SheetRow {
		if row == own.Rows {
			return figure.SheetRow{Label: "+"}
		}
		return own.Row(row)
	}
	sheet.Cell = func(row, column int) figure.SheetCell {
		result := column - len(own.Columns) - 1
		switch {
		case row < own.Rows && column < len(own.Columns):
			return own.Cell(row, column)
		case row < own.Rows && result >= 0 && current:
			return figure.SheetCell{Text: resultText(results[result], data, row)}
		}
		return figure.SheetCell{}
	}
	return sheet
}

// markWhole marks the columns and the rows that the scene has picked from a whole table.
// The columns keep their own names, by which a model calls them.
func (s *Sheet) markWhole(sheet *figure.Sheet, t *lab.Table) {
	for j, name := range t.Cells.Columns {
		sheet.Columns[j].Name = name
	}
	shown, plainRow := s.stage.result, sheet.Row
	if shown.State.Data == nil || shown.State.Data.Table != t {
		return
	}
	for _, j := range shown.Scene.Used {
		sheet.Columns[j].Used = true
	}
	sheet.Row = func(row int) figure.SheetRow {
		head := plainRow(row)
		_, skipped := slices.BinarySearch(shown.Scene.Skipped, row)
		head.Skipped = skipped && !head.LeftOut
		return head
	}
}

func resultText(result table.Column, data *lab.Data, tableRow int) string {
	row, used := data.RowOf(tableRow)
	switch {
	case !used:
		return ""
	case result.Text != nil && (result.Numbers == nil || math.IsNaN(result.Numbers[row])):
		return result.Text[row]
	}
	x := result.Numbers[row]
	if x == math.Round(x) && math.Abs(x) < 1e9 {
		return i18n.Fixed(x, 0)
	}
	return i18n.Digits(x, 5)
}

// Text returns what a cell or a column's head holds, and whether it can be edited.
func (s *Sheet) Text(at figure.Place) (text string, editable bool) {
	t := s.Table()
	switch columns := len(t.Cells.Columns); {
	case at.Column == columns || at.Column < columns && at.Row == t.Cells.Rows():
		return "", true
	case at.Column > columns:
		return "", false
	case at.Row == figure.Head:
		return t.Term(s.messages.lang, t.Cells.Columns[at.Column]), true
	}
	return t.Cells.Cell(at.Row, at.Column), true
}

// FirstFault returns the first cell in a column in use that is not a value of its kind, if there is one.
func (s *Sheet) FirstFault() (at figure.Place, found bool) {
	data := s.Data()
	if data == nil || data.Problem == nil {
		return at, false
	}
	cells := data.Table.Cells
	for _, column := range append(slices.Clip(data.Roles.Numbers), data.Roles.Counts) {
		for row := 0; row < cells.Rows() && column != lab.NoColumn; row++ {
			if cells.Faulty(row, column) && !cells.LeftOut(row) {
				return figure.Place{Row: row, Column: column}, true
			}
		}
	}
	return at, false
}
