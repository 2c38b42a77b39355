package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// lessonPane is the pane on the right. It is made anew when the language or the look changes.
type lessonPane struct {
	object fyne.CanvasObject
}

func newLessonPane(*window) *lessonPane { return &lessonPane{object: container.NewStack()} }

// display is called with every new scene, so on every frame of a drag.
func (p *lessonPane) display(lab.Result) {}

// turn moves by a number of steps, for PageUp and PageDown. The pane may be folded.
func (p *lessonPane) turn(int) {}

// hasFocus reports whether the keyboard is in the pane.
func (p *lessonPane) hasFocus() bool { return false }

// forget clears all progress.
func (p *lessonPane) forget() {}
