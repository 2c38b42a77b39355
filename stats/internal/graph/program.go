package graph

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// longestBlock is the most rows computed together: few enough that a model's values stay in the cache.
const longestBlock = 256

// Program lists the nodes that some outputs need, inputs first. It never changes, so goroutines may share it.
type Program struct {
	rows, block int
	size        int     // the number of nodes in the graph
	once, each  []*Node // for each pass, and for each block
	outputs     []*Node
}

// Compile returns the program for some nodes.
func (g *Graph) Compile(outputs ...*Node) *Program {
	needed := make([]bool, len(g.nodes))
	for _, n := range outputs {
		needed[n.id] = true
	}
	p := &Program{rows: g.Rows, size: len(g.nodes), outputs: outputs}
	for _, n := range slices.Backward(g.nodes) {
		if !needed[n.id] {
			continue
		}
		for _, input := range n.In {
			needed[input.id] = true
		}
		if n.Varies {
			p.each = append(p.each, n)
		} else {
			p.once = append(p.once, n)
		}
	}
	slices.Reverse(p.once)
	slices.Reverse(p.each)
	const mostValues = 1 << 21
	p.block = max(1, min(g.Rows, longestBlock, mostValues/(1+len(p.once)+len(p.each))))
	return p
}

// Machine runs a program. Only one goroutine may use it.
type Machine struct {
	*Program
	values  [][]float64 // by node; a value that all rows share is repeated
	parts   map[*Node]*dist.Block
	theta   []float64
	length  int // of the current block
	columns [][]float64
}

// NewMachine returns a machine for the program.
func (p *Program) NewMachine() *Machine {
	m := &Machine{Program: p, values: make([][]float64, p.size), parts: map[*Node]*dist.Block{}}
	space := make([]float64, p.block*(len(p.once)+len(p.each)))
	for _, n := range slices.Concat(p.once, p.each) {
		m.values[n.id], space = space[:p.block], space[p.block:]
		if n.Op == Constant {
			fill(m.values[n.id], n.Data[0])
		}
		if n.Op != Part {
			continue
		}
		if m.parts[n.In[0]] == nil {
			m.parts[n.In[0]] = &dist.Block{}
		}
		if block := m.parts[n.In[0]]; n.detail.second < 0 {
			block.Gradient[n.detail.first] = m.values[n.id]
		} else {
			block.Hessian[n.detail.first][n.detail.second] = m.values[n.id]
		}
	}
	return m
}

// begin computes what all rows share.
func (m *Machine) begin(theta, knobs []float64) {
	m.theta, m.length = theta, 1
	for _, n := range m.once {
		values := m.values[n.id]
		switch n.Op {
		case Constant:
			continue
		case Parameter:
			values[0] = theta[n.Index[0]]
		case Knob:
			values[0] = knobs[n.detail.first]
		default:
			m.compute(n)
		}
		if values[0] != values[len(values)-1] || values[0] == 0 { // else it is filled already; 0 has two signs
			fill(values, values[0])
		}
	}
}

// run computes the block of rows from low up to high.
func (m *Machine) run(low, high int) {
	m.length = high - low
	for _, n := range m.each {
		switch n.Op {
		case Column:
			m.values[n.id] = n.Data[low:high]
		case Parameter:
			values := m.values[n.id]
			for i, j := range n.Index[low:high] {
				values[i] = m.theta[j]
			}
		default:
			m.compute(n)
		}
	}
}

func (m *Machine) compute(n *Node) {
	if n.Op == Part {
		return // its Family node has filled it
	}
	var inputs [4][]float64
	for k, input := range n.In {
		inputs[k] = m.of(input)
	}
	var parts *dist.Block
	if n.Op == Family {
		parts = m.parts[n]
	}
	compute(n, m.of(n), inputs[:len(n.In)], parts)
}

// of returns a node's values in the current block.
func (m *Machine) of(n *Node) []float64 { return m.values[n.id][:m.length] }

// Blocks calls visit with the outputs' values in each block of rows, and the block's first row.
func (m *Machine) Blocks(theta []float64, visit func(first int, outputs [][]float64)) {
	m.blocks(theta, nil, visit)
}

func (m *Machine) blocks(theta, knobs []float64, visit func(first int, outputs [][]float64)) {
	m.begin(theta, knobs)
	outputs := make([][]float64, len(m.outputs))
	for low := 0; low < m.rows; low += m.block {
		m.run(low, min(m.rows, low+m.block))
		for k, n := range m.outputs {
			outputs[k] = m.of(n)
		}
		visit(low, outputs)
	}
}

// Columns returns each output's value in every row. The next call overwrites them.
func (m *Machine) Columns(theta []float64) [][]float64 {
	for len(m.columns) < len(m.outputs) {
		m.columns = append(m.columns, make([]float64, m.rows))
	}
	m.Blocks(theta, func(first int, outputs [][]float64) {
		for k, values := range outputs {
			copy(m.columns[k][first:], values)
		}
	})
	return m.columns
}

// EachRow calls visit for each row, with the values of some nodes and their derivatives along the directions.
func (g *Graph) EachRow(
	theta []float64, directions [][]float64, nodes []*Node, visit func(row int, values []float64, slopes [][]float64),
) {
	outputs := slices.Clone(nodes)
	values, slopes := make([]float64, len(nodes)), make([][]float64, len(nodes))
	gradients := make([][]Partial, len(nodes))
	for k, n := range nodes {
		slopes[k], gradients[k] = make([]float64, len(directions)), g.Gradient(n)
		for _, partial := range gradients[k] {
			outputs = append(outputs, partial.Slope)
		}
	}
	a := &adder{Machine: g.Compile(outputs...).NewMachine(), turned: make([][][]float64, len(nodes))}
	a.Blocks(theta, func(first int, outputs [][]float64) {
		for k, gradient := range gradients {
			a.turn(k, directions, gradient, first)
		}
		for i := range a.length {
			for k := range nodes {
				values[k] = outputs[k][i]
				for d := range directions {
					slopes[k][d] = a.turned[k][d][i]
				}
			}
			visit(first+i, values, slopes)
		}
	})
}
