package render

import (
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
		if contains(grown(panels[i].Plot, 4), at) {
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
	switch {
	case points.Hover != nil:
		found.Name = points.Hover(found.Index)
	case p.Figure.Hover != nil:
		found.Name = p.Figure.Hover(found.X, found.Y)
	default:
		found.Name = p.reading(found.X, found.Y)
	}
	return found
}
