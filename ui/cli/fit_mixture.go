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
			return settings.badStart(err)
		}
	}

	options := mixture.Options{Covariance: kind, Steps: settings.steps, ExactSteps: settings.capped, Seed: settings.seed}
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
	reportComponents(&j.report, fit.Model, c.names)
	j.show("bic", "cli.label.bic", fit.Summary().BIC())
	reportTrace(&j.report, fit.Trace, fit.Stop, settings)
	return nil
}

func reportComponents(r *report, m mixture.Model, names []string) {
	r.set("weights", m.Weights)
	r.set("means", m.Means)
	r.set("covariances", m.Covariances)
	for k, weight := range m.Weights {
		title := r.lang.Say("cli.label.component", "number", k+1, "weight", figure(weight))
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
