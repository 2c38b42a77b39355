package lab

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// An edit on a plot changes the data and their table together, so that a drag never selects the columns anew.

// The reasons why a gesture leaves the points alone.
var (
	ErrLocked  = i18n.NewError("lab.locked")
	errCounted = i18n.NewError("lab.counted")
	errFull    = i18n.NewError("lab.full", "limit", table.MaxRows)
)

// Gesture returns the state after one moment of a gesture, or says why the points cannot be changed.
func (e *Experiment) Gesture(s State, name figure.Gesture, p Pointer) (State, error) {
	return e.GestureIn(&Scene{}, s, name, p)
}

// AsOffered declares a gesture whose meaning each scene gives, with [Scene.OfferGesture].
func AsOffered(s State, _ Pointer) State { return s }

// GestureIn is [Experiment.Gesture] on a scene, which may have given the gesture its meaning.
func (e *Experiment) GestureIn(scene *Scene, s State, name figure.Gesture, p Pointer) (State, error) {
	do := scene.gestures[name]
	switch {
	case do == nil:
		do = e.Gestures[name]
	case name == Move && !sameRows(scene.data, s.Data):
		return s, nil // the point is one of data that have gone since the scene was drawn
	}
	next := do(s, p)
	switch {
	case next.Data == s.Data:
	case next.Data.refusal != nil:
		return s, next.Data.refusal
	case s.Data.Locked:
		return s, ErrLocked
	}
	return e.Change(s, next), nil
}

// sameRows reports whether later data are the earlier ones, with at most other values in their cells.
func sameRows(earlier, later *Data) bool {
	a, b := earlier.Table, later.Table
	if a == nil || b == nil {
		return earlier.Source == later.Source && earlier.Rows() == later.Rows()
	}
	sameTable := a.ID == b.ID || a.ID == b.Origin
	return sameTable && a.Cells.Rows() == b.Cells.Rows() && slices.Equal(a.Cells.Columns, b.Cells.Columns)
}

// WithLock returns the data locked against gestures, or open to them. Only real data can be locked.
func (d *Data) WithLock(locked bool) *Data {
	if !d.Real() || d.Locked == locked {
		return d
	}
	next := *d
	next.Locked = locked
	return &next
}

// WithTable returns the data with a table: their own, or a new one if they are simulated.
func (d *Data) WithTable() *Data {
	if d.Table != nil {
		return d
	}
	next := *d
	next.Roles = Roles{Classes: NoColumn, Counts: NoColumn}
	var columns []table.Column
	for j, column := range d.Columns {
		next.Roles.Numbers = append(next.Roles.Numbers, j)
		columns = append(columns, table.Column{Name: column.Name, Numbers: column.Values})
	}
	if d.Classes != nil {
		names := make([]string, len(d.Labels))
		for row, label := range d.Labels {
			names[row] = d.Classes[label]
		}
		next.Roles.Classes = len(columns)
		columns = append(columns, table.Column{Name: d.LabelName, Text: names})
	}
	next.Table = NewTable(table.New("", columns...))
	next.Table.Shipped = true
	if !d.painted && d.Rows() > 0 { // with no rows to begin with, all that it gets is the user's
		next.Table.Owner = Scratch
	}
	return &next
}

func (d *Data) refusing(cause error) *Data {
	next := *d
	next.refusal = cause
	return &next
}

func (d *Data) counted() bool { return d.Table != nil && d.Roles.Counts != NoColumn }

// Moved returns the data with one row's numbers replaced, each kept on its axis.
// Values beyond the number of columns are ignored, so a plot can pass both coordinates.
func (d *Data) Moved(row int, values ...float64) *Data {
	switch {
	case row < 0 || row >= d.Rows():
		return d
	case d.counted():
		return d.refusing(errCounted)
	}
	next := d.WithTable().clone()
	cells := next.Table.Cells
	for j, column := range d.Columns {
		value := column.nearest(values[j])
		next.Columns[j].Values = slices.Clone(column.Values)
		next.Columns[j].Values[row] = value
		cells = cells.WithNumber(d.TableRow(row), next.Roles.Numbers[j], value)
	}
	next.Table = next.Table.moved(cells)
	return next
}

