package table

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Errors that another choice of [Options] may mend match one of these under [errors.Is].
var (
	ErrEncoding  = errors.New("table: not valid text in this encoding")
	ErrDecimal   = errors.New("table: the decimal mark is in doubt")
	ErrDateOrder = errors.New("table: the order of day and month is in doubt")
	ErrLayout    = errors.New("table: the separator or the header row is in doubt")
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

// Reading says how a file was read.
type Reading struct {
	// Options are those in effect. Decimal stays 0 where no number shows the mark,
	// and a workbook has neither Encoding nor Separator.
	Options Options
	// Sheets lists a workbook's sheets. It is nil for text.
	Sheets []string
	// PassedOver lists the lines that hold something but are neither header nor
	// data: titles, a row of units, rows of totals, notes below the table.
	PassedOver []int
	// RowNames reports that a first column of row names, as R writes, was left out.
	RowNames bool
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
