package em

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// hmmClimb is everything that the learner's run depends on.
type hmmClimb struct {
	hmmProblem
	start hmmStart
}

// hmmView is a run of Baum–Welch at one of its half-steps, numbered as for [mixtureView].
type hmmView struct {
	*lab.Run
	hmmClimb
	run      hmmRun
	finished bool
	best     *hmm.Result // nil while the search has no fit
	moment   lab.Moment
	// model has the numbers of the current step, and moving is on its way there.
	model, moving hmm.Model
	// reading is that of the latest E-step, and earlier is the one that it fades in from.
	reading, earlier hmmReading
	// coins are the dealer's true states, if there is a dealer.
	coins []int
}

func showHMM(r *lab.Run) (scene lab.Scene) {
	v := hmmView{Run: r, hmmClimb: hmmClimb{hmmProblem: hmmProblemOf(r.State)}}
	v.restarts = r.Restarts()
	v.best, _ = lab.Background(r, "search", v.hmmProblem, v.search)
	v.start = v.startOf(r.State, v.best)
	v.climbFromStart()
	if hmmDealing(r.State) && v.symbols == 2 {
		v.coins = lab.Memo(r, "coins", v.data, func() []int {
			_, coins := hmmDealerOf(r.State).toss(v.data.Rows())
			return coins
		})
	}
	v.moment = playMoves(r, &scene, max(v.run.Steps(), 0))
	if v.run.err == nil {
		v.model = v.run.Params[v.moment.To/2]
		v.moving = hmmBetween(v.run.Params[v.moment.From/2], v.model, v.moment.Share)
		v.earlier, v.reading = v.readingAt(v.moment.From), v.readingAt(v.moment.To)
		scene.Terms, scene.Trace = v.stateSheet, v.traceSheet
	}
	scene.Figures = []figure.Figure{v.series(), v.diagram(), v.emissionPlot(), v.progress()}
	v.report(&scene)
	v.explain(&scene)
	return scene
}

// climbFromStart runs Baum–Welch. On a long sequence the start stands in until there is more.
func (v *hmmView) climbFromStart() {
	key := v.hmmClimb
	slow := v.data.Rows()*v.states*v.states > 8000
	v.run, v.finished = lab.BackgroundIf(slow, v.Run, "run", key, func(ctx context.Context, publish func(hmmRun)) hmmRun {
		return climbInStages(slow, publish, func(steps int) (hmmRun, bool) {
			run := key.climb(ctx, key.start, steps)
			return run, run.err != nil || run.Stop != stats.StepLimit
		})
	})
	if !v.finished && v.run.Params == nil {
		v.run = lab.Memo(v.Run, "start", key, func() hmmRun { return key.climb(v.Context, key.start, 0) })
	}
}

// readingAt returns that of the last E-step up to a move. The last two are kept, for a fade between them.
func (v *hmmView) readingAt(move int) hmmReading {
	if move == 0 {
		return hmmReading{}
	}
	key := struct {
		hmmClimb
		iteration int
	}{v.hmmClimb, (move - 1) / 2}
	return lab.Memo(v.Run, "reading "+strconv.Itoa(key.iteration%2), key, func() hmmReading { return v.read(v.run.Params[key.iteration]) })
}

// hmmBetween returns the model a share of the way from one to the next, to animate an M-step.
func hmmBetween(from, to hmm.Model, share float64) hmm.Model {
	model := hmm.Model{Means: figure.Mix(from.Means, to.Means, share), Variances: figure.Mix(from.Variances, to.Variances, share)}
	for k := range to.Transition {
		model.Transition = append(model.Transition, figure.Mix(from.Transition[k], to.Transition[k], share))
		if to.Emission != nil {
			model.Emission = append(model.Emission, figure.Mix(from.Emission[k], to.Emission[k], share))
		}
	}
	return model
}

// nileFirstYear is the year of the first flow in the sample.
const nileFirstYear = 1871

// time returns the year of a row of the Nile, and otherwise its number from 1.
func (v *hmmView) time(row int) int {
	if v.data.Source == "nile" {
		return nileFirstYear + row
	}
	return row + 1
}

func (v *hmmView) timeLabel() string {
	if v.data.Source == "nile" {
		return v.Say("terms.year")
	}
	return v.Say("em.hmm.time")
}

// top returns the highest log L of any ordinary run, or −∞.
func (v *hmmView) top() float64 {
	top := math.Inf(-1)
	if v.best != nil {
		top = v.best.LogLikelihood
	}
	if v.run.ordinary() {
		top = max(top, v.run.LogLikelihood[v.run.Steps()])
	}
	return top
}

// agreement returns the share of tosses for which the Viterbi path names the dealer's coin.
// A state stands for the loaded coin if its P(heads) lies to that side of the states' middle.
func (v *hmmView) agreement() float64 {
	var heads []float64
	for _, row := range v.run.Params[(v.moment.To-1)/2].Emission {
		heads = append(heads, row[0])
	}
	middle, side, right := (slices.Min(heads)+slices.Max(heads))/2, hmmLoaded.Get(v.State)-0.5, 0
	for t, state := range v.reading.path {
		if ((heads[state]-middle)*side > 0) == (v.coins[t] == 1) {
			right++
		}
	}
	return float64(right) / float64(len(v.coins))
}

