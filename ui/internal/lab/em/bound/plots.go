package bound

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/drawing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/pair"
)

var (
	muAxis = figure.Axis{Label: "μ", Min: -reach, Max: reach}
	side   = figure.Column(0.63, 1)
)

func (v *view) climbFrame() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, side.Left), Title: v.Say("em.bound.climb"), Hint: v.Say("em.bound.hint"),
		X: muAxis, Y: figure.Axis{Label: "log L", Min: -1},
	}
	f.AddKeyIf(v.Shows(logLikelihoodLayer), figure.LineKey("log L", figure.Ink.Solid()))
	f.AddKeyIf(v.Shows(boundLayer), figure.LineKey(v.Say("em.bound.bound"), figure.Guess.Solid()))
	f.AddKeyIf(v.Shows(gapLayer), figure.FillKey(v.Say("em.kl_gap"), figure.Third.Tint(0.3)))
	f.AddKeyIf(v.showsQ(), figure.LineKey("Q", figure.Second.Solid()))
	return f
}

func (v *view) showsQ() bool { return showQ.Get(v.State) && v.Shows(qLayer) }

// climb draws log L over the bound, with the gap between them shaded.
func (v *view) climb() figure.Figure {
	f, curve := v.climbFrame(), v.hills.curve
	// Whole fives, so that the axis seldom moves while a point is dragged.
	lowest := min(curve.Y[0], curve.Y[len(curve.Y)-1], v.model.LogLikelihood(0)-0.8*float64(len(v.points)))
	highest := v.hills.top + 0.08*(v.hills.top-lowest)
	f.Y.Min, f.Y.Max = 5*math.Floor(lowest/5), 5*math.Ceil(highest/5)

	mu := v.drawnMu()
	bound := figure.Curve(f.X, v.drawnBound, figure.Guess.Solid())
	f.AddIf(v.Shows(gapLayer), figure.Area{X: curve.X, Y: curve.Y, Low: bound.Y, Style: drawing.GapStyle})
	if showEarlier.Get(v.State) && v.Shows(earlierLayer) {
		v.drawEarlierBounds(&f)
	}
	if v.showsQ() {
		f.Add(figure.Curve(f.X, v.drawnQ, figure.Second.Solid()))
		drawing.MeasureGap(&f, "H", mu, v.drawnQ(mu), v.drawnBound(mu), figure.Second)
	}
	f.AddIf(v.Shows(boundLayer), bound)
	f.AddIf(v.Shows(logLikelihoodLayer), curve)
	f.AddIf(v.Shows(bestLayer), figure.Dot(v.hills.best, v.hills.top, figure.Fit, figure.Star))
	if v.Shows(gapLayer) {
		drawing.MeasureGap(&f, "KL", mu, v.drawnBound(mu), v.model.LogLikelihood(mu), figure.Third)
	}
	v.drawSteps(&f)
	if v.Shows(currentLayer) {
		v.markCurrent(&f)
	}
	f.Hover = v.describeMu
	return f
}

func (v *view) drawEarlierBounds(f *figure.Figure) {
	const kept = 6
	last := moves.LastEStep(v.moment.To)
	for t := max(last-kept, 0); t < last; t++ {
		style := figure.Guess.Thin().Fade(0.6 - 0.06*float64(last-t))
		f.Add(figure.Curve(f.X, v.model.EStep(v.run.Params[t]).At, style))
	}
}

// drawSteps marks where μ has been, and where it is or will go next.
func (v *view) drawSteps(f *figure.Figure) {
	visited := v.run.Params[:v.moment.From/2+1]
	f.AddIf(v.Shows(player.Played), figure.Points{
		X: visited, Y: v.run.LogLikelihood[:len(visited)], Style: figure.Guess.Solid(), Radius: 3.2,
	})
	if moves.IsEStep(v.moment.To) {
		peak := v.to.Peak()
		next := figure.Dot(peak, v.drawnBound(peak), figure.Guess, figure.Circle)
		next.Radius, next.Hollow = 4.5, true
		f.AddIf(v.Shows(player.Ahead), next)
		return
	}
	mu := v.drawnMu()
	f.AddIf(v.Shows(player.Played),
		figure.Dot(mu, v.drawnBound(mu), figure.Guess, figure.Circle),
		figure.Dot(mu, v.model.LogLikelihood(mu), figure.Ink, figure.Circle))
}

