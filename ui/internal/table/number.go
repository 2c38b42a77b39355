package table

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// IsNumber reports whether a cell is a number under either decimal mark.
func IsNumber(cell string) bool {
	if _, ok := parseNumber(cell, '.'); ok {
		return true
	}
	_, ok := parseNumber(cell, ',')
	return ok
}

// parseNumber reads a finite number that is written with the given decimal mark.
func parseNumber(cell string, mark rune) (float64, bool) {
	plain, digits := true, false
	for i := range len(cell) {
		b := cell[i]
		digits = digits || isDigit(b) || b >= 0x80
		plain = plain && (isDigit(b) || b == '-' || b == '+' || b == 'e' || b == 'E' || b == '.' && mark == '.')
	}
	if !digits {
		return 0, false
	}
	if plain {
		if x, err := strconv.ParseFloat(cell, 64); err == nil {
			return x, true
		}
	}
	return parseFormatted(cell, mark)
}

const currencies = "$€£¥₩ "

var typography = strings.NewReplacer("−", "-", "–", "-", "’", "'", "\u00a0", " ", "\u202f", " ", "\u2009", " ")

// parseFormatted reads what a spreadsheet's number formats show: thousands
// separators, a currency sign, a percentage, and a negative in brackets or with a
// minus sign after it.
func parseFormatted(cell string, mark rune) (float64, bool) {
	if strings.ContainsFunc(cell, func(r rune) bool { return r >= 0x80 }) {
		cell = typography.Replace(width.Fold.String(cell))
	}
	sign, body := cutSign(strings.Trim(cell, currencies))
	body, percent := strings.CutSuffix(strings.Trim(body, currencies), "%")
	body = strings.TrimRight(body, " ")
	exponent := ""
	if at := strings.IndexAny(body, "eE"); at >= 0 {
		body, exponent = body[:at], body[at:]
		if percent || !allDigits(strings.TrimLeft(exponent[1:], "+-")) {
			return 0, false
		}
	}
	if percent {
		exponent = "e-2"
	}
	whole, fraction, _ := strings.Cut(body, string(mark))
	whole, ok := ungroup(whole)
	if !ok || !allDigits(fraction) {
		return 0, false
	}
	x, err := strconv.ParseFloat(sign+whole+"."+fraction+exponent, 64)
	return x, err == nil
}

func cutSign(s string) (sign, rest string) {
	switch last := len(s) - 1; {
	case last < 1:
		return "", s
	case s[0] == '-' || s[0] == '+':
		return s[:1], s[1:]
	case s[0] == '(' && s[last] == ')':
		return "-", s[1:last]
	case s[last] == '-':
		return "-", s[:last]
	}
	return "", s
}

// ungroup removes thousands separators, which must be alike and three digits apart.
func ungroup(whole string) (digits string, ok bool) {
	at := strings.IndexAny(whole, ",. '")
	if at < 0 {
		return whole, allDigits(whole)
	}
	if at == 0 || at > 3 || whole[0] == '0' || (len(whole)-at)%4 != 0 {
		return "", false
	}
	for i := range len(whole) {
		between := i >= at && (i-at)%4 == 0
		if between && whole[i] != whole[at] || !between && !isDigit(whole[i]) {
			return "", false
		}
	}
	return strings.ReplaceAll(whole, whole[at:at+1], ""), true
}

func allDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return true
}
