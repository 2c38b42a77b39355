package regression

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

func (v *squaresView) scatter() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, 0.58), Hint: v.Say("regression.squares.hint"),
		Title: v.Say(v.either("regression.squares.squares_title", "regression.squares.absolute_title")),
		X:     v.data.Axis(v.Lang, 0), Y: v.data.Axis(v.Lang, 1), Tap: lab.Paint, Erase: lab.Erase,
		Legend: []figure.Key{figure.LineKey(v.Say("lab.guess"), figure.Guess.Solid()), figure.LineKey(v.Say("lab.best"), figure.Fit.Solid())},
	}
	across := func(l regression.Line, style figure.Style) figure.Line {
		return figure.Segment(f.X.Min, l.At(f.X.Min), f.X.Max, l.At(f.X.Max), style)
	}
	x, y := v.drawn.Columns[0].Values, v.drawn.Columns[1].Values
	if showResiduals.Get(v.State) {
		if f.Add(v.residuals(x, y)...); len(x) > mostResiduals {
			f.Legend = append(f.Legend, figure.FillKey(v.Say("regression.squares.some_residuals", "drawn", mostResiduals), figure.Guess.Tint(0.3)))
		}
	}
	if showDensity.Get(v.State) {
		f.Legend = append(f.Legend, figure.FillKey(v.Say("regression.squares.noise_key"), figure.Third.Tint(0.4)))
		f.Add(v.bell(f, 0.32)...)
		f.Add(v.bell(f, 0.68)...)
	}
	if simulated(v.State) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("lab.truth"), figure.Truth.Thin()))
		f.Add(across(trueLine, figure.Truth.Thin()))
	}
	if v.model != nil {
		f.Add(across(v.best, figure.Fit.Solid()))
	}
	f.Add(across(v.guess, figure.Guess.Solid()), figure.Points{X: x, Y: y, Drag: lab.Move, Hover: func(i int) string {
		residual, logDensity := v.term(v.data.DrawnRow(i))
		return v.Say("regression.squares.point", "x", x[i], "y", y[i], "residual", residual, "term", logDensity)
	}})
	for i, share := range handleShares {
		if at := f.X.At(share); v.isLine() || i == 1 {
			f.Handles = append(f.Handles, figure.Handle{Gesture: "line", Index: i, X: at, Y: v.guess.At(at), Role: figure.Guess, Moves: figure.AlongY, Name: v.guessName()})
		}
	}
	return f
}

func (v *squaresView) guessName() string {
	return "y = " + i18n.Linear([]float64{v.guess.Intercept, v.guess.Slope}[:v.options.Degree+1], "x")
}

// mostResiduals is the number of residuals that can be told apart; of more, an even choice is drawn.
const mostResiduals = 150

func (v *squaresView) residuals(allX, allY []float64) []figure.Layer {
	n := min(len(allX), mostResiduals)
	x, y := make([]float64, n), make([]float64, n)
	for i := range n {
		x[i], y[i] = allX[i*len(allX)/n], allY[i*len(allX)/n]
	}
	onLine := figure.Apply(x, v.guess.At)
	sticks := figure.Segments{X0: x, Y0: onLine, X1: x, Y1: y, Style: figure.Style{Role: figure.Guess, Width: 2, Alpha: 0.6}}
	if !v.isNormal() {
		return []figure.Layer{sticks}
	}
	sticks.Style.Width, sticks.Style.Alpha = 1, min(0.25+10/float64(n), 0.6)
	return []figure.Layer{figure.Squares{X: x, Y0: onLine, Y1: y, Style: figure.Guess.Tint(min(2.4/float64(n), 0.14))}, sticks}
}

// bell draws the density of the noise sideways from the line, at a share of the plot's width.
func (v *squaresView) bell(f figure.Figure, share float64) []figure.Layer {
	x, noise := f.X.At(share), v.options.Noise
	// The area is the same at every scale, until a narrow bell would cross the plot.
	width := (f.X.Max - f.X.Min) * min(0.026*(f.Y.Max-f.Y.Min), 0.25/noise.Prob(0, v.scale))
	offsets := figure.Span(-3.4*v.scale, 3.4*v.scale, 61)
	outline := figure.Line{
		X:     figure.Apply(offsets, func(r float64) float64 { return x + width*noise.Prob(r, v.scale) }),
		Y:     figure.Apply(offsets, func(r float64) float64 { return v.guess.At(x) + r }),
		Style: figure.Style{Role: figure.Third, Width: 1.5},
	}
	return []figure.Layer{
		figure.Polygon{X: append(outline.X[:61:61], x, x), Y: append(outline.Y[:61:61], outline.Y[60], outline.Y[0]), Style: figure.Third.Tint(0.16)},
		figure.Segment(x, outline.Y[0], x, outline.Y[60], figure.Third.Thin().Fade(0.5)), outline,
	}
}

