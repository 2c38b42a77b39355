package widgets

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// Ground returns a colour of the theme, for a picture to blend into what lies behind it.
func Ground(name fyne.ThemeColorName) color.NRGBA {
	return color.NRGBAModel.Convert(theme.Color(name)).(color.NRGBA)
}

// Card shows a passage of prose. Its height depends on its width, so it belongs in a [Column].
type Card struct {
	widget.BaseWidget
	// OnLink, if set, is told which link was clicked, from 0.
	OnLink func(index int)

	overLink bool
	passage  render.Passage
	setting  render.Setting
	picture  *Picture
	// self is the card, or the widget that embeds it.
	self fyne.Widget
}

// NewCard returns an empty card that stands on the given colour.
func NewCard(ground fyne.ThemeColorName, failed func(*lab.Fault)) *Card {
	c := &Card{}
	c.setUp(c, ground, failed)
	return c
}

func (c *Card) setUp(self fyne.Widget, ground fyne.ThemeColorName, failed func(*lab.Fault)) {
	c.picture = NewPicture(1, func(screen *render.Screen, view render.Viewport) *image.RGBA {
		c.setting.Ground = Ground(ground)
		return screen.DrawPassage(c.passage, c.setting, view)
	}, failed)
	c.self = self
	c.ExtendBaseWidget(self)
}

// CreateRenderer implements [fyne.Widget].
func (c *Card) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(c.picture.Raster)
}

// Passage returns what the card shows.
func (c *Card) Passage() render.Passage { return c.passage }

// Display shows a passage, or hides the card if that is empty. It redraws only for a change.
func (c *Card) Display(passage render.Passage) {
	SetVisible(c.self, passage.Heading != "" || passage.Text != "")
	if passage != c.passage {
		c.passage = passage
		c.picture.Refresh()
	}
}

func (c *Card) linkAt(at fyne.Position) int {
	zoom := Zoomed(1)
	return c.passage.LinkAt(float64(c.Size().Width/zoom), float64(at.X/zoom), float64(at.Y/zoom))
}

// Tapped implements [fyne.Tappable].
func (c *Card) Tapped(event *fyne.PointEvent) {
	if index := c.linkAt(event.Position); index >= 0 && c.OnLink != nil {
		c.OnLink(index)
	}
}

// MouseIn implements [desktop.Hoverable].
func (c *Card) MouseIn(event *desktop.MouseEvent) { c.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable].
func (c *Card) MouseMoved(event *desktop.MouseEvent) { c.overLink = c.linkAt(event.Position) >= 0 }

// MouseOut implements [desktop.Hoverable].
func (c *Card) MouseOut() { c.overLink = false }

// Cursor implements [desktop.Cursorable].
func (c *Card) Cursor() desktop.Cursor {
	if c.overLink {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// HeightAt returns the height that the card needs at a width.
func (c *Card) HeightAt(width float32) float32 {
	return PassageHeight(c.passage, width)
}

// PassageHeight returns the height that a card would need for a passage at a width.
func PassageHeight(passage render.Passage, width float32) float32 {
	return zoomedHeight(width, passage.Height)
}

// zoomedHeight applies a function of lengths at normal zoom, and rounds up.
func zoomedHeight(width float32, height func(width float64) float64) float32 {
	zoom := float64(Zoomed(1))
	return float32(math.Ceil(zoom * height(float64(width)/zoom)))
}

// CardButton is a card to press. Unlike the toolkit's button, its text wraps.
type CardButton struct {
	Card
	watched
	OnTapped func()
}

// NewCardButton returns an empty button that stands on the given colour.
func NewCardButton(ground fyne.ThemeColorName, tapped func(), failed func(*lab.Fault)) *CardButton {
	b := &CardButton{OnTapped: tapped}
	b.setUp(b, ground, failed)
	return b
}

func (b *CardButton) mark(flag *bool, on bool) {
	*flag = on
	b.picture.Refresh()
}

// Tapped implements [fyne.Tappable].
func (b *CardButton) Tapped(*fyne.PointEvent) { b.OnTapped() }

// Cursor implements [desktop.Cursorable].
func (b *CardButton) Cursor() desktop.Cursor { return desktop.PointerCursor }

// MouseIn implements [desktop.Hoverable].
func (b *CardButton) MouseIn(*desktop.MouseEvent) { b.mark(&b.setting.Hovered, true) }

// MouseMoved implements [desktop.Hoverable].
func (b *CardButton) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements [desktop.Hoverable].
func (b *CardButton) MouseOut() { b.mark(&b.setting.Hovered, false) }

// FocusGained implements [fyne.Focusable].
func (b *CardButton) FocusGained() {
	b.mark(&b.setting.Focused, true)
	b.notify()
}

// FocusLost implements [fyne.Focusable].
func (b *CardButton) FocusLost() { b.mark(&b.setting.Focused, false) }

// TypedRune implements [fyne.Focusable].
func (b *CardButton) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (b *CardButton) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeySpace, fyne.KeyReturn, fyne.KeyEnter:
		b.OnTapped()
	default:
		passOn(b, key)
	}
}
