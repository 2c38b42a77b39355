package peak

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Outwards returns the indices of some values, the one nearest to a centre first.
func Outwards(values []float64, centre float64) []int {
	order := make([]int, len(values))
	for k := range order {
		order[k] = k
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(math.Abs(values[a]-centre), math.Abs(values[b]-centre))
	})
	return order
}

// Surface returns the profile of parameters i and j, with a slice for each of ys.
func (p *Peak) Surface(ctx context.Context, i, j int, xs, ys []float64) [][]float64 {
	alongY := p.Profile(ctx, j)
	rest := alongY.holding(i)
	heights := make([][]float64, len(ys))
	for _, row := range Outwards(ys, p.Theta[j]) {
		heights[row] = slices.Repeat([]float64{math.Inf(-1)}, len(xs))
		if len(rest.movable()) == 0 {
			for column, x := range xs {
				heights[row][column] = rest.value(with(with(p.Theta, j, ys[row]), i, x))
			}
			continue
		}
		ridge := alongY.At(ys[row])
		if !finite(ridge.Value) {
			continue
		}
		alongX := rest.newProfile(point{theta: ridge.Theta, value: ridge.Value}, i)
		for _, column := range Outwards(xs, ridge.Theta[i]) {
			heights[row][column] = alongX.solve(xs[column]).value
		}
	}
	return heights
}

// Span returns a stretch of a quantity's range that shows its peak: about four standard errors to each side.
func (p *Profile) Span() (low, high float64) {
	const reach, widestFactor = 4, 20
	scale := p.ruler()
	low, high = scale.centre-reach*p.unit, scale.centre+reach*p.unit
	if !math.IsNaN(scale.pivot) {
		mark := min(reach*p.unit/scale.rate(0), math.Log(widestFactor))
		low, high = scale.at(-mark), scale.at(mark)
	}
	return max(low, p.lower), min(high, p.upper)
}
