package fit

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// survivalCurves is the data of one group with the best fit to them.
type survivalCurves struct {
	rows     []int
	steps    figure.Line
	censored figure.Points
	best     []float64
}

// survivalPlot draws P(Y > y) for each group, over Kaplan and Meier's estimate.
func (v *view) survivalPlot() figure.Figure {
	grouping := v.grouping(-1)
	x := lab.Memo(v.Run, "times", v.bound, func() figure.Axis { return figure.Around("", v.responses(), []float64{0}) })
	x.Label = v.responseLabel()
	if x.Min > -0.1*x.Max {
		x.Min = 0
	}
	grid := figure.Span(x.Min, x.Max, 81)
	groups := lab.Memo(v.Run, "survival", v.best.fit, func() (groups []survivalCurves) {
		for i := range v.groupsOf(grouping) {
			groups = append(groups, v.survivalOf(grouping, i, grid))
		}
		return groups
	})
	f := figure.Figure{
		Title: v.Say("own.survival_title"), X: x, Y: figure.Axis{Label: v.Say("own.survival"), Max: 1.04},
		Hint: v.Say("own.survival_hint"),
	}
	v.addKeys(&f, grouping)
	for i, g := range groups {
		role := groupRole(grouping, i)
		if v.Shows(dataLayer) {
			g.steps.Style, g.censored.Style = role.Thin(), role.Solid()
			if grouping < 0 {
				g.steps.Style, g.censored.Style = figure.Data.Thin(), figure.Data.Solid()
			}
			f.Add(g.steps, g.censored)
		}
		if v.Shows(bestLayer) {
			f.Add(figure.Line{X: grid, Y: g.best, Style: role.Solid()})
		}
		if v.showsGuess() {
			f.Add(figure.Line{X: grid, Y: v.average(v.guess, g.rows, dist.Above, grid), Style: figure.Guess.Solid()})
		}
	}
	return f
}

func (v *view) survivalOf(grouping, group int, grid []float64) (g survivalCurves) {
	for row := range v.Rows() {
		if grouping < 0 || v.levelIndex(grouping, row) == group {
			g.rows = append(g.rows, row)
		}
	}
	observations := pick(v.observations, g.rows)
	times, shares := model.KaplanMeier(observations)
	shares = append([]float64{1}, shares...) // shares[i] now holds before times[i]
	g.steps.X, g.steps.Y = []float64{grid[0]}, []float64{1}
	for i := 0; i < len(times); i += 1 + len(times)/1000 {
		g.steps.X, g.steps.Y = append(g.steps.X, times[i], times[i]), append(g.steps.Y, shares[i], shares[i+1])
	}
	last := grid[0]
	g.censored = figure.Points{Shape: figure.Plus, Radius: 4}
	for _, o := range observations {
		last = max(last, o.Value)
		passed, tied := slices.BinarySearch(times, o.Value)
		if tied {
			passed++
		}
		if o.Event != dist.Exactly && len(g.censored.X) < 200 {
			g.censored.X, g.censored.Y = append(g.censored.X, o.Value), append(g.censored.Y, shares[passed])
		}
	}
	g.steps.X, g.steps.Y = append(g.steps.X, last), append(g.steps.Y, shares[len(times)])
	g.best = v.average(v.best.fit.Theta, g.rows, dist.Above, grid)
	return g
}
