package table

import (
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
	if r.options.Separator == 0 {
		r.options.Separator = declared
	}
	sample := firstLines(text)
	if r.options.Separator == 0 {
		r.options.Separator = findSeparator(sample)
	}
	separator := r.options.Separator
	if separator == ' ' {
		if hasWideGaps(sample) {
			text, separator = tabsForWideGaps(text), '\t'
		} else {
			text = strings.ReplaceAll(text, "\t", " ")
		}
	}
	g, err := r.split(text, separator)
	if err != nil {
		return nil, err
	}
	r.options.Sheet = ""
	return r.arrange(g, nil)
}

// checkLines refuses text that is past a limit, where its lines alone show that.
func (r reader) checkLines(text string) error {
	number, rows := 0, 0
	for line := range strings.Lines(text) {
		number++
		if len(line) > maxLine {
			return i18n.NewError("table.long_line", "file", r.name, "row", strconv.Itoa(number), "limit", MaxColumns)
		}
		if strings.TrimLeft(line, " \t\n,;|") != "" {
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

// split cuts text into cells.
func (r reader) split(text string, separator rune) (*grid, error) {
	g := new(grid)
	g.text.Grow(len(text))
	if separator != ' ' { // growing step by step would double the peak of memory
		g.ends = make([]uint32, 0, min(len(text)/2, strings.Count(text, string(separator))+strings.Count(text, "\n"))+1)
	}
	records := newRecordReader(text, separator)
	for count := 0; ; count++ {
		start := records.InputOffset()
		if count%checkEvery == 0 {
			if err := r.ctx.Err(); err != nil {
				return nil, err
			}
			r.progress(float64(start) / float64(len(text)+1))
		}
		cells, err := records.Read()
		if errors.Is(err, io.EOF) {
			return g, nil
		}
		if err != nil {
			return nil, unreadable(r.name, err)
		}
		line, _ := records.FieldPos(0)
		if swallowsLines(cells, text[start:records.InputOffset()], separator) {
			return nil, i18n.NewError("table.open_quote", "file", r.name, "row", strconv.Itoa(line), "cause", ErrLayout)
		}
		if strings.HasPrefix(cells[0], "```") { // the fence around a table copied from Markdown
			continue
		}
		if separator == ' ' && cells[len(cells)-1] == "" && !strings.HasSuffix(trim(text[start:records.InputOffset()]), `"`) {
			cells = cells[:len(cells)-1] // spaces at the end of the line
		}
		if err := g.add(r.name, line, cells); err != nil {
			return nil, err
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
