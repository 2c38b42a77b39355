package variational_test

import (
	"context"
	"fmt"

	"github.com/likelihoodlab/likelihoodlab/stats/variational"
)

// The output was computed independently.
func ExampleRun() {
	x := []float64{-3, -1, 1, 3}
	for _, method := range []variational.Method{variational.ExactEM, variational.Full, variational.MeanField} {
		trace, _ := variational.Run(context.Background(), x, 0.5, variational.Options{Method: method})
		end, _ := trace.Last()
		peak, _ := method.Estimate(x)
		fmt.Printf("%v at %.4f, peak at %.6f\n", trace.Stop, end.Theta, peak)
	}
	// Output:
	// converged at 1.4142, peak at 1.414214
	// converged at 1.4142, peak at 1.414214
	// converged at 1.0643, peak at 1.064322
}
