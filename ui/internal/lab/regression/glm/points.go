package glm

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// drawnPoints returns a point for each drawn row of the table. Those of skipped rows are NaN.
func (v view) drawnPoints(place func(row int) (x, y float64), describe func(row int) string) figure.Points {
	data, cells, lang, selection := v.Data, v.cells, v.Lang, v.current.design.Selection
	points := figure.Points{Row: data.DrawnRow}
	for i := range min(data.Rows(), lab.MaxDrawn) {
		x, y := math.NaN(), math.NaN()
		if row, used := selection.UsedRow(data.DrawnRow(i)); used {
			x, y = place(row)
		}
		points.X, points.Y = append(points.X, x), append(points.Y, y)
	}
	if selection.Rows > 60 {
		points.Style = figure.Data.Tint(0.5)
	}
	points.Hover = func(i int) string {
		row, _ := selection.UsedRow(data.DrawnRow(i))
		line := strconv.Itoa(cells.Line(data.DrawnRow(i)))
		return lang.Say("regression.glm.row", "row", line) + "\n" + describe(row)
	}
	return points
}

func (v view) dataPoints(s *slice) figure.Points {
	m, cells := v.current, v.cells
	place := func(row int) (x, y float64) {
		x = s.predictor.Values[row]
		if s.isFactor() {
			// Multiples of the golden ratio spread the rows evenly, and always alike.
			_, share := math.Modf(float64(row) * math.Phi)
			x += 0.5 * (share - 0.5)
		}
		return x, m.observed(row)
	}
	return v.drawnPoints(place, func(row int) (text string) {
		for _, column := range []int{s.column, m.spec.Response, m.spec.size()} {
			if column != design.None {
				text += cells.Columns[column] + ": " + cells.Cell(m.design.Selection.TableRow(row), column) + "\n"
			}
		}
		return strings.TrimSuffix(text, "\n")
	})
}

// averages returns the observed mean at each level. Single trials, whose points show little,
// get them along numbers too, in groups of equal size.
func averages(m *model, s *slice) figure.Points {
	const mostGroups, leastRows = 8, 15
	values := s.predictor.Values
	groupOf, groups := func(x float64) int { return int(x) }, len(s.predictor.Levels)
	if !s.isFactor() {
		groups = min(len(values)/leastRows, mostGroups)
		if m.design.Success == "" || groups < 2 {
			return figure.Points{}
		}
		cuts := cutPoints(values, groups)
		groupOf = func(x float64) int {
			group, _ := slices.BinarySearch(cuts, x)
			return group
		}
	}
	sumX, sumY, sizes := make([]float64, groups), make([]float64, groups), make([]float64, groups)
	for row, x := range values {
		group, weight := groupOf(x), valueOrOne(m.design.Data.Weights, row)
		sumX[group] += weight * m.size(row) * x
		sumY[group] += weight * m.design.Data.Y[row]
		sizes[group] += weight * m.size(row)
	}
	floats.Div(sumX, sizes)
	floats.Div(sumY, sizes)
	return figure.Points{X: sumX, Y: sumY, Shape: figure.Diamond, Radius: 4, Style: figure.Ink.Solid()}
}

// cutPoints returns the values that part groups of about equal size, judged from at most a thousand.
func cutPoints(values []float64, groups int) (cuts []float64) {
	var sample []float64
	for row := 0; row < len(values); row += 1 + len(values)/1000 {
		sample = append(sample, values[row])
	}
	slices.Sort(sample)
	for i := 1; i < groups; i++ {
		cuts = append(cuts, sample[i*len(sample)/groups])
	}
	return cuts
}
