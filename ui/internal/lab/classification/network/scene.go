package network

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/classes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

type view struct {
	*lab.Run
	problem
	split
	// run grows until finished. If there is none, err says why.
	run      classify.Training
	err      error
	finished bool
	moment   lab.Moment
	// linear is the best fit without a hidden layer, or why there is none.
	linear lab.Outcome[*classify.Estimate]
}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Run: r, problem: problemOf(r.State)}
	v.split = lab.Memo(r, "split", v.sample, v.divide)
	training := v.train(r, v.split)
	v.run, v.err, v.finished = training.Value, training.Err, training.Done
	v.linear = v.fitLinear(r, v.split)
	scene.Steps = &lab.Steps{Pace: 250 * time.Millisecond, Growing: !v.finished}
	if v.trained() {
		scene.Steps.Last = v.run.Steps()
		v.moment = v.Moment(scene.Steps.Last)
		scene.PerRow, scene.Trace = v.perRow, v.traceSheet
	}
	if v.trained() && r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	scene.Steps.Caption = v.Say("classification.network.step", "step", v.moment.To, "last", scene.Steps.Last)
	scene.Add(planeFigure, v.plane())
	scene.Add(diagramFigure, v.diagram())
	scene.Add(lossFigure, v.losses())
	v.reportLosses(&scene)
	v.reportAccuracy(&scene)
	v.reportProbe(&scene)
	v.explain(&scene)
	return scene
}

func (v *view) trained() bool { return v.err == nil && len(v.run.Params) > 0 }

// network returns the one at the player's epoch.
func (v *view) network() classify.Network { return v.run.Params[v.moment.To] }

func (v *view) reportLosses(scene *lab.Scene) {
	entropy, logL, heldOut := math.NaN(), math.NaN(), math.NaN()
	epoch := v.moment.To
	if v.trained() {
		entropy, logL = v.run.CrossEntropy[epoch], v.run.LogLikelihood[epoch]
		scene.Record(epochFact, float64(epoch))
		scene.Record(weightsFact, float64(v.network().Size()))
	}
	if v.trained() && v.run.HeldOut != nil {
		heldOut = v.run.HeldOut[epoch]
		scene.Record(bestEpochFact, float64(v.bestEpoch()))
	}
	if v.linear.Value != nil {
		scene.Record(linearLogLikelihoodFact, v.linear.Value.LogLikelihood)
	}
	scene.Record(rowsFact, float64(v.data.Rows()))
	scene.Record(heldOutRowsFact, float64(len(v.heldOut.Class)))
	scene.Record(classesFact, float64(len(v.labels)))
	scene.RecordFlag(divergedFact, v.unsettled())
	scene.RecordFlag(separatedFact, errors.Is(v.linear.Err, classify.ErrSeparated))
	scene.Record(logLikelihoodFact, logL)
	scene.Record(crossEntropyFact, entropy)
	scene.Record(heldOutCrossEntropyFact, heldOut)
	scene.Read(logLikelihoodReadout, i18n.LogLikelihood(logL))
	scene.Read(trainingLossReadout, i18n.Fixed(entropy, 4))
	scene.Read(heldOutLossReadout, i18n.Fixed(heldOut, 4))
}

// reportAccuracy scores the held-out points, or the training points if there are none.
func (v *view) reportAccuracy(scene *lab.Scene) {
	scored, role, label := v.training, figure.Guess, "classification.network.accuracy"
	if len(v.heldOut.Class) > 0 {
		scored, role, label = v.heldOut, figure.Second, "classification.network.held_out_accuracy"
	}
	text := i18n.Undefined
	if v.trained() {
		accuracy := lab.Memo(v.Run, "accuracy", [2]any{v.problem, v.moment.To}, func() float64 {
			share, _ := v.network().Accuracy(scored) // the training has accepted these points
			return share
		})
		scene.Record(accuracyFact, accuracy)
		text = i18n.Percent(accuracy)
	}
	scene.ReadAs(accuracyReadout.WithRole(role), v.Say(label), text)
}

// reportProbe records the softmax at the probe, with the classes counted from 1. A constant that is
// added to every score changes nothing, so the scores are given with a mean of 0.
func (v *view) reportProbe(scene *lab.Scene) {
	if !v.trained() {
		return
	}
	probabilities := v.network().Probabilities(nil, v.probe()...)
	logs := figure.Apply(probabilities, math.Log)
	mean := stat.Mean(logs, nil)
	for k, q := range probabilities {
		class := strconv.Itoa(v.labels[k] + 1)
		scene.Record(probabilityFacts.Member(class), q)
		scene.Record(scoreFacts.Member(class), logs[k]-mean)
	}
}

