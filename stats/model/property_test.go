package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
)

func fittedFamilies() []dist.Family {
	return slices.DeleteFunc(dist.Families(), func(f dist.Family) bool { return f == dist.Point })
}

// sample is drawn from a family with random arguments.
type sample struct {
	call     string
	names    []string
	truth, y []float64
}

// newSample draws units from up to the given number of decades to either side of 1.
func newSample(rng *rand.Rand, family dist.Family, rows int, decades float64) sample {
	unit := math.Pow(10, decades*(2*rng.Float64()-1))
	shape := func() float64 { return math.Exp(2*rng.Float64() - 0.5) }
	place, share := unit*(1+3*decades)*rng.NormFloat64(), 0.2+0.6*rng.Float64()
	count := shape() * math.Sqrt(max(unit, 1))
	args := map[dist.Family]dist.Args{
		dist.LogNormal: {math.Log(unit), shape()}, dist.Exponential: {unit}, dist.Gamma: {shape(), unit},
		dist.Weibull: {shape(), unit}, dist.Beta: {shape(), shape()}, dist.Uniform: {place, place + unit},
		dist.Student: {1 + shape(), place, unit}, dist.GEV: {place, unit, share - 0.45}, dist.Pareto: {unit, shape()},
		dist.Bernoulli: {share}, dist.Binomial: {12, share}, dist.Poisson: {count}, dist.Geometric: {share},
		dist.NegBinomial: {count, shape()},
		dist.Normal:      {place, unit}, dist.Laplace: {place, unit},
		dist.Cauchy: {place, unit}, dist.Gumbel: {place, unit},
	}[family]
	var s sample
	for k, argument := range family.Arguments() {
		s.names, s.truth = append(s.names, argument.Name+"0"), append(s.truth, args[k])
	}
	s.call = family.String() + "(" + strings.Join(s.names, ", ") + ")"
	if family == dist.Binomial {
		s.call, s.names, s.truth = "binomial(12, p0)", s.names[1:], s.truth[1:]
	}
	for range rows {
		s.y = append(s.y, family.Rand(rng, args))
	}
	return s
}

func fit(t testing.TB, text string, columns ...model.Column) *mle.Fit {
	t.Helper()
	m, err := model.New(text, columns...)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	found, err := m.Fit(t.Context(), mle.Options{})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return emtest.Must(found.WithIntervals(t.Context(), mle.IntervalOptions{}))
}

func TestEveryFamilyIsFittedAsWellAsByTheTruth(t *testing.T) {
	for _, family := range fittedFamilies() {
		for seed := range 6 * *seeds {
			s := newSample(rand.New(rand.NewPCG(seed, uint64(family))), family, 60, 9)
			text := "y ~ " + s.call
			if seed%3 == 1 && family != dist.Bernoulli {
				text += "; censored above if y > " + fmt.Sprint(slices.Sorted(slices.Values(s.y))[50])
			}
			f := fit(t, text, model.Numbers("y", s.y...))
			truth := f.Likelihood().Value(s.truth)
			if f.LogLikelihood < truth-1e-7 || !f.Status.Ordinary() && f.Status != mle.NoMaximum {
				t.Errorf("seed %d, %s: %v, log L %v at %v; %v at the truth %v",
					seed, text, f.Status, f.LogLikelihood, f.Theta, truth, s.truth)
			}
		}
	}
}

// Each regular textbook model is simulated at its estimates, and fitted again with no start.
func TestSimulatedTextbookModelsAreFittedAsWellAsByTheTruth(t *testing.T) {
	for _, c := range textbook(t) {
		m := c.model()
		if c.Status != "regular" || m.Observations() == nil || strings.Contains(c.Text, "censored") {
			continue
		}
		truth := emtest.Must(m.Fit(t.Context(), mle.Options{})).Theta
		y := slices.IndexFunc(c.Columns, func(column textbookColumn) bool { return column.Name == "y" })
		for seed := range *seeds {
			observations, _, err := m.Simulate(truth, seed)
			if err != nil {
				t.Fatal(c.Name, err)
			}
			c.Columns[y].Values = nil
			for _, o := range observations {
				c.Columns[y].Values = append(c.Columns[y].Values, o.Value)
			}
			again := c.model()
			f := emtest.Must(again.Fit(t.Context(), mle.Options{}))
			if f.LogLikelihood < again.Value(truth) || f.Status == mle.NotConverged || f.Status == mle.Unbounded {
				t.Errorf("%s, seed %d: %v, log L %v against %v", c.Name, seed, f.Status, f.LogLikelihood,
					again.Value(truth))
			}
		}
	}
}

func line(seed uint64, rows int) (x, y []float64) {
	rng := rand.New(rand.NewPCG(seed, 4))
	for row := range rows {
		x = append(x, 4*rng.Float64())
		y = append(y, 1+2*x[row]+dist.Student.Rand(rng, dist.Args{3, 0, 1}))
	}
	return x, y
}

// sameEstimate fails unless got is want in other units.
func sameEstimate(t *testing.T, name string, got, want mle.Estimate, unit float64) {
	t.Helper()
	width := want.High - want.Low
	within(t, name, got.Value/unit, want.Value, 1e-5*width)
	within(t, name+": low end", got.Low/unit, want.Low, 1e-4*width)
	within(t, name+": high end", got.High/unit, want.High, 1e-4*width)
	if got.Finding != want.Finding {
		t.Errorf("%s is %v, want %v", name, got.Finding, want.Finding)
	} else if got.Finding == mle.Determined {
		within(t, name+": standard error", got.StdError/unit, want.StdError, 1e-5*width)
	}
}

