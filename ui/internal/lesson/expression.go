package lesson

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Expression is arithmetic over a reading's names, or a condition such as "gap < 1 and n = 10".
// A condition is 1 or 0. Whatever depends on a number that does not exist is NaN, or false.
type Expression struct {
	source string
	tree   ast.Expr
}

var (
	word      = regexp.MustCompile(`"[^"]*"|\b[A-Za-z][\w.]*|[<>!]?=`)
	operators = map[string]string{"and": "&&", "or": "||", "not": "!", "=": "=="}
	functions = map[string]func(float64) float64{"abs": math.Abs, "exp": math.Exp, "log": math.Log, "sqrt": math.Sqrt}
)

// parseExpression respells the source as Go, for Go's parser. Names become raw strings,
// so that none is taken for a keyword.
func parseExpression(source string) (Expression, error) {
	tree, err := parser.ParseExpr(word.ReplaceAllStringFunc(source, func(w string) string {
		switch {
		case operators[w] != "":
			return operators[w]
		case strings.ContainsAny(w, `"=`):
			return w
		}
		return "`" + w + "`"
	}))
	if err != nil || !supported(tree) {
		return Expression{}, fmt.Errorf("cannot read the expression %q", source)
	}
	return Expression{source, tree}, nil
}

func supported(node ast.Expr) bool {
	switch n := node.(type) {
	case *ast.BasicLit:
		_, err := strconv.ParseFloat(n.Value, 64)
		return n.Kind == token.STRING || err == nil
	case *ast.ParenExpr:
		return supported(n.X)
	case *ast.UnaryExpr:
		return (n.Op == token.SUB || n.Op == token.NOT) && supported(n.X)
	case *ast.CallExpr:
		return functions[name(n.Fun)] != nil && len(n.Args) == 1 && supported(n.Args[0])
	case *ast.BinaryExpr:
		return binary[n.Op] != nil && supported(n.X) && supported(n.Y)
	}
	return false
}

// name returns the name that a node stands for, if it is one.
func name(node ast.Node) string {
	if literal, ok := node.(*ast.BasicLit); ok && literal.Value[0] == '`' {
		return strings.Trim(literal.Value, "`")
	}
	return ""
}

// UnmarshalText reads the expression from a lesson's file.
func (x *Expression) UnmarshalText(source []byte) (err error) {
	*x, err = parseExpression(string(source))
	return err
}

// Given reports whether there is an expression.
func (x Expression) Given() bool { return x.tree != nil }

// Holds reports whether the condition is true of the reading.
func (x Expression) Holds(r *Reading) bool { return x.Given() && r.value(x.tree) == 1 }

func truth(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

func equal(a, b float64) bool {
	return a == b || !math.IsInf(a-b, 0) && math.Abs(a-b) <= 1e-9*max(math.Abs(a), math.Abs(b))
}

var binary = map[token.Token]func(a, b float64) float64{
	token.ADD:  func(a, b float64) float64 { return a + b },
	token.SUB:  func(a, b float64) float64 { return a - b },
	token.MUL:  func(a, b float64) float64 { return a * b },
	token.QUO:  func(a, b float64) float64 { return a / b },
	token.LSS:  func(a, b float64) float64 { return truth(a < b) },
	token.LEQ:  func(a, b float64) float64 { return truth(a <= b) },
	token.GTR:  func(a, b float64) float64 { return truth(a > b) },
	token.GEQ:  func(a, b float64) float64 { return truth(a >= b) },
	token.EQL:  func(a, b float64) float64 { return truth(equal(a, b)) },
	token.LAND: func(a, b float64) float64 { return truth(a == 1 && b == 1) },
	token.LOR:  func(a, b float64) float64 { return truth(a == 1 || b == 1) },
}

func (r *Reading) value(node ast.Expr) float64 {
	switch n := node.(type) {
	case *ast.ParenExpr:
		return r.value(n.X)
	case *ast.CallExpr:
		return functions[name(n.Fun)](r.value(n.Args[0]))
	case *ast.UnaryExpr:
		if n.Op == token.NOT {
			return truth(r.value(n.X) == 0)
		}
		return -r.value(n.X)
	case *ast.BinaryExpr:
		if n.Op == token.EQL {
			if same, ok := r.matches(n.X, n.Y); ok {
				return truth(same)
			}
		}
		return binary[n.Op](r.value(n.X), r.value(n.Y))
	case *ast.BasicLit:
		if number, err := strconv.ParseFloat(n.Value, 64); err == nil {
			return number
		}
	}
	switch v := r.lookUp(name(node)).(type) {
	case float64:
		return v
	case bool:
		return truth(v)
	}
	return math.NaN()
}

// matches compares with a quoted option, or with a decimal to as many places as are written.
func (r *Reading) matches(left, right ast.Expr) (same, applies bool) {
	written := right
	if negative, ok := right.(*ast.UnaryExpr); ok {
		written = negative.X
	}
	literal, ok := written.(*ast.BasicLit)
	switch {
	case ok && literal.Value[0] == '"':
		return r.lookUp(name(left)) == strings.Trim(literal.Value, `"`), true
	case ok && literal.Kind == token.FLOAT && !strings.Contains(literal.Value, "e"):
		_, decimals, _ := strings.Cut(literal.Value, ".")
		return math.Abs(r.value(left)-r.value(right)) <= 0.5*math.Pow10(-len(decimals)), true
	}
	return false, false
}

// lookUp returns the fact or the control's value with the name, or nil.
func (r *Reading) lookUp(name string) any {
	if r == nil {
		return nil
	}
	if rest, ok := strings.CutPrefix(name, "start."); ok {
		return r.Start.lookUp(rest)
	}
	if fact, ok := r.Facts[name]; ok {
		return fact
	}
	switch data := r.State.Data; {
	case name == "source" && data != nil:
		return data.Source
	case name == "edited" && data != nil:
		return data.Edited
	case name == "seed":
		return float64(r.State.Seed)
	}
	return r.State.Values[name]
}
