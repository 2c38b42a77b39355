package panes

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// Stage is the board with all that stands under it. It outlasts a change of experiment,
// because the toolkit would keep a discarded one's pixels for a minute.
type Stage struct {
	Kit
	Object           *fyne.Container
	Board            *widgets.Board
	Player           *widgets.Player
	Notice, Readouts *widgets.Picture
	// ShownNotice is what Notice draws.
	ShownNotice figure.Notice
	Veils       *widgets.Veils
	// Projecting gives the plots the room of their hints, and of the notice's strip while that is empty.
	Projecting bool

	editor        *workspace.Editor
	shownReadouts []figure.Readout
	above         []fyne.CanvasObject
	paper         *canvas.Rectangle
	remedy        *widgets.Button
	remedyBox     *fyne.Container
	// empty says that the board has no figure.
	empty bool
}

// NewStage returns an empty stage, with room for something above the board while that is visible.
func NewStage(kit Kit, editor *workspace.Editor, transport widgets.Transport, above ...fyne.CanvasObject) *Stage {
	p := &Stage{Kit: kit, editor: editor, above: above}
	p.Board = widgets.NewBoard(kit.FailedDrawing)
	p.Board.OnGesture, p.Board.OnReleased = editor.Gesture, editor.Commit
	p.Player = widgets.NewPlayer(kit.Lang, transport)
	p.Player.Hide()

	drawNotice := func(screen *render.Screen, view render.Viewport) *image.RGBA {
		return screen.DrawNotice(p.ShownNotice, view)
	}
	drawReadouts := func(screen *render.Screen, view render.Viewport) *image.RGBA {
		return screen.DrawReadouts(p.shownReadouts, view)
	}
	p.Notice = widgets.NewPicture(render.NoticeHeight, drawNotice, kit.FailedDrawing)
	p.Readouts = widgets.NewPicture(render.ReadoutsHeight, drawReadouts, kit.FailedDrawing)
	p.Notice.Needs.Width, p.Readouts.Needs.Width = 400, 500

	p.remedy = primary(widgets.NewButton("", nil, nil))
	p.remedyBox = widgets.Inset(container.NewCenter(p.remedy), 0, 0, 0, 8)
	p.remedyBox.Hide()
	p.paper = canvas.NewRectangle(widgets.Current().Look.Colour(figure.Paper))
	p.Veils = widgets.NewVeils()
	below := []fyne.CanvasObject{
		p.Board, p.Player.Container, p.Notice.Raster, p.remedyBox, p.Readouts.Raster, p.Veils.Object,
	}
	p.Object = widgets.Arrange(func() fyne.Size { return fyne.NewSize(300, 260) }, p.layOut,
		slices.Concat([]fyne.CanvasObject{p.paper}, above, below)...)
	return p
}

// layOut stacks the parts from the bottom up, and gives the board the rest.
func (p *Stage) layOut(size fyne.Size) {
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
	if p.Readouts.Visible() {
		stack(p.Readouts, size.Width)
	}
	var remedyWidth, playerHeight float32
	if p.remedyBox.Visible() {
		remedyWidth = float32(int(p.remedyBox.MinSize().Width))
	}
	var noticeHeight float32
	if p.Notice.Visible() {
		noticeHeight = stack(p.Notice, size.Width-remedyWidth)
	}
	widgets.Place(p.remedyBox, size.Width-remedyWidth, bottom, remedyWidth, noticeHeight)
	if p.Player.Visible() {
		playerHeight = stack(p.Player.Container, size.Width)
	}
	// The pictures meet at fractions of a pixel on some screens, so paper lies under their seams.
	widgets.Place(p.paper, 0, bottom-1, size.Width, playerHeight+noticeHeight+2)
	// What stands above leaves the board some room if that has anything to show, and else takes it all.
	var top float32
	for _, o := range p.above {
		if o.Visible() {
			height := bottom - top
			if !p.empty {
				height = min(o.MinSize().Height, height-zoomed(leastBoard))
			}
			widgets.Place(o, 0, top, size.Width, height)
			top += height
		}
	}
	widgets.Place(p.Board, 0, top, size.Width, bottom-top)
	p.Veils.Object.Resize(size)
}

// leastBoard is the height that the board keeps, at normal zoom.
const leastBoard = 190

// Rearrange follows a change in the height of what stands above the board.
func (p *Stage) Rearrange() { p.layOut(p.Object.Size()) }

// DisplayScene shows a scene's figures and read-outs. Current says that it answers the latest gesture.
func (p *Stage) DisplayScene(scene *lab.Scene, current bool) {
	if scene.Readouts != nil || scene.Figures != nil { // else the first scene is still to come
		p.fit(scene)
	}
	figures := scene.Figures
	if p.Projecting {
		figures = slices.Clone(figures)
		for i := range figures {
			figures[i].Hint = ""
		}
		p.Board.Picture.Needs = projectedNeeds(figures)
	}
	p.Board.Display(figures, current)
	p.shownReadouts = scene.Readouts
	p.Readouts.Refresh()
}

// projectedNeeds is the least room for figures at the projector, where type shrinks only as a last resort.
func projectedNeeds(figures []figure.Figure) fyne.Size {
	needs := fyne.NewSize(400, 210)
	if len(figures) > 2 {
		needs.Width = 560
	}
	if slices.ContainsFunc(figures, func(f figure.Figure) bool { return f.Cell.Top > 0 }) {
		needs.Height = 350
	}
	return needs
}

// fit gives room only to what a scene has.
func (p *Stage) fit(scene *lab.Scene) {
	playerChanged := widgets.SetVisible(p.Player.Container, scene.Steps != nil)
	readoutsChanged := widgets.SetVisible(p.Readouts.Raster, len(scene.Readouts) > 0)
	if empty := len(scene.Figures) == 0; playerChanged || readoutsChanged || empty != p.empty {
		p.empty = empty
		p.layOut(p.Object.Size())
	}
}

// DisplayPlayer shows the player's position among a scene's steps, if it has any.
func (p *Stage) DisplayPlayer(steps *lab.Steps, position float64, playing bool) {
	if steps != nil {
		p.Player.Display(*steps, position, playing)
	}
}

// DisplayNotice shows a scene's notice with its remedy, or the remark that takes their place.
func (p *Stage) DisplayNotice(scene *lab.Scene, remark *workspace.Remark) {
	shown := workspace.Remark{Notice: scene.Notice}
	if button := scene.Remedy; button != nil {
		shown.Remedy = &workspace.Answer{Label: p.say(button.Label), Do: func() { p.editor.Press(button) }}
	}
	if remark != nil {
		shown = *remark
	}
	if shown.Notice != p.ShownNotice {
		p.ShownNotice = shown.Notice
		p.Notice.Refresh()
	}
	moved := widgets.SetVisible(p.remedyBox, shown.Remedy != nil)
	if widgets.SetVisible(p.Notice.Raster, !p.Projecting || shown.Text != "") {
		moved = true
	}
	if shown.Remedy != nil {
		p.remedy.OnTapped = p.guarded(shown.Remedy.Do)
		if p.remedy.Text != shown.Remedy.Label {
			p.remedy.SetText(shown.Remedy.Label)
			moved = true
		}
	}
	if moved {
		p.layOut(p.Object.Size())
	}
}
