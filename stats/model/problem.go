package model

import (
	"math"
	"slices"
	"sync"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/graph"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
)

// bound is a text on one set of rows. A graph grows as it is used, so
// whatever is needed later is built in a graph of its own.
type bound struct {
	text    *text
	data    *data
	law     *law // nil for a loglik
	problem *peak.Problem
}

// on binds a text to other rows than those it was checked with.
func (t *text) on(d *data) *bound {
	b := t.newBuilder(d)
	return b.newBound(b.term())
}

func (b *builder) newBound(term *graph.Node, l *law) *bound {
	t, d := b.text, b.data
	p := &peak.Problem{
		Parameters: t.parameters, Derived: t.derived,
		Rows: d.rows, Weights: d.weights, N: d.totalWeight(), Rough: b.Rough,
	}
	m := &bound{text: t, data: d, law: l, problem: p}
	terms, exact := b.Compile(term), b.Sum(b.weighted(term), len(t.parameters))
	var soft func() *graph.Sum
	if p.Rough {
		soft = sync.OnceValue(m.softSum)
	}
	p.New = func() peak.Objective { return &objective{exact: exact, soft: soft} }
	p.Subset = func(rows []int, weights []float64) *peak.Problem { return t.on(d.subset(rows, weights)).problem }
	p.Terms = func(theta []float64) []float64 {
		if !p.InRange(theta) {
			return slices.Repeat([]float64{math.NaN()}, d.rows)
		}
		return terms.NewMachine().Columns(theta)[0]
	}
	p.Scores, p.NewProposer = m.scores, m.newProposer
	if l != nil {
		p.Simulate, p.Information = m.simulateProblem, m.informationFunction()
	}
	return m
}

func (m *bound) softSum() *graph.Sum {
	b := m.text.newBuilder(m.data)
	b.Soft = true
	term, _ := b.term()
	return b.Sum(b.weighted(term), len(m.text.parameters))
}

// objective is a sum over the rows, or its softened form.
type objective struct {
	exact *graph.Sum
	soft  func() *graph.Sum // nil if there is nothing to soften
	knobs []float64         // nil unless it is softened
}

func (o *objective) sum() *graph.Sum {
	if o.knobs != nil {
		return o.soft()
	}
	return o.exact
}

func (o *objective) Value(theta []float64) float64 { return o.sum().Value(theta, o.knobs) }

func (o *objective) Slopes(theta []float64, directions [][]float64) peak.Slopes {
	return o.sum().Slopes(theta, o.knobs, directions)
}

func (o *objective) Soften(theta []float64, amount float64) bool {
	o.knobs = nil
	if o.soft != nil && amount > 0 {
		if knobs := o.soft().Knobs(theta, amount); len(knobs) > 0 {
			o.knobs = knobs
		}
	}
	return o.knobs != nil
}

// scores calls visit with the derivatives of each row's term along the directions.
func (m *bound) scores(theta []float64, directions [][]float64, visit func(row int, score []float64)) {
	b := m.text.newBuilder(m.data)
	term, _ := b.term()
	b.EachRow(theta, directions, []*graph.Node{term}, func(row int, _ []float64, slopes [][]float64) {
		visit(row, slopes[0])
	})
}
