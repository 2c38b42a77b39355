package glm_test

import (
	"context"
	"fmt"
	"log"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
)

// Bliss (1935) counted the beetles killed at each dose of a gas.
func ExampleFit() {
	dose := []float64{1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839}
	data := glm.Data{
		Predictors: []glm.Predictor{{Name: "dose", Values: dose}},
		Y:          []float64{6, 13, 18, 28, 52, 53, 61, 60},
		Trials:     []float64{59, 60, 62, 56, 63, 59, 62, 60},
	}
	ctx := context.Background()
	m, err := glm.Fit(ctx, data, glm.Options{Family: glm.Binomial})
	if err != nil {
		log.Fatal(err)
	}
	low, high, err := m.Interval(ctx, 1, 0.95)
	if err != nil {
		log.Fatal(err)
	}
	slope := m.Terms[1]
	fmt.Printf("%s %.2f ± %.2f, from %.2f to %.2f\n", slope.Name, slope.Estimate, slope.StdError, low, high)
	// Output: dose 34.27 ± 2.91, from 28.85 to 40.30
}
