package variational

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmv"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func randomQ(rng *rand.Rand) Gaussian {
	return Gaussian{
		[2]float64{rng.NormFloat64(), rng.NormFloat64()},
		[2]float64{math.Exp(rng.NormFloat64()), math.Exp(rng.NormFloat64())}, 1.98*rng.Float64() - 0.99,
	}
}

func TestELBOPlusKLIsLogLikelihood(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		theta, x, q := 4*rng.Float64(), 3*rng.NormFloat64(), randomQ(rng)
		want := stats.Normal{Sigma: math.Sqrt(1 + 2*theta*theta)}.LogProb(x)
		emtest.Near(t, "log L", LogLikelihood(theta, x), want, 1e-13)
		emtest.Near(t, "ELBO + KL", ELBO(theta, x, q)+KL(q, Posterior(theta, x)), want, 1e-10)
	}
}

func TestKLMatchesGonum(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	convert := func(q Gaussian) *distmv.Normal {
		c := q.covariance()
		normal, _ := distmv.NewNormal(q.Mean[:], mat.NewSymDense(2, []float64{c.a, c.b, c.b, c.d}), nil)
		return normal
	}
	for range 100 {
		q, p := randomQ(rng), randomQ(rng)
		emtest.Near(t, "KL", KL(q, p), distmv.KullbackLeibler{}.DistNormal(convert(q), convert(p)), 1e-10)
	}
}

func TestMeanFieldGap(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		theta, x := 3*rng.Float64(), 3*rng.NormFloat64()
		u := theta * theta
		gap := math.Log((1+u)*(1+u)/(1+2*u)) / 2 // closed form
		emtest.Near(t, "gap", LogLikelihood(theta, x, 1)-MeanField.BestELBO(theta, x, 1), 2*gap, 1e-12)
		emtest.Near(t, "full ELBO", Full.BestELBO(theta, x), LogLikelihood(theta, x), 1e-12)
		near := MeanField.BestQ(theta, x)
		for i := range 2 {
			near.Mean[i] += 0.01 * rng.NormFloat64()
			near.Sigma[i] += 0.01 * rng.NormFloat64()
		}
		if ELBO(theta, x, near) >= MeanField.BestELBO(theta, x) {
			t.Fatalf("%v beats the best q", near)
		}
	}
}

func TestRunsClimbTheELBOToItsPeak(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for i := range 90 {
		method, x := Method(i%3), Sample(2*rng.Float64(), 12, rng)
		q := randomQ(rng)
		q.Mean[0], q.Mean[1] = q.Mean[0]/10, q.Mean[1]/10
		trace := emtest.Must(Run(t.Context(), x, 0.5+2*rng.Float64(), Options{Method: method, Q: q}))
		var climbed []float64
		for step, s := range trace.Params {
			sum := 0.0
			for _, v := range x {
				sum += ELBO(s.Theta, v, s.Q(v))
			}
			emtest.Near(t, "ELBO", s.ELBO, sum, 1e-11)
			emtest.NeverFalls(t, []float64{s.ELBO, trace.LogLikelihood[step]})
			climbed = append(climbed, s.ELBO)
		}
		emtest.NeverFalls(t, climbed)
		end, _ := trace.Last()
		if trace.Stop != stats.Converged {
			t.Fatalf("case %d: %v", i, trace.Stop)
		}
		emtest.Near(t, "θ", end.Theta, emtest.Must(method.Estimate(x)), 1e-4)
		emtest.Near(t, "peak", end.ELBO, method.BestELBO(end.Theta, x...), 1e-8)
	}
}

// A q on the wrong side of 0 pulls the first M-step to θ = 0, a minimum of log L here.
func TestAMisleadingQDoesNotEndTheRunAtZero(t *testing.T) {
	x, q := []float64{2, 3, 4}, Gaussian{Mean: [2]float64{-3, -3}, Sigma: [2]float64{0.2, 0.2}}
	for _, method := range []Method{Full, MeanField} {
		end, _ := emtest.Must(Run(t.Context(), x, 0.3, Options{Method: method, Q: q})).Last()
		emtest.Near(t, "θ", end.Theta, emtest.Must(method.Estimate(x)), 1e-4)
	}
}

func TestSampleRecoversTheta(t *testing.T) {
	emtest.Near(t, "θ", emtest.Must(ExactEM.Estimate(Sample(1.5, 100_000, rand.NewPCG(5, 5)))), 1.5, 0.01)
}

func TestBadInputIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		x       []float64
		theta   float64
		options Options
	}{
		"no data":     {nil, 1, Options{}},
		"NaN":         {[]float64{math.NaN()}, 1, Options{}},
		"theta":       {[]float64{1}, -1, Options{}},
		"huge theta":  {[]float64{1}, math.Inf(1), Options{}},
		"method":      {[]float64{1}, 1, Options{Method: 3}},
		"steps":       {[]float64{1}, 1, Options{Steps: -1}},
		"sigma":       {[]float64{1}, 1, Options{Q: Gaussian{Sigma: [2]float64{1, 0}}}},
		"correlation": {[]float64{1}, 1, Options{Q: Gaussian{Sigma: [2]float64{1, 1}, Correlation: 1}}},
	} {
		if _, err := Run(t.Context(), c.x, c.theta, c.options); err == nil {
			t.Errorf("%s passed", name)
		}
	}
}

func TestAnAnchoredPosteriorServesEveryObservation(t *testing.T) {
	x := []float64{-3, -1, 0.5, 3}
	start := emtest.Must(Run(t.Context(), x, 2, Options{Method: Full, Q: Posterior(2, 3), Anchor: 3})).Params[0]
	emtest.Near(t, "gap", start.Gap(x...), 0, 1e-12)
	emtest.Near(t, "ELBO", start.Bound(x...), LogLikelihood(2, x...), 1e-12)
	start.Theta = 0.7
	emtest.Near(t, "ELBO + KL", start.Bound(x...)+start.Gap(x...), LogLikelihood(0.7, x...), 1e-12)
}
