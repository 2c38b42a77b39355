// Package hmm fits hidden Markov models with normal, Poisson or categorical emissions.
//
// [Posterior] is the forward–backward algorithm and [Viterbi] finds the most probable
// path. [Search] runs Baum–Welch from many starts, and [Climb] from one. [Fit] and [Run] do
// the same, and keep the parameters of every step.
//
// With normal emissions the likelihood has no bound, since a state can shrink onto
// one value. So the M-step keeps every standard deviation above 10⁻¹¹ of the
// data's median absolute deviation, which an outlier does not inflate. A run that
// ends on this floor stops as [stats.Collapsed]. A state that is never visited keeps
// its parameters, and the run stops as [stats.Emptied]. Either way log L never falls.
package hmm

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Sequence is what was observed, in order. Exactly one of its fields is set, and that
// decides the kind of emission.
type Sequence struct {
	Values  []float64 // normal emissions
	Symbols []int     // categorical emissions, numbered from 0
	Counts  []float64 // Poisson emissions; see [IsCount]
}

// Len returns the number of observations.
func (s Sequence) Len() int { return len(s.Values) + len(s.Symbols) + len(s.Counts) }

func (s Sequence) categorical() bool { return len(s.Symbols) > 0 }
func (s Sequence) poisson() bool     { return len(s.Counts) > 0 }

// check returns an error unless s has observations, and any symbols are below alphabet.
func (s Sequence) check(alphabet int) error {
	if s.Len() > max(len(s.Values), len(s.Symbols), len(s.Counts)) {
		return fmt.Errorf("%w: more than one of values, symbols and counts", stats.ErrShape)
	}
	if s.Len() == 0 {
		return &stats.TooFewError{Need: 1}
	}
	for _, symbol := range s.Symbols {
		if symbol < 0 || symbol >= alphabet {
			return &stats.DomainError{
				Name: "symbol", Value: float64(symbol), Domain: fmt.Sprintf("[0, %d]", alphabet-1),
			}
		}
	}
	return cmp.Or(em.CheckFinite(s.Values...), checkCounts(s.Counts))
}

// Model is a hidden Markov model with K states. It has either Means and Variances, or
// Emission, or Rates.
type Model struct {
	Initial    []float64   `json:"initial"`             // P(first state = k)
	Transition [][]float64 `json:"transition"`          // [i][j] = P(next state = j | state = i)
	Means      []float64   `json:"means,omitempty"`     // K
	Variances  []float64   `json:"variances,omitempty"` // K
	Emission   [][]float64 `json:"emission,omitempty"`  // [k][s] = P(symbol s | state k)
	Rates      []float64   `json:"rates,omitempty"`     // K: the mean count in each state, which may be 0
}

func (m Model) categorical() bool { return len(m.Emission) > 0 }
func (m Model) poisson() bool     { return len(m.Rates) > 0 }

func (m Model) alphabet() int {
	if !m.categorical() {
		return 0
	}
	return len(m.Emission[0])
}

func (m Model) freeParameters() int {
	k, perState := len(m.Initial), 2
	switch {
	case m.categorical():
		perState = m.alphabet() - 1
	case m.poisson():
		perState = 1
	}
	return (k - 1) + k*(k-1) + k*perState
}

// BIC returns p·log n − 2 log L, where p counts the free parameters, the initial
// probabilities among them. Lower is better.
func (m Model) BIC(logLikelihood float64, n int) float64 {
	return stats.Summary{LogLikelihood: logLikelihood, Parameters: m.freeParameters(), N: float64(n)}.BIC()
}

// errImpossible means that no path of the model can emit the sequence.
func errImpossible(s Sequence) error {
	if len(s.Values) > 0 { // a normal density is never 0, only too small
		return stats.ErrNotFinite
	}
	return &stats.DomainError{Name: "P(sequence)", Value: 0, Domain: "(0, 1]"}
}

// Validate returns nil if m is a model. Otherwise the error is a [stats.DomainError],
// or wraps [stats.ErrShape] or [stats.ErrNotFinite]. Probabilities may miss a sum of
// 1 by 0.01; they are rescaled wherever they are used.
func (m Model) Validate() error {
	k := len(m.Initial)
	if k == 0 {
		return fmt.Errorf("%w: initial is empty", stats.ErrShape)
	}
	if err := em.CheckProbabilities("initial", m.Initial, k); err != nil {
		return err
	}
	if err := checkRows("transition", m.Transition, k, k); err != nil {
		return err
	}
	if m.categorical() {
		return cmp.Or(
			em.CheckLength("means", len(m.Means), 0),
			em.CheckLength("variances", len(m.Variances), 0),
			em.CheckLength("rates", len(m.Rates), 0),
			checkRows("emission", m.Emission, k, m.alphabet()),
		)
	}
	if m.poisson() {
		return m.validateRates()
	}
	for i, v := range m.Variances {
		if v <= 0 {
			return &stats.DomainError{Name: fmt.Sprintf("variances[%d]", i), Value: v, Domain: "(0, ∞)"}
		}
	}
	return cmp.Or(
		em.CheckLength("means", len(m.Means), k),
		em.CheckLength("variances", len(m.Variances), k),
		em.CheckFinite(m.Means...),
		em.CheckFinite(m.Variances...),
	)
}

