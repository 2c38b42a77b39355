package em

import (
	"github.com/likelihoodlab/likelihoodlab/stats/variational"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

var viSide = figure.Column(0.5, 1)

const viSplit = 0.63

func (v *viView) drawnTheta() float64 {
	return figure.Between(v.from.Theta, v.to.Theta, v.moment.Share)
}

func (v *viView) drawnQ() variational.Gaussian {
	from, to, share := v.from.Q(v.shown), v.to.Q(v.shown), v.moment.Share
	return variational.Gaussian{
		Mean: [2]float64(figure.Mix(from.Mean[:], to.Mean[:], share)), Sigma: [2]float64(figure.Mix(from.Sigma[:], to.Sigma[:], share)),
		Correlation: figure.Between(from.Correlation, to.Correlation, share),
	}
}

// drawnELBO returns the ELBO at any θ with q held still. It blends two while an E-step plays.
func (v *viView) drawnELBO(theta float64) float64 {
	from, to := v.from, v.to
	from.Theta, to.Theta = theta, theta
	return figure.Between(from.Bound(v.x...), to.Bound(v.x...), v.moment.Share)
}

func viOutline(g variational.Gaussian, deviations float64, style figure.Style) figure.Line {
	return figure.Ellipse(g.Mean[0], g.Mean[1], g.Sigma[0]*g.Sigma[0], g.Correlation*g.Sigma[0]*g.Sigma[1], g.Sigma[1]*g.Sigma[1], deviations, style)
}

// plane draws q and the exact posterior of one observation.
func (v *viView) plane() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, viSide.Left), Title: v.Say("em.variational.plane", "x", i18n.Short(figure.Tidy(v.shown, 0.01))), Hint: v.Say("em.variational.hint"),
		X: figure.Axis{Label: "z₁", Min: -2.1, Max: 3.1}, EqualUnits: true,
		Legend: []figure.Key{
			figure.LineKey(v.Say("em.variational.your_q"), figure.Guess.Solid()), figure.LineKey(v.Say("em.variational.posterior"), figure.Fit.Solid()),
			figure.LineKey(v.Say("em.variational.prior"), figure.Data.Thin()),
		},
	}
	if v.shown < 0 {
		f.X.Min, f.X.Max = -f.X.Max, -f.X.Min
	}
	f.Y = figure.Axis{Label: "z₂", Min: f.X.Min - 0.5, Max: f.X.Max + 0.5}
	f.Add(viOutline(variational.Prior(), viReach, figure.Data.Thin()))
	q := v.drawnQ()
	for _, shape := range []struct {
		variational.Gaussian
		role figure.Role
	}{{variational.Posterior(v.drawnTheta(), v.shown), figure.Fit}, {q, figure.Guess}} {
		outline, tint := viOutline(shape.Gaussian, viReach, shape.role.Solid()), shape.role.Tint(0.13)
		f.Add(outline.Filled(tint), viOutline(shape.Gaussian, 1, tint).Filled(tint), outline)
	}

	f.Handles = []figure.Handle{{Gesture: "centre", X: f.X.Clamp(q.Mean[0]), Y: f.Y.Clamp(q.Mean[1]), Role: figure.Guess, Name: v.Say("em.variational.centre")}}
	for i, moves := range []figure.Freedom{figure.AlongX, figure.AlongY} {
		out := [2]float64{q.Correlation, q.Correlation}
		if out[i] = 1; v.method == variational.Full {
			moves = figure.Freely
		}
		f.Handles = append(f.Handles, figure.Handle{
			Gesture: "stretch", Index: i, Role: figure.Guess, Moves: moves, Name: v.Say(viSigmas[i].Label),
			X: f.X.Clamp(q.Mean[0] + viReach*q.Sigma[0]*out[0]), Y: f.Y.Clamp(q.Mean[1] + viReach*q.Sigma[1]*out[1]),
		})
	}
	return f
}

