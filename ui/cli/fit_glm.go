package cli

import (
	"errors"
	"math"
	"strconv"
	"time"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

var glmModel = model{
	name: "glm", helpKey: "glm.console.about",
	usage:     "FILE --y COLUMN --x COLUMN,... --family KIND",
	example:   "beetles.csv --y killed --x dose --family binomial --trials exposed",
	readsFile: true,
	flags: withTableFlags(
		flag{name: "y", helpKey: "cli.flag.response", required: true},
		flag{name: "x", helpKey: "glm.flag.predictors"},
		flag{name: "family", helpKey: "glm.flag.family", required: true},
		flag{name: "link", helpKey: "glm.flag.link", fallback: "logit"},
		flag{name: "trials", helpKey: "glm.flag.trials"},
		flag{name: "exposure", helpKey: "glm.flag.exposure"},
		flag{name: "weights", helpKey: "glm.flag.weights"},
		factorFlag,
		flag{name: "level", helpKey: "cli.flag.level", fallback: "0.95"},
		flag{name: "no-intervals", helpKey: "glm.flag.no_intervals", isSwitch: true}),
	fit: fitGLM,
}

// The names are in the order of the constants of package glm.
var (
	glmFamilies = []string{glm.Normal: "normal", glm.Binomial: "binomial", glm.Poisson: "poisson"}
	glmLinks    = []string{glm.Logit: "logit", glm.Probit: "probit", glm.CLogLog: "cloglog"}
)

func fitGLM(j *job) error {
	level := j.flags.level()
	d, err := j.readDesign()
	if errors.Is(err, design.ErrNoTrials) {
		return i18n.NewError("glm.console.give_trials", "cause", err)
	}
	if err != nil {
		return err
	}
	stop := j.timed()
	m, err := d.Fit(j.ctx)
	stop()
	if err != nil {
		return err
	}
	var intervals [][]float64
	if !j.flags.on("no-intervals") {
		intervals, err = j.glmIntervals(m, level)
		if err != nil {
			return err
		}
	}
	j.describeGLM(d)
	j.showGLMTerms(m, intervals, level)
	j.showGLMFit(m, d)
	return nil
}

func (j *job) glmOptions() glm.Options {
	options := glm.Options{
		Family: glm.Family(j.flags.choice("family", glmFamilies...)),
		Link:   glm.Link(j.flags.choice("link", glmLinks...)),
	}
	onlyFor := func(family glm.Family, name string) {
		if j.flags.given(name) && options.Family != family {
			j.flags.refuse("glm.console.other_family", "flag", "--"+name, "family", glmFamilies[family])
		}
	}
	onlyFor(glm.Binomial, "link")
	onlyFor(glm.Binomial, "trials")
	onlyFor(glm.Poisson, "exposure")
	return options
}

// readDesign reads the job's file, and reports how many rows are used.
func (j *job) readDesign() (*design.Design, error) {
	options, response := j.glmOptions(), j.flags.text("y")
	t, err := j.readTable()
	if err != nil {
		return nil, err
	}
	var lists []string
	if j.flags.given("x") {
		lists = j.flags.all("x")
	}
	var roles design.Roles
	roles.Predictors, err = j.findPredictors(t, lists)
	if err != nil {
		return nil, err
	}
	roles.Response, err = t.Find(response)
	if err != nil {
		return nil, err
	}
	roles.Trials, err = j.findRole(t, "trials")
	if err != nil {
		return nil, err
	}
	roles.Exposure, err = j.findRole(t, "exposure")
	if err != nil {
		return nil, err
	}
	roles.Weights, err = j.findRole(t, "weights")
	if err != nil {
		return nil, err
	}
	j.noticeLoneHeader(t, lists, &response)
	d, err := design.Read(t, roles, options)
	if err != nil {
		return nil, withFactorHint(err, t, roles.Predictors)
	}
	j.describePredictors(t, roles.Predictors, d.Data.Predictors)
	j.countFromSpreadsheetDay(t, roles.Response, d.Data.Y)
	j.showRows(t, d.Selection)
	return d, nil
}

// findRole returns the column that a flag names, if it is given.
func (j *job) findRole(t *table.Table, flagName string) (int, error) {
	if !j.flags.given(flagName) {
		return design.None, nil
	}
	name := j.flags.text(flagName)
	if j.flags.err != nil {
		return design.None, j.flags.err
	}
	return t.Find(name)
}

// glmIntervals profiles every term. --time gives their seconds apart from those of the fit.
func (j *job) glmIntervals(m *glm.Model, level float64) ([][]float64, error) {
	fitTime, start, stop := j.elapsed, time.Now(), j.timed()
	defer func() {
		stop()
		j.elapsed = fitTime
	}()
	intervals := make([][]float64, len(m.Terms))
	for k := range m.Terms {
		j.progress(k, len(m.Terms), "glm.console.profiling", "term", explain.TermName(j.lang, m, k))
		low, high, err := m.Interval(j.ctx, k, level)
		if errors.Is(err, glm.ErrNotConverged) {
			low, high = undefined, undefined
			j.notes = append(j.notes, j.lang.Say("glm.note.no_interval", "term", explain.TermName(j.lang, m, k)))
		} else if err != nil {
			return nil, explain.Fit(err, nil)
		}
		intervals[k] = []float64{low, high}
	}
	if j.flags.on("time") {
		j.set("interval_seconds", time.Since(start).Seconds())
	}
	return intervals, nil
}

func (r *report) describeGLM(d *design.Design) {
	family, link := d.Options.Family, glmLinks[d.Options.Link]
	switch {
	case family == glm.Normal:
		r.title, link = r.lang.Say("cli.title.regression", "column", d.Response()), "identity"
	case family == glm.Poisson:
		r.title, link = r.lang.Say("glm.title.poisson", "column", d.Response()), "log"
	case d.Data.Trials != nil:
		r.title = r.lang.Say("glm.title.binomial", "column", d.Response(), "link", link)
	default:
		r.title = r.lang.Say("glm.title.outcomes", "column", d.Response(), "link", link,
			"success", d.Success, "failure", d.Failure)
		r.set("classes", []string{d.Failure, d.Success})
	}
	r.set("family", glmFamilies[family])
	r.set("link", link)
}

// showGLMTerms adds the coefficients. intervals may be nil.
func (r *report) showGLMTerms(m *glm.Model, intervals [][]float64, level float64) {
	r.set("terms", mapped(m.Terms, func(t glm.Term) string { return t.Name }))
	r.set("coefficients", mapped(m.Terms, func(t glm.Term) float64 { return t.Estimate }))
	r.set("std_errors", mapped(m.Terms, func(t glm.Term) float64 { return t.StdError }))
	r.set("p_values", mapped(m.Terms, func(t glm.Term) float64 { return t.P }))
	r.set("intervals", intervals)
	r.set("aliased", termsInState(m, glm.Aliased))
	r.set("diverging", termsInState(m, glm.Diverging))

	var endHeadings []string
	if intervals != nil {
		r.set("level", level)
		endHeadings = r.endHeadings(level)
	}
	heading := []string{"", r.lang.Say("cli.label.coefficient"), r.lang.Say("cli.label.std_error")}
	rows := [][]string{append(append(heading, endHeadings...), "p")}
	var ratios [][]string
	for k, term := range m.Terms {
		var ends []float64
		if intervals != nil {
			ends = intervals[k]
		}
		name := explain.TermName(r.lang, m, k)
		row := append([]string{name, figure(term.Estimate), figure(term.StdError)}, figures(ends)...)
		rows = append(rows, append(row, pValueText(term.P)))
		if k > 0 && term.State == glm.Estimated {
			ratios = append(ratios, append([]string{name, ratioText(term.Estimate)}, mapped(ends, ratioText)...))
		}
	}
	r.tables = append(r.tables, rows)
	if key := explain.RatioKey(m.Options); key != "" && ratios != nil {
		heading := append([]string{"", r.lang.Say(key)}, endHeadings...)
		r.tables = append(r.tables, append([][]string{heading}, ratios...))
	}
}

// endHeadings names the two ends of an interval.
func (r *report) endHeadings(level float64) []string {
	percent := strconv.FormatFloat(100*level, 'g', 10, 64) + "%"
	return []string{r.lang.Say("glm.label.low", "level", percent), r.lang.Say("glm.label.high", "level", percent)}
}

func termsInState(m *glm.Model, state glm.State) []string {
	names := []string{}
	for _, term := range m.Terms {
		if term.State == state {
			names = append(names, term.Name)
		}
	}
	return names
}

// ratioText writes exp(coefficient), also where that is beyond floating point.
func ratioText(coefficient float64) string {
	if math.Abs(coefficient) > 700 {
		return "exp(" + figure(coefficient) + ")"
	}
	return figure(math.Exp(coefficient))
}

func pValueText(p float64) string {
	if p < 1e-300 {
		return "<1e-300"
	}
	return i18n.Plain(i18n.Digits(p, 3))
}

func (r *report) showGLMFit(m *glm.Model, d *design.Design) {
	if m.N == float64(d.Selection.Rows) {
		r.set("observations", m.N)
	} else {
		r.showAmount("observations", "glm.label.observations", m.N)
	}
	r.show("log_likelihood", "cli.label.log_likelihood", m.LogLikelihood)
	r.show("deviance", "glm.label.deviance", m.Deviance)
	r.showAmount("df_residual", "glm.label.freedom", m.N-float64(m.Rank))
	r.show("null_deviance", "glm.label.null_deviance", m.NullDeviance)
	r.show("aic", "cli.label.aic", m.Summary().AIC())
	r.show("bic", "cli.label.bic", m.Summary().BIC())
	r.set("pearson", m.Pearson)
	r.set("separated", m.Separated)
	r.set("exact", m.Exact)
	r.notes = append(explain.GLMNotes(r.lang, m, d.Data), r.notes...)
}

// showAmount shows a sum of weights, which is usually a whole number.
func (r *report) showAmount(key, labelKey string, amount float64) {
	if amount == math.Floor(amount) && math.Abs(amount) < math.MaxInt32 {
		r.show(key, labelKey, int(amount))
	} else {
		r.show(key, labelKey, amount)
	}
}
