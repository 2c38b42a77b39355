package em

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/variational"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// viView is a run of variational inference at one of its moves, beside exact EM from the same θ.
type viView struct {
	*lab.Run
	viProblem
	run, exact stats.Trace[variational.State]
	moment     lab.Moment
	from, to   variational.State
	// mle is where log L peaks, and estimate where the family's best ELBO does.
	mle, estimate float64
}

func showVariational(r *lab.Run) (scene lab.Scene) {
	v := viView{Run: r, viProblem: viProblemOf(r.State)}
	v.run, v.exact = v.climb(r.State, v.method), v.climb(r.State, variational.ExactEM)
	v.mle, _ = variational.ExactEM.Estimate(v.x) // there is at least one observation
	v.estimate, _ = v.method.Estimate(v.x)
	v.moment = playMoves(r, &scene, v.run.Steps())
	v.from, v.to = viAfter(v.run, v.moment.From), viAfter(v.run, v.moment.To)

	curves := v.curves()
	scene.Figures = []figure.Figure{v.plane(), curves, v.race(curves.X)}
	v.report(&scene)
	v.explain(&scene)
	scene.Data = func() []table.Column { return []table.Column{{Name: "x", Numbers: v.x}} }
	scene.Terms, scene.Trace = v.termSheet, v.traceSheet
	return scene
}

func viThetas(run stats.Trace[variational.State]) []float64 {
	return pluck(run.Params, func(s variational.State) float64 { return s.Theta })
}

func (v *viView) report(scene *lab.Scene) {
	end, _ := v.run.Last()
	exactEnd, _ := v.exact.Last()
	scene.Fact("rows", float64(len(v.x)))
	scene.Fact("estimate", v.estimate)
	scene.Fact("final_theta", end.Theta)
	scene.Fact("em_theta", exactEnd.Theta)
	scene.Fact("least_kl", v.leastGap())
	scene.OldRead("θ", i18n.Fixed(scene.Fact("theta", v.to.Theta), 4), figure.Guess)
	scene.OldRead("ELBO", i18n.Precise(scene.Fact("elbo", v.to.Bound(v.x...))), figure.Guess)
	scene.OldRead(v.Say("em.kl_gap"), i18n.Fixed(scene.Fact("kl", v.to.Gap(v.x...)), 4), figure.Third)
	scene.OldRead("log L", i18n.Precise(scene.Fact("log_likelihood", variational.LogLikelihood(v.to.Theta, v.x...))), figure.Data)
	scene.OldRead(v.Say("em.variational.mle"), i18n.Fixed(scene.Fact("mle", v.mle), 4), figure.Fit)
}

// leastGap returns the KL that even the best q of the family leaves at the present θ.
func (v *viView) leastGap() float64 {
	return variational.LogLikelihood(v.to.Theta, v.x...) - v.method.BestELBO(v.to.Theta, v.x...)
}

func (v *viView) explain(scene *lab.Scene) {
	meanField, atBest := v.method == variational.MeanField, v.to.Gap(v.x...)-v.leastGap() < 1e-4*float64(len(v.x))
	switch move := v.moment.To; {
	case move == 2*v.run.Steps():
		v.explainEnd(scene)
	case move == 0 && atBest && meanField:
		scene.Tell(v.Say("em.variational.best_independent", "gap", i18n.Fixed(v.leastGap()/float64(len(v.x)), 4)))
	case move == 0 && atBest:
		scene.Tell(v.Say("em.variational.is_posterior"))
	case move == 0:
		scene.Tell(v.Say("em.variational.at_start"))
	case move%2 == 1:
		scene.Tell(v.Say("em.variational.after_e"))
	default:
		scene.Tell(v.Say("em.variational.after_m"))
	}
}

func (v *viView) explainEnd(scene *lab.Scene) {
	mle := i18n.Fixed(v.mle, 6)
	switch {
	case v.mle == 0:
		scene.Warn(v.Say("em.variational.no_signal"))
	case v.run.Stop != stats.Converged:
		scene.Warn(v.Say("em.variational.unfinished", "steps", v.run.Steps()))
	case math.Abs(v.to.Theta-v.estimate) > 1e-3:
		scene.Warn(v.Say("em.variational.stuck"))
	case v.method == variational.MeanField:
		scene.Warn(v.Say("em.variational.biased", "estimate", i18n.Fixed(v.estimate, 6), "mle", mle))
	default:
		scene.Tell(v.Say("em.variational.agrees", "mle", mle))
	}
}

func (v *viView) termSheet() []table.Column {
	return []table.Column{
		{Name: "x", Numbers: v.x},
		{Name: v.Say("em.term"), Numbers: figure.Apply(v.x, func(x float64) float64 { return variational.LogLikelihood(v.to.Theta, x) })},
		{Name: "ELBO", Numbers: figure.Apply(v.x, func(x float64) float64 { return v.to.Bound(x) })},
		{Name: "KL", Numbers: figure.Apply(v.x, func(x float64) float64 { return v.to.Gap(x) })},
	}
}

func (v *viView) traceSheet() []table.Column {
	return append(runSheet(v.Run, v.run.LogLikelihood),
		table.Column{Name: "ELBO", Numbers: pluck(v.run.Params, func(s variational.State) float64 { return s.ELBO })},
		table.Column{Name: "θ", Numbers: viThetas(v.run)})
}
