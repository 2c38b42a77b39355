package raster

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// DrawImage implements [vg.Canvas] for an opaque, upright image. The centres of the
// image's corner pixels land on the rectangle's corners, and the rest is bilinear.
// Rows are stretched once each and then mixed, which is many times faster than a general scaler.
func (c *Canvas) DrawImage(rect vg.Rectangle, img image.Image) {
	source, ok := img.(*image.RGBA)
	if !ok {
		source = image.NewRGBA(img.Bounds())
		draw.Draw(source, source.Rect, img, source.Rect.Min, draw.Src)
	}
	p, q := c.pixel(rect.Min), c.pixel(rect.Max)
	target := image.Rect(int(math.Round(p.x)), int(math.Round(p.y)), int(math.Round(q.x)), int(math.Round(q.y)))
	area := target.Intersect(c.image.Rect)
	if area.Empty() || source.Rect.Empty() {
		return
	}
	width, columns, rows := area.Dx(), source.Rect.Dx(), source.Rect.Dy()
	c.scratch = slices.Grow(c.scratch[:0], 3*width)[:3*width]
	across, upper, lower := c.scratch[:width], c.scratch[width:2*width], c.scratch[2*width:]
	for x := range across {
		across[x] = position(area.Min.X+x-target.Min.X, target.Dx(), columns)
	}
	stretch := func(into []uint32, row int) {
		pixels := source.Pix[min(row, rows-1)*source.Stride:]
		for x, at := range across {
			left := int(at >> 8)
			right := min(left+1, columns-1)
			from, to := binary.LittleEndian.Uint32(pixels[4*left:]), binary.LittleEndian.Uint32(pixels[4*right:])
			into[x] = mix(from, to, at&255)
		}
	}
	held := -2
	for y := area.Min.Y; y < area.Max.Y; y++ {
		at := position(y-target.Min.Y, target.Dy(), rows)
		if row := int(at >> 8); row != held {
			upper, lower = lower, upper
			if row != held+1 {
				stretch(upper, row)
			}
			stretch(lower, row+1)
			held = row
		}
		out := c.image.Pix[c.image.PixOffset(area.Min.X, y):][:4*width]
		for x, top := range upper {
			binary.LittleEndian.PutUint32(out[4*x:], mix(top, lower[x], at&255))
		}
	}
}

// position returns where the centre of pixel i of n falls among the nodes, in 256ths.
func position(i, n, nodes int) uint32 { return uint32((2*i + 1) * (nodes - 1) * 128 / n) }
