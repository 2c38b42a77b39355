package glm

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// slice is the data and the fits along one predictor, with the others at their averages.
type slice struct {
	column int
	// predictor is a factor of one level if the model has none.
	predictor glm.Predictor
	x, y      figure.Axis
	// start is where the ring stands until it is dragged.
	start float64

	points, averages figure.Points
	// at holds the places of the fitted means: the levels, or a fine grid.
	at, mean, low, high, keptMean []float64
}

func (s *slice) isFactor() bool { return s.predictor.Levels != nil }

func (v view) sliceAlong(column int) *slice {
	const gridSize = 120
	m, s := &v.current, &slice{column: column}
	if j := slices.Index(m.spec.Predictors.Columns, column); j >= 0 {
		s.predictor, s.start = withIndicatorLevels(m.design.Data.Predictors[j]), m.averages[j][0]
		s.x = figure.Around(v.term(column), s.predictor.Values)
		s.x.Date = v.cells.Kind(column) == table.Date
	} else {
		s.predictor.Levels = []string{v.Say("regression.glm.all_rows")}
		s.predictor.Values = make([]float64, len(m.design.Data.Y))
	}
	s.at = figure.Span(s.x.Min, s.x.Max, gridSize)
	if s.isFactor() {
		s.x, s.at = levelAxis(s.x.Label, s.predictor.Levels)
		s.start = 0
	}
	// Unless both read the column alike, the kept model's places are not those of the axis.
	drawsKept := v.compares() && v.differences() != nil
	if drawsKept && slices.Contains(v.kept.spec.Predictors.Columns, column) {
		drawsKept = v.kept.spec.isNamedFactor(column) == m.spec.isNamedFactor(column)
	}
	drawsKept = drawsKept && v.kept.spec.Exposure == m.spec.Exposure
	for _, p := range m.predict(v.Level(), column, s.at...) {
		s.mean, s.low, s.high = append(s.mean, p.Mean), append(s.low, p.Low), append(s.high, p.High)
	}
	if drawsKept {
		for _, p := range v.kept.predict(v.Level(), column, s.at...) {
			s.keptMean = append(s.keptMean, p.Mean)
		}
	}
	s.points, s.averages, s.y = v.dataPoints(s), averages(m, s), v.responseAxis()
	return s
}

// levelAxis returns an axis with a place for each level, and names as many as can be read.
func levelAxis(label string, levels []string) (axis figure.Axis, at []float64) {
	const mostTicks = 12
	axis = figure.Axis{Label: label, Min: -0.5, Max: float64(len(levels)) - 0.5}
	stride := (len(levels) + mostTicks - 1) / mostTicks
	for i, name := range levels {
		at = append(at, float64(i))
		if i%stride == 0 {
			axis.Ticks = append(axis.Ticks, figure.Tick{At: float64(i), Label: name})
		}
	}
	return axis, at
}

// responseAxis holds the responses. It is that of the data before points were dragged, so that it holds still.
func (v view) responseAxis() figure.Axis {
	m := v.current
	label := v.term(m.spec.Response)
	switch {
	case m.design.Success != "":
		label = "P(" + m.design.Response() + " = " + m.design.Success + ")"
	case m.spec.size() != design.None:
		label = m.design.Response() + " / " + v.cells.Columns[m.spec.size()]
	}
	if v.hasFamily(glm.Binomial) {
		return figure.Axis{Label: label, Min: -0.06, Max: 1.06}
	}
	values := m.allObserved()
	axis := figure.Around(label, values)
	unmoved, before := unmovedCells(v.State), m
	if unmoved != v.cells && slices.Equal(unmoved.Columns, v.cells.Columns) && before.read(unmoved) == nil {
		axis = figure.Around(label, before.allObserved())
	}
	for _, y := range values {
		if y < axis.Min || y > axis.Max {
			axis.Min, axis.Max = min(axis.Min, y), max(axis.Max, y)
		}
	}
	axis.Date = v.cells.Kind(m.spec.Response) == table.Date
	return axis
}

func (m *model) allObserved() []float64 {
	values := make([]float64, len(m.design.Data.Y))
	for row := range values {
		values[row] = m.observed(row)
	}
	return values
}
