package regression

import "math/rand/v2"

// crossing is a place on a line with a weight, and the row it belongs to.
type crossing struct {
	at, weight float64
	row        int
}

// weightedQuantile returns the first crossing, in rising order, at which the weights
// add up to the target, or else the last. It takes linear time and reorders them.
func weightedQuantile(crossings []crossing, target float64) crossing {
	random := rand.NewPCG(1, 1)
	for {
		pivot := crossings[random.Uint64()%uint64(len(crossings))]
		var below, equal float64
		low, high := 0, len(crossings)
		for i := 0; i < high; {
			switch c := crossings[i]; {
			case c.at < pivot.at:
				crossings[i], crossings[low] = crossings[low], c
				below += c.weight
				low++
				i++
			case c.at > pivot.at:
				high--
				crossings[i], crossings[high] = crossings[high], c
			default:
				equal += c.weight
				i++
			}
		}
		switch {
		case low > 0 && below >= target:
			crossings = crossings[:low]
		case high < len(crossings) && below+equal < target:
			crossings, target = crossings[high:], target-below-equal
		default:
			return pivot
		}
	}
}

// middle returns the two middle values, which are the same one for an odd count.
func middle(values []float64) (low, high float64) {
	crossings := make([]crossing, len(values))
	for i, v := range values {
		crossings[i] = crossing{at: v, weight: 1}
	}
	half := float64(len(values)) / 2
	return weightedQuantile(crossings, half).at, weightedQuantile(crossings, half+0.5).at
}
