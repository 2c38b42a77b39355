package logistic

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/classes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// perRow gives the loss of the weights on show and, if there is a best fit, the results of that.
func (v *view) perRow() []table.Column {
	shown := v.path.Params[v.moment.To]
	columns := []table.Column{{Name: v.Say("classification.logistic.your_term"), Numbers: v.model.Terms(shown)}}
	if v.best == nil {
		return columns
	}
	best := classes.PerRow(v.Run, []int{0, 1}, func(point []float64) []float64 {
		return v.model.Probabilities(nil, v.best.Weights, point...)
	})
	for _, column := range best {
		column.Name = v.Say("lab.best") + ": " + column.Name
		columns = append(columns, column)
	}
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
