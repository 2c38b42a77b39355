package lesson

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// move is one thing that the learner can do at the start of a step.
type move struct {
	part string
	// press says that it takes one click, and no thought.
	press bool
	to    lab.State
}

// moves lists what the buttons, the controls and the gestures on show can do, with sliders at their ends.
func (c *checker) moves(scene lab.Scene) (moves []move) {
	e, s, hidden := c.step.Experiment, c.outcome.Start.State, c.step.Hidden(false)
	add := func(part string, press bool, to lab.State) { moves = append(moves, move{part, press, e.Change(s, to)}) }
	for _, button := range e.Buttons() {
		shown := e.Button(button.Name, s, &scene) == button && !hidden.Hides(lab.ButtonKind, button.Name)
		if shown && scene.Action(button) != nil {
			add("button."+button.Name, true, scene.Action(button)(s))
		}
	}
	if scene.Steps != nil {
		add("player", true, s.AtStep(lab.End))
	}
	for _, control := range e.RowsWith(s, &scene) {
		name := lab.ControlName(control)
		if control.Shown(s) && !hidden.Hides(lab.ControlKind, name) && !slices.Contains(c.step.Lock, name) {
			for _, to := range usesOf(control, s) {
				add("control."+name, false, to)
			}
		}
	}
	for _, f := range scene.Figures {
		for _, handle := range lab.Handles(f) {
			to := e.TryGesture(&scene, s, f, handle)
			moves = append(moves, move{"gesture." + string(handle.Gesture), false, to})
		}
	}
	return moves
}

func usesOf(control lab.Control, s lab.State) (states []lab.State) {
	switch c := control.(type) {
	case *lab.Slider:
		far := 1.0
		if c.Scale == lab.Count {
			far = 0.6 // the end can be very slow
		}
		return []lab.State{c.Move(s, 0), c.Move(s, far)}
	case *lab.Dial:
		return []lab.State{c.Move(s, 0), c.Move(s, 1), c.TogglePin(c.Move(s, 0))}
	case *lab.Switch:
		return []lab.State{c.Set(s, !c.Get(s))}
	case *lab.Text:
		return []lab.State{c.Set(s, "")}
	case lab.Menu:
		for i := range c.Describe().Names {
			states = append(states, c.Pick(s, i))
		}
	case *lab.List:
		for i := range c.Options {
			states = append(states, c.Pick(s, i))
		}
	case *lab.Ticks:
		for i := range c.Options {
			states = append(states, c.Toggle(s, i))
		}
	case *lab.Input:
		for _, source := range c.Sources {
			states = append(states, c.Choose(s, source))
		}
	}
	return states
}

func (c *checker) read(state lab.State) (*Reading, lab.Scene) {
	scene := c.scene(state, nil)
	return &Reading{State: state, Facts: scene.Facts, Start: c.outcome.Start}, scene
}

// checkGoalNeedsWork finds a button that meets the goal for the learner.
func (c *checker) checkGoalNeedsWork(scene lab.Scene) {
	for _, m := range c.moves(scene) {
		if !m.press {
			continue
		}
		if reading, _ := c.read(m.to); c.step.Goal.Holds(reading) {
			c.fault("lesson.fault.one_press", "part", c.title(m.part))
		}
	}
}

// checkGoalStaysPossible finds a move after which the step's solution fails, with no word to the learner.
func (c *checker) checkGoalStaysPossible(scene lab.Scene) {
	s := c.step
	if !s.Moves() {
		return
	}
	for _, m := range c.moves(scene) {
		reading, moved := c.read(m.to)
		if s.Goal.Holds(reading) || s.Assumes.Given() && !s.Assumes.Holds(reading) {
			continue
		}
		solved, err := s.outcomeFrom(c.ctx, m.to, moved, c.outcome.Start, c.cache)
		if err != nil || !s.Goal.Holds(solved) {
			c.fault("lesson.fault.dead_end", "part", c.title(m.part))
		}
	}
}
