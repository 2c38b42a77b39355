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
			if isNumber(trim(cell)) {
				t.numbers++
			}
		}
	}
	t.splits = 2*split > n || 2*splitLate > n-n/2 // titles may fill the first half
	if width, count := commonest(0, n, func(i int) int { return len(t.records[i]) }); width > 1 {
		t.agree = count
	}
	return t
}

// findSeparator returns the first of the Separators that splits most lines, unless
// a later one gives rows as regular and more numbers. The order settles 3,6;79,
// which a comma would split too. A single column counts as separated by tabs,
// unless it is plainly CSV.
func findSeparator(sample string) rune {
	found, best := '\t', trial{}
	for _, separator := range Separators {
		t := try(sample, separator)
		if !t.splits || separator == ' ' && (t.numbers == 0 && !isAligned(sample, t) || isColumnOfPhrases(t)) {
			continue
		}
		if !best.splits || t.agree >= best.agree && t.numbers > best.numbers ||
			separator != ' ' && best.numbers == 0 && t.agree > best.agree {
			found, best = separator, t
		}
	}
	if !best.splits && quotesItsCommas(sample) {
		return ','
	}
	if (found == ',' || found == ' ') && isColumnOfNumbers(sample, found) {
		return '\t'
	}
	return found
}

// quotesItsCommas reports whether a single column has commas, and only within
// quotes, which shows that it was saved as CSV.
func quotesItsCommas(sample string) bool {
	return strings.Contains(sample, ",") && !slices.ContainsFunc(try(sample, ',').records, func(cells []string) bool { return len(cells) > 1 })
}

// isAligned reports whether text without numbers is laid out in columns.
func isAligned(sample string, bySpaces trial) bool {
	return try(tabsForWideGaps(sample), '\t').splits || bySpaces.agree > 2 && bySpaces.agree == len(bySpaces.records)
}

// isColumnOfNumbers reports whether the separator lies inside the numbers of a
// single column, as in 9,172 or 3,6: every line but the header is one number, and
// the header or some line has no separator.
func isColumnOfNumbers(sample string, separator rune) bool {
	lines := strings.Split(trim(sample), "\n")
	if len(lines) > 1 && trim(lines[1]) == "" { // a title, not a header
		lines = lines[2:]
	}
	whole := false
	for i, line := range lines {
		line = trim(line)
		splits := strings.ContainsRune(line, separator)
		if !isNumber(line) && !isMissingNumber(line) && (i > 0 || splits) {
			return false
		}
		whole = whole || line != "" && !splits
	}
	return whole
}

// isColumnOfPhrases reports whether lines such as "Type 1" under a header of one
// word are labels. Were the first words row names, none would come twice.
func isColumnOfPhrases(bySpaces trial) bool {
	if len(bySpaces.records[0]) != 1 {
		return false
	}
	firstWords := map[string]bool{}
	for _, cells := range bySpaces.records[1:] {
		if len(cells) > 2 || isNumber(cells[0]) || len(cells) == 2 && !isNumber(cells[1]) {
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
	return wide.numbers > 0 && (wide.agree > narrow.agree+1 || wide.agree > narrow.agree && wide.numbers >= narrow.numbers)
}
