package bootstrap

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

var (
	pileCell   = figure.Column(0, 0.58)
	dataCell   = figure.Column(pileCell.Right, 1).Rows(0, 0.5)
	errorsCell = dataCell.Rows(dataCell.Bottom, 1)
)

// pileAxis comes from the fit alone, so that it holds still while the refits come in.
func (v *view) pileAxis() figure.Axis {
	axis, spread := figure.Axis{Label: v.names[v.chosen]}, v.best.StdError
	if v.stdErrors[sandwich] > spread {
		spread = v.stdErrors[sandwich]
	}
	within := dist.Range{Max: math.Inf(1)}
	if v.chosen < len(v.Family.Parameters) {
		within = v.Model.Range(v.chosen)
	}
	switch {
	case v.Family == sample.Uniform:
		width := v.best.Value * min(5/float64(len(v.X)), 1)
		axis.Min, axis.Max = v.best.Value-width, v.best.Value+width/4
	case math.IsNaN(spread):
		around := figure.Around("", []float64{v.best.Low, v.best.Value, v.best.High})
		axis.Min, axis.Max = around.Min, around.Max
	default:
		axis.Min, axis.Max = sample.Window(v.best.Value, spread, 3.2, within)
		axis.Min = max(min(axis.Min, v.best.Value-3.2*spread), within.Min)
	}
	return axis.Usable()
}

// bins returns the axis as the histograms divide it. The estimate lies in the middle of a bin. The mean of
// whole numbers moves in steps of 1/n, and each bin then holds equally many of those.
func (v *view) bins(axis figure.Axis) (figure.Axis, int) {
	const wanted = 48
	width := (axis.Max - axis.Min) / wanted
	if v.Model.Family.Discrete() && (v.best.Name == "mean" || v.Family == sample.Bernoulli) {
		n := float64(len(v.X))
		width = (2*math.Ceil((width*n-1)/2) + 1) / n
	}
	below, above := math.Ceil((v.best.Value-axis.Min)/width), math.Ceil((axis.Max-v.best.Value)/width)
	axis.Min, axis.Max = v.best.Value-(below+0.5)*width, v.best.Value+(above+0.5)*width
	return axis.Usable(), max(int(below+above)+1, 1)
}

// drawPile has the refits of both bootstraps against the normal limit.
func (v *view) drawPile() figure.Figure {
	f := figure.Figure{Cell: pileCell, Title: v.Say(pileFigure.Label), X: v.pileAxis()}
	f.Hover = func(x, _ float64) string { return f.X.Reading(x) }
	binned, bins := v.bins(f.X)
	normal, tallest := stats.Normal{Mu: v.best.Value, Sigma: v.best.StdError}, 0.0
	if !math.IsNaN(normal.Sigma) {
		tallest = math.Exp(normal.LogProb(normal.Mu))
	}
	for _, way := range bootstraps {
		if !v.Shows(ways[way].layer) {
			continue
		}
		style := ways[way].colour.Tint(0.35)
		bars := figure.Histogram(v.tallies[way].values, binned, bins, style)
		bars.Width = (binned.Max - binned.Min) / float64(bins)
		// A few refits stand as blocks that pile up, and not as one bar that fills the plot.
		const fullPile = 60
		floats.Scale(min(float64(len(v.repeats))/fullPile, 1), bars.Y)
		tallest = max(tallest, slices.Max(bars.Y))
		f.Add(bars)
		f.Legend = append(f.Legend, figure.FillKey(v.withShare(way), style))
	}
	f.Y = figure.Axis{Max: figure.RoundUp(1.1 * tallest), Bare: true}
	if !math.IsNaN(normal.Sigma) && v.Shows(ways[information].layer) {
		xs := figure.Span(normal.Mu-4.5*normal.Sigma, normal.Mu+4.5*normal.Sigma, 91)
		ys := figure.Apply(xs, func(x float64) float64 { return math.Exp(normal.LogProb(x)) })
		f.Add(figure.Line{X: xs, Y: ys, Style: figure.Fit.Solid()})
		f.Legend = append(f.Legend, figure.LineKey(v.withShare(information), figure.Fit.Solid()))
	}
	f.AddIf(v.Shows(dataParts.Best), upright(&f, v.best.Value, figure.Fit.Thin()))
	if v.Shows(intervalsLayer) {
		v.drawIntervals(&f)
	}
	if v.showsFences() {
		v.drawFences(&f)
	}
	return f
}

