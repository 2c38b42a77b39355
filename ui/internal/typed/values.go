package typed

import (
	"math"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// ParseValues reads a list such as "a=1, rate[control]=1/3", as for a start or a hypothesis.
func ParseValues(text string) (map[string]float64, error) {
	values := map[string]float64{}
	for _, item := range splitOutsideBrackets(text) {
		sign := strings.LastIndexByte(item, '=')
		name := strings.Trim(item[:max(sign, 0)], " \t`")
		e, err := syntax.ParseExpr(item[sign+1:])
		value := math.NaN()
		if err == nil {
			value = e.Eval(syntax.Scope{})
		}
		if name == "" || math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, i18n.NewError("model.bad_values", "item", strings.TrimSpace(item))
		}
		name = strings.NewReplacer(`["`, "[", `"]`, "]").Replace(name)
		if _, twice := values[name]; twice {
			return nil, i18n.NewError("syntax.repeated", "name", name)
		}
		values[name] = value
	}
	return values, nil
}

func splitOutsideBrackets(text string) []string {
	open := 0
	return strings.FieldsFunc(text, func(r rune) bool {
		switch r {
		case '(', '[':
			open++
		case ')', ']':
			open--
		}
		return open == 0 && (r == ',' || r == ';')
	})
}
