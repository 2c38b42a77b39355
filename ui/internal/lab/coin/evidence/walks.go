package evidence

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/drawing"
)

// weightAxis holds 0 and nearly every run, for the hypotheses as they were before a drag.
func (v *view) weightAxis() figure.Axis {
	before := hypotheses.BeforeDrag(v.State)
	trueP, otherP := hypotheses[v.truth].Get(before), hypotheses[v.truth.other()].Get(before)
	if math.IsInf(coin.KL(trueP, otherP), 0) {
		otherP = min(max(otherP, 0.01), 0.99)
	}
	n := float64(v.length)
	mean, deviation := n*coin.KL(trueP, otherP), 0.0
	if trueP > 0 && trueP < 1 {
		head, _ := coin.Count{Heads: 1, Tosses: 1}.LogRatio(trueP, otherP)
		tail, _ := coin.Count{Tosses: 1}.LogRatio(trueP, otherP)
		deviation = math.Abs(head-tail) * n * coin.Spread(v.length, trueP)
	}
	toward := max(1.1*mean+2.5*deviation, 1) / v.unit
	against := max((2.5*deviation-mean)/v.unit, 0.2*toward)
	axis := figure.Axis{Label: v.Say("coin.evidence.axis", "unit", v.unitName), Min: -against, Max: toward}
	switch {
	case !v.Shows(expectedLayer): // a lopsided axis would tell which way the runs will go
		axis.Min = -toward
	case v.truth == second:
		axis.Min, axis.Max = -toward, against
	}
	return axis
}

// walks draws each run's weight of evidence as it grows, around its expected line.
func (v *view) walks() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.48, 1), Title: v.Say("coin.evidence.walks"), Hint: v.Say("coin.prior.path_hint"),
		X: figure.Axis{Label: v.Say("coin.evidence.tosses"), Max: float64(v.length), Whole: true}, Y: v.weightAxis(),
		Tap: "toss", Paint: "toss",
	}
	if v.Shows(sidesLayer) {
		f.Add(
			figure.Box{X0: 0, Y0: 0, X1: f.X.Max, Y1: f.Y.Max, Style: figure.Guess.Tint(0.06)},
			figure.Box{X0: 0, Y0: f.Y.Min, X1: f.X.Max, Y1: 0, Style: figure.Third.Tint(0.07)},
			figure.HorizontalRule{Style: figure.Faint.Thin()},
		)
	}
	v.drawRuns(&f)
	if v.Shows(expectedLayer) {
		name := v.Say("coin.evidence.slope_1")
		if v.truth == second {
			name = v.Say("coin.evidence.slope_2")
		}
		f.Legend = append(f.Legend, figure.LineKey(name, figure.Truth.Solid()))
		if !math.IsInf(v.slope, 0) {
			f.Add(figure.Segment(0, 0, f.X.Max, f.X.Max*v.slope/v.unit, figure.Truth.Solid()))
		}
	}
	if v.Shows(sidesLayer) {
		favours := func(h hypothesis) string { return v.Say("coin.evidence.favours", "name", names[h]) }
		f.Add(
			figure.Label{X: 0, Y: f.Y.Max, Text: favours(first), Role: figure.Guess, Side: figure.BelowRight},
			figure.Label{X: 0, Y: f.Y.Min, Text: favours(second), Role: figure.Third, Side: figure.AboveRight},
		)
	}
	return f
}

// corners returns the tosses at which the runs are drawn, up to the player. They are spaced
// over the whole run, so that what is drawn stays put as it grows.
func (v *view) corners() []float64 {
	from, to := float64(v.moment.From), float64(v.moment.To)
	corners := slices.DeleteFunc(drawing.WholeNumbers(v.length, 101), func(toss float64) bool { return toss >= from })
	return append(corners, from, figure.Between(from, to, v.moment.Share))
}

func (v *view) drawRuns(f *figure.Figure) {
	grey := figure.Data.Thin().Fade(0.55)
	corners := v.corners()
	tip := len(corners) - 1
	average := make([]float64, len(corners))
	for run := range v.runs {
		weights := figure.Apply(corners, func(toss float64) float64 { return v.weigh(run, int(math.Ceil(toss))) })
		if !math.IsInf(weights[tip], 0) {
			weights[tip] = figure.Between(weights[tip-1], weights[tip], v.moment.Share)
		}
		for i, weight := range weights {
			average[i] += weight / runCount
		}
		if v.Shows(runsLayer) {
			f.Add(figure.Line{X: corners, Y: weights, Style: grey})
		}
	}
	if v.Shows(runsLayer) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("coin.evidence.runs", "runs", runCount), grey))
	}
	if v.Shows(averageLayer) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("coin.evidence.average"), figure.Fit.Solid()))
		if !math.IsInf(v.slope, 0) {
			f.Add(figure.Line{X: corners, Y: average, Style: figure.Fit.Solid()})
		}
	}
}
