package prior

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

type view struct {
	*lab.Run
	prior  coin.Beta
	order  []coin.Count
	moment lab.Moment
	// seen is the count at the player's position, and posterior the belief after it.
	seen      coin.Count
	posterior coin.Beta
}

func show(r *lab.Run) (scene lab.Scene) {
	total := tosses.Count(r.State)
	v := view{Run: r, prior: belief(r.State), moment: r.Moment(total.Tosses)}
	v.order = lab.Memo(r, "order", orderKeyOf(r.State), func() []coin.Count { return tossOrder(r.State) })
	v.seen = v.order[v.moment.To]
	v.posterior = v.prior.Update(v.seen)
	scene.Add(densitiesFigure, v.densities())
	scene.Add(pathFigure, v.path())
	scene.Steps = &lab.Steps{Last: total.Tosses, Caption: v.caption(v.moment.To)}
	scene.Data = func() []table.Column { return tosses.Sheet(v.Lang, total) }
	scene.Trace = v.sheet
	v.report(&scene)
	v.explain(&scene)
	if r.WantsEstimates && v.seen.Tosses > 0 {
		scene.Estimates = v.estimates()
	}
	return scene
}

func (v *view) isHead(toss int) bool { return v.order[toss].Heads > v.order[toss-1].Heads }

func (v *view) caption(toss int) string {
	switch {
	case toss == 0:
		return v.Say("coin.prior.before")
	case v.isHead(toss):
		return v.Say("coin.prior.got_head", "toss", toss)
	}
	return v.Say("coin.prior.got_tail", "toss", toss)
}

// estimateOrNaN returns k/n, or NaN with no tosses.
func estimateOrNaN(c coin.Count) float64 {
	if estimate, err := c.Fit(); err == nil {
		return estimate.P
	}
	return math.NaN()
}

func modeOrNaN(b coin.Beta) float64 {
	if mode, ok := b.Mode(); ok {
		return mode
	}
	return math.NaN()
}

func (v *view) report(scene *lab.Scene) {
	estimate, mode, mean := estimateOrNaN(v.seen), modeOrNaN(v.posterior), v.posterior.Mean()
	interval, _ := v.posterior.Interval(v.Level())
	scene.Record(tossesFact, float64(v.seen.Tosses))
	scene.Record(headsFact, float64(v.seen.Heads))
	scene.Record(priorMeanFact, v.prior.Mean())
	scene.Record(priorWeightFact, v.prior.Weight(v.seen.Tosses))
	scene.Record(estimateFact, estimate)
	scene.Record(modeFact, mode)
	scene.Record(meanFact, mean)
	scene.Record(intervalLowFact, interval.Low)
	scene.Record(intervalHighFact, interval.High)
	scene.Read(estimateReadout, i18n.Fixed(estimate, 4))
	scene.Read(modeReadout, i18n.Fixed(mode, 4))
	scene.Read(meanReadout, i18n.Fixed(mean, 4))
	ends := i18n.Fixed(interval.Low, 4) + " – " + i18n.Fixed(interval.High, 4)
	scene.ReadAs(intervalReadout, v.SayAtLevel("coin.prior.interval"), ends)
}

func (v *view) explain(scene *lab.Scene) {
	c := v.seen
	weight := v.prior.Weight(c.Tosses)
	text := v.Say("coin.prior.blend",
		"worth", i18n.Short(v.prior.A+v.prior.B), "prior", i18n.Percent(weight), "data", i18n.Percent(1-weight))
	if v.prior == uniform {
		text = v.Say("coin.prior.laplace", "top", c.Heads+1, "bottom", c.Tosses+2)
	}
	_, hasMode := v.posterior.Mode()
	switch {
	case c.Tosses == 0 && !hasMode:
		scene.Warn(v.Say("coin.prior.no_tosses") + " " + v.Say("coin.prior.no_mode"))
	case c.Tosses == 0:
		scene.Warn(v.Say("coin.prior.no_tosses"))
	case c.Heads == 0 || c.Heads == c.Tosses:
		scene.Warn(v.Say("coin.prior.edge") + " " + text)
	default:
		scene.Tell(text)
	}
}

// estimates sets the posterior mean beside the MLE, after one toss or more.
func (v *view) estimates() *lab.Estimates {
	estimates := tosses.Estimates(v.Lang, v.seen)
	estimates.Rows[0].Name = v.Say("coin.prior.estimate")
	mean := lab.Estimate{Name: v.Say("coin.prior.mean"), Value: v.posterior.Mean(), StdError: v.posterior.StdDev()}
	estimates.Rows = append(estimates.Rows, mean)
	estimates.Note += " " + v.Say("coin.estimates.posterior")
	return estimates
}

func (v *view) sheet() []table.Column {
	sheet := []table.Column{
		{Name: v.Say("coin.tosses")}, {Name: v.Say("coin.heads")},
		{Name: v.Say("coin.prior.estimate")}, {Name: v.Say("coin.prior.mode")}, {Name: v.Say("coin.prior.mean")},
	}
	for _, c := range v.order {
		posterior := v.prior.Update(c)
		n, k := float64(c.Tosses), float64(c.Heads)
		tosses.AppendRow(sheet, n, k, estimateOrNaN(c), modeOrNaN(posterior), posterior.Mean())
	}
	return sheet
}
