package missing

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/missing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// classes is the number of counts that both models of counts take.
const classes = 4

var bloodGroups = []string{"A", "B", "AB", "O"}

// countsChart is four counts, of which the first few pool two classes of the complete data.
type countsChart struct {
	column int
	rows   []row
	counts [classes]float64
	names  []string
	// parts names the two halves of each pooled count.
	parts [][2]string
}

func newCountsChart(key rowsKey, rows []row) (c countsChart, err error) {
	if len(rows) != classes {
		return c, i18n.NewError("em.missing.four_rows", "column", key.cells.Columns[key.values], "have", len(rows))
	}
	const most = 1e12
	for i, r := range rows {
		if r.value < 0 || r.value > most || r.value != math.Trunc(r.value) {
			return c, key.badCell("lab.bad_count", r, key.values)
		}
		c.counts[i] = r.value
	}
	c.column, c.rows = key.values, rows
	return c, nil
}

func linkageProblem(key rowsKey, rows []row) (*problem, error) {
	chart, err := newCountsChart(key, rows)
	if err != nil {
		return nil, err
	}
	chart.names, chart.parts = []string{"½ + θ/4", "(1−θ)/4", "(1−θ)/4", "θ/4"}, [][2]string{{"½", "θ/4"}}
	model, err := missing.NewLinkage(chart.counts)
	return &problem{
		model:      model,
		quantities: []quantity{{"theta", "em.missing.name.theta", element(0)}},
		parameters: []string{"em.missing.name.theta"},
		expected:   quantity{label: "em.missing.linkage.expected", of: element(1)},
		words: words{
			"em.missing.linkage.after_e", "em.missing.linkage.after_m",
			"em.missing.linkage.dropped", "em.missing.halved", "em.missing.linkage.shortcuts",
		},
		observations: floats.Sum(chart.counts[:]),
		incomplete:   chart.counts[0],
		start:        func(s lab.State) []float64 { return []float64{startTheta.Get(s)} },
		draw:         chart.draw,
	}, err
}

// bloodRows returns the table's rows for A, B, AB and O, if a column has just those labels.
func bloodRows(cells *table.Table) []int {
	if cells.Rows() != classes {
		return nil
	}
	for column := range cells.Columns {
		order := slices.Repeat([]int{none}, classes)
		for index := range classes {
			if at := slices.Index(bloodGroups, strings.ToUpper(cells.Cell(index, column))); at >= 0 {
				order[at] = index
			}
		}
		if !slices.Contains(order, none) {
			return order
		}
	}
	return nil
}

func bloodProblem(key rowsKey, rows []row) (*problem, error) {
	if order := bloodRows(key.cells); order != nil && len(rows) == classes {
		rows = []row{rows[order[0]], rows[order[1]], rows[order[2]], rows[order[3]]}
	}
	chart, err := newCountsChart(key, rows)
	if err != nil {
		return nil, err
	}
	chart.names, chart.parts = bloodGroups, [][2]string{{"AA", "AO"}, {"BB", "BO"}}
	model, err := missing.NewBloodGroups(chart.counts)
	return &problem{
		model:      model,
		quantities: []quantity{{"p", "em.missing.name.p", element(0)}, {"q", "em.missing.name.q", element(1)}},
		parameters: []string{"em.missing.name.p", "em.missing.name.q"},
		expected:   quantity{label: "em.missing.blood.expected", of: element(0)},
		words: words{
			"em.missing.blood.after_e", "em.missing.blood.after_m",
			"em.missing.blood.dropped", "em.missing.halved", "em.missing.blood.shortcuts",
		},
		observations: floats.Sum(chart.counts[:]),
		incomplete:   chart.counts[0] + chart.counts[1],
		start:        func(s lab.State) []float64 { return []float64{startP.Get(s), startQ.Get(s)} },
		draw:         chart.draw,
	}, err
}

// draw gives each count a bar, and each pooled one a stack of its parts beside that.
func (c countsChart) draw(v *view) figure.Figure {
	f := figure.Figure{Y: figure.Axis{Label: v.Say("em.missing.count"), Whole: true}}
	f.Y.Max = figure.RoundUp(1.12 * max(slices.Max(c.counts[:]), 4))
	complete := v.model.EStep(v.filling())
	seen := figure.Bars{Y: c.counts[:], Width: 0.8, Style: figure.Data.Tint(0.45)}
	x := 0.0
	for i, name := range c.names {
		seen.X = append(seen.X, x)
		f.X.Ticks = append(f.X.Ticks, figure.Tick{At: x, Label: name})
		if i < len(c.parts) {
			c.drawParts(v, &f, x, c.parts[i], complete[2*i:2*i+2])
			x += 0.7
		}
		x += 1.4
	}
	f.X.Min, f.X.Max = -0.7, x-0.7
	if v.Shows(seenLayer) {
		f.Add(seen)
		c.drawTops(v, &f, seen)
	}
	return f
}

// drawParts stacks the two parts of a pooled count beside its bar at x.
func (countsChart) drawParts(v *view, f *figure.Figure, x float64, names [2]string, parts []float64) {
	if !v.Shows(expectedLayer) {
		return
	}
	x, top := x+1, parts[0]+parts[1]
	left, right, filled := x-0.5, x+0.3, v.filled()
	if filled == 0 {
		f.Add(
			figure.Box{X0: left, X1: right, Y1: top, Style: figure.Guess.Tint(0.1)},
			figure.Label{X: (left + right) / 2, Y: top / 2, Text: "?", Role: figure.Guess, Bold: true},
		)
		return
	}
	f.Add(
		figure.Box{X0: left, X1: right, Y1: parts[0], Style: figure.Guess.Tint(0.25 * filled)},
		figure.Box{X0: left, X1: right, Y0: parts[0], Y1: top, Style: figure.Guess.Tint(0.65 * filled)},
	)
	label := func(k int, x, y float64, side figure.Side) figure.Label {
		text := names[k] + ": " + i18n.Fixed(parts[k], 1)
		return figure.Label{X: x, Y: y, Text: text, Role: figure.Guess, Side: side, Gap: 3, Bold: true}
	}
	// A tall stack has its names beside it, and a low one above it.
	line := 0.16 * f.Y.Max
	if top > 3*line {
		upper := (parts[0] + top) / 2
		f.Add(label(0, right, min(0.7*parts[0], upper-line), figure.Right), label(1, right, upper, figure.Right))
	} else {
		f.Add(label(0, x, top+0.8*line, figure.Above), label(1, x, top+1.6*line, figure.Above))
	}
}

// drawTops gives each count its number, and a point to drag.
func (c countsChart) drawTops(v *view, f *figure.Figure, seen figure.Bars) {
	for i, count := range c.counts {
		f.Add(figure.Label{X: seen.X[i], Y: count, Text: i18n.Count(int(count)), Role: figure.Data, Side: figure.Above})
	}
	f.Add(figure.Points{
		X: seen.X, Y: seen.Y, Radius: 3, Drag: lab.Move,
		Row:   func(i int) int { return c.rows[i].index },
		Hover: func(i int) string { return c.names[i] + ": " + i18n.Count(int(c.counts[i])) },
	})
	v.scene.OfferGesture(lab.Move, func(s lab.State, p lab.Pointer) lab.State {
		index := c.rows[min(p.Index, classes-1)].index
		return s.WithData(s.Data.WithNumber(index, c.column, math.Round(max(p.Y, 0))))
	})
}
