package workspace

import (
	"errors"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
)

// Editor makes every change of the document, and can undo it.
type Editor struct {
	tasks    *Tasks
	messages *Messages
	stage    *Stage
	animate  func(time.Duration, func(float64)) (stop func())
	notify   func(Change)

	// own has the user's work, and history what is on the screen. They differ while a lesson guides.
	own, history *document.History
	owner        screenOwner
	motion       *motion
}

// Document returns the user's work as it is.
func (e *Editor) Document() document.Document { return e.own.Now() }

// Shown returns the document on the screen: the user's, or a lesson's.
func (e *Editor) Shown() document.Document { return e.history.Now() }

// Experiment returns the experiment in view.
func (e *Editor) Experiment() *lab.Experiment { return e.Shown().Current }

// State returns the state of the experiment in view.
func (e *Editor) State() lab.State { return e.Shown().State() }

// Change applies one moment of a gesture. Until [Editor.Commit], all such are one step to undo.
func (e *Editor) Change(edit func(lab.State) lab.State) {
	e.FinishMotion()
	e.tasks.Guard(func() { e.setState(e.Experiment().Change(e.State(), edit(e.State()))) })
}

// Type is [Editor.Change] for a keystroke, which is kept for the next start without waiting
// for the rest. It reports whether the text can be taken.
func (e *Editor) Type(control *lab.Text, text string) (taken bool) {
	if err := control.Check(text); err != nil {
		e.messages.Warn(err)
		return false
	}
	e.Change(func(s lab.State) lab.State { return control.Set(s, text) })
	e.notify(WorkChanged)
	return true
}

// UseText gives a whole text to the experiment in view. The document keeps the one that it replaces.
func (e *Editor) UseText(text string) {
	e.reviseShown(func(d document.Document) document.Document { return d.WithText(text) })
}

// Gesture is [Editor.Change] for a gesture on the board, which may not change locked data.
func (e *Editor) Gesture(name figure.Gesture, pointer lab.Pointer) {
	e.FinishMotion()
	e.tasks.Guard(func() {
		next, err := e.Experiment().GestureIn(e.stage.Scene(), e.State(), name, pointer)
		e.setState(next)
		switch {
		case errors.Is(err, lab.ErrLocked):
			e.messages.warnWith(err, &Answer{e.messages.say("window.edit_points"), func() { e.Lock(false) }})
		case err != nil:
			e.messages.Warn(err)
		}
	})
}

// Commit ends a gesture.
func (e *Editor) Commit() {
	if e.motion != nil {
		return // it commits when it ends
	}
	e.tasks.Guard(e.history.Finish)
	e.tasks.Guard(e.own.Finish)
	e.notify(WorkChanged)
}

// Do applies a change that is a whole step to undo.
func (e *Editor) Do(edit func(lab.State) lab.State) {
	e.Change(edit)
	e.Commit()
}

// Try is [Editor.Do] for a change that can be refused, such as taking what was typed into a box.
func (e *Editor) Try(edit func(lab.State) (lab.State, error)) {
	e.FinishMotion()
	next, err := edit(e.State())
	if err != nil {
		e.messages.Warn(err)
		return
	}
	e.Do(func(lab.State) lab.State { return next })
}

// Lock locks real data against gestures, or opens them.
func (e *Editor) Lock(locked bool) {
	e.replace(func(s lab.State) lab.State { return s.WithData(s.Data.WithLock(locked)) })
}

// Press carries out a button of the experiment.
func (e *Editor) Press(button *lab.Button) {
	e.FinishMotion()
	if button.Do == nil && e.stage.pending {
		e.stage.whenCurrent = func() { e.Press(button) } // what the scene on show offers is out of date
		return
	}
	action := e.stage.Scene().Action(button)
	switch {
	case e.stage.Scene().Opening(button) != nil:
		e.open(button.Opens, e.stage.Scene().Opening(button))
	case action == nil:
	case button.Glide:
		e.tasks.Guard(func() { e.glide(e.Experiment().Change(e.State(), action(e.State()))) })
	default:
		e.Do(action)
	}
}

