package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

func checkSlopes(t *testing.T, text string, m *model.Model, theta []float64) {
	t.Helper()
	score, information := m.Slopes(theta)
	if score == nil {
		t.Fatalf("%s has no slopes at %v", text, theta)
	}
	for j := range theta {
		moved := func(x float64) []float64 { return slices.Replace(slices.Clone(theta), j, j+1, x) }
		settings := &fd.Settings{Formula: fd.Central, Step: 1e-6}
		want := fd.Derivative(func(x float64) float64 { return m.Value(moved(x)) }, theta[j], settings)
		emtest.Near(t, text+": score", score[j], want, 1e-5)
		for k := range theta {
			slope := func(x float64) float64 {
				score, _ := m.Slopes(moved(x))
				return score[k]
			}
			emtest.Near(t, text+": information", -information[j][k], fd.Derivative(slope, theta[j], settings), 1e-5)
		}
	}
}

func TestEveryFunctionAndOperator(t *testing.T) {
	const u, v = "(a*x + b*b)", "(b - a/x)"
	formulas := []string{
		u + "^" + v, u + "^3", u + "^2", "2^" + u, u + "/" + v, "-" + u + "*" + v, "x^a*c[g]*c[h]",
		"if(" + u + " < 0.4 or not x > 0.5, a*a, exp(b))", "(x >= a and x != 2)*" + u, "(x <= a)*(x = x)*b",
		"log(1 + " + u + ")", "log(1 + exp(" + u + "))", "log(1 - exp(-" + u + "))", "log(1 - invlogit(" + u + "))",
		"log(1 - normal_cdf(" + u + "))", "exp(a)/(1 + exp(a))", "b/(1 + exp(" + u + "))", "log(exp(a*b))",
	}
	for _, name := range syntax.Functions() {
		args := []string{u, u + ", " + v, "x > 0.5, " + u + ", " + v}[len(syntax.Arguments(name))-1]
		formulas = append(formulas, name+"("+args+")")
	}
	rng := rand.New(rand.NewPCG(1, 1))
	x := []float64{0.15, 0.3, 0.6, 0.9}
	for _, formula := range formulas {
		m := emtest.Must(model.New("loglik = "+formula,
			model.Numbers("x", x...), model.Numbers("g", 1, 1, 2, 2), model.Numbers("h", 1, 2, 1, 2)))
		for range 5 {
			values, theta := map[string]float64{}, []float64{}
			for _, name := range m.Names() {
				values[name] = 0.2 + 0.3*rng.Float64()
				theta = append(theta, values[name])
			}
			checkSlopes(t, formula, m, theta)

			// Package syntax evaluates the tree directly, with none of the graph's rewriting.
			terms, _ := m.Terms(theta)
			values["x"], values["c[g]"], values["c[h]"] = x[1], values["c[1]"], values["c[2]"]
			scope := syntax.Scope{Number: func(name string) float64 { return values[name] }}
			emtest.Near(t, formula, terms[1], emtest.Must(syntax.ParseExpr(formula)).Eval(scope), 1e-12)
		}
	}
}

func TestEveryFamilyCensoredTruncatedAndMixed(t *testing.T) {
	for _, family := range fittedFamilies() {
		rng := rand.New(rand.NewPCG(uint64(family), 2))
		s := newSample(rng, family, 12, 0)
		low, high := slices.Min(s.y), slices.Max(s.y)
		for _, text := range []string{
			"y ~ " + s.call,
			"y ~ " + s.call + "; censored above if k = 0; censored below if k = 1; weight by k + 1",
			fmt.Sprintf("y ~ %s; truncated below %v; truncated above %v; censored above if k = 0 and y < %[3]v",
				s.call, low, high),
			fmt.Sprintf("y ~ mixture(0.9, %s, point(%v)); truncated below %[2]v", s.call, low),
			fmt.Sprintf("y ~ mixture(%s/(1 + %[1]s)/(1 + %[1]s), %s, %[2]s)", "exp("+s.names[0]+"/9)", s.call),
		} {
			m := emtest.Must(model.New(text,
				model.Numbers("y", s.y...), model.Numbers("k", slices.Repeat([]float64{0, 1, 2, 3}, 3)...)))
			checkSlopes(t, text, m, s.truth)

			// A row's Distribution computes the same term without the graph.
			terms, _ := m.Terms(s.truth)
			for row, d := range m.Distributions(s.truth) {
				o := m.Observations()[row]
				emtest.Near(t, text, d.Log(o.Event, o.Value), terms[row], 1e-9)
			}
		}
	}
}

// Those forms are written out in the graph, and must agree with the family's own formula.
func TestLinkedFamilies(t *testing.T) {
	x, y, theta := []float64{-1, 0, 1, 2}, []float64{1, 0, 1, 1}, []float64{0.3, 0.7}
	for _, text := range []string{
		"y ~ bernoulli(invlogit(a + b*x))", "y ~ binomial(3, normal_cdf(a + b*x))",
		"y ~ binomial(2 + y, 1 - exp(-exp(a + b*x)))", "y + 1 ~ weibull(a, exp(b*x)); censored above if x > 0",
	} {
		m := emtest.Must(model.New(text, model.Numbers("x", x...), model.Numbers("y", y...)))
		checkSlopes(t, text, m, theta)
		terms, _ := m.Terms(theta)
		for row, d := range m.Distributions(theta) {
			o, part := m.Observations()[row], d.Parts[0]
			emtest.Near(t, text, terms[row], part.Family.Log(o.Event, o.Value, part.Args), 1e-12)
		}
	}
}

// A mixture with a weight of 1 takes the route by integration, and a lone family that of the closed form.
func TestExpectedInformation(t *testing.T) {
	for _, family := range fittedFamilies() {
		if family == dist.Uniform || family == dist.Pareto || family == dist.Laplace {
			continue
		}
		s := newSample(rand.New(rand.NewPCG(uint64(family), 3)), family, 5, 0)
		information := func(call string) []float64 {
			m := emtest.Must(model.New("y ~ "+call, model.Numbers("y", s.y...)))
			return slices.Concat(m.ExpectedInformation(s.truth)...)
		}
		emtest.AllNear(t, s.call, information("mixture(0.4, "+s.call+", "+s.call+")"), information(s.call), 1e-5)
	}

	// Without its zeros a Poisson variable has the information Var Y/m², with E Y = m/(1 − exp(−m)).
	m := emtest.Must(model.New("y ~ poisson(m); truncated below 1", model.Numbers("y", 1, 2, 2)))
	mean := 2 / -math.Expm1(-2)
	emtest.Near(t, "truncated Poisson", m.ExpectedInformation([]float64{2})[0][0], 3*mean*(3-mean)/4, 1e-10)
	emtest.Near(t, "its mean", m.Distributions([]float64{2})[0].Mean(), mean, 1e-10)
}
