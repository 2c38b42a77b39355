package prior

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
)

// history has n and k before each press of a toss button, so that new tosses come last.
var history = &lab.Vector{Key: "history", MaxLength: 1000, Max: tosses.N.Max}

// historyUpTo returns a state's history with its own n and k added.
func historyUpTo(s lab.State) []float64 {
	c := tosses.Count(s)
	counts := append(slices.Clone(history.Get(s)), float64(c.Tosses), float64(c.Heads))
	return counts[max(len(counts)-history.MaxLength, 0):]
}

// orderKey is everything that the order of the tosses depends on.
type orderKey struct {
	total   coin.Count
	history *float64
	seed    uint32
}

func orderKeyOf(s lab.State) orderKey {
	key := orderKey{total: tosses.Count(s), seed: s.Seed}
	if counts := history.Get(s); len(counts) > 0 {
		key.history = &counts[0] // a state's lists never change in place
	}
	return key
}

// tossOrder returns the running counts. The tosses within one press of a button, and
// those set by the sliders, come in a random order.
func tossOrder(s lab.State) []coin.Count {
	const firstStream = 1 << 40 // beyond those of the toss buttons
	total := tosses.Count(s)
	order := make([]coin.Count, 1, total.Tosses+1)
	extend := func(to coin.Count) {
		from := order[len(order)-1]
		more := tossesBetween(from, to)
		if more.Validate() != nil || tossesBetween(to, total).Validate() != nil {
			return // this count is not on the way to the total
		}
		for _, c := range more.Shuffle(s.Random(firstStream + uint64(from.Tosses)))[1:] {
			order = append(order, coin.Count{Heads: from.Heads + c.Heads, Tosses: from.Tosses + c.Tosses})
		}
	}
	for counts := history.Get(s); len(counts) >= 2; counts = counts[2:] {
		extend(coin.Count{Tosses: int(counts[0]), Heads: int(counts[1])})
	}
	extend(total)
	return order
}

func tossesBetween(from, to coin.Count) coin.Count {
	return coin.Count{Heads: to.Heads - from.Heads, Tosses: to.Tosses - from.Tosses}
}
