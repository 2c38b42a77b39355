package classify

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// The expected probabilities are a textbook forward pass through the weights.
func TestLayersGiveTheProbabilities(t *testing.T) {
	data := Spirals(60, 3, 0.05, rand.NewPCG(1, 2))
	for _, hidden := range []int{0, 1, 5} {
		training, err := Train(t.Context(), data, TrainOptions{Hidden: hidden, Epochs: 20})
		if err != nil {
			t.Fatal(err)
		}
		network, _ := training.Last()
		point := []float64{0.3, -0.4}
		var values []float64
		for j, x := range point {
			mean, sd := stat.PopMeanStdDev(data.X[j], nil)
			values = append(values, (x-mean)/sd)
		}
		layers := network.Layers()
		for depth, layer := range layers {
			activation := math.Tanh
			if depth == len(layers)-1 {
				activation = math.Exp
			}
			var next []float64
			for _, unit := range layer {
				next = append(next, activation(unit[0]+floats.Dot(unit[1:], values)))
			}
			values = next
		}
		floats.Scale(1/floats.Sum(values), values)
		if got := network.Probabilities(nil, point...); !floats.EqualApprox(got, values, 1e-12) {
			t.Errorf("%d hidden units: %v, but the layers give %v", hidden, got, values)
		}
	}
}
