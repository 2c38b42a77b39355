package figure

// Layer is one of the kinds of mark in this file. Layers are drawn in order, and
// clipped to the plot.
type Layer interface{ layer() }

// Line joins points.
type Line struct {
	X, Y  []float64
	Style Style
}

// Area fills the space between a curve and either the curve Low or the level Base.
type Area struct {
	X, Y  []float64
	Low   []float64
	Base  float64
	Style Style
}

// Polygon fills a closed outline.
type Polygon struct {
	X, Y  []float64
	Style Style
}

// Bars stand on the level Base, centred on X.
type Bars struct {
	X, Y        []float64
	Width, Base float64
	Style       Style
}

// Box fills a rectangle.
type Box struct {
	X0, Y0, X1, Y1 float64
	Style          Style
}

// Segments are separate straight lines.
type Segments struct {
	X0, Y0, X1, Y1 []float64
	Style          Style
}

// Squares have the vertical side from (X, Y0) to (X, Y1), and look square whatever the axes.
type Squares struct {
	X, Y0, Y1 []float64
	Style     Style
}

// Arrow points from (X0, Y0) to (X1, Y1). Bend bows it to its left by that share of its length.
type Arrow struct {
	X0, Y0, X1, Y1 float64
	Bend           float64
	Style          Style
}

// VerticalRule crosses the plot at X.
type VerticalRule struct {
	X     float64
	Style Style
}

// HorizontalRule crosses the plot at Y.
type HorizontalRule struct {
	Y     float64
	Style Style
}

// Bridge runs at the height Y from X to the edge of the figure's cell, where the
// bridge of a neighbour with the same vertical axis meets it.
type Bridge struct {
	X, Y     float64
	Leftward bool
	Style    Style
}

// Points are markers.
type Points struct {
	X, Y   []float64
	Style  Style
	Shape  Shape
	Hollow bool
	// Radius is that of every marker, unless Radii gives each its own.
	// Zero picks one to suit the number of points.
	Radius float64
	Radii  []float64
	// Class gives each point the colour and shape of its class.
	Class []int
	// Shares, with the same number of values for each point in turn, mixes the classes'
	// colours and takes the shape of the largest. What they lack of 1 is the style's colour.
	Shares []float64
	// Drag names the gesture that moves a point, and gets its index.
	Drag Gesture
	// Row, if the points are rows of the data, gives the row of the point with the given index.
	Row func(index int) int
	// Hover describes the point with the given index.
	Hover func(index int) string
}

// Label is text at a position. It is nudged to stay inside the plot.
type Label struct {
	X, Y float64
	Text string
	Role Role
	// Side is where the text stands from its position, and Gap how far (zero means 6).
	Side Side
	Gap  float64
	Bold bool
}

// Side is a direction from a position.
type Side struct{ X, Y int }

// The sides of a label.
var (
	Centred    = Side{}
	Above      = Side{0, 1}
	Below      = Side{0, -1}
	Left       = Side{-1, 0}
	Right      = Side{1, 0}
	AboveLeft  = Side{-1, 1}
	AboveRight = Side{1, 1}
	BelowLeft  = Side{-1, -1}
	BelowRight = Side{1, -1}
)

// Surface colours a grid's values on an even scale from Low to High.
type Surface struct {
	Grid
	Low, High float64
}

// Contours are the level lines of a grid's values.
type Contours struct {
	Grid
	Levels []float64
	Style  Style
}

// ClassMap tints a grid whose nodes each hold one share for every class.
type ClassMap struct {
	Grid
	// Roles replaces the classes' colours.
	Roles []Role
	// Alpha is the strength of the tint. Zero means a pale one, to put points on.
	Alpha float64
}

func (Line) layer()           {}
func (Area) layer()           {}
func (Polygon) layer()        {}
func (Bars) layer()           {}
func (Box) layer()            {}
func (Segments) layer()       {}
func (Squares) layer()        {}
func (Arrow) layer()          {}
func (VerticalRule) layer()   {}
func (HorizontalRule) layer() {}
func (Bridge) layer()         {}
func (Points) layer()         {}
func (Label) layer()          {}
func (Surface) layer()        {}
func (Contours) layer()       {}
func (ClassMap) layer()       {}

// Add appends layers to the figure.
func (f *Figure) Add(layers ...Layer) { f.Layers = append(f.Layers, layers...) }

// AddIf appends layers if they are shown.
func (f *Figure) AddIf(shown bool, layers ...Layer) {
	if shown {
		f.Add(layers...)
	}
}

// AddKeyIf appends keys to the legend if their marks are shown.
func (f *Figure) AddKeyIf(shown bool, keys ...Key) {
	if shown {
		f.Legend = append(f.Legend, keys...)
	}
}
