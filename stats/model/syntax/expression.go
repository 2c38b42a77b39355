package syntax

import (
	"math"
	"strconv"
)

// ParseExpr reads a lone expression. A mistake is an [*Error].
func ParseExpr(source string) (*Expr, error) {
	p := newParser(source)
	e := p.value()
	if p.peek(0).Class == endClass {
		p.take()
	}
	if !p.atEnd() {
		p.failAfterValue()
	}
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

var comparisons = []string{"=", "!=", "<", "<=", ">", ">="}

// value reads a whole expression, which must not be a label.
func (p *parser) value() *Expr { return p.numeric(p.disjunction()) }

func (p *parser) numeric(e *Expr) *Expr {
	if e.Kind == Label {
		p.fail(MisplacedLabel, e.Span, e.Text)
	}
	return e
}

func operation(operator string, left, right *Expr) *Expr {
	return &Expr{Span: Span{left.Start, right.End}, Kind: Operator, Text: operator, Args: []*Expr{left, right}}
}

// series reads operands joined by the operators, and groups them from the left.
func (p *parser) series(operand func() *Expr, operators ...string) *Expr {
	e := operand()
	for p.at(operators...) {
		operator := p.take()
		e = operation(operator.Text, p.numeric(e), p.numeric(operand()))
	}
	return e
}

// prefix reads an operator and then its one operand.
func (p *parser) prefix(operand func() *Expr) *Expr {
	operator := p.take()
	e := p.numeric(p.nested(operand))
	if operator.is("+") {
		return e
	}
	return &Expr{Span: Span{operator.Start, e.End}, Kind: Operator, Text: operator.Text, Args: []*Expr{e}}
}

// The rules follow, from the operator that binds least to the one that binds most.

func (p *parser) disjunction() *Expr { return p.series(p.conjunction, "or") }

func (p *parser) conjunction() *Expr { return p.series(p.negation, "and") }

func (p *parser) negation() *Expr {
	if p.at("not") {
		return p.prefix(p.negation)
	}
	return p.comparison()
}

func (p *parser) comparison() *Expr {
	left := p.sum()
	var chain *Expr
	for p.at(comparisons...) {
		operator, chainsBefore := p.take(), p.chains
		right := p.sum()
		link := operation(operator.Text, left, right)
		p.checkLabels(left, right)
		if p.chains > chainsBefore && p.at(comparisons...) {
			// The middle of a chain is in the tree twice, so chains in the middle of chains
			// would double it again and again.
			p.failAtNext()
		}
		if chain != nil {
			link = operation("and", chain, link)
			p.chains++
		}
		chain, left = link, right
	}
	if chain == nil {
		return left
	}
	return chain
}

// checkLabels allows a label to be compared only with a name.
func (p *parser) checkLabels(left, right *Expr) {
	if right.Kind != Name {
		p.numeric(left)
	}
	if left.Kind != Name {
		p.numeric(right)
	}
}

func (p *parser) sum() *Expr { return p.series(p.product, "+", "-") }

func (p *parser) product() *Expr { return p.series(p.signed, "*", "/") }

func (p *parser) signed() *Expr {
	if p.at("-", "+") {
		return p.prefix(p.signed)
	}
	return p.power()
}

func (p *parser) power() *Expr {
	base := p.atom()
	if !p.at("^") {
		return base
	}
	p.take()
	return operation("^", p.numeric(base), p.numeric(p.nested(p.signed)))
}

func (p *parser) atom() *Expr {
	token := p.peek(0)
	switch {
	case token.is("("):
		p.take()
		e := p.nested(p.disjunction)
		e.Span = Span{token.Start, p.closeBracket(token, ")")}
		return e
	case token.Class == NameToken && !token.quoted && p.peek(1).is("("):
		return p.call()
	case token.Class == NameToken && p.peek(1).is("["):
		name := p.leaf()
		bracket := p.take()
		name.Kind, name.Args = Indexed, []*Expr{p.leaf()}
		name.End = p.closeBracket(bracket, "]")
		return name
	}
	return p.leaf()
}

// leaf reads a name, a label or a number.
func (p *parser) leaf() *Expr {
	token := p.peek(0)
	e := &Expr{Span: token.Span, Text: token.Text}
	switch {
	case token.Class == NameToken && token.Text != "":
		e.Kind = Name
	case token.Class == LabelToken:
		e.Kind = Label
	case token.is("pi"):
		e.Value = math.Pi
	case token.Class == NumberToken:
		value, err := strconv.ParseFloat(token.Text, 64)
		if err != nil {
			p.fail(BadNumber, token.Span, token.Text)
		}
		e.Value = value
	default:
		p.failAtNext()
	}
	p.take()
	return e
}
