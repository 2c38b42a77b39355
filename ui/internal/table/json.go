package table

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// savedTable is a table in a saved file. Its long lists are single strings, so
// that they stay on one line and can be counted before any memory is spent on them.
type savedTable struct {
	Name    string `json:"name"`
	Rows    int    `json:"rows"`
	Missing string `json:"missing,omitempty"`  // the added marks, written as cells are
	Lines   string `json:"lines,omitempty"`    // the rows' numbers in their file, as "2-40,42"
	LeftOut string `json:"left_out,omitempty"` // rows counted from 1, as "3,7-9"
	// Each row's number of cells in its file where that was not FileWidth, and else 0.
	Misfits   string `json:"misfits,omitempty"`
	FileWidth int    `json:"file_width,omitempty"`
}

type savedColumn struct {
	Name      string    `json:"name"`
	Kind      string    `json:"kind"`
	Decimal   string    `json:"decimal,omitempty"` // a point if empty
	DateOrder DateOrder `json:"date_order,omitempty"`
	Cells     string    `json:"cells"` // with | between them; within one, \p stands for | and \\ for \
}

var (
	kindNames = []string{Number: "number", Label: "label", Date: "date"}
	markNames = map[rune]string{'.': "", ',': "comma", 0: "unknown"}

	escaper   = strings.NewReplacer(`\`, `\\`, `|`, `\p`)
	unescaper = strings.NewReplacer(`\\`, `\`, `\p`, `|`)
)

func joinCells(n int, cell func(i int) string) string {
	var text strings.Builder
	for i := range n {
		if i > 0 {
			text.WriteByte('|')
		}
		text.WriteString(escaper.Replace(cell(i)))
	}
	return text.String()
}

// cutCell takes the first cell off what joinCells wrote.
func cutCell(text string) (cell, rest string) {
	cell, rest, _ = strings.Cut(text, "|")
	if strings.Contains(cell, `\`) {
		cell = unescaper.Replace(cell)
	}
	return cell, rest
}

// joinRuns writes whole numbers as "3,7-9".
func joinRuns(numbers []int) string {
	var runs []string
	for first := 0; first < len(numbers); {
		last := first
		for last+1 < len(numbers) && numbers[last+1] == numbers[last]+1 {
			last++
		}
		run := strconv.Itoa(numbers[first])
		if last > first {
			run += "-" + strconv.Itoa(numbers[last])
		}
		runs, first = append(runs, run), last+1
	}
	return strings.Join(runs, ",")
}

// splitRuns reads what joinRuns wrote: at most count numbers, from least to greatest.
func splitRuns(text string, count, least, greatest int) (numbers []int, ok bool) {
	if text == "" {
		return nil, true
	}
	for run := range strings.SplitSeq(text, ",") {
		from, to, isRun := strings.Cut(run, "-")
		if !isRun {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		inOrder := least <= first && first <= last && last <= greatest
		if firstErr != nil || lastErr != nil || !inOrder || last-first >= count-len(numbers) {
			return nil, false
		}
		for i := range last - first + 1 {
			numbers = append(numbers, first+i)
		}
	}
	return numbers, true
}

// MarshalJSON writes the whole table, column by column.
func (t *Table) MarshalJSON() ([]byte, error) {
	var lines, leftOut, misfits []int
	for row := range t.rows {
		info := t.info(row)
		if t.lastLine > 0 {
			lines = append(lines, int(info.line))
		}
		if info.leftOut {
			leftOut = append(leftOut, row+1)
		}
		if t.fileWidth > 0 {
			misfits = append(misfits, int(info.misfit))
		}
	}
	columns := make([]savedColumn, len(t.Columns))
	for column, f := range t.formats {
		columns[column] = savedColumn{
			Name: t.Columns[column], Kind: kindNames[f.kind], Decimal: markNames[f.mark], DateOrder: f.order,
			Cells: joinCells(t.rows, func(row int) string { return t.Cell(row, column) }),
		}
	}
	return json.Marshal(struct {
		savedTable
		Columns []savedColumn `json:"columns"`
	}{savedTable{
		Name: t.Name, Rows: t.rows, Missing: joinCells(len(t.missing), func(i int) string { return t.missing[i] }),
		Lines: joinRuns(lines), LeftOut: joinRuns(leftOut), Misfits: joinRuns(misfits), FileWidth: t.fileWidth,
	}, columns})
}

// UnmarshalJSON reads and checks what [Table.MarshalJSON] wrote. It is the one
// method that changes its table, which must not be in use yet.
func (t *Table) UnmarshalJSON(data []byte) error {
	var saved struct {
		savedTable
		Columns [MaxColumns + 1]*savedColumn `json:"columns"` // an array drops what is past its end
	}
	if err := json.Unmarshal(data, &saved); err != nil {
		return saved.damaged("JSON", "cause", err)
	}
	count := slices.Index(saved.Columns[:], nil)
	if count < 0 {
		return tooManyColumns(clip(saved.Name))
	}
	if slices.ContainsFunc(saved.Columns[count:], func(c *savedColumn) bool { return c != nil }) {
		return saved.damaged("columns")
	}
	read, err := saved.table(saved.Columns[:count])
	if err != nil {
		return err
	}
	*t = *read
	return nil
}

func (s savedTable) damaged(part string, more ...any) error {
	return i18n.NewError("table.damaged_saved", append([]any{"file", clip(s.Name), "part", part}, more...)...)
}

func (s savedTable) table(columns []*savedColumn) (*Table, error) {
	if s.Rows > MaxRows {
		return nil, tooManyRows(clip(s.Name))
	}
	t := &Table{Name: s.Name, fileWidth: s.FileWidth}
	for i, c := range columns {
		cells := strings.Count(c.Cells, "|") + 1
		if cells > MaxRows {
			return nil, tooManyRows(clip(s.Name))
		}
		f, ok := c.format()
		if !ok || cells != s.Rows && (s.Rows != 0 || c.Cells != "") {
			return nil, s.damaged(fmt.Sprintf("columns[%d]", i))
		}
		t.Columns, t.formats = append(t.Columns, c.Name), append(t.formats, f)
	}
	for rest := s.Missing; rest != ""; {
		if len(t.missing) == maxMissingMarks {
			return nil, s.damaged("missing")
		}
		var mark string
		mark, rest = cutCell(rest)
		t.missing = append(t.missing, mark)
	}
	rows, err := s.rowInfos()
	if err != nil {
		return nil, err
	}
	for _, info := range rows {
		t.lastLine = max(t.lastLine, int(info.line))
	}
	t.fill(s.Rows, func(row int) rowInfo { return rows[row] }, func(_, column int) (cell string) {
		cell, columns[column].Cells = cutCell(columns[column].Cells)
		return cell
	})
	return t, nil
}

func (c *savedColumn) format() (format, bool) {
	kind := slices.Index(kindNames, c.Kind)
	ordered := c.DateOrder == "" || slices.Contains(DateOrders, c.DateOrder)
	for mark, name := range markNames {
		if name == c.Decimal {
			return format{Kind(kind), mark, c.DateOrder}, kind >= 0 && ordered
		}
	}
	return format{}, false
}

func (s savedTable) rowInfos() ([]rowInfo, error) {
	if s.Rows < 0 {
		return nil, s.damaged("rows")
	}
	lines, ok := splitRuns(s.Lines, s.Rows, 1, math.MaxInt32)
	if !ok || lines != nil && len(lines) != s.Rows {
		return nil, s.damaged("lines")
	}
	leftOut, ok := splitRuns(s.LeftOut, s.Rows, 1, s.Rows)
	if !ok {
		return nil, s.damaged("left_out")
	}
	misfits, ok := splitRuns(s.Misfits, s.Rows, 0, math.MaxUint16)
	if !ok || s.FileWidth < 0 || misfits != nil && (len(misfits) != s.Rows || s.FileWidth == 0) {
		return nil, s.damaged("misfits")
	}
	rows := make([]rowInfo, s.Rows)
	for row, line := range lines {
		rows[row].line = uint32(line)
	}
	for _, number := range leftOut {
		rows[number-1].leftOut = true
	}
	for row, cells := range misfits {
		rows[row].misfit = uint16(cells)
	}
	return rows, nil
}
