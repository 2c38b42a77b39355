package missing_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/missing"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
)

// Dempster, Laird and Rubin (1977), table 1. The two informations are 377.517 and 435.318.
func TestLinkage(t *testing.T) {
	m := emtest.Must(missing.NewLinkage([4]float64{125, 18, 20, 34}))
	run := emtest.Must(missing.Run(t.Context(), m, []float64{0.5}, 100))
	fit := emtest.Must(missing.Maximise(t.Context(), m))
	end, _ := run.Last()
	got := []float64{run.Params[1][0], run.Params[2][0], end[0], fit.MissingInformation, fit.StdErrors[0]}
	want := []float64{0.608247, 0.624321, 0.626821, 0.132779, 1 / math.Sqrt(377.517)}
	emtest.AllNear(t, "two steps, the end, the share and the standard error", got, want, 1e-6)
}

// The values were computed independently.
func TestBloodGroups(t *testing.T) {
	m := emtest.Must(missing.NewBloodGroups([4]float64{186, 38, 13, 284}))
	fit := emtest.Must(missing.Maximise(t.Context(), m))
	emtest.AllNear(t, "p and q", fit.Theta, []float64{0.213591, 0.050145}, 5e-7)
}

// example is a model with a poor start, and the same likelihood for the general engine.
type example struct {
	model   missing.Model
	start   []float64
	names   []string
	source  string
	columns []model.Column
}

const multinomial = "loglik = y*log(chance) - lgamma(y + 1) + lgamma(n + 1)/4; "

func randomCounts(random *rand.Rand) (counts [4]float64, columns []model.Column) {
	n := 0.0
	for i := range counts {
		counts[i] = float64(3 + random.IntN(200))
		n += counts[i]
	}
	return counts, []model.Column{
		model.Numbers("y", counts[:]...), model.Numbers("class", 1, 2, 3, 4), model.Numbers("n", n, n, n, n),
	}
}

func randomLinkage(random *rand.Rand) example {
	counts, columns := randomCounts(random)
	return example{
		emtest.Must(missing.NewLinkage(counts)), []float64{0.02}, []string{"t"},
		multinomial + "chance = if(class = 1, 2 + t, if(class = 4, t, 1 - t))/4; 0 < t < 1", columns,
	}
}

func randomBloodGroups(random *rand.Rand) example {
	counts, columns := randomCounts(random)
	chances := "chance = if(class = 1, p^2 + 2*p*r, if(class = 2, q^2 + 2*q*r, if(class = 3, 2*p*q, exp(2*log(r)))))"
	return example{
		emtest.Must(missing.NewBloodGroups(counts)), []float64{0.05, 0.9}, []string{"p", "q"},
		multinomial + chances + "; r = 1 - p - q; 0 < p < 1; 0 < q < 1", columns,
	}
}

func randomLifetimes(random *rand.Rand) example {
	times, ended, censored := make([]float64, 40), make([]float64, 40), make([]bool, 40)
	for i := range times {
		life, study := 30*random.ExpFloat64(), 60*random.Float64()
		times[i], censored[i] = min(life, study), life > study
		if !censored[i] {
			ended[i] = 1
		}
	}
	return example{
		emtest.Must(missing.NewLifetimes(times, censored)), []float64{1}, []string{"mean"},
		"time ~ exponential(1/mean); censored above if ended = 0; mean > 0",
		[]model.Column{model.Numbers("time", times...), model.Numbers("ended", ended...)},
	}
}

func randomPairs(random *rand.Rand) example {
	x, y, gappy, seen := make([]float64, 50), make([]float64, 50), make([]float64, 50), make([]float64, 50)
	for i := range x {
		x[i] = 5 + 2*random.NormFloat64()
		y[i] = 3*x[i] + 4*random.NormFloat64()
		gappy[i], seen[i] = y[i], 1
		if x[i]+random.NormFloat64() > 6 {
			gappy[i], seen[i] = math.NaN(), 0
		}
	}
	pairs := emtest.Must(missing.NewPairs(x, gappy))
	return example{
		pairs, pairs.Start(0), []string{"my", "b", "v", "mx", "vx"},
		"loglik = -(log(2*pi*vx) + (x - mx)^2/vx + seen*(log(2*pi*v) + (y - my - b*(x - mx))^2/v))/2; v > 0; vx > 0",
		[]model.Column{model.Numbers("x", x...), model.Numbers("y", y...), model.Numbers("seen", seen...)},
	}
}

func eachExample(t *testing.T, test func(*testing.T, example)) {
	for name, draw := range map[string]func(*rand.Rand) example{
		"linkage": randomLinkage, "blood": randomBloodGroups, "lifetimes": randomLifetimes, "pairs": randomPairs,
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			for range 5 {
				test(t, draw(random))
			}
		})
	}
}

