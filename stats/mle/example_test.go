package mle_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
)

// Proschan (1963) recorded the hours between failures of an aircraft's air conditioning.
// Is a gamma distribution any better than an exponential?
func Example() {
	hours := []float64{3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487}
	likelihood, err := mle.New(mle.Function{
		Parameters: []mle.Parameter{mle.Positive("shape"), mle.Positive("rate")},
		Rows:       len(hours),
		Term: func(theta []float64, row int) float64 {
			shape, rate := theta[0], theta[1]
			logGamma, _ := math.Lgamma(shape)
			return shape*math.Log(rate) + (shape-1)*math.Log(hours[row]) - rate*hours[row] - logGamma
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	fit, err := likelihood.Fit(ctx, mle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fit, err = fit.WithIntervals(ctx, mle.IntervalOptions{})
	if err != nil {
		log.Fatal(err)
	}
	tests, err := fit.Test(ctx, map[string]float64{"shape": 1})
	if err != nil {
		log.Fatal(err)
	}
	shape := fit.Estimate("shape")
	fmt.Printf("%v: %.3f ± %.3f, from %.3f to %.3f\n", fit.Status, shape.Value, shape.StdError, shape.Low, shape.High)
	fmt.Printf("p = %.3f\n", tests.LikelihoodRatio.P)
	// Output:
	// regular: 0.706 ± 0.246, from 0.334 to 1.317
	// p = 0.295
}
