package coin

import (
	"math"
	"slices"
)

// Series summarises the estimates k/n of repeated experiments, as from [Repeat].
type Series struct {
	Mean float64
	// Spread is their standard deviation, with divisor repeats − 1. It is 0 for one repeat.
	Spread float64
	// Coverage is the share of the repeats whose interval contains the true p.
	Coverage float64
}

// Summarise describes one or more experiments of n ≥ 1 tosses, given the heads of each.
func Summarise(n int, heads []int, hits Hits) Series {
	// Sums of whole numbers near 0 are exact.
	least := slices.Min(heads)
	var sum, squares, covered float64
	for _, k := range heads {
		excess := float64(k - least)
		sum += excess
		squares += excess * excess
		if hits.Contains(k) {
			covered++
		}
	}
	repeats := float64(len(heads))
	variance := (squares - sum*sum/repeats) / max(repeats-1, 1)
	return Series{
		Mean:     (float64(least) + sum/repeats) / float64(n),
		Spread:   math.Sqrt(variance) / float64(n),
		Coverage: covered / repeats,
	}
}
