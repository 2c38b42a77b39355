package fit

import (
	"context"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typed"
)

// equation is a hypothesis such as scale[treated] = scale[control]. It is tested as the hypothesis
// that a derived quantity, the difference of its sides, is 0.
type equation struct{ text, name, definition string }

// equation reads a hypothesis that is one equation, and is not simply a name with its value.
func (b *bound) equation(text string) (e equation, isEquation bool) {
	left, right, _ := strings.Cut(text, "=")
	leftSide, leftErr := syntax.ParseExpr(left)
	_, rightErr := syntax.ParseExpr(right)
	if leftErr != nil || rightErr != nil || strings.Contains(right, "=") {
		return e, false
	}
	_, valuesErr := typed.ParseValues(text)
	if valuesErr == nil && (leftSide.Kind == syntax.Name || leftSide.Kind == syntax.Indexed) {
		return e, false
	}
	e = equation{text: text, name: "difference_of_sides"}
	for strings.Contains(b.Syntax.Source, e.name) {
		e.name += "_"
	}
	e.definition = e.name + " = (" + strings.TrimSpace(left) + ") - (" + strings.TrimSpace(right) + ")"
	return e, true
}

// testEquation tests an equation against a fit of the model.
func (b *bound) testEquation(ctx context.Context, cells *table.Table, fit *mle.Fit, e equation) (*mle.Tests, error) {
	extended, err := typed.Read(cells, b.Syntax.Source+"\n"+e.definition)
	// A side with a column is not a quantity, and one with an unknown name brings a new parameter.
	if err != nil || !slices.Contains(extended.Names(), e.name) || len(extended.Parameters()) != len(b.Parameters()) {
		return nil, i18n.NewError("own.bad_equation", "text", e.text, "names", strings.Join(b.Names(), ", "))
	}
	same, err := extended.Fit(ctx, mle.Options{Start: b.named(fit.Theta), Local: true})
	if err != nil {
		return nil, err
	}
	tests, err := same.Test(ctx, map[string]float64{e.name: 0})
	return tests, extended.Explain(err)
}
