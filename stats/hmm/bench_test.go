package hmm

import (
	"math/rand/v2"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// cycling returns n values from three states, 2 apart, that follow each other in turn,
// and a poor start.
func cycling(n int) (Sequence, Model) {
	s, _, _ := Model{
		Initial:    []float64{1, 0, 0},
		Transition: [][]float64{{0.95, 0.05, 0}, {0, 0.95, 0.05}, {0.05, 0, 0.95}},
		Means:      []float64{0, 2, 4}, Variances: []float64{1, 1, 1},
	}.Sample(n, rand.NewPCG(1, 1))
	return s, Model{
		Initial:    []float64{1. / 3, 1. / 3, 1. / 3},
		Transition: [][]float64{{0.8, 0.1, 0.1}, {0.1, 0.8, 0.1}, {0.1, 0.1, 0.8}},
		Means:      []float64{1, 2, 3}, Variances: []float64{2, 2, 2},
	}
}

// BenchmarkRun is 20 steps of 3 states on 100,000 values.
func BenchmarkRun(b *testing.B) {
	s, start := cycling(100_000)
	b.ReportAllocs()
	for b.Loop() {
		emtest.Must(Run(b.Context(), s, start, Options{Steps: 20, ExactSteps: true}))
	}
}

// BenchmarkSmooth sets the fast E-step beside the plain one.
func BenchmarkSmooth(b *testing.B) {
	s, m := cycling(100_000)
	w := newSmoother(s, 3)
	b.Run("scaled", func(b *testing.B) {
		for b.Loop() {
			w.smooth(m)
		}
	})
	b.Run("logs", func(b *testing.B) {
		for b.Loop() {
			smoothInLogs(w.posterior, w.transitions, s, m)
		}
	})
}

func BenchmarkFit(b *testing.B) {
	s, _ := cycling(100_000)
	for b.Loop() {
		emtest.Must(Fit(b.Context(), s, 3, Options{}))
	}
}
