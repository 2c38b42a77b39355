package workspace

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// Author writes the user's own lesson, one step at a time.
//
// A step is a snapshot. What happens on the screen afterwards changes it only when the teacher says so.
type Author struct {
	parts
	course *Course

	open bool
	// seen is the lesson as of the last change, and stepID names the step that is being written.
	seen   *lesson.Lesson
	stepID string
	// picking says that the teacher is choosing what is on show.
	picking bool

	// faults are the mistakes that the checks have found in each step. A step that is not in it awaits them.
	faults       map[*lesson.Step][]error
	checkDelay   time.Duration
	stopChecking context.CancelFunc
}

// Lesson returns the lesson, or nil.
func (a *Author) Lesson() *lesson.Lesson { return a.editor.Document().Lesson() }

// Index returns the place of the step that is being written, or −1.
func (a *Author) Index() int {
	if a.Lesson() == nil {
		return -1
	}
	return a.Lesson().Index(a.stepID)
}

// Step returns the step that is being written, or nil.
func (a *Author) Step() *lesson.Step {
	if a.Index() < 0 {
		return nil
	}
	return a.Lesson().Steps[a.Index()]
}

// SetOpen says whether the lesson is being written.
func (a *Author) SetOpen(open bool) {
	if open == a.open {
		return
	}
	a.open, a.picking = open, false
	if !open && a.editor.owner == draftStep {
		a.editor.leaveLesson()
	}
	a.follow()
	a.check()
	a.notify(DraftChanged)
}

// Select shows a step, and makes it the one that is being written.
func (a *Author) Select(index int) {
	step := a.Lesson().Steps[index]
	a.stepID = step.ID
	a.editor.enterStep(draftStep, step.Experiment, *step.Screen, a.hiddenLayers())
	a.notify(DraftChanged)
}

// Turn goes on to a neighbouring step, if there is one.
func (a *Author) Turn(by int) {
	if index := a.Index() + by; a.Step() != nil && index >= 0 && index < len(a.Lesson().Steps) {
		a.Select(index)
	}
}

// Picking reports whether the step is on the screen for the teacher to choose what it shows.
func (a *Author) Picking() bool {
	return a.picking && a.editor.owner == draftStep && a.Step() != nil && a.Step().Experiment == a.editor.Experiment()
}

// SetPicking starts or ends that choice.
func (a *Author) SetPicking(picking bool) {
	a.picking = picking
	switch {
	case picking && a.Step() != nil && !a.Picking():
		a.Select(a.Index())
	case a.editor.owner == draftStep:
		a.editor.hide(a.hiddenLayers())
	}
	a.notify(DraftChanged)
}

// hiddenLayers returns what the screen leaves out while picking. Other parts stay, to be clicked again.
func (a *Author) hiddenLayers() lab.Hidden {
	step := a.Step()
	if !a.picking || step == nil {
		return nil
	}
	hidden := lab.Hidden{}
	for id, hides := range step.Hidden(false) {
		if id.Kind == lab.LayerKind {
			hidden[id] = hides
		}
	}
	return hidden
}

// Revise changes the lesson, which it starts if need be. Until [Author.Commit], all such are one step to undo.
func (a *Author) Revise(edit func(*lesson.Lesson)) (taken bool) {
	l := a.Lesson()
	if l == nil {
		l = lesson.New()
	}
	l = l.Edited(edit)
	if err := l.WithinLimits(); err != nil {
		a.messages.Warn(err)
		return false
	}
	a.editor.changeLesson(l)
	return true
}

// Commit ends a change.
func (a *Author) Commit() { a.editor.Commit() }

// Type is [Author.Revise] for the step that is being written.
func (a *Author) Type(edit func(*lesson.Step)) {
	index := a.Index()
	if index < 0 {
		return
	}
	a.Revise(func(l *lesson.Lesson) {
		l.Steps[index] = l.Steps[index].Clone()
		edit(l.Steps[index])
	})
}

// Edit is [Author.Type] as a whole step to undo.
func (a *Author) Edit(edit func(*lesson.Step)) {
	a.Commit()
	a.Type(edit)
	a.Commit()
}

// insert puts a step after the one that is being written, and goes on with it.
func (a *Author) insert(step *lesson.Step) {
	a.Commit()
	at, before := a.Index()+1, a.stepID
	a.stepID = step.ID
	if !a.Revise(func(l *lesson.Lesson) { l.Steps = slices.Insert(l.Steps, at, step) }) {
		a.stepID = before
	}
	a.Commit()
}

// Add adds the screen as a step.
func (a *Author) Add() {
	a.editor.FinishMotion()
	a.SetPicking(false)
	a.insert(lesson.NewStep(a.editor.Experiment(), a.editor.State()))
}

// Duplicate adds a copy of the step.
func (a *Author) Duplicate() {
	if a.Step() != nil {
		a.insert(a.Step().Duplicate())
	}
}

// Move moves the step by some places.
func (a *Author) Move(by int) {
	from, step := a.Index(), a.Step()
	if step == nil || from+by < 0 || from+by >= len(a.Lesson().Steps) {
		return
	}
	a.Commit()
	a.Revise(func(l *lesson.Lesson) { l.Steps = slices.Insert(slices.Delete(l.Steps, from, from+1), from+by, step) })
	a.Commit()
}

