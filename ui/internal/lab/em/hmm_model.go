package em

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// hmmNodes are the places of the states in the diagram, by their number.
var hmmNodes = map[int][]r2.Vec{
	2: {{X: -0.95}, {X: 0.95}},
	3: {{X: -1.05, Y: 0.62}, {X: 1.05, Y: 0.62}, {Y: -0.95}},
	4: {{X: -0.95, Y: 0.8}, {X: 0.95, Y: 0.8}, {X: 0.95, Y: -0.8}, {X: -0.95, Y: -0.8}},
}

const hmmNodeRadius = 0.3

// diagram draws the states, with an arrow as strong as each transition is probable.
func (v *hmmView) diagram() figure.Figure {
	f := figure.Figure{
		// Its top differs a little from its neighbours', so that it keeps no room for their axes.
		Cell: figure.Column(0, 0.33).Rows(0.5601, 1), Title: v.Say("em.hmm.transitions"), EqualUnits: true,
		X: figure.Axis{Min: -1.9, Max: 1.9, Bare: true}, Y: figure.Axis{Min: -1.55, Max: 1.55, Bare: true},
	}
	if v.run.err != nil {
		f.Message = v.Say("em.mixture.no_run")
		return f
	}
	nodes, labels := hmmNodes[v.states], []figure.Layer{}
	for from, row := range v.moving.Transition {
		for to, p := range row {
			style := figure.Style{Role: figure.Class(from), Width: 0.9 + 2.2*p, Alpha: min(0.12+2.5*math.Sqrt(p), 1)}
			label := figure.Label{Text: i18n.Fixed(v.model.Transition[from][to], 2), Role: figure.Class(from), Gap: 4}
			if from == to {
				label.X, label.Y, label.Side = hmmDrawLoop(&f, nodes[from], style)
			} else {
				label.X, label.Y, label.Side = hmmDrawArrow(&f, nodes[from], nodes[to], style)
			}
			// With more than two states there is room only around the rim, for the likelier of two opposite moves.
			back, diagonal := v.moving.Transition[to][from], nodes[from] == r2.Scale(-1, nodes[to])
			if v.states == 2 || from == to || !diagonal && (p > back || p == back && from < to) {
				labels = append(labels, label)
			}
		}
	}
	for k, at := range nodes {
		f.Add(
			figure.Ellipse(at.X, at.Y, 1, 0, 1, hmmNodeRadius, figure.Style{}).Filled(figure.Class(k).Solid()),
			figure.Label{X: at.X, Y: at.Y, Text: strconv.Itoa(k + 1), Role: figure.Paper, Bold: true},
		)
	}
	f.Add(labels...)
	f.Hover = func(x, y float64) (text string) {
		pointer, from := r2.Vec{X: x, Y: y}, 0
		for k, at := range nodes {
			if r2.Norm(r2.Sub(at, pointer)) < r2.Norm(r2.Sub(nodes[from], pointer)) {
				from = k
			}
		}
		for to, p := range v.model.Transition[from] {
			text += "P(" + strconv.Itoa(from+1) + " → " + strconv.Itoa(to+1) + ") = " + i18n.Fixed(p, 4) + "\n"
		}
		return text + v.Say("em.hmm.initial", "k", from+1, "p", i18n.Fixed(v.model.Initial[from], 4))
	}
	return f
}

// hmmDrawLoop draws the arrow from a state to itself, on its outer side, and returns the place of its label.
func hmmDrawLoop(f *figure.Figure, node r2.Vec, style figure.Style) (x, y float64, side figure.Side) {
	const radius = 0.27
	outward := math.Copysign(1, node.X)
	centre, loop := node.X+outward*0.46, figure.Line{Style: style}
	for _, angle := range figure.Span(-2.5, 1.6, 24) {
		loop.X, loop.Y = append(loop.X, centre+outward*radius*math.Cos(angle)), append(loop.Y, node.Y+radius*math.Sin(angle))
	}
	f.Add(loop, figure.Arrow{X0: centre, Y0: node.Y + radius, X1: node.X + outward*0.22, Y1: node.Y + 0.2, Style: style})
	if node.X == 0 {
		return centre + radius, node.Y, figure.Right
	}
	if node.Y > 0 {
		return centre + outward*0.1, node.Y + radius, figure.Above
	}
	return centre + outward*0.1, node.Y - radius, figure.Below
}

// hmmDrawArrow draws the arrow between two states, left of the way back, and returns the place of its label.
func hmmDrawArrow(f *figure.Figure, from, to r2.Vec, style figure.Style) (x, y float64, side figure.Side) {
	way := r2.Unit(r2.Sub(to, from))
	left := r2.Vec{X: -way.Y, Y: way.X}
	clearance, aside := r2.Scale(hmmNodeRadius+0.04, way), r2.Scale(0.11, left)
	tail, head := r2.Add(r2.Add(from, clearance), aside), r2.Add(r2.Sub(to, clearance), aside)
	f.Add(figure.Arrow{X0: tail.X, Y0: tail.Y, X1: head.X, Y1: head.Y, Bend: 0.05, Style: style})
	middle := r2.Scale(0.5, r2.Add(from, to))
	if r2.Dot(left, middle) < 0 {
		left = r2.Scale(-1, left) // away from the centre
	}
	at := r2.Add(middle, r2.Scale(0.19, left))
	if math.Abs(left.X) > math.Abs(left.Y) {
		return at.X, at.Y, figure.Side{X: int(math.Copysign(1, left.X))}
	}
	return at.X, at.Y, figure.Side{Y: int(math.Copysign(1, left.Y))}
}

