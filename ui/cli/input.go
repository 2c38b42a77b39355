package cli

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

var encodingFlag = flag{name: "encoding", helpKey: "cli.flag.encoding"}

// withTableFlags adds the flags that say how to read a table.
func withTableFlags(flags ...flag) []flag {
	return append(flags, encodingFlag,
		flag{name: "sheet", helpKey: "cli.flag.sheet"},
		flag{name: "separator", helpKey: "cli.flag.separator"},
		flag{name: "decimal", helpKey: "cli.flag.decimal"},
		flag{name: "header-row", helpKey: "cli.flag.header_row"})
}

// readTable reads the job's file, unless one of the flags read so far is at fault.
func (j *job) readTable() (*table.Table, error) {
	options := table.Options{
		Encoding:  j.flags.text("encoding"),
		Sheet:     j.flags.text("sheet"),
		Separator: j.flags.character("separator", []rune(",;\t |"), "comma", "semicolon", "tab", "space", "bar"),
		Decimal:   j.flags.character("decimal", []rune(".,"), "point", "comma"),
	}
	if row := j.flags.text("header-row"); strings.EqualFold(row, "none") || row == "0" {
		options.HeaderRow = table.NoHeader
	} else if j.flags.given("header-row") {
		options.HeaderRow = j.flags.whole("header-row", 0, math.MaxInt32)
	}
	if j.flags.err != nil {
		return nil, j.flags.err
	}
	data, err := table.Load(j.path)
	if err != nil {
		return nil, err
	}
	t, err := table.Parse(j.ctx, j.path, data, options, nil)
	if err != nil {
		return nil, err
	}
	if options.Sheet != "" && t.Sheets == nil {
		return nil, i18n.NewError("cli.not_workbook", "file", t.Name)
	}
	if options.Sheet == "" && len(t.Sheets) > 1 {
		j.notice("cli.notice.sheet", "sheet", t.Options.Sheet, "sheets", len(t.Sheets))
	}
	if n := len(t.PassedOver); n > 0 {
		j.notice("cli.notice.passed_over", "count", n, "rows", someLines(n, func(i int) int { return t.PassedOver[i] }))
	}
	if t.RowNames {
		j.notice("cli.notice.row_names")
	}
	return t, nil
}

// someLines lists the first of n line numbers.
func someLines(n int, line func(int) int) string {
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

// columns are the chosen columns of a table.
type columns struct {
	table.Selection
	names []string // of the number columns, then of the label column
}

// readColumns reads the job's file, and reports how many rows are used. Each of
// lists names columns of numbers, with commas between them; each of number and
// label, unless nil, names one more column.
func (j *job) readColumns(lists []string, number, label *string) (columns, error) {
	t, err := j.readTable()
	if err != nil {
		return columns{}, err
	}
	chosen, err := findColumns(t, lists)
	if err != nil {
		return columns{}, err
	}
	for _, name := range []*string{number, label} {
		if name != nil {
			column, err := t.Find(*name)
			if err != nil {
				return columns{}, err
			}
			chosen = append(chosen, column)
		}
	}
	j.noticeLoneHeader(t, lists, number)
	var c columns
	for _, column := range chosen {
		c.names = append(c.names, t.Columns[column])
	}
	labelColumn := table.NoLabel
	if label != nil {
		chosen, labelColumn = chosen[:len(chosen)-1], chosen[len(chosen)-1]
	}
	if c.Selection, err = t.Select(chosen, labelColumn); err != nil {
		return columns{}, err
	}
	if n := len(c.Skipped); n > 0 {
		j.notice("cli.notice.skipped", "count", n, "rows", someLines(n, func(i int) int { return t.Line(c.Skipped[i]) }))
	}
	j.show("n", "cli.label.n", c.Rows)
	j.show("skipped", "cli.label.skipped", len(c.Skipped))
	return c, nil
}

// noticeLoneHeader speaks up where a slip in the first row would pass for a header: the
// table has one column of numbers, and the user did not call it by that word.
func (j *job) noticeLoneHeader(t *table.Table, lists []string, number *string) {
	var numeric []int
	for column := range t.Columns {
		if t.Numeric(column) {
			numeric = append(numeric, column)
		}
	}
	if len(numeric) != 1 || t.Options.HeaderRow == table.NoHeader || j.flags.given("header-row") {
		return
	}
	place := strconv.Itoa(numeric[0] + 1)
	if slices.Contains(lists, place) || number != nil && *number == place {
		j.notice("cli.notice.header", "row", strconv.Itoa(t.Options.HeaderRow), "column", t.Columns[numeric[0]])
	}
}

func findColumns(t *table.Table, lists []string) ([]int, error) {
	var found []int
	for _, list := range lists {
		names := []string{list}
		if _, err := t.Find(list); err != nil { // a header may itself hold a comma
			names = strings.Split(list, ",")
		}
		for _, name := range names {
			column, err := t.Find(name)
			if err != nil {
				return nil, err
			}
			if slices.Contains(found, column) {
				return nil, i18n.NewError("cli.column_twice", "column", t.Columns[column])
			}
			found = append(found, column)
		}
	}
	return found, nil
}

// readText reads a file of plain text.
func readText(path, encoding string) (string, error) {
	data, err := table.LoadText(path)
	if err != nil {
		return "", err
	}
	return table.DecodeText(path, data, encoding)
}
