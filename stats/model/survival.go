package model

import (
	"cmp"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// KaplanMeier estimates P(Y > y) from observations that are exact or censored above, with no model.
// It returns the values at which the estimate steps down, in order, and the estimate just after each:
//
//	S(y) = ∏ over steps t ≤ y of (1 − exact at t / at least t)
func KaplanMeier(observations []Observation) (values, survival []float64) {
	sorted := slices.Clone(observations)
	slices.SortFunc(sorted, func(a, b Observation) int { return cmp.Compare(a.Value, b.Value) })
	atRisk, share := 0.0, 1.0
	for _, o := range sorted {
		atRisk += o.Weight
	}
	for len(sorted) > 0 {
		value, exact, all := sorted[0].Value, 0.0, 0.0
		for len(sorted) > 0 && cmp.Compare(sorted[0].Value, value) == 0 {
			if sorted[0].Event == dist.Exactly {
				exact += sorted[0].Weight
			}
			all += sorted[0].Weight
			sorted = sorted[1:]
		}
		if exact > 0 {
			share *= max(1-exact/atRisk, 0)
			values, survival = append(values, value), append(survival, share)
		}
		atRisk -= all
	}
	return values, survival
}
