package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
)

func draws(family dist.Family, args dist.Args, rows int, seed uint64) []float64 {
	rng, values := rand.New(rand.NewPCG(seed, 13)), make([]float64, rows)
	for row := range values {
		values[row] = family.Rand(rng, args)
	}
	return values
}

func benchmarkSizes(b *testing.B, text string, columns func(rows int) []model.Column) {
	for _, rows := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			data := columns(rows)
			b.ReportAllocs()
			for b.Loop() {
				emtest.Must(emtest.Must(model.New(text, data...)).Fit(b.Context(), mle.Options{}))
			}
		})
	}
}

func BenchmarkStudent(b *testing.B) {
	benchmarkSizes(b, "x ~ student(df, m, s)", func(rows int) []model.Column {
		return []model.Column{model.Numbers("x", draws(dist.Student, dist.Args{4, 5, 2}, rows, 1)...)}
	})
}

func BenchmarkCensoredWeibull(b *testing.B) {
	const text = "t ~ weibull(k, exp(a + b*u + c*v)); censored above if t = end"
	benchmarkSizes(b, text, func(rows int) []model.Column {
		u, v := draws(dist.Normal, dist.Args{0, 1}, rows, 1), draws(dist.Normal, dist.Args{0, 1}, rows, 2)
		t, end := draws(dist.Weibull, dist.Args{1.5, 1}, rows, 3), draws(dist.Uniform, dist.Args{0, 30}, rows, 4)
		for row := range t {
			t[row] = min(t[row]*math.Exp(2+u[row]/2-v[row]/4), end[row])
		}
		return []model.Column{
			model.Numbers("u", u...), model.Numbers("v", v...), model.Numbers("t", t...), model.Numbers("end", end...),
		}
	})
}

func BenchmarkGEVWithIntervals(b *testing.B) {
	y := model.Numbers("y", draws(dist.GEV, dist.Args{3.9, 0.2, -0.05}, 65, 1)...)
	for b.Loop() {
		fit(b, "y ~ gev(mu, sigma, xi)", y)
	}
}

// BenchmarkRefit is what dragging a point costs: the text is read and bound again, and fitted from the last answer.
func BenchmarkRefit(b *testing.B) {
	for name, text := range map[string]string{
		"robust line": "y ~ student(df, a + b*x, s)",
		"curve":       "y ~ normal(a + b*x^p, s)",
		"corners":     "y ~ laplace(a + b*x + c*x^2, s)",
	} {
		b.Run(name, func(b *testing.B) {
			x, y := line(1, 200)
			last := fit(b, text, model.Numbers("x", x...), model.Numbers("y", y...))
			for step := 0.0; b.Loop(); step++ {
				y[0] = 10 * math.Sin(step/10)
				m := emtest.Must(model.New(text, model.Numbers("x", x...), model.Numbers("y", y...)))
				last = emtest.Must(m.Refit(b.Context(), last))
			}
		})
	}
}
