package table

import (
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
	Reading
	name        string
	grid        *grid
	first, end  int   // the data are the grid's rows [first, end)
	source      []int // each column's place in the grid
	Columns     []string
	want, named int // the cells in a row of text, and those of them up to the last name
}

func (t *layout) Rows() int { return t.end - t.first }

// arrange finds the header, the data and the columns in a grid.
func (r reader) arrange(g *grid, sheets []string) (*Table, error) {
	if len(g.rows) == 0 {
		return nil, i18n.NewError("table.empty", "file", r.name, "cause", errNoData)
	}
	l := &layout{Reading: Reading{Options: r.options, Sheets: sheets}, name: r.name, grid: g}
	header, err := l.findRows()
	if err != nil {
		return nil, err
	}
	l.findColumns(header)
	switch {
	case l.Rows() > MaxRows:
		return nil, tooManyRows(r.name)
	case len(l.Columns) > MaxColumns:
		return nil, tooManyColumns(r.name)
	}
	t := &Table{Name: r.name, Columns: l.Columns, Reading: l.Reading, lastLine: g.line(l.end - 1)}
	t.fill(l.Rows(), func(row int) rowInfo {
		info := rowInfo{line: uint32(g.line(l.first + row))}
		if l.misfits(l.first + row) {
			info.misfit, t.fileWidth = uint16(g.fields(l.first+row)), l.want
		}
		return info
	}, func(row, column int) string { return shown(g.cell(l.first+row, l.source[column])) })
	for column := range t.Columns {
		t.formats = append(t.formats, format{kind: t.findKind(column)})
	}
	if r.options.Decimal == 0 {
		t.Options.Decimal = t.commonMark()
	}
	clues := markClues{r.options.Decimal, t.Options.Decimal, r.options.Separator, sheets != nil}
	for column := range t.Columns {
		t.formats[column] = t.findFormat(column, t.Kind(column), clues)
	}
	return t, r.ctx.Err()
}

// findRows settles which rows are data, and returns the header's row or -1.
func (t *layout) findRows() (header int, err error) {
	g := t.grid
	s := newSurvey(g, t.Options.Separator == ' ')
	switch line := t.Options.HeaderRow; line {
	case 0:
		header, t.first = s.findHeader()
	case NoHeader:
		header = -1
	default:
		header = slices.IndexFunc(g.rows, func(row gridRow) bool { return int(row.line) == line })
		if header < 0 {
			return 0, i18n.NewError("table.empty_header_row", "file", t.name, "row", strconv.Itoa(line), "cause", errNoData)
		}
		t.first = header + 1
	}
	t.Options.HeaderRow = NoHeader
	if header >= 0 {
		t.Options.HeaderRow = g.line(header)
		if t.first < len(g.rows) && slices.Contains(s.numeric, true) && s.isUnits(t.first) {
			t.first++
		}
	}
	if t.first == len(g.rows) {
		return 0, i18n.NewError("table.no_rows", "file", t.name, "cause", errNoData)
	}
	t.end = len(g.rows)
	for t.Rows() > 1 && len(g.rows)-t.end < sampleRows && t.isFooter(t.end-1, s) {
		t.end--
	}
	for row := range g.rows {
		if row < t.first && row != header || row >= t.end {
			t.PassedOver = append(t.PassedOver, g.line(row))
		}
	}
	return header, nil
}

var totalNames = []string{"total", "totals", "grand total", "sum", "mean", "average", "합계", "총계", "총합", "계", "평균"}

// isFooter reports whether the last row gives totals or is a note set apart.
func (t *layout) isFooter(row int, s survey) bool {
	g := t.grid
	lead, column := g.lead(row)
	if equalsAny(strings.TrimSuffix(lead, ":"), totalNames) {
		for above := t.first; above < row; above++ {
			if strings.EqualFold(lead, g.cell(above, column)) {
				return false // a class such as "average"
			}
		}
		return slices.Contains(s.numeric, true)
	}
	if strings.HasPrefix(lead, "# ") {
		return true
	}
	// A note may run over several lines, and the first has an empty line above it.
	for ; row > t.first && s.usual > 1 && g.filled(row) == 1 && len(g.rows)-row < sampleRows; row-- {
		if lead, _ := g.lead(row); !strings.ContainsFunc(lead, isBlank) || isDigit(lead[0]) {
			return false
		}
		if g.gapAbove(row) {
			return true
		}
	}
	return false
}

// findColumns names the columns, leaving out empty ones and row names.
func (t *layout) findColumns(header int) {
	g := t.grid
	used := make([]bool, g.widest(max(header, 0), t.end))
	for row := t.first; row < t.end; row++ {
		for column := range g.width(row) {
			used[column] = used[column] || g.cell(row, column) != ""
		}
	}
	shift := 0
	if header >= 0 && t.Sheets == nil && t.headerLacksRowNames(header) {
		shift = 1
	}
	name := func(column int) string {
		if header < 0 {
			return ""
		}
		return strings.Clone(shown(strings.TrimPrefix(g.cell(header, column-shift), "# ")))
	}
	for column := range used {
		if used[column] || name(column) != "" {
			t.source = append(t.source, column)
		}
	}
	if header >= 0 && len(t.source) > 1 && name(t.source[0]) == "" && (shift == 1 || t.holdsRowNames(t.source[0])) {
		t.source, t.RowNames = t.source[1:], true
	}
	for i, column := range t.source {
		t.Columns = append(t.Columns, name(column))
		if t.Columns[i] == "" {
			t.Columns[i] = strconv.Itoa(i + 1)
		}
	}
	t.want, _ = commonest(t.first, min(t.end, t.first+sampleRows), g.fields)
	t.named = t.want
	if header >= 0 {
		t.want, t.named = g.fields(header)+shift, g.width(header)+shift
	}
}

// headerLacksRowNames reports whether every row starts with a name for which the
// header has no cell, as R's write.table and print leave it.
func (t *layout) headerLacksRowNames(header int) bool {
	g := t.grid
	for row := t.first; row < t.end; row++ {
		if g.fields(row) != g.fields(header)+1 {
			return false
		}
	}
	return g.widest(t.first, t.end) > g.fields(header) && t.holdsRowNames(0)
}

// holdsRowNames reports whether a column's cells all differ, and are words or
// whole numbers that start low enough to count rows, unlike years.
func (t *layout) holdsRowNames(column int) bool {
	seen := make(map[string]struct{})
	counts := true // 0, 1, 2… or 1, 2, 3…, which needs no set
	start, _ := strconv.Atoi(t.grid.cell(t.first, column))
	for row := t.first; row < t.end && counts; row++ {
		number, err := strconv.Atoi(t.grid.cell(row, column))
		counts = err == nil && number == start+row-t.first
	}
	if counts {
		return start <= t.Rows()
	}
	low := false
	for row := t.first; row < t.end; row++ {
		cell := t.grid.cell(row, column)
		number, err := strconv.Atoi(cell)
		if _, twice := seen[cell]; twice || cell == "" || number < 0 || err != nil && isNumber(cell) {
			return false
		}
		seen[cell] = struct{}{}
		low = low || number <= t.Rows()
	}
	return low
}

// misfits reports whether a row's cells cannot be matched with the columns: it has
// a separator too many or, in aligned text, where an empty cell leaves no trace,
// too few cells.
func (t *layout) misfits(row int) bool {
	g := t.grid
	long := g.fields(row) > t.want && g.width(row) > t.named
	short := g.fields(row) < t.want && t.Options.Separator == ' '
	return t.Sheets == nil && (long || short)
}
