package table

import (
	"encoding/csv"
	"io"
	"math"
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

func (c Column) cell(row int) string {
	switch {
	case row < len(c.Numbers) && math.IsInf(c.Numbers[row], -1):
		return "'-Inf" // Excel would take it for a formula
	case row < len(c.Numbers):
		return formatNumber(c.Numbers[row])
	case row >= len(c.Text):
		return ""
	}
	text := c.Text[row]
	if n, err := strconv.ParseUint(text, 10, 32); err == nil && strconv.FormatUint(n, 10) == text {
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

// needsGuard reports whether a spreadsheet would take text for a formula or a
// number. Apostrophes before it do not count, so that guarding can be undone.
func needsGuard(text string) bool {
	text = trim(strings.TrimLeft(text, "'"))
	return text != "" && strings.IndexByte("=+-@", text[0]) >= 0 || isNumber(text)
}
