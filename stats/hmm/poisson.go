package hmm

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// IsCount reports whether a value can be among [Sequence.Counts]: a whole number from 0 to 10¹⁵.
func IsCount(value float64) bool { return value >= 0 && value <= 1e15 && value == math.Trunc(value) }

func checkCounts(counts []float64) error {
	for _, count := range counts {
		if !IsCount(count) {
			return &stats.DomainError{Name: "count", Value: count, Domain: "{0, 1, …, 10¹⁵}"}
		}
	}
	return nil
}

// newPoissonModel returns a model of zeros with Poisson emissions.
func newPoissonModel(k int) Model {
	m := newModel(k, 0)
	m.Rates, m.Means, m.Variances = m.Means, nil, nil
	return m
}

// countLevels lists the different counts of a sequence, so that each one's probability is found once a step.
type countLevels struct {
	counts []float64
	// index holds the place in counts of each observation, and frequency how often each count occurs.
	index     []int
	frequency []float64
}

func levelsOf(counts []float64) countLevels {
	levels := countLevels{index: make([]int, len(counts))}
	places := map[float64]int{}
	for t, count := range counts {
		place, known := places[count]
		if !known {
			place = len(levels.counts)
			places[count] = place
			levels.counts, levels.frequency = append(levels.counts, count), append(levels.frequency, 0)
		}
		levels.index[t] = place
		levels.frequency[place]++
	}
	return levels
}

// emitCounts fills the emission probabilities, each time's scaled so that the largest is 1.
// It returns the log of what they were divided by in all.
func (w *smoother) emitCounts(l logModel) (logScale float64) {
	chances := make([]float64, len(w.levels.counts)*w.k)
	for level, frequency := range w.levels.frequency {
		logScale += frequency * l.emit(chances[level*w.k:][:w.k], Sequence{Counts: w.levels.counts}, level)
	}
	for i, logChance := range chances {
		chances[i] = math.Exp(logChance)
	}
	for k, emitted := range w.emitted[:w.k] {
		for t, level := range w.levels.index {
			emitted[t] = chances[level*w.k+k]
		}
	}
	return logScale
}

func logPoisson(count, rate float64) float64 { return dist.Poisson.LogDensity(count, dist.Args{rate}) }

// fitPoisson sets each rate to the weighted mean of the counts.
func fitPoisson(m Model, counts []float64, posterior [][]float64) (emptied bool) {
	for k, weights := range posterior {
		mass, total := weightedTotal(counts, weights)
		if mass >= em.LostMass {
			m.Rates[k] = total / mass
		}
		emptied = emptied || mass < em.EmptyMass
	}
	return emptied
}

func weightedTotal(counts, weights []float64) (mass, total float64) {
	for t, count := range counts {
		mass += weights[t]
		total += weights[t] * count
	}
	return mass, total
}

// rateDistance returns how far apart two rates are, in standard deviations: that of 2√count is about 1.
func rateDistance(a, b float64) float64 { return 2 * math.Abs(math.Sqrt(a)-math.Sqrt(b)) }

// startPoisson puts the rates near the means of a normal start. None is 0, which would stay 0,
// and they differ even where the counts tie.
func (d data) startPoisson(m Model, i int, rng *rand.Rand) {
	normal := newModel(len(m.Rates), 0)
	data{Sequence: Sequence{Values: d.Counts}, typical: d.typical}.startNormal(normal, i, rng)
	for state, mean := range normal.Means {
		root := math.Sqrt(mean) + rng.Float64() - 0.5
		m.Rates[state] = root*root + 1e-3
	}
}

// rateDirections returns the ways in which the rates can move, which stand last among size values.
// A rate that is expected to give next to no events lies on the edge, and is held there.
func rateDirections(rates []float64, posterior [][]float64, size int) (directions [][]float64) {
	for state, rate := range rates {
		if rate*floats.Sum(posterior[state]) < em.EmptyMass {
			continue
		}
		shift := make([]float64, size)
		shift[size-len(rates)+state] = min(rate, math.Sqrt(rate))
		directions = append(directions, shift)
	}
	return directions
}
