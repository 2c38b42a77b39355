package glm_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

var everyKind = []glm.Options{
	{Family: glm.Normal}, {Family: glm.Poisson},
	{Family: glm.Binomial}, {Family: glm.Binomial, Link: glm.Probit}, {Family: glm.Binomial, Link: glm.CLogLog},
}

const trueSlope = 0.5

// simulate draws data in which η = 0.2 + trueSlope·x, with more predictors that have no effect.
func simulate(seed uint64, options glm.Options, rows, predictors int) glm.Data {
	rng := rand.New(rand.NewPCG(seed, 1))
	data := glm.Data{Predictors: make([]glm.Predictor, predictors)}
	for row := range rows {
		for j := range predictors {
			data.Predictors[j].Values = append(data.Predictors[j].Values, rng.NormFloat64())
		}
		eta := 0.2 + trueSlope*data.Predictors[0].Values[row]
		switch options.Family {
		case glm.Normal:
			data.Y = append(data.Y, eta+rng.NormFloat64())
		case glm.Poisson:
			data.Y = append(data.Y, dist.Poisson.Rand(rng, dist.Args{math.Exp(eta)}))
		case glm.Binomial:
			p := [...]float64{1 / (1 + math.Exp(-eta)), math.Erfc(-eta/math.Sqrt2) / 2, -math.Expm1(-math.Exp(eta))}
			data.Y = append(data.Y, dist.Binomial.Rand(rng, dist.Args{5, p[options.Link]}))
			data.Trials = append(data.Trials, 5)
		}
	}
	return data
}

func TestUnitsAndOffsetChangeOnlyTheCoefficients(t *testing.T) {
	for seed := range uint64(25) {
		options := everyKind[seed%5]
		data := simulate(seed, options, 40, 2)
		plain := emtest.Must(glm.Fit(t.Context(), data, options))
		unit := math.Pow(10, float64(seed)-12)
		floats.AddConst(1e4, data.Predictors[0].Values)
		floats.Scale(unit, data.Predictors[0].Values)
		moved := emtest.Must(glm.Fit(t.Context(), data, options))
		emtest.Near(t, "log L", moved.LogLikelihood, plain.LogLikelihood, 1e-9)
		emtest.Near(t, "slope", moved.Terms[1].Estimate*unit, plain.Terms[1].Estimate, 1e-7)
		emtest.Near(t, "standard error", moved.Terms[1].StdError*unit, plain.Terms[1].StdError, 1e-7)
	}
}

func TestIntervalsCoverAndResidualsAreNormal(t *testing.T) {
	const repeats = 200
	for _, options := range everyKind {
		covered := 0.0
		var residuals []float64
		for seed := range uint64(repeats) {
			m := emtest.Must(glm.Fit(t.Context(), simulate(seed, options, 50, 1), options))
			low, high, err := m.Interval(t.Context(), 1, 0.95)
			if err == nil && low < trueSlope && trueSlope < high {
				covered++
			}
			for _, r := range m.Residuals(seed) {
				residuals = append(residuals, r.Quantile)
			}
		}
		// Three standard errors of a share of 200 are 0.046.
		emtest.Near(t, "coverage", covered/repeats, 0.95, 0.046)
		mean, sd := stat.MeanStdDev(residuals, nil)
		emtest.AllNear(t, "the residuals' mean and spread", []float64{mean, sd}, []float64{0, 1}, 0.05)
	}
}

func TestCompare(t *testing.T) {
	for _, options := range everyKind {
		data := simulate(1, options, 60, 3)
		fit := func(from, to int) *glm.Model {
			part := data
			part.Predictors = slices.Clone(data.Predictors[from:to])
			return emtest.Must(glm.Fit(t.Context(), part, options))
		}
		small, large := fit(0, 2), fit(0, 3)
		test := emtest.Must(glm.Compare(t.Context(), large, small))
		emtest.Near(t, "statistic", test.Statistic, 2*(large.LogLikelihood-small.LogLikelihood), 1e-9)
		want := math.Erfc(math.Sqrt(test.Statistic / 2)) // χ² with one degree of freedom
		if options.Family == glm.Normal {
			want = large.Terms[3].P // F is the square of t
		}
		emtest.Near(t, "p", test.P, want, 1e-8)
		if _, err := glm.Compare(t.Context(), small, fit(1, 3)); !errors.Is(err, glm.ErrNotNested) {
			t.Errorf("models that are not nested: %v", err)
		}
	}
}

func TestOneSeparatedRowAmongMany(t *testing.T) {
	options := glm.Options{Family: glm.Poisson}
	data := simulate(1, options, 5000, 2)
	if emtest.Must(glm.Fit(t.Context(), data, options)).Separated {
		t.Error("overlapping data are called separated")
	}
	clear(data.Predictors[1].Values)
	for _, row := range []int{0, 1} { // a sample holds the first row, and not the second
		data.Predictors[1].Values[row], data.Y[row] = 1, 0
		if m := emtest.Must(glm.Fit(t.Context(), data, options)); m.Terms[2].State != glm.Diverging {
			t.Errorf("row %d: %+v", row, m.Terms[2])
		}
		data.Predictors[1].Values[row] = 0
	}
}

// Repeating every row makes the data large enough for a start from a sample, and must leave the estimates alone.
func TestLargeDataGiveTheSameEstimates(t *testing.T) {
	for _, options := range everyKind {
		for _, outlier := range []float64{1, 300} { // far out, a sample's answer may be wild
			data := simulate(1, options, 500, 2)
			data.Predictors[1].Values[7] = outlier
			want := emtest.Must(glm.Fit(t.Context(), data, options))
			data.Y = slices.Repeat(data.Y, 64)
			if data.Trials != nil {
				data.Trials = slices.Repeat(data.Trials, 64)
			}
			for j, p := range data.Predictors {
				data.Predictors[j].Values = slices.Repeat(p.Values, 64)
			}
			got := emtest.Must(glm.Fit(t.Context(), data, options))
			emtest.Near(t, "deviance", got.Deviance/64, want.Deviance, 1e-9)
			for k, term := range want.Terms {
				emtest.Near(t, "estimate", got.Terms[k].Estimate, term.Estimate, 1e-8)
			}
		}
	}
}

func TestFitCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	options := glm.Options{Family: glm.Poisson}
	if _, err := glm.Fit(ctx, simulate(1, options, 50, 1), options); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func BenchmarkPoisson(b *testing.B) {
	options := glm.Options{Family: glm.Poisson}
	data := simulate(1, options, 100_000, 10)
	for b.Loop() {
		emtest.Must(glm.Fit(b.Context(), data, options))
	}
}
