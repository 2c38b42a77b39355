package workspace

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// This file has what a teacher picks from: the parts of the step's screen, and its numbers.

// scene returns the scene on show if it is of the step's experiment, or else an empty one.
func (a *Author) scene() lab.Result {
	if step := a.Step(); step == nil || a.stage.result.Experiment != step.Experiment {
		return lab.Result{}
	}
	return a.stage.result
}

// Parts lists what the step can hide.
func (a *Author) Parts() []lab.NamedPart {
	step, shown := a.Step(), a.scene()
	if shown.Experiment == nil {
		return nil
	}
	return step.Experiment.PartsOf(shown.State, &shown.Scene, a.messages.lang)
}

// SetShowing changes how the step treats a part. Dragging follows the controls that it would move.
func (a *Author) SetShowing(id lab.PartID, showing lesson.Showing) {
	a.Edit(func(s *lesson.Step) { a.setShowing(s, id, showing) })
}

func (a *Author) setShowing(s *lesson.Step, id lab.PartID, showing lesson.Showing) {
	before, shown := s.Showing(id), a.scene()
	s.SetShowing(id, showing)
	lockChanged := (before == lesson.Locked) != (showing == lesson.Locked)
	if id.Kind != lab.ControlKind || shown.Experiment == nil || !lockChanged {
		return
	}
	dragging := lesson.Shown
	if showing == lesson.Locked {
		dragging = lesson.Hidden
	}
	for _, gesture := range s.Experiment.GesturesMoving(id.Name, shown.State, &shown.Scene) {
		s.SetShowing(lab.PartID{Kind: lab.GestureKind, Name: string(gesture)}, dragging)
	}
}

// SetAllShowing shows or hides every part of a kind.
func (a *Author) SetAllShowing(kind lab.Kind, showing lesson.Showing) {
	a.Edit(func(s *lesson.Step) { s.SetAllShowing(kind, showing) })
}

// NextShowing goes on to the next way to treat a part.
func (a *Author) NextShowing(id lab.PartID) {
	ways := lesson.Showings(id.Kind)
	a.SetShowing(id, ways[(slices.Index(ways, a.Step().Showing(id))+1)%len(ways)])
}

// AddDraw draws a slider's value afresh for each learner, from near where it is, and locks it.
func (a *Author) AddDraw(slider *lab.Slider) {
	a.Edit(func(s *lesson.Step) {
		s.Draw = append(s.Draw, lesson.DrawAround(slider, *s.Screen))
		a.setShowing(s, lab.PartID{Kind: lab.ControlKind, Name: slider.Key}, lesson.Locked)
	})
}

// EnterNumber gives the step a number that was typed, or 0 for none, or says why it is not one.
func (a *Author) EnterNumber(typed string, set func(*lesson.Step, float64)) {
	var value float64
	var err error
	if strings.TrimSpace(typed) != "" {
		value, err = lesson.ReadAnswer(typed)
	}
	if err == nil && value < 0 {
		err = i18n.NewError("author.negative")
	}
	if err != nil {
		a.messages.Warn(err)
		return
	}
	a.Edit(func(s *lesson.Step) { set(s, value) })
}

// Number is one that a step can name. Value is empty if the screen does not have it now.
type Number struct{ Name, Title, Value string }

func (a *Author) reading() *lesson.Reading {
	r := &lesson.Reading{State: a.scene().State, Facts: a.scene().Scene.Facts}
	r.Start = r
	return r
}

// Value writes an expression's value on the screen, or nothing.
func (a *Author) Value(x lesson.Expression) string {
	if value := x.Value(a.reading()); !math.IsNaN(value) {
		return i18n.Short(value)
	}
	return ""
}

// Numbers lists the step's sliders, and then its facts: those that the screen has, or else all that are declared.
func (a *Author) Numbers() (numbers []Number) {
	step, facts, lang := a.Step(), a.scene().Scene.Facts, a.messages.lang
	add := func(name, title string) {
		if !slices.ContainsFunc(numbers, func(n Number) bool { return n.Name == name }) {
			numbers = append(numbers, Number{name, title, a.Value(lesson.NewExpression(name))})
		}
	}
	for _, control := range step.Experiment.Rows(*step.Screen) {
		if slider, ok := control.(*lab.Slider); ok && slider.Label != "" && slider.Shown(*step.Screen) {
			add(slider.Key, lang.Say(slider.Label))
		}
	}
	for _, part := range step.Experiment.Parts.All() {
		if _, exists := facts[part.Name]; part.Kind == lab.FactKind && (exists || facts == nil) {
			add(part.Name, lang.Say(part.Label))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(facts)) {
		otherStatus := strings.HasPrefix(name, "status_") && facts[name] == 0 // they would swamp the list
		if title, declared := step.Experiment.Parts.FactTitle(name, lang); declared && !otherStatus {
			add(name, title)
		}
	}
	return numbers
}