// landscape is log L over the intercept and the slope, or over the constant alone.
func (v *squaresView) landscape() figure.Figure {
	f := figure.Figure{Cell: figure.Column(0.58, 1).Rows(0, 0.62), X: heightAxis(v.State), Tap: "surface", Paint: "surface"}
	f.X.Label = v.Say("regression.squares.intercept")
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

func (v *squaresView) drawSurface(f *figure.Figure) {
	at, steepest := pivot(v.data), 1.5*diagonal(v.data)
	if at != 0 {
		f.X.Label = v.Say("regression.squares.height_at", "x", i18n.Short(at))
	}
	f.Title = v.Say("regression.squares.surface")
	f.Y = figure.Axis{Label: v.Say("regression.squares.slope"), Min: -steepest, Max: steepest}
	if v.model != nil {
		f.X, f.Y = f.X.Holding(v.best.At(at)), f.Y.Holding(v.best.Slope)
		f.Add(figure.Dot(v.best.At(at), v.best.Slope, figure.Fit, figure.Circle))
	}
	f.Handles = []figure.Handle{{Gesture: "surface", X: v.guess.At(at), Y: v.guess.Slope, Role: figure.Guess, Name: v.guessName()}}
	if v.surface == nil {
		return
	}
	f.Hover = func(height, rise float64) string {
		line := regression.Line{Intercept: height - rise*at, Slope: rise}
		return "y = " + i18n.Linear([]float64{line.Intercept, rise}, "x") + "\nlog L = " + i18n.Precise(v.surface.LogLikelihood(line, v.scale))
	}
	f.Backdrop = lab.Memo(v.Run, "surface", v.lineProblem, func() *figure.Backdrop { return v.relief(f.X, f.Y, at) })
}

// relief colours the surface. The scale of the noise only stretches log L, so one picture serves for all.
func (v *squaresView) relief(heights, slopes figure.Axis, at float64) *figure.Backdrop {
	const size = 71
	unit := v.data.Columns[1].Span()
	grid, top := figure.Grid{Columns: size, Rows: size, Values: make([]float64, 0, size*size)}, math.Inf(-1)
	for _, rise := range figure.Span(slopes.Min, slopes.Max, size) {
		grid.Values = append(grid.Values, v.surface.Parallel(rise, figure.Span(heights.Min-rise*at, heights.Max-rise*at, size), unit)...)
	}
	for _, logL := range grid.Values {
		top = max(top, logL)
	}
	if v.model != nil {
		top = v.surface.LogLikelihood(v.best, unit)
	}
	// The colours run out where the typical residual is half the plot's height.
	fall := v.options.Noise.LogProb(0, 1) - v.options.Noise.LogProb(0.5, 1)
	return &figure.Backdrop{Layers: figure.Relief(grid, top, fall*float64(v.data.Rows()))}
}

func (v *squaresView) drawProfile(f *figure.Figure) {
	f.Title, f.Y = v.Say("regression.squares.profile"), figure.Axis{Label: "log L", Min: -1}
	if v.surface == nil {
		return
	}
	levels := figure.Span(f.X.Min, f.X.Max, 241)
	logL := v.surface.Parallel(0, levels, v.scale)
	f.Y = figure.Around("log L", logL)
	f.Add(figure.Line{X: levels, Y: logL, Style: figure.Fit.Solid()})
	if v.model != nil {
		peak := v.surface.LogLikelihood(v.best, v.scale)
		f.Add(figure.Dot(v.best.Intercept, peak, figure.Fit, figure.Circle), figure.Label{
			X: v.best.Intercept, Y: peak, Text: v.Say(v.either("regression.squares.mean", "regression.squares.median")),
			Role: figure.Fit, Side: figure.Below, Gap: 14, Bold: true,
		})
	}
	f.Handles = []figure.Handle{{
		Gesture: "surface", X: v.guess.Intercept, Y: v.surface.LogLikelihood(v.guess, v.scale), Role: figure.Guess, Moves: figure.AlongX, Name: v.guessName(),
	}}
}
