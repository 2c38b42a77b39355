package coin

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// uniform is the flat belief. Updated by the tosses, it is their likelihood scaled to area 1.
var uniform = coin.Beta{A: 1, B: 1}

// updating returns a belief as drawn, part of the way through the current toss.
func (v *priorView) updating(b coin.Beta) coin.Beta {
	from, to := b.Update(v.order[v.moment.From]), b.Update(v.seen)
	return coin.Beta{A: figure.Between(from.A, to.A, v.moment.Share), B: figure.Between(from.B, to.B, v.moment.Share)}
}

// betaCurve returns the density from low to high, dense where it is high.
func betaCurve(b coin.Beta, low, high float64, style figure.Style) figure.Line {
	ps := aroundPeak(low, high, b.Mean(), math.Sqrt(b.Mean()*(1-b.Mean())/(b.A+b.B+1)))
	return figure.Line{X: ps, Y: figure.Apply(ps, b.Prob), Style: style}
}

// ceiling returns a height that holds the three curves, apart from a pole at 0 or 1.
func (v *priorView) ceiling() float64 {
	prior, tallest := priorBelief(priorAnchor.frame(v.State)), 2.4
	// Looking a few tosses ahead lets a short series play on one scale.
	for _, c := range []coin.Count{v.seen, v.order[min(max(v.moment.To, 20), len(v.order)-1)]} {
		for _, b := range []coin.Beta{prior, prior.Update(c), uniform.Update(c)} {
			at, ok := b.Mode()
			if !ok || min(b.A, b.B) < 1 {
				at = b.Mean()
			}
			tallest = max(tallest, b.Prob(at))
		}
	}
	return figure.RoundUp(1.2 * tallest)
}

func (v *priorView) densities() figure.Figure {
	posterior, likelihood := v.updating(v.prior), v.updating(uniform)
	f := figure.Figure{
		Cell: figure.Column(0, 0.58), Title: v.Say("coin.prior.densities"), Hint: v.Say("coin.prior.hint"),
		X: figure.Axis{Label: v.Say("coin.p"), Max: 1}, Y: figure.Axis{Label: v.Say("lab.density"), Max: v.ceiling()},
		Legend: []figure.Key{
			figure.LineKey(v.Say("coin.prior.prior"), figure.Third.Solid()),
			figure.LineKey(v.Say("coin.prior.likelihood"), figure.Fit.Solid()),
			figure.LineKey(v.Say("coin.prior.posterior"), figure.Second.Solid()),
		},
		Handles: []figure.Handle{{
			Gesture: "prior", X: v.prior.Mean(), Y: v.prior.Prob(v.prior.Mean()), Role: figure.Third,
			Name: v.Say("coin.prior.handle", "a", i18n.Short(v.prior.A), "b", i18n.Short(v.prior.B)),
		}},
		Hover: func(p, _ float64) string {
			return v.Say("coin.prior.heights", "p", p, "prior", v.prior.Prob(p), "likelihood", uniform.Update(v.seen).Prob(p), "posterior", v.posterior.Prob(p))
		},
	}
	interval, _ := posterior.Interval(level)
	credible, mean := betaCurve(posterior, interval.Low, interval.High, figure.Second.Tint(0.18)), posterior.Mean()
	f.Add(
		figure.Area{X: credible.X, Y: credible.Y, Style: credible.Style},
		betaCurve(v.prior, 0, 1, figure.Third.Solid()), betaCurve(likelihood, 0, 1, figure.Fit.Solid()),
		betaCurve(posterior, 0, 1, figure.Style{Role: figure.Second, Width: 3}),
		figure.Segment(mean, 0, mean, posterior.Prob(mean), figure.Second.Thin()),
	)
	v.markBias(&f, figure.VerticalRule{X: hiddenBias(v.State), Style: figure.Truth.Thin()})
	// The labels of the two peaks stand on the sides that face away from each other.
	modeSide, estimateSide := figure.AboveLeft, figure.AboveRight
	if modeOrGap(posterior) > modeOrGap(likelihood) {
		modeSide, estimateSide = estimateSide, modeSide
	}
	peak := func(b coin.Beta, name string, role figure.Role, side figure.Side) {
		if at, ok := b.Mode(); ok {
			height := f.Y.Clamp(b.Prob(at))
			f.Add(figure.Dot(at, height, role, figure.Circle), figure.Label{X: at, Y: height, Text: name, Role: role, Side: side, Bold: true})
		}
	}
	modeName, estimateName := v.Say("coin.prior.mode_mark"), v.Say("coin.prior.estimate_mark")
	if at := modeOrGap(posterior); v.prior == uniform {
		modeName, estimateName = "", estimateName+" = "+modeName
	} else if at < 0.12 || at > 0.88 {
		modeName = "" // at an edge there is no room for two labels
	}
	if modeName != "" {
		peak(posterior, modeName, figure.Second, modeSide)
	}
	peak(likelihood, estimateName, figure.Fit, estimateSide)
	if interval.High-interval.Low > 0.15 {
		f.Add(figure.Label{X: mean, Y: 0, Text: v.Say("coin.prior.mean_mark"), Role: figure.Second, Side: figure.Above})
	}
	return f
}

