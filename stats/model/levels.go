package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/graph"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

func levelName(name, level string) string { return name + "[" + level + "]" }

func numberText(x float64) string { return strconv.FormatFloat(x+0, 'g', 15, 64) } // −0 becomes 0

func indexText(index *syntax.Expr) string {
	if index.Kind == syntax.Number {
		return numberText(index.Value)
	}
	return index.Text
}

// isData reports whether an index is a column or a definition, and not one level.
func (b *builder) isData(index *syntax.Expr) bool {
	return index.Kind == syntax.Name && (b.data.column(index.Text) != nil || b.definitions[index.Text] != nil)
}

// labelColumn returns the column of labels that an expression names, or nil.
func (b *builder) labelColumn(e *syntax.Expr) *Column {
	if column := b.data.column(e.Text); e.Kind == syntax.Name && column != nil && column.Levels != nil {
		return column
	}
	return nil
}

// indexed builds b[group], or b[control] for one of its levels.
func (b *builder) indexed(e *syntax.Expr) *graph.Node {
	index := e.Args[0]
	if b.needsData {
		return b.failAmong(NotColumn, e, b.quote(e), b.data.names())
	}
	if !b.isData(index) {
		b.singles = append(b.singles, e)
		return b.Parameter(b.parameter(levelName(e.Text, indexText(index)), e))
	}
	key := "\x00" + levelName(e.Text, index.Text) // apart from every name
	if b.named[key] != nil {
		return b.named[key]
	}
	values, nameOf := b.levels(index)
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	parameters := make([]int, len(distinct))
	for k := 0; k < len(distinct) && b.err == nil; k++ {
		level := nameOf(distinct[k])
		parameters[k] = b.parameter(levelName(e.Text, level), e)
		b.levelsOf[e.Text] = append(b.levelsOf[e.Text], level)
	}
	byRow := make([]int, len(values))
	for row, x := range values {
		k, _ := slices.BinarySearch(distinct, x)
		byRow[row] = parameters[k]
	}
	b.named[key] = b.Levels(byRow)
	return b.named[key]
}

// levels returns a number for each row, and the name of the level that a number stands for.
func (b *builder) levels(index *syntax.Expr) (values []float64, nameOf func(float64) string) {
	if column := b.labelColumn(index); column != nil {
		return column.Values, func(x float64) string { return column.Levels[int(x)] }
	}
	return b.finiteColumn(index), numberText
}

// finiteColumn returns the value in each row of an expression that holds no parameter.
func (b *builder) finiteColumn(e *syntax.Expr) []float64 {
	n := b.known(e)
	values := n.Data
	if !n.Varies {
		values = slices.Repeat(n.Data, b.Rows)
	}
	for row, x := range values {
		if !finite(x) {
			b.failRow(row, NotFinite, b.quote(e), x)
			return make([]float64, b.Rows)
		}
	}
	return values
}

// checkSingles refuses b[x] where x is neither a column nor a level. Numbers and labels in
// quotes may also name parameters that belong to no column, as b[1] and b[2].
func (b *builder) checkSingles() {
	for _, e := range b.singles {
		index, levels := e.Args[0], b.levelsOf[e.Text]
		switch {
		case slices.Contains(levels, indexText(index)):
		case levels != nil:
			b.failAmong(UnknownLevel, index, indexText(index), levels)
		case index.Kind == syntax.Name:
			b.failAmong(NotColumn, index, index.Text, b.data.names())
		}
	}
}

func (b *builder) comparesLabels(e *syntax.Expr) bool {
	if !slices.Contains([]string{"=", "!=", "<", "<=", ">", ">="}, e.Text) {
		return false
	}
	left, right := e.Args[0], e.Args[1]
	bothColumns := b.labelColumn(left) != nil && b.labelColumn(right) != nil
	return left.Kind == syntax.Label || right.Kind == syntax.Label || bothColumns
}

// labelOrder is negative, zero or positive as one label comes before another, equals it or comes after it.
func (b *builder) labelOrder(left, right *syntax.Expr) *graph.Node {
	if left.Kind == syntax.Label && right.Kind == syntax.Label {
		return b.Constant(compareLabels(left.Text, right.Text))
	}
	if left.Kind == syntax.Label {
		return b.Apply(graph.Neg, b.labelOrder(right, left))
	}
	column, other := b.labelColumn(left), b.labelColumn(right)
	if column == nil {
		n := b.known(left)
		if x, err := strconv.ParseFloat(right.Text, 64); err == nil {
			return b.Sub(n, b.Constant(x))
		}
		return b.fail(syntax.Error{Reason: HoldsNumbers, Span: left.Span, Name: b.quote(left)})
	}
	order := make([]float64, b.Rows)
	if other != nil {
		for row, level := range column.Values {
			order[row] = compareLabels(column.Levels[int(level)], other.Levels[int(other.Values[row])])
		}
		return b.Column(order)
	}
	byLevel := make([]float64, len(column.Levels))
	exact := slices.Contains(column.Levels, right.Text)
	for k, level := range column.Levels {
		byLevel[k] = compareLabels(level, right.Text)
		if exact && byLevel[k] == 0 { // letter case may be all that tells AA from Aa
			byLevel[k] = float64(strings.Compare(level, right.Text))
		}
	}
	if !slices.Contains(byLevel, 0) && !b.complete {
		return b.failAmong(UnknownLevel, right, right.Text, column.Levels)
	}
	for row, level := range column.Values {
		order[row] = byLevel[int(level)]
	}
	return b.Column(order)
}

// compareLabels takes no notice of letter case and outer spaces.
func compareLabels(a, b string) float64 {
	plain := func(label string) string { return strings.ToLower(strings.TrimSpace(label)) }
	return float64(strings.Compare(plain(a), plain(b)))
}
