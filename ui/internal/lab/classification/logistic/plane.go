package logistic

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/classes"
)

// plane draws the data with the S-curves of one feature or the boundaries of two.
func (v *view) plane() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, side.Left), Title: v.Say("classification.logistic.plain"),
		X: v.data.Axis(v.Lang, 0), Tap: lab.Paint, Paint: lab.Paint, Erase: lab.Erase,
	}
	// The keys are always there, so that the axes hold still during a drag and when the player starts.
	f.AddKeyIf(v.Shows(pointsLayer), figure.ClassKeys(v.data.ClassNames(v.Lang))...)
	f.AddKeyIf(v.Shows(guessLayer), figure.LineKey(v.Say("lab.guess"), figure.Guess.Solid()))
	f.AddKeyIf(v.Shows(playedLayer), figure.LineKey(v.Say("classification.logistic.optimiser"), figure.Third.Solid()))
	f.AddKeyIf(v.Shows(bestLayer), figure.LineKey(v.Say("lab.best"), figure.Fit.Solid()))

	drawn := lab.Memo(v.Run, "drawn", v.data, v.data.Drawn)
	points := figure.Points{
		X: drawn.Columns[0].Values, Class: drawn.Labels, Style: figure.Data.Tint(0.8),
		Drag: lab.Move, Row: v.data.DrawnRow,
	}
	if twoFeatures(v.State) {
		f.Y, f.Hint = v.data.Axis(v.Lang, 1), v.Say("classification.logistic.plane_hint")
		points.Y = drawn.Columns[1].Values
		v.drawBoundaries(&f)
	} else {
		names := classes.NamedUpTo(v.data.ClassNames(v.Lang), 1)
		f.Y = figure.Axis{Label: "P(" + names[1] + ")", Min: -0.08, Max: 1.08}
		f.Hint = v.Say("classification.logistic.curve_hint")
		for _, label := range drawn.Labels {
			points.Y = append(points.Y, float64(label))
		}
		v.drawCurves(&f, points)
	}
	if v.model != nil && (v.Shows(guessLayer) || v.Shows(playedLayer)) {
		f.Title = v.Say("classification.logistic.plane")
		v.sizeByTerm(&points)
	}
	f.AddIf(v.Shows(pointsLayer), points)
	return f
}

// sizeByTerm makes each point's area grow with its −log q.
func (v *view) sizeByTerm(points *figure.Points) {
	own := func(i int) float64 {
		var both [2]float64
		point := []float64{points.X[i], points.Y[i]}[:len(v.data.Columns)]
		return v.model.Probabilities(both[:], v.current, point...)[points.Class[i]]
	}
	unit := min(max(14/math.Pow(float64(len(points.X)), 0.25), 2), 6.5)
	points.Radii = make([]float64, len(points.X))
	for i := range points.Radii {
		points.Radii[i] = unit * math.Sqrt(0.25+min(-math.Log(own(i)), 6))
	}
	points.Hover = func(i int) string { return classes.Describe(v.Run, points.Class[i], own(i)) }
}

// shownModel is weights on show. Its label is a message key.
type shownModel struct {
	weights classify.Weights
	role    figure.Role
	label   string
}

// shownModels returns the best fit, the guess and the optimiser's place, as far as they exist and are shown.
func (v *view) shownModels() (models []shownModel) {
	if v.showsBest() {
		models = append(models, shownModel{v.best.Weights, figure.Fit, "lab.best"})
	}
	if v.model != nil && v.Shows(guessLayer) {
		models = append(models, shownModel{v.guess, figure.Guess, "lab.guess"})
	}
	if v.moment.To > 0 && v.Shows(playedLayer) {
		models = append(models, shownModel{v.current, figure.Third, "classification.logistic.optimiser"})
	}
	return models
}

