package mle_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
)

// The expected values here are closed forms for a normal sample.
var sample = []float64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29}

func normal(y []float64) *mle.Likelihood {
	return emtest.Must(mle.New(mle.Function{
		Parameters: []mle.Parameter{mle.Free("m"), mle.Positive("s")}, Rows: len(y),
		Term: func(theta []float64, row int) float64 {
			z := (y[row] - theta[0]) / theta[1]
			return -z*z/2 - math.Log(theta[1])
		},
		Derived: []mle.Derived{{Name: "v", Value: func(theta []float64) float64 { return theta[1] * theta[1] }}},
	}))
}

func TestProfilesAndTests(t *testing.T) {
	const n = 10
	mean, v := stat.PopMeanVariance(sample, nil)
	fit := emtest.Must(normal(sample).Fit(t.Context(), mle.Options{}))
	emtest.AllNear(t, "estimates", fit.Theta, []float64{mean, math.Sqrt(v)}, 1e-7)
	emtest.AllNear(t, "covariance", fit.Covariance()[0], []float64{v / n, 0}, 1e-5)
	emtest.Near(t, "the error of v", fit.Estimate("v").StdError, v*math.Sqrt(2.0/n), 1e-5)
	emtest.Near(t, "sandwich", fit.SandwichErrors()[0], math.Sqrt(v/n), 1e-5)

	means := []float64{-40, 10, 15, 300}
	for k, point := range emtest.Must(fit.Profile(t.Context(), "m", means)) {
		gap := means[k] - mean
		emtest.Near(t, "profile", point.LogLikelihood, -n*(math.Log(v+gap*gap)+1)/2, 1e-8)
	}
	derived := emtest.Must(fit.Profile(t.Context(), "v", []float64{20, -1}))
	emtest.Near(t, "profile of v", derived[0].LogLikelihood, -n*(math.Log(20)+v/20)/2, 1e-6)
	if !math.IsInf(derived[1].LogLikelihood, -1) {
		t.Errorf("a negative variance has log L %v", derived[1].LogLikelihood)
	}
	surface := emtest.Must(fit.Surface(t.Context(), "m", "s", means, []float64{5, 9}))
	emtest.Near(t, "surface", surface[1][2], fit.Likelihood().Value([]float64{15, 9}), 1e-12)

	half := math.Sqrt(v * math.Expm1(3.841458820694124/n))
	m := emtest.Must(fit.WithIntervals(t.Context(), mle.IntervalOptions{})).Estimate("m")
	emtest.AllNear(t, "interval", []float64{m.Low, m.High}, []float64{mean - half, mean + half}, 1e-6)

	tests := emtest.Must(fit.Test(t.Context(), map[string]float64{"m": 10}))
	ratio := (mean - 10) * (mean - 10) / v
	emtest.Near(t, "likelihood ratio", tests.LikelihoodRatio.Statistic, n*math.Log1p(ratio), 1e-7)
	emtest.Near(t, "Wald", tests.Wald.Statistic, n*ratio, 1e-5)
	emtest.Near(t, "score, by the observed information", tests.Score.Statistic, n*ratio/(1-ratio), 1e-4)
}

func TestBootstrap(t *testing.T) {
	fit := emtest.Must(normal(sample).Fit(t.Context(), mle.Options{}))
	calls := 0
	options := mle.BootstrapOptions{Replicates: 1000, Progress: func(int, int) { calls++ }}
	b := emtest.Must(fit.Bootstrap(t.Context(), options))
	emtest.Near(t, "the error of the mean", b.StdError(0), fit.Estimate("m").StdError, 0.07)
	if calls != 1000 || b.Failed != 0 {
		t.Errorf("%d calls, %d failed", calls, b.Failed)
	}

	// A third of the resamples of these values have no spread: (2/3)³ + (1/3)³.
	fit = emtest.Must(normal([]float64{1, 1, 4}).Fit(t.Context(), mle.Options{}))
	b = emtest.Must(fit.Bootstrap(t.Context(), mle.BootstrapOptions{Replicates: 150}))
	emtest.Near(t, "the share that failed", float64(b.Failed)/150, 1.0/3, 0.12)
}

// Log L is −(x² − 1)² − tilt·x, with maxima near ±1.
func twoPeaks(tilt float64) *mle.Likelihood {
	return emtest.Must(mle.New(mle.Function{
		Parameters: []mle.Parameter{mle.Free("x")}, Rows: 1,
		Term: func(theta []float64, _ int) float64 {
			x := theta[0]
			return -(x*x-1)*(x*x-1) - tilt*x
		},
	}))
}

func TestStartsAreHints(t *testing.T) {
	for _, start := range []float64{-3, 0.4} {
		fit := emtest.Must(twoPeaks(0).Fit(t.Context(), mle.Options{Start: map[string]float64{"x": start}}))
		emtest.Near(t, "the nearer of two equal maxima", fit.Theta[0], math.Copysign(1, start), 1e-6)
	}
	options := mle.Options{Start: map[string]float64{"x": 2}}
	if fit := emtest.Must(twoPeaks(0.1).Fit(t.Context(), options)); fit.Theta[0] > 0 || len(fit.Others) != 1 {
		t.Errorf("the search stayed at %v, and found %v", fit.Theta, fit.Others)
	}
	options.Local = true
	local := emtest.Must(twoPeaks(0.1).Fit(t.Context(), options))
	var heights []float64
	for _, point := range local.Path {
		heights = append(heights, point.LogLikelihood)
	}
	emtest.NeverFalls(t, heights)
	if local.Theta[0] < 0 || local.Path[0].Theta[0] != 2 {
		t.Errorf("the climb went by %v", local.Path)
	}
	if better := emtest.Must(local.WithIntervals(t.Context(), mle.IntervalOptions{})); better.Theta[0] > 0 {
		t.Errorf("the profile left the fit at %v", better.Theta)
	}
}

func TestRefitKeepsWhatIsFixed(t *testing.T) {
	earlier := emtest.Must(normal(sample).Fit(t.Context(), mle.Options{Fixed: map[string]float64{"m": 0}}))
	fit := emtest.Must(normal([]float64{3, 4, 5, 0}).Refit(t.Context(), earlier))
	emtest.AllNear(t, "estimates", fit.Theta, []float64{0, math.Sqrt(12.5)}, 1e-6)
	if fit.Summary().Parameters != 1 || fit.Estimate("m").Finding != mle.Fixed {
		t.Error(fit.Estimates)
	}
}

func TestEverythingCanBeCancelled(t *testing.T) {
	fit := emtest.Must(normal(sample).Fit(t.Context(), mle.Options{}))
	ctx, cancel := context.WithCancel(t.Context())
	starts := 0
	_, searchErr := normal(sample).Fit(ctx, mle.Options{Progress: func(p stats.Progress) {
		starts = p.Starts
		cancel()
	}})
	_, intervalErr := fit.WithIntervals(ctx, mle.IntervalOptions{})
	_, profileErr := fit.Profile(ctx, "v", []float64{1})
	_, testErr := fit.Test(ctx, map[string]float64{"m": 1})
	_, bootstrapErr := fit.Bootstrap(ctx, mle.BootstrapOptions{Replicates: 5})
	_, refitErr := normal(sample).Refit(ctx, fit)
	for k, err := range []error{searchErr, intervalErr, profileErr, testErr, bootstrapErr, refitErr} {
		if !errors.Is(err, context.Canceled) || starts != 1 {
			t.Errorf("call %d, after %d starts: %v", k, starts, err)
		}
	}
}
