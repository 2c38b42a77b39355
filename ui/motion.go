package ui

import (
	"math"
	"time"

	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// motion is an animated change of state.
type motion struct {
	stop   func()
	target lab.State
	// playing says that more steps follow this one.
	playing bool
}

const (
	glideTime = 550 * time.Millisecond
	stepTime  = 400 * time.Millisecond
	usualPace = 600 * time.Millisecond
	// Play takes the first steps one by one, and later ones an eighth of the way so far at a time.
	leisurelySteps = 16
)

func animate(d time.Duration, tick func(float64)) (stop func()) {
	animation := &fyne.Animation{Duration: d, Curve: fyne.AnimationLinear, Tick: func(share float32) { tick(float64(share)) }}
	animation.Start()
	return animation.Stop
}

func ease(t float64) float64 { return t * t * (3 - 2*t) }

// move animates to a target, through the states that between gives.
func (w *window) move(d time.Duration, m *motion, between func(share float64) lab.State) {
	w.motion = m
	m.stop = w.animate(d, func(share float64) {
		switch {
		case w.motion != m || w.life.Err() != nil:
		case share < 1:
			w.guard(func() { w.setState(between(share)) })
		case m.playing:
			w.setState(m.target)
			w.playOn()
		default:
			w.finishMotion()
		}
	})
}

// finishMotion jumps to the end of the animation under way, if any.
func (w *window) finishMotion() {
	if m := w.motion; m != nil {
		w.motion = nil
		m.stop()
		w.setState(m.target)
		w.view.displayPlayer()
		w.commit()
	}
}

func (w *window) glide(target lab.State) {
	from := w.state()
	w.move(glideTime, &motion{target: target}, func(share float64) lab.State { return w.experiment().Blend(from, target, ease(share)) })
}

// playing reports whether the player moves: by Play, or by following steps as they are computed.
func (w *window) playing() bool {
	steps := w.result.Scene.Steps
	return w.motion != nil && w.motion.playing || steps != nil && steps.Growing && !w.paused && w.state().Step >= float64(steps.Last)
}

// pause holds the computation of further steps, or lets it go on.
func (w *window) pause(paused bool) {
	w.paused = paused
	w.worker.Pause(paused)
}

// steps returns the player's position and the last step of the scene on show.
func (w *window) steps() (position, last float64) {
	if steps := w.result.Scene.Steps; steps != nil {
		last = float64(steps.Last)
	}
	return min(w.state().Step, last), last
}

// atStep returns the state at a step. At the last it follows the end, even if a change moves that.
func (w *window) atStep(step float64) lab.State {
	if _, last := w.steps(); step >= last && last > 0 && !w.result.Scene.Unfinished {
		step = lab.End
	}
	return w.experiment().Change(w.state(), w.state().AtStep(max(step, 0)))
}

// travelTo animates the player to a step. A single step eases, and then rests for the eye.
func (w *window) travelTo(step float64, d time.Duration, playing bool) {
	state := w.state()
	from, last := w.steps()
	step = min(max(step, 0), last)
	w.move(d, &motion{target: w.atStep(step), playing: playing}, func(share float64) lab.State {
		if math.Abs(step-from) <= 1 && d >= stepTime {
			share = ease(min(share*float64(d)/float64(stepTime), 1))
		}
		return state.AtStep(from + (step-from)*share)
	})
}

func (w *window) playOn() {
	position, last := w.steps()
	if position >= last && !w.busy() {
		w.finishMotion()
		return
	}
	pace := usualPace
	if steps := w.result.Scene.Steps; steps != nil && steps.Pace > 0 {
		pace = steps.Pace
	}
	stride := 1.0
	if position >= leisurelySteps {
		stride, pace = math.Floor(position/8), min(pace, 250*time.Millisecond)
	}
	w.travelTo(math.Floor(position)+stride, pace, true)
}

// transport is the window as the player sees it.
type transport struct{ *window }

func (t transport) Step(by int) {
	t.finishMotion()
	position, _ := t.steps()
	t.travelTo(math.Round(position)+float64(by), stepTime, false)
}

func (t transport) Seek(step float64) {
	t.finishMotion()
	t.pause(t.paused && step != lab.End)
	t.guard(func() { t.setState(t.atStep(step)) })
}

func (t transport) Release() {
	if t.motion == nil {
		t.commit()
	}
}

func (t transport) TogglePlay() {
	wasPlaying := t.playing()
	t.finishMotion()
	steps := t.result.Scene.Steps
	if steps == nil {
		return
	}
	position, last := t.steps()
	t.pause(wasPlaying && steps.Growing)
	switch {
	case wasPlaying:
		t.setState(t.atStep(position))
		t.commit()
	case position >= last && !steps.Growing:
		t.setState(t.atStep(0))
		t.travelTo(0, stepTime/2, true) // a rest, so that the first picture is seen
	default:
		t.travelTo(math.Ceil(position), stepTime/2, true)
	}
	t.view.displayPlayer()
	t.updateBusy()
}
