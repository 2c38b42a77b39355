package hmm

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// varianceFloor is the least variance of a state, in standard units. Below it the spread
// of the values would be lost in their rounding.
const varianceFloor = 1e-22

// baumWelch returns EM for k states on a sequence in standard units. It is not safe
// for concurrent use.
func baumWelch(s Sequence, k int) em.Problem[Model] {
	w := newSmoother(s, k)
	parts := make([]spread, k*len(w.pieces))
	return em.Problem[Model]{Rows: w.n, Twins: Model.twins, Step: func(m Model) em.Update[Model] {
		update := em.Update[Model]{LogLikelihood: w.smooth(m), Next: m.clone()}
		next := update.Next
		for i := range k {
			next.Initial[i] = w.posterior[i][0]
			reestimate(next.Transition[i], w.transitions[i])
		}
		em.Normalise(next.Initial, next.Initial)
		switch {
		case s.categorical():
			update.Emptied = fitCategorical(next, s.Symbols, w.posterior)
		case s.poisson():
			update.Emptied = fitPoisson(next, s.Counts, w.posterior)
		default:
			update.Emptied, update.Collapsed = fitNormal(next, s.Values, w.posterior, parts)
		}
		update.Move = distance(m, next)
		return update
	}}
}

// reestimate sets p to count ÷ total, and returns the total. With nothing counted,
// every p is as good as another, and it stays.
func reestimate(p, counts []float64) float64 {
	total := em.Sum(counts)
	if total >= em.LostMass {
		em.Normalise(p, counts)
	}
	return total
}

func fitCategorical(m Model, symbols []int, posterior [][]float64) (emptied bool) {
	counts := make([]float64, m.alphabet())
	for k, weights := range posterior {
		clear(counts)
		for t, symbol := range symbols {
			counts[symbol] += weights[t]
		}
		emptied = reestimate(m.Emission[k], counts) < em.EmptyMass || emptied
	}
	return emptied
}

// fitNormal needs a part for every state in every piece.
func fitNormal(m Model, values []float64, posterior [][]float64, parts []spread) (emptied, collapsed bool) {
	states := len(posterior)
	chunk.Each(len(values), func(piece, lo, hi int) {
		for k, weights := range posterior {
			parts[piece*states+k] = spreadOf(values[lo:hi], weights[lo:hi])
		}
	})
	for k := range states {
		var all spread
		for i := k; i < len(parts); i += states {
			all = all.plus(parts[i])
		}
		if all.mass >= em.LostMass {
			m.Means[k], m.Variances[k] = all.mean, max(varianceFloor, all.squares/all.mass)
		}
		emptied = emptied || all.mass < em.EmptyMass
		rounding := 1e-16 * m.Means[k] // above the floor for a far outlier
		collapsed = collapsed || m.Variances[k] <= max(varianceFloor, rounding*rounding)
	}
	return emptied, collapsed
}

// spread is the total weight of some values, their mean, and their weighted sum of
// squares about it.
type spread struct {
	mass, mean, squares float64
}

// spreadOf uses the corrected two-pass formula, in which nothing cancels.
func spreadOf(values, weights []float64) spread {
	mass := floats.Sum(weights)
	if mass < em.LostMass*em.LostMass {
		return spread{}
	}
	mean := floats.Dot(values, weights) / mass
	var first, second float64
	for t, weight := range weights[:len(values)] {
		u := values[t] - mean
		first += weight * u
		second += weight * u * u
	}
	return spread{mass, mean + first/mass, second - first/mass*first}
}

func (a spread) plus(b spread) spread {
	if a.mass < b.mass {
		a, b = b, a
	}
	if b.mass == 0 {
		return a
	}
	gap, share := b.mean-a.mean, b.mass/(a.mass+b.mass)
	return spread{a.mass + b.mass, a.mean + gap*share, a.squares + b.squares + a.mass*share*gap*gap}
}

// distance returns how far a step moved the parameters.
func distance(m, next Model) float64 {
	sum := em.SquaredMove(m.Initial, next.Initial)
	for k, row := range m.Transition {
		sum += em.SquaredMove(row, next.Transition[k])
		switch {
		case m.categorical():
			sum += em.SquaredMove(m.Emission[k], next.Emission[k])
		case m.poisson():
			shift := rateDistance(m.Rates[k], next.Rates[k])
			sum += shift * shift
			if next.Rates[k] < 1 { // a tiny rate that keeps growing will matter in the end
				sum += em.SquaredMove(m.Rates[k:k+1], next.Rates[k:k+1])
			}
		default:
			shift, growth := next.Means[k]-m.Means[k], 1-m.Variances[k]/next.Variances[k]
			sum += shift*shift/next.Variances[k] + growth*growth
		}
	}
	return math.Sqrt(sum)
}

// twins reports whether two states can be merged with no change to the model: they emit
// alike, and lead to every other state with the same chance. States that emit alike but
// lead to different places are no twins, for they remember something.
func (m Model) twins() bool {
	for a, rowA := range m.Transition {
		for b, rowB := range m.Transition[:a] {
			var apart float64
			switch {
			case m.categorical():
				apart = floats.Distance(m.Emission[a], m.Emission[b], 1)
			case m.poisson():
				apart = rateDistance(m.Rates[a], m.Rates[b])
			default:
				apart = math.Hypot((m.Means[a]-m.Means[b])/math.Sqrt(m.Variances[a]), 1-m.Variances[b]/m.Variances[a])
			}
			for next := range rowA {
				if next != a && next != b {
					apart += math.Abs(rowA[next] - rowB[next])
				}
			}
			if apart < em.TwinDistance {
				return true
			}
		}
	}
	return false
}
