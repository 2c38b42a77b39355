package workspace

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// Course is the learner's place in the lessons.
//
// While the learner is guided, the screen shows a step's own state and only what the step names.
// Otherwise it shows the user's own work, and the lesson waits beside it.
type Course struct {
	parts
	progress lesson.Progress
	route    int
	// visit is nil before the first scene, and while err says that the lesson's file cannot be read.
	visit *Visit
	err   error
	// offering says that an experiment which the user has not touched opens on its lesson.
	offering bool
	// tables counts the user's as of the last change.
	tables int
	// wasGuided is as of the last scene, since opening a file or a table also ends the guidance.
	wasGuided bool

	// previewing says that the teacher is trying their own lesson.
	previewing bool
	// folder is the app's own, where a sitting's answers are kept. keeping is closed when the write under way ends.
	folder     string
	sitting    *Sitting
	keeping    chan struct{}
	keepFailed bool
}

// Visit returns the step in view, or why there is none. Both are nil before the first scene.
func (c *Course) Visit() (*Visit, error) { return c.visit, c.err }

// Progress returns how far the learner has come.
func (c *Course) Progress() lesson.Progress { return c.progress }

// Guided reports whether the screen is the step's, and not the user's own.
func (c *Course) Guided() bool { return c.editor.guided() }

// Live returns the reading of the scene on show, or nil if that is not the step's.
func (c *Course) Live() *lesson.Reading {
	result := c.stage.result
	if c.visit == nil || !c.Guided() || result.Experiment != c.visit.Step.Experiment {
		return nil
	}
	return &lesson.Reading{State: result.State, Facts: result.Scene.Facts, Start: c.visit.Start.Load()}
}

// Locked lists the controls that are on show but cannot be used.
func (c *Course) Locked() []string {
	if c.visit == nil || !c.Guided() {
		return nil
	}
	return c.visit.Step.Lock
}

// Route returns the way through the course that the learner follows, as an index in [lesson.Routes].
func (c *Course) Route() int { return c.route }

// SetRoute chooses the way through the course.
func (c *Course) SetRoute(route int) {
	c.route = route
	c.preferences.SetRoute(route)
	c.notify(LessonChanged)
}

// Neighbour returns the lesson some places on along the route, or nil.
func (c *Course) Neighbour(by int) *lesson.Lesson {
	if c.visit == nil || c.InOwn() {
		return nil
	}
	l, _ := lesson.Find(lesson.Routes()[c.route].Neighbour(c.visit.Lesson.ID, by)) // there may be none
	return l
}

// Offer says whether experiments that the user has not touched open on their lessons, from now on.
// Taking the offer back ends the guidance, as [Course.Explore] does.
func (c *Course) Offer(offering bool) {
	if !offering {
		c.Explore()
		return
	}
	c.offering = true
	if !c.Guided() && c.editor.owner == ownWork {
		c.Show(c.editor.Experiment())
	}
}

// Explore shows everything, in the user's own work.
func (c *Course) Explore() {
	c.offering = false
	c.editor.adoptLesson()
	c.editor.leaveLesson()
	c.notify(LessonChanged)
}

// Show brings an experiment into view: on its lesson if that is offered, and else as the user left it.
func (c *Course) Show(e *lab.Experiment) {
	untouched := document.SameState(c.editor.Document().StateOf(e), e.Opening())
	if l := c.find(e.ID); l != nil && c.offering && untouched && !c.InOwn() {
		if index := c.progress.Index(l); l.Steps[index].Experiment == e {
			c.enter(l, index, 1)
		} else {
			c.enter(l, 0, 1)
		}
		return
	}
	c.editor.Show(e)
}

// Open starts a lesson where it was left.
func (c *Course) Open(id string) {
	if l := c.find(id); l != nil {
		c.turnTo(l, c.progress.Index(l))
	}
}

// InOwn reports whether the lesson in view is the document's.
func (c *Course) InOwn() bool { return c.visit != nil && c.visit.Lesson.Own() }

// Own returns the document's lesson if it has any steps, or else nil.
func (c *Course) Own() *lesson.Lesson {
	if l := c.editor.Document().Lesson(); l != nil && len(l.Steps) > 0 {
		return l
	}
	return nil
}

// OpenOwn starts the document's lesson, if it has one.
func (c *Course) OpenOwn() {
	c.previewing = false
	c.startOwn(0)
}

func (c *Course) preview(index int) {
	c.flushAnswers()
	c.previewing, c.sitting = true, nil
	c.startOwn(index)
}

func (c *Course) startOwn(index int) {
	if l := c.Own(); l != nil {
		c.turnTo(l, index)
		c.notify(LessonStarted)
	}
}

