package model_test

import (
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
)

func TestTypedCoinAgreesWithItsPackage(t *testing.T) {
	counts := []coin.Count{{Heads: 7, Tosses: 10}, {Tosses: 5}, {Heads: 3, Tosses: 3}, {Heads: 2, Tosses: 1e9}}
	for _, count := range counts {
		f := fit(t, "k ~ binomial(n, p)", model.Numbers("k", float64(count.Heads)),
			model.Numbers("n", float64(count.Tosses)))
		p, want := f.Estimate("p"), emtest.Must(count.Interval(coin.LikelihoodRatio, 0.95))
		within(t, "p", p.Value, float64(count.Heads)/float64(count.Tosses), 1e-9*p.Value)
		within(t, "log L", f.LogLikelihood, count.LogLikelihood(p.Value), 1e-6)
		within(t, "the low end", p.Low, want.Low, 1e-6*want.Low)
		within(t, "the high end", p.High, want.High, 1e-6*want.High)
	}
}

func TestTypedLineAgreesWithItsPackage(t *testing.T) {
	for seed := range 5 * *seeds {
		x, y := line(seed, 31)
		families := map[regression.Noise]string{regression.Normal: "normal", regression.Laplace: "laplace"}
		for noise, family := range families {
			want := emtest.Must(
				regression.Fit(t.Context(), [][]float64{x}, y, regression.Options{Degree: 2, Noise: noise}))
			got := fit(t, "y ~ "+family+"(a + b*x + c*x^2, s)", model.Numbers("x", x...), model.Numbers("y", y...))
			emtest.AllNear(t, family, got.Theta[:3], want.Coefficients, 1e-6)
			emtest.Near(t, family+": AIC", got.Summary().AIC(), want.Summary().AIC(), 1e-9)
		}
	}
}

func TestTypedLogisticAgreesWithItsPackage(t *testing.T) {
	for seed := range 5 * *seeds {
		x, y := line(seed, 80)
		data := classify.Data{X: [][]float64{x}, Class: make([]int, len(y))}
		for row := range y {
			if y[row] > 5 {
				data.Class[row] = 1
			}
		}
		want, err := emtest.Must(classify.NewLogistic(data, classify.LogisticOptions{})).Fit(t.Context())
		got := fit(t, "(y > 5) ~ bernoulli(invlogit(a + b*x))", model.Numbers("x", x...), model.Numbers("y", y...))
		if (err == nil) != got.Status.Ordinary() {
			t.Fatalf("seed %d: %v against %v", seed, got.Status, err)
		}
		if err == nil {
			emtest.AllNear(t, "coefficients", got.Theta, want.Coefficients, 1e-6)
			emtest.AllNear(t, "errors", []float64{got.Estimates[0].StdError, got.Estimates[1].StdError}, want.StdErrors,
				1e-6)
			emtest.Near(t, "log L", got.LogLikelihood, want.LogLikelihood, 1e-9)
		}
	}
}

func TestTypedMixtureAgreesWithItsPackage(t *testing.T) {
	for seed := range 2 * *seeds {
		_, y := line(seed, 150)
		for row := range 50 {
			y[row] = 25 + y[row]/2
		}
		want, logL := emtest.Must(mixture.Fit(t.Context(), [][]float64{y}, 2, mixture.Options{})).Last()
		got := fit(t, "y ~ mixture(w, normal(a, s), normal(b, t))", model.Numbers("y", y...))
		emtest.Near(t, "log L", got.LogLikelihood, logL, 1e-8)
		means := slices.Sorted(slices.Values([]float64{got.Estimate("a").Value, got.Estimate("b").Value}))
		emtest.AllNear(t, "means", means, slices.Sorted(slices.Values(slices.Concat(want.Means...))), 1e-4)
	}
}
