package workspace

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// This file has the half of [Editor] that gives a lesson a document of its own, so that the user's stays as it is.

// screenOwner says whose state is on the screen.
type screenOwner int

const (
	ownWork screenOwner = iota
	// draftStep is a step that the teacher is writing, with everything on show.
	draftStep
	lessonStep
	// homeworkStep is a lessonStep that is never copied into the user's work, where nothing is hidden.
	homeworkStep
)

func (e *Editor) guided() bool { return e.owner == lessonStep || e.owner == homeworkStep }

func (e *Editor) midGesture() bool { return e.history.Open() }

// Hidden returns what a lesson leaves out of the screen.
func (e *Editor) Hidden() lab.Hidden { return e.stage.request.Hidden }

func (e *Editor) enterStep(whose screenOwner, experiment *lab.Experiment, s lab.State, hidden lab.Hidden) {
	e.travel(func() {
		e.own.Show(experiment)
		e.owner, e.history = whose, document.NewHistory(document.New().Showing(experiment).With(s))
		e.stage.request.Hidden = hidden
	})
}

func (e *Editor) hide(hidden lab.Hidden) {
	e.stage.request.Hidden = hidden
	e.refresh()
}

// toOwn makes the user's document the one on the screen. A refresh must follow.
func (e *Editor) toOwn() { e.owner, e.history, e.stage.request.Hidden = ownWork, e.own, nil }

func (e *Editor) leaveLesson() {
	if e.owner != ownWork {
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
	if e.owner != lessonStep || usesOwn || document.SameState(work.State(), e.State()) {
		return
	}
	e.own.Change(work.With(e.State()))
	e.own.Finish()
}

// changeLesson gives the user's document another lesson. Until [Editor.Commit], all such are one step to undo.
func (e *Editor) changeLesson(l *lesson.Lesson) {
	e.FinishMotion()
	if e.owner == draftStep {
		e.history = document.NewHistory(e.Shown()) // so that undo takes this change back first
	}
	e.own.Change(e.Document().WithLesson(l))
	e.notify(WorkChanged)
}

// undoing returns the history that undo works on. Beyond a draft's screen, that is the lesson's.
func (e *Editor) undoing() *document.History {
	if e.owner == draftStep && !e.history.CanUndo() {
		return e.own
	}
	return e.history
}

// redoing is the inverse of undoing.
func (e *Editor) redoing() *document.History {
	if e.owner == draftStep && e.own.CanRedo() {
		return e.own
	}
	return e.history
}
