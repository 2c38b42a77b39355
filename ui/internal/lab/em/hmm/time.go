package hmm

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// timeline says when each row was observed. The model takes the rows as equal steps in their
// order, and so does the plot: a column of times only names them.
type timeline struct {
	data *lab.Data
	// column is the table's, or [lab.NoColumn] if the rows go by their numbers.
	column int
	// first is the place of the first row on the axis, and each row after it lies 1 further.
	first int
	// counts says that the places are the times themselves, as with years, and need no other names.
	counts bool
}

// timeColumn returns the chosen column of the user's table, or the years of a sample that has them.
func timeColumn(s lab.State) int {
	if s.Data.Table == nil {
		return lab.NoColumn
	}
	name := timeName.First(s)
	if s.Data.Source != "" {
		name = "year"
	}
	if column := slices.Index(s.Data.Table.Cells.Columns, name); column >= 0 {
		return column
	}
	return lab.NoColumn
}

func timelineOf(r *lab.Run) timeline {
	t := timeline{data: r.Data, column: timeColumn(r.State), first: 1, counts: true}
	if t.column == lab.NoColumn {
		return t
	}
	return lab.Memo(r, "timeline", t, t.placed)
}

// placed puts the rows at their times, if those are whole numbers that go up by 1.
func (t timeline) placed() timeline {
	var first int
	for row := range t.data.Rows() {
		time, err := strconv.Atoi(t.name(row))
		if row == 0 {
			first = time
		}
		if err != nil || time != first+row || math.Abs(float64(time)) > 1e9 {
			t.counts = false
			return t
		}
	}
	t.first = first
	return t
}

func (t timeline) place(row int) int { return t.first + row }

// name returns a row's time as the table has it, or else its number.
func (t timeline) name(row int) string {
	if t.column == lab.NoColumn {
		return strconv.Itoa(row + 1)
	}
	return shorten(strings.Join(strings.Fields(t.data.Table.Cells.Cell(t.data.TableRow(row), t.column)), " "), 20)
}

// number returns a row's time if that is a plain number, and otherwise the row's own number.
func (t timeline) number(row int) float64 {
	if time, err := strconv.ParseFloat(t.name(row), 64); err == nil && math.Abs(time) <= math.MaxFloat64 {
		return time
	}
	return float64(row + 1)
}

func (t timeline) label(r *lab.Run) string {
	if t.column == lab.NoColumn {
		return r.Say("em.hmm.time")
	}
	return t.data.Term(r.Lang, t.data.Table.Cells.Columns[t.column])
}

// axis spans the rows of a window.
func (t timeline) axis(r *lab.Run, w window) figure.Axis {
	axis := figure.Axis{
		Label: t.label(r), Min: float64(t.place(w.first)) - 0.5, Max: float64(t.place(w.end)) - 0.5, Whole: true,
	}
	if t.counts || w.rows() == 0 {
		return axis
	}
	const lettersAcross = 56
	ticks := min(w.rows(), 6, lettersAcross/(len([]rune(t.name(w.first)))+3))
	for i := range ticks {
		row := w.first + (2*i+1)*w.rows()/(2*ticks)
		axis.Ticks = append(axis.Ticks, figure.Tick{At: float64(t.place(row)), Label: t.name(row)})
	}
	return axis
}

// timeList offers each column of the user's table as the time axis.
func timeList(r *lab.Run) []lab.Control {
	if r.Data.Source != "" {
		return nil
	}
	names := r.Data.Table.Cells.Columns
	return []lab.Control{&lab.List{
		Name: "time_axis", Label: "em.hmm.time_axis",
		Options: append([]string{r.Say("em.hmm.row_number")}, names...), Index: timeColumn(r.State) + 1,
		Pick: func(s lab.State, index int) lab.State {
			if index == 0 {
				return timeName.Set(s)
			}
			return timeName.Set(s, names[index-1])
		},
	}}
}

// suggestTime chooses the first unused column that holds dates or rising numbers, unless one is chosen already.
func suggestTime(s lab.State) lab.State {
	if s.Data.Source != "" {
		return timeName.Set(s)
	}
	if timeColumn(s) != lab.NoColumn {
		return s
	}
	cells, roles := s.Data.Table.Cells, s.Data.Roles
	for column, name := range cells.Columns {
		used := column == roles.Classes || slices.Contains(roles.Numbers, column)
		if !used && (cells.Kind(column) == table.Date || rises(cells, column)) {
			return timeName.Set(s, name)
		}
	}
	return timeName.Set(s)
}

func rises(cells *table.Table, column int) bool {
	if !cells.Numeric(column) {
		return false
	}
	selection, err := cells.Select([]int{column}, table.NoLabel)
	if err != nil || selection.Rows < 3 {
		return false
	}
	times := selection.Numbers[0]
	return slices.IsSorted(times) && len(slices.Compact(times)) == selection.Rows
}
