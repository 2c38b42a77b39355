package ui

import (
	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/panes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// view holds the panes, and hands each what it shows when the workspace announces a change.
type view struct {
	kit     panes.Kit
	space   *workspace.Workspace
	dialogs *panes.Dialogs
	place   *place
	theme   widgets.Theme

	frame      *panes.Frame
	stage      *panes.Stage
	code       *panes.Code
	derivation *panes.Derivation
	status     *panes.Status
	lesson     *panes.Lesson
	sheet      *panes.Sheet
	estimates  *panes.Estimates
	author     *panes.Author
	// slide is nil unless the window presents.
	slide *panes.Slide
	// controls is that of the experiment on show, and made keeps all that have been.
	experiment *lab.Experiment
	controls   *panes.Controls
	made       map[*lab.Experiment]*panes.Controls

	// announcing says that the lesson has turned out of sight, and its new step is still to be told.
	announcing bool
}

// newView makes the panes. A presentation tells resized of every layout.
func newView(kit panes.Kit, space *workspace.Workspace, dialogs *panes.Dialogs, place *place, resized func()) *view {
	v := &view{kit: kit, space: space, dialogs: dialogs, place: place, made: map[*lab.Experiment]*panes.Controls{}}
	v.theme = widgets.Current()
	v.code = panes.NewCode(kit, space.Editor, func(command string) { v.copyText(command, "own.code.copied") })
	v.code.Formula.Display(space.Typesetter.Formula(), nil)
	v.derivation = panes.NewDerivation(kit, func() { space.Course.Turn(1) }, dialogs.ShowGlossary)
	v.stage = panes.NewStage(kit, space.Editor, space.Player, v.code.Object, v.derivation.Object)
	v.stage.Board.OnRow, v.stage.Board.OnAxes = v.lightRow, space.Viewing.MoveAxes
	v.status = panes.NewStatus(kit, v.explainAlarm)
	v.lesson = panes.NewLesson(kit, panes.LessonParts{
		Course: space.Course, ShowContents: v.showContents, OpenTerm: dialogs.ShowGlossary,
		ShowAuthor: v.backToWriting, ShowMarks: func() { dialogs.ShowMarks(space.Marking) },
	})
	v.sheet = panes.NewSheet(kit, panes.SheetParts{
		Sheet: space.Sheet, Data: v.dataActions(), AskName: dialogs.AskName, Copy: v.copyTable, Light: v.lightPoint,
	})
	v.estimates = panes.NewEstimates(kit, v.copyTable)
	v.author = panes.NewAuthor(kit, space.Author)
	if place.presenting {
		v.slide, v.stage.Projecting = panes.NewSlide(kit, space.Course, dialogs.ShowGlossary), true
		v.displayMagnified()
	}
	place.author.Object = v.author.Object
	place.lesson.Object = v.lesson.Object
	place.sheet.Object = v.sheet.Object
	place.estimates.Object = v.estimates.Object
	v.frame = panes.NewFrame(kit, panes.FrameParts{
		Stage: v.stage.Object, Status: v.status.Object, Slide: v.slide, Resized: resized,
		Sides:   []*panes.Side{place.sheet, place.estimates, place.author, place.lesson},
		ShowTab: v.showTab, ShowExperiment: v.show, ToggleSide: v.toggleSide,
	})
	v.frame.DisplaySide(place.open)
	return v
}

func (v *view) changed(change workspace.Change) {
	switch change {
	case workspace.StateChanged:
		v.displayState()
	case workspace.SceneChanged:
		v.displayScene()
	case workspace.PlayerChanged:
		v.displayPlayer()
	case workspace.MessagesChanged:
		v.displayMessages()
	case workspace.LessonChanged:
		v.displayLesson()
	case workspace.SheetChanged:
		v.displaySheet()
	case workspace.DraftChanged, workspace.WorkChanged:
		v.displayDraft()
	case workspace.LessonStarted:
		if !v.place.presenting {
			v.openSide(v.place.lesson)
		}
	case workspace.FormulaChanged:
		v.code.Formula.Display(v.space.Typesetter.Formula(), nil)
	}
}

func (v *view) displayState() {
	work, course := v.space.Editor.Shown(), v.space.Course
	if work.Current != v.experiment {
		v.displayExperiment(work.Current)
	}
	guidance := panes.Guidance{Guided: course.Guided(), Hidden: v.space.Editor.Hidden(), Locked: course.Locked()}
	guidance.Bare = v.place.presenting && guidance.Guided || course.InHomework()
	v.controls.Guide(guidance)
	v.controls.Display(work)
	if v.code.Display(work, guidance) {
		v.stage.Rearrange()
	}
	v.offerSides()
	v.displaySheet()
}

func (v *view) displayExperiment(e *lab.Experiment) {
	if v.made[e] == nil {
		v.made[e] = panes.NewControls(v.kit, e, v.space.Editor, v.space.Course, v.dataActions())
	}
	v.experiment, v.controls = e, v.made[e]
	v.place.visit(e)
	v.stage.Board.Clear()
	v.frame.Display(e, v.controls.Object)
	// A widget that is taken off the screen would keep the keys.
	if !v.frame.HasFocus() && !v.lesson.HasFocus() {
		v.kit.Window.Canvas().Unfocus()
	}
	v.displayScene()
}

func (v *view) displayScene() {
	stage := v.space.Stage
	v.stage.DisplayScene(stage.Scene(), !stage.Pending())
	v.controls.DisplayScene(stage.Scene(), v.space.Editor.Shown())
	v.code.DisplayScene(stage.Scene())
	v.displayPlayer()
	v.displayMessages()
	visit, _ := v.space.Course.Visit()
	if live := v.space.Course.Live(); live != nil {
		v.lesson.DisplayFormula(visit)
		v.derivation.DisplayNumbers(visit, live)
	}
	if v.place.slide != nil && v.slide != nil {
		v.slide.DisplayFormula(v.place.slide)
	}
	v.project()
	if v.place.open == v.place.author {
		v.author.DisplayScreen(v.space.Author.Picking())
		v.displayPicking()
	}
	if v.place.open == v.place.estimates {
		v.estimates.Display(stage.Scene().Estimates, stage.Busy())
	}
}

func (v *view) displayPlayer() {
	v.stage.DisplayPlayer(v.space.Stage.Scene().Steps, v.space.Editor.State().Step, v.space.Player.Playing())
}

func (v *view) displayMessages() {
	messages, scene := v.space.Messages, v.space.Stage.Scene()
	remark, shown := messages.Over(scene.Notice)
	course := v.space.Course
	ownSlide := v.place.presenting && course.Guided() && course.InOwn()
	if shown || ownSlide && !scene.Notice.Warning { // a teacher's slide has the teacher's words alone
		v.stage.DisplayNotice(scene, &remark)
	} else {
		v.stage.DisplayNotice(scene, nil)
	}
	v.status.Display(panes.StatusView{
		Confirmation: messages.Status(), Computing: v.space.Stage.Slow(),
		Export: v.space.Exports.Running(), Alarm: messages.Alarm(),
	})
}

func (v *view) displayLesson() {
	course := v.space.Course
	visit, err := course.Visit()
	switch {
	case err != nil:
		v.lesson.DisplayError(err)
	case visit != nil:
		v.lesson.Display(visit)
	}
	derived := visit
	if !course.Guided() {
		derived = nil
	}
	if v.derivation.Display(derived, course.Live()) {
		v.stage.Rearrange()
	}
	if v.slide != nil {
		v.displaySlide()
	}
	if v.announcing && visit != nil {
		v.announcing = visit.Start.Load() == nil // its numbers are still to come
		place, task := v.lesson.Headline(visit)
		v.space.Messages.Confirm(place)
		v.space.Messages.Tell(task)
	}
}

func (v *view) displayDraft() {
	if v.place.open == v.place.author {
		v.author.Display()
		if l := v.space.Author.Lesson(); l != nil {
			v.place.written = l.ID
		}
	}
	v.displayPicking()
}

func (v *view) displayPicking() {
	if v.controls != nil {
		v.stage.Pick(v.space.Author)
		v.controls.Pick(v.space.Author)
	}
}

func (v *view) displaySheet() {
	if v.place.open == v.place.sheet {
		v.sheet.Display()
	}
}

// offerSides shows the sheet's toggle only beside data that have rows, and neither that nor the
// estimates' in a built-in lesson. The menu always has them.
func (v *view) offerSides() {
	data, course, own := v.space.Editor.State().Data, v.space.Course, v.space.Author.Lesson()
	hasRows := data != nil && (data.Table != nil || data.Rows() > 0)
	v.frame.OfferSide(v.place.sheet, hasRows && (!course.Guided() || course.InOwn()) || v.place.open == v.place.sheet)
	v.frame.OfferSide(v.place.estimates, !course.Guided())
	v.frame.OfferSide(v.place.author, v.place.open == v.place.author || own != nil && own.ID == v.place.written)
}

// The rest is what the panes report that is not for the workspace alone.

// finishInput takes what the user is in the middle of typing or dragging.
func (v *view) finishInput() {
	if box, typing := v.kit.Window.Canvas().Focused().(interface{ Finish() }); typing && !v.dialogs.AnyOpen() {
		box.Finish()
	}
	v.stage.Board.DragEnd()
}

func (v *view) show(e *lab.Experiment) {
	v.finishInput()
	v.space.Course.Show(e)
}

func (v *view) showContents() {
	v.dialogs.ShowContents(v.space.Course, func(id string) {
		if !v.place.presenting {
			v.openSide(v.place.lesson)
		}
		v.space.Course.Open(id)
	})
}

func (v *view) showTab(index int) { v.show(v.place.last[index]) }

func (v *view) toggleSide(side *panes.Side) {
	v.finishInput()
	v.kit.Window.Canvas().Unfocus()
	course := v.space.Course
	// A teacher's lesson may be about its table, which is shown without leaving the step.
	staying := course.Guided() && course.InOwn() && side == v.place.sheet
	if staying && v.place.open == side {
		side = v.place.lesson
	}
	v.place.toggle(side)
	v.space.Author.SetOpen(v.place.open == v.place.author)
	if !staying {
		course.Offer(v.place.open == v.place.lesson)
	}
	v.followSide()
}

func (v *view) openSide(side *panes.Side) {
	if v.place.open != side {
		v.toggleSide(side)
	}
}

// backToWriting ends a preview, at the step that it had come to.
func (v *view) backToWriting() {
	visit, _ := v.space.Course.Visit()
	v.openSide(v.place.author)
	v.space.Author.Select(visit.Index)
}

// followSide has the workspace compute what the open side shows, and no more.
func (v *view) followSide() {
	v.offerSides()
	v.frame.DisplaySide(v.place.open)
	v.stage.Board.Light(figure.Head)
	v.space.Sheet.SetOpen(v.place.open == v.place.sheet)
	v.space.Stage.ShowEstimates(v.place.open == v.place.estimates)
	v.space.Author.SetOpen(v.place.open == v.place.author)
	v.displayDraft()
	v.displayLesson()
	v.displayScene()
}

// turn moves through the lesson. With its pane out of sight, the step is told beside the board.
func (v *view) turn(by int) {
	v.finishInput()
	switch {
	case v.place.presenting && v.place.open == nil:
		v.space.Course.Click(by)
		return
	case v.place.open == v.place.author:
		v.space.Author.Turn(by)
		return
	case v.place.open != nil && v.place.open != v.place.lesson:
		v.toggleSide(v.place.lesson) // the sheet and the estimates belong to the user's own work
	}
	v.space.Course.Turn(by)
	v.announcing = v.place.open != v.place.lesson
	v.displayLesson()
}

func (v *view) dataActions() panes.DataActions {
	imports, clipboard := v.space.Imports, fyne.CurrentApp().Clipboard()
	return panes.DataActions{
		Open:       func() { v.dialogs.AskFile(func(path string) { imports.Open(path, nil) }) },
		Paste:      func() { imports.Paste(clipboard.Content()) },
		PasteTable: func() { imports.PasteTable(clipboard.Content()) },
		New: func() {
			v.space.Sheet.New()
			v.beginInSheet()
		},
	}
}

func (v *view) beginInSheet() {
	v.openSide(v.place.sheet)
	v.sheet.Begin()
}

// showFault opens the sheet if the experiment cannot use its table as it is.
func (v *view) showFault() {
	if data := v.space.Editor.State().Data; data != nil && data.Problem != nil {
		v.beginInSheet()
	}
}

// lightPoint rings the point of a row of the sheet.
func (v *view) lightPoint(tableRow int) {
	row, used := 0, false
	if data := v.space.Sheet.Data(); data != nil && tableRow != figure.Head {
		row, used = data.RowOf(tableRow)
	}
	if !used {
		row = figure.Head
	}
	v.stage.Board.Light(row)
}

// lightRow marks the sheet's row for the point under the pointer.
func (v *view) lightRow(row int) {
	if v.place.open != v.place.sheet {
		return
	}
	tableRow := figure.Head
	if data := v.space.Sheet.Data(); data != nil && row != figure.Head && row < data.Rows() {
		tableRow = data.TableRow(row)
	}
	v.sheet.Grid.Light(tableRow)
}

func (v *view) copyTable(text string) { v.copyText(text, "sheet.copied") }

func (v *view) copyText(text, confirmationKey string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	v.space.Messages.Confirm(v.kit.Lang.Say(confirmationKey))
}

func (v *view) explainAlarm() {
	lang := v.kit.Lang
	v.dialogs.Ask(workspace.Question{Title: lang.Say("window.not_kept"), Text: lang.Explain(v.space.Messages.Alarm())})
}
