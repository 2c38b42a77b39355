// Package lesson reads lessons, fills their text with computed numbers, judges their tasks, and
// checks them for mistakes. docs/lessons.md gives the format.
package lesson

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/BurntSushi/toml"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
)

// Lesson is a list of steps.
type Lesson struct {
	// ID is the path of its file. Progress is stored under it, so it never changes.
	ID    string `toml:"-"`
	Title Words
	// ExperimentID names the experiment of the steps that name none, if that is not the lesson's own ID.
	ExperimentID string `toml:"experiment"`
	// Needs lists the lessons to take first.
	Needs []string
	Steps []*Step `toml:"step"`
}

// Step is an experiment in a state, what of it is on show, some text, and perhaps a task.
type Step struct {
	// ID identifies it within its lesson, for progress. Was is its number in the lessons of
	// preferences version 1, or 0.
	ID  string
	Was int

	ExperimentID string          `toml:"experiment"`
	Experiment   *lab.Experiment `toml:"-"`
	// Set is how its state differs from the opening one or, with Keep, from the learner's.
	// SetKo adds to that in Korean, and Draw adds fresh numbers.
	Set   lab.Settings
	SetKo lab.Settings `toml:"set_ko"`
	Keep  bool
	Draw  []Draw

	// Show lists what is on show, and nil stands for all. Reveal adds to that once the task is
	// settled. Lock lists controls that are on show but cannot be used.
	Show, Reveal, Lock []string

	Title, Text Words
	// Formula and FormulaAfter are names in assets/formulas. The second replaces the first once the task is settled.
	Formula      string
	FormulaAfter string `toml:"formula_after"`
	// Lines are those of a derivation.
	Lines []Line
	// Link is the ID of a lesson where the idea returns.
	Link string
	// Try is the thing to try, or the task in words.
	Try Words

	// Options make the step a prediction.
	Options []Option
	// Goal makes it one to reach. Assumes is what must stay true for that to be possible.
	Goal, Assumes Expression
	// Answer makes it a calculation, which is right to Within. Slips are the known wrong answers.
	Answer Expression
	Within float64
	Slips  []Slip

	// Then and Press, the name of a button, lead from the step's state to its outcome:
	// the one that shows the answer, or one that meets the goal.
	Then  lab.Settings
	Press string
	// Why explains the outcome.
	Why Words
	// Checks are what the words claim, as conditions on the outcome.
	Checks []Expression
}

// MostOptions is the most answers that a prediction can offer.
const MostOptions = 4

// Option is one answer to a prediction. It is right if its condition holds in the outcome.
type Option struct {
	Words
	When Expression
	// Reply says what is wrong with it, if it is wrong.
	Reply Words
}

// Slip is a wrong answer to a calculation that has a reply of its own.
type Slip struct {
	Words
	Value Expression
}

// Line is one line of a derivation, with its reason.
type Line struct {
	Words
	TeX string
	// Check is what the line claims, as a condition on the step's start.
	Check Expression
}

// Draw gives a control a fresh value: one of From, From + By, … up to To. The ends may use earlier draws.
type Draw struct {
	Key      string
	From, To Expression
	By       float64
}

// Task is the kind of thing that a step asks of the learner.
type Task string

// The tasks. Their values are in the console's output.
const (
	NoTask    Task = ""
	Predict   Task = "predict"
	Reach     Task = "reach"
	Calculate Task = "calculate"
)

// Task returns what the step asks.
func (s *Step) Task() Task {
	switch {
	case len(s.Options) > 0:
		return Predict
	case s.Goal.Given():
		return Reach
	case s.Answer.Given():
		return Calculate
	}
	return NoTask
}

// Asks reports whether the step has a task.
func (s *Step) Asks() bool { return s.Task() != NoTask }

// Moves reports whether the step's outcome is another state than its start.
func (s *Step) Moves() bool { return s.Then != nil || s.Press != "" }

// FormulaName returns the formula to show before the task is settled, or after.
func (s *Step) FormulaName(settled bool) string {
	if settled && s.FormulaAfter != "" {
		return s.FormulaAfter
	}
	return s.Formula
}

// Parse reads a lesson's file, and refuses what is wrong with it whatever the numbers. [Check] finds the rest.
func Parse(id, contents string) (*Lesson, error) {
	l := &Lesson{ID: id, ExperimentID: id}
	if err := decode(contents, l); err != nil {
		return nil, err
	}
	if len(l.Steps) == 0 {
		return nil, i18n.NewError("lesson.fault.no_steps")
	}
	for i, step := range l.Steps {
		if step.ID == "" {
			step.ID, step.Was = strconv.Itoa(i+1), i+1
		}
		if err := l.prepare(step); err != nil {
			return nil, inStep(i, err)
		}
	}
	return l, nil
}

func inStep(index int, cause error) error {
	return i18n.NewError("lesson.fault.in_step", "step", index+1, "cause", cause)
}

func (l *Lesson) prepare(step *Step) (err error) {
	if step.ExperimentID == "" {
		step.ExperimentID = l.ExperimentID
	}
	step.Experiment, err = catalog.Find(step.ExperimentID)
	if err != nil {
		return err
	}
	tasks := []bool{len(step.Options) > 0, step.Goal.Given(), step.Answer.Given()}
	switch {
	case l.Steps[l.Index(step.ID)] != step:
		return i18n.NewError("lesson.fault.same_id", "id", step.ID)
	case len(slices.DeleteFunc(tasks, func(has bool) bool { return !has })) > 1:
		return i18n.NewError("lesson.fault.two_tasks")
	case len(step.Options) == 1 || len(step.Options) > MostOptions:
		return i18n.NewError("lesson.fault.options", "most", MostOptions)
	case step.Answer.Given() && !(step.Within > 0):
		return i18n.NewError("lesson.fault.no_tolerance")
	}
	for _, entry := range slices.Concat(step.Show, step.Reveal) {
		if _, _, err := readEntry(step.Experiment, entry); err != nil {
			return err
		}
	}
	for _, lang := range i18n.Languages {
		start, err := step.start(step.Experiment.Opening(), lang, 1)
		if err == nil {
			_, err = step.Experiment.Apply(start, step.Then)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Index returns the place of the step with an ID, or −1.
func (l *Lesson) Index(stepID string) int {
	return slices.IndexFunc(l.Steps, func(step *Step) bool { return step.ID == stepID })
}

// decode refuses a key that it does not know, which is most likely misspelt.
func decode(contents string, into any) error {
	meta, err := toml.Decode(contents, into)
	if unknown := meta.Undecoded(); err == nil && len(unknown) > 0 {
		return fmt.Errorf("unknown key %q", unknown[0].String())
	}
	return err
}
