package fit

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// bandShare is the probability that a band holds.
const bandShare = 0.9

// band is the mean of the response along a column, and the range that holds [bandShare] of it.
type band struct {
	x, centre []float64
	// The range has positions of its own, since quantiles are costly.
	rangeX, low, high []float64
}

// The spacings of a band's range, in points of its grid.
const (
	noRange     = 0
	fineRange   = 1
	coarseRange = 5
)

// alongView is the response against one predictor.
type alongView struct {
	*view
	column, grouping int
	// shift turns the column's values into those of its axis.
	shift float64
	x     figure.Axis
}

type alongKey struct {
	fit    *mle.Fit
	column int
}

// alongMarks is what stays the same while the guess is dragged.
type alongMarks struct {
	x, y, trials []float64
	groups       []int
	bands        []band
}

func (v *view) alongPlot(column int) figure.Figure {
	a := alongView{view: v, column: column, grouping: v.grouping(column)}
	if v.isDate(column) {
		a.shift = -table.SpreadsheetDays
	}
	a.x = a.axis()
	marks := lab.Memo(v.Run, "along", alongKey{v.best.fit, column}, a.marks)
	f := figure.Figure{Title: v.Say("own.data_title"), X: a.x, Y: figure.Around(v.responseLabel(), marks.y)}
	if v.isFamily(dist.Binomial) {
		f.Y.Label = v.textOf(v.statement.Left) + " / " + v.textOf(v.statement.Right.Args[0])
	}
	if v.isFamily(dist.Binomial) || v.isFamily(dist.Bernoulli) {
		f.Y.Min, f.Y.Max = -0.05, 1.05
	}
	v.addKeys(&f, a.grouping)
	if v.Shows(bestLayer) {
		for i, b := range marks.bands {
			a.drawBand(&f, b, groupRole(a.grouping, i), true)
		}
		if !v.isFamily(dist.Bernoulli) {
			f.Legend = append(f.Legend, figure.FillKey(v.Say("own.band"), groupRole(a.grouping, 0).Tint(0.2)))
		}
	}
	if v.showsGuess() {
		// Where the mean fixes the spread, a second band would only crowd the plot.
		spacing := coarseRange
		if v.isFamily(dist.Binomial) || v.isFamily(dist.Poisson) {
			spacing = noRange
		}
		for _, b := range a.bands(v.guess, spacing) {
			a.drawBand(&f, b, figure.Guess, false)
		}
	}
	if v.Shows(dataLayer) {
		a.drawPoints(&f, marks)
	}
	if others := len(v.predictors) - 1; others > 1 || others == 1 && a.grouping < 0 {
		f.Hint = v.Say("own.others_typical")
	}
	return f
}

func (a alongView) axis() figure.Axis {
	levels := a.levels[a.column]
	if levels == nil {
		axis := figure.Around(a.columnLabel(a.column), pick(a.Columns[a.column].Values, a.drawn))
		axis.Min, axis.Max, axis.Date = axis.Min+a.shift, axis.Max+a.shift, a.isDate(a.column)
		return axis
	}
	axis := figure.Axis{Label: a.columnLabel(a.column), Min: -0.5, Max: float64(len(levels)) - 0.5}
	for i, l := range levels {
		axis.Ticks = append(axis.Ticks, figure.Tick{At: float64(i), Label: l.name})
	}
	return axis
}

// trials returns what turns a count into a share: a binomial's n, and otherwise 1.
func (a alongView) trials(d model.Distribution) float64 {
	if a.isFamily(dist.Binomial) {
		return d.Parts[0].Args[0]
	}
	return 1
}

func (a alongView) marks() (m alongMarks) {
	theta := a.best.fit.Theta
	distributions := a.distributionsOf(theta, a.drawn)
	for i, row := range a.drawn {
		x, trials := a.Columns[a.column].Values[row]+a.shift, 1.0
		if a.levels[a.column] != nil {
			_, scatter := math.Modf(float64(i) * math.Phi) // evenly spread, and the same on every frame
			x = float64(a.levelIndex(a.column, row)) + 0.5*(scatter-0.5)
		}
		if distributions != nil {
			trials = a.trials(distributions[i])
		}
		m.x, m.y, m.trials = append(m.x, x), append(m.y, a.observations[row].Value/trials), append(m.trials, trials)
		if a.grouping >= 0 {
			m.groups = append(m.groups, a.levelIndex(a.grouping, row))
		}
	}
	m.bands = a.bands(theta, fineRange)
	return m
}

