package ui

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// view shows any experiment, from its declarations and its scenes.
type view struct {
	w          *window
	experiment *lab.Experiment
	controls   *controlPane

	// stage is the board with all that stands under it.
	stage            *fyne.Container
	board            *widgets.Board
	player           *widgets.Player
	notice, readouts *widgets.Picture
	remedy           *widgets.Button
	remedyBox        *fyne.Container
	// message takes the place of the scene's notice until the next change.
	message     figure.Notice
	shownNotice figure.Notice
}

func newView(w *window) *view {
	v := &view{w: w, experiment: w.experiment(), controls: newControlPane(w)}
	// Drawing happens in the middle of the toolkit's painting, which must not be disturbed.
	failed := func(fault *lab.Fault) { w.later(func() { w.failed(fault) }) }
	v.board = widgets.NewBoard(failed)
	v.board.OnGesture = func(gesture figure.Gesture, pointer lab.Pointer) {
		w.change(func(s lab.State) lab.State { return v.experiment.Gestures[gesture](s, pointer) })
	}
	v.board.OnReleased = w.commit
	v.player = widgets.NewPlayer(w.lang, transport{w})
	v.player.Hide()
	v.notice = widgets.NewPicture(render.NoticeHeight, func(screen *render.Screen, port render.Viewport) *image.RGBA {
		return screen.DrawNotice(v.shownNotice, port)
	}, failed)
	v.readouts = widgets.NewPicture(render.ReadoutsHeight, func(screen *render.Screen, port render.Viewport) *image.RGBA {
		return screen.DrawReadouts(w.result.Scene.Readouts, port)
	}, failed)
	v.remedy = widgets.NewButton("", nil, func() { w.press(w.result.Scene.Remedy) })
	v.remedy.Importance = widget.HighImportance
	v.remedyBox = widgets.Inset(container.NewCenter(v.remedy), 0, 0, 0, 8)
	v.remedyBox.Hide()
	v.stage = widgets.Arrange(func() fyne.Size { return fyne.NewSize(300, 260) }, v.layOut,
		v.board, v.player.Container, v.notice.Raster, v.remedyBox, v.readouts.Raster)
	return v
}

func (v *view) layOut(size fyne.Size) {
	bottom := size.Height - widgets.Zoomed(4)
	stack := func(o fyne.CanvasObject, width float32) {
		bottom -= o.MinSize().Height
		widgets.Place(o, 0, bottom, width, o.MinSize().Height)
	}
	stack(v.readouts.Raster, size.Width)
	var remedyWidth float32
	if v.remedyBox.Visible() {
		remedyWidth = v.remedyBox.MinSize().Width
	}
	bottom -= widgets.Zoomed(2)
	stack(v.notice.Raster, size.Width-remedyWidth)
	widgets.Place(v.remedyBox, size.Width-remedyWidth, bottom, remedyWidth, v.notice.Size().Height)
	if v.player.Visible() {
		stack(v.player.Container, size.Width)
	}
	widgets.Place(v.board, 0, 0, size.Width, bottom)
}

func (v *view) displayState() {
	v.controls.display()
	v.displayPlayer()
}

func (v *view) displayPlayer() {
	if steps := v.w.result.Scene.Steps; steps != nil {
		v.player.Display(*steps, v.w.state().Step, v.w.playing())
	}
}

func (v *view) displayScene() {
	scene := &v.w.result.Scene
	moved := widgets.SetVisible(v.player.Container, scene.Steps != nil)
	if scene.Remedy != nil && v.remedy.Text != v.w.say(scene.Remedy.Label) {
		v.remedy.SetText(v.w.say(scene.Remedy.Label))
		moved = true
	}
	if widgets.SetVisible(v.remedyBox, scene.Remedy != nil) || moved {
		v.layOut(v.stage.Size())
	}
	v.board.Display(scene.Figures, !v.w.pending)
	v.readouts.Refresh()
	v.displayMessage(v.message)
	v.displayPlayer()
	v.controls.displayOffers()
}

func (v *view) displayMessage(message figure.Notice) {
	if v.message = message; message.Text == "" {
		message = v.w.result.Scene.Notice
	}
	if message != v.shownNotice {
		v.shownNotice = message
		v.notice.Refresh()
	}
}

func (v *view) clearMessage() { v.displayMessage(figure.Notice{}) }
