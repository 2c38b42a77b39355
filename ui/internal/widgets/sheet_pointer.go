package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// sheetDrag is what a drag that began at the last press does.
type sheetDrag struct {
	// gearX or gearY is that of the scroll bar that is held.
	gearX, gearY float64
	// from is the cell or the head where a selection began.
	from      figure.Place
	selecting bool
}

// MouseDown implements [desktop.Mouseable].
func (s *Sheet) MouseDown(event *desktop.MouseEvent) {
	s.focus(s) // which ends the typing of a cell
	x, y := s.point(event.Position)
	s.drag = sheetDrag{}
	if s.empty() || s.pressBar(x, y) {
		return
	}
	at, within := s.layout.PlaceAt(x, y)
	block, selected := s.Selection()
	switch {
	case !within:
	case event.Button == desktop.MouseButtonSecondary && selected && s.covers(block, at):
	case event.Modifier&fyne.KeyModifierShift != 0 && selected:
		s.drag = sheetDrag{from: block.From, selecting: true}
		s.setSelection(figure.Block{From: block.From, To: s.whole(at).To})
	default:
		s.drag = sheetDrag{from: at, selecting: true}
		s.setSelection(s.whole(at))
	}
}

// whole returns the block of a cell, or all the cells under a head.
func (s *Sheet) whole(at figure.Place) figure.Block {
	block := figure.Block{From: at, To: at}
	if at.Row == figure.Head {
		block.From.Row, block.To.Row = 0, s.shown.Rows-1
	}
	if at.Column == figure.Head {
		block.From.Column, block.To.Column = 0, len(s.shown.Columns)-1
	}
	return block
}

func (s *Sheet) covers(block figure.Block, at figure.Place) bool {
	under := s.whole(at)
	return block.HasRow(under.From.Row) && block.HasRow(under.To.Row) &&
		block.HasColumn(under.From.Column) && block.HasColumn(under.To.Column)
}

// pressBar takes hold of the scroll bar at a position, if there is one. Its thumb comes to the pointer.
func (s *Sheet) pressBar(x, y float64) bool {
	under, beside := s.layout.Bars()
	thumb := under.Thumb
	switch {
	case under.Track.Contains(x, y):
		s.drag.gearX = under.Gear
	case beside.Track.Contains(x, y):
		s.drag.gearY, thumb = beside.Gear, beside.Thumb
	default:
		return false
	}
	if !thumb.Contains(x, y) {
		s.scroll((x-thumb.X-thumb.Width/2)*s.drag.gearX, (y-thumb.Y-thumb.Height/2)*s.drag.gearY)
	}
	return true
}

func (s *Sheet) scroll(right, down float64) {
	s.layout.ScrollBy(right, down)
	s.Picture.Refresh()
}

// MouseUp implements [desktop.Mouseable].
func (s *Sheet) MouseUp(*desktop.MouseEvent) {}

// Dragged implements [fyne.Draggable].
func (s *Sheet) Dragged(event *fyne.DragEvent) {
	if !s.drag.selecting {
		dx, dy := s.point(fyne.NewPos(event.Dragged.DX, event.Dragged.DY))
		s.scroll(dx*s.drag.gearX, dy*s.drag.gearY)
		return
	}
	to := s.layout.NearestCell(s.point(event.Position))
	if s.drag.from.Row == figure.Head {
		to.Row = figure.Head
	}
	if s.drag.from.Column == figure.Head {
		to.Column = figure.Head
	}
	s.setSelection(figure.Block{From: s.whole(s.drag.from).From, To: s.whole(to).To})
	s.reveal(to)
}

// DragEnd implements [fyne.Draggable].
func (s *Sheet) DragEnd() { s.drag = sheetDrag{} }

// DoubleTapped implements [fyne.DoubleTappable].
func (s *Sheet) DoubleTapped(event *fyne.PointEvent) {
	at, within := s.layout.PlaceAt(s.point(event.Position))
	if within && s.drag.selecting && at.Column != figure.Head {
		s.Edit(at)
	}
}

// Tapped implements [fyne.Tappable]. The head of the spare column needs only one click.
func (s *Sheet) Tapped(event *fyne.PointEvent) {
	if s.empty() || s.Box.Visible() {
		return
	}
	at, within := s.layout.PlaceAt(s.point(event.Position))
	if within && at.Row == figure.Head && at.Column != figure.Head && s.shown.Columns[at.Column].Spare {
		s.Edit(at)
	}
}

// TappedSecondary implements [fyne.SecondaryTappable].
func (s *Sheet) TappedSecondary(event *fyne.PointEvent) {
	if s.OnMenu != nil {
		s.OnMenu(event.AbsolutePosition)
	}
}

// Scrolled implements [fyne.Scrollable]. With Shift, the wheel scrolls sideways.
func (s *Sheet) Scrolled(event *fyne.ScrollEvent) {
	if s.Box.Visible() {
		s.focus(s)
	}
	const gain = 2.5 // about three rows for a notch of the wheel
	dx, dy := s.point(fyne.NewPos(event.Scrolled.DX, event.Scrolled.DY))
	if shiftHeld() && dx == 0 {
		dx, dy = dy, 0
	}
	s.scroll(-gain*dx, -gain*dy)
}

// MouseIn implements [desktop.Hoverable].
func (s *Sheet) MouseIn(event *desktop.MouseEvent) { s.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable].
func (s *Sheet) MouseMoved(event *desktop.MouseEvent) {
	if s.OnHovered == nil || s.empty() {
		return
	}
	at, within := s.layout.PlaceAt(s.point(event.Position))
	if !within {
		at.Row = figure.Head
	}
	s.OnHovered(at.Row)
}

// MouseOut implements [desktop.Hoverable].
func (s *Sheet) MouseOut() {
	if s.OnHovered != nil {
		s.OnHovered(figure.Head)
	}
}
