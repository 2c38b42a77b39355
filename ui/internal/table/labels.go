package table

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// spelling is one way in which a label is written.
type spelling struct {
	sighting
	name, key string // as shown, and as compared
}

// labels reads a column as classes, and marks the rows where it has no value. It
// returns an index for each row that is not marked.
func (t *Table) labels(column int, missing []bool) (labels []int, classes []string, err error) {
	var spellings []spelling
	index, found := map[string]int{}, false
	for row := range t.Rows() {
		cell := t.cell(row, column)
		if Missing(cell) {
			missing[row] = true
			continue
		}
		if isSpreadsheetError(cell) && cell[0] == '#' {
			return nil, nil, t.cellError("table.error_label", row, column)
		}
		if found = true; missing[row] {
			continue
		}
		i, known := index[cell]
		if !known {
			if len(spellings) == maxLabels {
				return nil, nil, i18n.NewError("table.too_many_labels", "file", t.Name, "column", clip(t.Columns[column]), "limit", maxLabels)
			}
			i, index[cell] = len(spellings), len(spellings)
			spellings = append(spellings, spelling{name: strings.Clone(shown(cell)), key: fold(cell)})
		}
		spellings[i].add(row)
		labels = append(labels, i)
	}
	if !found {
		return nil, nil, t.noValues(column)
	}
	unifyWholeNumbers(spellings)

	usual := map[string]spelling{}
	for _, s := range spellings {
		if s.count > usual[s.key].count {
			usual[s.key] = s
		}
	}
	keys := slices.Sorted(maps.Keys(usual))
	for _, key := range keys {
		bare := strings.TrimRight(key, ".,;")
		if twin, ok := usual[bare]; ok && bare != key {
			return nil, nil, t.cellError("table.near_label", usual[key].row, column, "example", clip(twin.name))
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
	return labels, classes, nil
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
		code := len(s.key) > 1 && s.key[0] == '0' && isDigit(s.key[1])
		if !ok || code || x != math.Trunc(x) || math.Abs(x) > 1e15 || strings.Trim(s.key, "0123456789+-−.,e") != "" || strings.HasSuffix(s.key, "-") {
			return
		}
		names = append(names, strconv.FormatInt(int64(x), 10))
	}
	for i, name := range names {
		spellings[i].name, spellings[i].key = name, name
	}
}
