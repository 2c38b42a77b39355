package render

import (
	"math"

	"gonum.org/v1/plot/vg"
)

func heading(radians float64) vg.Point {
	sin, cos := math.Sincos(radians)
	return vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}
}

func length(p vg.Point) vg.Length { return vg.Length(math.Sqrt(float64(p.Dot(p)))) }

func along(a, b vg.Point, t vg.Length) vg.Point { return a.Add(b.Sub(a).Scale(t)) }

func isGap(p vg.Point) bool { return math.IsNaN(float64(p.X + p.Y)) }

func spanning(a, b vg.Point) vg.Rectangle {
	return vg.Rectangle{
		Min: vg.Point{X: min(a.X, b.X), Y: min(a.Y, b.Y)},
		Max: vg.Point{X: max(a.X, b.X), Y: max(a.Y, b.Y)},
	}
}

func grown(box vg.Rectangle, by vg.Length) vg.Rectangle {
	margin := vg.Point{X: by, Y: by}
	return vg.Rectangle{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
}

func centre(box vg.Rectangle) vg.Point { return along(box.Min, box.Max, 0.5) }

func contains(box vg.Rectangle, p vg.Point) bool {
	return p.X >= box.Min.X && p.X <= box.Max.X && p.Y >= box.Min.Y && p.Y <= box.Max.Y
}

// nearest returns the point of the box that is nearest to p.
func nearest(box vg.Rectangle, p vg.Point) vg.Point {
	return vg.Point{X: max(min(p.X, box.Max.X), box.Min.X), Y: max(min(p.Y, box.Max.Y), box.Min.Y)}
}

func overlap(box, other vg.Rectangle) vg.Rectangle {
	return vg.Rectangle{Min: nearest(box, other.Min), Max: nearest(box, other.Max)}
}

// keptInside moves a box the least distance that puts it within the bounds.
func keptInside(bounds, box vg.Rectangle) vg.Rectangle {
	corner := nearest(vg.Rectangle{Min: bounds.Min, Max: bounds.Max.Sub(box.Size())}, box.Min)
	return box.Add(corner.Sub(box.Min))
}

// depth returns how far inside one of the box's four sides p lies.
func depth(box vg.Rectangle, side int, p vg.Point) vg.Length {
	return [4]vg.Length{p.X - box.Min.X, box.Max.X - p.X, p.Y - box.Min.Y, box.Max.Y - p.Y}[side]
}

// clipSegment returns the part of a segment within the box. Unlike gonum/plot's
// clipping, this and clipPolygon allocate nothing.
func clipSegment(box vg.Rectangle, a, b vg.Point) (from, to vg.Point, ok bool) {
	if contains(box, a) && contains(box, b) {
		return a, b, true
	}
	if isGap(a) || isGap(b) {
		return a, b, false
	}
	for side := range 4 {
		switch da, db := depth(box, side, a), depth(box, side, b); {
		case da < 0 && db < 0:
			return a, b, false
		case da < 0:
			a = along(b, a, db/(db-da))
		case db < 0:
			b = along(a, b, da/(da-db))
		}
	}
	return a, b, true
}

// clipPolygon cuts p.points down to the box, one side at a time (Sutherland and Hodgman).
func (p *pen) clipPolygon(box vg.Rectangle) {
	for side := 0; side < 4 && len(p.points) > 0; side++ {
		kept := p.spare[:0]
		a := p.points[len(p.points)-1]
		for _, b := range p.points {
			da, db := depth(box, side, a), depth(box, side, b)
			if (da < 0) != (db < 0) {
				kept = append(kept, along(a, b, da/(da-db)))
			}
			if db >= 0 {
				kept = append(kept, b)
			}
			a = b
		}
		p.points, p.spare = kept, p.points
	}
}

// strokeClipped draws the line through p.points within the box. It passes over a point
// that is within a fifth of a unit of the chord that skips it, which spares the stroker
// most of a smooth curve's points.
func (p *pen) strokeClipped(box vg.Rectangle) {
	if len(p.points) == 0 {
		return
	}
	a, bend := p.points[0], vg.Length(0)
	for i, b := range p.points[1:] {
		if i+2 < len(p.points) {
			chord, side := p.points[i+2].Sub(a), b.Sub(a)
			// The sum bounds the distance of every point passed over so far.
			bend += vg.Length(math.Abs(float64(chord.X*side.Y-chord.Y*side.X))) / (length(chord) + 1e-9)
			if bend < 0.2 && chord.Dot(side) >= 0 && chord.Dot(chord) >= side.Dot(side) {
				continue
			}
		}
		if from, to, ok := clipSegment(box, a, b); ok && from != to {
			if last := len(p.path) - 1; last < 0 || p.path[last].Pos != from {
				p.path.Move(from)
			}
			p.path.Line(to)
		}
		a, bend = b, 0
	}
	p.stroke()
}