func (v *hmmView) report(scene *lab.Scene) {
	logL, gain, top, changes, agreement := math.NaN(), math.NaN(), math.NaN(), i18n.Undefined, i18n.Undefined
	scene.Fact("rows", float64(v.data.Rows()))
	if v.run.err == nil {
		logL = scene.Fact("log_likelihood", v.run.LogLikelihood[v.moment.To/2])
		scene.Fact("final_log_likelihood", v.run.LogLikelihood[v.run.Steps()])
		scene.Flag("converged", v.run.Stop == stats.Converged)
		for k, row := range v.model.Transition {
			number := strconv.Itoa(k + 1)
			if scene.Fact("stay_"+number, row[k]); v.symbols > 0 {
				scene.Fact("first_symbol_"+number, v.model.Emission[k][0])
			} else {
				scene.Fact("mean_"+number, v.model.Means[k])
			}
		}
	}
	if v.reading.path != nil {
		gain = scene.Fact("gain", logL-v.run.LogLikelihood[(v.moment.To-1)/2])
		changes = i18n.Count(int(scene.Fact("changes", float64(v.reading.changes))))
		if v.reading.changes > 0 {
			scene.Fact("first_change", float64(v.time(v.reading.firstChange)))
		}
		if v.coins != nil {
			agreement = i18n.Percent(scene.Fact("agreement", v.agreement()))
		}
	}
	if !math.IsInf(v.top(), 0) {
		top = scene.Fact("best_log_likelihood", v.top())
	}
	if v.best != nil {
		emissions := v.emissionsOf(v.best.Start)
		scene.Offer(hmmBest, func(s lab.State) lab.State {
			return hmmEmissions.Set(hmmRestart.Set(s, max(hmmRestart.Get(s), 1)), emissions)
		})
	}
	scene.OldRead("log L", i18n.Precise(logL), figure.Guess)
	scene.OldRead(v.Say("em.gain"), i18n.Fixed(gain, 4), figure.Guess)
	scene.OldRead(v.Say("em.best_found"), i18n.Precise(top), figure.Fit)
	if v.coins != nil {
		scene.OldRead(v.Say("em.hmm.agreement"), agreement, figure.Data)
	} else {
		scene.OldRead(v.Say("em.hmm.changes"), changes, figure.Data)
	}
}

func (v *hmmView) explain(scene *lab.Scene) {
	tooFew, _ := errors.AsType[*stats.TooFewError](v.run.err)
	constant, _ := errors.AsType[*stats.ConstantError](v.run.err)
	switch {
	case tooFew != nil:
		scene.Warn(v.Say("em.hmm.too_few", "have", tooFew.Have, "need", tooFew.Need))
	case constant != nil:
		scene.Warn(v.Say("em.hmm.constant"))
	case v.run.err != nil:
		scene.Warn(v.Lang.Explain(explain.Fit(v.run.err, nil)))
	case !v.finished:
		scene.Tell(v.Say("lab.working"))
	case v.symbols > 0 && slices.Min(v.data.Labels) == slices.Max(v.data.Labels):
		scene.Warn(v.Say("em.hmm.one_symbol"))
	case v.moment.To == 2*v.run.Steps():
		v.explainEnd(scene)
	case v.moment.To == 0:
		scene.Tell(v.Say("em.hmm.at_start"))
	case v.moment.To%2 == 1:
		scene.Tell(v.Say("em.hmm.after_e"))
	default:
		scene.Tell(v.Say("em.hmm.after_m"))
	}
}

func (v *hmmView) explainEnd(scene *lab.Scene) {
	gap := v.top() - v.run.LogLikelihood[v.run.Steps()]
	if v.best != nil && (gap > 0.01 || !v.run.ordinary()) && !v.model.EmitsAlike() {
		scene.Remedy = hmmBest
	}
	switch {
	case v.run.Stop == stats.Collapsed:
		scene.Warn(v.Say("em.hmm.collapsed"))
	case v.run.Stop == stats.Emptied:
		scene.Warn(v.Say("em.hmm.emptied"))
	case v.run.Stop == stats.StepLimit:
		scene.Warn(v.Say("em.mixture.unfinished", "steps", v.run.Steps()))
	case v.run.Stop == stats.Coincided || v.model.EmitsAlike():
		scene.Warn(v.Say("em.hmm.twins"))
	case gap > 0.01:
		scene.Warn(v.Say("em.mixture.lower", "gap", gap))
	case v.reading.changes == 1:
		scene.Tell(v.Say("em.hmm.one_change", "time", strconv.Itoa(v.time(v.reading.firstChange))))
	case v.coins != nil:
		scene.Tell(v.Say("em.hmm.dealer_found"))
	case 2*v.reading.changes > v.data.Rows():
		scene.Tell(v.Say("em.hmm.alternates", "changes", v.reading.changes, "rows", v.data.Rows()))
	default:
		scene.Tell(v.Say("em.mixture.converged", "count", v.run.Steps()))
	}
}
