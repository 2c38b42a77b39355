package regression

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// absence says why there are no estimates to draw, if there are none.
func (v *varianceView) absence() string {
	switch {
	case !v.valid:
		return v.Say("regression.variance.too_few")
	case v.drawn == 0:
		return v.Say("repeats.none")
	}
	return ""
}

// histograms gives each estimator a lane of height 1, over one axis of σ².
func (v *varianceView) histograms() figure.Figure {
	const bins, room = 48, 0.74
	f := figure.Figure{
		Cell: figure.Column(0, 0.54), Title: v.Say("regression.variance.histograms"), Hint: v.Say("regression.variance.hint"),
		X: figure.Axis{Label: v.Say("regression.variance.estimate"), Max: 3}, Y: figure.Axis{Max: 2.04, Bare: true}, Message: v.absence(),
		Legend: []figure.Key{
			figure.FillKey(v.Say("regression.variance.simulated"), figure.Data.Tint(0.4)),
			figure.LineKey(v.Say("regression.variance.density"), figure.Data.Thin()),
			figure.LineKey(v.Say("regression.variance.true"), figure.Truth.Thin()),
		},
		Handles: []figure.Handle{{
			Gesture: "variance", X: v.variance, Y: 1.98, Role: figure.Truth, Moves: figure.AlongX, Name: "σ² = " + i18n.Short(v.variance),
		}},
	}
	var labels []figure.Layer
	for i, e := range v.estimators {
		base := float64(1 - i)
		f.Add(figure.HorizontalRule{Y: base, Style: figure.Faint.Thin()})
		labels = append(labels, figure.Label{X: f.X.Max, Y: base + 0.62, Text: e.name, Role: e.role, Side: figure.Left, Gap: 2, Bold: true})
		if !v.valid {
			continue
		}
		// Binning the estimates for σ² = 1 on a shrunken axis saves scaling each of them.
		bars := figure.Histogram(e.estimates[:v.drawn], figure.Axis{Max: f.X.Max / v.variance}, bins, e.role.Tint(0.4))
		bars.X, bars.Width, bars.Base = figure.Apply(bars.X, func(x float64) float64 { return x * v.variance }), bars.Width*v.variance, base
		curve := figure.Curve(figure.Axis{Min: f.X.Max / (4 * bins), Max: f.X.Max}, e.density, figure.Style{Role: e.role, Width: 1.5})
		tallest := max(slices.Max(curve.Y), slices.Max(bars.Y)/v.variance)
		bars.Y = figure.Apply(bars.Y, func(density float64) float64 { return base + room*density/v.variance/tallest })
		curve.Y = figure.Apply(curve.Y, func(density float64) float64 { return base + room*density/tallest })
		f.Add(bars, curve)
		if v.drawn > 0 {
			mean, side := v.mean(e, v.drawn), figure.Left
			if mean < 0.5 {
				side = figure.Right
			}
			f.Add(figure.Segment(mean, base, mean, base+0.84, figure.Style{Role: e.role, Width: 3}))
			labels = append(labels, figure.Label{X: mean, Y: base + 0.82, Text: v.Say("regression.squares.mean"), Role: e.role, Side: side})
		}
	}
	f.Add(figure.VerticalRule{X: v.variance, Style: figure.Style{Role: figure.Truth, Width: 1.5, Dashed: true}})
	f.Add(labels...)
	return f
}

// sample shows the last repeat, whose fit lies nearer to the points than the truth does.
func (v *varianceView) sample() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.54, 1).Rows(0, 0.44), Title: v.Say("regression.variance.sample"),
		X: figure.Axis{Min: -1.06, Max: 1.06, Bare: true}, Y: figure.Axis{Label: "y", Min: -3.6, Max: 3.6},
		Legend: []figure.Key{figure.LineKey(v.Say("lab.best"), figure.Fit.Solid()), figure.LineKey(v.Say("lab.truth"), figure.Truth.Thin())},
	}
	f.Add(figure.HorizontalRule{Style: figure.Truth.Thin()})
	if v.valid && v.drawn == 0 {
		f.Message = v.absence()
		return f
	}
	x, y := v.study.Sample(max(lab.Repeated(v.State)-1, 0))
	if model, err := regression.Fit(v.Context, [][]float64{x}, y, regression.Options{Degree: v.study.Coefficients - 1}); err == nil {
		predict := func(x float64) float64 { return model.Predict(x) }
		f.Add(
			figure.Segments{X0: x, Y0: figure.Apply(x, predict), X1: x, Y1: y, Style: figure.Fit.Thin().Fade(0.6)},
			figure.Curve(f.X, predict, figure.Fit.Solid()),
		)
	}
	f.Add(figure.Points{X: x, Y: y, Radius: min(3.6, 1.6+25/float64(len(x)))})
	return f
}

func (v *varianceView) runningMeans() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.54, 1).Rows(0.44, 1), Title: v.Say("regression.variance.running"), Message: v.absence(),
		X:      figure.Axis{Label: v.Say("repeats.axis"), Min: 1, Max: max(lab.Repeats.Get(v.State), 100), Log: true},
		Y:      figure.Axis{Label: v.Say("regression.squares.mean"), Max: 2.3},
		Legend: []figure.Key{figure.LineKey("σ²", figure.Truth.Thin()), figure.LineKey("σ²(n−d)/n", figure.Fit.Dashes())},
	}
	f.Add(figure.HorizontalRule{Y: v.variance, Style: figure.Truth.Thin()})
	if v.drawn == 0 {
		return f
	}
	var repeats []float64
	for repeat := 1.0; repeat < float64(v.drawn); repeat = math.Ceil(1.04 * repeat) {
		repeats = append(repeats, repeat)
	}
	repeats = append(repeats, float64(v.drawn))
	f.Add(figure.HorizontalRule{Y: v.estimators[0].expected, Style: figure.Fit.Dashes()})
	for _, e := range v.estimators {
		means := figure.Apply(repeats, func(repeat float64) float64 { return v.mean(e, int(repeat)) })
		f.Add(figure.Line{X: repeats, Y: means, Style: e.role.Solid()}, figure.Dot(float64(v.drawn), means[len(means)-1], e.role, figure.Circle))
	}
	return f
}
