package language

import (
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// countSheet lists every n-gram of the text.
func (v *view) countSheet() []table.Column {
	var terms []ngram.Term
	for number := range v.model.Contexts() {
		history := v.model.Context(number).Tokens
		next, _ := v.model.Next(history, v.alpha) // the slider keeps α valid
		for _, s := range next.Seen {
			terms = append(terms, ngram.Term{
				Context: history, Token: s.Token, Count: s.Count, Total: next.Total, Probability: s.Probability,
			})
		}
	}
	return v.termSheet(terms)
}

func (v *view) termSheet(terms []ngram.Term) []table.Column {
	var contexts, tokens []string
	var counts, totals, probabilities []float64
	for _, term := range terms {
		var words []string
		for _, token := range term.Context {
			words = append(words, v.spell(token))
		}
		contexts = append(contexts, strings.Join(words, " "))
		tokens = append(tokens, v.spell(term.Token))
		counts = append(counts, float64(term.Count))
		totals = append(totals, float64(term.Total))
		probabilities = append(probabilities, term.Probability)
	}
	return []table.Column{
		{Name: v.Say("classification.language.context"), Text: contexts},
		{Name: v.Say("classification.language.token"), Text: tokens},
		{Name: v.Say("classification.language.count"), Numbers: counts},
		{Name: v.Say("classification.language.total"), Numbers: totals},
		{Name: "P", Numbers: probabilities},
	}
}
