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
		flag{name: "emission", helpKey: "cli.flag.emission", fallback: "normal"},
		flag{name: "compare", helpKey: "cli.flag.compare_states"}),
	fit: fitHMM,
}

func fitHMM(j *job) error {
	states, settings := j.flags.whole("states", 1, maxLatent), j.flags.em()
	mostStates := 0
	if j.flags.given("compare") {
		mostStates = j.flags.whole("compare", 1, maxLatent)
	}
	c, sequence, err := readSequence(j)
	if err != nil {
		return err
	}
	var start hmm.Model
	if settings.started {
		start, err = readHMMStart(settings, states, sequence, c.Classes)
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
	j.show("bic", "cli.label.bic", fit.Summary().BIC())
	j.set("path", path)
	if len(c.Skipped) > 0 {
		j.note("cli.note.gaps_closed")
	}
	j.reportStarts(fit.Starts, fit.CollapsedStarts, fit.Stop)
	if err := reportHMMErrors(j, sequence, fit, c.Classes); err != nil {
		return err
	}
	return compareStates(j, sequence, fit, mostStates, settings)
}

// compareStates reports BIC for each number of states up to the most, unless that is 0.
func compareStates(j *job, sequence hmm.Sequence, fit *hmm.Result, most int, settings emSettings) error {
	if most == 0 {
		return nil
	}
	searched := !settings.started && !settings.capped
	bics, best := slices.Repeat([]float64{undefined}, most), 0
	rows := [][]string{{j.lang.Say("cli.em.states"), "log L", "BIC"}}
	for k := 1; k <= most; k++ {
		found, err := fit, error(nil)
		if !searched || k != len(fit.Model.Initial) {
			stop := j.timed()
			found, err = hmm.Search(j.ctx, sequence, k, hmm.Options{Seed: settings.seed}, j.emProgress(settings))
			stop()
		}
		if j.ctx.Err() != nil {
			return j.ctx.Err()
		}
		logL := undefined
		if err == nil && found.Stop.Ordinary() {
			logL, bics[k-1] = found.LogLikelihood, found.Summary().BIC()
			if best == 0 || bics[k-1] < bics[best-1] {
				best = k
			}
		}
		rows = append(rows, []string{strconv.Itoa(k), figure(logL), figure(bics[k-1])})
	}
	j.tables = append(j.tables, rows)
	j.set("bic_by_states", nullable(bics))
	if best == 0 {
		j.set("best_states", nil)
	} else {
		j.show("best_states", "cli.em.best_states", best)
	}
	return nil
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
	// A probability or a rate on the edge has no standard error.
	for _, row := range slices.Concat(stdErrors.Transition, stdErrors.Emission, [][]float64{stdErrors.Rates}) {
		for i, value := range row {
			if value == 0 {
				row[i] = undefined
			}
		}
	}
	object := map[string]any{"transition": nullable(stdErrors.Transition)}
	switch {
	case stdErrors.Rates != nil:
		object["means"] = nullable(stdErrors.Rates)
	case symbols == nil:
		object["means"], object["variances"] = stdErrors.Means, stdErrors.Variances
	default:
		object["emission"] = nullable(stdErrors.Emission)
	}
	j.set("std_errors", object)

	title := []string{j.lang.Say("cli.label.std_error")}
	headings := j.emissionHeadings(stdErrors, symbols)
	rows := [][]string{slices.Concat(title, headings, j.moveHeadings(len(stdErrors.Transition)))}
	for k, moves := range stdErrors.Transition {
		state := []string{j.lang.Say("cli.em.state", "number", k+1)}
		rows = append(rows, slices.Concat(state, figures(emitted(stdErrors, k)), figures(moves)))
	}
	j.tables = append(j.tables, rows)
	return nil
}

func readSequence(j *job) (columns, hmm.Sequence, error) {
	column := j.flags.text("x")
	kinds := []string{"normal", "poisson", "categorical"}
	kind := kinds[j.flags.choice("emission", kinds...)]
	if kind == "categorical" {
		c, err := j.readColumns(nil, nil, &column)
		if err == nil {
			err = c.checkClasses(maxSymbols)
		}
		return c, hmm.Sequence{Symbols: c.Labels}, err
	}
	c, err := j.readColumns(nil, &column, nil)
	switch {
	case err != nil:
		return c, hmm.Sequence{}, err
	case kind == "poisson":
		return c, hmm.Sequence{Counts: c.Numbers[0]}, checkCounts(c)
	}
	return c, hmm.Sequence{Values: c.Numbers[0]}, nil
}

// checkCounts names the first row whose value is not a count.
func checkCounts(c columns) error {
	for i, value := range c.Numbers[0] {
		if !hmm.IsCount(value) {
			return explain.NotACount(value, c.names[0], c.source.Line(c.TableRow(i)))
		}
	}
	return nil
}

// readHMMStart reads a start with the emissions of the sequence.
func readHMMStart(settings emSettings, states int, sequence hmm.Sequence, symbols []string) (hmm.Model, error) {
	var start struct {
		hmm.Model
		Symbols []string `json:"symbols"`
	}
	keys := []string{"initial", "transition", "emission"}
	switch {
	case sequence.Counts != nil:
		keys = append(keys[:2], "means")
	case symbols == nil:
		keys = append(keys[:2], "means", "variances")
	}
	if err := settings.readStart(&start, keys...); err != nil {
		return hmm.Model{}, err
	}
	start.Rates = nil // the console calls them means
	if sequence.Counts != nil {
		start.Model = hmm.Model{Initial: start.Initial, Transition: start.Transition, Rates: start.Means}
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
	switch {
	case m.Rates != nil:
		r.set("means", m.Rates)
	case symbols == nil:
		r.set("means", m.Means)
		r.set("variances", m.Variances)
	default:
		r.set("symbols", symbols)
		r.set("emission", m.Emission)
	}
	visits := make([]int, len(m.Initial))
	for _, state := range path {
		visits[state]++
	}
	title := r.lang.Say("cli.label.state")
	visitsTitle := r.lang.Say("cli.label.rows_in_state")
	emissions := [][]string{append([]string{title, visitsTitle}, r.emissionHeadings(m, symbols)...)}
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
	if m.Rates != nil {
		return []float64{m.Rates[state]}
	}
	if m.Emission == nil {
		return []float64{m.Means[state], m.Variances[state]}
	}
	return m.Emission[state]
}

// emissionHeadings names those numbers.
func (r *report) emissionHeadings(m hmm.Model, symbols []string) []string {
	if m.Rates != nil {
		return []string{r.lang.Say("cli.label.mean")}
	}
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
