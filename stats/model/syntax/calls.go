package syntax

import "slices"

// call reads a function with its arguments.
func (p *parser) call() *Expr {
	name := p.take()
	switch {
	case isFamily(name.Text):
		p.fail(MisplacedFamily, name.Span, name.Text)
	case !isFunction(name.Text):
		p.fail(UnknownFunction, name.Span, name.Text).Nearest = nearestFunction(name.Text)
	}
	e := &Expr{Span: name.Span, Kind: Call, Text: name.Text}
	e.End = p.list(func() { e.Args = append(e.Args, p.nested(p.value)) })
	want := len(Arguments(name.Text))
	takesMore := name.is("min") || name.is("max")
	if len(e.Args) < want || len(e.Args) > want && !takesMore {
		p.failArguments(ArgumentCount, e.Span, name.Text, name.Text)
	}
	return e
}

// list reads items between round brackets, and returns where the closing bracket ends.
func (p *parser) list(item func()) int {
	opening := p.take()
	if !p.at(")") {
		item()
	}
	for p.at(",") {
		p.take()
		item()
	}
	return p.closeBracket(opening, ")")
}

func (p *parser) failArguments(reason Reason, at Span, name, callee string) *details {
	err := p.fail(reason, at, name)
	err.Callee, err.Expected = callee, Arguments(callee)
	return err
}

// family reads a family with its arguments. As in R, the named arguments take
// their places first, and the others fill the rest in order.
func (p *parser) family() *Expr {
	name := p.peek(0)
	e := &Expr{Span: name.Span, Kind: Family, Text: name.Text}
	if !p.atFamily() {
		p.failFamily()
		return e
	}
	p.take()
	if name.is("mixture") {
		e.Kind = Mixture
	}
	e.Args = make([]*Expr, len(Arguments(name.Text)))
	var unnamed []*Expr
	e.End = p.list(func() {
		if p.peek(0).Class == NameToken && p.peek(1).is("=") {
			p.namedArgument(e)
			return
		}
		unnamed = append(unnamed, p.argument(e, freePlace(e.Args, len(unnamed))))
	})
	for _, arg := range unnamed {
		place := slices.Index(e.Args, nil)
		if place < 0 {
			p.failArguments(ArgumentCount, e.Span, name.Text, name.Text)
			break
		}
		e.Args[place] = arg
	}
	if slices.Contains(e.Args, nil) {
		p.failArguments(ArgumentCount, e.Span, name.Text, name.Text)
	} else if e.Kind == Mixture {
		p.checkMixture(e)
	}
	return e
}

// freePlace returns the place of the argument that is not yet given, after skipping some. It is −1 if there is none.
func freePlace(args []*Expr, skip int) int {
	for place, arg := range args {
		if arg == nil {
			if skip == 0 {
				return place
			}
			skip--
		}
	}
	return -1
}

func (p *parser) atFamily() bool {
	name := p.peek(0)
	return name.Class == NameToken && !name.quoted && isFamily(name.Text) && p.peek(1).is("(")
}

// failFamily says why the next tokens are no family.
func (p *parser) failFamily() {
	name := p.peek(0)
	nearest := nearestFamily(name.Text)
	switch {
	case name.Class == endClass || name.Class == InvalidToken:
		p.failAtNext()
	case name.Class == NameToken && !name.quoted && isFamily(name.Text):
		p.failArguments(ArgumentCount, name.Span, name.Text, name.Text)
	case name.Class == NameToken && p.peek(1).is("(") && (!isFunction(name.Text) || nearest != ""):
		err := p.fail(UnknownFamily, name.Span, name.Text)
		err.Nearest, err.Expected = nearest, Families()
	default:
		p.fail(MissingFamily, name.Span, p.text(name.Span))
	}
}

func (p *parser) namedArgument(e *Expr) {
	name := p.take()
	names := Arguments(e.Text)
	place := slices.Index(names, name.Text)
	switch {
	case place < 0:
		p.failArguments(UnknownArgument, name.Span, name.Text, e.Text).Nearest = Nearest(name.Text, names)
	case e.Args[place] != nil:
		p.failArguments(RepeatedArgument, name.Span, name.Text, e.Text)
	default:
		p.take()
		e.Args[place] = p.argument(e, place)
	}
}

// argument reads the argument of e that is expected at the given place.
func (p *parser) argument(e *Expr, place int) *Expr {
	isCall := p.peek(0).Class == NameToken && p.peek(1).is("(")
	if e.Kind == Mixture && (p.atFamily() || place > 0 && isCall) {
		return p.nested(p.family)
	}
	return p.nested(p.value)
}

func (p *parser) checkMixture(e *Expr) {
	for place, arg := range e.Args {
		isPart := arg.Kind == Family || arg.Kind == Mixture
		if isPart != (place > 0) {
			p.failArguments(ArgumentCount, e.Span, e.Text, e.Text)
		}
	}
}
