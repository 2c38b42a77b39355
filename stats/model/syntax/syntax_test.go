package syntax_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

// prefixForm writes a tree with every grouping shown.
func prefixForm(e *syntax.Expr) string {
	switch {
	case e == nil:
		return "_"
	case e.Kind == syntax.Label:
		return fmt.Sprintf("%q", e.Text)
	case len(e.Args) == 0:
		return e.Text
	}
	parts := []string{e.Text}
	for _, arg := range e.Args {
		parts = append(parts, prefixForm(arg))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

var groupings = map[string]string{
	"a + b*c - d":             "(- (+ a (* b c)) d)",
	"a/b/c":                   "(/ (/ a b) c)",
	"-x^2":                    "(- (^ x 2))",
	"2^-x**3":                 "(^ 2 (- (^ x 3)))",
	"-a*+b":                   "(* (- a) b)",
	"not gap < 1":             "(not (< gap 1))",
	"a or not b and c":        "(or a (and (not b) c))",
	"0 < a <= 2":              "(and (< 0 a) (<= a 2))",
	"(0 < a) < 2":             "(< (< 0 a) 2)",
	"x<-1":                    "(< x (- 1))",
	`g == "a; #b"`:            `(= g "a; #b")`,
	"g ≠ “a” and x ≤ −1×β₁":   `(and (!= g "a") (<= x (* (- 1) β₁)))`,
	"`body mass (g)`/.5e-3":   "(/ body mass (g) .5e-3)",
	"절편 + Sepal.Length":       "(+ 절편 Sepal.Length)",
	"b[group] - b['x y']":     `(- (b group) (b "x y"))`,
	"if(a = 1, min(a,b,c),2)": "(if (= a 1) (min a b c) 2)",
	"(a # first\n + b) *\n c": "(* (+ a b) c)",
}

func TestGrouping(t *testing.T) {
	for source, want := range groupings {
		e, err := syntax.ParseExpr(source)
		if got := prefixForm(e); got != want {
			t.Errorf("%s: got %s (%v), want %s", source, got, err, want)
		}
	}
}

const wholeModel = "\uFEFF# every form\r\n" +
	"log(weight) ~ mixture(w, normal(sd = s, m[group]), B = point(0))  # a comment\r\n\r\n" +
	"ratio = s/w; 1 >= w > 0;; s > -2*pi\n" +
	"weight by count\ncensored above if (dead = 0)\ncensored below if y <= 0\ntruncated below 1; truncated above top;"

func TestStatements(t *testing.T) {
	model, err := syntax.Parse(wholeModel)
	if err != nil {
		t.Fatal(err)
	}
	want := []struct {
		form              syntax.Form
		left, right, text string
		bounds            dist.Range
	}{
		{form: syntax.Distribution, left: "(log weight)", right: "(mixture w (normal (m group) s) (point 0))",
			text: "log(weight) ~ mixture(w, normal(sd = s, m[group]), B = point(0))"},
		{form: syntax.Definition, left: "ratio", right: "(/ s w)", text: "ratio = s/w"},
		{syntax.Bound, "w", "_", "1 >= w > 0", dist.Range{Max: 1, HasMax: true}},
		{syntax.Bound, "s", "_", "s > -2*pi", dist.Range{Min: -2 * math.Pi, Max: math.Inf(1)}},
		{form: syntax.Weight, left: "_", right: "count", text: "weight by count"},
		{form: syntax.CensoredAbove, left: "_", right: "(= dead 0)", text: "censored above if (dead = 0)"},
		{form: syntax.CensoredBelow, left: "_", right: "(<= y 0)", text: "censored below if y <= 0"},
		{form: syntax.TruncatedBelow, left: "_", right: "1", text: "truncated below 1"},
		{form: syntax.TruncatedAbove, left: "_", right: "top", text: "truncated above top"},
	}
	if len(model.Statements) != len(want) {
		t.Fatalf("got %d statements, want %d", len(model.Statements), len(want))
	}
	for i, s := range model.Statements {
		got := want[i]
		got.form, got.left, got.right = s.Form, prefixForm(s.Left), prefixForm(s.Right)
		got.text, got.bounds = wholeModel[s.Start:s.End], s.Range
		if got != want[i] {
			t.Errorf("got %+v, want %+v", got, want[i])
		}
	}
}

// In each source the place of the mistake stands between ‹ and ›.
var mistakes = []struct {
	source  string
	reason  syntax.Reason
	nearest string
}{
	{"‹›", syntax.NoLikelihood, ""},
	{"‹›y = a + b*x", syntax.NoLikelihood, ""},
	{"y ~ ‹nromal›(m, s)", syntax.UnknownFamily, "normal"},
	{"y ~ ‹Poisson›(m)", syntax.UnknownFamily, "poisson"},
	{"y ~ ‹dnbinom›(m, s)", syntax.UnknownFamily, "negbinomial"},
	{"y ~ ‹exp›(m)", syntax.UnknownFamily, "exponential"},
	{"y ~ ‹wishart›(m)", syntax.UnknownFamily, ""},
	{"y ~ mixture(w, point(0), ‹poison›(m))", syntax.UnknownFamily, "poisson"},
	{"y ~ ‹a› + b*x", syntax.MissingFamily, ""},
	{"y ~ ‹log›(x)", syntax.MissingFamily, ""},
	{"y ~ ‹normal›", syntax.ArgumentCount, ""},
	{"y ~ ‹gamma(a)›", syntax.ArgumentCount, ""},
	{"y ~ ‹poisson(0,5)›", syntax.ArgumentCount, ""},
	{"y ~ ‹mixture(point(0), point(1), w)›", syntax.ArgumentCount, ""},
	{"y ~ ‹mixture(w, point(0), point(1), point(2))›", syntax.ArgumentCount, ""},
	{"loglik = ‹log(x, 2)›", syntax.ArgumentCount, ""},
	{"y ~ gamma(a, ‹scale› = s)", syntax.UnknownArgument, ""},
	{"y ~ gamma(‹shpae› = a, s)", syntax.UnknownArgument, "shape"},
	{"y ~ normal(sd = 1, ‹sd› = 2)", syntax.RepeatedArgument, ""},
	{"loglik = ‹ln›(x)", syntax.UnknownFunction, "log"},
	{"loglik = ‹a›(x + 1)", syntax.UnknownFunction, ""},
	{"loglik = log(‹normal›(m, s))", syntax.MisplacedFamily, ""},
	{"y ~ normal(‹\"a\"›, s)", syntax.MisplacedLabel, ""},
	{"loglik = x + 1 = ‹'a'›", syntax.MisplacedLabel, ""},
	{"y ~ normal(2‹x›, s)", syntax.MissingOperator, ""},
	{"body ‹mass› ~ normal(m, s)", syntax.MissingOperator, ""},
	{"거리 ~ normal(x‹²›, s)", syntax.BadCharacter, ""},
	{"y ~ normal(‹1.2.3›, s)", syntax.BadNumber, ""},
	{"y ~ normal(‹1e999›, s)", syntax.BadNumber, ""},
	{"y ~ normal‹(›m, exp(s)\ns > 0", syntax.Unclosed, ""},
	{"y ~ normal(b‹[›g", syntax.Unclosed, ""},
	{"y ~ normal(‹`a b, s)›", syntax.Unclosed, ""},
	{"y ~ normal(m, s)‹)›", syntax.Unexpected, ""},
	{"y ~ normal(m, ‹)›", syntax.Unexpected, ""},
	{"y ~ poisson(m) ‹+› 1", syntax.Unexpected, ""},
	{"loglik = 0 < (0 < a < 1) ‹<› 1", syntax.Unexpected, ""},
	{"loglik = a ‹+›", syntax.MissingValue, ""},
	{"y ‹~›", syntax.MissingValue, ""},
	{"loglik = a; ‹weighted by› n", syntax.BadStatement, "weight by"},
	{"y ~ poisson(m); ‹censored above› c = 1", syntax.BadStatement, "censored above if"},
	{"loglik = a; ‹a + b›", syntax.BadStatement, ""},
	{"loglik = a; ‹pi = 3›", syntax.BadStatement, ""},
	{"loglik = a; a ‹<-› 1", syntax.Arrow, ""},
	{"loglik = a; a > ‹f›(", syntax.UnknownFunction, ""},
	{"loglik = a; ‹a < b›", syntax.BadBound, ""},
	{"loglik = a; ‹a + b < 1›", syntax.BadBound, ""},
	{"loglik = a; ‹0 < a > 1›", syntax.BadBound, ""},
	{"loglik = a; ‹a > 0 and b < 1›", syntax.BadBound, ""},
	{"loglik = a; ‹a < 1/0›", syntax.BadBound, ""},
	{"loglik = a; ‹1 < a < 0›", syntax.EmptyBound, ""},
	{"loglik = a; ‹y ~ poisson(a)›", syntax.SecondLikelihood, ""},
	{"loglik = a; a = 1; ‹a› = 2", syntax.Repeated, ""},
	{"loglik = a; weight by n; ‹weight by m›", syntax.Repeated, ""},
	{"‹truncated below 1›; loglik = a", syntax.NeedsDistribution, ""},
}

var unmark = strings.NewReplacer("‹", "", "›", "").Replace

func TestMistakesAreMarkedAtTheirPlace(t *testing.T) {
	for _, c := range mistakes {
		source := unmark(c.source)
		_, err := syntax.Parse(source)
		e, ok := errors.AsType[*syntax.Error](err)
		if !ok {
			t.Errorf("%s: got %v", c.source, err)
			continue
		}
		marked := source[:e.Span.Start] + "‹" + source[e.Span.Start:e.Span.End] + "›" + source[e.Span.End:]
		if marked != c.source || e.Reason != c.reason || e.Nearest != c.nearest {
			t.Errorf("%s: got %s, %s, nearest %q", c.source, marked, e.Reason, e.Nearest)
		}
	}
}

func TestLimits(t *testing.T) {
	reason := func(source string) syntax.Reason {
		_, err := syntax.ParseExpr(source)
		if e, ok := errors.AsType[*syntax.Error](err); ok {
			return e.Reason
		}
		return ""
	}
	name := strings.Repeat("가", syntax.MaxLength)
	if reason(name) != "" || reason(name+"a") != syntax.TooLong {
		t.Error("the limit on length is not at MaxLength characters")
	}
	if got := reason("a" + strings.Repeat("+a", 4000)); got != "" {
		t.Errorf("a long sum is no nesting, but got %s", got)
	}
	for _, level := range [][2]string{{"(", ")"}, {"exp(", ")"}, {"-", ""}, {"not ", ""}, {"2^", ""}} {
		nest := func(depth int) string {
			return strings.Repeat(level[0], depth) + "x" + strings.Repeat(level[1], depth)
		}
		if reason(nest(syntax.MaxDepth)) != "" || reason(nest(syntax.MaxDepth+1)) != syntax.TooDeep {
			t.Errorf("the limit on %q is not at MaxDepth", level[0])
		}
	}
}

func TestEval(t *testing.T) {
	nan := math.NaN()
	scope := syntax.Scope{
		Number: func(name string) float64 {
			if value, found := map[string]float64{"a": 5, "gap": 0.5, "b[2]": 7}[name]; found {
				return value
			}
			return nan
		},
		Label:     func(name string) (string, bool) { return "treated", name == "group" },
		Tolerance: 1e-9,
	}
	for source, want := range map[string]float64{
		"-a^2 + b[2]/2 - 2^3^2": -533.5, "0 < a < 2": 0, "0 < a < 6": 1, "not gap < 1": 0, "0.1 + 0.2 = 0.3": 1,
		"gap = 0.52": 0, "a != 5": 0, "a and 2": 1, "0 or 0": 0, `group = "treated"`: 1, `"control" >= group`: 0,
		"none < 1": nan, "not none": nan, "none and 0": 0, "none or 1": 1, "none and 1": nan, `a = "x"`: nan,
		"if(a > 1, 2, none)": 2, "if(none, 1, 2)": nan, "min(3, a, 1) + max(1, a)": 6, "1/0 = 1e300": 0,
		"logit(invlogit(2))": 2, "exp(lgamma(a))": 24, "4*atan(1) - pi": 0, "log10(1e3) + sqrt(abs(-4))": 5,
		"sin(pi/6) + cos(pi/3) + tan(pi/4) + log(1)": 2, "normal_cdf(1.959963984540054)": 0.975,
	} {
		e, err := syntax.ParseExpr(source)
		if err != nil {
			t.Fatal(err)
		}
		got := e.Eval(scope)
		if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-13 {
			t.Errorf("%s = %v, want %v", source, got, want)
		}
	}
}

func TestTokens(t *testing.T) {
	source := "weight ~ normal(log(`a b`), 2) # c\nweight by n; censored above if (g = 'x' or ?"
	letters := map[syntax.Class]string{
		syntax.NameToken: "n", syntax.NumberToken: "1", syntax.LabelToken: "l", syntax.SignToken: ".",
		syntax.KeywordToken: "K", syntax.FunctionToken: "f", syntax.FamilyToken: "F", syntax.CommentToken: "#",
		syntax.InvalidToken: "?",
	}
	got := ""
	for _, token := range syntax.Tokens(source) {
		got += letters[token.Class]
	}
	if want := "n.F.f.n..1.#KKn.KKK.n.lK?"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTeX(t *testing.T) {
	for source, want := range map[string]string{
		"a - (b - c)*-d":    `a - \left(b - c\right) \cdot \left(-d\right)`,
		"(a/b)^2 - (-x)^b1": `{\left(\frac{a}{b}\right)}^{2} - {\left(-x\right)}^{b_{1}}`,
		"theta + σ₂[group]": `\theta + {\sigma_{2}}_{\text{group}}`,
		"1e-06^2":           `{\left(1 \times 10^{-6}\right)}^{2}`,
		"b*(g = 'x')":       `b \cdot \left(g = \text{“x”}\right)`,
		"sqrt(abs(거리))":     `\sqrt{\left|\text{거리}\right|}`,
		"`\\input{a}_$%`":   `{\backslash}\text{input}{\{}\text{a}{\}}{\_}{\$}{\%}`,
	} {
		e, err := syntax.ParseExpr(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := e.TeX(nil); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
	model, _ := syntax.Parse("loglik = x - p; 0 <= p < 1; weight by n")
	got := model.TeX(func(_, tex string) string { return "<" + tex + ">" })
	want := []string{`\log L = \sum \left(<x> - <p>\right)`, `0 \le <p> < 1`, `\text{weight by }<n>`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNearest(t *testing.T) {
	known := []string{"speed", "dist", "x", "x1", "Body_Mass", "측정값"}
	for name, want := range map[string]string{
		"sped": "speed", "dsit": "dist", "body_mass": "Body_Mass", "X": "x", "측정": "측정값",
		"a": "", "b1": "", "sigma": "", "": "",
	} {
		if got := syntax.Nearest(name, known); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
