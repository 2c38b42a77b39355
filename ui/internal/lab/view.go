package lab

import (
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// View is how the user looks at an experiment. It works alike in all of them, and saved files hold it as it is.
type View struct {
	// Level is that of the intervals, or 0 for [UsualLevel].
	Level float64 `json:"level,omitempty"`
	// FitShown, if set, shows or hides the best fit, whatever a lesson says.
	FitShown *bool `json:"fit_shown,omitempty"`
	// Enlarged names the figure that has the whole board.
	Enlarged string `json:"enlarged,omitempty"`
	// Axes holds the ranges that the user has set, by the figures' names.
	Axes   map[string]Frame `json:"axes,omitempty"`
	Ghosts []Ghost          `json:"ghosts,omitempty"`
}

// The level of intervals: the usual one, and its limits.
const (
	UsualLevel = 0.95
	LeastLevel = 0.5
	MostLevel  = 0.999
)

// Level returns the confidence level of the state's intervals.
func (s State) Level() float64 {
	if s.View.Level == 0 {
		return UsualLevel
	}
	return s.View.Level
}

// WithLevel returns the state with another confidence level.
func (s State) WithLevel(level float64) State {
	s.View.Level = level
	if level == UsualLevel {
		s.View.Level = 0
	}
	return s
}

// Plain reports whether the view changes nothing.
func (v View) Plain() bool { return v.Same(View{}) }

// Same reports whether two views are equal.
func (v View) Same(other View) bool { return reflect.DeepEqual(v, other) }

// Frame is the ranges of a plot's axes.
type Frame struct {
	X [2]float64 `json:"x"`
	Y [2]float64 `json:"y"`
	// Labels are those of the axes in Lang. With others, the plot shows other quantities.
	Lang   i18n.Language `json:"lang"`
	Labels [2]string     `json:"labels"`
}

// FrameOf returns the ranges that a figure has.
func FrameOf(f *figure.Figure, lang i18n.Language) Frame {
	x, y := f.X.Usable(), f.Y.Usable()
	return Frame{
		X: [2]float64{x.Min, x.Max}, Y: [2]float64{y.Min, y.Max}, Lang: lang, Labels: [2]string{x.Label, y.Label},
	}
}

func (frame Frame) suits(f *figure.Figure, lang i18n.Language) bool {
	return f.HasScale() && (lang != frame.Lang || frame.Labels == [2]string{f.X.Label, f.Y.Label})
}

// Sound reports whether both ranges can be drawn.
func (frame Frame) Sound() bool {
	sound := func(ends [2]float64) bool {
		size := max(math.Abs(ends[0]), math.Abs(ends[1]))
		return size <= Huge && ends[1]-ends[0] > 1e-12*size
	}
	return sound(frame.X) && sound(frame.Y)
}

// WithAxes returns the view with a figure's ranges set, or left to the experiment again for nil.
func (v View) WithAxes(figureName string, frame *Frame) View {
	axes := map[string]Frame{}
	maps.Copy(axes, v.Axes)
	delete(axes, figureName)
	if frame != nil {
		axes[figureName] = *frame
	}
	v.Axes = nil
	if len(axes) > 0 {
		v.Axes = axes
	}
	return v
}

// check refuses a view from a file that cannot be drawn.
func (v View) check() error {
	sound := v.Level == 0 || v.Level >= LeastLevel && v.Level <= MostLevel
	for _, frame := range v.Axes {
		sound = sound && frame.Sound()
	}
	if !sound || len(v.Ghosts) > mostGhosts || slices.ContainsFunc(v.Ghosts, Ghost.unsound) {
		return i18n.NewError("lab.view.unsound")
	}
	return nil
}

// FitParts lists the layers and read-outs that give the best fit away.
func (e *Experiment) FitParts() (ids []PartID) {
	for _, part := range e.Parts.All() {
		if part.Role == figure.Fit && (part.Kind == LayerKind || part.Kind == ReadoutKind) {
			ids = append(ids, part.PartID)
		}
	}
	return ids
}

// ShowsFit reports whether the request's scene may show any of the best fit.
func (q Request) ShowsFit() bool {
	hidden := q.AllHidden()
	return slices.ContainsFunc(q.Experiment.FitParts(), func(id PartID) bool { return !hidden.Hides(id.Kind, id.Name) })
}

// AllHidden returns what the lesson and the view leave out together.
func (q Request) AllHidden() Hidden {
	shown := q.State.View.FitShown
	if shown == nil || *shown && q.Hidden == nil {
		return q.Hidden
	}
	hidden := Hidden{}
	maps.Copy(hidden, q.Hidden)
	for _, id := range q.Experiment.FitParts() {
		hidden[id] = !*shown
	}
	return hidden
}

// applyView does to the figures what the run's view asks for.
func (s *Scene) applyView(r *Run) {
	view := r.View
	fitHidden := view.FitShown != nil && !*view.FitShown
	if fitHidden && !s.Notice.Warning {
		s.Tell(r.Say("lab.view.fit_hidden")) // the sentence might tell it
	}
	enlarged := slices.IndexFunc(s.Figures, func(f figure.Figure) bool { return f.Name == view.Enlarged })
	isEnlarged := enlarged >= 0 && view.Enlarged != ""
	if isEnlarged {
		s.Figures = s.Figures[enlarged : enlarged+1]
		s.Figures[0].Cell = figure.Column(0, 1)
	}
	for i := range s.Figures {
		f := &s.Figures[i]
		for number, ghost := range view.Ghosts {
			ghost.draw(f, r, number+1, fitHidden)
		}
		if frame, set := view.Axes[f.Name]; set && frame.suits(f, r.Lang) {
			f.X, f.Y = f.X.Spanning(frame.X), f.Y.Spanning(frame.Y)
			f.Hint = r.Say("lab.view.axes_set")
		}
		if isEnlarged || view.Axes != nil {
			removeBridges(f)
		}
	}
}

// removeBridges is for a figure whose bridges would no longer meet its neighbour's.
func removeBridges(f *figure.Figure) {
	f.Layers = slices.DeleteFunc(slices.Clone(f.Layers), func(layer figure.Layer) bool {
		_, isBridge := layer.(figure.Bridge)
		return isBridge
	})
}
