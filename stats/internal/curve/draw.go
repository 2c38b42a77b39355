package curve

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/graph"
)

// An expression tells the scale of its parameters. The input of exp should vary by about 1 over the rows;
// in x − b, b should lie among the values of x; in 1 + b·x, b·x should be about 1. So draws go from the
// top of the expression down, and do not depend on the units of the data.

// Draw gives a random value to each parameter under a node that has none.
func (g *Guess) Draw(n *graph.Node) {
	g.findColumns(n)
	g.draw(n)
}

// drawNear is Draw, such that the node has about the wanted value in a row.
func (g *Guess) drawNear(n *graph.Node, wanted float64, row int) {
	g.findColumns(n)
	g.aim(n, wanted, row)
}

func (g *Guess) findColumns(n *graph.Node) {
	g.columns = g.columns[:0]
	visit(n, map[*graph.Node]bool{}, func(n *graph.Node) {
		if n.Op == graph.Column {
			g.columns = append(g.columns, n)
		}
	})
}

// blank reports whether a node holds a parameter with no value.
func (g *Guess) blank(n *graph.Node) bool {
	for j := range n.Parameters.BitLen() {
		if math.IsNaN(g.Theta[j]) && n.Parameters.Bit(j) == 1 {
			return true
		}
	}
	return false
}

func (g *Guess) draw(n *graph.Node) {
	if !g.blank(n) {
		return
	}
	switch n.Op {
	case graph.Parameter:
		g.aim(n, g.anySize(), 0)
	case graph.Exp, graph.OneMinusExp, graph.Log1mExp, graph.InvLogit, graph.LogInvLogit,
		graph.NormalCDF, graph.LogNormalCDF, graph.Atan, graph.Tan:
		g.aimRange(n.In[0], g.sign(0.5)*g.logUniform(0.3, 60))
	case graph.Sin, graph.Cos:
		g.aimRange(n.In[0], g.logUniform(2, math.Pi*float64(g.graph.Rows)+3))
	case graph.IsPositive, graph.IsNotNegative, graph.IsZero, graph.Abs:
		g.aimBetween(n.In[0], 0)
	case graph.Log1p:
		g.aim(n.In[0], g.logUniform(0.03, 30), g.row())
	case graph.Logit:
		g.aim(n.In[0], g.rng.Float64(), g.row())
	case graph.Pow:
		g.drawPower(n)
	case graph.Add, graph.Sub, graph.Min, graph.Max:
		g.drawSum(n)
	}
	for _, input := range n.In {
		g.draw(input)
	}
}

func (g *Guess) drawPower(n *graph.Node) {
	base, exponent, row := n.In[0], n.In[1], g.row()
	g.aim(exponent, g.sign(0.75)*g.logUniform(0.3, 4), row)
	if exponent.Varies && !base.Varies {
		g.aim(base, math.Exp(g.sign(0.5)*g.logUniform(0.1, 10)/exponent.ValueAt(g.Theta, row)), row)
	} else if base.Op == graph.Mul || base.Op == graph.Div {
		g.aim(base, g.logUniform(0.3, 3), row)
	}
}

// drawSum gives the second of two terms the size of the first, or makes them cancel within the data.
func (g *Guess) drawSum(n *graph.Node) {
	i, row := g.drawAllButOne(n), g.row()
	term, other := n.In[i], n.In[1-i]
	if !g.blank(term) {
		return
	}
	size := other.ValueAt(g.Theta, row)
	switch choice := g.rng.Float64(); {
	case n.Op == graph.Min || n.Op == graph.Max:
		g.aimBetween(term, size)
	case size == 0 || isOne(other, g.Theta):
		g.draw(term)
	case other.Varies && !term.Varies && choice < 0.2:
		// Just outside the values, as a threshold must be.
		values := g.Values(other)
		low, high := slices.Min(values), slices.Max(values)
		gap := (high - low) * g.logUniform(0.01, 3)
		g.aim(term, n.Solve(i, 0, [...]float64{low - gap, high + gap}[g.rng.IntN(2)]), row)
	case other.Varies && !term.Varies && (n.Op == graph.Sub && choice < 0.85 || choice < 0.35):
		g.aim(term, n.Solve(i, 0, size), row)
	case n.Op == graph.Sub && !other.Varies:
		g.aim(term, size*g.rng.Float64(), row)
	default:
		g.aim(term, size*g.sign(0.75)*g.logUniform(0.03, 30), row)
	}
}

// isOne reports whether a node is a parameter that only stands in with the value 1.
func isOne(n *graph.Node, theta []float64) bool {
	return n.Op == graph.Parameter && theta[n.Index[0]] == 1
}

// drawAllButOne draws one of a node's two inputs if both are blank, and returns the index of the other.
// It leaves the simpler, which is easier to aim.
func (g *Guess) drawAllButOne(n *graph.Node) int {
	left := 1
	if !g.blank(n.In[1]) || g.blank(n.In[0]) && n.In[0].Op == graph.Parameter {
		left = 0
	}
	g.draw(n.In[1-left])
	return left
}

