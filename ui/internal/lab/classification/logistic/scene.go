package logistic

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/classes"
)

type view struct {
	*lab.Run
	problem
	solution
	// err says why there is no model, or no best fit.
	err    error
	guess  classify.Weights
	path   trace
	moment lab.Moment
	// current are the weights that the plots show: the guess, or a place on the path from it.
	current classify.Weights
	role    figure.Role
}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Run: r, problem: problem{r.Data, ridge.Get(r.State)}, role: figure.Guess}
	outcome := lab.Compute(r, lab.Job[solution]{Name: "fit", Key: v.problem, Do: v.solve})
	v.solution, v.err = outcome.Value, outcome.Err
	scene.Steps = &lab.Steps{Pace: 450 * time.Millisecond}
	if v.model != nil {
		v.follow()
		scene.Steps.Last = v.path.Steps()
		scene.PerRow, scene.Trace = v.perRow, v.traceSheet
	}
	if v.best != nil && r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	scene.Steps.Caption = v.Say("classification.logistic.step", "step", v.moment.To, "last", scene.Steps.Last)
	scene.Add(planeFigure, v.plane())
	scene.Add(surfaceFigure, v.lossSurface())
	scene.Add(lossFigure, v.lossCurve())
	v.reportCurrent(&scene)
	v.reportBest(&scene)
	v.explain(&scene)
	return scene
}

// follow runs the optimiser from the guess and finds the player's place on its path.
func (v *view) follow() {
	v.guess = v.model.Weights(coefficients(v.State))
	v.path = v.descend()
	v.moment = v.Moment(v.path.Steps())
	v.current = figure.Mix(v.path.Params[v.moment.From], v.path.Params[v.moment.To], v.moment.Share)
	if v.moment.To > 0 {
		v.role = figure.Third
	}
}

func (v *view) reportCurrent(scene *lab.Scene) {
	rows := float64(v.data.Rows())
	entropy, logL := math.NaN(), math.NaN()
	if v.model != nil {
		entropy = v.model.CrossEntropy(v.path.Params[v.moment.To])
		logL = v.path.LogLikelihood[v.moment.To]
		scene.Record(stepsFact, float64(v.path.Steps()))
		scene.Record(finalLossFact, v.loss(v.path.Steps()))
	}
	scene.Record(rowsFact, rows)
	scene.Record(crossEntropyFact, entropy)
	scene.Record(logLikelihoodFact, logL)
	scene.RecordFlag(separatedFact, errors.Is(v.err, classify.ErrSeparated))
	scene.RecordFlag(divergedFact, v.path.Stop == stats.Diverged)
	scene.Read(crossEntropyReadout.WithRole(v.role), i18n.Fixed(entropy, 4))
	scene.Read(meanLossReadout.WithRole(v.role), i18n.Fixed(-logL/rows, 4))
}

func (v *view) reportBest(scene *lab.Scene) {
	entropy, logL, predicted := math.NaN(), math.NaN(), math.NaN()
	if v.best != nil {
		entropy, logL = v.best.CrossEntropy, v.best.LogLikelihood
		scene.Record(gapFact, logL-v.path.LogLikelihood[v.moment.To])
		for j, c := range v.best.Coefficients {
			scene.Record(bestWeightFacts[j], c)
		}
		scene.Offer(fit, func(s lab.State) lab.State { return setCoefficients(s, v.best.Coefficients).AtStep(0) })
	}
	scene.Record(bestCrossEntropyFact, entropy)
	scene.Record(bestLogLikelihoodFact, logL)
	scene.Read(bestCrossEntropyReadout, i18n.Fixed(entropy, 4))
	scene.Read(bestLogLikelihoodReadout, i18n.LogLikelihood(logL))
	if twoFeatures(v.State) {
		return
	}
	at := probe.Get(v.State)
	if v.best != nil {
		predicted = v.probability(v.best.Weights, at)
	}
	scene.Record(predictedFact, predicted)
	class := classes.NamedUpTo(v.data.ClassNames(v.Lang), 1)[1]
	label := v.Say("classification.logistic.predicted", "class", class, "x", formatValue(v.data.Columns[0], at))
	scene.ReadAs(predictedReadout, label, i18n.Fixed(predicted, 4))
}

func (v *view) explain(scene *lab.Scene) {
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
		scene.Warn(v.Explain(v.err, nil))
	case v.path.Stop == stats.Diverged:
		scene.Warn(v.Say("classification.logistic.diverged"))
	case !v.Shows(bestLayer):
		scene.Tell(v.Say("classification.logistic.costs"))
	default:
		scene.Tell(v.describeBest())
	}
}

func (v *view) describeBest() string {
	text := v.Say("classification.logistic.best", "class", v.data.ClassNames(v.Lang)[1], "odds", v.equation())
	at, seen := probe.Get(v.State), v.model.Feature(0)
	if twoFeatures(v.State) || at >= seen.Min && at <= seen.Max {
		return text
	}
	x := v.data.Columns[0]
	return text + " " + v.Say("classification.logistic.extrapolated",
		"x", formatValue(x, at), "low", formatValue(x, seen.Min), "high", formatValue(x, seen.Max))
}

// isFar reports whether a column's values are dates, or many lengths of their axis from 0. Then the
// terms of w₀ + w₁x nearly cancel, and four digits of each would not give the log-odds at the data.
func isFar(c lab.Column) bool { return c.Date || math.Abs(c.Middle()) > 10*c.Span() }

func formatValue(c lab.Column, value float64) string {
	if isFar(c) {
		return c.Format(value)
	}
	return i18n.Short(value)
}

// equation writes the best log-odds with the columns' names. A far column is measured from a round value.
func (v *view) equation() string {
	names, origin := v.data.Names(v.Lang), make([]float64, len(v.data.Columns))
	for j, column := range v.data.Columns {
		if !isFar(column) {
			continue
		}
		origin[j] = figure.Tidy(column.Middle(), column.Span()/2)
		switch {
		case column.Date:
			origin[j] = math.Floor(origin[j])
			names[j] = v.Say("classification.logistic.days_since", "column", names[j], "date", i18n.Date(origin[j]))
		case origin[j] < 0:
			names[j] = "(" + names[j] + " + " + column.Format(-origin[j]) + ")"
		default:
			names[j] = "(" + names[j] + " − " + column.Format(origin[j]) + ")"
		}
	}
	terms := slices.Clone(v.best.Coefficients)
	terms[0] = logOdds(terms, origin...)
	return i18n.Linear(terms, names...)
}
