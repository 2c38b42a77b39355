package hmm

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
)

// The expected values are from R: optim and optimHess on a forward recursion with dpois.
func TestOnTheDiscoveries(t *testing.T) {
	s := Sequence{Counts: sample("data/discoveries.csv", "count").Values}
	fit := emtest.Must(Search(t.Context(), s, 2, Options{Restarts: 20}, nil))
	m := fit.Model
	emtest.NeverFalls(t, fit.Trace)
	emtest.Near(t, "log L", fit.LogLikelihood, -206.054100031, 1e-9)
	emtest.AllNear(t, "rates", m.Rates, []float64{2.5115119, 5.8410370}, 1e-5)
	emtest.AllNear(t, "moves", []float64{m.Transition[0][1], m.Transition[1][0]}, []float64{0.0433054, 0.1991751}, 1e-5)
	emtest.Near(t, "BIC", fit.Summary().BIC(), 2*206.054100031+5*math.Log(100), 1e-9)
	emtest.Near(t, "the model's BIC", m.BIC(fit.LogLikelihood, 100), fit.Summary().BIC(), 0)

	stdErrors := emtest.Must(StdErrors(t.Context(), s, m))
	got := []float64{stdErrors.Rates[0], stdErrors.Rates[1], stdErrors.Transition[0][1], stdErrors.Transition[1][0]}
	emtest.AllNear(t, "standard errors", got, []float64{0.216556, 0.948582, 0.033863, 0.139608}, 1e-5)

	single := emtest.Must(Search(t.Context(), s, 1, Options{}, nil))
	emtest.Near(t, "BIC of one state", single.Summary().BIC(), 438.296489883, 1e-9)
}

func randomPoissonModel(rng *rand.Rand, k int, zeros float64) Model {
	m := randomModel(rng, k, 0, zeros)
	m.Rates, m.Means, m.Variances = m.Variances, nil, nil
	floats.Scale(math.Pow(10, float64(rng.IntN(4))), m.Rates)
	return m
}

// The expected values come from gonum's Poisson distribution, summed over every path.
func TestCountsAgainstAllPaths(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range 100 {
		k, n := 1+rng.IntN(4), 1+rng.IntN(5)
		m := randomPoissonModel(rng, k, float64(i%3)/3)
		s, _, _ := m.Sample(n, rng)
		s.Counts[rng.IntN(n)] += float64(i % 2 * 500) // far from every state
		var joints []float64
		for code := range int(math.Pow(float64(k), float64(n))) {
			joint, chances := 0.0, m.Initial
			for _, count := range s.Counts {
				state := code % k
				joint += math.Log(chances[state]) + distuv.Poisson{Lambda: m.Rates[state]}.LogProb(count)
				code, chances = code/k, m.Transition[state]
			}
			joints = append(joints, joint)
		}
		_, logL, err := Posterior(s, m)
		_, best, _ := Viterbi(s, m)
		if err != nil {
			t.Fatal(err)
		}
		emtest.Near(t, "log L", logL, floats.LogSumExp(joints), 1e-10)
		emtest.Near(t, "the best path", best, slices.Max(joints), 1e-10)
	}
}

// The first t terms add up to log L of the first t observations.
func TestTermsAddUpToEveryBeginning(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i := range 60 {
		k := 1 + rng.IntN(4)
		m := []Model{randomModel(rng, k, 0, 0.3), randomModel(rng, k, 3, 0.3), randomPoissonModel(rng, k, 0.3)}[i%3]
		s, _, _ := m.Sample(12, rng)
		terms := emtest.Must(Terms(s, m))
		for n := 1; n <= s.Len(); n++ {
			beginning := Sequence{
				Values:  s.Values[:min(n, len(s.Values))],
				Symbols: s.Symbols[:min(n, len(s.Symbols))],
				Counts:  s.Counts[:min(n, len(s.Counts))],
			}
			_, logL, _ := Posterior(beginning, m)
			emtest.Near(t, "the sum of the terms", floats.Sum(terms[:n]), logL, 1e-11)
		}
	}
}

