package fastmath

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLog1pAgreesWithPackageMath(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	x := []float64{0, 1, 1e-300, 1 - 1e-16, -0.5, -1, -2, 1e305, math.Inf(1), math.NaN()}
	for range 50_000 {
		x = append(x, 3*rng.Float64(), math.Exp(30*rng.NormFloat64()), rng.Float64()/100)
	}
	logs := slices.Clone(x)
	Log1p(logs)
	for i, got := range logs {
		want := math.Log1p(x[i])
		agrees := got == want || math.Abs(got-want) <= 1e-15*want || math.IsNaN(got) && math.IsNaN(want)
		if !agrees {
			t.Fatalf("log1p(%v) = %v, want %v", x[i], got, want)
		}
	}
}
