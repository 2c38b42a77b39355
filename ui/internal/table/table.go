// Package table reads tables as people save them: CSV, TSV, space-aligned text,
// XLSX and cells pasted from a spreadsheet.
//
// Reading has two stages. [Parse] finds the separator, the header and the
// columns, and keeps every cell as text, which is all that a preview needs.
// [Table.Select] turns the columns that a model uses into numbers and classes, so
// a fault in a column that is not used never matters.
//
// Every error but a context's is an [i18n.Error] that names the file and, where
// there is one, the row and the cell. A row is named by the number that the user
// sees in an editor or a spreadsheet; indices in this API count from 0.
package table

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// The limits of what is read.
const (
	MaxBytes     = 100 * megabyte // of a table's file
	MaxTextBytes = 5 * megabyte   // of plain text
	MaxRows      = 1_000_000
	MaxColumns   = 1000

	maxLabels   = 10_000         // different spellings in a column of classes
	maxUnpacked = 512 * megabyte // of a workbook
	maxLine     = megabyte
	megabyte    = 1 << 20
)

// Errors that another choice of [Options] may mend match one of these under [errors.Is].
var (
	ErrEncoding = errors.New("table: not valid text in this encoding")
	ErrDecimal  = errors.New("table: the decimal mark is in doubt")
	ErrLayout   = errors.New("table: the separator or the header row is in doubt")
)

// NoHeader is the [Options.HeaderRow] that says that the first row is data.
const NoHeader = -1

// Options say how to read a file. A zero value means automatic.
type Options struct {
	Encoding  string // such as "cp949"; UTF-8 if empty; a byte-order mark overrides it
	Sheet     string // a workbook's sheet, by name or by number from 1
	Separator rune   // one of [Separators]; ' ' stands for any run of spaces
	Decimal   rune   // '.' or ','
	HeaderRow int    // the line or sheet row, from 1, or [NoHeader]
}

// Separators lists the separators, in the order in which they are preferred.
var Separators = []rune{'\t', ';', '|', ',', ' '}

// Table is a table whose cells are still text. It never changes, so goroutines may share it.
type Table struct {
	// Name is the file's name without its folder.
	Name string
	// Options are those in effect. Decimal stays 0 where no number shows the mark,
	// and a workbook has neither Encoding nor Separator.
	Options Options
	// Sheets lists a workbook's sheets. It is nil for text.
	Sheets []string
	// Columns holds the columns' names. A column without one is named by its number.
	Columns []string
	// PassedOver lists the lines that hold something but are neither header nor
	// data: titles, a row of units, a row of totals, notes below the table.
	PassedOver []int
	// RowNames reports that a first column of row names, as R writes, was left out.
	RowNames bool

	grid        *grid
	first, end  int    // the data are the grid's rows [first, end)
	source      []int  // each column's place in the grid
	numeric     []bool // by column
	chosenMark  rune   // the decimal mark that the caller gave, or 0
	layoutFault error  // a row that does not fit the columns
}

// Parse reads a table from the contents of a file, or from pasted cells. The name
// is only for messages. progress, which may be nil, is called on the same
// goroutine with a share that rises to 1.
func Parse(ctx context.Context, name string, data []byte, options Options, progress func(share float64)) (*Table, error) {
	name = displayName(name)
	if len(data) > MaxBytes {
		return nil, tooLarge(name, MaxBytes)
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	if progress == nil {
		progress = func(float64) {}
	}
	r := reader{ctx: ctx, name: name, options: options, progress: progress}
	read := r.readText
	if isWorkbook(data) {
		read = r.readWorkbook
	}
	t, err := read(data)
	if err != nil {
		return nil, err
	}
	progress(1)
	return t, nil
}

// reader holds what one call of Parse works with.
type reader struct {
	ctx      context.Context
	name     string
	options  Options
	progress func(float64)
}

// checkEvery is the number of rows between two looks at the context.
const checkEvery = 1024

func (o Options) check() error {
	switch {
	case o.Separator != 0 && !slices.Contains(Separators, o.Separator):
		return i18n.NewError("table.bad_separator", "value", string(o.Separator))
	case o.Decimal != 0 && o.Decimal != '.' && o.Decimal != ',':
		return i18n.NewError("table.bad_decimal", "value", string(o.Decimal))
	case o.HeaderRow < NoHeader:
		return i18n.NewError("table.bad_header_row", "value", strconv.Itoa(o.HeaderRow))
	}
	return nil
}

func displayName(path string) string { return norm.NFC.String(filepath.Base(path)) }

// Rows returns the number of rows of data. Empty rows do not count.
func (t *Table) Rows() int { return t.end - t.first }

// Cell returns a cell's text, without outer spaces.
func (t *Table) Cell(row, column int) string { return shown(t.cell(row, column)) }

// Line returns the line or sheet row, from 1, on which a row of data starts.
func (t *Table) Line(row int) int { return t.grid.line(t.first + row) }

// Numeric reports whether most of a column's values are numbers.
func (t *Table) Numeric(column int) bool { return t.numeric[column] }

func (t *Table) cell(row, column int) string { return t.grid.cell(t.first+row, t.source[column]) }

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
	if isNumber(name) {
		return name
	}
	return strings.Join(strings.FieldsFunc(fold(name), func(r rune) bool {
		return isBlank(r) || r == '_' || r == '-' || r == '.'
	}), " ")
}

// cellError returns a message about one cell.
func (t *Table) cellError(key string, row, column int, more ...any) error {
	return i18n.NewError(key, append([]any{"file", t.Name, "row", strconv.Itoa(t.Line(row)),
		"column", clip(t.Columns[column]), "cell", clip(t.Cell(row, column))}, more...)...)
}
