package em

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	boundSide = figure.Column(0.63, 1)
	gapStyle  = figure.Third.Tint(0.14)
)

func (v *boundView) climbFrame() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, boundSide.Left), Title: v.Say("em.bound.climb"), Hint: v.Say("em.bound.hint"),
		X: boundAxis, Y: figure.Axis{Label: "log L", Min: -1},
		Legend: []figure.Key{
			figure.LineKey("log L", figure.Ink.Solid()), figure.LineKey(v.Say("em.bound.bound"), figure.Guess.Solid()),
			figure.FillKey(v.Say("em.kl_gap"), figure.Third.Tint(0.3)),
		},
	}
	if boundShowQ.Get(v.State) {
		f.Legend = append(f.Legend, figure.LineKey("Q", figure.Second.Solid()))
	}
	return f
}

// climb draws log L over the bound, with the gap between them shaded.
func (v *boundView) climb() figure.Figure {
	f, hills := v.climbFrame(), v.hills.curve
	// Whole fives, so that the axis seldom moves while a point is dragged.
	lowest := min(hills.Y[0], hills.Y[len(hills.Y)-1], v.model.LogLikelihood(0)-0.8*float64(len(v.points)))
	f.Y.Min, f.Y.Max = 5*math.Floor(lowest/5), 5*math.Ceil((v.hills.top+0.08*(v.hills.top-lowest))/5)

	bound := figure.Curve(f.X, v.drawnBound, figure.Guess.Solid())
	f.Add(figure.Area{X: hills.X, Y: hills.Y, Low: bound.Y, Style: gapStyle})
	if boundPast.Get(v.State) {
		const kept = 6
		last := (v.moment.To - 1) / 2
		for t := max(last-kept, 0); t < last; t++ {
			f.Add(figure.Curve(f.X, v.model.EStep(v.run.Params[t]).At, figure.Guess.Thin().Fade(0.6-0.06*float64(last-t))))
		}
	}
	mu, current := v.drawnMu(), v.touching(v.moment.To)
	logL, onBound := v.model.LogLikelihood(mu), v.drawnBound(mu)
	if boundShowQ.Get(v.State) {
		f.Add(figure.Curve(f.X, v.drawnQ, figure.Second.Solid()))
		measureGap(&f, "H", mu, v.drawnQ(mu), onBound, figure.Second)
	}
	f.Add(bound, hills, figure.Dot(v.hills.best, v.hills.top, figure.Fit, figure.Star))
	measureGap(&f, "KL", mu, onBound, logL, figure.Third)

	visited := v.run.Params[:v.moment.From/2+1]
	f.Add(figure.Points{X: visited, Y: v.run.LogLikelihood[:len(visited)], Style: figure.Guess.Solid(), Radius: 3.2})
	if v.moment.To%2 == 1 { // where the next M-step will go
		peak := v.to.Peak()
		f.Add(figure.Points{X: []float64{peak}, Y: []float64{v.drawnBound(peak)}, Style: figure.Guess.Solid(), Radius: 4.5, Hollow: true})
	} else {
		f.Add(figure.Dot(mu, onBound, figure.Guess, figure.Circle), figure.Dot(mu, logL, figure.Ink, figure.Circle))
	}
	name, touch := v.Say("em.bound.current"), v.model.LogLikelihood(current)
	f.Add(
		figure.Segment(current, min(f.Y.Min+0.07*(f.Y.Max-f.Y.Min), touch), current, touch, figure.Guess.Dashes()), // clear of its name
		figure.Label{X: current, Y: f.Y.Min, Text: name, Role: figure.Guess, Side: figure.Above, Bold: true},
	)
	f.Handles = []figure.Handle{{Gesture: "current", X: current, Y: touch, Role: figure.Guess, Moves: figure.AlongX, Name: name}}
	f.Hover = func(mu, _ float64) string {
		return "μ: " + i18n.Number(mu) + "\nlog L: " + i18n.Precise(v.model.LogLikelihood(mu)) + "\nKL: " + i18n.Fixed(v.to.KL(mu), 4) +
			"\nH: " + i18n.Fixed(v.to.Entropy(), 4) + "\nQ: " + i18n.Precise(v.to.Q(mu))
	}
	return f
}

