package model

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// data holds the columns, and what the text has made of them once and for all.
type data struct {
	rows    int
	columns []Column

	response []float64    // nil for a loglik
	weights  []float64    // nil means 1 for each row
	events   []dist.Event // nil if no row is censored
}

func newData(columns []Column) (*data, error) {
	d := &data{rows: 1, columns: slices.Clone(columns)}
	if len(columns) > 0 {
		d.rows = len(columns[0].Values)
	}
	if d.rows == 0 {
		return nil, &stats.TooFewError{Have: 0, Need: 1}
	}
	for _, column := range columns {
		if len(column.Values) != d.rows {
			return nil, fmt.Errorf("%w: %q has %d rows, not %d", stats.ErrShape, column.Name, len(column.Values),
				d.rows)
		}
		levels := dist.Range{Max: float64(len(column.Levels)), HasMin: true, Whole: true}
		for row, x := range column.Values {
			if !finite(x) {
				return nil, &RowError{Row: row, Problem: NotFinite, Name: column.Name, Value: x}
			}
			if column.Levels != nil && !levels.Contains(x) {
				return nil, &stats.DomainError{Name: column.Name, Value: x, Domain: fmt.Sprintf("[0, %v)", levels.Max)}
			}
		}
	}
	return d, nil
}

// column returns the first column of a name, or nil.
func (d *data) column(name string) *Column {
	for k := range d.columns {
		if d.columns[k].Name == name {
			return &d.columns[k]
		}
	}
	return nil
}

func (d *data) names() []string {
	var names []string
	for _, column := range d.columns {
		names = append(names, column.Name)
	}
	return names
}

func (d *data) weight(row int) float64 {
	if d.weights == nil {
		return 1
	}
	return d.weights[row]
}

func (d *data) totalWeight() float64 {
	if d.weights == nil {
		return float64(d.rows)
	}
	return floats.Sum(d.weights)
}

func (d *data) event(row int) dist.Event {
	if d.events == nil {
		return dist.Exactly
	}
	return d.events[row]
}

// subset returns the given rows, which may repeat, with new weights.
func (d *data) subset(rows []int, weights []float64) *data {
	part := &data{rows: len(rows), response: pick(d.response, rows), weights: weights, events: pick(d.events, rows)}
	for _, column := range d.columns {
		column.Values = pick(column.Values, rows)
		part.columns = append(part.columns, column)
	}
	return part
}

func pick[T any](values []T, rows []int) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(rows))
	for k, row := range rows {
		picked[k] = values[row]
	}
	return picked
}

// rowsWith returns 1 in the rows of an event and 0 in the others, and the response with NaN in those others.
// A family passes over a NaN at once, which saves it the work for rows that are not its own.
func (d *data) rowsWith(event dist.Event) (chosen, response []float64) {
	chosen, response = make([]float64, d.rows), slices.Repeat([]float64{math.NaN()}, d.rows)
	for row, y := range d.response {
		if d.event(row) == event {
			chosen[row], response[row] = 1, y
		}
	}
	return chosen, response
}
