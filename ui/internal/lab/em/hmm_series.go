package em

import (
	"math"
	"slices"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// hmmBand is a strip of the series' plot, in shares of its height.
type hmmBand struct{ low, high float64 }

func (b hmmBand) at(share float64) float64 { return figure.Between(b.low, b.high, share) }

// series stacks the observations, the posterior, the Viterbi path and the truth over one axis of time.
func (v *hmmView) series() figure.Figure {
	first := hmmFirst.Int(v.State) - 1
	end := first + hmmRowsShown(v.State)
	f := figure.Figure{
		Cell: figure.Column(0, 1).Rows(0, 0.56), Title: v.Say("em.hmm.series"),
		X: figure.Axis{Label: v.timeLabel(), Min: float64(v.time(first)) - 0.5, Max: float64(v.time(end)) - 0.5, Whole: true}, Y: figure.Axis{Max: 1},
	}
	if end-first < v.data.Rows() {
		f.Title = v.Say("em.hmm.window", "first", first+1, "last", end, "rows", v.data.Rows())
	}
	for k := range v.states {
		f.Legend = append(f.Legend, figure.MarkerKey(v.Say("em.hmm.state", "k", k+1), figure.Class(k), figure.Shape(k)))
	}
	observed, posterior, path := hmmBand{0.4, 1}, hmmBand{0.16, 0.37}, hmmBand{0.03, 0.11}
	if v.symbols > 0 && v.symbols <= 3 {
		observed, posterior = hmmBand{0.66, 1}, hmmBand{0.16, 0.6}
	}
	if v.coins != nil {
		observed, posterior, path = hmmBand{0.72, 1}, hmmBand{0.3, 0.68}, hmmBand{0.16, 0.25}
		truth, names := hmmBand{0.03, 0.12}, v.coinNames()
		styles := []figure.Style{figure.Faint.Tint(0.3), figure.Ink.Tint(0.8)}
		f.Legend = append(f.Legend, figure.FillKey(names[0], styles[0]), figure.FillKey(names[1], styles[1]))
		f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: truth.at(0.5), Label: v.Say("lab.truth")})
		v.drawRuns(&f, v.coins[first:end], truth, func(coin int) figure.Style { return styles[coin] })
	}
	f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: posterior.at(0.5), Label: v.Say("em.hmm.posterior")}, figure.Tick{At: path.at(0.5), Label: v.Say("em.hmm.viterbi")})
	shares := v.shares(first, end)
	v.drawPosterior(&f, shares, posterior)
	// The new path is laid over the old, ever more opaque.
	for i, reading := range []hmmReading{v.earlier, v.reading} {
		if alpha := []float64{1, v.moment.Share}[i]; reading.path != nil && (i == 1 || v.moment.Share < 1) {
			v.drawRuns(&f, reading.path[first:end], path, func(state int) figure.Style { return figure.Class(state).Tint(alpha) })
		}
	}
	v.drawObservations(&f, first, end, shares, observed)
	if t := v.reading.firstChange; v.reading.changes == 1 && t > first && t < end {
		x := float64(v.time(t)) - 0.5
		f.Add(figure.VerticalRule{X: x, Style: figure.Ink.Thin()}, figure.Label{X: x, Y: 1, Text: strconv.Itoa(v.time(t)), Role: figure.Ink, Side: figure.Right, Bold: true})
	}
	f.Hover = func(x, _ float64) string {
		if end == first {
			return ""
		}
		return v.describe(min(max(int(math.Round(x))-v.time(0), first), end-1))
	}
	return f
}

// shares returns the posterior of each row in turn, part of the way through an E-step.
// Before the first E-step it is all 0.
func (v *hmmView) shares(first, end int) []float64 {
	shares := make([]float64, (end-first)*v.states)
	for i, reading := range []hmmReading{v.earlier, v.reading} {
		weight := []float64{1 - v.moment.Share, v.moment.Share}[i]
		for k, column := range reading.posterior {
			for t, p := range column[first:end] {
				shares[t*v.states+k] += weight * p
			}
		}
	}
	return shares
}

