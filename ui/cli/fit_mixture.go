package cli

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
)

var mixtureModel = model{
	name: "mixture", helpKey: "cli.model.mixture",
	usage: "FILE --x COLUMN,... --components K", example: "faithful.csv --x eruptions,waiting --components 2",
	readsFile: true,
	flags: withEMFlags(
		flag{name: "x", helpKey: "cli.flag.variables", required: true},
		flag{name: "components", helpKey: "cli.flag.components", required: true},
		flag{name: "covariance", helpKey: "cli.flag.covariance", fallback: "full"}),
	fit: fitMixture,
}

func fitMixture(j *job) error {
	variables, components, settings := j.flags.all("x"), j.flags.whole("components", 1, maxLatent), j.flags.em()
	kinds := []mixture.Covariance{mixture.Full, mixture.Diagonal, mixture.Spherical, mixture.Tied}
	kind := kinds[j.flags.choice("covariance", mapped(kinds, mixture.Covariance.String)...)]
	c, err := j.readColumns(variables, nil, nil)
	if err != nil {
		return err
	}
	var start mixture.Model
	if settings.started {
		if err := settings.readStart(&start, "weights", "means", "covariances"); err != nil {
			return err
		}
		if len(start.Weights) != components {
			return settings.badStart(startSizeError("--components", components, len(start.Weights)))
		}
		if err := start.Validate(len(c.Numbers), kind); err != nil {
			return settings.badStart(explain.Fit(err, nil))
		}
	}

	options := mixture.Options{
		Covariance: kind, Steps: settings.steps, ExactSteps: settings.capped, Seed: settings.seed,
	}
	var fit *mixture.Result
	stop := j.timed()
	if settings.started {
		fit, err = mixture.Climb(j.ctx, c.Numbers, start, options, j.emProgress(settings))
	} else {
		fit, err = mixture.Search(j.ctx, c.Numbers, components, options, j.emProgress(settings))
	}
	stop()
	if err != nil {
		return explain.Fit(err, c.names)
	}

	j.title = j.lang.Say("cli.title.mixture", "count", components, "kind", kind.String())
	j.set("weights", fit.Model.Weights)
	j.set("means", fit.Model.Means)
	j.set("covariances", fit.Model.Covariances)
	j.componentTables(fit.Model, c.names, "cli.label.component")
	j.show("bic", "cli.label.bic", fit.Summary().BIC())
	reportTrace(&j.report, fit.Trace, fit.Stop, settings)
	j.reportStarts(fit.Starts, fit.CollapsedStarts, fit.Stop)
	return reportMixtureErrors(j, c, fit)
}

func reportMixtureErrors(j *job, c columns, fit *mixture.Result) error {
	var stdErrors mixture.Model
	found, err := j.emStdErrors(fit.Stop, func() (err error) {
		stdErrors, err = mixture.StdErrors(j.ctx, c.Numbers, fit.Model, fit.Covariance)
		return err
	})
	if !found {
		j.set("std_errors", nil)
		return err
	}
	j.set("std_errors", stdErrors)
	j.componentTables(stdErrors, c.names, "cli.em.component_errors")
	return nil
}

// componentTables adds a table for each component, whose title is the message with the given key.
func (r *report) componentTables(m mixture.Model, names []string, titleKey string) {
	for k, weight := range m.Weights {
		title := r.lang.Say(titleKey, "number", k+1, "weight", figure(weight))
		heading := []string{title, r.lang.Say("cli.label.mean")}
		for _, name := range names {
			heading = append(heading, r.lang.Say("cli.label.covariance", "column", name))
		}
		rows := [][]string{heading}
		for d, name := range names {
			rows = append(rows, slices.Concat([]string{name, figure(m.Means[k][d])}, figures(m.Covariances[k][d])))
		}
		r.tables = append(r.tables, rows)
	}
}
