package overfitting

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// coefficients draws the standardised coefficients within their prior. They span many
// powers of ten, so the scale is linear near 0 and logarithmic on both sides of it.
func (v *view) coefficients() figure.Figure {
	unit := math.Pow(10, math.Round(math.Log10(v.Data.Columns[1].Span()/4)))
	height := func(value float64) float64 { return math.Asinh(20 * value / unit) }
	f := figure.Figure{
		Cell: figure.Column(0.54, 1).Rows(0.62, 1), Title: v.Say("regression.overfitting.coefficients"),
		X: degreeAxis(v.Say("regression.overfitting.power")),
		Y: figure.Axis{Label: v.Say("regression.overfitting.size"), Min: -10, Max: 10},
	}
	for _, multiple := range []float64{-100, -1, 0, 1, 100} {
		value := multiple * unit
		f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: height(value), Label: i18n.Digits(value, 1)})
	}
	switch {
	case v.err != nil:
		f.Message = v.Say("regression.overfitting.no_fit")
		return f
	case v.model == nil:
		f.Message = v.Say("lab.working")
		return f
	}
	tau, hasPrior := v.priorScale()
	if hasPrior && v.Shows(priorLayer) {
		f.Title = v.Say("regression.overfitting.band")
		for _, reach := range []float64{height(tau), height(2 * tau)} {
			f.Add(figure.Box{X0: 0.5, Y0: -reach, X1: f.X.Max, Y1: reach, Style: figure.Third.Tint(0.15)})
		}
	}
	if v.Shows(coefficientsLayer) {
		powers := figure.Span(1, float64(v.degree), v.degree)
		heights := figure.Apply(v.model.Standardised, height)
		f.Add(figure.Bars{X: []float64{0}, Y: heights[:1], Width: 0.7, Style: figure.Data.Tint(0.5)})
		f.Add(figure.Bars{X: powers, Y: heights[1:], Width: 0.7, Style: figure.Guess.Solid()})
		f.Hover = v.describeCoefficient
	}
	return f
}

func (v *view) describeCoefficient(x, _ float64) string {
	power := min(max(int(math.Round(x)), 0), v.degree)
	value := v.model.Standardised[power]
	if power == 0 {
		return v.Say("regression.overfitting.intercept", "value", value)
	}
	return v.Say("regression.overfitting.coefficient", "power", power, "value", value)
}