// measureGap marks the distance between two curves at x, and names it where there is room.
func measureGap(f *figure.Figure, name string, x, low, high float64, role figure.Role) {
	f.Add(figure.Segment(x, low, x, high, figure.Style{Role: role, Width: 3}))
	if high-low > 0.12*(f.Y.Max-f.Y.Min) {
		f.Add(figure.Label{X: x, Y: (low + high) / 2, Text: name, Role: role, Side: figure.Right, Bold: true})
	}
}

func (v *boundView) dataFrame() figure.Figure {
	weight := boundWeight.Get(v.State)
	return figure.Figure{
		Cell: boundSide.Rows(0, 0.58), Title: v.Say("em.shares"), Hint: v.Say("em.bound.data_hint"),
		X: figure.Axis{Min: -boundReach - 0.5, Max: boundReach + 0.5}, Y: figure.Axis{Max: 1, Bare: true}, Tap: "add", Erase: lab.Erase,
		Legend: figure.ClassKeys([]string{i18n.Fixed(weight, 2) + " N(μ, 1)", i18n.Fixed(1-weight, 2) + " N(−μ, 1)"}),
		Hover:  func(x, _ float64) string { return "x: " + i18n.Number(x) },
	}
}

// data draws the points, coloured by responsibility, under the two components.
func (v *boundView) data() figure.Figure {
	f, mu := v.dataFrame(), v.drawnMu()
	points := pointStrip(&f, v.points, 0.39)
	drawPair(&f, figure.Span(f.X.Min, f.X.Max, 91), func(x float64) [2]float64 { return v.model.Joint(mu, x) })
	for i := range v.points {
		share := figure.Between(v.from.Responsibility(i), v.to.Responsibility(i), v.moment.Share)
		points.Shares = append(points.Shares, share, 1-share)
	}
	points.Drag = lab.Move
	points.Hover = func(i int) string { return pairHover(v.Run, v.points[i], v.to.Responsibility(i)) }
	f.Add(points)
	return f
}

func (*boundView) ledgerFrame() figure.Figure {
	return figure.Figure{
		Cell: boundSide.Rows(0.58, 1), Title: "Q = log L − KL − H",
		X: figure.Axis{Max: 1, Bare: true}, Y: figure.Axis{Min: -0.5, Max: 3.5, Bare: true},
	}
}

// ledger takes KL and H from log L, bar by bar, to arrive at Q.
func (v *boundView) ledger(heights figure.Axis) figure.Figure {
	f, drawn, mu := v.ledgerFrame(), v.drawnMu(), v.mu()
	f.X.Min, f.X.Max = 0.72*heights.Min, -2.45*heights.Min // room for the names and the numbers, either side of the bars
	logL, bound, q := v.model.LogLikelihood(drawn), v.drawnBound(drawn), v.drawnQ(drawn)
	for i, row := range []struct {
		name            string
		value, from, to float64
		role            figure.Role
		alpha           float64
	}{
		{"log L", v.model.LogLikelihood(mu), 0, logL, figure.Data, 0.7},
		{"KL", v.to.KL(mu), logL, bound, figure.Third, 0.8},
		{"H", v.to.Entropy(), bound, q, figure.Second, 0.4},
		{"Q", v.to.Q(mu), 0, q, figure.Second, 0.8},
	} {
		y := float64(3 - i)
		f.Add(
			figure.Box{X0: 0, X1: -heights.Min, Y0: y - 0.3, Y1: y + 0.3, Style: figure.Faint.Tint(0.12)},
			figure.Box{X0: -max(row.from, heights.Min), X1: -max(row.to, heights.Min), Y0: y - 0.3, Y1: y + 0.3, Style: row.role.Tint(row.alpha)},
			figure.Label{X: f.X.Max, Y: y, Text: i18n.Fixed(row.value, 6), Role: row.role, Side: figure.Left, Gap: 1},
			figure.Label{X: f.X.Min, Y: y, Text: row.name, Role: row.role, Side: figure.Right, Gap: 1, Bold: true},
		)
	}
	return f
}
