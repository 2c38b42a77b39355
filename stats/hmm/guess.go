package hmm

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// StartAt returns a start for [Run] with the given emissions, as for [Model.WithEmissions].
// Each state is followed by itself with the probability stay, and otherwise by any other
// alike. Normal states are as wide as the data.
func StartAt(s Sequence, emissions [][]float64, stay float64) (Model, error) {
	k := len(emissions)
	d, err := standardise(s, k)
	if err != nil {
		return Model{}, err
	}
	if !(stay >= 0 && stay <= 1) {
		return Model{}, &stats.DomainError{Name: "stay", Value: stay, Domain: "[0, 1]"}
	}
	m := d.newModel(k)
	floats.AddConst(1/float64(k), m.Initial)
	for state, row := range m.Transition {
		row[state] = 1
		if k > 1 {
			clear(row)
			floats.AddConst((1-stay)/float64(k-1), row)
			row[state] = stay
		}
	}
	for _, row := range m.Emission {
		floats.AddConst(1/float64(len(row)), row)
	}
	if len(s.Values) > 0 {
		floats.AddConst(stat.PopVariance(s.Values, nil), m.Variances)
	}
	return m.WithEmissions(emissions)
}

// WithEmissions returns a copy of a valid model with other emissions. Each state has a
// row: its mean or rate alone, or a weight for every symbol. Weights are scaled to sum to 1.
func (m Model) WithEmissions(emissions [][]float64) (Model, error) {
	if err := cmp.Or(m.Validate(), em.CheckLength("emissions", len(emissions), len(m.Initial))); err != nil {
		return Model{}, err
	}
	out := m.clone()
	for state, row := range emissions {
		if m.categorical() {
			out.Emission[state] = slices.Clone(row)
			floats.Scale(1/floats.Sum(row), out.Emission[state])
			continue
		}
		if err := em.CheckLength("emissions", len(row), 1); err != nil {
			return Model{}, err
		}
		if m.poisson() {
			out.Rates[state] = row[0]
		} else {
			out.Means[state] = row[0]
		}
	}
	return out, out.Validate()
}

// Emissions returns the rows that [Model.WithEmissions] takes. With categorical emissions
// each covers at least the given number of symbols, and the weight spare is spread evenly
// over them, since a probability of 0 would stay 0.
func (m Model) Emissions(symbols int, spare float64) [][]float64 {
	var rows [][]float64
	for _, mean := range slices.Concat(m.Means, m.Rates) {
		rows = append(rows, []float64{mean})
	}
	for _, chances := range m.Emission {
		row := make([]float64, max(symbols, len(chances)))
		copy(row, chances)
		floats.AddConst(spare/float64(len(row)), row)
		floats.Scale(1/floats.Sum(row), row)
		rows = append(rows, row)
	}
	return rows
}

// EmitsAlike reports whether all the states of a valid model emit alike, to six digits,
// so that a sequence says nothing about them.
func (m Model) EmitsAlike() bool {
	const tolerance = 1e-6
	if m.categorical() {
		differs := func(row []float64) bool { return !floats.EqualApprox(row, m.Emission[0], tolerance) }
		return !slices.ContainsFunc(m.Emission, differs)
	}
	if m.poisson() {
		return rateDistance(slices.Min(m.Rates), slices.Max(m.Rates)) <= tolerance
	}
	meanRange := slices.Max(m.Means) - slices.Min(m.Means)
	varianceRange := slices.Max(m.Variances) - slices.Min(m.Variances)
	return meanRange <= tolerance*math.Sqrt(m.Variances[0]) && varianceRange <= tolerance*m.Variances[0]
}
