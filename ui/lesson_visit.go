package ui

import (
	"context"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// visit is one stay at a step of a lesson. It outlives the pane's widgets. Each visit asks
// its question afresh, so that a lecturer can put it to another class.
type visit struct {
	lesson *lesson.Lesson
	index  int
	step   *lesson.Step
	// elsewhere says that the step was only opened, beside work that its text does not describe.
	elsewhere bool

	// start and outcome are the numbers of the text, and nil until they are computed.
	start, outcome atomic.Pointer[lesson.Reading]
	cancel         context.CancelFunc

	// chosen is the option that the learner picked, if any.
	chosen *lesson.Option
	// asked says that the learner wants to see the outcome, and revealed that it has been shown.
	asked, revealed bool
	met             bool
}

// numbersWait is how long a step waits for its numbers, so that quick ones never show as dots.
const numbersWait = 3 * frameWait

func (p preferences) progress() lesson.Progress {
	return lesson.ReadProgress(p.store.String("lessons"))
}

func (p preferences) setProgress(progress lesson.Progress) {
	p.store.SetString("lessons", progress.String())
}

// follow opens the lesson of the experiment in view where it was left, without touching the
// user's work. It reports whether that lesson was open already.
func (p *lessonPane) follow() (already bool) {
	if p.visit != nil && p.visit.lesson.Experiment == p.w.experiment() {
		return true
	}
	if l := p.lessonOf(p.w.experiment()); l != nil {
		index := p.progress.In(l).Step
		p.begin(l, index, l.Start(l.Steps[index], p.w.state()))
	}
	return false
}

// lessonOf returns an experiment's lesson, or else shows what is wrong with its file.
func (p *lessonPane) lessonOf(e *lab.Experiment) *lesson.Lesson {
	l, err := lesson.For(e)
	if err != nil {
		p.leave()
		p.displayError(err)
	}
	return l
}

// turn moves by one step, for the arrows, PageUp and PageDown, and on into the neighbouring
// lesson. The pane may be folded.
func (p *lessonPane) turn(by int) {
	if p.follow(); p.visit != nil {
		if index := p.visit.index + by; index >= 0 && index < len(p.visit.lesson.Steps) {
			p.enter(p.visit.lesson, index)
			return
		}
	}
	if e := neighbour(p.w.experiment(), by); e != nil {
		p.w.show(e)
		if l := p.lessonOf(e); l != nil && by > 0 {
			p.enter(l, 0)
		} else if l != nil {
			p.enter(l, len(l.Steps)-1)
		}
	}
}

// neighbour returns the experiment some places on in the story, or nil beyond its ends.
func neighbour(e *lab.Experiment, by int) *lab.Experiment {
	all := catalog.All()
	if i := slices.Index(all, e) + by; i >= 0 && i < len(all) {
		return all[i]
	}
	return nil
}

// enter moves to a step and sets its state, as one change to undo.
func (p *lessonPane) enter(l *lesson.Lesson, index int) {
	p.leave() // or the new scene would be held against the old goal
	p.progress.Visit(l, index)
	p.w.prefs.setProgress(p.progress)
	p.w.finishMotion()
	step := l.Steps[index]
	state := l.Start(step, p.w.state())
	p.entering = true
	p.w.guard(func() { p.setState(state) })
	p.entering = false
	p.begin(l, index, state)
	if !p.object.Visible() {
		p.w.tell(p.w.say("lesson.folded", "step", index+1, "steps", len(l.Steps), "title", plain(step.Title.Fill(p.w.lang, nil))) +
			" " + plain(step.Try.Fill(p.w.lang, p.visit.start.Load())))
	}
}

func (p *lessonPane) setState(s lab.State) {
	if !reflect.DeepEqual(s, p.w.state()) {
		p.w.replace(s)
	}
}

func (p *lessonPane) leave() {
	if p.visit != nil {
		p.visit.cancel()
		p.visit = nil
	}
}

// begin starts a visit, and the computation of its numbers.
func (p *lessonPane) begin(l *lesson.Lesson, index int, state lab.State) {
	p.leave()
	w, started := p.w, make(chan struct{})
	v := &visit{lesson: l, index: index, step: l.Steps[index], elsewhere: !reflect.DeepEqual(state, p.w.state())}
	// The pane may have been made anew by the time the numbers come.
	arrived := func() {
		if w.lesson.visit == v {
			w.lesson.advance()
		}
	}
	v.cancel = w.inBackground(func(ctx context.Context) func() {
		outcome, err := l.Work(ctx, v.step, state, func(start *lesson.Reading) {
			v.start.Store(start)
			close(started)
			w.later(arrived)
		})
		if err != nil {
			return func() { w.warn(err) }
		}
		v.outcome.Store(outcome)
		return arrived
	})
	select {
	case <-started:
	case <-time.After(numbersWait):
	}
	p.visit = v
	p.displayStep()
	p.column.ScrollTo(0)
}

// reveal answers the question with an option, or with nil asks for a solution of the goal.
func (p *lessonPane) reveal(option *lesson.Option) {
	p.visit.chosen, p.visit.asked = option, true
	p.advance()
}

// advance shows what the numbers computed so far allow.
func (p *lessonPane) advance() {
	v := p.visit
	outcome := v.outcome.Load()
	reveals := v.asked && !v.revealed && outcome != nil && v.lesson.Experiment == p.w.experiment()
	if reveals {
		v.revealed = true
		if v.chosen != nil && v.chosen.When.Holds(outcome) {
			p.complete()
		}
		if v.step.Moves() || v.elsewhere {
			p.setState(outcome.State)
		}
		v.elsewhere = false
	}
	if p.displayStep(); reveals {
		p.column.Reveal(p.verdict)
	}
	p.checkGoal()
}

// display is called with every new scene, so on every frame of a drag.
func (p *lessonPane) display(result lab.Result) {
	if p.entering {
		return
	}
	if p.follow(); p.visit != nil {
		if data := result.State.Data; data != nil && data.Source == "" && !p.visit.elsewhere && result.Current {
			p.visit.elsewhere = true // the text is not about the user's own data
			p.displayStep()
		}
		p.displayFormula()
		p.checkGoal()
	}
}

// live returns the reading of the scene on show.
func (p *lessonPane) live() *lesson.Reading {
	result := &p.w.result
	if result.Experiment != p.visit.lesson.Experiment {
		return nil
	}
	return &lesson.Reading{State: result.State, Facts: result.Scene.Facts, Start: p.visit.start.Load()}
}

// checkGoal holds the goal against the scene on show. Once met, it stays so for the visit.
func (p *lessonPane) checkGoal() {
	v := p.visit
	if !v.step.Goal.Given() || v.met || v.asked || p.w.busy() || !v.step.Goal.Holds(p.live()) {
		return
	}
	v.met, v.elsewhere = true, false
	p.complete()
	p.displayStep()
	p.column.Reveal(p.verdict)
}

func (p *lessonPane) complete() {
	p.progress.Complete(p.visit.lesson, p.visit.index)
	p.w.prefs.setProgress(p.progress)
}

// forget clears all progress.
func (p *lessonPane) forget() {
	p.progress = lesson.Progress{}
	p.w.prefs.setProgress(p.progress)
	p.leave()
	p.follow()
}
