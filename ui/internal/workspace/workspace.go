// Package workspace is the running app without a toolkit: the document with its undo and its
// file, the scene on show, the player and the lesson. Every change takes one way:
//
//	Editor → a new State → Stage → a Scene → Host.Changed
//
// A part calls only the parts that are listed before it in [Workspace]. All methods run on
// one goroutine, the one that [Host.Dispatch] leads to, unless they say otherwise.
package workspace

import (
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences"
)

// Host is what the workspace needs from the window, and what tests replace.
type Host struct {
	// Dispatch runs a function on the workspace's goroutine, later. Any goroutine may call it.
	Dispatch func(func())
	// Animate calls tick on every frame, with a share of the duration that ends at 1.
	Animate func(d time.Duration, tick func(share float64)) (stop func())
	// Changed says what must be shown anew.
	Changed func(Change)
	User    User
	// Folder is where the recovered work and the log are kept.
	Folder      string
	Preferences preferences.Preferences
	// Restarts is as for [lab.Cache].
	Restarts int
	// CheckDelay lets a teacher finish a word before their step is found fault with.
	CheckDelay time.Duration
}

// Change names what has changed.
type Change int

// The changes.
const (
	// StateChanged is sent for every moment of a gesture, and for another experiment.
	StateChanged Change = iota
	// WorkChanged is sent when a gesture ends, and when the work is saved.
	WorkChanged
	SceneChanged
	PlayerChanged
	// MessagesChanged covers the progress of slow work too.
	MessagesChanged
	LessonChanged
	// FilesChanged is about the lists of recent files and of work to recover.
	FilesChanged
	// SheetChanged is for another table in the sheet, or new results beside it.
	SheetChanged
	FormulaChanged
	// DraftChanged is for the lesson that is being written. LessonStarted asks for the lesson's pane.
	DraftChanged
	LessonStarted
)

// Workspace is one window's worth of the app.
type Workspace struct {
	Tasks      *Tasks
	Messages   *Messages
	Stage      *Stage
	Editor     *Editor
	Player     *Player
	Course     *Course
	Files      *Files
	Exports    *Exports
	Imports    *Imports
	Sheet      *Sheet
	Typesetter *Typesetter
	Viewing    *Viewing
	Author     *Author
	Marking    *Marking

	host Host
	log  faultLog
}

// Start is what the command line asks for. A zero field leaves things as they were last time.
type Start struct {
	Experiment *lab.Experiment
	Lang       i18n.Language
	File       string
}

// New returns a workspace with the work that the last window left, unless a saved file is to be
// opened. Nothing is computed, and the host is not called, until [Workspace.Refresh].
func New(host Host, start Start) *Workspace {
	w := &Workspace{host: host, log: faultLog{folder: host.Folder}}
	w.Tasks = newTasks(host.Dispatch, w.Failed)
	w.Messages = &Messages{lang: start.Lang, notify: w.notify}
	w.Stage = newStage(w.Tasks, start.Lang, w.notify, host.Restarts)
	w.Editor = &Editor{
		tasks: w.Tasks, messages: w.Messages, stage: w.Stage, animate: host.Animate, notify: w.notify,
	}
	w.Player = &Player{stage: w.Stage, editor: w.Editor, notify: w.notify}
	shared := parts{
		tasks: w.Tasks, messages: w.Messages, stage: w.Stage, editor: w.Editor,
		user: host.User, preferences: host.Preferences, notify: w.notify,
	}
	w.Course = &Course{
		parts: shared, folder: host.Folder, progress: host.Preferences.Progress(), route: host.Preferences.Route(),
	}
	w.Files = &Files{parts: shared, course: w.Course, folder: host.Folder}
	w.Exports = &Exports{parts: shared}
	w.Imports = &Imports{parts: shared, files: w.Files}
	w.Sheet = &Sheet{parts: shared, exports: w.Exports, imports: w.Imports}
	w.Typesetter = &Typesetter{parts: shared}
	w.Viewing = &Viewing{parts: shared, course: w.Course}
	w.Author = &Author{parts: shared, course: w.Course, checkDelay: host.CheckDelay}
	w.Marking = &Marking{parts: shared, course: w.Course, files: w.Files, Changed: func() {}}

	work := w.Files.resume(start)
	w.Editor.own = document.NewHistory(work)
	w.Editor.toOwn()
	return w
}

