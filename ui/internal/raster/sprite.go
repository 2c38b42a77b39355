package raster

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/golang/freetype/raster"
	"github.com/srwiley/rasterx"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

const (
	// phases is the number of positions within a pixel at which a sprite is kept, each way.
	phases = 4
	// spriteLimit bounds the cache, which is emptied when it is full.
	spriteLimit = 8192
)

// spriteKey is an outline under a linear map, in eighths of a pixel, at one phase.
type spriteKey struct {
	outline        *vg.Path
	a, b, c, d     int32
	phaseX, phaseY int32
}

// sprite is the coverage of an outline, with its origin at (0, 0).
type sprite = image.Alpha

// Stamp fills a small outline, scaled by size and moved to a position. It is much faster
// than Fill when the same outline comes again, and so the outline must never change.
func (c *Canvas) Stamp(outline *vg.Path, size vg.Length, at vg.Point) {
	c.stamp(outline, size, c.pixel(at))
}

// FillString implements [vg.Canvas] for the embedded font.
func (c *Canvas) FillString(face font.Face, at vg.Point, text string) {
	glyphs := typeface.Of(face.Font)
	level := math.Abs(c.toPixels.B) < 1e-9
	for _, r := range text {
		glyph := glyphs.Glyph(r)
		p := c.pixel(at)
		// A baseline on a whole pixel keeps the strokes along it sharp.
		if level {
			p.y = math.Round(p.y)
		} else {
			p.x = math.Round(p.x)
		}
		c.stamp(&glyph.Outline, face.Font.Size, p)
		at.X += glyph.Advance * face.Font.Size
	}
}

func (c *Canvas) stamp(outline *vg.Path, size vg.Length, at point) {
	if len(*outline) == 0 {
		return
	}
	eighths := func(v float64) int32 { return int32(math.Floor(8*v*float64(size) + 0.5)) }
	x, y := int(math.Floor(at.x*phases+0.5)), int(math.Floor(at.y*phases+0.5))
	m := &c.toPixels
	phaseX, phaseY := int32(x&(phases-1)), int32(y&(phases-1))
	key := spriteKey{outline, eighths(m.A), eighths(m.B), eighths(m.C), eighths(m.D), phaseX, phaseY}
	mask := c.sprites[key]
	if mask == nil {
		if c.sprites == nil || len(c.sprites) >= spriteLimit {
			c.sprites = map[spriteKey]*sprite{}
		}
		mask = newSprite(key)
		c.sprites[key] = mask
	}
	c.blit(mask, image.Pt((x-int(key.phaseX))/phases, (y-int(key.phaseY))/phases))
}

func newSprite(key spriteKey) *sprite {
	m := rasterx.Matrix2D{
		A: float64(key.a) / 8, B: float64(key.b) / 8, C: float64(key.c) / 8, D: float64(key.d) / 8,
		E: float64(key.phaseX) / phases, F: float64(key.phaseY) / phases,
	}
	var bounds image.Rectangle
	include := func(p vg.Point) {
		x, y := m.Transform(float64(p.X), float64(p.Y))
		corner := image.Pt(int(math.Floor(x)), int(math.Floor(y)))
		bounds = bounds.Union(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1, 1))})
	}
	for _, part := range *key.outline {
		if part.Type != vg.CloseComp {
			include(part.Pos)
		}
		for _, control := range part.Control {
			include(control)
		}
	}
	m.E -= float64(bounds.Min.X)
	m.F -= float64(bounds.Min.Y)
	s := scanner{cells: raster.NewRasterizer(bounds.Dx(), bounds.Dy())}
	s.cells.UseNonZeroWinding = true
	s.cells.Dx, s.cells.Dy = bounds.Min.X, bounds.Min.Y
	trace(rasterx.NewFiller(bounds.Dx(), bounds.Dy(), &s), *key.outline, m)
	mask := image.NewAlpha(bounds)
	s.flush(raster.NewAlphaSrcPainter(mask))
	return mask
}

func (c *Canvas) blit(mask *sprite, origin image.Point) {
	area := mask.Rect.Add(origin).Intersect(c.image.Rect)
	colour, weight := c.ink()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.image.Pix[c.image.PixOffset(area.Min.X, y):]
		for x, cover := range mask.Pix[mask.PixOffset(area.Min.X-origin.X, y-origin.Y):][:area.Dx()] {
			if cover != 0 {
				pixel := row[4*x : 4*x+4]
				w := (uint32(cover) + uint32(cover)>>7) * weight >> 8
				binary.LittleEndian.PutUint32(pixel, mix(binary.LittleEndian.Uint32(pixel), colour, w))
			}
		}
	}
}
