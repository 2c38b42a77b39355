package landscape

import (
	"context"
	"iter"
)

// Map is a square grid of outcomes, row by row, with nodes on its edges.
//
// Deprecated: This serves only the app's own plots. It stays, but will not be improved.
type Map[T comparable] struct {
	Side  int
	Nodes []T
}

// Chart yields ever finer maps of outcome over the unit square, of 5, 9, 17, … nodes a
// side, up to 2ⁿ + 1 for n halvings. Beyond 33 a side, a node between neighbours that
// agree takes their outcome, so only the borders of basins cost more runs, and an island
// that lies between the nodes of that grid is missed. It ends early if ctx is cancelled.
//
// Deprecated: This serves only the app's own plots. It stays, but will not be improved.
func Chart[T comparable](ctx context.Context, halvings int, outcome func(across, up float64) T) iter.Seq[Map[T]] {
	const exhaustive = 33
	return func(yield func(Map[T]) bool) {
		var coarse Map[T]
		for level := 2; level <= halvings; level++ {
			side := 1<<level + 1
			fine := Map[T]{side, make([]T, side*side)}
			for node := range fine.Nodes {
				column, row := node%side, node/side
				if level > 2 && (side > exhaustive || column%2 == 0 && row%2 == 0) {
					if agreed, ok := coarse.around(column, row); ok {
						fine.Nodes[node] = agreed
						continue
					}
				}
				if ctx.Err() != nil {
					return
				}
				fine.Nodes[node] = outcome(float64(column)/float64(side-1), float64(row)/float64(side-1))
			}
			coarse = fine
			if !yield(fine) {
				return
			}
		}
	}
}

// around returns the outcome at a node of the next finer map: that of the same place in
// m, or else the one that all the corners of the cells that it touches share.
func (m Map[T]) around(column, row int) (outcome T, agreed bool) {
	outcome = m.Nodes[row/2*m.Side+column/2]
	if column%2 == 0 && row%2 == 0 {
		return outcome, true
	}
	for r := max(row-1, 0) / 2; r <= min(row/2+1, m.Side-1); r++ {
		for c := max(column-1, 0) / 2; c <= min(column/2+1, m.Side-1); c++ {
			if m.Nodes[r*m.Side+c] != outcome {
				return outcome, false
			}
		}
	}
	return outcome, true
}
