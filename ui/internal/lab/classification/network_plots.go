package classification

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// plane draws the points on the map of the network's probabilities.
func (v *networkView) plane() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, 0.58), Title: v.Say("classification.network.plane"), Hint: v.Say("classification.network.hint"),
		X: v.data.Axis(v.Lang, 0), Y: v.data.Axis(v.Lang, 1), Tap: lab.Paint, Paint: lab.Paint, Erase: lab.Erase,
	}
	names := v.data.ClassNames(v.Lang)
	f.Legend = figure.ClassKeys(names)
	if v.percent > 0 {
		f.Legend = append(f.Legend, figure.Key{Name: v.Say("classification.network.held_out"), Swatch: figure.HollowSwatch})
	}
	// Both layers have every drawn row, so that an index means the same row in each.
	drawn := lab.Memo(v.Run, "drawn", v.data, v.data.Drawn)
	training := figure.Points{X: slices.Clone(drawn.Columns[0].Values), Y: drawn.Columns[1].Values, Class: drawn.Labels, Drag: lab.Move}
	if v.trained() {
		training.Hover = func(i int) string {
			q := v.own(v.data.DrawnRow(i))
			return v.Say("classification.point", "class", names[drawn.Labels[i]], "q", q, "term", -math.Log(q))
		}
	}
	heldOut := training
	heldOut.X, heldOut.Hollow = slices.Clone(training.X), true
	for i := range training.X {
		if v.held[v.data.DrawnRow(i)] {
			training.X[i] = math.NaN()
		} else {
			heldOut.X[i] = math.NaN()
		}
	}
	f.Add(training, heldOut)
	if !v.trained() {
		return f
	}
	key := struct {
		networkProblem
		lab.Moment
	}{v.networkProblem, v.moment}
	f.Backdrop = lab.Memo(v.Run, "map", key, func() *figure.Backdrop { return v.probabilityMap(f.X, f.Y) })
	f.Hover = func(x, y float64) (text string) {
		for k, q := range v.run.Params[v.moment.To].Probabilities(nil, x, y) {
			text += "P(" + names[v.labels[k]] + ") = " + i18n.Fixed(q, 3) + "\n"
		}
		return text
	}
	at := v.probe()
	f.Handles = []figure.Handle{{Gesture: "probe", X: at[0], Y: at[1], Role: figure.Guess, Name: v.Say("classification.network.probe")}}
	return f
}

func (v *networkView) probe() []float64 {
	var at [2]float64
	copy(at[:], networkProbe.Get(v.State))
	return fromShares(v.data, r2.Vec{X: at[0], Y: at[1]})
}

// probabilities writes those of the classes at a point, part of the way through an epoch.
func (v *networkView) probabilities(into []float64, x, y float64) {
	v.run.Params[v.moment.To].Probabilities(into, x, y)
	if v.moment.From != v.moment.To {
		var buffer [figure.Classes]float64
		for k, before := range v.run.Params[v.moment.From].Probabilities(buffer[:], x, y) {
			into[k] = figure.Between(before, into[k], v.moment.Share)
		}
	}
}

