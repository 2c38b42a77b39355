package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
)

// Package glm decides separation exactly, by linear programming. Small tables of small numbers often have it.
func TestDiagnosisAgreesWithTheExactTestForSeparation(t *testing.T) {
	kinds := []struct {
		text    string
		options glm.Options
	}{
		{"y ~ bernoulli(invlogit(%s))", glm.Options{Family: glm.Binomial}},
		{"y ~ bernoulli(normal_cdf(%s))", glm.Options{Family: glm.Binomial, Link: glm.Probit}},
		{"y ~ poisson(exp(%s))", glm.Options{Family: glm.Poisson}},
	}
	for seed := range 90 * *seeds {
		rng, kind := rand.New(rand.NewPCG(seed, 10)), kinds[seed%3]
		rows, data := 6+rng.IntN(10), glm.Data{}
		for range rows {
			data.Y = append(data.Y, float64(rng.IntN(3)/2))
		}
		columns, eta := []model.Column{model.Numbers("y", data.Y...)}, "b0"
		for j := range 1 + rng.IntN(4) {
			x, unit, levels := make([]float64, rows), math.Pow(2, float64(rng.IntN(41)-20)), 2+rng.IntN(5)
			for row := range x {
				x[row] = unit * float64(rng.IntN(levels))
			}
			data.Predictors = append(data.Predictors, glm.Predictor{Values: x})
			columns = append(columns, model.Numbers(fmt.Sprint("x", j), x...))
			eta += fmt.Sprintf(" + b%d*x%d", j+1, j)
		}
		want := emtest.Must(glm.Fit(t.Context(), data, kind.options))
		got := fit(t, fmt.Sprintf(kind.text, eta), columns...)
		status := mle.Regular
		if want.Separated {
			status = mle.NoMaximum
		} else if want.Rank < len(want.Terms) {
			status = mle.Unidentified
		}
		if got.Status != status || math.Abs(got.LogLikelihood-want.LogLikelihood) > 1e-5 {
			t.Errorf("seed %d: %v with log L %v, want %v with %v", seed, got.Status, got.LogLikelihood, status,
				want.LogLikelihood)
		}
		for k, term := range want.Terms {
			if want.Rank == len(want.Terms) &&
				(term.State == glm.Estimated) != (got.Estimates[k].Finding == mle.Determined) {
				t.Errorf("seed %d: %v, but its state is %v", seed, got.Estimates[k], term.State)
			}
		}
	}
}

// The size has a finite estimate exactly if the variance is above the mean (Aragón, Eberly and Eberly 1992).
func TestNegativeBinomialHasAMaximumOnlyIfOverdispersed(t *testing.T) {
	for seed := range 30 * *seeds {
		y := newSample(rand.New(rand.NewPCG(seed, 11)), dist.Poisson, 20, 4).y
		mean, variance := stat.PopMeanVariance(y, nil)
		want := mle.NoMaximum
		if variance > mean {
			want = mle.Regular
		}
		got := fit(t, "y ~ negbinomial(m, k)", model.Numbers("y", y...))
		if got.Status != want && math.Abs(variance/mean-1) > 0.005 {
			t.Errorf("seed %d: %v at a ratio of %v", seed, got.Status, variance/mean)
		}
	}
}

func TestRidgesGetNoStandardErrorInAnyUnits(t *testing.T) {
	for _, text := range []string{
		"y ~ normal(a + u*v*x, s)", "y ~ normal(u + v + a*x, s)", "y ~ normal(a + u*x/v, s)",
		"y ~ normal(u*exp(v + a*x), s)", "y ~ normal(a + u*x + v*(3*x), s)", "y ~ normal(a + b*x, u*v)",
		"y ~ student(4, a + (u - v)*x, s)", "y ~ normal(a + b*x, sqrt(u^2 + v^2))", "y ~ normal(a + u*(v*x)^2, s)",
		"loglik = -log(s) - (y - a - u*v*x)^2/(2*s^2)", "y ~ laplace(a + u*v*x, s)",
	} {
		for seed := range 3 * *seeds {
			x, y := line(seed, 31)
			rng := rand.New(rand.NewPCG(seed, 12))
			floats.Scale(math.Pow(10, 16*rng.Float64()-8), x)
			floats.Scale(math.Pow(10, 16*rng.Float64()-8), y)
			f := fit(t, text, model.Numbers("x", x...), model.Numbers("y", y...))
			onRidge := f.Estimate("u").Finding == mle.OnRidge && f.Estimate("v").Finding == mle.OnRidge
			restKnown := f.Estimate("a").Finding == mle.Determined || strings.Contains(text, "laplace")
			if f.Status != mle.Unidentified || !onRidge || !restKnown || f.Summary().Parameters != 3 {
				t.Errorf("%s, seed %d: %v with %d parameters: %v", text, seed, f.Status, f.Summary().Parameters,
					f.Estimates)
			}
		}
	}
}

func TestNestedFactorsHaveARidgeForEachOuterLevel(t *testing.T) {
	x, y := line(1, 300)
	inner, outer := make([]float64, 300), make([]float64, 300)
	for row := range y {
		inner[row], outer[row] = float64(row%60), float64(row%20)
	}
	columns := []model.Column{
		model.Numbers("x", x...), model.Numbers("y", y...), model.Numbers("i", inner...), model.Numbers("o", outer...),
	}
	want := fit(t, "y ~ normal(u[i] + b*x, s)", columns...)
	got := fit(t, "y ~ normal(u[i] + v[o] + b*x, s)", columns...)
	within(t, "AIC", got.Summary().AIC(), want.Summary().AIC(), 1e-6)
	sameEstimate(t, "b", got.Estimate("b"), want.Estimate("b"), 1)
	for _, e := range got.Estimates {
		if strings.Contains(e.Name, "[") && e.Finding != mle.OnRidge {
			t.Errorf("%+v", e)
		}
	}
}
