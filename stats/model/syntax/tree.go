// Package syntax reads the model language:
//
//	killed ~ binomial(exposed, invlogit(a + b*dose))
//	ld50 = -a/b
//
// It turns text into a tree, marks tokens for colouring, writes TeX, and evaluates
// lone expressions. It knows nothing of the data, so it does not say which names
// are columns and which are parameters.
package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// The limits of the language.
const (
	MaxLength = 10_000 // characters
	MaxDepth  = 100    // brackets, calls, signs and powers inside one another
)

// Span is a part of the source, source[Start:End].
type Span struct{ Start, End int }

// Locate returns the line and the character in that line where the span starts, both from 1.
func (s Span) Locate(source string) (line, column int) {
	before := source[:s.Start]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[lineStart:]) + 1
}

// Kind says what an [Expr] is.
type Kind int

// The kinds of expression.
const (
	// Number has a Value. Text is as written, which may be "pi".
	Number Kind = iota
	// Label is "treated", with Text unquoted. It stands only on one side of a comparison, or as an index.
	Label
	// Name is a column, a parameter or a definition, with Text unquoted.
	Name
	// Indexed is Text[Args[0]]. The index is a Name, a Label or a Number.
	Indexed
	// Operator has one of + - * / ^ = != < <= > >= and or as its Text, with two Args, or
	// - or not with one. A chain such as 0 < a < 2 is given as 0 < a and a < 2.
	Operator
	// Call is the function Text of its Args. Only min and max (two or more) and if (three) have more than one.
	Call
	// Family is the [dist.Family] called Text, with all its Args in order. It stands
	// only to the right of ~, or in a Mixture.
	Family
	// Mixture has three Args: the weight of the first part, and two parts, each a Family or a Mixture.
	Mixture
)

// Expr is a node of the syntax tree. Brackets leave no node, but widen the Span.
type Expr struct {
	Span
	Kind  Kind
	Text  string
	Value float64
	Args  []*Expr
}

// Names returns the nodes of kind Name and Indexed in e, from left to right. It does not look inside an index.
func (e *Expr) Names() []*Expr { return e.appendNames(nil) }

func (e *Expr) appendNames(names []*Expr) []*Expr {
	if e.Kind == Name || e.Kind == Indexed {
		return append(names, e)
	}
	for _, arg := range e.Args {
		names = arg.appendNames(names)
	}
	return names
}

// Form says what a [Statement] is.
type Form int

// The forms of statement.
const (
	Distribution   Form = iota // Left ~ Right, which is a Family or a Mixture
	LogLikelihood              // loglik = Right
	Definition                 // Left = Right, where Left is a Name
	Bound                      // Left, a Name or Indexed, lies in Range
	Weight                     // weight by Right
	CensoredAbove              // censored above if Right
	CensoredBelow              // censored below if Right
	TruncatedAbove             // truncated above Right
	TruncatedBelow             // truncated below Right
)

// Statement is one line of a model.
type Statement struct {
	Span
	Form        Form
	Left, Right *Expr
	Range       dist.Range
}

// Model is a parsed model. Exactly one statement is a Distribution or a LogLikelihood,
// and only a Distribution is censored or truncated. Only Definition and Bound may
// come more than once, and no name is defined twice.
type Model struct {
	Source     string
	Statements []Statement
}
