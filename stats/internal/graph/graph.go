// Package graph holds expressions of parameters and columns, and evaluates them with their exact
// derivatives over blocks of rows.
//
// Equal expressions share one node, and whatever holds no parameter is computed once, as it is built.
// Derivatives are further nodes of the same graph.
package graph

import (
	"math"
	"math/big"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// Op is what a node computes.
type Op int

// The operations. Those from Neg on are functions of one input, listed in functions.go.
const (
	Constant  Op = iota
	Column       // data
	Parameter    // one parameter, or one for each row's level
	Knob         // how much a corner is softened

	Add
	Sub
	Mul   // 0·∞ is 0, as in 0·log 0
	Chain // the product in the chain rule: 0 times anything is 0, even a NaN in a branch not taken
	Div
	Pow
	Min
	Max
	If
	Mix      // log(w·eᵃ + (1 − w)·eᵇ), from w, a and b
	SoftAbs  // √(u² + k²)
	SoftStep // invlogit(u/k)
	Family   // a log probability, from the recorded value and the family's arguments
	Part     // a derivative of a Family node

	Neg
	Exp
	OneMinusExp
	Log
	Log1p
	Log1mExp
	Sqrt
	Abs
	Sin
	Cos
	Tan
	Atan
	LogGamma
	Digamma
	Trigamma
	InvLogit
	LogInvLogit
	Logit
	NormalCDF
	LogNormalCDF
	Mills // φ(u)/Φ(u)
	IsPositive
	IsNotNegative
	IsZero
)

// Node is an expression.
type Node struct {
	Op Op
	In []*Node
	// Varies says whether the value differs between rows.
	Varies bool
	// Data holds the value of a Constant, or the values of a Column.
	Data []float64
	// Index says which parameter a Parameter node is: one number, or one for each row.
	Index []int
	// Parameters has a bit for each parameter that the value depends on.
	Parameters *big.Int

	id     int
	detail detail
	truth  bool // the value is that of a condition
}

// detail completes the operation of some nodes.
type detail struct {
	family dist.Family
	event  dist.Event
	// A Part is the derivative in argument first, and in second too unless that is −1.
	// For a Knob and a lone Parameter, first is its number.
	first, second int
	bits          uint64 // of a Constant
}

// Known reports whether the node holds no parameter.
func (n *Node) Known() bool { return n.Op == Constant || n.Op == Column }

// At returns the value of a known node in a row.
func (n *Node) At(row int) float64 { return n.Data[min(row, len(n.Data)-1)] }

func (n *Node) is(x float64) bool { return n.Op == Constant && n.Data[0] == x }

// Graph makes the nodes for one set of rows.
type Graph struct {
	Rows int
	// Soft makes corners and jumps that depend on a parameter smooth, each by a knob.
	Soft bool
	// Rough says that some node has such a corner or jump.
	Rough bool

	nodes     []*Node
	shared    map[key]*Node
	softened  []*Node // the input of each knob's corner; nil for a knob that is the softness itself
	gradients map[*Node][]Partial
}

type key struct {
	op     Op
	in     [4]*Node
	detail detail
}

// New returns an empty graph.
func New(rows int) *Graph {
	return &Graph{Rows: rows, shared: map[key]*Node{}, gradients: map[*Node][]Partial{}}
}

func (g *Graph) add(n *Node) *Node {
	if n.Parameters == nil {
		n.Parameters = new(big.Int)
	}
	n.id = len(g.nodes)
	g.nodes = append(g.nodes, n)
	return n
}

// node returns the one node of an operation on some inputs.
func (g *Graph) node(op Op, d detail, in ...*Node) *Node {
	k := key{op: op, detail: d}
	copy(k.in[:], in)
	if n, found := g.shared[k]; found {
		return n
	}
	n := &Node{Op: op, In: in, detail: d, Parameters: new(big.Int)}
	known := len(in) > 0
	for _, input := range in {
		n.Varies = n.Varies || input.Varies
		n.Parameters.Or(n.Parameters, input.Parameters)
		known = known && input.Known()
	}
	if known {
		n = g.fold(n)
	} else {
		g.add(n)
	}
	g.shared[k] = n
	return n
}

// fold computes a node whose inputs are all known.
func (g *Graph) fold(n *Node) *Node {
	if !n.Varies {
		value, inputs := []float64{0}, make([][]float64, len(n.In))
		for k, input := range n.In {
			inputs[k] = input.Data
		}
		compute(n, value, inputs, nil)
		return g.Constant(value[0])
	}
	values, inputs := make([]float64, g.Rows), make([][]float64, len(n.In))
	for k, input := range n.In {
		inputs[k] = input.Data
		if !input.Varies {
			inputs[k] = make([]float64, min(g.Rows, longestBlock))
			fill(inputs[k], input.Data[0])
		}
	}
	block := make([][]float64, len(n.In))
	for low := 0; low < g.Rows; low += longestBlock {
		high := min(g.Rows, low+longestBlock)
		for k, input := range n.In {
			block[k] = inputs[k][:high-low]
			if input.Varies {
				block[k] = inputs[k][low:high]
			}
		}
		compute(n, values[low:high], block, nil)
	}
	return g.Column(values)
}

// Constant returns the node of a number.
func (g *Graph) Constant(x float64) *Node {
	n := g.node(Constant, detail{bits: math.Float64bits(x)})
	if n.Data == nil {
		n.Data = []float64{x}
	}
	return n
}

// Column returns a node of data. It keeps the slice.
func (g *Graph) Column(values []float64) *Node {
	return g.add(&Node{Op: Column, Data: values, Varies: true})
}

// Parameter returns the node of parameter j.
func (g *Graph) Parameter(j int) *Node {
	n := g.node(Parameter, detail{first: j})
	n.Index = []int{j}
	n.Parameters.SetBit(n.Parameters, j, 1)
	return n
}

// Levels returns a node that is parameter index[row] in each row.
func (g *Graph) Levels(index []int) *Node {
	n := g.add(&Node{Op: Parameter, Index: index, Varies: true})
	for _, j := range index {
		if n.Parameters.Bit(j) == 0 {
			n.Parameters.SetBit(n.Parameters, j, 1)
		}
	}
	return n
}

// Softness returns the amount of softening itself.
func (g *Graph) Softness() *Node { return g.knob(nil) }

// knob returns the softness times the typical size of a node.
func (g *Graph) knob(of *Node) *Node {
	for k, other := range g.softened {
		if other == of {
			return g.node(Knob, detail{first: k})
		}
	}
	g.softened = append(g.softened, of)
	return g.node(Knob, detail{first: len(g.softened) - 1})
}

// LogProbability returns the log probability of an event, for a recorded value y that holds no parameter.
func (g *Graph) LogProbability(family dist.Family, event dist.Event, y *Node, args ...*Node) *Node {
	return g.node(Family, detail{family: family, event: event}, append([]*Node{y}, args...)...)
}