// Delete removes the step, which undo brings back.
func (a *Author) Delete() {
	index := a.Index()
	if index < 0 {
		return
	}
	a.Commit()
	a.Revise(func(l *lesson.Lesson) { l.Steps = slices.Delete(l.Steps, index, index+1) })
	a.Commit()
	a.messages.Confirm(a.messages.say("author.deleted", "step", index+1))
}

// ScreenDiffers reports whether the screen is another than the step's.
func (a *Author) ScreenDiffers() bool {
	step, screen := a.Step(), a.editor.State()
	screen.View.FitShown = nil
	return step != nil && (step.Experiment != a.editor.Experiment() || !document.SameState(*step.Screen, screen))
}

// KeepScreen makes the screen the step's.
func (a *Author) KeepScreen() {
	a.editor.FinishMotion()
	a.Edit(func(s *lesson.Step) { s.SetScreen(a.editor.Experiment(), a.editor.State()) })
}

// KeepOutcome makes the screen's settings those that the step moves to once its task is settled.
func (a *Author) KeepOutcome() {
	a.editor.FinishMotion()
	step := a.Step()
	if step == nil || step.Experiment != a.editor.Experiment() {
		a.messages.Warn(i18n.NewError("author.no_outcome"))
		return
	}
	changes := a.editor.State().Since(*step.Screen)
	switch data := changes.Data; {
	case data != nil && data.Table == nil:
		changes.Settings["source"] = data.Source
	case data != nil:
		a.messages.Warn(i18n.NewError("author.outcome_data"))
		return
	case len(changes.Settings) == 0:
		a.messages.Warn(i18n.NewError("author.no_outcome"))
		return
	}
	a.Edit(func(s *lesson.Step) { s.Then, s.Press = changes.Settings, "" })
	a.Select(a.Index())
}

// CopyBuiltIn adds the steps of a built-in lesson.
func (a *Author) CopyBuiltIn(id string) {
	lang := a.messages.lang
	a.tasks.start(func(ctx context.Context) func() {
		copied, err := lesson.Find(id)
		if err == nil {
			copied, err = lesson.Copy(ctx, copied, lang)
		}
		if err != nil {
			return func() { a.refuse(err) }
		}
		return func() { a.addAll(copied) }
	})
}

func (a *Author) addAll(copied *lesson.Lesson) {
	a.Commit()
	taken := a.Revise(func(l *lesson.Lesson) {
		if l.Title == (lesson.Words{}) {
			l.Title = copied.Title
		}
		l.Steps = append(l.Steps, copied.Steps...)
	})
	a.Commit()
	if taken && a.open {
		a.Select(a.Lesson().Index(copied.Steps[0].ID))
	}
}

// Preview shows the lesson as a student would see it, from the step that is being written.
func (a *Author) Preview() { a.course.preview(max(a.Index(), 0)) }

// follow keeps up with the lesson, which undo and other files change too.
func (a *Author) follow() {
	before, l := a.seen, a.Lesson()
	if l == before {
		return
	}
	a.seen = l
	was := -1
	if before != nil {
		was = before.Index(a.stepID)
	}
	if a.Step() == nil && l != nil && len(l.Steps) > 0 {
		a.stepID = l.Steps[min(max(was, 0), len(l.Steps)-1)].ID
	}
	switch step := a.Step(); {
	case a.editor.owner != draftStep:
	case step == nil:
		a.editor.leaveLesson()
	case was >= 0 && before.Steps[was].Screen != step.Screen:
		a.Select(a.Index())
	case !reflect.DeepEqual(a.hiddenLayers(), a.editor.Hidden()):
		a.editor.hide(a.hiddenLayers())
	}
	if before == nil || l == nil || before.Homework != l.Homework {
		a.faults = nil
	}
	a.check()
	a.notify(DraftChanged)
}

// Faults returns the mistakes in a step, once it has been checked.
func (a *Author) Faults(step *lesson.Step) (faults []error, checked bool) {
	faults, checked = a.faults[step]
	return faults, checked
}

// check checks the next step that awaits it, in the background. The one that is being written comes first.
func (a *Author) check() {
	if a.stopChecking != nil {
		a.stopChecking()
	}
	l, delay, lang := a.Lesson(), a.checkDelay, a.messages.lang
	if l == nil || !a.open {
		return
	}
	known := map[*lesson.Step][]error{}
	var next *lesson.Step
	for _, step := range l.Steps {
		faults, checked := a.faults[step]
		switch {
		case checked:
			known[step] = faults
		case next == nil || step == a.Step():
			next = step
		}
	}
	a.faults = known
	if next == nil {
		return
	}
	if next != a.Step() {
		delay = 0
	}
	a.stopChecking = a.tasks.start(func(ctx context.Context) func() {
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return nil
		}
		faults := lesson.CheckStep(ctx, l, next, lang)
		return func() {
			a.faults[next] = faults
			a.check()
			a.notify(DraftChanged)
		}
	})
}
