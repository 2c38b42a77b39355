package families

import (
	"context"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// view is the fit on one scale, and a moment of Newton's steps from the guess.
type view struct {
	sample.Study
	hill sample.Hill
	// best is the estimate on the hill's scale.
	best   mle.Estimate
	newton stats.Trace[float64]
	moment lab.Moment
	// theta is the guess, or where Newton's steps have taken it. drawn is on the way there.
	theta, drawn float64
	// These are at theta, and the slopes are on the hill's scale.
	logL, score, information float64
}

var readouts = []lab.Readout{likelihoodReadout, logLikelihoodReadout, scoreReadout, estimateReadout, stdErrorReadout}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Study: picker.Study(r, &scene)}
	scene.Record(rowsFact, float64(len(v.X)))
	scene.Steps = &lab.Steps{Caption: r.Say("inference.families.newton")}
	plot := v.Plot(dataCell, "inference.data_title")
	if v.Fit == nil {
		dataParts.Draw(&scene, plot, nil)
		scene.Add(hillFigure, v.Placeholder(hillCell, hillFigure.Label))
		for _, readout := range readouts {
			scene.Read(readout, i18n.Undefined)
		}
		return scene
	}
	v.hill = v.Hill(scale.Get(r.State))
	v.best = v.hill.Scale.Estimate(v.Fit.Estimates[0])
	v.play(&scene)

	dataParts.Draw(&scene, plot, v.drawGuess)
	scene.Add(hillFigure, v.drawHill())
	v.report(&scene)
	v.explain(&scene)
	v.offer(&scene)
	return scene
}

// play takes Newton's steps up to the player's position. A step that fails is the last, and goes nowhere.
func (v *view) play(scene *lab.Scene) {
	start, likelihood, on := guess.Get(v.State), v.Fit.Likelihood(), v.hill.Scale
	job := lab.Compute(v.Run, lab.Job[stats.Trace[float64]]{
		Name: "newton", Key: [3]any{v.Fit, on, start}, Slow: v.Data.Large(),
		Do: func(context.Context, func(stats.Trace[float64])) (stats.Trace[float64], error) {
			return on.Newton(likelihood, start), nil
		},
	})
	v.newton = job.Value
	if len(v.newton.Params) == 0 {
		v.newton = stats.Trace[float64]{Params: []float64{start}, LogLikelihood: []float64{v.Value(start)}}
	}
	steps := v.newton.Steps()
	scene.Steps.Last = steps
	if v.newton.Stop == stats.Diverged {
		scene.Steps.Last++
	}
	v.moment = v.Moment(scene.Steps.Last)
	if v.moment.To > 0 {
		scene.Steps.Caption = v.Say("inference.families.step", "step", v.moment.To, "last", scene.Steps.Last)
	}
	from, to := min(v.moment.From, steps), min(v.moment.To, steps)
	v.theta, v.logL = v.newton.Params[to], v.newton.LogLikelihood[to]
	v.drawn = figure.Between(v.newton.Params[from], v.theta, v.moment.Share)
	v.score, v.information = on.Slopes(likelihood, v.theta)
}

func (v *view) report(scene *lab.Scene) {
	waldLow, waldHigh := iid.WaldInterval(v.best, v.Level())
	scene.Record(totalFact, v.Total())
	scene.Record(currentFact, v.theta)
	scene.Record(logLikelihoodFact, v.logL)
	scene.Record(scoreFact, v.score)
	scene.Record(bestThetaFact, v.Fit.Theta[0])
	scene.Record(bestErrorFact, v.Fit.Estimates[0].StdError)
	scene.Record(bestLogFact, v.Fit.LogLikelihood)
	scene.Record(estimateFact, v.best.Value)
	scene.Record(stdErrorFact, v.best.StdError)
	scene.Record(informationFact, v.peakInformation())
	scene.Record(lowFact, v.best.Low)
	scene.Record(highFact, v.best.High)
	scene.Record(waldLowFact, waldLow)
	scene.Record(waldHighFact, waldHigh)
	scene.Record(peaksFact, float64(1+len(v.Fit.Others)))

	score := v.score
	if score*score < 1e-10*v.information { // only rounding is left
		score = 0
	}
	estimateLabel := v.Say("inference.families.estimate_of", "name", sample.Symbols[v.hill.Scale])
	scene.Read(likelihoodReadout, i18n.CompactFromLog(v.logL))
	scene.Read(logLikelihoodReadout, i18n.LogLikelihood(v.logL))
	scene.Read(scoreReadout, i18n.Compact(score))
	scene.ReadAs(estimateReadout, estimateLabel, i18n.Resolved(v.best.Value, v.best.StdError/5))
	scene.Read(stdErrorReadout, i18n.Compact(v.best.StdError))
}

