package model_test

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
)

func smallTable() []model.Column {
	return []model.Column{
		model.Numbers("x", 0.5, 1, 2, 3.5, 4, 7), model.Numbers("y", 1, 0, 2, 2, 5, 3),
		model.Labels("g", "a", "b", "a", "b", "a", "b"),
	}
}

// FuzzFit holds that any text is refused or fitted, without a panic, and that a fit is consistent with itself.
func FuzzFit(f *testing.F) {
	for _, text := range []string{
		"y ~ poisson(exp(a[g] + b*x)); r = a[a]/b", "x ~ gamma(k, r); censored above if y > 2; weight by y",
		"y ~ mixture(w, point(0), negbinomial(m, k)); truncated above 9", `x ~ laplace(if(g = "a", a, b), s); s > 1`,
		"loglik = -abs(x - m)^p + min(a, 1, y)", "x ~ uniform(a, b); truncated below 0.2; censored below if y = 0",
		"g ~ bernoulli(invlogit(b*(x > t)))", "y ~ binomial(n, p); 0 < p < 0.5", "x ~ student(d, a + b^x, s)",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := model.New(text, smallTable()...)
		if err != nil {
			return
		}
		// Slow cases must not hold up the others.
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		fit, err := m.Fit(ctx, mle.Options{})
		if err == nil {
			fit, err = fit.WithIntervals(ctx, mle.IntervalOptions{})
		}
		if _, impossible := errors.AsType[*mle.ImpossibleError](err); impossible || ctx.Err() != nil {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		value := m.Value(fit.Theta)
		if fit.Status != mle.Unbounded && !(math.Abs(value-fit.LogLikelihood) <= 1e-6*(1+math.Abs(value))) {
			t.Errorf("log L is %v, but the fit says %v", value, fit.LogLikelihood)
		}
		for _, e := range fit.Estimates {
			if (e.Finding == mle.Determined) != (e.StdError > 0) || e.Low > e.High {
				t.Errorf("%+v", e)
			}
		}
		fit.SandwichErrors()
		m.Residuals(fit.Theta, 1)
		for _, d := range m.Distributions(fit.Theta) {
			d.Quantile(0.3)
		}
	})
}
