package hmm

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

// view is a run of Baum–Welch at one of its moves.
type view struct {
	*lab.Run
	problem
	// found is the search's fit, or nil while there is none.
	found   *hmm.Result
	attempt attempt
	// run is the learner's. It grows until finished. If there is none, err says why.
	run      trace
	err      error
	finished bool
	moment   lab.Moment
	// model has the numbers of the current step, and moving is on its way there.
	model, moving hmm.Model
	// latest is the reading of the latest E-step, and earlier is the one that it fades in from.
	latest, earlier reading
	// coins are the dealer's true states, if there is a dealer.
	coins []int
	times timeline
}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Run: r, problem: problemOf(r.State), times: timelineOf(r)}
	v.restarts = r.Restarts()
	v.found = lab.Compute(r, lab.Job[*hmm.Result]{Name: "search", Key: v.problem, Slow: true, Do: v.search}).Value
	v.attempt = v.attemptOf(r.State, v.found)
	slow := v.data.Rows()*v.states*v.states > 8000
	climb := moves.Climb(r, v.attempt, slow, v.attempt.climb)
	v.run, v.err, v.finished = climb.Value, climb.Err, climb.Done
	if isDealer(r.State) && v.symbols == 2 {
		v.coins = lab.Memo(r, "coins", v.data, func() []int {
			_, coins := deal(r.State, v.data.Rows())
			return coins
		})
	}
	v.moment = player.Play(r, &scene, max(v.run.Steps(), 0))
	if v.err == nil {
		v.model = v.run.Params[v.moment.To/2]
		v.moving = between(v.run.Params[v.moment.From/2], v.model, v.moment.Share)
		v.earlier, v.latest = v.readingAt(v.moment.From), v.readingAt(v.moment.To)
		scene.PerRow, scene.Trace = v.perRow, v.traceSheet
	}
	if v.err == nil && r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	scene.Add(seriesFigure, v.series())
	scene.Add(diagramFigure, v.diagram())
	scene.Add(emissionsFigure, v.emissions())
	if compare.Get(r.State) {
		v.addComparison(&scene)
	} else {
		scene.Add(progressFigure, v.progress())
	}
	scene.Place(timeChoice, timeList(r)...)
	v.reportRun(&scene)
	v.reportStates(&scene)
	v.explain(&scene)
	return scene
}

// readingAt returns that of the last E-step up to a move. The last two are kept, for a fade between them.
func (v *view) readingAt(move int) reading {
	if move == 0 {
		return reading{}
	}
	iteration := moves.LastEStep(move)
	name := "reading " + strconv.Itoa(iteration%2)
	return lab.Memo(v.Run, name, [2]any{v.attempt, iteration}, func() reading {
		return v.read(v.run.Params[iteration])
	})
}

// between returns the model a share of the way from one to the next, to animate an M-step.
func between(from, to hmm.Model, share float64) hmm.Model {
	model := hmm.Model{
		Means:     figure.Mix(from.Means, to.Means, share),
		Rates:     figure.Mix(from.Rates, to.Rates, share),
		Variances: figure.Mix(from.Variances, to.Variances, share),
	}
	for k := range to.Transition {
		model.Transition = append(model.Transition, figure.Mix(from.Transition[k], to.Transition[k], share))
		if to.Emission != nil {
			model.Emission = append(model.Emission, figure.Mix(from.Emission[k], to.Emission[k], share))
		}
	}
	return model
}

func (v *view) stateName(k int) string { return v.Say("em.hmm.state", "k", k+1) }

func (v *view) finalLogLikelihood() float64 { return v.run.LogLikelihood[v.run.Steps()] }

// isOrdinary reports whether the run ended with all its states visited and spread out.
func (v *view) isOrdinary() bool { return v.err == nil && v.run.Steps() > 0 && v.run.Stop.Ordinary() }

// top returns the highest log L of any ordinary run, or −∞.
func (v *view) top() float64 {
	top := math.Inf(-1)
	if v.found != nil {
		top = v.found.LogLikelihood
	}
	if v.isOrdinary() {
		top = max(top, v.finalLogLikelihood())
	}
	return top
}

// agreement returns the share of tosses for which the Viterbi path names the dealer's coin.
// A state stands for the loaded coin if its P(heads) lies to that side of the states' middle.
func (v *view) agreement() float64 {
	var heads []float64
	for _, row := range v.run.Params[moves.LastEStep(v.moment.To)].Emission {
		heads = append(heads, row[0])
	}
	middle := (slices.Min(heads) + slices.Max(heads)) / 2
	loadedSide := loadedHeads.Get(v.State) - 0.5
	right := 0
	for t, state := range v.latest.path {
		saysLoaded := (heads[state]-middle)*loadedSide > 0
		if saysLoaded == (v.coins[t] == 1) {
			right++
		}
	}
	return float64(right) / float64(len(v.coins))
}

