// Package raster is a gonum/plot canvas that is fast enough to redraw on every
// movement of the pointer. It reuses its pixels and buffers, touches only the spans
// that a path covers, and keeps small shapes as sprites. Its image is always opaque.
package raster

import (
	"image"
	"image/color"
	"math"

	"github.com/golang/freetype/raster"
	"github.com/srwiley/rasterx"
	"gonum.org/v1/plot/vg"
)

// Canvas draws into an image. Its origin is the bottom left corner, as everywhere in
// gonum/plot. The zero value is ready for [Canvas.Reset].
type Canvas struct {
	image *image.RGBA
	pen
	saved []pen

	scanner scanner
	filler  *rasterx.Filler
	dasher  *rasterx.Dasher
	dashes  []float64

	sprites map[spriteKey]*sprite
	scratch []uint32
}

var _ vg.Canvas = (*Canvas)(nil)

// pen is the state that Push saves.
type pen struct {
	toPixels rasterx.Matrix2D
	colour   color.NRGBA
	width    vg.Length
	dash     []vg.Length
	dashFrom vg.Length
}

// Reset gives the canvas its size in pixels and its pixels a point. The pixels are
// kept if the size is the same.
func (c *Canvas) Reset(width, height int, scale float64) {
	if bounds := image.Rect(0, 0, width, height); c.image == nil || c.image.Rect != bounds {
		c.image = image.NewRGBA(bounds)
		c.scanner.cells = raster.NewRasterizer(width, height)
		c.scanner.cells.UseNonZeroWinding = true
		c.filler = rasterx.NewFiller(width, height, &c.scanner)
		c.dasher = rasterx.NewDasher(width, height, &c.scanner)
	}
	c.saved = c.saved[:0]
	toPixels := rasterx.Matrix2D{A: scale, D: -scale, F: float64(height)}
	c.pen = pen{toPixels: toPixels, colour: color.NRGBA{A: 255}, width: 1}
}

// Image returns the pixels, which the next drawing changes.
func (c *Canvas) Image() *image.RGBA { return c.image }

// SetLineWidth implements [vg.Canvas].
func (c *Canvas) SetLineWidth(width vg.Length) { c.width = width }

// SetLineDash implements [vg.Canvas].
func (c *Canvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.dash, c.dashFrom = pattern, offset
}

// SetColor implements [vg.Canvas].
func (c *Canvas) SetColor(colour color.Color) {
	if colour == nil {
		colour = color.Black
	}
	c.colour = color.NRGBAModel.Convert(colour).(color.NRGBA)
}

// Rotate implements [vg.Canvas].
func (c *Canvas) Rotate(radians float64) { c.toPixels = c.toPixels.Rotate(radians) }

// Translate implements [vg.Canvas].
func (c *Canvas) Translate(by vg.Point) {
	c.toPixels = c.toPixels.Translate(float64(by.X), float64(by.Y))
}

// Scale implements [vg.Canvas].
func (c *Canvas) Scale(x, y float64) { c.toPixels = c.toPixels.Scale(x, y) }

// Push implements [vg.Canvas].
func (c *Canvas) Push() { c.saved = append(c.saved, c.pen) }

// Pop implements [vg.Canvas].
func (c *Canvas) Pop() {
	last := len(c.saved) - 1
	c.pen, c.saved = c.saved[last], c.saved[:last]
}

// Fill implements [vg.Canvas], by the non-zero winding rule.
func (c *Canvas) Fill(path vg.Path) {
	if from, to, ok := c.upright(path); ok {
		c.fillBox(from, to)
		return
	}
	trace(c.filler, path, c.toPixels)
	c.scanner.flush(c)
}

// Stroke implements [vg.Canvas], with butt ends.
func (c *Canvas) Stroke(path vg.Path) {
	if c.width <= 0 {
		return
	}
	scale := math.Hypot(c.toPixels.A, c.toPixels.B)
	width := float64(c.width) * scale
	if len(path) == 2 && path[1].Type == vg.LineComp && len(c.dash) == 0 && c.strokeUpright(path, width) {
		return
	}
	c.dashes = c.dashes[:0]
	for _, length := range c.dash {
		c.dashes = append(c.dashes, float64(length)*scale)
	}
	c.dasher.SetStroke(toFixed(width), toFixed(2), rasterx.ButtCap, nil, rasterx.FlatGap, rasterx.Bevel,
		c.dashes, float64(c.dashFrom)*scale)
	trace(c.dasher, path, c.toPixels)
	c.scanner.flush(c)
}

type point struct{ x, y float64 }

func (c *Canvas) pixel(p vg.Point) point {
	x, y := c.toPixels.Transform(float64(p.X), float64(p.Y))
	return point{x, y}
}

// upright reports whether the path is a rectangle along the pixel grid, and gives its corners.
func (c *Canvas) upright(path vg.Path) (from, to point, ok bool) {
	if len(path) != 5 || path[4].Type != vg.CloseComp ||
		path[1].Type != vg.LineComp || path[2].Type != vg.LineComp || path[3].Type != vg.LineComp {
		return from, to, false
	}
	p, q, r, s := c.pixel(path[0].Pos), c.pixel(path[1].Pos), c.pixel(path[2].Pos), c.pixel(path[3].Pos)
	return p, r, q == point{r.x, p.y} && s == point{p.x, r.y}
}

// strokeUpright draws a line along the pixel grid as a box, and reports whether it was one.
// A hairline is moved onto whole pixels, so that a grid looks crisp and even.
func (c *Canvas) strokeUpright(path vg.Path, width float64) bool {
	p, q := c.pixel(path[0].Pos), c.pixel(path[1].Pos)
	edges := func(centre float64) (float64, float64) {
		low := centre - width/2
		if c.width <= 1 {
			low = math.Round(low)
		}
		return low, low + width
	}
	switch {
	case p.x == q.x:
		p.x, q.x = edges(p.x)
	case p.y == q.y:
		p.y, q.y = edges(p.y)
	default:
		return false
	}
	c.fillBox(p, q)
	return true
}
