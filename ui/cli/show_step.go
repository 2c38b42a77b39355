package cli

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// subject is what a command is about: a scene, and perhaps the step of a lesson that shows it.
type subject struct {
	lab.Request
	lesson  *lesson.Lesson
	step    *lesson.Step
	outcome *lesson.Reading
	settled bool
}

func (flags screenFlags) chooseStep(ctx context.Context, id string, lang i18n.Language) (s subject, err error) {
	s.lesson, err = findLesson(id)
	switch {
	case err != nil:
		return s, err
	case flags.preset != 0 || flags.experiment != "":
		return s, i18n.NewError("export.step_alone")
	case flags.step < 1 || flags.step > len(s.lesson.Steps):
		return s, i18n.NewError("export.step", "name", id, "last", len(s.lesson.Steps))
	}
	s.step, s.settled = s.lesson.Steps[flags.step-1], flags.settled
	e := s.step.Experiment
	s.Request = lab.Request{Experiment: e, Lang: lang, Hidden: s.step.Hidden(s.settled)}
	s.State = s.step.Start(e.Opening(), lang, seedFor(s.lesson, flags.student))
	s.outcome, err = s.step.Work(ctx, s.State, &lab.Cache{}, func(*lesson.Reading) {})
	if err == nil && s.settled {
		s.State = s.outcome.State
	}
	return s, err
}

// shownStep is what show adds for a step. Its keys are a promise.
type shownStep struct {
	Steps      int          `json:"steps"`
	Title      string       `json:"title"`
	Text       string       `json:"text"`
	Derivation []shownLine  `json:"derivation"`
	Task       *lesson.Task `json:"task"`
	Question   string       `json:"question"`
	Options    []string     `json:"options"`
	Why        string       `json:"why,omitempty"`
}

type shownLine struct {
	TeX    string `json:"tex"`
	Reason string `json:"reason"`
}

var liveNumber = regexp.MustCompile(`\\num\{[^{}]*\}`)

func (s subject) describeStep() *shownStep {
	step, start := s.step, s.outcome.Start
	plain := func(w lesson.Words, r *lesson.Reading) string { return lesson.Plain(w.Fill(s.Lang, r), "") }
	shown := &shownStep{
		Steps: len(s.lesson.Steps), Title: plain(step.Title, start), Text: plain(step.Text, start),
		Question: plain(step.Try, start), Derivation: []shownLine{}, Options: []string{},
	}
	if step.Asks() {
		shown.Task = new(step.Task())
	}
	for _, line := range step.Lines {
		tex := liveNumber.ReplaceAllStringFunc(line.TeX, func(slot string) string {
			return start.Number(slot[len(`\num{`) : len(slot)-1])
		})
		shown.Derivation = append(shown.Derivation, shownLine{tex, plain(line.Words, start)})
	}
	for _, option := range step.Options {
		shown.Options = append(shown.Options, plain(option.Words, start))
	}
	if s.settled {
		shown.Why = plain(step.Why, s.outcome)
	}
	return shown
}

func (s *shownStep) lines() []string {
	lines := append([]string{s.Title}, strings.Split(s.Text, "\n")...)
	for _, line := range s.Derivation {
		lines = append(lines, "  "+line.TeX+"    ("+line.Reason+")")
	}
	lines = append(lines, s.Question)
	for _, option := range s.Options {
		lines = append(lines, "  - "+option)
	}
	return slices.DeleteFunc(append(lines, s.Why), func(line string) bool { return line == "" })
}