// bestEpoch returns the epoch with the least held-out loss.
func (v *view) bestEpoch() int { return floats.MinIdx(v.run.HeldOut) }

// overfits reports whether the held-out loss has risen well above its least.
func (v *view) overfits() bool {
	losses, epoch := v.run.HeldOut, v.moment.To
	return losses != nil && epoch > v.bestEpoch() && losses[epoch] > losses[v.bestEpoch()]+0.15
}

// unsettled reports whether the loss ends above its start, or still leaps in the last quarter of the run.
func (v *view) unsettled() bool {
	if !v.trained() || !v.finished {
		return false
	}
	losses := v.run.CrossEntropy
	tail := len(losses) * 3 / 4
	leaps := slices.Max(losses[tail:]) > slices.Min(losses[:tail+1])+0.25
	return v.run.Stop == stats.Diverged || v.rate > classify.DefaultRate && leaps
}

func (v *view) explain(scene *lab.Scene) {
	constant, _ := errors.AsType[*stats.ConstantError](v.linear.Err)
	switch {
	case v.data.Rows() == 0:
		scene.Warn(v.Say("classification.no_points"))
	case len(v.labels) == 1:
		scene.Warn(v.Say("classification.one_class"))
	case v.err != nil:
		scene.Warn(v.Explain(v.err, nil))
	case !v.finished:
		scene.Tell(v.Say("classification.network.working", "step", max(v.run.Steps(), 0), "last", v.epochs))
	case constant != nil:
		scene.Warn(v.Say("classification.network.constant", "column", v.data.Names(v.Lang)[constant.Column]))
	case v.unsettled():
		scene.Warn(v.Say("classification.network.diverged"))
		if v.rate > classify.DefaultRate {
			scene.Remedy = lowerRate
		}
	case v.moment.To == 0 && v.run.Steps() > 0:
		scene.Tell(v.Say("classification.network.at_start",
			"classes", len(v.labels), "loss", i18n.Fixed(v.run.CrossEntropy[0], 4)))
	case v.hidden == 0:
		v.explainLinear(scene)
	case v.overfits():
		scene.Warn(v.Say("classification.network.overfit", "step", v.bestEpoch()))
	default:
		scene.Tell(v.Say("classification.network.bends", "weights", v.network().Size()))
	}
}

func (v *view) explainLinear(scene *lab.Scene) {
	best, guessing := v.linear.Value, v.run.CrossEntropy[0]
	logL := v.run.LogLikelihood[v.moment.To]
	switch {
	case v.run.Stop == stats.Separated:
		scene.Warn(v.Say("classification.network.separated"))
	case errors.Is(v.linear.Err, stats.ErrSingular):
		scene.Warn(v.Say("classification.logistic.collinear"))
	case v.linear.Err != nil:
		scene.Warn(v.Explain(v.linear.Err, nil))
	case best == nil:
		scene.Tell(v.Say("lab.working"))
	case best.CrossEntropy > 0.85*guessing:
		scene.Tell(v.Say("classification.network.straight",
			"best", i18n.Fixed(best.CrossEntropy, 3), "guess", i18n.Fixed(guessing, 3)))
		scene.Remedy = addLayer
	case best.LogLikelihood-logL < 5e-5: // the gap would read 0.0000
		scene.Tell(v.Say("classification.network.reached", "best", i18n.Precise(best.LogLikelihood)))
	default:
		scene.Tell(v.Say("classification.network.linear",
			"best", i18n.Precise(best.LogLikelihood), "gap", i18n.Fixed(best.LogLikelihood-logL, 4)))
	}
}

func (v *view) perRow() []table.Column {
	uses := slices.Repeat([]string{v.Say("classification.network.training")}, v.data.Rows())
	heldOut := v.Say("classification.network.held_out")
	for row, isHeldOut := range v.isHeldOut {
		if isHeldOut {
			uses[row] = heldOut
		}
	}
	results := classes.PerRow(v.Run, v.labels, func(point []float64) []float64 {
		return v.network().Probabilities(nil, point...)
	})
	return append([]table.Column{{Name: v.Say("classification.network.part"), Text: uses}}, results...)
}

func (v *view) traceSheet() []table.Column {
	numbers := figure.Span(0, float64(v.run.Steps()), len(v.run.Params))
	sheet := []table.Column{
		{Name: v.Say("classification.network.epoch"), Numbers: numbers},
		{Name: "log L", Numbers: v.run.LogLikelihood},
		{Name: v.Say("classification.network.training_loss"), Numbers: v.run.CrossEntropy},
	}
	if v.run.HeldOut != nil {
		sheet = append(sheet, table.Column{Name: v.Say("classification.network.held_out_loss"), Numbers: v.run.HeldOut})
	}
	return sheet
}
