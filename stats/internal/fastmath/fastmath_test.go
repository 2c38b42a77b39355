package fastmath

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestExpMatchesMath(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	x := []float64{0, 1, -1, 700, -700, 709, 710, -708, -740, -746, -747, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, width := range []float64{1e-9, 1e-3, 1, 40, 760} {
		for range 100_000 {
			x = append(x, width*(2*rng.Float64()-1))
		}
	}
	got := slices.Clone(x)
	Exp(got)
	for i, v := range x {
		want := math.Exp(v)
		if got[i] != want && !(math.Abs(got[i]-want) <= 1e-15*want) && !(math.IsNaN(want) && math.IsNaN(got[i])) {
			t.Fatalf("Exp(%v) = %v, want %v", v, got[i], want)
		}
	}
	if got[0] != 1 {
		t.Errorf("Exp(0) = %v", got[0])
	}
}

func TestSumLogMatchesMath(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, width := range []float64{0.1, 10, 690} {
		x := make([]float64, 10_000)
		want := 0.0
		for i := range x {
			x[i] = math.Exp(width * (1.5*rng.Float64() - 1))
			want += math.Log(x[i])
		}
		if got := SumLog(x); !(math.Abs(got-want) <= 1e-13*math.Abs(want)) {
			t.Errorf("width %v: got %v, want %v", width, got, want)
		}
	}
	if got := SumLog([]float64{2, 0, 3}); !math.IsInf(got, -1) {
		t.Errorf("with a zero: got %v", got)
	}
}

func BenchmarkExp(b *testing.B) {
	x, y := make([]float64, 1000), make([]float64, 1000)
	for i := range x {
		x[i] = -float64(i*7919%1000) / 30
	}
	b.Run("fast", func(b *testing.B) {
		for b.Loop() {
			copy(y, x)
			Exp(y)
		}
	})
	b.Run("math", func(b *testing.B) {
		for b.Loop() {
			for i, v := range x {
				y[i] = math.Exp(v)
			}
		}
	})
}
