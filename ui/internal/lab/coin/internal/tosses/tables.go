package tosses

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Estimates returns the table of p̂, or nil if there are no tosses.
func Estimates(lang i18n.Language, c coin.Count) *lab.Estimates {
	fit, err := c.Fit()
	if err != nil {
		return nil
	}
	row := lab.Estimate{Name: lang.Say("coin.p"), Value: fit.P, StdError: fit.StdError}
	note := lang.Say("coin.estimates.note", "k", c.Heads, "n", c.Tosses)
	if c.Heads == 0 || c.Heads == c.Tosses {
		row.StdError = math.NaN()
		note = lang.Say("coin.estimates.edge")
	}
	return &lab.Estimates{Rows: []lab.Estimate{row}, Note: note}
}

// Sheet returns the numbers of heads and of tails, to export.
func Sheet(lang i18n.Language, c coin.Count) []table.Column {
	return []table.Column{
		{Name: lang.Say("coin.outcome"), Text: []string{lang.Say("coin.head"), lang.Say("coin.tail")}},
		{Name: lang.Say("coin.times"), Numbers: []float64{float64(c.Heads), float64(c.Tosses - c.Heads)}},
	}
}

// AppendRow adds one number to each column.
func AppendRow(sheet []table.Column, row ...float64) {
	for j, value := range row {
		sheet[j].Numbers = append(sheet[j].Numbers, value)
	}
}
