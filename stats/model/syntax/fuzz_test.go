package syntax_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

// FuzzParse holds that any text gives a well-formed tree or an error with a place in that text.
func FuzzParse(f *testing.F) {
	f.Add(wholeModel)
	for source := range groupings {
		f.Add("loglik = " + source)
		f.Add(source)
	}
	for _, c := range mistakes {
		f.Add(unmark(c.source))
	}
	f.Fuzz(func(t *testing.T, source string) {
		end := 0
		for _, token := range syntax.Tokens(source) {
			if token.Start < end || token.End <= token.Start || token.End > len(source) {
				t.Fatalf("token %+v after %d", token, end)
			}
			end = token.End
		}
		e, err := syntax.ParseExpr(source)
		checkError(t, source, err)
		if err == nil {
			checkTree(t, source, e)
			checkTeX(t, e.TeX(nil))
		}
		model, err := syntax.Parse(source)
		checkError(t, source, err)
		if err != nil {
			return
		}
		for _, s := range model.Statements {
			for _, e := range []*syntax.Expr{s.Left, s.Right} {
				if e != nil {
					checkTree(t, source, e)
				}
			}
		}
		for _, line := range model.TeX(nil) {
			checkTeX(t, line)
		}
	})
}

func checkError(t *testing.T, source string, err error) {
	if err == nil {
		return
	}
	e, ok := errors.AsType[*syntax.Error](err)
	if !ok || e.Span.Start < 0 || e.Span.Start > e.Span.End || e.Span.End > len(source) || e.Error() == "" {
		t.Fatalf("error %#v", err)
	}
}

func checkTree(t *testing.T, source string, e *syntax.Expr) {
	e.Eval(syntax.Scope{Number: func(string) float64 { return 1 }})
	var walk func(e *syntax.Expr, within syntax.Span)
	walk = func(e *syntax.Expr, within syntax.Span) {
		if e.Start < within.Start || e.Start >= e.End || e.End > within.End {
			t.Fatalf("%+v is not inside %v", e, within)
		}
		isFamily := e.Kind == syntax.Family || e.Kind == syntax.Mixture
		if isFamily && len(e.Args) != len(syntax.Arguments(e.Text)) {
			t.Fatalf("%+v has the wrong number of arguments", e)
		}
		for _, arg := range e.Args {
			walk(arg, e.Span)
		}
	}
	walk(e, syntax.Span{End: len(source)})
}

var (
	texCommand = regexp.MustCompile(`\\([A-Za-z]+|.)`)
	ownCommand = regexp.MustCompile(`^\\([ \\{}$&#%_]|text|left|right|frac|sqrt|cdot|times|sum|sim|[nlg]e|begin|end|` +
		`operatorname|exp|log|sin|cos|tan|arctan|min|max|backslash|wedge|` +
		`(?i:alpha|[bz]?eta|gamma|delta|[eu]psilon|theta|iota|kappa|lambda|[mn]u|xi|p[hs]?i|rho|sigma|tau|chi|omega))$`)
)

// checkTeX holds that the user's text cannot bring in a command or leave its group.
func checkTeX(t *testing.T, tex string) {
	for _, command := range texCommand.FindAllString(tex, -1) {
		if !ownCommand.MatchString(command) {
			t.Fatalf("command %s in %s", command, tex)
		}
	}
	plain := texCommand.ReplaceAllString(tex, "")
	if strings.Count(plain, "{") != strings.Count(plain, "}") || strings.ContainsAny(plain, "$#%~\n") {
		t.Fatalf("unbalanced or active characters in %s", tex)
	}
}
