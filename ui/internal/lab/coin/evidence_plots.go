package coin

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

var hypothesisNames = [2]string{"p₁", "p₂"}

// heights shows the likelihood ratio as two heights of the likelihood.
func (v *evidenceView) heights() figure.Figure {
	c := v.count
	best, _ := c.Fit()
	f := figure.Figure{
		Cell: figure.Column(0, 0.48).Rows(0, 0.68), Title: v.Say("coin.evidence.heights"), Hint: v.Say("coin.evidence.hint"),
		X: figure.Axis{Label: v.Say("coin.p"), Max: 1}, Y: figure.Axis{Label: "L(p)", Max: 1.3 * math.Exp(best.LogLikelihood)},
		Hover: func(p, _ float64) string { return "L(" + i18n.Number(p) + ") = " + i18n.FromLog(c.LogLikelihood(p)) },
	}
	ps := aroundPeak(0, 1, best.P, best.StdError+1/float64(c.Tosses+1))
	likelihoods := figure.Apply(ps, c.Likelihood)
	f.Add(figure.Area{X: ps, Y: likelihoods, Style: figure.Fit.Tint(0.08)}, figure.Line{X: ps, Y: likelihoods, Style: figure.Fit.Solid()})
	for i, p := range v.p {
		role, height, side := hypotheses[i].Role, c.Likelihood(p), figure.AboveLeft
		if other := v.p[1-i]; p > other || p == other && i == 0 {
			side = figure.AboveRight
		}
		gap := 9.0
		if side == figure.AboveRight && p > 0.85 || side == figure.AboveLeft && p < 0.15 { // the edge would push it onto the ring
			side, gap = figure.Above, 14
		}
		f.Add(
			figure.Segment(p, 0, p, height, figure.Style{Role: role, Width: 4}),
			figure.Label{X: p, Y: height, Text: hypothesisNames[i], Role: role, Side: side, Gap: gap, Bold: true},
		)
		f.Handles = append(f.Handles, figure.Handle{
			Gesture: "p", Index: i, X: p, Y: height, Role: role, Moves: figure.AlongX, Name: hypothesisNames[i] + ": " + f.Hover(p, 0),
		})
	}
	return f
}

// odds divides one bar between the hypotheses before the tosses, and another after them.
func (v *evidenceView) odds() figure.Figure {
	odds := priorOdds.Get(v.State)
	f := figure.Figure{
		Cell:  figure.Column(0, 0.48).Rows(0.68, 1),
		Title: v.Say("coin.evidence.odds", "prior", i18n.Short(odds), "ratio", i18n.FromLog(v.weight), "posterior", i18n.FromLog(v.logOdds())),
		X:     figure.Axis{Min: -0.06, Max: 1, Bare: true},
		Y: figure.Axis{Min: -0.5, Max: 1.5, Ticks: []figure.Tick{
			{At: 1, Label: v.Say("coin.evidence.before")}, {At: 0, Label: v.Say("coin.evidence.after")},
		}},
		Hover: func(_, _ float64) string { return v.Say("coin.evidence.rule") },
	}
	prior := odds / (1 + odds)
	for row, share := range []float64{v.posterior, prior} {
		y := float64(row)
		if math.IsNaN(share) {
			f.Add(figure.Label{X: 0.5, Y: y, Text: v.Say("coin.evidence.neither"), Role: figure.Alert, Side: figure.Above, Gap: -6})
			continue
		}
		f.Add(
			figure.Box{X0: 0, Y0: y - 0.38, X1: 1, Y1: y + 0.38, Style: figure.Paper.Solid()},
			figure.Box{X0: 0, Y0: y - 0.38, X1: share, Y1: y + 0.38, Style: figure.Guess.Tint(0.45)},
			figure.Box{X0: share, Y0: y - 0.38, X1: 1, Y1: y + 0.38, Style: figure.Third.Tint(0.35)},
		)
		for i, part := range []float64{share, 1 - share} {
			if part >= 0.42 {
				f.Add(figure.Label{X: float64(i)*share + part/2, Y: y, Text: hypothesisNames[i] + " " + i18n.Percent(part), Role: figure.Ink})
			}
		}
	}
	f.Handles = []figure.Handle{{Gesture: "odds", X: prior, Y: 1, Moves: figure.AlongX, Name: v.Say("coin.evidence.prior_odds") + ": " + i18n.Short(odds)}}
	return f
}

