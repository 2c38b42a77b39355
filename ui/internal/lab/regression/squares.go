// Package regression holds the experiments of the Regression tab.
package regression

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	simulated   = lab.From("simulated", "outlier")
	pointCount  = &lab.Slider{Key: "n", Label: "lab.points", Min: 2, Max: 100_000, Default: 14, Whole: true, Scale: lab.Count, When: simulated}
	squaresData = &lab.Input{
		Slots: []lab.Slot{{Label: "regression.x"}, {Label: "regression.y"}},
		Sources: []lab.Source{
			lab.Cars.Source("cars", "samples.cars", "speed", "dist"),
			lab.Galton.Source("galton", "samples.galton", "parent", "child"),
			lab.Faithful.Source("faithful", "samples.faithful", "eruptions", "waiting"),
			lab.Penguins.Source("penguins", "samples.penguin_mass", "flipper_length_mm", "body_mass_g"),
			lab.StackLoss.Source("stackloss", "samples.stackloss", "air_flow", "loss"),
			{ID: "simulated", Label: "regression.squares.simulated", Make: noisyLine, Random: true, Uses: []*lab.Slider{pointCount}},
			{ID: "outlier", Label: "regression.squares.outlier", Make: lineWithOutlier, Random: true, Uses: []*lab.Slider{pointCount}},
			lab.Blank(),
		},
		Adopt: roughGuess,
	}

	shape = &lab.OldChoice{Key: "model", Options: []lab.OldOption{
		{Value: "line", Label: "regression.squares.line"}, {Value: "constant", Label: "regression.squares.constant"},
	}}
	noise = &lab.OldChoice{Key: "noise", Options: []lab.OldOption{
		{Value: "normal", Label: "regression.squares.normal"}, {Value: "laplace", Label: "regression.squares.laplace"},
	}}

	intercept = &lab.Slider{Key: "intercept", Label: "regression.squares.intercept", Min: -lab.Huge, Max: lab.Huge, Role: figure.Guess}
	slope     = &lab.Slider{
		Key: "slope", Label: "regression.squares.slope", Min: -1e125, Max: 1e125, Scale: lab.Angle, Role: figure.Guess, When: shape.Is("line"),
		Span: func(s lab.State) (low, high float64) { return -6 * diagonal(s.Data), 6 * diagonal(s.Data) },
	}
	sigma        = scaleSlider("regression.squares.sigma", noise.Is("normal"))
	laplaceScale = scaleSlider("regression.squares.scale", noise.Is("laplace"))

	fitLine       = &lab.Button{Label: "lab.fit", Glide: true, Primary: true}
	showResiduals = &lab.Switch{Key: "residuals", Label: "regression.squares.residuals", Default: true}
	showDensity   = &lab.Switch{Key: "density", Label: "regression.squares.density", Default: true}
)

// The two sliders refer to each other, which their declarations cannot.
func init() {
	intercept.Span = func(s lab.State) (low, high float64) {
		axis, shift := heightAxis(s), guessLine(s).Slope*pivot(s.Data)
		return axis.Min - shift, axis.Max - shift
	}
	slope.Slide = func(before, after lab.State) lab.State {
		return setLine(after, pivot(after.Data), guessLine(before).At(pivot(after.Data)), slope.Get(after))
	}
}

// scaleSlider returns the one scale of the noise under the name that a kind of noise gives it.
func scaleSlider(label string, when lab.Condition) *lab.Slider {
	return &lab.Slider{
		Key: "sigma", Label: label, Min: 1e-70, Max: 1e70, Default: 1, Scale: lab.Log, Role: figure.Guess, When: when,
		Span: func(s lab.State) (low, high float64) {
			span := figure.RoundUp(s.Data.Columns[1].Span())
			return span / 200, span
		},
	}
}

// Squares shows that least squares is maximum likelihood under normal noise.
var Squares = &lab.Experiment{
	ID:    "regression/squares",
	Title: "regression.squares.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, squaresData, pointCount, lab.Buttons{lab.NewSample(simulated)},
		lab.Heading{Label: "lab.model"}, shape, noise,
		lab.Heading{Label: "lab.guess"}, intercept, slope, sigma, laplaceScale, lab.Buttons{fitLine},
		lab.Heading{Label: "lab.show"}, showResiduals, showDensity,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"line":    dragLine,
		"surface": dragOnSurface,
		lab.Move:  lab.MovePoint,
		lab.Erase: lab.ErasePoints,
		lab.Paint: addPoint,
	},
	Presets: []lab.Preset{
		{Label: "regression.squares.pull", Set: lab.Settings{"source": "outlier", "intercept": 2, "slope": 0.6, "sigma": 0.7}},
		{Label: "regression.squares.no_pull", Set: lab.Settings{"source": "outlier", "noise": "laplace"}},
		{Label: "regression.squares.gauss", Set: lab.Settings{"model": "constant", "intercept": 70}},
	},
	Settle: func(before, after lab.State) lab.State {
		if shape.Get(before) == shape.Get(after) {
			return after
		}
		// A change of model keeps the line's height in the middle of the plot.
		middle := after.Data.Columns[0].Middle()
		return setLine(after, middle, guessLine(before).At(middle), guessLine(after).Slope)
	},
	Show: showSquares,
}

