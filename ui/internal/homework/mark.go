package homework

import (
	"context"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// Verdict is what marking makes of an answer.
type Verdict int

// The verdicts. An explanation is left for the teacher to read.
const (
	Unanswered Verdict = iota
	Wrong
	Right
	ToRead
)

// Result is a marked answer.
type Result struct {
	Verdict Verdict
	// Answer is in words. Mistake is the same for students who went wrong in the same way.
	Answer, Mistake string
}

// marker marks answers against the teacher's own copy of a lesson.
type marker struct {
	lesson *lesson.Lesson
	lang   i18n.Language
	// caches has one for each step, which serves all students where their numbers are alike.
	caches map[*lesson.Step]*lab.Cache
}

func (m marker) mark(ctx context.Context, work Work, step *lesson.Step) (Result, error) {
	answer := work.Answers[step.ID]
	switch {
	case !answer.Given(step):
		return Result{}, nil
	case step.Task() == lesson.Explain:
		return Result{Verdict: ToRead, Answer: answer.Typed}, nil
	}
	if m.caches[step] == nil {
		m.caches[step] = &lab.Cache{}
	}
	outcome, err := step.Work(ctx, work.Start(m.lesson, step), m.caches[step], func(*lesson.Reading) {})
	if err != nil {
		return Result{}, err
	}
	switch step.Task() {
	case lesson.Predict:
		return m.markOption(step, answer.Option, outcome), nil
	case lesson.Calculate:
		return m.markNumber(step, answer.Typed, outcome), nil
	}
	return m.markGoal(ctx, step, answer, outcome.Start)
}

func verdictOf(right bool) Verdict {
	if right {
		return Right
	}
	return Wrong
}

func (m marker) plain(words lesson.Words, r *lesson.Reading) string {
	text := lesson.WithoutDollars(lesson.Plain(words.Fill(m.lang, r), ""))
	return strings.Join(strings.Fields(text), " ")
}

func (m marker) markOption(step *lesson.Step, chosen int, outcome *lesson.Reading) Result {
	option := step.Options[chosen-1]
	return Result{
		Verdict: verdictOf(option.When.Holds(outcome)),
		Answer:  m.plain(option.Words, outcome.Start), Mistake: m.plain(option.Words, nil),
	}
}

func (m marker) markNumber(step *lesson.Step, typed string, outcome *lesson.Reading) Result {
	result := Result{Verdict: Wrong, Answer: typed, Mistake: m.lang.Say("homework.not_a_number")}
	value, err := lesson.ReadAnswer(typed)
	if err != nil {
		return result
	}
	right, slip := step.Judge(value, outcome)
	result.Verdict, result.Mistake = verdictOf(right), i18n.Short(value)
	if slip != nil {
		result.Mistake = slip.Value.Source() + ": " + m.plain(slip.Words, nil)
	}
	return result
}

func (m marker) markGoal(ctx context.Context, step *lesson.Step, answer Answer, start *lesson.Reading) (Result, error) {
	missed := m.lang.Say("homework.goal_missed")
	result := Result{Verdict: Wrong, Answer: missed, Mistake: missed}
	state, err := answer.ScreenFrom(step, start.State)
	if err != nil {
		return result, err
	}
	scene, err := step.Experiment.Scene(ctx, state, i18n.English, m.caches[step])
	if err != nil {
		return result, err
	}
	left := &lesson.Reading{State: state, Facts: scene.Facts, Start: start}
	if step.Goal.Holds(left) && (!step.Assumes.Given() || step.Assumes.Holds(left)) {
		result = Result{Verdict: Right, Answer: m.lang.Say("lesson.met")}
	}
	return result, nil
}