// upright returns a line from the foot of the pile to the top of the plot.
func upright(f *figure.Figure, x float64, style figure.Style) figure.Line {
	return figure.Segment(x, 0, x, f.Y.Max, style)
}

// drawIntervals makes room under the pile for Wald's interval, and for the middle of the resampled estimates.
func (v *view) drawIntervals(f *figure.Figure) {
	f.Y.Min = -0.3 * f.Y.Max
	f.Add(figure.HorizontalRule{Style: figure.Faint.Thin()})
	if v.Shows(ways[information].layer) {
		low, high := iid.WaldInterval(v.best, v.Level())
		sample.AddBar(f, 1, v.SayAtLevel("inference.bootstrap.wald"), low, high, figure.Fit.Solid())
	}
	if v.Shows(ways[resampled].layer) {
		middle := v.tallies[resampled]
		style := ways[resampled].colour.Solid()
		sample.AddBar(f, 0, v.SayAtLevel("inference.bootstrap.percentile"), middle.low, middle.high, style)
	}
}

func (v *view) showsFences() bool { return v.Shows(fencesLayer) && !math.IsNaN(v.best.StdError) }

// withShare names a way in the legend, with its share beyond the fences.
func (v *view) withShare(way int) string {
	name := v.Say(ways[way].label)
	if way == information {
		name = v.Say("inference.bootstrap.normal_limit")
	}
	if !v.showsFences() || math.IsNaN(v.outside(way)) {
		return name
	}
	return v.Say("inference.bootstrap.share_outside", "name", name, "share", i18n.Percent(v.outside(way)))
}

func (v *view) drawFences(f *figure.Figure) {
	low, high := v.fences()
	f.Hint = v.Say("inference.bootstrap.hint")
	f.Add(upright(f, low, figure.Guess.Dashes()), upright(f, high, figure.Guess.Dashes()))
	f.Handles = []figure.Handle{{
		Gesture: dragReach, X: f.X.Clamp(high), Y: f.Y.At(0.6), Role: figure.Guess, Moves: figure.AlongX,
		Name: v.Say(reach.Label),
	}}
}

// drawErrors sets the four standard errors side by side.
func (v *view) drawErrors() figure.Figure {
	longest := 0.0
	for _, stdError := range v.stdErrors {
		if stdError > longest {
			longest = stdError
		}
	}
	f := figure.Figure{
		Cell: errorsCell, Title: v.Say(errorsFigure.Label),
		X: figure.Axis{Max: figure.RoundUp(1.1 * longest)}, Y: figure.Axis{Min: -0.6, Max: 3.6},
	}
	f.Hover = func(x, _ float64) string { return v.Say("lab.std_error") + ": " + f.X.Format(x) }
	for i, way := range ways {
		y := float64(len(ways) - 1 - i)
		f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: y, Label: v.Say(way.label)})
		if math.IsNaN(v.stdErrors[i]) {
			f.AddIf(v.Shows(way.layer), figure.Label{Y: y, Text: v.Say("inference.bootstrap.none"), Side: figure.Right})
		} else {
			bar := figure.Box{X1: v.stdErrors[i], Y0: y - 0.3, Y1: y + 0.3, Style: way.colour.Tint(0.8)}
			f.AddIf(v.Shows(way.layer), bar)
		}
	}
	return f
}