// open brings another experiment into view, with this one's table and some settings.
func (e *Editor) open(id string, settings lab.Settings) {
	target, err := catalog.Find(id)
	if err != nil {
		e.messages.Warn(err)
		return
	}
	t := e.Document().Own(e.State().Data.Table)
	s := target.UseTable(e.Document().StateOf(target), t, target.Input().Suggest(t.Cells))
	s, err = target.Apply(s, settings)
	if err != nil {
		e.messages.Warn(err)
		return
	}
	e.Revise(func(d document.Document) document.Document { return d.Showing(target).With(s) })
}

// Reset takes the experiment in view back to how it opens, but for the user's own data.
func (e *Editor) Reset() { e.replace(e.Experiment().Reset) }

// Apply shows the state that settings, such as an example's, make of another.
func (e *Editor) Apply(from lab.State, settings lab.Settings) {
	e.tasks.Guard(func() {
		next, err := e.Experiment().Apply(from, settings)
		if err != nil {
			e.messages.Warn(err)
			return
		}
		e.Replace(next)
	})
}

// UseTable gives columns of a table to the experiment in view.
func (e *Editor) UseTable(t *lab.Table, roles lab.Roles) {
	e.replace(func(s lab.State) lab.State { return e.Experiment().UseTable(s, t, roles) })
}

// ChooseTable is [Editor.UseTable] with suggested columns, unless the table is in use already.
func (e *Editor) ChooseTable(t *lab.Table) {
	e.leaveLesson()
	data := e.State().Data
	if data.Table != t {
		e.UseTable(t, e.Experiment().Input().Suggest(t.Cells))
	} else if data.Source != "" {
		e.UseTable(t, data.Roles)
	}
}

// Replace makes a complete state the current one, as one step to undo.
func (e *Editor) Replace(s lab.State) { e.replace(func(lab.State) lab.State { return s }) }

func (e *Editor) replace(next func(lab.State) lab.State) {
	e.reviseShown(func(d document.Document) document.Document { return d.With(next(d.State())) })
}

// Revise changes the user's whole document, as one step to undo, and shows it.
func (e *Editor) Revise(edit func(document.Document) document.Document) {
	e.FinishMotion()
	e.toOwn()
	e.reviseShown(edit)
}

func (e *Editor) reviseShown(edit func(document.Document) document.Document) {
	e.travel(func() {
		e.history.Finish()
		e.history.Change(edit(e.Shown()))
		e.history.Finish()
	})
}

// Show brings an experiment into view, as the user left it.
func (e *Editor) Show(experiment *lab.Experiment) {
	e.travel(func() {
		e.toOwn()
		e.history.Show(experiment)
	})
}

// CanUndo reports whether there is a step to undo.
func (e *Editor) CanUndo() bool { return e.undoing().CanUndo() }

// CanRedo reports whether there is a step to redo.
func (e *Editor) CanRedo() bool { return e.redoing().CanRedo() }

// Undo takes back the last step.
func (e *Editor) Undo() { e.travel(e.undoing().Undo) }

// Redo repeats the last step undone.
func (e *Editor) Redo() { e.travel(e.redoing().Redo) }

// startOver makes another document the work. Undo does not lead back from it, or the
// earlier work could end up in its file.
func (e *Editor) startOver(d document.Document) {
	e.travel(func() {
		e.own = document.NewHistory(d)
		e.toOwn()
	})
}

// travel makes a move in the history, and shows where it leads.
func (e *Editor) travel(move func()) {
	e.FinishMotion()
	e.tasks.Guard(func() {
		move()
		e.refresh()
	})
	e.Commit()
}

func (e *Editor) setState(s lab.State) {
	if !s.Same(e.State()) {
		e.history.Change(e.Shown().With(s))
		e.refresh()
		return
	}
	e.messages.clear()
	if !e.stage.pending {
		e.notify(SceneChanged) // the board waits for an answer to its gesture
	}
}

// refresh announces the current state at once, and asks for its scene.
func (e *Editor) refresh() {
	e.stage.ask(e.Experiment(), e.State())
	e.messages.clear()
	e.notify(StateChanged)
	e.stage.take()
}
