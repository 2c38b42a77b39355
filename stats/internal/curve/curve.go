// Package curve finds starting values. It sets the parameters of an expression so that the expression
// comes near to a target in each row, by least squares.
//
// Parameters that enter linearly are solved for exactly (Golub and Pereyra's variable projection).
// The others are drawn at random on the scale that their place in the expression gives them.
package curve

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/graph"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
)

// Guess is a set of starting values in the making.
type Guess struct {
	Theta []float64
	// Passes counts the passes over the rows since Begin.
	Passes int

	graph      *graph.Graph
	parameters []peak.Parameter
	rng        *rand.Rand
	open       *big.Int // the parameters that no expression has settled yet
	attempt    int
	shapes     map[shapeKey]*shape
	machines   map[*graph.Node]*graph.Machine
	columns    []*graph.Node // those that lie under the node being drawn
	trials     int           // draws under way that aim twice
}

// New returns a guess for the nodes of a graph.
func New(g *graph.Graph, parameters []peak.Parameter) *Guess {
	return &Guess{
		graph: g, parameters: parameters,
		shapes: map[shapeKey]*shape{}, machines: map[*graph.Node]*graph.Machine{},
	}
}

// Begin starts afresh from a hint, which is NaN where it says nothing. Held values will not change.
func (g *Guess) Begin(hint []float64, held []bool, attempt int, rng *rand.Rand) {
	g.Theta, g.rng, g.attempt, g.open, g.Passes = slices.Clone(hint), rng, attempt, new(big.Int), 0
	for j := range held {
		if !held[j] {
			g.open.SetBit(g.open, j, 1)
		}
	}
}

// Values returns a node's value in every row. The next call for that node overwrites them.
func (g *Guess) Values(n *graph.Node) []float64 {
	if g.machines[n] == nil {
		g.machines[n] = g.graph.Compile(n).NewMachine()
	}
	return g.machines[n].Columns(g.Theta)[0]
}

// IsOpen reports whether a node holds a parameter that is not settled yet.
func (g *Guess) IsOpen(n *graph.Node) bool { return overlap(n.Parameters, g.open) }

func overlap(a, b *big.Int) bool {
	wordsA, wordsB := a.Bits(), b.Bits()
	for k := range min(len(wordsA), len(wordsB)) {
		if wordsA[k]&wordsB[k] != 0 {
			return true
		}
	}
	return false
}

// Match settles the open parameters of a node so that it comes near the target.
func (g *Guess) Match(n *graph.Node, target, weights []float64) {
	if !g.IsOpen(n) {
		return
	}
	// Undo links such as exp, if that leaves a linear problem; and otherwise every other time.
	inner, innerTarget := g.peel(n, target)
	if len(g.shapeOf(inner).curved) == 0 || g.attempt%2 == 0 && len(g.shapeOf(n).linear) == 0 {
		n, target = inner, innerTarget
	}
	s := g.shapeOf(n)
	f := newFit(g, s, target, weights)
	if len(s.curved) > 0 {
		f.screen(n)
		f.descend()
	} else {
		f.solveLinear()
	}
	for _, j := range slices.Concat(s.linear, s.curved) {
		g.Theta[j] = g.inside(j, g.Theta[j])
	}
	g.open.AndNot(g.open, n.Parameters)
}

// MatchRatio is Match for a node from which some parameters cancel, as a precision does from a mean.
// Those stay open.
func (g *Guess) MatchRatio(n *graph.Node, target, weights []float64) {
	open, hint := new(big.Int).And(n.Parameters, g.open), slices.Clone(g.Theta)
	g.Match(n, target, weights)
	matched := slices.Clone(g.Values(n))
	var cancelled []int
	for j, x := range g.Theta {
		if open.Bit(j) == 0 {
			continue
		}
		g.Theta[j] *= 0.7
		unchanged := func(a, b float64) bool { return math.Abs(a-b) <= 1e-10*math.Abs(a) }
		if x != 0 && slices.EqualFunc(matched, g.Values(n), unchanged) {
			cancelled = append(cancelled, j)
		}
		g.Theta[j] = x
	}
	for _, j := range cancelled {
		g.Theta[j] = hint[j]
		g.open.SetBit(g.open, j, 1)
	}
}

// Share reports whether two nodes have an open parameter in common.
func (g *Guess) Share(a, b *graph.Node) bool {
	return overlap(new(big.Int).And(a.Parameters, b.Parameters), g.open)
}

// Residuals returns the nodes under n that take an expression of parameters from a column, as y − a − b·x does.
func Residuals(n *graph.Node) []*graph.Node {
	var found []*graph.Node
	inner := map[*graph.Node]bool{}
	visit(n, map[*graph.Node]bool{}, func(n *graph.Node) {
		if n.Op != graph.Sub || inner[n] {
			return
		}
		first := n.In[0]
		for ; first.Op == graph.Sub; first = first.In[0] {
			inner[first] = true
		}
		if first.Op == graph.Column {
			found = append(found, n)
		}
	})
	return found
}

