package render

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// ticks returns the axis's ticks: as many round ones as have room along the length,
// and at most seven. Room gives the length that a label needs.
func ticks(axis figure.Axis, length vg.Length, room func(label string) vg.Length) []figure.Tick {
	switch {
	case axis.Bare:
		return nil
	case axis.Ticks != nil:
		return axis.Ticks
	case isCalendar(axis):
		return dateTicks(axis, length, room)
	case axis.Log && axis.Max >= 100*axis.Min:
		return decades(axis, length, room)
	}
	span := axis.Max - axis.Min
	unit := math.Pow(10, math.Floor(math.Log10(span/8)))
	var marks []figure.Tick
	for _, multiple := range []float64{1, 2, 2.5, 5, 10, 20, 25, 50, 100} {
		step := multiple * unit
		if span/step >= 8 || axis.Whole && step != math.Round(step) {
			continue
		}
		coarser := multiples(axis, step)
		if len(coarser) < 2 && len(marks) > 0 {
			break
		}
		marks = coarser
		if len(marks) <= 7 && (len(marks) < 2 || widest(marks, room) <= length*vg.Length(step/span)) {
			break
		}
	}
	return marks
}

func widest(marks []figure.Tick, width func(string) vg.Length) (most vg.Length) {
	for _, mark := range marks {
		most = max(most, width(mark.Label))
	}
	return most
}

func multiples(axis figure.Axis, step float64) []figure.Tick {
	first, last := math.Ceil(axis.Min/step-1e-9), math.Floor(axis.Max/step+1e-9)
	// The last digit of the step is the last that a label needs.
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(step, 'e', 1, 64), "e")
	place, _ := strconv.Atoi(power)
	if !strings.HasSuffix(mantissa, "0") {
		place--
	}
	size := max(math.Abs(axis.Min), math.Abs(axis.Max))
	marks := make([]figure.Tick, max(int(last-first)+1, 0))
	for i := range marks {
		at := (first + float64(i)) * step
		marks[i] = figure.Tick{At: axis.Clamp(at), Label: tickLabel(at, place, size)}
	}
	return marks
}

// tickLabel writes v down to the digit for 10^place, on an axis that reaches size.
func tickLabel(v float64, place int, size float64) string {
	switch {
	case v == 0:
		return "0"
	case size >= 1e7 || size < 1e-3:
		digits := max(int(math.Floor(math.Log10(math.Abs(v))+1e-12))-place, 0)
		mantissa, power, _ := strings.Cut(strconv.FormatFloat(v, 'e', digits, 64), "e")
		if digits > 0 {
			mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
		}
		exponent, _ := strconv.Atoi(power)
		return strings.ReplaceAll(mantissa+"e"+strconv.Itoa(exponent), "-", "−")
	case place >= 0 && size >= 1e4:
		return i18n.Count(int(math.Round(v)))
	}
	return i18n.Fixed(v, max(-place, 0))
}

// decades returns ticks at powers of ten.
func decades(axis figure.Axis, length vg.Length, room func(string) vg.Length) []figure.Tick {
	low, high := math.Log10(axis.Min), math.Log10(axis.Max)
	stride := math.Ceil(max((high-low)/6.5, float64(room("10,000")/max(length, 1))*(high-low)))
	var marks []figure.Tick
	for power := math.Ceil(low/stride-1e-9) * stride; power <= high+1e-9; power += stride {
		at := math.Pow10(int(power))
		label := tickLabel(at, int(power), at)
		if power == 3 && axis.Max >= 1e4 {
			label = "1,000" // like its neighbours
		}
		marks = append(marks, figure.Tick{At: axis.Clamp(at), Label: label})
	}
	return marks
}
