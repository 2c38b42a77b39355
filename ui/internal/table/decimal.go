package table

import (
	"slices"
	"strings"
)

// markEvidence counts what a column's cells say about its decimal mark.
type markEvidence struct {
	point, comma           int  // numbers under that mark only, as 3.6 and 3,6
	maybePoint, maybeComma int  // numbers under both, as 1.234 and 1,234
	both                   bool // a number has both signs, as 1,234.5
}

func hasPoint(text string) bool { return strings.Contains(text, ".") || strings.Contains(text, "．") }
func hasComma(text string) bool { return strings.Contains(text, ",") || strings.Contains(text, "，") }

// isAmbiguousNumber reports whether a cell is two different numbers under the two marks.
func isAmbiguousNumber(cell string) bool {
	withPoint, pointOK := parseNumber(cell, '.')
	withComma, commaOK := parseNumber(cell, ',')
	return pointOK && commaOK && withPoint != withComma
}

func (e *markEvidence) add(cell string) {
	// Most cells are digits around one mark, which cannot be parting thousands.
	unsigned := strings.TrimPrefix(cell, "-")
	at := strings.IndexAny(unsigned, ".,")
	if at > 0 && len(unsigned)-at != len(",000") && allDigits(unsigned[:at]) && allDigits(unsigned[at+1:]) {
		if unsigned[at] == '.' {
			e.point++
		} else {
			e.comma++
		}
		return
	}
	point, comma := hasPoint(cell), hasComma(cell)
	if !point && !comma {
		return
	}
	_, asPoint := parseNumber(cell, '.')
	_, asComma := parseNumber(cell, ',')
	switch {
	case asPoint && asComma && point:
		e.maybePoint++
	case asPoint && asComma:
		e.maybeComma++
	case asPoint:
		e.point++
	case asComma:
		e.comma++
	}
	e.both = e.both || point && comma && (asPoint || asComma)
}

func (t *Table) evidence(column int, rows []int) markEvidence {
	var e markEvidence
	for _, row := range rows {
		if cell := t.Cell(row, column); !t.missing.has(cell) {
			e.add(cell)
		}
	}
	return e
}

// commonMark returns the decimal mark that the columns of numbers show, or 0 if
// they show none or disagree.
func (t *Table) commonMark() rune {
	point, comma := false, false
	for column := range t.Columns {
		if t.Kind(column) == Number {
			e := t.evidence(column, t.sampledRows())
			point, comma = point || e.point > 0, comma || e.comma > 0
		}
	}
	switch {
	case point == comma:
		return 0
	case point:
		return '.'
	}
	return ','
}

// usualMark returns the decimal mark for a new column.
func (t *Table) usualMark() rune {
	if slices.Contains(t.formats, format{kind: Number, mark: ','}) {
		return ','
	}
	return '.'
}

// markClues are what speaks for a decimal mark, besides a column's own cells.
type markClues struct {
	chosen    rune // by the user, or 0
	elsewhere rune // shown by the other columns, or 0
	separator rune
	workbook  bool
}

// findMark returns a column's decimal mark. Its own numbers decide, then the other
// columns', then the kind of file. Where none of these can, it returns 0.
func (t *Table) findMark(column int, clues markClues) rune {
	if clues.chosen != 0 && !clues.workbook {
		return clues.chosen
	}
	commas := slices.ContainsFunc(t.blocks, func(b *block) bool { return hasComma(b.chunks[column].text) })
	if !commas && (clues.workbook || clues.elsewhere != ',' && clues.separator != ';') {
		return '.'
	}
	e := t.evidence(column, indices(t.rows))
	// A workbook stores its numbers with a point, so only text there can have a comma.
	switch {
	case clues.workbook && e.comma+e.maybeComma == 0:
		return '.'
	case clues.workbook && e.maybePoint > 0 && !e.both && e.comma > 0:
		return '.'
	case clues.workbook && e.maybePoint > 0 && !e.both && clues.chosen == ',':
		return 0
	case clues.chosen != 0:
		return clues.chosen
	case e.point+e.comma > 0:
		return e.ownMark()
	}
	return e.markFrom(clues)
}

// ownMark returns the commoner mark, under which cells with the other one are refused.
func (e markEvidence) ownMark() rune {
	switch {
	// One slip of the finger must not turn a column of decimals into thousands.
	case !e.both && (e.comma == 0 && e.maybeComma > e.point || e.point == 0 && e.maybePoint > e.comma):
		return 0
	case !e.both && e.point > 0 && e.comma > 0 && e.point+e.maybePoint < e.comma+e.maybeComma:
		return ','
	case !e.both && e.point > 0, e.point >= e.comma:
		return '.'
	}
	return ','
}

// markFrom serves a column in which every number can be read under both marks.
func (e markEvidence) markFrom(clues markClues) rune {
	switch {
	case e.maybePoint > 0 && e.maybeComma > 0:
		return 0
	case e.maybeComma > 0 && clues.elsewhere != 0 && !clues.workbook:
		return clues.elsewhere
	case e.maybeComma > 0 && clues.separator != ',':
		return 0
	case clues.elsewhere == ',' && (clues.separator == ';' || e.maybePoint == 0):
		return ','
	case e.maybePoint > 0 && (clues.elsewhere == ',' || clues.elsewhere == 0 && clues.separator == ';'):
		return 0
	}
	return '.'
}
