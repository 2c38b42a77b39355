// Package moves plays a run of EM one half-step at a time. Move 0 is the start, odd moves are
// E-steps and even moves M-steps, so after move m the parameters are those of iteration m/2.
package moves

import (
	"slices"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Player holds the parts that every experiment with a run of EM has.
type Player struct {
	// Played is the run as far as the player has come, and Ahead is the rest, which gives its end away.
	Played, Ahead    lab.Layer
	move, iterations lab.Fact
}

// NewPlayer declares a player among an experiment's parts.
func NewPlayer(parts *lab.Parts) Player {
	return Player{
		Played:     parts.Layer("played", "em.part.played", figure.Guess),
		Ahead:      parts.Layer("ahead", "em.part.ahead", figure.Guess),
		move:       parts.Fact("move", "em.part.move"),
		iterations: parts.Fact("iterations", "em.part.iterations"),
	}
}

// Play gives the scene the player over a run, and returns its position.
func (p Player) Play(r *lab.Run, scene *lab.Scene, iterations int) lab.Moment {
	moment := r.Moment(2 * iterations)
	scene.Steps = &lab.Steps{
		Last: 2 * iterations, Caption: caption(r, moment.To, iterations), Pace: 900 * time.Millisecond,
	}
	scene.Record(p.move, float64(moment.To))
	scene.Record(p.iterations, float64(iterations))
	return moment
}

func caption(r *lab.Run, move, iterations int) string {
	switch {
	case move == 0:
		return r.Say("em.start")
	case IsEStep(move):
		return r.Say("em.e_step", "step", (move+1)/2, "last", iterations)
	}
	return r.Say("em.m_step", "step", move/2, "last", iterations)
}

// IsEStep reports whether a move is an E-step.
func IsEStep(move int) bool { return move%2 == 1 }

// LastEStep returns the iteration whose parameters the last E-step up to a move has used.
func LastEStep(move int) int { return max(move-1, 0) / 2 }

// Story is what an experiment says at each kind of move.
type Story struct {
	AtStart, AfterE, AfterM string
	AtEnd                   func(*lab.Scene)
}

// Tell sets the notice for a move of a run with so many iterations.
func (s Story) Tell(scene *lab.Scene, move, iterations int) {
	switch {
	case move == 2*iterations:
		s.AtEnd(scene)
	case move == 0:
		scene.Tell(s.AtStart)
	case IsEStep(move):
		scene.Tell(s.AfterE)
	default:
		scene.Tell(s.AfterM)
	}
}

// Axis returns an axis for a run, which grows by doubling so that it seldom moves.
func Axis(r *lab.Run, iterations int) figure.Axis {
	axis := figure.Axis{Label: r.Say("lab.iteration"), Max: 25, Whole: true}
	for axis.Max < float64(iterations) {
		axis.Max *= 2
	}
	return axis
}

// Draw draws a value at each iteration of the learner's run, boldly as far as the player has come.
func (p Player) Draw(r *lab.Run, f *figure.Figure, values []float64, moment lab.Moment) {
	if r.Shows(p.Ahead) {
		f.Add(figure.Series(values, figure.Guess.Thin().Fade(0.5)))
	}
	if !r.Shows(p.Played) {
		return
	}
	from, to := moment.From/2, moment.To/2
	x := figure.Between(float64(from), float64(to), moment.Share)
	y := figure.Between(values[from], values[to], moment.Share)
	played := figure.Series(slices.Clip(values[:from+1]), figure.Guess.Solid())
	played.X, played.Y = append(played.X, x), append(played.Y, y)
	shape := figure.Circle
	if y < f.Y.Min { // a dot on the edge would be read as a value
		shape = figure.Wedge
	}
	f.Add(played, figure.Dot(x, f.Y.Clamp(y), figure.Guess, shape))
}
