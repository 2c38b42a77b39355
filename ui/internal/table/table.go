// Package table holds the user's tables, and reads them as people save them: CSV,
// TSV, space-aligned text, XLSX and cells pasted from a spreadsheet.
//
// Reading has two stages. [Parse] finds the separator, the header and the
// columns, and keeps every cell as text, which is all that a preview needs.
// [Table.Select] turns the columns that a model uses into numbers and classes, so
// a fault in a column that is not used never matters.
//
// A [Table] never changes. An edit, such as [Table.WithCell], returns a new table
// that shares nearly all its memory with the old one, so undo is cheap.
//
// Every error but a context's is an [i18n.Error] that names the file and, where
// there is one, the row and the cell. A row is named by the number that the user
// sees in an editor or a spreadsheet; indices in this API count from 0.
package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// The limits of what is read.
const (
	MaxBytes     = 100 * megabyte // of a table's file
	MaxTextBytes = 5 * megabyte   // of plain text
	MaxRows      = 1_000_000
	MaxColumns   = 1000

	maxLabels       = 10_000 // different spellings in a column of classes
	maxMissingMarks = 100
	maxUnpacked     = 512 * megabyte // of a workbook
	maxLine         = megabyte
	megabyte        = 1 << 20
)

// Table is a table whose cells are still text. It never changes, so goroutines may share it.
type Table struct {
	// Name is at first the file's name without its folder.
	Name string
	// Columns holds the columns' names. In a file, a column without one is named by its number.
	Columns []string
	// Reading is set by [Parse]. It is no part of the table's value: edits and saved files drop it.
	Reading

	formats   []format // by column
	missing   missingMarks
	blocks    []*block
	starts    []int // each block's first row
	rows      int
	lastLine  int // the greatest line number so far, or 0 if the rows have none
	fileWidth int // the number of cells that a row should have had, if some row of the file did not
}

// Rows returns the number of rows of data. A file's empty rows do not count.
func (t *Table) Rows() int { return t.rows }

// Cell returns a cell's text, without outer spaces.
func (t *Table) Cell(row, column int) string {
	k, i := t.locate(row)
	return t.blocks[k].chunks[column].cell(i)
}

// Line returns the number by which messages name a row: the line or sheet row on
// which it starts in its file or, in a table made by [New], its place from 1.
func (t *Table) Line(row int) int {
	if t.lastLine == 0 {
		return row + 1
	}
	return int(t.info(row).line)
}

// LeftOut reports whether the user has left a row out of every selection.
func (t *Table) LeftOut(row int) bool { return t.info(row).leftOut }

// AnyLeftOut reports whether the user has left any row out.
func (t *Table) AnyLeftOut() bool {
	isLeftOut := func(info rowInfo) bool { return info.leftOut }
	return slices.ContainsFunc(t.blocks, func(b *block) bool { return slices.ContainsFunc(b.rows, isLeftOut) })
}

// Kind returns what a column holds: what most of its values were when it was read, or what the user said.
func (t *Table) Kind(column int) Kind { return t.formats[column].kind }

// Numeric reports whether a column holds numbers or dates.
func (t *Table) Numeric(column int) bool { return t.Kind(column) != Label }

// Find returns the index of the column with the given header or, failing that,
// the given number from 1. Letter case and outer spaces do not matter, and nor
// does the choice of a space, "_", "-" or "." between words, unless only they tell
// two headers apart.
func (t *Table) Find(nameOrNumber string) (int, error) {
	for _, key := range []func(string) string{func(s string) string { return shown(trim(s)) }, fold, words} {
		var found []int
		for column, name := range t.Columns {
			if want := key(nameOrNumber); want != "" && key(name) == want {
				found = append(found, column)
			}
		}
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return 0, i18n.NewError("table.twin_columns", "file", t.Name, "column", clip(nameOrNumber),
				"first", found[0]+1, "second", found[1]+1)
		}
	}
	if number, err := strconv.Atoi(trim(nameOrNumber)); err == nil && number >= 1 && number <= len(t.Columns) {
		return number - 1, nil
	}
	return 0, i18n.NewError("table.no_column", "file", t.Name, "column", clip(nameOrNumber),
		"columns", list(t.Columns), "cause", ErrLayout)
}

// words folds a name and joins its words with single spaces.
func words(name string) string {
	if IsNumber(name) {
		return name
	}
	return strings.Join(strings.FieldsFunc(fold(name), func(r rune) bool {
		return isBlank(r) || r == '_' || r == '-' || r == '.'
	}), " ")
}
