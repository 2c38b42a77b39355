package table

import (
	"slices"
	"strings"
)

// sampleRows is the number of rows from which a file's layout is judged.
const sampleRows = 200

// firstLines returns the start of the text, as far as the layout is judged from it.
func firstLines(text string) string {
	end, count := 0, 0
	for line := range strings.Lines(text) {
		end += len(line)
		if trim(line) != "" {
			count++
		}
		if count == sampleRows || end > maxLine {
			break
		}
	}
	return text[:end]
}

// trial is what one separator makes of a sample.
type trial struct {
	records [][]string
	splits  bool // most records have several cells
	agree   int  // records that have the commonest number of cells, if that is several
	width   int  // that number
	numbers int  // cells that are numbers, in the records with several cells
}

func try(sample string, separator rune) trial {
	var t trial
	if separator == ' ' {
		sample = strings.ReplaceAll(sample, "\t", " ")
	}
	records := newRecordReader(sample, separator)
	records.ReuseRecord = false
	for cells, err := records.Read(); err == nil; cells, err = records.Read() {
		if separator == ' ' {
			cells = slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
		}
		if trim(strings.Join(cells, "")) != "" {
			t.records = append(t.records, cells)
		}
	}
	n, split, splitLate := len(t.records), 0, 0
	for i, cells := range t.records {
		if len(cells) < 2 {
			continue
		}
		split++
		if i >= n/2 {
			splitLate++
		}
		for _, cell := range cells {
			if IsNumber(trim(cell)) {
				t.numbers++
			}
		}
	}
	t.splits = 2*split > n || 2*splitLate > n-n/2 // titles may fill the first half
	width, count := commonest(0, n, func(i int) int { return len(t.records[i]) })
	if width > 1 {
		t.width, t.agree = width, count
	}
	return t
}

// findSeparator returns the first of the Separators that splits most lines, unless
// a later sign gives rows as regular and more numbers. The order settles 3,6;79,
// which a comma would split too. Spaces count only where no sign does. A single
// column counts as separated by tabs, unless it is plainly CSV.
func findSeparator(sample string) rune {
	found, best := '\t', trial{}
	for _, separator := range Separators[:len(Separators)-1] {
		t := try(sample, separator)
		moreNumbers := t.agree >= best.agree && t.numbers > best.numbers
		moreRegular := best.numbers == 0 && t.agree > best.agree
		if t.splits && (!best.splits || moreNumbers || moreRegular) {
			found, best = separator, t
		}
	}
	spaces := try(sample, ' ')
	isTable := spaces.splits && (spaces.numbers > 0 || isAligned(sample, spaces)) && !isColumnOfPhrases(spaces)
	switch {
	case isColumnOfValues(sample, ',') || isColumnOfValues(sample, ' '):
		return '\t'
	case isTable && (!best.splits || onlySeemsToSplit(found, best, spaces)):
		return ' '
	case !best.splits && quotesItsCommas(sample):
		return ','
	}
	return found
}

// onlySeemsToSplit reports whether a sign that splits most lines is not the
// separator of text that spaces split too: the commas all lie within numbers, or the
// tabs only serve as spaces, which fit more lines.
func onlySeemsToSplit(sign rune, bySign, bySpaces trial) bool {
	margin, spaced := true, false // the sign stands only beside the text; a cell holds a space
	for _, cells := range bySign.records {
		if len(cells) != bySign.width {
			continue
		}
		filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return trim(cell) == "" })
		margin = margin && len(filled) < 2
		spaced = spaced ||
			slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(trim(cell), " ") })
	}
	if sign == '\t' {
		return margin || !spaced && bySpaces.agree > bySign.agree
	}
	for _, cells := range bySpaces.records {
		outside := slices.ContainsFunc(cells,
			func(cell string) bool { return strings.Contains(cell, ",") && !IsNumber(cell) })
		if outside && strings.Count(strings.Join(cells, ""), ",")+1 == bySign.width {
			return false
		}
	}
	return sign == ',' && bySpaces.agree >= bySign.agree
}

// quotesItsCommas reports whether a single column has commas, and only within
// quotes, which shows that it was saved as CSV.
func quotesItsCommas(sample string) bool {
	isSplit := func(cells []string) bool { return len(cells) > 1 }
	return strings.Contains(sample, ",") && !slices.ContainsFunc(try(sample, ',').records, isSplit)
}

// isAligned reports whether text without numbers is laid out in columns.
func isAligned(sample string, bySpaces trial) bool {
	return try(tabsForWideGaps(sample), '\t').splits || bySpaces.agree > 2 && bySpaces.agree == len(bySpaces.records)
}

// isColumnOfValues reports whether the separator lies inside the values of a single
// column, as in 9,172 or Jan 5, 2024: every line but the header is one number or
// date, and some line is a date or has no separator.
func isColumnOfValues(sample string, separator rune) bool {
	lines := strings.Split(trim(sample), "\n")
	if len(lines) > 1 && trim(lines[1]) == "" { // a title, not a header
		lines = lines[2:]
	}
	whole, inside := false, false
	for i, line := range lines {
		line = trim(line)
		splits, date := strings.ContainsRune(line, separator), isDate(line)
		isName := i == 0 && !strings.ContainsAny(line, "\t;|,") && (!splits || len(lines) > 1 && isDate(trim(lines[1])))
		if strings.Contains(line, "\t") || !IsNumber(line) && !date && !isMissingNumber(line) && !isName {
			return false
		}
		whole, inside = whole || line != "" && (!splits || date), inside || splits
	}
	return whole && inside
}

// isColumnOfPhrases reports whether lines such as "Type 1" under a header of one
// word are labels. Were the first words row names, none would come twice.
func isColumnOfPhrases(bySpaces trial) bool {
	if len(bySpaces.records[0]) != 1 {
		return false
	}
	firstWords := map[string]bool{}
	for _, cells := range bySpaces.records[1:] {
		if len(cells) > 2 || IsNumber(cells[0]) || len(cells) == 2 && !IsNumber(cells[1]) {
			return false
		}
		firstWords[cells[0]] = true
	}
	return len(firstWords) < len(bySpaces.records)-1
}

// hasWideGaps reports whether aligned text has single spaces inside its cells: its
// rows are then more regular when only wider gaps part them.
func hasWideGaps(sample string) bool {
	wide, narrow := try(tabsForWideGaps(sample), '\t'), try(sample, ' ')
	// A header without a cell for row names is one irregular row, and proves nothing.
	gain := wide.agree - narrow.agree
	return wide.numbers > 0 && (gain > 1 || gain > 0 && wide.numbers >= narrow.numbers)
}