var trueLine = regression.Line{Intercept: 2, Slope: 0.6}

func noisyLine(s lab.State) *lab.Data {
	x := figure.Span(0.5, 9.5, pointCount.Int(s))
	y := regression.Normal.Simulate(trueLine.At, x, 0.7, s.Random(0))
	return &lab.Data{Columns: []lab.Column{{Name: "x", Values: x, High: 10}, {Name: "y", Values: y, Low: -1, High: 11}}}
}

func lineWithOutlier(s lab.State) *lab.Data {
	data := noisyLine(s)
	data.Columns[1].Values[max(data.Rows()-2, 0)] = -0.3
	return data
}

func guessLine(s lab.State) regression.Line {
	if shape.Get(s) == "constant" {
		return regression.Line{Intercept: intercept.Get(s)}
	}
	return regression.Line{Intercept: intercept.Get(s), Slope: slope.Get(s)}
}

// diagonal returns the slope of the plot's diagonal, which is the scale of all slopes.
func diagonal(d *lab.Data) float64 { return d.Columns[1].Span() / d.Columns[0].Span() }

// pivot returns the x at which the surface measures a line's height. That is 0, for the
// intercept, unless the data are so far from 0 that the surface would be a hairline ridge.
func pivot(d *lab.Data) float64 {
	x := d.Columns[0]
	if math.Abs(x.Middle()) <= x.Span() {
		return 0
	}
	return figure.Tidy(x.Middle(), x.Span()/2)
}

// heightAxis returns the heights at the pivot of the lines that pass through the plot.
func heightAxis(s lab.State) figure.Axis {
	y := s.Data.Columns[1]
	reach := y.Span() / 2
	if shape.Get(s) == "line" {
		reach += 1.2 * diagonal(s.Data) * math.Abs(s.Data.Columns[0].Middle()-pivot(s.Data))
	}
	return figure.Axis{Min: y.Middle() - reach, Max: y.Middle() + reach}
}

// setLine makes the guess the line of the given slope through (x, y).
func setLine(s lab.State, x, y, rise float64) lab.State {
	if shape.Get(s) == "line" {
		s = slope.Set(s, rise)
	}
	height := y - guessLine(s).Slope*x
	if x != 0 {
		height = figure.Tidy(height, s.Data.Columns[1].Span()/2000)
	}
	return intercept.Set(s, height)
}

// roughGuess starts the learner on a line that is near the points but plainly not the best.
func roughGuess(s lab.State) lab.State {
	x, y := s.Data.Columns[0], s.Data.Columns[1]
	height := y.Middle()
	if s.Data.Rows() > 0 {
		height = stat.Mean(y.Values, nil)
	}
	s = slope.Set(s, figure.Tidy(0.3*diagonal(s.Data), 0.3*diagonal(s.Data)))
	s = intercept.Set(s, figure.Tidy(height+0.06*y.Span()-guessLine(s).Slope*x.Middle(), y.Span()/20))
	return sigma.Set(s, figure.Tidy(0.12*y.Span(), 0.03*y.Span()))
}

// handleShares are where the line's three handles stand, across the plot.
var handleShares = [3]float64{0.14, 0.5, 0.86}

// dragLine lifts the line by its middle handle, or turns it about the opposite one.
func dragLine(s lab.State, p lab.Pointer) lab.State {
	x, line := s.Data.Columns[0], guessLine(s)
	own := figure.Between(x.Low, x.High, handleShares[p.Index])
	if p.Index == 1 {
		return setLine(s, own, p.Y, line.Slope)
	}
	other := figure.Between(x.Low, x.High, handleShares[2-p.Index])
	rise := figure.Tidy((p.Y-line.At(other))/(own-other), diagonal(s.Data)/1000)
	return setLine(s, other, line.At(other), rise)
}

func dragOnSurface(s lab.State, p lab.Pointer) lab.State { return setLine(s, pivot(s.Data), p.X, p.Y) }

func addPoint(s lab.State, p lab.Pointer) lab.State { return s.WithData(s.Data.Added(0, p.X, p.Y)) }
