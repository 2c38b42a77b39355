package document

import (
	"encoding/json"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
)

// Encode returns the document as a file's contents.
func (d Document) Encode() ([]byte, error) { return d.EncodeWith(inline{}) }

// EncodeWith is [Document.Encode] with the tables' cells in a store.
func (d Document) EncodeWith(store CellStore) ([]byte, error) {
	d = d.Settled()
	file := savedDocument{
		Format: FormatName, Version: version, Current: d.Current.ID, Experiments: map[string]json.RawMessage{},
	}
	tables := tableList(slices.Clone(d.tables))
	for _, e := range catalog.All() {
		s, changed := d.states[e]
		if !changed {
			continue
		}
		changes := e.Changes(s)
		if changes.None() {
			continue
		}
		encoded, err := json.Marshal(encodeState(changes, &tables))
		if err != nil {
			return nil, err
		}
		file.Experiments[e.ID] = encoded
	}
	for _, kept := range d.texts {
		file.Texts = append(file.Texts, savedText{kept.Experiment.ID, kept.Text})
	}
	file.Lesson = encodeLesson(d.lesson, &tables)
	var err error
	file.Tables, err = tables.encode(len(d.tables), store)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(file)
	return append(encoded, '\n'), err
}

// tableList gathers the tables of a file.
type tableList []*lab.Table

// index returns a table's place in the list, to which it is added if need be.
func (list *tableList) index(t *lab.Table) int {
	if !slices.Contains(*list, t) {
		*list = append(*list, t)
	}
	return slices.Index(*list, t)
}

// encode writes the list, of which the first so many are the user's. The rest belong only to states.
func (list tableList) encode(users int, store CellStore) (all []savedTable, err error) {
	for i, t := range list {
		saved := savedTable{Scratch: i >= users, Shipped: t.Shipped, Drawn: t.Drawn, Credit: t.Credit}
		saved.Cells, err = store.Put(t.Cells)
		if err == nil && t.Unmoved != nil {
			saved.Unmoved, err = store.Put(t.Unmoved)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, saved)
	}
	return all, nil
}

func encodeState(changes lab.Changes, tables *tableList) savedState {
	saved := savedState{Values: map[string]any{}, View: changes.View}
	for key, value := range changes.Settings {
		switch key {
		case "seed":
			saved.Seed = new(value.(float64))
		case "step":
			saved.Step = new(value.(float64))
		default:
			saved.Values[key] = value
		}
	}
	ref := changes.Data
	if ref == nil {
		return saved
	}
	saved.Data = &savedData{Source: ref.Source, Axes: ref.Axes, Classes: ref.Classes, Editing: ref.Editing}
	if ref.Table != nil {
		saved.Data.Table = new(tables.index(ref.Table))
		saved.Data.Numbers = ref.Roles.Numbers
		saved.Data.Labels, saved.Data.Counts = optional(ref.Roles.Classes), optional(ref.Roles.Counts)
	}
	return saved
}

func optional(column int) *int {
	if column == lab.NoColumn {
		return nil
	}
	return &column
}
