package syntax

import (
	"math"
	"strings"
)

// Scope gives the names of an expression their values.
type Scope struct {
	// Number returns the value of a name, or NaN if it has none. b[2] is asked for as "b[2]". It may be nil.
	Number func(name string) float64
	// Label returns the text of a name that is compared with a label. It may be nil.
	Label func(name string) (text string, found bool)
	// Tolerance is the relative difference up to which = and != take two numbers as equal.
	Tolerance float64
}

// Eval returns the value of an expression. A condition is 1 or 0, and any number but 0 counts as true.
// Whatever depends on a NaN is NaN, conditions too; but "0 and NaN" is 0, and "1 or NaN" is 1.
func (e *Expr) Eval(scope Scope) float64 {
	switch {
	case e.Kind == Number:
		return e.Value
	case e.Kind == Name && scope.Number != nil:
		return scope.Number(e.Text)
	case e.Kind == Indexed && scope.Number != nil:
		return scope.Number(e.Text + "[" + e.Args[0].Text + "]")
	case e.Kind == Call:
		return e.evalCall(scope)
	case e.Kind != Operator:
		return math.NaN()
	case e.Text == "not":
		return compare("=", e.Args[0].Eval(scope), 0, 0)
	case len(e.Args) == 1:
		return -e.Args[0].Eval(scope)
	case e.Args[0].Kind == Label || e.Args[1].Kind == Label:
		return e.compareLabels(scope)
	}
	a, b := e.Args[0].Eval(scope), e.Args[1].Eval(scope)
	switch e.Text {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	case "^":
		return math.Pow(a, b)
	case "and":
		return connect(a, b, 0)
	case "or":
		return connect(a, b, 1)
	}
	return compare(e.Text, a, b, scope.Tolerance)
}

func (e *Expr) evalCall(scope Scope) float64 {
	value := e.Args[0].Eval(scope)
	switch {
	case math.IsNaN(value):
		return value
	case e.Text == "if" && value != 0:
		return e.Args[1].Eval(scope)
	case e.Text == "if":
		return e.Args[2].Eval(scope)
	case len(e.Args) == 1:
		return unaryFunctions[e.Text](value)
	}
	for _, arg := range e.Args[1:] {
		if e.Text == "min" {
			value = min(value, arg.Eval(scope))
		} else {
			value = max(value, arg.Eval(scope))
		}
	}
	return value
}

func (e *Expr) compareLabels(scope Scope) float64 {
	var texts [2]string
	for i, arg := range e.Args {
		text, found := arg.Text, arg.Kind == Label
		if !found && scope.Label != nil {
			text, found = scope.Label(arg.Text)
		}
		if !found {
			return math.NaN()
		}
		texts[i] = text
	}
	return compare(e.Text, float64(strings.Compare(texts[0], texts[1])), 0, 0)
}

// connect is "and" if the truth value that settles the result is 0, and "or" if it is 1.
func connect(a, b, settles float64) float64 {
	a, b = compare("!=", a, 0, 0), compare("!=", b, 0, 0)
	if a == settles || b == settles {
		return settles
	}
	return min(a, b) // they are equal, or one is NaN
}

func compare(operator string, a, b, tolerance float64) float64 {
	if math.IsNaN(a) || math.IsNaN(b) {
		return math.NaN()
	}
	equal := a == b || !math.IsInf(a-b, 0) && math.Abs(a-b) <= tolerance*max(math.Abs(a), math.Abs(b))
	var holds bool
	switch operator {
	case "=":
		holds = equal
	case "!=":
		holds = !equal
	case "<":
		holds = a < b
	case "<=":
		holds = a <= b
	case ">":
		holds = a > b
	case ">=":
		holds = a >= b
	}
	if holds {
		return 1
	}
	return 0
}
