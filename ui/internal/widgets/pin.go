package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Pin is a small switch in the shape of a pin: dark when it holds something.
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
	ground := canvas.NewRectangle(color.Transparent)
	ground.StrokeColor, ground.CornerRadius = look.Colour(figure.Fit), Zoomed(5)
	// The parts of a drawing pin, each centred: its top, its width and its height, from the middle.
	shapes := [][3]float32{{-8, 9, 2}, {-7, 5, 7}, {-1, 12, 2.5}, {0, 1.5, 8}}
	objects := []fyne.CanvasObject{ground}
	for range shapes {
		objects = append(objects, &canvas.Rectangle{CornerRadius: Zoomed(1)})
	}
	return &painted{
		objects: objects,
		least:   func() fyne.Size { return fyne.NewSquareSize(Zoomed(24)) },
		paint: func(size fyne.Size) {
			ink := look.Shade(figure.Faint, 0.8)
			ground.FillColor, ground.StrokeWidth = color.Transparent, 0
			if p.On {
				ink, ground.FillColor = look.Colour(figure.Paper), look.Colour(figure.Ink)
			}
			if p.focused {
				ground.StrokeWidth = Zoomed(2)
			}
			ground.Resize(size)
			for i, shape := range shapes {
				top, width, height := Zoomed(shape[0]), Zoomed(shape[1]), Zoomed(shape[2])
				objects[i+1].(*canvas.Rectangle).FillColor = ink
				Place(objects[i+1], (size.Width-width)/2, size.Height/2+top, width, height)
			}
		},
	}
}
