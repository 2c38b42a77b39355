package sampling

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/drawing"
)

// bins cuts the counts of heads in view into bins of equal width.
type bins struct{ first, width, count int }

func (v *view) bins() bins {
	const most = 45
	first := max(int(v.pAxis.Min*float64(v.n)), 0)
	last := min(int(v.pAxis.Max*float64(v.n)), v.n)
	width := (last-first)/most + 1
	return bins{first: first, width: width, count: (last-first)/width + 1}
}

// chances returns the probability of each bin.
func (b bins) chances(n int, p float64) []float64 {
	chances := make([]float64, b.count)
	for i := range chances {
		first := b.first + i*b.width
		chances[i] = coin.Probability(n, p, first, first+b.width-1)
	}
	return chances
}

// tally counts the repeats in each bin. The newest counts only for a share, so that its bar grows smoothly.
func (b bins) tally(heads []int, newestShare float64) []float64 {
	counts := make([]float64, b.count)
	for i, k := range heads {
		bin := (k - b.first) / b.width
		if k < b.first || bin >= b.count {
			continue
		}
		if i == len(heads)-1 {
			counts[bin] += newestShare
		} else {
			counts[bin]++
		}
	}
	return counts
}

var barStyle = figure.Fit.Tint(0.45)

func (v *view) histogramLegend() (keys []figure.Key) {
	if v.Shows(simulatedLayer) {
		keys = append(keys, figure.FillKey(v.Say("coin.sampling.simulated"), barStyle))
	}
	if v.Shows(exactLayer) {
		keys = append(keys, figure.MarkerKey(v.Say("coin.sampling.exact"), figure.Ink, figure.Circle))
	}
	if v.Shows(normalLayer) {
		keys = append(keys, figure.LineKey(v.Say("coin.sampling.normal"), figure.Third.Solid()))
	}
	return keys
}

// histogram sets the simulated estimates beside their exact distribution and its normal limit.
func (v *view) histogram() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, 0.6).Rows(0, 0.56), Title: v.Say("coin.sampling.histogram"),
		X: v.pAxis, Y: figure.Axis{Label: v.Say("repeats.axis"), Max: 5, Whole: true},
		Legend: v.histogramLegend(), Message: v.whyEmpty(),
	}
	if !v.Shows(recentLayer) { // or else the plot below names the axis
		f.X.Label = v.Say("coin.sampling.estimate")
	}
	if v.n == 0 {
		return f
	}
	b := v.bins()
	n, total := float64(v.n), float64(len(v.heads))
	width := float64(b.width) / n
	start := (float64(b.first) + float64(b.width-1)/2) / n
	centres := figure.Span(start, start+width*float64(b.count-1), b.count)
	counts := b.tally(v.heads, v.Moment(v.repeats).Share)
	chances := b.chances(v.n, v.p)
	expected := figure.Apply(chances, func(chance float64) float64 { return total * chance })

	tallest := total * slices.Max(b.chances(v.n, v.pBeforeDrag()))
	f.Y.Max = figure.RoundUp(max(1.25*tallest+2*math.Sqrt(tallest), 5))
	if v.Shows(simulatedLayer) {
		f.Add(figure.Bars{X: centres, Y: counts, Width: min(0.86*width, 0.16), Style: barStyle})
	}
	if v.varies() {
		v.drawNormalLimit(&f, total*width)
	}
	if v.Shows(exactLayer) {
		radius := min(3.5, 1.6+20/float64(b.count))
		f.Add(figure.Points{X: centres, Y: expected, Style: figure.Ink.Solid(), Radius: radius})
	}
	v.drawTruth(&f, 0.92*f.Y.Max)
	if v.Shows(simulatedLayer) && v.Shows(exactLayer) {
		f.Hover = func(x, _ float64) string {
			bin := min(max(int(math.Round((x-start)/width)), 0), b.count-1)
			return v.Say("coin.sampling.bin", "estimate", min(centres[bin], 1),
				"seen", int(math.Ceil(counts[bin])), "expected", expected[bin], "chance", chances[bin])
		}
	}
	return f
}

// drawNormalLimit draws the normal curve with the given area under it.
func (v *view) drawNormalLimit(f *figure.Figure, area float64) {
	spread := coin.Spread(v.n, v.p)
	height := func(x float64) float64 { return area * coin.NormalLimit(v.n, v.p, x) }
	if v.Shows(normalLayer) {
		xs := drawing.AroundPeak(f.X.Min, f.X.Max, v.p, spread)
		f.Add(figure.Line{X: xs, Y: figure.Apply(xs, height), Style: figure.Third.Solid()})
	}
	if v.Shows(spreadLayer) {
		f.Add(v.spreadMark(height(v.p + spread)))
	}
}
