package lab

import (
	"math"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Slider is a number, set on a track or typed exactly.
type Slider struct {
	Key, Label string
	// Min and Max are the limits of the value, and the ends of the track unless there is a Span.
	Min, Max, Default float64
	Scale             Scale
	// Whole keeps the value a whole number.
	Whole bool
	// Off adds the value 0, shown as "off", at the left end of a track with a Log scale.
	Off bool
	// Role colours the slider like the marks that it moves.
	Role figure.Role
	// Span gives the ends of the track where they depend on the data or on other values.
	// A typed value may lie beyond them, unless Strict is set.
	Span   func(State) (low, high float64)
	Strict bool
	// Slide, if set, adjusts the state after a move on the track, though not after typing.
	Slide func(before, after State) State
	When  Condition
}

// Scale is how values are spread along a track.
type Scale int

// The scales of a slider.
const (
	Linear Scale = iota
	// Log spreads positive values by their logarithms.
	Log
	// Count is linear near its start and logarithmic beyond, so that small counts are easy to hit.
	Count
	// Angle moves the angle of a slope evenly. The track's ends must be opposites.
	Angle
)

// Huge is the limit of a value in the data's own units, which has no natural one.
const Huge = 1e150

const (
	countKnee = 5    // where a Count scale turns from linear to logarithmic
	steepest  = 1.4  // the angle, in radians, at the end of an Angle scale
	offShare  = 0.06 // the part of a track that stands for "off"
)

// Shown implements [Control].
func (c *Slider) Shown(s State) bool { return c.When.holds(s) }

// WithSpan returns a slider of the same value with another Span. That and [Slider.WithSlide] let
// two sliders depend on each other, which their own declarations cannot.
func (c Slider) WithSpan(span func(State) (low, high float64)) *Slider {
	c.Span = span
	return &c
}

// WithSlide returns a slider of the same value with another Slide.
func (c Slider) WithSlide(slide func(before, after State) State) *Slider {
	c.Slide = slide
	return &c
}

// Get returns the value.
func (c *Slider) Get(s State) float64 { return stored(s, c.Key, c.Default) }

// Int returns the value of a whole slider.
func (c *Slider) Int(s State) int { return int(c.Get(s)) }

// Set returns the state with the nearest allowed value.
func (c *Slider) Set(s State, v float64) State {
	if c.Whole {
		v = math.Round(v)
	}
	if !c.Off || v != 0 {
		low, high := c.Limits(s)
		v = clamp(v, low, high)
	}
	return s.with(c.Key, v+0) // adding 0 turns −0 into 0
}

// Limits returns the least and the greatest value allowed, "off" aside.
func (c *Slider) Limits(s State) (low, high float64) {
	if c.Strict {
		return c.ends(s)
	}
	return c.Min, c.Max
}

func (c *Slider) withinLimits(s State) bool {
	low, high := c.Limits(s)
	v := c.Get(s)
	return v >= low && v <= high || c.Off && v == 0
}

func (c *Slider) ends(s State) (low, high float64) {
	if c.Span == nil {
		return c.Min, c.Max
	}
	low, high = c.Span(s)
	return clamp(low, c.Min, c.Max), clamp(high, c.Min, c.Max)
}

// Position returns where the value lies on the track, from 0 to 1.
func (c *Slider) Position(s State) float64 {
	low, high := c.ends(s)
	v := c.Get(s)
	share := (v - low) / (high - low)
	switch c.Scale {
	case Log:
		share = math.Log(v/low) / math.Log(high/low)
		if c.Off {
			share = offShare + (1-offShare)*share
		}
	case Count:
		share = math.Log1p((v-low)/countKnee) / math.Log1p((high-low)/countKnee)
	case Angle:
		share = 0.5 + math.Atan(v/high*math.Tan(steepest))/(2*steepest)
	}
	return clamp(share, 0, 1)
}

// exactAt is the inverse of Position.
func (c *Slider) exactAt(s State, share float64) float64 {
	low, high := c.ends(s)
	switch c.Scale {
	case Log:
		if c.Off {
			share = max(share-offShare, 0) / (1 - offShare)
		}
		return low * math.Pow(high/low, share)
	case Count:
		return low + countKnee*math.Expm1(share*math.Log1p((high-low)/countKnee))
	case Angle:
		return high * math.Tan((2*share-1)*steepest) / math.Tan(steepest)
	}
	return figure.Between(low, high, share)
}

// Move returns the state with the thumb at a position from 0 to 1, on a round value.
func (c *Slider) Move(s State, share float64) State {
	low, high := c.ends(s)
	v := c.exactAt(s, share)
	switch {
	case c.Off && share < offShare/2:
		v = 0
	case share <= 0:
		v = low
	case share >= 1:
		v = high
	default:
		// A hundredth of the track, with a little slack against rounding.
		v = clamp(figure.Tidy(v, 1.001*(c.exactAt(s, share+0.005)-c.exactAt(s, share-0.005))), low, high)
	}
	return c.slid(s, v)
}

// Nudge returns the state after a press of an arrow key (±1) or a page key (±10).
func (c *Slider) Nudge(s State, presses int) State {
	if c.Whole && (presses*presses == 1 || c.Scale == Linear && c.Max-c.Min <= 100) {
		return c.slid(s, c.Get(s)+float64(presses))
	}
	// Rounding may undo a small move, so move on until the value changes.
	for share := c.Position(s); ; {
		share += float64(presses) / 100
		moved := c.Move(s, share)
		if c.Get(moved) != c.Get(s) || share <= 0 || share >= 1 {
			return moved
		}
	}
}

func (c *Slider) slid(s State, v float64) State {
	if c.Slide == nil {
		return c.Set(s, v)
	}
	return c.Slide(s, c.Set(s, v))
}

// Format writes the value for its box, to six significant digits.
func (c *Slider) Format(s State, lang i18n.Language) string {
	if c.Off && c.Get(s) == 0 {
		return lang.Say("lab.off")
	}
	return c.format(c.Get(s))
}

func (c *Slider) format(v float64) string {
	if c.Whole {
		return strconv.Itoa(int(v))
	}
	// Five digits where a sign and a point, or an exponent, must fit in the box too.
	text := strconv.FormatFloat(v, 'g', 6, 64)
	for digits := 5; len(text) > 8 && digits >= 3; digits-- {
		text = strconv.FormatFloat(v, 'g', digits, 64)
	}
	return text
}

// Enter returns the state with a typed value, or says why the text is not one.
func (c *Slider) Enter(s State, text string, lang i18n.Language) (State, error) {
	text = strings.TrimSpace(text)
	if c.Off && strings.EqualFold(text, lang.Say("lab.off")) {
		return c.Set(s, 0), nil
	}
	v, err := readNumber(text)
	// A comma is a thousands separator only where it cannot be a decimal mark.
	whole, notWhole := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
	if notWhole == nil && c.Whole && i18n.Count(whole) == text {
		v, err = float64(whole), nil
	}
	low, high := c.Limits(s)
	switch {
	case err != nil || math.IsNaN(v):
		return s, i18n.NewError("lab.not_a_number", "text", text, "name", lang.Say(c.Label))
	case c.Whole && v != math.Round(v):
		return s, i18n.NewError("lab.not_whole", "text", text, "name", lang.Say(c.Label))
	case (v < low || v > high) && (!c.Off || v != 0):
		return s, i18n.NewError("lab.out_of_range", "text", text, "name", lang.Say(c.Label),
			"low", c.format(low), "high", c.format(high))
	}
	return c.Set(s, v), nil
}

func readNumber(text string) (float64, error) {
	return strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), "−", "-"), 64)
}

func (c *Slider) key() string  { return c.Key }
func (c *Slider) initial() any { return c.Default }

func (c *Slider) accepts(value any) bool {
	v, ok := value.(float64)
	return ok && (v >= c.Min && v <= c.Max || c.Off && v == 0) && (!c.Whole || v == math.Round(v))
}
