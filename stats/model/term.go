package model

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/graph"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

// term builds a row's term of log L, without its weight. The law is nil for a loglik.
func (b *builder) term() (*graph.Node, *law) {
	if s := b.single[syntax.LogLikelihood]; s != nil {
		return b.value(s.Right), nil
	}
	l := b.law()
	term := b.observed(l)
	if l.truncated() {
		term = b.Sub(term, b.between(l.tree, l.low, l.high))
	}
	return term, l
}

func (b *builder) weighted(term *graph.Node) *graph.Node {
	if b.data.weights == nil {
		return term
	}
	return b.Chain(b.Column(b.data.weights), term)
}

// observed is the log probability of what was recorded, before truncation.
func (b *builder) observed(l *law) *graph.Node {
	d := b.data
	if l.parts == nil && l.family == dist.Weibull && l.args[1].Op == graph.Exp &&
		l.high == nil && !slices.Contains(d.events, dist.AtMost) && slices.Min(d.response) >= 0 {
		return b.weibullRegression(l.args[0], l.args[1])
	}
	if d.events == nil {
		return b.density(l, b.Column(d.response))
	}
	_, exact := d.rowsWith(dist.Exactly)
	term := b.density(l, b.Column(exact))
	if slices.Contains(d.events, dist.AtLeast) {
		chosen, y := d.rowsWith(dist.AtLeast)
		term = b.Select(b.Column(chosen), b.between(l.tree, b.Column(y), l.high), term)
	}
	if slices.Contains(d.events, dist.AtMost) {
		chosen, y := d.rowsWith(dist.AtMost)
		term = b.Select(b.Column(chosen), b.between(l.tree, l.low, b.Column(y)), term)
	}
	return term
}

// weibullRegression is seen·(log shape + z − log y) − eᶻ, with z = shape·(log y − log scale).
// It needs one exponential a row, and no logarithm.
func (b *builder) weibullRegression(shape, scale *graph.Node) *graph.Node {
	seen, _ := b.data.rowsWith(dist.Exactly)
	logY := b.Apply(graph.Log, b.Column(b.data.response))
	z := b.Mul(shape, b.Sub(logY, b.Apply(graph.Log, scale)))
	logHazard := b.Add(b.Apply(graph.Log, shape), b.Sub(z, logY))
	return b.Sub(b.Mul(b.Column(seen), logHazard), b.Apply(graph.Exp, z))
}

// mixed joins what leaf makes of each family.
func (b *builder) mixed(t *tree, leaf func(*tree) *graph.Node) *graph.Node {
	if t.parts == nil {
		return leaf(t)
	}
	return b.Mix(t.args[0], b.mixed(t.parts[0], leaf), b.mixed(t.parts[1], leaf))
}

func (b *builder) tail(t *tree, event dist.Event, y *graph.Node) *graph.Node {
	return b.mixed(t, func(leaf *tree) *graph.Node { return b.LogProbability(leaf.family, event, y, leaf.args...) })
}

// between is log P(low ≤ Y ≤ high). One of the ends may be nil.
func (b *builder) between(t *tree, low, high *graph.Node) *graph.Node {
	if high == nil {
		return b.tail(t, dist.AtLeast, low)
	}
	if low == nil {
		return b.tail(t, dist.AtMost, high)
	}
	less := func(whole, part *graph.Node) *graph.Node {
		return b.Add(whole, b.Apply(graph.Log1mExp, b.Sub(part, whole)))
	}
	// The difference keeps its digits in the smaller tail.
	lower, upper := b.tail(t, dist.AtMost, high), b.tail(t, dist.AtLeast, low)
	fromBelow, fromAbove := less(lower, b.tail(t, dist.Below, low)), less(upper, b.tail(t, dist.Above, high))
	return b.Select(b.Apply(graph.IsPositive, b.Sub(lower, upper)), fromAbove, fromBelow)
}

