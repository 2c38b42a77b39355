package workspace

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// This file has the half of [Editor] that gives a lesson a document of its own, so that the user's stays as it is.

func (e *Editor) guided() bool { return e.history != e.own }

func (e *Editor) midGesture() bool { return e.history.Open() }

// Hidden returns what the screen leaves out.
func (e *Editor) Hidden() lab.Hidden { return e.stage.request.Hidden }

func (e *Editor) enterLesson(experiment *lab.Experiment, s lab.State, hidden lab.Hidden) {
	e.travel(func() {
		e.own.Show(experiment)
		e.history = document.NewHistory(document.New().Showing(experiment).With(s))
		e.stage.request.Hidden = hidden
	})
}

func (e *Editor) hide(hidden lab.Hidden) {
	e.stage.request.Hidden = hidden
	e.refresh()
}

// toOwn makes the user's document the one on the screen. A refresh must follow.
func (e *Editor) toOwn() { e.history, e.stage.request.Hidden = e.own, nil }

func (e *Editor) leaveLesson() {
	if e.guided() {
		e.travel(e.toOwn)
	}
}

// adoptLesson copies the lesson's state into the user's work, as one step to undo.
// An experiment that has the user's own table or text is left alone.
func (e *Editor) adoptLesson() {
	e.FinishMotion()
	work, text := e.Document(), e.Experiment().Document()
	data := work.State().Data
	usesOwn := data != nil && data.Table != nil && data.Table.Owner == lab.User || text != nil && text.Own(work.State())
	if !e.guided() || usesOwn || document.SameState(work.State(), e.State()) {
		return
	}
	e.own.Change(work.With(e.State()))
	e.own.Finish()
}
