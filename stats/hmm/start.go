package hmm

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Start returns a random start for [Run], whose states tend to persist.
func Start(s Sequence, states int, seed uint64) (Model, error) {
	d, err := standardise(s, states)
	if err != nil {
		return Model{}, err
	}
	return d.original(d.start(states, 0, newRand(seed))), nil
}

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x686d6d)) }

// start returns the i-th start of a search. Sorts of transitions and of emissions take
// turns, since each finds optima that the others miss.
func (d data) start(k, i int, rng *rand.Rand) Model {
	m := d.newModel(k)
	floats.AddConst(1/float64(k), m.Initial)
	for state, row := range m.Transition {
		switch i % 3 {
		case 0: // persistent states
			floats.AddConst(1, row)
			row[state] += float64(k) * (2 + 10*rng.Float64())
		case 1: // no memory
			floats.AddConst(1, row)
		default:
			for j := range row {
				row[j] = 0.02 + rng.ExpFloat64()
			}
		}
		em.Normalise(row, row)
	}
	if i%5 == 4 { // the first state alone can make a separate maximum
		m.Initial[rng.IntN(k)] += 100
		em.Normalise(m.Initial, m.Initial)
	}
	switch {
	case d.categorical():
		d.startCategorical(m, rng)
	case d.poisson():
		d.startPoisson(m, i, rng)
	default:
		d.startNormal(m, i, rng)
	}
	return m
}

// startCategorical gives each state the symbols' frequencies, disturbed.
func (d data) startCategorical(m Model, rng *rand.Rand) {
	for _, row := range m.Emission {
		for _, symbol := range d.Symbols {
			row[symbol]++
		}
		for symbol := range row {
			row[symbol] *= 0.05 + rng.ExpFloat64()
		}
		em.Normalise(row, row)
	}
}

func (d data) startNormal(m Model, i int, rng *rand.Rand) {
	k, n := len(m.Means), len(d.Values)
	switch i % 4 {
	case 0: // a broad state in each of k equal shares of the values
		for state := range k {
			m.Means[state] = stat.Quantile((float64(state)+rng.Float64())/float64(k), stat.Empirical, d.typical, nil)
			m.Variances[state] = 1 + 2*rng.Float64() // unequal, in case the means tie
		}
	case 1: // k-means++, which is drawn to small, far groups
		nearest := make([]float64, n)
		pick := rng.IntN(n)
		for state := range k {
			m.Means[state] = d.Values[pick]
			for t, v := range d.Values {
				if gap := (v - m.Means[state]) * (v - m.Means[state]); state == 0 || gap < nearest[t] {
					nearest[t] = gap
				}
			}
			pick = em.Pick(nearest, rng.Float64())
		}
		floats.AddConst(max(1e-6, em.Sum(nearest)/float64(n)), m.Variances)
	default: // anywhere, of any width
		for state := range k {
			m.Means[state], m.Variances[state] = d.Values[rng.IntN(n)], math.Exp(1.5*rng.NormFloat64())
		}
	}
}
