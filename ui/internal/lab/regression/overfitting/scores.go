package overfitting

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// AIC and BIC are drawn on the scale of log L for one row.
const (
	aicScoreName = "−AIC/2n"
	bicScoreName = "−BIC/2n"
)

// scoreLine is one criterion's line over the degrees.
type scoreLine struct {
	by    regression.Criterion
	name  string
	style figure.Style
	layer lab.Layer
}

// scoreLines returns the lines on show, in the order of the legend.
func (v *view) scoreLines() []scoreLine {
	all := []scoreLine{
		{regression.ByTraining, v.Say("regression.overfitting.training"), figure.Data.Solid(), trainingScoresLayer},
		{regression.ByHeldOut, v.Say("regression.overfitting.held_out"), figure.Second.Solid(), heldOutScoresLayer},
		{regression.ByAIC, aicScoreName, figure.Data.Thin(), aicScoresLayer},
		{regression.ByBIC, bicScoreName, figure.Data.Dashes(), bicScoresLayer},
	}
	return slices.DeleteFunc(all, func(l scoreLine) bool {
		return !v.Shows(l.layer) || l.by == regression.ByHeldOut && !isTested(v.State)
	})
}

func degreeAxis(label string) figure.Axis {
	return figure.Axis{Label: label, Min: -0.5, Max: highestDegree + 0.6, Whole: true}
}

// scoreAxis holds the training scores. Held-out ones can fall without limit, and run off it.
func (v *view) scoreAxis() figure.Axis {
	axis := figure.Around(v.Say("regression.overfitting.per_point"), v.allScores(regression.ByTraining))
	span := max(axis.Max-axis.Min, 0.5)
	axis.Min, axis.Max = axis.Min-0.4*span, axis.Min+1.05*span
	best, hasBest := v.fits.Best(regression.ByHeldOut)
	if hasBest && v.Shows(heldOutScoresLayer) {
		peak := v.score(regression.ByHeldOut, best)
		axis.Min = min(axis.Min, peak-0.2*span)
		axis.Max = max(axis.Max, peak+0.1*span)
	}
	return axis
}

func (v *view) scores() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0.54, 1).Rows(0, 0.62), Title: v.Say("regression.overfitting.scores"),
		X: degreeAxis(v.Say("regression.overfitting.degree")),
	}
	lines := v.scoreLines()
	for _, l := range lines {
		f.Legend = append(f.Legend, figure.LineKey(l.name, l.style))
	}
	if v.Shows(guessLayer) {
		f.X.Label = v.Say("regression.overfitting.degree_axis")
		f.Tap, f.Paint = "degree", "degree"
	}
	if v.fits == nil {
		f.Y.Bare, f.Message = true, v.Say("lab.working")
		return f
	}
	f.Y = v.scoreAxis()
	f.Hover = func(x, _ float64) string {
		nearest := min(max(int(math.Round(x)), 0), highestDegree)
		text := v.Say("regression.overfitting.curves", "degree", nearest)
		for _, l := range lines {
			text += "\n" + l.name + ": " + i18n.Number(v.score(l.by, nearest))
		}
		return text
	}
	if v.Shows(guessLayer) {
		v.markDegree(&f)
	}
	for _, l := range slices.Backward(lines) {
		v.drawScoreLine(&f, l)
	}
	if _, ok := v.fits.Best(regression.ByAIC); !ok {
		f.Message = v.Say("regression.overfitting.no_scores")
	}
	return f
}

// drawScoreLine draws the scores of the degrees that a criterion may choose, and marks its choice.
func (v *view) drawScoreLine(f *figure.Figure, l scoreLine) {
	scores := v.allScores(l.by)
	for degree, candidate := range v.fits {
		if !candidate.Eligible(l.by) {
			scores[degree] = math.NaN()
		}
	}
	f.Add(figure.Series(scores, l.style))
	best, hasBest := v.fits.Best(l.by)
	if !hasBest || l.by == regression.ByTraining || !v.Shows(bestLayer) {
		return
	}
	dot := figure.Dot(float64(best), scores[best], figure.Fit, figure.Circle)
	if l.by != v.judge() {
		dot.Style.Role, dot.Radius = figure.Data, 3.2
	}
	f.Add(dot)
}

// markDegree shades the chosen degree, and gives it a ring on the line of the training scores.
func (v *view) markDegree(f *figure.Figure) {
	x := float64(v.degree)
	f.Add(figure.Box{X0: x - 0.5, Y0: f.Y.Min, X1: x + 0.5, Y1: f.Y.Max, Style: figure.Guess.Tint(0.16)})
	height := v.score(regression.ByTraining, v.degree)
	if math.IsNaN(height) || !v.Shows(trainingScoresLayer) {
		height = f.Y.At(0.1)
	}
	f.Handles = []figure.Handle{{
		Gesture: "degree", X: x, Y: f.Y.Clamp(height),
		Role: figure.Guess, Moves: figure.AlongX, Step: 1, Name: f.Hover(x, 0),
	}}
}
