package figure

// Role is what a mark stands for. The theme gives each role its colour.
type Role int

// The roles, which mean the same in every experiment.
const (
	Data   Role = iota // what was observed: neutral
	Guess              // the learner's own choice: amber
	Fit                // the best fit: blue
	Truth              // what generated simulated data: ink, and lines are dashed
	Second             // a further quantity to compare, such as held-out data: green
	Third              // and one more, such as a prior or a KL gap: violet
	Alert              // a miss or a failure: red
	Faint              // guides and context
	Ink                // text
	Paper              // the background
	firstClass
)

// Classes is the number of classes that have a colour and a shape of their own.
const Classes = 8

// Roles is the number of roles, the classes included.
const Roles = int(firstClass) + Classes

// Class returns the role of the class or component with the given index.
func Class(index int) Role { return firstClass + Role(index%Classes) }

// Style is how a mark is drawn. The zero value is a solid, opaque, neutral mark.
type Style struct {
	Role Role
	// Width of a line. Zero means that of an ordinary curve, 2.25.
	Width float64
	// Alpha is the opacity. Zero means opaque.
	Alpha  float64
	Dashed bool
}

// Solid returns the role's ordinary style.
func (r Role) Solid() Style { return Style{Role: r, Dashed: r == Truth} }

// Thin returns the role's style for guides and context.
func (r Role) Thin() Style { return Style{Role: r, Width: 1.1, Dashed: r == Truth} }

// Dashes returns the role's style for a thin dashed guide.
func (r Role) Dashes() Style { return Style{Role: r, Width: 1.25, Dashed: true} }

// Tint returns the role's style at the given opacity.
func (r Role) Tint(alpha float64) Style { return r.Solid().Fade(alpha) }

// Fade returns the style at the given opacity, where zero is invisible.
func (s Style) Fade(alpha float64) Style {
	s.Alpha = max(alpha, 1e-6)
	return s
}

// Shape is the outline of a marker.
type Shape int

// The shapes. Class i has Shape(i).
const (
	Circle Shape = iota
	Triangle
	Square
	Diamond
	Wedge
	Plus
	Cross
	Star
)

// Key is one entry of a legend.
type Key struct {
	Name   string
	Style  Style
	Swatch Swatch
	Shape  Shape
}

// Swatch is the kind of sample that a key shows.
type Swatch int

// The kinds of swatch.
const (
	LineSwatch Swatch = iota
	FillSwatch
	MarkerSwatch
	HollowSwatch
)

// LineKey names a curve.
func LineKey(name string, style Style) Key { return Key{Name: name, Style: style} }

// FillKey names bars or an area.
func FillKey(name string, style Style) Key { return Key{Name: name, Style: style, Swatch: FillSwatch} }

// MarkerKey names points.
func MarkerKey(name string, role Role, shape Shape) Key {
	return Key{Name: name, Style: Style{Role: role}, Swatch: MarkerSwatch, Shape: shape}
}

// ClassKeys names the points of each class.
func ClassKeys(names []string) []Key {
	keys := make([]Key, len(names))
	for i, name := range names {
		keys[i] = MarkerKey(name, Class(i), Shape(i%Classes))
	}
	return keys
}
