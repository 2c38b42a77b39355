package mixture

import (
	"errors"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

// view is a run of EM at one of its moves.
type view struct {
	*lab.Run
	problem
	drawn *lab.Data
	// run is the learner's. It grows until finished. If there is none, err says why.
	run      trace
	err      error
	finished bool
	moment   lab.Moment
	// shares holds the responsibilities of the last E-step, for each drawn point in turn.
	shares []float64
	// found is the search's fit, or nil while there is none. searched says that all its starts have been tried.
	found    *mixture.Result
	searched bool
}

func show(r *lab.Run) (scene lab.Scene) {
	if hard.Get(r.State) {
		scene = showKMeans(r)
	} else {
		scene = showMixture(r)
	}
	scene.Place(plotChoice, plotLists(r)...)
	return scene
}

func showMixture(r *lab.Run) (scene lab.Scene) {
	v := view{Run: r, problem: problem{r.Data, covariance.Get(r.State), components.Int(r.State), r.Restarts()}}
	v.drawn = lab.Memo(r, "drawn", r.Data, r.Data.Drawn)
	search := lab.Compute(r, lab.Job[*mixture.Result]{Name: "search", Key: v.problem, Slow: true, Do: v.search})
	v.found, v.searched = search.Value, search.Done
	climb := v.climbFromStart(r, v.found)
	v.run, v.err, v.finished = climb.Value, climb.Err, climb.Done
	v.moment = player.Play(r, &scene, max(v.run.Steps(), 0))
	if v.err == nil {
		v.shares = v.responsibilities(v.moment.To)
		v.recordComponents(&scene)
	}

	scene.Add(clustersFigure, v.clusters())
	scene.Add(progressFigure, v.progress())
	if compare.Get(r.State) {
		v.addComparison(&scene)
	}
	v.report(&scene)
	v.explain(&scene)
	if v.err == nil {
		scene.PerRow, scene.Trace = v.perRow, v.traceSheet
	}
	if v.err == nil && r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	return scene
}

// model returns the parameters after the move.
func (v *view) model() mixture.Model { return v.run.Params[v.moment.To/2] }

func (v *view) finalLogLikelihood() float64 { return v.run.LogLikelihood[v.run.Steps()] }

// best returns the highest ordinary run: the search's, unless the learner's ends higher.
func (v *view) best() (model mixture.Model, logL float64, ok bool) {
	logL = math.Inf(-1)
	if v.found != nil {
		model, logL, ok = v.found.Model, v.found.LogLikelihood, true
	}
	if v.run.Steps() > 0 && v.run.Stop.Ordinary() && v.finalLogLikelihood() > logL {
		model, logL = v.run.Last()
		ok = true
	}
	return model, logL, ok
}

func (v *view) report(scene *lab.Scene) {
	logL, gain, bic, bestLogL := math.NaN(), math.NaN(), math.NaN(), math.NaN()
	if v.err == nil {
		logL = v.run.LogLikelihood[v.moment.To/2]
		bic = v.model().BIC(v.kind, logL, v.data.Rows())
		if v.moment.To > 0 {
			gain = logL - v.run.LogLikelihood[moves.LastEStep(v.moment.To)]
		}
		scene.Record(finalLogLikelihoodFact, v.finalLogLikelihood())
		scene.Record(leastGainFact, leastGain(v.run.LogLikelihood))
		scene.RecordFlag(convergedFact, v.run.Stop == stats.Converged)
	}
	if _, top, ok := v.best(); ok {
		bestLogL = top
	}
	if v.found != nil {
		bestMeans := slices.Concat(v.found.Start.Means...)
		scene.Offer(bestStart, func(s lab.State) lab.State { return startMeans.Set(s, bestMeans) })
	}
	scene.Record(rowsFact, float64(v.data.Rows()))
	scene.Record(logLikelihoodFact, logL)
	scene.Record(gainFact, gain)
	scene.Record(bicFact, bic)
	scene.Record(bestLogLikelihoodFact, bestLogL)
	scene.Read(logLikelihoodReadout, i18n.Precise(logL))
	scene.Read(gainReadout, i18n.Fixed(gain, 4))
	scene.Read(bicReadout, i18n.Precise(bic))
	scene.Read(bestReadout, i18n.Precise(bestLogL))
}

// explainFailure says why there is no run.
func explainFailure(r *lab.Run, err error) string {
	constant, _ := errors.AsType[*stats.ConstantError](err)
	needed := max(components.Int(r.State), 2)
	switch {
	case r.Data.Rows() == 0:
		return r.Say("em.mixture.no_points")
	case r.Data.Rows() < needed:
		return r.Say("em.mixture.too_few", "have", r.Data.Rows(), "need", needed)
	case constant != nil:
		return r.Say("em.mixture.constant", "column", r.Data.Names(r.Lang)[constant.Column])
	}
	return r.Explain(err, r.Data.Names(r.Lang))
}

func (v *view) explain(scene *lab.Scene) {
	switch {
	case v.err != nil:
		scene.Warn(explainFailure(v.Run, v.err))
	case !v.finished:
		scene.Tell(v.Say("lab.working"))
	default:
		moves.Story{
			AtStart: v.Say("em.mixture.at_start"),
			AfterE:  v.Say("em.mixture.after_e"),
			AfterM:  v.Say("em.mixture.after_m"),
			AtEnd:   v.explainEnd,
		}.Tell(scene, v.moment.To, v.run.Steps())
	}
}

func (v *view) explainEnd(scene *lab.Scene) {
	_, top, _ := v.best()
	gap := top - v.finalLogLikelihood()
	switch {
	case v.run.Stop == stats.Collapsed:
		scene.Warn(v.Say("em.mixture.collapsed"))
	case v.run.Stop == stats.Emptied:
		scene.Warn(v.Say("em.mixture.emptied"))
	case v.run.Stop == stats.Coincided:
		scene.Warn(v.Say("em.mixture.coincided"))
	case v.run.Stop == stats.StepLimit:
		scene.Warn(v.Say("em.mixture.unfinished", "steps", v.run.Steps()))
	case gap > 0.01:
		scene.Warn(v.Say("em.mixture.lower", "gap", gap))
	case !v.searched && v.data.Large(): // on less, the wait is too short to mention
		scene.Tell(v.Say("lab.working"))
	default:
		scene.Tell(v.Say("em.mixture.converged", "count", v.run.Steps()))
	}
}
