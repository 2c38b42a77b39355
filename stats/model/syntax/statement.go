package syntax

import (
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// Parse reads a model. A mistake is an [*Error].
func Parse(source string) (*Model, error) {
	p := newParser(source)
	model := &Model{Source: source}
	for !p.atEnd() {
		if p.peek(0).Class == endClass {
			p.take()
			continue
		}
		start := p.peek(0).Start
		statement := p.statement()
		if p.peek(0).Class != endClass {
			p.failAfterValue()
		}
		if p.err == nil {
			statement.Span = Span{start, p.tokens[p.next-1].End}
			model.Statements = append(model.Statements, statement)
		}
	}
	p.checkModel(model.Statements)
	if p.err != nil {
		return nil, p.err
	}
	return model, nil
}

// openings lists the statements that begin with fixed words.
var openings = []struct {
	form  Form
	words string
}{
	{Weight, "weight by"},
	{CensoredAbove, "censored above if"},
	{CensoredBelow, "censored below if"},
	{TruncatedAbove, "truncated above"},
	{TruncatedBelow, "truncated below"},
}

// opening returns the words that begin a statement of this form, if there are any.
func (f Form) opening() string {
	for _, opening := range openings {
		if opening.form == f {
			return opening.words
		}
	}
	return ""
}

func (p *parser) statement() Statement {
	first, second := p.peek(0), p.peek(1)
	switch {
	case first.Class == NameToken && second.Class == NameToken && !p.hasTilde():
		return p.wordedStatement()
	case first.Class == NameToken && second.is("<") && strings.HasPrefix(p.source[second.End:], "-"):
		p.fail(Arrow, Span{second.Start, second.End + 1}, "<-")
	case first.is("loglik") && second.is("="):
		p.next += 2
		return Statement{Form: LogLikelihood, Right: p.value()}
	case first.Class == NameToken && second.is("=") && !p.hasTilde():
		name := p.leaf()
		p.take()
		return Statement{Form: Definition, Left: name, Right: p.value()}
	}
	left := p.value()
	switch {
	case p.at("~"):
		p.take()
		return Statement{Form: Distribution, Left: left, Right: p.family()}
	case p.err != nil || p.peek(0).Class != endClass:
		p.failAfterValue()
		return Statement{}
	}
	return p.bound(left)
}

// hasTilde reports whether there is a ~ in the rest of the statement, on this line.
func (p *parser) hasTilde() bool {
	for ahead := 1; p.peek(ahead).Class != endClass && !p.peek(ahead).startsLine; ahead++ {
		if p.peek(ahead).is("~") {
			return true
		}
	}
	return false
}

// wordedStatement reads a statement that begins with two words.
func (p *parser) wordedStatement() Statement {
	first, second := p.peek(0), p.peek(1)
	var starts []string
	for _, opening := range openings {
		words := strings.Fields(opening.words)
		found := 0
		for found < len(words) && p.peek(found).is(words[found]) {
			found++
		}
		if found == len(words) {
			p.next += found
			return Statement{Form: opening.form, Right: p.value()}
		}
		starts = append(starts, words[0]+" "+words[1])
	}
	span := Span{first.Start, second.End}
	err := p.fail(BadStatement, span, p.text(span))
	if index := slices.Index(starts, Nearest(first.Text+" "+second.Text, starts)); index >= 0 {
		err.Nearest = openings[index].words
	}
	return Statement{}
}

// bound turns s > 0 or 0 < p < 1 into a statement.
func (p *parser) bound(e *Expr) Statement {
	s := Statement{Form: Bound, Range: dist.Range{Min: math.Inf(-1), Max: math.Inf(1)}}
	links := []*Expr{e}
	if e.Kind == Operator && e.Text == "and" {
		links = e.Args
	}
	for _, link := range links {
		if link.Kind != Operator || !slices.Contains([]string{"<", "<=", ">", ">="}, link.Text) {
			p.fail(BadStatement, e.Span, p.text(e.Span))
		} else if !s.narrow(link) {
			p.fail(BadBound, e.Span, p.text(e.Span))
		}
	}
	if s.Range.Min >= s.Range.Max {
		p.fail(EmptyBound, e.Span, p.text(e.Span))
	}
	return s
}

// narrow adds one inequality to a bound. It reports false unless that compares
// the bound's name with a finite number, on a side that is still open.
func (s *Statement) narrow(link *Expr) bool {
	name, limit := link.Args[0], link.Args[1]
	isUpper := link.Text[0] == '<'
	if len(name.Names()) == 0 {
		name, limit, isUpper = limit, name, !isUpper
	}
	if name.Kind != Name && name.Kind != Indexed || len(limit.Names()) > 0 {
		return false
	}
	if s.Left != nil && s.Left.TeX(nil) != name.TeX(nil) {
		return false
	}
	end, belongs := &s.Range.Min, &s.Range.HasMin
	if isUpper {
		end, belongs = &s.Range.Max, &s.Range.HasMax
	}
	value := limit.Eval(Scope{})
	if math.IsNaN(value) || math.IsInf(value, 0) || !math.IsInf(*end, 0) {
		return false
	}
	s.Left, *end, *belongs = name, value, strings.HasSuffix(link.Text, "=")
	return true
}

// checkModel holds the statements against each other.
func (p *parser) checkModel(statements []Statement) {
	seen, defined := map[Form]bool{}, map[string]bool{}
	for _, s := range statements {
		isLikelihood := s.Form == Distribution || s.Form == LogLikelihood
		switch {
		case isLikelihood && (seen[Distribution] || seen[LogLikelihood]):
			p.fail(SecondLikelihood, s.Span, p.text(s.Span))
		case s.Form == Definition && defined[s.Left.Text]:
			p.fail(Repeated, s.Left.Span, s.Left.Text)
		case s.Form == Definition:
			defined[s.Left.Text] = true
		case s.Form != Bound && seen[s.Form]:
			p.fail(Repeated, s.Span, s.Form.opening())
		}
		seen[s.Form] = true
	}
	if seen[Distribution] {
		return
	}
	if !seen[LogLikelihood] {
		p.fail(NoLikelihood, Span{}, "")
	}
	for _, s := range statements {
		if s.Form != Weight && s.Form.opening() != "" {
			p.fail(NeedsDistribution, s.Span, s.Form.opening())
		}
	}
}
