package logistic

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/classes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// perRow gives the results of the weights on show: the guess, or the player's step from it.
func (v *view) perRow() []table.Column {
	w := v.path.Params[v.moment.To]
	columns := classes.PerRow(v.Run, []int{0, 1}, func(point []float64) []float64 {
		return v.model.Probabilities(nil, w, point...)
	})
	columns[len(columns)-1].Numbers = v.model.Terms(w) // these keep their digits where q rounds to 0
	return columns
}

func (v *view) traceSheet() []table.Column {
	sheet := []table.Column{
		{Name: v.Say("lab.iteration"), Numbers: figure.Span(0, float64(v.path.Steps()), len(v.path.Params))},
		{Name: "log L", Numbers: v.path.LogLikelihood},
	}
	for j := range v.guess {
		column := table.Column{Name: v.Say(weights[j].Label)}
		for _, w := range v.path.Params {
			column.Numbers = append(column.Numbers, v.model.Coefficients(w)[j])
		}
		sheet = append(sheet, column)
	}
	return sheet
}

func (v *view) estimates() *lab.Estimates {
	note := "classification.estimates.observed"
	if v.ridge > 0 {
		note = "classification.estimates.ridge"
	}
	estimates := &lab.Estimates{Note: v.Say(note, "class", v.data.ClassNames(v.Lang)[1])}
	names := append([]string{v.Say(weights[0].Label)}, v.data.Names(v.Lang)...)
	for j, value := range v.best.Coefficients {
		row := lab.Estimate{Name: names[j], Value: value, StdError: math.NaN()}
		if v.best.StdErrors != nil {
			row.StdError = v.best.StdErrors[j]
		}
		estimates.Rows = append(estimates.Rows, row)
	}
	return estimates
}
