package table

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Errors that another choice of [Options] may mend match one of these under [errors.Is].
var (
	ErrEncoding  = errors.New("table: not valid text in this encoding")
	ErrDecimal   = errors.New("table: the decimal mark is in doubt")
	ErrDateOrder = errors.New("table: the order of day and month is in doubt")
	ErrLayout    = errors.New("table: the separator, the header or the rows are in doubt")
)

// NoHeader is the [Options.HeaderRow] that says that the first row is data.
const NoHeader = -1

// Options say how to read a file. A zero value means automatic. Rows are the
// file's own lines or sheet rows, from 1.
type Options struct {
	Encoding          string    // such as "cp949"; UTF-8 if empty; a byte-order mark overrides it
	Sheet             string    // a workbook's sheet, by name or by number from 1
	Separator         rune      // one of [Separators]; ' ' stands for any run of spaces
	Decimal           rune      // '.' or ','
	HeaderRow         int       // a row, or [NoHeader]
	FirstRow, LastRow int       // where the data begin and end
	Missing           []string  // more marks of a missing value, such as "-" or "999"
	DateOrder         DateOrder // one of [DateOrders]
}

// Separators lists the separators, in the order in which they are preferred.
var Separators = []rune{'\t', ';', '|', ',', ' '}

// ParseRows reads [Options.FirstRow] and [Options.LastRow] from text such as
// "4-20", "4-" or "-20". An end that is not given is 0.
func ParseRows(text string) (first, last int, err error) {
	from, to, ok := strings.Cut(strings.NewReplacer("–", "-", "~", "-").Replace(text), "-")
	number := func(digits string) int {
		if trim(digits) == "" {
			return 0
		}
		n, err := strconv.ParseInt(trim(digits), 10, 32)
		ok = ok && err == nil && n > 0
		return int(n)
	}
	first, last = number(from), number(to)
	if !ok || first+last == 0 || last > 0 && last < first {
		return 0, 0, i18n.NewError("table.bad_rows", "value", clip(text))
	}
	return first, last, nil
}

// checked returns the options with their own, tidy list of missing marks, or says what is wrong.
func (o Options) checked() (Options, error) {
	switch {
	case o.Separator != 0 && !slices.Contains(Separators, o.Separator):
		return o, i18n.NewError("table.bad_separator", "value", string(o.Separator))
	case o.Decimal != 0 && o.Decimal != '.' && o.Decimal != ',':
		return o, i18n.NewError("table.bad_decimal", "value", string(o.Decimal))
	case o.HeaderRow < NoHeader:
		return o, i18n.NewError("table.bad_header_row", "value", strconv.Itoa(o.HeaderRow))
	case o.FirstRow < 0 || o.LastRow != 0 && o.LastRow < o.FirstRow:
		return o, i18n.NewError("table.bad_rows", "value", strconv.Itoa(o.FirstRow)+"-"+strconv.Itoa(o.LastRow))
	case o.DateOrder != "" && !slices.Contains(DateOrders, o.DateOrder):
		return o, i18n.NewError("table.bad_date_order", "value", clip(string(o.DateOrder)))
	case len(o.Missing) > maxMissingMarks:
		return o, i18n.NewError("table.too_many_marks", "limit", maxMissingMarks)
	}
	var marks []string
	for _, mark := range o.Missing {
		if tidy(mark) != "" {
			marks = append(marks, tidy(mark))
		}
	}
	o.Missing = marks
	return o, nil
}

// hasRow reports whether a line lies among the chosen rows.
func (o Options) hasRow(line int) bool {
	return line >= o.FirstRow && (o.LastRow == 0 || line <= o.LastRow)
}

// mayBeHeader reports whether a line above the chosen rows is their header, or is
// near enough to them or to the top of the file to be looked at.
func (o Options) mayBeHeader(line int) bool {
	near := line <= sampleRows || line >= o.FirstRow-sampleRows
	return line < o.FirstRow && (line == o.HeaderRow || o.HeaderRow == 0 && near)
}
