package coin

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// chooseAxis shows all of 0 to 1 for few tosses, and closes in on p as the estimates do.
func (v *samplingView) chooseAxis() {
	half := min(2.5/math.Sqrt(float64(v.n)), 0.5)
	if v.n <= 100 {
		half = 0.5
	}
	middle := min(max(samplingP.Get(samplingAnchor.frame(v.State)), half), 1-half)
	margin := 2 * half * max(0.03, min(0.55/float64(v.n), 0.09))
	v.pAxis = figure.Axis{Min: middle - half - margin, Max: middle + half + margin}
}

// markTruth draws the true p, with its handle at the height y.
func (v *samplingView) markTruth(f *figure.Figure, y float64) {
	f.Add(figure.VerticalRule{X: v.p, Style: figure.Truth.Thin()})
	f.Handles = []figure.Handle{{Gesture: "p", X: v.p, Y: y, Role: figure.Truth, Moves: figure.AlongX, Name: v.Say("coin.bias", "p", i18n.Short(v.p))}}
}

// samplingBins cuts the counts of heads in view into bins of equal width.
type samplingBins struct{ first, width, size int }

func (v *samplingView) bins() samplingBins {
	const most = 45
	n := float64(v.n)
	first, last := max(int(v.pAxis.Min*n), 0), min(int(v.pAxis.Max*n), v.n)
	width := (last-first)/most + 1
	return samplingBins{first, width, (last-first)/width + 1}
}

// ends returns the least and the greatest count of heads in a bin.
func (b samplingBins) ends(bin int) (first, last int) {
	return b.first + bin*b.width, b.first + (bin+1)*b.width - 1
}

func (b samplingBins) chances(n int, p float64) []float64 {
	chances := make([]float64, b.size)
	for i := range chances {
		first, last := b.ends(i)
		chances[i] = coin.Probability(n, p, first, last)
	}
	return chances
}

func (v *samplingView) histogram() figure.Figure {
	bars := figure.Fit.Tint(0.45)
	f := figure.Figure{
		Cell: figure.Column(0, 0.6).Rows(0, 0.56), Title: v.Say("coin.sampling.histogram"),
		X: v.pAxis, Y: figure.Axis{Label: v.Say("repeats.axis"), Max: 5, Whole: true},
		Legend: []figure.Key{
			figure.FillKey(v.Say("coin.sampling.simulated"), bars),
			figure.MarkerKey(v.Say("coin.sampling.exact"), figure.Ink, figure.Circle),
			figure.LineKey(v.Say("coin.sampling.normal"), figure.Third.Solid()),
		},
	}
	if v.n == 0 {
		f.Message = v.Say("coin.no_tosses")
		return f
	}
	b, n, total := v.bins(), float64(v.n), float64(len(v.heads))
	width, start := float64(b.width)/n, (float64(b.first)+float64(b.width-1)/2)/n
	centres, counts, chances := figure.Span(start, start+width*float64(b.size-1), b.size), make([]float64, b.size), b.chances(v.n, v.p)
	for i, k := range v.heads {
		if bin := (k - b.first) / b.width; k >= b.first && bin < b.size {
			if counts[bin]++; i == len(v.heads)-1 {
				counts[bin] -= 1 - v.Moment(v.repeats).Share
			}
		}
	}
	tallest := total * slices.Max(b.chances(v.n, samplingP.Get(samplingAnchor.frame(v.State))))
	f.Y.Max = figure.RoundUp(max(1.25*tallest+2*math.Sqrt(tallest), 5))
	f.Add(figure.Bars{X: centres, Y: counts, Width: min(0.86*width, 0.16), Style: bars})
	if v.varies() {
		spread := coin.Spread(v.n, v.p)
		normal := func(x float64) float64 { return total * width * coin.NormalLimit(v.n, v.p, x) }
		xs := aroundPeak(f.X.Min, f.X.Max, v.p, spread)
		f.Add(figure.Line{X: xs, Y: figure.Apply(xs, normal), Style: figure.Third.Solid()}, v.spreadMark(normal(v.p+spread)))
	}
	expected := figure.Apply(chances, func(chance float64) float64 { return total * chance })
	f.Add(figure.Points{X: centres, Y: expected, Style: figure.Ink.Solid(), Radius: min(3.5, 1.6+20/float64(b.size))})
	v.markTruth(&f, 0.92*f.Y.Max)
	if len(v.heads) == 0 {
		f.Message = v.Say("repeats.none")
	}
	f.Hover = func(x, _ float64) string {
		bin := min(max(int(math.Round((x-start)/width)), 0), b.size-1)
		return v.Say("coin.sampling.bin", "estimate", min(centres[bin], 1), "seen", int(math.Ceil(counts[bin])), "expected", expected[bin], "chance", chances[bin])
	}
	return f
}