// WithNumber returns the data of a whole table with another number in one cell, as after a drag.
func (d *Data) WithNumber(row, column int, value float64) *Data {
	next := *d
	next.Table = d.Table.moved(d.Table.Cells.WithNumber(row, column, value))
	return &next
}

// Added returns the data with one more row, as for [Data.Moved]. The label counts only
// if the data have classes.
func (d *Data) Added(label int, values ...float64) *Data {
	next := d.WithTable().clone()
	last := next.Table.Cells.Rows()
	switch {
	case last >= table.MaxRows:
		return d.refusing(errFull)
	case d.counted():
		return d.refusing(errCounted)
	}
	cells := next.Table.Cells.WithRow(last)
	for j, column := range d.Columns {
		value := column.nearest(values[j])
		next.Columns[j].Values = append(slices.Clip(column.Values), value)
		cells = cells.WithNumber(last, next.Roles.Numbers[j], value)
	}
	if d.Classes != nil {
		label = min(label, len(d.Classes)-1)
		next.Labels = append(slices.Clip(d.Labels), label)
		cells = cells.WithCell(last, next.Roles.Classes, d.Classes[label])
	}
	if d.tableRows != nil {
		next.tableRows = append(slices.Clip(d.tableRows), int32(last))
	}
	next.Table = next.Table.moved(cells)
	return next
}

// nearest returns the value on the axis that is nearest to v. A date falls on a whole minute.
func (c Column) nearest(v float64) float64 {
	const minutesInDay = 24 * 60
	v = clamp(v, c.Low, c.High)
	if c.Date {
		return math.Round(v*minutesInDay) / minutesInDay
	}
	return v
}

// WithClasses returns the data with more names of classes, for [Data.Added] to use.
func (d *Data) WithClasses(classes []string) *Data {
	next := *d
	next.Classes = classes
	return &next
}

// Without returns the data less the rows for which drop is true.
func (d *Data) Without(drop func(row int) bool) *Data {
	kept := make([]int32, 0, d.Rows())
	var dropped []int // rows of the table
	for row := range d.Rows() {
		if drop(row) {
			dropped = append(dropped, d.TableRow(row))
		} else {
			kept = append(kept, int32(row))
		}
	}
	switch {
	case len(dropped) == 0:
		return d
	case d.counted():
		return d.refusing(errCounted)
	}
	next := d.WithTable().only(kept)
	for i, tableRow := range next.tableRows {
		droppedAbove, _ := slices.BinarySearch(dropped, int(tableRow))
		next.tableRows[i] -= int32(droppedAbove)
	}
	next.Table = next.Table.moved(next.Table.Cells.WithoutRows(dropped...))
	return next
}

// The gestures that edit points. An experiment adds [MovePoint] and [ErasePoints] to its
// own under these names, and gives them to the points of [Data.Drawn].
const (
	Move  figure.Gesture = "move"
	Paint figure.Gesture = "paint"
	Erase figure.Gesture = "erase"
)

// MovePoint moves the dragged point to the pointer.
func MovePoint(s State, p Pointer) State {
	return s.WithData(s.Data.Moved(s.Data.DrawnRow(p.Index), p.X, p.Y))
}

// ErasePoints deletes the drawn points within the pointer's reach, in data of two columns.
func ErasePoints(s State, p Pointer) State {
	x, y := s.Data.Columns[0].Values, s.Data.Columns[1].Values
	return EraseWhere(s, func(row int) bool { return p.Reaches(x[row], y[row]) })
}

// EraseWhere deletes the drawn points for whose row hit is true. Rows that are not drawn stay.
func EraseWhere(s State, hit func(row int) bool) State {
	dropped := map[int]bool{}
	for i := range min(s.Data.Rows(), MaxDrawn) {
		row := s.Data.DrawnRow(i)
		if hit(row) {
			dropped[row] = true
		}
	}
	if len(dropped) == 0 {
		return s
	}
	return s.WithData(s.Data.Without(func(row int) bool { return dropped[row] }))
}
