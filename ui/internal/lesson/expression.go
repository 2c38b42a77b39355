package lesson

import (
	"encoding/json"
	"math"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Expression is arithmetic over a reading's names, or a condition such as "gap < 1 and n = 10",
// in the language of typed models. Whatever depends on a number that does not exist is NaN.
type Expression struct {
	source string
	tree   *syntax.Expr
	// err is why there is no tree.
	err error
}

// tolerance is the relative error that = allows, so that rounding does not decide a condition.
const tolerance = 1e-9

// NewExpression keeps what a teacher has typed, even if it cannot be read yet. [Check] then says why.
func NewExpression(source string) Expression {
	if strings.TrimSpace(source) == "" {
		return Expression{}
	}
	x, _ := parseExpression(source)
	return x
}

func parseExpression(source string) (Expression, error) {
	x := Expression{source: source}
	tree, err := syntax.ParseExpr(source)
	if err != nil {
		x.err = i18n.NewError("lesson.fault.expression", "expression", source, "cause", explain.Fit(err, nil))
		return x, x.err
	}
	x.tree = tree
	return x, nil
}

// UnmarshalText reads the expression from a built-in lesson's file.
func (x *Expression) UnmarshalText(source []byte) (err error) {
	*x, err = parseExpression(string(source))
	return err
}

// MarshalJSON writes the expression as it was typed.
func (x Expression) MarshalJSON() ([]byte, error) { return json.Marshal(x.source) }

// UnmarshalJSON reads the expression from a saved file, which may hold an unfinished one.
func (x *Expression) UnmarshalJSON(encoded []byte) error {
	var source string
	err := json.Unmarshal(encoded, &source)
	*x = Expression{source: source}
	if len(source) <= mostExpression { // a longer one is refused with its step
		*x = NewExpression(source)
	}
	return err
}

// Source returns the expression as it was typed.
func (x Expression) Source() string { return x.source }

// Given reports whether there is an expression.
func (x Expression) Given() bool { return x.tree != nil }

func (x Expression) names() (names []string) {
	if !x.Given() {
		return nil
	}
	for _, name := range x.tree.Names() {
		names = append(names, name.Text)
	}
	return names
}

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
