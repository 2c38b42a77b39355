package lab

import (
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// NoColumn is the pick for a slot that is left empty.
const NoColumn = table.NoLabel

// Suggest returns a first pick of a column for each slot, for the user to correct.
func (in *Input) Suggest(t *table.Table) []int {
	picks := slices.Repeat([]int{NoColumn}, len(in.Slots))
	first := func(suits func(column int) bool) int {
		for column := range t.Columns {
			if !slices.Contains(picks, column) && suits(column) {
				return column
			}
		}
		return NoColumn
	}
	classes := func(slot int) {
		few := func(column int) bool { n := levels(t, column); return n >= 2 && n <= in.MaxClasses }
		if picks[slot] = first(func(column int) bool { return few(column) && !t.Numeric(column) }); picks[slot] == NoColumn {
			picks[slot] = first(few)
		}
	}
	labelSlot := slices.IndexFunc(in.Slots, func(slot Slot) bool { return slot.Classes })
	if labelSlot >= 0 && !in.Slots[labelSlot].Optional {
		classes(labelSlot)
	}
	for i, slot := range in.Slots {
		if !slot.Classes {
			picks[i] = first(t.Numeric)
		}
	}
	if labelSlot >= 0 && slices.Max(picks) == NoColumn {
		classes(labelSlot)
	}
	// A column that does not suit gets a clearer message than no column would.
	for i, slot := range in.Slots {
		if picks[i] == NoColumn && !slot.Optional {
			picks[i] = first(func(int) bool { return true })
		}
	}
	return picks
}

// levels counts the different values in a column, from rows spread over the table.
func levels(t *table.Table, column int) int {
	seen := map[string]bool{}
	for row := 0; row < t.Rows(); row += 1 + t.Rows()/500 {
		if cell := t.Cell(row, column); !table.Missing(cell) {
			seen[strings.ToLower(cell)] = true
		}
	}
	return len(seen)
}

// Take returns the data in the picked columns and the table's rows that were skipped,
// or says why the experiment cannot take them.
func (in *Input) Take(t *table.Table, picks []int) (data *Data, skipped []int, err error) {
	var numbers []int
	label := table.NoLabel
	for i, slot := range in.Slots {
		switch {
		case slot.Classes:
			label = picks[i]
		case picks[i] != NoColumn:
			numbers = append(numbers, picks[i])
		}
		if picks[i] == NoColumn && !slot.Optional {
			return nil, nil, i18n.NewError("lab.data_shape")
		}
	}
	if data, skipped, err = fromTable(t, numbers, label); err == nil {
		err = in.Check(data)
	}
	if err != nil {
		return nil, skipped, err
	}
	return data, skipped, nil
}

// fromTable takes columns of a table. The label column may be [table.NoLabel].
func fromTable(t *table.Table, numbers []int, label int) (data *Data, skipped []int, err error) {
	selection, err := t.Select(numbers, label)
	if err != nil {
		return nil, nil, err
	}
	data = &Data{File: t.Name, Labels: selection.Labels, Classes: selection.Classes, Skipped: len(selection.Skipped)}
	for j, column := range numbers {
		data.Columns = append(data.Columns, NewColumn(t.Columns[column], selection.Numbers[j]))
	}
	if label != table.NoLabel {
		data.LabelName = t.Columns[label]
	}
	return data, selection.Skipped, nil
}
