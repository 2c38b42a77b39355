package document

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Tables returns the user's tables in the order in which they came. The list must not be changed.
func (d Document) Tables() []*lab.Table { return d.tables }

// Table returns the user's table with the given ID, or nil.
func (d Document) Table(id uint64) *lab.Table {
	if i := d.indexOf(id); i >= 0 {
		return d.tables[i]
	}
	return nil
}

func (d Document) indexOf(id uint64) int {
	return slices.IndexFunc(d.tables, func(t *lab.Table) bool { return t.ID == id })
}

// TableFor returns the user's table that has just these cells, or else a new one that the document lacks.
func (d Document) TableFor(cells *table.Table) *lab.Table {
	for _, t := range d.tables {
		if !t.Shipped && t.Cells.Equal(cells) {
			return t
		}
	}
	return lab.NewTable(cells)
}

// Own returns a table if it is the user's. For a sample or a simulation it returns the user's copy,
// which is new unless the document has one that is just the same.
func (d Document) Own(t *lab.Table) *lab.Table {
	if t.Owner == lab.User {
		return t
	}
	if i := slices.IndexFunc(d.tables, func(own *lab.Table) bool { return own.Cells.Equal(t.Cells) }); i >= 0 {
		return d.tables[i]
	}
	return t.Copy()
}

// holding returns the document with a table of the user's, unless it has a later version.
func (d Document) holding(t *lab.Table) Document {
	i := d.indexOf(t.ID)
	switch {
	case t.Owner != lab.User:
	case i < 0:
		d.tables = append(slices.Clip(d.tables), t)
	case t.Revision > d.tables[i].Revision:
		d.tables = slices.Clone(d.tables)
		d.tables[i] = t
	}
	return d
}

// WithTable returns the document with a new table, or a later version of one, which every state then follows.
func (d Document) WithTable(t *lab.Table) Document { return d.holding(t).Settled() }

// WithoutTable deletes a table. The experiments that used it go back to their first data.
func (d Document) WithoutTable(id uint64) Document {
	d.tables = slices.DeleteFunc(slices.Clone(d.tables), func(t *lab.Table) bool { return t.ID == id })
	for e, s := range d.states {
		if s.Data != nil && s.Data.Table != nil && s.Data.Table.ID == id {
			d = d.withState(e, e.Change(s, e.Input().Choose(s, e.Input().Sources[0])))
		}
	}
	return d
}

// WithoutEmptyTables deletes the tables that were started and never got a row.
func (d Document) WithoutEmptyTables() Document {
	for _, t := range d.tables {
		if t.Cells.Rows() == 0 && t.Unmoved == nil {
			d = d.WithoutTable(t.ID)
		}
	}
	return d
}

// Settled returns the document with every state on the latest version of its table.
// That is too slow for every frame of a drag, and so waits for its end.
func (d Document) Settled() Document {
	for e, s := range d.states {
		if s.Data == nil || s.Data.Table == nil {
			continue
		}
		latest := d.Table(s.Data.Table.ID)
		if latest != nil && latest != s.Data.Table {
			d = d.withState(e, e.Follow(s, latest))
		}
	}
	return d
}
