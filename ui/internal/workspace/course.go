package workspace

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// Course is the learner's place in the lessons.
type Course struct {
	parts
	progress lesson.Progress
	// visit is nil before the first scene, and while err says that the lesson's file cannot be read.
	visit *Visit
	err   error
	// entering says that the course itself is changing the state.
	entering bool
}

// Visit is one stay at a step of a lesson. Each visit asks its question afresh, so that a
// lecturer can put it to another class.
type Visit struct {
	Lesson *lesson.Lesson
	Index  int
	Step   *lesson.Step
	// Elsewhere says that the step was only opened, beside work that its text does not describe.
	Elsewhere bool

	// Start and Outcome are the numbers of the text, and nil until they are computed.
	Start, Outcome atomic.Pointer[lesson.Reading]
	cancel         context.CancelFunc

	// Chosen is the option that the learner picked, if any.
	Chosen *lesson.Option
	// Asked says that the learner wants to see the outcome, and Revealed that it has been shown.
	Asked, Revealed bool
	Met             bool
}

// numbersWait is how long a step waits for its numbers, so that quick ones never show as dots.
const numbersWait = 3 * frameWait

// Visit returns the step in view, or why there is none. Both are nil before the first scene.
func (c *Course) Visit() (*Visit, error) { return c.visit, c.err }

// Progress returns how far the learner has come.
func (c *Course) Progress() lesson.Progress { return c.progress }

// Live returns the reading of the scene on show, or nil if that is not the lesson's.
func (c *Course) Live() *lesson.Reading {
	result := c.stage.result
	if c.visit == nil || result.Experiment != c.visit.Lesson.Experiment {
		return nil
	}
	return &lesson.Reading{State: result.State, Facts: result.Scene.Facts, Start: c.visit.Start.Load()}
}

// Neighbour returns the experiment some places on in the story, or nil beyond its ends.
func Neighbour(e *lab.Experiment, by int) *lab.Experiment {
	all := catalog.All()
	if i := slices.Index(all, e) + by; i >= 0 && i < len(all) {
		return all[i]
	}
	return nil
}

// Turn moves by one step, and on into the neighbouring lesson.
func (c *Course) Turn(by int) {
	c.follow()
	if v := c.visit; v != nil && v.Index+by >= 0 && v.Index+by < len(v.Lesson.Steps) {
		c.enter(v.Lesson, v.Index+by)
		return
	}
	e := Neighbour(c.editor.Experiment(), by)
	if e == nil {
		return
	}
	c.editor.Show(e)
	l := c.lessonOf(e)
	switch {
	case l == nil:
	case by > 0:
		c.enter(l, 0)
	default:
		c.enter(l, len(l.Steps)-1)
	}
}

// The next four do nothing if the step that the learner saw was another experiment's.

// Restart sets the step up again.
func (c *Course) Restart() {
	if c.follow() {
		c.enter(c.visit.Lesson, c.visit.Index)
	}
}

// Choose answers the question with an option.
func (c *Course) Choose(option int) {
	if c.follow() {
		c.visit.Chosen, c.visit.Asked = &c.visit.Step.Options[option], true
		c.advance()
	}
}

// ShowSolution meets the goal for the learner.
func (c *Course) ShowSolution() {
	if c.follow() {
		c.visit.Asked = true
		c.advance()
	}
}

// FollowLink shows the experiment where the step's idea returns.
func (c *Course) FollowLink() {
	if !c.follow() {
		return
	}
	if e, err := catalog.Find(c.visit.Step.Link); err == nil {
		c.editor.Show(e)
	}
}

// follow opens the lesson of the experiment in view where it was left, without touching the
// user's work. It reports whether that lesson was open already.
func (c *Course) follow() (already bool) {
	e := c.editor.Experiment()
	if c.visit != nil && c.visit.Lesson.Experiment == e {
		return true
	}
	if l := c.lessonOf(e); l != nil {
		index := c.progress.In(l).Step
		c.begin(l, index, l.Start(l.Steps[index], c.editor.State()))
	}
	return false
}

// lessonOf returns an experiment's lesson, or else nil after saying what is wrong with its file.
func (c *Course) lessonOf(e *lab.Experiment) *lesson.Lesson {
	l, err := lesson.For(e)
	c.err = err
	if err != nil {
		c.leave()
		c.notify(LessonChanged)
	}
	return l
}

// enter moves to a step and sets its state, as one change to undo.
func (c *Course) enter(l *lesson.Lesson, index int) {
	c.leave() // or the new scene would be held against the old goal
	c.progress.Visit(l, index)
	c.preferences.SetProgress(c.progress)
	c.editor.FinishMotion()
	state := l.Start(l.Steps[index], c.editor.State())
	c.entering = true
	c.setState(state)
	c.entering = false
	c.begin(l, index, state)
}

func (c *Course) setState(s lab.State) {
	if !document.SameState(s, c.editor.State()) {
		c.editor.Replace(s)
	}
}

func (c *Course) leave() {
	if c.visit != nil {
		c.visit.cancel()
		c.visit = nil
	}
}

// begin starts a visit, and the computation of its numbers.
func (c *Course) begin(l *lesson.Lesson, index int, state lab.State) {
	c.leave()
	v := &Visit{Lesson: l, Index: index, Step: l.Steps[index], Elsewhere: !document.SameState(state, c.editor.State())}
	arrived := func() {
		if c.visit == v {
			c.advance()
		}
	}
	started, cache := make(chan struct{}), c.stage.worker.Borrow()
	v.cancel = c.tasks.start(func(ctx context.Context) func() {
		outcome, err := l.Work(ctx, v.Step, state, cache, func(start *lesson.Reading) {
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
	select {
	case <-started:
	case <-time.After(numbersWait):
	}
	c.visit = v
	c.notify(LessonChanged)
}

// advance shows what the numbers computed so far allow.
func (c *Course) advance() {
	v := c.visit
	outcome := v.Outcome.Load()
	if v.Asked && !v.Revealed && outcome != nil && v.Lesson.Experiment == c.editor.Experiment() {
		v.Revealed = true
		if v.Chosen != nil && v.Chosen.When.Holds(outcome) {
			c.complete()
		}
		if v.Step.Moves() || v.Elsewhere {
			c.setState(outcome.State)
		}
		v.Elsewhere = false
	}
	c.notify(LessonChanged)
	c.checkGoal()
}

// followScene is called with every new scene, so on every frame of a drag.
func (c *Course) followScene() {
	if c.entering {
		return
	}
	c.follow()
	if c.visit == nil {
		return
	}
	data := c.stage.result.State.Data
	if data != nil && data.Source == "" && !c.visit.Elsewhere && !c.stage.pending {
		c.visit.Elsewhere = true // the text is not about the user's own data
		c.notify(LessonChanged)
	}
	c.checkGoal()
}

// checkGoal holds the goal against the scene on show. Once met, it stays so for the visit.
func (c *Course) checkGoal() {
	v := c.visit
	if !v.Step.Goal.Given() || v.Met || v.Asked || c.stage.Busy() || !v.Step.Goal.Holds(c.Live()) {
		return
	}
	v.Met, v.Elsewhere = true, false
	c.complete()
	c.notify(LessonChanged)
}

func (c *Course) complete() {
	c.progress.Complete(c.visit.Lesson, c.visit.Index)
	c.preferences.SetProgress(c.progress)
}

// forget clears all progress.
func (c *Course) forget() {
	c.progress = lesson.Progress{}
	c.preferences.SetProgress(c.progress)
	c.leave()
	c.follow()
}
