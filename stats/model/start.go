package model

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/curve"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/graph"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
)

// proposer makes starts from the data. The data say roughly what each argument of a family should
// be in each row, and package curve finds parameters that give about that.
type proposer struct {
	*curve.Guess
	builder *builder
	term    *graph.Node
	law     *law
	logL    peak.Objective
	weights []float64

	attempt int
	rng     *rand.Rand
	// flat asks for the same arguments in every row, which are valid if any are.
	flat bool
}

func (m *bound) newProposer() (propose peak.Proposer, starts int) {
	p := &proposer{builder: m.text.newBuilder(m.data), logL: m.problem.New(), weights: m.data.weights}
	p.term, p.law = p.builder.term()
	p.Guess = curve.New(p.builder.Graph, m.text.parameters)
	if p.weights == nil {
		p.weights = p.constant(1)
	}
	count := len(m.text.parameters)
	p.Begin(make([]float64, count), make([]bool, count), 0, nil)
	return p.propose, p.startsWanted()
}

func (p *proposer) constant(x float64) []float64 { return slices.Repeat([]float64{x}, p.builder.Rows) }

// startsWanted grows with the ways in which log L could have several maxima.
func (p *proposer) startsWanted() int {
	if p.law == nil {
		return 12 + 2*min(len(p.Theta), 10)
	}
	starts := 2 + 16*(len(p.law.families)-1)
	curved := 0
	for _, t := range p.law.all() {
		for _, arg := range t.args {
			curved += p.CurvedParameters(arg)
		}
		if t.parts == nil && isHeavyTailed(t.family) {
			starts += 6
		}
	}
	if curved > 0 && p.builder.Rough {
		starts += 12
	}
	return min(starts+6*curved, 80)
}

func isHeavyTailed(family dist.Family) bool { return family == dist.Cauchy || family == dist.Student }

func (p *proposer) propose(hint []float64, held []bool, attempt int, rng *rand.Rand) (theta []float64, passes int) {
	p.attempt, p.rng = attempt, rng
	if p.law == nil {
		return p.proposeForFormula(hint, held)
	}
	for _, p.flat = range []bool{false, true} {
		p.Begin(hint, held, attempt, rng)
		p.settleMixture()
		p.Draw(p.term)
		passes += p.Passes + 1
		if p.logL.Value(p.Theta) > math.Inf(-1) {
			break
		}
	}
	return p.Theta, passes
}

// proposeForFormula has no family to go by. It makes a residual small, if the formula has one, and keeps the best
// of some draws for the rest. Every third start is left to the search, which tries orders of magnitude.
func (p *proposer) proposeForFormula(hint []float64, held []bool) (theta []float64, passes int) {
	if p.attempt%3 == 1 {
		return nil, 0
	}
	p.Begin(hint, held, p.attempt/3, p.rng)
	if residuals := curve.Residuals(p.term); p.attempt%3 == 0 && len(residuals) > 0 {
		p.Match(residuals[p.attempt/3%len(residuals)], p.constant(0), p.weights)
	}
	settled, highest := slices.Clone(p.Theta), math.Inf(-1)
	for draw := 0; draw < 20 || theta == nil && draw < 100; draw++ {
		copy(p.Theta, settled)
		p.Draw(p.term)
		p.Passes++
		if value := p.logL.Value(p.Theta); value > highest && finite(value) {
			theta, highest = slices.Clone(p.Theta), value
		}
	}
	return theta, p.Passes
}

// jitter is 1 at the first attempt, and later a random factor.
func (p *proposer) jitter() float64 {
	if p.attempt == 0 {
		return 1
	}
	return math.Exp(0.7 * p.rng.NormFloat64())
}

// randomRow draws a row in proportion to its weight.
func (p *proposer) randomRow(weights []float64) int {
	chosen, total := 0, 0.0
	for row, weight := range weights {
		total += weight
		if p.rng.Float64()*total < weight {
			chosen = row
		}
	}
	return chosen
}

// fewRows returns weights under which only some random rows count, so that a curve goes through them.
func (p *proposer) fewRows(weights []float64, count int) []float64 {
	few := apply(weights, func(weight float64) float64 { return 1e-6 * weight })
	for range count {
		row := p.randomRow(weights)
		few[row] = weights[row]
	}
	return few
}

func apply(values []float64, f func(float64) float64) []float64 {
	results := make([]float64, len(values))
	for k, x := range values {
		results[k] = f(x)
	}
	return results
}
