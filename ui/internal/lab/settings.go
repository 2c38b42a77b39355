package lab

import (
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Settings are values by the keys of their controls. The keys "source", "seed" and "step" set the
// data, the seed and the player, which takes "end" too. With "edit", real data are not locked.
// A [Text] takes the number of one of its examples too, counted from 1.
type Settings map[string]any

// Apply returns the state with the settings, or says which of them is not valid.
func (e *Experiment) Apply(s State, settings Settings) (State, error) {
	settings = e.withExamples(settings)
	// The declared controls come first, since the data and the derived controls depend on them.
	next, _ := assign(s, settings, e.Controls)
	id, _ := settings["source"].(string)
	editing, setsLock := settings["edit"].(bool)
	if in := e.Input(); in != nil {
		if source, known := in.Source(id); known {
			next = in.Choose(next, source)
		}
		if setsLock {
			next.Data = next.Data.WithLock(!editing)
		}
	}
	// What was asked for outranks what follows from the change, so it is assigned again.
	next = e.Change(s, next)
	next, invalid := assign(next, settings, e.Rows(next))
	if invalid != "" {
		return s, e.badValue(invalid)
	}
	return e.Change(next, next), nil
}

// withExamples returns the settings with each example's text in place of its number.
func (e *Experiment) withExamples(settings Settings) Settings {
	settings = maps.Clone(settings)
	for _, control := range e.Controls {
		text, isText := control.(*Text)
		if !isText {
			continue
		}
		for i, example := range text.Examples {
			if number, _ := plain(settings[text.Key]).(float64); number == float64(i+1) {
				settings[text.Key] = example
			}
		}
	}
	return settings
}

func (e *Experiment) badValue(key string) error {
	return i18n.NewError("lab.bad_value", "key", key, "experiment", e.ID)
}

// assign sets the values that are valid for the controls, and returns the key of one that is not.
func assign(s State, settings Settings, controls []Control) (next State, invalid string) {
	s.Values = maps.Clone(s.Values)
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		value := plain(settings[key])
		number, isNumber := value.(float64)
		switch {
		case key == "seed" && isNumber && number == math.Trunc(clamp(number, 0, math.MaxUint32)):
			s.Seed = uint32(number)
		case key == "step" && isNumber && number >= 0 && number <= End:
			s.Step = number
		case key == "step" && value == "end":
			s.Step = End
		case accepted(controls, key, value):
			if key != "source" && key != "edit" {
				s.Values[key] = value
			}
		case invalid == "":
			invalid = key
		}
	}
	return s, invalid
}

func accepted(controls []Control, key string, value any) bool {
	return slices.ContainsFunc(controls, func(control Control) bool {
		switch c := control.(type) {
		case setting:
			return c.key() == key && c.accepts(value)
		case *Input:
			id, _ := value.(string)
			_, isSource := c.Source(id)
			_, isFlag := value.(bool)
			return key == "source" && isSource || key == "edit" && isFlag
		}
		return false
	})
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
			number, isNumber := plain(item).(float64)
			if !isNumber {
				return nil
			}
			numbers[i] = number
		}
		return numbers
	}
	return value
}

// Changes is how a state differs from the opening one, which is what a saved file holds.
type Changes struct {
	// Settings has the values that differ, the seed and the step among them.
	Settings Settings
	// Data is nil if they are the opening ones.
	Data *Reference
	View View
}

// None reports whether the state is the opening one.
func (c Changes) None() bool { return len(c.Settings) == 0 && c.Data == nil && c.View.Plain() }

// Changes returns how a state differs from the opening one.
func (e *Experiment) Changes(s State) Changes { return s.Since(e.Opening()) }

// Since returns how the state differs from an earlier one of the same experiment.
func (s State) Since(earlier State) Changes {
	changes := Changes{Settings: Settings{}, View: s.View}
	for key, value := range s.Values {
		if !reflect.DeepEqual(value, earlier.Values[key]) {
			changes.Settings[key] = value
		}
	}
	if s.Seed != earlier.Seed {
		changes.Settings["seed"] = float64(s.Seed)
	}
	if s.Step != earlier.Step {
		changes.Settings["step"] = s.Step
	}
	if s.Data != nil {
		ref := s.Data.Reference()
		if !ref.Same(earlier.Data.Reference()) {
			changes.Data = &ref
		}
	}
	return changes
}

// Restore is the inverse of [Experiment.Changes]. It checks them, since they come from a file.
func (e *Experiment) Restore(changes Changes) (State, error) {
	s, _ := assign(e.Opening(), changes.Settings, e.Controls)
	if err := changes.View.check(); err != nil {
		return s, err
	}
	s.View = changes.View
	if in := e.Input(); in != nil {
		ref := e.Opening().Data.Reference()
		if changes.Data != nil {
			ref = *changes.Data
		}
		if err := in.checkReference(ref); err != nil {
			return s, err
		}
		s.Data = in.resolve(ref, s)
	}
	s, invalid := assign(s, changes.Settings, e.Rows(s))
	if invalid != "" {
		return s, e.badValue(invalid)
	}
	standIn := s.Data != nil && s.Data.Problem != nil
	for _, control := range e.Controls {
		slider, ok := control.(*Slider)
		if ok && !standIn && changes.Settings[slider.Key] != nil && !slider.withinLimits(s) {
			return s, e.badValue(slider.Key)
		}
	}
	return e.Change(s, s), nil
}
