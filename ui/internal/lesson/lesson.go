// Package lesson reads lessons, fills their text with computed numbers, judges their tasks, and
// checks them for mistakes. docs/lessons.md gives the format.
package lesson

import (
	"fmt"
	"slices"

	"github.com/BurntSushi/toml"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
)

// Lesson is a list of steps. It never changes: an edit gives a new one.
// The built-in ones are read from TOML, and a teacher's own is saved as JSON.
type Lesson struct {
	// ID is the path of a built-in lesson's file, or random for a teacher's. Progress and hand-ins refer to it.
	ID    string `toml:"-" json:"id"`
	Title Words  `json:"title"`
	// Revision is random, and new with every edit of a teacher's lesson. A built-in one has none.
	Revision string `toml:"-" json:"revision"`
	// Homework says that answers are kept for marking, and not judged at once.
	Homework bool `toml:"-" json:"homework,omitempty"`
	// ExperimentID names the experiment of the steps that name none, if that is not the lesson's own ID.
	ExperimentID string `toml:"experiment" json:"-"`
	// Needs lists the lessons to take first.
	Needs []string `json:"-"`
	Steps []*Step  `toml:"step" json:"-"`
}

// Step is an experiment in a state, what of it is on show, some text, and perhaps a task.
type Step struct {
	// ID identifies it within its lesson, for progress. Was is its number in the lessons of
	// preferences version 1, or 0.
	ID  string `json:"id"`
	Was int    `json:"-"`

	ExperimentID string          `toml:"experiment" json:"experiment"`
	Experiment   *lab.Experiment `toml:"-" json:"-"`
	// Screen is the state of a teacher's step. For a built-in one, Set is how its state differs from the
	// opening one or, with Keep, from the learner's. SetKo adds to that in Korean.
	Screen *lab.State   `toml:"-" json:"-"`
	Set    lab.Settings `json:"-"`
	SetKo  lab.Settings `toml:"set_ko" json:"-"`
	Keep   bool         `json:"-"`
	// Fresh numbers come from drawing values, from another seed, or from a subsample of so many Rows.
	Draw   []Draw `json:"draw,omitempty"`
	Reseed bool   `json:"reseed,omitempty"`
	Rows   int    `json:"rows,omitempty"`

	// Show lists what is on show, and nil stands for all. Reveal adds to that once the task is
	// settled. Lock lists controls that are on show but cannot be used.
	Show   []string `json:"show"`
	Reveal []string `json:"reveal,omitempty"`
	Lock   []string `json:"lock,omitempty"`

	Title Words `json:"title,omitzero"`
	Text  Words `json:"text,omitzero"`
	// Formula and FormulaAfter are names in assets/formulas. The second replaces the first once the task is settled.
	Formula      string `json:"formula,omitempty"`
	FormulaAfter string `toml:"formula_after" json:"formula_after,omitempty"`
	// Lines are those of a derivation.
	Lines []Line `json:"lines,omitempty"`
	// Link is the ID of a lesson where the idea returns.
	Link string `json:"link,omitempty"`
	// Kind is the task of a teacher's step. That of a built-in one follows from its other fields.
	Kind Task `toml:"-" json:"task,omitempty"`
	// Try is the thing to try, or the task in words.
	Try Words `json:"try,omitzero"`

	// Options make the step a prediction.
	Options []Option `json:"options,omitempty"`
	// Goal makes it one to reach. Assumes is what must stay true for that to be possible.
	Goal    Expression `json:"goal,omitzero"`
	Assumes Expression `json:"assumes,omitzero"`
	// Answer makes it a calculation, which is right to Within. Slips are the known wrong answers.
	Answer Expression `json:"answer,omitzero"`
	Within float64    `json:"within,omitempty"`
	Slips  []Slip     `json:"slips,omitempty"`

	// Then and Press, the name of a button, lead from the step's state to its outcome:
	// the one that shows the answer, or one that meets the goal.
	Then  lab.Settings `json:"then,omitempty"`
	Press string       `json:"press,omitempty"`
	// Why explains the outcome.
	Why Words `json:"why,omitzero"`
	// Checks are what the words claim, as conditions on the outcome.
	Checks []Expression `json:"-"`
}

// MostOptions is the most answers that a prediction can offer.
const MostOptions = 4

