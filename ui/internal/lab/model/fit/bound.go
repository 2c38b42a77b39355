package fit

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typed"
)

// bound is a model on its rows, with what is needed to choose how to draw it.
// Its columns are counted as in Uses and Columns.
type bound struct {
	*typed.Model
	// statement is the one with ~, and observations what each row says of its left side. A loglik has neither.
	statement    *syntax.Statement
	observations []model.Observation
	// response is the column that the left side consists of, or −1 if it is an expression.
	response int
	// predictors are the columns that the distribution depends on, apart from a binomial's trials.
	predictors []int
	// levels holds the groups of each predictor that has them.
	levels map[int][]level
	// typical holds the median of each column.
	typical []float64
	// drawn lists the rows that are drawn as points.
	drawn []int

	weighted, censoredAbove, censoredBelow bool
	// censored is the number of observations that are.
	censored float64
}

// level is a group of rows with one value in a column.
type level struct {
	value float64
	name  string
}

// mostLevels is the most values that a column of numbers can have and still be drawn as groups.
const mostLevels = figure.Classes

func bind(cells *table.Table, source string) (*bound, error) {
	m, err := typed.Read(cells, source)
	if err != nil {
		return nil, err
	}
	b := &bound{Model: m, observations: m.Observations(), response: -1, levels: map[int][]level{}}
	for i := range min(m.Rows(), lab.MaxDrawn) {
		b.drawn = append(b.drawn, lab.DrawnRow(i, m.Rows()))
	}
	for _, column := range m.Columns {
		values := pick(column.Values, b.drawn)
		slices.Sort(values)
		b.typical = append(b.typical, values[(len(values)-1)/2])
	}
	for _, o := range b.observations {
		if o.Event != dist.Exactly {
			b.censored += o.Weight
		}
		b.weighted = b.weighted || o.Weight != 1
		b.censoredAbove = b.censoredAbove || o.Event == dist.AtLeast || o.Event == dist.Above
		b.censoredBelow = b.censoredBelow || o.Event == dist.AtMost || o.Event == dist.Below
	}
	b.statement = b.statementOf(syntax.Distribution)
	if b.statement != nil {
		b.response = b.columnOf(b.statement.Left)
		b.findPredictors()
	}
	return b, nil
}

func pick[T any](values []T, rows []int) []T {
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

func (b *bound) statementOf(form syntax.Form) *syntax.Statement {
	for i, s := range b.Syntax.Statements {
		if s.Form == form {
			return &b.Syntax.Statements[i]
		}
	}
	return nil
}

// columnOf returns the column that an expression consists of, or −1.
func (b *bound) columnOf(e *syntax.Expr) int {
	return slices.IndexFunc(b.Uses, func(use typed.Use) bool { return e.Kind == syntax.Name && use.Name == e.Text })
}

func (b *bound) textOf(e *syntax.Expr) string { return b.Syntax.Source[e.Start:e.End] }

func (b *bound) isFamily(family dist.Family) bool {
	return b.statement.Right.Kind == syntax.Family && b.statement.Right.Text == family.String()
}

func (b *bound) findPredictors() {
	arguments := *b.statement.Right
	if b.isFamily(dist.Binomial) {
		arguments.Args = arguments.Args[1:]
	}
	b.predictors = typed.ColumnsIn(&arguments, b.Syntax, b.Uses)
	for _, column := range b.predictors {
		if levels := b.findLevels(column); levels != nil {
			b.levels[column] = levels
		}
	}
}

// findLevels returns a column's groups if it holds labels, is an index, or has only two values.
func (b *bound) findLevels(index int) (levels []level) {
	column := b.Columns[index]
	for i, name := range column.Levels {
		levels = append(levels, level{float64(i), name})
	}
	if levels != nil {
		return levels
	}
	most := 2
	if b.isIndex(column.Name) {
		most = model.MaxParameters
	}
	var values []float64
	for _, value := range column.Values {
		if at, known := slices.BinarySearch(values, value); !known {
			values = slices.Insert(values, at, value)
		}
		if len(values) > most {
			return nil
		}
	}
	for _, value := range values {
		levels = append(levels, level{value, i18n.Short(value)})
	}
	return levels
}

func (b *bound) isIndex(name string) bool {
	for _, s := range b.Syntax.Statements {
		isIndexed := func(e *syntax.Expr) bool { return e.Kind == syntax.Indexed && e.Args[0].Text == name }
		if s.Right != nil && slices.ContainsFunc(s.Right.Names(), isIndexed) {
			return true
		}
	}
	return false
}

// grouping returns the first predictor but the given one whose groups can each have a colour, or −1.
func (b *bound) grouping(except int) int {
	for _, column := range b.predictors {
		if n := len(b.levels[column]); column != except && n > 1 && n <= mostLevels {
			return column
		}
	}
	return -1
}

// predict returns the distributions of new rows, in which value gives each column. Where that
// is NaN, the column has its typical value. The result is nil if there are none at theta.
func (b *bound) predict(theta []float64, rows int, value func(row, column int) float64) []model.Distribution {
	columns := slices.Clone(b.Columns)
	for j := range columns {
		columns[j].Values = make([]float64, rows)
		for row := range rows {
			columns[j].Values[row] = value(row, j)
			if math.IsNaN(columns[j].Values[row]) {
				columns[j].Values[row] = b.typical[j]
			}
		}
	}
	distributions, _ := b.Predict(theta, columns...) // a curve that does not exist is not drawn
	return distributions
}

// distributionsOf returns the distributions of some of the model's own rows.
func (b *bound) distributionsOf(theta []float64, rows []int) []model.Distribution {
	return b.predict(theta, len(rows), func(row, column int) float64 { return b.Columns[column].Values[rows[row]] })
}

// discrete reports whether the model gives probabilities, and not densities.
func (b *bound) discrete() bool {
	var isDiscrete func(e *syntax.Expr) bool
	isDiscrete = func(e *syntax.Expr) bool {
		if e.Kind == syntax.Mixture {
			return isDiscrete(e.Args[1]) && isDiscrete(e.Args[2])
		}
		family, _ := dist.Lookup(e.Text)
		return family.Discrete()
	}
	return b.statement != nil && isDiscrete(b.statement.Right)
}

func (b *bound) responses() []float64 {
	values := make([]float64, len(b.observations))
	for row, o := range b.observations {
		values[row] = o.Value
	}
	return values
}

// quantityIndex returns the place of a name among the model's parameters and derived quantities, or −1.
func (b *bound) quantityIndex(name string) int { return slices.Index(b.Names(), name) }
