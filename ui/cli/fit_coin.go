package cli

import (
	"errors"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

const maxTosses = min(1_000_000_000_000_000, math.MaxInt)

var coinModel = model{
	name: "coin", helpKey: "cli.model.coin",
	usage: "--heads K --tosses N", example: "--heads 7 --tosses 10 --at 0.5",
	flags: []flag{
		{name: "heads", helpKey: "cli.flag.heads", required: true},
		{name: "tosses", helpKey: "cli.flag.tosses", required: true},
		{name: "at", helpKey: "cli.flag.at"},
		{name: "prior", helpKey: "cli.flag.prior", fallback: "1,1"},
		{name: "level", helpKey: "cli.flag.level", fallback: "0.95"},
	},
	fit: fitCoin,
}

func fitCoin(j *job) error {
	count := coin.Count{Heads: j.flags.whole("heads", 0, maxTosses), Tosses: j.flags.whole("tosses", 0, maxTosses)}
	shapes := j.flags.numbers("prior", 2, "(0, 1e15]", func(x float64) bool { return x > 0 && x <= 1e15 })
	level := j.flags.numbers("level", 1, "(0, 1)", func(x float64) bool { return x > 0 && x < 1 })[0]
	var at float64
	if j.flags.given("at") {
		at = j.flags.numbers("at", 1, "[0, 1]", func(x float64) bool { return x >= 0 && x <= 1 })[0]
	}
	if count.Heads > count.Tosses {
		j.flags.refuse("cli.heads_above_tosses", "heads", j.flags.text("heads"), "tosses", j.flags.text("tosses"))
	}
	if j.flags.err != nil {
		return j.flags.err
	}
	defer j.timed()()

	j.title = j.lang.Say("cli.title.coin", "heads", count.Heads, "tosses", count.Tosses, "level", i18n.Percent(level))
	j.set("level", level)
	if err := reportCoinEstimate(j, count, level); err != nil {
		return explain.Fit(err, nil)
	}
	if j.flags.given("at") {
		j.show("at", "cli.label.at", at)
		j.show("likelihood_at", "cli.label.likelihood_at", count.Likelihood(at))
		j.show("log_likelihood_at", "cli.label.log_likelihood_at", count.LogLikelihood(at))
		j.show("sequence_log10_at", "cli.label.sequence_log10_at", count.SequenceLogProb(at)/math.Ln10)
	}
	posterior := coin.Beta{A: shapes[0], B: shapes[1]}.Update(count)
	credible, err := posterior.Interval(level)
	if err != nil {
		return explain.Fit(err, nil)
	}
	mode, ok := posterior.Mode()
	if !ok {
		mode = undefined
	}
	j.show("posterior_mean", "cli.label.posterior_mean", posterior.Mean())
	j.show("posterior_mode", "cli.label.posterior_mode", mode)
	j.show("posterior_interval", "cli.label.posterior_interval", []float64{credible.Low, credible.High})
	return nil
}

func reportCoinEstimate(j *job, count coin.Count, level float64) error {
	estimate := coin.Estimate{P: undefined, StdError: undefined} // without tosses, L is 1 for every p
	var err error
	if count.Tosses == 0 {
		j.note("cli.note.no_tosses")
	} else {
		estimate, err = count.Fit()
	}
	if estimate.StdError == 0 {
		j.note("cli.note.edge")
	}
	j.show("estimate", "cli.label.estimate", estimate.P)
	j.show("std_error", "cli.label.std_error", estimate.StdError)
	j.show("log_likelihood", "cli.label.log_likelihood", estimate.LogLikelihood)
	j.show("area", "cli.label.area", count.Area())
	for _, kind := range []struct {
		method        coin.Method
		key, labelKey string
	}{
		{coin.Wald, "interval_wald", "cli.label.interval_wald"},
		{coin.Wilson, "interval_wilson", "cli.label.interval_wilson"},
		{coin.LikelihoodRatio, "interval_likelihood", "cli.label.interval_likelihood"},
	} {
		if count.Tosses == 0 {
			j.show(kind.key, kind.labelKey, undefined)
			continue
		}
		interval, intervalErr := count.Interval(kind.method, level)
		j.show(kind.key, kind.labelKey, []float64{interval.Low, interval.High})
		err = errors.Join(err, intervalErr)
	}
	return err
}
