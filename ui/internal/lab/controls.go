package lab

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Control is one row of the pane beside the plots: a [*Slider], [Menu], [*Switch], [*Text],
// [*Vector], [*Input], [Heading], [Buttons], [Derived] or one of those in offered.go.
// Every label is a message key.
type Control interface {
	// Shown reports whether the row is in the pane in the given state.
	Shown(s State) bool
}

// setting is a control that keeps a value in the state.
type setting interface {
	key() string
	initial() any
	// accepts reports whether a value from a file, a preset or a lesson is valid.
	accepts(value any) bool
}

// Condition says when a control is shown. Nil means always.
type Condition func(State) bool

func (c Condition) holds(s State) bool { return c == nil || c(s) }

// Never is the condition of a value that only gestures and buttons change.
func Never(State) bool { return false }

// Heading starts a group of controls.
type Heading struct {
	Label string
	When  Condition
}

// Shown implements [Control].
func (h Heading) Shown(s State) bool { return h.When.holds(s) }

// Derived stands for controls that depend on the state, such as a slider for each parameter of
// a typed model. It may read only the declared controls and the data. A derived control has its
// default until it is set, and its value goes when it does.
type Derived func(State) []Control

// Shown implements [Control].
func (Derived) Shown(State) bool { return true }

// stored returns the value under a key, or the default of a derived control that has none yet.
func stored[T any](s State, key string, fallback T) T {
	value, ok := s.Values[key].(T)
	if !ok {
		return fallback
	}
	return value
}

// Switch is on or off.
type Switch struct {
	Key, Label string
	Default    bool
	When       Condition
}

// Shown implements [Control].
func (c *Switch) Shown(s State) bool { return c.When.holds(s) }

// Get reports whether the switch is on.
func (c *Switch) Get(s State) bool { return stored(s, c.Key, c.Default) }

// Set turns the switch on or off.
func (c *Switch) Set(s State, on bool) State { return s.with(c.Key, on) }

func (c *Switch) key() string  { return c.Key }
func (c *Switch) initial() any { return c.Default }

func (c *Switch) accepts(value any) bool {
	_, ok := value.(bool)
	return ok
}

// Text is text that the user types.
type Text struct {
	Key, Label string
	Default    string
	MaxBytes   int
	// Document makes it text of many lines, which can also be pasted or opened from a file.
	Document bool
	// Code makes a document a typed model, which stands above the board with [Scene.Code].
	Code bool
	// Examples are the documents that come with the app. A reset keeps any other.
	Examples []string
	When     Condition
}

// Shown implements [Control].
func (c *Text) Shown(s State) bool { return c.When.holds(s) }

// Get returns the text.
func (c *Text) Get(s State) string { return stored(s, c.Key, c.Default) }

// Own reports whether the text is the user's, and not an example.
func (c *Text) Own(s State) bool { return c.Get(s) != "" && !slices.Contains(c.Examples, c.Get(s)) }

// Set replaces the text, which must have passed [Text.Check].
func (c *Text) Set(s State, text string) State { return s.with(c.Key, text) }

// Check says why the text cannot be taken, if it cannot.
func (c *Text) Check(text string) error {
	switch {
	case len(text) <= c.MaxBytes && utf8.ValidString(text):
		return nil
	case len(text) <= c.MaxBytes:
		return i18n.NewError("lab.text_invalid")
	case c.MaxBytes >= 1<<20:
		return i18n.NewError("lab.text_megabytes", "limit", c.MaxBytes>>20)
	}
	return i18n.NewError("lab.text_bytes", "limit", c.MaxBytes)
}

func (c *Text) key() string  { return c.Key }
func (c *Text) initial() any { return c.Default }

func (c *Text) accepts(value any) bool {
	text, ok := value.(string)
	return ok && c.Check(text) == nil
}

// Vector is a list of numbers that only gestures and buttons change.
type Vector struct {
	Key     string
	Default []float64
	// The length is at most MaxLength, and every number lies from Min to Max.
	MaxLength int
	Min, Max  float64
}

// Shown implements [Control].
func (c *Vector) Shown(State) bool { return false }

// Get returns the numbers, which must not be changed.
func (c *Vector) Get(s State) []float64 { return stored(s, c.Key, c.Default) }

// Set replaces the numbers with a copy of the given ones, kept within the limits.
func (c *Vector) Set(s State, values []float64) State {
	kept := make([]float64, min(len(values), c.MaxLength))
	for i := range kept {
		kept[i] = clamp(values[i], c.Min, c.Max)
	}
	return s.with(c.Key, kept)
}

func (c *Vector) key() string  { return c.Key }
func (c *Vector) initial() any { return append([]float64{}, c.Default...) }

func (c *Vector) accepts(value any) bool {
	values, ok := value.([]float64)
	outside := func(v float64) bool { return !(v >= c.Min && v <= c.Max) }
	return ok && len(values) <= c.MaxLength && !slices.ContainsFunc(values, outside)
}

func clamp(v, low, high float64) float64 {
	if math.IsNaN(v) {
		v = 0
	}
	return min(max(v, low), high)
}

// Button changes the state when pressed.
type Button struct {
	// Name identifies it in lessons, and so never changes.
	Name  string
	Label string
	// Do is the change. Without it, the button works only while the scene offers one
	// (see [Scene.Offer]), which suits a change that needs the computed fit.
	Do func(State) State
	// Opens, if set, is the ID of an experiment. The button then brings that into view, with this
	// one's table and the settings that the scene offers (see [Scene.OfferOpening]).
	Opens string
	// Glide moves the sliders to their new values gradually.
	Glide bool
	// Primary marks the button that matters most.
	Primary bool
	When    Condition
}

// Shown reports whether the button is in the pane.
func (b *Button) Shown(s State) bool { return b.When.holds(s) }

// Buttons is a row of buttons.
type Buttons []*Button

// Shown implements [Control].
func (row Buttons) Shown(s State) bool {
	return slices.ContainsFunc(row, func(b *Button) bool { return b.Shown(s) })
}

// NewSample returns the button that draws everything random anew.
func NewSample(when Condition) *Button {
	return &Button{Name: "new_sample", Label: "lab.new_sample", Do: State.Reseeded, When: when}
}
