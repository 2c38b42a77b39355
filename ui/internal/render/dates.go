package render

import (
	"math"
	"time"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Lengths of time, in seconds.
const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

// dateStep is a distance between ticks: whole months, or else seconds.
type dateStep struct{ months, seconds int64 }

// dateSteps are the round distances, rising.
var dateSteps = func() (steps []dateStep) {
	for _, seconds := range []int64{
		1, 2, 5, 15, 30, minute, 2 * minute, 5 * minute, 15 * minute, 30 * minute,
		hour, 2 * hour, 3 * hour, 6 * hour, 12 * hour, day, 2 * day, 4 * day, 7 * day, 14 * day,
	} {
		steps = append(steps, dateStep{seconds: seconds})
	}
	for _, months := range []int64{1, 2, 3, 6} {
		steps = append(steps, dateStep{months: months})
	}
	for _, years := range []int64{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000} {
		steps = append(steps, dateStep{months: 12 * years})
	}
	return steps
}()

func (s dateStep) days() float64 { return float64(s.months)*365.25/12 + float64(s.seconds)/day }

// isCalendar reports whether an axis of dates spans at least two seconds, within the years 0 to 9999.
func isCalendar(axis figure.Axis) bool {
	const firstDay, lastDay = -719528, 2932896
	return axis.Date && axis.Min >= firstDay && axis.Max <= lastDay && (axis.Max-axis.Min)*day >= 2
}

// dateTicks is [ticks] for an axis of dates. They fall on round times, days, months or years.
func dateTicks(axis figure.Axis, length vg.Length, room func(label string) vg.Length) (marks []figure.Tick) {
	span := axis.Max - axis.Min
	for _, step := range dateSteps {
		if span/step.days() >= 8 {
			continue
		}
		coarser := step.ticks(axis)
		if len(coarser) < 2 && len(marks) > 0 {
			break
		}
		marks = coarser
		if len(marks) <= 7 && (len(marks) < 2 || widest(marks, room) <= length*vg.Length(step.days()/span)) {
			break
		}
	}
	return marks
}

// ticks returns the multiples of the step that lie on the axis.
func (s dateStep) ticks(axis figure.Axis) (marks []figure.Tick) {
	var moments []time.Time
	for at := s.before(axis.Min); float64(at.Unix())/day <= axis.Max; at = s.after(at) {
		if float64(at.Unix())/day >= axis.Min {
			moments = append(moments, at)
		}
	}
	for i, at := range moments {
		label := at.Format(s.layout(at))
		// Times of day need a date somewhere. Midnight has it, or else the first of them.
		passesMidnight := moments[0].Add(-time.Second).Day() != moments[len(moments)-1].Day()
		if i == 0 && s.months == 0 && s.seconds < day && !passesMidnight {
			label = at.Format(time.DateOnly) + " " + label
		}
		marks = append(marks, figure.Tick{At: float64(at.Unix()) / day, Label: label})
	}
	return marks
}

// before returns the last multiple of the step that is not after the given day.
func (s dateStep) before(days float64) time.Time {
	if s.months == 0 {
		return time.Unix(int64(math.Floor(days*day/float64(s.seconds)))*s.seconds, 0).UTC()
	}
	at := time.Unix(int64(math.Floor(days*day)), 0).UTC()
	month := int64(at.Year())*12 + int64(at.Month()-1)
	month -= month % s.months
	return time.Date(int(month/12), time.Month(month%12+1), 1, 0, 0, 0, 0, time.UTC)
}

func (s dateStep) after(at time.Time) time.Time {
	return at.AddDate(0, int(s.months), 0).Add(time.Duration(s.seconds) * time.Second)
}

// layout returns the ISO form that has the digits which the step changes.
func (s dateStep) layout(at time.Time) string {
	switch {
	case s.months >= 12:
		return "2006"
	case s.months > 0:
		return "2006-01"
	case at.Unix()%day == 0:
		return time.DateOnly
	case s.seconds >= minute:
		return "15:04"
	}
	return time.TimeOnly
}
