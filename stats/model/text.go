package model

import (
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

// text is a parsed model with its parameters. They are listed as the likelihood is first built, so
// their order does not depend on that of the statements. After that a text never changes.
type text struct {
	*syntax.Model
	single      map[syntax.Form]*syntax.Statement // the forms that come at most once
	definitions map[string]*syntax.Statement

	parameters []peak.Parameter
	places     map[string]int
	complete   bool // no parameter may be added
	derived    []peak.Derived
}

func newText(parsed *syntax.Model) *text {
	t := &text{
		Model: parsed, single: map[syntax.Form]*syntax.Statement{},
		definitions: map[string]*syntax.Statement{}, places: map[string]int{},
	}
	for k := range parsed.Statements {
		s := &parsed.Statements[k]
		if s.Form == syntax.Definition {
			t.definitions[s.Left.Text] = s
		} else if s.Form != syntax.Bound {
			t.single[s.Form] = s
		}
	}
	return t
}

func (t *text) quote(e *syntax.Expr) string { return t.Source[e.Start:e.End] }

func (t *text) parameterNames() []string {
	var names []string
	for _, parameter := range t.parameters {
		names = append(names, parameter.Name)
	}
	return names
}

// parameter returns the number of a parameter, which is added if it is new.
func (b *builder) parameter(name string, at *syntax.Expr) int {
	j, found := b.places[name]
	switch {
	case found:
	case b.complete:
		b.failAmong(NotParameter, at, name, slices.Concat(b.parameterNames(), b.data.names()))
	case len(b.parameters) == MaxParameters:
		b.fail(syntax.Error{Reason: TooManyParameters, Span: at.Span, Name: b.quote(at)})
	default:
		j = len(b.parameters)
		b.places[name] = j
		b.parameters = append(b.parameters, peak.Parameter{Name: name, Lower: math.Inf(-1), Upper: math.Inf(1)})
	}
	return j
}

// narrow keeps a parameter within a range, and reports whether any of its own is left.
func narrow(p *peak.Parameter, r dist.Range) bool {
	if r.Min > p.Lower {
		p.Lower, p.OpenBelow = r.Min, false
	}
	p.Upper = min(p.Upper, r.Max)
	return p.Lower < p.Upper
}

// applyBounds applies the statements such as s > 0. The end itself stays in
// the range if the likelihood exists there, since a maximum may lie on it.
func (b *builder) applyBounds() {
	for _, s := range b.Statements {
		if s.Form != syntax.Bound {
			continue
		}
		bounded := b.parametersCalled(s.Left)
		if len(bounded) == 0 {
			b.failAmong(NotParameter, s.Left, b.quote(s.Left), b.parameterNames())
		}
		for _, j := range bounded {
			if !narrow(&b.parameters[j], s.Range) {
				b.fail(syntax.Error{Reason: syntax.EmptyBound, Span: s.Span, Name: b.parameters[j].Name})
			}
		}
	}
}

// parametersCalled returns the parameters that a bound is about. Both b and b[group] mean every level's.
func (b *builder) parametersCalled(e *syntax.Expr) []int {
	name := e.Text
	if e.Kind == syntax.Indexed && !b.isData(e.Args[0]) {
		name = levelName(e.Text, indexText(e.Args[0]))
	}
	if j, found := b.places[name]; found && (e.Kind == syntax.Name || name != e.Text) {
		return []int{j}
	}
	var levels []int
	for j, parameter := range b.parameters {
		if strings.HasPrefix(parameter.Name, name+"[") {
			levels = append(levels, j)
		}
	}
	return levels
}
