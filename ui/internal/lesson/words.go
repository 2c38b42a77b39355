package lesson

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Words is a passage in both languages, or in a teacher's one. In it {gap} and {gap:2} are computed
// numbers, {@lab.fit} is the label of a control, *stars* make bold type, and $dollars$ hold TeX.
type Words struct {
	En string `json:"en,omitempty"`
	Ko string `json:"ko,omitempty"`
}

// WordsIn returns a passage that has only one language.
func WordsIn(lang i18n.Language, text string) Words {
	if lang == i18n.Korean {
		return Words{Ko: text}
	}
	return Words{En: text}
}

// In returns the passage as it is written in the language, or else in the other.
func (w Words) In(lang i18n.Language) string {
	if lang == i18n.Korean {
		return cmp.Or(w.Ko, w.En)
	}
	return cmp.Or(w.En, w.Ko)
}

var placeholder = regexp.MustCompile(`\{([^{}]*)\}`)

// pending stands for a number that is still being computed.
const pending = "…"

// Fill returns the passage with its labels and the reading's numbers. The reading is nil
// while it is being computed.
func (w Words) Fill(lang i18n.Language, r *Reading) string {
	return outsideTeX(w.In(lang), func(prose string) string { return fill(prose, lang, r) })
}

func fill(prose string, lang i18n.Language, r *Reading) string {
	return placeholder.ReplaceAllStringFunc(prose, func(braced string) string {
		inner := braced[1 : len(braced)-1]
		key, isLabel := strings.CutPrefix(inner, "@")
		switch {
		case isLabel && lang.Has(key):
			return "*" + lang.Say(key) + "*"
		case isLabel:
			return braced
		case r == nil:
			return pending
		}
		return r.Number(inner)
	})
}

// number is a placeholder: an expression, how to write its value, and perhaps a condition for having one.
type number struct {
	Expression
	when  Expression
	write func(float64) string
}

// numbers keeps placeholders once parsed, because a formula asks for them on every frame.
var numbers sync.Map

func parseNumber(source string) (n number, err error) {
	if kept, ok := numbers.Load(source); ok {
		return kept.(number), nil
	}
	expression, condition, conditional := strings.Cut(source, " if ")
	if conditional {
		n.when, err = parseExpression(condition)
		if err != nil {
			return n, err
		}
	}
	expression, format, _ := strings.Cut(expression, ":")
	n.Expression, err = parseExpression(expression)
	if err != nil {
		return n, err
	}
	switch decimals, err := strconv.Atoi(format); {
	case format == "":
		n.write = plainly
	case format == "%":
		n.write = i18n.Percent
	case format == "exp":
		n.write = fromLog
	case err == nil && decimals >= 0 && decimals <= 12:
		n.write = func(x float64) string { return i18n.Fixed(x, decimals) }
	default:
		return n, fmt.Errorf("unknown format %q in {%s}", format, source)
	}
	numbers.Store(source, n)
	return n, nil
}

// plainly writes a whole number in full, and any other to at most four significant digits.
func plainly(x float64) string {
	if x == math.Round(x) && math.Abs(x) < 1e9 {
		return i18n.Count(int(x))
	}
	text := i18n.Number(x)
	if strings.Contains(text, ".") && !strings.Contains(text, "×") {
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// fromLog writes exp(logX), in full if that is a whole number.
func fromLog(logX float64) string {
	x := math.Exp(logX)
	if x > 0.5 && x < 1e7 && math.Abs(x-math.Round(x)) <= tolerance*x {
		return plainly(math.Round(x))
	}
	return i18n.FromLog(logX)
}

// Number returns the text of a placeholder such as "gap:2", or a dash if it has no value.
func (r *Reading) Number(source string) string {
	n, err := parseNumber(source)
	if err != nil || n.when.Given() && !n.when.Holds(r) {
		return i18n.Undefined
	}
	if value := r.value(n.tree); !math.IsNaN(value) {
		return n.write(value)
	}
	return i18n.Undefined
}
