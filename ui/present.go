package ui

import (
	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/panes"
)

// slideRoom is the least room, at normal zoom, that a presentation is laid out in. At 1024×768 the text is then 20 px.
var slideRoom = fyne.NewSize(755, 565)

// presentationZoom fills a canvas of some size, in steps of a twentieth.
func presentationZoom(canvas fyne.Size) float32 {
	return float32(int(20*min(max(min(canvas.Width/slideRoom.Width, canvas.Height/slideRoom.Height), 1), 4))) / 20
}

func (w *window) togglePresentation() {
	presenting := !w.place.presenting
	if presenting {
		w.rememberSize()
	}
	w.view.finishInput()
	if presenting && w.place.open == w.place.author && w.space.Author.Step() != nil {
		w.space.Author.Preview()
	}
	w.place.setPresenting(presenting)
	// New content sets the window's size again, which would undo a change of it under way.
	w.rebuild()
	w.fillScreen(presenting)
	switch {
	case !presenting:
		w.fitScreen()
	case !w.space.Course.Guided():
		w.space.Messages.Tell(w.say("window.presenting"))
	}
}

// followSize fits a presentation to the window's canvas, on whichever screen that is. The layout that
// tells of a new size is still under way, so the widgets are made anew only after it.
func (w *window) followSize() {
	if !w.sizeChanged && w.wantedTheme() != w.view.theme {
		w.sizeChanged = true
		w.space.Tasks.Later(func() {
			w.sizeChanged = false
			w.followTheme()
		})
	}
}

// magnify changes the size of the type on the plots, which keep their room. For 0 it goes back to normal.
func (v *view) magnify(by int) {
	const most = 6
	v.place.magnified = min(max(v.place.magnified+by, 0), most)
	if by == 0 {
		v.place.magnified = 0
	}
	v.displayMagnified()
}

func (v *view) displayMagnified() {
	const step = 0.1
	v.stage.Board.Picture.Magnify = 1 + step*float32(v.place.magnified)
	v.stage.Board.Refresh()
}

// toggleControls shows or hides the controls at the projector, until the next step.
func (v *view) toggleControls() {
	v.place.controlsToggled = !v.place.controlsToggled
	v.project()
}

// displaySlide shows the step at the projector, unless its pane is open.
func (v *view) displaySlide() {
	visit, _ := v.space.Course.Visit()
	if !v.space.Course.Guided() || v.place.open == v.place.lesson {
		visit = nil
	}
	if visit != v.place.slide {
		v.place.slide, v.place.controlsToggled = visit, false
	}
	v.slide.Display(visit)
	v.project()
}

// project lays a presentation out, with the controls that the step names.
func (v *view) project() {
	if v.slide == nil || v.controls == nil {
		return
	}
	var projection panes.Projection
	visit, scene := v.place.slide, v.space.Stage.Scene()
	if named := visit != nil && visit.Step.NamesControls(); named != v.place.controlsToggled {
		projection.Controls = v.controls.Height()
	}
	empty := len(scene.Figures)+len(scene.Readouts) == 0 && !v.space.Stage.Pending()
	projection.WordsOnly = visit != nil && empty && len(visit.Step.Lines) == 0 && !v.code.Object.Visible()
	v.frame.Project(projection)
}
