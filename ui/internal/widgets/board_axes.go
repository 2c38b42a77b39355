package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

func isHeld(modifier fyne.KeyModifier) bool {
	driver, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	return ok && driver.CurrentKeyModifiers()&modifier != 0
}

// panelAt returns the figure whose cell holds a position, or nil.
func (b *Board) panelAt(at vg.Point) *render.Panel {
	if i := render.PanelAt(b.Panels(), at); i >= 0 {
		return &b.Panels()[i]
	}
	return nil
}

// Pointed returns the name of the figure under the pointer, or nothing.
func (b *Board) Pointed() string {
	if b.pointer == nil || b.panelAt(*b.pointer) == nil {
		return ""
	}
	return b.panelAt(*b.pointer).Figure.Name
}

// Bounds returns where a figure is in the widget.
func (b *Board) Bounds(panel int) (fyne.Position, fyne.Size) {
	cell, zoom := b.Panels()[panel].Cell, b.Picture.Zoom()
	corner := fyne.NewPos(zoom*float32(cell.Min.X), b.Size().Height-zoom*float32(cell.Max.Y))
	return corner, fyne.NewSize(zoom*float32(cell.Size().X), zoom*float32(cell.Size().Y))
}

// between returns the values at two shares of an axis's length.
func between(axis figure.Axis, from, to float64) [2]float64 {
	return [2]float64{axis.At(from), axis.At(to)}
}

// Zoom brings a plot nearer by a factor, about a position in the widget. Over an axis's numbers, only that axis moves.
func (b *Board) Zoom(position fyne.Position, factor float64) {
	at := b.point(position)
	panel := b.panelAt(at)
	if panel == nil || b.OnAxes == nil {
		return
	}
	about := func(axis figure.Axis, value float64, moves bool) [2]float64 {
		if !moves {
			return [2]float64{axis.Min, axis.Max}
		}
		share := axis.Share(value)
		return between(axis, share-share/factor, share+(1-share)/factor)
	}
	x, y := panel.Value(at)
	across, up := about(panel.X, x, at.X >= panel.Plot.Min.X), about(panel.Y, y, at.Y >= panel.Plot.Min.Y)
	b.OnAxes(panel.Figure.Name, across, up)
	b.OnReleased()
}

// wheelFactor returns the zoom of a turn of the wheel.
func wheelFactor(turned float32) float64 { return math.Pow(1.008, min(max(float64(turned), -40), 40)) }

// pan is a drag that moves a plot under its axes.
type pan struct {
	panel render.Panel
	from  vg.Point
}

func (b *Board) beginPan(at vg.Point) {
	if panel := b.panelAt(at); panel != nil && b.OnAxes != nil {
		b.pan = &pan{*panel, at}
	}
}

func (b *Board) proceedPan(at vg.Point) {
	panel, moved := &b.pan.panel, at.Sub(b.pan.from)
	across, up := float64(moved.X/panel.Plot.Size().X), float64(moved.Y/panel.Plot.Size().Y)
	b.OnAxes(panel.Figure.Name, between(panel.X, -across, 1-across), between(panel.Y, -up, 1-up))
}
