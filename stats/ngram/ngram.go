// Package ngram fits language models that predict each token from the N−1 tokens
// before it.
//
// The maximum-likelihood estimate of such a model is a table of counts,
//
//	P(token | context) = count(context, token) / count(context),
//
// which is the coin's k/n once for every context. [Count] builds the table, and
// [Model.Train] reaches the same probabilities by gradient descent on a softmax.
//
// Each line of a text that is not blank is a sentence. It has N−1 start marks
// before it, which are only ever context, and one end mark, which is predicted and
// counted like any token. Only the n-grams that occur are stored, so memory
// follows the text and not the square of its vocabulary.
package ngram

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// MaxOrder is the greatest N.
const MaxOrder = 10

// Options choose the model.
type Options struct {
	Order int // N, from 1 to MaxOrder
	Unit  Unit
}

// Model holds the counts of a text's n-grams. It never changes, so goroutines may share it.
//
// Its contexts are numbered from 0, the most frequent first, and in a tie the one
// that the text has first.
type Model struct {
	options   Options
	tokens    []Token // by ID, in the order of first appearance
	ids       map[string]int32
	stream    []int32 // the text as IDs, with the marks
	sentences int
	total     int

	contexts []contextCount // by number
	cells    []cell         // each context's successors, the most frequent first
	byTokens []int32        // the numbers of the contexts, sorted by their IDs
}

// The IDs of the marks, and of a token that the text does not have.
const (
	unknownID int32 = iota - 1
	startID
	endID
)

type contextCount struct {
	at         int32 // where in the stream the first token after it is
	total      int32
	first, end int32 // its range of cells
}

type cell struct{ id, count int32 }

// checkEvery is the number of tokens between two looks at the context.
const checkEvery = 1 << 14

// Count fits a model to a text. Tokens are compared byte for byte, so letter case
// matters, and the caller should compose the text (NFC) first. A text without a
// sentence gives a [stats.TooFewError].
func Count(ctx context.Context, text string, options Options) (*Model, error) {
	switch {
	case options.Order < 1 || options.Order > MaxOrder:
		return nil, &stats.DomainError{
			Name: "order", Value: float64(options.Order), Domain: fmt.Sprintf("[1, %d]", MaxOrder),
		}
	case options.Unit != Word && options.Unit != Character:
		return nil, &stats.DomainError{Name: "unit", Value: float64(options.Unit), Domain: "{0, 1}"}
	case len(text) > maxText:
		return nil, &stats.DomainError{
			Name: "bytes", Value: float64(len(text)), Domain: fmt.Sprintf("[0, %d]", maxText),
		}
	}
	m := &Model{options: options, tokens: []Token{{Mark: Start}, {Mark: End}}, ids: map[string]int32{}}
	positions, err := m.encode(ctx, text)
	if err != nil {
		return nil, err
	}
	m.total = len(positions)
	if m.total == 0 {
		return nil, &stats.TooFewError{Have: 0, Need: 1}
	}
	positions, err = m.sortByNGram(ctx, positions)
	if err != nil {
		return nil, err
	}
	if err := m.tally(ctx, positions); err != nil {
		return nil, err
	}
	return m, nil
}

// maxText keeps every position in the stream within an int32.
const maxText = math.MaxInt32 / (MaxOrder + 1)

// encode fills the stream, and returns the positions in it that are predicted.
func (m *Model) encode(ctx context.Context, text string) (positions []int32, err error) {
	// push adds a token, and now and then looks for a cancellation.
	push := func(id int32) error {
		positions = append(positions, int32(len(m.stream)))
		m.stream = append(m.stream, id)
		if len(positions)%checkEvery == 1 {
			return ctx.Err()
		}
		return nil
	}
	for sentence := range sentences(text) {
		m.sentences++
		for range m.options.Order - 1 {
			m.stream = append(m.stream, startID)
		}
		for token := range m.options.Unit.split(sentence) {
			id, known := m.ids[token]
			if !known {
				id, token = int32(len(m.tokens)), strings.Clone(token)
				m.ids[token], m.tokens = id, append(m.tokens, Token{Text: token})
			}
			if err := push(id); err != nil {
				return nil, err
			}
		}
		if err := push(endID); err != nil {
			return nil, err
		}
	}
	return positions, nil
}

