package hmm

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/sizes"
)

var histogramStyle = figure.Data.Tint(0.18)

// lowerCell returns the place of the diagram (0), the emissions (1) or the chart (2) under the series.
// Where a lesson leaves the first or the last empty, the others take its room.
func (v *view) lowerCell(place int) figure.Cell {
	edges := []float64{0, 0.33, 0.68, 1}
	const sliver = 0.001
	if !v.Shows(player.Played) && !v.Shows(bicLayer) {
		edges[1], edges[2] = 0.5, 1-sliver
	}
	if !v.Shows(transitionsLayer) {
		edges[1], edges[2] = sliver, 0.55
	}
	if !v.Shows(transitionsLayer) && !v.Shows(player.Played) && !v.Shows(bicLayer) {
		edges[2] = 1 - sliver
	}
	return figure.Column(edges[place], edges[place+1]).Rows(0.56, 1)
}

// emissions draws what each state emits, with a handle for its start.
func (v *view) emissions() figure.Figure {
	f := figure.Figure{Cell: v.lowerCell(1), Title: v.Say("em.hmm.emissions")}
	if v.Shows(startLayer) {
		f.Hint = v.Say("em.hmm.hint")
	}
	if v.symbols > 0 {
		v.drawChances(&f)
	} else {
		v.drawDensities(&f)
	}
	return f
}

// hasTick reports whether a symbol is named on an axis, which has room for six.
func (v *view) hasTick(symbol int) bool { return symbol%((v.symbols+5)/6) == 0 }

func (v *view) barWidth() float64 { return 0.84 / float64(v.states) }

func (v *view) barPlace(state, symbol int) float64 {
	return float64(symbol) - 0.42 + v.barWidth()*(float64(state)+0.5)
}

func (v *view) drawChances(f *figure.Figure) {
	f.X = figure.Axis{Min: -0.5, Max: float64(v.symbols) - 0.5}
	f.Y = figure.Axis{Label: v.Say("em.hmm.chance"), Max: 1}
	names := v.data.ClassNames(v.Lang)
	for symbol, name := range names {
		if v.hasTick(symbol) {
			f.X.Ticks = append(f.X.Ticks, figure.Tick{At: float64(symbol), Label: shorten(name, max(14/v.symbols, 2))})
		}
	}
	if v.Shows(emissionsLayer) {
		for k, row := range v.moving.Emission {
			places := figure.Span(v.barPlace(k, 0), v.barPlace(k, v.symbols-1), v.symbols)
			f.Add(figure.Bars{X: places, Y: row, Width: 0.9 * v.barWidth(), Style: figure.Class(k).Tint(0.7)})
		}
		f.Hover = func(x, _ float64) (text string) {
			symbol := min(max(int(math.Round(x)), 0), v.symbols-1)
			for k, row := range v.model.Emission {
				text += "P(" + names[symbol] + " | " + v.stateName(k) + ") = " + i18n.Fixed(row[symbol], 4) + "\n"
			}
			return text
		}
	}
	for _, heads := range []float64{0.5, loadedHeads.Get(v.State)} {
		f.AddIf(v.showsTruth(),
			figure.Segment(-0.48, heads, 0.48, heads, figure.Truth.Thin()),
			figure.Segment(0.52, 1-heads, 1.48, 1-heads, figure.Truth.Thin()))
	}
	if v.Shows(startLayer) && v.symbols > 1 {
		v.addChanceHandles(f, names)
	}
}

// addChanceHandles gives handles to the first symbol, and to the others if they are free to move and there is room.
func (v *view) addChanceHandles(f *figure.Figure, names []string) {
	everySymbol := v.symbols > 2 && v.symbols*v.states <= 8
	for i, chance := range startEmissions.Get(v.State) {
		k, symbol := i/v.symbols, i%v.symbols
		if symbol > 0 && !everySymbol {
			continue
		}
		f.Handles = append(f.Handles, figure.Handle{
			Gesture: "emission", Index: i, X: v.barPlace(k, symbol), Y: chance,
			Role: figure.Guess, Moves: figure.AlongY,
			Name: v.Say("em.hmm.start_chance", "symbol", names[symbol], "k", k+1, "p", i18n.Fixed(chance, 2)),
		})
	}
}

