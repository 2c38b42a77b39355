package cli

import (
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

const (
	maxDegree       = 30
	maxCoefficients = 256
)

var regressionModel = model{
	name: "regression", helpKey: "cli.model.regression",
	usage: "FILE --y COLUMN --x COLUMN,...", example: "cars.csv --y dist --x speed --degree 2",
	readsFile: true,
	flags: withTableFlags(
		flag{name: "y", helpKey: "cli.flag.response", required: true},
		flag{name: "x", helpKey: "cli.flag.predictors", required: true},
		factorFlag,
		flag{name: "degree", helpKey: "cli.flag.degree", fallback: "1"},
		flag{name: "ridge", helpKey: "cli.flag.ridge", fallback: "0"},
		flag{name: "noise", helpKey: "cli.flag.noise", fallback: "normal"}),
	fit: fitRegression,
}

func fitRegression(j *job) error {
	response, predictors := j.flags.text("y"), j.flags.all("x")
	options := regression.Options{
		Degree: j.flags.whole("degree", 0, maxDegree),
		Ridge:  j.flags.ridge(),
		Noise:  []regression.Noise{regression.Normal, regression.Laplace}[j.flags.choice("noise", "normal", "laplace")],
	}
	if options.Noise == regression.Laplace && options.Ridge > 0 {
		j.flags.refuse("cli.ridge_with_laplace")
	}
	c, err := j.readColumns(predictors, &response, nil)
	if err != nil {
		return err
	}
	last := len(c.Numbers) - 1
	terms := j.termNames(c.names[:last], options.Degree)
	if err := checkCoefficients(len(terms)); err != nil {
		return err
	}
	stop := j.timed()
	m, err := regression.Fit(j.ctx, c.Numbers[:last], c.Numbers[last], options)
	stop()
	if err != nil {
		return explain.Fit(err, c.names)
	}

	j.setTerms(terms)
	j.set("coefficients", m.Coefficients)
	j.coefficientTable("", terms, m.Coefficients, m.StdErrors)
	if options.Noise == regression.Laplace {
		j.title = j.lang.Say("cli.title.laplace", "column", c.names[last])
		j.show("scale", "cli.label.scale", m.Scale)
		j.set("tied", m.Tied)
	} else {
		j.title = j.lang.Say("cli.title.regression", "column", c.names[last])
		unbiased, ok := m.VarianceUnbiased()
		if !ok {
			unbiased = undefined
		}
		j.set("std_errors", m.StdErrors)
		j.show("variance_mle", "cli.label.variance_mle", m.VarianceMLE())
		j.show("variance_unbiased", "cli.label.variance_unbiased", unbiased)
	}
	j.show("log_likelihood", "cli.label.log_likelihood", m.LogLikelihood)
	j.show("aic", "cli.label.aic", m.AIC())
	j.show("bic", "cli.label.bic", m.BIC())
	j.set("exact", m.Exact)
	if m.Exact {
		j.note("fit.exact")
	}
	if m.Tied {
		j.note("cli.note.tied")
	}
	if options.Ridge > 0 {
		j.note("cli.note.ridge")
	}
	return nil
}

func checkCoefficients(count int) error {
	if count > maxCoefficients {
		return i18n.NewError("cli.too_many_coefficients", "have", count, "limit", maxCoefficients)
	}
	return nil
}

// termNames names the intercept, then each predictor's powers.
func (r *report) termNames(predictors []string, degree int) []string {
	terms := []string{r.lang.Say("cli.label.intercept")}
	for _, name := range predictors {
		for power := 1; power <= degree; power++ {
			if power == 1 {
				terms = append(terms, name)
			} else {
				terms = append(terms, name+"^"+strconv.Itoa(power))
			}
		}
	}
	return terms
}

// setTerms adds the names of the terms to the JSON object, where the intercept's does not follow the language.
func (r *report) setTerms(terms []string) {
	r.set("terms", append([]string{glm.Intercept}, terms[1:]...))
}

// coefficientTable adds a table to the summary. stdErrors may be nil.
func (r *report) coefficientTable(heading string, terms []string, coefficients, stdErrors []float64) {
	rows := [][]string{{heading, r.lang.Say("cli.label.coefficient")}}
	for i, term := range terms {
		rows = append(rows, []string{term, figure(coefficients[i])})
	}
	if stdErrors != nil {
		for i, cell := range append([]string{r.lang.Say("cli.label.std_error")}, figures(stdErrors)...) {
			rows[i] = append(rows[i], cell)
		}
	}
	r.tables = append(r.tables, rows)
}
