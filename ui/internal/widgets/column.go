package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Column is a scrolling stack of objects, some of which wrap their text. The toolkit's own
// boxes cannot ask how high an object is at a given width.
type Column struct {
	*fyne.Container
	Scroll *container.Scroll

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

// Rearrange places the objects again, after a change in their text or in which are shown.
func (c *Column) Rearrange() {
	width, y := whole(c.Size().Width)-2*c.margin, float32(0)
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
	c.Scroll.Resize(c.Size())
	c.stack.Resize(fyne.NewSize(c.Size().Width, max(y, c.Size().Height)))
	c.ScrollTo(c.Scroll.Offset.Y)
}

// ScrollTo scrolls as near to a height as the contents allow.
func (c *Column) ScrollTo(y float32) {
	c.Scroll.Offset.Y = max(min(y, c.height-c.Size().Height), 0)
	c.Scroll.Base.Refresh()
}

// Reveal scrolls as little as will bring the objects from first to last into view, or else the first.
func (c *Column) Reveal(first, last fyne.CanvasObject) {
	bottom := last.Position().Y + last.Size().Height + c.gap
	c.ScrollTo(min(max(c.Scroll.Offset.Y, bottom-c.Size().Height), first.Position().Y))
}
