package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// pressable is what the app's light buttons share.
type pressable struct {
	focusable
	Text     string
	OnTapped func()
}

// Tapped implements [fyne.Tappable].
func (p *pressable) Tapped(*fyne.PointEvent) { p.OnTapped() }

// Cursor implements [desktop.Cursorable].
func (p *pressable) Cursor() desktop.Cursor { return desktop.PointerCursor }

// TypedKey implements [fyne.Focusable].
func (p *pressable) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeySpace, fyne.KeyReturn, fyne.KeyEnter:
		p.OnTapped()
	default:
		passOn(p.self, key)
	}
}

// renderer returns a renderer of the text on a rounded ground, which colour may change before each paint.
func (p *pressable) renderer(text *canvas.Text, padding fyne.Size, colour func(*canvas.Rectangle)) fyne.WidgetRenderer {
	ground := canvas.NewRectangle(color.Transparent)
	ground.StrokeColor, ground.CornerRadius = Current().Look.Colour(figure.Fit), Zoomed(6)
	text.Alignment = fyne.TextAlignCenter
	return &painted{
		objects: []fyne.CanvasObject{ground, text},
		least: func() fyne.Size {
			size := fyne.MeasureText(p.Text, text.TextSize, text.TextStyle)
			return size.AddWidthHeight(2*Zoomed(padding.Width), 2*Zoomed(padding.Height))
		},
		paint: func(size fyne.Size) {
			text.Text, ground.StrokeWidth = p.Text, 0
			if p.focused {
				ground.StrokeWidth = Zoomed(2)
			}
			colour(ground)
			ground.Resize(size)
			text.Resize(size)
		},
	}
}

// Link is a few small words to click, for an action that should not draw the eye.
type Link struct{ pressable }

// NewLink returns a link.
func NewLink(text string, tapped func()) *Link {
	l := &Link{pressable{Text: text, OnTapped: tapped}}
	l.extend(l)
	return l
}

// Display changes the words, and reports whether they differ.
func (l *Link) Display(text string) (changed bool) {
	if text == l.Text {
		return false
	}
	l.Text = text
	l.Refresh()
	return true
}

// CreateRenderer implements [fyne.Widget].
func (l *Link) CreateRenderer() fyne.WidgetRenderer {
	text := NewText(l.Text, theme.ColorNamePrimary, theme.SizeNameCaptionText)
	return l.renderer(text, fyne.NewSize(4, 0), func(*canvas.Rectangle) {})
}

// Toggle is a name that stays pressed while its pane is open.
type Toggle struct {
	pressable
	On bool
}

// NewToggle returns a toggle that is off.
func NewToggle(text string, tapped func()) *Toggle {
	t := &Toggle{pressable: pressable{Text: text, OnTapped: tapped}}
	t.extend(t)
	return t
}

// Display turns it on or off without reporting that.
func (t *Toggle) Display(on bool) {
	if on != t.On {
		t.On = on
		t.Refresh()
	}
}

// CreateRenderer implements [fyne.Widget].
func (t *Toggle) CreateRenderer() fyne.WidgetRenderer {
	text := NewText(t.Text, ColorNameQuiet, theme.SizeNameText)
	text.TextStyle.Bold = true
	return t.renderer(text, fyne.NewSize(11, 5), func(ground *canvas.Rectangle) {
		ground.FillColor, text.Color = color.Transparent, theme.Color(ColorNameQuiet)
		if t.On {
			ground.FillColor = Current().Look.Shade(figure.Faint, 0.36)
			text.Color = theme.Color(theme.ColorNameForeground)
		}
	})
}
