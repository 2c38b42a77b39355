package cli

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

const (
	maxLatent = 50 // components or states
	maxSteps  = 100_000
)

// withEMFlags adds the flags that the models fitted by EM share.
func withEMFlags(flags ...flag) []flag {
	return withTableFlags(append(flags,
		flag{name: "seed", helpKey: "cli.flag.seed", fallback: "0"},
		flag{name: "start", helpKey: "cli.flag.start"},
		flag{name: "steps", helpKey: "cli.flag.steps"})...)
}

// emSettings are the values of those flags.
type emSettings struct {
	seed            uint64
	start           string // a path
	steps           int
	started, capped bool // whether start and steps are given
}

func (v *flagValues) em() emSettings {
	s := emSettings{start: v.text("start"), started: v.given("start"), capped: v.given("steps")}
	if s.capped {
		s.steps = v.whole("steps", 0, maxSteps)
	}
	s.seed = v.seed()
	return s
}

// readStart fills parameters from the --start file, which must have the given keys.
func (s emSettings) readStart(parameters any, keys ...string) error {
	text, err := readText(s.start, "")
	if err != nil {
		if errors.Is(err, table.ErrEncoding) { // --encoding is for the data, and cannot mend this
			err = i18n.NewError("cli.start.not_json", "line", 1)
		}
		return s.badStart(err)
	}
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		line := 1
		if e, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += strings.Count(strings.TrimSpace(text[:e.Offset]), "\n")
		}
		return s.badStart(i18n.NewError("cli.start.not_json", "line", line))
	}
	for _, key := range keys {
		// Decoding would turn a null into 0.
		if value, found := object[key]; !found || strings.Contains(string(value), "null") {
			return s.badStart(i18n.NewError("cli.start.no_key", "key", key, "keys", strings.Join(keys, ", ")))
		}
	}
	err = json.Unmarshal([]byte(text), parameters)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = i18n.NewError("cli.start.bad_key", "key", e.Field[strings.LastIndex(e.Field, ".")+1:])
	}
	return s.badStart(err)
}

// badStart names the --start file in an error, and returns nil for nil.
func (s emSettings) badStart(err error) error {
	if err == nil {
		return nil
	}
	return i18n.NewError("cli.start.bad", "file", s.start, "cause", err)
}

func startSizeError(flag string, want, have int) error {
	return i18n.NewError("cli.start.size", "flag", flag, "want", want, "have", have)
}

// emProgress returns the function by which an EM fit tells its progress.
func (j *job) emProgress(s emSettings) func(stats.Progress) {
	if !j.onTerminal {
		return nil
	}
	return func(p stats.Progress) {
		if p.PlannedStarts == 0 {
			j.progress(p.Steps, s.steps, "cli.progress.steps", "steps", p.Steps)
			return
		}
		j.progress(p.Starts, p.PlannedStarts, "cli.progress.starts",
			"done", p.Starts, "total", p.PlannedStarts, "steps", p.Steps)
	}
}

// reportTrace reports how an EM run went, given log L at the start and after each step.
func reportTrace(r *report, trace []float64, stop stats.Stop, s emSettings) {
	steps := len(trace) - 1
	r.show("log_likelihood", "cli.label.log_likelihood", trace[steps])
	r.show("steps", "cli.label.steps", steps)
	r.set("converged", stop == stats.Converged)
	r.set("stop", stop.String())
	r.set("trace", trace)
	switch {
	case stop == stats.Converged:
		r.note("cli.note.converged")
	case stop == stats.Collapsed:
		r.note("cli.note.collapsed")
	case stop == stats.Emptied:
		r.note("cli.note.emptied")
	case stop == stats.Coincided:
		r.note("cli.note.coincided")
	case s.capped:
		r.note("cli.note.steps_taken")
	default:
		r.note("cli.note.not_converged")
	}
}

// reportStarts says how many starts were set aside for a collapse. If most were, the fit
// that is left may be a poor one, and that goes to stderr too, so that --json cannot hide it.
func (j *job) reportStarts(starts, collapsed int, stop stats.Stop) {
	j.set("starts", starts)
	j.set("collapsed_starts", collapsed)
	if collapsed == 0 || stop == stats.Collapsed {
		return
	}
	j.notes = append(j.notes, j.lang.Say("cli.em.set_aside", "collapsed", collapsed, "starts", starts))
	if 2*collapsed >= starts {
		j.notice("cli.em.mostly_collapsed", "collapsed", collapsed, "starts", starts)
	}
}

// emStdErrors calls compute if the run converged, and returns whether that gave standard
// errors. If it did not, a note says why. The time is not counted as that of the fit.
func (j *job) emStdErrors(stop stats.Stop, compute func() error) (found bool, err error) {
	if stop != stats.Converged {
		return false, nil
	}
	elapsed := j.elapsed
	stopClock := j.timed()
	j.progress(0, 0, "cli.progress.std_errors")
	err = compute()
	stopClock()
	j.elapsed = elapsed

	_, tooMany := errors.AsType[*stats.DomainError](err)
	switch {
	case errors.Is(err, stats.ErrSingular):
		j.note("cli.em.flat")
	case errors.Is(err, stats.ErrNotFinite):
		j.note("cli.em.too_tight")
	case tooMany:
		j.note("cli.em.too_many")
	default:
		return err == nil, explain.Fit(err, nil)
	}
	return false, nil
}
