package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

const maxSymbols = 1000

var hmmModel = model{
	name: "hmm", helpKey: "cli.model.hmm",
	usage: "FILE --x COLUMN --states K", example: "nile.csv --x flow --states 2 --emission normal",
	readsFile: true,
	flags: withEMFlags(
		flag{name: "x", helpKey: "cli.flag.sequence", required: true},
		flag{name: "states", helpKey: "cli.flag.states", required: true},
		flag{name: "emission", helpKey: "cli.flag.emission", fallback: "normal"}),
	fit: fitHMM,
}

func fitHMM(j *job) error {
	states, settings := j.flags.whole("states", 1, maxLatent), j.flags.em()
	c, sequence, err := readSequence(j)
	if err != nil {
		return err
	}
	var start hmm.Model
	if settings.started {
		if start, err = readHMMStart(settings, states, c.Classes); err != nil {
			return err
		}
	}

	options := hmm.Options{Steps: settings.steps, ExactSteps: settings.capped, Seed: settings.seed}
	var fit *hmm.Result
	stop := j.timed()
	if settings.started {
		fit, err = hmm.Climb(j.ctx, sequence, start, options, j.emProgress(settings))
	} else {
		fit, err = hmm.Search(j.ctx, sequence, states, options, j.emProgress(settings))
	}
	var path []int
	if err == nil {
		path, _, err = hmm.Viterbi(sequence, fit.Model)
	}
	stop()
	if err != nil {
		return explain.Fit(err, c.names)
	}

	j.title = j.lang.Say("cli.title.hmm", "column", c.names[0], "count", states)
	reportStates(&j.report, fit.Model, c.Classes, path)
	reportTrace(&j.report, fit.Trace, fit.Stop, settings)
	j.set("path", path)
	if len(c.Skipped) > 0 {
		j.note("cli.note.gaps_closed")
	}
	return nil
}

func readSequence(j *job) (columns, hmm.Sequence, error) {
	column := j.flags.text("x")
	if j.flags.choice("emission", "normal", "categorical") == 0 {
		c, err := j.readColumns(nil, &column, nil)
		if err != nil {
			return c, hmm.Sequence{}, err
		}
		return c, hmm.Sequence{Values: c.Numbers[0]}, nil
	}
	c, err := j.readColumns(nil, nil, &column)
	if err == nil {
		err = c.checkClasses(maxSymbols)
	}
	return c, hmm.Sequence{Symbols: c.Labels}, err
}

// readHMMStart reads a start with normal emissions if symbols is nil.
func readHMMStart(settings emSettings, states int, symbols []string) (hmm.Model, error) {
	var start struct {
		hmm.Model
		Symbols []string `json:"symbols"`
	}
	keys := []string{"initial", "transition", "emission"}
	if symbols == nil {
		keys = append(keys[:2], "means", "variances")
	}
	if err := settings.readStart(&start, keys...); err != nil {
		return hmm.Model{}, err
	}
	err := start.Validate()
	switch {
	case len(start.Initial) != states:
		err = startSizeError("--states", states, len(start.Initial))
	case err != nil || symbols == nil:
	case len(start.Emission) == 0 || len(start.Emission[0]) != len(symbols),
		start.Symbols != nil && !slices.EqualFunc(start.Symbols, symbols, strings.EqualFold):
		err = i18n.NewError("cli.start.symbols", "symbols", strings.Join(symbols, ", "))
	}
	return start.Model, settings.badStart(err)
}

func reportStates(r *report, m hmm.Model, symbols []string, path []int) {
	r.set("initial", m.Initial)
	r.set("transition", m.Transition)
	emissions := [][]string{{r.lang.Say("cli.label.state"), r.lang.Say("cli.label.rows_in_state")}}
	if symbols == nil {
		r.set("means", m.Means)
		r.set("variances", m.Variances)
		emissions[0] = append(emissions[0], r.lang.Say("cli.label.mean"), r.lang.Say("cli.label.variance"))
	} else {
		r.set("symbols", symbols)
		r.set("emission", m.Emission)
		emissions[0] = append(emissions[0], mapped(symbols, func(symbol string) string { return "P(" + symbol + ")" })...)
	}
	visits := make([]int, len(m.Initial))
	for _, state := range path {
		visits[state]++
	}
	moves := [][]string{{r.lang.Say("cli.label.state"), r.lang.Say("cli.label.initial")}}
	for k, initial := range m.Initial {
		var emits []float64
		if symbols == nil {
			emits = []float64{m.Means[k], m.Variances[k]}
		} else {
			emits = m.Emission[k]
		}
		state := strconv.Itoa(k + 1)
		emissions = append(emissions, append([]string{state, i18n.Count(visits[k])}, figures(emits)...))
		moves[0] = append(moves[0], r.lang.Say("cli.label.to_state", "state", state))
		moves = append(moves, append([]string{state, figure(initial)}, figures(m.Transition[k])...))
	}
	r.tables = append(r.tables, emissions, moves)
}