// bands returns a band for each group, with the other columns at their typical values.
func (a alongView) bands(theta []float64, spacing int) (bands []band) {
	if a.isFamily(dist.Bernoulli) {
		spacing = noRange
	}
	grid := figure.Span(a.x.Min-a.shift, a.x.Max-a.shift, 81)
	levels := a.levels[a.column]
	if levels != nil {
		grid = nil
		for _, l := range levels {
			grid = append(grid, l.value)
		}
	}
	for _, group := range a.groupsOf(a.grouping) {
		distributions := a.distributionsAlong(theta, grid, group.value)
		var b band
		for i, d := range distributions {
			if levels == nil {
				a.extend(&b, d, spacing != noRange && i%spacing == 0, grid[i]+a.shift)
			} else {
				a.extend(&b, d, spacing != noRange, float64(i)-0.36, float64(i)+0.36, math.NaN())
			}
		}
		bands = append(bands, b)
	}
	return bands
}

// distributionsAlong predicts over a grid. The axis reaches beyond the data, where the model may
// not exist, as for the log of a negative dose. The grid then keeps within the data.
func (a alongView) distributionsAlong(theta, grid []float64, group float64) []model.Distribution {
	value := func(row, column int) float64 {
		switch column {
		case a.column:
			return grid[row]
		case a.grouping:
			return group
		}
		return math.NaN()
	}
	distributions := a.predict(theta, len(grid), value)
	if distributions == nil && a.levels[a.column] == nil {
		seen := pick(a.Columns[a.column].Values, a.drawn)
		copy(grid, figure.Span(slices.Min(seen), slices.Max(seen), len(grid)))
		distributions = a.predict(theta, len(grid), value)
	}
	return distributions
}

// extend adds a distribution to a band, at each of some positions.
func (a alongView) extend(b *band, d model.Distribution, withRange bool, positions ...float64) {
	trials, centre := a.trials(d), d.Mean()
	if math.IsNaN(centre) || math.IsInf(centre, 0) {
		centre = d.Quantile(0.5)
	}
	for _, x := range positions {
		b.x, b.centre = append(b.x, x), append(b.centre, centre/trials)
	}
	if !withRange {
		return
	}
	low, high := d.Quantile((1-bandShare)/2), d.Quantile((1+bandShare)/2)
	for _, x := range positions {
		b.rangeX = append(b.rangeX, x)
		b.low, b.high = append(b.low, low/trials), append(b.high, high/trials)
	}
}

func (a alongView) drawBand(f *figure.Figure, b band, role figure.Role, filled bool) {
	switch {
	case b.rangeX == nil:
	case filled && a.levels[a.column] != nil:
		for i := 0; i < len(b.x); i += 3 { // each group has two ends and a gap
			f.Add(figure.Box{X0: b.x[i], X1: b.x[i+1], Y0: b.low[i], Y1: b.high[i], Style: role.Tint(0.14)})
		}
	case filled:
		f.Add(figure.Area{X: b.rangeX, Y: b.high, Low: b.low, Style: role.Tint(0.14)})
	default:
		f.Add(figure.Line{X: b.rangeX, Y: b.low, Style: role.Dashes()})
		f.Add(figure.Line{X: b.rangeX, Y: b.high, Style: role.Dashes()})
	}
	f.Add(figure.Line{X: b.x, Y: b.centre, Style: role.Solid()})
}

func (a alongView) drawPoints(f *figure.Figure, m alongMarks) {
	points := figure.Points{X: m.x, Y: m.y, Class: m.groups, Row: a.rowOfPoint}
	if a.movable() {
		points.Drag = lab.Move
		a.scene.OfferGesture(lab.Move, func(s lab.State, p lab.Pointer) lab.State { return a.move(s, p, m) })
	}
	f.Add(points)
	censored := figure.Points{Hollow: true, Radius: 7, Style: figure.Ink.Thin()}
	for i, row := range a.drawn {
		if a.observations[row].Event != dist.Exactly {
			censored.X, censored.Y = append(censored.X, m.x[i]), append(censored.Y, m.y[i])
		}
	}
	if censored.X != nil {
		f.Add(censored)
		key := figure.Key{Name: a.Say("own.censored"), Style: censored.Style, Swatch: figure.HollowSwatch}
		f.Legend = append(f.Legend, key)
	}
}

func (a alongView) move(s lab.State, p lab.Pointer, m alongMarks) lab.State {
	if p.Index >= len(a.drawn) {
		return s
	}
	row, y := a.drawn[p.Index], p.Y
	if a.isFamily(dist.Binomial) {
		y = min(max(y, 0), 1) * m.trials[p.Index]
	}
	s = a.withResponse(s, row, y)
	if a.levels[a.column] != nil || a.isDate(a.column) {
		return s
	}
	return s.WithData(s.Data.WithNumber(a.Selection.TableRow(row), a.Uses[a.column].Column, p.X))
}
