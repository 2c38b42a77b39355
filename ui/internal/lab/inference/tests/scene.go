package tests

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

type view struct {
	sample.Study
	hill       sample.Hill
	hypothesis iid.Hypothesis
	observed
	// testable says that θ₀ and the truth are values that the family allows. What follows needs that.
	testable   bool
	statistics [3]float64
	// nullLogL and slope are those of log L at θ₀, the slope on the hill's scale.
	nullLogL, slope float64
	repeats         []repeat
	tails           tails
	// thetas lie across the plot of the power. Each test's chance of rejecting is given there, and at the truth.
	thetas []float64
	power  [3][]float64
	exact  [3]float64
}

// observed is what the sample gives whatever θ₀ is.
type observed struct {
	summary   float64
	low, high [3]float64
	thetaAxis figure.Axis
}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Study: picker.Study(r, &scene)}
	scene.Record(rowsFact, float64(len(v.X)))
	scene.Steps = lab.RepeatSteps(r)
	if v.Fit == nil {
		scene.Add(hillFigure, v.Placeholder(hillCell, hillFigure.Label))
	} else {
		v.compute(&scene)
		scene.Add(hillFigure, v.drawHill())
		v.offer(&scene)
	}
	if !v.testable {
		scene.Add(tailsFigure, v.Placeholder(tailsCell, tailsFigure.Label))
		scene.Add(powerFigure, v.Placeholder(powerCell, powerFigure.Label))
		for _, test := range tests {
			scene.Read(test.readout.WithRole(test.colour), i18n.Undefined)
		}
		scene.Read(estimateReadout, i18n.Undefined)
		return scene
	}
	scene.Add(tailsFigure, v.drawTails())
	scene.Add(powerFigure, v.drawPower())
	scene.Trace = v.repeatSheet
	v.report(&scene)
	v.explain(&scene)
	return scene
}

// existing lists the tests that the family has.
func (v *view) existing() []iid.Test {
	if v.Family == sample.Uniform {
		return []iid.Test{iid.Ratio}
	}
	return []iid.Test{iid.Ratio, iid.Wald, iid.Score}
}

// allows reports whether samples drawn at a θ can vary, and stay within what floating point can count.
func (v *view) allows(theta float64) bool {
	const smallest, largest, largestCount = 1e-100, 1e100, 1e12
	within := v.Model.Range(0)
	if v.Family.HasSpread() {
		return within.Contains(theta) && math.Abs(theta) < largest
	}
	countable := !v.Model.Family.Discrete() || v.Model.Family.Mean(v.Model.Args(theta)) < largestCount
	return theta > smallest && theta < min(within.Max, largest) && countable
}

func (v *view) compute(scene *lab.Scene) {
	h := iid.Hypothesis{Model: v.Model, N: len(v.X), Level: v.Level()}
	if hasScale(v.State) {
		h.Scale = scale.Get(v.State)
	}
	v.hill = v.Hill(h.Scale)
	v.observed = lab.Memo(v.Run, "observed", [2]any{v.Fit, h}, func() observed { return v.observe(h) })
	h.Null = null.Get(v.State)
	v.hypothesis = h
	v.nullLogL = v.Value(h.Null)
	v.slope, _ = v.hill.Scale.Slopes(v.Fit.Likelihood(), h.Null)
	for _, theta := range []float64{h.Null, truth(v.State)} {
		if !v.allows(theta) {
			v.Missing = v.Say("inference.tests.no_test")
			scene.Warn(v.Say("inference.tests.outside", "value", i18n.Short(theta)))
			return
		}
	}
	v.testable, v.statistics = true, h.Statistics(v.summary)
	v.repeats = v.simulate(scene)
	v.tails = countTails(v.repeats, h.Critical())
	v.computePower()
}

func (v *view) computePower() {
	h, within := v.hypothesis, v.Model.Range(0)
	for _, theta := range []float64{h.Null, truth(v.State)} {
		if v.thetaAxis.Clamp(theta) != theta {
			v.thetaAxis = v.thetaAxis.Holding(theta)
		}
	}
	v.thetaAxis.Min, v.thetaAxis.Max = max(v.thetaAxis.Min, within.Min), min(v.thetaAxis.Max, within.Max)
	low, high := sample.Inside(v.thetaAxis.Min, v.thetaAxis.Max, dist.Range{Max: within.Max})
	v.thetas = append(figure.Span(low, high, 48), h.Null)
	v.thetas = slices.DeleteFunc(v.thetas, func(theta float64) bool { return !v.allows(theta) })
	slices.Sort(v.thetas)
	for _, test := range v.existing() {
		powers := h.Power(test, append([]float64{truth(v.State)}, v.thetas...)...)
		v.exact[test], v.power[test] = powers[0], powers[1:]
	}
}

// Up to fewTosses the power is drawn over every chance, so that its curve is seen to narrow as n grows.
const fewTosses = 200

