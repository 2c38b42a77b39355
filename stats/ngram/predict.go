package ngram

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// Context is a run of N−1 tokens that occurs in the text.
type Context struct {
	Tokens []Token
	Count  int // how often a token follows it
}

// Contexts returns the number of different contexts.
func (m *Model) Contexts() int { return len(m.contexts) }

// Context returns the context with the given number, which must be in
// [0, m.Contexts()). The most frequent is number 0.
func (m *Model) Context(number int) Context {
	c := m.contexts[number]
	tokens := make([]Token, 0, m.options.Order-1)
	for _, id := range m.before(c.at) {
		tokens = append(tokens, m.tokens[id])
	}
	return Context{Tokens: tokens, Count: int(c.total)}
}

// find returns the counts of a context, which are zero if the text lacks it.
func (m *Model) find(ids []int32) contextCount {
	i, found := slices.BinarySearchFunc(m.byTokens, ids, func(number int32, ids []int32) int {
		return slices.Compare(m.before(m.contexts[number].at), ids)
	})
	if !found {
		return contextCount{}
	}
	return m.contexts[m.byTokens[i]]
}

// after returns the counts of the context that ends a sentence's first tokens.
func (m *Model) after(history []Token) contextCount {
	ids := slices.Repeat([]int32{startID}, m.options.Order-1)
	for back := 1; back <= min(len(ids), len(history)); back++ {
		ids[len(ids)-back] = m.id(history[len(history)-back])
	}
	return m.find(ids)
}

// Successor is a token that follows a context in the text.
type Successor struct {
	Token       Token
	Count       int
	Probability float64
}

// Distribution gives the probability of every token after one context:
//
//	Σ Seen[i].Probability + Unseen × UnseenProbability = 1,
//
// except that all are 0 after a context that the text lacks, without smoothing.
type Distribution struct {
	Total             int         // how often the context occurs
	Seen              []Successor // the most frequent first
	Unseen            int         // the number of other outcomes
	UnseenProbability float64     // of each
}

// outcomes is V + 1: the vocabulary, and one outcome for all tokens outside it.
func (m *Model) outcomes() int { return m.Vocabulary() + 1 }

// probability is (count + α) / (total + α(V+1)), and 0 for 0/0.
func (m *Model) probability(count, total int32, alpha float64) float64 {
	if count == 0 && alpha == 0 {
		return 0
	}
	return (float64(count) + alpha) / (float64(total) + alpha*float64(m.outcomes()))
}

func checkAlpha(alpha float64) error {
	if alpha >= 0 && alpha <= 1e100 {
		return nil
	}
	return &stats.DomainError{Name: "alpha", Value: alpha, Domain: "[0, 1e100]"}
}

// Next returns the distribution of the token that follows history, with add-α
// smoothing:
//
//	P(token | context) = (count + α) / (total + α(V+1)).
//
// The V+1 outcomes are the vocabulary and one more, which stands for any token
// outside it. α = 0 gives count ÷ total, and α = 1 is Laplace's rule. Only the last
// N−1 tokens of history matter, and a shorter one is the start of a sentence.
func (m *Model) Next(history []Token, alpha float64) (Distribution, error) {
	if err := checkAlpha(alpha); err != nil {
		return Distribution{}, err
	}
	c := m.after(history)
	return m.distribution(c, m.outcomes(), func(count int32) float64 {
		return m.probability(count, c.total, alpha)
	}), nil
}

// distribution lists a context's successors, given the probability of each count.
func (m *Model) distribution(c contextCount, outcomes int, probability func(count int32) float64) Distribution {
	cells := m.cells[c.first:c.end]
	d := Distribution{Total: int(c.total), Seen: make([]Successor, len(cells)), Unseen: outcomes - len(cells)}
	for i, cell := range cells {
		d.Seen[i] = Successor{Token: m.tokens[cell.id], Count: int(cell.count), Probability: probability(cell.count)}
	}
	if d.Unseen > 0 {
		d.UnseenProbability = probability(0)
	}
	return d
}

// Term is one token's part in a score.
type Term struct {
	Context     []Token
	Token       Token
	Count       int // of the token after the context
	Total       int // of the context
	Probability float64
	Unknown     bool // the token is outside the vocabulary
}

// Score is the likelihood of a text, token by token.
type Score struct {
	Terms         []Term  // with each sentence's end mark
	LogLikelihood float64 // −Inf if a term has probability 0
	Perplexity    float64 // then +Inf
}

// Score returns the probability of each token of a text, smoothed as by
// [Model.Next]. Without smoothing, a token after a context that the model lacks
// has probability 0; the sentence is then already impossible at an earlier token.
// A text without a sentence gives a [stats.TooFewError].
func (m *Model) Score(text string, alpha float64) (Score, error) {
	if err := checkAlpha(alpha); err != nil {
		return Score{}, err
	}
	var score Score
	width := m.options.Order - 1
	for sentence := range sentences(text) {
		tokens := slices.Repeat([]Token{{Mark: Start}}, width)
		for token := range m.options.Unit.split(sentence) {
			tokens = append(tokens, Token{Text: token})
		}
		tokens = append(tokens, Token{Mark: End})
		for i := width; i < len(tokens); i++ {
			term := m.term(tokens[i-width:i:i], tokens[i], alpha)
			score.Terms = append(score.Terms, term)
			score.LogLikelihood += math.Log(term.Probability)
		}
	}
	if len(score.Terms) == 0 {
		return Score{}, &stats.TooFewError{Have: 0, Need: 1}
	}
	score.Perplexity = perplexity(score.LogLikelihood, len(score.Terms))
	return score, nil
}

func (m *Model) term(history []Token, token Token, alpha float64) Term {
	c, id, count := m.after(history), m.id(token), int32(0)
	cells := m.cells[c.first:c.end]
	if i := slices.IndexFunc(cells, func(cell cell) bool { return cell.id == id }); i >= 0 {
		count = cells[i].count
	}
	return Term{
		Context: history, Token: token, Count: int(count), Total: int(c.total),
		Probability: m.probability(count, c.total, alpha), Unknown: id == unknownID,
	}
}
