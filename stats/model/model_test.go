package model_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

func TestMistakesAreMarked(t *testing.T) {
	var many []string
	for j := range model.MaxParameters + 1 {
		many = append(many, fmt.Sprint("b", j))
	}
	for _, c := range []struct {
		text   string
		reason syntax.Reason
		marked string
	}{
		{"z ~ normal(m, s)", model.NotColumn, "z"},
		{"d = x - t; d ~ exponential(r)", model.NotColumn, "t"},
		{"x ~ normal(m, s); weight by w", model.NotColumn, "w"},
		{"x ~ normal(m, s); truncated below m", model.NotColumn, "m"},
		{"x ~ normal(m[group], s)", model.NotColumn, "group"},
		{"x ~ normal(m, s); r = m/t", model.NotParameter, "t"},
		{"x ~ normal(m, s); y > 0", model.NotParameter, "y"},
		{"x ~ normal(m, s); y = 2*m", model.DefinesColumn, "y"},
		{"x ~ normal(a, s); a = b + 1; b = 2*a", model.Circular, "a"},
		{"x ~ normal(b*g, s)", model.HoldsLabels, "g"},
		{`x ~ normal(b*(y = "a"), s)`, model.HoldsNumbers, "y"},
		{`x ~ normal(b*(g = "c"), s)`, model.UnknownLevel, `"c"`},
		{"x ~ normal(m[g], s); d = m[a] - m[c]", model.NotParameter, "m[c]"},
		{"x ~ normal(m[g], exp(m[c]))", model.UnknownLevel, "c"},
		{"x ~ normal(m, -1)", model.OutsideRange, "-1"},
		{"x ~ normal(m, s); s < 0", model.OutsideRange, "s"},
		{"x ~ normal(m, s); m < 0; m > 1", syntax.EmptyBound, "m > 1"},
		{"loglik = " + strings.Join(many, "+"), model.TooManyParameters, "b200"},
	} {
		_, err := model.New(c.text, smallTable()...)
		e, ok := errors.AsType[*syntax.Error](err)
		if !ok || e.Reason != c.reason || c.text[e.Span.Start:e.Span.End] != c.marked {
			t.Errorf("%.50s: %v", c.text, err)
		}
	}
}

func TestBadRowsAreNamed(t *testing.T) {
	for text, want := range map[string]model.RowError{
		"log(y) ~ normal(m, s)":               {Row: 1, Problem: model.NotFinite},
		"y ~ gamma(a, b)":                     {Row: 1, Problem: model.Impossible},
		"y ~ binomial(4, p)":                  {Row: 4, Problem: model.Impossible},
		"y ~ mixture(w, point(0), point(1))":  {Row: 2, Problem: model.Impossible},
		"x ~ normal(m, y)":                    {Row: 1, Problem: model.BadArgument},
		"x ~ normal(m, s); weight by 4 - y":   {Row: 4, Problem: model.BadWeight},
		"x ~ normal(m, s); truncated above 4": {Row: 5, Problem: model.Truncated},
		"x ~ normal(m, s); censored above if y > 2; censored below if x > 4": {Row: 5, Problem: model.CensoredBoth},
	} {
		_, err := model.New(text, smallTable()...)
		if e, ok := errors.AsType[*model.RowError](err); !ok || e.Row != want.Row || e.Problem != want.Problem {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestRangesOfParameters(t *testing.T) {
	const text = "y ~ mixture(w, normal(m[g], s), poisson(2*r)); m[g] < 9; m[a] > 1; w > 0.5"
	m := emtest.Must(model.New(text, smallTable()...))
	const want = "[{w 0.5 1} {m[a] 1 9} {m[b] -Inf 9} {s 0 +Inf} {r -Inf +Inf}]"
	if got := fmt.Sprint(m.Parameters()); got != want {
		t.Error(got)
	}
}

func TestDistributionsAgreeWithTheirDraws(t *testing.T) {
	const count = 20_000
	rng := rand.New(rand.NewPCG(1, 14))
	normal := model.Part{Share: 1, Family: dist.Normal, Args: dist.Args{0, 1}}
	all := []model.Distribution{
		{Parts: []model.Part{normal}, Low: 1, High: 2},
		{Parts: []model.Part{normal}, Low: 40, High: math.Inf(1)},
		{Parts: []model.Part{{0.3, dist.Point, dist.Args{}}, {0.7, dist.Gamma, dist.Args{2, 1}}}, Low: -1, High: 5},
		{Parts: []model.Part{{0.5, dist.Poisson, dist.Args{1}}, {0.5, dist.Poisson, dist.Args{9}}}, Low: 1, High: 12},
	}
	for _, family := range fittedFamilies() {
		args := dist.Args{0.4, 7, 0.2}
		switch family {
		case dist.Cauchy:
			continue
		case dist.Student, dist.Binomial, dist.LogNormal:
			args = dist.Args{7, 0.4, 0.2}
		}
		parts := []model.Part{{1, family, args}}
		all = append(all, model.Distribution{Parts: parts, Low: math.Inf(-1), High: math.Inf(1)})
	}
	for _, d := range all {
		values := make([]float64, count)
		for k := range values {
			values[k] = d.Rand(rng)
		}
		mean, sd := stat.MeanStdDev(values, nil)
		within(t, fmt.Sprint("the mean of ", d), d.Mean(), mean, 4*sd/math.Sqrt(count))
		slices.Sort(values)
		if q := d.Quantile(0.7); q < values[count*68/100] || q > values[count*72/100] {
			t.Errorf("%v has the quantile %v", d, q)
		}
	}
}

func TestSimulationKeepsTheCensoring(t *testing.T) {
	y := draws(dist.Normal, dist.Args{0, 1}, 4000, 1)
	for row := range y {
		y[row] = max(-1, min(0.5, y[row]))
	}
	const text = "y ~ normal(m, s); censored below if y = -1; censored above if y = 0.5"
	m := emtest.Must(model.New(text, model.Numbers("y", y...)))
	observations, _, err := m.Simulate([]float64{0, 1}, 1)
	if err != nil {
		t.Fatal(err)
	}
	shares := map[dist.Event]float64{}
	for _, o := range observations {
		shares[o.Event] += 1.0 / 4000
		if o.Value < -1 || o.Value > 0.5 {
			t.Fatalf("%+v is beyond the limits", o)
		}
	}
	within(t, "below", shares[dist.AtMost], 0.1587, 0.02)   // Φ(−1)
	within(t, "above", shares[dist.AtLeast], 0.3085, 0.025) // Φ(−0.5)
}

// Work that doubled with each level would never end here.
func TestDeepNesting(t *testing.T) {
	for _, function := range []string{"atan(2*", "abs(1 + ", "sin(", "max(0, 1 + "} {
		mean := strings.Repeat(function, 45) + "a*x" + strings.Repeat(")", 45)
		m := emtest.Must(model.New("y ~ normal("+mean+", 1)", smallTable()...))
		ctx, cancel := context.WithCancel(t.Context())
		_, err := m.Fit(ctx, mle.Options{Progress: func(stats.Progress) { cancel() }})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", function, err)
		}
		cancel()
	}
}
