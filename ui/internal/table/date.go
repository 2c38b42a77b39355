package table

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// DateOrder is the order of day, month and year in a date such as 01/02/03.
type DateOrder string

// The orders of a date's parts.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
	YearFirst  DateOrder = "ymd"
)

// DateOrders lists the orders to offer when the dates are in doubt.
var DateOrders = []DateOrder{DayFirst, MonthFirst, YearFirst}

// SpreadsheetDays is the serial number that spreadsheets give to 1970-01-01. Adding
// it to a selected date gives the number that a spreadsheet calculates with.
const SpreadsheetDays = 25569

const (
	day = 24 * time.Hour
	// 0001-01-01 and 9999-12-31, in days since 1970-01-01.
	firstDay, lastDay = -719162, 2932896
)

// writtenDate is a date whose parts are not yet known as day, month and year.
type writtenDate struct {
	parts [3]string     // digits
	order DateOrder     // if a year of four digits or a month's name shows it
	clock time.Duration // since midnight
}

// isDate reports whether a cell is a date in some order, and not a number too, as 20240131 is.
func isDate(cell string) bool {
	written, ok := splitDate(cell)
	return ok && !IsNumber(cell) && slices.ContainsFunc(DateOrders, func(order DateOrder) bool {
		_, valid := written.days(order)
		return valid
	})
}

// parseDate returns the days since 1970-01-01. Without an order, it reads only a
// date that has one meaning.
func parseDate(cell string, order DateOrder) (float64, bool) {
	written, ok := splitDate(cell)
	if !ok {
		return 0, false
	}
	if order != "" || written.order != "" {
		return written.days(order)
	}
	var meanings []float64
	for _, order := range DateOrders {
		if days, valid := written.days(order); valid {
			meanings = append(meanings, days)
		}
	}
	if len(slices.Compact(meanings)) != 1 {
		return 0, false
	}
	return meanings[0], true
}

// splitDate cuts a date into its parts and its time of day.
func splitDate(cell string) (written writtenDate, ok bool) {
	const shortest, longest = len("1/2/03"), 60
	if len(cell) < shortest || len(cell) > longest || !strings.ContainsAny(cell, "0123456789") {
		return written, false
	}
	cell, written.clock, ok = cutClock(cell)
	if !ok {
		return written, false
	}
	parts := strings.FieldsFunc(cell, func(r rune) bool {
		return r == '-' || r == '/' || r == '.' || r == ',' || r == '년' || r == '월' || r == '일' || unicode.IsSpace(r)
	})
	named := slices.IndexFunc(parts, func(part string) bool { return !allDigits(part) })
	if named >= 0 {
		parts[named] = strconv.Itoa(monthNumber(parts[named]))
	}
	switch {
	case named < 0 && !isPunctuatedAsDate(cell, len(parts)):
		return written, false
	case len(parts) == 1 && len(cell) == len("20240131") && len(parts[0]) == len(cell):
		parts = []string{cell[:4], cell[4:6], cell[6:]}
	case len(parts) == 2 && len(parts[0]) == 4 && (len(parts[1]) == 2 || named == 1 || strings.HasSuffix(cell, "월")):
		parts = []string{parts[0], parts[1], "1"} // a month stands for its first day
	case len(parts) == 2 && len(parts[1]) == 4 && named == 0:
		parts = []string{parts[1], parts[0], "1"}
	case len(parts) != 3:
		return written, false
	}
	switch {
	case len(parts[0]) == 4 || strings.Contains(cell, "년"):
		written.order = YearFirst
	case named == 0:
		written.order = MonthFirst
	case named == 1:
		written.order = DayFirst
	}
	written.parts = [3]string(parts)
	return written, true
}

// isPunctuatedAsDate reports whether one sign stands between all the numbers, unlike in "1.5 20".
func isPunctuatedAsDate(cell string, parts int) bool {
	for _, sign := range []string{"-", "/", "."} {
		if strings.Count(strings.TrimSuffix(cell, "."), sign) == parts-1 {
			return isDigit(cell[0])
		}
	}
	return strings.Contains(cell, "년")
}

