package table

import (
	"context"
	"iter"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// reader holds what one call of Parse works with.
type reader struct {
	ctx      context.Context
	name     string
	options  Options
	progress func(float64)
	text     string // the whole file, unless it is a workbook
}

// checkEvery is the number of rows between two looks at the context.
const checkEvery = 1024

func displayName(path string) string { return norm.NFC.String(filepath.Base(path)) }

// Parse reads a table from the contents of a file. The name is only for messages.
// progress, which may be nil, is called on the same goroutine with a share that
// rises to 1.
func Parse(ctx context.Context, name string, data []byte, options Options, progress func(float64)) (*Table, error) {
	name = displayName(name)
	if len(data) > MaxBytes {
		return nil, tooLarge(name, MaxBytes)
	}
	options, err := options.checked()
	if err != nil {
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
	t.asked = options
	progress(1)
	return t, nil
}

// ParsePasted is [Parse] for text that was typed or pasted. A single line, such as
// "2.1, 3.4, 5", is a list: it gives one column, named x, with a row for each item.
func ParsePasted(ctx context.Context, name, text string, options Options, progress func(float64)) (*Table, error) {
	options.Encoding = ""
	line := trim(text)
	if line == "" || len(text) > MaxBytes || strings.ContainsAny(line, "\r\n") {
		return Parse(ctx, name, []byte(text), options, progress)
	}
	var column strings.Builder
	for item := range listItems(line) {
		column.WriteString(`"` + strings.ReplaceAll(strings.Trim(trim(item), `"'`), `"`, `""`) + "\"\n")
	}
	options.Separator, options.HeaderRow, options.FirstRow = '\t', NoHeader, max(options.FirstRow, 1)
	t, err := Parse(ctx, name, []byte(column.String()), options, progress)
	if err != nil {
		return nil, err
	}
	t.Columns[0] = "x"
	return t, nil
}

// listItems cuts a line, without any brackets around it, at the first of these that
// it has: tabs, semicolons, commas before a space, spaces, commas.
func listItems(line string) iter.Seq[string] {
	for _, brackets := range [][2]string{{"c(", ")"}, {"(", ")"}, {"[", "]"}, {"{", "}"}} {
		inner, opens := strings.CutPrefix(line, brackets[0])
		inner, closes := strings.CutSuffix(inner, brackets[1])
		if opens && closes && !strings.Contains(inner, brackets[1]) {
			line = trim(inner)
		}
	}
	line = strings.TrimSuffix(line, ",")
	switch {
	case strings.Contains(line, "\t"):
		return strings.SplitSeq(line, "\t")
	case strings.Contains(line, ";"):
		return strings.SplitSeq(line, ";")
	case strings.Contains(line, ", "):
		return strings.SplitSeq(line, ", ")
	case strings.Contains(line, " "):
		return strings.FieldsSeq(line)
	}
	return strings.SplitSeq(line, ",")
}