// parts is what the later parts of a workspace share.
type parts struct {
	tasks       *Tasks
	messages    *Messages
	stage       *Stage
	editor      *Editor
	user        User
	preferences preferences.Preferences
	notify      func(Change)
}

// refuse says why something that the user asked for was not done.
func (p parts) refuse(err error) {
	p.user.Ask(Question{Title: p.messages.say("window.refused"), Text: p.messages.lang.Explain(err)})
}

// notify lets the parts that follow a change do so, and tells the host.
func (w *Workspace) notify(change Change) {
	if w.Tasks.Ended() {
		return
	}
	w.host.Changed(change)
	switch change {
	case SceneChanged:
		w.Course.followScene()
		w.Sheet.followScene()
		w.Typesetter.followScene()
	case WorkChanged:
		w.Files.keep()
		w.Course.followWork()
		w.Author.follow()
	}
}

// Refresh computes the scene and announces everything, for a host that has just made its panes.
func (w *Workspace) Refresh() {
	w.Editor.refresh()
	w.Course.followLanguage()
	w.notify(LessonChanged)
	w.notify(DraftChanged)
	w.notify(MessagesChanged)
}

// Begin does what has to wait until the window is on the screen.
func (w *Workspace) Begin(start Start) {
	w.Files.begin()
	if folder := w.host.Preferences.Folder(); folder != "" {
		w.Tasks.Background(func() func() {
			disk.RemoveLeftovers(folder) // of a save that was killed
			return func() {}
		})
	}
	if start.File != "" {
		w.Imports.Open(start.File, start.Experiment)
	}
}

// Lang returns the language of the scenes and the messages.
func (w *Workspace) Lang() i18n.Language { return w.Messages.lang }

// SetLang changes the language, from the next [Workspace.Refresh] on.
func (w *Workspace) SetLang(lang i18n.Language) {
	w.Messages.lang, w.Stage.lang = lang, lang
	w.host.Preferences.SetLanguage(lang)
}

// Failed reports a contained panic. The work is kept and the other experiments go on.
func (w *Workspace) Failed(fault *lab.Fault) {
	w.log.add(fault, w.Editor.Experiment(), w.Editor.State())
	w.Messages.Warn(i18n.NewError("window.fault", "log", w.log.path()))
}

// ResetAll asks, and then leaves nothing of this class for the next, not even to undo.
func (w *Workspace) ResetAll() {
	say := w.Messages.say
	reset := func() {
		w.Files.clear(func() {
			w.Course.forget()
			w.Messages.Confirm(say("window.was_reset"))
		})
	}
	w.host.User.Ask(Question{
		Title: say("window.reset_all_title"), Text: say("window.reset_all"),
		Answers: []Answer{{say("window.reset"), reset}},
	})
}

// Quit asks about whatever would be lost, and unless the user cancels closes the workspace and calls exit.
func (w *Workspace) Quit(exit func()) {
	w.Exports.beforeQuitting(func() {
		w.Files.beforeQuitting(func() {
			w.Close()
			exit()
		})
	})
}

// closingTime is the longest that closing waits for a computation to stop.
const closingTime = 3 * time.Second

// Close keeps the work for the next start, and ends every goroutine.
func (w *Workspace) Close() {
	if w.Tasks.Ended() {
		return
	}
	w.Editor.FinishMotion()
	w.Course.flushAnswers()
	w.Tasks.end()
	w.Files.close()
	w.Stage.close()
	w.Tasks.waitAtMost(closingTime)
}
