package lab

import (
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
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
	// FirstStep is where the player stands at first.
	FirstStep float64
	// Settle, if set, runs after every change, to keep values consistent with each other.
	// It gets the same state twice when there is no earlier one. It must be quick.
	Settle func(before, after State) State
	// Show computes the scene. It runs off the UI goroutine.
	Show func(*Run) Scene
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

// Settings are values by the keys of their controls. The keys "source", "seed" and
// "step" set the data, the seed and the player, which takes "end" too.
type Settings map[string]any

// Find returns the experiment's first control of type C, or the zero value.
func Find[C Control](e *Experiment) (found C) {
	for _, control := range e.Controls {
		if c, ok := control.(C); ok {
			return c
		}
	}
	return found
}

// Button returns the button with the given name if it can be seen in a state and its scene, or else nil.
func (e *Experiment) Button(name string, s State, scene *Scene) *Button {
	if scene.Remedy != nil && scene.Remedy.Name == name {
		return scene.Remedy
	}
	for _, control := range e.Controls {
		row, _ := control.(Buttons)
		for _, button := range row {
			if button.Name == name && button.Shown(s) {
				return button
			}
		}
	}
	return nil
}

// Input returns the control that chooses the data, or nil.
func (e *Experiment) Input() *Input { return Find[*Input](e) }

// Document returns the control that takes a text file, or nil.
func (e *Experiment) Document() *Text {
	for _, control := range e.Controls {
		if text, ok := control.(*Text); ok && text.Document {
			return text
		}
	}
	return nil
}

func (e *Experiment) settings() iter.Seq[setting] {
	return func(yield func(setting) bool) {
		for _, control := range e.Controls {
			if c, ok := control.(setting); ok && !yield(c) {
				return
			}
		}
	}
}

func (e *Experiment) defaults() State {
	s := State{Values: map[string]any{}, Seed: 1, Step: e.FirstStep}
	for c := range e.settings() {
		s.Values[c.key()] = c.initial()
	}
	return s
}

// Opening returns the state in which the experiment opens.
func (e *Experiment) Opening() State {
	s := e.defaults()
	if in := e.Input(); in != nil {
		s = in.Choose(s, in.Sources[0])
	}
	return e.Change(s, s)
}

// Reset returns the opening state, but keeps the user's own data or text.
func (e *Experiment) Reset(s State) State {
	opening := e.Opening()
	if text := e.Document(); text != nil && text.Get(s) != "" && !slices.Contains(text.Examples, text.Get(s)) {
		opening = e.Change(opening, text.Set(opening, text.Get(s)))
	}
	if s.Data == nil || s.Data.Source != "" {
		return opening
	}
	return e.Change(opening, e.Input().Use(opening, s.Data.Unedited()))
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
	for _, control := range e.Controls {
		if c, ok := control.(*Slider); ok && c.Strict {
			after = c.Set(after, c.Get(after))
		}
	}
	return after
}

// Apply returns the state with the settings, or says which of them is not valid.
func (e *Experiment) Apply(s State, settings Settings) (State, error) {
	next, err := e.assign(s, settings)
	if err != nil {
		return s, err
	}
	if id, ok := settings["source"].(string); ok {
		source, _ := e.Input().Source(id)
		next = e.Input().Choose(next, source)
	}
	// What was asked for outranks what follows from the change, so it is assigned again.
	next, _ = e.assign(e.Change(s, next), settings)
	return e.Change(next, next), nil
}

func (e *Experiment) assign(s State, settings Settings) (State, error) {
	s.Values = maps.Clone(s.Values)
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		value := plain(settings[key])
		number, isNumber := value.(float64)
		text, _ := value.(string)
		valid := false
		switch key {
		case "source":
			if in := e.Input(); in != nil {
				_, valid = in.Source(text)
			}
		case "seed":
			s.Seed = uint32(clamp(number, 0, math.MaxUint32))
			valid = isNumber && float64(s.Seed) == number
		case "step":
			if s.Step = number; text == "end" {
				s.Step, isNumber = End, true
			}
			valid = isNumber && s.Step >= 0 && s.Step <= End
		case "edit":
			_, valid = value.(bool)
		default:
			s.Values[key] = value
			for c := range e.settings() {
				valid = valid || c.key() == key && c.accepts(value)
			}
		}
		if !valid {
			return s, i18n.NewError("lab.bad_value", "key", key, "experiment", e.ID)
		}
	}
	return s, nil
}

// plain turns what Go literals, JSON and TOML give into the types of [State.Values].
func plain(value any) any {
	switch v := value.(type) {
	case int:
		return float64(v)
	case int64:
		return float64(v)
	case []any:
		numbers := make([]float64, len(v))
		for i, item := range v {
			var ok bool
			if numbers[i], ok = plain(item).(float64); !ok {
				return nil
			}
		}
		return numbers
	}
	return value
}

// Restore validates a state from a file. A value that it lacks takes its default.
func (e *Experiment) Restore(saved State) (State, error) {
	settings := Settings{}
	maps.Copy(settings, saved.Values)
	settings["seed"], settings["step"] = float64(saved.Seed), saved.Step
	s, err := e.assign(e.defaults(), settings)
	if err != nil {
		return s, err
	}
	if in := e.Input(); in != nil {
		if s.Data = saved.Data; s.Data == nil && e.Opening().Data.Rows() == 0 {
			s.Data = e.Opening().Data // it needs no rows
		}
		if err := in.Check(s.Data); err != nil {
			return s, err
		}
	}
	for _, control := range e.Controls {
		if c, ok := control.(*Slider); ok && saved.Values[c.Key] != nil && c.Get(c.Set(s, c.Get(s))) != c.Get(s) {
			return s, i18n.NewError("lab.bad_value", "key", c.Key, "experiment", e.ID)
		}
	}
	return e.Change(s, s), nil
}

// Blend returns the state a share of the way from one to another, for a glide.
// What cannot be part of the way is as in the second.
func (e *Experiment) Blend(from, to State, share float64) State {
	s := to
	for _, control := range e.Controls {
		switch c := control.(type) {
		case *Slider:
			if a, b := c.Get(from), c.Get(to); a != b && !c.Whole {
				s = c.Set(s, figure.Between(a, b, share))
			}
		case *Vector:
			if a, b := c.Get(from), slices.Clone(c.Get(to)); len(a) == len(b) {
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
