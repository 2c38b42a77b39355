package lab

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Data is the rows that an experiment works on: a simulation, or the complete rows of some columns
// of a [Table]. It is never changed in place, so its pointer serves as its identity in caches.
type Data struct {
	// Source is the ID of the experiment's source that they began as, or empty for the user's own.
	Source string
	// Table and Roles say where they come from. Table is nil for simulated data until they are edited.
	Table *Table
	Roles Roles

	Columns []Column
	// Labels gives each row's index in Classes, if the data have a column of classes.
	Labels    []int
	Classes   []string
	LabelName string
	// Skipped counts the table's rows that lack a value, and LeftOut those that the user left out.
	Skipped, LeftOut int
	// Locked says that gestures cannot change these points until the user chooses to edit them.
	Locked bool
	// Problem is why the table cannot be used as it is now. The columns then hold
	// stand-ins, which keep the controls working and are never shown.
	Problem error

	// tableRows holds the table's row for each row, in order. Nil means the same number.
	tableRows []int32
	// whole says that the rows are the table's, and that there are no columns.
	whole bool
	// painted says that the first edit makes them a table of the user's.
	painted bool
	// refusal is why the edit that returned these data was not made.
	refusal error
	// shed is set on what [Data.Shed] returns.
	shed *shedData
}

// Column is a column of numbers.
type Column struct {
	Name   string
	Values []float64
	// Low and High are the ends of its axis. Edits on a plot keep them, so the axis holds still.
	Low, High float64
	// Date says that the values are days since 1 January 1970.
	Date bool
}

// NewColumn returns a column whose axis holds all its values.
func NewColumn(name string, values []float64) Column {
	axis := figure.Around("", values)
	return Column{Name: name, Values: values, Low: axis.Min, High: axis.Max}
}

// Format writes a value with enough digits to tell it from the column's others.
func (c Column) Format(v float64) string {
	if c.Date {
		return i18n.Date(v)
	}
	return i18n.Resolved(v, c.Span()/1000)
}

// Span returns the length of the column's axis.
func (c Column) Span() float64 { return c.High - c.Low }

// Middle returns the centre of the column's axis.
func (c Column) Middle() float64 { return c.Low + c.Span()/2 }

// Rows returns the number of rows.
func (d *Data) Rows() int {
	if d.whole {
		return d.Table.Cells.Rows()
	}
	if len(d.Columns) == 0 {
		return len(d.Labels)
	}
	return len(d.Columns[0].Values)
}

// Numbers returns the columns of numbers, in the form that stats takes.
func (d *Data) Numbers() [][]float64 {
	columns := make([][]float64, len(d.Columns))
	for j, column := range d.Columns {
		columns[j] = column.Values
	}
	return columns
}

// Row returns the numbers of one row.
func (d *Data) Row(row int) []float64 {
	values := make([]float64, len(d.Columns))
	for j, column := range d.Columns {
		values[j] = column.Values[row]
	}
	return values
}

// TableRow returns the table's row that a row of the data comes from.
func (d *Data) TableRow(row int) int {
	if d.tableRows == nil {
		return row
	}
	return int(d.tableRows[row])
}

// RowOf returns the first row of the data that comes from a row of the table, if any does.
func (d *Data) RowOf(tableRow int) (row int, used bool) {
	switch {
	case d.Problem != nil:
		return 0, false
	case d.tableRows == nil:
		return tableRow, tableRow < d.Rows()
	}
	return slices.BinarySearch(d.tableRows, int32(tableRow))
}

// UnusedRows lists the rows of the table that give no row of the data.
func (d *Data) UnusedRows() (unused []int) {
	for tableRow := range d.Table.Cells.Rows() {
		if _, used := d.RowOf(tableRow); !used {
			unused = append(unused, tableRow)
		}
	}
	return unused
}

// Real reports whether the data were observed, and not simulated or painted.
func (d *Data) Real() bool { return d.Table != nil && (!d.Table.Shipped || d.Table.Credit != "") }

// Edited reports whether points were changed on a plot, or a source's data in any way.
func (d *Data) Edited() bool {
	return d.Table != nil && (d.Table.Unmoved != nil || d.Table.Shipped && d.Table.Owner != App && !d.Table.Drawn)
}

// Term returns the name of a column or a class as shown: translated for the app's
// own data, and as it is for the user's.
func (d *Data) Term(lang i18n.Language, name string) string {
	if d.Table != nil {
		return d.Table.Term(lang, name)
	}
	return translated(lang, name)
}

// Names returns the names of the columns of numbers, as shown.
func (d *Data) Names(lang i18n.Language) []string {
	names := make([]string, len(d.Columns))
	for j, column := range d.Columns {
		names[j] = d.Term(lang, column.Name)
	}
	return names
}

// ClassNames returns the names of the classes, as shown.
func (d *Data) ClassNames(lang i18n.Language) []string {
	names := make([]string, len(d.Classes))
	for i, class := range d.Classes {
		names[i] = d.Term(lang, class)
	}
	return names
}

// Axis returns the axis of a column.
func (d *Data) Axis(lang i18n.Language, column int) figure.Axis {
	c := d.Columns[column]
	return figure.Axis{Label: d.Term(lang, c.Name), Min: c.Low, Max: c.High, Date: c.Date}
}

// MaxDrawn is the most rows that a plot draws. Fits always use every row.
const MaxDrawn = 2000

// Large reports whether there are more rows than are drawn. Fits to so many belong in the background.
func (d *Data) Large() bool { return d.Rows() > MaxDrawn }

// DrawnRow returns the row of the data that is drawn as the i-th point. Beyond [MaxDrawn]
// rows that is one from each of equal blocks, and then the last rows, where added points are.
func (d *Data) DrawnRow(i int) int { return DrawnRow(i, d.Rows()) }

// DrawnRow is [Data.DrawnRow] for any n rows.
func DrawnRow(i, n int) int {
	const newest = 100
	if n <= MaxDrawn {
		return i
	}
	if i >= MaxDrawn-newest {
		return n - (MaxDrawn - i)
	}
	start, end := i*(n-newest)/(MaxDrawn-newest), (i+1)*(n-newest)/(MaxDrawn-newest)
	// A scrambled place in the block, so that periodic rows are not all picked alike.
	return start + int(uint64(i)*0x9E3779B97F4A7C15>>40)%(end-start)
}

// Drawn returns the rows that a plot draws, in the order of [Data.DrawnRow].
func (d *Data) Drawn() *Data {
	if !d.Large() {
		return d
	}
	rows := make([]int32, MaxDrawn)
	for i := range rows {
		rows[i] = int32(d.DrawnRow(i))
	}
	return d.only(rows)
}

// only returns the given rows, which are in order and may repeat.
func (d *Data) only(rows []int32) *Data {
	next := d.clone()
	for j, column := range d.Columns {
		next.Columns[j].Values = pick(column.Values, rows)
	}
	if d.Classes != nil {
		next.Labels = pick(d.Labels, rows)
	}
	next.tableRows = rows
	if d.tableRows != nil {
		next.tableRows = pick(d.tableRows, rows)
	}
	return next
}

// clone returns a copy that still shares the values of d.
func (d *Data) clone() *Data {
	next := *d
	next.Columns = slices.Clone(d.Columns)
	return &next
}

func pick[T any](values []T, rows []int32) []T {
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}
