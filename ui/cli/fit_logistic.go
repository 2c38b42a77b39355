package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

const maxClasses = 50

var logisticModel = model{
	name: "logistic", helpKey: "cli.model.logistic",
	usage: "FILE --y COLUMN --x COLUMN,...", example: "challenger.csv --y failure --x temperature",
	readsFile: true,
	flags: withTableFlags(
		flag{name: "y", helpKey: "cli.flag.classes", required: true},
		flag{name: "x", helpKey: "cli.flag.predictors", required: true},
		factorFlag,
		flag{name: "ridge", helpKey: "cli.flag.ridge", fallback: "0"}),
	fit: fitLogistic,
}

func fitLogistic(j *job) error {
	label, predictors, ridge := j.flags.text("y"), j.flags.all("x"), j.flags.ridge()
	c, err := j.readColumns(predictors, nil, &label)
	if err != nil {
		return err
	}
	terms := j.termNames(c.names[:len(c.Numbers)], 1)
	if len(c.Classes) > 2 && allNumbers(c.Classes) {
		j.notice("glm.console.counts_as_classes", "column", c.names[len(c.Numbers)])
	}
	if err := c.checkClasses(maxClasses); err != nil {
		return err
	}
	if err := checkCoefficients(len(terms) * (len(c.Classes) - 1)); err != nil {
		return err
	}
	stop := j.timed()
	estimate, separated, err := estimateLogistic(j.ctx, classify.Data{X: c.Numbers, Class: c.Labels}, ridge)
	stop()
	if err != nil {
		return explain.Fit(err, c.names)
	}

	j.title = j.lang.Say("cli.title.logistic", "column", c.names[len(c.Numbers)])
	j.show("classes", "cli.label.classes", c.Classes)
	j.setTerms(terms)
	j.set("separated", separated)
	j.set("converged", estimate.Stop == stats.Converged)
	coefficients := slices.Collect(slices.Chunk(estimate.Coefficients, len(terms)))
	stdErrors := slices.Collect(slices.Chunk(estimate.StdErrors, len(terms)))
	if len(c.Classes) == 2 {
		j.set("coefficients", estimate.Coefficients)
		j.set("std_errors", estimate.StdErrors)
	} else {
		j.set("coefficients", coefficients)
		j.set("std_errors", stdErrors)
	}
	j.show("log_likelihood", "cli.label.log_likelihood", estimate.LogLikelihood)
	j.show("cross_entropy", "cli.label.cross_entropy", estimate.CrossEntropy)
	for k := range coefficients {
		var own []float64
		if stdErrors != nil {
			own = stdErrors[k]
		}
		j.coefficientTable(j.lang.Say("cli.label.log_odds", "class", c.Classes[k+1], "base", c.Classes[0]), terms,
			coefficients[k], own)
	}
	switch {
	case separated && ridge == 0:
		j.note("fit.separated")
	case separated:
		j.note("cli.note.separated_with_ridge")
	case ridge > 0:
		j.note("cli.note.ridge")
	}
	if estimate.Stop == stats.StepLimit {
		j.note("cli.note.not_converged")
	}
	return nil
}

func allNumbers(labels []string) bool {
	return !slices.ContainsFunc(labels, func(label string) bool { return !table.IsNumber(label) })
}

// estimateLogistic gives an estimate without numbers if none exists.
func estimateLogistic(
	ctx context.Context, data classify.Data, ridge float64,
) (estimate *classify.Estimate, separated bool, err error) {
	logistic, err := classify.NewLogistic(data, classify.LogisticOptions{Ridge: ridge})
	if err != nil {
		return nil, false, err
	}
	estimate, err = logistic.Fit(ctx)
	if errors.Is(err, classify.ErrSeparated) {
		return &classify.Estimate{LogLikelihood: undefined, CrossEntropy: undefined, Stop: stats.Separated}, true, nil
	}
	if err == nil && ridge > 0 {
		separated, err = logistic.Separated(ctx)
	}
	return estimate, separated, err
}

// checkClasses refuses a column with so many labels that it is surely not one of classes.
func (c columns) checkClasses(limit int) error {
	if len(c.Classes) > limit {
		return i18n.NewError("cli.too_many_classes", "column", c.names[len(c.names)-1], "have", len(c.Classes), "limit",
			limit)
	}
	return nil
}
