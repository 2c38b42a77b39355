// Package figure describes plots as data: axes, layers, colour roles and handles.
// It knows nothing of pixels, fonts or themes.
//
// Positions are in the data's units. Widths, radii and offsets are in points, which
// are screen units at normal zoom. A NaN coordinate leaves a gap and an infinite one
// runs off the plot, so a layer may hold values just as they were computed.
package figure

// Figure is one panel of a board: a plot, a table or a passage of text.
type Figure struct {
	// Name is the one that the experiment declares for it.
	Name  string
	Cell  Cell
	Title string
	// Hint says in one line what the pointer can do here.
	Hint string

	X, Y Axis
	// EqualUnits gives a unit of X the same length as a unit of Y.
	EqualUnits bool
	// Legend stands above the plot, where it covers nothing.
	Legend []Key
	// Backdrop lies under the layers.
	Backdrop *Backdrop
	Layers   []Layer
	Handles  []Handle
	// Message is written across the middle, to say why there is little to see.
	Message string

	// Outdated veils the figure, which is no longer true.
	Outdated bool

	// Table or Prose, if set, takes the place of the plot.
	Table *Table
	Prose string

	// Tap, Paint and Erase name the gestures for a click on the plot, a stroke across
	// it and a stroke with the secondary button. Tap on a table gets the row as its index.
	Tap, Paint, Erase Gesture
	// Hover describes a position. By default a chart shows the nearest curve's value,
	// and a plot with Erase or EqualUnits shows the coordinates.
	Hover func(x, y float64) string
}

// Faded returns the figure as outdated, with nothing to drag or to read on hover.
func (f Figure) Faded() Figure {
	f.Outdated, f.Hint, f.Handles, f.Tap, f.Paint, f.Erase = true, "", nil, "", "", ""
	return f
}

// HasScale reports whether the figure is a plot with a numbered axis.
func (f *Figure) HasScale() bool {
	return f.Table == nil && f.Prose == "" && (f.X.HasScale() || f.Y.HasScale())
}

// Gesture names something that the pointer can do. The experiment gives it a meaning.
type Gesture string

// Cell is a figure's place, in fractions of the board from its top left corner.
// Figures with the same Top and Bottom get plots of the same height, and those
// with the same Left and Right get plots of the same width.
type Cell struct {
	Left, Top, Right, Bottom float64
}

// Column returns the cell of full height between two fractions of the width.
func Column(left, right float64) Cell { return Cell{Left: left, Right: right, Bottom: 1} }

// Rows returns the part of the cell's column between two fractions of the height.
func (c Cell) Rows(top, bottom float64) Cell {
	c.Top, c.Bottom = top, bottom
	return c
}

// Backdrop holds layers that are costly to draw and seldom change. The screen keeps
// their pixels for as long as it is given the same pointer and axes.
type Backdrop struct {
	Layers []Layer
}

// Handle is a point that can be dragged, or moved with the arrow keys.
type Handle struct {
	Gesture Gesture
	// Index tells apart the handles of one gesture.
	Index int
	X, Y  float64
	Role  Role
	Moves Freedom
	// Name is shown on hover and on keyboard focus.
	Name string
	// Step is the least distance that an arrow key moves the handle, for whole numbers.
	Step float64
}

// Freedom says in which directions a handle moves.
type Freedom int

// The freedoms of a handle.
const (
	Freely Freedom = iota
	AlongX
	AlongY
)

// Table is a grid of text that scrolls. Cell is only asked for the rows in view.
type Table struct {
	Header []string
	Rows   int
	Cell   func(row, column int) string
	// Footer stays in view under the rows, for totals.
	Footer []string
	// Marked, if set, picks rows to highlight.
	Marked func(row int) bool
}

// Readout is one of the large numbers under the board.
type Readout struct {
	// Name is the one that the experiment declares for it.
	Name         string
	Label, Value string
	Role         Role
	// Wide makes room for a value as long as an interval.
	Wide bool
}

// Notice is the sentence under the board that says what the picture shows.
type Notice struct {
	Text string
	// Warning marks a result that does not exist or should not be trusted.
	Warning bool
}

// LinkMark stands before and after words of a passage that can be clicked.
const LinkMark = "\x01"

// FormulaMark stands in a passage for the next of its formulas.
const FormulaMark = "\x02"
