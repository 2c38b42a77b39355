package missing

import (
	"math"
	"slices"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// rowsKey is all that the rows in use depend on.
type rowsKey struct {
	cells             *table.Table
	kind              kind
	values, companion int
	// Only the rows with this label in the column groupColumn are used, unless that is [none].
	groupColumn int
	label       string
}

func rowsKeyOf(s lab.State) rowsKey {
	key := rowsKey{cellsOf(s), chosenKind.Get(s), columnOf(s, values), none, none, ""}
	if !hasRows(s) {
		return key
	}
	key.companion = columnOf(s, companion)
	if names := group.Get(s); len(names) == 2 {
		key.groupColumn, key.label = columnOf(s, group), names[1]
	}
	return key
}

// row is an observation, or a count.
type row struct {
	// index is its place in the table.
	index int
	// value and companion are NaN where the table has none.
	value, companion float64
}

// read returns the rows that have what their kind of data needs.
func (k rowsKey) read() (rows []row, err error) {
	if k.values == none || k.values == k.companion || k.kind == pairsKind && k.companion == none {
		return nil, i18n.NewError("em.missing.choose_columns")
	}
	numbers, err := k.numbers(k.values)
	if err != nil {
		return nil, err
	}
	companions, err := k.numbers(k.companion)
	if err != nil {
		return nil, err
	}
	inGroup := k.inGroup()
	for i, value := range numbers {
		lacksValue := math.IsNaN(value) && k.kind != pairsKind
		lacksCompanion := math.IsNaN(companions[i]) && k.companion != none
		if inGroup[i] && !lacksValue && !lacksCompanion {
			rows = append(rows, row{i, value, companions[i]})
		}
	}
	return rows, nil
}

// numbers returns a column with NaN in its gaps. [none] is all gaps.
func (k rowsKey) numbers(column int) ([]float64, error) {
	if column == none {
		return slices.Repeat([]float64{math.NaN()}, k.cells.Rows()), nil
	}
	selection, err := k.cells.Select([]int{column}, table.NoLabel)
	if err != nil {
		return nil, err
	}
	numbers := slices.Repeat([]float64{math.NaN()}, k.cells.Rows())
	for i, number := range selection.Numbers[0] {
		numbers[selection.TableRow(i)] = number
	}
	return numbers, nil
}

// inGroup marks the rows of the group, or all rows if the table no longer has it.
func (k rowsKey) inGroup() []bool {
	selection := labelsIn(k.cells, k.groupColumn)
	wanted := slices.Index(selection.Classes, k.label)
	marks := slices.Repeat([]bool{wanted < 0}, k.cells.Rows())
	for i, label := range selection.Labels {
		if label == wanted {
			marks[selection.TableRow(i)] = true
		}
	}
	return marks
}

// labelsIn reads a column of labels. Any other column gives none.
func labelsIn(cells *table.Table, column int) (selection table.Selection) {
	if column != none && !cells.Numeric(column) {
		selection, _ = cells.Select(nil, column) // with an error, it is empty
	}
	return selection
}

// badCell says that a row's cell is not what the message with the given key asks for.
func (k rowsKey) badCell(key string, r row, column int) error {
	line := strconv.Itoa(k.cells.Line(r.index))
	return i18n.NewError(key, "column", k.cells.Columns[column], "row", line, "cell", k.cells.Cell(r.index, column))
}

// groupsIn lists a column and a label for each group of rows that can be picked.
func groupsIn(cells *table.Table) (groups [][2]string) {
	const mostLabels, mostGroups = 10, 30
	for column, name := range cells.Columns {
		labels := labelsIn(cells, column).Classes
		if len(labels) < 2 || len(labels) > mostLabels || len(groups)+len(labels) > mostGroups {
			continue
		}
		for _, label := range labels {
			groups = append(groups, [2]string{name, label})
		}
	}
	return groups
}

func offerGroups(r *lab.Run, scene *lab.Scene) {
	cells := cellsOf(r.State)
	groups := lab.Memo(r, "groups", cells, func() [][2]string { return groupsIn(cells) })
	if groups == nil {
		return
	}
	list := &lab.List{Name: group.Key, Label: "em.missing.group", Options: []string{r.Say("em.missing.all_rows")}}
	for i, g := range groups {
		list.Options = append(list.Options, g[1])
		if slices.Equal(g[:], group.Get(r.State)) {
			list.Index = i + 1
		}
	}
	list.Pick = func(s lab.State, index int) lab.State {
		if index == 0 {
			return group.Set(s)
		}
		return group.Set(s, groups[index-1][:]...)
	}
	scene.Place(groupList, list)
}

// unused lists the rows of the table that are not among some rows, in order.
func unused(cells *table.Table, rows []row) (others []int) {
	used := make([]bool, cells.Rows())
	for _, r := range rows {
		used[r.index] = true
	}
	for index := range used {
		if !used[index] {
			others = append(others, index)
		}
	}
	return others
}

// spreadOver returns at most so many items, evenly spread over a list.
func spreadOver[T any](items []T, most int) []T {
	if len(items) <= most {
		return items
	}
	some := make([]T, most)
	for i := range some {
		some[i] = items[i*(len(items)-1)/(most-1)]
	}
	return some
}
