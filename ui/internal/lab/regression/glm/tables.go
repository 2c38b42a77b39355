package glm

import (
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// column is one of a table on the board.
type column struct {
	header string
	cell   func(row int) string
}

// tableOf returns the table of the rows from first to before end.
func tableOf(first, end int, columns []column) *figure.Table {
	t := &figure.Table{Rows: end - first, Cell: func(row, j int) string { return columns[j].cell(first + row) }}
	for _, c := range columns {
		t.Header = append(t.Header, c.header)
	}
	return t
}

func (v view) addCoefficients(cell figure.Cell) {
	fit, lang, asRatios := v.current.fit, v.Lang, showsRatios(v.State)
	name := func(k int) string { return shortened(explain.TermName(lang, fit, k), 24) }
	columns := []column{{v.Say("regression.glm.term"), name}}
	add := func(layer lab.Layer, header string, cell func(term int) string) {
		if v.Shows(layer) {
			columns = append(columns, column{header, cell})
		}
	}
	format := i18n.Number
	if asRatios {
		format = ratio
	} else {
		add(estimatesLayer, v.Say("lab.estimate"), func(k int) string { return estimateText(lang, fit.Terms[k]) })
		add(stdErrorsLayer, v.Say("lab.std_error"), func(k int) string { return i18n.Digits(fit.Terms[k].StdError, 3) })
	}
	ratios := func(k int) string {
		if k == 0 {
			return ""
		}
		return ratio(fit.Terms[k].Estimate)
	}
	if asRatios {
		add(ratiosLayer, v.Say(ratioLabel(v.State)), ratios)
	}
	intervals := func(k int) string { return v.intervalText(k, format) }
	add(intervalsLayer, v.SayAtLevel("regression.glm.interval"), intervals)
	add(pValuesLayer, "p", func(k int) string { return pValue(fit.Terms[k].P) })
	if hasRatios(v.State) && !asRatios {
		add(ratiosLayer, v.Say(ratioLabel(v.State)), ratios)
	}
	first := 0
	if asRatios {
		first = 1 // the intercept's exponential is the baseline's odds or rate, and no ratio
	}
	t := tableOf(first, len(fit.Terms), columns)
	v.scene.Add(coefficientsFigure, figure.Figure{Cell: cell, Title: v.title(), Table: t})
}

func estimateText(lang i18n.Language, term glm.Term) string {
	switch term.State {
	case glm.Aliased:
		return lang.Say("regression.glm.aliased")
	case glm.Diverging:
		return lang.Say("regression.glm.diverging")
	}
	return i18n.Number(term.Estimate)
}

func (v view) intervalText(term int, format func(float64) string) string {
	ends := v.interval(term)
	switch {
	case term >= len(v.intervals):
		return pending
	case math.IsNaN(ends.low):
		return i18n.Undefined
	}
	return "(" + format(ends.low) + ", " + format(ends.high) + ")"
}

// title says what is modelled, and on how many rows if those are not all.
func (v view) title() string {
	d, linkName := v.current.design, v.linkName(v.current)
	title := v.Say("regression.glm.normal_title", "column", d.Response())
	switch {
	case d.Success != "":
		title = v.Say("regression.glm.outcome_title", "column", d.Response(), "success", d.Success, "link", linkName)
	case v.hasFamily(glm.Binomial):
		title = v.Say("glm.title.binomial", "column", d.Response(), "link", linkName)
	case v.hasFamily(glm.Poisson):
		title = v.Say("glm.title.poisson", "column", d.Response())
	}
	return title + v.rowsUsed()
}

func (v view) rowsUsed() string {
	rows := v.current.design.Selection.Rows
	if rows == v.cells.Rows() {
		return ""
	}
	return " · " + v.Say("regression.glm.rows_used", "used", rows, "all", v.cells.Rows())
}

func (v view) linkName(m model) string {
	i := slices.IndexFunc(links, func(option lab.Option[glm.Link]) bool { return option.Value == m.spec.Link })
	return v.Say(links[i].Label)
}

func (v view) addComparison(cell figure.Cell) {
	if !v.compares() {
		v.scene.Add(comparisonFigure, emptyFigure(cell, v.Say("regression.glm.kept_no_fit")))
		return
	}
	before, now := v.kept.fit.Summary(), v.current.fit.Summary()
	current := v.Say("regression.glm.current")
	if changes := v.differences(); changes != nil {
		current += ": " + shortened(strings.Join(changes, ", "), 26)
	}
	texts := func(header string, cells ...string) column {
		return column{header, func(row int) string { return cells[row] }}
	}
	scores := func(header string, before, now float64) column {
		return texts(header, score(before), score(now), signed(now-before))
	}
	change := strings.TrimSuffix(signed(float64(now.Parameters-before.Parameters)), ".00")
	columns := []column{
		texts("", v.Say("regression.glm.kept"), current, v.Say("regression.glm.change")),
		texts(v.Say("regression.glm.parameters"), i18n.Count(before.Parameters), i18n.Count(now.Parameters), change),
	}
	if v.Shows(scoresLayer) {
		columns = append(columns, scores(v.Say("lab.log_likelihood"), before.LogLikelihood, now.LogLikelihood),
			scores("AIC", before.AIC(), now.AIC()), scores("BIC", before.BIC(), now.BIC()))
	}
	t := tableOf(0, 2, columns)
	for _, c := range columns {
		t.Footer = append(t.Footer, c.cell(2))
	}
	title := v.Say("regression.glm.against", "model", shortened(v.describe(v.kept), 48)) + v.rowsUsed()
	v.scene.Add(comparisonFigure, figure.Figure{Cell: cell, Title: title, Table: t})
}

// describe lists a model's predictors.
func (v view) describe(m model) string {
	var names []string
	for _, p := range m.design.Data.Predictors {
		names = append(names, p.Name)
	}
	text := strings.Join(names, " + ")
	if names == nil {
		text = v.Say("regression.glm.only_intercept")
	}
	if m.spec.Link != v.current.spec.Link {
		text += " (" + v.linkName(m) + ")"
	}
	return text
}

// differences lists how the current model differs from the kept one.
func (v view) differences() (changes []string) {
	before, now := v.kept.spec, v.current.spec
	for column, name := range v.cells.Columns {
		had, has := slices.Contains(before.Predictors.Columns, column), slices.Contains(now.Predictors.Columns, column)
		switch {
		case had && !has:
			changes = append(changes, "− "+name)
		case has && !had:
			changes = append(changes, "+ "+name)
		case now.isNamedFactor(column) && !before.isNamedFactor(column):
			changes = append(changes, v.Say("regression.glm.now_factor", "column", name))
		case before.isNamedFactor(column) && !now.isNamedFactor(column):
			changes = append(changes, v.Say("regression.glm.now_number", "column", name))
		}
	}
	if before.Link != now.Link {
		changes = append(changes, v.linkName(v.current))
	}
	switch {
	case before.Exposure == now.Exposure:
	case now.Exposure == design.None:
		changes = append(changes, "− "+v.Say("regression.glm.exposure"))
	default:
		changes = append(changes, v.Say("regression.glm.exposure")+" "+v.cells.Columns[now.Exposure])
	}
	return changes
}

func (v view) estimates() *lab.Estimates {
	fit := v.current.fit
	notes := append([]string{v.Say("regression.glm.estimates_note")}, v.doubts()...)
	estimates := &lab.Estimates{Level: v.Level(), Note: strings.Join(notes, " ")}
	pValues, ratios := table.Column{Name: "p"}, table.Column{}
	for k, term := range fit.Terms {
		if term.State != glm.Estimated {
			continue
		}
		estimates.Rows = append(estimates.Rows, lab.Estimate{
			Name: explain.TermName(v.Lang, fit, k), Value: term.Estimate, StdError: term.StdError,
			Low: v.interval(k).low, High: v.interval(k).high,
		})
		pValues.Numbers = append(pValues.Numbers, term.P)
		ratio := math.Exp(term.Estimate)
		if k == 0 || math.IsInf(ratio, 0) {
			ratio = math.NaN()
		}
		ratios.Numbers = append(ratios.Numbers, ratio)
	}
	if v.hasFamily(glm.Normal) {
		none := math.NaN()
		sigma := lab.Estimate{Name: "σ", Value: math.Sqrt(fit.Deviance / fit.N), StdError: none, Low: none, High: none}
		estimates.Rows, pValues.Numbers = append(estimates.Rows, sigma), append(pValues.Numbers, none)
		estimates.Note += " " + v.Say("regression.glm.sigma_note")
	}
	estimates.More = []table.Column{pValues}
	if hasRatios(v.State) {
		ratios.Name = v.Say(ratioLabel(v.State))
		estimates.More = append(estimates.More, ratios)
	}
	return estimates
}

// perRow returns the function that builds the results beside the table's rows.
func (v view) perRow() func() []table.Column {
	m, seed, lang := v.current, uint64(v.Seed), v.Lang
	return func() []table.Column {
		fitted := table.Column{Name: lang.Say("regression.glm.fitted")}
		deviance := table.Column{Name: lang.Say("regression.glm.deviance_residual")}
		quantile := table.Column{Name: lang.Say("regression.glm.quantile_residual")}
		for _, residual := range m.fit.Residuals(seed) {
			fitted.Numbers = append(fitted.Numbers, residual.Fitted)
			deviance.Numbers = append(deviance.Numbers, residual.Deviance)
			quantile.Numbers = append(quantile.Numbers, residual.Quantile)
		}
		return m.design.Selection.Spread(fitted, deviance, quantile)
	}
}
