package lesson

import (
	"fmt"
	"math"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
)

// Expression is arithmetic over a reading's names, or a condition such as "gap < 1 and n = 10",
// in the language of typed models. Whatever depends on a number that does not exist is NaN.
type Expression struct {
	source string
	tree   *syntax.Expr
}

// tolerance is the relative error that = allows, so that rounding does not decide a condition.
const tolerance = 1e-9

func parseExpression(source string) (Expression, error) {
	tree, err := syntax.ParseExpr(source)
	if err != nil {
		return Expression{}, fmt.Errorf("cannot read the expression %q: %w", source, explain.Fit(err, nil))
	}
	return Expression{source, tree}, nil
}

// UnmarshalText reads the expression from a lesson's file.
func (x *Expression) UnmarshalText(source []byte) (err error) {
	*x, err = parseExpression(string(source))
	return err
}

// Given reports whether there is an expression.
func (x Expression) Given() bool { return x.tree != nil }

// Value returns the expression's value in a reading, or NaN.
func (x Expression) Value(r *Reading) float64 {
	if !x.Given() {
		return math.NaN()
	}
	return r.value(x.tree)
}

// Holds reports whether the condition is true of the reading. NaN is not true.
func (x Expression) Holds(r *Reading) bool { return x.Given() && r.value(x.tree) == 1 }

func (r *Reading) value(tree *syntax.Expr) float64 {
	return tree.Eval(syntax.Scope{Number: r.numberNamed, Label: r.labelNamed, Tolerance: tolerance})
}

func (r *Reading) numberNamed(name string) float64 {
	switch value := r.lookUp(name).(type) {
	case float64:
		return value
	case bool:
		if value {
			return 1
		}
		return 0
	}
	return math.NaN()
}

func (r *Reading) labelNamed(name string) (string, bool) {
	label, found := r.lookUp(name).(string)
	return label, found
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
		return data.Edited()
	case name == "seed":
		return float64(r.State.Seed)
	}
	return r.State.Values[name]
}
