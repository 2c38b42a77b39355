package graph

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// slope returns the derivative of a node in its input i.
func (g *Graph) slope(n *Node, i int) *Node {
	one, in := g.Constant(1), n.In
	switch n.Op {
	case Add:
		return one
	case Sub:
		return g.Constant(float64(1 - 2*i))
	case Mul, Chain:
		return in[1-i]
	case Div:
		if i == 0 {
			return g.reciprocal(in[1])
		}
		return g.Chain(g.Apply(Neg, g.reciprocal(in[1])), n)
	case Pow:
		if i == 0 {
			return g.Chain(in[1], g.Pow(in[0], g.Sub(in[1], one)))
		}
		return g.Chain(n, g.Apply(Log, in[0]))
	case Min, Max:
		first := g.Apply(IsZero, g.Sub(in[0], n))
		if i == 0 {
			return first
		}
		return g.Sub(one, first)
	case If:
		if i == 1 {
			return in[0]
		}
		return g.Sub(one, in[0])
	case Mix:
		ratioA, ratioB := g.mixRatios(n)
		return [...]*Node{g.Sub(ratioA, ratioB), g.Chain(in[0], ratioA), g.Chain(g.Sub(one, in[0]), ratioB)}[i]
	case SoftAbs:
		return g.Chain(in[0], g.reciprocal(n))
	case SoftStep:
		return g.Chain(n, g.Sub(one, n), g.reciprocal(in[1]))
	case Family:
		return g.node(Part, detail{first: i - 1, second: -1}, n)
	}
	first, _ := g.functionSlopes(n)
	return first
}

// bend returns the second derivative of a node in its inputs i ≤ j.
func (g *Graph) bend(n *Node, i, j int) *Node {
	zero, one, in := g.Constant(0), g.Constant(1), n.In
	switch n.Op {
	case Add, Sub, Min, Max, If:
		return zero
	case Mul, Chain:
		return g.Constant(float64(j - i))
	case Div:
		inverse := g.reciprocal(in[1])
		square := g.Chain(inverse, inverse)
		return [...]*Node{zero, g.Apply(Neg, square), g.Chain(g.Constant(2), square, n)}[i+j]
	case Pow:
		if i+j == 0 {
			return g.Chain(in[1], g.Sub(in[1], one), g.Pow(in[0], g.Sub(in[1], g.Constant(2))))
		}
		logBase := g.Apply(Log, in[0])
		if i+j == 1 {
			return g.Chain(g.Pow(in[0], g.Sub(in[1], one)), g.Add(one, g.Chain(in[1], logBase)))
		}
		return g.Chain(n, logBase, logBase)
	case Mix:
		return g.mixBend(n, i, j)
	case SoftAbs:
		inverse := g.reciprocal(n)
		share := g.Chain(in[1], inverse)
		return g.Chain(share, share, inverse)
	case SoftStep:
		return g.Chain(g.slope(n, 0), g.Sub(one, g.Add(n, n)), g.reciprocal(in[1]))
	case Family:
		return g.node(Part, detail{first: i - 1, second: j - 1}, n)
	}
	_, second := g.functionSlopes(n)
	return second
}

func (g *Graph) reciprocal(u *Node) *Node { return g.node(Div, detail{}, g.Constant(1), u) }

// mixRatios returns each part's density over that of the mixture.
func (g *Graph) mixRatios(n *Node) (a, b *Node) {
	return g.Apply(Exp, g.Sub(n.In[1], n)), g.Apply(Exp, g.Sub(n.In[2], n))
}

func (g *Graph) mixBend(n *Node, i, j int) *Node {
	var size *Node
	switch {
	case j == 0:
		size = g.Chain(g.slope(n, 0), g.slope(n, 0))
	case i == 0:
		size = g.Chain(g.mixRatios(n))
	default:
		size = g.Chain(g.slope(n, 1), g.slope(n, 2))
	}
	if j == 0 || i < 2 && j == 2 {
		return g.Apply(Neg, size)
	}
	return size
}

// functionSlopes returns the first and second derivatives of a function f of one input u.
func (g *Graph) functionSlopes(f *Node) (first, second *Node) {
	u, one := f.In[0], g.Constant(1)
	minus := func(factors ...*Node) *Node { return g.Apply(Neg, g.Chain(factors...)) }
	switch f.Op {
	case Neg:
		return g.Constant(-1), g.Constant(0)
	case Exp:
		return f, f
	case OneMinusExp:
		first = minus(g.Apply(Exp, u))
		return first, first
	case Log:
		first = g.reciprocal(u)
		return first, minus(first, first)
	case Log1p:
		first = g.reciprocal(g.Add(one, u))
		return first, minus(first, first)
	case Log1mExp:
		first = g.reciprocal(g.Apply(OneMinusExp, minus(u)))
		return first, g.Chain(first, g.Sub(one, first))
	case Sqrt:
		first = g.node(Div, detail{}, g.Constant(0.5), f)
		return first, g.Chain(g.Constant(-2), first, first, first)
	case Abs:
		return g.Sub(g.Apply(IsPositive, u), g.Apply(IsPositive, minus(u))), g.Constant(0)
	case Sin:
		return g.Apply(Cos, u), minus(f)
	case Cos:
		return minus(g.Apply(Sin, u)), minus(f)
	case Tan:
		first = g.Add(one, g.Chain(f, f))
		return first, g.Chain(g.Constant(2), f, first)
	case Atan:
		first = g.reciprocal(g.Add(one, g.Chain(u, u)))
		return first, g.Chain(g.Constant(-2), u, first, first)
	case LogGamma:
		return g.Apply(Digamma, u), g.Apply(Trigamma, u)
	case InvLogit:
		rest := g.Sub(one, f)
		first = g.Chain(f, rest)
		return first, g.Chain(first, g.Sub(rest, f))
	case LogInvLogit:
		first = g.Apply(InvLogit, minus(u))
		return first, minus(first, g.Apply(InvLogit, u))
	case Logit:
		first = g.reciprocal(g.Chain(u, g.Sub(one, u)))
		return first, g.Chain(g.Sub(g.Add(u, u), one), first, first)
	case NormalCDF:
		first = g.Apply(Exp, g.Sub(g.Chain(g.Constant(-0.5), u, u), g.Constant(special.LogSqrt2Pi)))
		return first, minus(u, first)
	case LogNormalCDF:
		first = g.Apply(Mills, u)
		return first, minus(first, g.Add(u, first))
	}
	// The rest arise only inside derivatives, which are not differentiated again.
	return g.Constant(math.NaN()), g.Constant(math.NaN())
}
