package table

import (
	"encoding/csv"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// WriteCSV writes columns as CSV that Excel opens correctly: UTF-8 with a
// byte-order mark, CRLF line ends and every digit of each number. Text that Excel
// would run as a formula gets an apostrophe before it, which [Parse] takes off
// again. A column shorter than the others ends in empty cells.
func WriteCSV(w io.Writer, columns []Column) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return write(out, columns)
}

// ClipboardText returns the cells that [WriteCSV] writes, with tabs between them, to paste into a spreadsheet.
func ClipboardText(columns []Column) string {
	var text strings.Builder
	out := csv.NewWriter(&text)
	out.Comma = '\t'
	_ = write(out, columns) // writing to memory cannot fail
	return text.String()
}

// ClipboardCells is [ClipboardText] with or without the line of names.
func ClipboardCells(columns []Column, named bool) string {
	if named {
		return ClipboardText(columns)
	}
	nameless := slices.Clone(columns)
	for j := range nameless {
		nameless[j].Name = ""
	}
	_, cells, _ := strings.Cut(ClipboardText(nameless), "\n")
	return cells
}

func write(out *csv.Writer, columns []Column) error {
	record, rows := make([]string, len(columns)), 0
	for j, column := range columns {
		record[j] = guard(column.Name)
		rows = max(rows, column.rows())
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for i := range rows {
		for j, column := range columns {
			record[j] = column.cell(i)
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// Export returns every row and column of the table for writing, followed by any
// more columns, such as those from [Selection.Spread]. Numbers get a decimal point
// and dates the order of ISO 8601. Any other cell keeps its text.
func (t *Table) Export(more ...Column) []Column {
	var columns []Column
	for column := range t.Columns {
		columns = append(columns, t.exportColumn(column, 0, t.rows))
	}
	return append(columns, more...)
}

// ExportArea is [Table.Export] for some of the cells.
func (t *Table) ExportArea(a Area) (columns []Column) {
	for j := range a.Columns {
		columns = append(columns, t.exportColumn(a.Column+j, a.Row, a.Rows))
	}
	return columns
}

func (t *Table) exportColumn(column, first, rows int) Column {
	f := t.formats[column]
	out := Column{Name: t.Columns[column], Text: make([]string, rows)}
	if f.kind == Number {
		out.Numbers = slices.Repeat([]float64{math.NaN()}, rows)
	}
	for row := range rows {
		cell := t.Cell(first+row, column)
		x, ok := f.read(cell)
		switch {
		case t.missing.has(cell):
			out.Text[row] = "NA"
		case !ok || f.kind == Label || f.kind == Number && isCode(cell):
			out.Text[row] = cell
		case f.kind == Date:
			out.Text[row] = formatDate(x)
		default:
			out.Numbers[row] = x
		}
	}
	return out
}

// isCode reports whether digits would be lost in a number, as those of 007 or of a long ID.
func isCode(cell string) bool { return allDigits(cell) && (hasLeadingZero(cell) || len(cell) > 15) }

// Spread takes columns with a value for each row used, and returns them with a cell
// for each row of the table. The cells of skipped rows are empty.
func (s Selection) Spread(results ...Column) []Column {
	rows := s.Rows + len(s.Skipped)
	var spread []Column
	for _, c := range results {
		out := Column{Name: c.Name, Text: make([]string, rows)}
		if c.Numbers != nil {
			out.Numbers = slices.Repeat([]float64{math.NaN()}, rows)
		}
		for i := range min(s.Rows, c.rows()) {
			row := s.TableRow(i)
			if i < len(c.Numbers) {
				out.Numbers[row], out.Text[row] = c.Numbers[i], "NA"
			}
			if i < len(c.Text) {
				out.Text[row] = c.Text[i]
			}
		}
		spread = append(spread, out)
	}
	return spread
}

// hasNumber reports whether a row's cell is in Numbers rather than in Text.
func (c Column) hasNumber(row int) bool {
	return row < len(c.Numbers) && (row >= len(c.Text) || !math.IsNaN(c.Numbers[row]))
}

func (c Column) cell(row int) string {
	switch {
	case c.hasNumber(row) && math.IsInf(c.Numbers[row], -1):
		return "'-Inf" // Excel would take it for a formula
	case c.hasNumber(row):
		return formatNumber(c.Numbers[row])
	case row >= len(c.Text):
		return ""
	}
	text := c.Text[row]
	if allDigits(text) && !isCode(text) && len(text) < 12 {
		return text // a class such as 0 or 1 looks the same as a number
	}
	return guard(text)
}

func formatNumber(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "NA"
	case math.IsInf(x, 1):
		return "Inf"
	case size == 0 || size >= 1e-5 && size < 1e15:
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'e', -1, 64)
}

func guard(text string) string {
	if needsGuard(text) {
		return "'" + text
	}
	return text
}

// dayAndMonth matches text such as 1-2 or 3/4.
var dayAndMonth = regexp.MustCompile(`^\d\d?[-/]\d\d?$`)

// needsGuard reports whether a spreadsheet would take text for a formula, a number
// or a day of this year. Apostrophes before it do not count, so that guarding can be undone.
func needsGuard(text string) bool {
	text = trim(strings.TrimLeft(text, "'"))
	return text != "" && strings.IndexByte("=+-@", text[0]) >= 0 || IsNumber(text) || dayAndMonth.MatchString(text)
}