// The sequence is long enough to be searched in excerpts. Each rate is to be within four standard errors.
func TestRecoversPoissonRates(t *testing.T) {
	for _, rates := range [][]float64{{0.5, 4}, {1e9, 1.0001e9}} {
		truth := Model{Initial: []float64{1, 0}, Transition: [][]float64{{0.95, 0.05}, {0.1, 0.9}}, Rates: rates}
		s, _, _ := truth.Sample(17_000, rand.NewPCG(4, 4))
		fit := emtest.Must(Search(t.Context(), s, 2, Options{Restarts: 3}, nil))
		emtest.NeverFalls(t, fit.Trace)
		stdErrors := emtest.Must(StdErrors(t.Context(), s, fit.Model))
		for k, rate := range rates {
			if math.Abs(fit.Model.Rates[k]-rate) > 4*stdErrors.Rates[k] || fit.Stop != stats.Converged {
				t.Errorf("%v: %v ± %v, %v", rates, fit.Model.Rates, stdErrors.Rates, fit.Stop)
			}
		}
	}
}

// A state that gives only zeros has the rate 0, where log L is bounded. The other has the
// mean 50 of four counts, with the standard error √(50/4).
func TestARateOfZeroIsNoCollapse(t *testing.T) {
	s := Sequence{Counts: []float64{0, 0, 0, 48, 52, 0, 0, 45, 55, 0}}
	fit := emtest.Must(Search(t.Context(), s, 2, Options{Restarts: 10}, nil))
	if fit.Stop != stats.Converged {
		t.Fatal(fit.Stop)
	}
	emtest.AllNear(t, "rates", fit.Model.Rates, []float64{0, 50}, 1e-9)
	stdErrors := emtest.Must(StdErrors(t.Context(), s, fit.Model))
	emtest.AllNear(t, "standard errors", stdErrors.Rates, []float64{0, math.Sqrt(12.5)}, 1e-5)

	zeros := emtest.Must(Search(t.Context(), Sequence{Counts: make([]float64, 5)}, 2, Options{Restarts: 3}, nil))
	if zeros.Stop != stats.Coincided || math.Abs(zeros.LogLikelihood) > 1e-12 {
		t.Errorf("zeros alone end as %v, at %v", zeros.Stop, zeros.LogLikelihood)
	}
}

func TestCountsAreChecked(t *testing.T) {
	for _, value := range []float64{-1, 0.5, 1e16, math.NaN(), math.Inf(1)} {
		_, err := Search(t.Context(), Sequence{Counts: []float64{1, value, 2}}, 2, Options{}, nil)
		if _, ok := errors.AsType[*stats.DomainError](err); !ok {
			t.Errorf("the count %v gives %v", value, err)
		}
	}
	silent := Model{Initial: []float64{1}, Transition: [][]float64{{1}}, Rates: []float64{0}}
	if _, err := Terms(Sequence{Values: []float64{1}}, silent); !errors.Is(err, stats.ErrShape) {
		t.Errorf("values under Poisson emissions give %v", err)
	}
	_, err := Terms(Sequence{Counts: []float64{0, 1}}, silent)
	if _, ok := errors.AsType[*stats.DomainError](err); !ok {
		t.Errorf("an impossible count gives %v", err)
	}
}

// The general engine maximises a plain forward recursion, with no EM and no hint.
func TestBaumWelchEndsAtTheDirectMaximum(t *testing.T) {
	counts := sample("data/discoveries.csv", "count").Values
	chance := func(name string) mle.Parameter { return mle.Parameter{Name: name, Upper: 1} }
	forward := func(theta []float64, _ int) (logL float64) {
		quiet, busy := distuv.Poisson{Lambda: theta[0]}, distuv.Poisson{Lambda: theta[0] + theta[1]}
		rise, fall, isBusy := theta[2], theta[3], theta[4]
		for _, count := range counts {
			asQuiet, asBusy := (1-isBusy)*quiet.Prob(count), isBusy*busy.Prob(count)
			logL += math.Log(asQuiet + asBusy)
			isBusy = (asQuiet*rise + asBusy*(1-fall)) / (asQuiet + asBusy)
		}
		return logL
	}
	likelihood := emtest.Must(mle.New(mle.Function{Rows: 1, Term: forward, Parameters: []mle.Parameter{
		mle.Positive("quiet"), mle.Positive("excess"), chance("rise"), chance("fall"), chance("first"),
	}}))
	direct := emtest.Must(likelihood.Fit(t.Context(), mle.Options{}))

	fit := emtest.Must(Search(t.Context(), Sequence{Counts: counts}, 2, Options{Restarts: 20}, nil))
	m := fit.Model
	emtest.Near(t, "log L", fit.LogLikelihood, direct.LogLikelihood, 1e-8)
	got := []float64{m.Rates[0], m.Rates[1] - m.Rates[0], m.Transition[0][1], m.Transition[1][0], m.Initial[1]}
	emtest.AllNear(t, "parameters", got, direct.Theta, 1e-4)
}
