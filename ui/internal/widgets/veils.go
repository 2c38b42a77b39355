package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Spot is a rectangle that can be picked by a click.
type Spot struct {
	At   fyne.Position
	Size fyne.Size
	// Tag, if set, is written on it in the colour of Role, and what lies beneath is veiled.
	Tag    string
	Role   figure.Role
	Tapped func()
}

// Veils lies over other widgets, and takes their clicks wherever it has a spot.
type Veils struct {
	Object *fyne.Container
	// Spots gives them anew at every change of size. Nil gives none.
	Spots func() []Spot
	veils []*Veil
}

// NewVeils returns veils with no spots.
func NewVeils() *Veils {
	v := &Veils{}
	v.Object = Arrange(func() fyne.Size { return fyne.Size{} }, func(fyne.Size) { v.Display() })
	return v
}

// Display shows the spots as they are now.
func (v *Veils) Display() {
	var spots []Spot
	if v.Spots != nil {
		spots = v.Spots()
	}
	for len(v.veils) < len(spots) {
		veil := &Veil{}
		veil.ExtendBaseWidget(veil)
		v.veils, v.Object.Objects = append(v.veils, veil), append(v.Object.Objects, veil)
	}
	for i, veil := range v.veils {
		SetVisible(veil, i < len(spots))
		if i < len(spots) {
			veil.Spot = spots[i]
			Place(veil, veil.At.X, veil.At.Y, veil.Spot.Size.Width, veil.Spot.Size.Height)
			veil.Refresh()
		}
	}
}

// Veil is the widget of one spot.
type Veil struct {
	widget.BaseWidget
	Spot
	hovered bool
}

// Size implements [fyne.CanvasObject].
func (v *Veil) Size() fyne.Size { return v.BaseWidget.Size() }

// Tapped implements [fyne.Tappable].
func (v *Veil) Tapped(*fyne.PointEvent) { v.Spot.Tapped() }

// Dragged implements [fyne.Draggable], so that nothing beneath is dragged.
func (v *Veil) Dragged(*fyne.DragEvent) {}

// DragEnd implements [fyne.Draggable].
func (v *Veil) DragEnd() {}

// MouseDown implements [desktop.Mouseable], so that nothing beneath is pressed.
func (v *Veil) MouseDown(*desktop.MouseEvent) {}

// MouseUp implements [desktop.Mouseable].
func (v *Veil) MouseUp(*desktop.MouseEvent) {}

// MouseIn implements [desktop.Hoverable].
func (v *Veil) MouseIn(*desktop.MouseEvent) { v.hover(true) }

// MouseMoved implements [desktop.Hoverable].
func (v *Veil) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements [desktop.Hoverable].
func (v *Veil) MouseOut() { v.hover(false) }

func (v *Veil) hover(over bool) {
	v.hovered = over
	v.Refresh()
}

// Cursor implements [desktop.Cursorable].
func (v *Veil) Cursor() desktop.Cursor { return desktop.PointerCursor }

// CreateRenderer implements [fyne.Widget].
func (v *Veil) CreateRenderer() fyne.WidgetRenderer {
	look := Current().Look
	cloth, plate := &canvas.Rectangle{CornerRadius: Zoomed(6)}, &canvas.Rectangle{CornerRadius: Zoomed(8)}
	tag := NewText("", theme.ColorNameForegroundOnPrimary, theme.SizeNameCaptionText)
	tag.Alignment, tag.TextStyle.Bold = fyne.TextAlignCenter, true
	return &painted{
		objects: []fyne.CanvasObject{cloth, plate, tag},
		least:   func() fyne.Size { return fyne.Size{} },
		paint: func(size fyne.Size) {
			cloth.FillColor, cloth.StrokeColor = color.Transparent, translucent(look.Colour(figure.Fit), 0x58)
			cloth.StrokeWidth = Zoomed(1)
			if v.Tag != "" {
				cloth.FillColor = translucent(look.Shade(v.Role, 0.14), 0xB8)
			}
			if v.hovered {
				cloth.StrokeColor, cloth.StrokeWidth = look.Colour(figure.Fit), Zoomed(2)
			}
			Place(cloth, 1, 1, size.Width-2, size.Height-2)
			tag.Text, plate.FillColor = v.Tag, look.Lettering(v.Role)
			tag.Hidden, plate.Hidden = v.Tag == "", v.Tag == ""
			if tag.MinSize().Width+Zoomed(10) > size.Width {
				tag.Text = string([]rune(v.Tag + " ")[:1]) // on a small button
			}
			own := tag.MinSize().AddWidthHeight(Zoomed(14), Zoomed(4))
			for _, o := range []fyne.CanvasObject{plate, tag} {
				Place(o, whole((size.Width-own.Width)/2), whole((size.Height-own.Height)/2), own.Width, own.Height)
			}
		},
	}
}
