// Package sizes compares fits with 1, 2, 3 and more components or states.
package sizes

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Comparison holds a score, such as BIC, for each size. Lower is better.
type Comparison struct {
	// scores begins with size 1. It is NaN where there is no fit, or none yet.
	scores []float64
	// stale says that they belong to earlier data, while the new ones are computed.
	stale bool
}

// Compare scores each size up to the most, in the background. The key is as for [lab.Job].
func Compare(r *lab.Run, key any, most int, score func(ctx context.Context, size int) float64) Comparison {
	outcome := lab.Compute(r, lab.Job[[]float64]{
		Name: "sizes", Key: key, Slow: true,
		Do: func(ctx context.Context, publish func([]float64)) (scores []float64, err error) {
			for size := 1; size <= most && ctx.Err() == nil; size++ {
				scores = append(scores, score(ctx, size))
				publish(scores)
			}
			return scores, ctx.Err()
		},
	})
	c := Comparison{
		scores: slices.Repeat([]float64{math.NaN()}, most),
		stale:  len(outcome.Value) < len(outcome.Earlier),
	}
	if c.stale {
		copy(c.scores, outcome.Earlier)
	} else {
		copy(c.scores, outcome.Value)
	}
	return c
}

// Set replaces one score, so that the chart agrees with the best fit found even where that is the learner's.
func (c Comparison) Set(size int, score float64) {
	if !c.stale {
		c.scores[size-1] = score
	}
}

// Best returns the size with the lowest score, if that is known.
func (c Comparison) Best() (size int, known bool) {
	lowest := math.Inf(1)
	for i, score := range c.scores {
		if score < lowest {
			size, lowest = i+1, score
		}
	}
	return size, size > 0 && !c.stale
}

// Chart says how to draw a comparison.
type Chart struct {
	Cell                  figure.Cell
	Title, Sizes, Scores  string
	Chosen                int
	ShowsScores, MarkBest bool
}

// Draw draws the score of each size, with a band behind the chosen one.
func (c Comparison) Draw(r *lab.Run, chart Chart) figure.Figure {
	most := len(c.scores)
	f := figure.Figure{
		Cell: chart.Cell, Title: chart.Title,
		X: figure.Axis{Label: chart.Sizes, Min: 0.5, Max: float64(most) + 0.5, Whole: true},
		Y: figure.Around(chart.Scores, c.scores),
	}
	ks := figure.Span(1, float64(most), most)
	switch best, _ := c.Best(); {
	case best == 0:
		f.Message = r.Say("em.mixture.no_run")
	case c.stale:
		f.AddIf(chart.ShowsScores, figure.Line{X: ks, Y: c.scores, Style: figure.Faint.Thin().Fade(0.5)})
		f.Y.Bare, f.Message = true, r.Say("lab.working")
	default:
		chosen := float64(chart.Chosen)
		f.AddIf(chart.ShowsScores,
			figure.Box{X0: chosen - 0.4, Y0: f.Y.Min, X1: chosen + 0.4, Y1: f.Y.Max, Style: figure.Guess.Tint(0.15)},
			figure.Line{X: ks, Y: c.scores, Style: figure.Data.Thin()},
			figure.Points{X: ks, Y: c.scores, Radius: 3},
		)
		f.AddIf(chart.MarkBest, figure.Dot(float64(best), c.scores[best-1], figure.Fit, figure.Circle))
	}
	return f
}
