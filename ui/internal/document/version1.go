package document

import (
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// In version 1 each state held the columns that it used, and there were no tables.

type stateV1 struct {
	Values map[string]any `json:"values"`
	Seed   float64        `json:"seed"`
	Step   float64        `json:"step"`
	Data   *dataV1        `json:"data"`
}

type dataV1 struct {
	Source    string     `json:"source"`
	File      string     `json:"file"`
	Columns   []columnV1 `json:"columns"`
	Labels    []int      `json:"labels"`
	Classes   []string   `json:"classes"`
	LabelName string     `json:"label_name"`
	Skipped   int        `json:"skipped"`
	Edited    bool       `json:"edited"`
}

type columnV1 struct {
	Name   string    `json:"name"`
	Values []float64 `json:"values"`
	Low    float64   `json:"low"`
	High   float64   `json:"high"`
}

// migrateState reads a state of version 1. Its data become a table, unless their source gives just the same.
func (d Document) migrateState(e *lab.Experiment, encoded json.RawMessage) (lab.State, error) {
	var old stateV1
	if err := json.Unmarshal(encoded, &old); err != nil {
		return lab.State{}, err
	}
	changes := lab.Changes{Settings: e.Defaults()} // what version 1 meant by a value that is left out
	maps.Copy(changes.Settings, old.Values)
	changes.Settings["seed"], changes.Settings["step"] = old.Seed, old.Step
	if e.Input() == nil || old.Data == nil && e.Opening().Data.Rows() == 0 {
		return e.Restore(changes)
	}
	if old.Data == nil || !old.Data.sound() {
		return lab.State{}, i18n.NewError("lab.data_shape")
	}
	ref := old.Data.reference()
	if source, known := e.Input().Source(old.Data.Source); known {
		changes.Data = &lab.Reference{Source: source.ID}
		s, err := e.Restore(changes)
		if err == nil && old.Data.equals(s.Data) {
			return s, nil
		}
		ref.Table = old.Data.editedSource(source, e.Opening())
	} else {
		ref.Table = d.TableFor(old.Data.cells(old.Data.File))
	}
	changes.Data = &ref
	s, err := e.Restore(changes)
	if err != nil {
		return s, err
	}
	return s, s.Data.Problem
}

func (old *dataV1) rows() int {
	if len(old.Columns) == 0 {
		return len(old.Labels)
	}
	return len(old.Columns[0].Values)
}

// sound reports whether the columns are of one length, and every label has its class.
func (old *dataV1) sound() bool {
	labels := 0
	if len(old.Classes) > 0 {
		labels = old.rows()
	}
	otherLength := func(c columnV1) bool { return len(c.Values) != old.rows() }
	unknown := func(label int) bool { return label < 0 || label >= len(old.Classes) }
	return len(old.Labels) == labels && old.Skipped >= 0 && len(old.Columns) < table.MaxColumns &&
		!slices.ContainsFunc(old.Columns, otherLength) && !slices.ContainsFunc(old.Labels, unknown)
}

func (old *dataV1) equals(data *lab.Data) bool {
	sameColumn := func(a columnV1, b lab.Column) bool {
		return a.Name == b.Name && a.Low == b.Low && a.High == b.High && slices.Equal(a.Values, b.Values)
	}
	return slices.EqualFunc(old.Columns, data.Columns, sameColumn) &&
		slices.Equal(old.Labels, data.Labels) && slices.Equal(old.Classes, data.Classes)
}

// reference returns all but the table. Data that were being edited stay open to that.
func (old *dataV1) reference() lab.Reference {
	ref := lab.Reference{Source: old.Source, Classes: old.Classes, Editing: old.Edited}
	ref.Roles = lab.Roles{Classes: lab.NoColumn, Counts: lab.NoColumn}
	for j, column := range old.Columns {
		ref.Roles.Numbers = append(ref.Roles.Numbers, j)
		ref.Axes = append(ref.Axes, [2]float64{column.Low, column.High})
	}
	if len(old.Classes) > 0 {
		ref.Roles.Classes = len(old.Columns)
	}
	return ref
}

// cells returns the data as a table. Only the number of skipped rows is known, so they are empty rows at its end.
func (old *dataV1) cells(name string) *table.Table {
	skipped := min(old.Skipped, table.MaxRows-old.rows())
	var columns []table.Column
	for _, column := range old.Columns {
		values := slices.Concat(column.Values, slices.Repeat([]float64{math.NaN()}, skipped))
		columns = append(columns, table.Column{Name: column.Name, Numbers: values})
	}
	if len(old.Classes) > 0 {
		names := make([]string, len(old.Labels)+skipped)
		for row, label := range old.Labels {
			names[row] = old.Classes[label]
		}
		columns = append(columns, table.Column{Name: old.LabelName, Text: names})
	}
	return table.New(name, columns...)
}

// editedSource returns the table that an edit of the source's data makes today.
func (old *dataV1) editedSource(source lab.Source, opening lab.State) *lab.Table {
	original := source.Make(opening).WithTable().Table
	return original.Corrected(old.cells(original.Cells.Name))
}
