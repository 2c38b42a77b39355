package table

import "strings"

// sighting counts the cells of one kind, and remembers the first.
type sighting struct{ count, row int }

func (s *sighting) add(row int) {
	if s.count == 0 {
		s.row = row
	}
	s.count++
}

// markEvidence is what a column's cells say about its decimal mark.
type markEvidence struct {
	point, comma           sighting // numbers under that mark only, as 3.6 and 3,6
	maybePoint, maybeComma sighting // numbers under both, as 1.234 and 1,234
	both                   bool     // a number has both signs, as 1,234.5
}

// evidence looks at every step-th row of a column.
func (t *Table) evidence(column, step int) markEvidence {
	var e markEvidence
	for row := 0; row < t.Rows(); row += step {
		cell := t.cell(row, column)
		hasPoint := strings.Contains(cell, ".") || strings.Contains(cell, "．")
		hasComma := strings.Contains(cell, ",") || strings.Contains(cell, "，")
		if !hasPoint && !hasComma {
			continue
		}
		_, asPoint := parseNumber(cell, '.')
		_, asComma := parseNumber(cell, ',')
		switch {
		case asPoint && asComma && hasPoint:
			e.maybePoint.add(row)
		case asPoint && asComma:
			e.maybeComma.add(row)
		case asPoint:
			e.point.add(row)
		case asComma:
			e.comma.add(row)
		}
		e.both = e.both || hasPoint && hasComma && (asPoint || asComma)
	}
	return e
}

// commonMark returns the decimal mark that the columns of numbers show, or 0 if
// they show none or disagree.
func (t *Table) commonMark(step int) rune {
	point, comma := false, false
	for column, numeric := range t.numeric {
		if numeric {
			e := t.evidence(column, step)
			point, comma = point || e.point.count > 0, comma || e.comma.count > 0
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

// markOf returns a column's decimal mark. Its own numbers decide, then the other
// columns', then the kind of file; and where none of these can, the user must.
func (t *Table) markOf(column int) (rune, error) {
	workbook := t.Sheets != nil
	if t.chosenMark != 0 && !workbook {
		return t.chosenMark, nil
	}
	e := t.evidence(column, 1)
	mixed := func(odd, usual sighting) (rune, error) {
		if odd.count > usual.count {
			odd, usual = usual, odd
		}
		return 0, t.cellError("table.mixed_marks", odd.row, column, "example", clip(t.Cell(usual.row, column)))
	}
	ambiguous := func(s sighting) (rune, error) {
		return 0, t.cellError("table.ambiguous", s.row, column, "cause", ErrDecimal)
	}
	// A workbook stores its numbers with a point, so only text there can have a comma.
	switch {
	case workbook && e.comma.count+e.maybeComma.count == 0:
		return '.', nil
	case e.point.count > 0 && e.comma.count > 0:
		return mixed(e.comma, e.point)
	case workbook && e.maybePoint.count > 0 && !e.both && (e.comma.count > 0 || t.chosenMark == ','):
		return mixed(e.maybePoint, commoner(e.comma, e.maybeComma))
	case t.chosenMark != 0:
		return t.chosenMark, nil
	// One slip of the finger must not turn a column of decimals into thousands.
	case e.point.count > 0 && !e.both && e.maybeComma.count > e.point.count:
		return ambiguous(e.maybeComma)
	case e.comma.count > 0 && !e.both && e.maybePoint.count > e.comma.count:
		return ambiguous(e.maybePoint)
	case e.point.count > 0:
		return '.', nil
	case e.comma.count > 0:
		return ',', nil
	}

	shownElsewhere, separator := t.Options.Decimal, t.Options.Separator
	switch {
	case e.maybePoint.count > 0 && e.maybeComma.count > 0:
		return ambiguous(e.maybeComma)
	case e.maybeComma.count > 0 && shownElsewhere != 0 && !workbook:
		return shownElsewhere, nil
	case e.maybeComma.count > 0 && separator != ',':
		return ambiguous(e.maybeComma)
	case e.maybePoint.count > 0 && shownElsewhere == ',' && separator == ';':
		return ',', nil
	case e.maybePoint.count > 0 && (shownElsewhere == ',' || shownElsewhere == 0 && separator == ';'):
		return ambiguous(e.maybePoint)
	}
	return '.', nil
}

func commoner(a, b sighting) sighting {
	if a.count >= b.count {
		return a
	}
	return b
}
