package table

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// errNoData marks the errors after which a workbook's next sheet is worth a try.
var errNoData = errors.New("table: no data")

// layout says which part of a grid is the table.
type layout struct {
	reader
	grid       *grid
	header     int // the header's row, or -1
	first, end int // the data are the rows [first, end)
	passedOver []int

	source   []int // each column's place in the grid
	names    []string
	rowNames bool
	// A row of text should have want cells, and may have more if they are empty after the first named.
	want, named int
}

func (l *layout) rows() int { return l.end - l.first }

// arrange finds the header, the data and the columns in a grid.
func (r reader) arrange(g *grid, sheets []string) (*Table, error) {
	g.missing = r.options.Missing
	l := &layout{reader: r, grid: g}
	if err := l.findRows(); err != nil {
		return nil, err
	}
	l.findColumns()
	switch {
	case l.rows() > MaxRows:
		return nil, tooManyRows(r.name)
	case len(l.names) > MaxColumns:
		return nil, tooManyColumns(r.name)
	}
	t := l.table()
	t.Sheets = sheets
	t.findFormats(r.options, sheets != nil)
	return t, r.ctx.Err()
}

// table copies the data out of the grid.
func (l *layout) table() *Table {
	g := l.grid
	t := &Table{Name: l.name, Columns: l.names, missing: g.missing, lastLine: g.line(l.end - 1)}
	t.Reading = Reading{Options: l.options, PassedOver: l.passedOver, RowNames: l.rowNames}
	t.Options.HeaderRow = NoHeader
	if l.header >= 0 {
		t.Options.HeaderRow = g.line(l.header)
	}
	info := func(row int) rowInfo {
		info := rowInfo{line: uint32(g.line(l.first + row))}
		if l.misfits(l.first + row) {
			info.misfit, t.fileWidth = uint16(g.fields(l.first+row)), l.want
		}
		return info
	}
	t.fill(l.rows(), info, func(row, column int) string { return shown(g.cell(l.first+row, l.source[column])) })
	return t
}

// findRows settles which row is the header and which are data.
func (l *layout) findRows() error {
	g, options := l.grid, l.options
	// The rows that the options leave out are here only as possible headers.
	start := slices.IndexFunc(g.rows, func(row gridRow) bool { return options.hasRow(int(row.line)) })
	switch {
	case start < 0 && options.FirstRow+options.LastRow > 0:
		return i18n.NewError("table.no_such_rows", "file", l.name, "cause", errors.Join(errNoData, ErrLayout))
	case start < 0:
		return i18n.NewError("table.empty", "file", l.name, "cause", errNoData)
	}
	s := newSurvey(g, start, options.Separator == ' ')
	l.header, l.first, l.end = -1, start, len(g.rows)
	switch line := options.HeaderRow; {
	case line > 0:
		l.header = slices.IndexFunc(g.rows, func(row gridRow) bool { return int(row.line) == line })
		if l.header < 0 {
			return i18n.NewError("table.empty_header_row", "file", l.name, "row", strconv.Itoa(line), "cause",
				errNoData)
		}
	case line == NoHeader:
	case options.FirstRow > 0:
		l.header = s.headerOfChosenRows()
	default:
		l.header, l.first = s.findHeader()
	}
	l.first = max(l.first, l.header+1)
	if l.header >= start && l.first < l.end && s.hasNumbers() && s.isUnits(l.first) {
		l.first++
	}
	if l.first == l.end {
		return i18n.NewError("table.no_rows", "file", l.name, "cause", errNoData)
	}
	l.trimSummaries(s)
	for row := start; row < len(g.rows); row++ {
		if row < l.first && row != l.header || row >= l.end {
			l.passedOver = append(l.passedOver, g.line(row))
		}
	}
	return nil
}

// findColumns names the columns, leaving out empty ones and row names.
func (l *layout) findColumns() {
	g := l.grid
	shift := 0
	if l.header >= 0 && l.headerLacksRowNames() {
		shift = 1
	}
	l.want, _ = commonest(l.first, min(l.end, l.first+sampleRows), g.fields)
	l.named = l.want
	width := g.widest(l.first, l.end)
	if l.header >= 0 {
		l.want, l.named = g.fields(l.header)+shift, g.width(l.header)+shift
		width = max(width, l.named)
	}
	name := func(column int) string {
		if l.header < 0 {
			return ""
		}
		return strings.Clone(shown(strings.TrimPrefix(g.cell(l.header, column-shift), "# ")))
	}
	for column := range width {
		if name(column) != "" || l.hasValues(column) {
			l.source = append(l.source, column)
		}
	}
	if l.header >= 0 && len(l.source) > 1 && name(l.source[0]) == "" && (shift == 1 || l.holdsRowNames(l.source[0])) {
		l.source, l.rowNames = l.source[1:], true
	}
	for i, column := range l.source {
		l.names = append(l.names, cmp.Or(name(column), strconv.Itoa(i+1)))
	}
}

func (l *layout) hasValues(column int) bool {
	for row := l.first; row < l.end; row++ {
		if l.grid.cell(row, column) != "" {
			return true
		}
	}
	return false
}

// headerLacksRowNames reports whether every row starts with a name for which the
// header has no cell, in one of the forms that R writes.
func (l *layout) headerLacksRowNames() bool {
	g, separator := l.grid, l.options.Separator
	for row := l.first; row < l.end; row++ {
		if separator == 0 || g.fields(row) != g.fields(l.header)+1 {
			return false
		}
	}
	if g.widest(l.first, l.end) <= g.fields(l.header) {
		return false
	}
	header, first := fromLine(l.text, g.line(l.header)), fromLine(l.text, g.line(l.first))
	quoted := strings.HasPrefix(header, `"`) && strings.HasPrefix(first, `"`) // write.table
	printed := separator == ' ' && strings.HasPrefix(header, " ")             // print
	start, counts := l.countsRows(0)                                          // write.table with quote = FALSE
	return (quoted || printed) && l.holdsRowNames(0) || counts && start == 1 && (separator == ' ' || separator == '\t')
}

// countsRows reports whether a column holds whole numbers that rise by one, and from which.
func (l *layout) countsRows(column int) (start int, counts bool) {
	start, _ = strconv.Atoi(l.grid.cell(l.first, column))
	for row := l.first; row < l.end; row++ {
		number, err := strconv.Atoi(l.grid.cell(row, column))
		if err != nil || number != start+row-l.first {
			return 0, false
		}
	}
	return start, true
}

// holdsRowNames reports whether a column's cells all differ, and are words or
// whole numbers that start low enough to count rows, unlike years. Dates are data.
func (l *layout) holdsRowNames(column int) bool {
	low := max(l.rows(), l.grid.line(l.first))
	if start, counts := l.countsRows(column); counts {
		return start <= low
	}
	if isDate(l.grid.cell(l.first, column)) {
		return false
	}
	seen, startsLow := map[string]bool{}, false
	for row := l.first; row < l.end; row++ {
		cell := l.grid.cell(row, column)
		number, err := strconv.Atoi(cell)
		if seen[cell] || cell == "" || number < 0 || err != nil && IsNumber(cell) {
			return false
		}
		seen[cell], startsLow = true, startsLow || number <= low
	}
	return startsLow
}

// misfits reports whether a row's cells cannot be matched with the columns: it has
// a separator too many or, in aligned text, where an empty cell leaves no trace,
// too few cells.
func (l *layout) misfits(row int) bool {
	g := l.grid
	long := g.fields(row) > l.want && g.width(row) > l.named
	short := g.fields(row) < l.want && l.options.Separator == ' '
	return l.options.Separator != 0 && (long || short)
}
