package classification

import (
	"context"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// corpus is everything that the counts depend on.
type corpus struct {
	text    string
	options ngram.Options
}

func corpusOf(s lab.State) corpus {
	return corpus{languageText.Get(s), ngram.Options{Order: languageOrder.Int(s), Unit: ngram.Unit(languageUnit.Index(s))}}
}

// long reports whether work on the whole text is too slow to wait for.
func (c corpus) long() bool { return len(c.text) > 50_000 }

// countedText is a text as it was counted. The model is nil if it has no sentence.
type countedText struct {
	composed         string
	model            *ngram.Model
	logL, perplexity float64
}

func (c corpus) count(ctx context.Context, _ func(countedText)) countedText {
	counted := countedText{composed: norm.NFC.String(c.text)}
	if model, err := ngram.Count(ctx, counted.composed, c.options); err == nil {
		counted.model, counted.logL, counted.perplexity = model, model.LogLikelihood(), model.Perplexity()
	}
	return counted
}

type languageView struct {
	*lab.Run
	corpus
	countedText
	scene *lab.Scene
	alpha float64
}

func showLanguage(r *lab.Run) (scene lab.Scene) {
	v := languageView{Run: r, corpus: corpusOf(r.State), scene: &scene, alpha: languageAlpha.Get(r.State)}
	scene.Steps = &lab.Steps{Caption: i18n.Undefined, Pace: 500 * time.Millisecond}
	var done bool
	if v.countedText, done = lab.BackgroundIf(v.long(), r, "counts", v.corpus, v.count); !done {
		v.showNothing(v.Say("lab.working"))
		scene.Tell(v.Say("classification.language.counting"))
		return scene
	}
	if v.model == nil {
		v.showNothing(v.Say("classification.language.no_text"))
		scene.Warn(v.Say("classification.language.empty"))
		return scene
	}
	scene.Fact("tokens", float64(v.model.Tokens()))
	scene.Fact("vocabulary", float64(v.model.Vocabulary()))
	scene.Fact("contexts", float64(v.model.Contexts()))
	scene.Fact("log_likelihood", v.logL)
	scene.Fact("perplexity", v.perplexity)
	scene.Data = v.countSheet
	switch languageShow.Get(r.State) {
	case "counts":
		v.showCounts()
	case "score":
		v.showScore()
	case "descent":
		v.showDescent()
	default:
		v.showSample()
	}
	return scene
}

// showNothing fills the board with a message.
func (v *languageView) showNothing(message string) {
	v.scene.Figures = []figure.Figure{{Cell: figure.Column(0, 1), X: figure.Axis{Bare: true}, Y: figure.Axis{Bare: true}, Message: message}}
	for _, label := range []string{"classification.language.probability", "lab.log_likelihood", "classification.language.perplexity"} {
		v.scene.OldRead(v.Say(label), i18n.Undefined, figure.Fit)
	}
}

// role is the colour of the model in use: the maximum-likelihood one, or the smoothed one.
func (v *languageView) role() figure.Role {
	if v.alpha > 0 {
		return figure.Third
	}
	return figure.Fit
}

// spell writes a token in full, with a name for what cannot be seen.
func (v *languageView) spell(token ngram.Token) string {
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
func (v *languageView) name(tokens ...ngram.Token) string {
	const longest = 14
	if len(tokens) == 0 {
		return v.Say("classification.language.anything")
	}
	names := make([]string, len(tokens))
	for i, token := range tokens {
		names[i] = v.spell(token)
		if letters := []rune(names[i][:min(len(names[i]), 4*longest+4)]); len(letters) > longest {
			names[i] = string(letters[:longest-1]) + "…"
		}
	}
	return strings.Join(names, " ")
}

// picked returns the number of the context that the learner picked.
func (v *languageView) picked() int { return min(languageContext.Int(v.State), v.model.Contexts()-1) }

func (v *languageView) contexts(cell figure.Cell) figure.Figure {
	return figure.Figure{
		Cell: cell, Title: v.Say("classification.language.contexts"), Tap: "context",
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

// showCounts tallies what follows the picked context. Step t has read its first t
// occurrences, and the last step has read them all.
func (v *languageView) showCounts() {
	const mostSteps = 200
	picked := v.model.Context(v.picked())
	key := struct {
		model   *ngram.Model
		context int
	}{v.model, v.picked()}
	last := min(picked.Count, mostSteps)
	moment, bars := v.Moment(last), v.newBars(picked.Tokens, nil)
	// tally returns each bar's count at a step, and marks the latest token's bar.
	tally := func(step int) (counts []int, total int) {
		if bars.marked = -1; step == last {
			return bars.counts(), picked.Count
		}
		counts = make([]int, len(bars.rows))
		followers := lab.Memo(v.Run, "followers", key, func() []ngram.Token { return v.options.Unit.Followers(v.composed, picked.Tokens, last) })
		for _, token := range followers[:step] {
			bars.marked = bars.rowOf(token)
			counts[bars.marked]++
		}
		return counts, step
	}
	before := ratios(tally(moment.From))
	counts, total := tally(moment.To)
	f := bars.frame(figure.Column(0.34, 1))
	after, smoothed := ratios(counts, total), bars.probabilities(bars.next)
	bars.zoom(&f, before, after, moment.Share, smoothed)
	bars.draw(&f, figure.Mix(before, after, moment.Share), figure.Fit, v.Say("classification.language.ratio"), func(row int) string { return fraction(counts[row], total) })
	if v.alpha > 0 {
		bars.compare(&f, smoothed, figure.Third, v.Say("classification.language.smoothed"))
	}
	contexts := v.contexts(figure.Column(0, 0.34))
	contexts.Hint = v.Say("classification.language.pick")
	v.scene.Figures = []figure.Figure{contexts, f}
	v.scene.Steps.Last, v.scene.Steps.Caption = last, v.Say("classification.language.occurrence", "step", total, "last", picked.Count)

	v.scene.Fact("total", float64(total))
	v.scene.Fact("count", float64(counts[0]))
	v.scene.Fact("probability", bars.next.Seen[0].Probability)
	v.scene.Fact("unseen_probability", bars.next.UnseenProbability)
	v.scene.OldRead(v.Say("classification.language.tokens"), i18n.Count(v.model.Tokens()), figure.Data)
	v.scene.OldRead(v.Say("classification.language.vocabulary"), i18n.Count(v.model.Vocabulary()), figure.Data)
	v.scene.OldRead(v.Say("classification.language.best_log_likelihood"), i18n.Precise(v.logL), figure.Fit)
	v.scene.OldRead(v.Say("classification.language.text_perplexity"), i18n.Number(v.perplexity), figure.Fit)
	switch name := v.name(picked.Tokens...); {
	case total == 0:
		v.scene.Tell(v.Say("classification.language.uncounted"))
	case v.alpha > 0:
		v.scene.Tell(v.Say("classification.language.smoothing", "outcomes", v.model.Vocabulary()+1, "p", bars.next.UnseenProbability))
	case v.options.Order == 1:
		v.scene.Tell(v.Say("classification.language.unigram", "token", bars.rows[0].name, "k", counts[0], "n", total))
	default:
		v.scene.Tell(v.Say("classification.language.counted", "context", name, "token", bars.rows[0].name, "k", counts[0], "n", total, "p", i18n.Fixed(float64(counts[0])/float64(total), 3)))
	}
}

// ratios returns each count ÷ total, or no bars at all while nothing is counted.
func ratios(counts []int, total int) []float64 {
	shares := make([]float64, len(counts))
	for i, count := range counts {
		shares[i] = float64(count) / float64(max(total, 1))
	}
	return shares
}

func fraction(count, total int) string { return i18n.Count(count) + " / " + i18n.Count(total) }

// countSheet lists every n-gram of the text.
func (v *languageView) countSheet() []table.Column {
	var terms []ngram.Term
	for number := range v.model.Contexts() {
		history := v.model.Context(number).Tokens
		next, _ := v.model.Next(history, v.alpha) // the slider keeps α valid
		for _, s := range next.Seen {
			terms = append(terms, ngram.Term{Context: history, Token: s.Token, Count: s.Count, Total: next.Total, Probability: s.Probability})
		}
	}
	return v.termSheet(terms)
}

func (v *languageView) termSheet(terms []ngram.Term) []table.Column {
	sheet := []table.Column{
		{Name: v.Say("classification.language.context")}, {Name: v.Say("classification.language.token")},
		{Name: v.Say("classification.language.count")}, {Name: v.Say("classification.language.total")}, {Name: "P"},
	}
	for _, term := range terms {
		var words []string
		for _, token := range term.Context {
			words = append(words, v.spell(token))
		}
		sheet[0].Text, sheet[1].Text = append(sheet[0].Text, strings.Join(words, " ")), append(sheet[1].Text, v.spell(term.Token))
		for j, number := range []float64{float64(term.Count), float64(term.Total), term.Probability} {
			sheet[2+j].Numbers = append(sheet[2+j].Numbers, number)
		}
	}
	return sheet
}
