package lab

import (
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// The controls here offer what is known only from the data or from a fit: columns, parameters.
// They come from a [Derived] or a [FromScene], and keep no value of their own. Their functions
// change one that is declared, such as [Names]. Their options are text as shown, not keys.

// FromScene is the place, and the name, of the controls that a scene gives with [Scene.Place].
type FromScene string

// Shown implements [Control].
func (FromScene) Shown(State) bool { return true }

// List picks one of its options.
type List struct {
	// Name identifies it in lessons.
	Name, Label string
	Options     []string
	// Index is that of the chosen option, or −1.
	Index int
	Pick  func(s State, index int) State
}

// Shown implements [Control].
func (*List) Shown(State) bool { return true }

// Ticks picks any of its options.
type Ticks struct {
	Name, Label string
	Options     []string
	On          []bool
	Toggle      func(s State, index int) State
}

// Shown implements [Control].
func (*Ticks) Shown(State) bool { return true }

// Dial is the slider of a model's parameter, with a pin that holds the parameter at its value.
type Dial struct {
	Name  string
	Value float64
	// Low and High are the ends of the track, and Least and Most the limits of what can be typed.
	Low, High, Least, Most float64
	Pinned                 bool
	Set                    func(s State, value float64) State
	TogglePin              func(State) State
}

// Shown implements [Control].
func (*Dial) Shown(State) bool { return true }

// Position returns where the value lies on the track, from 0 to 1.
func (d *Dial) Position() float64 { return clamp((d.Value-d.Low)/(d.High-d.Low), 0, 1) }

// Move returns the state with the thumb at a position from 0 to 1, on a round value.
func (d *Dial) Move(s State, share float64) State {
	value := figure.Tidy(figure.Between(d.Low, d.High, clamp(share, 0, 1)), (d.High-d.Low)/200)
	return d.Set(s, clamp(value, d.Least, d.Most))
}

// Format writes the value for its box.
func (d *Dial) Format() string { return new(Slider).format(d.Value) }

// Enter returns the state with a typed value, or says why the text is not one.
func (d *Dial) Enter(s State, text string) (State, error) {
	value, err := readNumber(text)
	switch {
	case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		return s, i18n.NewError("lab.not_a_number", "text", text, "name", d.Name)
	case value < d.Least || value > d.Most:
		return s, i18n.NewError("lab.out_of_range", "text", text, "name", d.Name,
			"low", i18n.Short(d.Least), "high", i18n.Short(d.Most))
	}
	return d.Set(s, value), nil
}

// Names is a list of names, of columns for example, that only other controls change.
// A file or a lesson gives it as text with a name on each line.
type Names struct {
	Key     string
	Default []string
}

// Shown implements [Control].
func (*Names) Shown(State) bool { return false }

// Get returns the names.
func (c *Names) Get(s State) []string {
	text := stored(s, c.Key, c.initial().(string))
	if text == "" {
		return nil
	}
	names := strings.Split(text, "\n")
	for i, name := range names {
		names[i] = strings.ReplaceAll(name, innerBreak, "\n")
	}
	return names
}

// innerBreak stands for a line break within a name, which a spreadsheet's header can have.
const innerBreak = "\u2028"

// First returns the first name, or nothing.
func (c *Names) First(s State) string {
	if names := c.Get(s); len(names) > 0 {
		return names[0]
	}
	return ""
}

// Set replaces the names.
func (c *Names) Set(s State, names ...string) State {
	lines := slices.Clone(names)
	for i, name := range lines {
		lines[i] = strings.ReplaceAll(name, "\n", innerBreak)
	}
	return s.with(c.Key, strings.Join(lines, "\n"))
}

// Toggle adds a name at the end, or takes it out if it is there.
func (c *Names) Toggle(s State, name string) State {
	names := c.Get(s)
	if i := slices.Index(names, name); i >= 0 {
		return c.Set(s, slices.Delete(names, i, i+1)...)
	}
	return c.Set(s, append(names, name)...)
}

func (c *Names) key() string  { return c.Key }
func (c *Names) initial() any { return strings.Join(c.Default, "\n") }

func (c *Names) accepts(value any) bool {
	const most = 1 << 20
	text, ok := value.(string)
	return ok && len(text) <= most
}
