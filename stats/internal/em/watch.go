package em

import "math"

const (
	gainTolerance = 1e-10 // log L still to come, a row
	moveTolerance = 1e-5  // distance still to go
	gainNoise     = 1e-14 // rounding, relative to log L
	moveNoise     = 1e-13
	patience      = 3 // steps in a row that must pass
)

// watch tests for convergence. Near a maximum, EM's gains and moves shrink by a
// steady ratio, so what is still to come is a geometric series. On a plateau they
// are just as small but do not shrink. The moves show that even where the gains are
// lost in rounding, for a gain goes as the square of a move.
type watch struct {
	rows, naive float64
	gain, move  float64 // of the step before
	passed      int
}

func (w *watch) converged(before, after, move float64) bool {
	gain := after - before
	if w.naive > 0 {
		return gain < w.naive
	}
	if diesAway(w.gain, gain, gainNoise*(math.Abs(after)+w.rows), gainTolerance*w.rows) &&
		diesAway(w.move, move, moveNoise, moveTolerance) {
		w.passed++
	} else {
		w.passed = 0
	}
	w.gain, w.move = gain, move
	return w.passed >= patience
}

// diesAway reports whether now is mere noise, or now·(1 + r + r² + …) is within the
// tolerance, for r = now/before.
func diesAway(before, now, noise, tolerance float64) bool {
	return now <= noise || now < before && now/(1-now/before) <= tolerance
}

// SquaredMove returns the part of Move² that is due to a list of probabilities, or other
// values that cannot be negative.
// Growth counts relative to the size, since a tiny value that keeps doubling
// will matter in the end.
func SquaredMove(before, after []float64) float64 {
	sum := 0.0
	for i, p := range after {
		change := p - before[i]
		if change > 0 {
			change /= p
		}
		sum += change * change
	}
	return sum
}
