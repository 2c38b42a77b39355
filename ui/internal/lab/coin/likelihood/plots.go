package likelihood

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/drawing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
)

// mostBars is the number of bars beyond which they merge into an area.
const mostBars = 160

var (
	barStyle      = figure.Data.Tint(0.42)
	intervalStyle = figure.Style{Role: figure.Fit, Width: 5, Alpha: 0.45}
)

// chooseAxes depends on the data alone, so that nothing rescales while p is dragged.
func (v *view) chooseAxes() {
	v.pAxis = figure.Axis{Label: v.Say("coin.p"), Max: 1}
	depth := 4 + 2.5*math.Sqrt(float64(v.count.Tosses))
	// A zoom is centred on the peak, and would give it away if all that shows the peak is hidden.
	showsPeak := v.Shows(curveLayer) || v.Shows(bestLayer)
	if zoomIn.Get(v.State) && v.count.Tosses > 0 && showsPeak {
		margin := 0.8 * (v.interval.High - v.interval.Low)
		v.pAxis.Min = max(v.interval.Low-margin, 0)
		v.pAxis.Max = min(v.interval.High+margin, 1)
		depth = 14
	}
	peak := v.best.LogLikelihood
	v.height = figure.Axis{Max: min(figure.RoundUp(1.3*math.Exp(peak)), 1.15)}
	if v.logScale {
		v.height = figure.Axis{Min: peak - depth, Max: peak + depth/6}
	}
}

// heightAxis returns the shared vertical axis under a name.
func (v *view) heightAxis(name string) figure.Axis {
	axis := v.height
	axis.Label = name
	if v.logScale {
		axis.Label = "log " + name
	}
	return axis
}

// value returns P(K = k | p), or its logarithm, as the plots show it.
func (v *view) value(k int, p float64) float64 {
	logP := coin.Count{Heads: k, Tosses: v.count.Tosses}.LogLikelihood(p)
	if v.logScale {
		return logP
	}
	return math.Exp(logP)
}

func (v *view) describe(k int, p float64) string {
	logP := coin.Count{Heads: k, Tosses: v.count.Tosses}.LogLikelihood(p)
	return "P(K = " + i18n.Count(k) + " | p = " + i18n.Number(p) + ") = " + i18n.FromLog(logP)
}

// distribution shows the probability of each number of heads under the guess.
func (v *view) distribution() figure.Figure {
	n, k := float64(v.count.Tosses), float64(v.count.Heads)
	first, last := math.Floor(v.pAxis.Min*n), math.Ceil(v.pAxis.Max*n)
	f := figure.Figure{
		Cell:  figure.Column(0, 0.5),
		Title: v.Say("coin.likelihood.bars"), Hint: v.Say("coin.likelihood.bars_hint"),
		X:   figure.Axis{Label: v.Say("coin.heads"), Min: first - 0.6, Max: last + 0.6, Whole: true},
		Y:   v.heightAxis("P(K = k | p)"),
		Tap: "k", Paint: "k",
	}
	var overflow []figure.Layer
	if v.Shows(barsLayer) {
		overflow = v.drawBars(&f, first, last)
	}
	if v.Shows(observedLayer) {
		height, style := v.value(v.count.Heads, v.p), figure.Guess.Solid()
		f.Legend = append(f.Legend, figure.FillKey(v.Say("coin.likelihood.observed"), style))
		f.Add(figure.Bars{X: []float64{k}, Y: []float64{height}, Width: 0.8, Base: v.height.Min, Style: style})
		if v.Shows(guessLayer) {
			f.Add(figure.Bridge{X: k, Y: height, Style: figure.Guess.Dashes()})
		}
	}
	if v.Shows(sumLayer) {
		f.Legend = append(f.Legend, figure.FillKey(v.Say("coin.likelihood.sum", "sum", v.sum), barStyle))
	}
	f.Add(overflow...)
	return f
}

