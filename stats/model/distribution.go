package model

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// Distribution is that of one row. Its methods give NaN if an argument is outside its range.
type Distribution struct {
	// Parts has one entry, unless it is a mixture.
	Parts []Part
	// Only values from Low to High can be seen. Without truncation they are infinite.
	Low, High float64
}

// Part is a family with its arguments.
type Part struct {
	Share  float64 // before truncation
	Family dist.Family
	Args   dist.Args
}

// Discrete reports whether all the probability lies on single values.
func (d Distribution) Discrete() bool {
	return !slices.ContainsFunc(d.Parts, func(p Part) bool { return !p.Family.Discrete() })
}

func (d Distribution) truncated() bool { return !math.IsInf(d.Low, -1) || !math.IsInf(d.High, 1) }

// logSum returns the log of the sum over the parts of share·exp(term).
func (d Distribution) logSum(term func(Part) float64) float64 {
	sum := math.Inf(-1)
	for _, p := range d.Parts {
		sum = logAdd(sum, math.Log(p.Share)+term(p))
	}
	return sum
}

// logAdd returns log(eᵃ + eᵇ).
func logAdd(a, b float64) float64 {
	low, high := min(a, b), max(a, b)
	if math.IsInf(low, -1) {
		return high
	}
	return high + math.Log1p(math.Exp(low-high))
}

// hasAtom reports whether the part gives y a probability of its own.
func (p Part) hasAtom(y float64) bool {
	return p.Family.Discrete() && finite(p.Family.LogDensity(y, p.Args))
}

// between returns log P(Y ≥ low and Y ≤ high). The events may also be Above and Below.
func (p Part) between(from dist.Event, low float64, to dist.Event, high float64) float64 {
	lower, upper := p.Family.Log(to, high, p.Args), p.Family.Log(from, low, p.Args)
	switch {
	case low > high || math.IsInf(min(lower, upper), -1):
		return math.Inf(-1)
	case lower > upper:
		return upper + special.Log1mExp(min(0, p.Family.Log(opposite[to], high, p.Args)-upper))
	}
	return lower + special.Log1mExp(min(0, p.Family.Log(opposite[from], low, p.Args)-lower))
}

var opposite = [...]dist.Event{
	dist.AtMost: dist.Above, dist.AtLeast: dist.Below, dist.Below: dist.AtLeast, dist.Above: dist.AtMost,
}

// logSeen returns the log of the probability that a part leaves within the truncation.
func (d Distribution) logSeen(p Part) float64 {
	if !d.truncated() {
		return 0
	}
	return p.between(dist.AtLeast, d.Low, dist.AtMost, d.High)
}

// Log returns the log probability of an event. For dist.Exactly that is the
// log density, or the log probability where the value has one of its own.
func (d Distribution) Log(event dist.Event, y float64) float64 {
	isAtom := len(d.Parts) > 1 && slices.ContainsFunc(d.Parts, func(p Part) bool { return p.hasAtom(y) })
	term := func(p Part) float64 {
		switch {
		case event == dist.Exactly && (y < d.Low || y > d.High || isAtom && !p.Family.Discrete()):
			return math.Inf(-1)
		case event == dist.Exactly || !d.truncated():
			return p.Family.Log(event, y, p.Args)
		case (event == dist.AtMost || event == dist.Below) && y <= d.High:
			return p.between(dist.AtLeast, d.Low, event, y)
		case (event == dist.AtLeast || event == dist.Above) && y >= d.Low:
			return p.between(event, y, dist.AtMost, d.High)
		}
		return d.logSeen(p)
	}
	return d.logSum(term) - d.logSum(d.logSeen)
}

