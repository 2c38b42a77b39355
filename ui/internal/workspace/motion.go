package workspace

import (
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// GlideTime is how long the sliders take to glide to a button's values.
const GlideTime = 550 * time.Millisecond

// motion is an animated change of state.
type motion struct {
	duration time.Duration
	// between gives the states on the way to the target.
	between func(share float64) lab.State
	target  lab.State
	// next, if set, starts the motion that follows this one.
	next func()
	stop func()
}

func ease(t float64) float64 { return t * t * (3 - 2*t) }

func (e *Editor) move(m *motion) {
	e.motion = m
	m.stop = e.animate(m.duration, func(share float64) {
		if e.motion == m && !e.tasks.Ended() {
			e.tasks.Guard(func() { e.advance(m, share) })
		}
	})
}

func (e *Editor) advance(m *motion, share float64) {
	switch {
	case share < 1:
		e.setState(m.between(share))
	case m.next != nil:
		e.setState(m.target)
		m.next()
	default:
		e.FinishMotion()
	}
}

// FinishMotion jumps to the end of the animation under way, if any.
func (e *Editor) FinishMotion() {
	m := e.motion
	if m == nil {
		return
	}
	e.motion = nil
	m.stop()
	e.setState(m.target)
	e.notify(PlayerChanged)
	e.Commit()
}

func (e *Editor) glide(target lab.State) {
	from := e.State()
	between := func(share float64) lab.State { return e.Experiment().Blend(from, target, ease(share)) }
	e.move(&motion{duration: GlideTime, between: between, target: target})
}
