package classification

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// showScore multiplies out the sentence. Step t has scored tokens 0 to t, and one more
// step shows the whole sentence with its least probable token.
func (v *languageView) showScore() {
	score, err := v.model.Score(norm.NFC.String(languageSentence.Get(v.State)), v.alpha)
	if err != nil {
		v.showNothing(v.Say("classification.language.no_sentence"))
		v.scene.Warn(v.Say("classification.language.type_sentence"))
		return
	}
	terms, step := score.Terms, v.Moment(len(score.Terms)).To
	scored, focus, logL, weakest := min(step+1, len(terms)), step, 0.0, 0
	for i, term := range terms[:scored] {
		if logL += math.Log(term.Probability); term.Probability < terms[weakest].Probability {
			weakest = i
		}
	}
	v.scene.Steps.Last, v.scene.Steps.Pace = len(terms), 900*time.Millisecond
	v.scene.Steps.Caption = v.Say("classification.language.token_step", "step", scored, "last", len(terms))
	if step == len(terms) {
		focus, v.scene.Steps.Caption = weakest, v.Say("classification.language.whole")
	}
	term := terms[focus]
	bars := v.newBars(term.Context, &term.Token).inUse(figure.Column(0.52, 1))
	bars.Hint = v.Say("classification.language.pick_token")
	v.scene.Figures = []figure.Figure{v.scoreTable(terms, scored, focus, logL), bars, v.staircase(terms, scored)}
	v.scene.Terms = func() []table.Column { return v.termSheet(terms) }

	perplexity := v.scene.Fact("sentence_perplexity", math.Exp(-logL/float64(scored)))
	v.scene.Flag("impossible", math.IsInf(logL, -1))
	v.scene.OldRead(v.Say("classification.language.token_probability"), i18n.Number(v.scene.Fact("probability", term.Probability)), figure.Guess)
	v.scene.OldRead(v.Say("classification.language.product"), i18n.FromLog(logL), v.role())
	v.scene.OldRead("log L", i18n.Precise(v.scene.Fact("sentence_log_likelihood", logL)), v.role())
	v.scene.OldRead(v.Say("classification.language.perplexity"), i18n.Number(perplexity), v.role())
	switch weak := terms[weakest]; {
	case weak.Probability == 0 && weak.Unknown:
		v.scene.Warn(v.Say("classification.language.unknown", "token", v.name(weak.Token)))
		v.scene.Remedy = languageSmooth
	case weak.Probability == 0:
		v.scene.Warn(v.Say("classification.language.unseen", "token", v.name(weak.Token), "context", v.name(weak.Context...)))
		v.scene.Remedy = languageSmooth
	case term.Count == 0:
		v.scene.Tell(v.Say("classification.language.mended", "alpha", i18n.Short(v.alpha), "n", term.Total, "outcomes", v.model.Vocabulary()+1, "p", term.Probability))
	default:
		v.scene.Tell(v.Say("classification.language.scored", "perplexity", perplexity))
	}
}

func (v *languageView) scoreTable(terms []ngram.Term, scored, focus int, logL float64) figure.Figure {
	return figure.Figure{
		Cell: figure.Column(0, 0.52).Rows(0, 0.6), Title: v.Say("classification.language.by_token"), Tap: "token",
		Table: &figure.Table{
			Header: []string{v.Say("classification.language.token"), "k / n", "P", "log P"},
			Footer: []string{v.Say("classification.language.all"), "", i18n.FromLog(logL), i18n.Fixed(logL, 3)},
			Rows:   len(terms), Marked: func(row int) bool { return row == focus },
			Cell: func(row, column int) string {
				term := terms[row]
				if column > 0 && row >= scored {
					return ""
				}
				return []string{v.name(term.Token), fraction(term.Count, term.Total), i18n.Digits(term.Probability, 3), i18n.Fixed(math.Log(term.Probability), 3)}[column]
			},
		},
	}
}

// staircase draws each token's log P as a step down from the sum of those before it.
func (v *languageView) staircase(terms []ngram.Term, scored int) figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, 0.52).Rows(0.6, 1), Title: v.Say("classification.language.staircase"),
		X: figure.Axis{Label: v.Say("classification.language.token"), Min: 0.4, Max: float64(len(terms)) + 0.6, Whole: true},
	}
	level := 0.0
	for i, term := range terms {
		x, below, style := float64(i+1), level+math.Log(term.Probability), v.role().Tint(0.8)
		if term.Probability == 0 {
			style.Role = figure.Alert
		}
		if i >= scored {
			style = style.Fade(0.15)
		}
		f.Add(figure.Box{X0: x - 0.4, Y0: below, X1: x + 0.4, Y1: level, Style: style}, figure.Segment(x-0.4, below, x+0.6, below, figure.Data.Thin()))
		if term.Probability == 0 {
			f.Add(figure.Label{X: x + 0.4, Y: level, Text: "log 0 = −∞", Role: figure.Alert, Side: figure.BelowRight})
			level = 2*level - 1 // room to see it fall
			break
		}
		level = below
	}
	f.Y.Min = -figure.RoundUp(-1.05 * level)
	return f
}

// softmaxSteps is the length of the descent.
const softmaxSteps = 300

