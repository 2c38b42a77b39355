package table

import (
	"slices"
	"strconv"
	"strings"
)

// survey is a look at the top of a grid, from which its header is found.
type survey struct {
	*grid
	start, size int    // the rows looked at are [start, size)
	usual       int    // the commonest number of filled cells in a row of data
	kinds       []Kind // by column
	numeric     []bool // by column: it holds numbers or dates
	aligned     bool   // spaces part the cells, so a title's words are cells too
}

func newSurvey(g *grid, start int, aligned bool) survey {
	s := survey{grid: g, start: start, size: min(len(g.rows), start+sampleRows), aligned: aligned}
	from := (start + s.size) / 2 // titles may fill the first half
	s.usual, _ = commonest(from, s.size, g.filled)
	for column := range g.widest(0, s.size) {
		kind := g.kind(column, from, s.size)
		s.kinds, s.numeric = append(s.kinds, kind), append(s.numeric, kind != Label)
	}
	return s
}

func (s survey) hasNumbers() bool { return slices.Contains(s.numeric, true) }

// headerOfChosenRows returns the nearest row of names at or above the first chosen
// row, or -1. In a table without numbers every row looks like one, so it takes the topmost.
func (s survey) headerOfChosenRows() int {
	fields, _ := commonest(s.start, s.size, s.fields)
	header := -1
	for row := range s.start + 1 {
		numbers, texts := s.count(row)
		fits := s.filled(row) >= s.usual-1 && !s.isTitle(row) && (!s.aligned || s.fields(row) >= fields-1)
		switch {
		case !fits:
		case !s.hasNumbers() && row < s.start && !s.hasRecurringLabel(row):
			return row
		case numbers > 0 || texts == 0 || s.hasOnlySpoiltNumbers(row):
		case header < 0 || row > header+1 || !s.isUnits(row):
			header = row
		}
	}
	return header
}

// findHeader returns the header's row, or -1, and the first row after the header or the titles.
func (s survey) findHeader() (header, next int) {
	if s.hasNumbers() {
		header = s.headerAboveNumbers()
	} else {
		header = s.headerAboveLabels()
	}
	if header >= 0 {
		return header, header + 1
	}
	for next < s.size-1 && s.isTitle(next) {
		next++
	}
	return -1, next
}

// count returns how many numbers or dates, and how many words, a row has in the columns of such.
func (s survey) count(row int) (numbers, texts int) {
	for column, numeric := range s.numeric {
		switch cell := s.cell(row, column); {
		case !numeric || s.missing.amongNumbers(cell):
		case IsNumber(cell) || s.kinds[column] == Date && isDate(cell):
			numbers++
		default:
			texts++
		}
	}
	return numbers, texts
}

// headerAboveNumbers picks, among the rows of words above the first full row of
// numbers, the fullest; of equals the lowest, unless that gives units or is data with a typo.
func (s survey) headerAboveNumbers() int {
	header, rank := -1, 0
	for row := range s.size {
		numbers, texts := s.count(row)
		filled := min(s.filled(row), s.usual)
		if numbers > 0 && texts == 0 && filled == s.usual && !s.isPreamble(row) {
			if s.isRowOfYears(row) && rank < s.usual {
				return row
			}
			break
		}
		if numbers > 0 && !s.namesNumberedColumns(row) || texts == 0 || s.isTitle(row) || filled < rank {
			continue
		}
		lead, _ := s.lead(row)
		spoilt, recurring := s.hasOnlySpoiltNumbers(row), s.hasRecurringLabel(row)
		units := row == header+1 && !s.gapAbove(row) && s.isUnits(row)
		switch {
		case header >= 0 && filled == rank && (numbers > 0 || spoilt || recurring || units):
		case header < 0 && spoilt && (recurring || s.usual == 1 && isDigit(lead[0])):
		default:
			header, rank = row, filled
		}
	}
	return header
}

