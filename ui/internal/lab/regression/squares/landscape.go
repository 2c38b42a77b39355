package squares

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// landscape is log L over the intercept and the slope, or over the constant alone.
func (v *view) landscape() figure.Figure {
	f := figure.Figure{Cell: figure.Column(0.58, 1).Rows(0, 0.62), X: heightAxis(v.State)}
	f.X.Label = v.Say("regression.squares.intercept")
	if v.Shows(guessLayer) {
		f.Tap, f.Paint = "surface", "surface"
	}
	if v.isLine() {
		v.drawSurface(&f)
	} else {
		v.drawProfile(&f)
	}
	if v.surface == nil {
		f.Message = v.Say("lab.no_points")
	}
	return f
}

// atYourScale says that a height of log L is for the guessed scale of the noise, and not for the best one.
func (v *view) atYourScale() string {
	key := v.byNoise("regression.squares.at_your_sigma", "regression.squares.at_your_scale")
	return v.Say(key, "scale", v.scale)
}

func (v *view) drawSurface(f *figure.Figure) {
	at := pivot(v.Data)
	if at != 0 {
		f.X.Label = v.Say("regression.squares.height_at", "x", v.roundX(at))
	}
	steepest := 1.5 * diagonal(v.Data)
	f.Title = v.Say("regression.squares.surface")
	f.Y = figure.Axis{Label: v.Say("regression.squares.slope"), Min: -steepest, Max: steepest}
	if v.model != nil && (v.Shows(bestLayer) || v.Shows(surfaceLayer)) {
		f.X = f.X.Holding(v.best.At(at))
		f.Y = f.Y.Holding(v.best.Slope)
	}
	if v.model != nil && v.Shows(bestLayer) {
		f.Add(figure.Dot(v.best.At(at), v.best.Slope, figure.Fit, figure.Circle))
	}
	if v.Shows(guessLayer) {
		f.Handles = []figure.Handle{{
			Gesture: "surface", X: v.guess.At(at), Y: v.guess.Slope, Role: figure.Guess, Name: v.describe(v.guess),
		}}
	}
	if v.surface == nil || !v.Shows(surfaceLayer) {
		return
	}
	f.Hover = func(height, rise float64) string {
		l := regression.Line{Intercept: height - rise*at, Slope: rise}
		logL := i18n.LogLikelihood(v.surface.LogLikelihood(l, v.scale))
		return v.describe(l) + "\nlog L = " + logL + "\n" + v.atYourScale()
	}
	f.Backdrop = lab.Memo(v.Run, "surface", v.problem, func() *figure.Backdrop { return v.relief(f.X, f.Y, at) })
}

// parallel returns log L of the lines with one slope and the given intercepts, in one pass over the points.
func (v *view) parallel(rise float64, intercepts []float64, scale float64) []float64 {
	return v.surface.Parallel(rise, intercepts, scale) //nolint:staticcheck // it is kept for these plots
}

// relief colours the surface. The scale of the noise only stretches log L, so one picture serves for all.
func (v *view) relief(heights, slopes figure.Axis, at float64) *figure.Backdrop {
	const size = 71
	unit := v.y.Span()
	grid := figure.Grid{Columns: size, Rows: size, Values: make([]float64, 0, size*size)}
	for _, rise := range figure.Span(slopes.Min, slopes.Max, size) {
		intercepts := figure.Span(heights.Min-rise*at, heights.Max-rise*at, size)
		grid.Values = append(grid.Values, v.parallel(rise, intercepts, unit)...)
	}
	top := slices.Max(grid.Values)
	if v.model != nil {
		top = v.surface.LogLikelihood(v.best, unit)
	}
	// The colours run out where the typical residual is half the plot's height.
	fall := v.options.Noise.LogProb(0, 1) - v.options.Noise.LogProb(0.5, 1)
	return &figure.Backdrop{Layers: figure.Relief(grid, top, fall*float64(v.Data.Rows()))}
}

func (v *view) drawProfile(f *figure.Figure) {
	f.Title = v.Say("regression.squares.profile")
	f.Y = figure.Axis{Label: "log L", Min: -1}
	if v.surface == nil {
		return
	}
	levels := figure.Span(f.X.Min, f.X.Max, 241)
	logL := v.parallel(0, levels, v.scale)
	f.Y = figure.Around("log L", logL)
	if v.Shows(surfaceLayer) {
		f.Legend = []figure.Key{figure.LineKey(v.atYourScale(), figure.Fit.Solid())}
		f.Add(figure.Line{X: levels, Y: logL, Style: figure.Fit.Solid()})
	} else {
		// An axis that ended at the peak would tell its height. No line does better than residuals of 0.
		f.Y.Max = max(f.Y.Max, float64(v.Data.Rows())*v.options.Noise.LogProb(0, v.scale))
	}
	if v.model != nil && v.Shows(bestLayer) {
		peak := v.surface.LogLikelihood(v.best, v.scale)
		f.Add(figure.Dot(v.best.Intercept, peak, figure.Fit, figure.Circle))
		f.Add(figure.Label{
			X: v.best.Intercept, Y: peak,
			Text: v.Say(v.byNoise("regression.squares.mean", "regression.squares.median")),
			Role: figure.Fit, Side: figure.Below, Gap: 14, Bold: true,
		})
	}
	if v.Shows(guessLayer) {
		f.Handles = []figure.Handle{{
			Gesture: "surface", X: v.guess.Intercept, Y: v.logLikelihood(),
			Role: figure.Guess, Moves: figure.AlongX, Name: v.describe(v.guess),
		}}
	}
}
