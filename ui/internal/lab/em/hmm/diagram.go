package hmm

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// nodePlaces are the places of the states in the diagram, by their number.
var nodePlaces = map[int][]r2.Vec{
	2: {{X: -0.95}, {X: 0.95}},
	3: {{X: -1.05, Y: 0.62}, {X: 1.05, Y: 0.62}, {Y: -0.95}},
	4: {{X: -1.05, Y: 0.9}, {X: 1.05, Y: 0.9}, {X: 1.05, Y: -0.9}, {X: -1.05, Y: -0.9}},
}

const nodeRadius = 0.3

// diagram draws the states, with an arrow as strong as each transition is probable.
func (v *view) diagram() figure.Figure {
	f := figure.Figure{
		// Its top differs a little from its neighbours', so that it keeps no room for their axes.
		Cell: v.lowerCell(0).Rows(0.5601, 1), Title: v.Say("em.hmm.transitions"), EqualUnits: true,
		X: figure.Axis{Min: -1.9, Max: 1.9, Bare: true}, Y: figure.Axis{Min: -1.55, Max: 1.55, Bare: true},
	}
	if v.err != nil {
		f.Message = v.Say("em.mixture.no_run")
		return f
	}
	if !v.Shows(transitionsLayer) {
		return f
	}
	nodes := nodePlaces[v.states]
	var labels []figure.Layer
	for from, row := range v.moving.Transition {
		for to, p := range row {
			role := figure.Class(from)
			style := figure.Style{Role: role, Width: 0.9 + 2.2*p, Alpha: min(0.12+2.5*math.Sqrt(p), 1)}
			var label figure.Label
			if from == to {
				label = drawLoop(&f, nodes[from], style)
			} else {
				label = drawArrow(&f, nodes[from], nodes[to], style)
			}
			label.Text, label.Role, label.Gap = i18n.Fixed(v.model.Transition[from][to], 2), role, 4
			labels = append(labels, label)
		}
	}
	for k, at := range nodes {
		f.Add(
			figure.Ellipse(at.X, at.Y, 1, 0, 1, nodeRadius, figure.Style{}).Filled(figure.Class(k).Solid()),
			figure.Label{X: at.X, Y: at.Y, Text: strconv.Itoa(k + 1), Role: figure.Paper, Bold: true},
		)
	}
	f.Add(labels...)
	f.Hover = v.describeNearestState
	return f
}

func (v *view) describeNearestState(x, y float64) (text string) {
	nodes, pointer, from := nodePlaces[v.states], r2.Vec{X: x, Y: y}, 0
	for k, at := range nodes {
		if r2.Norm(r2.Sub(at, pointer)) < r2.Norm(r2.Sub(nodes[from], pointer)) {
			from = k
		}
	}
	for to, p := range v.model.Transition[from] {
		text += transitionName(from, to) + " = " + i18n.Fixed(p, 4) + "\n"
	}
	return text + v.Say("em.hmm.initial", "k", from+1, "p", i18n.Fixed(v.model.Initial[from], 4))
}

// drawLoop draws the arrow from a state to itself, on its outer side, and returns the place of its label.
func drawLoop(f *figure.Figure, node r2.Vec, style figure.Style) figure.Label {
	const radius = 0.27
	outward := math.Copysign(1, node.X)
	centre, loop := node.X+outward*0.46, figure.Line{Style: style}
	for _, angle := range figure.Span(-2.5, 1.6, 24) {
		loop.X = append(loop.X, centre+outward*radius*math.Cos(angle))
		loop.Y = append(loop.Y, node.Y+radius*math.Sin(angle))
	}
	tip := figure.Arrow{X0: centre, Y0: node.Y + radius, X1: node.X + outward*0.22, Y1: node.Y + 0.2, Style: style}
	f.Add(loop, tip)
	switch {
	case node.X == 0:
		return figure.Label{X: centre + radius, Y: node.Y, Side: figure.Right}
	case node.Y > 0:
		return figure.Label{X: centre + outward*0.1, Y: node.Y + radius, Side: figure.Above}
	}
	return figure.Label{X: centre + outward*0.1, Y: node.Y - radius, Side: figure.Below}
}

// drawArrow draws the arrow between two states, left of the way back, and returns the place of its label.
func drawArrow(f *figure.Figure, from, to r2.Vec, style figure.Style) figure.Label {
	way := r2.Unit(r2.Sub(to, from))
	left := r2.Vec{X: -way.Y, Y: way.X}
	clearance, aside := r2.Scale(nodeRadius+0.04, way), r2.Scale(0.11, left)
	tail := r2.Add(r2.Add(from, clearance), aside)
	head := r2.Add(r2.Sub(to, clearance), aside)
	f.Add(figure.Arrow{X0: tail.X, Y0: tail.Y, X1: head.X, Y1: head.Y, Bend: 0.05, Style: style})

	middle := r2.Scale(0.5, r2.Add(from, to))
	crossesCentre := r2.Norm(middle) == 0
	switch {
	case crossesCentre && way.Y == 0: // two states, with room on either side
		return labelBeside(middle, left)
	case crossesCentre: // a diagonal, whose label lies on it
		at := r2.Scale(0.42, from)
		return figure.Label{X: at.X, Y: at.Y}
	}
	// Around the rim there is room only outside. Each of two opposite moves has its label nearer its start.
	outward := left
	if r2.Dot(left, middle) < 0 {
		outward = r2.Scale(-1, left)
	}
	return labelBeside(r2.Add(middle, r2.Scale(-0.16, r2.Sub(to, from))), outward)
}

// labelBeside returns the place of a label that stands off an arrow in the given direction.
func labelBeside(onArrow, direction r2.Vec) figure.Label {
	at := r2.Add(onArrow, r2.Scale(0.19, direction))
	if math.Abs(direction.X) > math.Abs(direction.Y) {
		return figure.Label{X: at.X, Y: at.Y, Side: figure.Side{X: int(math.Copysign(1, direction.X))}}
	}
	return figure.Label{X: at.X, Y: at.Y, Side: figure.Side{Y: int(math.Copysign(1, direction.Y))}}
}
