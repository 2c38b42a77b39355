package coin

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

var (
	samplingP      = &lab.Slider{Key: "p", Label: "coin.sampling.p", Max: 1, Default: 0.7, Role: figure.Truth}
	samplingAnchor = anchor{samplingP}
	// samplingMethod lists its options in the order of [coin.Method].
	samplingMethod = &lab.OldChoice{Key: "method", Options: []lab.OldOption{
		{Value: "wald", Label: "coin.sampling.wald"},
		{Value: "wilson", Label: "coin.sampling.wilson"},
		{Value: "likelihood", Label: "coin.sampling.likelihood"},
	}}
)

// Sampling repeats an experiment, to show how the estimate and its intervals vary.
var Sampling = &lab.Experiment{
	ID:    "coin/sampling",
	Title: "coin.sampling.title",
	Controls: []lab.Control{
		lab.Heading{Label: "coin.sampling.experiment"}, samplingP, tosses, anchored,
		lab.Heading{Label: "repeats.heading"}, lab.Repeats, lab.DrawRepeats, lab.RestartRepeats,
		lab.Heading{Label: "coin.likelihood.interval_key"}, samplingMethod,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"p": func(s lab.State, p lab.Pointer) lab.State { return samplingP.Set(samplingAnchor.hold(s), p.X) },
	},
	Presets: []lab.Preset{
		{Label: "coin.sampling.wald_fails", Set: lab.Settings{"p": 0.1, "step": "end"}},
		{Label: "coin.sampling.wilson_holds", Set: lab.Settings{"p": 0.1, "method": "wilson", "step": "end"}},
		{Label: "coin.sampling.normal_limit", Set: lab.Settings{"n": 1000, "repeats": 10000, "step": "end"}},
	},
	FirstStep: 200,
	Settle:    releaseAnchor,
	Show:      showSampling,
}

// samplingSeries is everything that the repeats depend on.
type samplingSeries struct {
	n, repeats int
	p          float64
	seed       uint32
}

type samplingView struct {
	*lab.Run
	samplingSeries
	method coin.Method
	// heads has the outcome of each repeat drawn so far.
	heads []int
	// hits has, for each method, the outcomes whose interval holds p.
	hits  [3]coin.Hits
	pAxis figure.Axis
}

func showSampling(r *lab.Run) (scene lab.Scene) {
	v := samplingView{Run: r, method: coin.Method(samplingMethod.Index(r.State))}
	v.samplingSeries = samplingSeries{tosses.Int(r.State), lab.Repeats.Int(r.State), samplingP.Get(r.State), r.Seed}
	if v.n > 0 {
		v.heads = lab.Memo(r, "repeats", v.samplingSeries, func() []int { return coin.Repeat(v.n, v.p, v.repeats, r.Random(0)) })[:lab.Repeated(r.State)]
		for method := range v.hits {
			v.hits[method], _ = coin.Coverage(coin.Method(method), level, v.n, v.p)
		}
	}
	v.chooseAxis()
	scene.Figures = []figure.Figure{v.histogram(), v.curvature(), v.intervals()}
	scene.Steps, scene.Data = lab.RepeatSteps(r), v.sheet
	v.report(&scene)
	return scene
}

// varies reports whether repeats can differ from each other.
func (v *samplingView) varies() bool { return v.n > 0 && v.p > 0 && v.p < 1 }

func (v *samplingView) estimate(repeat int) float64 { return float64(v.heads[repeat]) / float64(v.n) }

func (v *samplingView) count(repeat int) coin.Count {
	return coin.Count{Heads: v.heads[repeat], Tosses: v.n}
}

func (v *samplingView) interval(repeat int) coin.Interval {
	interval, _ := v.count(repeat).Interval(v.method, level)
	return interval
}

// summarise returns the mean and the standard deviation of the estimates, and the
// share of intervals that hold p.
func (v *samplingView) summarise() (mean, spread, coverage float64) {
	least, most := v.n, 0
	for _, k := range v.heads {
		least, most = min(least, k), max(most, k)
	}
	times := make([]float64, most-least+1)
	for _, k := range v.heads {
		if times[k-least]++; v.hits[v.method].Contains(k) {
			coverage++
		}
	}
	mean, spread = stat.MeanStdDev(figure.Span(float64(least), float64(most), len(times)), times)
	return mean / float64(v.n), spread / float64(v.n), coverage / float64(len(v.heads))
}

func (v *samplingView) report(scene *lab.Scene) {
	spread, bound, coverage, exact := math.NaN(), math.NaN(), i18n.Undefined, i18n.Undefined
	scene.Fact("repeats", float64(len(v.heads)))
	if v.n > 0 {
		bound = scene.Fact("exact_spread", coin.Spread(v.n, v.p))
		scene.Fact("information", coin.FisherInformation(v.n, v.p))
		exact = i18n.Percent(scene.Fact("exact_coverage", v.hits[v.method].Coverage))
		for method, option := range samplingMethod.Options {
			scene.Fact(option.Value+"_coverage", v.hits[method].Coverage)
		}
	}
	if len(v.heads) > 0 {
		mean, deviation, share := v.summarise()
		scene.Fact("mean", mean)
		coverage = i18n.Percent(scene.Fact("coverage", share))
		if len(v.heads) > 1 {
			spread = scene.Fact("spread", deviation)
		}
	}
	scene.OldRead(v.Say("coin.sampling.spread"), i18n.Number(spread), figure.Fit)
	scene.OldRead(v.Say("coin.sampling.bound"), i18n.Number(bound), figure.Third)
	scene.OldRead(v.Say("coin.sampling.coverage"), coverage, figure.Fit)
	scene.OldRead(v.Say("coin.sampling.exact_coverage"), exact, figure.Data)
	v.explain(scene)
}

func (v *samplingView) explain(scene *lab.Scene) {
	// A coverage under this is called a failure; a count of heads never gives exactly 95%.
	const tolerable = 0.8
	all := v.Say("coin.sampling.all", "wald", i18n.Percent(v.hits[coin.Wald].Coverage),
		"wilson", i18n.Percent(v.hits[coin.Wilson].Coverage), "likelihood", i18n.Percent(v.hits[coin.LikelihoodRatio].Coverage))
	switch {
	case v.n == 0:
		scene.Warn(v.Say("coin.sampling.no_tosses"))
	case !v.varies():
		scene.Warn(v.Say("coin.sampling.certain", "p", int(v.p)))
	case len(v.heads) == 0:
		scene.Tell(v.Say("repeats.start"))
	case v.method == coin.Wald && v.hits[coin.Wald].Coverage < tolerable:
		scene.Warn(v.Say("coin.sampling.collapses") + " " + all)
	default:
		scene.Tell(v.Say("coin.sampling.tie") + " " + all)
	}
}

func (v *samplingView) sheet() []table.Column {
	sheet := []table.Column{
		{Name: v.Say("repeats.repeat")}, {Name: v.Say("coin.heads")}, {Name: v.Say("coin.sampling.estimate")},
		{Name: v.Say("coin.low")}, {Name: v.Say("coin.high")}, {Name: v.Say("coin.sampling.holds")},
	}
	known := map[int]coin.Interval{}
	for i, k := range v.heads {
		if _, ok := known[k]; !ok {
			known[k] = v.interval(i)
		}
		holds := 0.0
		if v.hits[v.method].Contains(k) {
			holds = 1
		}
		appendRow(sheet, float64(i+1), float64(k), v.estimate(i), known[k].Low, known[k].High, holds)
	}
	return sheet
}
