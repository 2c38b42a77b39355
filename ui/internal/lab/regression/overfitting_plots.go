package regression

import (
	"errors"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

func (v *overfittingView) curves() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, 0.54), Title: v.Say("regression.overfitting.curves", "degree", v.degree), Hint: v.Say("regression.overfitting.hint"),
		X: v.Data.Axis(v.Lang, 0), Y: v.Data.Axis(v.Lang, 1), Tap: lab.Paint, Erase: lab.Erase,
		Legend: []figure.Key{
			figure.LineKey(v.Say("regression.overfitting.yours"), figure.Guess.Solid()),
			figure.LineKey(v.Say("regression.overfitting.best"), figure.Fit.Solid()),
		},
	}
	if isWave(v.State) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("regression.overfitting.truth"), figure.Truth.Thin()))
		if showHeldOut.Get(v.State) {
			f.Add(figure.Points{X: v.heldOut.x, Y: v.heldOut.y, Style: figure.Second.Tint(0.55), Shape: figure.Diamond, Radius: 2.4})
		}
		f.Add(figure.Curve(f.X, trueWave, figure.Truth.Thin()))
	}
	if showHeldOut.Get(v.State) {
		f.Legend = append(f.Legend, figure.MarkerKey(v.Say("regression.overfitting.held_out"), figure.Second, figure.Diamond))
	}
	// Many points would bury the curves, and so go under them.
	crowded := v.Data.Rows() > 60
	if crowded {
		f.Add(v.points(2.8)...)
	}
	xs := figure.Span(f.X.Min, f.X.Max, 361)
	graph := func(m *regression.Model, style figure.Style) figure.Line {
		return figure.Line{X: xs, Y: figure.Apply(xs, func(x float64) float64 { return m.Predict(x) }), Style: style}
	}
	if v.fits != nil {
		if best, ok := v.fits.best(heldOutScore); ok {
			f.Add(graph(v.fits.degrees[best].Model, figure.Fit.Solid()))
		}
		if v.model != nil {
			f.Add(graph(v.model, figure.Style{Role: figure.Guess, Width: 2.75}))
		} else if errors.Is(v.fits.degrees[v.degree].Err, stats.ErrSingular) {
			f.Add(v.rivals(xs, f.Y)...)
		}
	}
	if !crowded {
		f.Add(v.points(4.5)...)
	}
	if v.Data.Rows() == 0 {
		f.Message = v.Say("lab.no_points")
	}
	return f
}

// points returns the training rows and the held-out ones as two layers. Each leaves
// gaps for the other's, so that a point's index is that of its drawn row.
func (v *overfittingView) points(radius float64) []figure.Layer {
	drawn := lab.Memo(v.Run, "drawn", v.Data, v.Data.Drawn)
	x, y := drawn.Columns[0].Values, drawn.Columns[1].Values
	training := figure.Points{X: slices.Clone(x), Y: y, Radius: radius, Drag: lab.Move, Hover: func(i int) string {
		return "(" + i18n.Number(x[i]) + ", " + i18n.Number(y[i]) + ")\n" + v.part(v.Data.DrawnRow(i))
	}}
	heldOut := training
	heldOut.X, heldOut.Style, heldOut.Shape = slices.Clone(x), figure.Second.Solid(), figure.Diamond
	for i := range x {
		if v.isHeldOut[v.Data.DrawnRow(i)] {
			training.X[i] = math.NaN()
		} else {
			heldOut.X[i] = math.NaN()
		}
	}
	if isWave(v.State) || !showHeldOut.Get(v.State) {
		return []figure.Layer{training}
	}
	return []figure.Layer{heldOut, training}
}

func (v *overfittingView) distinctX() []float64 {
	return lab.Memo(v.Run, "distinct", curveProblem{data: v.Data, seed: v.Seed}, func() []float64 {
		return slices.Compact(slices.Sorted(slices.Values(v.training.x)))
	})
}

// rivals returns a few of the curves that fit equally well when there are too many
// coefficients: the lowest such polynomial, plus multiples of one that is 0 at every x.
func (v *overfittingView) rivals(xs []float64, y figure.Axis) (layers []figure.Layer) {
	roots := v.distinctX()
	if len(roots) == 0 || len(roots) > v.degree || v.fits.degrees[len(roots)-1].Model == nil {
		return nil
	}
	vanishing := figure.Apply(xs, func(x float64) float64 {
		product := 1.0
		for _, root := range roots {
			product *= (x - root) / v.Data.Columns[0].Span()
		}
		return product
	})
	typical := slices.Sorted(slices.Values(figure.Apply(vanishing, math.Abs)))[len(xs)/2]
	for _, multiple := range []float64{-2, -1, 0, 1, 2} {
		line := figure.Line{X: xs, Y: make([]float64, len(xs)), Style: figure.Style{Role: figure.Guess, Width: 1.4, Alpha: 0.7}}
		for i, x := range xs {
			line.Y[i] = v.fits.degrees[len(roots)-1].Model.Predict(x) + multiple*0.04*(y.Max-y.Min)*vanishing[i]/typical
		}
		layers = append(layers, line)
	}
	return layers
}

var curveScoreStyles = [scoreKinds]figure.Style{
	figure.Data.Solid(), figure.Second.Solid(), figure.Data.Thin(), figure.Data.Dashes(),
}

