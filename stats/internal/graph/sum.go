package graph

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
)

// Sum is the sum of a node over the rows, with its derivatives. Goroutines may share it.
//
// The gradient comes from one sweep back through the graph. The Hessian is kept as a sum of outer products,
//
//	Σ over rows, Σ over nodes f with inputs u and v:  ∂sum/∂f · ∂²f/∂u∂v · ∇u ∇vᵀ,
//
// so that ∇u and ∇v can be turned to a better basis before they are multiplied.
type Sum struct {
	count    int // of parameters
	rows     int
	term     *Node
	pieces   []*Node // whose sum is the term; nil if there is only one
	gradient []Partial
	products []product
	softened []*Node

	values, slopes, sizes *Program
	// Machines that are not in use, for values and for slopes.
	idle [2]sync.Pool
}

// product is weight·(∇u ∇vᵀ + ∇v ∇uᵀ), or weight·∇u ∇uᵀ if u is v.
type product struct {
	weight *Node
	u, v   []Partial
	square bool
}

// Sum prepares the sum of a node, as a function of count parameters.
func (g *Graph) Sum(term *Node, count int) *Sum {
	s := &Sum{count: count, rows: g.Rows, term: term, softened: g.softened}
	if pieces := g.appendPieces(nil, g.Constant(1), term); len(pieces) > 1 {
		s.pieces = pieces
	}
	s.values = g.Compile(append([]*Node{term}, s.pieces...)...)
	adjoints := map[*Node]*Node{term: g.Constant(1)}
	places := map[[2]*Node]int{}
	for _, n := range slices.Backward(g.nodes[:term.id+1]) {
		adjoint := adjoints[n]
		if adjoint == nil {
			continue
		}
		if n.Op == Parameter {
			s.gradient = append(s.gradient, Partial{n, adjoint})
		}
		live := n.live()
		for k, i := range live {
			share := g.Chain(adjoint, g.slope(n, i))
			if before := adjoints[n.In[i]]; before != nil {
				share = g.Add(before, share)
			}
			adjoints[n.In[i]] = share
			for _, j := range live[k:] {
				s.addProduct(g, places, g.Chain(adjoint, g.bend(n, i, j)), n.In[i], n.In[j], i != j)
			}
		}
	}
	s.compile(g)
	return s
}

// appendPieces splits factor·n at its outer sums, signs aside.
func (g *Graph) appendPieces(pieces []*Node, factor, n *Node) []*Node {
	const most = 32
	isProduct := n.Op == Mul || n.Op == Chain
	switch {
	case n.Known():
		return pieces // its rounding is the same at every theta
	case len(pieces) >= most:
	case n.Op == Neg:
		return g.appendPieces(pieces, factor, n.In[0])
	case n.Op == Add || n.Op == Sub:
		return g.appendPieces(g.appendPieces(pieces, factor, n.In[0]), factor, n.In[1])
	case isProduct && n.In[0].Known() && (n.In[1].Op == Add || n.In[1].Op == Sub):
		return g.appendPieces(pieces, g.Chain(factor, n.In[0]), n.In[1])
	}
	return append(pieces, g.Chain(factor, n))
}

// addProduct adds weight·∇u ∇vᵀ, and its transpose too if it is off the diagonal.
func (s *Sum) addProduct(g *Graph, places map[[2]*Node]int, weight, u, v *Node, offDiagonal bool) {
	if weight.is(0) {
		return
	}
	// The gradient of a function of one input is a multiple of that input's, so many products merge.
	for _, n := range []**Node{&u, &v} {
		for live := (*n).live(); len(live) == 1; live = (*n).live() {
			weight, *n = g.Chain(weight, g.slope(*n, live[0])), (*n).In[live[0]]
		}
	}
	if u == v && offDiagonal {
		weight = g.Add(weight, weight)
	}
	if u.id > v.id {
		u, v = v, u
	}
	if place, found := places[[2]*Node{u, v}]; found {
		s.products[place].weight = g.Add(s.products[place].weight, weight)
		return
	}
	places[[2]*Node{u, v}] = len(s.products)
	s.products = append(s.products, product{weight, g.Gradient(u), g.Gradient(v), u == v})
}

