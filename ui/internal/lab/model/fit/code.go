package fit

import (
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typed"
)

// markCode colours a text's data and parameters apart, and typesets it if it has no mistake.
func markCode(cells *table.Table, source string) lab.Code {
	code := lab.Code{Text: source}
	for _, name := range cells.Columns {
		code.Columns = append(code.Columns, typed.Spell(name))
	}
	isColumn := func(name string) bool { return slices.Contains(cells.Columns, name) }
	defined := map[string]bool{}
	parsed, err := syntax.Parse(source)
	if err == nil {
		uses, _ := typed.FindUses(cells, parsed) // binding reports its error
		isColumn = func(name string) bool {
			return slices.ContainsFunc(uses, func(use typed.Use) bool { return use.Name == name })
		}
		for _, s := range parsed.Statements {
			if s.Form == syntax.Definition {
				defined[s.Left.Text] = true
			}
		}
		code.TeX = parsed.TeX(func(name, tex string) string {
			if isColumn(name) || defined[name] {
				return tex
			}
			return `\guess{` + tex + `}`
		})
	}
	for _, token := range syntax.Tokens(source) {
		switch {
		case token.Class != syntax.NameToken || defined[token.Text]:
		case isColumn(token.Text):
			code.Marks = append(code.Marks, lab.CodeMark{Start: token.Start, End: token.End, Role: figure.Data})
		default:
			code.Marks = append(code.Marks, lab.CodeMark{Start: token.Start, End: token.End, Role: figure.Guess})
		}
	}
	return code
}

// underlined returns the code with the place of a mistake marked, if the error has one.
func underlined(code lab.Code, err error) lab.Code {
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		mark := lab.CodeMark{Start: mistake.Span.Start, End: mistake.Span.End, Role: figure.Alert}
		code.Marks = append(slices.Clip(code.Marks), mark)
	}
	return code
}

// command returns the line that makes the console program compute what is on show.
func (v *view) command() string {
	var statements []string
	for _, s := range v.Syntax.Statements {
		statements = append(statements, v.Syntax.Source[s.Start:s.End])
	}
	detail, tested := shownDetail.Get(v.State), v.hypothesisText()
	e, isEquation := v.equation(tested)
	if detail == testDetail && isEquation {
		statements, tested = append(statements, e.definition), e.name+"=0"
	}
	file, source := v.Data.Table.Title(v.Lang), strings.Join(statements, "; ")
	words := []string{"likelihoodlab-cli fit model", quoted(file), "--model", quoted(source)}
	switch {
	case detail == testDetail && tested != "":
		return strings.Join(append(words, "--test", quoted(tested)), " ")
	case detail == bootstrapDetail:
		words = append(words, "--bootstrap", strconv.Itoa(replicates.Int(v.State)))
		if parametric.Get(v.State) {
			words = append(words, "--parametric")
		}
	}
	if len(v.fixed) > 0 {
		words = append(words, "--fix", quoted(listValues(v.fixed)))
	}
	return strings.Join(words, " ")
}

// quoted keeps a text as it is on a command line: of PowerShell on Windows, and else of a POSIX shell.
func quoted(text string) string {
	if runtime.GOOS == "windows" {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
