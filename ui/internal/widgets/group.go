package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Group is a container whose height depends on its width, for a [Column].
type Group struct {
	widget.BaseWidget
	height  func(width float32) float32
	content *fyne.Container
}

// NewGroup returns objects with a function for their height and one for their layout.
func NewGroup(height func(width float32) float32, place func(fyne.Size), objects ...fyne.CanvasObject) *Group {
	g := &Group{height: height, content: Arrange(func() fyne.Size { return fyne.Size{} }, place, objects...)}
	g.ExtendBaseWidget(g)
	return g
}

// CreateRenderer implements [fyne.Widget].
func (g *Group) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(g.content) }

// HeightAt returns the height that the group needs at a width.
func (g *Group) HeightAt(width float32) float32 { return g.height(width) }

// NewBeside returns a name that wraps, with a control to its right.
func NewBeside(name *Card, control fyne.CanvasObject) *Group {
	room := func(width float32) float32 { return whole(width - control.MinSize().Width - Zoomed(6)) }
	height := func(width float32) float32 { return max(name.HeightAt(room(width)), whole(control.MinSize().Height)) }
	return NewGroup(height, func(size fyne.Size) {
		least, lines := control.MinSize(), name.HeightAt(room(size.Width))
		Place(name, 0, whole((size.Height-lines)/2), room(size.Width), lines)
		Place(control, size.Width-least.Width, whole((size.Height-least.Height)/2), least.Width, least.Height)
	}, name, control)
}