func (v *view) reportRun(scene *lab.Scene) {
	logL, gain, bic, top := math.NaN(), math.NaN(), math.NaN(), math.NaN()
	if v.err == nil {
		logL = v.run.LogLikelihood[v.moment.To/2]
		bic = v.model.BIC(logL, v.data.Rows())
		if v.moment.To > 0 {
			gain = logL - v.run.LogLikelihood[moves.LastEStep(v.moment.To)]
		}
		scene.Record(finalLogLikelihoodFact, v.finalLogLikelihood())
		scene.RecordFlag(convergedFact, v.run.Stop == stats.Converged)
	}
	if !math.IsInf(v.top(), 0) {
		top = v.top()
	}
	if v.found != nil {
		emissions := v.emissionsOf(v.found.Start)
		scene.Offer(bestStart, func(s lab.State) lab.State {
			s = restartSeed.Set(s, max(restartSeed.Get(s), 1))
			return startEmissions.Set(s, emissions)
		})
	}
	scene.Record(rowsFact, float64(v.data.Rows()))
	scene.Record(logLikelihoodFact, logL)
	scene.Record(gainFact, gain)
	scene.Record(bicFact, bic)
	scene.Record(bestLogLikelihoodFact, top)
	scene.Read(logLikelihoodReadout, i18n.Precise(logL))
	if compare.Get(v.State) {
		scene.Read(bicReadout, i18n.Precise(bic))
	} else {
		scene.Read(gainReadout, i18n.Fixed(gain, 4))
	}
	scene.Read(bestReadout, i18n.Precise(top))
}

func (v *view) reportStates(scene *lab.Scene) {
	for k, row := range v.model.Transition {
		number := strconv.Itoa(k + 1)
		scene.Record(stayFacts.Member(number), row[k])
		if v.symbols > 0 {
			scene.Record(firstSymbolFacts.Member(number), v.model.Emission[k][0])
		} else {
			scene.Record(meanFacts.Member(number), meansOf(v.model)[k])
		}
	}
	if v.latest.changes > 0 {
		scene.Record(firstChangeFact, v.times.number(v.latest.firstChange))
	}
	changes, agreement := i18n.Undefined, i18n.Undefined
	if v.latest.path != nil {
		scene.Record(changesFact, float64(v.latest.changes))
		changes = i18n.Count(v.latest.changes)
	}
	if v.coins == nil {
		scene.Read(changesReadout, changes)
		return
	}
	if v.latest.path != nil {
		share := v.agreement()
		scene.Record(agreementFact, share)
		agreement = i18n.Percent(share)
	}
	scene.Read(agreementReadout, agreement)
}

func (v *view) explain(scene *lab.Scene) {
	tooFew, _ := errors.AsType[*stats.TooFewError](v.err)
	constant, _ := errors.AsType[*stats.ConstantError](v.err)
	switch {
	case tooFew != nil:
		scene.Warn(v.Say("em.hmm.too_few", "have", tooFew.Have, "need", tooFew.Need))
	case constant != nil:
		scene.Warn(v.Say("em.hmm.constant"))
	case v.err != nil:
		scene.Warn(v.Explain(v.err, v.data.Names(v.Lang)))
	case !v.finished:
		scene.Tell(v.Say("lab.working"))
	case v.symbols > 0 && slices.Min(v.data.Labels) == slices.Max(v.data.Labels):
		scene.Warn(v.Say("em.hmm.one_symbol"))
	default:
		moves.Story{
			AtStart: v.Say("em.hmm.at_start"),
			AfterE:  v.Say("em.hmm.after_e"),
			AfterM:  v.Say("em.hmm.after_m"),
			AtEnd:   v.explainEnd,
		}.Tell(scene, v.moment.To, v.run.Steps())
	}
}

func (v *view) explainEnd(scene *lab.Scene) {
	gap := v.top() - v.finalLogLikelihood()
	if v.found != nil && (gap > 0.01 || !v.isOrdinary()) && !v.model.EmitsAlike() {
		scene.Remedy = bestStart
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
	case compare.Get(v.State):
		scene.Tell(v.Say("em.hmm.compared"))
	case v.latest.changes == 1:
		scene.Tell(v.Say("em.hmm.one_change", "time", v.times.name(v.latest.firstChange)))
	case v.coins != nil:
		scene.Tell(v.Say("em.hmm.dealer_found"))
	case v.counts:
		scene.Tell(v.Say("em.hmm.counts_found"))
	case 2*v.latest.changes > v.data.Rows():
		scene.Tell(v.Say("em.hmm.alternates", "changes", v.latest.changes, "rows", v.data.Rows()))
	default:
		scene.Tell(v.Say("em.mixture.converged", "count", v.run.Steps()))
	}
}
