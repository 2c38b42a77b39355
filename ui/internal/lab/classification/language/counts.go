package language

import (
	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// mostCountSteps is the most occurrences that the player reads one by one.
const mostCountSteps = 200

// tally is the count of each bar after some occurrences of a context.
type tally struct {
	counts []int
	total  int
	// latest is the bar of the token that was read last, or −1.
	latest int
}

// ratios returns each count ÷ total, or no bars at all while nothing is counted.
func (t tally) ratios() []float64 {
	shares := make([]float64, len(t.counts))
	for i, count := range t.counts {
		shares[i] = float64(count) / float64(max(t.total, 1))
	}
	return shares
}

func wholeTally(bars *tokenBars) tally { return tally{bars.counts(), bars.next.Total, -1} }

// tallyAt has read the first occurrences of the picked context. The last step has read them all.
func (v *view) tallyAt(bars *tokenBars, step, last int) tally {
	if step == last {
		return wholeTally(bars)
	}
	followers := lab.Memo(v.Run, "followers", [2]any{v.model, v.picked()}, func() []ngram.Token {
		return v.options.Unit.Followers(v.composed, bars.history, last)
	})
	t := tally{counts: make([]int, len(bars.rows)), total: step, latest: -1}
	for _, token := range followers[:step] {
		t.latest = bars.rowOf(token)
		t.counts[t.latest]++
	}
	return t
}

// showCounts tallies what follows the picked context.
func (v *view) showCounts(scene *lab.Scene) {
	picked := v.model.Context(v.picked())
	last := min(picked.Count, mostCountSteps)
	moment, bars := v.Moment(last), v.newBars(picked.Tokens, nil)
	before, now := v.tallyAt(bars, moment.From, last), v.tallyAt(bars, moment.To, last)
	bars.marked = now.latest

	f, smoothed := bars.frame(figure.Column(0.34, 1)), bars.probabilities(bars.next)
	bars.zoom(&f, before.ratios(), now.ratios(), moment.Share, smoothed)
	lengths := figure.Mix(before.ratios(), now.ratios(), moment.Share)
	bars.draw(&f, ratiosLayer, lengths, func(row int) string { return fraction(now.counts[row], now.total) })
	if v.alpha > 0 {
		bars.compare(&f, smoothedLayer, smoothed)
	}
	scene.Add(contextsFigure, v.contexts(figure.Column(0, 0.34)))
	scene.Add(barsFigure, f)
	scene.Steps.Last = last
	scene.Steps.Caption = v.Say("classification.language.occurrence", "step", now.total, "last", picked.Count)

	scene.Record(totalFact, float64(now.total))
	scene.Record(countFact, float64(now.counts[0]))
	scene.Record(probabilityFact, bars.next.Seen[0].Probability)
	scene.Record(unseenProbabilityFact, bars.next.UnseenProbability)
	scene.Read(tokensReadout, i18n.Count(v.model.Tokens()))
	scene.Read(vocabularyReadout, i18n.Count(v.model.Vocabulary()))
	scene.Read(textLogLReadout, i18n.LogLikelihood(v.logL))
	scene.Read(textPerplexityReadout, i18n.Number(v.perplexity))
	scene.Tell(v.describeTally(bars, now))
}

func (v *view) describeTally(bars *tokenBars, t tally) string {
	token, k := quote(bars.rows[0].name), t.counts[0]
	switch {
	case t.total == 0:
		return v.Say("classification.language.uncounted")
	case v.alpha > 0:
		return v.Say("classification.language.smoothing",
			"outcomes", v.model.Vocabulary()+1, "p", bars.next.UnseenProbability)
	case v.options.Order == 1:
		return v.Say("classification.language.unigram", "token", token, "k", k, "n", t.total)
	}
	return v.Say("classification.language.counted",
		"context", quote(v.name(bars.history...)), "token", token,
		"k", k, "n", t.total, "p", i18n.Fixed(t.ratios()[0], 3))
}

func fraction(count, total int) string { return i18n.Count(count) + " / " + i18n.Count(total) }
