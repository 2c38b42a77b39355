package iid_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
)

var (
	hours = []float64{3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487}

	bernoulli   = iid.Model{Family: dist.Bernoulli}
	poisson     = iid.Model{Family: dist.Poisson}
	geometric   = iid.Model{Family: dist.Geometric}
	exponential = iid.Model{Family: dist.Exponential}
	normal      = iid.Model{Family: dist.Normal, Known: "sd", Value: 1.5}
	halfLine    = iid.Model{Family: dist.Normal, Known: "sd", Value: 1.5, NonNegative: true}
	uniform     = iid.Model{Family: dist.Uniform, Known: "min"}

	tests = []iid.Test{iid.Ratio, iid.Wald, iid.Score}
)

func near(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

func fit(t *testing.T, m iid.Model, x []float64) *mle.Fit {
	t.Helper()
	likelihood, err := m.Likelihood(x)
	if err != nil {
		t.Fatal(err)
	}
	best, err := likelihood.Fit(t.Context(), mle.Options{})
	if err == nil {
		best, err = best.WithIntervals(t.Context(), mle.IntervalOptions{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return best
}

func draw(m iid.Model, theta float64, n int, rng *rand.Rand) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = m.Family.Rand(rng, m.Args(theta))
	}
	return x
}

func ExampleHypothesis() {
	fair := iid.Hypothesis{Model: iid.Model{Family: dist.Bernoulli}, N: 10, Null: 0.5, Level: 0.95}
	fmt.Printf("7 heads in 10: %.6f\n", fair.Statistics(7))
	fmt.Printf("true size of the score test: %.4f\n", fair.Power(iid.Score, 0.5)[0])
	// Output:
	// 7 heads in 10: [1.645658 1.904762 1.600000]
	// true size of the score test: 0.0215
}

// The values are the closed forms, and the interval is from SciPy's root finder.
func TestAnEstimateCarriesOver(t *testing.T) {
	mean := iid.Reciprocal.Estimate(fit(t, exponential, hours).Estimates[0])
	near(t, "mean", mean.Value, 108.083, 5e-4)
	near(t, "error", mean.StdError, 31.201, 5e-4)
	near(t, "low", mean.Low, 64.444, 5e-4)
	near(t, "high", mean.High, 201.839, 5e-4)
	low, high := iid.WaldInterval(mean, 0.95)
	near(t, "Wald's width", high-low, 2*1.959964*1297/12/math.Sqrt(12), 1e-4)
}

func TestSlopesAreThoseOfFiniteDifferences(t *testing.T) {
	likelihood := fit(t, exponential, hours).Likelihood()
	for _, scale := range []iid.Scale{iid.Natural, iid.Reciprocal, iid.Logarithm} {
		phi := scale.Of(0.013)
		step := 1e-4 * math.Abs(phi)
		at := func(phi float64) float64 { return likelihood.Value([]float64{scale.Theta(phi)}) }
		score, information := scale.Slopes(likelihood, 0.013)
		near(t, "score", score*2*step/(at(phi+step)-at(phi-step)), 1, 1e-5)
		near(t, "information", information*step*step/(2*at(phi)-at(phi+step)-at(phi-step)), 1, 1e-5)
	}
}

// For the exponential's rate Newton's rule is θ ← θ·(2 − θ·mean), which leaves the range from beyond 2θ̂.
func TestNewton(t *testing.T) {
	likelihood := fit(t, exponential, []float64{1, 4}).Likelihood()
	run := iid.Natural.Newton(likelihood, 0.6)
	end, _ := run.Last()
	near(t, "first step", run.Params[1], 0.3, 1e-12)
	near(t, "end", end, 0.4, 1e-6)
	tooFar, onLogs := iid.Natural.Newton(likelihood, 0.9), iid.Logarithm.Newton(likelihood, 0.9)
	if run.Stop != stats.Converged || tooFar.Stop != stats.Diverged || onLogs.Stop != stats.Converged {
		t.Errorf("the runs ended as %v, %v and %v", run.Stop, tooFar.Stop, onLogs.Stop)
	}
}

// The values are from SciPy: brentq on the Weibull's moments, and beta.fit with method="MM".
func TestMoments(t *testing.T) {
	for _, c := range []struct {
		family dist.Family
		x      []float64
		want   [2]float64
	}{
		{dist.Normal, []float64{1, 3}, [2]float64{2, 1}},
		{dist.Gamma, hours, [2]float64{0.686669, 0.00635314}},
		{dist.Weibull, hours, [2]float64{0.833184, 98.0854}},
		{dist.Beta, []float64{0.1, 0.2, 0.35, 0.7}, [2]float64{1.12161, 2.20168}},
	} {
		for j, got := range iid.Moments(c.family, c.x)[:2] {
			near(t, c.family.String(), got/c.want[j], 1, 1e-4)
		}
		if got := iid.Moments(c.family, []float64{0.5, 0.5}); got != nil {
			t.Errorf("equal values give the %v moments %v", c.family, got)
		}
	}
}

func TestImpossibleValuesAreNamed(t *testing.T) {
	for _, m := range []iid.Model{bernoulli, poisson, exponential, uniform} {
		_, err := m.Likelihood([]float64{1, 1, -2})
		if bad, ok := errors.AsType[*model.RowError](err); !ok || bad.Row != 2 {
			t.Errorf("%v: %v", m.Family, err)
		}
	}
}

// The closed forms are held against the general engine, which sees the whole sample.
func TestStatisticsAndIntervalsAreThoseOfTheEngine(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, m := range []iid.Model{bernoulli, poisson, geometric, exponential, normal, halfLine, uniform} {
		for range 10 {
			x := draw(m, 0.4, 30, rng)
			best := fit(t, m, x)
			h := iid.Hypothesis{Model: m, N: len(x), Null: 0.3 + 0.3*rng.Float64(), Level: 0.95}
			want, err := best.Test(t.Context(), map[string]float64{best.Estimates[0].Name: h.Null})
			if err != nil {
				t.Fatal(err)
			}
			got := h.Statistics(h.Summary(x))
			near(t, m.Family.String()+" ratio", got[iid.Ratio], want.LikelihoodRatio.Statistic, 1e-5)
			low, high := h.Interval(iid.Ratio, h.Summary(x))
			near(t, m.Family.String()+" low", low, best.Estimates[0].Low, 1e-5)
			near(t, m.Family.String()+" high", high, best.Estimates[0].High, 1e-5)
			if best.Status == mle.Regular {
				near(t, m.Family.String()+" Wald", got[iid.Wald], want.Wald.Statistic, 1e-5)
				near(t, m.Family.String()+" score", got[iid.Score], want.Score.Statistic, 1e-5)
			}
		}
	}
}

// Wilson's interval, from scipy.stats.binomtest.
func TestTheScoreIntervalIsWilsons(t *testing.T) {
	low, high := iid.Hypothesis{Model: bernoulli, N: 10, Level: 0.95}.Interval(iid.Score, 7)
	near(t, "low", low, 0.396778, 1e-6)
	near(t, "high", high, 0.892209, 1e-6)
}

// The values are sums and integrals of SciPy's binomial, Poisson and gamma distributions. For the
// uniform the statistic is χ² with 2 degrees of freedom, and on a bound it is 0 half the time.
func TestExactSizes(t *testing.T) {
	for _, c := range []struct {
		h           iid.Hypothesis
		test        iid.Test
		truth, want float64
	}{
		{iid.Hypothesis{Model: bernoulli, N: 20, Null: 0.1}, iid.Ratio, 0.1, 0.13283},
		{iid.Hypothesis{Model: bernoulli, N: 20, Null: 0.1}, iid.Wald, 0.1, 0.12396},
		{iid.Hypothesis{Model: bernoulli, N: 20, Null: 0.1}, iid.Score, 0.1, 0.04317},
		{iid.Hypothesis{Model: exponential, N: 5, Null: 3}, iid.Ratio, 3, 0.05381},
		{iid.Hypothesis{Model: exponential, N: 5, Null: 3}, iid.Wald, 3, 0.04380},
		{iid.Hypothesis{Model: exponential, N: 5, Null: 3, Scale: iid.Reciprocal}, iid.Wald, 3, 0.13186},
		{iid.Hypothesis{Model: poisson, N: 4, Null: 2, Scale: iid.Logarithm}, iid.Wald, 0.3, 0.578293},
		{iid.Hypothesis{Model: normal, N: 1_000_000, Null: -7}, iid.Score, -7, 0.05},
		{iid.Hypothesis{Model: halfLine, N: 9}, iid.Ratio, 0, 0.025},
		{iid.Hypothesis{Model: uniform, N: 6, Null: 250}, iid.Ratio, 250, math.Exp(-3.841459 / 2)},
	} {
		c.h.Level = 0.95
		near(t, fmt.Sprint(c.h, c.test), c.h.Power(c.test, c.truth)[0], c.want, 5e-6)
	}
}

func TestSimulationsAgreeWithTheExactPower(t *testing.T) {
	const repeats = 4000
	rng := rand.New(rand.NewPCG(3, 4))
	for i, m := range []iid.Model{bernoulli, poisson, geometric, exponential, normal, halfLine, uniform} {
		h := iid.Hypothesis{Model: m, N: 12, Null: 0.4, Level: 0.95}
		if m.Family != dist.Normal {
			h.Scale = iid.Scale(i % 3)
		}
		ways := map[string]func(float64) float64{
			"samples":   func(truth float64) float64 { return h.Summary(draw(m, truth, h.N, rng)) },
			"summaries": func(truth float64) float64 { return h.Draw(rng, truth) },
		}
		for _, way := range []string{"samples", "summaries"} {
			for _, truth := range []float64{0.2, 0.4, 0.6} {
				var rejected [3]float64
				for range repeats {
					for test, statistic := range h.Statistics(ways[way](truth)) {
						if statistic > h.Critical() {
							rejected[test]++
						}
					}
				}
				for _, test := range tests {
					exact := h.Power(test, truth)[0]
					if m == uniform && test != iid.Ratio && math.IsNaN(exact) {
						continue
					}
					stdError := math.Sqrt(exact * (1 - exact) / repeats)
					near(t, fmt.Sprint(way, h, test, truth), rejected[test]/repeats, exact, 3.5*stdError+1.0/repeats)
				}
			}
		}
	}
}
