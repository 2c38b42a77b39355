package classify

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/fastmath"
)

// A layer works on a block of points at once, with one column for each input and
// output. Its weights hold, for each output, a bias and then one weight an input.

// blockRows is the number of points whose columns fit the fastest cache together.
const blockRows = 256

// forward sets each output to its bias plus the weighted inputs.
func forward(outputs [][]float64, weights []float64, inputs [][]float64) {
	for k, output := range outputs {
		w := weights[k*(len(inputs)+1):]
		for i := range output {
			output[i] = w[0]
		}
		for j, input := range inputs {
			floats.AddScaled(output, w[j+1], input)
		}
	}
}

// backward adds to the gradient by the weights, given the slopes by the outputs.
func backward(gradient []float64, slopes, inputs [][]float64) {
	for k, slope := range slopes {
		g := gradient[k*(len(inputs)+1):]
		g[0] += floats.Sum(slope)
		for j, input := range inputs {
			g[j+1] += floats.Dot(slope, input)
		}
	}
}

// softmaxColumns turns scores into probabilities q in place, and returns the sum of
// −log q over the points' own classes.
func softmaxColumns(q [][]float64, class []int) float64 {
	sum := 0.0
	for i, own := range class {
		highest := q[0][i]
		for _, score := range q[1:] {
			highest = max(highest, score[i])
		}
		for _, score := range q {
			score[i] -= highest
		}
		sum -= q[own][i]
	}
	for _, score := range q {
		fastmath.Exp(score)
	}
	// One logarithm serves many points, through excess = Π total − 1, which keeps its
	// digits when every total is near 1.
	excess := 0.0
	for i, own := range class {
		rest := rivals(q, own, i)
		total := rest + q[own][i]
		excess = excess*total + (rest + (q[own][i] - 1))
		if excess > 1e300 {
			sum, excess = sum+math.Log(excess), 0
		}
		share := 1 / total
		for _, odds := range q {
			odds[i] *= share
		}
	}
	return sum + math.Log1p(excess)
}

// rivals adds up row i of every column but one. Of probabilities this is 1 − q[own][i],
// without the cancellation.
func rivals(q [][]float64, own, i int) float64 {
	sum := 0.0
	for _, column := range q[:own] {
		sum += column[i]
	}
	for _, column := range q[own+1:] {
		sum += column[i]
	}
	return sum
}
