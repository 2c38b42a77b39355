package i18n

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Undefined stands on screen for a number that does not exist.
const Undefined = "—"

// Count writes a whole number with thousands separators, as both languages do.
func Count(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return typeset(digits)
}

// Number writes x to four significant digits.
func Number(x float64) string { return Digits(x, 4) }

// Digits writes x to the given number of significant digits. It keeps trailing
// zeros, so that a changing number keeps its width, and every digit before the
// point up to a billion.
func Digits(x float64, digits int) string {
	if x == 0 || math.IsNaN(x) || math.IsInf(x, 0) {
		return Fixed(x, 0)
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits-1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	if exponent < -4 || exponent > 8 {
		return timesPowerOfTen(mantissa, strconv.Itoa(exponent))
	}
	return Fixed(x, max(0, digits-1-exponent))
}

// Resolved writes x to four significant digits, or to as many more as resolve the given distance.
func Resolved(x, distance float64) string {
	needed := math.Floor(math.Log10(math.Abs(x))) - math.Floor(math.Log10(distance)) + 1
	if !(needed > 4) {
		return Number(x)
	}
	digits := int(min(needed, 15))
	if math.Abs(x) >= 1e9 && math.Abs(x) < 1e15 {
		whole := int(math.Log10(math.Abs(x))) + 1
		return typeset(strconv.FormatFloat(x, 'f', max(digits-whole, 0), 64))
	}
	return Digits(x, digits)
}

// Date writes a number of days since 1 January 1970 in ISO form, with the time if it has one.
func Date(days float64) string {
	const secondsInDay = 24 * 60 * 60
	if !(math.Abs(days) < 3e6) {
		return Number(days)
	}
	seconds := int64(math.Round(days * secondsInDay))
	moment := time.Unix(seconds, 0).UTC()
	switch {
	case seconds%secondsInDay == 0:
		return moment.Format(time.DateOnly)
	case seconds%60 == 0:
		return moment.Format("2006-01-02 15:04")
	}
	return moment.Format(time.DateTime)
}

// Fixed writes x with the given number of decimals.
func Fixed(x float64, decimals int) string {
	switch {
	case math.IsNaN(x):
		return Undefined
	case math.IsInf(x, 1):
		return "∞"
	case math.IsInf(x, -1):
		return "−∞"
	case math.Abs(x) >= 1e10:
		return Number(x)
	}
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	return typeset(text)
}

// FromLog writes exp(logX) to four significant digits, even where that is far
// outside the range of floating point.
func FromLog(logX float64) string {
	if math.Abs(logX) < 700 || math.IsInf(logX, 0) || math.IsNaN(logX) {
		return Number(math.Exp(logX))
	}
	exponent := math.Floor(logX / math.Ln10)
	mantissa := math.Pow(10, logX/math.Ln10-exponent)
	if mantissa >= 9.9995 {
		mantissa, exponent = 1, exponent+1
	}
	return timesPowerOfTen(Fixed(mantissa, 3), strconv.FormatFloat(exponent, 'f', 0, 64))
}

// timesTen stands between a mantissa and its raised exponent.
const timesTen = " × 10"

var (
	raise = strings.NewReplacer(
		"-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
	lower = strings.NewReplacer(
		"⁻", "-", "⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9",
		timesTen, "e")
	powerOfTen = regexp.MustCompile(timesTen + "[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
)

func timesPowerOfTen(mantissa, exponent string) string {
	return typeset(mantissa) + timesTen + raise.Replace(exponent)
}

// Superscript writes a whole number as an exponent.
func Superscript(n int) string { return raise.Replace(strconv.Itoa(n)) }

// Plain rewrites the numbers in a text as programs and spreadsheets read them: −1.5 × 10⁻⁷ becomes -1.5e-7.
func Plain(text string) string {
	return strings.ReplaceAll(powerOfTen.ReplaceAllStringFunc(text, lower.Replace), "−", "-")
}

// Compact writes x for a read-out: as [Number] does, but with three digits
// below 0.01, and never with more than five decimals.
func Compact(x float64) string {
	size := math.Abs(x)
	switch {
	case size == 0 || math.IsNaN(x) || size >= 0.01:
		return Number(x)
	case size >= 0.001:
		return Fixed(x, 5)
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', 2, 64), "e")
	exponent, _ := strconv.Atoi(power)
	return timesPowerOfTen(mantissa, strconv.Itoa(exponent))
}

// CompactFromLog writes exp(logX) as [Compact] does, and beyond its range as [FromLog] does.
func CompactFromLog(logX float64) string {
	if math.Abs(logX) < 700 {
		return Compact(math.Exp(logX))
	}
	return FromLog(logX)
}

// LogLikelihood writes log L for a read-out: as [Precise] does, but with at most three decimals.
func LogLikelihood(x float64) string {
	if math.Abs(x) < 100 {
		return Fixed(x, 3)
	}
	return Precise(x)
}

// Percent writes a share as a percentage with one decimal.
func Percent(share float64) string { return Fixed(100*share, 1) + "%" }

// Interval writes the two ends of an interval to four significant digits.
func Interval(low, high float64) string { return Number(low) + " – " + Number(high) }

func typeset(number string) string { return strings.ReplaceAll(number, "-", "−") }

// Precise writes x to six significant digits, for log-likelihoods, whose differences matter.
func Precise(x float64) string { return Digits(x, 6) }

// Linear writes a + b × x + c × y …, from the coefficients and the names of all but the first.
func Linear(coefficients []float64, names ...string) string {
	text := Number(coefficients[0])
	for i, c := range coefficients[1:] {
		sign := " + "
		if c < 0 {
			sign = " − "
		}
		text += sign + Number(math.Abs(c)) + " × " + names[i]
	}
	return text
}

// Subscript writes a digit from 0 to 9 as a subscript.
func Subscript(digit int) string { return string(rune('₀' + digit)) }

// Short writes x to at most six significant digits with no trailing zeros, for a value that the user set.
func Short(x float64) string {
	text := Precise(x)
	if strings.Contains(text, ".") && !strings.Contains(text, timesTen) {
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}
