package variance

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// series holds an estimator's value in every repeat, and their running sums. They are for
// σ² = 1 and scale with it, so a drag of the true σ² repeats nothing.
type series struct{ estimates, sums []float64 }

func newSeries(estimates []float64) series {
	return series{estimates: estimates, sums: floats.CumSum(make([]float64, len(estimates)), estimates)}
}

// estimator is one of the two ways to estimate σ².
type estimator struct {
	estimatorParts
	series
	// exact is the distribution of its estimates at the true σ².
	exact distuv.Gamma
}

type view struct {
	*lab.Run
	study    regression.VarianceStudy
	variance float64
	// valid says that there are more points than coefficients. If not, nothing is drawn.
	valid         bool
	drawn         int
	mle, unbiased estimator
}

func show(r *lab.Run) (scene lab.Scene) {
	s := r.State
	v := view{Run: r, variance: trueVariance.Get(s)}
	v.study = regression.VarianceStudy{
		Points: pointCount.Int(s), Coefficients: coefficientCount.Int(s),
		Sigma: math.Sqrt(v.variance), Seed: uint64(s.Seed),
	}
	v.mle.estimatorParts, v.unbiased.estimatorParts = mleParts, unbiasedParts
	v.valid = v.study.Validate() == nil
	if v.valid {
		v.drawn = lab.Repeated(s)
		v.mle.series, v.unbiased.series = simulate(r, v.study)
		v.mle.exact, v.unbiased.exact = v.study.MLE(), v.study.Unbiased()
	}
	scene.Add(histogramsFigure, v.histograms())
	scene.Add(sampleFigure, v.sample())
	scene.Add(runningFigure, v.runningMeans())
	scene.Steps = lab.RepeatSteps(r)
	scene.Trace = v.sheet
	v.report(&scene)
	v.explain(&scene)
	if r.WantsEstimates && v.drawn > 0 {
		scene.Estimates = v.estimates()
	}
	return scene
}

// simulate runs all the repeats of a valid study, with σ = 1.
func simulate(r *lab.Run, study regression.VarianceStudy) (mle, unbiased series) {
	type key struct {
		study   regression.VarianceStudy
		repeats int
	}
	study.Sigma = 1
	repeats := lab.Repeats.Int(r.State)
	both := lab.Compute(r, lab.Job[[2]series]{
		Name: "repeats", Key: key{study, repeats},
		Do: func(ctx context.Context, _ func([2]series)) ([2]series, error) {
			mle, unbiased, err := study.Run(ctx, repeats)
			return [2]series{newSeries(mle), newSeries(unbiased)}, err
		},
	})
	return both.Value[0], both.Value[1]
}

func (v *view) estimators() []estimator { return []estimator{v.mle, v.unbiased} }

// mean returns an estimator's mean over the first repeats.
func (v *view) mean(e estimator, repeats int) float64 {
	return v.variance * e.sums[repeats-1] / float64(repeats)
}

func (v *view) latest(e estimator) float64 { return v.variance * e.estimates[v.drawn-1] }

func (v *view) report(scene *lab.Scene) {
	scene.Record(repeatsFact, float64(v.drawn))
	for _, e := range v.estimators() {
		mean, expected := math.NaN(), math.NaN()
		if v.valid {
			expected = e.exact.Mean()
		}
		if v.drawn > 0 {
			mean = v.mean(e, v.drawn)
			scene.Record(e.latestFact, v.latest(e))
		}
		scene.Record(e.meanFact, mean)
		scene.Record(e.expectedFact, expected)
		scene.Read(e.meanReadout, i18n.Fixed(mean, 4))
		scene.ReadAs(e.expectedReadout, "E["+e.name+"]", i18n.Fixed(expected, 4))
	}
	if v.valid {
		scene.Record(biasFact, v.mle.exact.Mean()-v.variance)
	}
}

func (v *view) explain(scene *lab.Scene) {
	n, d := v.study.Points, v.study.Coefficients
	switch {
	case n == d:
		scene.Warn(v.Say("regression.variance.exact"))
	case n < d:
		scene.Warn(v.Say("regression.variance.not_unique"))
	case v.drawn == 0:
		scene.Tell(v.Say("repeats.start"))
	case d == 1:
		scene.Tell(v.Say("regression.variance.bessel", "left", n-d, "n", n))
	default:
		scene.Tell(v.Say("regression.variance.biased", "d", d, "left", n-d, "n", n))
	}
}

// estimates lists those of the latest repeat. RSS/σ² is χ² with n − d degrees of freedom,
// so the standard deviation of any multiple of RSS is √(2/(n−d)) times its mean.
func (v *view) estimates() *lab.Estimates {
	share := math.Sqrt(2 / float64(v.study.Points-v.study.Coefficients))
	estimates := &lab.Estimates{Note: v.Say("regression.estimates.variance")}
	for _, e := range v.estimators() {
		value := v.latest(e)
		estimates.Rows = append(estimates.Rows, lab.Estimate{Name: e.name, Value: value, StdError: share * value})
	}
	return estimates
}

func (v *view) sheet() []table.Column {
	sheet := []table.Column{{Name: v.Say("repeats.repeat"), Numbers: figure.Span(1, float64(v.drawn), v.drawn)}}
	for _, e := range v.estimators() {
		estimates, means := make([]float64, v.drawn), make([]float64, v.drawn)
		for i := range v.drawn {
			estimates[i] = v.variance * e.estimates[i]
			means[i] = v.mean(e, i+1)
		}
		sheet = append(sheet,
			table.Column{Name: e.name, Numbers: estimates},
			table.Column{Name: v.Say(e.meanReadout.Label), Numbers: means})
	}
	return sheet
}
