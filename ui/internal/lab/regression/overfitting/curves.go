package overfitting

import (
	"errors"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// crowd is the number of points beyond which they would bury the curves, and so go under them.
const crowd = 60

func (v *view) curves() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, 0.54), Title: v.Say("regression.overfitting.curves", "degree", v.degree),
		X: v.Data.Axis(v.Lang, 0), Y: v.Data.Axis(v.Lang, 1), Legend: v.curveKeys(),
	}
	if v.Shows(trainingPointsLayer) {
		f.Tap, f.Erase = lab.Paint, lab.Erase
		if !v.Data.Locked {
			f.Hint = v.Say("regression.overfitting.hint")
		}
	}
	if isWave(v.State) && v.showsHeldOut() {
		f.Add(figure.Points{
			X: v.heldOut.x, Y: v.heldOut.y, Style: figure.Second.Tint(0.55), Shape: figure.Diamond, Radius: 2.4,
		})
	}
	if isWave(v.State) && v.Shows(truthLayer) {
		f.Add(figure.Curve(f.X, trueWave, figure.Truth.Thin()))
	}
	if v.Data.Rows() > crowd {
		v.drawRows(&f, 2.8)
		v.drawFits(&f)
	} else {
		v.drawFits(&f)
		v.drawRows(&f, 4.5)
	}
	if v.Data.Rows() == 0 {
		f.Message = v.Say("lab.no_points")
	}
	return f
}

func (v *view) showsHeldOut() bool {
	return isTested(v.State) && showHeldOut.Get(v.State) && v.Shows(heldOutPointsLayer)
}

func (v *view) curveKeys() (keys []figure.Key) {
	if v.Shows(guessLayer) {
		keys = append(keys, figure.LineKey(v.Say("regression.overfitting.yours"), figure.Guess.Solid()))
	}
	if v.Shows(bestLayer) {
		name := v.Say("regression.overfitting.best")
		if v.judge() == regression.ByAIC {
			name = v.Say("regression.overfitting.best_by_aic")
		}
		keys = append(keys, figure.LineKey(name, figure.Fit.Solid()))
	}
	if isWave(v.State) && v.Shows(truthLayer) {
		keys = append(keys, figure.LineKey(v.Say("lab.truth"), figure.Truth.Thin()))
	}
	if v.showsHeldOut() {
		keys = append(keys, figure.MarkerKey(v.Say("regression.overfitting.held_out"), figure.Second, figure.Diamond))
	}
	return keys
}

func (v *view) drawFits(f *figure.Figure) {
	xs := figure.Span(f.X.Min, f.X.Max, 361)
	best, hasBest := v.fits.Best(v.judge())
	if hasBest && v.Shows(bestLayer) {
		f.Add(graph(v.fits[best].Model, xs, figure.Fit.Solid()))
	}
	switch {
	case !v.Shows(guessLayer):
	case v.model != nil:
		f.Add(graph(v.model, xs, figure.Style{Role: figure.Guess, Width: 2.75}))
	case errors.Is(v.err, stats.ErrSingular):
		v.drawRivals(f, xs)
	}
}

func graph(m *regression.Model, xs []float64, style figure.Style) figure.Line {
	return figure.Line{X: xs, Y: figure.Apply(xs, func(x float64) float64 { return m.Predict(x) }), Style: style}
}

// drawRows draws the training rows and the held-out ones as two layers. Each leaves
// gaps for the other's, so that a point's index is that of its drawn row.
func (v *view) drawRows(f *figure.Figure, radius float64) {
	drawn := lab.Memo(v.Run, "drawn", v.Data, v.Data.Drawn)
	x, y := drawn.Columns[0], drawn.Columns[1]
	training := figure.Points{
		X: slices.Clone(x.Values), Y: y.Values, Radius: radius, Drag: lab.Move, Row: v.Data.DrawnRow,
		Hover: func(i int) string {
			return "(" + x.Format(x.Values[i]) + ", " + y.Format(y.Values[i]) + ")\n" + v.use(v.Data.DrawnRow(i))
		},
	}
	heldOut := training
	heldOut.X = slices.Clone(x.Values)
	heldOut.Style, heldOut.Shape = figure.Second.Solid(), figure.Diamond
	for i := range x.Values {
		if v.isHeldOut[v.Data.DrawnRow(i)] {
			training.X[i] = math.NaN()
		} else {
			heldOut.X[i] = math.NaN()
		}
	}
	if holdsOutRows(v.State) && v.showsHeldOut() {
		f.Add(heldOut)
	}
	if v.Shows(trainingPointsLayer) {
		f.Add(training)
	}
}

// drawRivals draws a few of the curves that fit equally well when there are too many
// coefficients: the lowest such polynomial, plus multiples of one that is 0 at every x.
func (v *view) drawRivals(f *figure.Figure, xs []float64) {
	roots := v.distinctX()
	if len(roots) == 0 || len(roots) > v.degree {
		return
	}
	lowest := v.fits[len(roots)-1].Model
	if lowest == nil {
		return
	}
	vanishing := figure.Apply(xs, func(x float64) float64 {
		product := 1.0
		for _, root := range roots {
			product *= (x - root) / v.Data.Columns[0].Span()
		}
		return product
	})
	sizes := figure.Apply(vanishing, math.Abs)
	slices.Sort(sizes)
	typical := sizes[len(sizes)/2]
	spacing := 0.04 * (f.Y.Max - f.Y.Min)
	for _, multiple := range []float64{-2, -1, 0, 1, 2} {
		rival := graph(lowest, xs, figure.Style{Role: figure.Guess, Width: 1.4, Alpha: 0.7})
		for i := range xs {
			rival.Y[i] += multiple * spacing * vanishing[i] / typical
		}
		f.Add(rival)
	}
}
