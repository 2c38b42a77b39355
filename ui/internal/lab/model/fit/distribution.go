package fit

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// averagedRows is the most rows whose distributions are averaged for a curve.
const averagedRows = 60

// representatives returns rows that stand for the given ones: all of a few, or some spread over many.
func (b *bound) representatives(rows []int) []int {
	if len(b.predictors) == 0 && !b.isFamily(dist.Binomial) && len(rows) > 0 {
		return rows[:1]
	}
	var some []int
	for i := range min(len(rows), averagedRows) {
		some = append(some, rows[i*len(rows)/min(len(rows), averagedRows)])
	}
	return some
}

// average returns the probability or the density of an event at each value, averaged over rows.
func (b *bound) average(theta []float64, rows []int, event dist.Event, values []float64) []float64 {
	rows = b.representatives(rows)
	distributions, total := b.distributionsOf(theta, rows), 0.0
	weight := func(i int) float64 { return max(b.observations[rows[i]].Weight, 1e-300) }
	for i := range distributions {
		total += weight(i)
	}
	return figure.Apply(values, func(y float64) (sum float64) {
		for i, d := range distributions {
			sum += weight(i) * math.Exp(d.Log(event, y))
		}
		return sum / total
	})
}

// histogram is the response's distribution in the data, with the values at which a model is drawn over it.
type histogram struct {
	x    figure.Axis
	bars figure.Bars
	grid []float64
	// single says that each bar is one whole number.
	single bool
}

// mostBars is the most whole numbers that get a bar each.
const mostBars = 45

func (b *bound) histogram() (h histogram) {
	values := b.responses()
	low, high := slices.Min(values), slices.Max(values)
	var bins int
	width := 1.0
	h.single = b.discrete() && high-low < mostBars
	if h.single {
		first, last := max(low-1, min(low, 0)), high+1 // a bar to spare at each end, but none below 0
		low, bins = first-0.5, int(last-first)+1
	} else {
		span := figure.Around("", values)
		width = figure.RoundUp((span.Max - span.Min) / min(max(1.6*math.Sqrt(b.N()), 6), 40))
		if b.discrete() {
			width = math.Ceil(width)
		}
		low = width * math.Floor(low/width)
		if low < 0 || low >= width {
			low -= width
		}
		if b.discrete() {
			low -= 0.5
		}
		bins = min(int((high-low)/width), 100) + 2
	}
	h.x = figure.Axis{Min: low, Max: low + width*float64(bins), Whole: h.single}.Usable()
	h.bars = figure.Bars{
		X: figure.Span(low+width/2, h.x.Max-width/2, bins), Y: make([]float64, bins),
		Width: 0.9 * width, Style: figure.Data.Tint(0.32),
	}
	for _, o := range b.observations {
		h.bars.Y[min(max(int((o.Value-low)/width), 0), bins-1)] += o.Weight / (b.N() * width)
	}
	h.grid = figure.Span(h.x.Min, h.x.Max, 241)
	if b.discrete() {
		h.grid = slices.Compact(figure.Apply(figure.Span(h.x.Min+0.5, h.x.Max-0.5, 241), math.Round))
	}
	return h
}

// distributionPlot draws the model's density or probabilities over a histogram.
func (v *view) distributionPlot() figure.Figure {
	h := lab.Memo(v.Run, "histogram", v.bound, v.histogram)
	heights := func(theta []float64) []float64 { return v.average(theta, v.drawn, dist.Exactly, h.grid) }
	best := lab.Memo(v.Run, "density", v.best.fit, func() []float64 { return heights(v.best.fit.Theta) })
	top := slices.Max(h.bars.Y)
	for _, height := range best {
		if height < 2*slices.Max(h.bars.Y) && v.Shows(bestLayer) { // a density can be infinite at an edge
			top = max(top, height)
		}
	}
	top = figure.RoundUp(1.08 * top)
	f := figure.Figure{Title: v.Say("own.data_title"), X: h.x, Y: figure.Axis{Label: v.Say("lab.density"), Max: top}}
	f.X.Label = v.responseLabel()
	if v.discrete() {
		f.Y.Label = v.Say("own.probability")
	}
	if v.response >= 0 {
		for i, name := range v.Columns[v.response].Levels {
			f.X.Ticks = append(f.X.Ticks, figure.Tick{At: float64(i), Label: name})
		}
	}
	v.addKeys(&f, -1)
	if v.Shows(dataLayer) {
		const fewest = 10 // a histogram of fewer says less than the values themselves
		if v.N() >= fewest || v.weighted || v.discrete() {
			f.Add(h.bars)
		}
		v.addRug(&f)
	}
	draw := func(heights []float64, role figure.Role) {
		if h.single {
			f.Add(figure.Line{X: h.grid, Y: heights, Style: role.Thin().Fade(0.5)})
			f.Add(figure.Points{X: h.grid, Y: heights, Style: role.Solid(), Radius: 4})
		} else {
			f.Add(figure.Line{X: h.grid, Y: heights, Style: role.Solid()})
		}
	}
	if v.Shows(bestLayer) {
		draw(best, figure.Fit)
	}
	if v.showsGuess() {
		draw(heights(v.guess), figure.Guess)
	}
	return f
}

// addRug sets the values themselves under the histogram, where they can be dragged.
func (v *view) addRug(f *figure.Figure) {
	const most = 400
	if v.weighted || v.discrete() || v.Rows() > most {
		return
	}
	f.Y.Min = -0.09 * f.Y.Max
	rug := figure.Points{X: v.responses(), Row: v.rowOfPoint, Style: figure.Data.Tint(0.7)}
	rug.Y = slices.Repeat([]float64{f.Y.Min / 2}, len(rug.X))
	if v.movable() {
		rug.Drag = lab.Move
		v.scene.OfferGesture(lab.Move, func(s lab.State, p lab.Pointer) lab.State {
			return v.withResponse(s, min(p.Index, v.Rows()-1), p.X)
		})
	}
	f.Add(rug)
}
