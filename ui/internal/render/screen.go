package render

import (
	"image"
	"reflect"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/raster"
)

// Viewport is a rectangle of pixels and how to draw in it.
type Viewport struct {
	Width, Height int
	// Scale is the number of pixels in a point.
	Scale float64
	Look  Look
}

// Bounds returns the viewport in points.
func (v Viewport) Bounds() vg.Rectangle {
	width, height := float64(v.Width)/v.Scale, float64(v.Height)/v.Scale
	return vg.Rectangle{Max: vg.Point{X: vg.Length(width), Y: vg.Length(height)}}
}

// Screen draws frame after frame into the same pixels. It redraws a figure's axes
// and backdrop only when they change. The zero value is ready to use.
type Screen struct {
	pen
	live, still raster.Canvas
	view        Viewport
	panels      []Panel
}

// Overlay is what the pointer and the keyboard add to a board.
type Overlay struct {
	// Active is the handle or point under the pointer or in focus.
	Active Target
	// Held, if set, is where the active handle is drawn, ahead of the figure.
	Held *vg.Point
	// Tip is shown beside TipAt, in the panel of Active.
	Tip   string
	TipAt vg.Point
	// Pointer, if set, gives the figure under it a button for its menu.
	Pointer *vg.Point
	// FirstRow is how far a table is scrolled.
	FirstRow int
	// With Lit, the points of the data's row LitRow are ringed.
	Lit    bool
	LitRow int
}

// Panels returns the figures as last drawn, for finding what is under the pointer.
func (s *Screen) Panels() []Panel { return s.panels }

// Clipped lists the text that had to be cut short in the last frame.
func (s *Screen) Clipped() []string { return s.clipped }

// LayOut places the figures as [Screen.DrawBoard] would, without drawing them.
func LayOut(figures []figure.Figure, view Viewport) []Panel {
	return new(pen).layOut(figures, view.Bounds(), true)
}

func (s *Screen) begin(view Viewport) vg.Rectangle {
	s.live.Reset(view.Width, view.Height, view.Scale)
	s.canvas, s.look, s.clipped = &s.live, view.Look, nil
	return view.Bounds()
}

func (p *pen) clear(box vg.Rectangle) {
	p.setColour(p.look.Colour(figure.Paper))
	p.fillBox(grown(box, 1))
}

// DrawBoard draws the figures. The image is valid until the next call.
func (s *Screen) DrawBoard(figures []figure.Figure, view Viewport, overlay Overlay) *image.RGBA {
	board := s.begin(view)
	panels := s.layOut(figures, board, true)

	s.still.Reset(view.Width, view.Height, view.Scale)
	s.canvas = &s.still
	moved := view != s.view || !slices.EqualFunc(panels, s.panels, func(a, b Panel) bool { return a.Cell == b.Cell })
	if moved {
		s.clear(board)
	}
	for i := range panels {
		if moved || !sameStill(&panels[i], &s.panels[i]) {
			s.drawStill(&panels[i])
		}
	}
	s.view, s.panels = view, panels

	s.canvas = &s.live
	copy(s.live.Image().Pix, s.still.Image().Pix)
	s.drawPanels(panels, overlay)
	if overlay.Lit {
		s.ringRow(panels, overlay.LitRow)
	}
	if overlay.Pointer != nil {
		s.drawMenuButton(panels, *overlay.Pointer)
	}
	if overlay.Tip != "" && overlay.Active.Panel < len(panels) {
		s.drawTip(overlay.Tip, overlay.TipAt, &panels[overlay.Active.Panel])
	}
	return s.live.Image()
}

func sameStill(a, b *Panel) bool {
	return a.Plot == b.Plot && a.isPlot() == b.isPlot() && a.Figure.Backdrop == b.Figure.Backdrop &&
		reflect.DeepEqual(&a.X, &b.X) && reflect.DeepEqual(&a.Y, &b.Y)
}

// drawPanels draws the changing part of every figure, and the handles over them all.
func (p *pen) drawPanels(panels []Panel, overlay Overlay) {
	for i := range panels {
		p.drawLive(&panels[i], overlay.FirstRow)
		if panels[i].Figure.Outdated {
			p.setColour(p.look.styled(figure.Paper.Tint(0.6)))
			p.fillBox(panels[i].Cell)
		}
	}
	for i := range panels {
		for _, handle := range panels[i].Figure.Handles {
			if at, ok := panels[i].HandlePosition(handle); ok && !overlay.Active.Is(i, handle) {
				p.drawHandle(at, handle.Role, false)
			}
		}
	}
	if active := overlay.Active; active.Gesture != "" && active.Panel < len(panels) {
		at, ok := panels[active.Panel].HandlePosition(active.Handle)
		if overlay.Held != nil {
			at, ok = *overlay.Held, true
		}
		if ok {
			p.drawHandle(at, active.Role, true)
		}
	}
}

// drawTip draws hover text within its own figure, and under the title and the legend if it fits there.
func (p *pen) drawTip(tip string, beside vg.Point, panel *Panel) {
	const padding, distance = 6, 20
	room := panel.Cell
	room.Max.Y = panel.Plot.Max.Y
	room = grown(room, -padding-1)
	lines, _ := numberText.wrap(tip, min(room.Size().X, 340), 10)
	box := numberText.block(lines)
	corner := beside.Add(vg.Point{X: distance, Y: distance})
	if corner.X+box.Max.X > room.Max.X {
		corner.X = beside.X - distance - box.Max.X
	}
	if corner.Y+box.Max.Y > room.Max.Y {
		corner.Y = beside.Y - distance - box.Max.Y
	}
	box = keptInside(room, box.Add(corner))
	p.fillRounded(grown(box, padding), 5, p.look.styled(figure.Ink.Tint(0.92)))
	p.writeLines(lines, numberText, p.look.Colour(figure.Paper), vg.Point{X: box.Min.X, Y: box.Max.Y}, alignLeft)
}

// DrawBoard draws the whole board afresh on any canvas, just as a [Screen] shows it.
func DrawBoard(canvas vg.Canvas, figures []figure.Figure, board vg.Rectangle, look Look) {
	p := pen{canvas: canvas, look: look}
	p.drawWhole(p.layOut(figures, board, true))
}

func (p *pen) drawWhole(panels []Panel) {
	for i := range panels {
		p.drawStill(&panels[i])
	}
	p.drawPanels(panels, Overlay{})
}
