package ngram

import "github.com/likelihoodlab/likelihoodlab/stats"

// Summary implements [stats.Fitted]. Each token is an observation, and each context of
// the text has a free probability for all but one token of the vocabulary.
func (m *Model) Summary() stats.Summary {
	return stats.Summary{
		LogLikelihood: m.LogLikelihood(),
		Parameters:    m.Contexts() * (m.Vocabulary() - 1),
		N:             float64(m.Tokens()),
	}
}

// Summary implements [stats.Fitted] for the last step.
func (t *Training) Summary() stats.Summary {
	summary := t.model.Summary()
	summary.LogLikelihood = t.LogLikelihood[t.Steps()]
	return summary
}
