package variance

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// absence says why there are no estimates to draw, if there are none.
func (v *view) absence() string {
	switch {
	case !v.valid:
		return v.Say("regression.variance.too_few")
	case v.drawn == 0:
		return v.Say("repeats.none")
	}
	return ""
}

// histograms gives each estimator on show a lane of height 1, over one axis of σ².
func (v *view) histograms() figure.Figure {
	shown := slices.DeleteFunc(v.estimators(), func(e estimator) bool { return !v.Shows(e.layer) })
	lanes := float64(max(len(shown), 1))
	f := figure.Figure{
		Cell: figure.Column(0, 0.54), Title: v.Say("regression.variance.histograms"), Message: v.absence(),
		X: figure.Axis{Label: v.Say("regression.variance.estimate"), Max: 3},
		Y: figure.Axis{Max: 1.02 * lanes, Bare: true},
	}
	if len(shown) == 1 {
		f.Title = v.Say("regression.variance.histogram", "name", shown[0].name)
	}
	var labels []figure.Layer
	for i, e := range shown {
		labels = append(labels, v.drawLane(&f, e, lanes-1-float64(i))...)
	}
	if len(labels) > 0 {
		f.Legend = append(f.Legend, figure.FillKey(v.Say("regression.variance.simulated"), figure.Data.Tint(0.4)))
		if v.Shows(densityLayer) {
			f.Legend = append(f.Legend, figure.LineKey(v.Say("regression.variance.density"), figure.Data.Thin()))
		}
	}
	if v.Shows(truthLayer) {
		f.Hint = v.Say("regression.variance.hint")
		f.Legend = append(f.Legend, figure.LineKey(v.Say("regression.variance.true"), figure.Truth.Thin()))
		f.Add(figure.VerticalRule{X: v.variance, Style: figure.Style{Role: figure.Truth, Width: 1.5, Dashed: true}})
		f.Handles = []figure.Handle{{
			Gesture: "variance", X: v.variance, Y: 0.99 * lanes, Role: figure.Truth, Moves: figure.AlongX,
			Name: "σ² = " + i18n.Short(v.variance),
		}}
	}
	f.Add(labels...)
	return f
}

// drawLane draws an estimator's histogram on the level base. It returns the labels, to go on top.
func (v *view) drawLane(f *figure.Figure, e estimator, base float64) []figure.Layer {
	const bins, room = 48, 0.74
	role := e.layer.Role
	f.Add(figure.HorizontalRule{Y: base, Style: figure.Faint.Thin()})
	labels := []figure.Layer{figure.Label{
		X: f.X.Max, Y: base + 0.62, Text: e.name, Role: role, Side: figure.Left, Gap: 2, Bold: true,
	}}
	if !v.valid {
		return labels
	}
	// Binning the estimates for σ² = 1 on a shrunken axis saves scaling each of them.
	bars := figure.Histogram(e.estimates[:v.drawn], figure.Axis{Max: f.X.Max / v.variance}, bins, role.Tint(0.4))
	bars.X = figure.Apply(bars.X, func(x float64) float64 { return x * v.variance })
	bars.Y = figure.Apply(bars.Y, func(density float64) float64 { return density / v.variance })
	bars.Width *= v.variance
	bars.Base = base
	positive := figure.Axis{Min: f.X.Max / (4 * bins), Max: f.X.Max}
	curve := figure.Curve(positive, e.exact.Prob, figure.Style{Role: role, Width: 1.5})
	tallest := max(slices.Max(curve.Y), slices.Max(bars.Y))
	inLane := func(density float64) float64 { return base + room*density/tallest }
	bars.Y = figure.Apply(bars.Y, inLane)
	curve.Y = figure.Apply(curve.Y, inLane)
	f.Add(bars)
	if v.Shows(densityLayer) {
		f.Add(curve)
	}
	if v.drawn == 0 || !v.Shows(meansLayer) {
		return labels
	}
	mean := v.mean(e, v.drawn)
	f.Add(figure.Segment(mean, base, mean, base+0.84, figure.Style{Role: role, Width: 3}))
	name := v.Say("regression.squares.mean")
	label := figure.Label{X: mean, Y: base + 0.82, Text: name, Role: role, Side: figure.Left}
	if mean < 0.5 {
		label.Side = figure.Right
	}
	return append(labels, label)
}