// Quantile returns the smallest y with P(Y ≤ y) ≥ p.
func (d Distribution) Quantile(p float64) float64 {
	if len(d.Parts) == 1 && !d.truncated() {
		return d.Parts[0].Family.Quantile(p, d.Parts[0].Args)
	}
	if !(p >= 0 && p <= 1) || math.IsNaN(d.Log(dist.AtMost, 0)) {
		return math.NaN()
	}
	// Halve the range of floating-point numbers, by their order.
	low, high := rank(max(d.Low, -math.MaxFloat64))-1, rank(d.High)
	for high-low > 1 {
		middle := low + (high-low)/2
		logBelow := d.Log(dist.AtMost, unrank(middle))
		reached := logBelow >= math.Log(p) && !math.IsInf(logBelow, -1)
		if p > 0.5 {
			reached = d.Log(dist.Above, unrank(middle)) <= math.Log1p(-p)
		}
		if reached {
			high = middle
		} else {
			low = middle
		}
	}
	return unrank(high) + 0 // −0 becomes 0
}

// rank numbers the floating-point values in rising order.
func rank(x float64) uint64 {
	if math.Signbit(x) {
		return ^math.Float64bits(x)
	}
	return math.Float64bits(x) | 1<<63
}

func unrank(r uint64) float64 {
	if r < 1<<63 {
		return math.Float64frombits(^r)
	}
	return math.Float64frombits(r &^ (1 << 63))
}

// Mean returns the expected value. It is infinite or NaN if the tails are too heavy to have one.
func (d Distribution) Mean() float64 {
	mean := 0.0
	for _, p := range d.Parts {
		if p.Share != 0 {
			mean += p.Share * p.Family.Mean(p.Args)
		}
	}
	switch {
	case !d.truncated():
		return mean
	case !finite(mean) && math.IsInf(d.High, 1):
		return math.Inf(1)
	case math.IsNaN(mean) && math.IsInf(d.Low, -1):
		return math.Inf(-1)
	}
	mean = 0
	d.integrate(func(y, probability float64) { mean += probability * y })
	return mean
}

// Rand draws one value.
func (d Distribution) Rand(rng *rand.Rand) float64 {
	for range 20 {
		chosen, u := d.Parts[0], rng.Float64()
		for _, p := range d.Parts {
			if u >= 0 {
				chosen = p
			}
			u -= p.Share
		}
		if y := chosen.Family.Rand(rng, chosen.Args); !(y < d.Low || y > d.High) {
			return y
		}
	}
	return d.Quantile(openUniform(rng)) // the truncation leaves too little to hit by chance
}

// openUniform is never 0 or 1.
func openUniform(rng *rand.Rand) float64 { return (float64(rng.Uint64()>>12) + 0.5) / (1 << 52) }

// integrate calls visit with values and their probabilities, such that Σ probability·f(y) is the mean of a smooth f.
func (d Distribution) integrate(visit func(y, probability float64)) {
	const reach, step, mostCounts = 7.5, 0.05, 3000
	logTotal := d.logSum(d.logSeen)
	for _, p := range d.Parts {
		share := p.Share * math.Exp(d.logSeen(p)-logTotal)
		if share == 0 {
			continue
		}
		alone := Distribution{Parts: []Part{{1, p.Family, p.Args}}, Low: d.Low, High: d.High}
		if p.Family.Discrete() {
			first := alone.Quantile(1e-14)
			if span := alone.Quantile(1-1e-14) - first; span < mostCounts {
				for k := range int(span) + 1 {
					y := first + float64(k)
					visit(y, share*math.Exp(alone.Log(dist.Exactly, y)))
				}
				continue
			}
		}
		// The trapezoid rule, over the normal score of y.
		below, seen := math.Exp(p.Family.Log(dist.Below, d.Low, p.Args)), math.Exp(d.logSeen(p))
		for z := -reach; z < reach; z += step {
			u := math.Erfc(-z/math.Sqrt2) / 2
			y := p.Family.Quantile(below+u*seen, p.Args)
			if seen < 1e-3 || !finite(y) {
				y = alone.Quantile(u)
			}
			visit(max(d.Low, min(d.High, y)), share*step*math.Exp(-z*z/2-special.LogSqrt2Pi))
		}
	}
}
