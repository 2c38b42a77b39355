package fit

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// canSimulate reports whether new data can be written so that the same text fits them. For that the
// response and any weight must be plain columns, and any censoring marked by a column's 0 or 1.
func (v *view) canSimulate() bool {
	if v.response < 0 || math.IsInf(v.guessLogL, 0) || v.N() > table.MaxRows || v.N() != math.Round(v.N()) {
		return false
	}
	weight, censoring := v.statementOf(syntax.Weight), v.statementOf(syntax.CensoredAbove)
	column, _ := v.censoringMark()
	return (weight == nil || v.columnOf(weight.Right) >= 0) && (censoring == nil || column >= 0) &&
		v.statementOf(syntax.CensoredBelow) == nil
}

// censoringMark returns the column and the value in "censored above if column = value", or −1.
func (b *bound) censoringMark() (column int, value float64) {
	s := b.statementOf(syntax.CensoredAbove)
	if s == nil || s.Right.Kind != syntax.Operator || s.Right.Text != "=" {
		return -1, 0
	}
	mark := s.Right.Args[1]
	if mark.Kind != syntax.Number || mark.Value != 0 && mark.Value != 1 {
		return -1, 0
	}
	return b.columnOf(s.Right.Args[0]), mark.Value
}

// simulate gives the experiment a new table, drawn from the guess. The guess stays, as the truth to compare with.
func (v *view) simulate(s lab.State) lab.State {
	s = s.Reseeded()
	observations, rows, err := v.Simulate(v.guess, uint64(s.Seed))
	if err != nil {
		return s
	}
	var columns []table.Column
	for j, use := range v.Uses {
		column := table.Column{Name: v.Data.Table.Cells.Columns[use.Column]}
		for i, row := range rows {
			value := v.simulatedValue(j, row, observations[i])
			switch {
			case v.Columns[j].Levels != nil:
				column.Text = append(column.Text, v.Columns[j].Levels[int(value)])
			case v.isDate(j):
				column.Text = append(column.Text, i18n.Date(value-table.SpreadsheetDays))
			default:
				column.Numbers = append(column.Numbers, value)
			}
		}
		columns = append(columns, column)
	}
	name := v.Say("own.simulated", "number", int(s.Seed)-1)
	data, err := input.Take(lab.NewTable(table.New(name, columns...)), lab.Roles{})
	if err != nil {
		return s
	}
	return withGuesses(s.WithData(data), v.named(v.guess))
}

func (v *view) simulatedValue(column, row int, o model.Observation) float64 {
	weight := v.statementOf(syntax.Weight)
	censoring, mark := v.censoringMark()
	switch {
	case column == v.response && v.Columns[column].Levels != nil:
		return min(max(o.Value, 0), 1)
	case column == v.response:
		return o.Value
	case weight != nil && column == v.columnOf(weight.Right):
		return 1
	case column == censoring && o.Event == dist.Exactly:
		return 1 - mark
	case column == censoring:
		return mark
	}
	return v.Columns[column].Values[row]
}
