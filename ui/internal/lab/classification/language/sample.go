package language

import (
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// drawSentences returns a few new sentences, and the number of tokens in them all.
func (v *view) drawSentences() (sentences [][]ngram.Token, total int) {
	longest := 12
	if v.options.Unit == ngram.Character {
		longest = 60
	}
	for i := range uint64(8) {
		tokens, _ := v.model.Sample(v.Random(i), v.alpha, longest) // the slider keeps α valid
		sentences = append(sentences, tokens)
		total += len(tokens)
	}
	return sentences, total
}

// write returns the first tokens of the sentences as text, and the last sentence as far as it is written.
func (v *view) write(sentences [][]ngram.Token, tokens int) (prose string, current []ngram.Token) {
	var lines []string
	for i := 0; tokens > 0; i++ {
		current = sentences[i][:min(tokens, len(sentences[i]))]
		tokens -= len(current)
		line := v.options.Unit.Join(current)
		switch {
		case current[len(current)-1].Mark != ngram.End:
			line += " …"
		case line == "":
			line = v.Say("classification.language.end")
		}
		lines = append(lines, "• "+line)
	}
	return strings.Join(lines, "\n"), current
}

// showSample writes new sentences. Step t has drawn tokens 0 to t.
func (v *view) showSample(scene *lab.Scene) {
	sentences, total := v.drawSentences()
	drawn := v.Moment(total-1).To + 1
	prose, current := v.write(sentences, drawn)
	padded := append(slices.Repeat([]ngram.Token{{Mark: ngram.Start}}, v.options.Order-1), current...)
	history, latest := padded[len(padded)-v.options.Order:len(padded)-1], padded[len(padded)-1]
	bars := v.newBars(history, &latest)
	scene.Add(writtenFigure, figure.Figure{
		Cell: figure.Column(0, 0.52), Prose: prose,
		Title: v.Say("classification.language.written"), Hint: v.Say("classification.language.sample_hint"),
	})
	scene.Add(barsFigure, bars.inUse(figure.Column(0.52, 1)))
	scene.Steps.Last = total - 1
	scene.Steps.Caption = v.Say("classification.language.token_step", "step", drawn, "last", total)

	probability := bars.probabilities(bars.next)[bars.marked]
	scene.Record(drawnFact, float64(drawn))
	scene.Record(probabilityFact, probability)
	scene.Read(latestReadout, v.name(latest))
	scene.Read(probabilityReadout, i18n.Compact(probability))
	scene.Read(textPerplexityReadout, i18n.Number(v.perplexity))
	if v.alpha > 0 {
		scene.Tell(v.Say("classification.language.sampling_smoothed"))
	} else {
		scene.Tell(v.Say("classification.language.sampling"))
	}
}