// aim draws the parameters under a node so that it has about the wanted value in a row.
func (g *Guess) aim(n *graph.Node, wanted float64, row int) {
	if !g.blank(n) {
		return
	}
	switch {
	case !finite(wanted):
	case n.Op == graph.Parameter:
		for j := range n.Parameters.BitLen() {
			if math.IsNaN(g.Theta[j]) && n.Parameters.Bit(j) == 1 {
				g.Theta[j] = g.inside(j, wanted)
			}
		}
	case len(n.In) == 1:
		g.aim(n.In[0], n.Solve(0, wanted, 0), row)
	case len(n.In) != 2:
	case n.Op == graph.Mul && n.In[0] == n.In[1]:
		g.aim(n.In[0], g.sign(0.6)*math.Sqrt(math.Abs(wanted)), row)
	case n.Op == graph.Add && g.blank(n.In[0]) && g.blank(n.In[1]):
		g.aim(n.In[0], wanted*g.rng.Float64(), row)
		g.aim(n, wanted, row)
	case n.Op == graph.Pow && g.blank(n.In[1]):
		g.aim(n.In[1], g.sign(0.75)*g.logUniform(0.3, 4), row)
		g.aim(n, wanted, row)
	default:
		i := g.drawAllButOne(n)
		if n.Op == graph.Pow {
			wanted = math.Abs(wanted)
		}
		g.aim(n.In[i], n.Solve(i, wanted, n.In[1-i].ValueAt(g.Theta, row)), row)
	}
	g.draw(n)
}

// mostTrials is how many draws that aim twice may lie inside one another. Each doubles the work.
const mostTrials = 3

// aimBetween makes a node have the wanted value about halfway between two rows that are close.
func (g *Guess) aimBetween(n *graph.Node, wanted float64) {
	hint := slices.Clone(g.Theta)
	g.trials++
	defer func() { g.trials-- }()
	g.aim(n, wanted, g.row())
	if g.trials > mostTrials {
		return
	}
	first := slices.Clone(g.Theta)
	copy(g.Theta, hint)
	g.aim(n, wanted, g.row())
	for j, x := range first {
		g.Theta[j] += 0.01 * (x - g.Theta[j])
	}
}

// aimRange draws the parameters under a node so that it ranges over about the given width.
func (g *Guess) aimRange(n *graph.Node, width float64) {
	for n.Op == graph.Neg {
		n, width = n.In[0], -width
	}
	if !n.Varies {
		g.aim(n, width/10, 0)
		return
	}
	if (n.Op == graph.Add || n.Op == graph.Sub) && g.blank(n.In[0]) && g.blank(n.In[1]) {
		// A slope and an intercept: the one gives the width, and the other brings zero into the range.
		slope := slices.IndexFunc(n.In, func(input *graph.Node) bool { return input.Varies })
		g.aimRange(n.In[slope], width)
		g.aim(n, g.rng.NormFloat64(), g.row())
		return
	}
	// Aim once to see what range comes of it, and then again with the same random numbers.
	hint, outer, seed, row := slices.Clone(g.Theta), g.rng, g.rng.Uint64(), g.row()
	g.trials++
	defer func() { g.rng, g.trials = outer, g.trials-1 }()
	g.rng = rand.New(rand.NewPCG(seed, 0))
	g.aim(n, width, row)
	if g.trials > mostTrials {
		return
	}
	values := g.Values(n)
	found := slices.Max(values) - slices.Min(values)
	if found > 0 && finite(found) && (found < math.Abs(width) || seed%2 == 0) {
		copy(g.Theta, hint)
		g.rng = rand.New(rand.NewPCG(seed, 0))
		g.aim(n, width*math.Abs(width)/found, row)
	}
}

// anySize returns a value for a parameter whose place says nothing: near 1, or like the data.
func (g *Guess) anySize() float64 {
	size := g.logUniform(0.2, 5)
	if choice := g.rng.IntN(6); choice < 3 && len(g.columns) > 0 {
		column := g.columns[g.rng.IntN(len(g.columns))]
		x := column.At(g.row())
		scale := [...]float64{x, 1 / x, math.Abs(x - column.At(g.row()))}[choice]
		if scale != 0 && finite(scale) {
			size *= scale
		}
	}
	return g.sign(0.85) * size
}

func (g *Guess) row() int { return g.rng.IntN(g.graph.Rows) }

// sign returns 1 with the given probability, and else −1.
func (g *Guess) sign(probability float64) float64 {
	if g.rng.Float64() < probability {
		return 1
	}
	return -1
}

func (g *Guess) logUniform(low, high float64) float64 {
	return low * math.Pow(high/low, g.rng.Float64())
}