func (s *Sum) compile(g *Graph) {
	outputs := append([]*Node{s.term}, s.pieces...)
	for _, partial := range s.gradient {
		outputs = append(outputs, partial.Slope)
	}
	for _, p := range s.products {
		outputs = append(outputs, p.weight)
		for _, partial := range slices.Concat(p.u, p.v) {
			outputs = append(outputs, partial.Slope)
		}
	}
	s.slopes = g.Compile(outputs...)
	s.idle[0].New = func() any { return &adder{Machine: s.values.NewMachine()} }
	s.idle[1].New = func() any {
		scaled, turned := make([]float64, s.slopes.block), make([][][]float64, 2)
		return &adder{Machine: s.slopes.NewMachine(), scaled: scaled, turned: turned}
	}
	sizes := slices.Clone(s.softened)
	if k := slices.Index(sizes, nil); k >= 0 {
		sizes[k] = g.Constant(1)
	}
	s.sizes = g.Compile(sizes...)
}

// Knobs returns the settings that soften each corner by a share of its input's typical size at theta.
func (s *Sum) Knobs(theta []float64, amount float64) []float64 {
	knobs := make([]float64, len(s.softened))
	s.sizes.NewMachine().blocks(theta, make([]float64, len(knobs)), func(_ int, outputs [][]float64) {
		for k, values := range outputs {
			for _, x := range values {
				if x-x == 0 {
					knobs[k] += amount * math.Abs(x) / float64(s.rows)
				}
			}
		}
	})
	return knobs
}

// Value returns the sum. Knobs is nil unless the graph is soft.
func (s *Sum) Value(theta, knobs []float64) float64 {
	total := make([]float64, 2)
	s.pass(0, theta, knobs, total, func(a *adder, _ int, total []float64) { s.addValue(a, total) })
	value, _ := assured(total[0], total[1])
	return value
}

// addValue adds a block's terms to total[0], and the sizes of their pieces to total[1].
func (s *Sum) addValue(a *adder, total []float64) {
	total[0] += floats.Sum(a.of(s.term))
	for _, piece := range s.pieces {
		total[1] += floats.Norm(a.of(piece), 1)
	}
}

// assured takes off a sum what rounding may have added where large pieces cancel, as lgamma(a + y) and lgamma(a)
// do for a huge a. Otherwise a search would take the rounding for a gain, and follow it to nonsense.
func assured(sum, size float64) (value, rounding float64) {
	rounding = 0x1p-50 * (size - 1e3*math.Abs(sum))
	if !(rounding > 0) {
		return sum, 0
	}
	return sum - rounding, rounding
}

// Slopes returns the sum with its gradient and Hessian along the directions, or along the parameters if
// there are none.
func (s *Sum) Slopes(theta, knobs []float64, directions [][]float64) peak.Slopes {
	size := s.count
	if directions != nil {
		size = len(directions)
	}
	total := make([]float64, 2+s.count+size*size)
	s.pass(1, theta, knobs, total, func(a *adder, low int, total []float64) {
		s.addValue(a, total)
		a.addGradient(total[2:2+s.count], s.gradient, low)
		for _, p := range s.products {
			if directions == nil {
				a.addProduct(total[2+s.count:], size, p, low)
			} else {
				a.addTurnedProduct(total[2+s.count:], directions, p, low)
			}
		}
	})
	gradient, hessian := total[2:2+s.count], total[2+s.count:]
	for k := range size { // the adders leave out each product's transpose
		for l := range k + 1 {
			hessian[k*size+l] += hessian[l*size+k]
			hessian[l*size+k] = hessian[k*size+l]
		}
	}
	if directions != nil {
		turned := make([]float64, size)
		for k, direction := range directions {
			turned[k] = sparseDot(direction, gradient)
		}
		gradient = turned
	}
	value, rounding := assured(total[0], total[1])
	return peak.Slopes{Value: value, Gradient: gradient, Hessian: hessian, Rounding: rounding}
}

// pass adds up what add makes of each block. It ends early once the sum does not exist.
func (s *Sum) pass(order int, theta, knobs, total []float64, add func(a *adder, low int, total []float64)) {
	piece := func(total []float64, low, high int) {
		a := s.idle[order].Get().(*adder)
		defer s.idle[order].Put(a)
		a.begin(theta, knobs)
		for ; low < high && total[0] > math.Inf(-1); low += a.block {
			a.run(low, min(high, low+a.block))
			add(a, low, total)
		}
	}
	if s.rows <= chunk.Size {
		piece(total, 0, s.rows)
		return
	}
	totals := make([][]float64, chunk.Count(s.rows))
	chunk.Each(s.rows, func(index, low, high int) {
		totals[index] = make([]float64, len(total))
		piece(totals[index], low, high)
	})
	for _, part := range totals {
		floats.Add(total, part)
	}
}