// drawPosterior stacks the states' probabilities, the last state lowest.
func (v *hmmView) drawPosterior(f *figure.Figure, shares []float64, band hmmBand) {
	f.Add(figure.Box{X0: f.X.Min, Y0: band.low, X1: f.X.Max, Y1: band.high, Style: figure.Faint.Tint(0.12)})
	rows := len(shares) / v.states
	if v.reading.path == nil {
		return
	}
	// The first and the last row are repeated at the edges of the plot.
	xs := slices.Concat([]float64{f.X.Min}, figure.Span(f.X.Min+0.5, f.X.Max-0.5, rows), []float64{f.X.Max})
	low := slices.Repeat([]float64{band.low}, len(xs))
	for k := v.states - 1; k >= 0; k-- {
		high := make([]float64, len(xs))
		for i := range high {
			high[i] = low[i] + (band.high-band.low)*shares[min(max(i-1, 0), rows-1)*v.states+k]
		}
		f.Add(figure.Area{X: xs, Y: high, Low: low, Style: figure.Class(k).Tint(0.6)})
		low = high
	}
}

// drawRuns draws one box for each stretch of equal states.
func (v *hmmView) drawRuns(f *figure.Figure, states []int, band hmmBand, style func(state int) figure.Style) {
	for from, to := 0, 1; from < len(states); to++ {
		if to == len(states) || states[to] != states[from] {
			f.Add(figure.Box{X0: f.X.Min + float64(from), Y0: band.low, X1: f.X.Min + float64(to), Y1: band.high, Style: style(states[from])})
			from = to
		}
	}
}

func (v *hmmView) drawObservations(f *figure.Figure, first, end int, shares []float64, band hmmBand) {
	xs, ys := figure.Span(f.X.Min+0.5, f.X.Max-0.5, end-first), make([]float64, end-first)
	if v.symbols > 0 {
		height := func(symbol int) float64 { return band.at(1 - (float64(symbol)+0.5)/float64(v.symbols)) }
		for i, symbol := range v.data.Labels[first:end] {
			ys[i] = height(symbol)
		}
		for symbol, name := range v.data.ClassNames(v.Lang) {
			if symbol%((v.symbols+5)/6) == 0 {
				f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: height(symbol), Label: hmmShort(name, 10)})
			}
		}
		half := 0.36 * (band.high - band.low) / float64(v.symbols)
		f.Add(figure.Segments{
			X0: xs, X1: xs, Y0: figure.Apply(ys, func(y float64) float64 { return y - half }), Y1: figure.Apply(ys, func(y float64) float64 { return y + half }),
			Style: figure.Style{Width: min(max(250/float64(len(xs)), 0.5), 5)},
		})
		return
	}
	axis := v.data.Axis(v.Lang, 0)
	for i, value := range v.data.Columns[0].Values[first:end] {
		ys[i] = band.at(axis.Share(value))
	}
	for _, share := range []float64{0.15, 0.85} {
		value := figure.Tidy(axis.At(share), (axis.Max-axis.Min)/7)
		f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: band.at(axis.Share(value)), Label: i18n.Short(value)})
	}
	for k, mean := range v.moving.Means {
		f.Add(figure.HorizontalRule{Y: band.at(axis.Share(axis.Clamp(mean))), Style: figure.Class(k).Thin()})
	}
	f.Add(figure.Line{X: xs, Y: ys, Style: figure.Faint.Thin().Fade(0.5)}, figure.Points{X: xs, Y: ys, Shares: shares, Radius: min(max(30/math.Sqrt(float64(len(xs))), 2), 4)})
}

// hmmShort cuts a symbol's name to fit beside an axis.
func hmmShort(name string, letters int) string {
	if all := []rune(name); len(all) > letters {
		return string(all[:letters-1]) + "…"
	}
	return name
}

// describe gives a row's observation and what is known of its state.
func (v *hmmView) describe(row int) string {
	text := v.timeLabel() + " " + strconv.Itoa(v.time(row)) + ": "
	if v.symbols > 0 {
		text += v.data.Term(v.Lang, v.data.Classes[v.data.Labels[row]])
	} else {
		text += i18n.Short(v.data.Columns[0].Values[row])
	}
	for k, column := range v.reading.posterior {
		text += "\nP(" + v.Say("em.hmm.state", "k", k+1) + ") = " + i18n.Fixed(column[row], 3)
	}
	if v.reading.path != nil {
		text += "\n" + v.Say("em.hmm.viterbi") + ": " + v.Say("em.hmm.state", "k", v.reading.path[row]+1)
	}
	if v.coins != nil {
		text += "\n" + v.Say("lab.truth") + ": " + v.coinNames()[v.coins[row]]
	}
	return text
}
