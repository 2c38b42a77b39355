package glm

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// mostTicks bounds the columns that are offered with a box each. A wider table gets a list to add from.
const mostTicks = 24

func responseList(s lab.State) []lab.Control {
	names := cellsOf(s).Columns
	return []lab.Control{&lab.List{
		Name: "response", Label: "regression.glm.response", Options: names, Index: columnOf(s, response),
		Pick: func(s lab.State, index int) lab.State { return withResponse(s, names[index]) },
	}}
}

// sizeList offers the trials or the exposure, for the families that have one.
func sizeList(s lab.State) []lab.Control {
	switch family.Get(s) {
	case glm.Binomial:
		return optionalColumn(s, trials, "regression.glm.trials")
	case glm.Poisson:
		return optionalColumn(s, exposure, "regression.glm.exposure")
	}
	return nil
}

func weightList(s lab.State) []lab.Control {
	return optionalColumn(s, weights, "regression.glm.weights")
}

// optionalColumn offers the columns of numbers for a role. The chosen one ceases to be a predictor.
func optionalColumn(s lab.State, role *lab.Names, label string) []lab.Control {
	cells, responseColumn, chosen := cellsOf(s), columnOf(s, response), columnOf(s, role)
	list := &lab.List{Name: role.Key, Label: label, Options: []string{i18n.Undefined}}
	for column, name := range cells.Columns {
		if column == chosen {
			list.Index = len(list.Options)
		}
		if column == chosen || column != responseColumn && cells.Numeric(column) {
			list.Options = append(list.Options, name)
		}
	}
	list.Pick = func(s lab.State, index int) lab.State {
		if index == 0 {
			return role.Set(s)
		}
		return role.Set(leaveOut(s, predictors, list.Options[index]), list.Options[index])
	}
	return []lab.Control{list}
}

func leaveOut(s lab.State, names *lab.Names, name string) lab.State {
	return names.Set(s, slices.DeleteFunc(names.Get(s), func(other string) bool { return other == name })...)
}

// predictorTicks offers the columns that have no other role, and then those of the chosen ones that
// hold numbers, to be read as categories.
func predictorTicks(s lab.State) (controls []lab.Control) {
	cells, m := cellsOf(s), currentSpec(s)
	taken := []int{m.Response, m.size(), m.Weights}
	var offered, toAdd, numbers []string
	for column, name := range cells.Columns {
		chosen := slices.Contains(m.Predictors.Columns, column)
		switch {
		case !chosen && slices.Contains(taken, column):
		case !chosen && len(cells.Columns) > mostTicks:
			toAdd = append(toAdd, name)
		default:
			offered = append(offered, name)
		}
		if chosen && (cells.Numeric(column) || m.isNamedFactor(column)) {
			numbers = append(numbers, name)
		}
	}
	if offered != nil {
		controls = append(controls, ticks(s, predictors, "regression.glm.predictors", offered))
	}
	if toAdd != nil {
		controls = append(controls, &lab.List{
			Name: "add_predictor", Label: "regression.glm.add_predictor",
			Options: append([]string{i18n.Undefined}, toAdd...),
			Pick: func(s lab.State, index int) lab.State {
				if index == 0 {
					return s
				}
				return predictors.Toggle(s, toAdd[index-1])
			},
		})
	}
	if numbers != nil {
		controls = append(controls, ticks(s, factors, "regression.glm.factors", numbers))
	}
	return controls
}

func ticks(s lab.State, names *lab.Names, label string, options []string) *lab.Ticks {
	control := &lab.Ticks{
		Name: names.Key, Label: label, Options: options,
		Toggle: func(s lab.State, index int) lab.State { return names.Toggle(s, options[index]) },
	}
	ticked := names.Get(s)
	for _, option := range options {
		control.On = append(control.On, slices.Contains(ticked, option))
	}
	return control
}

func alongList(s lab.State) []lab.Control {
	columns := currentSpec(s).Predictors.Columns
	if shownPlot.Get(s) != fitPlot || len(columns) < 2 {
		return nil
	}
	list := &lab.List{Name: "along", Label: "regression.glm.along", Index: slices.Index(columns, alongColumn(s))}
	for _, column := range columns {
		list.Options = append(list.Options, cellsOf(s).Columns[column])
	}
	list.Pick = func(s lab.State, index int) lab.State { return along.Set(s, list.Options[index]) }
	return []lab.Control{list}
}
