package fit

import (
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// pending stands for a number that is still being computed.
const pending = "…"

func (v *view) report() {
	fit := v.best.fit
	v.scene.Read(logLikelihoodReadout, i18n.LogLikelihood(v.guessLogL))
	v.scene.Read(bestLogLikelihoodReadout, i18n.LogLikelihood(fit.LogLikelihood))
	if v.chosen < 0 {
		v.scene.Read(estimateReadout, i18n.Undefined)
		v.scene.Read(intervalReadout, i18n.Undefined)
	} else {
		estimate := fit.Estimates[v.chosen]
		label, value := v.estimateText(estimate)
		v.scene.ReadAs(estimateReadout, label, value)
		v.scene.ReadAs(intervalReadout, v.SayAtLevel("own.interval"), v.intervalText(estimate))
	}
	v.record()
	if v.WantsEstimates {
		v.scene.Estimates = v.estimates()
	}
}

// isEstimate reports whether a value means more than where the search happened to stop.
func (v *view) isEstimate(e mle.Estimate) bool {
	adrift := []mle.Finding{mle.OnRidge, mle.RunsUp, mle.RunsDown, mle.RunsToZero, mle.Unsettled}
	return !slices.Contains(adrift, e.Finding) && v.best.fit.Status != mle.Unbounded
}

func (v *view) estimateText(e mle.Estimate) (label, value string) {
	switch {
	case !v.isEstimate(e):
		return e.Name, explain.Finding(v.Lang, e.Finding)
	case e.Finding != mle.Determined:
		return e.Name + " (" + explain.Finding(v.Lang, e.Finding) + ")", i18n.Number(e.Value)
	}
	value = i18n.Resolved(e.Value, e.StdError/10) + " ± " + i18n.Digits(e.StdError, 3)
	return v.Say("own.with_error", "name", e.Name), value
}

func (v *view) intervalText(e mle.Estimate) string {
	switch {
	case !v.best.settled:
		return pending
	case math.IsNaN(e.Low) || math.IsNaN(e.High):
		return i18n.Undefined
	}
	resolution := (e.High - e.Low) / 50
	return i18n.Resolved(e.Low, resolution) + " – " + i18n.Resolved(e.High, resolution)
}

func (v *view) record() {
	s, fit, summary := &v.scene, v.best.fit, v.best.fit.Summary()
	s.Record(observationsFact, v.N())
	s.Record(skippedFact, float64(len(v.Selection.Skipped)))
	s.Record(parametersFact, float64(summary.Parameters))
	s.Record(logLikelihoodFact, v.guessLogL)
	s.Record(bestLogLikelihoodFact, fit.LogLikelihood)
	s.Record(gapFact, fit.LogLikelihood-v.guessLogL)
	s.RecordFlag(discreteFact, v.discrete())
	s.Record(aicFact, summary.AIC())
	s.Record(bicFact, summary.BIC())
	for status := mle.NotConverged; status <= mle.Unbounded; status++ {
		s.RecordFlag(statusFacts.Member(status.String()), fit.Status == status)
	}
	guess := v.Quantities(v.guess)
	for k, e := range fit.Estimates {
		s.Record(guessFacts.Member(e.Name), guess[k])
		s.Record(estimateFacts.Member(e.Name), e.Value)
		s.Record(stdErrorFacts.Member(e.Name), e.StdError)
		s.Record(lowFacts.Member(e.Name), e.Low)
		s.Record(highFacts.Member(e.Name), e.High)
	}
}

func (v *view) estimates() *lab.Estimates {
	fit, summary := v.best.fit, v.best.fit.Summary()
	status := v.Say("own.status", "status", explain.Status(v.Lang, fit.Status),
		"logL", i18n.LogLikelihood(fit.LogLikelihood),
		"aic", i18n.LogLikelihood(summary.AIC()), "bic", i18n.LogLikelihood(summary.BIC()))
	if !v.best.settled {
		status = v.Say("own.searching_further")
	}
	notes := slices.Concat([]string{status}, v.notes())
	estimates := &lab.Estimates{Note: strings.Join(notes, " "), Level: fit.Level}
	for _, e := range fit.Estimates {
		row := lab.Estimate{Name: e.Name, Value: e.Value, StdError: e.StdError, Low: e.Low, High: e.High}
		if e.Finding != mle.Determined {
			row.Name += " (" + explain.Finding(v.Lang, e.Finding) + ")"
		}
		estimates.Rows = append(estimates.Rows, row)
	}
	return estimates
}

// estimatesTable is the estimates on the board, where they can be exported with the data.
func (v *view) estimatesTable() figure.Figure {
	estimates := v.best.fit.Estimates
	cells := func(row int) [4]string {
		e := estimates[row]
		line := [4]string{e.Name, i18n.Undefined, i18n.Digits(e.StdError, 3), v.intervalText(e)}
		if v.isEstimate(e) {
			line[1] = i18n.Resolved(e.Value, e.StdError/10)
		}
		if e.Finding != mle.Determined {
			line[2] = explain.Finding(v.Lang, e.Finding)
		}
		return line
	}
	v.scene.OfferGesture(pickModel, func(s lab.State, p lab.Pointer) lab.State {
		return quantity.Set(s, estimates[p.Index].Name)
	})
	return figure.Figure{Title: v.Say("own.detail.estimates"), Tap: pickModel, Table: &figure.Table{
		Header: []string{"", v.Say("lab.estimate"), v.Say("lab.std_error"), v.SayAtLevel("own.short_interval")},
		Rows:   len(estimates),
		Cell:   func(row, column int) string { return cells(row)[column] },
		Marked: func(row int) bool { return row == v.chosen },
	}}
}

// perRow gives each row's fitted mean, quantile residual and term of log L at the best fit.
func (v *view) perRow() []table.Column {
	theta := v.best.fit.Theta
	terms, _ := v.Terms(theta)
	columns := []table.Column{{Name: v.Say("own.term"), Numbers: terms}}
	if v.statement == nil {
		return v.Selection.Spread(columns...)
	}
	var means []float64
	for _, d := range v.Distributions(theta) {
		means = append(means, d.Mean())
	}
	return v.Selection.Spread(
		table.Column{Name: v.Say("own.fitted"), Numbers: means},
		table.Column{Name: v.Say("own.residual"), Numbers: v.Residuals(theta, uint64(v.Seed))},
		columns[0])
}

// trace is the path of the climb to the fit.
func (v *view) trace() []table.Column {
	columns := []table.Column{{Name: v.Say("lab.iteration")}, {Name: "log L"}}
	for _, p := range v.Parameters() {
		columns = append(columns, table.Column{Name: p.Name})
	}
	for i, point := range v.best.fit.Path {
		for j, value := range append([]float64{float64(i), point.LogLikelihood}, point.Theta...) {
			columns[j].Numbers = append(columns[j].Numbers, value)
		}
	}
	return columns
}
