package squares

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

func guessLine(s lab.State) regression.Line {
	if degree.Get(s) == constant {
		return regression.Line{Intercept: intercept.Get(s)}
	}
	return regression.Line{Intercept: intercept.Get(s), Slope: slope.Get(s)}
}

// diagonal returns the slope of the plot's diagonal, which is the scale of all slopes.
func diagonal(d *lab.Data) float64 { return yColumn(d).Span() / xColumn(d).Span() }

// pivot returns the x at which the surface measures a line's height. That is 0, for the
// intercept, unless the data are so far from 0 that the surface would be a hairline ridge.
func pivot(d *lab.Data) float64 {
	x := xColumn(d)
	if math.Abs(x.Middle()) <= x.Span() {
		return 0
	}
	return figure.Tidy(x.Middle(), x.Span()/2)
}

// heightAxis returns the heights at the pivot of the lines that pass through the plot.
func heightAxis(s lab.State) figure.Axis {
	y := yColumn(s.Data)
	reach := y.Span() / 2
	if degree.Get(s) == line {
		reach += 1.2 * diagonal(s.Data) * math.Abs(xColumn(s.Data).Middle()-pivot(s.Data))
	}
	return figure.Axis{Min: y.Middle() - reach, Max: y.Middle() + reach}
}

// interceptSpan returns the intercepts that keep a line of the guessed slope on the surface.
func interceptSpan(s lab.State) (low, high float64) {
	heights := heightAxis(s)
	shift := guessLine(s).Slope * pivot(s.Data)
	return heights.Min - shift, heights.Max - shift
}

// turnAboutPivot keeps the line's height at the pivot while its slope is slid.
func turnAboutPivot(before, after lab.State) lab.State {
	x := pivot(after.Data)
	return setLine(after, x, guessLine(before).At(x), slope.Get(after))
}

// keepHeight keeps the line's height in the middle of the plot when only the model changes.
func keepHeight(before, after lab.State) lab.State {
	if degree.Get(before) == degree.Get(after) || before.Data != after.Data {
		return after
	}
	middle := xColumn(after.Data).Middle()
	return setLine(after, middle, guessLine(before).At(middle), guessLine(after).Slope)
}

// setLine makes the guess the line of the given slope through (x, y).
func setLine(s lab.State, x, y, rise float64) lab.State {
	if degree.Get(s) == line {
		s = slope.Set(s, rise)
	}
	height := y - guessLine(s).Slope*x
	if x != 0 {
		height = figure.Tidy(height, yColumn(s.Data).Span()/2000)
	}
	return intercept.Set(s, height)
}

// settle goes back to a line when data of one column get their x.
func settle(before, after lab.State) lab.State {
	if !hasX(before.Data) && hasX(after.Data) {
		return roughGuess(degree.Set(after, line))
	}
	return keepHeight(before, after)
}

// roughGuess starts the learner on a line that is near the points but plainly not the best.
// One column alone starts with the constant model.
func roughGuess(s lab.State) lab.State {
	if !hasX(s.Data) {
		s = degree.Set(s, constant)
	}
	x, y := xColumn(s.Data), yColumn(s.Data)
	height := y.Middle()
	if s.Data.Rows() > 0 {
		height = stat.Mean(y.Values, nil)
	}
	rise := 0.3 * diagonal(s.Data)
	s = slope.Set(s, figure.Tidy(rise, rise))
	atZero := height + 0.06*y.Span() - guessLine(s).Slope*x.Middle()
	s = intercept.Set(s, figure.Tidy(atZero, y.Span()/20))
	return sigma.Set(s, figure.Tidy(0.12*y.Span(), 0.03*y.Span()))
}

// handleShares are where the line's three handles stand, across the plot.
var handleShares = [3]float64{0.14, 0.5, 0.86}

const middleHandle = 1

// dragLine lifts the line by its middle handle, or turns it about the opposite one.
func dragLine(s lab.State, p lab.Pointer) lab.State {
	x, guess := xColumn(s.Data), guessLine(s)
	own := figure.Between(x.Low, x.High, handleShares[p.Index])
	if p.Index == middleHandle {
		return setLine(s, own, p.Y, guess.Slope)
	}
	other := figure.Between(x.Low, x.High, handleShares[2-p.Index])
	rise := figure.Tidy((p.Y-guess.At(other))/(own-other), diagonal(s.Data)/1000)
	return setLine(s, other, guess.At(other), rise)
}

func dragOnSurface(s lab.State, p lab.Pointer) lab.State { return setLine(s, pivot(s.Data), p.X, p.Y) }
