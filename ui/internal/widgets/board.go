package widgets

import (
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// Board shows a scene's figures, and turns the pointer and the arrow keys into gestures.
type Board struct {
	focusable
	// OnGesture gets each moment of a gesture, and OnReleased its end.
	OnGesture  func(figure.Gesture, lab.Pointer)
	OnReleased func()
	// OnAxes, if set, gets a figure's new ranges at each moment of zooming or panning.
	OnAxes func(figureName string, x, y [2]float64)
	// OnMenu, if set, is asked for a figure's menu at a position in the window.
	OnMenu func(figureName string, at fyne.Position)
	// OnRow, if set, is told which row of the data is under the pointer, or [figure.Head].
	OnRow func(row int)
	// WatchPointer, if set, is called while the board is drawn under the pointer. It arranges
	// for left to be called if the pointer leaves the window.
	WatchPointer func(left func())
	Picture      *Picture

	// given are the figures as they came, and figures are those on show.
	given, figures []figure.Figure
	// panels is the layout of figures, or nil until it is needed again.
	panels  []render.Panel
	failed  func(*lab.Fault)
	overlay render.Overlay
	// pressed is where a button went down, and pointer where the pointer is, if on the board.
	pressed, pointer *vg.Point
	drag             *drag
	pan              *pan
	// button is the one that is held down, if any.
	button desktop.MouseButton
	// mistaken says that the last release came as that of another button, as a Mac's Ctrl-click
	// does if Ctrl is released first. Until the next press, taps and drags are the toolkit's mistakes.
	mistaken bool
	// keyed counts which stop the keyboard is on, and keyedPoint which point, at a stop with points.
	keyed, keyedPoint int
	// lit is the row of the data whose points are ringed, or [figure.Head].
	lit int
	// behind says that the figures do not yet show the last gesture.
	behind bool
}

// NewBoard returns an empty board. A panic while drawing goes to failed.
func NewBoard(failed func(*lab.Fault)) *Board {
	b := &Board{failed: failed, lit: figure.Head}
	b.Picture = NewPicture(80, b.draw, failed)
	b.Picture.Needs = fyne.NewSize(500, 350)
	b.extend(b)
	return b
}

// Display shows figures. Current says that they answer the latest gesture.
func (b *Board) Display(figures []figure.Figure, current bool) {
	b.given = figures
	if d := b.drag; d != nil && d.target.Gesture != "" && d.target.Panel < len(figures) {
		// The axes under the pointer hold still, whatever the experiment would like.
		figures = slices.Clone(figures)
		f := &figures[d.target.Panel]
		if !sameRange(f.X, d.panel.X) || !sameRange(f.Y, d.panel.Y) {
			f.X, f.Y, f.Backdrop = d.panel.X, d.panel.Y, d.panel.Figure.Backdrop
		}
	}
	b.figures, b.panels, b.behind = figures, nil, !current
	b.Picture.Refresh()
}

func sameRange(a, b figure.Axis) bool { return a.Min == b.Min && a.Max == b.Max }

// Clear empties the board and forgets any gesture under way.
func (b *Board) Clear() {
	b.drag, b.pan, b.pressed, b.overlay = nil, nil, nil, render.Overlay{}
	b.keyed, b.keyedPoint = 0, 0
	b.lit = figure.Head
	b.Display(nil, true)
}

// Light rings the points of a row of the data, or none for [figure.Head].
func (b *Board) Light(row int) {
	if row != b.lit {
		b.lit = row
		b.Picture.Refresh()
	}
}

// reportRow says which row of the data is under the pointer.
func (b *Board) reportRow() {
	if b.OnRow == nil {
		return
	}
	row := figure.Head
	if b.pointer != nil {
		row = render.RowAt(b.Panels(), *b.pointer)
	}
	b.OnRow(row)
}

// Figures returns the figures on show.
func (b *Board) Figures() []figure.Figure { return b.figures }

// Panels returns the figures in their places.
func (b *Board) Panels() []render.Panel {
	if b.panels == nil {
		zoom := float64(b.Picture.Zoom())
		width, height := int(b.Size().Width+0.5), int(b.Size().Height+0.5)
		b.panels = render.LayOut(b.figures, render.Viewport{Width: width, Height: height, Scale: zoom})
	}
	return b.panels
}

// point turns a position in the widget into one on the board, whose origin is at the bottom.
func (b *Board) point(at fyne.Position) vg.Point {
	zoom := b.Picture.Zoom()
	return vg.Point{X: vg.Length(at.X / zoom), Y: vg.Length((b.Size().Height - at.Y) / zoom)}
}

// Locate returns the position in the widget of a point of a figure's data.
func (b *Board) Locate(panel int, x, y float64) fyne.Position {
	at, zoom := b.Panels()[panel].Position(x, y), b.Picture.Zoom()
	return fyne.NewPos(zoom*float32(at.X), b.Size().Height-zoom*float32(at.Y))
}

// CreateRenderer implements [fyne.Widget].
func (b *Board) CreateRenderer() fyne.WidgetRenderer {
	ring := canvas.NewRectangle(color.Transparent)
	ring.StrokeColor, ring.StrokeWidth, ring.CornerRadius = theme.Color(theme.ColorNameFocus), Zoomed(2), Zoomed(6)
	return &painted{
		objects: []fyne.CanvasObject{b.Picture.Raster, ring},
		least:   b.Picture.MinSize,
		paint: func(size fyne.Size) {
			b.panels, ring.Hidden = nil, !b.focused
			b.Picture.Resize(size)
			ring.Resize(size)
		},
	}
}

func (b *Board) draw(screen *render.Screen, view render.Viewport) *image.RGBA {
	overlay := render.Overlay{FirstRow: b.overlay.FirstRow, Lit: b.lit != figure.Head, LitRow: b.lit}
	switch {
	case b.drag != nil:
		overlay.Active, overlay.Held = b.drag.marker(b.figures, b.behind)
	case b.pan != nil:
	case b.pointer != nil:
		if b.OnMenu != nil {
			overlay.Pointer = b.pointer
		}
		overlay.Active, _ = render.Hit(b.Panels(), *b.pointer)
		overlay.Tip, overlay.TipAt = overlay.Active.Name, *b.pointer
	}
	if b.focused && b.drag == nil && overlay.Active.Gesture == "" {
		if target, ok := b.keyedTarget(); ok {
			overlay.Active, overlay.Tip = target, target.Name
			overlay.TipAt, _ = b.Panels()[target.Panel].HandlePosition(target.Handle)
		}
	}
	if b.pointer != nil && b.WatchPointer != nil {
		b.WatchPointer(b.MouseOut)
	}
	b.overlay = overlay
	drawn := screen.DrawBoard(b.figures, view, overlay)
	b.panels = screen.Panels()
	return drawn
}

// brushRadius is the reach of the brush and the eraser, in points.
const brushRadius = 11

// send reports a gesture at a position. A handle keeps the coordinate in which it cannot move.
func (b *Board) send(panel *render.Panel, handle figure.Handle, at vg.Point) {
	x, y := panel.Value(at)
	size := panel.Plot.Size()
	unitX := panel.X.At(panel.X.Share(x)+1/float64(size.X)) - x
	unitY := panel.Y.At(panel.Y.Share(y)+1/float64(size.Y)) - y
	p := lab.Pointer{
		X: panel.X.Clamp(figure.Tidy(x, unitX)), Y: panel.Y.Clamp(figure.Tidy(y, unitY)),
		Index: handle.Index, ReachX: brushRadius * unitX, ReachY: brushRadius * unitY,
	}
	switch handle.Moves {
	case figure.AlongX:
		p.Y = handle.Y
	case figure.AlongY:
		p.X = handle.X
	}
	b.behind = true
	b.OnGesture(handle.Gesture, p)
	b.Picture.Refresh()
}
