package model_test

import (
	"context"
	"fmt"
	"log"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
)

// Bliss (1935) counted the beetles killed at each dose of a gas. Which dose kills half of them?
func Example() {
	m, err := model.New("killed ~ binomial(exposed, invlogit(a + b*dose)); ld50 = -a/b",
		model.Numbers("dose", 1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839),
		model.Numbers("exposed", 59, 60, 62, 56, 63, 59, 62, 60),
		model.Numbers("killed", 6, 13, 18, 28, 52, 53, 61, 60))
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	fit, err := m.Fit(ctx, mle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fit, err = fit.WithIntervals(ctx, mle.IntervalOptions{Level: 0.95})
	if err != nil {
		log.Fatal(err)
	}
	ld50 := fit.Estimate("ld50")
	fmt.Printf("%v: %.4f ± %.4f, from %.4f to %.4f\n", fit.Status, ld50.Value, ld50.StdError, ld50.Low, ld50.High)
	// Output: regular: 1.7717 ± 0.0039, from 1.7640 to 1.7792
}

// A fit says when the data do not determine a parameter, and still gives what they do determine.
func Example_unidentified() {
	m, err := model.New("y ~ normal(b*c*x, 1); slope = b*c",
		model.Numbers("x", 1, 2, 2), model.Numbers("y", 3, 5, 7))
	if err != nil {
		log.Fatal(err)
	}
	fit, err := m.Fit(context.Background(), mle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	b, slope := fit.Estimate("b"), fit.Estimate("slope")
	fmt.Println(fit.Status, b.Finding, b.StdError)
	fmt.Printf("%.3f ± %.3f\n", slope.Value, slope.StdError)
	// Output:
	// unidentified on_ridge NaN
	// 3.000 ± 0.333
}

func ExampleModel_Predict() {
	m, err := model.New(`weeks ~ exponential(rate[group]); censored above if relapsed = 0`,
		model.Labels("group", "control", "control", "treated", "treated"),
		model.Numbers("weeks", 4, 8, 10, 20),
		model.Numbers("relapsed", 1, 1, 1, 0))
	if err != nil {
		log.Fatal(err)
	}
	fit, err := m.Fit(context.Background(), mle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	lives, err := m.Predict(fit.Theta, model.Labels("group", "control", "treated"))
	if err != nil {
		log.Fatal(err)
	}
	for _, life := range lives {
		fmt.Printf("mean %.1f, median %.1f\n", life.Mean(), life.Quantile(0.5))
	}
	// Output:
	// mean 6.0, median 4.2
	// mean 30.0, median 20.8
}