// peakInformation returns the observed information at the estimate, or NaN if the peak is not smooth.
func (v *view) peakInformation() float64 {
	if v.Fit.Status != mle.Regular {
		return math.NaN()
	}
	return lab.Memo(v.Run, "information", [2]any{v.Fit, v.hill.Scale}, func() float64 {
		_, information := v.hill.Scale.Slopes(v.Fit.Likelihood(), v.Fit.Theta[0])
		return information
	})
}

func (v *view) explain(scene *lab.Scene) {
	waldLow, _ := iid.WaldInterval(v.best, v.Level())
	switch {
	case !v.Model.Range(0).Contains(v.theta):
		scene.Warn(v.Say("inference.outside", "value", i18n.Short(v.theta)))
	case math.IsInf(v.logL, -1):
		scene.Warn(v.Say("inference.families.impossible"))
	case v.moment.To > 0:
		v.explainNewton(scene)
	case v.Family == sample.Uniform:
		scene.Warn(v.Say("inference.families.cliff"))
	case v.Fit.Status != mle.Regular:
		scene.Warn(v.Say("inference.families.edge", "value", i18n.Short(v.Fit.Theta[0])))
	case len(v.Fit.Others) > 0:
		scene.Warn(v.Say("inference.families.several", "peaks", 1+len(v.Fit.Others)))
	case v.hill.Scale != iid.Natural:
		scene.Tell(v.Say("inference.families.invariance", "name", sample.Symbols[v.hill.Scale]))
	case waldLow < v.Model.Range(0).Min:
		scene.Warn(v.Say("inference.families.wald_outside"))
	case v.Few():
		scene.Tell(v.Say("inference.families.product_of_heights"))
	default:
		scene.Tell(v.SayAtLevel("inference.families.near_parabola"))
	}
}

func (v *view) explainNewton(scene *lab.Scene) {
	const sameHeight = 1e-6
	ended := v.moment.To == scene.Steps.Last
	switch {
	case ended && v.newton.Stop == stats.Diverged && v.information > 0:
		scene.Warn(v.Say("inference.families.newton_leaves"))
	case ended && v.newton.Stop == stats.Diverged:
		scene.Warn(v.Say("inference.families.newton_no_peak"))
	case ended && v.newton.Stop == stats.StepLimit:
		scene.Warn(v.Say("inference.families.newton_wanders"))
	case ended && v.Fit.LogLikelihood-v.logL > sameHeight:
		scene.Warn(v.Say("inference.families.newton_lower", "best", i18n.Number(v.Fit.Theta[0])))
	case ended:
		scene.Tell(v.Say("inference.families.newton_arrived"))
	default:
		scene.Tell(v.Say("inference.families.newton_step"))
	}
}

func (v *view) offer(scene *lab.Scene) {
	scene.Offer(fitButton, func(s lab.State) lab.State { return startAt(s, v.Fit.Theta[0]) })
	scene.OfferGesture(dragTheta, func(s lab.State, at lab.Pointer) lab.State {
		theta, allowed := v.DragTheta(v.hill, at)
		if !allowed {
			return s
		}
		return startAt(s, theta)
	})
	scene.PerRow = v.PerRow("inference.term_guess", v.theta)
	scene.Trace = func() []table.Column {
		return []table.Column{
			{Name: v.Say("lab.iteration"), Numbers: figure.Series(v.newton.Params, figure.Style{}).X},
			{Name: "θ", Numbers: v.newton.Params},
			{Name: v.Say("lab.log_likelihood"), Numbers: v.newton.LogLikelihood},
		}
	}
	if v.WantsEstimates {
		scene.Estimates = v.estimates()
	}
}

// estimates lists θ on every scale that it has a place on.
func (v *view) estimates() *lab.Estimates {
	estimates := v.Estimates()
	if v.Family.CanRescale() && v.Fit.Theta[0] > 0 {
		for _, other := range []iid.Scale{iid.Reciprocal, iid.Logarithm} {
			carried := other.Estimate(v.Fit.Estimates[0])
			estimates.Rows = append(estimates.Rows, sample.Row(sample.Symbols[other], carried))
		}
	}
	return estimates
}
