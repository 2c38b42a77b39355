package figure

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

const secondsInDay = 24 * 60 * 60

// byDays reports whether the axis's ends are typed as dates, which needs it to span some days.
func (a Axis) byDays() bool { return a.Date && a.Max-a.Min > 5 }

// WriteEnd writes an end of the axis for a user to edit.
func (a Axis) WriteEnd(v float64) string {
	if a.byDays() {
		return time.Unix(int64(math.Round(v))*secondsInDay, 0).UTC().Format(time.DateOnly)
	}
	return strconv.FormatFloat(Tidy(v, math.Min(a.Max-a.Min, math.Abs(a.At(0.001)-a.Min))), 'g', 12, 64)
}

// ReadEnds is the inverse of [Axis.WriteEnd], for both ends.
func (a Axis) ReadEnds(low, high string) (ends [2]float64, err error) {
	for i, text := range []string{low, high} {
		text = strings.TrimSpace(text)
		day, dateErr := time.Parse(time.DateOnly, text)
		ends[i], err = strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64)
		switch {
		case a.Date && dateErr == nil:
			ends[i] = float64(day.Unix()) / secondsInDay
		case err != nil || !(math.Abs(ends[i]) <= 1e150):
			return ends, i18n.NewError("view.not_an_end", "text", text)
		}
	}
	switch {
	case !(ends[1]-ends[0] > 1e-12*math.Max(math.Abs(ends[0]), math.Abs(ends[1]))):
		return ends, i18n.NewError("view.ends_in_order")
	case a.Log && ends[0] <= 0:
		return ends, i18n.NewError("view.log_ends")
	}
	return ends, nil
}
