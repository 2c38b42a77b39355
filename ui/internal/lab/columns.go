package lab

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// countsSlot follows an experiment's own slots, unless its rows are a sequence.
var countsSlot = Slot{Label: "lab.counts", Optional: true}

// RoleSlots returns every part that the user can give to a column.
func (in *Input) RoleSlots() []Slot {
	if in.Sequence || in.Whole {
		return in.Slots
	}
	return append(slices.Clip(in.Slots), countsSlot)
}

// numberSlots returns how many columns of numbers the experiment needs, and how many it takes.
func (in *Input) numberSlots() (needed, allowed int) {
	for _, slot := range in.Slots {
		if !slot.Classes {
			allowed++
		}
		if !slot.Classes && !slot.Optional {
			needed++
		}
	}
	return needed, allowed
}

// Suggest returns a first choice of columns, for the user to correct.
func (in *Input) Suggest(t *table.Table) Roles {
	roles := Roles{Classes: NoColumn, Counts: NoColumn}
	classSlot := slices.IndexFunc(in.Slots, func(slot Slot) bool { return slot.Classes })
	needsClasses := classSlot >= 0 && !in.Slots[classSlot].Optional
	if needsClasses {
		roles.Classes = in.suggestClasses(t)
	}
	needed, allowed := in.numberSlots()
	if firstExtra := slices.IndexFunc(in.Slots, func(slot Slot) bool { return slot.Extra }); firstExtra >= 0 {
		allowed -= len(in.Slots) - firstExtra
	}
	// An optional slot ahead of a needed one is an axis to plot against, for which a year will do.
	against := needed > 0 && in.Slots[0].Optional
	for _, column := range t.Measurements() {
		taken := len(roles.Numbers)
		suits := t.IsMeasurement(column) || taken < max(needed, 1) || against && !t.IsEmpty(column)
		if suits && taken < allowed && column != roles.Classes {
			roles.Numbers = append(roles.Numbers, column)
		}
	}
	slices.Sort(roles.Numbers)
	if classSlot >= 0 && !needsClasses && len(roles.Numbers) == 0 {
		roles.Classes = in.suggestClasses(t)
	}
	// A column that does not suit gets a clearer message than no column would.
	for column := range t.Columns {
		switch {
		case column == roles.Classes || slices.Contains(roles.Numbers, column):
		case len(roles.Numbers) < needed:
			roles.Numbers = append(roles.Numbers, column)
		case needsClasses && roles.Classes == NoColumn:
			roles.Classes = column
		}
	}
	return in.roles(in.Picks(roles))
}

// suggestClasses returns the best column of classes, if possible one with few enough.
func (in *Input) suggestClasses(t *table.Table) int {
	columns := t.Categories()
	for _, column := range columns {
		selection, err := t.Select(nil, column)
		if err == nil && len(selection.Classes) <= in.MaxClasses {
			return column
		}
	}
	if len(columns) > 0 {
		return columns[0]
	}
	return NoColumn
}

// Picks returns the column in each of [Input.RoleSlots], or [NoColumn]. An optional slot
// has a column of numbers only if enough are left for the slots that need one.
func (in *Input) Picks(roles Roles) []int {
	needed, _ := in.numberSlots()
	numbers, spare := roles.Numbers, len(roles.Numbers)-needed
	var picks []int
	for _, slot := range in.RoleSlots() {
		pick := NoColumn
		switch {
		case slot == countsSlot:
			pick = roles.Counts
		case slot.Classes:
			pick = roles.Classes
		case slot.Optional && spare > 0:
			pick, numbers = numbers[0], numbers[1:]
			spare--
		case !slot.Optional && len(numbers) > 0:
			pick, numbers = numbers[0], numbers[1:]
		}
		picks = append(picks, pick)
	}
	return picks
}

// Offers reports whether one of [Input.RoleSlots] is to be shown, given the [Input.Picks].
func (in *Input) Offers(picks []int, slot int) bool {
	return !in.RoleSlots()[slot].Extra || picks[slot-1] != NoColumn
}

// Pick returns the roles with another column in one slot. If another slot had that column, the two swap.
func (in *Input) Pick(roles Roles, slot, column int) Roles {
	picks := in.Picks(roles)
	if other := slices.Index(picks, column); other >= 0 && column != NoColumn {
		picks[other] = picks[slot]
	}
	picks[slot] = column
	return in.roles(picks)
}

// roles is the inverse of [Input.Picks]. The columns of numbers close up over an empty slot.
func (in *Input) roles(picks []int) Roles {
	roles := Roles{Classes: NoColumn, Counts: NoColumn}
	for i, slot := range in.RoleSlots() {
		switch {
		case slot == countsSlot:
			roles.Counts = picks[i]
		case slot.Classes:
			roles.Classes = picks[i]
		case picks[i] != NoColumn:
			roles.Numbers = append(roles.Numbers, picks[i])
		}
	}
	needed, _ := in.numberSlots()
	for len(roles.Numbers) < needed {
		roles.Numbers = append(roles.Numbers, NoColumn)
	}
	return roles
}

// Take returns the data in a table's columns, or says why the experiment cannot take them.
func (in *Input) Take(t *Table, roles Roles) (*Data, error) {
	data, err := in.selectFrom(t, roles)
	if err != nil {
		return nil, err
	}
	if err := in.Check(data); err != nil {
		return nil, err
	}
	return data, nil
}

func (in *Input) selectFrom(t *Table, roles Roles) (*Data, error) {
	if in.Whole {
		return wholeData(t), nil
	}
	return selectData(t, roles)
}

// following returns the roles after an edit of the table. Those that were only suggested are
// suggested anew when a column gets its first value, so that a table works as it is typed.
func (in *Input) following(old *Data, after *table.Table) Roles {
	before := old.Table.Cells
	grown := filledColumns(after) > filledColumns(before)
	if grown && old.Source == "" && (old.Problem != nil || old.Roles.equal(in.Suggest(before))) {
		return in.Suggest(after)
	}
	return in.roles(in.Picks(old.Roles.renumbered(before.Columns, after.Columns)))
}

func filledColumns(t *table.Table) (filled int) {
	for column := range t.Columns {
		if !t.IsEmpty(column) {
			filled++
		}
	}
	return filled
}

func (r Roles) equal(other Roles) bool {
	return slices.Equal(r.Numbers, other.Numbers) && r.Classes == other.Classes && r.Counts == other.Counts
}

// renumbered returns the roles after an edit that may have deleted columns.
func (r Roles) renumbered(before, after []string) Roles {
	if len(after) >= len(before) {
		return r
	}
	// The columns that are left are in the same order.
	newIndex, kept := map[int]int{NoColumn: NoColumn}, 0
	for column, name := range before {
		newIndex[column] = NoColumn
		if kept < len(after) && after[kept] == name {
			newIndex[column] = kept
			kept++
		}
	}
	moved := Roles{Classes: newIndex[r.Classes], Counts: newIndex[r.Counts]}
	for _, column := range r.Numbers {
		moved.Numbers = append(moved.Numbers, newIndex[column])
	}
	return moved
}

// EmptyTable returns a table with no rows, and a column for each slot that needs one.
func (in *Input) EmptyTable(name string) *table.Table {
	cells := table.New(name)
	needed, _ := in.numberSlots()
	for range max(needed, 1) {
		cells = cells.WithColumn(cells.FreeName())
	}
	if slices.ContainsFunc(in.Slots, func(slot Slot) bool { return slot.Classes && !slot.Optional }) {
		cells = cells.WithColumn("class").WithKind(len(cells.Columns), table.Label)
	}
	return cells
}
