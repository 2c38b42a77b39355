package classification

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// logisticProblem is everything that the best weights depend on.
type logisticProblem struct {
	data  *lab.Data
	ridge float64
}

// logisticFit is what does not change while the guess is dragged.
type logisticFit struct {
	drawn *lab.Data
	// model is nil if the data allow none, and best is nil if there is no minimum. Err says why.
	model *classify.Logistic
	best  *classify.Estimate
	err   error
}

// descent is everything that the optimiser's path depends on.
type descent struct {
	logisticProblem
	start  [3]float64
	newton bool
	rate   float64
}

// The most steps of each optimiser.
const (
	descentSteps = 100
	newtonSteps  = 15
)

type logisticView struct {
	*lab.Run
	descent
	logisticFit
	guess  classify.Weights
	path   stats.Trace[classify.Weights]
	moment lab.Moment
	// current are the weights that the plots show: the guess, or a place on the path from it.
	current classify.Weights
	role    figure.Role
}

func showLogistic(r *lab.Run) (scene lab.Scene) {
	v := logisticView{Run: r, role: figure.Guess}
	v.descent = descent{logisticProblem: logisticProblem{r.Data, ridge.Get(r.State)}, newton: method.Get(r.State) == "newton", rate: learningRate.Get(r.State)}
	copy(v.start[:], coefficients(r.State))
	v.logisticFit = lab.Memo(r, "fit", v.logisticProblem, v.solve)
	scene.Steps = &lab.Steps{Pace: 450 * time.Millisecond}
	if v.model != nil {
		v.follow()
		scene.Steps.Last = v.path.Steps()
		scene.Terms, scene.Trace = v.termSheet, v.traceSheet
	}
	scene.Steps.Caption = v.Say("classification.logistic.step", "step", v.moment.To, "last", scene.Steps.Last)
	scene.Figures = []figure.Figure{v.plane(), v.lossSurface(), v.lossCurve()}
	v.report(&scene)
	v.explain(&scene)
	return scene
}

func (v *logisticView) solve() (fit logisticFit) {
	fit.drawn = v.data.Drawn()
	fit.model, fit.err = classify.NewLogistic(classify.Data{X: v.data.Numbers(), Class: v.data.Labels}, classify.LogisticOptions{Ridge: v.ridge})
	if fit.err == nil {
		fit.best, fit.err = fit.model.Fit(v.Context)
	}
	return fit
}

// follow runs the optimiser from the guess and finds the player's place on its path.
func (v *logisticView) follow() {
	v.guess = v.model.Weights(coefficients(v.State))
	model, start, how := v.model, v.guess, v.descent
	v.path, _ = lab.Sized(v.Run, "path", how, func(ctx context.Context) (path stats.Trace[classify.Weights]) {
		if how.newton {
			path, _ = model.Newton(ctx, start, newtonSteps)
		} else {
			path, _ = model.Descend(ctx, start, how.rate, descentSteps)
		}
		return path
	})
	if len(v.path.Params) == 0 {
		v.path = stats.Trace[classify.Weights]{Params: []classify.Weights{start}, LogLikelihood: []float64{model.LogLikelihood(start)}}
	}
	v.moment = v.Moment(v.path.Steps())
	v.current = figure.Mix(v.path.Params[v.moment.From], v.path.Params[v.moment.To], v.moment.Share)
	if v.moment.To > 0 {
		v.role = figure.Third
	}
}

// probability returns that of the second class at a point.
func (v *logisticView) probability(w classify.Weights, point ...float64) float64 {
	var both [2]float64
	return v.model.Probabilities(both[:], w, point...)[1]
}

// loss returns what the optimiser minimises, at a step of its path.
func (v *logisticView) loss(step int) float64 {
	return -v.path.LogLikelihood[step]/float64(v.data.Rows()) + v.model.Penalty(v.path.Params[step])
}

