package variational

import (
	"github.com/likelihoodlab/likelihoodlab/stats/variational"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/drawing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

var side = figure.Column(0.5, 1)

const split = 0.63

func (v *view) drawnTheta() float64 {
	return figure.Between(v.from.Theta, v.to.Theta, v.moment.Share)
}

func (v *view) drawnQ() variational.Gaussian {
	from, to, share := v.from.Q(v.shown), v.to.Q(v.shown), v.moment.Share
	return variational.Gaussian{
		Mean:        [2]float64(figure.Mix(from.Mean[:], to.Mean[:], share)),
		Sigma:       [2]float64(figure.Mix(from.Sigma[:], to.Sigma[:], share)),
		Correlation: figure.Between(from.Correlation, to.Correlation, share),
	}
}

// drawnELBO returns the ELBO at any θ with q held still. It blends two while an E-step plays.
func (v *view) drawnELBO(theta float64) float64 {
	from, to := v.from, v.to
	from.Theta, to.Theta = theta, theta
	return figure.Between(from.Bound(v.x...), to.Bound(v.x...), v.moment.Share)
}

func outline(g variational.Gaussian, deviations float64, style figure.Style) figure.Line {
	xx, xy, yy := g.Sigma[0]*g.Sigma[0], g.Correlation*g.Sigma[0]*g.Sigma[1], g.Sigma[1]*g.Sigma[1]
	return figure.Ellipse(g.Mean[0], g.Mean[1], xx, xy, yy, deviations, style)
}

func drawGaussian(f *figure.Figure, g variational.Gaussian, role figure.Role) {
	rim, tint := outline(g, reach, role.Solid()), role.Tint(0.13)
	f.Add(rim.Filled(tint), outline(g, 1, tint).Filled(tint), rim)
}

// plane draws q and the exact posterior of one observation.
func (v *view) plane() figure.Figure {
	f := figure.Figure{
		Cell:  figure.Column(0, side.Left),
		Title: v.Say("em.variational.plane", "x", i18n.Short(figure.Tidy(v.shown, 0.01))),
		X:     figure.Axis{Label: "z₁", Min: -2.1, Max: 3.1}, EqualUnits: true,
	}
	if v.shown < 0 {
		f.X.Min, f.X.Max = -f.X.Max, -f.X.Min
	}
	f.Y = figure.Axis{Label: "z₂", Min: f.X.Min - 0.5, Max: f.X.Max + 0.5}
	f.AddKeyIf(v.Shows(guessLayer), figure.LineKey(v.Say("em.variational.your_q"), figure.Guess.Solid()))
	f.AddKeyIf(v.Shows(posteriorLayer), figure.LineKey(v.Say("em.variational.posterior"), figure.Fit.Solid()))
	f.AddKeyIf(v.Shows(priorLayer), figure.LineKey(v.Say("em.variational.prior"), figure.Data.Thin()))
	f.AddIf(v.Shows(priorLayer), outline(variational.Prior(), reach, figure.Data.Thin()))
	if v.Shows(posteriorLayer) {
		drawGaussian(&f, variational.Posterior(v.drawnTheta(), v.shown), figure.Fit)
	}
	if v.Shows(guessLayer) {
		drawGaussian(&f, v.drawnQ(), figure.Guess)
		v.addQHandles(&f)
	}
	return f
}

func (v *view) addQHandles(f *figure.Figure) {
	q := v.drawnQ()
	f.Hint = v.Say("em.variational.hint")
	f.Handles = []figure.Handle{{
		Gesture: "centre", X: f.X.Clamp(q.Mean[0]), Y: f.Y.Clamp(q.Mean[1]),
		Role: figure.Guess, Name: v.Say("em.variational.centre"),
	}}
	for i, freedom := range []figure.Freedom{figure.AlongX, figure.AlongY} {
		if v.method == variational.Full {
			freedom = figure.Freely
		}
		out := [2]float64{q.Correlation, q.Correlation}
		out[i] = 1
		f.Handles = append(f.Handles, figure.Handle{
			Gesture: "stretch", Index: i, Role: figure.Guess, Moves: freedom, Name: v.Say(sigmas[i].Label),
			X: f.X.Clamp(q.Mean[0] + reach*q.Sigma[0]*out[0]),
			Y: f.Y.Clamp(q.Mean[1] + reach*q.Sigma[1]*out[1]),
		})
	}
}

// curves draws log L over θ, the most that the ELBO can be in q's family, and the ELBO of the present q.
func (v *view) curves() figure.Figure {
	n, top := float64(len(v.x)), v.logLikelihood(v.mle)
	f := figure.Figure{
		Cell: side.Rows(0, split), Title: v.Say("em.variational.curves"), Hover: v.describeTheta,
		X: figure.Axis{Label: "θ", Max: max(3, figure.RoundUp(1.2*v.mle))},
		Y: figure.Axis{Min: top - 1.7*n, Max: top + 0.35*n},
	}
	thetas := figure.Span(0, f.X.Max, 91)
	curve := func(height func(float64) float64, style figure.Style) figure.Line {
		return figure.Line{X: thetas, Y: figure.Apply(thetas, height), Style: style}
	}
	hill, ceiling := curve(v.logLikelihood, figure.Ink.Solid()), curve(v.bestELBO, figure.Third.Solid())
	if v.method == variational.Full { // it lies on log L, and shows as a glow around it
		ceiling.Style = figure.Style{Role: figure.Third, Width: 7, Alpha: 0.35}
	}
	showsTruth := isSimulated(v.State) && v.Shows(truthLayer)
	f.AddKeyIf(v.Shows(logLikelihoodLayer), figure.LineKey("log L", hill.Style))
	f.AddKeyIf(v.Shows(elboLayer), figure.LineKey(v.Say("em.variational.your_elbo"), figure.Guess.Solid()))
	f.AddKeyIf(v.Shows(bestELBOLayer), figure.LineKey(v.Say("em.variational.best_elbo"), ceiling.Style))
	f.AddKeyIf(showsTruth, figure.LineKey(v.Say("lab.truth"), figure.Truth.Thin()))

	f.AddIf(showsTruth, figure.VerticalRule{X: trueTheta.Get(v.State), Style: figure.Truth.Thin()})
	f.AddIf(v.Shows(bestELBOLayer), figure.Area{X: thetas, Y: hill.Y, Low: ceiling.Y, Style: drawing.GapStyle}, ceiling)
	f.AddIf(v.Shows(logLikelihoodLayer), hill)
	f.AddIf(v.Shows(elboLayer), curve(v.drawnELBO, figure.Guess.Solid()))
	v.markCurves(&f)
	return f
}

// markCurves marks the two peaks, and the present θ with its gap.
func (v *view) markCurves(f *figure.Figure) {
	if v.method == variational.MeanField && v.Shows(bestELBOLayer) {
		f.Add(figure.Dot(v.estimate, v.bestELBO(v.estimate), figure.Third, figure.Diamond))
	}
	theta := f.X.Clamp(v.drawnTheta())
	elbo := f.Y.Clamp(v.drawnELBO(theta))
	if v.Shows(gapLayer) {
		drawing.MeasureGap(f, "KL", theta, elbo, v.logLikelihood(theta), figure.Third)
	}
	top := v.logLikelihood(v.mle)
	f.AddIf(v.Shows(mleLayer),
		figure.Dot(v.mle, top, figure.Fit, figure.Star),
		figure.Label{X: v.mle, Y: top, Text: "MLE", Role: figure.Fit, Side: figure.Above, Gap: 11, Bold: true})
	if v.Shows(elboLayer) {
		f.Handles = []figure.Handle{{
			Gesture: "theta", X: theta, Y: elbo, Role: figure.Guess, Moves: figure.AlongX, Name: "θ",
		}}
	}
}

func (v *view) describeTheta(theta, _ float64) string {
	text := "θ: " + i18n.Number(theta)
	if v.Shows(logLikelihoodLayer) {
		text += "\nlog L: " + i18n.Precise(v.logLikelihood(theta))
	}
	if v.Shows(bestELBOLayer) {
		text += "\n" + v.Say("em.variational.best_elbo") + ": " + i18n.Precise(v.bestELBO(theta))
	}
	return text
}

// race draws θ at each iteration of VI and of exact EM.
func (v *view) race(thetas figure.Axis) figure.Figure {
	f := figure.Figure{Cell: side.Rows(split, 1), X: moves.Axis(v.Run, v.run.Steps()), Y: thetas}
	f.AddKeyIf(v.Shows(player.Played), figure.LineKey(v.Say("em.variational.vi"), figure.Guess.Solid()))
	f.AddKeyIf(v.Shows(exactLayer), figure.LineKey(v.Say("em.variational.exact"), figure.Fit.Solid()))
	exact := figure.Series(thetasOf(v.exact), figure.Fit.Solid())
	if v.exact.Steps() < int(f.X.Max) { // it has converged, and stays there
		exact.X, exact.Y = append(exact.X, f.X.Max), append(exact.Y, exact.Y[v.exact.Steps()])
	}
	f.AddIf(v.Shows(exactLayer), exact)
	player.Draw(v.Run, &f, thetasOf(v.run), v.moment)
	return f
}
