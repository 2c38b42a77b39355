package squares

import (
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// term returns a row's residual from a line, and its term of log L for a scale of the noise.
func (v *view) term(row int, l regression.Line, scale float64) (residual, logDensity float64) {
	residual = v.y.Values[row] - l.At(xOfRow(v.Data, row))
	return residual, v.options.Noise.LogProb(residual, scale)
}

// terms is the table of each row's part in the log L of the guess.
func (v *view) terms() figure.Figure {
	total := 0.0
	if v.surface != nil {
		total = v.logLikelihood()
	}
	xName := "x"
	if !hasX(v.Data) {
		xName = v.Say("regression.squares.row")
	}
	return figure.Figure{
		Cell: figure.Column(0.58, 1).Rows(0.62, 1), Title: v.Say("regression.squares.terms"),
		Table: &figure.Table{
			Header: []string{xName, "y", v.Say("regression.squares.residual"), v.Say("regression.squares.term")},
			Footer: []string{v.Say("regression.squares.total"), "", "", i18n.Digits(total, 5)},
			Rows:   v.Data.Rows(),
			Cell:   func(row, column int) string { return v.cells(row)[column] },
		},
	}
}

// cells writes a row's x and y, its residual from the guess, and its term of log L.
func (v *view) cells(row int) [4]string {
	residual, logDensity := v.term(row, v.guess, v.scale)
	return [4]string{v.xOf(row), v.y.Format(v.y.Values[row]), i18n.Number(residual), i18n.Number(logDensity)}
}

// perRow returns the results for the guess and, if there is one, for the best line.
func (v *view) perRow() []table.Column {
	residuals, terms := v.allTerms(v.guess, v.scale)
	columns := []table.Column{
		{Name: v.Say("regression.column.guess_residual"), Numbers: residuals},
		{Name: v.Say("regression.column.guess_term"), Numbers: terms},
	}
	if v.model == nil {
		return columns
	}
	residuals, terms = v.allTerms(v.best, v.model.Scale)
	columns = append(columns,
		table.Column{Name: v.Say("regression.column.best_fitted"), Numbers: figure.Apply(xValues(v.Data), v.best.At)},
		table.Column{Name: v.Say("regression.column.best_residual"), Numbers: residuals})
	if v.model.Exact {
		return columns
	}
	return append(columns, table.Column{Name: v.Say("regression.column.best_term"), Numbers: terms})
}

func (v *view) allTerms(l regression.Line, scale float64) (residuals, terms []float64) {
	residuals, terms = make([]float64, v.Data.Rows()), make([]float64, v.Data.Rows())
	for row := range terms {
		residuals[row], terms[row] = v.term(row, l, scale)
	}
	return residuals, terms
}
