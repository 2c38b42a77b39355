package syntax_test

import (
	"errors"
	"fmt"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

func ExampleParse() {
	model, err := syntax.Parse("y ~ normal(a + b*x, sigma); sigma > 0")
	if err != nil {
		panic(err)
	}
	for _, line := range model.TeX(nil) {
		fmt.Println(line)
	}
	// Output:
	// y \sim \operatorname{normal}\left(a + b \cdot x,\ \sigma\right)
	// \sigma > 0
}

func ExampleError() {
	_, err := syntax.Parse("y ~ nromal(m, s)")
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		_, column := mistake.Span.Locate(mistake.Source)
		fmt.Println(mistake.Reason, "at", column, "- try", mistake.Nearest)
	}
	// Output: unknown family at 5 - try normal
}

func ExampleExpr_Eval() {
	e, err := syntax.ParseExpr("-a/b")
	if err != nil {
		panic(err)
	}
	values := map[string]float64{"a": -60, "b": 32}
	fmt.Println(e.Eval(syntax.Scope{Number: func(name string) float64 { return values[name] }}))
	// Output: 1.875
}