func TestUnitsAndOffsetsChangeNothingElse(t *testing.T) {
	for _, family := range []string{"normal(%s, s)", "student(4, %s, s)", "laplace(%s, s)", "gumbel(%s, s)"} {
		text := "y ~ " + fmt.Sprintf(family, "a + b*x")
		for seed := range 3 * *seeds {
			x, y := line(seed, 41)
			plain := fit(t, text, model.Numbers("x", x...), model.Numbers("y", y...))
			rng := rand.New(rand.NewPCG(seed, 5))
			xUnit, yUnit := math.Pow(10, 30*rng.Float64()-15), math.Pow(10, 30*rng.Float64()-15)
			floats.AddConst(math.Pow(10, 6*rng.Float64()), x)
			floats.AddConst(-math.Pow(10, 6*rng.Float64()), y)
			floats.Scale(xUnit, x)
			floats.Scale(yUnit, y)
			moved := fit(t, text, model.Numbers("x", x...), model.Numbers("y", y...))
			name := fmt.Sprintf("%s, seed %d: ", text, seed)
			within(t, name+"log L", moved.LogLikelihood+41*math.Log(yUnit), plain.LogLikelihood, 1e-6)
			sameEstimate(t, name+"b", moved.Estimate("b"), plain.Estimate("b"), yUnit/xUnit)
			sameEstimate(t, name+"s", moved.Estimate("s"), plain.Estimate("s"), yUnit)
		}
	}
}

func TestReparameterisingAndReorderingChangeNothing(t *testing.T) {
	for seed := range 3 * *seeds {
		y := model.Numbers("y", newSample(rand.New(rand.NewPCG(seed, 6)), dist.Gamma, 30, 6).y...)
		plain := fit(t, "y ~ gamma(shape, rate); mean = shape/rate", y)
		for _, text := range []string{
			"mean = shape/rate; y ~ gamma(rate = rate, shape = shape)",
			"rate = shape/mean; y ~ gamma(shape, rate)",
			"y ~ gamma(shape, rate); shape = exp(u); mean = exp(v); rate = exp(u - v)",
			"mean = shape/rate; loglik = shape*log(rate) + (shape - 1)*log(y) - rate*y - lgamma(shape); shape > 0",
		} {
			other := fit(t, text, y)
			within(t, text, other.LogLikelihood, plain.LogLikelihood, 1e-8)
			for _, want := range plain.Estimates {
				sameEstimate(t, fmt.Sprint(text, ": ", want.Name, seed), other.Estimate(want.Name), want, 1)
			}
		}
	}
}

func TestResultsDoNotDependOnTheCores(t *testing.T) {
	x, y := line(1, 10_000)
	results := func(cores int) string {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return fmt.Sprint(
			fit(t, "y ~ student(df, a + b*x, s)", model.Numbers("x", x...), model.Numbers("y", y...)).Estimates)
	}
	if one, many := results(1), results(5); one != many {
		t.Errorf("%s\n%s", one, many)
	}
}

func TestWeightsEqualRepeatedRows(t *testing.T) {
	for _, family := range fittedFamilies() {
		rng := rand.New(rand.NewPCG(uint64(family), 7))
		s := newSample(rng, family, 25, 2)
		var weights, repeated []float64
		for _, y := range s.y {
			count := rng.IntN(4)
			weights, repeated = append(weights, float64(count)), append(repeated, slices.Repeat([]float64{y}, count)...)
		}
		want := fit(t, "y ~ "+s.call, model.Numbers("y", repeated...))
		got := fit(t, "weight by w; y ~ "+s.call, model.Numbers("y", s.y...), model.Numbers("w", weights...))
		within(t, s.call+": BIC", got.Summary().BIC(), want.Summary().BIC(), 1e-6)
		if got.Status != want.Status {
			t.Errorf("%s: %v, want %v", s.call, got.Status, want.Status)
		}
		for k, e := range want.Estimates {
			if want.Status == mle.Regular && !math.IsInf(e.High, 1) {
				sameEstimate(t, s.call+": "+e.Name, got.Estimates[k], e, 1)
				within(t, "sandwich", got.SandwichErrors()[k], want.SandwichErrors()[k], 1e-5*e.StdError)
			}
		}
	}
}

func TestIntervalsCover(t *testing.T) {
	const repeats = 300
	for _, family := range []dist.Family{dist.Gamma, dist.Weibull, dist.Cauchy, dist.NegBinomial} {
		covered := make([]float64, 3)
		for seed := range uint64(repeats) {
			s := newSample(rand.New(rand.NewPCG(seed, 8)), family, 60, 3)
			f := fit(t, fmt.Sprintf("y ~ %s; ratio = %s/%s", s.call, s.names[0], s.names[1]),
				model.Numbers("y", s.y...))
			for k, truth := range f.Likelihood().Quantities(s.truth) {
				if e := f.Estimates[k]; e.Low <= truth && truth <= e.High {
					covered[k] += 1.0 / repeats
				}
			}
		}
		// Three standard errors of a share of 300 are 0.038.
		emtest.AllNear(t, family.String(), covered, []float64{0.95, 0.95, 0.95}, 0.038)
	}
}

func TestResidualsOfTheTruthAreNormal(t *testing.T) {
	for _, family := range fittedFamilies() {
		s := newSample(rand.New(rand.NewPCG(uint64(family), 9)), family, 4000, 1)
		limit := slices.Sorted(slices.Values(s.y))[3000]
		censored := slices.Clone(s.y)
		for row, y := range censored {
			censored[row] = min(y, limit)
		}
		m := emtest.Must(model.New(fmt.Sprintf("y ~ %s; censored above if y = %v", s.call, limit),
			model.Numbers("y", censored...)))
		mean, sd := stat.MeanStdDev(m.Residuals(s.truth, 1), nil)
		emtest.AllNear(t, s.call, []float64{mean, sd}, []float64{0, 1}, 0.06)
	}
}
