package lab

import (
	"cmp"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// The kinds of thing that a lesson can hide beside an experiment's [Parts].
const (
	ControlKind Kind = "control"
	ButtonKind  Kind = "button"
	GestureKind Kind = "gesture"
	// NoticeKind and PlayerKind have one member each, with no name.
	NoticeKind Kind = "notice"
	PlayerKind Kind = "player"
)

// HideableKinds lists every kind that can be hidden.
var HideableKinds = []Kind{
	FigureKind, LayerKind, ReadoutKind, ControlKind, ButtonKind, GestureKind, NoticeKind, PlayerKind,
}

// Every is the name that stands for all the parts of a kind that have no entry of their own.
const Every = "*"

// Hidden says what a screen leaves out. Nil hides nothing.
type Hidden map[PartID]bool

// Hides reports whether a part is left out.
func (h Hidden) Hides(kind Kind, name string) bool {
	if hidden, named := h[PartID{kind, name}]; named {
		return hidden
	}
	return h[PartID{kind, Every}]
}

// ControlName returns the name by which a lesson calls a control. A heading or a row of buttons has none.
func ControlName(control Control) string {
	switch c := control.(type) {
	case setting:
		return c.key()
	case *Input:
		return "source"
	case *List:
		return c.Name
	case *Ticks:
		return c.Name
	case *Dial:
		return c.Name
	}
	return ""
}

// hide removes from the scene whatever is hidden, and all that would tell of it.
func (s *Scene) hide(h Hidden) {
	if h == nil {
		return
	}
	s.Readouts = slices.DeleteFunc(s.Readouts, func(r figure.Readout) bool { return h.Hides(ReadoutKind, r.Name) })
	all := len(s.Figures)
	s.Figures = slices.DeleteFunc(s.Figures, func(f figure.Figure) bool { return h.Hides(FigureKind, f.Name) })
	if len(s.Figures) < all {
		closeUp(s.Figures)
	}
	for i := range s.Figures {
		withoutGestures(&s.Figures[i], h)
		if len(s.Figures) < all {
			removeBridges(&s.Figures[i])
		}
	}
	if h.Hides(NoticeKind, "") {
		s.Notice = figure.Notice{}
	}
	if s.Remedy != nil && h.Hides(ButtonKind, s.Remedy.Name) {
		s.Remedy = nil
	}
	if h.Hides(PlayerKind, "") {
		s.Steps = nil
	}
	s.Estimates, s.PerRow, s.Terms, s.Trace = nil, nil, nil, nil
}

// withoutGestures leaves a plain mark for each handle that cannot be dragged, and drops a hint that no longer holds.
func withoutGestures(f *figure.Figure, h Hidden) {
	off := func(gesture figure.Gesture) bool {
		hidden := gesture != "" && h.Hides(GestureKind, string(gesture))
		if hidden {
			f.Hint = ""
		}
		return hidden
	}
	f.Layers = slices.Clone(f.Layers)
	for i, layer := range f.Layers {
		if points, ok := layer.(figure.Points); ok && off(points.Drag) {
			points.Drag = ""
			f.Layers[i] = points
		}
	}
	var handles []figure.Handle
	for _, handle := range f.Handles {
		if off(handle.Gesture) {
			f.Add(figure.Dot(handle.X, handle.Y, handle.Role, figure.Circle))
		} else {
			handles = append(handles, handle)
		}
	}
	f.Handles = handles
	for _, gesture := range []*figure.Gesture{&f.Tap, &f.Paint, &f.Erase} {
		if off(*gesture) {
			*gesture = ""
		}
	}
}

// closeUp lets figures fill the room that others have left: first across, and then each column downwards.
func closeUp(figures []figure.Figure) {
	var cells []figure.Cell
	var across [][2]float64
	for _, f := range figures {
		cells, across = append(cells, f.Cell), append(across, [2]float64{f.Cell.Left, f.Cell.Right})
	}
	for i, own := range cells {
		var down [][2]float64
		for _, other := range cells {
			if other.Left < own.Right && own.Left < other.Right {
				down = append(down, [2]float64{other.Top, other.Bottom})
			}
		}
		figures[i].Cell = figure.Cell{
			Left: coveredShare(across, own.Left), Right: coveredShare(across, own.Right),
			Top: coveredShare(down, own.Top), Bottom: coveredShare(down, own.Bottom),
		}
	}
}

// coveredShare returns how much of what some stretches cover lies before a position.
func coveredShare(stretches [][2]float64, at float64) float64 {
	slices.SortFunc(stretches, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	var before, all, reached float64
	for _, stretch := range stretches {
		from, to := max(stretch[0], reached), max(stretch[1], reached)
		before += max(min(to, at)-from, 0)
		all += to - from
		reached = to
	}
	return before / all
}
