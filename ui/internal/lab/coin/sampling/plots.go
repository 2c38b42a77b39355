package sampling

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

func (v *view) pBeforeDrag() float64 { return trueP.Get(anchored.BeforeDrag(v.State)) }

// chooseAxis shows all of 0 to 1 for few tosses, and closes in on p as the estimates do.
func (v *view) chooseAxis() {
	half := 0.5
	if v.n > 100 && v.Shows(truthLayer) {
		half = 2.5 / math.Sqrt(float64(v.n))
	}
	middle := min(max(v.pBeforeDrag(), half), 1-half)
	margin := 2 * half * max(0.03, min(0.55/float64(v.n), 0.09))
	v.pAxis = figure.Axis{Min: middle - half - margin, Max: middle + half + margin}
}

// whyEmpty says why there are no repeats to draw, if there are none.
func (v *view) whyEmpty() string {
	switch {
	case v.n == 0:
		return v.Say("coin.no_tosses")
	case len(v.heads) == 0:
		return v.Say("repeats.none")
	}
	return ""
}

// drawTruth draws the true p, with its handle at the height y.
func (v *view) drawTruth(f *figure.Figure, y float64) {
	if !v.Shows(truthLayer) {
		return
	}
	f.Add(figure.VerticalRule{X: v.p, Style: figure.Truth.Thin()})
	f.Handles = []figure.Handle{{
		Gesture: "p", X: v.p, Y: y, Role: figure.Truth, Moves: figure.AlongX,
		Name: v.Say("coin.bias", "p", i18n.Short(v.p)),
	}}
}

// spreadMark spans p ± 1/√I, and is the same in the histogram and under the curvature.
func (v *view) spreadMark(y float64) figure.Line {
	spread := coin.Spread(v.n, v.p)
	return figure.Segment(v.p-spread, y, v.p+spread, y, figure.Style{Role: figure.Third, Width: 5, Alpha: 0.55})
}

// curvature sets log L of the last repeats, each less its maximum, beside the parabola
// with Fisher's information as its curvature. That falls by ½ at one spread from its top.
func (v *view) curvature() figure.Figure {
	const depth = 3
	f := figure.Figure{
		Cell: figure.Column(0, 0.6).Rows(0.56, 1), Title: v.Say("coin.sampling.curvature"),
		X: v.pAxis, Y: figure.Axis{Label: "Δ log L", Min: -depth, Max: 0.3, Whole: true},
	}
	f.X.Label = v.Say("coin.p")
	if v.Shows(recentLayer) {
		v.drawRecent(&f)
	}
	if v.n == 0 {
		f.Message = v.whyEmpty()
		return f
	}
	information, spread := coin.FisherInformation(v.n, v.p), coin.Spread(v.n, v.p)
	if v.Shows(informationLayer) {
		name := v.Say("coin.sampling.information", "information", information)
		f.Legend = append(f.Legend, figure.LineKey(name, figure.Third.Solid()))
	}
	if v.varies() && v.Shows(informationLayer) {
		parabola := func(p float64) float64 { return -information * (p - v.p) * (p - v.p) / 2 }
		near := figure.Axis{Min: v.p - 2.5*spread, Max: v.p + 2.5*spread}
		f.Add(figure.Curve(near, parabola, figure.Third.Solid()))
	}
	if v.varies() && v.Shows(spreadLayer) {
		f.Add(v.spreadMark(-0.5), figure.Label{
			X: v.p, Y: -1.3, Text: "±" + i18n.Digits(spread, 3),
			Role: figure.Third, Side: figure.Below, Gap: -6, Bold: true,
		})
	}
	return f
}

func (v *view) drawRecent(f *figure.Figure) {
	const shown = 6
	f.Legend = append(f.Legend, figure.LineKey(v.Say("coin.sampling.recent"), figure.Fit.Thin()))
	for i := max(len(v.heads)-shown, 0); i < len(v.heads); i++ {
		style := figure.Fit.Thin().Fade(0.35)
		if i == len(v.heads)-1 {
			style = figure.Style{Role: figure.Fit, Width: 1.6}
		}
		c := v.count(i)
		// At this level log L has fallen by 3.3, just off the plot.
		hill, _ := c.Interval(coin.LikelihoodRatio, 0.99)
		ps := figure.Span(hill.Low, hill.High, 61)
		heights := figure.Apply(ps, func(p float64) float64 { return math.Log(c.RelativeLikelihood(p)) })
		f.Add(figure.Line{X: ps, Y: heights, Style: style})
	}
}

// intervals stacks the last repeats' intervals, the newest on top.
func (v *view) intervals() figure.Figure {
	const rows = 30
	f := figure.Figure{
		Cell: figure.Column(0.6, 1), Title: v.SayAtLevel("coin.sampling.intervals"), Message: v.whyEmpty(),
		X: v.pAxis, Y: figure.Axis{Min: -rows, Max: 2.2, Bare: true},
	}
	f.X.Label = v.Say("coin.p")
	if v.Shows(truthLayer) {
		f.Hint = v.Say("coin.sampling.hint")
	}
	if v.Shows(intervalsLayer) {
		f.Legend = []figure.Key{
			figure.LineKey(v.Say("coin.sampling.holds"), figure.Fit.Solid()),
			figure.MarkerKey(v.Say("coin.sampling.misses"), figure.Alert, figure.Cross),
		}
		sliding := 1 - v.Moment(v.repeats).Share
		for row := range min(len(v.heads), rows) {
			v.drawInterval(&f, len(v.heads)-1-row, sliding-float64(row))
		}
	}
	v.drawTruth(&f, 1.6)
	return f
}

func (v *view) drawInterval(f *figure.Figure, repeat int, y float64) {
	interval := v.interval(repeat)
	line := figure.Fit.Tint(0.5)
	dot := figure.Points{X: []float64{v.estimate(repeat)}, Y: []float64{y}, Style: figure.Fit.Solid(), Radius: 2.8}
	dot.Hover = func(int) string {
		return v.Say("coin.sampling.row", "repeat", repeat+1, "k", v.heads[repeat], "n", v.n,
			"interval", i18n.Interval(interval.Low, interval.High))
	}
	if !v.holds(repeat) {
		line = figure.Alert.Solid()
		dot.Style, dot.Shape, dot.Radius = line, figure.Cross, 4.2
	}
	f.Add(figure.Segment(interval.Low, y, interval.High, y, line), dot)
}
