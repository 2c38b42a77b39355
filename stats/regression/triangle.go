package regression

import (
	"context"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/qr"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// factorise reduces the data, with y standardised, to their triangle. The design
// matrix never exists as a whole.
func factorise(
	ctx context.Context, b basis, x [][]float64, y []float64, response standard.Column,
) (qr.Triangle, error) {
	parts := make([]qr.Triangle, chunk.Count(len(y)))
	perSD := 1 / response.SD
	chunk.Each(len(y), func(piece, lo, hi int) {
		if ctx.Err() != nil {
			return
		}
		parts[piece] = qr.New(b.size() + 1)
		b.eachBlock(x, lo, hi, func(columns [][]float64, lo int) {
			last := columns[b.size()]
			for i, v := range y[lo : lo+len(last)] {
				last[i] = (v - response.Mean) * perSD
			}
			parts[piece].AddBlock(columns)
		})
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, part := range parts[1:] {
		for _, row := range part {
			parts[0].AddRow(row)
		}
	}
	return parts[0], nil
}
