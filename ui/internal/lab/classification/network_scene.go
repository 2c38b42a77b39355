package classification

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// networkSample is the data and the percentage of them that is held out.
type networkSample struct {
	data    *lab.Data
	percent int
}

// networkSplit is the points as the network sees them.
type networkSplit struct {
	train, test classify.Data
	// labels are those of the classes that have points, in the order of the network's outputs.
	labels []int
	held   []bool
}

// split holds out rows evenly within each class, never its first. So every class is
// trained on, and a new point leaves the others where they were.
func (s networkSample) split() networkSplit {
	split := networkSplit{
		train: classify.Data{X: make([][]float64, 2)}, test: classify.Data{X: make([][]float64, 2)},
		labels: slices.Compact(slices.Sorted(slices.Values(s.data.Labels))), held: stats.HoldOutByClass(s.data.Labels, s.percent),
	}
	outputs := make([]int, s.data.Rows())
	for row, label := range s.data.Labels {
		outputs[row] = slices.Index(split.labels, label)
	}
	split.train.Class, split.test.Class = stats.Split(outputs, split.held)
	for j, column := range s.data.Columns {
		split.train.X[j], split.test.X[j] = stats.Split(column.Values, split.held)
	}
	return split
}

// networkProblem is everything that the training depends on.
type networkProblem struct {
	networkSample
	hidden, epochs int
	rate           float64
	seed           uint32
}

type networkRun struct {
	classify.Training
	err error
}

// networkBaseline is the best fit without a hidden layer, or why there is none.
type networkBaseline struct {
	best *classify.Estimate
	err  error
}

type networkView struct {
	*lab.Run
	networkProblem
	networkSplit
	run      networkRun
	finished bool
	baseline networkBaseline
	moment   lab.Moment
}

func showNetwork(r *lab.Run) (scene lab.Scene) {
	v := networkView{Run: r, networkProblem: networkProblem{
		networkSample: networkSample{r.Data, networkHeldOut.Int(r.State)},
		hidden:        networkHidden.Int(r.State), epochs: networkEpochs.Int(r.State), rate: networkRate.Get(r.State), seed: r.Seed,
	}}
	v.networkSplit = lab.Memo(r, "split", v.networkSample, v.split)
	v.learn()
	scene.Steps = &lab.Steps{Pace: 250 * time.Millisecond, Growing: !v.finished}
	if v.trained() {
		scene.Steps.Last = v.run.Steps()
		v.moment = v.Moment(scene.Steps.Last)
		scene.Terms, scene.Trace = v.termSheet, v.traceSheet
	}
	scene.Steps.Caption = v.Say("classification.network.step", "step", v.moment.To, "last", scene.Steps.Last)
	scene.Figures = []figure.Figure{v.plane(), v.diagram(), v.losses()}
	v.report(&scene)
	v.explain(&scene)
	return scene
}

// learn trains the network. A small one is waited for, so that its map follows a painted
// point without a flicker, and a large one shows each epoch as it comes.
func (v *networkView) learn() {
	const quickWork = 3e6 // points × units × epochs
	train := v.train
	options := classify.TrainOptions{Hidden: v.hidden, Rate: v.rate, Epochs: v.epochs, Seed: uint64(v.seed), HeldOut: v.test}
	work := func(ctx context.Context, publish func(networkRun)) (run networkRun) {
		options.Progress = func(t classify.Training) { publish(networkRun{Training: t}) }
		run.Training, run.err = classify.Train(ctx, train, options)
		return run
	}
	slow := float64(v.data.Rows())*float64((v.hidden+len(v.labels))*v.epochs) > quickWork
	v.run, v.finished = lab.BackgroundIf(slow, v.Run, "training", v.networkProblem, work)
	v.baseline, _ = lab.Sized(v.Run, "baseline", v.networkSample, func(ctx context.Context) (b networkBaseline) {
		var model *classify.Logistic
		if model, b.err = classify.NewLogistic(train, classify.LogisticOptions{}); b.err == nil {
			b.best, b.err = model.Fit(ctx)
		}
		return b
	})
}

func (v *networkView) trained() bool { return v.run.err == nil && len(v.run.Params) > 0 }

// networkEpoch identifies the network after some epochs.
type networkEpoch struct {
	networkProblem
	epoch int
}

func (v *networkView) report(scene *lab.Scene) {
	entropy, logL, heldOut, accuracy := math.NaN(), math.NaN(), math.NaN(), i18n.Undefined
	scene.Fact("rows", float64(v.data.Rows()))
	scene.Fact("held_out_rows", float64(len(v.test.Class)))
	scene.Fact("classes", float64(len(v.labels)))
	scene.Flag("diverged", v.unsettled())
	scene.Flag("separated", errors.Is(v.baseline.err, classify.ErrSeparated))
	scored, role, label := v.train, figure.Guess, "classification.network.accuracy"
	if len(v.test.Class) > 0 {
		scored, role, label = v.test, figure.Second, "classification.network.held_out_accuracy"
	}
	if t := v.moment.To; v.trained() {
		scene.Fact("epoch", float64(t))
		scene.Fact("weights", float64(v.run.Params[t].Size()))
		entropy, logL = scene.Fact("cross_entropy", v.run.CrossEntropy[t]), scene.Fact("log_likelihood", v.run.LogLikelihood[t])
		if v.run.HeldOut != nil {
			heldOut = scene.Fact("held_out_cross_entropy", v.run.HeldOut[t])
			scene.Fact("best_epoch", float64(v.bestEpoch()))
		}
		accuracy = i18n.Percent(scene.Fact("accuracy", lab.Memo(v.Run, "accuracy", networkEpoch{v.networkProblem, t}, func() float64 {
			share, _ := v.run.Params[t].Accuracy(scored) // the training has accepted these points
			return share
		})))
	}
	if v.baseline.best != nil {
		scene.Fact("linear_log_likelihood", v.baseline.best.LogLikelihood)
	}
	scene.OldRead(v.Say("classification.network.log_likelihood"), i18n.Precise(logL), figure.Guess)
	scene.OldRead(v.Say("classification.network.training_loss"), i18n.Fixed(entropy, 4), figure.Guess)
	scene.OldRead(v.Say("classification.network.held_out_loss"), i18n.Fixed(heldOut, 4), figure.Second)
	scene.OldRead(v.Say(label), accuracy, role)
}

