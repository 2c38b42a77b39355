package model

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/graph"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

// tree is the right side of ~: a family, or a mixture of two trees.
type tree struct {
	source *syntax.Expr
	family dist.Family
	args   []*graph.Node // for a mixture, the weight of its first part
	parts  []*tree       // nil for a family
}

// arguments describes args.
func (t *tree) arguments() []dist.Argument {
	if t.parts != nil {
		return []dist.Argument{{Name: "w", Range: dist.Range{Max: 1, HasMin: true, HasMax: true}}}
	}
	return t.family.Arguments()
}

// all lists the tree and those under it, each before its parts.
func (t *tree) all() []*tree {
	all := []*tree{t}
	for _, part := range t.parts {
		all = append(all, part.all()...)
	}
	return all
}

// leaves lists the families.
func (t *tree) leaves() []*tree {
	return slices.DeleteFunc(t.all(), func(t *tree) bool { return t.parts != nil })
}

// law is each row's distribution, as nodes.
type law struct {
	*tree
	low, high *graph.Node // the truncation; nil where there is none
	families  []*tree
	// program computes the ends, and then the share and the arguments of each family.
	program *graph.Program
	rows    int
	varies  bool // between rows
}

func (l *law) truncated() bool { return l.low != nil || l.high != nil }

func (b *builder) law() *law {
	l := &law{tree: b.tree(b.single[syntax.Distribution].Right), rows: b.Rows}
	l.families = l.leaves()
	outputs := []*graph.Node{b.Constant(math.Inf(-1)), b.Constant(math.Inf(1))}
	if s := b.single[syntax.TruncatedBelow]; s != nil {
		l.low = b.known(s.Right)
		outputs[0] = l.low
	}
	if s := b.single[syntax.TruncatedAbove]; s != nil {
		l.high = b.known(s.Right)
		outputs[1] = l.high
	}
	outputs = b.appendParts(outputs, l.tree, b.Constant(1))
	l.program = b.Compile(outputs...)
	l.varies = slices.ContainsFunc(outputs, func(n *graph.Node) bool { return n.Varies })
	return l
}

func (b *builder) tree(e *syntax.Expr) *tree {
	t := &tree{source: e}
	if e.Kind == syntax.Mixture {
		t.args = []*graph.Node{b.value(e.Args[0])}
		t.parts = []*tree{b.tree(e.Args[1]), b.tree(e.Args[2])}
		return t
	}
	t.family, _ = dist.Lookup(e.Text)
	for _, arg := range e.Args {
		t.args = append(t.args, b.value(arg))
	}
	return t
}

func (b *builder) appendParts(outputs []*graph.Node, t *tree, share *graph.Node) []*graph.Node {
	if t.parts == nil {
		return append(append(outputs, share), t.args...)
	}
	outputs = b.appendParts(outputs, t.parts[0], b.Mul(share, t.args[0]))
	return b.appendParts(outputs, t.parts[1], b.Mul(share, b.Sub(b.Constant(1), t.args[0])))
}

func (l *law) distributions(theta []float64) []Distribution {
	all := make([]Distribution, l.rows)
	space := make([]Part, l.rows*len(l.families))
	l.program.NewMachine().Blocks(theta, func(first int, outputs [][]float64) {
		for i := range outputs[0] {
			d := Distribution{Low: outputs[0][i], High: outputs[1][i]}
			d.Parts, space = space[:len(l.families):len(l.families)], space[len(l.families):]
			values := outputs[2:]
			for k, leaf := range l.families {
				d.Parts[k] = Part{Share: values[0][i], Family: leaf.family}
				for j := range leaf.args {
					d.Parts[k].Args[j] = values[1+j][i]
				}
				values = values[1+len(leaf.args):]
			}
			all[first+i] = d
		}
	})
	return all
}