func (v *view) observe(h iid.Hypothesis) observed {
	o := observed{summary: h.Summary(v.X)}
	o.thetaAxis.Min, o.thetaAxis.Max = sample.ThetaWindow(v.Model, v.X)
	if v.Family == sample.Bernoulli && h.N <= fewTosses {
		o.thetaAxis.Min, o.thetaAxis.Max = 0, 1
	}
	for _, test := range v.existing() {
		o.low[test], o.high[test] = h.Interval(test, o.summary)
	}
	return o
}

func (v *view) report(scene *lab.Scene) {
	best := v.hill.Scale.Estimate(v.Fit.Estimates[0])
	scene.Record(totalFact, v.Total())
	scene.Record(estimateFact, best.Value)
	scene.Record(stdErrorFact, best.StdError)
	scene.Record(bestLogFact, v.Fit.LogLikelihood)
	scene.Record(nullLogFact, v.nullLogL)
	scene.Record(slopeFact, v.slope)
	scene.Record(criticalFact, v.hypothesis.Critical())
	scene.Record(drawnFact, float64(len(v.repeats)))
	for _, index := range v.existing() {
		name := tests[index].name
		scene.Record(statisticFacts.Member(name), v.statistics[index])
		scene.Record(pFacts.Member(name), iid.PValue(v.statistics[index]))
		scene.Record(lowFacts.Member(name), v.low[index])
		scene.Record(highFacts.Member(name), v.high[index])
		scene.Record(exactFacts.Member(name), v.exact[index])
		scene.Record(rejectedFacts.Member(name), v.tails.rejected(index))
	}
	for index, test := range tests {
		label, statistic := v.Say(test.label), v.statistics[index]
		if !math.IsNaN(statistic) {
			label += ": " + writeP(iid.PValue(statistic))
		}
		scene.ReadAs(test.readout.WithRole(test.colour), label, writeStatistic(statistic))
	}
	label := v.Say("inference.families.estimate_of", "name", sample.Symbols[v.hill.Scale])
	scene.ReadAs(estimateReadout, label, i18n.Resolved(best.Value, best.StdError/5))
}

func writeStatistic(statistic float64) string {
	if statistic < 100 {
		return i18n.Fixed(statistic, 3)
	}
	return i18n.Number(statistic)
}

func writeP(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return "p = " + i18n.Fixed(p, 3)
}

// promised returns the chance of rejecting a true θ₀ by the χ² rule.
func (v *view) promised() float64 { return 1 - v.Level() }

func (v *view) explain(scene *lab.Scene) {
	const farOff = 0.05 // from the promised size, or half of that size if it is small
	ratio := i18n.Percent(v.exact[iid.Ratio])
	misses := func(size float64) bool { return math.Abs(size-v.promised()) > min(v.promised()/2, farOff) }
	rule := v.Say("inference.tests.three_ways",
		"critical", i18n.Fixed(v.hypothesis.Critical(), 2), "size", sample.Percent(v.promised()))
	switch {
	case math.IsInf(v.nullLogL, -1):
		scene.Warn(v.Say("inference.tests.impossible"))
	case truth(v.State) != v.hypothesis.Null:
		scene.Tell(v.Say("inference.tests.is_power", "truth", i18n.Short(truth(v.State)), "ratio", ratio))
	case v.Family == sample.Uniform:
		scene.Warn(v.Say("inference.tests.cliff", "ratio", ratio))
	case v.Family == sample.BoundedMean && v.hypothesis.Null == 0:
		scene.Warn(v.Say("inference.tests.bound", "ratio", ratio))
	case v.Fit.Status != mle.Regular:
		scene.Warn(v.Say("inference.tests.edge"))
	case v.hypothesis.Scale != iid.Natural:
		v.compareScales(scene)
	case slices.ContainsFunc(v.exact[:], misses):
		scene.Tell(rule + " " + v.Say("inference.tests.too_few"))
	default:
		scene.Tell(rule + " " + v.Say("inference.tests.near_promise"))
	}
}

func (v *view) compareScales(scene *lab.Scene) {
	onTheta := v.hypothesis
	onTheta.Scale = iid.Natural
	scene.Tell(v.Say("inference.tests.wald_changes", "name", sample.Symbols[v.hypothesis.Scale],
		"statistic", writeStatistic(onTheta.Statistics(v.summary)[iid.Wald]),
		"size", i18n.Percent(onTheta.Power(iid.Wald, onTheta.Null)[0])))
}

func (v *view) offer(scene *lab.Scene) {
	drag := func(slider *lab.Slider, along sample.Hill) func(lab.State, lab.Pointer) lab.State {
		return func(s lab.State, at lab.Pointer) lab.State {
			theta, _ := v.DragTheta(along, at)
			if !v.allows(theta) {
				return s
			}
			return slider.Set(s, theta)
		}
	}
	scene.OfferGesture(dragNull, drag(null, v.hill))
	scene.OfferGesture(dragAlternative, drag(alternative, sample.Hill{Axis: v.thetaAxis}))
	scene.PerRow = v.PerRow("inference.tests.term_null", v.hypothesis.Null)
	if v.WantsEstimates {
		scene.Estimates = v.Estimates()
	}
}
