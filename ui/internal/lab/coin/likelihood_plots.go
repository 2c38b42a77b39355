package coin

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// chooseAxes depends on the data alone, so that nothing rescales while p is dragged.
func (v *likelihoodView) chooseAxes() {
	v.pAxis = figure.Axis{Label: v.Say("coin.p"), Max: 1}
	depth := 4 + 2.5*math.Sqrt(float64(v.count.Tosses))
	if zoomIn.Get(v.State) && v.count.Tosses > 0 {
		width := v.interval.High - v.interval.Low
		v.pAxis.Min, v.pAxis.Max = max(v.interval.Low-0.8*width, 0), min(v.interval.High+0.8*width, 1)
		depth = 14
	}
	peak := v.estimate.LogLikelihood
	v.height = figure.Axis{Max: min(figure.RoundUp(1.3*math.Exp(peak)), 1.15)}
	if v.logScale {
		v.height = figure.Axis{Min: peak - depth, Max: peak + depth/6}
	}
}

// value returns P(K = k | p), or its logarithm, as the plots show it.
func (v *likelihoodView) value(k int, p float64) float64 {
	logP := coin.Count{Heads: k, Tosses: v.count.Tosses}.LogLikelihood(p)
	if v.logScale {
		return logP
	}
	return math.Exp(logP)
}

func (v *likelihoodView) describe(k int, p float64) string {
	return "P(K = " + i18n.Count(k) + " | p = " + i18n.Number(p) + ") = " +
		i18n.FromLog(coin.Count{Heads: k, Tosses: v.count.Tosses}.LogLikelihood(p))
}

// mostBars is the number of bars beyond which they merge into an area.
const mostBars = 160

func (v *likelihoodView) distribution(scene *lab.Scene) figure.Figure {
	n, k := v.count.Tosses, v.count.Heads
	first, last := math.Floor(v.pAxis.Min*float64(n)), math.Ceil(v.pAxis.Max*float64(n))
	sum := scene.Fact("sum", coin.Probability(n, v.p, 0, n))
	grey := figure.Data.Tint(0.42)
	f := figure.Figure{
		Cell: figure.Column(0, 0.5), Title: v.Say("coin.likelihood.bars"), Hint: v.Say("coin.likelihood.bars_hint"),
		X: figure.Axis{Label: v.Say("coin.heads"), Min: first - 0.6, Max: last + 0.6, Whole: true}, Y: v.height,
		Legend: []figure.Key{
			figure.FillKey(v.Say("coin.likelihood.observed"), figure.Guess.Solid()),
			figure.FillKey(v.Say("coin.likelihood.sum", "sum", sum), grey),
		},
		Tap: "k", Paint: "k",
		Hover: func(x, _ float64) string { return v.describe(min(max(int(math.Round(x)), 0), n), v.p) },
	}
	if f.Y.Label = "P(K = k | p)"; v.logScale {
		f.Y.Label = "log P(K = k | p)"
	}
	ks := figure.Span(first, last, int(last-first)+1)
	if len(ks) > mostBars {
		ks = figure.Apply(aroundPeak(first, last, v.p*float64(n), math.Sqrt(float64(n)*v.p*(1-v.p))+1), math.Round)
	}
	heights := figure.Apply(ks, func(k float64) float64 { return v.value(int(k), v.p) })
	if last-first < mostBars {
		f.Add(figure.Bars{X: ks, Y: heights, Width: 0.8, Base: v.height.Min, Style: grey})
	} else {
		f.Add(figure.Area{X: ks, Y: heights, Base: v.height.Min, Style: grey}, figure.Line{X: ks, Y: heights, Style: figure.Data.Thin()})
	}
	own := v.value(k, v.p)
	f.Add(
		figure.Bars{X: []float64{float64(k)}, Y: []float64{own}, Width: 0.8, Base: v.height.Min, Style: figure.Guess.Solid()},
		figure.Bridge{X: float64(k), Y: own, Style: figure.Guess.Dashes()},
	)
	if tallest := slices.Max(heights); tallest > v.height.Max {
		f.Add(figure.Label{X: ks[slices.Index(heights, tallest)], Y: v.height.Max, Text: "↑ " + i18n.Digits(tallest, 3), Side: figure.Below, Gap: 3})
	}
	return f
}

