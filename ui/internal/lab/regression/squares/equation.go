package squares

import (
	"math"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// farSpans is how many lengths of its axis x may lie from 0 for a line to be written a + b x. Beyond
// that the two terms nearly cancel, and the digits shown no longer give the line's height at the data.
const farSpans = 10

// usesOrigin reports whether lines are written in t = x − pivot.
func (v *view) usesOrigin() bool {
	return v.isLine() && (v.x.Date || math.Abs(v.x.Middle()) > farSpans*v.x.Span())
}

// equation writes the right side of y = a + b x, with digits enough to be true on the plot.
func (v *view) equation(l regression.Line) string {
	height, variable := l.Intercept, "x"
	if v.usesOrigin() {
		height, variable = l.At(pivot(v.Data)), "t"
	}
	text := i18n.Resolved(height, v.y.Span()/200)
	if !v.isLine() {
		return text
	}
	sign := " + "
	if l.Slope < 0 {
		sign = " − "
	}
	return text + sign + i18n.Number(math.Abs(l.Slope)) + " " + variable
}

// origin says what t is.
func (v *view) origin() string {
	switch at := pivot(v.Data); {
	case v.x.Date:
		return v.Say("regression.squares.days_since", "date", i18n.Date(at))
	case at < 0:
		return "t = x + " + v.roundX(-at)
	default:
		return "t = x − " + v.roundX(at)
	}
}

// roundX writes a round value of x with all its digits.
func (v *view) roundX(x float64) string {
	if v.x.Date || math.Abs(x) < 1e-4 || math.Abs(x) >= 1e15 {
		return v.x.Format(x)
	}
	return strings.Replace(strconv.FormatFloat(x, 'f', -1, 64), "-", "−", 1)
}

// describe writes a line for hover text.
func (v *view) describe(l regression.Line) string {
	if v.usesOrigin() {
		return "y = " + v.equation(l) + "\n" + v.origin()
	}
	return "y = " + v.equation(l)
}

// xOf writes the x of a row.
func (v *view) xOf(row int) string {
	if !hasX(v.Data) {
		return i18n.Count(row + 1)
	}
	return v.x.Format(v.x.Values[row])
}
