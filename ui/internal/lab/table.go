package lab

import (
	"sync/atomic"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Table is a whole table that states can refer to. It is never changed in place: an edit
// gives a new version with the same ID.
type Table struct {
	// ID holds through edits, while the app runs. Of two versions, the later has the greater Revision.
	ID, Revision uint64
	// Origin is the ID of the sample that it is an edited copy of, or 0.
	Origin uint64
	Owner  Owner
	Cells  *table.Table
	// Unmoved holds the cells as they were before points were moved on a plot, for Reset. It may be nil.
	Unmoved *table.Table
	// Shipped says that it began as data of the app, whose names are translated.
	Shipped bool
	// Drawn says that it is a subsample for a lesson, and as yet unedited.
	Drawn bool
	// Credit is the key of the line that names the authors of a sample.
	Credit string
}

// Owner says who keeps a table.
type Owner int

// The owners of a table.
const (
	// User tables are in the document until the user deletes them.
	User Owner = iota
	// App tables are the samples. An edit makes a copy for the user.
	App
	// Scratch tables are simulated data that were edited. Like a slider's value, they belong to one state.
	Scratch
)

var lastSerial atomic.Uint64

// NewTable returns a table of the user's.
func NewTable(cells *table.Table) *Table {
	serial := lastSerial.Add(1)
	return &Table{ID: serial, Revision: serial, Cells: cells}
}

// Corrected returns the next version, after an edit that Reset does not take back.
func (t *Table) Corrected(cells *table.Table) *Table {
	next := *t
	next.Revision, next.Cells, next.Unmoved, next.Drawn = lastSerial.Add(1), cells, nil, false
	if t.Owner == App {
		next.ID, next.Origin, next.Owner = next.Revision, t.ID, User
	}
	return &next
}

// Copy returns a table of the user's with the cells of a sample or of a simulation.
func (t *Table) Copy() *Table {
	own := NewTable(t.Cells)
	own.Shipped, own.Credit = t.Shipped, t.Credit
	return own
}

// moved returns the next version, after an edit on a plot.
func (t *Table) moved(cells *table.Table) *Table {
	next := t.Corrected(cells)
	switch {
	case t.Shipped: // the app still has the original, and painted points have none
	case t.Unmoved != nil:
		next.Unmoved = t.Unmoved
	default:
		next.Unmoved = t.Cells
	}
	return next
}

// Title returns the table's name as shown.
func (t *Table) Title(lang i18n.Language) string {
	switch {
	case t.Cells.Name != "":
		return t.Cells.Name
	case t.Owner == Scratch:
		return lang.Say("lab.simulated_table")
	}
	return lang.Say("lab.painted_table")
}

// Term returns the name of a column or a class as shown.
func (t *Table) Term(lang i18n.Language, name string) string {
	if t.Shipped {
		return translated(lang, name)
	}
	return name
}

func translated(lang i18n.Language, name string) string {
	key := "terms." + name
	if lang.Has(key) {
		return lang.Say(key)
	}
	return name
}

// NoColumn stands for a role that no column has.
const NoColumn = table.NoLabel

// Roles says which columns of a table an experiment uses, by their indices.
type Roles struct {
	Numbers []int `json:"numbers,omitempty"`
	// Classes is the column of labels, and Counts the one that says how many
	// observations each row stands for. Either may be [NoColumn].
	Classes int `json:"classes"`
	Counts  int `json:"counts"`
}
