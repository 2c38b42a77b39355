package network

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Places across the diagram.
const (
	inputsX  = 0.1
	outputsX = 0.6
	barsX    = 0.66
	barRoom  = 0.32
)

// unitHeights spreads a layer's units down the diagram.
func unitHeights(units int) []float64 {
	return figure.Span(1-0.5/float64(units), 0.5/float64(units), units)
}

// diagram draws the units and their weights, and what the softmax makes of the probe.
func (v *view) diagram() figure.Figure {
	f := figure.Figure{
		// Its left edge differs a little from that of the plot below, so that it keeps no room for an axis.
		Cell: figure.Cell{Left: 0.581, Right: 1, Bottom: 0.48}, Title: v.Say("classification.network.diagram"),
		X: figure.Axis{Max: 1, Bare: true}, Y: figure.Axis{Max: 1, Bare: true},
	}
	if !v.trained() {
		f.Message = v.Say("classification.logistic.no_path")
		return f
	}
	if v.Shows(weightsLayer) {
		v.drawWeights(&f)
	}
	if v.Shows(probeLayer) {
		v.drawSoftmax(&f)
	}
	ys := unitHeights(len(v.labels))
	outputs := figure.Points{X: slices.Repeat([]float64{outputsX}, len(ys)), Y: ys, Class: v.labels, Radius: 6}
	f.AddIf(v.Shows(weightsLayer) || v.Shows(probeLayer), outputs)
	return f
}

func (v *view) drawWeights(f *figure.Figure) {
	f.Hover = func(_, _ float64) string { return v.Say("classification.network.weights") }
	before, layers := v.run.Params[v.moment.From].Layers(), v.network().Layers()
	columns := figure.Span(inputsX, outputsX, len(layers)+1)
	for depth, layer := range layers {
		from, to := unitHeights(len(layer[0])-1), unitHeights(len(layer))
		for unit, weights := range layer {
			withoutBias := figure.Mix(before[depth][unit], weights, v.moment.Share)[1:]
			for i, w := range withoutBias {
				f.Add(figure.Segment(columns[depth], from[i], columns[depth+1], to[unit], weightStyle(w)))
			}
		}
		f.Add(figure.Points{
			X: slices.Repeat([]float64{columns[depth]}, len(from)), Y: from,
			Style: figure.Ink.Solid(), Radius: min(5, 45/float64(len(from))),
		})
	}
	for j, y := range unitHeights(2) {
		name := "x" + i18n.Subscript(j+1)
		f.Add(figure.Label{X: inputsX, Y: y, Text: name, Role: figure.Ink, Side: figure.Left, Gap: 9})
	}
}

func weightStyle(w float64) figure.Style {
	strength := math.Tanh(math.Abs(w) / 5)
	style := figure.Style{Role: figure.Guess, Width: 0.7 + 1.5*strength, Alpha: 0.25 + 0.55*strength}
	if w < 0 {
		style.Role = figure.Data
	}
	return style
}

// drawSoftmax draws a bar for the probability of each class at the probe.
func (v *view) drawSoftmax(f *figure.Figure) {
	at, ys := v.probe(), unitHeights(len(v.labels))
	moving := make([]float64, len(v.labels))
	v.probabilities(at[0], at[1], moving)
	for k, q := range v.network().Probabilities(nil, at...) {
		track := figure.Box{
			X0: barsX, Y0: ys[k] - 0.075, X1: barsX + barRoom, Y1: ys[k] + 0.075, Style: figure.Faint.Tint(0.14),
		}
		bar := track
		bar.X1, bar.Style = barsX+barRoom*moving[k], figure.Class(v.labels[k]).Tint(0.45)
		f.Add(track, bar, figure.Label{X: barsX + barRoom/2, Y: ys[k], Text: i18n.Fixed(q, 3), Role: figure.Ink})
	}
}
