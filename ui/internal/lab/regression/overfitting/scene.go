package overfitting

import (
	"errors"
	"math"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/regression/internal/fitted"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

type view struct {
	*lab.Run
	split
	degree int
	ridge  float64
	// fits is nil while large data are being fitted.
	fits regression.Candidates
	// model is the fit of the chosen degree. If it has none, err says why.
	model *regression.Model
	err   error
}

func show(r *lab.Run) (scene lab.Scene) {
	s := r.State
	v := view{Run: r, degree: degree.Int(s), ridge: ridge.Get(s)}
	v.split = lab.Memo(r, "split", keyOfSplit(s), func() split { return splitPoints(s) })
	outcome := fitDegrees(r, v.split)
	v.fits, v.err = outcome.Value, outcome.Err
	if v.fits != nil {
		v.model, v.err = v.fits[v.degree].Model, v.fits[v.degree].Err
		scene.Trace = v.degreeSheet
	}
	scene.Add(curvesFigure, v.curves())
	scene.Add(scoresFigure, v.scores())
	scene.Add(coefficientsFigure, v.coefficients())
	v.reportFit(&scene)
	v.reportChoices(&scene)
	v.explain(&scene)
	if v.model != nil {
		scene.PerRow = v.perRow
	}
	if v.model != nil && r.WantsEstimates {
		scene.Estimates = fitted.Estimates(r.Lang, v.model, s.Data.Names(r.Lang)[0], v.ridge)
		which := r.Say("regression.estimates.degree", "degree", v.degree, "rows", len(v.training.x))
		scene.Estimates.Note = which + " " + scene.Estimates.Note
	}
	return scene
}

func (v *view) reportFit(scene *lab.Scene) {
	training := v.score(regression.ByTraining, v.degree)
	heldOut := v.score(regression.ByHeldOut, v.degree)
	aic, bic := math.NaN(), math.NaN()
	if m := v.model; m != nil {
		scene.RecordFlag(exactFact, m.Exact)
		scene.Record(sigmaFact, m.Scale)
		scene.Record(freedomFact, m.Freedom)
		scene.Record(logLikelihoodFact, m.LogLikelihood)
		if !m.Exact {
			aic, bic = m.AIC(), m.BIC()
		}
	}
	if tau, ok := v.priorScale(); ok {
		scene.Record(tauFact, tau)
	}
	scene.Record(trainingRowsFact, float64(len(v.training.x)))
	scene.Record(heldOutRowsFact, float64(len(v.heldOut.x)))
	scene.Record(trainingFact, training)
	scene.Record(heldOutFact, heldOut)
	scene.Record(flatHeldOutFact, v.score(regression.ByHeldOut, 0))
	scene.Record(aicFact, aic)
	scene.Record(bicFact, bic)
	scene.Read(trainingReadout, i18n.LogLikelihood(training))
	if isTested(v.State) {
		scene.Read(heldOutReadout, i18n.LogLikelihood(heldOut))
	}
	scene.ReadAs(aicReadout, v.criterionName("AIC"), i18n.Fixed(aic, 2))
	scene.ReadAs(bicReadout, v.criterionName("BIC"), i18n.Fixed(bic, 2))
}

// criterionName says so if a criterion is not that of all the rows, which other programs would report.
func (v *view) criterionName(name string) string {
	if len(v.training.x) == v.Data.Rows() {
		return name
	}
	return v.Say("regression.overfitting.of_training", "name", name)
}

func (v *view) reportChoices(scene *lab.Scene) {
	report := func(by regression.Criterion, fact lab.Fact, button *lab.Button) {
		best, ok := v.fits.Best(by)
		if !ok {
			return
		}
		scene.Record(fact, float64(best))
		if button != nil {
			scene.Offer(button, func(s lab.State) lab.State { return degree.Set(s, float64(best)) })
		}
	}
	report(regression.ByHeldOut, bestDegreeFact, pickByHeldOut)
	report(regression.ByAIC, aicDegreeFact, pickByAIC)
	report(regression.ByBIC, bicDegreeFact, nil)
}

func (v *view) explain(scene *lab.Scene) {
	n := len(v.training.x)
	switch {
	case n == 0:
		scene.Warn(v.Say("regression.squares.no_points"))
	case v.err != nil:
		v.explainFailure(scene)
	case v.model == nil:
		scene.Tell(v.Say("lab.working"))
	case v.model.Exact && n == v.degree+1 && n > 1 && v.ridge == 0:
		scene.Warn(v.Say("regression.overfitting.exact", "n", n))
		scene.Remedy = addRidge
	case v.model.Exact:
		scene.Warn(v.Say("regression.squares.exact"))
	case isTested(v.State) && len(v.heldOut.x) == 0:
		scene.Tell(v.Say("regression.overfitting.none_held"))
	default:
		scene.Tell(strings.TrimSpace(v.verdict() + " " + v.describeSplit()))
	}
}

func (v *view) explainFailure(scene *lab.Scene) {
	distinct := len(v.distinctX())
	switch {
	case distinct == 1 && v.degree > 0:
		scene.Warn(v.Say("regression.overfitting.one_x"))
	case errors.Is(v.err, stats.ErrSingular):
		scene.Warn(v.Say("regression.overfitting.not_unique", "coefficients", v.degree+1, "distinct", distinct))
		scene.Remedy = addRidge
	default:
		scene.Warn(v.Explain(v.err, v.Data.Names(v.Lang)))
	}
}

// verdict says what ridge stands for, or which degrees the scores choose.
func (v *view) verdict() string {
	tau, hasPrior := v.priorScale()
	if hasPrior && v.degree > 0 {
		return v.Say("regression.overfitting.prior",
			"tau", tau, "freedom", i18n.Fixed(v.model.Freedom, 1), "coefficients", v.degree+1)
	}
	best, hasBest := v.fits.Best(regression.ByHeldOut)
	aic, hasAIC := v.fits.Best(regression.ByAIC)
	bic, _ := v.fits.Best(regression.ByBIC)
	switch {
	case !v.Shows(bestLayer) || !hasAIC:
		return ""
	case hasBest:
		return v.Say("regression.overfitting.choices", "best", best, "aic", aic, "bic", bic)
	}
	return v.Say("regression.overfitting.criteria", "aic", aic, "bic", bic)
}

func (v *view) describeSplit() string {
	switch {
	case isWave(v.State):
		return v.Say("regression.overfitting.fresh", "held", len(v.heldOut.x))
	case holdsOutRows(v.State):
		return v.Say("regression.overfitting.split", "held", len(v.heldOut.x), "rows", v.Data.Rows())
	}
	return v.Say("regression.overfitting.all_rows", "rows", v.Data.Rows())
}

func (v *view) degreeSheet() []table.Column {
	return []table.Column{
		{Name: v.Say("regression.overfitting.degree"), Numbers: figure.Span(0, highestDegree, highestDegree+1)},
		{Name: v.Say("regression.overfitting.training_score"), Numbers: v.allScores(regression.ByTraining)},
		{Name: v.Say("regression.overfitting.held_out_score"), Numbers: v.allScores(regression.ByHeldOut)},
		{Name: aicScoreName, Numbers: v.allScores(regression.ByAIC)},
		{Name: bicScoreName, Numbers: v.allScores(regression.ByBIC)},
	}
}

// use names what a row of the data is used for.
func (v *view) use(row int) string {
	if v.isHeldOut[row] {
		return v.Say("regression.overfitting.held_out")
	}
	return v.Say("regression.overfitting.training")
}

func (v *view) perRow() []table.Column {
	x, y := v.Data.Columns[0].Values, v.Data.Columns[1].Values
	uses := make([]string, len(x))
	heights, residuals := make([]float64, len(x)), make([]float64, len(x))
	for row := range x {
		uses[row] = v.use(row)
		heights[row] = v.model.Predict(x[row])
		residuals[row] = y[row] - heights[row]
	}
	columns := []table.Column{
		{Name: v.Say("regression.overfitting.use"), Text: uses},
		{Name: v.Say("regression.column.fitted"), Numbers: heights},
		{Name: v.Say("regression.squares.residual"), Numbers: residuals},
	}
	if v.model.Exact {
		return columns
	}
	terms := figure.Apply(residuals, func(r float64) float64 { return regression.Normal.LogProb(r, v.model.Scale) })
	return append(columns, table.Column{Name: v.Say("regression.squares.term"), Numbers: terms})
}
