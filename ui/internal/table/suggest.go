package table

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// Names that mark a column as an identifier or as a year, in the form that [words] gives.
var (
	idName = regexp.MustCompile(
		`(^| )(id|uid|idx|code|zip)$|^(no|nr|#|row|rownames|index|case|subject|serial|unnamed: 0)$` +
			`|^(학번|순번|연번)$|(번호|코드)$`)
	camelID  = regexp.MustCompile(`\p{Ll}I[Dd]$`)
	yearName = regexp.MustCompile(`(^| )(year|yr)$|연도$|년도$`)
)

// profile is a look at a column, from rows spread over the table.
type profile struct {
	values, levels int       // cells that are not missing, and different ones among them
	numbers        []float64 // the cells that are numbers
	whole          bool      // all the numbers are whole
	counts         bool      // the numbers rise by one from row to row
	padded         bool      // a number has a leading zero
}

func (t *Table) profile(column int) profile {
	p := profile{whole: true, counts: true}
	seen := map[string]bool{}
	offset := 0.0
	for _, row := range t.sampledRows() {
		cell := t.Cell(row, column)
		if t.missing.amongLabels(cell) {
			continue
		}
		p.values++
		seen[strings.ToLower(cell)] = true
		x, ok := t.formats[column].read(cell)
		if !ok {
			continue
		}
		if p.numbers == nil {
			offset = x - float64(row)
		}
		p.numbers = append(p.numbers, x)
		p.whole = p.whole && x == math.Trunc(x)
		p.counts = p.counts && x-float64(row) == offset
		p.padded = p.padded || hasLeadingZero(cell)
	}
	p.levels = len(seen)
	p.counts = p.counts && p.whole && len(p.numbers) > 2
	return p
}

func (t *Table) isNamedID(column int) bool {
	return idName.MatchString(words(t.Columns[column])) || camelID.MatchString(t.Columns[column])
}

// ranked returns the columns by rising rank, without those whose rank is negative.
func (t *Table) ranked(rank func(column int) int) []int {
	var columns []int
	ranks := make([]int, len(t.Columns))
	for column := range ranks {
		ranks[column] = rank(column)
		if ranks[column] >= 0 {
			columns = append(columns, column)
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return ranks[a] - ranks[b] })
	return columns
}

// Measurements returns every column of numbers or dates, the best default first:
// measurements in the table's order, then codes of two values, then years and
// dates, then row numbers, and last identifiers, constants and empty columns.
func (t *Table) Measurements() []int { return t.ranked(t.measurementRank) }

// IsMeasurement reports whether a column is among the best of [Table.Measurements].
func (t *Table) IsMeasurement(column int) bool { return t.measurementRank(column) == 0 }

func (t *Table) measurementRank(column int) int {
	if !t.Numeric(column) {
		return -1
	}
	p := t.profile(column)
	years := len(p.numbers) > 0 && slices.Min(p.numbers) >= 1900 && slices.Max(p.numbers) <= 2100
	switch {
	case t.Kind(column) == Date:
		return 2
	case p.levels == 0 || p.levels == 1 && p.values > 1 || p.whole && (p.padded || t.isNamedID(column)):
		return 4
	case p.whole && (years || yearName.MatchString(words(t.Columns[column]))):
		return 2
	case p.counts:
		return 3
	case p.whole && p.levels == 2 && p.values > 4:
		return 1
	}
	return 0
}

// Categories returns the columns that suit as classes, the best first: labels with
// up to 10 classes, whole numbers with two values, whole numbers with up to 10,
// and labels with up to 50. In each of them some value comes twice.
func (t *Table) Categories() []int {
	const few, many = 10, 50
	return t.ranked(func(column int) int {
		p, kind := t.profile(column), t.Kind(column)
		switch {
		case p.levels < 2 || p.levels == p.values && p.levels > 2:
			return -1
		case kind == Label && p.levels <= few:
			return 0
		case kind == Number && p.whole && p.levels == 2:
			return 1
		case kind == Number && p.whole && p.levels <= few:
			return 2
		case kind == Label && p.levels <= many:
			return 3
		}
		return -1
	})
}