// Option is one answer to a prediction. It is right if its condition holds in the outcome.
type Option struct {
	Words
	When Expression `json:"when,omitzero"`
	// Reply says what is wrong with it, if it is wrong.
	Reply Words `json:"reply,omitzero"`
}

// Slip is a wrong answer to a calculation that has a reply of its own.
type Slip struct {
	Words
	Value Expression `json:"value"`
}

// Line is one line of a derivation, with its reason.
type Line struct {
	Words
	TeX string `json:"tex"`
	// Check is what the line claims, as a condition on the step's start.
	Check Expression `json:"-"`
}

// Draw gives a control a fresh value: one of From, From + By, … up to To. The ends may use earlier draws.
type Draw struct {
	Key  string     `json:"key"`
	From Expression `json:"from"`
	To   Expression `json:"to"`
	By   float64    `json:"by,omitempty"`
}

// Task is the kind of thing that a step asks of the learner.
type Task string

// The tasks. Their values are in saved files and the console's output.
const (
	NoTask    Task = ""
	Predict   Task = "predict"
	Reach     Task = "reach"
	Calculate Task = "calculate"
	Explain   Task = "explain"
)

// Tasks lists them all.
var Tasks = []Task{NoTask, Predict, Reach, Calculate, Explain}

// Task returns what the step asks.
func (s *Step) Task() Task {
	switch {
	case s.Kind != NoTask:
		return s.Kind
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

// HoldsBack reports whether the step has anything to reveal: an answer, more parts, or another state.
func (s *Step) HoldsBack() bool { return s.Asks() || len(s.Reveal) > 0 || s.Moves() }

// Fresh reports whether the step has numbers that depend on a seed.
func (s *Step) Fresh() bool { return len(s.Draw) > 0 || s.Reseed || s.Rows > 0 }

// Moves reports whether the step's outcome is another state than its start.
func (s *Step) Moves() bool { return len(s.Then) > 0 || s.Press != "" }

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
		if err := l.prepare(step); err != nil {
			return nil, InStep(i, err)
		}
	}
	return l, nil
}

// InStep says in which step, from 0, a mistake is.
func InStep(index int, cause error) error {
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
	if l.Steps[l.Index(step.ID)] != step {
		return i18n.NewError("lesson.fault.same_id", "id", step.ID)
	}
	return step.validate()
}

// validate returns what is wrong with a step whatever its numbers.
func (s *Step) validate() error {
	tasks := []bool{len(s.Options) > 0, s.Goal.Given(), s.Answer.Given()}
	for _, x := range s.written() {
		if x.err != nil {
			return x.err
		}
	}
	switch task := s.Task(); {
	case len(slices.DeleteFunc(tasks, func(has bool) bool { return !has })) > 1:
		return i18n.NewError("lesson.fault.two_tasks")
	case task == Predict && (len(s.Options) < 2 || len(s.Options) > MostOptions):
		return i18n.NewError("lesson.fault.options", "most", MostOptions)
	case task == Reach && !s.Goal.Given():
		return i18n.NewError("lesson.fault.no_goal")
	case task == Calculate && !s.Answer.Given():
		return i18n.NewError("lesson.fault.no_expression")
	case task == Calculate && !(s.Within > 0):
		return i18n.NewError("lesson.fault.no_tolerance")
	case task != NoTask && s.Try == Words{}:
		return i18n.NewError("lesson.fault.no_question")
	case slices.ContainsFunc(s.Options, func(o Option) bool { return o.Words == Words{} }):
		return i18n.NewError("lesson.fault.empty_option")
	case slices.ContainsFunc(s.Draw, func(d Draw) bool { return !d.From.Given() || !d.To.Given() }):
		return i18n.NewError("lesson.fault.no_range")
	}
	for _, entry := range slices.Concat(s.Show, s.Reveal) {
		if _, _, err := readEntry(s.Experiment, entry); err != nil {
			return err
		}
	}
	for _, lang := range i18n.Languages {
		start, err := s.start(s.Experiment.Opening(), lang, 1)
		if err == nil {
			_, err = s.Experiment.Apply(start, s.Then)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// written returns every expression of the step, sound or not.
func (s *Step) written() []Expression {
	all := s.aboutOutcome()
	for _, draw := range s.Draw {
		all = append(all, draw.From, draw.To)
	}
	return all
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
