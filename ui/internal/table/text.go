package table

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

func (r reader) readText(data []byte) (*Table, error) {
	text, err := decode(r.name, data, r.options.Encoding)
	if err != nil {
		return nil, err
	}
	if err := r.checkLines(text); err != nil {
		return nil, err
	}
	text, declared := cutSepLine(text)
	r.text, r.options.Sheet = text, ""
	sample := r.sample()
	r.options.Separator = cmp.Or(r.options.Separator, declared)
	if r.options.Separator == 0 {
		r.options.Separator = findSeparator(sample)
	}
	separator := r.options.Separator
	switch {
	case separator == ' ' && hasWideGaps(sample):
		text, separator = tabsForWideGaps(text), '\t'
	case separator == ' ':
		text = strings.ReplaceAll(text, "\t", " ")
	}
	g, err := r.split(text, separator)
	if err != nil {
		return nil, err
	}
	return r.arrange(g, nil)
}

// fromLine returns the text from the start of a line, counted from 1.
func fromLine(text string, line int) string {
	for ; line > 1 && text != ""; line-- {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}

// sample returns the lines from which the separator is judged: the first of the
// chosen rows, under their header if that is known or is a single name in row 1.
func (r reader) sample() string {
	o, text := r.options, r.text
	if o.LastRow > 0 {
		text = text[:len(text)-len(fromLine(text, o.LastRow+1))]
	}
	sample := firstLines(fromLine(text, o.FirstRow))
	header, _, _ := strings.Cut(fromLine(text, o.HeaderRow), "\n")
	switch {
	case o.FirstRow <= max(o.HeaderRow, 1):
		return sample
	case o.HeaderRow > 0 && strings.Count(header, `"`)%2 == 0, isColumnOfValues(firstLines(text), ','):
		return header + "\n" + sample
	}
	return sample
}

// checkLines refuses text that is past a limit, where its lines alone show that.
func (r reader) checkLines(text string) error {
	number, rows := 0, 0
	for line := range strings.Lines(text) {
		number++
		if len(line) > maxLine {
			return i18n.NewError("table.long_line", "file", r.name, "row", strconv.Itoa(number), "limit", MaxColumns)
		}
		if r.options.hasRow(number) && strings.TrimLeft(line, " \t\n,;|") != "" {
			rows++
		}
	}
	// Within quotes, a line break does not start a row.
	if rows > MaxRows+spareRows && !strings.Contains(text, `"`) {
		return tooManyRows(r.name)
	}
	return r.ctx.Err()
}

// cutSepLine blanks a first line such as "sep=;", by which a file tells Excel its separator.
func cutSepLine(text string) (rest string, separator rune) {
	line, _, _ := strings.Cut(text, "\n")
	for _, s := range Separators {
		if strings.EqualFold(strings.Trim(line, `"`), "sep="+string(s)) {
			return text[len(line):], s
		}
	}
	return text, 0
}

var wideGap = regexp.MustCompile(`[ \t]{2,}|\t`)

// tabsForWideGaps turns text whose columns are two or more spaces apart into TSV.
func tabsForWideGaps(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(wideGap.ReplaceAllLiteralString(trim(line), "\t"))
		out.WriteByte('\n')
	}
	return out.String()
}

func newRecordReader(text string, separator rune) *csv.Reader {
	records := csv.NewReader(strings.NewReader(text))
	records.Comma = separator
	records.FieldsPerRecord = -1
	records.LazyQuotes = true
	records.TrimLeadingSpace = separator != '\t' // it would swallow empty cells between tabs
	records.ReuseRecord = true
	return records
}

// split cuts the chosen rows into cells, and the lines above them that may be their header.
func (r reader) split(text string, separator rune) (*grid, error) {
	g := new(grid)
	g.text.Grow(len(text))
	if separator != ' ' { // growing step by step would double the peak of memory
		cells := strings.Count(text, string(separator)) + strings.Count(text, "\n")
		g.ends = make([]uint32, 0, min(len(text)/2, cells)+1)
	}
	line := 1
	for ; line < r.options.FirstRow && text != ""; line++ {
		// Each line stands alone, so that a stray quotation mark above the data does no harm.
		own, rest, _ := strings.Cut(text, "\n")
		if line == r.options.HeaderRow {
			if err := r.addRecords(g, text, separator, line, line); err != nil {
				return nil, err
			}
		} else if r.options.mayBeHeader(line) {
			_ = r.addRecords(g, own, separator, line, line) // a line that cannot be read is not the header
		}
		text = rest
	}
	return g, r.addRecords(g, text, separator, line, r.options.LastRow)
}

// addRecords reads text that starts on firstLine, up to the record that starts on lastLine unless that is 0.
func (r reader) addRecords(g *grid, text string, separator rune, firstLine, lastLine int) error {
	records := newRecordReader(text, separator)
	for count := 0; ; count++ {
		start := records.InputOffset()
		if count%checkEvery == 0 {
			if err := r.ctx.Err(); err != nil {
				return err
			}
			r.progress(float64(start) / float64(len(text)+1))
		}
		cells, err := records.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return unreadable(r.name, err)
		}
		line, _ := records.FieldPos(0)
		line += firstLine - 1
		record := text[start:records.InputOffset()]
		switch {
		case lastLine > 0 && line > lastLine:
			return nil
		case swallowsLines(cells, record, separator):
			return i18n.NewError("table.open_quote", "file", r.name, "row", strconv.Itoa(line), "cause", ErrLayout)
		case strings.HasPrefix(cells[0], "```"): // the fence around a table copied from Markdown
			continue
		case separator == ' ' && cells[len(cells)-1] == "" && !strings.HasSuffix(trim(record), `"`):
			cells = cells[:len(cells)-1] // spaces at the end of the line
		}
		if err := g.add(r.name, line, cells); err != nil {
			return err
		}
	}
}

// swallowsLines reports whether a stray quotation mark has made one cell of
// several lines. Stray marks are harmless within a line, as in 5" disk, but a cell
// with a line break must be quoted properly.
func swallowsLines(cells []string, record string, separator rune) bool {
	if !slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
		return false
	}
	strict := newRecordReader(record, separator)
	strict.LazyQuotes = false
	_, err := strict.Read()
	return err != nil
}
