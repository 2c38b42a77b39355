package raster

import (
	"encoding/binary"
	"math"

	"github.com/golang/freetype/raster"
)

// A pixel is handled as one little-endian word, with red and blue mixed in one
// multiplication and green in another. Weights run from 0 to 256.
const (
	redBlue = 0x00ff00ff
	green   = 0x0000ff00
	opaque  = 0xff000000
)

func mix(under, over, weight uint32) uint32 {
	rb := ((under&redBlue)*(256-weight) + (over&redBlue)*weight + 0x00800080) >> 8
	g := ((under&green)*(256-weight) + (over&green)*weight + 0x00008000) >> 8
	return rb&redBlue | g&green | opaque
}

// ink returns the pen's colour as a pixel, and its opacity as a weight.
func (c *Canvas) ink() (pixel, weight uint32) {
	k := c.colour
	return uint32(k.R) | uint32(k.G)<<8 | uint32(k.B)<<16 | opaque, uint32(k.A) + uint32(k.A)>>7
}

// blendRun mixes a colour into every pixel of a run.
func blendRun(run []byte, colour, weight uint32) {
	if weight == 256 && len(run) > 32 {
		binary.LittleEndian.PutUint32(run, colour)
		for done := 4; done < len(run); done *= 2 {
			copy(run[done:], run[:done])
		}
		return
	}
	// Neighbours are mostly equal, so one mixture serves many.
	var under, mixed uint32 = 0, mix(0, colour, weight)
	for ; len(run) >= 4; run = run[4:] {
		if pixel := binary.LittleEndian.Uint32(run); pixel != under {
			under, mixed = pixel, mix(pixel, colour, weight)
		}
		binary.LittleEndian.PutUint32(run, mixed)
	}
}

// Paint implements FreeType's [raster.Painter].
func (c *Canvas) Paint(spans []raster.Span, _ bool) {
	colour, weight := c.ink()
	for _, s := range spans {
		row := c.image.Pix[s.Y*c.image.Stride:]
		blendRun(row[4*s.X0:4*s.X1], colour, (weight*s.Alpha+0x8000)>>16)
	}
}

// fillBox fills a rectangle, and gives its edge pixels their share of the colour.
func (c *Canvas) fillBox(p, q point) {
	size := c.image.Rect.Max
	left, right := max(min(p.x, q.x), 0), min(max(p.x, q.x), float64(size.X))
	top, bottom := max(min(p.y, q.y), 0), min(max(p.y, q.y), float64(size.Y))
	if !(left < right && top < bottom) {
		return
	}
	colour, weight := c.ink()
	first, last := int(left), int(math.Ceil(right))-1
	firstShare, lastShare := min(float64(first+1), right)-left, right-float64(last)
	for y := int(top); float64(y) < bottom; y++ {
		row := c.image.Pix[y*c.image.Stride:]
		w := float64(weight) * (min(float64(y+1), bottom) - max(float64(y), top))
		blendRun(row[4*first:4*first+4], colour, uint32(w*firstShare+0.5))
		if last > first {
			blendRun(row[4*first+4:4*last], colour, uint32(w+0.5))
			blendRun(row[4*last:4*last+4], colour, uint32(w*lastShare+0.5))
		}
	}
}
