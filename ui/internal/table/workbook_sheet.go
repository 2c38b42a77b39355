package table

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// uncalculated is the text of a formula's cell for which the file has no result.
const uncalculated = "#FORMULA!"

// maxSheetColumns is Excel's own limit.
const maxSheetColumns = 16384

var errBadCell = errors.New("table: a cell's place or value is not valid")

// sheetReader turns one sheet into a grid of text.
type sheetReader struct {
	*workbook
	distrustResults bool // of formulas

	grid                      *grid
	hidden                    []int // lines
	merges                    []merge
	zeroResults, otherResults int

	line     int // the row being read
	isHidden bool
	cells    []string
}

// merge is the first column of cells that are merged over several rows.
type merge struct{ column, top, bottom int }

func (s *sheetReader) read(name string) error {
	s.grid = new(grid)
	rows, whole := 0, false
	err := s.walk(name, func(e element) error {
		whole = true
		switch e.Name.Local {
		case "row":
			if rows%checkEvery == 0 {
				size := s.parts[name].UncompressedSize64
				s.shown = max(s.shown, float64(e.decoder.InputOffset())/float64(size+1))
				s.progress(min(s.shown, 0.99))
			}
			rows++
			return s.startRow(e)
		case "c":
			return s.readCell(e)
		case "mergeCell":
			first, last, _ := strings.Cut(e.attribute("ref"), ":")
			column, top := cellPlace(first)
			_, bottom := cellPlace(last)
			if column >= 0 && bottom > top {
				s.merges = append(s.merges, merge{column, top, bottom})
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if !whole {
		return s.damaged(nil)
	}
	return s.endRow()
}

// cellPlace returns the column, from 0, and the row of a name such as B7. The column is -1 if there is none.
func cellPlace(name string) (column, row int) {
	for name != "" && 'A' <= name[0] && name[0] <= 'Z' {
		column, name = 26*column+int(name[0]-'A')+1, name[1:]
		if column > maxSheetColumns {
			return -1, 0
		}
	}
	row, _ = strconv.Atoi(name)
	return column - 1, row
}

func (s *sheetReader) startRow(e element) error {
	if err := s.endRow(); err != nil {
		return err
	}
	line, err := strconv.Atoi(e.attribute("r"))
	if err != nil || line == 0 {
		line = s.line + 1
	}
	if line <= s.line || line > math.MaxInt32 {
		return errBadCell
	}
	s.line, s.isHidden = line, e.isSet("hidden")
	return nil
}

func (s *sheetReader) endRow() error {
	cells := s.cells
	s.cells = s.cells[:0]
	if !s.options.hasRow(s.line) && !s.options.mayBeHeader(s.line) {
		return nil
	}
	before := len(s.grid.rows)
	if err := s.add(s.grid, s.line, cells); err != nil {
		return err
	}
	if s.isHidden && len(s.grid.rows) > before {
		s.hidden = append(s.hidden, s.line)
	}
	return nil
}

func (s *sheetReader) add(g *grid, line int, cells []string) error {
	size := g.bytes()
	for _, cell := range cells {
		size += len(cell)
	}
	if size > maxUnpacked { // one shared text can fill any number of cells
		return s.tooLargeUnpacked()
	}
	return g.add(s.name, line, cells)
}

func (s *sheetReader) readCell(e element) error {
	column := len(s.cells)
	if name := e.attribute("r"); name != "" {
		column, _ = cellPlace(strings.ToUpper(name))
	}
	if column < 0 || column >= maxSheetColumns || s.line == 0 {
		return errBadCell
	}
	c, err := e.read()
	if err != nil {
		return err
	}
	text, err := s.cellText(e, c)
	s.cells = withCell(s.cells, column, text)
	return err
}

// withCell sets a cell of a row, which grows if need be.
func withCell(cells []string, column int, text string) []string {
	for len(cells) <= column {
		cells = append(cells, "")
	}
	cells[column] = text
	return cells
}

// cellText returns a cell's stored value as a CSV file would have it.
func (s *sheetReader) cellText(e element, c content) (string, error) {
	kind := e.attribute("t")
	switch {
	case !c.formula:
	case s.distrustResults || c.text == "" && kind != "str":
		return uncalculated, nil
	case c.text == "0":
		s.zeroResults++
	default:
		s.otherResults++
	}
	switch {
	case c.text == "":
	case kind == "s":
		index, err := strconv.Atoi(trim(c.text))
		if err != nil || index < 0 || index >= len(s.sharedTexts) {
			return "", errBadCell
		}
		return s.sharedTexts[index], nil
	case kind == "b":
		if truth, err := strconv.ParseBool(c.text); err == nil {
			return strings.ToUpper(strconv.FormatBool(truth)), nil
		}
	case kind == "d":
		if days, ok := parseDate(c.text, YearFirst); ok {
			return formatDate(days), nil
		}
	case kind == "n" || kind == "":
		if x, err := strconv.ParseFloat(c.text, 64); err == nil {
			return s.numberText(x, e.attribute("s"), c.text), nil
		}
	}
	return c.text, nil
}

// numberText writes a stored number, as a date if its style shows it as one.
func (s *sheetReader) numberText(x float64, style, stored string) string {
	const millisecondsPerDay = 86_400_000
	index, _ := strconv.Atoi(cmp.Or(style, "0"))
	if index >= 0 && index < len(s.dateStyles) && s.dateStyles[index] {
		if days := x - s.epoch; firstDay <= days && days < lastDay {
			return writeDate(time.UnixMilli(int64(math.Round(days * millisecondsPerDay))))
		}
	}
	if len(stored) < 16 || allDigits(stored) {
		return stored
	}
	return formatNumber(x) // Excel stores 1.1 as 1.1000000000000001
}

// fillMerged repeats the value of cells that are merged downwards in each of their
// rows. It returns the lines that it has filled.
func (s *sheetReader) fillMerged() (lines []int, err error) {
	if len(s.merges) == 0 {
		return nil, nil
	}
	slices.SortFunc(s.merges, func(a, b merge) int { return a.top - b.top })
	old, filled := s.grid, new(grid)
	// By column, the text of the latest merge and its last line.
	texts, bottoms := make([]string, old.widest(0, len(old.rows))), make([]int, maxSheetColumns)
	var cells []string
	for row := range old.rows {
		line := old.line(row)
		for ; len(s.merges) > 0 && s.merges[0].top <= line; s.merges = s.merges[1:] {
			if m := s.merges[0]; m.top == line && old.cell(row, m.column) != "" {
				texts[m.column], bottoms[m.column] = old.cell(row, m.column), m.bottom
			}
		}
		cells = cells[:0]
		for column, text := range texts {
			cell := old.cell(row, column)
			if cell == "" && line <= bottoms[column] {
				cell = text
				lines = appendNew(lines, line)
			}
			cells = append(cells, cell)
		}
		if err := s.add(filled, line, cells); err != nil {
			return nil, err
		}
	}
	s.grid = filled
	return lines, nil
}

// appendNew appends a number unless the list ends with it.
func appendNew(numbers []int, n int) []int {
	if len(numbers) > 0 && numbers[len(numbers)-1] == n {
		return numbers
	}
	return append(numbers, n)
}
