package classification

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// classLetters name the classes of simulated and painted points.
var classLetters = []string{"A", "B", "C", "D", "E"}

// namedUpTo returns the names of the classes, with letters for those up to the given one that they lack.
func namedUpTo(names []string, class int) []string {
	for len(names) <= class {
		name := classLetters[len(names)]
		for slices.Contains(names, name) {
			name += "'"
		}
		names = append(slices.Clip(names), name)
	}
	return names
}

// addPoint adds a point of the given class, even if the data have no such class yet.
func addPoint(s lab.State, class int, values ...float64) lab.State {
	data := s.Data.Added(class, values...)
	if data != s.Data {
		data.Classes, data.Labels[data.Rows()-1] = namedUpTo(data.Classes, class), class
	}
	return s.WithData(data)
}

// dragStep moves the player to the step under the pointer.
func dragStep(s lab.State, p lab.Pointer) lab.State { return s.AtStep(math.Round(max(p.X, 0))) }

// addStepHandle puts the handle of [dragStep] at the player's place on a loss curve.
func addStepHandle(f *figure.Figure, x, y float64, m lab.Moment) {
	f.Handles = append(f.Handles, figure.Handle{Gesture: "step", X: x, Y: y, Role: figure.Guess, Moves: figure.AlongX, Step: 1, Name: f.X.Label + " " + i18n.Count(m.To)})
}

// drawProgress draws a loss by step, faintly beyond the player, and returns the player's
// place on it. A long run is thinned by an odd stride, so that a zigzag still shows.
func drawProgress(f *figure.Figure, losses []float64, m lab.Moment, role figure.Role) (x, y float64) {
	x, y = figure.Between(float64(m.From), float64(m.To), m.Share), figure.Between(losses[m.From], losses[m.To], m.Share)
	done, ahead := figure.Line{Style: role.Solid()}, figure.Line{X: []float64{x}, Y: []float64{y}, Style: role.Thin().Fade(0.45)}
	stride := len(losses)/300 | 1
	for t, loss := range losses {
		line := &done
		if t > m.From {
			line = &ahead
		}
		if t < 50 || t%stride == 0 {
			line.X, line.Y = append(line.X, float64(t)), append(line.Y, loss)
		}
	}
	done.X, done.Y = append(done.X, x), append(done.Y, y)
	f.Add(ahead, done)
	return x, y
}