// scoreAxis holds the training scores. Held-out ones can fall without limit, and run off it.
func (v *overfittingView) scoreAxis() figure.Axis {
	axis := figure.Around(v.Say("regression.overfitting.per_point"), v.fits.scores[trainingScore][:])
	span := max(axis.Max-axis.Min, 0.5)
	axis.Min, axis.Max = axis.Min-0.4*span, axis.Min+1.05*span
	if best, ok := v.fits.best(heldOutScore); ok {
		axis.Min = min(axis.Min, v.fits.scores[heldOutScore][best]-0.2*span)
		axis.Max = max(axis.Max, v.fits.scores[heldOutScore][best]+0.1*span)
	}
	return axis
}

func (v *overfittingView) scores() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.54, 1).Rows(0, 0.62), Title: v.Say("regression.overfitting.scores"), Tap: "degree", Paint: "degree",
		X: figure.Axis{Label: v.Say("regression.overfitting.degree_axis"), Min: -0.5, Max: highestDegree + 0.6, Whole: true},
	}
	names := v.scoreNames()
	for kind, name := range names {
		f.Legend = append(f.Legend, figure.LineKey(name, curveScoreStyles[kind]))
	}
	if v.fits == nil {
		f.Y.Bare, f.Message = true, v.Say("lab.working")
		return f
	}
	f.Y = v.scoreAxis()
	f.Hover = func(x, _ float64) string {
		degree := min(max(int(math.Round(x)), 0), highestDegree)
		text := v.Say("regression.overfitting.curves", "degree", degree)
		for kind, name := range names {
			text += "\n" + name + ": " + i18n.Number(v.fits.scores[kind][degree])
		}
		return text
	}
	degrees, own := figure.Span(0, highestDegree, highestDegree+1), float64(v.degree)
	f.Add(figure.Box{X0: own - 0.5, Y0: f.Y.Min, X1: own + 0.5, Y1: f.Y.Max, Style: figure.Guess.Tint(0.16)})
	for _, kind := range []int{bicScore, aicScore, trainingScore, heldOutScore} {
		f.Add(figure.Line{X: degrees, Y: v.fits.eligibleScores[kind][:], Style: curveScoreStyles[kind]})
		if best, ok := v.fits.best(kind); ok && kind != trainingScore {
			dot := figure.Dot(degrees[best], v.fits.scores[kind][best], figure.Fit, figure.Circle)
			if kind != heldOutScore {
				dot.Style.Role, dot.Radius = figure.Data, 3.2
			}
			f.Add(dot)
		}
	}
	height := v.fits.scores[trainingScore][v.degree]
	if math.IsNaN(height) {
		height = f.Y.At(0.1)
	}
	f.Handles = []figure.Handle{{Gesture: "degree", X: own, Y: f.Y.Clamp(height), Role: figure.Guess, Moves: figure.AlongX, Step: 1, Name: f.Hover(own, 0)}}
	if _, ok := v.fits.best(aicScore); !ok {
		f.Message = v.Say("regression.overfitting.no_scores")
	}
	return f
}

// coefficients draws the standardised coefficients within their prior. They span many
// powers of ten, so the scale is linear near 0 and logarithmic on both sides of it.
func (v *overfittingView) coefficients() figure.Figure {
	unit := math.Pow(10, math.Round(math.Log10(v.Data.Columns[1].Span()/4)))
	height := func(value float64) float64 { return math.Asinh(20 * value / unit) }
	f := figure.Figure{
		Cell: figure.Column(0.54, 1).Rows(0.62, 1), Title: v.Say("regression.overfitting.coefficients"),
		X: figure.Axis{Label: v.Say("regression.overfitting.power"), Min: -0.5, Max: highestDegree + 0.6, Whole: true},
		Y: figure.Axis{Label: v.Say("regression.overfitting.size"), Min: -10, Max: 10},
	}
	for _, multiple := range []float64{-100, -1, 0, 1, 100} {
		f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: height(multiple * unit), Label: i18n.Digits(multiple*unit, 1)})
	}
	switch {
	case v.fits == nil:
		f.Message = v.Say("lab.working")
		return f
	case v.model == nil:
		f.Message = v.Say("regression.overfitting.no_fit")
		return f
	}
	if tau, ok := v.priorScale(); ok {
		f.Title = v.Say("regression.overfitting.band")
		for _, reach := range []float64{height(tau), height(2 * tau)} {
			f.Add(figure.Box{X0: 0.5, Y0: -reach, X1: f.X.Max, Y1: reach, Style: figure.Third.Tint(0.15)})
		}
	}
	values := v.model.Standardised
	f.Add(
		figure.Bars{X: []float64{0}, Y: []float64{height(values[0])}, Width: 0.7, Style: figure.Data.Tint(0.5)},
		figure.Bars{X: figure.Span(1, float64(v.degree), v.degree), Y: figure.Apply(values[1:], height), Width: 0.7, Style: figure.Guess.Solid()},
	)
	f.Hover = func(x, _ float64) string {
		power := min(max(int(math.Round(x)), 0), v.degree)
		if power == 0 {
			return v.Say("regression.overfitting.intercept", "value", values[0])
		}
		return v.Say("regression.overfitting.coefficient", "power", power, "value", values[power])
	}
	return f
}
