package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

func (j *typedJob) showResult() {
	var statements []string
	for _, s := range j.model.Syntax.Statements {
		statements = append(statements, strings.Join(strings.Fields(j.model.Syntax.Source[s.Start:s.End]), " "))
	}
	j.title = strings.Join(statements, "; ")
	j.notes = append(j.model.Notes(j.lang, j.fit), j.notes...)
	if j.model.N() == float64(j.model.Rows()) {
		j.set("n", j.model.Rows())
	} else {
		j.showAmount("n", "glm.label.observations", j.model.N())
	}
	j.set("status", j.fit.Status.String())
	j.values = append(j.values, []string{j.lang.Say("model.label.status"), explain.Status(j.lang, j.fit.Status)})
	j.setEstimates()
	j.showEstimates()

	summary := j.fit.Summary()
	j.show("log_likelihood", "cli.label.log_likelihood", summary.LogLikelihood)
	j.show("free_parameters", "model.label.parameters", summary.Parameters)
	j.show("aic", "cli.label.aic", summary.AIC())
	j.show("bic", "cli.label.bic", summary.BIC())
	j.setOtherMaxima()
	if j.tests != nil {
		j.showTests()
	}
	if j.bootstrap != nil {
		j.showBootstrap()
	}
	j.set("notes", append([]string{}, j.notes...))
}

// byName returns an object with a value for each quantity.
func (j *typedJob) byName(value func(k int, e mle.Estimate) any) object {
	var o object
	for k, e := range j.fit.Estimates {
		o = append(o, field{e.Name, value(k, e)})
	}
	return o
}

func (j *typedJob) setEstimates() {
	j.set("estimates", j.byName(func(_ int, e mle.Estimate) any { return e.Value }))
	j.set("std_errors", j.byName(func(_ int, e mle.Estimate) any { return e.StdError }))
	j.set("findings", j.byName(func(_ int, e mle.Estimate) any { return e.Finding.String() }))
	if j.fit.Level > 0 {
		j.set("intervals", j.byName(func(_ int, e mle.Estimate) any { return []float64{e.Low, e.High} }))
		j.set("level", j.level)
	} else {
		j.set("intervals", nil)
	}
	if j.sandwich != nil {
		j.set("sandwich_errors", j.byName(func(k int, _ mle.Estimate) any { return j.sandwich[k] }))
	}
	j.set("parameters", j.model.Names()[:len(j.fit.Theta)])
	j.set("covariance", j.fit.Covariance())
}

func (j *typedJob) showEstimates() {
	heading := []string{"", j.lang.Say("model.label.estimate"), j.lang.Say("cli.label.std_error")}
	if j.sandwich != nil {
		heading = append(heading, j.lang.Say("model.label.sandwich"))
	}
	if j.fit.Level > 0 {
		heading = append(heading, j.endHeadings(j.level)...)
	}
	rows := [][]string{heading}
	for k, e := range j.fit.Estimates {
		row := []string{e.Name, figure(e.Value), figure(e.StdError)}
		if e.Finding != mle.Determined {
			row[2] = explain.Finding(j.lang, e.Finding)
		}
		if j.sandwich != nil {
			row = append(row, figure(j.sandwich[k]))
		}
		if j.fit.Level > 0 {
			row = append(row, figure(e.Low), figure(e.High))
		}
		rows = append(rows, row)
	}
	if len(rows) > 1 {
		j.tables = append(j.tables, rows)
	}
}

func (j *typedJob) setOtherMaxima() {
	others := []object{}
	for _, other := range j.fit.Others {
		values := j.model.Quantities(other.Theta)
		estimates := j.byName(func(k int, _ mle.Estimate) any { return values[k] })
		others = append(others, object{{"log_likelihood", other.LogLikelihood}, {"estimates", estimates}})
	}
	j.set("other_maxima", others)
	j.set("unbounded_elsewhere", j.fit.UnboundedElsewhere)
}

func (j *typedJob) showTests() {
	var restrictions []string
	for _, name := range slices.Sorted(maps.Keys(j.hypothesis)) {
		restrictions = append(restrictions, name+" = "+i18n.Plain(i18n.Short(j.hypothesis[name])))
	}
	title := j.lang.Say("model.label.hypothesis", "hypothesis", strings.Join(restrictions, ", "))
	rows := [][]string{{title, j.lang.Say("model.label.statistic"), j.lang.Say("model.label.df"), "p"}}
	var tests object
	add := func(key, labelKey string, t mle.Test) {
		tests = append(tests, field{key, object{{"statistic", t.Statistic}, {"df", t.DF}, {"p", t.P}}})
		rows = append(rows, []string{j.lang.Say(labelKey), figure(t.Statistic), i18n.Count(t.DF), pValueText(t.P)})
	}
	add("likelihood_ratio", "model.label.likelihood_ratio", j.tests.LikelihoodRatio)
	add("wald", "model.label.wald", j.tests.Wald)
	add("score", "model.label.score", j.tests.Score)
	information := "expected"
	if j.tests.ScoreIsObserved {
		information = "observed"
	}
	j.set("tests", append(tests, field{"score_information", information}, field{"doubtful", j.tests.Doubtful}))
	j.tables = append(j.tables, rows)
	j.notes = append(j.notes, explain.TestNotes(j.lang, j.tests)...)
}

func (j *typedJob) showBootstrap() {
	b := j.bootstrap
	interval := func(k int) []float64 {
		low, high := b.Interval(k, j.level)
		return []float64{low, high}
	}
	j.set("bootstrap", object{
		{"replicates", j.resampling.Replicates}, {"parametric", j.resampling.Parametric}, {"failed", b.Failed},
		{"std_errors", j.byName(func(k int, _ mle.Estimate) any { return b.StdError(k) })},
		{"intervals", j.byName(func(k int, _ mle.Estimate) any { return interval(k) })},
	})
	heading := []string{j.lang.Say("model.label.bootstrap"), j.lang.Say("cli.label.std_error")}
	rows := [][]string{append(heading, j.endHeadings(j.level)...)}
	for k, e := range j.fit.Estimates {
		rows = append(rows, append([]string{e.Name, figure(b.StdError(k))}, figures(interval(k))...))
	}
	j.tables = append(j.tables, rows)
	if b.Failed > 0 {
		note := j.lang.Say("model.note.bootstrap_failed", "failed", b.Failed, "total", j.resampling.Replicates)
		j.notes = append(j.notes, note)
	}
}
