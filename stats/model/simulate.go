package model

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
)

// mostDraws is the most observations that weights may stand for in a simulation.
const mostDraws = 2_000_000

// Simulate draws new data at theta: as many observations from each row as its weight says, with the row that
// each belongs to. A row that was censored keeps its limit. Any other gets one from the Kaplan–Meier estimate of
// the limits, as in Davison and Hinkley's conditional bootstrap. The errors are [mle.ErrNoDistribution],
// [mle.ErrWeights], and [stats.ErrNotFinite] if some row has no distribution at theta.
func (m *Model) Simulate(theta []float64, seed uint64) (observations []Observation, rows []int, err error) {
	m.checkLength(theta)
	if m.bound.law == nil {
		return nil, nil, mle.ErrNoDistribution
	}
	return m.bound.simulate(theta, rand.New(rand.NewPCG(seed, 0x73696d)))
}

func (m *bound) simulate(theta []float64, rng *rand.Rand) (observations []Observation, rows []int, err error) {
	d := m.data
	isFraction := func(weight float64) bool { return weight != math.Floor(weight) }
	if d.weights != nil && (m.problem.N > mostDraws || slices.ContainsFunc(d.weights, isFraction)) {
		return nil, nil, mle.ErrWeights
	}
	above, below := newLimits(d, dist.AtLeast, 1), newLimits(d, dist.AtMost, -1)
	for row, distribution := range m.law.distributions(theta) {
		for range int(d.weight(row)) {
			o := Observation{Value: distribution.Rand(rng), Weight: 1}
			if limit := above.draw(row, rng); o.Value >= limit {
				o.Value, o.Event = limit, dist.AtLeast
			} else if limit := below.draw(row, rng); o.Value <= limit {
				o.Value, o.Event = limit, dist.AtMost
			}
			if !finite(o.Value) {
				return nil, nil, stats.ErrNotFinite
			}
			observations, rows = append(observations, o), append(rows, row)
		}
	}
	return observations, rows, nil
}

func (m *bound) simulateProblem(theta []float64, rng *rand.Rand) (*peak.Problem, error) {
	observations, rows, err := m.simulate(theta, rng)
	if err != nil {
		return nil, err
	}
	d := m.data.subset(rows, nil)
	for k, o := range observations {
		d.response[k] = o.Value
		if d.events != nil {
			d.events[k] = o.Event
		}
	}
	return m.text.on(d).problem, nil
}

// limits is the distribution of the values at which rows are censored on one side.
type limits struct {
	data  *data
	event dist.Event
	side  float64
	// at holds side·limit in rising order, and beyond the probability of a limit further out.
	at, beyond []float64
}

func newLimits(d *data, event dist.Event, side float64) *limits {
	l := &limits{data: d, event: event, side: side}
	if !slices.Contains(d.events, event) {
		return l
	}
	order := make([]int, d.rows)
	for row := range order {
		order[row] = row
	}
	// Of equal values the censored come last: the others were seen before their limit.
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(side*d.response[a], side*d.response[b]), cmp.Compare(d.events[a], d.events[b]))
	})
	atRisk, beyond := d.totalWeight(), 1.0
	for _, row := range order {
		if weight := d.weight(row); d.events[row] == event && weight > 0 {
			beyond *= 1 - weight/atRisk
			l.at, l.beyond = append(l.at, side*d.response[row]), append(l.beyond, beyond)
		}
		atRisk -= d.weight(row)
	}
	return l
}

// draw returns a limit for a row, given that it was not nearer than the row's value. It may be infinite.
func (l *limits) draw(row int, rng *rand.Rand) float64 {
	y := l.data.response[row]
	if l.data.event(row) == l.event {
		return y
	}
	first, _ := slices.BinarySearch(l.at, l.side*y)
	if first == len(l.at) {
		return l.side * math.Inf(1)
	}
	level := rng.Float64()
	if first > 0 {
		level *= l.beyond[first-1]
	}
	k := sort.Search(len(l.at), func(k int) bool { return l.beyond[k] <= level })
	if k == len(l.at) {
		return l.side * math.Inf(1)
	}
	return l.side * l.at[k]
}

// Residuals returns each row's quantile residual at theta (Dunn and Smyth 1996), or nil for a loglik. They are
// standard normal if the model is right. The seed chooses their random part, for counts and censored rows.
func (m *Model) Residuals(theta []float64, seed uint64) []float64 {
	d, rng := m.bound.data, rand.New(rand.NewPCG(seed, 0x726573))
	var residuals []float64
	for row, distribution := range m.Distributions(theta) {
		residuals = append(residuals, distribution.residual(d.event(row), d.response[row], openUniform(rng)))
	}
	return residuals
}

// residual returns the normal score at the share u of the way through the probability of an event.
func (d Distribution) residual(event dist.Event, y, u float64) float64 {
	logBelow, logAbove := d.Log(dist.Below, y), d.Log(dist.Above, y)
	logOwn := math.Inf(-1)
	switch {
	case event == dist.AtLeast:
		logOwn, logAbove = d.Log(event, y), math.Inf(-1)
	case event == dist.AtMost:
		logOwn, logBelow = d.Log(event, y), math.Inf(-1)
	case slices.ContainsFunc(d.Parts, func(p Part) bool { return p.hasAtom(y) }):
		logOwn = d.Log(event, y)
	}
	logBelow, logAbove = logAdd(logBelow, math.Log(u)+logOwn), logAdd(logAbove, math.Log1p(-u)+logOwn)
	if logBelow < logAbove {
		return normalScore(logBelow)
	}
	return -normalScore(logAbove)
}

// normalScore returns Φ⁻¹(p), also where p is too small for floating point.
func normalScore(logP float64) float64 {
	if logP > -600 {
		return special.NormalQuantile(min(1, math.Exp(logP)))
	}
	z := -math.Sqrt(-2 * logP)
	for step := 0; step < 4 && finite(z); step++ {
		value, slope, _ := special.LogNormalCDF(z)
		z -= (value - logP) / slope
	}
	return z
}