func (m Model) validateRates() error {
	for i, rate := range m.Rates {
		if rate < 0 {
			return &stats.DomainError{Name: fmt.Sprintf("λ[%d]", i), Value: rate, Domain: "[0, ∞)"}
		}
	}
	return cmp.Or(
		em.CheckLength("means", len(m.Means), 0),
		em.CheckLength("variances", len(m.Variances), 0),
		em.CheckLength("rates", len(m.Rates), len(m.Initial)),
		em.CheckFinite(m.Rates...),
	)
}

func checkRows(name string, rows [][]float64, count, width int) error {
	err := em.CheckLength(name, len(rows), count)
	for i, row := range rows {
		err = cmp.Or(err, em.CheckProbabilities(fmt.Sprintf("%s[%d]", name, i), row, width))
	}
	return err
}

// checkedFor checks the model and that it can be applied to the sequence. It returns a
// copy whose probabilities sum to 1.
func (m Model) checkedFor(s Sequence) (Model, error) {
	if err := m.Validate(); err != nil {
		return Model{}, err
	}
	if s.Len() > 0 && (s.categorical() != m.categorical() || s.poisson() != m.poisson()) {
		return Model{}, fmt.Errorf("%w: the model has another kind of emission", stats.ErrShape)
	}
	out := m.clone()
	em.Normalise(out.Initial, m.Initial)
	for _, rows := range [][][]float64{out.Transition, out.Emission} {
		for _, row := range rows {
			em.Normalise(row, row)
		}
	}
	return out, s.check(m.alphabet())
}

// newModel returns a model of zeros, with normal emissions if the alphabet is empty.
func newModel(k, alphabet int) Model {
	rows := em.Rows(make([]float64, k*(k+3)), k)
	m := Model{Initial: rows[k], Transition: rows[:k:k]}
	if alphabet > 0 {
		m.Emission = em.Rows(make([]float64, k*alphabet), alphabet)
	} else {
		m.Means, m.Variances = rows[k+1], rows[k+2]
	}
	return m
}

// zeroed returns a model of zeros, of the same size and kind.
func (m Model) zeroed() Model {
	if m.poisson() {
		return newPoissonModel(len(m.Initial))
	}
	return newModel(len(m.Initial), m.alphabet())
}

func (m Model) clone() Model { return m.reordered(em.Order(len(m.Initial), cmp.Compare)) }

// reordered returns a copy whose state i is m's state order[i].
func (m Model) reordered(order []int) Model {
	out := m.zeroed()
	for i, from := range order {
		out.Initial[i] = m.Initial[from]
		for j, to := range order {
			out.Transition[i][j] = m.Transition[from][to]
		}
		switch {
		case m.categorical():
			copy(out.Emission[i], m.Emission[from])
		case m.poisson():
			out.Rates[i] = m.Rates[from]
		default:
			out.Means[i], out.Variances[i] = m.Means[from], m.Variances[from]
		}
	}
	return out
}

// Sample draws n observations, and returns them with their hidden states. A longer
// sample from the same seed begins with the shorter one.
func (m Model) Sample(n int, src rand.Source) (s Sequence, states []int, err error) {
	if n < 0 {
		return s, nil, &stats.DomainError{Name: "n", Value: float64(n), Domain: "[0, ∞)"}
	}
	if err := m.Validate(); err != nil {
		return s, nil, err
	}
	rng, chances := rand.New(src), m.Initial
	states = make([]int, n)
	for t := range states {
		state := em.Pick(chances, rng.Float64())
		states[t], chances = state, m.Transition[state]
		switch {
		case m.categorical():
			s.Symbols = append(s.Symbols, em.Pick(m.Emission[state], rng.Float64()))
		case m.poisson():
			s.Counts = append(s.Counts, dist.Poisson.Rand(rng, dist.Args{m.Rates[state]}))
		default:
			s.Values = append(s.Values, m.Means[state]+math.Sqrt(m.Variances[state])*rng.NormFloat64())
		}
	}
	return s, states, nil
}
