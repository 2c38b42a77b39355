package glm

import (
	"errors"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// pending stands for a number that is still being computed.
const pending = "…"

// view builds the scene of fitted models.
type view struct {
	*lab.Run
	*models
	scene     *lab.Scene
	intervals []interval
}

func show(r *lab.Run) (scene lab.Scene) {
	scene.Used = currentSpec(r.State).columns()
	fitted := fitModels(r)
	switch {
	case !fitted.Done:
		showNothing(&scene, r.Say("lab.working"), pending)
		scene.Outdated = true
		scene.Tell(r.Say("lab.working"))
		return scene
	case fitted.Err != nil:
		showNothing(&scene, r.Say("regression.glm.no_fit"), i18n.Undefined)
		explainFailure(r, &scene, fitted.Err)
		return scene
	}
	v := view{Run: r, models: fitted.Value, scene: &scene}
	v.intervals = profileIntervals(r, &v.current)
	v.addFigures()
	v.readScores()
	v.recordFacts()
	v.tell()
	v.offer()
	scene.Skipped = v.current.design.Selection.Skipped
	scene.PerRow = v.perRow()
	if r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	return scene
}

func emptyFigure(cell figure.Cell, message string) figure.Figure {
	bare := figure.Axis{Bare: true}
	return figure.Figure{Cell: cell, X: bare, Y: bare, Message: message}
}

func showNothing(scene *lab.Scene, message, number string) {
	scene.Add(fitFigure, emptyFigure(figure.Column(0, 1), message))
	for _, readout := range []lab.Readout{logLikelihoodReadout, devianceReadout, aicReadout} {
		scene.Read(readout, number)
	}
}

// explainFailure says why there is no fit, and what to try.
func explainFailure(r *lab.Run, scene *lab.Scene, err error) {
	cells, m := cellsOf(r.State), currentSpec(r.State)
	text := r.Lang.Explain(err)
	if errors.Is(err, design.ErrNoTrials) {
		text = r.Say("regression.glm.choose_trials", "column", cells.Columns[m.Response])
	}
	scene.Warn(text)
	unreadable := lab.Memo(r, "unreadable", rowsKeyOf(r.State, m), func() int {
		return slices.IndexFunc(m.Predictors.Columns, func(column int) bool {
			return !cells.Numeric(column) && !m.isNamedFactor(column) && !design.IsFactor(cells, column)
		})
	})
	if unreadable >= 0 {
		offerFactor(scene, cells.Columns[m.Predictors.Columns[unreadable]])
	}
}

func offerFactor(scene *lab.Scene, name string) {
	scene.Remedy = factorButton
	scene.Offer(factorButton, func(s lab.State) lab.State { return factors.Toggle(leaveOut(s, factors, name), name) })
}

// addFigures puts the chosen plot above the table, which gets the height that its rows need.
func (v view) addFigures() {
	const rowShare, headShare, mostShare = 0.043, 0.14, 0.46
	showsComparison := kept.Get(v.State) && comparing.Get(v.State)
	rows := len(v.current.fit.Terms)
	if showsComparison {
		rows = 3
	}
	split := 1 - min(headShare+rowShare*float64(rows), mostShare)
	top, bottom := figure.Column(0, 1).Rows(0, split), figure.Column(0, 1).Rows(split, 1)
	switch shownPlot.Get(v.State) {
	case fitPlot:
		v.addFit(top)
	case forestPlot:
		if len(v.current.fit.Terms) > fewTerms {
			v.addForest(figure.Column(0, 1))
			return
		}
		v.addForest(top)
	case residualPlots:
		v.addResiduals(top)
	}
	if showsComparison {
		v.addComparison(bottom)
	} else {
		v.addCoefficients(bottom)
	}
}

// readScores adds as many read-outs as there is room for beside a prediction.
func (v view) readScores() {
	fit, summary := v.current.fit, v.current.fit.Summary()
	hasRoom, isTested := len(v.scene.Readouts) == 0, v.compares() && v.testErr == nil
	v.scene.Read(logLikelihoodReadout, i18n.LogLikelihood(fit.LogLikelihood))
	if hasRoom || !isTested {
		v.scene.ReadAs(devianceReadout, v.devianceLabel(), i18n.Precise(fit.Deviance))
	}
	if v.compares() {
		v.scene.Read(aicChangeReadout, signed(summary.AIC()-v.kept.fit.Summary().AIC()))
	} else {
		v.scene.Read(aicReadout, score(summary.AIC()))
	}
	switch {
	case isTested:
		v.scene.Read(testReadout, pValue(v.test.P))
	case hasRoom && !v.compares():
		v.scene.Read(bicReadout, score(summary.BIC()))
	}
}

func (v view) devianceLabel() string {
	if v.hasFamily(glm.Normal) {
		return v.Say("regression.glm.rss")
	}
	return v.Say(devianceReadout.Label)
}

func (v view) recordFacts() {
	scene, fit, summary := v.scene, v.current.fit, v.current.fit.Summary()
	scene.Record(rowsFact, float64(v.current.design.Selection.Rows))
	scene.Record(parametersFact, float64(summary.Parameters))
	scene.Record(devianceFact, fit.Deviance)
	scene.Record(nullDevianceFact, fit.NullDeviance)
	scene.RecordFlag(separatedFact, fit.Separated)
	if freedom := fit.N - float64(fit.Rank); freedom > 0 {
		scene.Record(dispersionFact, fit.Pearson/freedom)
	}
	for k, term := range fit.Terms {
		name := identifier(term.Name)
		scene.Record(coefficientFacts.Member(name), term.Estimate)
		scene.Record(stdErrorFacts.Member(name), term.StdError)
		scene.Record(pValueFacts.Member(name), term.P)
		scene.Record(lowFacts.Member(name), v.interval(k).low)
		scene.Record(highFacts.Member(name), v.interval(k).high)
	}
	if fit.Exact {
		return
	}
	scene.Record(logLikelihoodFact, fit.LogLikelihood)
	scene.Record(aicFact, summary.AIC())
	scene.Record(bicFact, summary.BIC())
	if !v.compares() || v.kept.fit.Exact {
		return
	}
	scene.Record(keptLogLikelihoodFact, v.kept.fit.LogLikelihood)
	scene.Record(aicChangeFact, summary.AIC()-v.kept.fit.Summary().AIC())
	scene.Record(bicChangeFact, summary.BIC()-v.kept.fit.Summary().BIC())
	if v.testErr == nil {
		scene.Record(testStatisticFact, v.test.Statistic)
		scene.Record(testFreedomFact, float64(v.test.DF))
		scene.Record(testPFact, v.test.P)
	}
}

// interval returns a term's interval, whose ends are NaN until it has been computed.
func (v view) interval(term int) interval {
	if term >= len(v.intervals) {
		return interval{low: math.NaN(), high: math.NaN()}
	}
	return v.intervals[term]
}

func (v view) offer() {
	if !v.compares() || v.differences() != nil {
		v.scene.Offer(keepButton, keep)
	}
	if v.typed != "" {
		v.scene.OfferOpening(typedButton, lab.Settings{"text": v.typed})
	}
}

// term returns the name of a column as shown on an axis.
func (v view) term(column int) string { return v.Data.Term(v.Lang, v.cells.Columns[column]) }

// hasFamily reports whether the models have the given family.
func (v view) hasFamily(f glm.Family) bool { return v.current.spec.Family == f }