func (v *view) drawDensities(f *figure.Figure) {
	f.X = v.data.Axis(v.Lang, 0)
	fitsCounts := v.counts && v.err == nil
	histogram := lab.Memo(v.Run, "histogram", [2]any{v.data, fitsCounts}, func() figure.Bars {
		if fitsCounts {
			return countHistogram(v.data.Columns[0].Values)
		}
		return figure.Histogram(v.data.Columns[0].Values, f.X, 20, histogramStyle)
	})
	top := max(float64(v.states)*slices.Max(histogram.Y), 2/(f.X.Max-f.X.Min))
	f.Y = figure.Axis{Label: v.Say("lab.density"), Max: top, Bare: true}
	if fitsCounts {
		top = min(top, 1.05)
		f.Y = figure.Axis{Label: v.Say("em.hmm.chance"), Max: top, Bare: true}
		f.X.Min, f.X.Max, f.X.Whole = f.X.Min-0.5, f.X.Max+0.5, true
	}
	f.AddIf(v.Shows(observationsLayer), histogram)
	if v.Shows(startLayer) {
		for k, mean := range startEmissions.Get(v.State) {
			f.Handles = append(f.Handles, figure.Handle{
				Gesture: "emission", Index: k, X: mean, Y: 0.1 * top,
				Role: figure.Guess, Moves: figure.AlongX, Name: v.Say("em.mixture.start_of", "k", k+1),
			})
		}
	}
	if !v.Shows(emissionsLayer) {
		return
	}
	if v.counts {
		v.drawPoissons(f)
		return
	}
	for k, mean := range v.moving.Means {
		// The curve is sampled around its own mean, so that a narrow one keeps its peak.
		normal := stats.Normal{Mu: mean, Sigma: math.Sqrt(v.moving.Variances[k])}
		xs := figure.Span(mean-4*normal.Sigma, mean+4*normal.Sigma, 65)
		ys := figure.Apply(xs, func(x float64) float64 { return math.Exp(normal.LogProb(x)) })
		f.Add(
			figure.Area{X: xs, Y: ys, Style: figure.Class(k).Tint(0.16)},
			figure.Line{X: xs, Y: ys, Style: figure.Class(k).Solid()},
		)
	}
	f.Hover = func(_, _ float64) (text string) {
		for k, mean := range v.model.Means {
			sigma := math.Sqrt(v.model.Variances[k])
			text += v.stateName(k) + ": μ = " + i18n.Number(mean) + ", σ = " + i18n.Number(sigma) + "\n"
		}
		return text
	}
}

// progress draws log L along the run, under the best that any start has reached.
func (v *view) progress() figure.Figure {
	f := figure.Figure{
		Cell: v.lowerCell(2), Title: v.Say("em.climb"),
		X: moves.Axis(v.Run, v.run.Steps()), Y: figure.Axis{Min: -1},
	}
	if v.err != nil {
		f.Message = v.Say("em.mixture.no_run")
		return f
	}
	top := v.finalLogLikelihood()
	if v.Shows(bestLayer) {
		f.Add(figure.HorizontalRule{Y: v.top(), Style: figure.Fit.Thin()})
		top = max(top, v.top())
	}
	base := v.baseline()
	rise := figure.RoundUp(max(1.1*(top-base), 1))
	f.Y.Min, f.Y.Max = base-0.3*rise, base+rise
	player.Draw(v.Run, &f, v.run.LogLikelihood, v.moment)
	return f
}

// addComparison adds the BIC of the best fit found for each number of states.
func (v *view) addComparison(scene *lab.Scene) {
	key := v.problem
	key.states = 0
	comparison := sizes.Compare(v.Run, key, mostStates, key.bestBIC)
	if v.isOrdinary() && v.found != nil && v.top() > v.found.LogLikelihood {
		comparison.Set(v.states, v.found.Model.BIC(v.top(), v.data.Rows()))
	}
	if best, known := comparison.Best(); known {
		scene.Record(bestStatesFact, float64(best))
	}
	scene.Add(bicFigure, comparison.Draw(v.Run, sizes.Chart{
		Cell: v.lowerCell(2), Title: v.Say("em.mixture.bic"), Sizes: v.Say("em.hmm.states"),
		Chosen: v.states, ShowsScores: v.Shows(bicLayer), MarkBest: v.Shows(bestSizeLayer),
	}))
}

// baseline returns the best log L with no hidden states. It sets the axis, which so holds still as the start moves.
func (v *view) baseline() float64 {
	p := problem{data: v.data, symbols: v.symbols, counts: v.counts}
	single := lab.Compute(v.Run, lab.Job[float64]{Name: "single", Key: p, Do: p.fitSingle})
	if single.Err != nil {
		return v.run.LogLikelihood[0]
	}
	return single.Value
}
