package ngram

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
)

// TrainOptions control gradient descent.
type TrainOptions struct {
	// Rate is the learning rate. Up to 4 the loss never rises; beyond that it may.
	Rate float64
	// Steps is the number of steps to take.
	Steps int
}

const (
	maxRate  = 1e6
	maxSteps = 1_000_000
)

// Training is a run of gradient descent on a softmax next-token model.
//
// It keeps the loss of every step but no logits: contexts learn independently, so
// [Training.Next] repeats the run for the one context that is asked for.
type Training struct {
	// LogLikelihood is that of the text, at the start and after each step. It
	// approaches [Model.LogLikelihood] from below.
	LogLikelihood []float64
	// Stop is [stats.Diverged] if some step raised the loss, and otherwise
	// [stats.StepLimit]: a probability of 0 needs an infinite logit, so the run
	// nears the count table without arriving.
	Stop stats.Stop

	model *Model
	rate  float64
}

// Train fits the model P(token | context) = softmax(z[context])[token], which has
// a logit z for every context and every token of the vocabulary. All start at 0,
// and each step descends every context's mean cross-entropy:
//
//	z[context][token] −= rate × (P(token | context) − count/total).
//
// Tokens with equal counts in a context get equal gradients, and so keep equal
// logits. One logit is stored for each such group, the unseen tokens among them,
// which gives the numbers of the full table at a small part of its cost.
func (m *Model) Train(ctx context.Context, options TrainOptions) (*Training, error) {
	switch {
	case !(options.Rate > 0 && options.Rate <= maxRate):
		return nil, &stats.DomainError{Name: "rate", Value: options.Rate, Domain: fmt.Sprintf("(0, %g]", maxRate)}
	case options.Steps < 0 || options.Steps > maxSteps:
		return nil, &stats.DomainError{
			Name: "steps", Value: float64(options.Steps), Domain: fmt.Sprintf("[0, %d]", maxSteps),
		}
	}
	rows := m.distinctRows()
	t := &Training{model: m, rate: options.Rate, Stop: stats.StepLimit}
	sums := make([]float64, chunk.Count(len(rows)))
	for step := 0; step <= options.Steps; step++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		chunk.Each(len(rows), func(piece, lo, hi int) {
			sum := 0.0
			for _, row := range rows[lo:hi] {
				sum += row.weight * row.evaluate()
				row.descend(options.Rate)
			}
			sums[piece] = sum
		})
		logLikelihood := 0.0
		for _, sum := range sums {
			logLikelihood += sum
		}
		if step > 0 && logLikelihood < t.LogLikelihood[step-1]-1e-9*float64(m.total) {
			t.Stop = stats.Diverged
		}
		t.LogLikelihood = append(t.LogLikelihood, logLikelihood)
	}
	return t, nil
}

// Steps returns the number of steps taken.
func (t *Training) Steps() int { return len(t.LogLikelihood) - 1 }

// Loss returns the cross-entropy per token, −log L / tokens, after a step in [0, t.Steps()].
func (t *Training) Loss(step int) float64 { return -t.LogLikelihood[step] / float64(t.model.total) }

// Next returns the distribution of the token that follows history after the given
// number of steps, kept within [0, t.Steps()]. Its outcomes are the vocabulary, and
// Seen has the same order as from [Model.Next]. After a context that the text
// lacks, nothing is learnt and all tokens stay equally likely.
func (t *Training) Next(history []Token, step int) Distribution {
	m := t.model
	c := m.after(history)
	row := m.newRow(c)
	row.evaluate()
	for range min(step, t.Steps()) {
		row.descend(t.rate)
		row.evaluate()
	}
	byCount := map[int32]float64{}
	for _, g := range row.groups {
		byCount[g.count] = g.probability
	}
	return m.distribution(c, m.Vocabulary(), func(count int32) float64 { return byCount[count] })
}

// row holds the logits of one context.
type row struct {
	groups []group
	weight float64 // the tokens predicted by this row, and by those just like it
}

// group is the tokens that follow a context equally often.
type group struct {
	count, size                int32
	target, logit, probability float64 // of each token; target is count/total
}

func (m *Model) newRow(c contextCount) row {
	r := row{weight: float64(c.total)}
	for i, cell := range m.cells[c.first:c.end] {
		if i == 0 || cell.count != r.groups[len(r.groups)-1].count {
			r.groups = append(r.groups, group{count: cell.count, target: float64(cell.count) / float64(c.total)})
		}
		r.groups[len(r.groups)-1].size++
	}
	if unseen := int32(m.Vocabulary()) - (c.end - c.first); unseen > 0 {
		r.groups = append(r.groups, group{size: unseen})
	}
	return r
}

// distinctRows returns one row for each pattern of counts, since contexts with the
// same pattern learn alike. In real text most have a count of 1 and nothing else.
func (m *Model) distinctRows() []row {
	var (
		rows    []row
		pattern []byte
	)
	index := map[string]int{}
	for _, c := range m.contexts {
		pattern = pattern[:0]
		for _, cell := range m.cells[c.first:c.end] {
			pattern = binary.AppendUvarint(pattern, uint64(cell.count))
		}
		if i, known := index[string(pattern)]; known {
			rows[i].weight += float64(c.total)
			continue
		}
		index[string(pattern)] = len(rows)
		rows = append(rows, m.newRow(c))
	}
	return rows
}

// evaluate sets the probabilities from the logits, and returns the mean
// log-probability of the context's successors.
func (r row) evaluate() float64 {
	top := math.Inf(-1)
	for _, g := range r.groups {
		top = max(top, g.logit)
	}
	sum, mean := 0.0, 0.0
	for i := range r.groups {
		g := &r.groups[i]
		g.probability = math.Exp(g.logit - top)
		sum += float64(g.size) * g.probability
		mean += float64(g.size) * g.target * (g.logit - top)
	}
	for i := range r.groups {
		r.groups[i].probability /= sum
	}
	return mean - math.Log(sum)
}

// descend takes one step from the probabilities that evaluate left.
func (r row) descend(rate float64) {
	for i := range r.groups {
		g := &r.groups[i]
		g.logit -= rate * (g.probability - g.target)
	}
}
