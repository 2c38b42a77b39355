package model

import (
	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/graph"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

// bind finds the parameters of a text, and checks it and the data against each other.
func bind(t *text, d *data) (*bound, error) {
	b := t.newBuilder(d)
	for _, s := range t.Statements {
		if s.Form == syntax.Definition && d.column(s.Left.Text) != nil {
			b.fail(syntax.Error{Reason: DefinesColumn, Span: s.Left.Span, Name: s.Left.Text})
		}
	}
	b.readResponse()
	b.readWeights()
	b.readCensoring()
	if b.err != nil {
		return nil, b.err
	}
	term, l := b.term()
	b.checkSingles()
	b.applyBounds()
	if l != nil && b.err == nil {
		b.applyRanges(l)
		b.checkRows(l)
	}
	if b.err != nil {
		return nil, b.err
	}
	if d.totalWeight() == 0 {
		return nil, &stats.TooFewError{Have: 0, Need: 1}
	}
	if !finite(d.totalWeight()) {
		return nil, stats.ErrNotFinite
	}
	t.complete = true
	if err := t.findDerived(d); err != nil {
		return nil, err
	}
	return b.newBound(term, l), nil
}

func (b *builder) failRow(row int, problem Problem, name string, value float64) {
	if b.err == nil {
		b.err = &RowError{Row: row, Problem: problem, Name: name, Value: value}
	}
}

// readResponse takes the second of two labels as the success of a Bernoulli trial.
func (b *builder) readResponse() {
	s := b.single[syntax.Distribution]
	if s == nil {
		return
	}
	if labels := b.labelColumn(s.Left); labels != nil && len(labels.Levels) == 2 && s.Right.Text == "bernoulli" {
		b.data.response = labels.Values
		return
	}
	b.data.response = b.finiteColumn(s.Left)
}

func (b *builder) readWeights() {
	s := b.single[syntax.Weight]
	if s == nil {
		return
	}
	b.data.weights = b.finiteColumn(s.Right)
	for row, weight := range b.data.weights {
		if weight < 0 {
			b.failRow(row, BadWeight, b.quote(s.Right), weight)
		}
	}
}

func (b *builder) readCensoring() {
	d := b.data
	read := func(s *syntax.Statement, event dist.Event) {
		if s == nil {
			return
		}
		for row, holds := range b.finiteColumn(s.Right) {
			if holds == 0 {
				continue
			}
			if d.events == nil {
				d.events = make([]dist.Event, d.rows)
			}
			if d.events[row] != dist.Exactly {
				b.failRow(row, CensoredBoth, b.quote(s.Right), d.response[row])
			}
			d.events[row] = event
		}
	}
	read(b.single[syntax.CensoredAbove], dist.AtLeast)
	read(b.single[syntax.CensoredBelow], dist.AtMost)
}

// applyRanges gives an argument's range to a parameter that stands for it, and holds data to that range.
func (b *builder) applyRanges(l *law) {
	for _, t := range l.all() {
		for k, argument := range t.arguments() {
			if !b.fitsRange(t.args[k], argument) {
				at := t.source.Args[k].Span
				b.fail(syntax.Error{Reason: OutsideRange, Span: at, Name: argument.Name, Callee: t.source.Text})
			}
		}
	}
}

func (b *builder) fitsRange(n *graph.Node, argument dist.Argument) bool {
	r := argument.Range
	switch n.Op {
	case graph.Constant:
		return r.Contains(n.At(0))
	case graph.Column:
		for row, x := range n.Data {
			if !r.Contains(x) && b.data.weight(row) > 0 {
				b.failRow(row, BadArgument, argument.Name, x)
			}
		}
	case graph.Parameter:
		for j := range b.parameters {
			p := &b.parameters[j]
			if n.Parameters.Bit(j) == 0 {
				continue
			}
			if !narrow(p, r) {
				return false
			}
			p.OpenBelow = p.OpenBelow || p.Lower == r.Min && !r.HasMin && finite(r.Min)
		}
	}
	return true
}

// checkRows refuses a value that no parameters could give.
func (b *builder) checkRows(l *law) {
	d := b.data
	y := b.Column(d.response)
	possible := b.canProduce(l.families[0], y)
	for _, leaf := range l.families[1:] {
		possible = b.Extreme(graph.Max, possible, b.canProduce(leaf, y))
	}
	for row, x := range d.response {
		switch {
		case d.weight(row) == 0:
		case d.event(row) == dist.Exactly && possible.At(row) == 0:
			b.failRow(row, Impossible, l.source.Text, x)
		case l.low != nil && !(x >= l.low.At(row)), l.high != nil && !(x <= l.high.At(row)):
			b.failRow(row, Truncated, l.source.Text, x)
		}
	}
}

// findDerived lists the definitions that use no column, and checks the others.
func (t *text) findDerived(d *data) error {
	b := t.newBuilder(d.subset([]int{0}, nil))
	for _, s := range t.Statements {
		if s.Form != syntax.Definition {
			continue
		}
		n := b.name(s.Left)
		if n.Varies || b.err != nil {
			continue
		}
		sum := b.Sum(n, len(t.parameters))
		newObjective := func() peak.Objective { return &objective{exact: sum} }
		t.derived = append(t.derived, peak.Derived{Name: s.Left.Text, New: newObjective})
	}
	return b.err
}
