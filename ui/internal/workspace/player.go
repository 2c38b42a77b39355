package workspace

import (
	"math"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// StepTime is how long one step of the player takes.
const StepTime = 400 * time.Millisecond

// Player moves over the trace of the scene on show.
type Player struct {
	stage  *Stage
	editor *Editor
	notify func(Change)
}

// Playing reports whether the player moves: by Play, or by following steps as they are computed.
func (p *Player) Playing() bool {
	if m := p.editor.motion; m != nil && m.next != nil {
		return true
	}
	steps := p.stage.Scene().Steps
	return steps != nil && steps.Growing && !p.stage.paused && p.editor.State().Step >= float64(steps.Last)
}

// Step moves by a number of steps.
func (p *Player) Step(by int) {
	p.editor.FinishMotion()
	position, _ := p.place()
	p.travelTo(math.Round(position)+float64(by), StepTime, nil)
}

// Seek jumps to a step. All such until [Player.Release] are one step to undo.
func (p *Player) Seek(step float64) {
	p.editor.FinishMotion()
	p.stage.pause(p.stage.paused && step != lab.End)
	p.editor.tasks.Guard(func() { p.editor.setState(p.atStep(step)) })
}

// Release ends a drag of the scrubber.
func (p *Player) Release() { p.editor.Commit() }

// TogglePlay plays or pauses. At the end, Play starts again from the first step.
func (p *Player) TogglePlay() {
	wasPlaying := p.Playing()
	p.editor.FinishMotion()
	steps := p.stage.Scene().Steps
	if steps == nil {
		return
	}
	position, last := p.place()
	p.stage.pause(wasPlaying && steps.Growing)
	switch {
	case wasPlaying:
		p.editor.setState(p.atStep(position))
		p.editor.Commit()
	case position >= last && !steps.Growing:
		p.editor.setState(p.atStep(0))
		p.travelTo(0, StepTime/2, p.playOn) // a rest, so that the first picture is seen
	default:
		p.travelTo(math.Ceil(position), StepTime/2, p.playOn)
	}
	p.notify(PlayerChanged)
	p.stage.watchBusy()
}

// place returns the player's position and the last step of the scene on show.
func (p *Player) place() (position, last float64) {
	if steps := p.stage.Scene().Steps; steps != nil {
		last = float64(steps.Last)
	}
	return min(p.editor.State().Step, last), last
}

// atStep returns the state at a step. At the last it follows the end, even if a change moves that.
func (p *Player) atStep(step float64) lab.State {
	_, last := p.place()
	if step >= last && last > 0 && !p.stage.Scene().Unfinished {
		step = lab.End
	}
	s := p.editor.State()
	return p.editor.Experiment().Change(s, s.AtStep(max(step, 0)))
}

// travelTo animates the player to a step. A single step eases, and then rests for the eye.
func (p *Player) travelTo(step float64, d time.Duration, next func()) {
	state := p.editor.State()
	from, last := p.place()
	step = min(max(step, 0), last)
	between := func(share float64) lab.State {
		if math.Abs(step-from) <= 1 && d >= StepTime {
			share = ease(min(share*float64(d)/float64(StepTime), 1))
		}
		return state.AtStep(from + (step-from)*share)
	}
	p.editor.move(&motion{duration: d, between: between, target: p.atStep(step), next: next})
}

func (p *Player) playOn() {
	position, last := p.place()
	if position >= last && !p.stage.Busy() {
		p.editor.FinishMotion()
		return
	}
	var steps lab.Steps
	if shown := p.stage.Scene().Steps; shown != nil {
		steps = *shown
	}
	stride, pace := steps.Stride(int(position))
	p.travelTo(math.Floor(position)+float64(stride), pace, p.playOn)
}