// spreadMark spans p ± 1/√I, and is the same in the histogram and under the curvature.
func (v *samplingView) spreadMark(y float64) figure.Line {
	spread := coin.Spread(v.n, v.p)
	return figure.Segment(v.p-spread, y, v.p+spread, y, figure.Style{Role: figure.Third, Width: 5, Alpha: 0.55})
}

// curvature sets log L of the last repeats, each less its maximum, beside the parabola
// with Fisher's information as its curvature. That falls by ½ at one spread from its top.
func (v *samplingView) curvature() figure.Figure {
	const shown, depth = 6, 3
	f := figure.Figure{
		Cell: figure.Column(0, 0.6).Rows(0.56, 1), Title: v.Say("coin.sampling.curvature"),
		X: v.pAxis, Y: figure.Axis{Label: "Δ log L", Min: -depth, Max: 0.3, Whole: true},
		Legend: []figure.Key{figure.LineKey(v.Say("coin.sampling.recent"), figure.Fit.Thin())},
	}
	f.X.Label = v.Say("coin.p")
	if v.n == 0 {
		f.Message = v.Say("coin.no_tosses")
		return f
	}
	information := coin.FisherInformation(v.n, v.p)
	f.Legend = append(f.Legend, figure.LineKey(v.Say("coin.sampling.information", "information", information), figure.Third.Solid()))
	for i := max(len(v.heads)-shown, 0); i < len(v.heads); i++ {
		c, style := v.count(i), figure.Fit.Thin().Fade(0.35)
		if i == len(v.heads)-1 {
			style = figure.Style{Role: figure.Fit, Width: 1.6}
		}
		// At this level log L has fallen by 3.3, just off the plot.
		hill, _ := c.Interval(coin.LikelihoodRatio, 0.99)
		ps := figure.Span(hill.Low, hill.High, 61)
		f.Add(figure.Line{X: ps, Y: figure.Apply(ps, func(p float64) float64 { return math.Log(c.RelativeLikelihood(p)) }), Style: style})
	}
	if v.varies() {
		spread := coin.Spread(v.n, v.p)
		f.Add(
			figure.Curve(figure.Axis{Min: v.p - 2.5*spread, Max: v.p + 2.5*spread}, func(p float64) float64 {
				return -information * (p - v.p) * (p - v.p) / 2
			}, figure.Third.Solid()),
			v.spreadMark(-0.5),
			figure.Label{X: v.p, Y: -1.3, Text: "±" + i18n.Digits(spread, 3), Role: figure.Third, Side: figure.Below, Gap: -6, Bold: true},
		)
	}
	return f
}

// intervals stacks the last repeats' intervals, the newest on top.
func (v *samplingView) intervals() figure.Figure {
	const rows = 30
	f := figure.Figure{
		Cell: figure.Column(0.6, 1), Title: v.Say("coin.sampling.intervals"), Hint: v.Say("coin.sampling.hint"),
		X: v.pAxis, Y: figure.Axis{Min: -rows, Max: 2.2, Bare: true},
		Legend: []figure.Key{
			figure.LineKey(v.Say("coin.sampling.holds"), figure.Fit.Solid()),
			figure.MarkerKey(v.Say("coin.sampling.misses"), figure.Alert, figure.Cross),
		},
	}
	f.X.Label = v.Say("coin.p")
	sliding := 1 - v.Moment(v.repeats).Share
	for row := range min(len(v.heads), rows) {
		i, y := len(v.heads)-1-row, sliding-float64(row)
		interval := v.interval(i)
		dot := figure.Points{X: []float64{v.estimate(i)}, Y: []float64{y}, Style: figure.Fit.Solid(), Radius: 2.8, Hover: func(int) string {
			return v.Say("coin.sampling.row", "repeat", i+1, "k", v.heads[i], "n", v.n, "interval", i18n.Interval(interval.Low, interval.High))
		}}
		line := figure.Fit.Tint(0.5)
		if !v.hits[v.method].Contains(v.heads[i]) {
			line, dot.Style, dot.Shape, dot.Radius = figure.Alert.Solid(), figure.Alert.Solid(), figure.Cross, 4.2
		}
		f.Add(figure.Segment(interval.Low, y, interval.High, y, line), dot)
	}
	v.markTruth(&f, 1.6)
	if v.n == 0 {
		f.Message = v.Say("coin.no_tosses")
	} else if len(v.heads) == 0 {
		f.Message = v.Say("repeats.none")
	}
	return f
}
