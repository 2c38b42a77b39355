package glm

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// spec is a model by the indices of its columns, with nothing that its family does not read.
type spec struct {
	design.Roles
	glm.Options
}

func cellsOf(s lab.State) *table.Table { return s.Data.Table.Cells }

// columnOf returns the first named column, or [design.None].
func columnOf(s lab.State, names *lab.Names) int {
	return append(columnsOf(s, names), design.None)[0]
}

// columnsOf returns the named columns that the table has, in the table's order.
func columnsOf(s lab.State, names *lab.Names) (columns []int) {
	named := names.Get(s)
	for column, name := range cellsOf(s).Columns {
		if slices.Contains(named, name) {
			columns = append(columns, column)
		}
	}
	return columns
}

func currentSpec(s lab.State) spec { return specOf(s, predictors, factors, exposure, link) }

func keptSpec(s lab.State) spec {
	return specOf(s, keptPredictors, keptFactors, keptExposure, keptLink)
}

func specOf(s lab.State, predictors, factors, exposure *lab.Names, link *lab.Choice[glm.Link]) spec {
	var m spec
	m.Response, m.Family = columnOf(s, response), family.Get(s)
	m.Trials, m.Exposure, m.Weights = design.None, design.None, columnOf(s, weights)
	switch m.Family {
	case glm.Binomial:
		m.Trials, m.Link = columnOf(s, trials), link.Get(s)
	case glm.Poisson:
		m.Exposure = columnOf(s, exposure)
	}
	named := columnsOf(s, factors)
	for _, column := range columnsOf(s, predictors) {
		if column == m.Response {
			continue
		}
		m.Predictors.Columns = append(m.Predictors.Columns, column)
		if slices.Contains(named, column) {
			m.Predictors.Factors = append(m.Predictors.Factors, column)
		}
	}
	return m
}

func (m spec) isNamedFactor(column int) bool { return slices.Contains(m.Predictors.Factors, column) }

// size returns the column of trials or of exposure, or [design.None].
func (m spec) size() int { return max(m.Trials, m.Exposure) }

// columns lists all that the model reads.
func (m spec) columns() []int {
	all := append([]int{m.Response, m.size(), m.Weights}, m.Predictors.Columns...)
	return slices.DeleteFunc(all, func(column int) bool { return column == design.None })
}

// alongColumn returns the predictor on the horizontal axis, or [design.None] if the model has none.
func alongColumn(s lab.State) int {
	columns, named := currentSpec(s).Predictors.Columns, columnOf(s, along)
	if slices.Contains(columns, named) {
		return named
	}
	return append(columns, design.None)[0]
}

// ratioLabel returns the key of what the exponential of a coefficient is, or nothing if it has no meaning.
func ratioLabel(s lab.State) string { return explain.RatioKey(currentSpec(s).Options) }

func hasRatios(s lab.State) bool { return ratioLabel(s) != "" && alongColumn(s) != design.None }

func offersRatios(s lab.State) bool { return hasRatios(s) && shownPlot.Get(s) == forestPlot }

func showsRatios(s lab.State) bool { return offersRatios(s) && asRatios.Get(s) }
