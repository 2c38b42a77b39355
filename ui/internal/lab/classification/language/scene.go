package language

import (
	"context"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// corpus is everything that the counts depend on.
type corpus struct {
	text    string
	options ngram.Options
}

func corpusOf(s lab.State) corpus {
	return corpus{corpusText.Get(s), ngram.Options{Order: order.Int(s), Unit: unit.Get(s)}}
}

// long reports whether work on the whole text is too slow to wait for.
func (c corpus) long() bool { return len(c.text) > 50_000 }

// countedText is a text as it was counted.
type countedText struct {
	composed         string
	model            *ngram.Model
	logL, perplexity float64
}

func (c corpus) count(ctx context.Context, _ func(countedText)) (countedText, error) {
	composed := norm.NFC.String(c.text)
	model, err := ngram.Count(ctx, composed, c.options)
	if err != nil {
		return countedText{}, err
	}
	return countedText{composed, model, model.LogLikelihood(), model.Perplexity()}, nil
}

type view struct {
	*lab.Run
	corpus
	countedText
	alpha float64
}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Run: r, corpus: corpusOf(r.State), alpha: smoothing.Get(r.State)}
	scene.Steps = &lab.Steps{Caption: i18n.Undefined, Pace: 500 * time.Millisecond}
	counted := lab.Compute(r, lab.Job[countedText]{Name: "counts", Key: v.corpus, Slow: v.long(), Do: v.count})
	if !counted.Done {
		v.showNothing(&scene, v.Say("lab.working"))
		scene.Tell(v.Say("classification.language.counting"))
		return scene
	}
	if counted.Err != nil { // the options are valid, so there is no sentence
		v.showNothing(&scene, v.Say("classification.language.no_text"))
		scene.Warn(v.Say("classification.language.empty"))
		return scene
	}
	v.countedText = counted.Value
	scene.Record(tokensFact, float64(v.model.Tokens()))
	scene.Record(vocabularyFact, float64(v.model.Vocabulary()))
	scene.Record(contextsFact, float64(v.model.Contexts()))
	scene.Record(logLikelihoodFact, v.logL)
	scene.Record(perplexityFact, v.perplexity)
	scene.Data = v.countSheet
	if r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	switch doing.Get(r.State) {
	case counting:
		v.showCounts(&scene)
	case scoring:
		v.showScore(&scene)
	case descending:
		v.showDescent(&scene)
	case sampling:
		v.showSample(&scene)
	}
	return scene
}

// showNothing fills the board with a message.
func (v *view) showNothing(scene *lab.Scene, message string) {
	bare := figure.Axis{Bare: true}
	scene.Add(barsFigure, figure.Figure{Cell: figure.Column(0, 1), X: bare, Y: bare, Message: message})
	scene.ReadAs(productReadout, v.Say("classification.language.probability"), i18n.Undefined)
	scene.ReadAs(sentenceLogLReadout, "log L", i18n.Undefined)
	scene.Read(perplexityReadout, i18n.Undefined)
}

// layerInUse is that of the model that scores and samples: the maximum-likelihood one, or the smoothed one.
func (v *view) layerInUse() lab.Layer {
	if v.alpha > 0 {
		return smoothedLayer
	}
	return ratiosLayer
}

// spell writes a token in full, with a name for what cannot be seen.
func (v *view) spell(token ngram.Token) string {
	switch {
	case token.Mark == ngram.Start:
		return v.Say("classification.language.start")
	case token.Mark == ngram.End:
		return v.Say("classification.language.end")
	case token.Text == "\t":
		return v.Say("classification.language.tab")
	case strings.TrimSpace(token.Text) == "":
		return v.Say("classification.language.space")
	}
	return token.Text
}

// name writes tokens for the screen, where a long one is cut short.
func (v *view) name(tokens ...ngram.Token) string {
	const longest = 14
	if len(tokens) == 0 {
		return v.Say("classification.language.anything")
	}
	names := make([]string, len(tokens))
	for i, token := range tokens {
		names[i] = v.spell(token)
		letters := []rune(names[i][:min(len(names[i]), 4*longest+4)])
		if len(letters) > longest {
			names[i] = string(letters[:longest-1]) + "…"
		}
	}
	return strings.Join(names, " ")
}

// quote puts a name between quotation marks, unless it is one mark such as ‹start›, which has its own.
func quote(name string) string {
	if strings.HasPrefix(name, "‹") && strings.HasSuffix(name, "›") {
		return name
	}
	return "“" + name + "”"
}

// picked returns the number of the context that the learner picked.
func (v *view) picked() int { return min(pickedContext.Int(v.State), v.model.Contexts()-1) }

func (v *view) contexts(cell figure.Cell) figure.Figure {
	return figure.Figure{
		Cell: cell, Title: v.Say("classification.language.contexts"), Tap: "context",
		Hint: v.Say("classification.language.pick"),
		Table: &figure.Table{
			Header: []string{v.Say("classification.language.context"), v.Say("classification.language.total")},
			Rows:   v.model.Contexts(), Marked: func(row int) bool { return row == v.picked() },
			Cell: func(row, column int) string {
				if column == 0 {
					return v.name(v.model.Context(row).Tokens...)
				}
				return i18n.Count(v.model.Context(row).Count)
			},
		},
	}
}
