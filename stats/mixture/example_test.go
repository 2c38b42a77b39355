package mixture_test

import (
	"context"
	"fmt"

	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
)

func ExampleFit() {
	x := [][]float64{{1, 2, 3, 20, 22, 24, 20, 22, 24}}
	trace, _ := mixture.Fit(context.Background(), x, 2, mixture.Options{})
	m, _ := trace.Last()
	fmt.Printf("%v: weights %.3f, means %.1f, covariances %.3f\n", trace.Stop, m.Weights, m.Means, m.Covariances)
	// Output: converged: weights [0.333 0.667], means [[2.0] [22.0]], covariances [[[0.667]] [[2.667]]]
}

func ExampleEStep() {
	x := [][]float64{{-1, 0, 1}}
	m := mixture.Model{
		Weights: []float64{0.5, 0.5}, Means: [][]float64{{-1}, {1}}, Covariances: [][][]float64{{{1}}, {{1}}},
	}
	resp, _, _ := mixture.EStep(x, m)
	m, _ = mixture.MStep(x, resp, m, mixture.Full)
	fmt.Printf("responsibilities %.3f, new means %.3f\n", resp[0], m.Means)
	// Output: responsibilities [0.881 0.500 0.119], new means [[-0.508] [0.508]]
}
