package ui

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// view shows any experiment, from its declarations and its scenes. It outlasts a change of
// experiment, because the toolkit would keep a discarded one's pixels for a minute.
type view struct {
	w          *window
	experiment *lab.Experiment
	controls   *controlPane
	// panes holds the controls of each experiment that has been shown.
	panes map[*lab.Experiment]*controlPane

	// stage is the board with all that stands under it.
	stage            *fyne.Container
	paper            *canvas.Rectangle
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
	v := &view{w: w, panes: map[*lab.Experiment]*controlPane{}}
	v.board = widgets.NewBoard(w.failedDrawing)
	v.board.OnGesture = func(gesture figure.Gesture, pointer lab.Pointer) {
		w.change(func(s lab.State) lab.State { return v.experiment.Gestures[gesture](s, pointer) })
	}
	v.board.OnReleased = w.commit
	v.player = widgets.NewPlayer(w.lang, transport{w})
	v.player.Hide()
	v.notice = widgets.NewPicture(render.NoticeHeight, func(screen *render.Screen, port render.Viewport) *image.RGBA {
		return screen.DrawNotice(v.shownNotice, port)
	}, w.failedDrawing)
	v.readouts = widgets.NewPicture(render.ReadoutsHeight, func(screen *render.Screen, port render.Viewport) *image.RGBA {
		return screen.DrawReadouts(w.result.Scene.Readouts, port)
	}, w.failedDrawing)
	v.notice.Needs.Width, v.readouts.Needs.Width = 400, 500
	v.remedy = widgets.NewButton("", nil, func() { w.press(w.result.Scene.Remedy) })
	v.remedy.Importance = widget.HighImportance
	v.remedyBox = widgets.Inset(container.NewCenter(v.remedy), 0, 0, 0, 8)
	v.remedyBox.Hide()
	v.paper = canvas.NewRectangle(widgets.Current().Look.Colour(figure.Paper))
	v.stage = widgets.Arrange(func() fyne.Size { return fyne.NewSize(300, 260) }, v.layOut,
		v.paper, v.board, v.player.Container, v.notice.Raster, v.remedyBox, v.readouts.Raster)
	return v
}

// turnTo empties the view for another experiment.
func (v *view) turnTo(e *lab.Experiment) {
	if v.panes[e] == nil {
		v.panes[e] = newControlPane(v.w)
	}
	v.experiment, v.controls, v.message = e, v.panes[e], figure.Notice{}
	v.board.Clear()
	v.displayScene()
}

// layOut stacks the parts from the bottom up, and gives the board the rest.
func (v *view) layOut(size fyne.Size) {
	bottom := size.Height
	stack := func(o fyne.CanvasObject, width float32) (height float32) {
		height = o.MinSize().Height
		if picture, ok := o.(*widgets.Picture); ok {
			picture.Resize(fyne.NewSize(width, picture.Size().Height))
			height *= picture.Zoom() / widgets.Zoomed(1)
		}
		height = float32(int(height))
		bottom -= height
		widgets.Place(o, 0, bottom, width, height)
		return height
	}
	stack(v.readouts, size.Width)
	var remedyWidth, playerHeight float32
	if v.remedyBox.Visible() {
		remedyWidth = float32(int(v.remedyBox.MinSize().Width))
	}
	noticeHeight := stack(v.notice, size.Width-remedyWidth)
	widgets.Place(v.remedyBox, size.Width-remedyWidth, bottom, remedyWidth, noticeHeight)
	if v.player.Visible() {
		playerHeight = stack(v.player.Container, size.Width)
	}
	// The pictures meet at fractions of a pixel on some screens, so paper lies under their seams.
	widgets.Place(v.paper, 0, bottom-1, size.Width, playerHeight+noticeHeight+2)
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
