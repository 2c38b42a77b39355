package cli

import (
	"errors"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

var factorFlag = flag{name: "factor", helpKey: "glm.flag.factor"}

// findPredictors finds the listed columns, and those among them that --factor names.
func (j *job) findPredictors(t *table.Table, lists []string) (chosen design.Predictors, err error) {
	chosen.Columns, err = findColumns(t, "x", lists)
	if err != nil || !j.flags.given("factor") {
		return chosen, err
	}
	chosen.Factors, err = findColumns(t, "factor", j.flags.all("factor"))
	for _, column := range chosen.Factors {
		if !slices.Contains(chosen.Columns, column) {
			return chosen, i18n.NewError("glm.console.factor_not_predictor", "column", t.Columns[column])
		}
	}
	return chosen, err
}

// withFactorHint points to --factor if err says that a predictor holds text among its numbers.
func withFactorHint(err error, t *table.Table, chosen design.Predictors) error {
	said, ok := errors.AsType[*i18n.Error](err)
	if !ok || said.Key != "table.text_column" && said.Key != "table.not_number" {
		return err
	}
	for _, column := range chosen.Columns {
		_, own := t.Select([]int{column}, table.NoLabel)
		if own != nil && own.Error() == err.Error() {
			return i18n.NewError("glm.console.factor_hint", "cause", err)
		}
	}
	return err
}

// describePredictors tells of each factor's baseline, and makes dates a spreadsheet's serial numbers.
func (j *job) describePredictors(t *table.Table, chosen design.Predictors, predictors []glm.Predictor) {
	for i, p := range predictors {
		if p.Levels == nil {
			j.countFromSpreadsheetDay(t, chosen.Columns[i], p.Values)
		} else {
			j.notice("table.console.factor", "column", p.Name, "base", p.Levels[0])
		}
	}
}

// checkFactors refuses powers of a factor, and too many terms before their columns are made.
func (j *job) checkFactors(predictors []glm.Predictor) error {
	hasPowers := j.flags.given("degree") && j.flags.whole("degree", 0, maxDegree) > 1
	terms := 1
	for _, p := range predictors {
		if p.Levels != nil && hasPowers {
			return i18n.NewError("table.console.factor_powers", "column", p.Name)
		}
		terms += len(p.Terms())
	}
	return checkCoefficients(terms)
}