func (v *priorView) markBias(f *figure.Figure, rule figure.Layer) {
	if revealBias.Get(v.State) {
		f.Legend = append(f.Legend, biasKey(v.Run))
		f.Add(rule)
	}
}

// path follows the estimates from toss to toss.
func (v *priorView) path() figure.Figure {
	last := len(v.order) - 1
	f := figure.Figure{
		Cell: figure.Column(0.58, 1), Title: v.Say("coin.prior.path"), Hint: v.Say("coin.prior.path_hint"), Tap: "toss", Paint: "toss",
		X: figure.Axis{Label: v.Say("coin.tosses"), Max: float64(max(last, 1)), Whole: true}, Y: figure.Axis{Label: v.Say("coin.p"), Min: -0.07, Max: 1.07},
		Legend: []figure.Key{
			figure.LineKey(v.Say("coin.prior.estimate_mark"), figure.Fit.Solid()),
			figure.LineKey(v.Say("coin.prior.mean_mark"), figure.Second.Solid()),
			figure.FillKey(v.Say("coin.likelihood.interval_key"), figure.Second.Tint(0.25)),
		},
		Hover: func(x, _ float64) string {
			c := v.order[min(max(int(math.Round(x)), 0), last)]
			return v.caption(c.Tosses) + "\n" + v.Say("coin.prior.so_far", "k", c.Heads, "n", c.Tosses, "mean", v.prior.Update(c).Mean())
		},
	}
	if last == 0 {
		f.Message = v.Say("coin.no_tosses")
	}
	// The band narrows fastest at first, so its corners are spaced as squares.
	band := figure.Area{Style: figure.Second.Tint(0.18)}
	corners := append(figure.Apply(figure.Span(0, math.Sqrt(float64(last)), 50), func(root float64) float64 { return math.Round(root * root) }), float64(v.moment.From))
	slices.Sort(corners)
	for _, toss := range slices.Compact(corners) {
		if int(toss) <= v.moment.From {
			extendBand(&band, toss, v.prior.Update(v.order[int(toss)]))
		}
	}
	now := figure.Between(float64(v.moment.From), float64(v.moment.To), v.moment.Share)
	extendBand(&band, now, v.updating(v.prior))
	f.Add(band)
	v.markBias(&f, figure.HorizontalRule{Y: hiddenBias(v.State), Style: figure.Truth.Thin()})
	tosses := spacedTosses(v.moment.From, 200)
	follow := func(role figure.Role, end float64, value func(coin.Count) float64) {
		values := figure.Apply(tosses, func(toss float64) float64 { return value(v.order[int(toss)]) })
		f.Add(figure.Line{X: append(slices.Clip(tosses), now), Y: append(values, end), Style: role.Solid()}, figure.Dot(now, end, role, figure.Circle))
	}
	follow(figure.Fit, modeOrGap(v.updating(uniform)), estimateOrGap)
	follow(figure.Second, v.updating(v.prior).Mean(), func(c coin.Count) float64 { return v.prior.Update(c).Mean() })
	if last <= 40 {
		f.Add(v.outcomes())
	}
	return f
}

func extendBand(band *figure.Area, toss float64, b coin.Beta) {
	interval, _ := b.Interval(level)
	band.X, band.Y, band.Low = append(band.X, toss), append(band.Y, interval.High), append(band.Low, interval.Low)
}

// outcomes marks each head along the top and each tail along the bottom.
func (v *priorView) outcomes() figure.Points {
	marks := figure.Points{Radius: 3}
	for toss := 1; toss <= v.moment.To; toss++ {
		y := -0.04
		if v.isHead(toss) {
			y = 1.04
		}
		marks.X, marks.Y = append(marks.X, float64(toss)), append(marks.Y, y)
	}
	return marks
}
