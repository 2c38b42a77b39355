package sampling

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// series is everything that the repeats depend on.
type series struct {
	n, repeats int
	p          float64
	seed       uint32
}

type view struct {
	*lab.Run
	series
	method coin.Method
	// heads has the outcome of each repeat drawn so far.
	heads []int
	// hits has, for each method, the outcomes whose interval holds p.
	hits  map[coin.Method]coin.Hits
	pAxis figure.Axis
}

func show(r *lab.Run) (scene lab.Scene) {
	s := r.State
	v := view{Run: r, method: method.Get(s), hits: map[coin.Method]coin.Hits{}}
	v.series = series{n: tosses.N.Int(s), repeats: lab.Repeats.Int(s), p: trueP.Get(s), seed: s.Seed}
	if v.n > 0 {
		all := lab.Memo(r, "repeats", v.series, func() []int { return coin.Repeat(v.n, v.p, v.repeats, s.Random(0)) })
		v.heads = all[:lab.Repeated(s)]
		for _, option := range method.Options {
			v.hits[option.Value], _ = coin.Coverage(option.Value, v.Level(), v.n, v.p)
		}
	}
	v.chooseAxis()
	scene.Add(histogramFigure, v.histogram())
	scene.Add(curvatureFigure, v.curvature())
	scene.Add(intervalsFigure, v.intervals())
	scene.Steps = lab.RepeatSteps(r)
	scene.Data = v.sheet
	v.report(&scene)
	v.explain(&scene)
	if r.WantsEstimates && len(v.heads) > 0 {
		scene.Estimates = tosses.Estimates(r.Lang, v.count(len(v.heads)-1))
		scene.Estimates.Note = r.Say("coin.estimates.latest") + " " + scene.Estimates.Note
	}
	return scene
}

// varies reports whether repeats can differ from each other.
func (v *view) varies() bool { return v.n > 0 && v.p > 0 && v.p < 1 }

func (v *view) estimate(repeat int) float64 { return float64(v.heads[repeat]) / float64(v.n) }

func (v *view) count(repeat int) coin.Count { return coin.Count{Heads: v.heads[repeat], Tosses: v.n} }

func (v *view) interval(repeat int) coin.Interval {
	interval, _ := v.count(repeat).Interval(v.method, v.Level())
	return interval
}

// holds reports whether a repeat's interval holds the true p.
func (v *view) holds(repeat int) bool { return v.hits[v.method].Contains(v.heads[repeat]) }

func (v *view) report(scene *lab.Scene) {
	spread, bound := math.NaN(), math.NaN()
	coverage, exactCoverage := i18n.Undefined, i18n.Undefined
	if v.n > 0 {
		bound = coin.Spread(v.n, v.p)
		exactCoverage = i18n.Percent(v.hits[v.method].Coverage)
		scene.Record(informationFact, coin.FisherInformation(v.n, v.p))
		scene.Record(exactCoverageFact, v.hits[v.method].Coverage)
		for each, fact := range coverageFacts {
			scene.Record(fact, v.hits[each].Coverage)
		}
	}
	if len(v.heads) > 0 {
		summary := coin.Summarise(v.n, v.heads, v.hits[v.method])
		coverage = i18n.Percent(summary.Coverage)
		scene.Record(meanFact, summary.Mean)
		scene.Record(coverageFact, summary.Coverage)
		if len(v.heads) > 1 {
			spread = summary.Spread
		}
	}
	scene.Record(repeatsFact, float64(len(v.heads)))
	scene.Record(spreadFact, spread)
	scene.Record(exactSpreadFact, bound)
	scene.Read(spreadReadout, i18n.Compact(spread))
	scene.Read(boundReadout, i18n.Compact(bound))
	scene.Read(coverageReadout, coverage)
	scene.Read(exactCoverageReadout, exactCoverage)
}

func (v *view) explain(scene *lab.Scene) {
	// A coverage under this is called a failure; a count of heads never gives exactly the level.
	tolerable := v.Level() - 0.15
	coverages := v.Say("coin.sampling.all",
		"wald", i18n.Percent(v.hits[coin.Wald].Coverage),
		"wilson", i18n.Percent(v.hits[coin.Wilson].Coverage),
		"likelihood", i18n.Percent(v.hits[coin.LikelihoodRatio].Coverage))
	switch {
	case v.n == 0:
		scene.Warn(v.Say("coin.sampling.no_tosses"))
	case !v.varies():
		scene.Warn(v.Say("coin.sampling.certain", "p", int(v.p)))
	case len(v.heads) == 0:
		scene.Tell(v.Say("repeats.start"))
	case v.method == coin.Wald && v.hits[coin.Wald].Coverage < tolerable:
		scene.Warn(v.Say("coin.sampling.collapses") + " " + coverages)
	default:
		scene.Tell(v.Say("coin.sampling.tie") + " " + coverages)
	}
}

func (v *view) sheet() []table.Column {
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
		if v.holds(i) {
			holds = 1
		}
		tosses.AppendRow(sheet, float64(i+1), float64(k), v.estimate(i), known[k].Low, known[k].High, holds)
	}
	return sheet
}
