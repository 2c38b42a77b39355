package document

import (
	"encoding/json"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// The types here are the format of a saved file, which docs/saved-files.md describes.

const (
	// FormatName is what a saved file calls its format.
	FormatName = "likelihoodlab"
	// version rises whenever an older release would misread what this one writes.
	version = 2
)

type savedDocument struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Current string `json:"current"`
	// Experiments holds a savedState, or in version 1 a stateV1, by ID.
	Experiments map[string]json.RawMessage `json:"experiments"`
	Texts       []savedText                `json:"texts,omitempty"`
	Lesson      *savedLesson               `json:"lesson,omitempty"`
	Tables      []savedTable               `json:"tables,omitempty"`
}

type savedText struct {
	Experiment string `json:"experiment"`
	Text       string `json:"text"`
}

type savedTable struct {
	Scratch bool            `json:"scratch,omitempty"`
	Shipped bool            `json:"shipped,omitempty"`
	Drawn   bool            `json:"drawn,omitempty"`
	Credit  string          `json:"credit,omitempty"`
	Cells   json.RawMessage `json:"cells"`
	Unmoved json.RawMessage `json:"unmoved,omitempty"`
}

type savedState struct {
	Values map[string]any `json:"values,omitempty"`
	Seed   *float64       `json:"seed,omitempty"`
	Step   *float64       `json:"step,omitempty"`
	Data   *savedData     `json:"data,omitempty"`
	View   lab.View       `json:"view,omitzero"`
}

type savedData struct {
	Source string `json:"source,omitempty"`
	// Table is an index in the list of tables, and the next three are indices of its columns.
	Table   *int         `json:"table,omitempty"`
	Numbers []int        `json:"numbers,omitempty"`
	Labels  *int         `json:"labels,omitempty"`
	Counts  *int         `json:"counts,omitempty"`
	Axes    [][2]float64 `json:"axes,omitempty"`
	Classes []string     `json:"classes,omitempty"`
	Editing bool         `json:"editing,omitempty"`
}

// CellStore says what stands in a file for a table's cells.
type CellStore interface {
	Put(cells *table.Table) (json.RawMessage, error)
	Get(stored json.RawMessage) (*table.Table, error)
}

// inline is the store of a saved file, which holds the cells themselves and so refers to no other file.
type inline struct{}

func (inline) Put(cells *table.Table) (json.RawMessage, error) { return cells.MarshalJSON() }

func (inline) Get(stored json.RawMessage) (*table.Table, error) {
	cells := &table.Table{}
	return cells, cells.UnmarshalJSON(stored)
}
