package lab

import (
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Experiment is one screen of the app.
type Experiment struct {
	// ID is "tab/name". It and the controls' keys are in saved files, and so never change.
	ID string
	// Title is the key of its short name.
	Title    string
	Controls []Control
	// Parts declares the figures, layers, read-outs and facts that its scenes can have.
	Parts *Parts
	// Remedies are the buttons that can stand beside its notice.
	Remedies []*Button
	// Gestures gives a meaning to the gestures that its figures name.
	Gestures map[figure.Gesture]func(State, Pointer) State
	// Presets are named states that show its surprises.
	Presets []Preset
	// HasIntervals says that it heeds [State.Level].
	HasIntervals bool
	// FirstStep is where the player stands at first.
	FirstStep float64
	// Settle, if set, runs after every change, to keep values consistent with each other.
	// It gets the same state twice when there is no earlier one. It must be quick.
	Settle func(before, after State) State
	// Show computes the scene. It runs off the UI goroutine.
	Show func(*Run) Scene

	opened  sync.Once
	opening State
}

// Pointer is a moment of a gesture, in the data's units.
type Pointer struct {
	// X and Y lie within the plot, and are rounded to what a pixel resolves.
	X, Y float64
	// Index is that of the handle, point or table row.
	Index int
	// ReachX and ReachY are the radii of the brush.
	ReachX, ReachY float64
}

// Reaches reports whether a point is under the brush.
func (p Pointer) Reaches(x, y float64) bool {
	return math.Hypot((x-p.X)/p.ReachX, (y-p.Y)/p.ReachY) <= 1
}

// Preset is a named state, given by how it differs from the opening one.
type Preset struct {
	Label string
	Set   Settings
}

// Button returns the button with the given name if it can be seen in a state and its scene, or else nil.
func (e *Experiment) Button(name string, s State, scene *Scene) *Button {
	if scene.Remedy != nil && scene.Remedy.Name == name {
		return scene.Remedy
	}
	for _, control := range e.RowsWith(s, scene) {
		row, _ := control.(Buttons)
		for _, button := range row {
			if button.Name == name && button.Shown(s) {
				return button
			}
		}
	}
	return nil
}

// Buttons lists every declared button.
func (e *Experiment) Buttons() []*Button {
	all := slices.Clone(e.Remedies)
	for _, control := range e.Controls {
		row, _ := control.(Buttons)
		all = append(all, row...)
	}
	return all
}

// HasMoreControls reports whether some controls are known only from a state or a scene.
func (e *Experiment) HasMoreControls() bool {
	return slices.ContainsFunc(e.Controls, func(control Control) bool {
		_, fromScene := control.(FromScene)
		return fromScene || isDerived(control)
	})
}

// Input returns the control that chooses the data, or nil.
func (e *Experiment) Input() *Input {
	for _, control := range e.Controls {
		if in, ok := control.(*Input); ok {
			return in
		}
	}
	return nil
}

// Document returns the control that takes a text file, or nil.
func (e *Experiment) Document() *Text {
	for _, control := range e.Controls {
		if text, ok := control.(*Text); ok && text.Document {
			return text
		}
	}
	return nil
}

// TakesText reports whether a file or the clipboard goes to the experiment as text, and not as a table.
func (e *Experiment) TakesText() bool { return e.Document() != nil && e.Input() == nil }

// RowsWith is [Experiment.Rows] with the controls that a scene gives in their places too.
func (e *Experiment) RowsWith(s State, scene *Scene) (rows []Control) {
	for _, control := range e.Rows(s) {
		if place, ok := control.(FromScene); ok {
			rows = append(rows, scene.placed[place]...)
		} else {
			rows = append(rows, control)
		}
	}
	return rows
}

// Rows returns the controls in a state, with the derived ones in their place.
func (e *Experiment) Rows(s State) []Control {
	rows := make([]Control, 0, len(e.Controls))
	for _, control := range e.Controls {
		if derive, ok := control.(Derived); ok {
			rows = append(rows, derive(s)...)
		} else {
			rows = append(rows, control)
		}
	}
	return rows
}

// Defaults returns the declared default of every control.
func (e *Experiment) Defaults() Settings {
	values := Settings{}
	for _, control := range e.Controls {
		if c, ok := control.(setting); ok {
			values[c.key()] = c.initial()
		}
	}
	return values
}

// Opening returns the state in which the experiment opens. Saved files hold only what differs
// from it, so its values never change.
func (e *Experiment) Opening() State {
	e.opened.Do(func() {
		s := State{Values: e.Defaults(), Seed: 1, Step: e.FirstStep}
		if in := e.Input(); in != nil {
			s = in.Choose(s, in.Sources[0])
		}
		e.opening = e.Change(s, s)
	})
	return e.opening
}

// Reset returns the opening state, but keeps the user's own text or table. Points that
// were moved on a plot go back to where the table had them.
func (e *Experiment) Reset(s State) State {
	next := e.Opening()
	text := e.Document()
	ownText := text != nil && text.Own(s)
	switch data := s.Data; {
	case data == nil:
	case data.Source == "" && data.Table.Unmoved != nil:
		next = e.UseTable(next, data.Table.Corrected(data.Table.Unmoved), data.Roles)
	case data.Source == "":
		next = e.UseTable(next, data.Table, data.Roles)
	case ownText: // it is about these data
		next, _ = e.Apply(next, Settings{"source": data.Source})
	}
	if ownText {
		next = e.Change(next, text.Set(next, text.Get(s)))
	}
	return next
}

// Change completes a change of state: it remakes simulated data and settles the values
// that depend on others. Every change passes through it.
func (e *Experiment) Change(before, after State) State {
	if in := e.Input(); in != nil {
		after = in.refresh(before, after)
	}
	if e.Settle != nil {
		after = e.Settle(before, after)
	}
	rows := e.Rows(after)
	for _, control := range rows {
		if c, ok := control.(*Slider); ok && c.Strict && !c.withinLimits(after) {
			after = c.Set(after, c.Get(after))
		}
	}
	if slices.ContainsFunc(e.Controls, isDerived) {
		after.Values = maps.Clone(after.Values)
		maps.DeleteFunc(after.Values, func(key string, value any) bool { return !accepted(rows, key, value) })
	}
	return after
}

func isDerived(control Control) bool {
	_, derived := control.(Derived)
	return derived
}

// Blend returns the state a share of the way from one to another, for a glide.
// What cannot be part of the way is as in the second.
func (e *Experiment) Blend(from, to State, share float64) State {
	s := to
	for _, control := range e.Rows(to) {
		switch c := control.(type) {
		case *Slider:
			a, b := c.Get(from), c.Get(to)
			if a != b && !c.Whole {
				s = c.Set(s, figure.Between(a, b, share))
			}
		case *Vector:
			a, b := c.Get(from), slices.Clone(c.Get(to))
			if len(a) == len(b) {
				for i := range b {
					b[i] = figure.Between(a[i], b[i], share)
				}
				s = c.Set(s, b)
			}
		}
	}
	return s
}

// Tab is a group of experiments. Title is a message key.
type Tab struct {
	Title       string
	Experiments []*Experiment
}
