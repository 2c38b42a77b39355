package lab

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Data is the rows that an experiment works on. It is never changed in place, so its
// pointer serves as its identity in caches.
type Data struct {
	// Source is the ID of one of the experiment's sources, or empty for the user's own data.
	Source string `json:"source,omitempty"`
	// File is the name of the file that the user's own data came from.
	File    string   `json:"file,omitempty"`
	Columns []Column `json:"columns"`
	// Labels gives each row's index in Classes, if the data have a column of classes.
	Labels    []int    `json:"labels,omitempty"`
	Classes   []string `json:"classes,omitempty"`
	LabelName string   `json:"label_name,omitempty"`
	// Skipped counts the rows left out for a missing value.
	Skipped int  `json:"skipped,omitempty"`
	Edited  bool `json:"edited,omitempty"`
	// Locked says that gestures cannot change these points until the user chooses to edit them.
	Locked bool `json:"-"`

	unedited *Data
}

// Column is a column of numbers.
type Column struct {
	Name   string    `json:"name"`
	Values []float64 `json:"values"`
	// Low and High are the ends of its axis. Edits keep them, so the axis holds still.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Date says that the values are days since 1 January 1970.
	Date bool `json:"-"`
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

// Term returns the name of a column or a class as shown: translated for the app's
// own data, and as it is for the user's.
func (d *Data) Term(lang i18n.Language, name string) string {
	if key := "terms." + name; d.Source != "" && lang.Has(key) {
		return lang.Say(key)
	}
	return name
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

// Sheet returns the data as columns to export.
func (d *Data) Sheet(lang i18n.Language) []table.Column {
	var sheet []table.Column
	for _, column := range d.Columns {
		sheet = append(sheet, table.Column{Name: d.Term(lang, column.Name), Numbers: column.Values})
	}
	if d.Classes != nil {
		names, text := d.ClassNames(lang), make([]string, len(d.Labels))
		for i, label := range d.Labels {
			text[i] = names[label]
		}
		sheet = append(sheet, table.Column{Name: d.Term(lang, d.LabelName), Text: text})
	}
	return sheet
}

// edited returns a copy that still shares the values of d.
func (d *Data) edited() *Data {
	next := *d
	next.Columns, next.Edited, next.unedited = slices.Clone(d.Columns), true, d.Unedited()
	return &next
}

// Unedited returns the data as they were opened, as far as that is known.
func (d *Data) Unedited() *Data {
	if d.unedited != nil {
		return d.unedited
	}
	return d
}

// Moved returns the data with one row's numbers replaced, each kept on its axis.
// Values beyond the number of columns are ignored, so a plot can pass both coordinates.
func (d *Data) Moved(row int, values ...float64) *Data {
	if row < 0 || row >= d.Rows() {
		return d
	}
	next := d.edited()
	for j, column := range d.Columns {
		next.Columns[j].Values = slices.Clone(column.Values)
		next.Columns[j].Values[row] = clamp(values[j], column.Low, column.High)
	}
	return next
}

// Added returns the data with one more row, as for [Data.Moved]. The label counts only
// if the data have classes.
func (d *Data) Added(label int, values ...float64) *Data {
	if d.Rows() >= table.MaxRows {
		return d
	}
	next := d.edited()
	for j, column := range d.Columns {
		next.Columns[j].Values = append(slices.Clip(column.Values), clamp(values[j], column.Low, column.High))
	}
	if d.Classes != nil {
		next.Labels = append(slices.Clip(d.Labels), min(label, len(d.Classes)-1))
	}
	return next
}

// WithClasses returns the data with more names of classes, for [Data.Added] to use.
func (d *Data) WithClasses(classes []string) *Data {
	next := *d
	next.Classes = classes
	return &next
}

// Without returns the data less the rows for which drop is true.
func (d *Data) Without(drop func(row int) bool) *Data {
	var rows []int
	for row := range d.Rows() {
		if !drop(row) {
			rows = append(rows, row)
		}
	}
	if len(rows) == d.Rows() {
		return d
	}
	return d.edited().keep(rows)
}

// keep reduces a fresh copy to the given rows.
func (d *Data) keep(rows []int) *Data {
	for j := range d.Columns {
		d.Columns[j].Values = pick(d.Columns[j].Values, rows)
	}
	if d.Classes != nil {
		d.Labels = pick(d.Labels, rows)
	}
	return d
}

func pick[T any](values []T, rows []int) []T {
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

// MaxDrawn is the most rows that a plot draws. Fits always use every row.
const MaxDrawn = 2000

// Large reports whether there are more rows than are drawn. Fits to so many belong in the background.
func (d *Data) Large() bool { return d.Rows() > MaxDrawn }

// DrawnRow returns the row of the data that is drawn as the i-th point. Beyond [MaxDrawn]
// rows that is one from each of equal blocks, and then the last rows, where added points are.
func (d *Data) DrawnRow(i int) int {
	const newest = 100
	n := d.Rows()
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
	if d.Rows() <= MaxDrawn {
		return d
	}
	rows := make([]int, MaxDrawn)
	for i := range rows {
		rows[i] = d.DrawnRow(i)
	}
	return d.edited().keep(rows)
}
