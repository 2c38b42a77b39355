package logistic

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/classes"
)

// spread returns a column's mean and standard deviation, or those of its axis if it has too few values.
func spread(c lab.Column) (mean, sd float64) {
	mean, sd = stat.PopMeanStdDev(c.Values, nil)
	if sd > 0 {
		return mean, sd
	}
	return c.Middle(), c.Span() / 4
}

// curveHandles returns where the S-curve's two handles stand, on either side of the mean.
func curveHandles(c lab.Column) [2]float64 {
	mean, sd := spread(c)
	reach := max(sd, c.Span()/20)
	return [2]float64{mean - reach, mean + reach}
}

// dragCurve sets the probability at one handle and keeps it at the other.
func dragCurve(s lab.State, p lab.Pointer) lab.State {
	at := curveHandles(s.Data.Columns[0])
	own, other := at[p.Index], at[1-p.Index]
	q := min(max(p.Y, 0.002), 0.998)
	kept := logOdds(coefficients(s), other)
	rise := (math.Log(q/(1-q)) - kept) / (own - other)
	return through(s, []float64{figure.Tidy(rise, 0.01/s.Data.Columns[0].Span())}, []float64{other}, kept)
}

// dragOnLoss sets the two numbers that the loss surface spans.
func dragOnLoss(s lab.State, p lab.Pointer) lab.State {
	mean, _ := spread(s.Data.Columns[0])
	if !twoFeatures(s) {
		return through(s, []float64{p.Y}, []float64{mean}, p.X)
	}
	second, _ := spread(s.Data.Columns[1])
	return through(s, []float64{p.X, p.Y}, []float64{mean, second}, logOdds(coefficients(s), mean, second))
}

// anchor is where the boundary was last held, so that its handle stays there. Like all the
// geometry of the boundary, it is in shares of the plot from its middle.
var anchor = &lab.Vector{Key: "anchor", MaxLength: 2, Min: -1, Max: 1}

// tipOdds is the log-odds at the tip of the boundary's arrow.
const tipOdds = 1

// boundary returns the point of even odds nearest to the anchor, and the gradient of the
// log-odds. Where the gradient is 0 there is no boundary, and the point is the anchor.
func boundary(s lab.State, c []float64) (foot, gradient r2.Vec) {
	if held := anchor.Get(s); len(held) == 2 {
		foot = r2.Vec{X: held[0], Y: held[1]}
	}
	gradient = r2.Vec{X: c[1] * s.Data.Columns[0].Span(), Y: c[2] * s.Data.Columns[1].Span()}
	if steepness := r2.Norm2(gradient); steepness > 1e-12 {
		foot = r2.Sub(foot, r2.Scale(logOdds(c, classes.FromShares(s.Data, foot)...)/steepness, gradient))
	}
	return foot, gradient
}

// arrowTip returns the end of the arrow that points from the boundary to the second class.
func arrowTip(foot, gradient r2.Vec) r2.Vec {
	if r2.Norm(gradient) < 1e-6 {
		return r2.Add(foot, r2.Vec{X: 0.4})
	}
	return r2.Add(foot, r2.Scale(min(max(tipOdds/r2.Norm(gradient), 0.07), 0.4), r2.Unit(gradient)))
}

func dragBoundary(s lab.State, p lab.Pointer) lab.State {
	held := classes.ToShares(s.Data, p.X, p.Y)
	s = anchor.Set(s, []float64{held.X, held.Y})
	return through(s, coefficients(s)[1:], []float64{p.X, p.Y}, 0)
}

// dragNormal turns the boundary to face the pointer. A shorter arrow is a steeper slope.
func dragNormal(s lab.State, p lab.Pointer) lab.State {
	foot, _ := boundary(s, coefficients(s))
	foot = r2.Vec{X: min(max(foot.X, -0.5), 0.5), Y: min(max(foot.Y, -0.5), 0.5)}
	arrow := r2.Sub(classes.ToShares(s.Data, p.X, p.Y), foot)
	if r2.Norm(arrow) < 0.02 {
		return s
	}
	gradient := r2.Scale(tipOdds/r2.Norm2(arrow), arrow)
	xSpan, ySpan := s.Data.Columns[0].Span(), s.Data.Columns[1].Span()
	slopes := []float64{figure.Tidy(gradient.X/xSpan, 0.01/xSpan), figure.Tidy(gradient.Y/ySpan, 0.01/ySpan)}
	return through(anchor.Set(s, []float64{foot.X, foot.Y}), slopes, classes.FromShares(s.Data, foot), 0)
}
