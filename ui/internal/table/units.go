package table

import (
	"regexp"
	"strings"
)

var unitNames = strings.Fields(`in ft t lb lbs oz sec min mins h hr hrs day days yr year years mph rpm ppm ppb psi db
	mm cm m km mg g kg ms s ml l hz kpa pa °c °f ℃ ° deg degc % usd eur krw $ € ₩ unit units 초 분 시간 일 년 세 원 명 개 점`)

// metricUnit matches a symbol such as mA or cm², in which letter case matters.
var metricUnit = regexp.MustCompile(
	`^[pnuµμmcdhkMG]?(m|g|s|L|A|V|W|Wh|J|N|K|C|F|Pa|Hz|Ω|[oO]hm|mol|M|bar|cal|eV|rad|Hg|mHg)(\^?-?[123]|[²³])?$`)

// isUnit reports whether a cell is a unit or a ratio of units, or is in brackets.
func isUnit(cell string) bool {
	last := len(cell) - 1
	if last > 0 && strings.ContainsRune("([", rune(cell[0])) && strings.ContainsRune(")]", rune(cell[last])) {
		return true
	}
	for part := range strings.SplitSeq(cell, "/") {
		if !equalsAny(part, unitNames) && !metricUnit.MatchString(part) {
			return false
		}
	}
	return true
}

// isUnits reports whether a row holds only units, or a rule drawn under the header.
func (g *grid) isUnits(row int) bool {
	for column := range g.width(row) {
		cell := g.cell(row, column)
		isRule := strings.Trim(cell, "-–—=:") == ""
		if IsNumber(cell) || !isRule && !isUnit(cell) {
			return false
		}
	}
	return true
}
