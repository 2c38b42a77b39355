package em

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// progress draws log L along the learner's run, over the runs from random starts.
func (v *mixtureView) progress() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.62, 1).Rows(0, 0.56), Title: v.Say("em.climb"),
		X: iterationAxis(v.Run, v.run.Steps()), Y: figure.Axis{Label: "log L", Min: -1},
		Legend: []figure.Key{figure.LineKey(v.Say("em.mixture.your_start"), figure.Guess.Solid()), figure.LineKey(v.Say("em.mixture.restarts"), figure.Faint.Thin())},
	}
	if v.err != nil {
		f.Message = v.Say("em.mixture.no_run")
		return f
	}
	logL := v.run.LogLikelihood
	// The axis is set by the single normal that fits best, and not by the start.
	single := lab.Memo(v.Run, "single", mixtureProblem{data: v.data, kind: v.kind}, func() float64 {
		run, err := mixtureProblem{data: v.data, kind: v.kind, components: 1}.climb(v.Context, mixtureStart{means: [][]float64{v.data.Row(0)}}, 1)
		if err != nil {
			return logL[0]
		}
		return run.LogLikelihood[run.Steps()]
	})
	top := logL[v.run.Steps()]
	if _, best, ok := v.best(); ok {
		f.Add(figure.HorizontalRule{Y: best, Style: figure.Fit.Thin()})
		top = max(top, best)
	}
	rise := figure.RoundUp(max(1.1*(top-single), 0.1*float64(v.data.Rows())))
	f.Y.Min, f.Y.Max = single-0.6*rise, single+rise
	if v.found != nil {
		for _, trace := range v.found.OtherTraces {
			f.Add(figure.Series(trace[:min(len(trace), int(f.X.Max)+1)], figure.Faint.Thin().Fade(0.55)))
		}
	}
	drawRun(&f, logL, v.moment)
	return f
}

// bic draws the BIC of the best fit found for each number of components.
func (v *mixtureView) bic(scene *lab.Scene) figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.62, 1).Rows(0.56, 1), Title: v.Say("em.mixture.bic"),
		X: figure.Axis{Label: v.Say("em.mixture.components"), Min: 0.5, Max: mostComponents + 0.5, Whole: true},
	}
	values := v.sizes.values
	for i := v.sizes.filled; i < len(values); i++ {
		values[i] = math.NaN()
	}
	if model, logL, ok := v.best(); ok && !v.sizesStale {
		if own := model.BIC(v.kind, logL, v.data.Rows()); !(values[v.components-1] <= own) {
			values[v.components-1] = own
		}
	}
	lowest := -1
	for i, value := range values {
		if !math.IsNaN(value) && (lowest < 0 || value < values[lowest]) {
			lowest = i
		}
	}
	f.Y = figure.Around("BIC", values[:])
	if lowest < 0 {
		f.Message = v.Say("em.mixture.no_run")
		return f
	}
	ks := figure.Span(1, mostComponents, mostComponents)
	if v.sizesStale {
		f.Add(figure.Line{X: ks, Y: values[:], Style: figure.Faint.Thin().Fade(0.5)})
		f.Y.Bare, f.Message = true, v.Say("lab.working")
		return f
	}
	f.Add(
		figure.Box{X0: float64(v.components) - 0.4, Y0: f.Y.Min, X1: float64(v.components) + 0.4, Y1: f.Y.Max, Style: figure.Guess.Tint(0.15)},
		figure.Line{X: ks, Y: values[:], Style: figure.Data.Thin()},
		figure.Points{X: ks, Y: values[:], Radius: 3},
		figure.Dot(scene.Fact("best_components", ks[lowest]), values[lowest], figure.Fit, figure.Circle),
	)
	return f
}
