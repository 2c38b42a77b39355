package hmm

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// band is a strip of the series' plot, in shares of its height.
type band struct{ low, high float64 }

func (b band) at(share float64) float64 { return figure.Between(b.low, b.high, share) }

func (b band) addName(f *figure.Figure, name string) {
	f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: b.at(0.5), Label: name})
}

// window is the rows on show, from first to just before end.
type window struct{ first, end int }

func (w window) rows() int { return w.end - w.first }

func (v *view) showsTruth() bool { return v.coins != nil && v.Shows(truthLayer) }

// bands divides the height of the plot. The truth, if shown, goes under them.
func (v *view) bands() (observed, posterior, path band) {
	switch {
	case v.showsTruth():
		return band{0.72, 1}, band{0.3, 0.68}, band{0.16, 0.25}
	case !v.Shows(posteriorLayer) && !v.Shows(pathLayer):
		return band{0.05, 0.95}, band{}, band{}
	case v.symbols > 0 && v.symbols <= 3:
		return band{0.66, 1}, band{0.16, 0.6}, band{0.03, 0.11}
	}
	return band{0.4, 1}, band{0.16, 0.37}, band{0.03, 0.11}
}

// series stacks the observations, the posterior, the Viterbi path and the truth over one axis of time.
func (v *view) series() figure.Figure {
	w := window{first: firstRow.Int(v.State) - 1}
	w.end = w.first + rowsShown(v.State)
	f := figure.Figure{
		Cell: figure.Column(0, 1).Rows(0, 0.56), Title: v.Say("em.hmm.series"),
		X: v.times.axis(v.Run, w), Y: figure.Axis{Max: 1, Ticks: []figure.Tick{}},
	}
	if w.rows() < v.data.Rows() {
		f.Title = v.Say("em.hmm.window", "first", w.first+1, "last", w.end, "rows", v.data.Rows())
	}
	showsStates := v.Shows(posteriorLayer) || v.Shows(pathLayer)
	for k := range v.states {
		f.AddKeyIf(showsStates, figure.MarkerKey(v.stateName(k), figure.Class(k), figure.Shape(k)))
	}
	if v.showsTruth() {
		v.drawTruth(&f, w, band{0.03, 0.12})
	}
	observed, posterior, path := v.bands()
	shares := v.shares(w)
	if v.Shows(posteriorLayer) {
		v.drawPosterior(&f, shares, posterior)
	}
	if v.Shows(pathLayer) {
		v.drawPath(&f, w, path)
	}
	if v.Shows(observationsLayer) && v.symbols > 0 {
		v.drawSymbols(&f, w, observed)
	} else if v.Shows(observationsLayer) {
		v.drawNumbers(&f, w, shares, observed)
	}
	if v.latest.changes == 1 && v.Shows(pathLayer) {
		v.markChange(&f, w)
	}
	f.Hover = func(x, _ float64) string {
		if w.rows() == 0 {
			return ""
		}
		row := int(math.Round(x)) - v.times.first
		return v.describe(min(max(row, w.first), w.end-1))
	}
	return f
}

// shares returns the posterior of each row in turn, part of the way through an E-step.
// It is all 0 before the first E-step, and while it is hidden.
func (v *view) shares(w window) []float64 {
	shares := make([]float64, w.rows()*v.states)
	add := func(r reading, weight float64) {
		for k, column := range r.posterior {
			for t, p := range column[w.first:w.end] {
				shares[t*v.states+k] += weight * p
			}
		}
	}
	if v.Shows(posteriorLayer) {
		add(v.earlier, 1-v.moment.Share)
		add(v.latest, v.moment.Share)
	}
	return shares
}

// drawPosterior stacks the states' probabilities, the last state lowest.
func (v *view) drawPosterior(f *figure.Figure, shares []float64, b band) {
	b.addName(f, v.Say("em.hmm.posterior"))
	f.Add(figure.Box{X0: f.X.Min, Y0: b.low, X1: f.X.Max, Y1: b.high, Style: figure.Faint.Tint(0.12)})
	if v.latest.path == nil {
		return
	}
	// The first and the last row are repeated at the edges of the plot.
	rows := len(shares) / v.states
	xs := slices.Concat([]float64{f.X.Min}, figure.Span(f.X.Min+0.5, f.X.Max-0.5, rows), []float64{f.X.Max})
	low := slices.Repeat([]float64{b.low}, len(xs))
	for k := v.states - 1; k >= 0; k-- {
		high := make([]float64, len(xs))
		for i := range high {
			row := min(max(i-1, 0), rows-1)
			high[i] = low[i] + (b.high-b.low)*shares[row*v.states+k]
		}
		f.Add(figure.Area{X: xs, Y: high, Low: low, Style: figure.Class(k).Tint(0.6)})
		low = high
	}
}

// drawPath lays the new path over the old, ever more opaque.
func (v *view) drawPath(f *figure.Figure, w window, b band) {
	b.addName(f, v.Say("em.hmm.viterbi"))
	draw := func(path []int, alpha float64) {
		drawRuns(f, path[w.first:w.end], b, func(state int) figure.Style { return figure.Class(state).Tint(alpha) })
	}
	if v.earlier.path != nil && v.moment.Share < 1 {
		draw(v.earlier.path, 1)
	}
	if v.latest.path != nil {
		draw(v.latest.path, v.moment.Share)
	}
}

