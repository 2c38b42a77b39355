package workspace

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Viewing changes how the experiment in view is looked at, which is the [lab.View] of its state.
type Viewing struct {
	parts
	course *Course
}

// View returns the view in force.
func (v *Viewing) View() lab.View { return v.editor.State().View }

func (v *Viewing) set(view lab.View) {
	v.editor.Do(func(s lab.State) lab.State {
		s.View = view
		return s
	})
}

// HasFit reports whether the experiment has a best fit to hide.
func (v *Viewing) HasFit() bool { return v.editor.Experiment().FitParts() != nil }

// ShowsFit reports whether any of the best fit is on show.
func (v *Viewing) ShowsFit() bool {
	return v.stage.request.Experiment == nil || v.stage.request.ShowsFit()
}

// ToggleFit hides the best fit, or shows it. In homework, only the step says what is hidden.
func (v *Viewing) ToggleFit() {
	if !v.HasFit() || v.course.InHomework() {
		return
	}
	show, asGiven := !v.ShowsFit(), v.stage.request
	asGiven.State.View.FitShown = nil
	view := v.View()
	view.FitShown = &show
	if asGiven.ShowsFit() == show {
		view.FitShown = nil
	}
	v.set(view)
}

// Enlarge gives a figure the whole board, or for no name gives it back.
func (v *Viewing) Enlarge(figureName string) {
	view := v.View()
	view.Enlarged = figureName
	v.set(view)
}

// ToggleEnlarged enlarges a figure, or the first for no name. If one is enlarged, it gives the board back.
func (v *Viewing) ToggleEnlarged(figureName string) {
	figures := v.stage.Scene().Figures
	switch {
	case v.View().Enlarged != "":
		v.Enlarge("")
	case len(figures) < 2:
	case figureName == "":
		v.Enlarge(figures[0].Name)
	default:
		v.Enlarge(figureName)
	}
}

// Pin keeps the curves on show as ghosts.
func (v *Viewing) Pin() {
	v.editor.FinishMotion()
	if v.stage.pending {
		v.stage.whenCurrent = v.Pin
		return
	}
	v.editor.Try(func(s lab.State) (lab.State, error) {
		pinned, found := v.editor.Experiment().Pinned(s, v.stage.Scene(), v.messages.lang)
		if !found {
			return s, i18n.NewError("view.no_curves")
		}
		return pinned, nil
	})
	if v.messages.remark.Text == "" {
		v.messages.Tell(v.messages.say("view.pinned"))
	}
}

// Unpin clears the ghosts.
func (v *Viewing) Unpin() {
	view := v.View()
	view.Ghosts = nil
	v.set(view)
}

// Scaled returns a figure on show if it has a numbered axis, or else nil. For no name it is the first such.
func (v *Viewing) Scaled(name string) *figure.Figure {
	figures := v.stage.Scene().Figures
	wanted := func(f figure.Figure) bool { return f.HasScale() && (name == "" || f.Name == name) }
	if i := slices.IndexFunc(figures, wanted); i >= 0 {
		return &figures[i]
	}
	return nil
}

// MoveAxes is one moment of zooming or panning a figure. [Editor.Commit] ends it.
func (v *Viewing) MoveAxes(figureName string, x, y [2]float64) {
	f := v.Scaled(figureName)
	if f == nil {
		return
	}
	frame := lab.FrameOf(f, v.messages.lang)
	frame.X, frame.Y = x, y
	if frame.Sound() {
		v.editor.Change(func(s lab.State) lab.State {
			s.View = s.View.WithAxes(figureName, &frame)
			return s
		})
	}
}

// ToggleLock fixes the axes of every figure as they are or, if any are fixed, frees them all.
func (v *Viewing) ToggleLock() {
	view := v.View()
	if view.Axes != nil {
		view.Axes = nil
		v.set(view)
		return
	}
	for _, f := range v.stage.Scene().Figures {
		if frame := lab.FrameOf(&f, v.messages.lang); f.HasScale() && frame.Sound() {
			view = view.WithAxes(f.Name, &frame)
		}
	}
	v.set(view)
}

// Levels are those on offer for intervals.
var Levels = []float64{0.5, 0.68, 0.8, 0.9, lab.UsualLevel, 0.99, lab.MostLevel}

// CanSetLevel reports whether there are intervals, and no open task that counts on their level.
func (v *Viewing) CanSetLevel() bool {
	open := v.course.open()
	return v.editor.Experiment().HasIntervals && (open == nil || !open.Step.Asks())
}

// SetLevel chooses the confidence level.
func (v *Viewing) SetLevel(level float64) {
	v.editor.Do(func(s lab.State) lab.State { return s.WithLevel(level) })
}