// sortByNGram sorts positions by the n-gram that ends at each, with one stable
// counting sort for each of its tokens, from the last to the first.
func (m *Model) sortByNGram(ctx context.Context, positions []int32) ([]int32, error) {
	sorted, next := make([]int32, len(positions)), make([]int32, len(m.tokens)+1)
	for back := range int32(m.options.Order) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		clear(next)
		for _, at := range positions {
			next[m.stream[at-back]+1]++
		}
		for id := 1; id < len(next); id++ {
			next[id] += next[id-1]
		}
		for _, at := range positions {
			id := m.stream[at-back]
			sorted[next[id]] = at
			next[id]++
		}
		positions, sorted = sorted, positions
	}
	return positions, nil
}

// before returns the context of a position in the stream.
func (m *Model) before(at int32) []int32 { return m.stream[int(at)-m.options.Order+1 : at] }

// tally counts the runs among sorted positions, and numbers the contexts.
func (m *Model) tally(ctx context.Context, positions []int32) error {
	var found []contextCount
	for i, at := range positions {
		if i%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		fresh := i == 0 || !slices.Equal(m.before(at), m.before(positions[i-1]))
		if fresh {
			found = append(found, contextCount{at: at, first: int32(len(m.cells))})
		}
		if fresh || m.stream[at] != m.cells[len(m.cells)-1].id {
			m.cells = append(m.cells, cell{id: m.stream[at]})
		}
		m.cells[len(m.cells)-1].count++
		c := &found[len(found)-1]
		c.at, c.total, c.end = min(c.at, at), c.total+1, int32(len(m.cells))
	}

	type ranked struct{ total, at, index int32 }
	ranking := make([]ranked, len(found))
	for i, c := range found {
		ranking[i] = ranked{c.total, c.at, int32(i)}
		slices.SortFunc(m.cells[c.first:c.end], func(a, b cell) int {
			return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.id, b.id))
		})
	}
	slices.SortFunc(ranking, func(a, b ranked) int {
		if a.total != b.total {
			return int(b.total - a.total)
		}
		return int(a.at - b.at)
	})
	m.contexts, m.byTokens = make([]contextCount, len(found)), make([]int32, len(found))
	for number, r := range ranking {
		m.contexts[number], m.byTokens[r.index] = found[r.index], int32(number)
	}
	return ctx.Err()
}

// Options returns the order and the unit.
func (m *Model) Options() Options { return m.options }

// Sentences returns the number of sentences in the text.
func (m *Model) Sentences() int { return m.sentences }

// Tokens returns the number of tokens predicted: those of the text, and one end
// mark for each sentence.
func (m *Model) Tokens() int { return m.total }

// Vocabulary returns V, the number of different tokens that can be predicted:
// those of the text, and the end mark.
func (m *Model) Vocabulary() int { return len(m.tokens) - 1 }

// LogLikelihood returns the text's log-likelihood at its maximum, Σ c ln(c/total)
// over the counts c.
func (m *Model) LogLikelihood() float64 {
	sum := 0.0
	for _, c := range m.contexts {
		for _, cell := range m.cells[c.first:c.end] {
			sum += float64(cell.count) * math.Log(float64(cell.count)/float64(c.total))
		}
	}
	return sum
}

// Perplexity returns exp(−log L / tokens), the number of equally likely tokens
// that would be as hard to predict.
func (m *Model) Perplexity() float64 { return perplexity(m.LogLikelihood(), m.total) }

func perplexity(logLikelihood float64, tokens int) float64 {
	return math.Exp(-logLikelihood / float64(tokens))
}
