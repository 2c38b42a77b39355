package ui

import (
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Every change takes one way: change → a new State → the worker → a Scene → the view.

const (
	// frameWait is how long the UI goroutine waits for a scene, so that a quick one is
	// drawn in the same frame as the movement that caused it.
	frameWait = 8 * time.Millisecond
	// busyDelay is how long a computation may take before the window says so.
	busyDelay = 200 * time.Millisecond
)

// change applies one moment of a gesture. Until [window.commit], all such are one step to undo.
func (w *window) change(edit func(lab.State) lab.State) {
	w.finishMotion()
	w.guard(func() { w.setState(w.experiment().Change(w.state(), edit(w.state()))) })
}

// do applies a change that is a whole step to undo.
func (w *window) do(edit func(lab.State) lab.State) {
	w.change(edit)
	w.commit()
}

// replace makes a complete state, such as a preset's, the current one, as one step to undo.
func (w *window) replace(s lab.State) {
	w.replaceWork(func(d document.Document) document.Document { return d.With(s) })
}

// replaceWork changes the whole document, as one step to undo.
func (w *window) replaceWork(edit func(document.Document) document.Document) {
	w.finishMotion()
	w.history.Finish()
	w.history.Change(edit(w.history.Now()))
	w.refresh()
	w.commit()
}

func (w *window) setState(s lab.State) {
	if !s.Same(w.state()) {
		w.history.Change(w.history.Now().With(s))
		w.refresh()
	} else if w.view.message.Text != "" || !w.pending {
		w.view.clearMessage()
		w.view.board.Display(w.result.Scene.Figures, !w.pending)
	}
}

// commit ends a gesture.
func (w *window) commit() {
	w.history.Finish()
	w.recovery.Keep(w.history.Now())
	w.menu.update()
}

// show brings an experiment into view.
func (w *window) show(e *lab.Experiment) { w.travel(func() { w.history.Show(e) }) }

func (w *window) undo() { w.travel(w.history.Undo) }
func (w *window) redo() { w.travel(w.history.Redo) }

func (w *window) travel(move func()) {
	w.finishMotion()
	w.view.board.DragEnd()
	w.guard(move)
	w.refresh()
	w.commit()
}

func (w *window) reset() { w.guard(func() { w.replace(w.experiment().Reset(w.state())) }) }

// apply shows the state that settings make of another.
func (w *window) apply(from lab.State, settings lab.Settings) {
	w.guard(func() {
		s, err := w.experiment().Apply(from, settings)
		if err != nil {
			w.warn(err)
			return
		}
		w.replace(s)
	})
}

// press carries out a button of the experiment.
func (w *window) press(button *lab.Button) {
	w.finishMotion()
	if button.Do == nil && w.pending {
		w.whenCurrent = func() { w.press(button) } // what the scene on show offers is out of date
		return
	}
	switch action := w.result.Scene.Action(button); {
	case action == nil:
	case button.Glide:
		w.guard(func() { w.glide(w.experiment().Change(w.state(), action(w.state()))) })
	default:
		w.do(action)
	}
}

// refresh shows the current state in the controls at once, and asks for its scene.
func (w *window) refresh() {
	if w.view.experiment != w.experiment() {
		w.result = lab.Result{}
		w.view.turnTo(w.experiment())
		w.frame.display()
	}
	if data := w.state().Data; data != nil && data.Source == "" {
		w.opened[w.experiment()] = data
	}
	if shown := w.result.State; !shown.AtStep(w.state().Step).Same(w.state()) {
		w.pause(false) // more than the player has moved
	}
	w.pending, w.whenCurrent = true, nil
	w.worker.Ask(lab.Request{Experiment: w.experiment(), State: w.state(), Lang: w.lang}, frameWait)
	w.view.clearMessage()
	w.view.displayState()
	w.takeResult()
	w.updateBusy()
}

// takeResult shows the newest scene, if there is one. The last good picture stays up otherwise.
func (w *window) takeResult() {
	result, ok := w.worker.Take()
	if !ok || result.Experiment != w.experiment() || result.Lang != w.lang {
		return
	}
	w.pending = !result.Current
	if result.Fault != nil {
		w.failed(result.Fault)
	} else {
		w.result = result
		w.view.displayScene()
		w.lesson.display(result)
		w.menu.update()
	}
	w.updateBusy()
	if waiting := w.whenCurrent; waiting != nil && !w.pending {
		w.whenCurrent = nil
		waiting()
	}
}

func (w *window) busy() bool { return w.pending || w.result.Scene.Unfinished && !w.paused }

func (w *window) updateBusy() {
	switch {
	case w.busy() && w.busyTimer == nil:
		w.busyTimer = time.AfterFunc(busyDelay, func() { w.later(func() { w.frame.displayBusy(w.busy()) }) })
	case !w.busy() && w.busyTimer != nil:
		w.busyTimer.Stop()
		w.busyTimer = nil
		w.frame.displayBusy(false)
	}
}