func (v *likelihoodView) curve() figure.Figure {
	c, best := v.count, v.estimate.P
	f := figure.Figure{
		Cell: figure.Column(0.5, 1), Title: v.Say("coin.likelihood.curve"), Hint: v.Say("coin.likelihood.curve_hint"),
		X: v.pAxis, Y: v.height, Tap: "p", Paint: "p",
		Hover: func(p, _ float64) string { return v.describe(c.Heads, p) },
	}
	ps := aroundPeak(f.X.Min, f.X.Max, best, (v.interval.High-v.interval.Low)/3)
	heights := figure.Apply(ps, func(p float64) float64 { return v.value(c.Heads, p) })
	own, shade := v.value(c.Heads, v.p), figure.Fit.Tint(0.13)
	if v.logScale {
		f.Y.Label = "log L(p)"
		f.Legend = []figure.Key{figure.LineKey(v.Say("coin.likelihood.tangent"), figure.Guess.Solid())}
	} else {
		f.Y.Label = "L(p)"
		f.Legend = []figure.Key{figure.FillKey(v.Say("coin.likelihood.exact_area", "area", 1/float64(c.Tosses+1)), figure.Fit.Tint(0.25))}
		f.Add(figure.Area{X: ps, Y: heights, Style: shade})
	}
	f.Legend = append(f.Legend, figure.LineKey(v.Say("coin.likelihood.interval_key"), intervalStyle))
	if revealBias.Get(v.State) {
		f.Legend = append(f.Legend, biasKey(v.Run))
		f.Add(figure.VerticalRule{X: hiddenBias(v.State), Style: figure.Truth.Thin()})
	}
	f.Add(figure.Line{X: ps, Y: heights, Style: figure.Fit.Solid()})
	if c.Tosses > 0 {
		peak := v.value(c.Heads, best)
		cut := min(v.value(c.Heads, v.interval.Low), v.value(c.Heads, v.interval.High))
		f.Add(
			figure.Segment(v.interval.Low, cut, v.interval.High, cut, intervalStyle),
			figure.Segment(best, v.height.Min, best, peak, figure.Fit.Thin()),
			figure.Dot(best, peak, figure.Fit, figure.Circle),
			figure.Label{X: best, Y: peak, Text: "p̂ = " + i18n.Digits(best, 3), Role: figure.Fit, Side: figure.Above, Gap: 15, Bold: true},
		)
	}
	if v.logScale {
		reach := 0.2 * (f.X.Max - f.X.Min)
		rise := reach * c.Score(v.p)
		f.Add(figure.Segment(v.p-reach, own-rise, v.p+reach, own+rise, figure.Guess.Solid()))
	}
	f.Add(
		figure.Segment(v.p, v.height.Min, v.p, own, figure.Guess.Dashes()),
		figure.Bridge{X: v.p, Y: own, Leftward: true, Style: figure.Guess.Dashes()},
	)
	f.Handles = []figure.Handle{{Gesture: "p", X: v.p, Y: own, Role: figure.Guess, Moves: figure.AlongX, Name: v.describe(c.Heads, v.p)}}
	return f
}

var intervalStyle = figure.Style{Role: figure.Fit, Width: 5, Alpha: 0.45}

// aroundPeak returns positions from low to high, in order, that are dense within six
// widths of the peak, so that a curve is smooth however narrow its hill.
func aroundPeak(low, high, peak, width float64) []float64 {
	near := figure.Span(min(max(peak-6*width, low), high), max(min(peak+6*width, high), low), 121)
	xs := append(figure.Span(low, high, 101), near...)
	slices.Sort(xs)
	return xs
}