// isPreamble reports whether a row such as "Year,2024" only looks like data: it
// starts with a word, and soon an empty line and a full row of names follow.
func (s survey) isPreamble(row int) bool {
	const mostRows = 10
	for below := row + 1; below < min(s.size-1, mostRows); below++ {
		if lead, _ := s.lead(below - 1); IsNumber(lead) || s.hasRecurringLabel(below-1) {
			return false
		}
		if s.gapAbove(below) {
			numbers, texts := s.count(below)
			return numbers == 0 && texts > 0 && s.filled(below) >= s.usual && !s.hasOnlySpoiltNumbers(below)
		}
	}
	return false
}

// headerAboveLabels serves a table without numbers. Its header is the first full
// row, unless the words there come again below, as the labels H and T do.
func (s survey) headerAboveLabels() int {
	for row := range s.size {
		lead, _ := s.lead(row)
		titled := row+1 < s.size && (lead[0] == '#' || s.gapAbove(row+1)) && !s.hasRecurringLabel(row+1)
		switch {
		case s.isTitle(row):
		case s.hasRecurringLabel(row):
			return -1
		case !titled:
			return row
		}
	}
	return -1
}

// isTitle reports whether a row is a line of prose, not a row of the table.
func (s survey) isTitle(row int) bool {
	lead, column := s.lead(row)
	if IsNumber(lead) || s.missing.amongNumbers(lead) || s.kinds[column] == Date && isDate(lead) {
		return false
	}
	if numbers, _ := s.count(row); s.aligned && s.filled(row) > s.usual && numbers == 0 {
		return true
	}
	if s.usual < 2 || s.filled(row) > 1 || row+1 == s.size {
		return false
	}
	// One name over two columns is a header if the first holds row names.
	below, belowColumn := s.lead(row + 1)
	overRowNames := s.usual == 2 && (column > belowColumn || s.aligned && below == "1")
	slip := s.numeric[column] && isSpoiltNumber(lead) && !strings.ContainsFunc(lead, isBlank)
	return !overRowNames && !slip && !s.hasRecurringLabel(row)
}

// hasOnlySpoiltNumbers reports whether none of a row's cells in the columns of
// numbers looks like a name.
func (s survey) hasOnlySpoiltNumbers(row int) bool {
	for column, numeric := range s.numeric {
		if cell := s.cell(row, column); numeric && !isSpoiltNumber(cell) && !s.missing.amongNumbers(cell) {
			return false
		}
	}
	return true
}

// hasRecurringLabel reports whether one of a row's labels comes again in its column.
func (s survey) hasRecurringLabel(row int) bool {
	for column, numeric := range s.numeric {
		cell := s.cell(row, column)
		if numeric || cell == "" {
			continue
		}
		for below := row + 1; below < s.size; below++ {
			if strings.EqualFold(cell, s.cell(below, column)) {
				return true
			}
		}
	}
	return false
}

// isSpoiltNumber reports whether a cell was meant as a number, as "3.6o", "about 66" or "#DIV/0!".
func isSpoiltNumber(cell string) bool {
	bare := strings.TrimLeft(cell, "+-−.<>~≈ ")
	startsWithDigit := bare != "" && isDigit(bare[0])
	return startsWithDigit || slices.ContainsFunc(strings.Fields(cell), IsNumber) || isSpreadsheetError(cell)
}

var spreadsheetErrors = []string{
	"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", uncalculated, "Inf", "-Inf", "Infinity",
}

func isSpreadsheetError(cell string) bool { return equalsAny(cell, spreadsheetErrors) }

// isRowOfYears reports whether a row's numbers are rising years, unlike those of the next row.
func (s survey) isRowOfYears(row int) bool {
	years := func(row int) (count int) {
		last := 1899
		for column, numeric := range s.numeric {
			year, err := strconv.Atoi(s.cell(row, column))
			if numeric && (err != nil || year <= last || year > 2100) {
				return 0
			}
			if numeric {
				last, count = year, count+1
			}
		}
		return count
	}
	return row+1 < s.size && !s.numeric[0] && !s.hasRecurringLabel(row) && years(row) > 1 && years(row+1) == 0
}

// namesNumberedColumns reports whether a row has more proper names than numbers,
// as the header age, height, 2020 does.
func (s survey) namesNumberedColumns(row int) bool {
	numbers, texts := s.count(row)
	return texts > numbers && !s.hasOnlySpoiltNumbers(row) && !s.hasRecurringLabel(row)
}
