package evidence

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/drawing"
)

var names = [2]string{first: "p₁", second: "p₂"}

// heights shows the likelihood ratio as two heights of the likelihood.
func (v *view) heights() figure.Figure {
	best, _ := v.count.Fit()
	f := figure.Figure{
		Cell: figure.Column(0, 0.48).Rows(0, 0.68), Title: v.Say("coin.evidence.heights"),
		X: figure.Axis{Label: v.Say("coin.p"), Max: 1},
		Y: figure.Axis{Label: "L(p)", Max: 1.3 * math.Exp(best.LogLikelihood)},
	}
	if v.Shows(curveLayer) {
		ps := drawing.AroundPeak(0, 1, best.P, best.StdError+1/float64(v.count.Tosses+1))
		likelihoods := figure.Apply(ps, v.count.Likelihood)
		f.Add(figure.Area{X: ps, Y: likelihoods, Style: figure.Fit.Tint(0.08)})
		f.Add(figure.Line{X: ps, Y: likelihoods, Style: figure.Fit.Solid()})
		f.Hover = func(p, _ float64) string { return v.describe(p) }
	}
	if v.Shows(hypothesesLayer) {
		f.Hint = v.Say("coin.evidence.hint")
		v.drawHypothesis(&f, first)
		v.drawHypothesis(&f, second)
	}
	return f
}

func (v *view) describe(p float64) string {
	return "L(" + i18n.Number(p) + ") = " + i18n.FromLog(v.count.LogLikelihood(p))
}

func (v *view) drawHypothesis(f *figure.Figure, h hypothesis) {
	p, otherP := v.p[h], v.p[h.other()]
	role, height := hypotheses[h].Role, v.count.Likelihood(p)
	label := figure.Label{X: p, Y: height, Text: names[h], Role: role, Side: figure.AboveLeft, Gap: 9, Bold: true}
	atEdge := p < 0.15
	if p > otherP || p == otherP && h == first {
		label.Side = figure.AboveRight
		atEdge = p > 0.85
	}
	if atEdge { // the edge would push the label onto the ring
		label.Side, label.Gap = figure.Above, 14
	}
	f.Add(figure.Segment(p, 0, p, height, figure.Style{Role: role, Width: 4}), label)
	f.Handles = append(f.Handles, figure.Handle{
		Gesture: "p", Index: int(h), X: p, Y: height, Role: role, Moves: figure.AlongX,
		Name: names[h] + ": " + v.describe(p),
	})
}

// odds divides one bar between the hypotheses before the tosses, and another after them.
func (v *view) odds() figure.Figure {
	const beforeRow, afterRow = 1, 0
	f := figure.Figure{
		Cell: figure.Column(0, 0.48).Rows(0.68, 1), Title: v.oddsTitle(),
		X: figure.Axis{Min: -0.06, Max: 1, Bare: true},
		Y: figure.Axis{Min: -0.5, Max: 1.5, Ticks: []figure.Tick{
			{At: beforeRow, Label: v.Say("coin.evidence.before")},
			{At: afterRow, Label: v.Say("coin.evidence.after")},
		}},
		Hover: func(_, _ float64) string { return v.Say("coin.evidence.rule") },
	}
	if v.Shows(posteriorLayer) {
		v.drawShares(&f, v.posterior, afterRow)
	}
	if v.Shows(priorLayer) {
		odds := priorOdds.Get(v.State)
		prior := odds / (1 + odds)
		v.drawShares(&f, prior, beforeRow)
		f.Handles = []figure.Handle{{
			Gesture: "odds", X: prior, Y: beforeRow, Moves: figure.AlongX,
			Name: v.Say("coin.evidence.prior_odds") + ": " + i18n.Short(odds),
		}}
	}
	return f
}

// oddsTitle writes prior × ratio = posterior, with a question mark for each that is hidden.
func (v *view) oddsTitle() string {
	ifShown := func(layer lab.Layer, number string) string {
		if v.Shows(layer) {
			return number
		}
		return "?"
	}
	return v.Say("coin.evidence.odds",
		"prior", ifShown(priorLayer, i18n.Short(priorOdds.Get(v.State))),
		"ratio", ifShown(hypothesesLayer, i18n.CompactFromLog(v.weight)),
		"posterior", ifShown(posteriorLayer, i18n.CompactFromLog(v.logOdds)))
}

// drawShares draws a bar at the height y, of which p₁ has the given share.
func (v *view) drawShares(f *figure.Figure, share, y float64) {
	if math.IsNaN(share) {
		text := v.Say("coin.evidence.neither")
		f.Add(figure.Label{X: 0.5, Y: y, Text: text, Role: figure.Alert, Side: figure.Above, Gap: -6})
		return
	}
	box := func(from, to float64, style figure.Style) figure.Box {
		return figure.Box{X0: from, Y0: y - 0.38, X1: to, Y1: y + 0.38, Style: style}
	}
	label := func(h hypothesis, start, width float64) {
		if width >= 0.42 {
			f.Add(figure.Label{X: start + width/2, Y: y, Text: names[h] + " " + i18n.Percent(width), Role: figure.Ink})
		}
	}
	f.Add(box(0, 1, figure.Paper.Solid()), box(0, share, figure.Guess.Tint(0.45)))
	f.Add(box(share, 1, figure.Third.Tint(0.35)))
	label(first, 0, share)
	label(second, share, 1-share)
}
