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
		start, err = readHMMStart(settings, states, c.Classes)
		if err != nil {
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
	j.reportStarts(fit.Starts, fit.CollapsedStarts, fit.Stop)
	return reportHMMErrors(j, sequence, fit, c.Classes)
}

func reportHMMErrors(j *job, sequence hmm.Sequence, fit *hmm.Result, symbols []string) error {
	var stdErrors hmm.Model
	found, err := j.emStdErrors(fit.Stop, func() (err error) {
		stdErrors, err = hmm.StdErrors(j.ctx, sequence, fit.Model)
		return err
	})
	if !found {
		j.set("std_errors", nil)
		return err
	}
	// A probability on the edge has no standard error.
	for _, row := range slices.Concat(stdErrors.Transition, stdErrors.Emission) {
		for i, value := range row {
			if value == 0 {
				row[i] = undefined
			}
		}
	}
	object := map[string]any{"transition": nullable(stdErrors.Transition)}
	if symbols == nil {
		object["means"], object["variances"] = stdErrors.Means, stdErrors.Variances
	} else {
		object["emission"] = nullable(stdErrors.Emission)
	}
	j.set("std_errors", object)

	title := []string{j.lang.Say("cli.label.std_error")}
	rows := [][]string{slices.Concat(title, j.emissionHeadings(symbols), j.moveHeadings(len(stdErrors.Transition)))}
	for k, moves := range stdErrors.Transition {
		state := []string{j.lang.Say("cli.em.state", "number", k+1)}
		rows = append(rows, slices.Concat(state, figures(emitted(stdErrors, k)), figures(moves)))
	}
	j.tables = append(j.tables, rows)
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
	return start.Model, settings.badStart(explain.Fit(err, nil))
}

func reportStates(r *report, m hmm.Model, symbols []string, path []int) {
	r.set("initial", m.Initial)
	r.set("transition", m.Transition)
	if symbols == nil {
		r.set("means", m.Means)
		r.set("variances", m.Variances)
	} else {
		r.set("symbols", symbols)
		r.set("emission", m.Emission)
	}
	visits := make([]int, len(m.Initial))
	for _, state := range path {
		visits[state]++
	}
	title := r.lang.Say("cli.label.state")
	visitsTitle := r.lang.Say("cli.label.rows_in_state")
	emissions := [][]string{append([]string{title, visitsTitle}, r.emissionHeadings(symbols)...)}
	moves := [][]string{append([]string{title, r.lang.Say("cli.label.initial")}, r.moveHeadings(len(m.Initial))...)}
	for k, initial := range m.Initial {
		state := strconv.Itoa(k + 1)
		emissions = append(emissions, append([]string{state, i18n.Count(visits[k])}, figures(emitted(m, k))...))
		moves = append(moves, append([]string{state, figure(initial)}, figures(m.Transition[k])...))
	}
	r.tables = append(r.tables, emissions, moves)
}

// emitted returns the numbers that say what a state emits.
func emitted(m hmm.Model, state int) []float64 {
	if m.Emission == nil {
		return []float64{m.Means[state], m.Variances[state]}
	}
	return m.Emission[state]
}

// emissionHeadings names those numbers.
func (r *report) emissionHeadings(symbols []string) []string {
	if symbols == nil {
		return []string{r.lang.Say("cli.label.mean"), r.lang.Say("cli.label.variance")}
	}
	return mapped(symbols, func(symbol string) string { return "P(" + symbol + ")" })
}

func (r *report) moveHeadings(states int) []string {
	headings := make([]string, states)
	for k := range headings {
		headings[k] = r.lang.Say("cli.label.to_state", "state", k+1)
	}
	return headings
}
