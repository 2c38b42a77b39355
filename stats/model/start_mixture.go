package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// settleMixture deals the rows out to the families, and settles each from its own.
func (p *proposer) settleMixture() {
	y := p.builder.data.response
	if p.law.parts == nil {
		familyStart{p, p.law.tree, y, p.weights}.settle()
		return
	}
	shares := map[*tree]float64{}
	left := slices.Clone(p.weights)
	var spread []*tree
	for _, leaf := range p.law.families {
		if leaf.family == dist.Point && leaf.args[0].Known() {
			shares[leaf] = p.takeAtom(leaf, left)
		} else {
			spread = append(spread, leaf)
		}
	}
	for k, weights := range p.deal(left, len(spread)) {
		leaf := spread[k]
		shares[leaf] = floats.Sum(weights)
		if p.attempt%4 == 3 && len(spread) > 1 && leaf.args[0].Varies {
			weights = p.fewRows(left, countParameters(leaf.args[0])+1) // curves may cross
		}
		familyStart{p, leaf, y, weights}.settle()
	}
	p.settleShares(p.law.tree, shares)
}

// takeAtom gives a point part of the weight of the rows that lie on it, and returns how much that is.
func (p *proposer) takeAtom(point *tree, left []float64) float64 {
	taken, share := 0.0, 1/(1+0.5*p.jitter())
	for row, y := range p.builder.data.response {
		if y == point.args[0].At(row) {
			taken += share * left[row]
			left[row] *= 1 - share
		}
	}
	return taken
}

// deal cuts the rows into runs, in the order of their values or of their distance from one of them.
// Every run keeps a little of the other rows, so that none is without spread.
func (p *proposer) deal(weights []float64, parts int) [][]float64 {
	y := p.builder.data.response
	keys := slices.Clone(y)
	if p.attempt%4 == 2 {
		centre := y[p.randomRow(weights)]
		keys = apply(y, func(x float64) float64 { return math.Abs(x - centre) })
	}
	order := make([]int, len(y))
	floats.ArgsortStable(keys, order)
	sizes, owners := make([]float64, parts), make([]int, parts)
	dealt := make([][]float64, parts)
	for k := range parts {
		sizes[k], owners[k] = math.Pow(p.jitter(), 2), k
		dealt[k] = apply(weights, func(weight float64) float64 { return 1e-4 * weight })
	}
	if p.attempt > 0 {
		owners = p.rng.Perm(parts)
	}
	floats.Scale(floats.Sum(weights)/floats.Sum(sizes), sizes)
	k := 0
	for _, row := range order {
		for weight := weights[row]; weight > 0 && k < parts; {
			given := min(weight, sizes[k])
			dealt[owners[k]][row] += given
			weight, sizes[k] = weight-given, sizes[k]-given
			if sizes[k] <= 0 {
				k++
			}
		}
	}
	return dealt
}

// settleShares sets the weights of a mixture, and returns the share of the whole tree.
func (p *proposer) settleShares(t *tree, shares map[*tree]float64) float64 {
	if t.parts == nil {
		return shares[t]
	}
	first, second := p.settleShares(t.parts[0], shares), p.settleShares(t.parts[1], shares)
	p.Match(t.args[0], p.constant((first+0.5)/(first+second+1)), p.weights)
	return first + second
}