// drawBars draws the bars from first to last. It returns the label, to go on top, of one that runs off the plot.
func (v *view) drawBars(f *figure.Figure, first, last float64) []figure.Layer {
	n := v.count.Tosses
	f.Hover = func(x, _ float64) string { return v.describe(min(max(int(math.Round(x)), 0), n), v.p) }
	merged := last-first >= mostBars
	var ks []float64
	if merged {
		mean := v.p * float64(n)
		spread := math.Sqrt(mean * (1 - v.p))
		ks = figure.Apply(drawing.AroundPeak(first, last, mean, spread+1), math.Round)
	} else {
		ks = figure.Span(first, last, int(last-first)+1)
	}
	heights := figure.Apply(ks, func(k float64) float64 { return v.value(int(k), v.p) })
	if merged {
		f.Add(figure.Area{X: ks, Y: heights, Base: v.height.Min, Style: barStyle})
		f.Add(figure.Line{X: ks, Y: heights, Style: figure.Data.Thin()})
	} else {
		f.Add(figure.Bars{X: ks, Y: heights, Width: 0.8, Base: v.height.Min, Style: barStyle})
	}
	tallest := slices.Max(heights)
	if tallest <= v.height.Max {
		return nil
	}
	return []figure.Layer{figure.Label{
		X: ks[slices.Index(heights, tallest)], Y: v.height.Max,
		Text: "↑ " + i18n.Digits(tallest, 3), Side: figure.Below, Gap: 3,
	}}
}

// likelihood shows the probability of the observed heads under each p.
func (v *view) likelihood() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.5, 1), Title: v.Say("coin.likelihood.curve"),
		X: v.pAxis, Y: v.heightAxis("L(p)"),
	}
	ps := drawing.AroundPeak(f.X.Min, f.X.Max, v.best.P, (v.interval.High-v.interval.Low)/3)
	heights := figure.Apply(ps, v.curveAt)
	showsTangent := v.logScale && v.Shows(tangentLayer)
	if showsTangent {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("coin.likelihood.tangent"), figure.Guess.Solid()))
	}
	// The shade has the curve's outline, and so goes with it.
	if !v.logScale && v.Shows(areaLayer) && v.Shows(curveLayer) {
		name := v.Say("coin.likelihood.exact_area", "area", i18n.Compact(v.exactArea))
		f.Legend = append(f.Legend, figure.FillKey(name, figure.Fit.Tint(0.25)))
		f.Add(figure.Area{X: ps, Y: heights, Style: figure.Fit.Tint(0.13)})
	}
	if v.Shows(intervalLayer) {
		f.Legend = append(f.Legend, figure.LineKey(v.SayAtLevel("coin.likelihood.interval_key"), intervalStyle))
	}
	if tosses.Reveal.Get(v.State) && v.Shows(truthLayer) {
		f.Legend = append(f.Legend, tosses.BiasKey(v.Run))
		f.Add(figure.VerticalRule{X: tosses.Bias(v.State), Style: figure.Truth.Thin()})
	}
	if v.Shows(curveLayer) {
		f.Add(figure.Line{X: ps, Y: heights, Style: figure.Fit.Solid()})
		f.Hover = func(p, _ float64) string { return v.describe(v.count.Heads, p) }
	}
	if v.count.Tosses > 0 {
		v.drawBest(&f)
	}
	if showsTangent {
		reach := 0.2 * (f.X.Max - f.X.Min)
		height, rise := v.curveAt(v.p), reach*v.count.Score(v.p)
		f.Add(figure.Segment(v.p-reach, height-rise, v.p+reach, height+rise, figure.Guess.Solid()))
	}
	if v.Shows(guessLayer) {
		v.drawGuess(&f)
	}
	return f
}

func (v *view) curveAt(p float64) float64 { return v.value(v.count.Heads, p) }

func (v *view) drawBest(f *figure.Figure) {
	if v.Shows(intervalLayer) {
		cut := min(v.curveAt(v.interval.Low), v.curveAt(v.interval.High))
		f.Add(figure.Segment(v.interval.Low, cut, v.interval.High, cut, intervalStyle))
	}
	if v.Shows(bestLayer) {
		p, peak := v.best.P, v.curveAt(v.best.P)
		name := "p̂ = " + i18n.Digits(p, 3)
		f.Add(
			figure.Segment(p, v.height.Min, p, peak, figure.Fit.Thin()),
			figure.Dot(p, peak, figure.Fit, figure.Circle),
			figure.Label{X: p, Y: peak, Text: name, Role: figure.Fit, Side: figure.Above, Gap: 15, Bold: true},
		)
	}
}

func (v *view) drawGuess(f *figure.Figure) {
	height := v.curveAt(v.p)
	f.Hint = v.Say("coin.likelihood.curve_hint")
	f.Tap, f.Paint = "p", "p"
	f.Add(figure.Segment(v.p, v.height.Min, v.p, height, figure.Guess.Dashes()))
	if v.Shows(observedLayer) {
		f.Add(figure.Bridge{X: v.p, Y: height, Leftward: true, Style: figure.Guess.Dashes()})
	}
	f.Handles = []figure.Handle{{
		Gesture: "p", X: v.p, Y: height, Role: figure.Guess, Moves: figure.AlongX,
		Name: v.describe(v.count.Heads, v.p),
	}}
}
