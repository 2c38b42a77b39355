package ui

import (
	"path/filepath"
	"time"

	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/desktop"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/panes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// host is what the window needs from outside, and what tests replace.
type host struct {
	// dispatch runs a function on the UI goroutine, later.
	dispatch func(func())
	// animate calls tick on every frame, with a share of the duration that ends at 1.
	animate func(d time.Duration, tick func(share float64)) (stop func())
	// exit closes the window and ends the app.
	exit func()
	// fillScreen makes the window fill its screen, or stop doing so.
	fillScreen func(on bool)
	// resize gives the window a size.
	resize func(fyne.Size)
	// watchPointer, if set, is as for [widgets.Board].
	watchPointer func(left func())
	// folder is where the recovered work and the log are kept.
	folder string
	prefs  preferences.Preferences
	// screen is the room on the screen in the system's units, or zero if unknown.
	screen fyne.Size
	// restarts is as for [lab.Cache].
	restarts int
	// checkDelay is as for [workspace.Host].
	checkDelay time.Duration
}

// window joins a workspace to the toolkit's window. All its methods run on the UI goroutine.
type window struct {
	host
	app     fyne.App
	native  fyne.Window
	space   *workspace.Workspace
	dialogs *panes.Dialogs

	// view and menus are made anew when the language or the look changes. place outlasts them.
	view  *view
	menus *panes.Menus
	place place
	// sizeChanged says that a presentation waits to be fitted to the window.
	sizeChanged bool
}

func newWindow(app fyne.App, native fyne.Window, start workspace.Start, h host) *window {
	w := &window{host: h, app: app, native: native}
	if start.Lang == "" {
		start.Lang = w.preferredLanguage()
	}
	w.place = newPlace(w.prefs)
	w.dialogs = &panes.Dialogs{
		Preferences: w.prefs,
		Opening:     func() { w.view.finishInput() },
		TableTaken:  func() { w.view.showFault() },
	}
	w.space = workspace.New(workspace.Host{
		Dispatch: h.dispatch, Animate: h.animate, Changed: w.changed,
		User: w.dialogs, Folder: h.folder, Preferences: w.prefs, Restarts: h.restarts, CheckDelay: h.checkDelay,
	}, start)
	w.dialogs.Background = w.space.Tasks.Background

	native.SetPadded(false)
	native.SetMaster()
	native.SetCloseIntercept(w.quit)
	native.SetOnDropped(w.dropped)
	native.Canvas().SetOnTypedKey(w.typedKey)
	w.rebuild()
	w.space.Course.Offer(w.place.open == w.place.lesson)
	app.Settings().AddListener(func(fyne.Settings) {
		if !w.space.Tasks.Ended() {
			w.followTheme() // the system may have turned light or dark
		}
	})
	return w
}

func (w *window) preferredLanguage() i18n.Language {
	if language, chosen := w.prefs.Language(); chosen {
		return language
	}
	return desktop.Language()
}

// rebuild makes every widget anew in the current language and look. No work is lost, because widgets hold none.
func (w *window) rebuild() {
	if w.view != nil {
		w.view.finishInput()
		w.space.Editor.FinishMotion()
		w.native.Canvas().Unfocus()
	}
	widgets.ReleasePixels()
	w.wantedTheme().Apply()
	panes.TranslateToolkit(w.space.Lang())
	tasks := w.space.Tasks
	kit := panes.Kit{
		Lang: w.space.Lang(), Window: w.native, Guard: tasks.Guard,
		FailedDrawing: func(fault *lab.Fault) { tasks.Later(func() { w.space.Failed(fault) }) },
	}
	w.dialogs.Kit = kit
	w.view = newView(kit, w.space, w.dialogs, &w.place, w.followSize)
	w.view.stage.Board.OnMenu = w.showPlotMenu
	w.view.stage.Board.WatchPointer = w.watchPointer
	w.menus = w.newMenus()
	w.space.Refresh()
	w.view.followSide()
	w.native.SetContent(w.view.frame.Object)
	w.displayWork()
}

// changed shows what the workspace says has changed.
func (w *window) changed(change workspace.Change) {
	w.view.changed(change)
	switch change {
	case workspace.WorkChanged:
		w.displayWork()
	case workspace.SceneChanged, workspace.LessonChanged:
		w.menus.Update()
	case workspace.FilesChanged:
		w.menus = w.newMenus()
	}
}

func (w *window) displayWork() {
	if title := w.space.Files.Title(); title != w.native.Title() {
		w.native.SetTitle(title)
	}
	w.menus.Update()
}

func (w *window) dropped(_ fyne.Position, files []fyne.URI) {
	switch {
	case w.dialogs.AnyOpen() || len(files) == 0:
	case len(files) > 1:
		w.dialogs.Ask(workspace.Question{Title: w.say("window.refused"), Text: w.say("window.one_file")})
	default:
		w.view.finishInput()
		w.space.Imports.Open(filepath.FromSlash(files[0].Path()), nil)
	}
}

// quit closes the window, unless the user cancels when asked about unsaved work.
func (w *window) quit() {
	if w.space.Tasks.Ended() {
		return
	}
	for w.dialogs.AnyOpen() {
		w.dialogs.Dismiss()
	}
	w.view.finishInput()
	if !w.place.presenting {
		w.rememberSize()
	}
	// The workspace closes first: the toolkit can hang if a worker calls it while it shuts down.
	w.space.Quit(w.exit)
}

func (w *window) say(key string, args ...any) string { return w.space.Lang().Say(key, args...) }
