package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Divider is the unseen edge between two panes, which can be dragged sideways.
type Divider struct {
	widget.BaseWidget
	moved func(by float32)
}

// NewDivider returns a divider that reports how far the pointer is from its middle.
func NewDivider(moved func(by float32)) *Divider {
	d := &Divider{moved: moved}
	d.ExtendBaseWidget(d)
	return d
}

// CreateRenderer implements [fyne.Widget].
func (d *Divider) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(canvas.NewRectangle(color.Transparent))
}

// Cursor implements [desktop.Cursorable].
func (d *Divider) Cursor() desktop.Cursor { return desktop.HResizeCursor }

// Dragged implements [fyne.Draggable].
func (d *Divider) Dragged(event *fyne.DragEvent) {
	left := fyne.CurrentApp().Driver().AbsolutePositionForObject(d).X
	d.moved(event.AbsolutePosition.X - left - d.Size().Width/2)
}

// DragEnd implements [fyne.Draggable].
func (d *Divider) DragEnd() {}
