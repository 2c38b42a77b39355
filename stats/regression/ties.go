package regression

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/cone"
)

// canSlide reports whether the best curve can move at no cost: by some mix of its
// flat edges that takes no tied point to the side where it would cost more.
func (s *simplex) canSlide(ctx context.Context) (bool, error) {
	var flat [][]float64
	for j, pull := range s.pull {
		if math.Abs(pull) >= 1-level {
			floats.Scale(math.Copysign(1, pull), s.edges[j])
			flat = append(flat, s.edges[j])
		}
	}
	if flat == nil {
		return false, nil
	}
	limits := split(make([]float64, len(flat)*len(flat)), len(flat))
	for j, limit := range limits {
		limit[j] = 1
	}
	for i, r := range s.residual {
		if s.tied[i] && r != 0 {
			limit := make([]float64, len(flat))
			for j, edge := range flat {
				limit[j] = -math.Copysign(1, r) * s.basis.at(edge, s.x, i)
			}
			limits = append(limits, limit)
		}
	}
	sum, size := make([]float64, len(flat)), 0.0
	for _, limit := range limits {
		floats.Add(sum, limit)
		size += floats.Norm(limit, 2)
	}
	direction, err := cone.Direction(ctx, sum, size, func(w []float64) (worst []float64) {
		least := -level
		for _, limit := range limits {
			if margin := floats.Dot(limit, w); margin < least {
				worst, least = limit, margin
			}
		}
		return slices.Clone(worst)
	})
	return direction != nil, err
}
