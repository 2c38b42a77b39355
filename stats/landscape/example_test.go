package landscape_test

import (
	"context"
	"fmt"

	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
)

// The output was computed independently.
func ExampleMirror() {
	m, _ := landscape.NewMirror([]float64{-3, -2.5, -2, -2, -1.5, -1, 1.5, 2.5}, 0.25)
	bound := m.EStep(0.3)
	fmt.Printf("E: log L %.6f, bound %.6f, H %.6f\n", m.LogLikelihood(0.3), bound.At(0.3), bound.Entropy())
	mu := bound.Peak()
	fmt.Printf("M: μ %.6f, bound %.6f + KL %.6f = %.6f\n", mu, bound.At(mu), bound.KL(mu), m.LogLikelihood(mu))
	// Output:
	// E: log L -22.988541, bound -22.988541, H 3.225387
	// M: μ 1.286240, bound -19.097865 + KL 3.812749 = -15.285116
}

// The output was computed independently.
func ExampleSurface_Diagnose() {
	s, _ := landscape.TwoCoins([]int{5, 9, 8, 4, 7}, 10)
	for _, start := range []landscape.Point{s.At(0.5, 0.5), s.At(0.6, 0.5)} {
		trace, _ := s.Run(context.Background(), start, landscape.Options{})
		end, logLikelihood := trace.Last()
		fmt.Printf("(%.4f, %.4f) %.6f %v\n", end.X, end.Y, logLikelihood, s.Diagnose(end).Verdict)
	}
	// Output:
	// (0.6600, 0.6600) -10.278498 saddle
	// (0.7968, 0.5196) -9.796924 global_maximum
}
