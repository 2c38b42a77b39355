// Package lesson reads the guided lessons in assets/lessons, fills their text with
// computed numbers, and judges questions and goals. docs/lessons.md gives the format.
package lesson

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Lesson is the steps that guide a learner through one experiment.
type Lesson struct {
	Experiment *lab.Experiment `toml:"-"`
	Steps      []*Step         `toml:"step"`
}

// Step is one page of a lesson.
type Step struct {
	// Set is how the step's state differs from the opening one or, with Keep, from the learner's.
	Set  lab.Settings
	Keep bool

	Title, Text Words
	// Formula is a name in assets/formulas, and Link the ID of an experiment where the idea returns.
	Formula, Link string
	// Try is the thing to try, the goal in words, or the question.
	Try Words

	// Options make the step a question, and Goal makes it a goal.
	Options []Option
	Goal    Expression
	// Then and Press, the name of a button, lead from the step's state to its outcome:
	// the one that reveals the answer, or one that meets the goal.
	Then  lab.Settings
	Press string
	// Why explains the outcome.
	Why Words

	// Checks are what the words claim, as conditions on the outcome. The tests hold them.
	Checks []Expression
}

// MostOptions is the most answers that a question can offer.
const MostOptions = 4

// Option is one answer to a question. It is right if its condition holds in the outcome.
type Option struct {
	Words
	When Expression
}

// Asks reports whether the step has a question or a goal.
func (s *Step) Asks() bool { return len(s.Options) > 0 || s.Goal.Given() }

// Moves reports whether the step's outcome is another state than its start.
func (s *Step) Moves() bool { return s.Then != nil || s.Press != "" }

var loaded sync.Map // of *Lesson by *lab.Experiment

// For returns the experiment's lesson, or says what is wrong with its file.
func For(e *lab.Experiment) (*Lesson, error) {
	if l, ok := loaded.Load(e); ok {
		return l.(*Lesson), nil
	}
	path := "lessons/" + e.ID + ".toml"
	contents, err := assets.Files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	l, err := parse(e, string(contents))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	loaded.Store(e, l)
	return l, nil
}

func parse(e *lab.Experiment, contents string) (*Lesson, error) {
	l := &Lesson{Experiment: e}
	if err := decode(contents, l); err != nil {
		return nil, err
	}
	if len(l.Steps) == 0 {
		return nil, errors.New("there is no [[step]]")
	}
	for i, step := range l.Steps {
		if len(step.Options) > MostOptions {
			return nil, fmt.Errorf("step %d has more than %d options", i+1, MostOptions)
		}
		for _, settings := range []lab.Settings{step.Set, step.Then} {
			if _, err := e.Apply(e.Opening(), settings); err != nil {
				return nil, fmt.Errorf("step %d: %w", i+1, err)
			}
		}
	}
	return l, nil
}

// decode refuses a key that it does not know, which is most likely misspelt.
func decode(contents string, into any) error {
	meta, err := toml.Decode(contents, into)
	if unknown := meta.Undecoded(); err == nil && len(unknown) > 0 {
		return fmt.Errorf("unknown key %q", unknown[0].String())
	}
	return err
}

// Start returns the state in which a step begins, given the learner's.
func (l *Lesson) Start(step *Step, current lab.State) lab.State {
	if !step.Keep {
		current = l.Experiment.Opening()
	}
	start, _ := l.Experiment.Apply(current, step.Set) // parse has tried the settings
	return start
}

// Reading is a state with the numbers computed from it.
type Reading struct {
	State lab.State
	Facts map[string]float64
	// Start is the reading at the start of the step, for names that begin with "start.".
	Start *Reading
}

// Work computes the reading of a step's start, hands it to started, and then computes
// that of its outcome. It can be as slow as the experiment.
func (l *Lesson) Work(
	ctx context.Context, step *Step, state lab.State, cache *lab.Cache, started func(*Reading),
) (outcome *Reading, err error) {
	e := l.Experiment
	scene, err := e.Scene(ctx, state, i18n.English, cache)
	if err != nil {
		return nil, err
	}
	start := &Reading{State: state, Facts: scene.Facts}
	start.Start = start
	started(start)
	if step.Then != nil {
		state, _ = e.Apply(state, step.Then)
		scene, err = e.Scene(ctx, state, i18n.English, cache)
		if err != nil {
			return nil, err
		}
	}
	if step.Press != "" {
		button := e.Button(step.Press, state, &scene)
		if button == nil || scene.Action(button) == nil {
			return nil, fmt.Errorf("there is no button %q to press", step.Press)
		}
		state = e.Change(state, scene.Action(button)(state))
		scene, err = e.Scene(ctx, state, i18n.English, cache)
		if err != nil {
			return nil, err
		}
	}
	return &Reading{State: state, Facts: scene.Facts, Start: start}, nil
}