// emissionPlot draws what each state emits, with a handle for its start.
func (v *hmmView) emissionPlot() figure.Figure {
	f := figure.Figure{Cell: figure.Column(0.33, 0.68).Rows(0.56, 1), Title: v.Say("em.hmm.emissions"), Hint: v.Say("em.hmm.hint")}
	if v.symbols > 0 {
		v.drawChances(&f)
	} else {
		v.drawDensities(&f)
	}
	return f
}

func (v *hmmView) drawChances(f *figure.Figure) {
	f.X, f.Y = figure.Axis{Min: -0.5, Max: float64(v.symbols) - 0.5}, figure.Axis{Label: v.Say("em.hmm.chance"), Max: 1}
	names, width := v.data.ClassNames(v.Lang), 0.84/float64(v.states)
	for symbol, name := range names {
		if symbol%((v.symbols+5)/6) == 0 {
			f.X.Ticks = append(f.X.Ticks, figure.Tick{At: float64(symbol), Label: hmmShort(name, max(14/v.symbols, 2))})
		}
	}
	place := func(state, symbol int) float64 { return float64(symbol) - 0.42 + width*(float64(state)+0.5) }
	for k, row := range v.moving.Emission {
		f.Add(figure.Bars{X: figure.Span(place(k, 0), place(k, v.symbols-1), v.symbols), Y: row, Width: 0.9 * width, Style: figure.Class(k).Tint(0.7)})
	}
	if v.coins != nil {
		for _, heads := range []float64{0.5, hmmLoaded.Get(v.State)} {
			f.Add(figure.Segment(-0.48, heads, 0.48, heads, figure.Truth.Thin()), figure.Segment(0.52, 1-heads, 1.48, 1-heads, figure.Truth.Thin()))
		}
	}
	for i, chance := range hmmEmissions.Get(v.State) {
		// The first symbol has handles, and the others too if they are free to move and there is room.
		if k, symbol := i/v.symbols, i%v.symbols; v.symbols > 1 && symbol == 0 || v.symbols > 2 && v.symbols*v.states <= 8 {
			name := v.Say("em.hmm.start_chance", "symbol", names[symbol], "k", k+1, "p", i18n.Fixed(chance, 2))
			f.Handles = append(f.Handles, figure.Handle{Gesture: "emission", Index: i, X: place(k, symbol), Y: chance, Role: figure.Guess, Moves: figure.AlongY, Name: name})
		}
	}
	f.Hover = func(x, _ float64) (text string) {
		symbol := min(max(int(math.Round(x)), 0), v.symbols-1)
		for k, row := range v.model.Emission {
			text += "P(" + names[symbol] + " | " + v.Say("em.hmm.state", "k", k+1) + ") = " + i18n.Fixed(row[symbol], 4) + "\n"
		}
		return text
	}
}

func (v *hmmView) drawDensities(f *figure.Figure) {
	f.X = v.data.Axis(v.Lang, 0)
	histogram := lab.Memo(v.Run, "histogram", v.data, func() figure.Bars { return figure.Histogram(v.data.Columns[0].Values, f.X, 20, figure.Data.Tint(0.18)) })
	f.Y = figure.Axis{Label: v.Say("lab.density"), Max: max(float64(v.states)*slices.Max(histogram.Y), 2/(f.X.Max-f.X.Min)), Bare: true}
	f.Add(histogram)
	for k, mean := range v.moving.Means {
		// The curve is sampled around its own mean, so that a narrow one keeps its peak.
		normal := stats.Normal{Mu: mean, Sigma: math.Sqrt(v.moving.Variances[k])}
		xs := figure.Span(mean-4*normal.Sigma, mean+4*normal.Sigma, 65)
		ys := figure.Apply(xs, func(x float64) float64 { return math.Exp(normal.LogProb(x)) })
		f.Add(figure.Area{X: xs, Y: ys, Style: figure.Class(k).Tint(0.16)}, figure.Line{X: xs, Y: ys, Style: figure.Class(k).Solid()})
	}
	for k, mean := range hmmEmissions.Get(v.State) {
		f.Handles = append(f.Handles, figure.Handle{Gesture: "emission", Index: k, X: mean, Y: 0.1 * f.Y.Max, Role: figure.Guess, Moves: figure.AlongX, Name: v.Say("em.mixture.start_of", "k", k+1)})
	}
	f.Hover = func(_, _ float64) (text string) {
		for k, mean := range v.model.Means {
			text += v.Say("em.hmm.state", "k", k+1) + ": μ = " + i18n.Number(mean) + ", σ = " + i18n.Number(math.Sqrt(v.model.Variances[k])) + "\n"
		}
		return text
	}
}

// progress draws log L along the run, under the best that any start has reached.
func (v *hmmView) progress() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.68, 1).Rows(0.56, 1), Title: v.Say("em.climb"),
		X: iterationAxis(v.Run, v.run.Steps()), Y: figure.Axis{Min: -1},
	}
	if v.run.err != nil {
		f.Message = v.Say("em.mixture.no_run")
		return f
	}
	logL := v.run.LogLikelihood
	// The axis is set by the best fit with no hidden states, and not by the start.
	single := lab.Memo(v.Run, "single", hmmProblem{data: v.data, symbols: v.symbols}, v.singleState)
	rise := figure.RoundUp(max(1.1*(max(v.top(), logL[v.run.Steps()])-single), 1))
	f.Y.Min, f.Y.Max = single-0.3*rise, single+rise
	f.Add(figure.HorizontalRule{Y: v.top(), Style: figure.Fit.Thin()})
	drawRun(&f, logL, v.moment)
	return f
}

// singleState returns the greatest log L of a model with one state.
func (v *hmmView) singleState() float64 {
	run, err := hmm.Fit(v.Context, v.sequence(), 1, hmm.Options{Steps: 2})
	if err != nil {
		return v.run.LogLikelihood[0]
	}
	return run.LogLikelihood[run.Steps()]
}
