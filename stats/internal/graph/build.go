package graph

import "math"

// Add returns a + b.
func (g *Graph) Add(a, b *Node) *Node {
	switch {
	case a.is(0):
		return b
	case b.is(0):
		return a
	case b.is(1):
		a, b = b, a // so that 1 + u has one form
	}
	return g.node(Add, detail{}, a, b)
}

// Sub returns a − b. One minus a probability keeps its digits.
func (g *Graph) Sub(a, b *Node) *Node {
	switch {
	case b.is(0):
		return a
	case a.is(0):
		return g.Apply(Neg, b)
	case a.is(1) && (b.Op == InvLogit || b.Op == NormalCDF):
		return g.Apply(b.Op, g.Apply(Neg, b.In[0]))
	case a.is(1) && b.Op == Exp:
		return g.Apply(OneMinusExp, b.In[0])
	case a.is(1) && b.Op == OneMinusExp:
		return g.Apply(Exp, b.In[0])
	}
	return g.node(Sub, detail{}, a, b)
}

// Mul returns a·b.
func (g *Graph) Mul(a, b *Node) *Node { return g.product(Mul, a, b) }

// Chain returns the product of the factors, which is 0 wherever one of them is.
func (g *Graph) Chain(factors ...*Node) *Node {
	product := factors[0]
	for _, factor := range factors[1:] {
		if product.is(0) || factor.is(0) {
			return g.Constant(0)
		}
		product = g.product(Chain, product, factor)
	}
	return product
}

func (g *Graph) product(op Op, a, b *Node) *Node {
	switch {
	case a.is(1):
		return b
	case b.is(1):
		return a
	case a.is(-1):
		return g.Apply(Neg, b)
	case b.is(-1):
		return g.Apply(Neg, a)
	}
	return g.node(op, detail{}, a, b)
}

// Div returns a/b. It knows the two usual ways to write the inverse logit.
func (g *Graph) Div(a, b *Node) *Node {
	if b.is(1) {
		return a
	}
	if b.Op == Add && b.In[0].is(1) && b.In[1].Op == Exp {
		exponent := b.In[1].In[0]
		if a == b.In[1] {
			return g.Apply(InvLogit, exponent)
		}
		return g.Mul(a, g.Apply(InvLogit, g.Apply(Neg, exponent)))
	}
	return g.node(Div, detail{}, a, b)
}

// Pow returns a to the power b.
func (g *Graph) Pow(a, b *Node) *Node {
	switch {
	case b.is(1):
		return a
	case b.is(2):
		return g.Mul(a, a)
	}
	return g.node(Pow, detail{}, a, b)
}

// Apply returns a function of one input.
func (g *Graph) Apply(op Op, u *Node) *Node {
	switch {
	case op == Neg && u.Op == Neg:
		return u.In[0]
	case op == Log && g.accurateLog(u) != nil:
		return g.accurateLog(u)
	case op == Abs && !u.Known():
		g.Rough = true
		if g.Soft {
			return g.node(SoftAbs, detail{}, u, g.knob(u))
		}
	}
	return g.node(op, detail{}, u)
}

// accurateLog returns log u in a form that neither overflows nor loses digits, or nil if it has none.
func (g *Graph) accurateLog(u *Node) *Node {
	switch {
	case u.Op == Exp:
		return u.In[0]
	case u.Op == InvLogit:
		return g.Apply(LogInvLogit, u.In[0])
	case u.Op == NormalCDF:
		return g.Apply(LogNormalCDF, u.In[0])
	case u.Op == OneMinusExp:
		return g.Apply(Log1mExp, u.In[0])
	case u.Op == Add && u.In[0].is(1) && u.In[1].Op == Exp:
		return g.Apply(Neg, g.Apply(LogInvLogit, g.Apply(Neg, u.In[1].In[0])))
	case u.Op == Add && u.In[0].is(1):
		return g.Apply(Log1p, u.In[1])
	}
	return nil
}

// Extreme returns the Min or the Max of a and b.
func (g *Graph) Extreme(op Op, a, b *Node) *Node {
	if a.Known() && b.Known() {
		return g.node(op, detail{}, a, b)
	}
	g.Rough = true
	if !g.Soft {
		return g.node(op, detail{}, a, b)
	}
	gap := g.Apply(Abs, g.Sub(a, b))
	if op == Min {
		gap = g.Apply(Neg, gap)
	}
	return g.Mul(g.Constant(0.5), g.Add(g.Add(a, b), gap))
}

