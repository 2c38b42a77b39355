package traps

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/pair"
)

var side = figure.Column(0.63, 1)

// data draws the values, coloured by responsibility, under the two components.
func (v *view) data() figure.Figure {
	f := figure.Figure{Cell: side.Rows(0, 0.48), Title: v.Say("em.shares"), X: v.axis, Y: pair.Axis(v.tallest)}
	if v.example == twoCoins {
		f.Title = v.Say("em.traps.rounds")
	}
	if v.Shows(componentsLayer) {
		v.drawComponents(&f)
	}
	points, latest := pair.Strip(&f, v.values), v.responsibilities(v.moment.To)
	points.Shares = figure.Mix(v.responsibilities(v.moment.From), latest, v.moment.Share)
	points.Hover = func(i int) string {
		if v.moment.To == 0 {
			return v.Say("em.mixture.unassigned")
		}
		return pair.Describe(v.Run, v.values[i], latest[2*i])
	}
	f.AddIf(v.Shows(pointsLayer), points)
	return f
}

func (v *view) drawComponents(f *figure.Figure) {
	f.Legend = figure.ClassKeys(v.components[:])
	f.Add(pair.Floor)
	at := v.drawnPoint()
	joint := func(x float64) [2]float64 {
		joint, _ := v.surface.Joint(at, x)
		return joint
	}
	if v.example != twoCoins {
		// The means are among the nodes, so that even a collapsed component is seen.
		xs := append(figure.Span(f.X.Min, f.X.Max, 161), at.X, at.Rest[0])
		slices.Sort(xs)
		pair.DrawComponents(f, xs, joint)
		return
	}
	for k, shift := range []float64{-0.2, 0.2} {
		chances := figure.Apply(figure.Span(0, 10, 11), func(heads float64) float64 { return joint(heads)[k] })
		f.Add(figure.Bars{
			X: figure.Span(shift, 10+shift, 11), Y: chances, Width: 0.38, Style: figure.Class(k).Tint(0.7),
		})
	}
}

// responsibilities returns the two of each value in turn, as of a move. Before the first E-step they are 0.
func (v *view) responsibilities(move int) []float64 {
	shares := make([]float64, 2*len(v.values))
	if move == 0 {
		return shares
	}
	for i, x := range v.values {
		_, both := v.surface.Joint(v.run.Params[moves.LastEStep(move)], x)
		copy(shares[2*i:], both[:])
	}
	return shares
}

// progress draws log L along the run, against the best value found.
func (v *view) progress() figure.Figure {
	f := figure.Figure{
		Cell: side.Rows(0.48, 1), Title: v.Say("em.climb"),
		X: moves.Axis(v.Run, max(v.run.Steps(), v.careful.Steps())), Y: v.heights,
	}
	if !v.diagnosis.Unbounded && v.Shows(bestLayer) {
		best := v.diagnosis.BestLogLikelihood
		text := v.Say("em.traps.best", "value", i18n.Fixed(best, 4))
		f.Add(
			figure.HorizontalRule{Y: best, Style: figure.Fit.Thin()},
			figure.Label{X: f.X.Max, Y: best, Text: text, Role: figure.Fit, Side: figure.AboveLeft, Gap: 8},
		)
	}
	if v.stoppedEarly() && v.Shows(remainderLayer) {
		f.Add(figure.Series(v.careful.LogLikelihood, figure.Ink.Dashes()))
	}
	player.Draw(v.Run, &f, v.run.LogLikelihood, v.moment)
	return f
}