// monthNumber returns 1 to 12 for an English month or its abbreviation, and else 0.
func monthNumber(name string) int {
	for month := time.January; month <= time.December; month++ {
		full := month.String()
		if len(name) >= 3 && len(name) <= len(full) && strings.EqualFold(name, full[:len(name)]) {
			return int(month)
		}
	}
	return 0
}

// clockPattern matches a time of day. Its groups are the Korean half of the day,
// hours, minutes, seconds, the English half of the day and the time zone.
var clockPattern = regexp.MustCompile(
	`^(?i)[T ](오전 |오후 )?(\d\d?)(:\d\d)(:\d\d(?:\.\d+)?)? ?([AP]M)? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?$`)

// cutClock takes the time of day off a date's end. A time zone is ignored, so the
// time is the one that the clock showed.
func cutClock(cell string) (date string, clock time.Duration, ok bool) {
	colon := strings.IndexByte(cell, ':')
	if colon < 0 {
		return cell, 0, true
	}
	date = strings.TrimRight(cell[:colon], "0123456789")
	date = strings.TrimSuffix(strings.TrimSuffix(date, "오전 "), "오후 ")
	if date == "" {
		return "", 0, false
	}
	date = date[:len(date)-1]
	match := clockPattern.FindStringSubmatch(cell[len(date):])
	if match == nil {
		return "", 0, false
	}
	hours, _ := strconv.Atoi(match[2])
	minutes, _ := strconv.Atoi(match[3][1:])
	seconds, _ := time.ParseDuration("0" + strings.TrimPrefix(match[4], ":") + "s")
	ok = hours < 24 && minutes < 60 && seconds < time.Minute
	switch strings.ToUpper(match[1] + match[5]) {
	case "AM", "오전 ":
		hours, ok = hours%12, ok && hours <= 12
	case "PM", "오후 ":
		hours = hours%12 + 12
	}
	return date, time.Duration(hours)*time.Hour + time.Duration(minutes)*time.Minute + seconds, ok
}

// days returns the days since 1970-01-01 if the parts are a date in their own order
// or else the given one. Two digits mean a year from 1930 to 2029, as in Excel.
func (w writtenDate) days(order DateOrder) (float64, bool) {
	if w.order != "" {
		order = w.order
	}
	number := func(letter byte, lengths ...int) int {
		part := w.parts[strings.IndexByte(string(order), letter)]
		n, err := strconv.Atoi(part)
		switch {
		case err != nil || !allDigits(part) || !slices.Contains(lengths, len(part)):
			return 0
		case letter == 'y' && len(part) == 2:
			return 1930 + (n+70)%100
		}
		return n
	}
	year, month, dayOfMonth := number('y', 2, 4), number('m', 1, 2), number('d', 1, 2)
	date := time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
	if year == 0 || month < 1 || month > 12 || date.Day() != dayOfMonth {
		return 0, false
	}
	return float64(date.Unix()/86400) + float64(w.clock)/float64(day), true
}

// formatDate writes days since 1970-01-01 as in ISO 8601, with as few decimals of a
// second as give the same number again.
func formatDate(days float64) string {
	whole := math.Floor(days)
	clock := time.Duration(math.Round((days - whole) * float64(day)))
	for unit := time.Second; unit > time.Nanosecond; unit /= 10 {
		if rounded := clock.Round(unit); whole+float64(rounded)/float64(day) == days {
			clock = rounded
			break
		}
	}
	return writeDate(time.Unix(int64(whole)*86400, 0).Add(clock))
}

func writeDate(date time.Time) string {
	return strings.TrimSuffix(date.UTC().Format("2006-01-02 15:04:05.999999999"), " 00:00:00")
}

// findDateOrder returns the order in which most of a column's cells are dates, or
// "" if two orders do equally well.
func (t *Table) findDateOrder(column int) DateOrder {
	counts := make([]int, len(DateOrders))
	for row := range t.rows {
		cell := t.Cell(row, column)
		if len(cell) > 4 && allDigits(cell[:4]) {
			continue // the year comes first
		}
		written, ok := splitDate(cell)
		if !ok || written.order != "" {
			continue
		}
		for i, order := range DateOrders {
			if _, valid := written.days(order); valid {
				counts[i]++
			}
		}
	}
	most := slices.Max(counts)
	best := slices.Index(counts, most)
	if slices.Contains(counts[best+1:], most) {
		return ""
	}
	return DateOrders[best]
}
