package syntax

import "slices"

// parser reads tokens by recursive descent. It keeps the first mistake, and from
// then on sees only the end of the text, so that every rule returns at once.
type parser struct {
	source string
	tokens []Token // without comments; the last one marks the end
	next   int
	depth  int
	chains int // how many chains of comparisons have been read
	err    *Error
}

// endClass marks the end of a statement: a line break, a semicolon or the end of the text.
const endClass Class = -1

func newParser(source string) *parser {
	p := &parser{source: source}
	if limit := allowedLength(source); limit < len(source) {
		p.fail(TooLong, Span{limit, limit}, "")
	} else {
		p.tokens = separate(scan(source))
	}
	p.tokens = append(p.tokens, Token{Class: endClass, Span: Span{len(source), len(source)}})
	return p
}

// separate drops comments and marks the ends of statements. A line goes on
// inside brackets and after an operator.
func separate(tokens []Token) []Token {
	var code []Token
	open := 0
	for _, token := range tokens {
		if token.Class == CommentToken {
			continue
		}
		if token.startsLine && open <= 0 && len(code) > 0 && endsValue(code[len(code)-1]) {
			end := code[len(code)-1].End
			code = append(code, Token{Class: endClass, Span: Span{end, end}})
		}
		switch {
		case token.is(";"):
			token.Class = endClass
		case token.is("(") || token.is("["):
			open++
		case token.is(")") || token.is("]"):
			open--
		}
		code = append(code, token)
	}
	return code
}

func endsValue(t Token) bool {
	return t.Class != SignToken && t.Class != KeywordToken || t.is(")") || t.is("]")
}

// peek returns the token that comes ahead places after the next one.
func (p *parser) peek(ahead int) *Token {
	last := len(p.tokens) - 1
	if p.err != nil {
		return &p.tokens[last]
	}
	return &p.tokens[min(p.next+ahead, last)]
}

func (p *parser) take() *Token {
	token := p.peek(0)
	p.next = min(p.next+1, len(p.tokens)-1)
	return token
}

// at reports whether the next token is one of the given signs or words.
func (p *parser) at(texts ...string) bool { return slices.ContainsFunc(texts, p.peek(0).is) }

func (p *parser) atEnd() bool { return p.peek(0) == &p.tokens[len(p.tokens)-1] }

func (p *parser) text(s Span) string { return p.source[s.Start:s.End] }

// details is a mistake that has been recorded, so that the caller need not handle it.
type details Error

// fail records a mistake unless there is one already. The caller may add details to the result.
func (p *parser) fail(reason Reason, at Span, name string) *details {
	err := &Error{Reason: reason, Source: p.source, Span: at, Name: name}
	if p.err == nil {
		p.err = err
	}
	return (*details)(err)
}

// failAtNext records that the next token cannot stand where it does.
func (p *parser) failAtNext() {
	token := p.peek(0)
	switch {
	case token.Class == InvalidToken && closingQuotes[[]rune(token.Text)[0]] != 0:
		p.fail(Unclosed, token.Span, token.Text)
	case token.Class == InvalidToken:
		p.fail(BadCharacter, token.Span, token.Text)
	case token.Class == endClass && p.next > 0:
		last := p.tokens[p.next-1].Span
		p.fail(MissingValue, last, p.text(last))
	case token.Class == endClass:
		p.fail(BadStatement, token.Span, "")
	default:
		p.fail(Unexpected, token.Span, p.text(token.Span))
	}
}

// failAfterValue is failAtNext where a whole value has just been read.
func (p *parser) failAfterValue() {
	token := p.peek(0)
	if token.Class == NameToken || token.Class == NumberToken || token.is("(") {
		p.fail(MissingOperator, token.Span, p.text(token.Span))
	}
	p.failAtNext()
}

// closeBracket reads the partner of the opening bracket, and returns where it ends.
func (p *parser) closeBracket(opening *Token, closing string) int {
	token := p.peek(0)
	switch {
	case token.is(closing):
		return p.take().End
	case token.Class == endClass || token.startsLine:
		p.fail(Unclosed, opening.Span, opening.Text)
	default:
		p.failAfterValue()
	}
	return token.End
}

// nested applies a rule one level deeper.
func (p *parser) nested(rule func() *Expr) *Expr {
	p.depth++
	if p.depth > MaxDepth {
		p.fail(TooDeep, p.tokens[p.next-1].Span, "")
	}
	e := rule()
	p.depth--
	return e
}