// peel moves the outer operations of a node, as far as they can be undone, over to the target.
func (g *Guess) peel(n *graph.Node, target []float64) (*graph.Node, []float64) {
	for len(g.shapeOf(n).curved) > 0 && len(n.In) > 0 && len(n.In) <= 2 {
		i := slices.IndexFunc(n.In, g.IsOpen)
		other := target
		if len(n.In) == 2 {
			if g.IsOpen(n.In[1-i]) {
				break
			}
			other = g.Values(n.In[1-i])
		}
		inner, usable := make([]float64, len(target)), 0
		for row := range inner {
			inner[row] = n.Solve(i, target[row], other[row])
			if finite(inner[row]) {
				usable++
			}
		}
		if 2*usable <= len(target) {
			break
		}
		n, target = n.In[i], inner
	}
	return n, target
}

// inside returns x, or a value strictly within the range of parameter j if x is not.
func (g *Guess) inside(j int, x float64) float64 {
	lower, upper := g.parameters[j].Lower, g.parameters[j].Upper
	if x > lower && x < upper {
		return x
	}
	bound, side := lower, 1.0
	if x >= upper || !finite(lower) {
		bound, side = upper, -1
	}
	gap := math.Abs(x - bound)
	switch {
	case finite(upper - lower):
		return lower + (upper-lower)*(0.05+0.9*g.rng.Float64())
	case !finite(bound):
		return 1
	case gap == 0 || !finite(gap):
		gap = 1
	}
	return bound + side*gap*g.logUniform(0.1, 1)
}

// CurvedParameters returns how many open parameters of a node would have to be drawn.
func (g *Guess) CurvedParameters(n *graph.Node) int {
	for len(n.In) == 1 && finite(n.Solve(0, 0.5, 0)) {
		n = n.In[0]
	}
	return len(g.shapeOf(n).curved)
}

// shape says how the open parameters enter a node.
type shape struct {
	linear, curved []int
	// Each machine gives the node, and then its slopes in the listed Parameter nodes.
	linearIn, curvedIn           []*graph.Node
	linearMachine, curvedMachine *graph.Machine
}

type shapeKey struct {
	node *graph.Node
	open string
}

func (g *Guess) shapeOf(n *graph.Node) *shape {
	open := new(big.Int).And(n.Parameters, g.open)
	key := shapeKey{n, string(open.Bytes())}
	if s := g.shapes[key]; s != nil {
		return s
	}
	s, linear, inSlopes, inConditions := &shape{}, new(big.Int), new(big.Int), conditioned(n)
	linearSlopes, curvedSlopes := []*graph.Node{n}, []*graph.Node{n}
	for _, partial := range g.graph.Gradient(n) {
		own := new(big.Int).And(partial.In.Parameters, open)
		if own.Sign() == 0 {
			continue
		}
		both := new(big.Int).Or(linear, own)
		if overlap(partial.Slope.Parameters, both) || overlap(own, inSlopes) || overlap(own, inConditions) {
			s.curvedIn, curvedSlopes = append(s.curvedIn, partial.In), append(curvedSlopes, partial.Slope)
			continue
		}
		linear = both
		inSlopes.Or(inSlopes, partial.Slope.Parameters)
		s.linearIn, linearSlopes = append(s.linearIn, partial.In), append(linearSlopes, partial.Slope)
	}
	for j := range g.parameters {
		if linear.Bit(j) == 1 {
			s.linear = append(s.linear, j)
		} else if open.Bit(j) == 1 {
			s.curved = append(s.curved, j)
		}
	}
	s.linearMachine = g.graph.Compile(linearSlopes...).NewMachine()
	if len(s.curved) > 0 {
		s.curvedMachine = g.graph.Compile(curvedSlopes...).NewMachine()
	}
	g.shapes[key] = s
	return s
}

// conditioned returns the parameters that stand inside a condition somewhere under a node.
func conditioned(n *graph.Node) *big.Int {
	parameters := new(big.Int)
	visit(n, map[*graph.Node]bool{}, func(n *graph.Node) {
		if n.Op >= graph.IsPositive {
			parameters.Or(parameters, n.Parameters)
		}
	})
	return parameters
}

func visit(n *graph.Node, seen map[*graph.Node]bool, f func(*graph.Node)) {
	if !seen[n] {
		seen[n] = true
		f(n)
		for _, input := range n.In {
			visit(input, seen, f)
		}
	}
}

func finite(x float64) bool { return x-x == 0 }
