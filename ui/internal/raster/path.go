package raster

import (
	"image"
	"math"

	"github.com/golang/freetype/raster"
	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
)

func toFixed(pixels float64) fixed.Int26_6 { return fixed.Int26_6(math.Floor(pixels*64 + 0.5)) }

// trace feeds a path to a filler or a stroker.
func trace(to rasterx.Adder, path vg.Path, m rasterx.Matrix2D) {
	at := func(p vg.Point) fixed.Point26_6 {
		x, y := m.Transform(float64(p.X), float64(p.Y))
		return fixed.Point26_6{X: toFixed(x), Y: toFixed(y)}
	}
	var (
		open bool
		last fixed.Point26_6
	)
	reach := func(p fixed.Point26_6) {
		if !open {
			to.Start(p)
		} else if p != last {
			to.Line(p)
		}
		open, last = true, p
	}
	stop := func(closed bool) {
		if open {
			to.Stop(closed)
		}
		open = false
	}
	for i := range path {
		switch part := &path[i]; part.Type {
		case vg.MoveComp:
			stop(false)
			reach(at(part.Pos))
		case vg.LineComp:
			reach(at(part.Pos))
		case vg.ArcComp:
			const corners = 48
			for corner := range corners + 1 {
				sin, cos := math.Sincos(part.Start + part.Angle*float64(corner)/corners)
				reach(at(part.Pos.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(part.Radius))))
			}
		case vg.CurveComp:
			last = at(part.Pos)
			if len(part.Control) == 1 {
				to.QuadBezier(at(part.Control[0]), last)
			} else {
				to.CubeBezier(at(part.Control[0]), at(part.Control[1]), last)
			}
		case vg.CloseComp:
			stop(true)
		}
	}
	stop(false)
}

// scanner hands rasterx's outlines to FreeType's rasteriser, whose work is in
// proportion to an outline's length and not to the area of its bounds.
type scanner struct {
	cells *raster.Rasterizer
}

func (s *scanner) Start(p fixed.Point26_6) { s.cells.Start(p) }
func (s *scanner) Line(p fixed.Point26_6)  { s.cells.Add1(p) }

func (s *scanner) flush(painter raster.Painter) {
	s.cells.Rasterize(painter)
	s.cells.Clear()
}

// The rest of [rasterx.Scanner] is about painting, which flush does.

func (*scanner) Draw()                              {}
func (*scanner) Clear()                             {}
func (*scanner) SetBounds(int, int)                 {}
func (*scanner) SetColor(any)                       {}
func (*scanner) SetWinding(bool)                    {}
func (*scanner) SetClip(image.Rectangle)            {}
func (*scanner) GetPathExtent() fixed.Rectangle26_6 { return fixed.Rectangle26_6{} }
