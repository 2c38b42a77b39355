package classification

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// plane draws the data with the S-curves of one feature or the boundaries of two.
func (v *logisticView) plane() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, 0.58), Title: v.Say("classification.logistic.plane"),
		X: v.data.Axis(v.Lang, 0), Tap: lab.Paint, Paint: lab.Paint, Erase: lab.Erase,
		Legend: append(figure.ClassKeys(v.data.ClassNames(v.Lang)), figure.LineKey(v.Say("lab.guess"), figure.Guess.Solid())),
	}
	// The keys are always there, so that the axes hold still during a drag and when the player starts.
	f.Legend = append(f.Legend,
		figure.LineKey(v.Say("classification.logistic.optimiser"), figure.Third.Solid()), figure.LineKey(v.Say("lab.best"), figure.Fit.Solid()))
	points := figure.Points{X: v.drawn.Columns[0].Values, Class: v.drawn.Labels, Style: figure.Data.Tint(0.8), Drag: lab.Move}
	if twoFeatures(v.State) {
		f.Y, f.Hint, points.Y = v.data.Axis(v.Lang, 1), v.Say("classification.logistic.plane_hint"), v.drawn.Columns[1].Values
		v.drawBoundaries(&f)
	} else {
		names := namedUpTo(v.data.ClassNames(v.Lang), 1)
		f.Y, f.Hint = figure.Axis{Label: "P(" + names[1] + ")", Min: -0.08, Max: 1.08}, v.Say("classification.logistic.curve_hint")
		for _, label := range v.drawn.Labels {
			points.Y = append(points.Y, float64(label))
		}
		v.drawCurves(&f, points)
	}
	if v.model != nil {
		v.sizeByTerm(&points)
	}
	f.Add(points)
	return f
}

// sizeByTerm makes each point's area grow with its −log q.
func (v *logisticView) sizeByTerm(points *figure.Points) {
	own := func(i int) float64 {
		var both [2]float64
		return v.model.Probabilities(both[:], v.current, []float64{points.X[i], points.Y[i]}[:len(v.data.Columns)]...)[points.Class[i]]
	}
	unit := min(max(14/math.Pow(float64(len(points.X)), 0.25), 2), 6.5)
	points.Radii = make([]float64, len(points.X))
	for i := range points.Radii {
		points.Radii[i] = unit * math.Sqrt(0.25+min(-math.Log(own(i)), 6))
	}
	points.Hover = func(i int) string {
		return v.Say("classification.point", "class", v.data.ClassNames(v.Lang)[points.Class[i]], "q", own(i), "term", -math.Log(own(i)))
	}
}

// eachModel calls draw for the best fit, the guess and the optimiser's place, as far as they exist.
func (v *logisticView) eachModel(draw func(w classify.Weights, role figure.Role)) {
	if v.best != nil {
		draw(v.best.Weights, figure.Fit)
	}
	draw(v.guess, figure.Guess)
	if v.role != figure.Guess {
		draw(v.current, v.role)
	}
}

// readCurves gives each curve's probability at x.
func (v *logisticView) readCurves(f *figure.Figure, x float64) string {
	text := f.X.Reading(x)
	if v.model == nil {
		return text
	}
	names := map[figure.Role]string{figure.Fit: "lab.best", figure.Guess: "lab.guess", figure.Third: "classification.logistic.optimiser"}
	v.eachModel(func(w classify.Weights, role figure.Role) {
		text += v.Say(names[role]) + ": " + f.Y.Label + " = " + i18n.Fixed(v.probability(w, x), 4) + "\n"
	})
	return text
}

func (v *logisticView) drawCurves(f *figure.Figure, points figure.Points) {
	f.Hover = func(x, _ float64) string { return v.readCurves(f, x) }
	if v.model == nil {
		return
	}
	seen, unseen := v.model.Feature(0), figure.Faint.Tint(0.13)
	f.Add(
		figure.Box{X0: f.X.Min, Y0: f.Y.Min, X1: seen.Min, Y1: f.Y.Max, Style: unseen},
		figure.Box{X0: seen.Max, Y0: f.Y.Min, X1: f.X.Max, Y1: f.Y.Max, Style: unseen},
	)
	if f.X.Share(seen.Min) > 0.3 {
		f.Add(figure.Label{X: seen.Min, Y: 0.12, Text: v.Say("classification.logistic.no_data"), Role: figure.Data, Side: figure.Left})
	}
	if len(points.X) <= 150 {
		onCurve := figure.Apply(points.X, func(x float64) float64 { return v.probability(v.current, x) })
		f.Add(figure.Segments{X0: points.X, Y0: points.Y, X1: points.X, Y1: onCurve, Style: figure.Style{Role: v.role, Width: 1, Alpha: 0.3}})
	}
	v.eachModel(func(w classify.Weights, role figure.Role) {
		f.Add(figure.Curve(f.X, func(x float64) float64 { return v.probability(w, x) }, role.Solid()))
	})
	if at := probe.Get(v.State); v.best != nil {
		q := v.probability(v.best.Weights, at)
		f.Add(figure.Segment(at, f.Y.Min, at, q, figure.Fit.Dashes()), figure.Dot(at, q, figure.Fit, figure.Diamond))
	}
	for i, x := range curveHandles(v.data.Columns[0]) {
		q := v.probability(v.guess, x)
		f.Handles = append(f.Handles, figure.Handle{Gesture: "curve", Index: i, X: x, Y: q, Role: figure.Guess, Moves: figure.AlongY, Name: f.Y.Label + " = " + i18n.Fixed(q, 3)})
	}
}

func (v *logisticView) drawBoundaries(f *figure.Figure) {
	if v.model == nil {
		return
	}
	second := "P(" + v.data.ClassNames(v.Lang)[1] + ") = "
	f.Hover = func(x, y float64) string { return second + i18n.Fixed(v.probability(v.current, x, y), 4) }
	f.Add(figure.ClassMap{Grid: figure.SampleShares(f.X, f.Y, 49, 2, func(x, y float64, into []float64) { v.model.Probabilities(into, v.current, x, y) })})
	v.eachModel(func(w classify.Weights, role figure.Role) {
		if foot, gradient := boundary(v.State, v.model.Coefficients(w)); r2.Norm(gradient) > 1e-6 {
			run := r2.Scale(3, r2.Unit(r2.Vec{X: -gradient.Y, Y: gradient.X}))
			from, to := fromShares(v.data, r2.Sub(foot, run)), fromShares(v.data, r2.Add(foot, run))
			f.Add(figure.Segment(from[0], from[1], to[0], to[1], role.Solid()))
		}
	})
	foot, gradient := boundary(v.State, coefficients(v.State))
	from, to := fromShares(v.data, foot), fromShares(v.data, arrowTip(foot, gradient))
	f.Add(figure.Segment(from[0], from[1], to[0], to[1], figure.Guess.Dashes()))
	f.Handles = []figure.Handle{
		{Gesture: "boundary", X: from[0], Y: from[1], Role: figure.Guess, Name: v.Say("classification.logistic.move")},
		{Gesture: "normal", X: to[0], Y: to[1], Role: figure.Guess, Name: v.Say("classification.logistic.turn")},
	}
}
