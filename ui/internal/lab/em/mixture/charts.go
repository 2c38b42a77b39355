package mixture

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

var side = figure.Column(0.62, 1)

func progressCell(s lab.State) figure.Cell {
	if compare.Get(s) {
		return side.Rows(0, 0.56)
	}
	return side
}

// progress draws log L along the learner's run, over the runs from random starts.
func (v *view) progress() figure.Figure {
	f := figure.Figure{
		Cell: progressCell(v.State), Title: v.Say("em.climb"),
		X: moves.Axis(v.Run, v.run.Steps()), Y: figure.Axis{Label: "log L", Min: -1},
	}
	f.AddKeyIf(v.Shows(player.Played), figure.LineKey(v.Say("em.mixture.your_start"), figure.Guess.Solid()))
	f.AddKeyIf(v.Shows(restartsLayer), figure.LineKey(v.Say("em.mixture.restarts"), figure.Faint.Thin()))
	if v.err != nil {
		f.Message = v.Say("em.mixture.no_run")
		return f
	}
	top := v.finalLogLikelihood()
	if _, best, ok := v.best(); ok && v.Shows(bestLayer) {
		f.Add(figure.HorizontalRule{Y: best, Style: figure.Fit.Thin()})
		top = max(top, best)
	}
	base := v.baseline()
	rise := figure.RoundUp(max(1.1*(top-base), 0.1*float64(v.data.Rows())))
	f.Y.Min, f.Y.Max = base-0.6*rise, base+rise
	if v.found != nil && v.Shows(restartsLayer) {
		for _, other := range v.found.OtherTraces {
			f.Add(figure.Series(other[:min(len(other), int(f.X.Max)+1)], figure.Faint.Thin().Fade(0.55)))
		}
	}
	player.Draw(v.Run, &f, v.run.LogLikelihood, v.moment)
	return f
}

// baseline returns log L of the best single normal. It sets the axis, which so holds still as the start moves.
func (v *view) baseline() float64 {
	p := problem{data: v.data, kind: v.kind}
	single := lab.Compute(v.Run, lab.Job[float64]{Name: "single", Key: p, Do: p.fitSingle})
	if single.Err != nil {
		return v.run.LogLikelihood[0]
	}
	return single.Value
}

// sizes compares the numbers of components.
type sizes struct {
	// bics holds a BIC for each number from 1. It is NaN where there is no fit, or none yet.
	bics []float64
	// best is the number with the lowest BIC, or 0 if there is none.
	best int
	// stale says that they belong to earlier data, while the new ones are computed.
	stale bool
}

func (v *view) sizes() sizes {
	p := problem{data: v.data, kind: v.kind, restarts: v.restarts}
	outcome := lab.Compute(v.Run, lab.Job[[]float64]{Name: "sizes", Key: p, Slow: true, Do: p.compareSizes})
	s := sizes{
		bics:  slices.Repeat([]float64{math.NaN()}, mostComponents),
		stale: len(outcome.Value) < len(outcome.Earlier),
	}
	if s.stale {
		copy(s.bics, outcome.Earlier)
	} else {
		copy(s.bics, outcome.Value)
	}
	// The chart agrees with the best fit found, even where that is the learner's.
	if model, logL, ok := v.best(); ok && !s.stale {
		s.bics[v.components-1] = model.BIC(v.kind, logL, v.data.Rows())
	}
	lowest := math.Inf(1)
	for i, bic := range s.bics {
		if bic < lowest {
			s.best, lowest = i+1, bic
		}
	}
	return s
}

// bicChart draws the BIC of the best fit found for each number of components.
func (v *view) bicChart(s sizes) figure.Figure {
	f := figure.Figure{
		Cell: side.Rows(0.56, 1), Title: v.Say("em.mixture.bic"),
		X: figure.Axis{Label: v.Say("em.mixture.components"), Min: 0.5, Max: mostComponents + 0.5, Whole: true},
		Y: figure.Around("BIC", s.bics),
	}
	ks := figure.Span(1, mostComponents, mostComponents)
	switch {
	case s.best == 0:
		f.Message = v.Say("em.mixture.no_run")
	case s.stale:
		f.AddIf(v.Shows(bicLayer), figure.Line{X: ks, Y: s.bics, Style: figure.Faint.Thin().Fade(0.5)})
		f.Y.Bare, f.Message = true, v.Say("lab.working")
	default:
		chosen := float64(v.components)
		f.AddIf(v.Shows(bicLayer),
			figure.Box{X0: chosen - 0.4, Y0: f.Y.Min, X1: chosen + 0.4, Y1: f.Y.Max, Style: figure.Guess.Tint(0.15)},
			figure.Line{X: ks, Y: s.bics, Style: figure.Data.Thin()},
			figure.Points{X: ks, Y: s.bics, Radius: 3},
		)
		f.AddIf(v.Shows(bestSizeLayer), figure.Dot(float64(s.best), s.bics[s.best-1], figure.Fit, figure.Circle))
	}
	return f
}
