package hmm_test

import (
	"context"
	"fmt"

	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
)

func ExampleViterbi() {
	dealer := hmm.Model{
		Initial:    []float64{0.5, 0.5},
		Transition: [][]float64{{0.9, 0.1}, {0.1, 0.9}},
		Emission:   [][]float64{{0.5, 0.5}, {0.05, 0.95}}, // a fair and a loaded coin
	}
	path, _, _ := hmm.Viterbi(hmm.Sequence{Symbols: []int{0, 1, 0, 0, 1, 1, 1, 1, 1, 1}}, dealer)
	fmt.Println(path)
	// Output: [0 0 0 0 1 1 1 1 1 1]
}

func ExampleFit() {
	s := hmm.Sequence{Values: []float64{1, 2, 3, 2, 21, 19, 22, 18, 1, 3}}
	trace, _ := hmm.Fit(context.Background(), s, 2, hmm.Options{})
	m, _ := trace.Last()
	fmt.Printf("%v: means %.1f, transition %.2f\n", trace.Stop, m.Means, m.Transition)
	// Output: converged: means [2.0 20.0], transition [[0.80 0.20] [0.25 0.75]]
}
