package em

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// mixtureView is a run of EM at one of its half-steps. Move 0 is the start, odd moves are
// E-steps and even moves M-steps, so after move m the parameters are those of iteration m/2.
type mixtureView struct {
	*lab.Run
	mixtureProblem
	drawn  *lab.Data
	run    stats.Trace[mixture.Model]
	err    error
	moment lab.Moment
	// found is the search's fit. It is nil while there is none.
	found *mixture.Result
	sizes bicTable
	// sizesStale says that sizes belong to earlier data, while the new ones are computed.
	sizesStale bool
	// searched says that all the restarts have been tried.
	searched bool
}

type mixtureRun struct {
	trace stats.Trace[mixture.Model]
	err   error
}

func showMixture(r *lab.Run) (scene lab.Scene) {
	v := mixtureView{Run: r, mixtureProblem: mixtureProblem{r.Data, mixture.Covariance(covariance.Index(r.State)), components.Int(r.State), r.Restarts()}}
	v.drawn = lab.Memo(r, "drawn", r.Data, r.Data.Drawn)
	v.found, v.searched = lab.Background(r, "restarts", v.mixtureProblem, v.search)
	finished := v.climbFromStart()
	anySize := mixtureProblem{data: v.data, kind: v.kind, restarts: v.restarts}
	v.sizes, _ = lab.Background(r, "sizes", anySize, anySize.compareSizes)
	if earlier := lab.Earlier[bicTable](r, "sizes"); v.sizes.filled < earlier.filled {
		v.sizes, v.sizesStale = earlier, true
	}

	v.moment = playMoves(r, &scene, max(v.run.Steps(), 0))
	if v.err == nil {
		scene.Terms, scene.Trace = v.termSheet, v.traceSheet
	}
	scene.Figures = []figure.Figure{v.clusters(), v.progress(), v.bic(&scene)}
	v.report(&scene)
	if v.explain(&scene); !finished && v.err == nil {
		scene.Tell(v.Say("lab.working"))
	}
	return scene
}

// climbFromStart runs EM from the learner's means. On large data the start stands in until there is more.
func (v *mixtureView) climbFromStart() (finished bool) {
	start := newMixtureStart(means(v.State), v.found)
	key := struct {
		mixtureProblem
		means [2 * mostComponents]float64
		best  *mixture.Result
	}{mixtureProblem: v.mixtureProblem, best: start.best}
	copy(key.means[:], startMeans.Get(v.State))
	slow := v.data.Rows() > lab.MaxDrawn
	result, finished := lab.BackgroundIf(slow, v.Run, "run", key, func(ctx context.Context, publish func(mixtureRun)) mixtureRun {
		return climbInStages(slow, publish, func(steps int) (r mixtureRun, ended bool) {
			r.trace, r.err = key.climb(ctx, start, steps)
			return r, r.err != nil || r.trace.Stop != stats.StepLimit
		})
	})
	if !finished && result.trace.Params == nil {
		result = lab.Memo(v.Run, "start", key, func() (r mixtureRun) {
			r.trace, r.err = key.climb(v.Context, start, 0)
			return r
		})
	}
	v.run, v.err = result.trace, result.err
	return finished
}

// best returns the highest ordinary run: the learner's, or else that of a restart.
func (v *mixtureView) best() (model mixture.Model, logL float64, ok bool) {
	logL = math.Inf(-1)
	if v.found != nil {
		model, logL, ok = v.found.Model, v.found.LogLikelihood, true
	}
	if ordinary(v.run) && v.run.Steps() > 0 && v.run.LogLikelihood[v.run.Steps()] > logL {
		model, logL = v.run.Last()
		ok = true
	}
	return model, logL, ok
}

