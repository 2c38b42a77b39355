package classify

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/fastmath"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// The limits of a [Network].
const (
	MaxHidden  = 16
	MaxClasses = 5
)

// Network is a softmax over the classes, fed by one layer of tanh units or, if there
// are none, by the standardised features themselves. It never changes.
type Network struct {
	*layout
	// For each hidden unit and then each class: a bias, and one weight an input.
	weights []float64
}

type layout struct {
	features        []standard.Column
	hidden, classes int
}

// layers cuts weights, or their gradient, into those of the hidden units and the classes.
func (l *layout) layers(weights []float64) (hidden, output []float64) {
	cut := l.hidden * (len(l.features) + 1)
	return weights[:cut], weights[cut:]
}

// start returns a network whose hidden units cut through the data at random, and which
// prefers no class.
func (l *layout) start(seed uint64) Network {
	inputs := len(l.features)
	size := l.classes * (inputs + 1)
	if l.hidden > 0 {
		size = l.hidden*(inputs+1) + l.classes*(l.hidden+1)
	}
	n := Network{l, make([]float64, size)}
	random := rand.New(rand.NewPCG(seed, 0x6e6574))
	hidden, _ := l.layers(n.weights)
	for k := range hidden {
		hidden[k] = random.NormFloat64()
	}
	return n
}

// Classes returns the number of classes.
func (n Network) Classes() int { return n.classes }

// Size returns the number of weights, biases included.
func (n Network) Size() int { return len(n.weights) }

// Layers returns a copy of the weights: those of the hidden layer, if there is one, and
// then those of the classes. Each unit has a bias and then one weight an input. The
// first layer's inputs are the standardised features.
func (n Network) Layers() [][][]float64 {
	hidden, output := n.layers(slices.Clone(n.weights))
	classes := slices.Collect(slices.Chunk(output, len(output)/n.classes))
	if n.hidden == 0 {
		return [][][]float64{classes}
	}
	return [][][]float64{slices.Collect(slices.Chunk(hidden, len(n.features)+1)), classes}
}

// Probabilities returns the probability of each class at the point x, in the data's
// units. It writes them into dst, and allocates only if dst is too small. It panics
// unless x has one value of each feature.
func (n Network) Probabilities(dst []float64, x ...float64) []float64 {
	standard.MustHave("features", len(x), len(n.features))
	hidden, output := n.layers(n.weights)
	dst = slices.Grow(dst[:0], n.classes)[:n.classes]
	if n.hidden == 0 {
		n.feed(dst, output, x)
	} else {
		var buffer [MaxHidden]float64
		units := buffer[:n.hidden]
		n.feed(units, hidden, x)
		tanh(units)
		for k := range dst {
			w := output[k*(n.hidden+1):][:n.hidden+1]
			sum := w[0]
			for h, unit := range units {
				sum += w[h+1] * unit
			}
			dst[k] = sum
		}
	}
	softmax(dst, 0)
	return dst
}

// feed sets sums to what the first layer's weights make of the point x.
func (l *layout) feed(sums, weights, x []float64) {
	width := len(l.features) + 1
	for k := range sums {
		sums[k] = weights[k*width]
	}
	for j, feature := range l.features {
		z := feature.Z(x[j])
		for k := range sums {
			sums[k] += weights[k*width+j+1] * z
		}
	}
}

// tanh replaces each value v by 1 − 2/(e²ᵛ + 1).
func tanh(values []float64) {
	for i := range values {
		values[i] *= 2
	}
	fastmath.Exp(values)
	for i, e := range values {
		values[i] = 1 - 2/(e+1)
	}
}

// CrossEntropy returns the mean of −log q over any labelled points.
func (n Network) CrossEntropy(data Data) (float64, error) {
	b, err := n.newBatch(data)
	if err != nil {
		return 0, err
	}
	return b.crossEntropy(n.weights, nil), nil
}

// Accuracy returns the share of the points whose own class is the most probable.
func (n Network) Accuracy(data Data) (float64, error) {
	if _, err := n.newBatch(data); err != nil {
		return 0, err
	}
	right := 0
	x, q := make([]float64, len(data.X)), make([]float64, n.classes)
	for i, class := range data.Class {
		for j, column := range data.X {
			x[j] = column[i]
		}
		if floats.MaxIdx(n.Probabilities(q, x...)) == class {
			right++
		}
	}
	return float64(right) / float64(len(data.Class)), nil
}
