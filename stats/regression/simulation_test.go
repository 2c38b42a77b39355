package regression

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func TestSurfaceIsTheSumOfTheTerms(t *testing.T) {
	x, y := wave(300, 8)
	grids := [][]float64{floats.Span(make([]float64, 21), -1, 1), {-9, -0.1, 0, 0, 0.02, 3}, {2, 2}, {0.5}}
	for _, x := range [][]float64{x[0], affine(x[0], 0, 0.3)} {
		for noise, logDensity := range map[Noise]func(float64) float64{
			Normal: distuv.Normal{Sigma: 0.4}.LogProb, Laplace: distuv.Laplace{Scale: 0.4}.LogProb,
		} {
			surface := emtest.Must(NewSurface(x, y, noise))
			for _, intercepts := range grids {
				for j, got := range surface.Parallel(1.5, intercepts, 0.4) {
					line := Line{intercepts[j], 1.5}
					var want, cost float64
					for i, v := range y {
						want += logDensity(v - line.At(x[i]))
						cost += math.Pow(math.Abs(v-line.At(x[i])), float64(2-noise))
					}
					check.AllClose(t, fmt.Sprint(noise, line),
						[]float64{got, surface.LogLikelihood(line, 0.4), surface.Cost(line)}, []float64{
							want, want, cost,
						}, 1e-12)
				}
			}
		}
	}
}

func TestFitRecoversSimulatedNoise(t *testing.T) {
	x, _ := wave(20_000, 9)
	for _, noise := range []Noise{Normal, Laplace} {
		y := noise.Simulate(Line{1, 2}.At, x[0], 0.5, rand.NewPCG(1, 2))
		m := emtest.Must(Fit(t.Context(), x, y, Options{Degree: 1, Noise: noise}))
		// The largest standard error, the slope's, is 0.5·√(3/n) = 0.006.
		emtest.AllNear(t, "line and scale", append(m.Coefficients, m.Scale), []float64{1, 2, 0.5}, 0.012)
		check.Close(t, "variance", m.VarianceMLE(), 0.25*float64(1+noise), 0.05)
	}
}

func TestVarianceStudy(t *testing.T) {
	const repeats, variance = 20_000, 4
	for d, share := range map[int]float64{1: 0.9, 2: 0.8, 4: 0.6} { // (n−d)/n
		study := VarianceStudy{Points: 10, Coefficients: d, Sigma: 2, Seed: 1}
		mle, unbiased, err := study.Run(t.Context(), repeats)
		if err != nil {
			t.Fatal(err)
		}
		check.AllClose(t, "exact means", []float64{study.MLE().Mean(), study.Unbiased().Mean()},
			[]float64{share * variance, variance}, 1e-14)
		reach := 3 * study.Unbiased().StdDev() / variance / math.Sqrt(repeats)
		check.AllClose(t, "simulated means", []float64{stat.Mean(mle, nil), stat.Mean(unbiased, nil)},
			[]float64{share * variance, variance}, reach)
		check.Close(t, "simulated spread", stat.StdDev(mle, nil), study.MLE().StdDev(), 0.03)
		x, y := study.Sample(17)
		check.Close(t, "one repeat refitted",
			emtest.Must(Fit(t.Context(), [][]float64{x}, y, Options{Degree: d - 1})).VarianceMLE(), mle[17], 1e-12)
	}
	check.Refused(t, "n = d", VarianceStudy{Points: 2, Coefficients: 2, Sigma: 1}.Validate(),
		&stats.TooFewError{Have: 2, Need: 3})
}
