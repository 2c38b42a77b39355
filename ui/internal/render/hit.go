package render

import (
	"iter"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// How near the pointer must be, in points.
const (
	handleReach = 16
	pointReach  = 8
)

// Target is a handle, or a data point in the guise of one. Its Gesture is empty if
// there is nothing to drag, and its Name may still say something of the position.
type Target struct {
	Panel int
	figure.Handle
}

// Is reports whether the target is the given handle of the given panel.
func (t Target) Is(panel int, handle figure.Handle) bool {
	return t.Panel == panel && t.Gesture == handle.Gesture && t.Index == handle.Index
}

// Hit returns what is at a position: the nearest handle in reach, else the nearest
// point, else the position itself. It reports false outside every plot.
func Hit(panels []Panel, at vg.Point) (Target, bool) {
	target, best := Target{}, vg.Length(handleReach)
	for i := range panels {
		for _, handle := range panels[i].Figure.Handles {
			if centre, ok := panels[i].HandlePosition(handle); ok && length(centre.Sub(at)) <= best {
				target, best = Target{Panel: i, Handle: handle}, length(centre.Sub(at))
			}
		}
	}
	if target.Gesture != "" {
		return target, true
	}
	for i := range panels {
		if contains(grown(panels[i].Plot, 4), at) && !panels[i].Figure.Outdated {
			return Target{Panel: i, Handle: panels[i].hit(at)}, true
		}
	}
	return target, false
}

func (p *Panel) hit(at vg.Point) (found figure.Handle) {
	found.X, found.Y = p.Value(at)
	if !p.isPlot() {
		return found
	}
	var points figure.Points
	best := vg.Length(pointReach)
	for _, layer := range p.Figure.Layers {
		l, ok := layer.(figure.Points)
		if !ok || l.Drag == "" && l.Hover == nil {
			continue
		}
		for i := range l.X {
			if distance := length(p.Position(l.X[i], l.Y[i]).Sub(at)); distance <= best {
				points, best = l, distance
				found = figure.Handle{Gesture: l.Drag, Index: i, X: l.X[i], Y: l.Y[i]}
			}
		}
	}
	found.Name = p.describe(points, found)
	return found
}

// describe returns the hover text of a position, which may be that of one of the points.
func (p *Panel) describe(points figure.Points, at figure.Handle) string {
	switch {
	case points.Hover != nil:
		return points.Hover(at.Index)
	case p.Figure.Hover != nil:
		return p.Figure.Hover(at.X, at.Y)
	}
	return p.reading(at.X, at.Y)
}

// MovablePoints returns the number of the panel's points that can be dragged.
func (p *Panel) MovablePoints() (count int) {
	for range p.movablePoints() {
		count++
	}
	return count
}

// MovablePoint returns one of those points, by its number from 0, in the guise of a handle.
func (p *Panel) MovablePoint(number int) (handle figure.Handle) {
	for points, i := range p.movablePoints() {
		if number == 0 {
			handle = figure.Handle{Gesture: points.Drag, Index: i, X: points.X[i], Y: points.Y[i]}
			handle.Name = p.describe(points, handle)
			break
		}
		number--
	}
	return handle
}

// movablePoints yields each point that can be dragged, as its layer and its index there.
func (p *Panel) movablePoints() iter.Seq2[figure.Points, int] {
	return func(yield func(figure.Points, int) bool) {
		for _, layer := range p.Figure.Layers {
			points, _ := layer.(figure.Points)
			if points.Drag == "" {
				continue
			}
			for i := range points.X {
				if !isGap(p.Position(points.X[i], points.Y[i])) && !yield(points, i) {
					return
				}
			}
		}
	}
}
