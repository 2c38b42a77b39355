package glm

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

const (
	// fewTerms is the most that leave room for the table under the forest plot.
	fewTerms = 8
	// mostTerms is the most that the forest plot has room for.
	mostTerms = 24
	// widestLog bounds the logarithm of a ratio on the axis.
	widestLog = 200
)

// addForest plots each coefficient with its interval. The intercept, which is on another scale, only stands alone.
func (v view) addForest(cell figure.Cell) {
	fit, asRatios := v.current.fit, showsRatios(v.State)
	first, end := min(1, len(fit.Terms)-1), min(len(fit.Terms), 1+mostTerms)
	place := func(x float64) float64 { return x }
	if asRatios {
		place = math.Exp
	}
	f := figure.Figure{Cell: cell, Y: figure.Axis{Min: -float64(end) + 0.4, Max: -float64(first) + 0.6}}
	if end < len(fit.Terms) {
		f.Title = v.Say("regression.glm.first_terms", "shown", mostTerms, "all", len(fit.Terms)-1)
	}
	estimates := figure.Points{Style: figure.Fit.Solid(), Shape: figure.Square, Radius: 4.5}
	intervals := figure.Segments{Style: figure.Fit.Solid()}
	reach := []float64{0}
	for k := first; k < end; k++ {
		term, ends, y := fit.Terms[k], v.interval(k), -float64(k)
		f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: y, Label: shortened(explain.TermName(v.Lang, fit, k), 24)})
		estimates.X, estimates.Y = append(estimates.X, place(term.Estimate)), append(estimates.Y, y)
		intervals.X0, intervals.X1 = append(intervals.X0, place(ends.low)), append(intervals.X1, place(ends.high))
		// The standard errors keep the axis nearly still as the intervals arrive.
		margin := 2 * term.StdError
		reach = append(reach, term.Estimate, term.Estimate-margin, term.Estimate+margin, ends.low, ends.high)
		if term.State != glm.Estimated {
			text := estimateText(v.Lang, term)
			note := figure.Label{X: place(0), Y: y, Text: text, Side: figure.Right, Role: figure.Alert}
			f.AddIf(v.Shows(estimatesLayer), note)
		}
	}
	intervals.Y0, intervals.Y1 = estimates.Y, estimates.Y
	estimates.Hover = func(i int) string { return v.termSummary(first+i, asRatios) }

	f.X = figure.Around(v.SayAtLevel("regression.glm.coefficient_axis"), reach)
	showsEstimates := v.Shows(estimatesLayer)
	if asRatios {
		label := v.SayAtLevel("regression.glm.ratio_axis", "ratio", v.Say(ratioLabel(v.State)))
		f.X = ratioAxis(label, max(f.X.Min, -widestLog), min(f.X.Max, widestLog))
		showsEstimates = v.Shows(ratiosLayer)
	}
	// An axis drawn around hidden answers would give them away.
	f.X.Bare = !showsEstimates && !v.Shows(intervalsLayer)
	f.AddIf(v.Shows(guidesLayer), figure.VerticalRule{X: place(0), Style: figure.Data.Dashes()})
	f.AddIf(v.Shows(intervalsLayer), intervals)
	f.AddIf(showsEstimates, estimates)
	v.scene.Add(forestFigure, f)
}

// ratioAxis returns a logarithmic axis between two logarithms. Where that suits, it has ticks at doublings.
func ratioAxis(label string, low, high float64) figure.Axis {
	axis := figure.Axis{Label: label, Min: math.Exp(low), Max: math.Exp(high), Log: true}
	if doublings := (high - low) / math.Ln2; doublings > 2 && doublings < 8 {
		for power := math.Ceil(low / math.Ln2); power <= high/math.Ln2; power++ {
			axis.Ticks = append(axis.Ticks, figure.Tick{At: math.Exp2(power), Label: i18n.Short(math.Exp2(power))})
		}
	}
	return axis
}

// termSummary is the hover text of a term.
func (v view) termSummary(k int, asRatio bool) string {
	format := i18n.Number
	if asRatio {
		format = ratio
	}
	text := explain.TermName(v.Lang, v.current.fit, k) + ": " + format(v.current.fit.Terms[k].Estimate)
	if v.Shows(intervalsLayer) {
		text += " " + v.intervalText(k, format)
	}
	return text
}
