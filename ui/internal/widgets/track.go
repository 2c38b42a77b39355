package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Track is a slider's rail and thumb. Unlike the toolkit's slider it neither rounds nor
// keeps a value, takes the colour of a role, and knows the Page, Home and End keys.
type Track struct {
	focusable
	// OnMoved gets a position from 0 to 1, and OnNudged the presses of a key: ±1 or ±10.
	OnMoved  func(position float64)
	OnNudged func(presses int)
	// OnReleased ends a drag, a click or a key press.
	OnReleased func()

	role     figure.Role
	position float64
}

// NewTrack returns a track in the colour of a role.
func NewTrack(role figure.Role) *Track {
	t := &Track{role: role}
	t.extend(t)
	return t
}

// Display puts the thumb at a position from 0 to 1.
func (t *Track) Display(position float64) {
	if position != t.position {
		t.position = position
		t.Refresh()
	}
}

// trackMargin is the room for the thumb beyond each end of the rail.
const trackMargin = 9

// CreateRenderer implements [fyne.Widget].
func (t *Track) CreateRenderer() fyne.WidgetRenderer {
	look := Current().Look
	rail, filled := canvas.NewRectangle(look.Shade(figure.Faint, 0.5)), canvas.NewRectangle(look.Colour(t.role))
	halo, thumb := canvas.NewCircle(theme.Color(theme.ColorNameFocus)), canvas.NewCircle(look.Colour(t.role))
	return &painted{
		objects: []fyne.CanvasObject{rail, filled, halo, thumb},
		least:   func() fyne.Size { return fyne.NewSize(Zoomed(50), Zoomed(18)) },
		paint: func(size fyne.Size) {
			margin, middle, thick := Zoomed(trackMargin), size.Height/2, Zoomed(3)
			x := margin + float32(t.position)*(size.Width-2*margin)
			Place(rail, margin, middle-thick/2, size.Width-2*margin, thick)
			Place(filled, margin, middle-thick/2, x-margin, thick)
			for circle, radius := range map[*canvas.Circle]float32{halo: Zoomed(11), thumb: Zoomed(7)} {
				Place(circle, x-radius, middle-radius, 2*radius, 2*radius)
			}
			halo.Hidden = !t.focused
		},
	}
}

func (t *Track) moveTo(at fyne.Position) {
	if c := canvasOf(t); c != nil && !t.focused {
		c.Focus(t)
	}
	margin := Zoomed(trackMargin)
	t.OnMoved(min(max(float64((at.X-margin)/max(t.Size().Width-2*margin, 1)), 0), 1))
}

// Dragged implements [fyne.Draggable].
func (t *Track) Dragged(event *fyne.DragEvent) { t.moveTo(event.Position) }

// DragEnd implements [fyne.Draggable].
func (t *Track) DragEnd() { t.OnReleased() }

// Tapped implements [fyne.Tappable].
func (t *Track) Tapped(event *fyne.PointEvent) {
	t.moveTo(event.Position)
	t.OnReleased()
}

// Cursor implements [desktop.Cursorable].
func (t *Track) Cursor() desktop.Cursor { return desktop.PointerCursor }

var nudges = map[fyne.KeyName]int{
	fyne.KeyLeft: -1, fyne.KeyDown: -1, fyne.KeyRight: 1, fyne.KeyUp: 1, fyne.KeyPageDown: -10, fyne.KeyPageUp: 10,
}

// TypedKey implements [fyne.Focusable]. At the projector the Page keys are the clicker's.
func (t *Track) TypedKey(key *fyne.KeyEvent) {
	switch presses := nudges[key.Name]; {
	case key.Name == fyne.KeyHome:
		t.OnMoved(0)
	case key.Name == fyne.KeyEnd:
		t.OnMoved(1)
	case presses == 0 || isWindowKey(key) && Current().Look.Projector:
		passOn(t, key)
		return
	default:
		t.OnNudged(presses)
	}
	t.OnReleased()
}
