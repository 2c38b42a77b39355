package mixture

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// blobs returns n rows from k overlapping unit normals in d dimensions, and a start
// with unit covariances on the first k rows.
func blobs(n, k, d int, seed uint64) (x [][]float64, start Model) {
	rng := rand.New(rand.NewPCG(seed, 1))
	identity := make([][]float64, d)
	for a := range identity {
		identity[a] = make([]float64, d)
		identity[a][a] = 1
	}
	m := Model{
		Weights: slices.Repeat([]float64{1 / float64(k)}, k), Covariances: slices.Repeat([][][]float64{identity}, k),
	}
	for c := range k {
		m.Means = append(m.Means, make([]float64, d))
		for a := range d {
			m.Means[c][a] = 2 * rng.NormFloat64()
		}
	}
	x, _, _ = m.Sample(n, rng)
	for c, mean := range m.Means {
		row(mean, x, c)
	}
	return x, m
}

func BenchmarkRun(b *testing.B) {
	for _, c := range []struct{ n, k, steps int }{{1000, 3, 100}, {100_000, 5, 30}} {
		x, start := blobs(c.n, c.k, 2, 1)
		b.Run(fmt.Sprintf("rows=%d,components=%d,steps=%d", c.n, c.k, c.steps), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				emtest.Must(Run(b.Context(), x, start, Options{Steps: c.steps, ExactSteps: true}))
			}
		})
	}
}

func BenchmarkFit(b *testing.B) {
	for _, n := range []int{300, 100_000} {
		x, _ := blobs(n, 3, 2, 1)
		b.Run(fmt.Sprintf("rows=%d", n), func(b *testing.B) {
			for b.Loop() {
				emtest.Must(Fit(b.Context(), x, 3, Options{}))
			}
		})
	}
}
