package cli

import (
	"errors"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typed"
)

const maxReplicates = 100_000

var typedModel = model{
	name: "model", helpKey: "model.console.about",
	usage:     "FILE --model TEXT",
	example:   `cars.csv --model "dist ~ gamma(shape, shape/(b*speed^power))"`,
	readsFile: true,
	flags: withTableFlags(
		flag{name: "model", helpKey: "model.flag.model"},
		flag{name: "model-file", helpKey: "model.flag.model_file"},
		flag{name: "start", helpKey: "model.flag.start"},
		flag{name: "fix", helpKey: "model.flag.fix"},
		flag{name: "test", helpKey: "model.flag.test"},
		flag{name: "level", helpKey: "cli.flag.level", fallback: "0.95"},
		flag{name: "no-intervals", helpKey: "glm.flag.no_intervals", isSwitch: true},
		flag{name: "sandwich", helpKey: "model.flag.sandwich", isSwitch: true},
		flag{name: "bootstrap", helpKey: "model.flag.bootstrap"},
		flag{name: "parametric", helpKey: "model.flag.parametric", isSwitch: true},
		flag{name: "seed", helpKey: "model.flag.seed", fallback: "0"}),
	fit: fitTyped,
}

// typedJob is one run of fit model: what is asked for, and then what is found.
type typedJob struct {
	*job
	options    mle.Options
	hypothesis map[string]float64
	level      float64
	resampling mle.BootstrapOptions

	model     *typed.Model
	fit       *mle.Fit
	tests     *mle.Tests
	sandwich  []float64
	bootstrap *mle.Bootstrap
}

func fitTyped(base *job) error {
	j := &typedJob{job: base}
	j.readFlags()
	source, err := j.readSource()
	if err != nil {
		return err
	}
	t, err := j.readTable()
	if err != nil {
		return err
	}
	j.model, err = typed.Read(t, source)
	if err != nil {
		return err
	}
	for _, reading := range j.model.Readings(j.lang) {
		tell(j.stderr, reading)
	}
	j.showRowsAs(t, j.model.Selection, "rows")
	j.elapsed = j.model.BindingTime
	stop := j.timed()
	err = j.compute()
	stop()
	if err != nil {
		return j.model.Explain(err)
	}
	j.showResult()
	return nil
}

func (j *typedJob) readFlags() {
	flags := &j.flags
	j.options = mle.Options{Start: flags.assignments("start"), Fixed: flags.assignments("fix"), Seed: flags.seed()}
	j.hypothesis, j.level = flags.assignments("test"), flags.level()
	j.resampling = mle.BootstrapOptions{Parametric: flags.on("parametric"), Seed: j.options.Seed}
	if flags.given("bootstrap") {
		j.resampling.Replicates = flags.whole("bootstrap", 2, maxReplicates)
	} else if j.resampling.Parametric {
		flags.refuse("model.console.needs_bootstrap")
	}
	if flags.given("model") == flags.given("model-file") {
		flags.refuse("model.console.give_model")
	}
}

// assignments reads a flag such as --fix a=1,b=2, which may be repeated.
func (v *flagValues) assignments(name string) map[string]float64 {
	values, err := typed.ParseValues(strings.Join(v.all(name), ","))
	if err != nil {
		v.refuse("model.console.in_flag", "flag", "--"+name, "cause", err)
	}
	return values
}

// readSource returns the model's text. A mistake in it is refused before the data are read.
func (j *typedJob) readSource() (source string, err error) {
	source, path := j.flags.text("model"), j.flags.text("model-file")
	if j.flags.err != nil {
		return "", j.flags.err
	}
	if j.flags.given("model-file") {
		source, err = readText(path, "")
		if err != nil {
			return "", err
		}
	}
	_, err = syntax.Parse(source)
	return source, explain.Fit(err, nil)
}

func (j *typedJob) compute() (err error) {
	j.options.Progress = func(p stats.Progress) {
		j.progress(p.Starts, p.PlannedStarts, "cli.progress.starts",
			"done", p.Starts, "total", p.PlannedStarts, "steps", p.Steps)
	}
	j.fit, err = j.model.Fit(j.ctx, j.options)
	if err != nil {
		return err
	}
	// A test or a profile may find a higher maximum, and then the other must be done again.
	if err := j.test(); err != nil {
		return err
	}
	before := j.fit.LogLikelihood
	if !j.flags.on("no-intervals") {
		options := mle.IntervalOptions{Level: j.level, Progress: j.counting("model.console.intervals")}
		j.fit, err = j.fit.WithIntervals(j.ctx, options)
		if err != nil {
			return err
		}
	}
	if j.fit.LogLikelihood != before {
		if err := j.test(); err != nil {
			return err
		}
	}
	if j.flags.on("sandwich") {
		j.sandwich = j.fit.SandwichErrors()
	}
	return j.resample()
}

func (j *typedJob) counting(key string) func(done, total int) {
	return func(done, total int) { j.progress(done, total, key, "done", done, "total", total) }
}

func (j *typedJob) test() (err error) {
	if len(j.hypothesis) == 0 {
		return nil
	}
	j.progress(0, 0, "model.console.testing")
	j.tests, err = j.fit.Test(j.ctx, j.hypothesis)
	if err != nil {
		return j.inFlag("--test", err)
	}
	j.fit = j.tests.Full
	return nil
}

func (j *typedJob) resample() (err error) {
	if j.resampling.Replicates == 0 {
		return nil
	}
	j.resampling.Progress = j.counting("model.console.refits")
	j.bootstrap, err = j.fit.Bootstrap(j.ctx, j.resampling)
	if errors.Is(err, mle.ErrNotOrdinary) { // the fit itself is still a result
		j.notes = append(j.notes, j.lang.Explain(j.model.Explain(err)))
		return nil
	}
	return j.inFlag("--bootstrap", err)
}

func (j *typedJob) inFlag(name string, err error) error {
	if err == nil || j.ctx.Err() != nil {
		return err
	}
	return i18n.NewError("model.console.in_flag", "flag", name, "cause", j.model.Explain(err))
}
