package variational

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/variational"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// view is a run of variational inference at one of its moves, beside exact EM from the same θ.
type view struct {
	*lab.Run
	problem
	run, exact stats.Trace[variational.State]
	moment     lab.Moment
	from, to   variational.State
	// mle is where log L peaks, and estimate where the family's best ELBO does.
	mle, estimate float64
}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Run: r, problem: problemOf(r.State)}
	v.run, v.exact = v.climb(r.State, v.method), v.climb(r.State, variational.ExactEM)
	v.mle, _ = variational.ExactEM.Estimate(v.x) // there is at least one observation
	v.estimate, _ = v.method.Estimate(v.x)
	v.moment = player.Play(r, &scene, v.run.Steps())
	v.from, v.to = after(v.run, v.moment.From), after(v.run, v.moment.To)

	curves := v.curves()
	scene.Add(planeFigure, v.plane())
	scene.Add(curvesFigure, curves)
	scene.Add(raceFigure, v.race(curves.X))
	v.report(&scene)
	v.explain(&scene)
	scene.Data = func() []table.Column { return []table.Column{{Name: "x", Numbers: v.x}} }
	scene.Terms, scene.Trace = v.termSheet, v.traceSheet
	if r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	return scene
}

func thetasOf(run stats.Trace[variational.State]) []float64 {
	return moves.Along(run.Params, func(s variational.State) float64 { return s.Theta })
}

func (v *view) logLikelihood(theta float64) float64 { return variational.LogLikelihood(theta, v.x...) }

func (v *view) bestELBO(theta float64) float64 { return v.method.BestELBO(theta, v.x...) }

// leastGap returns the KL that even the best q of the family leaves at the present θ.
func (v *view) leastGap() float64 { return v.logLikelihood(v.to.Theta) - v.bestELBO(v.to.Theta) }

func (v *view) report(scene *lab.Scene) {
	end, _ := v.run.Last()
	exactEnd, _ := v.exact.Last()
	elbo, kl, logL := v.to.Bound(v.x...), v.to.Gap(v.x...), v.logLikelihood(v.to.Theta)
	scene.Record(rowsFact, float64(len(v.x)))
	scene.Record(thetaFact, v.to.Theta)
	scene.Record(elboFact, elbo)
	scene.Record(klFact, kl)
	scene.Record(leastKLFact, v.leastGap())
	scene.Record(logLikelihoodFact, logL)
	scene.Record(mleFact, v.mle)
	scene.Record(estimateFact, v.estimate)
	scene.Record(finalThetaFact, end.Theta)
	scene.Record(emThetaFact, exactEnd.Theta)
	scene.Read(thetaReadout, i18n.Fixed(v.to.Theta, 4))
	scene.Read(elboReadout, i18n.Fixed(elbo, 3))
	scene.Read(klReadout, i18n.Fixed(kl, 4))
	scene.Read(logLikelihoodReadout, i18n.Fixed(logL, 3))
	scene.Read(mleReadout, i18n.Fixed(v.mle, 4))
}

func (v *view) explain(scene *lab.Scene) {
	moves.Story{
		AtStart: v.describeStart(),
		AfterE:  v.Say("em.variational.after_e"),
		AfterM:  v.Say("em.variational.after_m"),
		AtEnd:   v.explainEnd,
	}.Tell(scene, v.moment.To, v.run.Steps())
}

func (v *view) describeStart() string {
	n := float64(len(v.x))
	isBestQ := v.to.Gap(v.x...)-v.leastGap() < 1e-4*n
	switch {
	case !isBestQ:
		return v.Say("em.variational.at_start")
	case v.method == variational.MeanField:
		return v.Say("em.variational.best_independent", "gap", i18n.Fixed(v.leastGap()/n, 4))
	}
	return v.Say("em.variational.is_posterior")
}

func (v *view) explainEnd(scene *lab.Scene) {
	mle := i18n.Fixed(v.mle, 4)
	switch {
	case v.mle == 0:
		scene.Warn(v.Say("em.variational.no_signal"))
	case v.run.Stop != stats.Converged:
		scene.Warn(v.Say("em.variational.unfinished", "steps", v.run.Steps()))
	case math.Abs(v.to.Theta-v.estimate) > 1e-3:
		scene.Warn(v.Say("em.variational.stuck"))
	case v.method == variational.MeanField:
		scene.Warn(v.Say("em.variational.biased", "estimate", i18n.Fixed(v.estimate, 4), "mle", mle))
	default:
		scene.Tell(v.Say("em.variational.agrees", "mle", mle))
	}
}

func (v *view) termSheet() []table.Column {
	term := func(x float64) float64 { return variational.LogLikelihood(v.to.Theta, x) }
	return []table.Column{
		{Name: "x", Numbers: v.x},
		{Name: v.Say("em.term"), Numbers: figure.Apply(v.x, term)},
		{Name: "ELBO", Numbers: figure.Apply(v.x, func(x float64) float64 { return v.to.Bound(x) })},
		{Name: "KL", Numbers: figure.Apply(v.x, func(x float64) float64 { return v.to.Gap(x) })},
	}
}

func (v *view) traceSheet() []table.Column {
	elbos := moves.Along(v.run.Params, func(s variational.State) float64 { return s.ELBO })
	return append(moves.Sheet(v.Run, v.run.LogLikelihood),
		table.Column{Name: "ELBO", Numbers: elbos},
		table.Column{Name: "θ", Numbers: thetasOf(v.run)})
}
