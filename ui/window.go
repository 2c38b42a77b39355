package ui

import (
	"context"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// host is what the window needs from outside, and what tests replace.
type host struct {
	// dispatch runs a function on the UI goroutine, later.
	dispatch func(func())
	// animate calls tick on every frame, with a share of the duration that ends at 1.
	animate func(d time.Duration, tick func(share float64)) (stop func())
	// exit closes the window and ends the app.
	exit func()
	// folder is where the recovery file and the log are kept.
	folder string
	// screen is the room on the screen in the system's units, or zero if unknown.
	screen fyne.Size
}

// window is the app. All its methods run on the UI goroutine.
type window struct {
	host
	app    fyne.App
	native fyne.Window
	prefs  preferences
	lang   i18n.Language

	history  *document.History
	recovery *document.Recovery
	// path is the file that Save writes to, once there is one.
	path string
	// opened remembers each experiment's own data while a sample is in view.
	opened map[*lab.Experiment]*lab.Data

	worker *lab.Worker
	// result is the scene on show, and pending says that a newer one is being computed.
	result  lab.Result
	pending bool
	// whenCurrent waits for that newer scene.
	whenCurrent func()
	busyTimer   *time.Timer
	motion      *motion
	// paused says that the player holds up the work in the background.
	paused bool
	// logged holds the faults that are in the log already.
	logged map[string]bool

	frame      *frame
	view       *view
	lesson     *lessonPane
	menu       *menu
	dialogs    []dialog.Dialog
	importing  *importer
	presenting bool
	// greeting is why the last work could not be brought back.
	greeting error

	// life ends when the window closes, and tasks are the goroutines that then end too.
	life  context.Context
	end   context.CancelFunc
	tasks sync.WaitGroup
}

func newWindow(app fyne.App, native fyne.Window, s start, h host) *window {
	w := &window{host: h, app: app, native: native, prefs: preferences{app.Preferences()}, opened: map[*lab.Experiment]*lab.Data{}, logged: map[string]bool{}}
	w.life, w.end = context.WithCancel(context.Background())
	if w.lang = s.lang; w.lang == "" {
		w.lang = w.prefs.language()
	}
	w.recovery = document.NewRecovery(h.folder, func(err error) { w.later(func() { w.warn(err) }) })
	work, err := w.recovery.Load()
	if w.greeting = err; s.experiment != nil {
		work = work.Showing(s.experiment)
	}
	w.history = document.NewHistory(work)
	w.worker = lab.NewWorker(func() { w.later(w.takeResult) })

	native.SetPadded(false)
	native.SetMaster()
	native.SetCloseIntercept(w.quit)
	native.SetOnDropped(w.dropped)
	native.Canvas().SetOnTypedKey(w.typedKey)
	w.rebuild()
	app.Settings().AddListener(func(fyne.Settings) {
		if w.life.Err() == nil && w.wantedTheme() != widgets.Current() {
			w.rebuild() // the system turned light or dark
		}
	})
	return w
}

// begin does what has to wait until the window is on the screen.
func (w *window) begin(s start) {
	if w.greeting != nil {
		w.warn(w.greeting)
	}
	if s.file != "" {
		w.open(s.file, s.experiment)
	}
}

// later runs f on the UI goroutine, unless the window has closed. Any goroutine may call it.
func (w *window) later(f func()) {
	if w.life.Err() == nil {
		w.dispatch(func() {
			if w.life.Err() == nil {
				w.guard(f)
			}
		})
	}
}

// inBackground runs work on a goroutine, and then what it returns on the UI goroutine,
// unless it was cancelled.
func (w *window) inBackground(work func(context.Context) (then func())) context.CancelFunc {
	ctx, cancel := context.WithCancel(w.life)
	w.tasks.Go(func() {
		var then func()
		if fault := lab.Contain(func() { then = work(ctx) }); fault != nil {
			then = func() { w.failed(fault) }
		}
		w.later(func() {
			if ctx.Err() == nil {
				cancel()
				then()
			}
		})
	})
	return cancel
}

func (w *window) quit() {
	if w.life.Err() != nil {
		return
	}
	if !w.presenting {
		w.prefs.setSize(w.native.Canvas().Size())
	}
	// Workers stop first: the toolkit can hang if they call it while it shuts down.
	w.close()
	w.exit()
}

// closingTime is the longest that quitting waits for a computation or for a file being written.
const closingTime = 3 * time.Second

// close saves the work for the next start and ends every goroutine.
func (w *window) close() {
	if w.life.Err() != nil {
		return
	}
	w.end()
	work := w.history.Now()
	if w.motion != nil {
		w.motion.stop()
		work = work.With(w.motion.target) // and not a state half way between two steps
	}
	if w.busyTimer != nil {
		w.busyTimer.Stop()
	}
	w.recovery.Keep(work)
	w.recovery.Close()
	w.worker.Close(closingTime)
	done := make(chan struct{})
	go func() {
		w.tasks.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(closingTime):
	}
}

func (w *window) say(key string, args ...any) string { return w.lang.Say(key, args...) }

func (w *window) experiment() *lab.Experiment { return w.history.Now().Current }

func (w *window) state() lab.State { return w.history.Now().State() }