// curves draws log L over θ, the most that the ELBO can be in q's family, and the ELBO of the present q.
func (v *viView) curves() figure.Figure {
	logL := func(theta float64) float64 { return variational.LogLikelihood(theta, v.x...) }
	bestELBO := func(theta float64) float64 { return v.method.BestELBO(theta, v.x...) }
	n, top := float64(len(v.x)), logL(v.mle)
	f := figure.Figure{
		Cell: viSide.Rows(0, viSplit), Title: v.Say("em.variational.curves"),
		X: figure.Axis{Label: "θ", Max: max(3, figure.RoundUp(1.2*v.mle))}, Y: figure.Axis{Min: top - 1.7*n, Max: top + 0.35*n},
		Legend: []figure.Key{
			figure.LineKey("log L", figure.Ink.Solid()), figure.LineKey(v.Say("em.variational.your_elbo"), figure.Guess.Solid()),
		},
		Hover: func(theta, _ float64) string {
			return "θ: " + i18n.Number(theta) + "\nlog L: " + i18n.Precise(logL(theta)) + "\n" + v.Say("em.variational.best_elbo") + ": " + i18n.Precise(bestELBO(theta))
		},
	}
	thetas := figure.Span(0, f.X.Max, 91)
	hill, ceiling := figure.Apply(thetas, logL), figure.Apply(thetas, bestELBO)
	ceilingStyle := figure.Third.Solid()
	if v.method == variational.Full { // it lies on log L, and shows as a glow around it
		ceilingStyle = figure.Style{Role: figure.Third, Width: 7, Alpha: 0.35}
	}
	f.Legend = append(f.Legend, figure.LineKey(v.Say("em.variational.best_elbo"), ceilingStyle))
	if viSimulated(v.State) {
		f.Add(figure.VerticalRule{X: viTruth.Get(v.State), Style: figure.Truth.Thin()})
		f.Legend = append(f.Legend, figure.LineKey(v.Say("lab.truth"), figure.Truth.Thin()))
	}
	theta := f.X.Clamp(v.drawnTheta())
	elbo := f.Y.Clamp(v.drawnELBO(theta))
	f.Add(
		figure.Area{X: thetas, Y: hill, Low: ceiling, Style: gapStyle}, figure.Line{X: thetas, Y: ceiling, Style: ceilingStyle},
		figure.Line{X: thetas, Y: hill, Style: figure.Ink.Solid()}, figure.Line{X: thetas, Y: figure.Apply(thetas, v.drawnELBO), Style: figure.Guess.Solid()},
	)
	if v.method == variational.MeanField {
		f.Add(figure.Dot(v.estimate, bestELBO(v.estimate), figure.Third, figure.Diamond))
	}
	measureGap(&f, "KL", theta, elbo, logL(theta), figure.Third)
	f.Add(figure.Dot(v.mle, top, figure.Fit, figure.Star), figure.Label{X: v.mle, Y: top, Text: "MLE", Role: figure.Fit, Side: figure.Above, Gap: 11, Bold: true})
	f.Handles = []figure.Handle{{Gesture: "theta", X: theta, Y: elbo, Role: figure.Guess, Moves: figure.AlongX, Name: "θ"}}
	return f
}

// race draws θ at each iteration of VI and of exact EM.
func (v *viView) race(thetas figure.Axis) figure.Figure {
	f := figure.Figure{
		Cell: viSide.Rows(viSplit, 1), X: iterationAxis(v.Run, v.run.Steps()), Y: thetas,
		Legend: []figure.Key{figure.LineKey(v.Say("em.variational.vi"), figure.Guess.Solid()), figure.LineKey(v.Say("em.variational.exact"), figure.Fit.Solid())},
	}
	exact := figure.Series(viThetas(v.exact), figure.Fit.Solid())
	if v.exact.Steps() < int(f.X.Max) { // it has converged, and stays there
		exact.X, exact.Y = append(exact.X, f.X.Max), append(exact.Y, exact.Y[v.exact.Steps()])
	}
	f.Add(exact)
	drawRun(&f, viThetas(v.run), v.moment)
	return f
}
