package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Pin is a small switch in the shape of a pin: upright and filled when it holds something.
type Pin struct {
	pressable
	On bool
}

// NewPin returns a pin that holds nothing.
func NewPin(tapped func()) *Pin {
	p := &Pin{pressable: pressable{OnTapped: tapped}}
	p.extend(p)
	return p
}

// Display turns it on or off without reporting that.
func (p *Pin) Display(on bool) {
	if on != p.On {
		p.On = on
		p.Refresh()
	}
}

// CreateRenderer implements [fyne.Widget].
func (p *Pin) CreateRenderer() fyne.WidgetRenderer {
	look := Current().Look
	ground, head, needle := canvas.NewRectangle(color.Transparent), &canvas.Circle{}, &canvas.Line{}
	ground.StrokeColor, ground.CornerRadius = look.Colour(figure.Fit), Zoomed(5)
	head.StrokeWidth, needle.StrokeWidth = Zoomed(1.5), Zoomed(1.5)
	return &painted{
		objects: []fyne.CanvasObject{ground, needle, head},
		least:   func() fyne.Size { return fyne.NewSquareSize(Zoomed(24)) },
		paint: func(size fyne.Size) {
			ink, lean := look.Colour(figure.Faint), Zoomed(4)
			ground.FillColor, head.FillColor, ground.StrokeWidth = color.Transparent, look.Colour(figure.Paper), 0
			if p.On {
				ink, lean = look.Colour(figure.Ink), 0
				ground.FillColor, head.FillColor = look.Shade(figure.Faint, 0.4), ink
			}
			if p.focused {
				ground.StrokeWidth = Zoomed(2)
			}
			head.StrokeColor, needle.StrokeColor = ink, ink
			x, y, radius := size.Width/2, size.Height/2, Zoomed(4.5)
			needle.Position1, needle.Position2 = fyne.NewPos(x+lean, y-Zoomed(4)), fyne.NewPos(x-lean, y+Zoomed(8))
			Place(head, x+lean-radius, y-Zoomed(4)-radius, 2*radius, 2*radius)
			ground.Resize(size)
		},
	}
}
