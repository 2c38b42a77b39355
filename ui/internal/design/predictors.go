package design

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Predictors names the columns to predict from.
type Predictors struct {
	Columns []int
	// Factors lists those of them that are factors whatever they hold. For the others, [IsFactor] decides.
	Factors []int
}

// Select reads the predictors, in the rows that are also complete in some more columns
// of numbers and of labels. The selection holds only those other columns.
func (p Predictors) Select(t *table.Table, numbers, labels []int) ([]glm.Predictor, table.Selection, error) {
	allNumbers, allLabels := slices.Clone(numbers), slices.Clone(labels)
	for _, column := range p.Columns {
		named := slices.Contains(p.Factors, column)
		if named && !holdsOnlyNumbers(t, column) || !named && IsFactor(t, column) {
			allLabels = append(allLabels, column)
		} else {
			allNumbers = append(allNumbers, column)
		}
	}
	s, err := t.SelectAll(allNumbers, allLabels)
	if err != nil {
		return nil, s, err
	}

	var predictors []glm.Predictor
	for _, column := range p.Columns {
		var predictor glm.Predictor
		if i := slices.Index(allLabels[len(labels):], column); i >= 0 {
			predictor = labelFactor(s.Factors[len(labels)+i])
		} else {
			predictor.Values = s.Numbers[len(numbers)+slices.Index(allNumbers[len(numbers):], column)]
			if slices.Contains(p.Factors, column) {
				predictor = numberFactor(predictor.Values, t.Kind(column))
			}
		}
		predictor.Name = t.Columns[column]
		if err := checkLevels(predictor); err != nil {
			return nil, s, err
		}
		predictors = append(predictors, predictor)
	}
	s.Numbers, s.Factors = s.Numbers[:len(numbers)], s.Factors[:len(labels)]
	if len(labels) == 0 {
		s.Labels, s.Classes = nil, nil
	}
	return predictors, s, nil
}

func holdsOnlyNumbers(t *table.Table, column int) bool {
	_, err := t.Select([]int{column}, table.NoLabel)
	return err == nil
}

// measurement matches a number with a sign or a unit, such as "<5", "$12" or "66 kg". The unit is its group.
var measurement = regexp.MustCompile(`^[-+−.<>~$ ]*[0-9][0-9.,]*(.*)$`)

// IsFactor reports whether a column holds labels and no numbers. Cells with a common unit, such
// as "66 kg", are labels only if they repeat, as doses do. Otherwise they are numbers that cannot be read.
func IsFactor(t *table.Table, column int) bool {
	if t.Kind(column) != table.Label {
		return false
	}
	s, err := t.Select(nil, column)
	if err != nil {
		return true // selecting it again reports the fault
	}
	units, commonest := map[string]int{}, 0
	for _, class := range s.Classes {
		if table.IsNumber(class) {
			return false
		}
		if match := measurement.FindStringSubmatch(class); match != nil {
			units[match[1]]++
			commonest = max(commonest, units[match[1]])
		}
	}
	measured := commonest >= 2 && 2*commonest > len(s.Classes)
	return !measured || 3*len(s.Classes) <= s.Rows
}

func labelFactor(factor table.Factor) glm.Predictor {
	values := make([]float64, len(factor.Labels))
	for i, label := range factor.Labels {
		values[i] = float64(label)
	}
	return glm.Predictor{Values: values, Levels: factor.Classes}
}

// numberFactor returns a factor whose levels are in the order of numbers, so that 2 comes before 10.
func numberFactor(numbers []float64, kind table.Kind) glm.Predictor {
	distinct := slices.Compact(slices.Sorted(slices.Values(numbers)))
	factor := glm.Predictor{Values: make([]float64, len(numbers))}
	for i, x := range numbers {
		level, _ := slices.BinarySearch(distinct, x)
		factor.Values[i] = float64(level)
	}
	for _, x := range distinct {
		name := strconv.FormatFloat(x+0, 'g', 15, 64) // −0 becomes 0
		if kind == table.Date {
			name = i18n.Date(x)
		}
		factor.Levels = append(factor.Levels, name)
	}
	return factor
}

func checkLevels(p glm.Predictor) error {
	switch {
	case len(p.Levels) == 1:
		return i18n.NewError("fit.constant", "column", p.Name)
	case len(p.Levels) > glm.MaxTerms:
		return i18n.NewError("glm.too_many_levels", "column", p.Name, "have", len(p.Levels), "limit", glm.MaxTerms)
	}
	return nil
}
