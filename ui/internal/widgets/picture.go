package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// Picture is a rectangle that the renderer draws, in pixels that are reused from frame to frame.
type Picture struct {
	*canvas.Raster
	Screen *render.Screen
	// Needs is the least room, at normal zoom, that the drawing is made for. With less, it is drawn smaller.
	Needs fyne.Size
	// Magnify, if not 0, makes the drawing's type and lines so many times larger, in the same room.
	Magnify float32
	// hasPixels says that the picture was drawn since [ReleasePixels].
	hasPixels bool
}

// Zoom returns the scale of the drawing: the theme's, as far as there is room for that.
func (p *Picture) Zoom() float32 {
	const smallest = 0.5
	zoom, size := Current().Zoom, p.Size()
	if p.Magnify != 0 {
		zoom *= p.Magnify
	}
	if p.Needs.Width > 0 {
		zoom = min(zoom, size.Width/p.Needs.Width)
	}
	if p.Needs.Height > 0 {
		zoom = min(zoom, size.Height/p.Needs.Height)
	}
	return max(zoom, smallest)
}

// NewPicture returns a picture of a least height, given at normal zoom. A panic in draw
// leaves the picture blank and goes to failed.
func NewPicture(
	height float32, draw func(*render.Screen, render.Viewport) *image.RGBA, failed func(*lab.Fault),
) *Picture {
	p := &Picture{Screen: &render.Screen{}}
	p.Raster = canvas.NewRaster(func(width, height int) image.Image {
		var drawn image.Image = image.Transparent
		if size := p.Size(); width < 1 || height < 1 || size.Width <= 0 {
			return drawn
		}
		p.holdPixels()
		// The canvas's own scale leaves out that of a Retina screen; the pixels asked for do not.
		scale := float64(p.Zoom() * float32(width) / p.Size().Width)
		view := render.Viewport{Width: width, Height: height, Scale: scale, Look: Current().Look}
		if fault := lab.Contain(func() { drawn = draw(p.Screen, view) }); fault != nil {
			p.Screen = &render.Screen{}
			failed(fault)
		}
		return drawn
	})
	p.ScaleMode = canvas.ImageScalePixels
	p.SetMinSize(fyne.NewSize(120, Zoomed(height)))
	return p
}
