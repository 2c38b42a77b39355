package table

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// isBlank reports whether r leaves no mark: a space, a control character or a
// zero-width space.
func isBlank(r rune) bool {
	if r < 0x7f {
		return r <= ' '
	}
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
}

func trim(s string) string { return strings.TrimFunc(s, isBlank) }

// shown returns a cell as the user means it: composed, and without the apostrophe
// by which [WriteCSV] keeps it text.
func shown(cell string) string {
	if rest, found := strings.CutPrefix(cell, "'"); found && needsGuard(rest) {
		cell = rest
	}
	if isASCII(cell) {
		return cell
	}
	return norm.NFC.String(cell)
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= 0x80 {
			return false
		}
	}
	return true
}

// fold returns the form in which two spellings of one name or label are equal.
func fold(s string) string {
	return norm.NFC.String(cases.Fold().String(width.Fold.String(shown(trim(s)))))
}

func equalsAny(cell string, spellings []string) bool {
	for _, s := range spellings {
		if len(s) == len(cell) && strings.EqualFold(s, cell) {
			return true
		}
	}
	return false
}

var (
	missingSpellings = []string{"", "NA", "N/A", "NaN", "#N/A", "#NA", "<NA>", "NULL", ".", "?"}
	// These could be classes, but cannot be numbers. A dash is not among them,
	// since accounts write it for zero.
	missingNumberSpellings = []string{"None", "-NaN", "N.A.", "missing"}
)

func isMissingNumber(cell string) bool {
	return Missing(cell) || equalsAny(cell, missingNumberSpellings)
}

// missingMarks are the spellings of a missing value that the user added.
type missingMarks []string

// has reports whether a cell is one of the marks. The mark 999 is 999.0 too.
func (m missingMarks) has(cell string) bool {
	if len(m) == 0 {
		return false
	}
	bare := strings.TrimRight(cell, "0")
	whole := strings.HasSuffix(bare, ".") || strings.HasSuffix(bare, ",") && len(cell)-len(bare) != len("000")
	return equalsAny(cell, m) || whole && bare != cell && equalsAny(bare[:len(bare)-1], m)
}

func (m missingMarks) amongLabels(cell string) bool  { return Missing(cell) || m.has(cell) }
func (m missingMarks) amongNumbers(cell string) bool { return isMissingNumber(cell) || m.has(cell) }

// clip makes a user's text fit on one line of a message.
func clip(s string) string {
	const most = 60
	var runes []rune
	for _, r := range s {
		if len(runes) == most {
			return string(runes) + "…"
		}
		if unicode.IsControl(r) {
			r = ' '
		}
		runes = append(runes, r)
	}
	return string(runes)
}

// list writes the first names of a list for a message.
func list(names []string) string {
	const most = 20
	var quoted []string
	for _, name := range names[:min(most, len(names))] {
		quoted = append(quoted, `"`+clip(name)+`"`)
	}
	if len(names) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

// Missing reports whether a cell's text is one of the spellings of a missing value.
func Missing(cell string) bool { return equalsAny(cell, missingSpellings) }
