package cli

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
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
			return settings.badStart(err)
		}
	}

	options := mixture.Options{Covariance: kind, Steps: settings.steps, ExactSteps: settings.capped, Seed: settings.seed}
	var trace stats.Trace[mixture.Model]
	stop := j.timed()
	if settings.started {
		trace, err = mixture.Run(j.ctx, c.Numbers, start, options)
	} else {
		trace, err = mixture.Fit(j.ctx, c.Numbers, components, options)
	}
	stop()
	if err != nil {
		return explain.Fit(err, c.names)
	}

	m, logLikelihood := trace.Last()
	j.title = j.lang.Say("cli.title.mixture", "count", components, "kind", kind.String())
	j.set("weights", m.Weights)
	j.set("means", m.Means)
	j.set("covariances", m.Covariances)
	for k, weight := range m.Weights {
		heading := []string{j.lang.Say("cli.label.component", "number", k+1, "weight", figure(weight)), j.lang.Say("cli.label.mean")}
		rows := [][]string{append(heading, mapped(c.names, func(name string) string { return j.lang.Say("cli.label.covariance", "column", name) })...)}
		for d, name := range c.names {
			rows = append(rows, slices.Concat([]string{name, figure(m.Means[k][d])}, figures(m.Covariances[k][d])))
		}
		j.tables = append(j.tables, rows)
	}
	j.show("bic", "cli.label.bic", m.BIC(kind, logLikelihood, c.Rows))
	reportTrace(&j.report, trace, settings)
	return nil
}
