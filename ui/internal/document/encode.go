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
		Format: formatName, Version: version, Current: d.Current.ID, Experiments: map[string]json.RawMessage{},
	}
	tables := slices.Clone(d.tables)
	for _, e := range catalog.All() {
		s, changed := d.states[e]
		if !changed {
			continue
		}
		changes := e.Changes(s)
		if changes.None() {
			continue
		}
		if changes.Data != nil && changes.Data.Table != nil && !slices.Contains(tables, changes.Data.Table) {
			tables = append(tables, changes.Data.Table)
		}
		encoded, err := json.Marshal(encodeState(changes, tables))
		if err != nil {
			return nil, err
		}
		file.Experiments[e.ID] = encoded
	}
	for _, kept := range d.texts {
		file.Texts = append(file.Texts, savedText{kept.Experiment.ID, kept.Text})
	}
	for _, t := range tables {
		saved, err := encodeTable(t, store)
		if err != nil {
			return nil, err
		}
		file.Tables = append(file.Tables, saved)
	}
	encoded, err := json.Marshal(file)
	return append(encoded, '\n'), err
}

func encodeTable(t *lab.Table, store CellStore) (saved savedTable, err error) {
	saved = savedTable{Scratch: t.Owner == lab.Scratch, Shipped: t.Shipped, Credit: t.Credit}
	saved.Cells, err = store.Put(t.Cells)
	if err == nil && t.Unmoved != nil {
		saved.Unmoved, err = store.Put(t.Unmoved)
	}
	return saved, err
}

func encodeState(changes lab.Changes, tables []*lab.Table) savedState {
	saved := savedState{Values: map[string]any{}}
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
		saved.Data.Table = new(slices.Index(tables, ref.Table))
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
