package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// columns are the chosen columns of a table.
type columns struct {
	table.Selection
	names  []string // of the number columns, then of the label column
	source *table.Table
}

// readColumns reads the job's file, and reports how many rows are used. Each of
// lists names columns of numbers, with commas between them; each of number and
// label, unless nil, names one more column. If there is one, the listed columns are
// its predictors, and a factor among them gives a column of 0 and 1 for each level but the first.
func (j *job) readColumns(lists []string, number, label *string) (columns, error) {
	t, err := j.readTable()
	if err != nil {
		return columns{}, err
	}
	chosen, err := j.findPredictors(t, lists)
	if err != nil {
		return columns{}, err
	}
	numbers, err := findOptional(t, number)
	if err != nil {
		return columns{}, err
	}
	labels, err := findOptional(t, label)
	if err != nil {
		return columns{}, err
	}
	j.noticeLoneHeader(t, lists, number)
	if number == nil && label == nil {
		numbers, chosen = chosen.Columns, design.Predictors{}
	}
	predictors, s, err := chosen.Select(t, numbers, labels)
	if err != nil {
		return columns{}, withFactorHint(err, t, chosen)
	}
	if err := j.checkFactors(predictors); err != nil {
		return columns{}, err
	}
	j.describePredictors(t, chosen, predictors)

	c := columns{Selection: s, source: t}
	c.Numbers = nil
	for _, p := range predictors {
		c.names, c.Numbers = append(c.names, p.Terms()...), append(c.Numbers, p.Columns()...)
	}
	for i, column := range numbers {
		j.countFromSpreadsheetDay(t, column, s.Numbers[i])
		c.names, c.Numbers = append(c.names, t.Columns[column]), append(c.Numbers, s.Numbers[i])
	}
	if label != nil {
		c.names = append(c.names, t.Columns[labels[0]])
	}
	j.showRows(t, s)
	return c, nil
}

// findOptional returns a list of the named column, or an empty one.
func findOptional(t *table.Table, name *string) ([]int, error) {
	if name == nil {
		return nil, nil
	}
	column, err := t.Find(*name)
	return []int{column}, err
}

// noticeLoneHeader speaks up where a slip in the first row would pass for a header: the
// table has one column of numbers, and the user did not call it by that word.
func (j *job) noticeLoneHeader(t *table.Table, lists []string, number *string) {
	var numeric []int
	for column := range t.Columns {
		if t.Numeric(column) {
			numeric = append(numeric, column)
		}
	}
	if len(numeric) != 1 || t.Options.HeaderRow == table.NoHeader || j.flags.given("header-row") {
		return
	}
	place := strconv.Itoa(numeric[0] + 1)
	if slices.Contains(lists, place) || number != nil && *number == place {
		j.notice("cli.notice.header", "row", strconv.Itoa(t.Options.HeaderRow), "column", t.Columns[numeric[0]])
	}
}

func findColumns(t *table.Table, flagName string, lists []string) ([]int, error) {
	var found []int
	for _, list := range lists {
		names := []string{list}
		if _, err := t.Find(list); err != nil { // a header may itself hold a comma
			names = strings.Split(list, ",")
		}
		for _, name := range names {
			column, err := t.Find(name)
			if err != nil {
				return nil, err
			}
			if slices.Contains(found, column) {
				return nil, i18n.NewError("cli.column_twice", "flag", "--"+flagName, "column", t.Columns[column])
			}
			found = append(found, column)
		}
	}
	return found, nil
}
