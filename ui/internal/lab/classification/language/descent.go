package language

import (
	"context"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/losscurve"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// descentSteps is the length of the descent.
const descentSteps = 300

// train returns the softmax of every context, or nil until it is trained.
func (v *view) train() *ngram.Training {
	model, options := v.model, ngram.TrainOptions{Rate: learningRate.Get(v.State), Steps: descentSteps}
	return lab.Compute(v.Run, lab.Job[*ngram.Training]{
		Name: "descent", Key: [2]any{model, options.Rate}, Slow: v.long(),
		Do: func(ctx context.Context, _ func(*ngram.Training)) (*ngram.Training, error) {
			return model.Train(ctx, options)
		},
	}).Value // the slider keeps the rate valid
}

// showDescent compares the softmax of one context with its counts.
func (v *view) showDescent(scene *lab.Scene) {
	training := v.train()
	if training == nil {
		v.showNothing(scene, v.Say("lab.working"))
		scene.Tell(v.Say("classification.language.training"))
		return
	}
	moment, losses := v.Moment(descentSteps), make([]float64, descentSteps+1)
	for t := range losses {
		losses[t] = training.Loss(t)
	}
	loss, floor := losses[moment.To], -v.logL/float64(v.model.Tokens())
	bars, learnt := v.softmaxBars(training, moment)
	scene.Add(contextsFigure, v.contexts(figure.Column(0, 0.42).Rows(0, 0.48)))
	scene.Add(barsFigure, bars)
	scene.Add(lossFigure, v.lossCurve(losses, floor, moment))
	scene.Steps.Last = descentSteps
	scene.Steps.Caption = v.Say("classification.logistic.step", "step", moment.To, "last", descentSteps)
	scene.Trace = func() []table.Column {
		return []table.Column{
			{Name: v.Say("lab.iteration"), Numbers: figure.Span(0, descentSteps, len(losses))},
			{Name: "log L", Numbers: training.LogLikelihood},
			{Name: v.Say("classification.cross_entropy"), Numbers: losses},
		}
	}

	scene.Record(crossEntropyFact, loss)
	scene.Record(bestCrossEntropyFact, floor)
	scene.Record(gapFact, loss-floor)
	scene.Record(probabilityFact, learnt[0])
	scene.RecordFlag(divergedFact, training.Stop == stats.Diverged)
	scene.Read(softmaxLossReadout, i18n.Fixed(loss, 4))
	scene.Read(countsLossReadout, i18n.Fixed(floor, 4))
	scene.Read(gapReadout, i18n.Fixed(loss-floor, 4))
	scene.Read(perplexityReadout.WithRole(figure.Guess), i18n.FromLog(loss))
	switch {
	case training.Stop == stats.Diverged:
		scene.Warn(v.Say("classification.language.diverged"))
		scene.Remedy = lowerRate
	case moment.To == 0:
		scene.Tell(v.Say("classification.language.uniform", "size", v.model.Vocabulary()))
	default:
		scene.Tell(v.Say("classification.language.descending"))
	}
}

// softmaxBars draws what has been learnt of the picked context, and returns each bar's probability.
func (v *view) softmaxBars(training *ngram.Training, moment lab.Moment) (f figure.Figure, learnt []float64) {
	history := v.model.Context(v.picked()).Tokens
	bars := v.newBars(history, nil)
	before := bars.probabilities(training.Next(history, moment.From))
	learnt = bars.probabilities(training.Next(history, moment.To))
	counted := wholeTally(bars).ratios()
	f = bars.frame(figure.Column(0.42, 1))
	bars.zoom(&f, before, learnt, moment.Share, counted)
	lengths := figure.Mix(before, learnt, moment.Share)
	bars.draw(&f, softmaxLayer, lengths, func(row int) string { return i18n.Fixed(learnt[row], 3) })
	bars.compare(&f, ratiosLayer, counted)
	return f, learnt
}

func (v *view) lossCurve(losses []float64, floor float64, moment lab.Moment) figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, 0.42).Rows(0.48, 1), Title: v.Say("classification.cross_entropy"),
		X: figure.Axis{Label: v.Say("lab.iteration"), Max: descentSteps, Whole: true},
	}
	if !v.Shows(aheadLayer) {
		losses = losses[:moment.To+1]
	}
	f.Y.Max = figure.RoundUp(slices.Max(losses))
	curve := losscurve.New(losses, moment, figure.Guess)
	f.AddIf(v.Shows(floorLayer), figure.HorizontalRule{Y: floor, Style: figure.Fit.Thin()})
	f.AddIf(v.Shows(aheadLayer), curve.Ahead)
	if v.Shows(playedLayer) {
		f.Add(curve.Played)
		curve.AddHandle(&f)
	}
	return f
}
