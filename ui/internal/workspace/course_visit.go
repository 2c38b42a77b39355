package workspace

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// Visit is one stay at a step of a lesson. Each visit sets its task afresh, so that a
// lecturer can put it to another class.
type Visit struct {
	Lesson *lesson.Lesson
	Index  int
	Step   *lesson.Step
	seed   uint64
	lang   i18n.Language
	start  lab.State

	// Start and Outcome are the numbers of the text, and nil until they are computed.
	Start, Outcome atomic.Pointer[lesson.Reading]
	cancel         context.CancelFunc

	// Typeset holds the step's formulas by their TeX, once they are ready. LinesShown counts the
	// derivation's lines on show, and OptionsShown says that a clicker has brought the options up.
	Typeset      lesson.Typeset
	LinesShown   int
	OptionsShown bool

	Answering
}

// numbersWait is how long a step waits for its numbers, so that quick ones never show as dots.
const numbersWait = 3 * frameWait

func (c *Course) leave() {
	if c.visit != nil {
		c.visit.cancel()
		c.visit = nil
	}
}

// begin starts a visit, and the computation of its numbers.
func (c *Course) begin(l *lesson.Lesson, index int, seed uint64, state lab.State) {
	c.leave()
	v := &Visit{Lesson: l, Index: index, Step: l.Steps[index], seed: seed, lang: c.messages.lang, start: state}
	v.LinesShown = min(len(v.Step.Lines), 1)
	if l.Homework {
		v.LinesShown = len(v.Step.Lines)
	}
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
	stopTypesetting := c.typeset(v, arrived)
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

func (c *Course) typeset(v *Visit, then func()) context.CancelFunc {
	if len(v.Step.TeX()) == 0 {
		c.typesetAhead(v.Lesson, v.Index+1)
		return func() {}
	}
	return c.tasks.start(func(ctx context.Context) func() {
		typeset, fault := v.Step.Typeset(ctx)
		return func() {
			v.Typeset = typeset
			then()
			c.typesetAhead(v.Lesson, v.Index+1)
			if fault != nil && c.Guided() {
				c.messages.Warn(fault)
			}
		}
	})
}

// typesetAhead fills the typesetter's cache with a step of a teacher's lesson, so that it comes up whole.
func (c *Course) typesetAhead(l *lesson.Lesson, index int) {
	if l.Own() && index < len(l.Steps) && len(l.Steps[index].TeX()) > 0 {
		c.tasks.start(func(ctx context.Context) func() {
			_, _ = l.Steps[index].Typeset(ctx) // a mistake is told when the step comes
			return func() {}
		})
	}
}
