package syntax

import (
	"math"
	"strconv"
	"strings"
)

// Style may wrap the TeX of a name, for example to colour data and parameters apart. A nil Style changes nothing.
type Style func(name, tex string) string

// TeX returns one line of TeX for each statement. It needs only the base and AMS
// packages, and no name or label can act as a command.
func (m *Model) TeX(style Style) []string {
	lines := make([]string, len(m.Statements))
	for i, s := range m.Statements {
		switch s.Form {
		case Distribution:
			lines[i] = s.Left.operandTeX(sumLevel, style) + ` \sim ` + s.Right.TeX(style)
		case LogLikelihood:
			lines[i] = `\log L = \sum ` + s.Right.operandTeX(productLevel, style)
		case Definition:
			lines[i] = s.Left.TeX(style) + " = " + s.Right.operandTeX(sumLevel, style)
		case Bound:
			lines[i] = s.boundTeX(style)
		default:
			lines[i] = `\text{` + s.Form.opening() + ` }` + s.Right.TeX(style)
		}
	}
	return lines
}

func (s Statement) boundTeX(style Style) string {
	sign := func(operator string, inclusive bool) string {
		if inclusive {
			operator += "="
		}
		return operatorTeX[operator]
	}
	number := func(x float64) string { return numberTeX(strconv.FormatFloat(x, 'g', 7, 64)) }
	r, tex := s.Range, s.Left.TeX(style)
	if math.IsInf(r.Max, 1) {
		return tex + sign(">", r.HasMin) + number(r.Min)
	}
	if !math.IsInf(r.Min, -1) {
		tex = number(r.Min) + sign("<", r.HasMin) + tex
	}
	return tex + sign("<", r.HasMax) + number(r.Max)
}

// How tightly the typeset form of an expression holds together.
const (
	orLevel = iota
	andLevel
	notLevel
	comparisonLevel
	sumLevel
	productLevel
	powerLevel
	atomLevel
)

var operatorTeX = map[string]string{
	"or": `\text{ or }`, "and": `\text{ and }`, "+": " + ", "-": " - ", "*": ` \cdot `,
	"=": " = ", "!=": ` \ne `, "<": " < ", "<=": ` \le `, ">": " > ", ">=": ` \ge `,
}

func (e *Expr) level() int {
	switch {
	case e.Kind == Number && strings.ContainsAny(e.Text, "eE"):
		return productLevel
	case e.Kind == Call && e.Text == "if":
		return orLevel
	case e.Kind != Operator:
		return atomLevel
	}
	switch e.Text {
	case "or":
		return orLevel
	case "and":
		return andLevel
	case "not":
		return notLevel
	case "+", "-":
		return sumLevel
	case "*":
		return productLevel
	case "/", "^":
		return powerLevel
	}
	return comparisonLevel
}

func bracket(tex string) string { return `\left(` + tex + `\right)` }

// operandTeX adds brackets if e holds together less tightly than level.
func (e *Expr) operandTeX(level int, style Style) string {
	if e.level() < level {
		return bracket(e.TeX(style))
	}
	return e.TeX(style)
}

// TeX returns the expression as TeX, like [Model.TeX].
func (e *Expr) TeX(style Style) string {
	switch e.Kind {
	case Number:
		return numberTeX(e.Text)
	case Label:
		return textTeX("“" + e.Text + "”")
	case Name:
		if style == nil {
			return nameTeX(e.Text)
		}
		return style(e.Text, nameTeX(e.Text))
	case Indexed:
		name := Expr{Kind: Name, Text: e.Text}
		return "{" + name.TeX(style) + "}_{" + e.Args[0].TeX(style) + "}"
	case Operator:
		return e.operationTeX(style)
	}
	return e.callTeX(style)
}

func (e *Expr) operationTeX(style Style) string {
	level := e.level()
	switch {
	case e.Text == "not":
		return `\text{not }` + e.Args[0].operandTeX(atomLevel, style)
	case len(e.Args) == 1:
		return "-" + e.Args[0].operandTeX(productLevel, style)
	case e.Text == "/":
		return `\frac{` + e.Args[0].TeX(style) + "}{" + e.Args[1].TeX(style) + "}"
	case e.Text == "^":
		return "{" + e.Args[0].operandTeX(atomLevel, style) + "}^{" + e.Args[1].TeX(style) + "}"
	}
	leftLevel := level
	if level == comparisonLevel {
		leftLevel++ // (a < b) < c is no chain
	}
	return e.Args[0].operandTeX(leftLevel, style) + operatorTeX[e.Text] + e.Args[1].operandTeX(level+1, style)
}

var functionTeX = map[string]string{
	"exp": `\exp`, "log": `\log`, "log10": `\log_{10}`, "sin": `\sin`, "cos": `\cos`, "tan": `\tan`,
	"atan": `\arctan`, "lgamma": `\log\Gamma`, "normal_cdf": `\Phi`, "min": `\min`, "max": `\max`,
	"invlogit": `\operatorname{logit}^{-1}`,
}

func (e *Expr) callTeX(style Style) string {
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = arg.TeX(style)
	}
	switch e.Text {
	case "sqrt":
		return `\sqrt{` + args[0] + "}"
	case "abs":
		return `\left|` + args[0] + `\right|`
	case "if":
		return `\begin{cases}` + args[1] + ` & \text{if }` + args[0] + ` \\ ` +
			args[2] + ` & \text{otherwise}\end{cases}`
	}
	name, found := functionTeX[e.Text]
	if !found {
		name = `\operatorname{` + e.Text + "}"
	}
	return name + bracket(strings.Join(args, `,\ `))
}

func numberTeX(text string) string {
	if text == "pi" {
		return `\pi`
	}
	mantissa, exponent, found := strings.Cut(strings.ToLower(text), "e")
	if !found {
		return text
	}
	if power, err := strconv.Atoi(exponent); err == nil {
		exponent = strconv.Itoa(power)
	}
	return mantissa + ` \times 10^{` + exponent + "}"
}
