package table

import (
	"slices"
	"strings"
)

// The names of rows that sum up the others, in lower case and without spaces or points.
var (
	summaryNames = strings.Fields(`total totals grandtotal subtotal overall sum mean average avg median
		minimum maximum variance stdev stddev standarddeviation standarderror
		합계 총계 총합 총합계 소계 계 전체 전국 평균 중앙값 표준편차 표준오차 분산 최소 최대 최솟값 최댓값 최소값 최대값 개수`)
	// These also name people and places, as Max and SD do.
	shortSummaryNames = strings.Fields(`sd se sem std var min max range n count`)
)

// summaryName returns a row's first cell in the form of those lists: "Std. dev. (kg):" gives "stddev".
func (g *grid) summaryName(row int) string {
	lead, _ := g.lead(row)
	lead, _, _ = strings.Cut(lead, "(")
	return strings.Map(func(r rune) rune {
		if isBlank(r) || r == '.' || r == ':' {
			return -1
		}
		return r
	}, strings.ToLower(lead))
}

func (g *grid) isSummary(row int) bool { return slices.Contains(summaryNames, g.summaryName(row)) }

func (g *grid) isShortSummary(row int) bool {
	return slices.Contains(shortSummaryNames, g.summaryName(row))
}

// trimSummaries takes totals off the top of the data, and totals and notes off the
// bottom, unless the options say where that end is.
func (l *layout) trimSummaries(s survey) {
	g, first, end := l.grid, l.first, l.end
	if l.options.LastRow == 0 {
		end = l.footerStart(s)
	}
	for l.options.FirstRow == 0 && s.hasNumbers() && first < min(end, l.first+sampleRows) && g.isSummary(first) {
		first++
	}
	if first == end {
		return // the table is itself a summary
	}
	// A name that comes among the data too is a class, such as "average".
	top, bottom := l.first, l.end
	for row := top; row < first; row++ {
		if !l.leadRecurs(row, first, end) && l.first == row {
			l.first++
		}
	}
	for row := bottom - 1; row >= end; row-- {
		if !l.leadRecurs(row, first, end) && l.end == row+1 {
			l.end--
		}
	}
}

// footerStart returns the first row of the summaries and notes that end the table.
func (l *layout) footerStart(s survey) int {
	g, start := l.grid, l.end
	for start > max(l.first, l.end-sampleRows) {
		row := start - 1
		isSummary := s.hasNumbers() && (g.isSummary(row) || g.isShortSummary(row))
		if !isSummary && !l.isNote(row, s) {
			break
		}
		start = row
	}
	// A short name starts the summaries only after an empty line, or before another short one.
	if start < l.end && g.isShortSummary(start) && !g.gapAbove(start) {
		if start+1 == l.end || !g.isShortSummary(start+1) {
			start++
		}
	}
	return start
}

// leadRecurs reports whether a row's first cell comes again in the rows [from, to).
func (l *layout) leadRecurs(row, from, to int) bool {
	lead, column := l.grid.lead(row)
	for other := from; other < to; other++ {
		if strings.EqualFold(lead, l.grid.cell(other, column)) {
			return true
		}
	}
	return false
}

// isNote reports whether a row at the end is a comment, or prose set apart by an empty line.
func (l *layout) isNote(row int, s survey) bool {
	g := l.grid
	if lead, _ := g.lead(row); strings.HasPrefix(lead, "# ") {
		return true
	}
	// A note may run over several lines, and the first has an empty line above it.
	for ; row > l.first && s.usual > 1 && g.filled(row) == 1 && len(g.rows)-row < sampleRows; row-- {
		if lead, _ := g.lead(row); !strings.ContainsFunc(lead, isBlank) || isDigit(lead[0]) {
			return false
		}
		if g.gapAbove(row) {
			return true
		}
	}
	return false
}
