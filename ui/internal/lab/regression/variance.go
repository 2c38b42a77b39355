package regression

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

var (
	variancePoints       = &lab.Slider{Key: "n", Label: "lab.points", Min: 2, Max: 100, Default: 10, Whole: true, Scale: lab.Count}
	varianceCoefficients = &lab.Slider{Key: "d", Label: "regression.variance.d", Min: 1, Max: 10, Default: 4, Whole: true}
	varianceTruth        = &lab.Slider{Key: "variance", Label: "regression.variance.truth", Min: 0.25, Max: 2, Default: 1, Role: figure.Truth}
)

// Variance shows that the maximum likelihood estimate of σ² is too small on average.
var Variance = &lab.Experiment{
	ID:    "regression/variance",
	Title: "regression.variance.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, variancePoints, varianceTruth,
		lab.Heading{Label: "lab.model"}, varianceCoefficients,
		lab.Heading{Label: "repeats.heading"}, lab.Repeats, lab.DrawRepeats, lab.RestartRepeats,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"variance": func(s lab.State, p lab.Pointer) lab.State { return varianceTruth.Set(s, figure.Tidy(p.X, 0.01)) },
	},
	Presets: []lab.Preset{
		{Label: "regression.variance.familiar", Set: lab.Settings{"d": 1, "repeats": 10000, "step": "end"}},
		{Label: "regression.variance.greedy", Set: lab.Settings{"d": 8, "repeats": 10000, "step": "end"}},
		{Label: "regression.variance.fades", Set: lab.Settings{"n": 100, "d": 2, "step": "end"}},
	},
	FirstStep: 500,
	Show:      showVariance,
}

// varianceEstimator is one of the two ways to estimate σ².
type varianceEstimator struct {
	name, fact string
	role       figure.Role
	// estimates and their running sums are for σ² = 1, and scale with it.
	estimates, sums []float64
	// density is that of the estimates at the true σ², and expected is their exact mean.
	density  func(float64) float64
	expected float64
}

type varianceView struct {
	*lab.Run
	study    regression.VarianceStudy
	variance float64
	// valid says that there are more points than coefficients. If not, nothing is drawn.
	valid      bool
	drawn      int
	estimators [2]varianceEstimator
}

// varianceSeries is everything that the repeats depend on.
type varianceSeries struct {
	study   regression.VarianceStudy
	repeats int
}

func showVariance(r *lab.Run) (scene lab.Scene) {
	s := r.State
	series := varianceSeries{
		regression.VarianceStudy{Points: variancePoints.Int(s), Coefficients: varianceCoefficients.Int(s), Sigma: 1, Seed: uint64(s.Seed)},
		lab.Repeats.Int(s),
	}
	v := varianceView{Run: r, study: series.study, variance: varianceTruth.Get(s), valid: series.study.Validate() == nil}
	v.study.Sigma = math.Sqrt(v.variance)
	v.estimators = lab.Memo(r, "repeats", series, func() [2]varianceEstimator {
		mle, unbiased, _ := series.study.Run(r.Context, series.repeats)
		sums := func(values []float64) []float64 { return floats.CumSum(make([]float64, len(values)), values) }
		return [2]varianceEstimator{
			{name: "RSS/n", fact: "mle", role: figure.Fit, estimates: mle, sums: sums(mle)},
			{name: "RSS/(n−d)", fact: "unbiased", role: figure.Second, estimates: unbiased, sums: sums(unbiased)},
		}
	})
	if v.valid {
		v.drawn = lab.Repeated(s)
		v.estimators[0].density, v.estimators[0].expected = v.study.MLE().Prob, v.study.MLE().Mean()
		v.estimators[1].density, v.estimators[1].expected = v.study.Unbiased().Prob, v.study.Unbiased().Mean()
	}
	scene.Figures = []figure.Figure{v.histograms(), v.sample(), v.runningMeans()}
	scene.Steps, scene.Trace = lab.RepeatSteps(r), v.sheet
	v.report(&scene)
	return scene
}

// mean returns an estimator's mean over the first repeats.
func (v *varianceView) mean(e varianceEstimator, repeats int) float64 {
	return v.variance * e.sums[repeats-1] / float64(repeats)
}

func (v *varianceView) report(scene *lab.Scene) {
	scene.Fact("repeats", float64(v.drawn))
	for _, e := range v.estimators {
		mean, expected := math.NaN(), math.NaN()
		if v.valid {
			expected = scene.Fact("expected_"+e.fact, e.expected)
		}
		if v.drawn > 0 {
			mean = scene.Fact("mean_"+e.fact, v.mean(e, v.drawn))
			scene.Fact("latest_"+e.fact, v.variance*e.estimates[v.drawn-1])
		}
		scene.OldRead(v.Say("regression.variance.mean", "name", e.name), i18n.Fixed(mean, 4), e.role)
		scene.OldRead("E["+e.name+"]", i18n.Fixed(expected, 4), e.role)
	}
	n, d := v.study.Points, v.study.Coefficients
	if v.valid {
		scene.Fact("bias", v.estimators[0].expected-v.variance)
	}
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

func (v *varianceView) sheet() []table.Column {
	repeats := figure.Span(1, float64(v.drawn), v.drawn)
	sheet := []table.Column{{Name: v.Say("repeats.repeat"), Numbers: repeats}}
	for _, e := range v.estimators {
		sheet = append(sheet,
			table.Column{Name: e.name, Numbers: floats.ScaleTo(make([]float64, v.drawn), v.variance, e.estimates[:v.drawn])},
			table.Column{
				Name:    v.Say("regression.variance.mean", "name", e.name),
				Numbers: figure.Apply(repeats, func(repeat float64) float64 { return v.mean(e, int(math.Round(repeat))) }),
			})
	}
	return sheet
}