// weightAxis holds 0 and nearly every run, for the hypotheses as they were before a drag.
func (v *evidenceView) weightAxis() figure.Axis {
	frame, truth := hypotheses.frame(v.State), evidenceCoin.Index(v.State)
	own, other := hypotheses[truth].Get(frame), hypotheses[1-truth].Get(frame)
	if math.IsInf(coin.KL(own, other), 0) {
		other = min(max(other, 0.01), 0.99)
	}
	n, deviation := float64(v.length), 0.0
	if own > 0 && own < 1 {
		head, _ := coin.Count{Heads: 1, Tosses: 1}.LogRatio(own, other)
		tail, _ := coin.Count{Tosses: 1}.LogRatio(own, other)
		deviation = math.Abs(head-tail) * n * coin.Spread(v.length, own)
	}
	mean := n * coin.KL(own, other)
	toward := max(1.1*mean+2.5*deviation, 1) / v.unit
	against := max((2.5*deviation-mean)/v.unit, 0.2*toward)
	axis := figure.Axis{Label: v.Say("coin.evidence.axis", "unit", v.unitName), Min: -against, Max: toward}
	if truth == 1 {
		axis.Min, axis.Max = -toward, against
	}
	return axis
}

// walks draws each run's weight of evidence as it grows, around its expected line.
func (v *evidenceView) walks() figure.Figure {
	grey := figure.Data.Thin().Fade(0.55)
	f := figure.Figure{
		Cell: figure.Column(0.48, 1), Title: v.Say("coin.evidence.walks"), Hint: v.Say("coin.prior.path_hint"), Tap: "toss", Paint: "toss",
		X: figure.Axis{Label: v.Say("coin.evidence.tosses"), Max: float64(v.length), Whole: true}, Y: v.weightAxis(),
		Legend: []figure.Key{
			figure.LineKey(v.Say("coin.evidence.runs", "runs", evidenceRuns), grey),
			figure.LineKey(v.Say("coin.evidence.average"), figure.Fit.Solid()),
			figure.LineKey(v.Say([]string{"coin.evidence.slope_1", "coin.evidence.slope_2"}[evidenceCoin.Index(v.State)]), figure.Truth.Solid()),
		},
	}
	f.Add(
		figure.Box{X0: 0, Y0: 0, X1: f.X.Max, Y1: f.Y.Max, Style: figure.Guess.Tint(0.06)},
		figure.Box{X0: 0, Y0: f.Y.Min, X1: f.X.Max, Y1: 0, Style: figure.Third.Tint(0.07)},
		figure.HorizontalRule{Style: figure.Faint.Thin()},
	)
	// The corners are those of the whole run, so that what is drawn stays put as it grows.
	var tosses []float64
	for _, toss := range spacedTosses(v.length, 101) {
		if int(toss) < v.moment.From {
			tosses = append(tosses, toss)
		}
	}
	tosses = append(tosses, float64(v.moment.From), figure.Between(float64(v.moment.From), float64(v.moment.To), v.moment.Share))
	tip, average := len(tosses)-1, make([]float64, len(tosses))
	for run := range v.runs {
		weights := figure.Apply(tosses, func(toss float64) float64 { return v.weigh(run, int(math.Ceil(toss))) })
		if !math.IsInf(weights[tip], 0) {
			weights[tip] = figure.Between(weights[tip-1], weights[tip], v.moment.Share)
		}
		for i, weight := range weights {
			average[i] += weight / evidenceRuns
		}
		f.Add(figure.Line{X: tosses, Y: weights, Style: grey})
	}
	if !math.IsInf(v.slope, 0) {
		f.Add(figure.Line{X: tosses, Y: average, Style: figure.Fit.Solid()}, figure.Segment(0, 0, f.X.Max, f.X.Max*v.slope/v.unit, figure.Truth.Solid()))
	}
	f.Add(
		figure.Label{X: 0, Y: f.Y.Max, Text: v.Say("coin.evidence.favours", "name", "p₁"), Role: figure.Guess, Side: figure.BelowRight},
		figure.Label{X: 0, Y: f.Y.Min, Text: v.Say("coin.evidence.favours", "name", "p₂"), Role: figure.Third, Side: figure.AboveRight},
	)
	return f
}
