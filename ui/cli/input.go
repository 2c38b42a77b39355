package cli

import (
	"cmp"
	"math"
	"os"
	"strings"

	"gonum.org/v1/gonum/floats"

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
		flag{name: "header-row", helpKey: "cli.flag.header_row"},
		flag{name: "rows", helpKey: "table.console.rows"},
		flag{name: "missing", helpKey: "table.console.missing"},
		flag{name: "date-order", helpKey: "table.console.date_order"})
}

// tableOptions reads those flags, unless one of the flags read so far is at fault.
func (j *job) tableOptions() (options table.Options, err error) {
	options = table.Options{
		Encoding:  j.flags.text("encoding"),
		Sheet:     j.flags.text("sheet"),
		Separator: j.flags.character("separator", []rune(",;\t |"), "comma", "semicolon", "tab", "space", "bar"),
		Decimal:   j.flags.character("decimal", []rune(".,"), "point", "comma"),
		Missing:   j.flags.all("missing"),
		DateOrder: table.DateOrder(strings.ToLower(j.flags.text("date-order"))),
	}
	if row := j.flags.text("header-row"); strings.EqualFold(row, "none") || row == "0" {
		options.HeaderRow = table.NoHeader
	} else if j.flags.given("header-row") {
		options.HeaderRow = j.flags.whole("header-row", 0, math.MaxInt32)
	}
	if j.flags.given("rows") {
		options.FirstRow, options.LastRow, err = table.ParseRows(j.flags.text("rows"))
	}
	return options, cmp.Or(j.flags.err, err)
}

// readTable reads the job's file, and says what was decided about it.
func (j *job) readTable() (*table.Table, error) {
	options, err := j.tableOptions()
	if err != nil {
		return nil, err
	}
	name, data, err := j.load(table.Load, table.MaxBytes)
	if err != nil {
		return nil, err
	}
	t, err := table.Parse(j.ctx, name, data, options, nil)
	if err != nil {
		return nil, err
	}
	if options.Sheet != "" && t.Sheets == nil {
		return nil, i18n.NewError("cli.not_workbook", "file", t.Name)
	}
	decisions := t.Decisions(j.lang)
	for _, decision := range decisions {
		tell(j.stderr, decision)
	}
	if len(decisions) > 0 {
		j.notice("table.console.settings")
	}
	return t, nil
}

// readInputText reads the job's file as plain text.
func (j *job) readInputText(encoding string) (string, error) {
	name, data, err := j.load(table.LoadText, table.MaxTextBytes)
	if err != nil {
		return "", err
	}
	return table.DecodeText(name, data, encoding)
}

// readText reads another file of plain text.
func readText(path, encoding string) (string, error) {
	data, err := table.LoadText(path)
	if err != nil {
		return "", err
	}
	return table.DecodeText(path, data, encoding)
}

// load returns the name for messages and the contents of the job's file. The path "-" is standard input.
func (j *job) load(loadFile func(string) ([]byte, error), limit int) (string, []byte, error) {
	if j.path != "-" {
		data, err := loadFile(j.path)
		return j.path, data, err
	}
	// Reading from a terminal cannot be interrupted, so it is left behind on Ctrl-C.
	const name = "stdin"
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = table.ReadAll(name, os.Stdin, limit)
		done <- err
	}()
	select {
	case err := <-done:
		return name, data, err
	case <-j.ctx.Done():
		return name, nil, j.ctx.Err()
	}
}

// countFromSpreadsheetDay turns a column's values, if they are dates, into a spreadsheet's serial numbers.
func (j *job) countFromSpreadsheetDay(t *table.Table, column int, values []float64) {
	if t.Kind(column) == table.Date {
		floats.AddConst(table.SpreadsheetDays, values)
		j.notice("table.console.dates", "column", t.Columns[column])
	}
}

// showRows reports how many rows are used, and which are skipped.
func (j *job) showRows(t *table.Table, s table.Selection) { j.showRowsAs(t, s, "n") }

// showRowsAs is showRows with another key for the rows used.
func (j *job) showRowsAs(t *table.Table, s table.Selection, key string) {
	if n := len(s.Skipped); n > 0 {
		rows := table.ListRows(n, func(i int) int { return t.Line(s.Skipped[i]) })
		j.notice("cli.notice.skipped", "count", n, "rows", rows)
	}
	j.show(key, "cli.label.n", s.Rows)
	j.show("skipped", "cli.label.skipped", len(s.Skipped))
}
