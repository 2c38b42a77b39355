package tests

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

var (
	hillCell  = figure.Column(0, 0.52)
	tailsCell = figure.Column(hillCell.Right, 1).Rows(0, 0.56)
	powerCell = tailsCell.Rows(tailsCell.Bottom, 1)
)

func (t test) line() figure.Style { return figure.Style{Role: t.colour, Width: 1.75} }
func (t test) mark() figure.Style { return figure.Style{Role: t.colour, Width: 3.2} }

// curveStyle gives each test a thinner line than the one before, so that all show where they coincide.
func curveStyle(index iid.Test) figure.Style {
	return figure.Style{Role: tests[index].colour, Width: [3]float64{3.8, 2.2, 1.2}[index]}
}

// shown lists the tests that exist and are not hidden.
func (v *view) shown() []iid.Test {
	return slices.DeleteFunc(v.existing(), func(test iid.Test) bool { return !v.Shows(tests[test].layer) })
}

// drawHill measures the way from the peak to θ₀ as a height, a width and a slope.
func (v *view) drawHill() figure.Figure {
	const room, depth = 0.5, 5.5
	on, top := v.hill.Scale, v.Fit.LogLikelihood
	f := figure.Figure{
		Cell: hillCell, Title: v.Say(hillFigure.Label),
		X: v.hill.Axis, Y: figure.Axis{Label: "log L", Min: top - depth, Max: top + room},
	}
	best, x, y := on.Of(v.Fit.Theta[0]), on.Of(v.hypothesis.Null), v.nullLogL
	f.AddIf(v.Shows(curveLayer), v.hill.Curve)
	for row, index := range v.shown() {
		test := tests[index]
		f.Legend = append(f.Legend, figure.LineKey(v.Say(test.measure), test.line()))
		switch index {
		case iid.Ratio:
			f.Add(figure.Segment(best, top, x, top, figure.Faint.Dashes()))
			f.Add(figure.Segment(x, top, x, f.Y.Clamp(y), test.mark()))
		case iid.Wald:
			f.Add(figure.Segment(best, top, f.X.Clamp(x), top, test.mark()))
		case iid.Score:
			f.Add(sample.Tangent(&f, x, y, v.slope, test.mark()))
		}
		if v.Shows(intervalsLayer) {
			kept := on.Estimate(mle.Estimate{Low: v.low[index], High: v.high[index]})
			sample.AddBar(&f, float64(len(v.shown())-1-row), "", kept.Low, kept.High, test.line())
		}
	}
	f.AddIf(v.Shows(bestLayer), figure.Dot(best, top, figure.Fit, figure.Star))
	if math.IsNaN(x) {
		x = f.X.Min
	}
	if v.Shows(nullLayer) {
		f.Hint = v.Say("inference.tests.hint")
		if v.Shows(intervalsLayer) {
			f.Hint = v.SayAtLevel("inference.tests.hint_bars")
		}
		f.Handles = []figure.Handle{{
			Gesture: dragNull, X: f.X.Clamp(x), Y: f.Y.Clamp(y), Role: figure.Guess, Moves: figure.AlongX,
			Name: "θ₀ = " + i18n.Short(v.hypothesis.Null),
		}}
	}
	return f
}

func percentTicks(shares ...float64) (ticks []figure.Tick) {
	for _, share := range shares {
		ticks = append(ticks, figure.Tick{At: share, Label: sample.Percent(share)})
	}
	return ticks
}

// shareAxis has a tick at the promised share of rejections, and room below it.
func shareAxis(promised float64) figure.Axis {
	shares := []float64{promised / 5, promised, 1}
	if promised <= 0.1 {
		shares = slices.Insert(shares, 2, max(4*promised, 0.1))
	}
	return figure.Axis{Min: 0.06 * promised, Max: 1.1, Log: true, Ticks: percentTicks(shares...)}
}

// drawTails holds the simulated statistics against χ². Above the critical value, a curve's height is
// the share that its test rejects.
func (v *view) drawTails() figure.Figure {
	xs, critical := v.tails.above, v.hypothesis.Critical()
	f := figure.Figure{
		Cell: tailsCell, Title: v.Say(tailsFigure.Label),
		X: figure.Axis{Label: v.Say("inference.tests.value"), Max: xs[len(xs)-1]},
		Y: shareAxis(v.promised()),
	}
	f.Hover = func(x, _ float64) string { return f.X.Reading(x) }
	if v.Shows(chiLayer) {
		rule := figure.Line{X: xs, Y: figure.Apply(xs, iid.PValue), Style: figure.Style{Width: 7, Alpha: 0.3}}
		f.Add(rule, figure.VerticalRule{X: critical, Style: figure.Ink.Dashes()}, figure.Label{
			X: critical, Y: f.Y.Min, Text: i18n.Fixed(critical, 2), Role: figure.Ink, Side: figure.AboveLeft, Gap: 3,
		})
		f.Legend = append(f.Legend, figure.LineKey("χ²", rule.Style))
	}
	if len(v.repeats) == 0 {
		f.Message = v.Say("repeats.none")
		return f
	}
	for _, index := range v.shown() {
		test, rejected := tests[index], v.tails.rejected(index)
		f.Add(figure.Line{X: xs, Y: v.tails.shares[index], Style: curveStyle(index)},
			figure.Points{X: []float64{critical}, Y: []float64{rejected}, Style: test.line(), Radius: 3.5})
		f.Legend = append(f.Legend, figure.LineKey(v.Say(test.label)+" "+i18n.Percent(rejected), curveStyle(index)))
	}
	return f
}

// drawPower has each test's exact chance of rejecting θ₀, wherever the truth lies.
func (v *view) drawPower() figure.Figure {
	f := figure.Figure{
		Cell: powerCell, Title: v.Say(powerFigure.Label),
		X: v.thetaAxis, Y: figure.Axis{Max: 1.04, Ticks: percentTicks(v.promised(), 1)},
	}
	if v.promised() < 0.25 {
		f.Y.Ticks = percentTicks(v.promised(), 0.5, 1)
	}
	f.AddIf(v.Shows(chiLayer), figure.HorizontalRule{Y: v.promised(), Style: figure.Faint.Dashes()})
	f.X.Label = v.Say("inference.tests.alternative")
	f.Hover = func(x, _ float64) string { return f.X.Reading(x) }
	for _, index := range v.shown() {
		f.Add(figure.Line{X: v.thetas, Y: v.power[index], Style: curveStyle(index)})
		f.Legend = append(f.Legend, figure.LineKey(i18n.Percent(v.exact[index]), curveStyle(index)))
	}
	if !v.Shows(truthLayer) {
		return f
	}
	f.Add(figure.VerticalRule{X: truth(v.State), Style: figure.Truth.Thin()})
	if elsewhere.Get(v.State) {
		f.Handles = []figure.Handle{{
			Gesture: dragAlternative, X: f.X.Clamp(truth(v.State)), Y: v.exact[iid.Ratio], Role: figure.Truth,
			Moves: figure.AlongX, Name: f.X.Label,
		}}
	}
	return f
}
