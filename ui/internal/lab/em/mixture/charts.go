package mixture

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/sizes"
)

var (
	side           = figure.Column(0.62, 1)
	comparisonCell = side.Rows(0.56, 1)
)

func progressCell(s lab.State) figure.Cell {
	if compare.Get(s) {
		return side.Rows(0, comparisonCell.Top)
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

// addComparison adds the BIC of the best fit found for each number of components.
func (v *view) addComparison(scene *lab.Scene) {
	key := problem{data: v.data, kind: v.kind, restarts: v.restarts}
	comparison := sizes.Compare(v.Run, key, mostComponents, key.bestBIC)
	if model, logL, ok := v.best(); ok {
		comparison.Set(v.components, model.BIC(v.kind, logL, v.data.Rows()))
	}
	if best, known := comparison.Best(); known {
		scene.Record(bestComponentsFact, float64(best))
	}
	scene.Add(bicFigure, comparison.Draw(v.Run, sizes.Chart{
		Cell: comparisonCell, Title: v.Say("em.mixture.bic"), Sizes: v.Say("em.mixture.components"), Scores: "BIC",
		Chosen: v.components, ShowsScores: v.Shows(bicLayer), MarkBest: v.Shows(bestSizeLayer),
	}))
}