func (v *logisticView) report(scene *lab.Scene) {
	entropy, meanLogL, bestEntropy, bestLogL, predicted := math.NaN(), math.NaN(), math.NaN(), math.NaN(), math.NaN()
	rows := scene.Fact("rows", float64(v.data.Rows()))
	scene.Flag("separated", errors.Is(v.err, classify.ErrSeparated))
	scene.Flag("diverged", v.path.Stop == stats.Diverged)
	if v.model != nil {
		entropy = scene.Fact("cross_entropy", v.model.CrossEntropy(v.path.Params[v.moment.To]))
		meanLogL = scene.Fact("log_likelihood", v.path.LogLikelihood[v.moment.To]) / rows
		scene.Fact("steps", float64(v.path.Steps()))
		scene.Fact("final_loss", v.loss(v.path.Steps()))
	}
	if v.best != nil {
		bestEntropy, bestLogL = scene.Fact("best_cross_entropy", v.best.CrossEntropy), scene.Fact("best_log_likelihood", v.best.LogLikelihood)
		scene.Fact("gap", bestLogL-meanLogL*rows)
		for j, c := range v.best.Coefficients {
			scene.Fact("best_"+weights[j].Key, c)
		}
		scene.Offer(fitWeights, func(s lab.State) lab.State { return setCoefficients(s, v.best.Coefficients).AtStep(0) })
	}
	scene.OldRead(v.Say("classification.cross_entropy"), i18n.Fixed(entropy, 4), v.role)
	scene.OldRead("−log L / n", i18n.Fixed(-meanLogL, 4), v.role)
	scene.OldRead(v.Say("classification.logistic.best_entropy"), i18n.Fixed(bestEntropy, 4), figure.Fit)
	scene.OldRead(v.Say("classification.logistic.best_log_likelihood"), i18n.Precise(bestLogL), figure.Fit)
	if !twoFeatures(v.State) {
		if v.best != nil {
			predicted = scene.Fact("predicted", v.probability(v.best.Weights, probe.Get(v.State)))
		}
		scene.OldRead(v.Say("classification.logistic.predicted", "x", i18n.Short(probe.Get(v.State))), i18n.Fixed(predicted, 4), figure.Fit)
	}
}

func (v *logisticView) explain(scene *lab.Scene) {
	constant, _ := errors.AsType[*stats.ConstantError](v.err)
	switch {
	case v.data.Rows() == 0:
		scene.Warn(v.Say("classification.no_points"))
	case errors.Is(v.err, stats.ErrOneClass) || v.data.Rows() == 1:
		scene.Warn(v.Say("classification.one_class"))
	case constant != nil:
		scene.Warn(v.Say("classification.constant", "column", v.data.Names(v.Lang)[constant.Column]))
	case errors.Is(v.err, classify.ErrSeparated):
		scene.Warn(v.Say("classification.logistic.separated"))
		scene.Remedy = addRidge
	case errors.Is(v.err, stats.ErrSingular):
		scene.Warn(v.Say("classification.logistic.collinear"))
		scene.Remedy = addRidge
	case v.err != nil:
		scene.Warn(v.Lang.Explain(explain.Fit(v.err, nil)))
	case v.path.Stop == stats.Diverged:
		scene.Warn(v.Say("classification.logistic.diverged"))
	case twoFeatures(v.State):
		scene.Tell(v.Say("classification.logistic.best", "class", v.data.ClassNames(v.Lang)[1], "odds", i18n.Linear(v.best.Coefficients, "x₁", "x₂")))
	default:
		text := v.Say("classification.logistic.best", "class", v.data.ClassNames(v.Lang)[1], "odds", i18n.Linear(v.best.Coefficients, "x"))
		if at, seen := probe.Get(v.State), v.model.Feature(0); at < seen.Min || at > seen.Max {
			text += " " + v.Say("classification.logistic.extrapolated", "x", i18n.Short(at), "low", i18n.Short(seen.Min), "high", i18n.Short(seen.Max))
		}
		scene.Tell(text)
	}
}

func (v *logisticView) termSheet() []table.Column {
	return append(v.data.Sheet(v.Lang), table.Column{Name: v.Say("classification.term"), Numbers: v.model.Terms(v.path.Params[v.moment.To])})
}

func (v *logisticView) traceSheet() []table.Column {
	sheet := []table.Column{
		{Name: v.Say("lab.iteration"), Numbers: figure.Span(0, float64(v.path.Steps()), len(v.path.Params))},
		{Name: "log L", Numbers: v.path.LogLikelihood},
	}
	for j := range v.guess {
		column := table.Column{Name: v.Say(weights[j].Label)}
		for _, w := range v.path.Params {
			column.Numbers = append(column.Numbers, v.model.Coefficients(w)[j])
		}
		sheet = append(sheet, column)
	}
	return sheet
}