// Compare returns the condition that a − b IsPositive, IsNotNegative or IsZero.
func (g *Graph) Compare(op Op, a, b *Node) *Node {
	gap := g.Sub(a, b)
	g.Rough = g.Rough || !gap.Known()
	if g.Soft && !gap.Known() && op != IsZero {
		return asTruth(g.node(SoftStep, detail{}, gap, g.knob(gap)))
	}
	return asTruth(g.Apply(op, gap))
}

func asTruth(n *Node) *Node {
	n.truth = true
	return n
}

// Not returns the condition that u is 0.
func (g *Graph) Not(u *Node) *Node {
	if u.truth {
		return asTruth(g.Sub(g.Constant(1), u))
	}
	return g.Compare(IsZero, u, g.Constant(0))
}

// Truth returns the condition that u is not 0.
func (g *Graph) Truth(u *Node) *Node {
	if u.truth {
		return u
	}
	return g.Not(g.Not(u))
}

// And returns the condition that neither a nor b is 0.
func (g *Graph) And(a, b *Node) *Node { return asTruth(g.Chain(g.Truth(a), g.Truth(b))) }

// If returns a where the condition is not 0, and b where it is.
func (g *Graph) If(condition, a, b *Node) *Node {
	condition = g.Truth(condition)
	if g.Soft && !condition.Known() {
		return g.Add(g.Chain(condition, a), g.Chain(g.Not(condition), b))
	}
	return g.Select(condition, a, b)
}

// Select is If for a condition that is 0 or 1. It is never softened.
func (g *Graph) Select(condition, a, b *Node) *Node {
	switch {
	case condition.is(1):
		return a
	case condition.is(0):
		return b
	}
	return g.node(If, detail{}, condition, a, b)
}

// Mix returns log(w·eᵃ + (1 − w)·eᵇ).
func (g *Graph) Mix(w, a, b *Node) *Node { return g.node(Mix, detail{}, w, a, b) }

// Partial is the derivative of a node in one Parameter node.
type Partial struct{ In, Slope *Node }

// Gradient returns the derivatives of a node, in the order in which the parameters' nodes were made.
func (g *Graph) Gradient(n *Node) []Partial {
	if gradient, found := g.gradients[n]; found {
		return gradient
	}
	var gradient []Partial
	if n.Op == Parameter {
		gradient = []Partial{{n, g.Constant(1)}}
	}
	for _, i := range n.live() {
		gradient = g.addScaled(gradient, g.Gradient(n.In[i]), g.slope(n, i))
	}
	g.gradients[n] = gradient
	return gradient
}

// addScaled returns a + factor·b.
func (g *Graph) addScaled(a, b []Partial, factor *Node) []Partial {
	sum := make([]Partial, 0, len(a)+len(b))
	for _, partial := range b {
		for len(a) > 0 && a[0].In.id < partial.In.id {
			sum, a = append(sum, a[0]), a[1:]
		}
		slope := g.Chain(factor, partial.Slope)
		if len(a) > 0 && a[0].In == partial.In {
			slope, a = g.Add(a[0].Slope, slope), a[1:]
		}
		sum = append(sum, Partial{partial.In, slope})
	}
	return append(sum, a...)
}

// live lists the inputs through which the parameters have a slope.
func (n *Node) live() []int {
	if n.Op >= IsPositive {
		return nil
	}
	var inputs []int
	for i, input := range n.In {
		if input.Parameters.Sign() != 0 && (n.Op != If || i > 0) {
			inputs = append(inputs, i)
		}
	}
	return inputs
}

// ValueAt returns a node's value in one row. It is slow, but needs no program.
func (n *Node) ValueAt(theta []float64, row int) float64 {
	return n.valueAt(theta, row, map[*Node]float64{})
}

func (n *Node) valueAt(theta []float64, row int, seen map[*Node]float64) float64 {
	switch {
	case n.Known():
		return n.At(row)
	case n.Op == Parameter:
		return theta[n.Index[min(row, len(n.Index)-1)]]
	case n.Op == Knob || n.Op == Part:
		return math.NaN()
	}
	if value, found := seen[n]; found {
		return value
	}
	var values [5]float64
	var inputs [4][]float64
	for k, input := range n.In {
		values[k] = input.valueAt(theta, row, seen)
		inputs[k] = values[k : k+1]
	}
	compute(n, values[4:], inputs[:len(n.In)], nil)
	seen[n] = values[4]
	return values[4]
}
