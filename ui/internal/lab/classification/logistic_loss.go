package classification

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// lossSlice is the plane through the weights that the surface shows: the last two
// standardised weights, drawn in the data's units. With two features the log-odds at
// the mean is held at its best value.
type lossSlice struct {
	model *classify.Logistic
	held  []float64
	// unit turns a standardised weight into its axis's units.
	unit [2]float64
}

func (l lossSlice) place(w classify.Weights) (x, y float64) {
	return w[len(w)-2] * l.unit[0], w[len(w)-1] * l.unit[1]
}

func (l lossSlice) loss(x, y float64) float64 {
	var weights [3]float64
	return l.model.Loss(append(append(weights[:0], l.held...), x/l.unit[0], y/l.unit[1]))
}

func (v *logisticView) lossSurface() figure.Figure {
	f := figure.Figure{Cell: figure.Column(0.58, 1).Rows(0, 0.6), Title: v.Say("classification.logistic.surface")}
	f.X, f.Y = figure.Axis{Label: v.Say("classification.logistic.odds_at_mean"), Min: -4, Max: 4}, figure.Axis{Label: v.Say(weights[1].Label), Min: -4, Max: 4}
	if twoFeatures(v.State) {
		f.X.Label, f.Y.Label = f.Y.Label, v.Say(weights[2].Label)
	}
	if v.model == nil {
		f.Message = v.Say("classification.logistic.no_loss")
		return f
	}
	slice := lossSlice{model: v.model, unit: [2]float64{1, 1 / v.model.Feature(0).SD}}
	if twoFeatures(v.State) {
		slice.held, slice.unit = []float64{0}, [2]float64{slice.unit[1], 1 / v.model.Feature(1).SD}
		if v.best != nil {
			slice.held[0] = v.best.Weights[0]
		}
	}
	v.frameLoss(&f, slice)
	x, y, floor := f.X, f.Y, math.Inf(1)
	if v.best != nil {
		floor = v.model.Loss(v.best.Weights)
	}
	f.Backdrop, _ = lab.Sized(v.Run, "surface", v.logisticProblem, func(ctx context.Context) *figure.Backdrop {
		grid := figure.SampleGrid(x, y, 33, func(x, y float64) float64 {
			if ctx.Err() != nil {
				return 0
			}
			return -slice.loss(x, y)
		})
		return &figure.Backdrop{Layers: figure.Relief(grid, max(-floor, slices.Max(grid.Values)), 2)}
	})
	if f.Backdrop == nil {
		f.Backdrop = lab.Earlier[*figure.Backdrop](v.Run, "surface")
	}
	f.Tap, f.Paint = "surface", "surface"
	f.Hover = func(x, y float64) string { return v.Say("classification.loss") + " " + i18n.Number(slice.loss(x, y)) }
	v.drawPath(&f, slice)
	return f
}

// frameLoss sets axes that hold both 0 and the best weights with room to spare.
func (v *logisticView) frameLoss(f *figure.Figure, slice lossSlice) {
	for i, axis := range []*figure.Axis{&f.X, &f.Y} {
		reach := figure.RoundUp(4 * slice.unit[i])
		if v.best == nil {
			reach *= 2
		}
		axis.Min, axis.Max = -reach, reach
	}
	if v.best != nil {
		x, y := slice.place(v.best.Weights)
		f.X, f.Y = f.X.Holding(1.5*x), f.Y.Holding(1.5*y)
	}
}

func (v *logisticView) drawPath(f *figure.Figure, slice lossSlice) {
	xs, ys := make([]float64, len(v.path.Params)), make([]float64, len(v.path.Params))
	for t, w := range v.path.Params {
		xs[t], ys[t] = slice.place(w)
	}
	x, y := slice.place(v.current)
	done := v.moment.From + 1
	f.Add(
		figure.Line{X: xs, Y: ys, Style: figure.Third.Thin().Fade(0.45)},
		figure.Line{X: append(xs[:done:done], x), Y: append(ys[:done:done], y), Style: figure.Style{Role: figure.Third, Width: 1.8}},
		figure.Points{X: xs[:done], Y: ys[:done], Style: figure.Third.Solid(), Radius: 2},
	)
	if v.best != nil {
		bestX, bestY := slice.place(v.best.Weights)
		f.Add(figure.Dot(bestX, bestY, figure.Fit, figure.Circle))
	}
	if v.moment.To > 0 {
		f.Add(figure.Dot(x, y, figure.Third, figure.Diamond))
	}
	f.Handles = []figure.Handle{{Gesture: "surface", X: xs[0], Y: ys[0], Role: figure.Guess, Name: v.Say("lab.guess")}}
}

func (v *logisticView) lossCurve() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.58, 1).Rows(0.6, 1), Title: v.Say("classification.logistic.descent_curve"),
		X: figure.Axis{Label: v.Say("lab.iteration"), Max: descentSteps, Whole: true}, Y: figure.Axis{Label: v.Say("classification.loss"), Max: 1},
	}
	if v.newton {
		f.Title, f.X.Max = v.Say("classification.logistic.newton_curve"), newtonSteps
	}
	if v.model == nil {
		f.Message = v.Say("classification.logistic.no_path")
		return f
	}
	losses := make([]float64, len(v.path.Params))
	for t := range losses {
		losses[t] = v.loss(t)
	}
	// The top doubles, so that it moves seldom while the guess is dragged.
	f.Y.Max = math.Exp2(max(math.Ceil(math.Log2(slices.Max(losses))), 0))
	if v.best != nil {
		f.Add(figure.HorizontalRule{Y: v.model.Loss(v.best.Weights), Style: figure.Fit.Thin()})
	}
	m := v.moment
	f.Add(
		figure.Series(losses, figure.Third.Thin().Fade(0.45)), figure.Series(losses[:m.From+1], figure.Third.Solid()),
		figure.Dot(figure.Between(float64(m.From), float64(m.To), m.Share), figure.Between(losses[m.From], losses[m.To], m.Share), v.role, figure.Diamond),
	)
	return f
}
