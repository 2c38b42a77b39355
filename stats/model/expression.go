package model

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/graph"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

// builder turns the expressions of a text into the nodes of one graph. It keeps the first
// mistake, and goes on with NaN in its place.
type builder struct {
	*text
	*graph.Graph
	data *data
	err  error

	named    map[string]*graph.Node // nil while a definition is being built
	levelsOf map[string][]string    // for the b of b[group]
	singles  []*syntax.Expr         // such as b[control]
	// needsData is set inside an expression that may hold no parameter.
	needsData bool
}

func (t *text) newBuilder(d *data) *builder {
	return &builder{
		text: t, Graph: graph.New(d.rows), data: d,
		named: map[string]*graph.Node{}, levelsOf: map[string][]string{},
	}
}

func (b *builder) fail(mistake syntax.Error) *graph.Node {
	if b.err == nil {
		mistake.Source = b.Source
		b.err = &mistake
	}
	return b.Constant(math.NaN())
}

// failAmong records that a name is not one of the known ones.
func (b *builder) failAmong(reason syntax.Reason, at *syntax.Expr, name string, known []string) *graph.Node {
	nearest := syntax.Nearest(name, known)
	return b.fail(syntax.Error{Reason: reason, Span: at.Span, Name: name, Nearest: nearest, Expected: known})
}

// known builds an expression that may hold no parameter.
func (b *builder) known(e *syntax.Expr) *graph.Node {
	outer := b.needsData
	b.needsData = true
	n := b.value(e)
	b.needsData = outer
	if !n.Known() { // by way of a definition that was built before
		return b.failAmong(NotColumn, e, b.quote(e), b.data.names())
	}
	return n
}

func (b *builder) value(e *syntax.Expr) *graph.Node {
	switch {
	case b.err != nil:
		return b.Constant(math.NaN())
	case e.Kind == syntax.Number:
		return b.Constant(e.Value)
	case e.Kind == syntax.Name:
		return b.name(e)
	case e.Kind == syntax.Indexed:
		return b.indexed(e)
	case e.Kind == syntax.Call:
		return b.call(e)
	case e.Kind != syntax.Operator:
		return b.fail(syntax.Error{Reason: syntax.MisplacedLabel, Span: e.Span, Name: e.Text})
	case e.Text == "not":
		return b.Not(b.value(e.Args[0]))
	case len(e.Args) == 1:
		return b.Apply(graph.Neg, b.value(e.Args[0]))
	case b.comparesLabels(e):
		return b.operate(e.Text, b.labelOrder(e.Args[0], e.Args[1]), b.Constant(0))
	}
	return b.operate(e.Text, b.value(e.Args[0]), b.value(e.Args[1]))
}

func (b *builder) name(e *syntax.Expr) *graph.Node {
	n, seen := b.named[e.Text]
	if seen && n == nil {
		return b.fail(syntax.Error{Reason: Circular, Span: e.Span, Name: e.Text})
	}
	if seen {
		return n
	}
	switch definition, column := b.definitions[e.Text], b.data.column(e.Text); {
	case definition != nil:
		b.named[e.Text] = nil
		n = b.value(definition.Right)
	case column != nil && column.Levels != nil:
		return b.fail(syntax.Error{Reason: HoldsLabels, Span: e.Span, Name: e.Text, Expected: column.Levels})
	case column != nil:
		n = b.Column(column.Values)
	case b.needsData:
		return b.failAmong(NotColumn, e, e.Text, b.data.names())
	default:
		n = b.Parameter(b.parameter(e.Text, e))
	}
	b.named[e.Text] = n
	return n
}

func (b *builder) operate(operator string, u, v *graph.Node) *graph.Node {
	switch operator {
	case "+":
		return b.Add(u, v)
	case "-":
		return b.Sub(u, v)
	case "*":
		return b.Mul(u, v)
	case "/":
		return b.Div(u, v)
	case "^":
		return b.Pow(u, v)
	case "and":
		return b.And(u, v)
	case "or":
		return b.Not(b.And(b.Not(u), b.Not(v)))
	case "=":
		return b.Compare(graph.IsZero, u, v)
	case "!=":
		return b.Not(b.Compare(graph.IsZero, u, v))
	case "<":
		return b.Compare(graph.IsPositive, v, u)
	case "<=":
		return b.Compare(graph.IsNotNegative, v, u)
	case ">":
		return b.Compare(graph.IsPositive, u, v)
	}
	return b.Compare(graph.IsNotNegative, u, v)
}

var functions = map[string]graph.Op{
	"exp": graph.Exp, "log": graph.Log, "sqrt": graph.Sqrt, "abs": graph.Abs, "sin": graph.Sin, "cos": graph.Cos,
	"tan": graph.Tan, "atan": graph.Atan, "lgamma": graph.LogGamma, "invlogit": graph.InvLogit, "logit": graph.Logit,
	"normal_cdf": graph.NormalCDF, "min": graph.Min, "max": graph.Max,
}

func (b *builder) call(e *syntax.Expr) *graph.Node {
	n := b.value(e.Args[0])
	switch e.Text {
	case "if":
		return b.If(n, b.value(e.Args[1]), b.value(e.Args[2]))
	case "log10":
		return b.log10(n)
	case "min", "max":
		for _, arg := range e.Args[1:] {
			n = b.Extreme(functions[e.Text], n, b.value(arg))
		}
		return n
	}
	return b.Apply(functions[e.Text], n)
}

// log10 is exact at the powers of ten in the data, so that log10(dose) = 3 holds where it should.
func (b *builder) log10(n *graph.Node) *graph.Node {
	if !n.Known() {
		return b.Div(b.Apply(graph.Log, n), b.Constant(math.Ln10))
	}
	logs := slices.Clone(n.Data)
	for row, x := range logs {
		logs[row] = math.Log10(x)
		if whole := math.Round(logs[row]); finite(whole) && math.Pow10(int(whole)) == x {
			logs[row] = whole
		}
	}
	if n.Varies {
		return b.Column(logs)
	}
	return b.Constant(logs[0])
}
