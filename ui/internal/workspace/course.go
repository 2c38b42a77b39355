package workspace

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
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
	// wasGuided is as of the last scene, since opening a file or a table also ends the guidance.
	wasGuided bool
}

// Visit is one stay at a step of a lesson. Each visit sets its task afresh, so that a
// lecturer can put it to another class.
type Visit struct {
	Lesson *lesson.Lesson
	Index  int
	Step   *lesson.Step
	seed   uint64
	lang   i18n.Language

	// Start and Outcome are the numbers of the text, and nil until they are computed.
	Start, Outcome atomic.Pointer[lesson.Reading]
	cancel         context.CancelFunc

	// Lines holds the derivation's formulas once they are typeset, and LinesShown counts those on show.
	Lines      []formula.Formula
	LinesShown int

	Answering
}

// numbersWait is how long a step waits for its numbers, so that quick ones never show as dots.
const numbersWait = 3 * frameWait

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
	if c.visit == nil {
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
	if !c.Guided() {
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
	if l := c.find(e.ID); l != nil && c.offering && untouched {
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

// Turn shows the next line of a derivation, or moves by one step, and on into the neighbouring lesson.
func (c *Course) Turn(by int) {
	c.follow()
	v := c.visit
	switch {
	case v == nil:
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
	}
	c.offering = true
	c.enter(v.Lesson, v.Index, seed)
}

// Reset takes what is on the screen back to how it began.
func (c *Course) Reset() {
	if c.Guided() {
		c.enter(c.visit.Lesson, c.visit.Index, c.visit.seed)
	} else {
		c.editor.Reset()
	}
}

// follow opens the lesson of the experiment in view where it was left, beside the user's own work.
func (c *Course) follow() {
	e := c.editor.Experiment()
	if c.visit != nil && c.visit.Step.Experiment == e || c.Guided() {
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
	state := step.Start(current, c.messages.lang, seed)
	c.begin(l, index, seed, state)
	c.editor.enterLesson(step.Experiment, state, step.Hidden(false))
	c.notify(LessonChanged)
}

func (c *Course) leave() {
	if c.visit != nil {
		c.visit.cancel()
		c.visit = nil
	}
}

// begin starts a visit, and the computation of its numbers.
func (c *Course) begin(l *lesson.Lesson, index int, seed uint64, state lab.State) {
	c.leave()
	v := &Visit{Lesson: l, Index: index, Step: l.Steps[index], seed: seed, lang: c.messages.lang}
	v.LinesShown = min(len(v.Step.Lines), 1)
	arrived := func() {
		if c.visit == v {
			c.advance()
		}
	}
	started, cache := make(chan struct{}), c.stage.worker.Borrow()
	stopWork := c.tasks.start(func(ctx context.Context) func() {
		outcome, err := v.Step.Work(ctx, state, cache, func(start *lesson.Reading) {
			v.Start.Store(start)
			close(started)
			c.tasks.Later(arrived)
		})
		if err != nil {
			return func() { c.messages.Warn(err) }
		}
		v.Outcome.Store(outcome)
		return arrived
	})
	stopTypesetting := c.typesetLines(v, arrived)
	v.cancel = func() {
		stopWork()
		stopTypesetting()
	}
	select {
	case <-started:
	case <-time.After(numbersWait):
	}
	c.visit = v
}

func (c *Course) typesetLines(v *Visit, then func()) context.CancelFunc {
	if len(v.Step.Lines) == 0 {
		return func() {}
	}
	return c.tasks.start(func(ctx context.Context) func() {
		var lines []formula.Formula
		for _, line := range v.Step.Lines {
			typeset, err := formula.Typeset(ctx, line.TeX)
			if err != nil {
				return func() { c.messages.Warn(err) }
			}
			lines = append(lines, typeset)
		}
		return func() {
			v.Lines = lines
			then()
		}
	})
}

// followLanguage sets the step up again if it has other data in the new language.
func (c *Course) followLanguage() {
	if v := c.visit; v != nil && v.Step.SetKo != nil && v.lang != c.messages.lang && c.Guided() {
		c.enter(v.Lesson, v.Index, v.seed)
	}
}

// forget clears all progress.
func (c *Course) forget() {
	c.progress = lesson.Progress{}
	c.preferences.SetProgress(c.progress)
	c.leave()
	c.Show(c.editor.Experiment())
	c.follow()
}
