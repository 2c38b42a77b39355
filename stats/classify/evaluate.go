package classify

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/fastmath"
)

// evaluation is the cost, −log L + λΣw²/2, at some weights.
type evaluation struct {
	weights             Weights
	logLikelihood, cost float64
	gradient, hessian   []float64 // of the cost, if asked for; the Hessian is square
}

// evaluate makes one pass over the points.
func (l *Logistic) evaluate(w Weights, derivatives bool) evaluation {
	l.mustHaveWeights(w)
	d, pieces := len(w), chunk.Count(len(l.class))
	size := 1
	if derivatives {
		size += d + d*d
	}
	// The gap keeps the sums of two cores out of one cache line.
	const gap = 8
	parts := split(make([]float64, pieces*(size+gap)), pieces)
	chunk.Each(len(l.class), func(piece, lo, hi int) {
		rows := min(blockRows, hi-lo)
		b := block{Logistic: l, columns: split(make([]float64, rows*(l.Classes()+2)), l.Classes()+2)}
		if derivatives {
			b.gradient, b.hessian = parts[piece][1:1+d], parts[piece][1+d:size]
		}
		for ; lo < hi; lo += rows {
			rows = min(rows, hi-lo)
			b.labels, b.inputs = l.class[lo:lo+rows], b.inputs[:0]
			for _, z := range l.z {
				b.inputs = append(b.inputs, z[lo:lo+rows])
			}
			for k, column := range b.columns {
				b.columns[k] = column[:rows]
			}
			if l.Classes() == 2 {
				parts[piece][0] += b.binary(w)
			} else {
				parts[piece][0] += b.multinomial(w)
			}
		}
	})
	sums := parts[0]
	for _, part := range parts[1:] {
		floats.Add(sums, part)
	}
	shrink := l.shrink(w)
	e := evaluation{weights: w, logLikelihood: -sums[0], cost: sums[0] + floats.Dot(w, shrink)/2}
	if !derivatives {
		return e
	}
	e.gradient, e.hessian = sums[1:1+d], sums[1+d:size]
	floats.Add(e.gradient, shrink)
	for k := 0; k < d && l.ridge > 0; k++ {
		unit := l.Zero()
		unit[k] = 1
		floats.Add(e.hessian[k*d:(k+1)*d], l.shrink(unit))
	}
	return e
}

// block works through some points column by column, and adds to the
// derivatives unless they are nil.
type block struct {
	*Logistic
	inputs            [][]float64
	labels            []int
	columns           [][]float64 // one a class, and two to spare
	gradient, hessian []float64
}

// binary returns −log L of the block for two classes.
func (b *block) binary(w Weights) float64 {
	class := b.labels
	score, odds := b.columns[0][:len(class)], b.columns[1][:len(class)]
	forward(b.columns[:1], w, b.inputs)
	for i, s := range score {
		odds[i] = -math.Abs(s)
	}
	fastmath.Exp(odds) // of the less probable class
	// −log q = log(1 + odds), plus |score| for a point on the wrong side. One logarithm
	// serves the whole block, through excess = Π(1 + odds) − 1 < 2²⁵⁶.
	var wrongSide, excess float64
	for i, s := range score {
		e, predicted := odds[i], 1-int(math.Float64bits(s)>>63)
		miss := float64(predicted - class[i])
		wrongSide += miss * s
		excess = excess*(1+e) + e
		larger := 1 / (1 + e)
		smaller := e * larger
		score[i] = miss - math.Copysign(smaller, s) // q₁ − class
		odds[i] = smaller * larger
	}
	if b.gradient != nil {
		backward(b.gradient, b.columns[:1], b.inputs)
		b.addCurvature(0, 1, odds)
	}
	return wrongSide + math.Log1p(excess)
}

// multinomial returns −log L of the block for any number of classes.
func (b *block) multinomial(w Weights) float64 {
	q, spare := b.columns[:b.Classes()], b.columns[b.Classes():][:1]
	clear(q[0])
	forward(q[1:], w, b.inputs)
	sum := softmaxColumns(q, b.labels)
	for k := 1; k < len(q) && b.gradient != nil; k++ {
		miss := spare[0]
		copy(miss, q[k])
		for i, own := range b.labels {
			if own == k {
				miss[i] = -rivals(q, own, i)
			}
		}
		backward(b.of(k, b.gradient), spare, b.inputs)
		for rival := range k {
			b.addCurvature(rival, k, floats.MulTo(spare[0], q[rival], q[k]))
		}
	}
	return sum
}

// addCurvature adds the part of the Hessian that comes from two classes, rival <
// class, with both = q(rival)·q(class): Σ both·aaᵀ, where a·w is the difference of their
// scores. Unlike the textbook's diag(q) − qqᵀ, this form has no cancellation.
func (b *block) addCurvature(rival, class int, both []float64) {
	d, width := len(b.gradient), b.width()
	own, other := (class-1)*width, (rival-1)*width
	add := func(j, k int, sum float64) {
		b.hessian[(own+j)*d+own+k] += sum
		if rival > 0 {
			b.hessian[(other+j)*d+other+k] += sum
			b.hessian[(own+j)*d+other+k] -= sum
			b.hessian[(other+j)*d+own+k] -= sum
		}
	}
	weighted := both
	for j := range width {
		if j == 0 {
			add(0, 0, floats.Sum(both))
		} else {
			weighted = b.columns[b.Classes()+1]
			z := b.inputs[j-1]
			for i, v := range both[:len(z)] {
				weighted[i] = v * z[i]
			}
		}
		for k := max(j, 1); k < width; k++ {
			sum := floats.Dot(weighted, b.inputs[k-1])
			add(j, k, sum)
			if k != j {
				add(k, j, sum)
			}
		}
	}
}