func TestEMEndsAtTheDirectMaximum(t *testing.T) {
	eachExample(t, func(t *testing.T, e example) {
		direct := emtest.Must(emtest.Must(model.New(e.source, e.columns...)).Fit(t.Context(), mle.Options{}))
		run := emtest.Must(missing.Run(t.Context(), e.model, e.start, 5000))
		fit := emtest.Must(missing.Maximise(t.Context(), e.model))
		end, logL := run.Last()
		if run.Stop != stats.Converged {
			t.Errorf("the run ends with %v", run.Stop)
		}
		emtest.NeverFalls(t, run.LogLikelihood)
		emtest.Near(t, "log L of the run", logL, direct.LogLikelihood, 1e-8)
		emtest.Near(t, "AIC", fit.Summary().AIC(), direct.Summary().AIC(), 1e-9)
		for k, name := range e.names {
			want := direct.Estimate(name)
			emtest.Near(t, name+" at the end of the run", end[k], want.Value, 1e-4)
			emtest.Near(t, name, fit.Theta[k], want.Value, 1e-7)
			check.Close(t, "the standard error of "+name, fit.StdErrors[k], want.StdError, 1e-6)
		}
	})
}

// Repeated steps from just beside the maximum turn the error into the direction that shrinks most slowly.
func TestTheErrorShrinksByTheMissingShare(t *testing.T) {
	eachExample(t, func(t *testing.T, e example) {
		const size = 1e-6
		fit := emtest.Must(missing.Maximise(t.Context(), e.model))
		theta, ratio := e.start, 0.0
		for range 2000 {
			length, beside := 0.0, make([]float64, len(theta))
			for k := range theta {
				length = math.Hypot(length, theta[k]-fit.Theta[k])
			}
			for k := range theta {
				beside[k] = fit.Theta[k] + (theta[k]-fit.Theta[k])*size/length
			}
			theta, ratio = e.model.MStep(e.model.EStep(beside)), length/size
		}
		emtest.Near(t, "the ratio of errors", ratio, fit.MissingInformation, 1e-4)
	})
}

func TestMaximaOnTheBoundary(t *testing.T) {
	for _, c := range []struct {
		model missing.Model
		want  []float64
	}{
		{emtest.Must(missing.NewLinkage([4]float64{5, 0, 0, 0})), []float64{1}},
		{emtest.Must(missing.NewLinkage([4]float64{4, 1, 1, 0})), []float64{0}},
		{emtest.Must(missing.NewBloodGroups([4]float64{9, 0, 0, 0})), []float64{1, 0}},
		{emtest.Must(missing.NewBloodGroups([4]float64{0, 0, 9, 0})), []float64{0.5, 0.5}},
		{emtest.Must(missing.NewBloodGroups([4]float64{3, 0, 0, 1})), []float64{0.5, 0}},
	} {
		fit := emtest.Must(missing.Maximise(t.Context(), c.model))
		emtest.AllNear(t, "the maximum", fit.Theta, c.want, 1e-9)
		if !fit.OnBoundary {
			t.Errorf("%v is not on the boundary", c.model)
		}
	}
}

func TestPairsInAnyUnits(t *testing.T) {
	fitIn := func(unit, offset float64) *missing.Fit {
		x, y := []float64{1, 2, 3, 4, 5, 6}, []float64{2, 1, 4, 3, math.NaN(), math.NaN()}
		for i := range x {
			x[i], y[i] = (x[i]+offset)/unit, (y[i]+offset)*unit
		}
		return emtest.Must(missing.Maximise(t.Context(), emtest.Must(missing.NewPairs(x, y))))
	}
	plain, odd := fitIn(1, 0), fitIn(1e40, 1e6)
	check.Close(t, "the share", odd.MissingInformation, plain.MissingInformation, 1e-8)
	check.Close(t, "the standard error", odd.StdErrors[missing.MeanY], 1e40*plain.StdErrors[missing.MeanY], 1e-8)
}

func TestRefusals(t *testing.T) {
	gap, three := math.NaN(), []float64{1, 2, 3}
	linkage := emtest.Must(missing.NewLinkage([4]float64{1, 1, 1, 1}))
	for _, c := range [][2]error{
		{check.Err(missing.NewLinkage([4]float64{})), &stats.TooFewError{Need: 1}},
		{check.Err(missing.NewPairs(three, []float64{1, gap, 2})), &stats.TooFewError{Have: 2, Need: 3}},
		{check.Err(missing.NewPairs([]float64{0.1, 0.1, 0.1}, three)), &stats.ConstantError{}},
		{
			check.Err(missing.Run(t.Context(), linkage, []float64{1}, 5)),
			&stats.DomainError{Name: "theta", Value: 1, Domain: "(0, 1)"},
		},
	} {
		check.Refused(t, c[1].Error(), c[0], c[1])
	}
	for _, c := range [][2]error{
		{check.Err(missing.NewLifetimes([]float64{3}, []bool{true})), missing.ErrAllCensored},
		{check.Err(missing.NewLifetimes([]float64{0}, []bool{false})), missing.ErrUnbounded},
		{check.Err(missing.NewLifetimes(three, nil)), stats.ErrShape},
		{check.Err(missing.NewPairs(three, three)), missing.ErrUnbounded},
		{check.Err(missing.NewPairs(three, []float64{1e200, 0, 1})), stats.ErrNotFinite},
	} {
		if !errors.Is(c[0], c[1]) {
			t.Errorf("got %v, want %v", c[0], c[1])
		}
	}
}
