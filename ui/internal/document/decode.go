package document

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
)

// DecodeWith checks and reads what [Document.EncodeWith] wrote, in this release or an earlier one.
// The name is only for messages.
func DecodeWith(name string, encoded []byte, store CellStore) (Document, error) {
	var file savedDocument
	err := json.Unmarshal(encoded, &file)
	switch {
	case file.Format == FormatName && file.Version > version: // its fields may be of other kinds
		return Document{}, i18n.NewError("document.newer", "file", name, "found", file.Version, "known", version)
	case err == nil && (file.Format != FormatName || file.Version < 1):
		return Document{}, i18n.NewError("document.foreign", "file", name)
	}
	var d Document
	if err == nil {
		d, err = file.decode(store)
	}
	if err != nil {
		return Document{}, i18n.NewError("document.damaged", "file", name, "cause", ExplainJSON(err))
	}
	return d, nil
}

func (file savedDocument) decode(store CellStore) (d Document, err error) {
	tables, err := decodeTables(file.Tables, store)
	if err != nil {
		return d, err
	}
	for _, t := range tables {
		d = d.holding(t)
	}
	d.lesson, err = file.Lesson.decode(tables)
	if err != nil {
		return d, err
	}
	for _, id := range slices.Sorted(maps.Keys(file.Experiments)) {
		e, err := find(id)
		if err != nil {
			return d, err
		}
		var s lab.State
		if file.Version == 1 {
			s, err = d.migrateState(e, file.Experiments[id])
		} else {
			s, err = decodeState(e, file.Experiments[id], tables)
		}
		if err != nil {
			return d, err
		}
		d = d.Showing(e).With(s)
	}
	for _, saved := range file.Texts {
		kept, err := saved.decode()
		if err != nil {
			return d, err
		}
		d.texts = append(d.texts, kept)
	}
	d.Current, err = find(file.Current)
	return d, err
}

func find(id string) (*lab.Experiment, error) {
	e, err := catalog.Find(id)
	if err != nil {
		return nil, i18n.NewError("document.unknown", "name", id)
	}
	return e, nil
}

func (saved savedText) decode() (KeptText, error) {
	e, err := find(saved.Experiment)
	switch {
	case err != nil:
		return KeptText{}, err
	case e.Document() == nil:
		return KeptText{}, i18n.NewError("document.type", "field", "texts")
	}
	return KeptText{e, saved.Text}, e.Document().Check(saved.Text)
}

func decodeTables(all []savedTable, store CellStore) (tables []*lab.Table, err error) {
	for _, saved := range all {
		t, err := saved.decode(store)
		if err != nil {
			return nil, err
		}
		tables = append(tables, t)
	}
	return tables, nil
}

func (saved savedTable) decode(store CellStore) (*lab.Table, error) {
	if saved.Cells == nil {
		return nil, i18n.NewError("document.type", "field", "cells")
	}
	cells, err := store.Get(saved.Cells)
	if err != nil {
		return nil, err
	}
	t := lab.NewTable(cells)
	t.Shipped, t.Drawn = saved.Shipped, saved.Drawn
	if saved.Scratch {
		t.Owner = lab.Scratch
	}
	// The key comes from the file, so it must not lead to any other message.
	if strings.HasPrefix(saved.Credit, creditKeys) && i18n.English.Has(saved.Credit) {
		t.Credit = saved.Credit
	}
	if saved.Unmoved == nil {
		return t, nil
	}
	t.Unmoved, err = store.Get(saved.Unmoved)
	if err == nil && len(t.Unmoved.Columns) != len(cells.Columns) {
		err = i18n.NewError("document.type", "field", "unmoved")
	}
	return t, err
}

const creditKeys = "samples.credit."

func decodeState(e *lab.Experiment, encoded json.RawMessage, tables []*lab.Table) (lab.State, error) {
	var saved savedState
	if err := json.Unmarshal(encoded, &saved); err != nil {
		return lab.State{}, err
	}
	return saved.restore(e, tables)
}

func (saved savedState) restore(e *lab.Experiment, tables []*lab.Table) (lab.State, error) {
	changes, err := saved.changes(e, tables)
	if err != nil {
		return lab.State{}, err
	}
	return e.Restore(changes)
}

func (saved savedState) changes(e *lab.Experiment, tables []*lab.Table) (lab.Changes, error) {
	changes := lab.Changes{Settings: lab.Settings{}, View: saved.View}
	maps.Copy(changes.Settings, saved.Values)
	if saved.Seed != nil {
		changes.Settings["seed"] = *saved.Seed
	}
	if saved.Step != nil {
		changes.Settings["step"] = *saved.Step
	}
	data := saved.Data
	if data == nil {
		return changes, nil
	}
	changes.Data = &lab.Reference{Source: data.Source, Editing: data.Editing}
	if data.Table != nil {
		if *data.Table < 0 || *data.Table >= len(tables) {
			return changes, i18n.NewError("document.no_table", "experiment", e.ID)
		}
		changes.Data.Table, changes.Data.Axes, changes.Data.Classes = tables[*data.Table], data.Axes, data.Classes
		changes.Data.Roles = lab.Roles{Numbers: data.Numbers, Classes: column(data.Labels), Counts: column(data.Counts)}
	}
	return changes, nil
}

// column is the inverse of optional.
func column(index *int) int {
	if index == nil {
		return lab.NoColumn
	}
	return *index
}

// ExplainJSON puts a decoder's error into the user's words.
func ExplainJSON(err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return i18n.NewError("document.syntax", "offset", int(syntax.Offset))
	}
	if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return i18n.NewError("document.type", "field", kind.Field)
	}
	return err
}