// density is the log density of y. In a mixture, a value that has a probability
// of its own, such as the 0 of point(0), gets nothing from the continuous parts.
func (b *builder) density(l *law, y *graph.Node) *graph.Node {
	if l.parts == nil {
		return b.Add(b.familyDensity(l.tree, y), b.barrier(l.tree, y))
	}
	atoms := b.Constant(0)
	for _, leaf := range l.families {
		if leaf.family.Discrete() {
			atoms = b.Extreme(graph.Max, atoms, b.canProduce(leaf, y))
		}
	}
	return b.mixed(l.tree, func(leaf *tree) *graph.Node {
		if leaf.family.Discrete() {
			return b.familyDensity(leaf, y)
		}
		return b.Select(atoms, b.Constant(math.Inf(-1)), b.familyDensity(leaf, y))
	})
}

// canProduce is 1 in the rows whose value a family can give with some parameters, and 0 in the others.
func (b *builder) canProduce(leaf *tree, y *graph.Node) *graph.Node {
	possible, values := make([]float64, b.Rows), leaf.family.Values()
	for row, x := range y.Data {
		if values.Contains(x) {
			possible[row] = 1
		}
	}
	for k, arg := range leaf.args {
		for row := 0; row < b.Rows && arg.Known(); row++ {
			if !allows(leaf.family, k, arg.At(row), y.Data[row]) {
				possible[row] = 0
			}
		}
	}
	return b.Column(possible)
}

// edgeSide is 1 if argument k of a family is the least value that it can give, −1 if the greatest, and else 0.
func edgeSide(family dist.Family, k int) float64 {
	switch {
	case k == 0 && (family == dist.Uniform || family == dist.Pareto):
		return 1
	case k == 1 && family == dist.Uniform, k == 0 && family == dist.Binomial:
		return -1
	}
	return 0
}

// allows reports whether a family can give y while its argument k has a value.
func allows(family dist.Family, k int, value, y float64) bool {
	if family == dist.Point {
		return y == value
	}
	return !(edgeSide(family, k)*(y-value) < 0)
}

// barrier makes an edge of the support repel, in a soft graph.
func (b *builder) barrier(leaf *tree, y *graph.Node) *graph.Node {
	sum := b.Constant(0)
	for k, arg := range leaf.args {
		if side := edgeSide(leaf.family, k); side != 0 && b.Soft && !arg.Known() {
			room := b.Mul(b.Constant(side), b.Sub(y, arg))
			sum = b.Add(sum, b.Mul(b.Softness(), b.Apply(graph.Log, room)))
		}
	}
	return sum
}

func (b *builder) familyDensity(leaf *tree, y *graph.Node) *graph.Node {
	args := leaf.args
	for k, arg := range args {
		isEdge := edgeSide(leaf.family, k) != 0 || leaf.family == dist.Point
		b.Rough = b.Rough || isEdge && !arg.Known()
	}
	switch {
	case leaf.family == dist.Laplace: // written out, so that its corner can be softened
		distance := b.Div(b.Apply(graph.Abs, b.Sub(y, args[0])), args[1])
		return b.Apply(graph.Neg, b.Add(distance, b.Apply(graph.Log, b.Mul(b.Constant(2), args[1]))))
	case leaf.family == dist.Bernoulli && isLink(args[0]):
		return b.linkedTrials(y, b.Constant(1), args[0])
	case leaf.family == dist.Binomial && isLink(args[1]) && args[0].Known() && slices.Max(args[0].Data) <= 1000:
		return b.linkedTrials(y, args[0], args[1])
	}
	return b.LogProbability(leaf.family, dist.Exactly, y, args...)
}

func isLink(p *graph.Node) bool {
	return p.Op == graph.InvLogit || p.Op == graph.NormalCDF || p.Op == graph.OneMinusExp
}

// linkedTrials is the binomial written out, so that log p and log(1 − p) keep their digits where p rounds to 0 or 1.
func (b *builder) linkedTrials(y, trials, p *graph.Node) *graph.Node {
	atHalf := b.LogProbability(dist.Binomial, dist.Exactly, y, trials, b.Constant(0.5))
	logChoose := b.Add(atHalf, b.Mul(trials, b.Constant(math.Ln2)))
	successes := b.Mul(y, b.Apply(graph.Log, p))
	failures := b.Mul(b.Sub(trials, y), b.Apply(graph.Log, b.Sub(b.Constant(1), p)))
	return b.Add(logChoose, b.Add(successes, failures))
}