// Teaching reports whether the lesson's own teacher is trying it, or looking at a hand-in.
func (c *Course) Teaching() bool {
	return c.InOwn() && (c.previewing || c.Sitting() != nil && c.Sitting().Marked != nil)
}

// Turn shows the next line of a derivation, or moves by one step, and on into the neighbouring lesson.
func (c *Course) Turn(by int) {
	c.follow()
	v := c.visit
	switch {
	case v == nil || c.AwaitsStudent():
	case by > 0 && c.Guided() && v.LinesShown < len(v.Step.Lines):
		v.LinesShown++
		c.notify(LessonChanged)
	case v.Index+by >= 0 && v.Index+by < len(v.Lesson.Steps):
		c.turnTo(v.Lesson, v.Index+by)
	case c.Neighbour(by) == nil:
	case by > 0:
		c.turnTo(c.Neighbour(by), 0)
	default:
		c.turnTo(c.Neighbour(by), len(c.Neighbour(by).Steps)-1)
	}
}

func (c *Course) turnTo(l *lesson.Lesson, index int) {
	c.offering = true
	c.enter(l, index, 1)
	c.progress.Visit(l, l.Steps[index])
	c.preferences.SetProgress(c.progress)
}

// Restart sets the step up again, with fresh numbers if it has any and has been tried.
func (c *Course) Restart() {
	c.follow()
	v := c.visit
	if v == nil {
		return
	}
	seed := v.seed
	if c.Guided() {
		seed++
		c.clearScreen()
	}
	c.offering = true
	c.enter(v.Lesson, v.Index, seed)
}

// Reset takes what is on the screen back to how it began.
func (c *Course) Reset() {
	if c.Guided() {
		c.clearScreen()
		c.enter(c.visit.Lesson, c.visit.Index, c.visit.seed)
	} else {
		c.editor.Reset()
	}
}

// follow opens a lesson beside the user's own work: the document's, or else that of the experiment in view.
func (c *Course) follow() {
	e, own := c.editor.Experiment(), c.Own()
	if c.Guided() || c.editor.owner == draftStep && c.visit != nil {
		return
	}
	if own != nil && (c.visit == nil || c.InOwn() && c.visit.Lesson != own) {
		c.begin(own, 0, 1, *own.Steps[0].Screen)
		c.notify(LessonChanged)
	}
	if c.visit != nil && (c.visit.Lesson == own || c.visit.Step.Experiment == e && !c.InOwn()) {
		return
	}
	if l := c.find(e.ID); l != nil {
		index := c.progress.Index(l)
		if l.Steps[index].Experiment != e {
			index = 0
		}
		c.begin(l, index, 1, l.Steps[index].Start(e.Opening(), c.messages.lang, 1))
		c.notify(LessonChanged)
	}
}

// find returns a lesson, or else nil after saying what is wrong with its file.
func (c *Course) find(id string) *lesson.Lesson {
	l, err := lesson.Find(id)
	c.err = err
	if err != nil {
		c.leave()
		c.notify(LessonChanged)
	}
	return l
}

// enter sets a step up on the screen.
func (c *Course) enter(l *lesson.Lesson, index int, seed uint64) {
	c.editor.FinishMotion()
	step := l.Steps[index]
	current := step.Experiment.Opening()
	if c.Guided() && c.editor.Experiment() == step.Experiment {
		current = c.editor.State()
	}
	state, whose := step.Start(current, c.messages.lang, seed), lessonStep
	screen := state
	var err error
	if l.Homework {
		whose = homeworkStep
	}
	if s := c.sitting; l.Homework && s != nil && s.Work.Lesson == l.ID {
		state = s.Work.Start(l, step)
		screen, err = s.Work.Answers[step.ID].ScreenFrom(step, state)
	}
	c.begin(l, index, seed, state)
	c.editor.enterStep(whose, step.Experiment, screen, step.Hidden(false))
	c.notify(LessonChanged)
	if err != nil {
		c.messages.Warn(err)
	}
}

// followLanguage sets the step up again if it has other data in the new language.
func (c *Course) followLanguage() {
	if v := c.visit; v != nil && v.Step.SetKo != nil && v.lang != c.messages.lang && c.Guided() {
		c.enter(v.Lesson, v.Index, v.seed)
	}
}

// forget clears all progress, and all answers to homework.
func (c *Course) forget() {
	c.progress = lesson.Progress{}
	c.preferences.SetProgress(c.progress)
	c.forgetAnswers()
	c.leave()
	c.Show(c.editor.Experiment())
	c.follow()
}