func (v *view) drawCurves(f *figure.Figure, points figure.Points) {
	f.Hover = func(x, _ float64) string {
		text := f.X.Reading(x)
		for _, m := range v.shownModels() {
			text += v.Say(m.label) + ": " + f.Y.Label + " = " + i18n.Fixed(v.probability(m.weights, x), 4) + "\n"
		}
		return text
	}
	if v.model == nil {
		return
	}
	if v.Shows(unseenLayer) {
		v.shadeUnseen(f)
	}
	if len(points.X) <= 150 && v.Shows(missesLayer) {
		onCurve := figure.Apply(points.X, func(x float64) float64 { return v.probability(v.current, x) })
		style := figure.Style{Role: v.role, Width: 1, Alpha: 0.3}
		f.Add(figure.Segments{X0: points.X, Y0: points.Y, X1: points.X, Y1: onCurve, Style: style})
	}
	for _, m := range v.shownModels() {
		f.Add(figure.Curve(f.X, func(x float64) float64 { return v.probability(m.weights, x) }, m.role.Solid()))
	}
	if v.best != nil && v.Shows(predictionLayer) {
		at := probe.Get(v.State)
		q := v.probability(v.best.Weights, at)
		f.Add(figure.Segment(at, f.Y.Min, at, q, figure.Fit.Dashes()), figure.Dot(at, q, figure.Fit, figure.Diamond))
	}
	if !v.Shows(guessLayer) {
		return
	}
	for i, x := range curveHandles(v.data.Columns[0]) {
		q := v.probability(v.guess, x)
		f.Handles = append(f.Handles, figure.Handle{
			Gesture: "curve", Index: i, X: x, Y: q,
			Role: figure.Guess, Moves: figure.AlongY, Name: f.Y.Label + " = " + i18n.Fixed(q, 3),
		})
	}
}

// shadeUnseen greys the parts of the axis that lie beyond the data.
func (v *view) shadeUnseen(f *figure.Figure) {
	seen, grey := v.model.Feature(0), figure.Faint.Tint(0.13)
	f.Add(
		figure.Box{X0: f.X.Min, Y0: f.Y.Min, X1: seen.Min, Y1: f.Y.Max, Style: grey},
		figure.Box{X0: seen.Max, Y0: f.Y.Min, X1: f.X.Max, Y1: f.Y.Max, Style: grey},
	)
	f.AddIf(f.X.Share(seen.Min) > 0.3, figure.Label{
		X: seen.Min, Y: 0.12, Text: v.Say("classification.logistic.no_data"), Role: figure.Data, Side: figure.Left,
	})
}

func (v *view) drawBoundaries(f *figure.Figure) {
	if v.model == nil {
		return
	}
	if v.Shows(mapLayer) {
		second := "P(" + v.data.ClassNames(v.Lang)[1] + ") = "
		f.Hover = func(x, y float64) string { return second + i18n.Fixed(v.probability(v.current, x, y), 4) }
		shares := func(x, y float64, into []float64) { v.model.Probabilities(into, v.current, x, y) }
		f.Add(figure.ClassMap{Grid: figure.SampleShares(f.X, f.Y, 49, 2, shares)})
	}
	for _, m := range v.shownModels() {
		foot, gradient := boundary(v.State, v.model.Coefficients(m.weights))
		if r2.Norm(gradient) > 1e-6 {
			along := r2.Scale(3, r2.Unit(r2.Vec{X: -gradient.Y, Y: gradient.X}))
			f.Add(v.segment(r2.Sub(foot, along), r2.Add(foot, along), m.role.Solid()))
		}
	}
	if !v.Shows(guessLayer) {
		return
	}
	foot, gradient := boundary(v.State, coefficients(v.State))
	arrow := v.segment(foot, arrowTip(foot, gradient), figure.Guess.Dashes())
	f.Add(arrow)
	move, turn := v.Say("classification.logistic.move"), v.Say("classification.logistic.turn")
	f.Handles = []figure.Handle{
		{Gesture: "boundary", X: arrow.X[0], Y: arrow.Y[0], Role: figure.Guess, Name: move},
		{Gesture: "normal", X: arrow.X[1], Y: arrow.Y[1], Role: figure.Guess, Name: turn},
	}
}

// segment joins two points that are given in shares of the plot.
func (v *view) segment(from, to r2.Vec, style figure.Style) figure.Line {
	a, b := classes.FromShares(v.data, from), classes.FromShares(v.data, to)
	return figure.Segment(a[0], a[1], b[0], b[1], style)
}
