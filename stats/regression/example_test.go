package regression_test

import (
	"context"
	"fmt"
	"log"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
)

// One outlier tilts the least-squares line, and leaves the Laplace line alone.
func ExampleFit() {
	x := [][]float64{{0, 1, 2, 3, 4, 5}}
	y := []float64{1, 3, 5, 7, 44, 11}
	for _, noise := range []regression.Noise{regression.Normal, regression.Laplace} {
		model, err := regression.Fit(context.Background(), x, y, regression.Options{Degree: 1, Noise: noise})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.2f, at 10: %.2f\n", model.Coefficients, model.Predict(10))
	}
	// Output:
	// [-0.67 5.00], at 10: 49.33
	// [1.00 2.00], at 10: 21.00
}

func ExampleVarianceStudy() {
	study := regression.VarianceStudy{Points: 10, Coefficients: 2, Sigma: 1}
	fmt.Printf("RSS/n: %.1f, RSS/(n−d): %.1f\n", study.MLE().Mean(), study.Unbiased().Mean())
	// Output: RSS/n: 0.8, RSS/(n−d): 1.0
}
