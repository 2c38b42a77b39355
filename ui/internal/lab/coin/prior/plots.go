package prior

import (
	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/drawing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
)

var intervalStyle = figure.Second.Tint(0.18)

// updating returns a belief as drawn, part of the way through the current toss.
func (v *view) updating(b coin.Beta) coin.Beta {
	from, to := b.Update(v.order[v.moment.From]), b.Update(v.seen)
	return coin.Beta{A: figure.Between(from.A, to.A, v.moment.Share), B: figure.Between(from.B, to.B, v.moment.Share)}
}

// betaCurve returns the density from low to high, dense where it is high.
func betaCurve(b coin.Beta, low, high float64, style figure.Style) figure.Line {
	ps := drawing.AroundPeak(low, high, b.Mean(), b.StdDev())
	return figure.Line{X: ps, Y: figure.Apply(ps, b.Prob), Style: style}
}

// peakHeight returns the density at the mode, or at the mean if it has a pole at 0 or 1.
func peakHeight(b coin.Beta) float64 {
	mode, ok := b.Mode()
	if !ok || min(b.A, b.B) < 1 {
		return b.Prob(b.Mean())
	}
	return b.Prob(mode)
}

// ceiling returns a height that holds the curves on show.
func (v *view) ceiling() float64 {
	prior := belief(anchored.BeforeDrag(v.State))
	tallest := 2.4
	if v.Shows(priorLayer) {
		tallest = max(tallest, peakHeight(prior))
	}
	// Looking a few tosses ahead lets a short series play on one scale.
	ahead := v.order[min(max(v.moment.To, 20), len(v.order)-1)]
	for _, c := range []coin.Count{v.seen, ahead} {
		if v.Shows(posteriorLayer) {
			tallest = max(tallest, peakHeight(prior.Update(c)))
		}
		if v.Shows(likelihoodLayer) {
			tallest = max(tallest, peakHeight(uniform.Update(c)))
		}
	}
	return figure.RoundUp(1.2 * tallest)
}

// densities draws the prior, the scaled likelihood and the posterior.
func (v *view) densities() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, 0.58), Title: v.Say("coin.prior.densities"), Hover: v.describeDensities,
		X: figure.Axis{Label: v.Say("coin.p"), Max: 1}, Y: figure.Axis{Label: v.Say("lab.density"), Max: v.ceiling()},
	}
	posterior, likelihood := v.updating(v.prior), v.updating(uniform)
	interval, _ := posterior.Interval(v.Level())
	mean := posterior.Mean()
	// The shade has the posterior's outline, and so goes with it.
	if v.Shows(intervalLayer) && v.Shows(posteriorLayer) {
		top := betaCurve(posterior, interval.Low, interval.High, intervalStyle)
		f.Add(figure.Area{X: top.X, Y: top.Y, Style: intervalStyle})
	}
	if v.Shows(priorLayer) {
		v.drawPrior(&f)
	}
	if v.Shows(likelihoodLayer) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("coin.prior.likelihood"), figure.Fit.Solid()))
		f.Add(betaCurve(likelihood, 0, 1, figure.Fit.Solid()))
	}
	if v.Shows(posteriorLayer) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("coin.prior.posterior"), figure.Second.Solid()))
		f.Add(betaCurve(posterior, 0, 1, figure.Style{Role: figure.Second, Width: 3}))
	}
	if v.Shows(meanLayer) {
		f.Add(figure.Segment(mean, 0, mean, posterior.Prob(mean), figure.Second.Thin()))
	}
	v.drawBias(&f, figure.VerticalRule{X: tosses.Bias(v.State), Style: figure.Truth.Thin()})
	v.drawPeaks(&f, posterior, likelihood)
	if v.Shows(meanLayer) && interval.High-interval.Low > 0.15 {
		f.Add(figure.Label{X: mean, Y: 0, Text: v.Say("coin.prior.mean_mark"), Role: figure.Second, Side: figure.Above})
	}
	return f
}

func (v *view) drawPrior(f *figure.Figure) {
	f.Hint = v.Say("coin.prior.hint")
	f.Legend = append(f.Legend, figure.LineKey(v.Say("coin.prior.prior"), figure.Third.Solid()))
	f.Add(betaCurve(v.prior, 0, 1, figure.Third.Solid()))
	f.Handles = []figure.Handle{{
		Gesture: "prior", X: v.prior.Mean(), Y: v.prior.Prob(v.prior.Mean()), Role: figure.Third,
		Name: v.Say("coin.prior.handle", "a", i18n.Short(v.prior.A), "b", i18n.Short(v.prior.B)),
	}}
}

func (v *view) describeDensities(p, _ float64) string {
	text := "p = " + i18n.Number(p)
	add := func(layer lab.Layer, b coin.Beta) {
		if v.Shows(layer) {
			text += "\n" + v.Say(layer.Label) + ": " + i18n.Number(b.Prob(p))
		}
	}
	add(priorLayer, v.prior)
	add(likelihoodLayer, uniform.Update(v.seen))
	add(posteriorLayer, v.posterior)
	return text
}

// drawPeaks marks the posterior mode and the MLE, with their labels facing away from each other.
func (v *view) drawPeaks(f *figure.Figure, posterior, likelihood coin.Beta) {
	mode := modeOrNaN(posterior)
	modeName, estimateName := v.Say("coin.prior.mode_mark"), v.Say("coin.prior.estimate_mark")
	modeSide, estimateSide := figure.AboveLeft, figure.AboveRight
	if mode > modeOrNaN(likelihood) {
		modeSide, estimateSide = estimateSide, modeSide
	}
	marksMode := v.Shows(modeLayer)
	if marksMode && v.Shows(estimateLayer) {
		if v.prior == uniform {
			estimateName += " = " + modeName
		}
		atEdge := mode < 0.12 || mode > 0.88 // where there is no room for two labels
		marksMode = v.prior != uniform && !atEdge
	}
	if marksMode {
		drawPeak(f, posterior, modeName, figure.Second, modeSide)
	}
	if v.Shows(estimateLayer) {
		drawPeak(f, likelihood, estimateName, figure.Fit, estimateSide)
	}
}

func drawPeak(f *figure.Figure, b coin.Beta, name string, role figure.Role, side figure.Side) {
	mode, ok := b.Mode()
	if !ok {
		return
	}
	height := f.Y.Clamp(b.Prob(mode))
	f.Add(figure.Dot(mode, height, role, figure.Circle))
	f.Add(figure.Label{X: mode, Y: height, Text: name, Role: role, Side: side, Bold: true})
}

func (v *view) drawBias(f *figure.Figure, rule figure.Layer) {
	if tosses.Reveal.Get(v.State) && v.Shows(truthLayer) {
		f.Legend = append(f.Legend, tosses.BiasKey(v.Run))
		f.Add(rule)
	}
}