// bestEpoch returns the epoch with the least held-out loss.
func (v *networkView) bestEpoch() int { return slices.Index(v.run.HeldOut, slices.Min(v.run.HeldOut)) }

// unsettled reports whether the loss ends above its start, or still leaps in the last quarter of the run.
func (v *networkView) unsettled() bool {
	if !v.trained() || !v.finished {
		return false
	}
	losses := v.run.CrossEntropy
	tail := len(losses) * 3 / 4
	return v.run.Stop == stats.Diverged || v.rate > classify.DefaultRate && slices.Max(losses[tail:]) > slices.Min(losses[:tail+1])+0.25
}

func (v *networkView) explain(scene *lab.Scene) {
	constant, _ := errors.AsType[*stats.ConstantError](v.baseline.err)
	switch t := v.moment.To; {
	case v.data.Rows() == 0:
		scene.Warn(v.Say("classification.no_points"))
	case len(v.labels) == 1:
		scene.Warn(v.Say("classification.one_class"))
	case v.run.err != nil:
		scene.Warn(v.Lang.Explain(explain.Fit(v.run.err, nil)))
	case !v.finished:
		scene.Tell(v.Say("classification.network.working", "step", max(v.run.Steps(), 0), "last", v.epochs))
	case constant != nil:
		scene.Warn(v.Say("classification.network.constant", "column", v.data.Names(v.Lang)[constant.Column]))
	case v.unsettled():
		scene.Warn(v.Say("classification.network.diverged"))
		if v.rate > classify.DefaultRate {
			scene.Remedy = networkCalm
		}
	case t == 0 && v.run.Steps() > 0:
		scene.Tell(v.Say("classification.network.at_start", "classes", len(v.labels), "loss", i18n.Fixed(v.run.CrossEntropy[0], 4)))
	case v.hidden == 0:
		v.explainLinear(scene)
	case v.run.HeldOut != nil && t > v.bestEpoch() && v.run.HeldOut[t] > v.run.HeldOut[v.bestEpoch()]+0.15:
		scene.Warn(v.Say("classification.network.overfit", "step", v.bestEpoch()))
	default:
		scene.Tell(v.Say("classification.network.bends", "weights", v.run.Params[t].Size()))
	}
}

func (v *networkView) explainLinear(scene *lab.Scene) {
	best := v.baseline.best
	switch {
	case v.run.Stop == stats.Separated:
		scene.Warn(v.Say("classification.network.separated"))
	case errors.Is(v.baseline.err, stats.ErrSingular):
		scene.Warn(v.Say("classification.logistic.collinear"))
	case best == nil:
		scene.Tell(v.Say("lab.working"))
	case best.CrossEntropy > 0.85*v.run.CrossEntropy[0]:
		scene.Tell(v.Say("classification.network.straight", "best", i18n.Fixed(best.CrossEntropy, 3), "guess", i18n.Fixed(v.run.CrossEntropy[0], 3)))
		scene.Remedy = networkAddLayer
	case best.LogLikelihood-v.run.LogLikelihood[v.moment.To] < 5e-5: // the gap would read 0.0000
		scene.Tell(v.Say("classification.network.reached", "best", i18n.Precise(best.LogLikelihood)))
	default:
		gap := best.LogLikelihood - v.run.LogLikelihood[v.moment.To]
		scene.Tell(v.Say("classification.network.linear", "best", i18n.Precise(best.LogLikelihood), "gap", i18n.Fixed(gap, 4)))
	}
}

// own returns the probability that the current network gives to a row's own class.
func (v *networkView) own(row int) float64 {
	return v.run.Params[v.moment.To].Probabilities(nil, v.data.Row(row)...)[slices.Index(v.labels, v.data.Labels[row])]
}

func (v *networkView) termSheet() []table.Column {
	parts := map[bool]string{false: v.Say("classification.network.training"), true: v.Say("classification.network.held_out")}
	part, terms := table.Column{Name: v.Say("classification.network.part")}, table.Column{Name: v.Say("classification.term")}
	for row, held := range v.held {
		part.Text, terms.Numbers = append(part.Text, parts[held]), append(terms.Numbers, -math.Log(v.own(row)))
	}
	return append(v.data.Sheet(v.Lang), part, terms)
}

func (v *networkView) traceSheet() []table.Column {
	sheet := []table.Column{
		{Name: v.Say("classification.network.epoch"), Numbers: figure.Span(0, float64(v.run.Steps()), len(v.run.Params))},
		{Name: "log L", Numbers: v.run.LogLikelihood},
		{Name: v.Say("classification.network.training_loss"), Numbers: v.run.CrossEntropy},
	}
	if v.run.HeldOut != nil {
		sheet = append(sheet, table.Column{Name: v.Say("classification.network.held_out_loss"), Numbers: v.run.HeldOut})
	}
	return sheet
}