func (v *view) markCurrent(f *figure.Figure) {
	name, current := v.Say("em.bound.current"), v.touching(v.moment.To)
	touch := v.model.LogLikelihood(current)
	aboveName := min(f.Y.At(0.07), touch)
	f.Add(
		figure.Segment(current, aboveName, current, touch, figure.Guess.Dashes()),
		figure.Label{X: current, Y: f.Y.Min, Text: name, Role: figure.Guess, Side: figure.Above, Bold: true},
	)
	f.Handles = []figure.Handle{{
		Gesture: "current", X: current, Y: touch, Role: figure.Guess, Moves: figure.AlongX, Name: name,
	}}
}

func (v *view) describeMu(mu, _ float64) string {
	text := "μ: " + i18n.Number(mu)
	if v.Shows(logLikelihoodLayer) {
		text += "\nlog L: " + i18n.Precise(v.model.LogLikelihood(mu))
	}
	if v.Shows(gapLayer) {
		text += "\nKL: " + i18n.Fixed(v.to.KL(mu), 4)
	}
	if v.Shows(boundLayer) {
		text += "\nH: " + i18n.Fixed(v.to.Entropy(), 4) + "\nQ: " + i18n.Precise(v.to.Q(mu))
	}
	return text
}

func (v *view) dataFrame() figure.Figure {
	f := figure.Figure{
		Cell: side.Rows(0, 0.58), Title: v.Say("em.shares"), Hint: v.Say("em.bound.data_hint"),
		X: figure.Axis{Min: -reach - 0.5, Max: reach + 0.5}, Y: pair.Axis(0.39), Tap: "add", Erase: lab.Erase,
		Hover: func(x, _ float64) string { return "x: " + i18n.Number(x) },
	}
	if v.Shows(componentsLayer) {
		w := weight.Get(v.State)
		f.Legend = figure.ClassKeys([]string{i18n.Fixed(w, 2) + " N(μ, 1)", i18n.Fixed(1-w, 2) + " N(−μ, 1)"})
	}
	return f
}

// data draws the points, coloured by responsibility, under the two components.
func (v *view) data() figure.Figure {
	f, mu := v.dataFrame(), v.drawnMu()
	if v.Shows(componentsLayer) {
		f.Add(pair.Floor)
		joint := func(x float64) [2]float64 { return v.model.Joint(mu, x) }
		pair.DrawComponents(&f, figure.Span(f.X.Min, f.X.Max, 91), joint)
	}
	points := pair.Strip(&f, v.points)
	for i := range v.points {
		share := figure.Between(v.from.Responsibility(i), v.to.Responsibility(i), v.moment.Share)
		points.Shares = append(points.Shares, share, 1-share)
	}
	points.Drag = lab.Move
	points.Hover = func(i int) string { return pair.Describe(v.Run, v.points[i], v.to.Responsibility(i)) }
	f.AddIf(v.Shows(pointsLayer), points)
	return f
}

func ledgerFrame() figure.Figure {
	return figure.Figure{
		Cell: side.Rows(0.58, 1), Title: "Q = log L − KL − H",
		X: figure.Axis{Max: 1, Bare: true}, Y: figure.Axis{Min: -0.5, Max: 3.5, Bare: true},
	}
}

// ledger takes KL and H from log L, bar by bar, to arrive at Q.
func (v *view) ledger(heights figure.Axis) figure.Figure {
	f, drawn, mu := ledgerFrame(), v.drawnMu(), v.mu()
	// There is room for the names and the numbers, either side of the bars.
	f.X.Min, f.X.Max = 0.72*heights.Min, -2.45*heights.Min
	logL, bound, q := v.model.LogLikelihood(drawn), v.drawnBound(drawn), v.drawnQ(drawn)
	for i, row := range []struct {
		name            string
		value, from, to float64
		style           figure.Style
	}{
		{"log L", v.model.LogLikelihood(mu), 0, logL, figure.Data.Tint(0.7)},
		{"KL", v.to.KL(mu), logL, bound, figure.Third.Tint(0.8)},
		{"H", v.to.Entropy(), bound, q, figure.Second.Tint(0.4)},
		{"Q", v.to.Q(mu), 0, q, figure.Second.Tint(0.8)},
	} {
		y, role := float64(3-i), row.style.Role
		left, right := -max(row.from, heights.Min), -max(row.to, heights.Min)
		f.AddIf(v.Shows(ledgerLayer),
			figure.Box{X0: 0, X1: -heights.Min, Y0: y - 0.3, Y1: y + 0.3, Style: figure.Faint.Tint(0.12)},
			figure.Box{X0: left, X1: right, Y0: y - 0.3, Y1: y + 0.3, Style: row.style},
			figure.Label{X: f.X.Max, Y: y, Text: i18n.Fixed(row.value, 4), Role: role, Side: figure.Left, Gap: 1},
			figure.Label{X: f.X.Min, Y: y, Text: row.name, Role: role, Side: figure.Right, Gap: 1, Bold: true},
		)
	}
	return f
}