// showDescent trains a softmax for every context, and compares one with its counts.
func (v *languageView) showDescent() {
	key := struct {
		model *ngram.Model
		rate  float64
	}{v.model, languageRate.Get(v.State)}
	training, _ := lab.BackgroundIf(v.long(), v.Run, "descent", key, func(ctx context.Context, _ func(*ngram.Training)) *ngram.Training {
		training, _ := key.model.Train(ctx, ngram.TrainOptions{Rate: key.rate, Steps: softmaxSteps}) // the slider keeps the rate valid
		return training
	})
	if training == nil {
		v.showNothing(v.Say("lab.working"))
		v.scene.Tell(v.Say("classification.language.training"))
		return
	}
	moment, history, losses := v.Moment(softmaxSteps), v.model.Context(v.picked()).Tokens, make([]float64, softmaxSteps+1)
	for t := range losses {
		losses[t] = training.Loss(t)
	}
	bars := v.newBars(history, nil)
	learnt, counted := bars.probabilities(training.Next(history, moment.To)), ratios(bars.counts(), bars.next.Total)
	f := bars.frame(figure.Column(0.42, 1))
	before := bars.probabilities(training.Next(history, moment.From))
	bars.zoom(&f, before, learnt, moment.Share, counted)
	bars.draw(&f, figure.Mix(before, learnt, moment.Share), figure.Guess, v.Say("classification.language.softmax"), func(row int) string { return i18n.Fixed(learnt[row], 3) })
	bars.compare(&f, counted, figure.Fit, v.Say("classification.language.ratio"))
	f.Hint = v.Say("classification.language.descent_hint")

	floor := v.scene.Fact("best_cross_entropy", -v.logL/float64(v.model.Tokens()))
	curve := figure.Figure{
		Cell: figure.Column(0, 0.42).Rows(0.48, 1), Title: v.Say("classification.cross_entropy"),
		X: figure.Axis{Label: v.Say("lab.iteration"), Max: softmaxSteps, Whole: true}, Y: figure.Axis{Max: figure.RoundUp(slices.Max(losses))},
	}
	curve.Add(figure.HorizontalRule{Y: floor, Style: figure.Fit.Thin()})
	x, y := drawProgress(&curve, losses, moment, figure.Guess)
	addStepHandle(&curve, x, y, moment)
	v.scene.Figures = []figure.Figure{v.contexts(figure.Column(0, 0.42).Rows(0, 0.48)), f, curve}
	v.scene.Steps.Last, v.scene.Steps.Caption = softmaxSteps, v.Say("classification.logistic.step", "step", moment.To, "last", softmaxSteps)
	v.scene.Trace = func() []table.Column {
		return []table.Column{
			{Name: curve.X.Label, Numbers: figure.Span(0, softmaxSteps, len(losses))}, {Name: "log L", Numbers: training.LogLikelihood}, {Name: curve.Title, Numbers: losses},
		}
	}

	loss := v.scene.Fact("cross_entropy", losses[moment.To])
	v.scene.Fact("probability", learnt[0])
	v.scene.Flag("diverged", training.Stop == stats.Diverged)
	v.scene.OldRead(v.Say("classification.language.softmax_loss"), i18n.Fixed(loss, 4), figure.Guess)
	v.scene.OldRead(v.Say("classification.language.counts_loss"), i18n.Fixed(floor, 4), figure.Fit)
	v.scene.OldRead(v.Say("classification.language.gap"), i18n.Fixed(v.scene.Fact("gap", loss-floor), 4), figure.Third)
	v.scene.OldRead(v.Say("classification.language.perplexity"), i18n.FromLog(loss), figure.Guess)
	switch {
	case training.Stop == stats.Diverged:
		v.scene.Warn(v.Say("classification.language.diverged"))
		v.scene.Remedy = languageCalm
	case moment.To == 0:
		v.scene.Tell(v.Say("classification.language.uniform", "size", v.model.Vocabulary()))
	default:
		v.scene.Tell(v.Say("classification.language.descending"))
	}
}

// showSample writes new sentences. Step t has drawn tokens 0 to t.
func (v *languageView) showSample() {
	const sentences = 8
	limit := map[ngram.Unit]int{ngram.Word: 12, ngram.Character: 60}[v.options.Unit]
	drawn, total := make([][]ngram.Token, sentences), 0
	for i := range drawn {
		drawn[i], _ = v.model.Sample(v.Random(uint64(i)), v.alpha, limit) // the slider keeps α valid
		total += len(drawn[i])
	}
	step := v.Moment(total - 1).To
	var lines []string
	var current []ngram.Token
	for left, i := step+1, 0; left > 0; i++ {
		current = drawn[i][:min(left, len(drawn[i]))]
		line := v.options.Unit.Join(current)
		switch left -= len(current); {
		case current[len(current)-1].Mark != ngram.End:
			line += " …"
		case line == "":
			line = v.Say("classification.language.end")
		}
		lines = append(lines, "• "+line)
	}
	padded := append(slices.Repeat([]ngram.Token{{Mark: ngram.Start}}, v.options.Order-1), current...)
	latest := len(padded) - 1
	bars := v.newBars(padded[len(padded)-v.options.Order:latest], &padded[latest])
	v.scene.Figures = []figure.Figure{
		{Cell: figure.Column(0, 0.52), Title: v.Say("classification.language.written"), Hint: v.Say("classification.language.sample_hint"), Prose: strings.Join(lines, "\n")},
		bars.inUse(figure.Column(0.52, 1)),
	}
	v.scene.Steps.Last, v.scene.Steps.Caption = total-1, v.Say("classification.language.token_step", "step", step+1, "last", total)
	v.scene.Fact("drawn", float64(step+1))
	v.scene.OldRead(v.Say("classification.language.latest"), v.name(padded[latest]), figure.Guess)
	v.scene.OldRead(v.Say("classification.language.token_probability"), i18n.Number(v.scene.Fact("probability", bars.probabilities(bars.next)[bars.marked])), figure.Guess)
	v.scene.OldRead(v.Say("classification.language.text_perplexity"), i18n.Number(v.perplexity), figure.Fit)
	if v.scene.Tell(v.Say("classification.language.sampling")); v.alpha > 0 {
		v.scene.Tell(v.Say("classification.language.sampling_smoothed"))
	}
}
