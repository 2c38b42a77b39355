package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Column is a scrolling stack of objects, some of which wrap their text. The toolkit's own
// boxes cannot ask how high an object is at a given width.
type Column struct {
	Container *fyne.Container
	Scroll    *container.Scroll

	stack       *fyne.Container
	gap, margin float32
	height      float32
}

// NewColumn returns a column with a gap between its objects and a margin on either side,
// both given at normal zoom.
func NewColumn(gap, margin float32, objects ...fyne.CanvasObject) *Column {
	c := &Column{gap: whole(Zoomed(gap)), margin: whole(Zoomed(margin))}
	c.stack = Arrange(func() fyne.Size { return fyne.NewSize(0, c.height) }, func(fyne.Size) {}, objects...)
	c.Scroll = container.NewVScroll(c.stack)
	c.Container = Arrange(c.Scroll.MinSize, func(fyne.Size) { c.Rearrange() }, c.Scroll)
	return c
}

func whole(length float32) float32 { return float32(math.Round(float64(length))) }

// Objects returns the objects, from the top.
func (c *Column) Objects() []fyne.CanvasObject { return c.stack.Objects }

// SetObjects gives the column other objects.
func (c *Column) SetObjects(objects []fyne.CanvasObject) {
	c.stack.Objects = objects
	c.Rearrange()
	c.stack.Refresh()
}

// Rearrange places the objects again, after a change in their text or in which are shown.
func (c *Column) Rearrange() {
	width, y := whole(c.Container.Size().Width)-2*c.margin, float32(0)
	if width <= 0 {
		return
	}
	for _, o := range c.stack.Objects {
		if !o.Visible() {
			continue
		}
		height := whole(o.MinSize().Height)
		if wrapping, ok := o.(interface{ HeightAt(float32) float32 }); ok {
			height = wrapping.HeightAt(width)
		}
		Place(o, c.margin, y, width, height)
		y += height + c.gap
	}
	c.height = y
	c.Scroll.Resize(c.Container.Size())
	c.stack.Resize(fyne.NewSize(c.Container.Size().Width, max(y, c.Container.Size().Height)))
	c.ScrollTo(c.Scroll.Offset.Y)
}

// ScrollTo scrolls as near to a height as the contents allow.
func (c *Column) ScrollTo(y float32) {
	c.Scroll.Offset.Y = max(min(y, c.height-c.Container.Size().Height), 0)
	c.Scroll.Base.Refresh()
}

// Reveal scrolls as little as will bring an object into view, or else its top.
func (c *Column) Reveal(o fyne.CanvasObject) {
	bottom := o.Position().Y + o.Size().Height + c.gap
	c.ScrollTo(min(max(c.Scroll.Offset.Y, bottom-c.Container.Size().Height), o.Position().Y))
}

// ScrollingButton is the only button under a long page. While it has the focus, the keys scroll the page.
type ScrollingButton struct {
	Button
	scroll func(pages float32)
}

// NewScrollingButton returns a button that reports how many pages a key asks to scroll by.
func NewScrollingButton(label string, tapped func(), scroll func(pages float32)) *ScrollingButton {
	b := &ScrollingButton{Button{Button: widget.Button{Text: label, OnTapped: tapped}}, scroll}
	b.ExtendBaseWidget(b)
	return b
}

var pagesOfKey = map[fyne.KeyName]float32{
	fyne.KeyUp: -0.1, fyne.KeyDown: 0.1, fyne.KeyPageUp: -0.9, fyne.KeyPageDown: 0.9,
	fyne.KeyHome: -1e4, fyne.KeyEnd: 1e4,
}

// TypedKey implements [fyne.Focusable].
func (b *ScrollingButton) TypedKey(key *fyne.KeyEvent) {
	switch pages := pagesOfKey[key.Name]; {
	case pages != 0:
		b.scroll(pages)
	case isWindowKey(key):
		passOn(b, key)
	default:
		b.Button.TypedKey(key)
	}
}
