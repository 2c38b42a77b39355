package render

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// The outlines of the shapes, which look as heavy as a circle of radius 1.
var solidShapes, hollowShapes = func() (solid, hollow [figure.Classes]vg.Path) {
	for shape, corners := range [figure.Classes][]vg.Point{
		figure.Circle:   regular(28, 0, 1),
		figure.Triangle: regular(3, math.Pi/2, 1.38),
		figure.Square:   regular(4, math.Pi/4, 1.24),
		figure.Diamond:  regular(4, 0, 1.3),
		figure.Wedge:    regular(3, -math.Pi/2, 1.38),
		figure.Plus:     cross(0),
		figure.Cross:    cross(math.Pi / 4),
		figure.Star:     regular(10, math.Pi/2, 1.45, 0.68),
	} {
		solid[shape] = closed(nil, corners, 1)
		// A smaller outline that runs the other way cuts the hole.
		slices.Reverse(corners)
		hollow[shape] = closed(slices.Clone(solid[shape]), corners, 0.62)
	}
	return solid, hollow
}()

// regular returns corners at equal angles, at each of the radii in turn.
func regular(corners int, from float64, radii ...vg.Length) []vg.Point {
	points := make([]vg.Point, corners)
	for i := range points {
		points[i] = heading(from + 2*math.Pi*float64(i)/float64(corners)).Scale(radii[i%len(radii)])
	}
	return points
}

func cross(from float64) (points []vg.Point) {
	for arm := range 4 {
		angle := from + float64(arm)*math.Pi/2
		points = append(points, heading(angle-0.33).Scale(1.3), heading(angle+0.33).Scale(1.3))
		points = append(points, heading(angle+math.Pi/4).Scale(0.6))
	}
	return points
}

func closed(path vg.Path, corners []vg.Point, scale vg.Length) vg.Path {
	path.Move(corners[0].Scale(scale))
	for _, corner := range corners[1:] {
		path.Line(corner.Scale(scale))
	}
	path.Close()
	return path
}

// rimLimit is the most points that get a rim of paper, which sets overlapping markers apart.
const rimLimit = 400

func (p *pen) drawPoints(panel *Panel, l figure.Points) {
	count, within := len(l.X), grown(panel.Plot, overhang)
	radius := l.Radius
	if radius == 0 {
		radius = min(max(11/math.Pow(float64(count), 0.22), 1.9), 5)
	}
	base, paper := p.look.styled(l.Style), p.look.Colour(figure.Paper)
	for i := range l.X {
		at := panel.Position(l.X[i], l.Y[i])
		if !contains(within, at) {
			continue
		}
		colour, shape := base, l.Shape
		switch {
		case l.Shares != nil:
			classes := len(l.Shares) / count
			shares := l.Shares[i*classes : (i+1)*classes]
			colour = p.look.mixture(base, shares, nil)
			if floats.Sum(shares) > 0.5 {
				shape = figure.Shape(floats.MaxIdx(shares) % figure.Classes)
			}
		case l.Class != nil:
			colour, shape = p.look.Colour(figure.Class(l.Class[i])), figure.Shape(l.Class[i]%figure.Classes)
			colour.A = base.A
		}
		if l.Radii != nil {
			radius = math.Round(4*min(l.Radii[i], 40)) / 4 // few sizes mean few sprites
		}
		size := vg.Length(radius * math.Sqrt(p.look.weight()))
		switch {
		case !(size > 0):
		case l.Hollow:
			p.stamp(&hollowShapes[shape], size, at, colour)
		default:
			if count <= rimLimit {
				p.stamp(&solidShapes[shape], size+0.9, at, paper)
			}
			p.stamp(&solidShapes[shape], size, at, colour)
		}
	}
}

// drawHandle draws a ring that invites a drag, larger when the pointer or the focus is on it.
func (p *pen) drawHandle(at vg.Point, role figure.Role, active bool) {
	size, halo := vg.Length(7.5*math.Sqrt(p.look.weight())), vg.Length(4.5)
	if active {
		size, halo = size+1, 8
	}
	circle := &solidShapes[figure.Circle]
	p.stamp(circle, size+halo, at, p.look.styled(role.Tint(0.22)))
	p.stamp(circle, size, at, p.look.Colour(role))
	p.stamp(circle, size-2.6, at, p.look.Colour(figure.Paper))
	p.stamp(circle, size-5, at, p.look.Colour(role))
}

// HandlePosition returns where a handle is drawn: at the plot's edge if it lies
// beyond, so that it can always be reached. It reports false if the handle has no position.
func (p *Panel) HandlePosition(h figure.Handle) (vg.Point, bool) {
	at := p.Position(h.X, h.Y)
	return nearest(p.Plot, at), !isGap(at)
}
