package widgets

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// drag is a gesture under way with a button held down.
type drag struct {
	target render.Target
	// panel is the figure as it was at the start.
	panel render.Panel
	// stroke tells painting on the background from moving a handle.
	stroke bool
	// grip leads from the pointer to the handle's centre, so that the handle does not jump.
	grip vg.Point
	// at is where the gesture was last reported.
	at vg.Point
}

// marker returns the handle to highlight, and where to draw it if the figures cannot say.
func (d *drag) marker(figures []figure.Figure, behind bool) (render.Target, *vg.Point) {
	if d.stroke || d.target.Panel >= len(figures) {
		return render.Target{}, nil
	}
	target, handles := d.target, figures[d.target.Panel].Handles
	i := slices.IndexFunc(handles, func(h figure.Handle) bool { return target.Is(target.Panel, h) })
	if i >= 0 {
		target.Handle = handles[i]
		if !behind {
			return target, nil
		}
	}
	held := d.panel.Position(d.panel.Value(d.at))
	own, _ := d.panel.HandlePosition(target.Handle)
	switch target.Moves {
	case figure.AlongX:
		held.Y = own.Y
	case figure.AlongY:
		held.X = own.X
	}
	return target, &held
}

func (b *Board) hit(at vg.Point) (target render.Target, found bool) {
	if fault := lab.Contain(func() { target, found = render.Hit(b.Panels(), at) }); fault != nil {
		b.failed(fault)
	}
	return target, found
}

// begin starts a drag of whatever is at the position, or else a stroke.
func (b *Board) begin(at vg.Point, erase bool) {
	target, found := b.hit(at)
	b.drag = &drag{stroke: true, at: at}
	if !found {
		return
	}
	d := b.drag
	d.target, d.panel = target, b.Panels()[target.Panel]
	switch {
	case erase:
		d.target.Handle = figure.Handle{Gesture: d.panel.Figure.Erase}
	case target.Gesture == "":
		d.target.Handle = figure.Handle{Gesture: d.panel.Figure.Paint}
	default:
		centre, _ := d.panel.HandlePosition(target.Handle)
		d.stroke, d.grip = false, centre.Sub(at)
	}
	if d.stroke && d.target.Gesture != "" {
		b.send(&d.panel, d.target.Handle, at)
	}
}

// paintSpacing is the distance between the points of a painted stroke.
const paintSpacing = 8

func (b *Board) proceed(at vg.Point) {
	d := b.drag
	moved := at.Sub(d.at)
	if d.target.Gesture == "" || d.target.Gesture == lab.Paint && math.Sqrt(float64(moved.Dot(moved))) < paintSpacing {
		return
	}
	d.at = at.Add(d.grip)
	b.send(&d.panel, d.target.Handle, d.at)
}

// MouseDown implements [desktop.Mouseable]. The secondary button erases, and the middle one pans.
func (b *Board) MouseDown(event *desktop.MouseEvent) {
	at := b.point(event.Position)
	b.pressed, b.button, b.mistaken = &at, event.Button, false
	if event.Button == desktop.MouseButtonSecondary && b.drag == nil {
		b.begin(at, true)
	}
	target, _ := b.hit(at)
	shifted := event.Button == desktop.MouseButtonPrimary && event.Modifier&fyne.KeyModifierShift != 0
	if b.drag == nil && (event.Button == desktop.MouseButtonTertiary || shifted && target.Gesture == "") {
		b.beginPan(at)
	}
}

// MouseUp implements [desktop.Mouseable].
func (b *Board) MouseUp(event *desktop.MouseEvent) {
	b.mistaken = b.button != 0 && event.Button != b.button
	b.pressed, b.button = nil, 0
	if b.mistaken || event.Button == desktop.MouseButtonSecondary || b.pan != nil {
		b.DragEnd()
	}
}

// Dragged implements [fyne.Draggable].
func (b *Board) Dragged(event *fyne.DragEvent) {
	if b.mistaken {
		return
	}
	if b.pan != nil {
		b.proceedPan(b.point(event.Position))
		return
	}
	if b.drag == nil {
		start := b.point(event.Position.Subtract(event.Dragged))
		if b.pressed != nil {
			start = *b.pressed
		}
		b.begin(start, false)
	}
	b.proceed(b.point(event.Position))
}

// DragEnd implements [fyne.Draggable].
func (b *Board) DragEnd() {
	if b.pan != nil {
		b.pan = nil
		b.OnReleased()
	}
	if b.drag != nil {
		b.drag, b.pressed, b.pointer = nil, nil, nil
		b.Display(b.given, !b.behind)
		b.OnReleased()
	}
}

// Tapped implements [fyne.Tappable].
func (b *Board) Tapped(event *fyne.PointEvent) {
	at := b.point(event.Position)
	if panel := b.panelAt(at); panel != nil && panel.OnMenuButton(at) && b.OnMenu != nil {
		b.OnMenu(panel.Figure.Name, event.AbsolutePosition)
		return
	}
	target, found := b.hit(at)
	if b.mistaken || !found || target.Gesture != "" {
		return
	}
	panel := b.Panels()[target.Panel]
	tap := figure.Handle{Gesture: panel.Figure.Tap}
	if panel.Figure.Table != nil {
		tap.Index, found = panel.RowAt(at, b.overlay.FirstRow)
	}
	if found && tap.Gesture != "" {
		b.send(&panel, tap, at)
		b.OnReleased()
	}
}

// MouseIn implements [desktop.Hoverable].
func (b *Board) MouseIn(event *desktop.MouseEvent) { b.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable].
func (b *Board) MouseMoved(event *desktop.MouseEvent) {
	at := b.point(event.Position)
	b.pointer = &at
	if b.pan != nil {
		b.proceedPan(at)
	}
	if b.drag != nil && event.Button == desktop.MouseButtonSecondary {
		b.proceed(at)
	}
	b.reportRow()
	b.Picture.Refresh()
}

// MouseOut implements [desktop.Hoverable]. It ends an erasing stroke, whose release would not be reported.
func (b *Board) MouseOut() {
	if b.drag != nil && b.drag.target.Gesture == lab.Erase || b.button == desktop.MouseButtonTertiary {
		b.DragEnd()
	}
	b.pointer = nil
	b.reportRow()
	b.Picture.Refresh()
}

// Cursor implements [desktop.Cursorable].
func (b *Board) Cursor() desktop.Cursor {
	switch active := b.overlay.Active; {
	case active.Gesture == "" && b.overlay.Tip != "":
		return desktop.CrosshairCursor
	case active.Gesture == "":
		return desktop.DefaultCursor
	case active.Moves == figure.AlongX:
		return desktop.HResizeCursor
	case active.Moves == figure.AlongY:
		return desktop.VResizeCursor
	}
	return desktop.PointerCursor
}

// Scrolled implements [fyne.Scrollable]. With Ctrl it zooms a plot, and else it scrolls a table.
func (b *Board) Scrolled(event *fyne.ScrollEvent) {
	if isHeld(fyne.KeyModifierShortcutDefault) {
		b.Zoom(event.Position, wheelFactor(event.Scrolled.DY))
		return
	}
	b.scroll(-int(math.Copysign(math.Ceil(math.Abs(float64(event.Scrolled.DY))/12), float64(event.Scrolled.DY))))
}

func (b *Board) scroll(rows int) {
	for i := range b.Panels() {
		if panel := &b.Panels()[i]; panel.Figure.Table != nil {
			b.overlay.FirstRow = panel.FirstRow(panel.FirstRow(b.overlay.FirstRow) + rows)
			b.Picture.Refresh()
			return
		}
	}
}