// sample shows the last repeat, whose fit lies nearer to the points than the truth does.
func (v *view) sample() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.54, 1).Rows(0, 0.44), Title: v.Say("regression.part.latest_sample"),
		X: figure.Axis{Min: -1.06, Max: 1.06, Bare: true},
		Y: figure.Axis{Label: "y", Min: -3.6, Max: 3.6},
	}
	if v.Shows(curveLayer) && v.Shows(meansLayer) { // this title tells which way the means will err
		f.Title = v.Say("regression.variance.sample")
	}
	if v.Shows(curveLayer) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("lab.best"), figure.Fit.Solid()))
	}
	if v.Shows(truthLayer) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("lab.truth"), figure.Truth.Thin()))
		f.Add(figure.HorizontalRule{Style: figure.Truth.Thin()})
	}
	if v.valid && v.drawn == 0 {
		f.Message = v.absence()
		return f
	}
	repeat := max(lab.Repeated(v.State)-1, 0)
	x, y := v.study.Sample(repeat)
	if model := v.fitSample(repeat, x, y); model != nil {
		predict := func(x float64) float64 { return model.Predict(x) }
		if v.Shows(residualsLayer) {
			style := figure.Fit.Thin().Fade(0.6)
			f.Add(figure.Segments{X0: x, Y0: figure.Apply(x, predict), X1: x, Y1: y, Style: style})
		}
		if v.Shows(curveLayer) {
			f.Add(figure.Curve(f.X, predict, figure.Fit.Solid()))
		}
	}
	if v.Shows(pointsLayer) {
		f.Add(figure.Points{X: x, Y: y, Radius: min(3.6, 1.6+25/float64(len(x)))})
	}
	return f
}

// fitSample returns the curve of one repeat, or nil if there are more coefficients than points.
func (v *view) fitSample(repeat int, x, y []float64) *regression.Model {
	type key struct {
		study  regression.VarianceStudy
		repeat int
	}
	options := regression.Options{Degree: v.study.Coefficients - 1}
	return lab.Compute(v.Run, lab.Job[*regression.Model]{
		Name: "sample", Key: key{v.study, repeat},
		Do: func(ctx context.Context, _ func(*regression.Model)) (*regression.Model, error) {
			return regression.Fit(ctx, [][]float64{x}, y, options)
		},
	}).Value
}

func (v *view) runningMeans() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.54, 1).Rows(0.44, 1), Title: v.Say("regression.variance.running"), Message: v.absence(),
		X: figure.Axis{Label: v.Say("repeats.axis"), Min: 1, Max: max(lab.Repeats.Get(v.State), 100), Log: true},
		Y: figure.Axis{Label: v.Say("regression.squares.mean"), Max: 2.3},
	}
	if v.Shows(truthLayer) {
		f.Legend = append(f.Legend, figure.LineKey("σ²", figure.Truth.Thin()))
		f.Add(figure.HorizontalRule{Y: v.variance, Style: figure.Truth.Thin()})
	}
	if v.Shows(expectedLayer) {
		f.Legend = append(f.Legend, figure.LineKey("σ²(n−d)/n", figure.Fit.Dashes()))
	}
	if v.drawn == 0 {
		return f
	}
	if v.Shows(expectedLayer) {
		f.Add(figure.HorizontalRule{Y: v.mle.exact.Mean(), Style: figure.Fit.Dashes()})
	}
	var repeats []float64
	for repeat := 1.0; repeat < float64(v.drawn); repeat = math.Ceil(1.04 * repeat) {
		repeats = append(repeats, repeat)
	}
	repeats = append(repeats, float64(v.drawn))
	for _, e := range v.estimators() {
		if !v.Shows(e.layer) {
			continue
		}
		means := figure.Apply(repeats, func(repeat float64) float64 { return v.mean(e, int(repeat)) })
		f.Add(figure.Line{X: repeats, Y: means, Style: e.layer.Role.Solid()})
		f.Add(figure.Dot(float64(v.drawn), v.mean(e, v.drawn), e.layer.Role, figure.Circle))
	}
	return f
}
