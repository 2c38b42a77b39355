package classify

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
)

// batch holds standardised points, and room to pass them through a network.
type batch struct {
	*layout
	z      [][]float64
	class  []int
	pieces []workspace
}

// workspace holds the columns of one block of points, and the sums of one piece.
type workspace struct {
	inputs, units, scores, blame [][]float64
	gradient                     []float64
	loss                         float64
}

func (l *layout) newBatch(data Data) (*batch, error) {
	if _, err := data.count(l.classes); err != nil {
		return nil, err
	}
	if len(data.Class) == 0 {
		return nil, &stats.TooFewError{Have: 0, Need: 1}
	}
	if len(data.X) != len(l.features) {
		return nil, stats.ErrShape
	}
	b := &batch{l, standardise(data.X, l.features), data.Class, make([]workspace, chunk.Count(len(data.Class)))}
	for _, z := range b.z {
		if !(floats.Norm(z, 1) < math.Sqrt(math.MaxFloat64)) {
			return nil, stats.ErrNotFinite
		}
	}
	for k := range b.pieces {
		count := 2*l.hidden + l.classes
		columns := split(make([]float64, count*blockRows), count)
		b.pieces[k] = workspace{
			inputs: make([][]float64, len(b.z)),
			units:  columns[:l.hidden], blame: columns[l.hidden : 2*l.hidden], scores: columns[2*l.hidden:],
		}
	}
	return b, nil
}

// crossEntropy returns the mean of −log q, and sets gradient to its gradient unless nil.
func (b *batch) crossEntropy(weights, gradient []float64) float64 {
	chunk.Each(len(b.class), func(piece, lo, hi int) {
		w := &b.pieces[piece]
		w.loss, w.gradient = 0, append(w.gradient[:0], make([]float64, len(gradient))...)
		for ; lo < hi; lo += blockRows {
			b.pass(w, weights, lo, min(blockRows, hi-lo))
		}
	})
	clear(gradient)
	loss, share := 0.0, 1/float64(len(b.class))
	for _, w := range b.pieces {
		loss += w.loss
		floats.AddScaled(gradient, share, w.gradient)
	}
	return loss * share
}

// pass sends a block of points forward through the network, and their errors back.
func (b *batch) pass(w *workspace, weights []float64, lo, rows int) {
	for j, z := range b.z {
		w.inputs[j] = z[lo : lo+rows]
	}
	for _, columns := range [][][]float64{w.units, w.scores, w.blame} {
		for k := range columns {
			columns[k] = columns[k][:rows]
		}
	}
	hidden, output := b.layers(weights)
	last := w.inputs
	if b.hidden > 0 {
		forward(w.units, hidden, w.inputs)
		for _, unit := range w.units {
			tanh(unit)
		}
		last = w.units
	}
	forward(w.scores, output, last)
	class := b.class[lo : lo+rows]
	w.loss += softmaxColumns(w.scores, class)
	if len(w.gradient) == 0 {
		return
	}
	for i, own := range class {
		w.scores[own][i]-- // the slope of −log q by a score is q, less 1 for the own class
	}
	hiddenGradient, outputGradient := b.layers(w.gradient)
	backward(outputGradient, w.scores, last)
	for h, blame := range w.blame {
		clear(blame)
		for k, miss := range w.scores {
			floats.AddScaled(blame, output[k*(b.hidden+1)+h+1], miss)
		}
		for i, unit := range w.units[h] {
			blame[i] *= 1 - unit*unit
		}
	}
	backward(hiddenGradient, w.blame, w.inputs)
}
