// Package losscurve draws a loss by step, with a handle that moves the player along it.
package losscurve

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Gesture is the name under which an experiment adds [Drag].
const Gesture figure.Gesture = "step"

// Drag moves the player to the step under the pointer.
func Drag(s lab.State, p lab.Pointer) lab.State { return s.AtStep(math.Round(max(p.X, 0))) }

// Curve is a loss, divided at the player's place.
type Curve struct {
	// Ahead is the faint rest of the curve, which gives its end away.
	Played, Ahead figure.Line
	// X and Y are the player's place.
	X, Y float64
	step int
}

// New returns the curve of a loss. A long run is thinned by an odd stride, so that a zigzag still shows.
func New(losses []float64, m lab.Moment, role figure.Role) Curve {
	c := Curve{
		X:    figure.Between(float64(m.From), float64(m.To), m.Share),
		Y:    figure.Between(losses[m.From], losses[m.To], m.Share),
		step: m.To,
	}
	c.Played = figure.Line{Style: role.Solid()}
	c.Ahead = figure.Line{X: []float64{c.X}, Y: []float64{c.Y}, Style: role.Thin().Fade(0.45)}
	stride := len(losses)/300 | 1
	for t, loss := range losses {
		line := &c.Played
		if t > m.From {
			line = &c.Ahead
		}
		if t < 50 || t%stride == 0 {
			line.X, line.Y = append(line.X, float64(t)), append(line.Y, loss)
		}
	}
	c.Played.X, c.Played.Y = append(c.Played.X, c.X), append(c.Played.Y, c.Y)
	return c
}

// AddHandle puts the handle of [Drag] at the player's place.
func (c Curve) AddHandle(f *figure.Figure) {
	f.Handles = append(f.Handles, figure.Handle{
		Gesture: Gesture, X: c.X, Y: c.Y,
		Role: figure.Guess, Moves: figure.AlongX, Step: 1, Name: f.X.Label + " " + i18n.Count(c.step),
	})
}
