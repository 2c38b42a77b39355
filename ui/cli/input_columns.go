package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// columns are the chosen columns of a table.
type columns struct {
	table.Selection
	names []string // of the number columns, then of the label column
}

// readColumns reads the job's file, and reports how many rows are used. Each of
// lists names columns of numbers, with commas between them; each of number and
// label, unless nil, names one more column. If there is one, the listed columns are
// its predictors, and may hold classes too.
func (j *job) readColumns(lists []string, number, label *string) (columns, error) {
	t, err := j.readTable()
	if err != nil {
		return columns{}, err
	}
	listed, err := findColumns(t, lists)
	if err != nil {
		return columns{}, err
	}
	last, err := findOptional(t, number)
	if err != nil {
		return columns{}, err
	}
	labels, err := findOptional(t, label)
	if err != nil {
		return columns{}, err
	}
	j.noticeLoneHeader(t, lists, number)

	var numbers, factors []int
	for _, column := range listed {
		if (number != nil || label != nil) && isFactor(t, column) {
			factors = append(factors, column)
		} else {
			numbers = append(numbers, column)
		}
	}
	if len(factors) > 0 && j.flags.given("degree") && j.flags.whole("degree", 0, maxDegree) > 1 {
		return columns{}, i18n.NewError("table.console.factor_powers", "column", t.Columns[factors[0]])
	}
	numbers = append(numbers, last...)
	s, err := j.selectColumns(t, numbers, slices.Concat(labels, factors))
	if err != nil {
		return columns{}, err
	}

	var c columns
	c.Rows, c.Skipped = s.Rows, s.Skipped
	for _, column := range listed {
		if i := slices.Index(factors, column); i >= 0 {
			factor := s.Factors[len(labels)+i]
			c.addIndicators(t.Columns[column], factor)
			j.notice("table.console.factor", "column", t.Columns[column], "base", factor.Classes[0])
		} else {
			c.add(t.Columns[column], s.Numbers[slices.Index(numbers, column)])
		}
	}
	if number != nil {
		c.add(t.Columns[last[0]], s.Numbers[len(numbers)-1])
	}
	if label != nil {
		c.names, c.Labels, c.Classes = append(c.names, t.Columns[labels[0]]), s.Labels, s.Classes
	}
	return c, nil
}

func (c *columns) add(name string, values []float64) {
	c.names, c.Numbers = append(c.names, name), append(c.Numbers, values)
}

// addIndicators adds a column of 0 and 1 for each class but the first.
func (c *columns) addIndicators(name string, factor table.Factor) {
	for class := 1; class < len(factor.Classes); class++ {
		indicator := make([]float64, len(factor.Labels))
		for i, label := range factor.Labels {
			if label == class {
				indicator[i] = 1
			}
		}
		c.add(name+"["+factor.Classes[class]+"]", indicator)
	}
}

// isFactor reports whether a column holds classes and no numbers. Cells such as
// "66 kg" are classes only if they repeat, as doses do, and else numbers that cannot be read.
func isFactor(t *table.Table, column int) bool {
	if t.Kind(column) != table.Label {
		return false
	}
	s, err := t.Select(nil, column)
	if err != nil {
		return true // selecting it again reports the fault
	}
	for _, class := range s.Classes {
		bare := strings.TrimLeft(class, "+-−.<>~$ ")
		startsAsNumber := bare != "" && '0' <= bare[0] && bare[0] <= '9'
		if table.IsNumber(class) || startsAsNumber && 3*len(s.Classes) > s.Rows {
			return false
		}
	}
	return len(s.Classes) >= 2 && len(s.Classes) <= maxCoefficients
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

func findColumns(t *table.Table, lists []string) ([]int, error) {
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
				return nil, i18n.NewError("cli.column_twice", "column", t.Columns[column])
			}
			found = append(found, column)
		}
	}
	return found, nil
}
