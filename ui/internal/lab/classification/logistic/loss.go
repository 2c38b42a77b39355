package logistic

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/losscurve"
)

var side = figure.Column(0.58, 1)

// lossSlice is the plane through the weights that the surface shows: the last two
// standardised weights, drawn in the data's units. With two features the log-odds at
// the mean is held at its best value.
type lossSlice struct {
	model *classify.Logistic
	held  []float64
	// unit turns a standardised weight into its axis's units.
	unit [2]float64
}

func (v *view) lossSlice() lossSlice {
	first := 1 / v.model.Feature(0).SD
	if !twoFeatures(v.State) {
		return lossSlice{model: v.model, unit: [2]float64{1, first}}
	}
	slice := lossSlice{model: v.model, held: []float64{0}, unit: [2]float64{first, 1 / v.model.Feature(1).SD}}
	if v.best != nil {
		slice.held[0] = v.best.Weights[0]
	}
	return slice
}

func (l lossSlice) place(w classify.Weights) (x, y float64) {
	return w[len(w)-2] * l.unit[0], w[len(w)-1] * l.unit[1]
}

func (l lossSlice) loss(x, y float64) float64 {
	w := append(make(classify.Weights, 0, 3), l.held...)
	return l.model.Loss(append(w, x/l.unit[0], y/l.unit[1]))
}

func (v *view) showsBest() bool { return v.best != nil && v.Shows(bestLayer) }

func (v *view) lossSurface() figure.Figure {
	f := figure.Figure{
		Cell: side.Rows(0, 0.6), Title: v.Say("classification.logistic.surface"),
		X: figure.Axis{Label: v.Say("classification.logistic.odds_at_mean"), Min: -4, Max: 4},
		Y: figure.Axis{Label: v.Say(weights[1].Label), Min: -4, Max: 4},
	}
	if twoFeatures(v.State) {
		f.X.Label, f.Y.Label = v.Say(weights[1].Label), v.Say(weights[2].Label)
	}
	if v.model == nil {
		f.Message = v.Say("classification.logistic.no_loss")
		return f
	}
	slice := v.lossSlice()
	v.frameLoss(&f, slice)
	if v.Shows(surfaceLayer) {
		f.Backdrop = v.relief(slice, f.X, f.Y)
		f.Hover = func(x, y float64) string {
			return v.Say("classification.loss") + " " + i18n.Number(slice.loss(x, y))
		}
	}
	f.Tap, f.Paint = "surface", "surface"
	v.drawPath(&f, slice)
	return f
}

// frameLoss sets axes that hold both 0 and the best weights with room to spare.
func (v *view) frameLoss(f *figure.Figure, slice lossSlice) {
	for i, axis := range []*figure.Axis{&f.X, &f.Y} {
		reach := figure.RoundUp(4 * slice.unit[i])
		if v.best == nil {
			reach *= 2
		}
		axis.Min, axis.Max = -reach, reach
	}
	if v.showsBest() {
		x, y := slice.place(v.best.Weights)
		f.X, f.Y = f.X.Holding(1.5*x), f.Y.Holding(1.5*y)
	}
}

// relief returns the surface of the loss. On large data the last one stands in until it is ready.
func (v *view) relief(slice lossSlice, x, y figure.Axis) *figure.Backdrop {
	floor := math.Inf(1)
	if v.best != nil {
		floor = v.model.Loss(v.best.Weights)
	}
	outcome := lab.Compute(v.Run, lab.Job[*figure.Backdrop]{
		Name: "surface", Key: [2]any{v.problem, v.showsBest()}, Slow: v.data.Large(),
		Do: func(ctx context.Context, _ func(*figure.Backdrop)) (*figure.Backdrop, error) {
			grid := figure.SampleGrid(x, y, 33, func(x, y float64) float64 {
				if ctx.Err() != nil {
					return 0
				}
				return -slice.loss(x, y)
			})
			top := max(-floor, slices.Max(grid.Values))
			return &figure.Backdrop{Layers: figure.Relief(grid, top, 2)}, ctx.Err()
		},
	})
	if !outcome.Done {
		return outcome.Earlier
	}
	return outcome.Value
}

func (v *view) drawPath(f *figure.Figure, slice lossSlice) {
	xs, ys := make([]float64, len(v.path.Params)), make([]float64, len(v.path.Params))
	for t, w := range v.path.Params {
		xs[t], ys[t] = slice.place(w)
	}
	x, y := slice.place(v.current)
	playedX, playedY := slices.Clip(xs[:v.moment.From+1]), slices.Clip(ys[:v.moment.From+1])
	f.AddIf(v.Shows(aheadLayer), figure.Line{X: xs, Y: ys, Style: figure.Third.Thin().Fade(0.45)})
	f.AddIf(v.Shows(playedLayer),
		figure.Line{X: append(playedX, x), Y: append(playedY, y), Style: figure.Style{Role: figure.Third, Width: 1.8}},
		figure.Points{X: playedX, Y: playedY, Style: figure.Third.Solid(), Radius: 2},
	)
	if v.showsBest() {
		bestX, bestY := slice.place(v.best.Weights)
		f.Add(figure.Dot(bestX, bestY, figure.Fit, figure.Circle))
	}
	f.AddIf(v.moment.To > 0 && v.Shows(playedLayer), figure.Dot(x, y, figure.Third, figure.Diamond))
	if v.Shows(guessLayer) {
		f.Handles = []figure.Handle{{
			Gesture: "surface", X: xs[0], Y: ys[0], Role: figure.Guess, Name: v.Say("lab.guess"),
		}}
	}
}

func (v *view) lossCurve() figure.Figure {
	f := figure.Figure{
		Cell: side.Rows(0.6, 1), Title: v.Say("classification.logistic.descent_curve"),
		X: figure.Axis{Label: v.Say("lab.iteration"), Max: descentSteps, Whole: true},
		Y: figure.Axis{Label: v.Say("classification.loss"), Max: 1},
	}
	if method.Get(v.State) == newton {
		f.Title, f.X.Max = v.Say("classification.logistic.newton_curve"), newtonSteps
	}
	if v.model == nil {
		f.Message = v.Say("classification.logistic.no_path")
		return f
	}
	m, last := v.moment, v.path.Steps()
	if !v.Shows(aheadLayer) {
		last = m.To
	}
	losses := make([]float64, last+1)
	for t := range losses {
		losses[t] = v.loss(t)
	}
	// The top doubles, so that it moves seldom while the guess is dragged.
	f.Y.Max = math.Exp2(max(math.Ceil(math.Log2(slices.Max(losses))), 0))
	if v.showsBest() {
		f.Add(figure.HorizontalRule{Y: v.model.Loss(v.best.Weights), Style: figure.Fit.Thin()})
	}
	curve := losscurve.New(losses, m, figure.Third)
	f.AddIf(v.Shows(aheadLayer), curve.Ahead)
	f.AddIf(v.Shows(playedLayer), curve.Played, figure.Dot(curve.X, curve.Y, v.role, figure.Diamond))
	return f
}