func (v *view) drawTruth(f *figure.Figure, w window, b band) {
	b.addName(f, v.Say("lab.truth"))
	styles := []figure.Style{figure.Faint.Tint(0.3), figure.Ink.Tint(0.8)}
	for coin, name := range v.coinNames() {
		f.Legend = append(f.Legend, figure.FillKey(name, styles[coin]))
	}
	drawRuns(f, v.coins[w.first:w.end], b, func(coin int) figure.Style { return styles[coin] })
}

// drawRuns draws one box for each stretch of equal states.
func drawRuns(f *figure.Figure, path []int, b band, style func(state int) figure.Style) {
	for from, to := 0, 1; from < len(path); to++ {
		if to == len(path) || path[to] != path[from] {
			left, right := f.X.Min+float64(from), f.X.Min+float64(to)
			f.Add(figure.Box{X0: left, Y0: b.low, X1: right, Y1: b.high, Style: style(path[from])})
			from = to
		}
	}
}

// markChange names the time of the path's only change of state.
func (v *view) markChange(f *figure.Figure, w window) {
	row := v.latest.firstChange
	x := float64(v.times.place(row)) - 0.5
	f.AddIf(row > w.first && row < w.end,
		figure.VerticalRule{X: x, Style: figure.Ink.Thin()},
		figure.Label{X: x, Y: 1, Text: v.times.name(row), Role: figure.Ink, Side: figure.Right, Bold: true})
}

func (v *view) drawSymbols(f *figure.Figure, w window, b band) {
	height := func(symbol int) float64 { return b.at(1 - (float64(symbol)+0.5)/float64(v.symbols)) }
	for symbol, name := range v.data.ClassNames(v.Lang) {
		if v.hasTick(symbol) {
			f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: height(symbol), Label: shorten(name, 10)})
		}
	}
	xs := figure.Span(f.X.Min+0.5, f.X.Max-0.5, w.rows())
	strokes := figure.Segments{X0: xs, X1: xs, Style: figure.Style{Width: min(max(250/float64(w.rows()), 0.5), 5)}}
	half := 0.36 * (b.high - b.low) / float64(v.symbols)
	for _, symbol := range v.data.Labels[w.first:w.end] {
		strokes.Y0 = append(strokes.Y0, height(symbol)-half)
		strokes.Y1 = append(strokes.Y1, height(symbol)+half)
	}
	f.Add(strokes)
}

func (v *view) drawNumbers(f *figure.Figure, w window, shares []float64, b band) {
	axis := v.data.Axis(v.Lang, 0)
	height := func(value float64) float64 { return b.at(axis.Share(value)) }
	span := axis.Max - axis.Min
	marked := []float64{figure.Tidy(axis.At(0.15), span/7), figure.Tidy(axis.At(0.85), span/7)}
	if v.counts {
		step := math.Ceil(figure.RoundUp(span / 5))
		marked = []float64{step * math.Ceil(max(axis.Min, 0)/step), step * math.Floor(axis.Max/step)}
	}
	for _, value := range marked {
		f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: height(value), Label: i18n.Short(value)})
	}
	for k, mean := range meansOf(v.moving) {
		rule := figure.HorizontalRule{Y: height(axis.Clamp(mean)), Style: figure.Class(k).Thin()}
		f.AddIf(v.Shows(emissionsLayer), rule)
	}
	xs := figure.Span(f.X.Min+0.5, f.X.Max-0.5, w.rows())
	ys := figure.Apply(v.data.Columns[0].Values[w.first:w.end], height)
	radius := min(max(30/math.Sqrt(float64(w.rows())), 2), 4)
	f.Add(
		figure.Line{X: xs, Y: ys, Style: figure.Faint.Thin().Fade(0.5)},
		figure.Points{X: xs, Y: ys, Shares: shares, Radius: radius, Row: func(i int) int { return w.first + i }},
	)
}

// shorten cuts a symbol's name to fit beside an axis.
func shorten(name string, letters int) string {
	if all := []rune(name); len(all) > letters {
		return string(all[:letters-1]) + "…"
	}
	return name
}

// describe gives a row's observation and what is known of its state.
func (v *view) describe(row int) string {
	text := v.times.label(v.Run) + " " + v.times.name(row)
	if v.Shows(observationsLayer) && v.symbols > 0 {
		text += ": " + v.data.Term(v.Lang, v.data.Classes[v.data.Labels[row]])
	} else if v.Shows(observationsLayer) {
		text += ": " + i18n.Short(v.data.Columns[0].Values[row])
	}
	if v.Shows(posteriorLayer) {
		for k, column := range v.latest.posterior {
			text += "\nP(" + v.stateName(k) + ") = " + i18n.Fixed(column[row], 3)
		}
	}
	if v.latest.path != nil && v.Shows(pathLayer) {
		text += "\n" + v.Say("em.hmm.viterbi") + ": " + v.stateName(v.latest.path[row])
	}
	if v.showsTruth() {
		text += "\n" + v.Say("lab.truth") + ": " + v.coinNames()[v.coins[row]]
	}
	return text
}