func (v *mixtureView) report(scene *lab.Scene) {
	logL, gain, bic, bestLogL := math.NaN(), math.NaN(), math.NaN(), math.NaN()
	scene.Fact("rows", float64(v.data.Rows()))
	if v.err == nil {
		t := v.moment.To / 2
		logL = scene.Fact("log_likelihood", v.run.LogLikelihood[t])
		bic = scene.Fact("bic", v.run.Params[t].BIC(v.kind, logL, v.data.Rows()))
		if v.moment.To > 0 {
			gain = scene.Fact("gain", logL-v.run.LogLikelihood[(v.moment.To-1)/2])
		}
		scene.Fact("final_log_likelihood", v.run.LogLikelihood[v.run.Steps()])
		scene.Flag("converged", v.run.Stop == stats.Converged)
	}
	if _, top, ok := v.best(); ok {
		bestLogL = scene.Fact("best_log_likelihood", top)
	}
	if v.found != nil {
		bestMeans := slices.Concat(v.found.Start.Means...)
		scene.Offer(bestStart, func(s lab.State) lab.State { return startMeans.Set(s, bestMeans) })
	}
	scene.OldRead("log L", i18n.Precise(logL), figure.Guess)
	scene.OldRead(v.Say("em.gain"), i18n.Fixed(gain, 4), figure.Guess)
	scene.OldRead("BIC", i18n.Precise(bic), figure.Guess)
	scene.OldRead(v.Say("em.best_found"), i18n.Precise(bestLogL), figure.Fit)
}

func (v *mixtureView) explain(scene *lab.Scene) {
	constant, _ := errors.AsType[*stats.ConstantError](v.err)
	switch {
	case v.data.Rows() == 0:
		scene.Warn(v.Say("em.mixture.no_points"))
	case v.data.Rows() < max(v.components, 2):
		scene.Warn(v.Say("em.mixture.too_few", "have", v.data.Rows(), "need", max(v.components, 2)))
	case constant != nil:
		scene.Warn(v.Say("em.mixture.constant", "column", v.data.Names(v.Lang)[constant.Column]))
	case v.err != nil:
		scene.Warn(v.Lang.Explain(explain.Fit(v.err, nil)))
	case v.moment.To == 2*v.run.Steps():
		v.explainEnd(scene)
	case v.moment.To == 0:
		scene.Tell(v.Say("em.mixture.at_start"))
	case v.moment.To%2 == 1:
		scene.Tell(v.Say("em.mixture.after_e"))
	default:
		scene.Tell(v.Say("em.mixture.after_m"))
	}
}

func (v *mixtureView) explainEnd(scene *lab.Scene) {
	_, top, _ := v.best()
	gap := top - v.run.LogLikelihood[v.run.Steps()]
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
	case !v.searched && v.data.Rows() > lab.MaxDrawn: // on less, the wait is too short to mention
		scene.Tell(v.Say("lab.working"))
	default:
		scene.Tell(v.Say("em.mixture.converged", "count", v.run.Steps()))
	}
}

func (v *mixtureView) termSheet() []table.Column {
	model := v.run.Params[v.moment.To/2]
	density, _ := model.Density() // EM keeps its models valid
	terms := table.Column{Name: v.Say("em.term"), Numbers: make([]float64, v.data.Rows())}
	for row := range terms.Numbers {
		terms.Numbers[row] = density.LogProb(v.data.Row(row)...)
	}
	sheet := append(v.data.Sheet(v.Lang), terms)
	responsibilities, _, _ := mixture.EStep(v.data.Numbers(), model)
	for k, column := range responsibilities {
		sheet = append(sheet, table.Column{Name: v.Say("em.mixture.responsibility", "k", k+1), Numbers: column})
	}
	return sheet
}

func (v *mixtureView) traceSheet() []table.Column {
	sheet := runSheet(v.Run, v.run.LogLikelihood)
	add := func(name string, value func(mixture.Model) float64) {
		column := table.Column{Name: name}
		for _, model := range v.run.Params {
			column.Numbers = append(column.Numbers, value(model))
		}
		sheet = append(sheet, column)
	}
	names := v.data.Names(v.Lang)
	for k := range v.components {
		number := strconv.Itoa(k + 1)
		add("π"+number, func(m mixture.Model) float64 { return m.Weights[k] })
		for i, name := range names {
			add("μ"+number+" "+name, func(m mixture.Model) float64 { return m.Means[k][i] })
			for j := range i + 1 {
				add("Σ"+number+" "+name+" × "+names[j], func(m mixture.Model) float64 { return m.Covariances[k][i][j] })
			}
		}
	}
	return sheet
}
