package table

import (
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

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

	asked          Options // as the caller gave them
	hidden, merged []int   // a sheet's rows that are hidden, or took a value from a merged cell
}

var dateOrderKeys = map[DateOrder]string{
	DayFirst: "table.decided.day_first", MonthFirst: "table.decided.month_first", YearFirst: "table.decided.year_first",
}

// Decisions says, a sentence each, what [Parse] decided that the options had left
// open. A plain table with its header in row 1 has none, and nor has an edited one.
func (t *Table) Decisions(lang i18n.Language) []string {
	if t.Options.HeaderRow == 0 {
		return nil
	}
	var said []string
	say := func(key string, args ...any) { said = append(said, lang.Say(key, args...)) }
	sayRows := func(key string, lines []int) {
		if len(lines) > 0 {
			say(key, "count", len(lines), "rows", ListRows(len(lines), func(i int) int { return lines[i] }))
		}
	}
	if t.asked.Sheet == "" && len(t.Sheets) > 1 {
		say("table.decided.sheet", "sheet", clip(t.Options.Sheet), "sheets", len(t.Sheets))
	}
	if t.asked.Separator == 0 && t.Options.Separator == ' ' {
		say("table.decided.spaces")
	}
	switch header := t.Options.HeaderRow; {
	case t.asked.HeaderRow != 0:
	case header == NoHeader:
		say("table.decided.no_header", "row", strconv.Itoa(t.Line(0)))
	case header > 1:
		say("table.decided.header", "row", strconv.Itoa(header))
	}
	sayRows("table.decided.passed_over", t.PassedOver)
	if t.RowNames {
		say("table.decided.row_names")
	}
	sayRows("table.decided.hidden", t.hidden)
	sayRows("table.decided.merged", t.merged)
	if t.asked.Decimal == 0 && t.usualMark() == ',' {
		say("table.decided.comma")
	}
	for column, f := range t.formats {
		if t.asked.DateOrder == "" && f.order != "" {
			say(dateOrderKeys[f.order], "column", clip(t.Columns[column]))
		}
	}
	return said
}

// Question returns the error that selecting some column would give for want of a
// decimal mark or an order of dates, or nil. It lets a preview ask before any column is chosen.
func (t *Table) Question() error {
	for column, f := range t.formats {
		if f.kind == Number && f.mark == 0 || f.kind == Date && f.order == "" {
			if row := t.firstInDoubt(column); row >= 0 {
				return t.numberError(row, column)
			}
		}
	}
	return nil
}

// firstInDoubt returns the first row whose cell is of the column's kind and still cannot be read, or -1.
func (t *Table) firstInDoubt(column int) int {
	for k, b := range t.blocks {
		c := b.chunks[column]
		for _, i := range c.asNumbers(t.formats[column], t.missing).faulty {
			if kindOf(c.cell(int(i))) == t.Kind(column) {
				return t.starts[k] + int(i)
			}
		}
	}
	return -1
}

// ListRows writes the first of n row numbers for a message.
func ListRows(n int, line func(i int) int) string {
	const most = 12
	var lines []string
	for i := range min(n, most) {
		lines = append(lines, strconv.Itoa(line(i)))
	}
	if n > most {
		lines = append(lines, "…")
	}
	return strings.Join(lines, ", ")
}
