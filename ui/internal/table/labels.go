package table

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// chunkLabels is a chunk as a list of its different cells.
type chunkLabels struct {
	texts           []string
	codes           []uint16 // each cell's index in texts
	missing, faulty []uint16 // the cells that are no label
}

func (c *chunk) asLabels(marks missingMarks) *chunkLabels {
	if kept := c.labels.Load(); kept != nil {
		return kept
	}
	read := &chunkLabels{codes: make([]uint16, len(c.ends))}
	codes := map[string]uint16{}
	for i := range read.codes {
		cell := c.cell(i)
		code, known := codes[cell]
		switch {
		case known:
		case marks.amongLabels(cell):
			read.missing = append(read.missing, uint16(i))
		case cell[0] == '#' && isSpreadsheetError(cell):
			read.faulty = append(read.faulty, uint16(i))
		default:
			code = uint16(len(read.texts))
			codes[cell], read.texts = code, append(read.texts, cell)
		}
		read.codes[i] = code
	}
	c.labels.Store(read)
	return read
}

// markMissingLabels checks a column of labels, and marks the rows where it has no value.
func (t *Table) markMissingLabels(column int, skip []bool) error {
	found := false
	for k, b := range t.blocks {
		read := b.chunks[column].asLabels(t.missing)
		for _, i := range read.faulty {
			switch row := t.starts[k] + int(i); {
			case b.rows[i].leftOut:
			case t.Cell(row, column) == uncalculated:
				return t.cellError("table.formula", row, column)
			default:
				return t.cellError("table.error_label", row, column)
			}
		}
		for _, i := range read.missing {
			skip[t.starts[k]+int(i)] = true
		}
		found = found || len(read.texts) > 0
	}
	if !found {
		return t.noValues(column)
	}
	return nil
}

// spelling is one way in which a label is written.
type spelling struct {
	name, key  string // as shown, and as compared
	count, row int    // how often it comes, and where first
}

// spellings returns a column's different cells in the rows used, and each such row's index among them.
func (t *Table) spellings(column int, skip []bool, used int) (spellings []spelling, labels []int, err error) {
	labels = make([]int, 0, used)
	index := map[string]int{}
	for k, b := range t.blocks {
		read := b.chunks[column].asLabels(t.missing)
		byCode := slices.Repeat([]int{-1}, len(read.texts))
		for i, code := range read.codes {
			row := t.starts[k] + i
			if skip[row] {
				continue
			}
			if byCode[code] < 0 {
				text := read.texts[code]
				if _, known := index[text]; !known {
					index[text] = len(spellings)
					spellings = append(spellings, spelling{name: strings.Clone(text), key: fold(text), row: row})
				}
				byCode[code] = index[text]
			}
			spellings[byCode[code]].count++
			labels = append(labels, byCode[code])
		}
		if len(spellings) > maxLabels {
			return nil, nil, i18n.NewError("table.too_many_labels", "file", t.Name,
				"column", clip(t.Columns[column]), "limit", maxLabels)
		}
	}
	return spellings, labels, nil
}

// factor reads a column as classes, in the rows that are not skipped.
func (t *Table) factor(column int, skip []bool, used int) (Factor, error) {
	spellings, labels, err := t.spellings(column, skip, used)
	if err != nil {
		return Factor{}, err
	}
	unifyWholeNumbers(spellings)

	usual := map[string]spelling{}
	for _, s := range spellings {
		if s.count > usual[s.key].count {
			usual[s.key] = s
		}
	}
	var classes []string
	keys := slices.Sorted(maps.Keys(usual))
	for _, key := range keys {
		bare := strings.TrimRight(key, ".,;")
		if twin, ok := usual[bare]; ok && bare != key {
			return Factor{}, t.cellError("table.near_label", usual[key].row, column, "example", clip(twin.name))
		}
		classes = append(classes, usual[key].name)
	}
	class := make([]int, len(spellings))
	for i, s := range spellings {
		class[i], _ = slices.BinarySearch(keys, s.key)
	}
	for i, label := range labels {
		labels[i] = class[label]
	}
	return Factor{labels, classes}, nil
}

// unifyWholeNumbers writes 1, 1.0 and 1E+00 alike, if every label is a whole
// number. A code with leading zeros, such as 007, is not one.
func unifyWholeNumbers(spellings []spelling) {
	var names []string
	for _, s := range spellings {
		x, ok := parseNumber(s.key, '.')
		if !ok {
			x, ok = parseNumber(s.key, ',')
		}
		formatted := strings.Trim(s.key, "0123456789+-−.,e") != "" || strings.HasSuffix(s.key, "-")
		if !ok || formatted || hasLeadingZero(s.key) || x != math.Trunc(x) || math.Abs(x) > 1e15 {
			return
		}
		names = append(names, strconv.FormatInt(int64(x), 10))
	}
	for i, name := range names {
		spellings[i].name, spellings[i].key = name, name
	}
}

func hasLeadingZero(cell string) bool { return len(cell) > 1 && cell[0] == '0' && isDigit(cell[1]) }
