package lab

import (
	"slices"
	"weak"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Reference is all that is needed to get a state's [Data] back, without their values.
type Reference struct {
	Source string
	// Table is nil for a source's data as they come. The fields below it then count for nothing.
	Table *Table
	Roles Roles
	// Axes holds the ends of each column's axis, and Classes the order of the classes.
	// Without them, both follow from the values.
	Axes    [][2]float64
	Classes []string
	// Editing says that real data are not locked.
	Editing bool
}

// Reference returns the reference to the data.
func (d *Data) Reference() Reference {
	if d.shed != nil {
		return d.shed.reference
	}
	ref := Reference{Source: d.Source, Editing: d.Real() && !d.Locked}
	if d.Table == nil || d.Table.Owner == App {
		return ref
	}
	ref.Table, ref.Roles = d.Table, d.Roles
	if d.Problem == nil {
		ref.Classes = d.Classes
		for _, column := range d.Columns {
			ref.Axes = append(ref.Axes, [2]float64{column.Low, column.High})
		}
	}
	return ref
}

// Same reports whether two references give the same data, taking tables as equal only if shared.
func (ref Reference) Same(other Reference) bool {
	return ref.Source == other.Source && ref.Table == other.Table && ref.Editing == other.Editing &&
		ref.Roles.equal(other.Roles) && slices.Equal(ref.Axes, other.Axes) && slices.Equal(ref.Classes, other.Classes)
}

// checkReference refuses a reference from a file to a source or a column that does not exist.
func (in *Input) checkReference(ref Reference) error {
	_, isSource := in.Source(ref.Source)
	sound := isSource || ref.Source == "" && ref.Table != nil
	if ref.Table != nil {
		outside := func(column int) bool { return column < NoColumn || column >= len(ref.Table.Cells.Columns) }
		columns := append([]int{ref.Roles.Classes, ref.Roles.Counts}, ref.Roles.Numbers...)
		sound = sound && !slices.ContainsFunc(columns, outside) && len(ref.Roles.Numbers) <= len(in.Slots)
		sound = sound && (ref.Axes == nil || len(ref.Axes) == len(ref.Roles.Numbers))
	}
	if !sound {
		return i18n.NewError("lab.data_shape")
	}
	return nil
}

// resolve returns the data that a reference stands for. If its table cannot be used,
// they have a Problem, and the state's own data stand in.
func (in *Input) resolve(ref Reference, s State) *Data {
	if ref.Table == nil {
		source, _ := in.Source(ref.Source)
		return source.data(s).WithLock(!ref.Editing)
	}
	d, err := in.selectFrom(ref.Table, ref.Roles)
	if ref.Axes != nil && noUsableRows(err) { // only data that were in use have axes
		d, err = erasedData(ref.Table, ref.Roles)
	}
	if err == nil {
		d.Source = ref.Source
		d.Locked = d.Real() && !ref.Editing
		d.orderClasses(ref.Classes)
		for j, ends := range ref.Axes {
			d.Columns[j].Low, d.Columns[j].High = ends[0], ends[1]
		}
		err = in.Check(d)
	}
	if err == nil {
		return d
	}
	standIn := s.Data
	if standIn == nil || standIn.shed != nil {
		standIn = in.Sources[0].data(s)
	}
	d = standIn.clone()
	d.Source, d.Table, d.Roles, d.Problem = ref.Source, ref.Table, ref.Roles, err
	d.Locked = d.Real() && !ref.Editing
	return d
}

// UseTable returns the state with columns of a table as its data.
func (e *Experiment) UseTable(s State, t *Table, roles Roles) State {
	ref := Reference{Table: t, Roles: roles}
	if s.Data.Table == t {
		ref.Editing = s.Data.Reference().Editing
	}
	return e.Change(s, e.Input().Use(s, e.Input().resolve(ref, s)))
}

// Follow returns the state with another version of the table that it refers to.
func (e *Experiment) Follow(s State, t *Table) State {
	old := s.Data
	ref := Reference{Source: old.Source, Table: t, Editing: old.Reference().Editing}
	ref.Roles = e.Input().following(old, t.Cells)
	if old.Source != "" && old.Problem == nil && old.Classes != nil {
		ref.Classes = old.Classes // a source may count on their order
	}
	d := e.Input().resolve(ref, s)
	if old.Problem != nil || old.Rows() < 2 || !slices.EqualFunc(d.Columns, old.Columns, Column.resembles) {
		return e.Change(s, e.Input().Use(s, d)) // the other values were not made for these data
	}
	if d.Problem == nil {
		for j := range d.Columns {
			d.Columns[j].keepAxis(old.Columns[j])
		}
	}
	return e.Change(s, s.WithData(d))
}

// resembles reports whether a column still lies where it did, so that a guess made for the old one is of use.
func (c Column) resembles(old Column) bool {
	return c.Low < old.High && old.Low < c.High && c.Span() > old.Span()/10
}

// keepAxis takes the axis that the column had before an edit, if the values still suit it.
func (c *Column) keepAxis(old Column) {
	outside := func(v float64) bool { return v < old.Low || v > old.High }
	fillsIt := len(c.Values) < 2 || c.Span() > old.Span()/2
	if fillsIt && !slices.ContainsFunc(c.Values, outside) {
		c.Low, c.High = old.Low, old.High
	}
}

// shedData is what is left of data that have given up their values.
type shedData struct {
	reference Reference
	whole     weak.Pointer[Data]
}

// Shed returns the state without the values of large data that their table can give again, so that
// the history of a long table costs little. Nothing can use it until [Experiment.Regain].
func (s State) Shed() State {
	d := s.Data
	if d == nil || d.Table == nil || !d.Large() {
		return s
	}
	return s.WithData(&Data{Table: d.Table, shed: &shedData{d.Reference(), weak.Make(d)}})
}

// Regain is the inverse of [State.Shed]. It gives the very same data if they are still in use.
func (e *Experiment) Regain(s State) State {
	if s.Data == nil || s.Data.shed == nil {
		return s
	}
	whole := s.Data.shed.whole.Value()
	if whole == nil {
		whole = e.Input().resolve(s.Data.shed.reference, s)
	}
	return s.WithData(whole)
}
