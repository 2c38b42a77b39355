package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// arrangement is a layout made of two functions.
type arrangement struct {
	least func() fyne.Size
	place func(fyne.Size)
}

func (a arrangement) MinSize([]fyne.CanvasObject) fyne.Size        { return a.least() }
func (a arrangement) Layout(_ []fyne.CanvasObject, size fyne.Size) { a.place(size) }

// Arrange returns a container whose least size and layout are given by functions.
func Arrange(least func() fyne.Size, place func(fyne.Size), objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(arrangement{least, place}, objects...)
}

// Place moves and sizes an object.
func Place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(max(width, 0), max(height, 0)))
}

// Inset returns the object with margins, given at normal zoom.
func Inset(o fyne.CanvasObject, top, bottom, left, right float32) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(Zoomed(top), Zoomed(bottom), Zoomed(left), Zoomed(right)), o)
}

// OfWidth returns the object with a fixed least width, given at normal zoom.
func OfWidth(o fyne.CanvasObject, width float32) *fyne.Container {
	return Arrange(func() fyne.Size { return fyne.NewSize(Zoomed(width), o.MinSize().Height) }, o.Resize, o)
}

// SetVisible shows or hides an object, and reports whether that changed anything.
func SetVisible(o fyne.CanvasObject, visible bool) (changed bool) {
	switch {
	case o.Visible() == visible:
		return false
	case visible:
		o.Show()
	default:
		o.Hide()
	}
	return true
}

// SetEnabled enables or disables a widget, without a redraw if it already is so.
func SetEnabled(w fyne.Disableable, enabled bool) {
	switch {
	case w.Disabled() != enabled:
	case enabled:
		w.Enable()
	default:
		w.Disable()
	}
}

// NewText returns one line of plain text, which costs less than a label and has no padding.
func NewText(text string, colour fyne.ThemeColorName, size fyne.ThemeSizeName) *canvas.Text {
	t := canvas.NewText(text, theme.Color(colour))
	t.TextSize = theme.Size(size)
	return t
}

// SetText changes a line of text, without a redraw if it is the same.
func SetText(t *canvas.Text, text string) {
	if t.Text != text {
		t.Text = text
		t.Refresh()
	}
}

// Paragraph is text that wraps.
type Paragraph struct {
	*widget.RichText
	segment *widget.TextSegment
}

// NewParagraph returns a paragraph of the given colour and size.
func NewParagraph(text string, colour fyne.ThemeColorName, size fyne.ThemeSizeName) Paragraph {
	segment := &widget.TextSegment{Text: text, Style: widget.RichTextStyle{ColorName: colour, SizeName: size}}
	p := Paragraph{widget.NewRichText(segment), segment}
	p.Wrapping = fyne.TextWrapWord
	return p
}

// Set changes the text and its colour, and reports whether that changed anything.
func (p Paragraph) Set(text string, colour fyne.ThemeColorName) (changed bool) {
	if p.segment.Text == text && p.segment.Style.ColorName == colour {
		return false
	}
	p.segment.Text, p.segment.Style.ColorName = text, colour
	p.Refresh()
	return true
}

// NewButtonRow returns a container that stretches its objects to fill its width, given at
// normal zoom, and goes on to another line when they do not fit.
func NewButtonRow(width float32) *fyne.Container {
	var row *fyne.Container
	flow := func(width float32, place bool) (height float32) {
		var line []fyne.CanvasObject
		gap := theme.Padding()
		used := -gap
		finish := func() {
			var x float32
			for _, o := range line {
				own := o.MinSize().Width + (width-used)/float32(len(line))
				if place {
					Place(o, x, height, own, o.MinSize().Height)
				}
				x += own + gap
			}
			height += line[0].MinSize().Height + gap
			line, used = nil, -gap
		}
		for _, o := range row.Objects {
			if !o.Visible() {
				continue
			}
			if len(line) > 0 && used+gap+o.MinSize().Width > width {
				finish()
			}
			line, used = append(line, o), used+gap+o.MinSize().Width
		}
		if len(line) > 0 {
			finish()
		}
		return max(height-gap, 0)
	}
	least := func() fyne.Size { return fyne.NewSize(0, flow(Zoomed(width), false)) }
	row = Arrange(least, func(fyne.Size) { flow(Zoomed(width), true) })
	return row
}
