package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/classes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/losscurve"
)

// plane draws the points on the map of the network's probabilities.
func (v *view) plane() figure.Figure {
	f := figure.Figure{
		Cell:  figure.Column(0, 0.58),
		Title: v.Say("classification.network.plane"), Hint: v.Say("classification.network.hint"),
		X: v.data.Axis(v.Lang, 0), Y: v.data.Axis(v.Lang, 1), Tap: lab.Paint, Paint: lab.Paint, Erase: lab.Erase,
	}
	names := v.data.ClassNames(v.Lang)
	f.AddKeyIf(v.Shows(trainingPointsLayer) || v.Shows(mapLayer), figure.ClassKeys(names)...)
	f.AddKeyIf(v.percent > 0 && v.Shows(heldOutPointsLayer),
		figure.Key{Name: v.Say("classification.network.held_out"), Swatch: figure.HollowSwatch})
	training, heldOut := v.points()
	f.AddIf(v.Shows(trainingPointsLayer), training)
	f.AddIf(v.Shows(heldOutPointsLayer), heldOut)
	if v.trained() && v.Shows(mapLayer) {
		f.Backdrop = lab.Memo(v.Run, "map", [2]any{v.problem, v.moment}, func() *figure.Backdrop {
			return v.probabilityMap(f.X, f.Y)
		})
		f.Hover = func(x, y float64) (text string) {
			for k, q := range v.network().Probabilities(nil, x, y) {
				text += "P(" + names[v.labels[k]] + ") = " + i18n.Fixed(q, 3) + "\n"
			}
			return text
		}
	}
	if v.trained() && v.Shows(probeLayer) {
		at := v.probe()
		f.Handles = []figure.Handle{{
			Gesture: "probe", X: at[0], Y: at[1], Role: figure.Guess, Name: v.Say("classification.network.probe"),
		}}
	}
	return f
}

// points returns two layers that both have every drawn row, so that an index means the same row in each.
func (v *view) points() (training, heldOut figure.Points) {
	drawn := lab.Memo(v.Run, "drawn", v.data, v.data.Drawn)
	training = figure.Points{
		X: slices.Clone(drawn.Columns[0].Values), Y: drawn.Columns[1].Values, Class: drawn.Labels,
		Drag: lab.Move, Row: v.data.DrawnRow,
	}
	if v.trained() {
		training.Hover = func(i int) string {
			output := slices.Index(v.labels, drawn.Labels[i])
			return classes.Describe(v.Run, drawn.Labels[i], v.network().Probabilities(nil, drawn.Row(i)...)[output])
		}
	}
	heldOut = training
	heldOut.X, heldOut.Hollow = slices.Clone(training.X), true
	for i := range training.X {
		if v.isHeldOut[v.data.DrawnRow(i)] {
			training.X[i] = math.NaN()
		} else {
			heldOut.X[i] = math.NaN()
		}
	}
	return training, heldOut
}

func (v *view) probe() []float64 {
	var at [2]float64
	copy(at[:], probe.Get(v.State))
	return classes.FromShares(v.data, r2.Vec{X: at[0], Y: at[1]})
}

// probabilities writes those of the classes at a point, part of the way through an epoch.
func (v *view) probabilities(x, y float64, into []float64) {
	v.network().Probabilities(into, x, y)
	if v.moment.From != v.moment.To {
		var buffer [figure.Classes]float64
		for k, before := range v.run.Params[v.moment.From].Probabilities(buffer[:], x, y) {
			into[k] = figure.Between(before, into[k], v.moment.Share)
		}
	}
}

// probabilityMap tints the plane by class, and outlines where each class is the most probable.
func (v *view) probabilityMap(x, y figure.Axis) *figure.Backdrop {
	const size = 57
	count := len(v.labels)
	tint := figure.ClassMap{Grid: figure.SampleShares(x, y, size, count, v.probabilities)}
	for _, label := range v.labels {
		tint.Roles = append(tint.Roles, figure.Class(label))
	}
	layers := []figure.Layer{tint}
	for k := range count - 1 { // the last class borders only on the others
		lead := figure.Grid{Columns: size, Rows: size, Values: make([]float64, size*size)}
		for node := range lead.Values {
			shares, rival := tint.Values[node*count:][:count], 0.0
			for other, share := range shares {
				if other != k {
					rival = max(rival, share)
				}
			}
			// Log-odds are nearly linear between nodes, which keeps the outline smooth.
			lead.Values[node] = math.Log((shares[k] + 1e-300) / (rival + 1e-300))
		}
		layers = append(layers, figure.Contours{Grid: lead, Levels: []float64{0}, Style: figure.Faint.Thin()})
	}
	return &figure.Backdrop{Layers: layers}
}

// losses draws the training and the held-out cross-entropy by epoch.
func (v *view) losses() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.58, 1).Rows(0.48, 1), Title: v.Say("classification.cross_entropy"),
		X: figure.Axis{Label: v.Say("classification.network.epoch"), Max: float64(v.epochs), Whole: true},
		Y: figure.Axis{Max: 1},
	}
	f.AddKeyIf(v.Shows(trainingLossLayer),
		figure.LineKey(v.Say("classification.network.training"), figure.Guess.Solid()))
	f.AddKeyIf(v.percent > 0 && v.Shows(heldOutLossLayer),
		figure.LineKey(v.Say("classification.network.held_out"), figure.Second.Solid()))
	f.AddKeyIf(v.Shows(linearLayer), figure.LineKey(v.Say("classification.network.baseline"), figure.Fit.Thin()))
	if !v.trained() {
		f.Message = v.Say("classification.logistic.no_path")
		return f
	}
	// The top is a little above the loss of guessing.
	f.Y.Max = figure.RoundUp(1.1 * v.run.CrossEntropy[0])
	if v.linear.Value != nil && v.Shows(linearLayer) {
		f.Add(figure.HorizontalRule{Y: v.linear.Value.CrossEntropy, Style: figure.Fit.Thin()})
	}
	if v.run.HeldOut != nil && v.Shows(heldOutLossLayer) {
		curve := v.drawLoss(&f, v.run.HeldOut, figure.Second)
		f.Add(figure.Dot(curve.X, curve.Y, figure.Second, figure.Circle))
	}
	if v.Shows(trainingLossLayer) {
		v.drawLoss(&f, v.run.CrossEntropy, figure.Guess).AddHandle(&f)
	}
	return f
}

// drawLoss draws one loss, and doubles the axis until it holds the later half of what is drawn.
func (v *view) drawLoss(f *figure.Figure, losses []float64, role figure.Role) losscurve.Curve {
	if !v.Shows(aheadLayer) {
		losses = losses[:v.moment.To+1]
	}
	highest := min(slices.Max(losses[len(losses)/2:]), 1e9)
	for f.Y.Max < highest {
		f.Y.Max *= 2
	}
	curve := losscurve.New(losses, v.moment, role)
	f.AddIf(v.Shows(aheadLayer), curve.Ahead)
	f.Add(curve.Played)
	return curve
}