// probabilityMap tints the plane by class, and outlines where each class is the most probable.
func (v *networkView) probabilityMap(x, y figure.Axis) *figure.Backdrop {
	const size = 57
	classes := len(v.labels)
	tint := figure.ClassMap{Grid: figure.SampleShares(x, y, size, classes, func(x, y float64, into []float64) { v.probabilities(into, x, y) })}
	for _, label := range v.labels {
		tint.Roles = append(tint.Roles, figure.Class(label))
	}
	layers := []figure.Layer{tint}
	for k := range classes - 1 { // the last class borders only on the others
		lead := figure.Grid{Columns: size, Rows: size, Values: make([]float64, size*size)}
		for node := range lead.Values {
			shares, rival := tint.Values[node*classes:][:classes], 0.0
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

// diagram draws the units and their weights, and what the softmax makes of the probe.
func (v *networkView) diagram() figure.Figure {
	const inputs, outputs, bars, barRoom = 0.1, 0.6, 0.66, 0.32
	f := figure.Figure{
		// Its left edge differs a little from that of the plot below, so that it keeps no room for an axis.
		Cell: figure.Cell{Left: 0.581, Right: 1, Bottom: 0.48}, Title: v.Say("classification.network.diagram"),
		X: figure.Axis{Max: 1, Bare: true}, Y: figure.Axis{Max: 1, Bare: true},
	}
	if !v.trained() {
		f.Message = v.Say("classification.logistic.no_path")
		return f
	}
	f.Hover = func(_, _ float64) string { return v.Say("classification.network.weights") }
	heights := func(units int) []float64 { return figure.Span(1-0.5/float64(units), 0.5/float64(units), units) }
	before, layers := v.run.Params[v.moment.From].Layers(), v.run.Params[v.moment.To].Layers()
	columns := figure.Span(inputs, outputs, len(layers)+1)
	for depth, layer := range layers {
		from, to := heights(len(layer[0])-1), heights(len(layer))
		for unit, weights := range layer {
			for i, w := range figure.Mix(before[depth][unit], weights, v.moment.Share)[1:] {
				strength := math.Tanh(math.Abs(w) / 5)
				style := figure.Style{Role: figure.Guess, Width: 0.7 + 1.5*strength, Alpha: 0.25 + 0.55*strength}
				if w < 0 {
					style.Role = figure.Data
				}
				f.Add(figure.Segment(columns[depth], from[i], columns[depth+1], to[unit], style))
			}
		}
		f.Add(figure.Points{X: slices.Repeat(columns[depth:depth+1], len(from)), Y: from, Style: figure.Ink.Solid(), Radius: min(5, 45/float64(len(from)))})
	}
	for j, y := range heights(2) {
		f.Add(figure.Label{X: inputs, Y: y, Text: "x" + i18n.Subscript(j+1), Role: figure.Ink, Side: figure.Left, Gap: 9})
	}
	at, ys, shown := v.probe(), heights(len(v.labels)), make([]float64, len(v.labels))
	v.probabilities(shown, at[0], at[1])
	for k, q := range v.run.Params[v.moment.To].Probabilities(nil, at...) {
		f.Add(
			figure.Box{X0: bars, Y0: ys[k] - 0.075, X1: bars + barRoom, Y1: ys[k] + 0.075, Style: figure.Faint.Tint(0.14)},
			figure.Box{X0: bars, Y0: ys[k] - 0.075, X1: bars + barRoom*shown[k], Y1: ys[k] + 0.075, Style: figure.Class(v.labels[k]).Tint(0.45)},
			figure.Label{X: bars + barRoom/2, Y: ys[k], Text: i18n.Fixed(q, 3), Role: figure.Ink},
		)
	}
	f.Add(figure.Points{X: slices.Repeat([]float64{outputs}, len(ys)), Y: ys, Class: v.labels, Radius: 6})
	return f
}

// losses draws the training and the held-out cross-entropy by epoch.
func (v *networkView) losses() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.58, 1).Rows(0.48, 1), Title: v.Say("classification.cross_entropy"),
		X: figure.Axis{Label: v.Say("classification.network.epoch"), Max: float64(v.epochs), Whole: true}, Y: figure.Axis{Max: 1},
		Legend: []figure.Key{
			figure.LineKey(v.Say("classification.network.training"), figure.Guess.Solid()),
			figure.LineKey(v.Say("classification.network.baseline"), figure.Fit.Thin()),
		},
	}
	if networkHeldOut.Get(v.State) > 0 {
		f.Legend = slices.Insert(f.Legend, 1, figure.LineKey(v.Say("classification.network.held_out"), figure.Second.Solid()))
	}
	if !v.trained() {
		f.Message = v.Say("classification.logistic.no_path")
		return f
	}
	// The top is a little above the loss of guessing, and doubles if the run ends higher.
	f.Y.Max = figure.RoundUp(1.1 * v.run.CrossEntropy[0])
	for _, losses := range [][]float64{v.run.CrossEntropy, v.run.HeldOut} {
		for len(losses) > 0 && f.Y.Max < min(slices.Max(losses[len(losses)/2:]), 1e9) {
			f.Y.Max *= 2
		}
	}
	if v.baseline.best != nil {
		f.Add(figure.HorizontalRule{Y: v.baseline.best.CrossEntropy, Style: figure.Fit.Thin()})
	}
	if v.run.HeldOut != nil {
		x, y := drawProgress(&f, v.run.HeldOut, v.moment, figure.Second)
		f.Add(figure.Dot(x, y, figure.Second, figure.Circle))
	}
	x, y := drawProgress(&f, v.run.CrossEntropy, v.moment, figure.Guess)
	addStepHandle(&f, x, y, v.moment)
	return f
}
