package glm

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// example is a sample with the model that it opens with.
type example struct {
	sample              lab.Sample
	id, label           string
	family              glm.Family
	response            string
	predictors, factors []string
	trials, exposure    string
}

var examples = []example{
	{
		sample: lab.BirthWeight, id: "birthwt", label: "regression.glm.sample.birthwt", family: glm.Binomial,
		response: "low", predictors: []string{"lwt", "race", "smoke"}, factors: []string{"race"},
	},
	{
		sample: lab.Beetles, id: "beetles", label: "regression.glm.sample.beetles", family: glm.Binomial,
		response: "killed", predictors: []string{"dose"}, trials: "exposed",
	},
	{
		sample: lab.Ships, id: "ships", label: "regression.glm.sample.ships", family: glm.Poisson,
		response: "incidents", predictors: []string{"type", "period"}, factors: []string{"period"}, exposure: "service",
	},
	{
		sample: lab.Absences, id: "absences", label: "regression.glm.sample.absences", family: glm.Poisson,
		response: "days", predictors: []string{"age", "sex"},
	},
	{
		sample: lab.Penguins, id: "penguins", label: "samples.penguin_mass", family: glm.Normal,
		response: "body_mass_g", predictors: []string{"species", "sex"},
	},
	{
		sample: lab.StackLoss, id: "stackloss", label: "samples.stackloss", family: glm.Normal,
		response: "loss", predictors: []string{"air_flow", "water_temp", "acid"},
	},
}

func sources() (all []lab.Source) {
	for _, e := range examples {
		all = append(all, e.sample.Whole(e.id, e.label))
	}
	return all
}

func exampleOf(s lab.State) (example, bool) {
	i := slices.IndexFunc(examples, func(e example) bool { return e.id == s.Data.Source })
	if i < 0 {
		return example{}, false
	}
	return examples[i], true
}

// adopt gives new data a model: a sample its own, and a first one to any table that lacks the response.
func adopt(s lab.State) lab.State {
	e, isExample := exampleOf(s)
	if !isExample && fitsTable(s) {
		return s
	}
	s = without(forget(s), response, predictors, factors, trials, exposure, weights, along)
	s = link.Set(probe.Set(s, unplaced), glm.Logit)
	if !isExample {
		return firstModel(family.Set(s, glm.Normal))
	}
	s = response.Set(family.Set(s, e.family), e.response)
	s = factors.Set(predictors.Set(s, e.predictors...), e.factors...)
	return exposure.Set(trials.Set(s, e.trials), e.exposure)
}

// fitsTable reports whether the table has the response and every predictor.
func fitsTable(s lab.State) bool {
	named := len(predictors.Get(s))
	return columnOf(s, response) != design.None && named > 0 && len(columnsOf(s, predictors)) == named
}

// firstModel takes a first or last column of two outcomes as the response, or else the last measurement.
// The likeliest other column is the predictor.
func firstModel(s lab.State) lab.State {
	cells := cellsOf(s)
	if len(cells.Columns) == 0 {
		return s
	}
	last := len(cells.Columns) - 1
	chosen := last
	for column := range cells.Columns {
		if cells.IsMeasurement(column) {
			chosen = column
		}
	}
	for _, column := range []int{last, 0} {
		if cells.Numeric(column) && hasTwoOutcomes(cells, column) {
			chosen = column
		}
	}
	s = withResponse(s, cells.Columns[chosen])
	for _, column := range append(cells.Measurements(), cells.Categories()...) {
		if column != chosen {
			return predictors.Set(s, cells.Columns[column])
		}
	}
	return s
}

// withResponse chooses the response. It keeps the family if that can give the column's values.
func withResponse(s lab.State, name string) lab.State {
	for _, names := range []*lab.Names{predictors, trials, exposure, weights} {
		s = leaveOut(s, names, name)
	}
	s = response.Set(s, name)
	cells, m := cellsOf(s), currentSpec(s)
	takesCounts := m.Family == glm.Poisson || m.Trials != design.None
	switch {
	case m.Response == design.None:
		return s
	case takesCounts && holdsCounts(cells, m.Response):
		return s
	case hasTwoOutcomes(cells, m.Response):
		return trials.Set(family.Set(s, glm.Binomial))
	}
	return family.Set(s, glm.Normal)
}

// hasTwoOutcomes reports whether a column holds labels, or 0 and 1.
func hasTwoOutcomes(cells *table.Table, column int) bool {
	if !cells.Numeric(column) {
		return true
	}
	return isIndicator(numbersIn(cells, column))
}

// isIndicator reports whether the values are both 0 and 1, and nothing else.
func isIndicator(values []float64) bool {
	other := func(y float64) bool { return y != 0 && y != 1 }
	return slices.Contains(values, 0) && slices.Contains(values, 1) && !slices.ContainsFunc(values, other)
}

func holdsCounts(cells *table.Table, column int) bool {
	values := numbersIn(cells, column)
	return values != nil && !slices.ContainsFunc(values, func(y float64) bool { return y < 0 || y != math.Floor(y) })
}

// numbersIn returns a column's numbers, or nil if they cannot be read. The fit will then say why.
func numbersIn(cells *table.Table, column int) []float64 {
	selection, err := cells.Select([]int{column}, table.NoLabel)
	if err != nil {
		return nil
	}
	return selection.Numbers[0]
}

// numberAt returns the number in a cell, or NaN.
func numberAt(cells *table.Table, row, column int) float64 {
	cell := cells.ExportArea(table.Area{Row: row, Column: column, Rows: 1, Columns: 1})[0]
	return append(cell.Numbers, math.NaN())[0]
}

// followRenaming keeps a column in its roles when its header is edited.
func followRenaming(before, after lab.State) lab.State {
	old, now := before.Data.Table, after.Data.Table
	isEdit := old != now && (old.ID == now.ID || old.ID == now.Origin)
	if !isEdit || len(old.Cells.Columns) != len(now.Cells.Columns) {
		return after
	}
	for _, role := range []*lab.Names{
		response, predictors, factors, trials, exposure, weights, along, keptPredictors, keptFactors, keptExposure,
	} {
		names := role.Get(after)
		for i, name := range names {
			column := slices.Index(old.Cells.Columns, name)
			if column >= 0 && !slices.Contains(now.Cells.Columns, name) {
				names[i] = now.Cells.Columns[column]
			}
		}
		after = role.Set(after, names...)
	}
	return after
}

// movePoint moves a drawn row's response up or down, to the nearest value that its family can give.
func movePoint(s lab.State, p lab.Pointer) lab.State {
	cells, m := cellsOf(s), currentSpec(s)
	if m.Response == design.None || p.Index >= min(s.Data.Rows(), lab.MaxDrawn) {
		return s
	}
	row, y := s.Data.DrawnRow(p.Index), p.Y
	if m.Family == glm.Binomial {
		y = min(y, 1)
	}
	if m.size() != design.None {
		y *= numberAt(cells, row, m.size())
	}
	if m.Family != glm.Normal {
		y = math.Round(max(y, 0))
	}
	if math.IsNaN(y) || math.IsInf(y, 0) || y == numberAt(cells, row, m.Response) {
		return s
	}
	return s.WithData(s.Data.WithNumber(row, m.Response, y))
}

// unmovedCells returns the table as it was before points were dragged.
func unmovedCells(s lab.State) *table.Table {
	if e, isExample := exampleOf(s); isExample {
		return e.sample.Table().Cells
	}
	if s.Data.Table.Unmoved != nil {
		return s.Data.Table.Unmoved
	}
	return cellsOf(s)
}
