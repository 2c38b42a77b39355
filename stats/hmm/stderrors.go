package hmm

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/information"
)

// StdErrors returns the standard error of each number of a model, in that number's
// place, from the observed information. The model must be a maximum for this sequence,
// such as the end of a run that converged. It may have up to 256 free parameters, and
// each costs as much as two steps of Baum–Welch.
//
// A probability or a rate on the edge, whose event is expected less than 0.01 times, has no
// standard error. It is held fixed, and gets 0. So do the initial probabilities, which
// one sequence always drives to the edge.
//
// The error is [stats.ErrSingular] if log L does not fall away in every direction, or a
// state is collapsed or never visited.
func StdErrors(ctx context.Context, s Sequence, m Model) (Model, error) {
	m, err := m.checkedFor(s)
	if err != nil {
		return Model{}, err
	}
	k := len(m.Initial)
	d, err := standardise(s, k)
	if err := cmp.Or(err, information.CheckSize(m.freeParameters())); err != nil {
		return Model{}, err
	}
	m = d.standard(m)
	update := baumWelch(d.Sequence, k).Step(m)
	if em.CheckFinite(update.LogLikelihood) != nil {
		return Model{}, errImpossible(s)
	}
	if update.Collapsed || update.Emptied {
		return Model{}, stats.ErrSingular
	}
	for state, mean := range m.Means {
		if err := information.CheckSpread(mean, math.Sqrt(m.Variances[state])); err != nil {
			return Model{}, err
		}
	}
	w := newSmoother(d.Sequence, k)
	directions := m.directions(w.gradient(m))
	directions = append(directions, rateDirections(m.Rates, w.posterior, len(m.values()))...)
	maximum := information.Maximum{
		Values:     m.values(),
		Directions: directions,
		Gradient:   func(values []float64) []float64 { return w.gradient(m.withValues(values)).values() },
	}
	values, err := maximum.StdErrors(ctx)
	if err != nil {
		return Model{}, err
	}
	stdErrors := m.withValues(values)
	clear(stdErrors.Initial)
	d.centre = 0 // an error does not move with the data
	return d.original(stdErrors), nil
}

// rows returns the model's own lists of numbers, all but the initial probabilities.
func (m Model) rows() [][]float64 {
	return slices.Concat(m.Transition, m.Emission, [][]float64{m.Means, m.Variances, m.Rates})
}

// values returns the rows as one list.
func (m Model) values() []float64 { return slices.Concat(m.rows()...) }

// withValues returns a copy of the model with other values.
func (m Model) withValues(values []float64) Model {
	out := m.clone()
	for _, row := range out.rows() {
		copy(row, values)
		values = values[len(row):]
	}
	return out
}

// directions returns the ways in which the model can move, given the slope of log L there.
func (m Model) directions(slope Model) [][]float64 {
	var directions [][]float64
	size, first := len(m.values()), 0
	slopes := slope.rows()
	for r, row := range slices.Concat(m.Transition, m.Emission) {
		// A probability times its slope is the expected count of its event.
		occurs := func(i int) bool { return row[i]*slopes[r][i] >= em.EmptyMass }
		directions = append(directions, information.Shares(size, first, row, occurs)...)
		first += len(row)
	}
	for state, variance := range m.Variances {
		shift, stretch := make([]float64, size), make([]float64, size)
		shift[first+state] = math.Sqrt(variance)
		stretch[first+len(m.Means)+state] = variance
		directions = append(directions, shift, stretch)
	}
	return directions
}

// gradient returns the slope of log L in each value, by Fisher's identity. For a
// probability it is the expected count over the probability. With the posterior γ,
//
//	∂/∂μ = Σ γ (x − μ)/σ²,   ∂/∂σ² = Σ γ ((x − μ)²/σ² − 1)/2σ²,   ∂/∂λ = Σ γ (x/λ − 1).
func (w *smoother) gradient(m Model) Model {
	w.smooth(m)
	slope := m.zeroed()
	for state, posterior := range w.posterior {
		copy(slope.Transition[state], w.transitions[state])
		divideCounts(slope.Transition[state], m.Transition[state])
		if m.categorical() {
			for t, symbol := range w.s.Symbols {
				slope.Emission[state][symbol] += posterior[t]
			}
			divideCounts(slope.Emission[state], m.Emission[state])
			continue
		}
		if m.poisson() {
			mass, total := weightedTotal(w.s.Counts, posterior)
			slope.Rates[state] = total/max(m.Rates[state], em.LostMass) - mass
			continue
		}
		own, variance := spreadOf(w.s.Values, posterior), m.Variances[state]
		shift := own.mean - m.Means[state]
		squares := own.squares + own.mass*shift*shift
		slope.Means[state] = own.mass * shift / variance
		slope.Variances[state] = (squares/variance - own.mass) / (2 * variance)
	}
	return slope
}

func divideCounts(counts, probabilities []float64) {
	for i, p := range probabilities {
		counts[i] /= max(p, em.LostMass)
	}
}
