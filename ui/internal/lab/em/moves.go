package em

import (
	"math"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// playMoves gives the scene a player over the E-steps and M-steps of a run, and returns its position.
func playMoves(r *lab.Run, scene *lab.Scene, iterations int) lab.Moment {
	moment := r.Moment(2 * iterations)
	scene.Steps = &lab.Steps{Last: 2 * iterations, Caption: moveCaption(r, moment.To, iterations), Pace: 900 * time.Millisecond}
	scene.Fact("move", float64(moment.To))
	scene.Fact("iterations", float64(iterations))
	return moment
}

// moveCaption names a half-step of EM.
func moveCaption(r *lab.Run, move, iterations int) string {
	switch {
	case move == 0:
		return r.Say("em.start")
	case move%2 == 1:
		return r.Say("em.e_step", "step", (move+1)/2, "last", iterations)
	}
	return r.Say("em.m_step", "step", move/2, "last", iterations)
}

// iterationAxis returns an axis for a run, which grows by doubling so that it seldom moves.
func iterationAxis(r *lab.Run, iterations int) figure.Axis {
	axis := figure.Axis{Label: r.Say("lab.iteration"), Max: 25, Whole: true}
	for axis.Max < float64(iterations) {
		axis.Max *= 2
	}
	return axis
}

// drawRun draws a value at each iteration of the learner's run, boldly as far as the player has come.
func drawRun(f *figure.Figure, values []float64, moment lab.Moment) {
	from, to := moment.From/2, moment.To/2
	x, y := figure.Between(float64(from), float64(to), moment.Share), figure.Between(values[from], values[to], moment.Share)
	done := figure.Series(values[:from+1:from+1], figure.Guess.Solid())
	done.X, done.Y = append(done.X, x), append(done.Y, y)
	shape := figure.Circle
	if y < f.Y.Min { // a dot on the edge would be read as a value
		shape = figure.Wedge
	}
	f.Add(figure.Series(values, figure.Guess.Thin().Fade(0.5)), done, figure.Dot(x, f.Y.Clamp(y), figure.Guess, shape))
}

// runSheet returns the first columns of a run's table.
func runSheet(r *lab.Run, logL []float64) []table.Column {
	return []table.Column{
		{Name: r.Say("lab.iteration"), Numbers: figure.Span(0, float64(len(logL)-1), len(logL))},
		{Name: "log L", Numbers: logL},
	}
}

// pluck returns one number of each item.
func pluck[T any](items []T, number func(T) float64) []float64 {
	numbers := make([]float64, len(items))
	for i, item := range items {
		numbers[i] = number(item)
	}
	return numbers
}

// drawPair draws the two weighted components of a mixture at xs.
func drawPair(f *figure.Figure, xs []float64, joint func(x float64) [2]float64) {
	for k := range 2 {
		ys := figure.Apply(xs, func(x float64) float64 { return joint(x)[k] })
		f.Add(figure.Area{X: xs, Y: ys, Style: figure.Class(k).Tint(0.16)}, figure.Line{X: xs, Y: ys, Style: figure.Style{Role: figure.Class(k), Width: 1.8}})
	}
}

// pointStrip makes room under the curves of a plot that reaches up to top, and returns a
// few values as points there, with ties one below the other.
func pointStrip(f *figure.Figure, values []float64, top float64) figure.Points {
	f.Y = figure.Axis{Min: -0.42 * top, Max: top, Bare: true}
	f.Add(figure.HorizontalRule{Style: figure.Faint.Thin()})
	points := figure.Points{X: values, Y: make([]float64, len(values)), Radius: 4.5}
	for i, x := range values {
		ties := 0
		for _, earlier := range values[:i] {
			if math.Abs(earlier-x) < (f.X.Max-f.X.Min)/40 {
				ties++
			}
		}
		points.Y[i] = -top * [...]float64{0.13, 0.3, 0.215}[ties%3]
	}
	return points
}

// pairSheet returns the table of each value's term of log L and first responsibility.
func pairSheet(r *lab.Run, values, terms, shares []float64) []table.Column {
	return []table.Column{
		{Name: "x", Numbers: values}, {Name: r.Say("em.term"), Numbers: terms},
		{Name: r.Say("em.mixture.responsibility", "k", 1), Numbers: shares},
	}
}

// pairHover describes a value by its responsibilities, given the first.
func pairHover(r *lab.Run, x, share float64) string {
	text := "x: " + i18n.Short(x)
	for k, share := range []float64{share, 1 - share} {
		text += "\n" + r.Say("em.mixture.responsibility", "k", k+1) + ": " + i18n.Fixed(share, 3)
	}
	return text
}

// climbInStages runs EM to its end. If that is slow, it first publishes a few short runs
// from the same start, which cost an eighth of the longest run, so that there is soon something to see.
func climbInStages[T any](slow bool, publish func(T), climb func(steps int) (run T, ended bool)) T {
	for steps := 3; slow && steps < 50; steps *= 4 {
		run, ended := climb(steps)
		if ended {
			return run
		}
		publish(run)
	}
	run, _ := climb(mostIterations)
	return run
}
