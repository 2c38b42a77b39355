package regression

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The line through (0, 0), (1, 2), (2, 1), (3, 3) has RSS = 1.8, by hand. R's AIC of a
// linear model is n·log(2π·RSS/n) + n + 2(d + 1).
func TestDegreesWithNothingHeldOut(t *testing.T) {
	all := Points{X: [][]float64{{0, 1, 2, 3}}, Y: []float64{0, 2, 1, 3}}
	candidates, err := FitDegrees(t.Context(), all, Points{}, Options{Degree: 4})
	if err != nil {
		t.Fatal(err)
	}
	want := 4*math.Log(2*math.Pi*1.8/4) + 4 + 6
	if score, ok := candidates[1].Score(ByAIC); !ok || math.Abs(-8*score-want) > 1e-12 {
		t.Errorf("AIC = %v, want %v", -8*score, want)
	}
	if _, ok := candidates.Best(ByHeldOut); ok || candidates[4].Err == nil {
		t.Errorf("held-out rows choose: %t; degree 4 has the error %v", ok, candidates[4].Err)
	}
}

func TestCriteriaLeaveResidualFreedom(t *testing.T) {
	x := floats.Span(make([]float64, 17), 0, 1)
	for seed := range uint64(30) {
		y := Normal.Simulate(math.Exp, x, 0.3, rand.NewPCG(seed, 0))
		candidates, err := FitDegrees(t.Context(), Points{X: [][]float64{x}, Y: y}, Points{}, Options{Degree: 15})
		if err != nil {
			t.Fatal(err)
		}
		for _, by := range []Criterion{ByAIC, ByBIC} {
			if degree, ok := candidates.Best(by); !ok || degree > 7 {
				t.Errorf("seed %d: criterion %d chooses degree %d on 17 rows", seed, by, degree)
			}
		}
	}
}

func TestDegreesCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	rows := Points{X: [][]float64{{0, 1, 2}}, Y: []float64{0, 2, 1}}
	if _, err := FitDegrees(ctx, rows, rows, Options{Degree: 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}
