package glm

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/separation"
)

// overlapsInSample is a quick proof that large data are not separated: a sample of their
// rows is not, although it determines as many columns as all the rows do.
func (m *Model) overlapsInSample(ctx context.Context, columns [][]float64, rank int) bool {
	size := 200 + 30*rank
	if m.Family == Normal || len(m.rows) < 10*size {
		return false
	}
	sample := make([]int, size)
	for k := range sample {
		sample[k] = m.rows[k*len(m.rows)/size]
	}
	b, err := newBasis(ctx, columns, sample)
	if err != nil || len(b.kept) < rank {
		return false
	}
	rest, err := m.unseparated(ctx, b, sample)
	return err == nil && len(rest) == size
}

// unseparated returns those of the rows that no direction of ever-rising likelihood fits
// perfectly in the limit. b is the basis on the rows.
//
// Along such a direction η may rise only in a row with no failures, and fall only in
// a row with no successes. A row of both is thus a point in each of two classes, and so
// is a positive Poisson count.
func (m *Model) unseparated(ctx context.Context, b *basis, rows []int) ([]int, error) {
	if m.Family == Normal {
		return rows, nil
	}
	points := separation.Points{Classes: 2}
	var source []int // each point's place among the rows
	for k, i := range rows {
		y := m.data.Y[i]
		if y > 0 {
			source, points.Class = append(source, k), append(points.Class, 1)
		}
		if m.Family == Poisson || y < m.data.size(i) {
			source, points.Class = append(source, k), append(points.Class, 0)
		}
	}
	for j, z := range b.z {
		column := make([]float64, len(source))
		for point, k := range source {
			column[point] = z[k]
		}
		points.Z = append(points.Z, column)
		points.Rounding = math.Hypot(points.Rounding, b.scales[b.kept[j]].Rounding())
	}
	direction, err := points.Direction(ctx)
	if direction == nil {
		return rows, err
	}
	margins := make([]float64, len(rows))
	for k := range margins {
		eta := direction[0]
		for j, z := range b.z {
			eta += direction[j+1] * z[k]
		}
		margins[k] = math.Abs(eta)
	}
	// A row with a smaller margin is in doubt. If it is separated too, the next round finds it.
	clearMargin := 1e-3 * slices.Max(margins)
	var rest []int
	for k, i := range rows {
		if margins[k] < clearMargin {
			rest = append(rest, i)
		}
	}
	return rest, nil
}
