package likelihood

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// view is what both plots are drawn from.
type view struct {
	*lab.Run
	count    coin.Count
	p        float64
	logScale bool
	// best and interval exist if there are tosses.
	best     coin.Estimate
	interval coin.Interval
	// sum is that of all the bars, and exactArea is the area under L(p).
	sum, exactArea float64
	// pAxis is the range of p in view, and height is the vertical axis that the plots share.
	pAxis, height figure.Axis
}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Run: r, count: tosses.Count(r.State), p: guess.Get(r.State), logScale: useLog.Get(r.State)}
	n := v.count.Tosses
	v.sum = coin.Probability(n, v.p, 0, n)
	v.exactArea = 1 / float64(n+1)
	if best, err := v.count.Fit(); err == nil {
		v.best = best
		v.interval, _ = v.count.Interval(coin.LikelihoodRatio, v.Level())
		scene.Offer(fitButton, func(s lab.State) lab.State { return guess.Set(s, best.P) })
	}
	v.chooseAxes()
	scene.Add(distributionFigure, v.distribution())
	scene.Add(likelihoodFigure, v.likelihood())
	v.reportGuess(&scene)
	v.reportBest(&scene)
	v.explain(&scene)
	if r.WantsEstimates {
		scene.Estimates = tosses.Estimates(r.Lang, v.count)
	}
	if r.Data.Rows() > 0 {
		scene.PerRow = v.rowTerms
	} else {
		scene.Data = func() []table.Column { return tosses.Sheet(v.Lang, v.count) }
		scene.Terms = v.outcomeTerms
	}
	return scene
}

func (v *view) reportGuess(scene *lab.Scene) {
	c := v.count
	logL, score, area := c.LogLikelihood(v.p), c.Score(v.p), c.Area()
	scene.Record(logLikelihoodFact, logL)
	scene.Record(likelihoodFact, math.Exp(logL))
	scene.Record(scoreFact, score)
	scene.Record(sumFact, v.sum)
	scene.Record(areaFact, area)
	scene.Record(exactAreaFact, v.exactArea)
	scene.Record(logWaysFact, c.LogLikelihood(0.5)-c.SequenceLogProb(0.5))
	scene.Record(productFact, c.SequenceProduct(v.p))
	scene.Record(sequenceLogFact, c.SequenceLogProb(v.p))
	if v.logScale {
		scene.ReadAs(logLikelihoodReadout, "log L(p)", i18n.LogLikelihood(logL))
		scene.Read(scoreReadout, i18n.LogLikelihood(score))
	} else {
		scene.ReadAs(likelihoodReadout, "L(p)", i18n.CompactFromLog(logL))
		scene.Read(areaReadout, i18n.Compact(area))
	}
}

func (v *view) reportBest(scene *lab.Scene) {
	intervalLabel := v.SayAtLevel("coin.likelihood.interval")
	if v.count.Tosses == 0 {
		scene.Read(estimateReadout, i18n.Undefined)
		scene.ReadAs(intervalReadout, intervalLabel, i18n.Undefined)
		return
	}
	scene.Record(estimateFact, v.best.P)
	scene.Record(stdErrorFact, v.best.StdError)
	scene.Record(intervalLowFact, v.interval.Low)
	scene.Record(intervalHighFact, v.interval.High)
	scene.Record(bestLogLikelihoodFact, v.best.LogLikelihood)
	scene.Record(bestLikelihoodFact, math.Exp(v.best.LogLikelihood))
	scene.Record(gapFact, v.best.LogLikelihood-v.count.LogLikelihood(v.p))
	scene.Read(estimateReadout, i18n.Fixed(v.best.P, 4)+" ± "+i18n.Fixed(v.best.StdError, 4))
	scene.ReadAs(intervalReadout, intervalLabel, i18n.Fixed(v.interval.Low, 4)+" – "+i18n.Fixed(v.interval.High, 4))
}

func (v *view) explain(scene *lab.Scene) {
	c := v.count
	product, logProduct := c.SequenceProduct(v.p), c.SequenceLogProb(v.p)
	sequence := v.Say("coin.likelihood.sequence", "product", product, "logs", i18n.FromLog(logProduct))
	switch {
	case c.Tosses == 0:
		scene.Warn(v.Say("coin.likelihood.no_tosses"))
	case math.IsInf(logProduct, -1):
		scene.Warn(v.Say("coin.likelihood.impossible", "p", int(v.p)))
	case product == 0:
		scene.Warn(sequence + " " + v.Say("coin.likelihood.too_small"))
	case c.Heads == 0 || c.Heads == c.Tosses:
		scene.Warn(v.Say("coin.likelihood.edge") + " " + sequence)
	default:
		scene.Tell(sequence)
	}
}

// terms returns the log probability of each outcome, under the guess and under the best fit.
func (v *view) terms(isHead []bool) []table.Column {
	column := func(key string, p float64) table.Column {
		head := coin.Count{Heads: 1, Tosses: 1}.LogLikelihood(p)
		tail := coin.Count{Tosses: 1}.LogLikelihood(p)
		terms := slices.Repeat([]float64{tail}, len(isHead))
		for i := range terms {
			if isHead[i] {
				terms[i] = head
			}
		}
		return table.Column{Name: v.Say(key), Numbers: terms}
	}
	columns := []table.Column{column("coin.guess_term", v.p)}
	if v.count.Tosses > 0 {
		columns = append(columns, column("coin.best_term", v.best.P))
	}
	return columns
}

func (v *view) rowTerms() []table.Column {
	heads := headsClass(v.Data)
	isHead := make([]bool, v.Data.Rows())
	for row, label := range v.Data.Labels {
		isHead[row] = label == heads
	}
	return v.terms(isHead)
}

func (v *view) outcomeTerms() []table.Column {
	return append(tosses.Sheet(v.Lang, v.count), v.terms([]bool{true, false})...)
}
