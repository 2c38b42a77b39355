package coin

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// Interval is a range of p, with its ends.
type Interval struct {
	Low, High float64
}

// Contains reports whether Low ≤ p ≤ High.
func (i Interval) Contains(p float64) bool { return i.Low <= p && p <= i.High }

// Method is a way to build a confidence interval.
type Method int

// The methods, where z is the normal quantile of the level.
const (
	// Wald is the estimate ± z standard errors. It is not clipped to [0, 1].
	Wald Method = iota
	// Wilson holds every p from which the estimate is within z·√(p(1−p)/n).
	Wilson
	// LikelihoodRatio holds every p at which log L is within z²/2 of its maximum.
	LikelihoodRatio
)

// Interval returns the confidence interval at a level such as 0.95. With no
// tosses the error is a [stats.TooFewError].
func (c Count) Interval(method Method, level float64) (Interval, error) {
	z, err := c.critical(method, level)
	if err != nil {
		return Interval{}, err
	}
	heads, tails := c.sides()
	n := heads + tails
	switch method {
	case Wald:
		reach := z * math.Sqrt(heads*tails/n)
		return Interval{(heads - reach) / n, (heads + reach) / n}, nil
	case Wilson:
		// The ends are the roots of (n+z²)p² − (2k+z²)p + k²/n. Their product gives
		// the lower one without cancellation.
		upper := heads + z*z/2 + z*math.Sqrt(heads*tails/n+z*z/4)
		high := min(1, upper/(n+z*z))
		if tails == 0 {
			high = 1
		}
		return Interval{over(heads*heads/n, upper), high}, nil
	}
	return c.within(z * z / 2), nil
}

// within returns the p at which log L is at most depth below its maximum.
func (c Count) within(depth float64) Interval {
	heads, tails := c.sides()
	peak := heads / max(1, heads+tails)
	near := func(p float64) bool { return drop(heads, tails, p) <= depth }
	return Interval{boundary(peak, 0, near), boundary(peak, 1, near)}
}

// critical checks a request for an interval and returns the level's normal quantile.
func (c Count) critical(method Method, level float64) (float64, error) {
	if _, err := c.Fit(); err != nil {
		return 0, err
	}
	if method < Wald || method > LikelihoodRatio {
		return 0, &stats.DomainError{Name: "method", Value: float64(method), Domain: "[0, 2]"}
	}
	return math.Sqrt2 * math.Erfinv(level), validateLevel(level)
}

func validateLevel(level float64) error {
	if level > 0 && level < 1 {
		return nil
	}
	return &stats.DomainError{Name: "level", Value: level, Domain: "(0, 1)"}
}

// Hits is the run of head counts, First to Last, whose interval contains the true p.
// It is empty if First > Last.
type Hits struct {
	First, Last int
	Coverage    float64 // the exact probability of a count in the run
}

// Contains reports whether that many heads give an interval that contains p.
// It is the quick way to score many simulated experiments.
func (h Hits) Contains(heads int) bool { return h.First <= heads && heads <= h.Last }

// Coverage finds the outcomes of n tosses for which the method's interval contains
// the true p, and their probability. The time grows as √n.
func Coverage(method Method, level float64, n int, p float64) (Hits, error) {
	z, err := Count{Tosses: n}.critical(method, level)
	if err != nil {
		return Hits{}, err
	}
	if err := validateProbability(p); err != nil {
		return Hits{}, err
	}
	size := float64(n)
	covers := func(k int) bool {
		heads, tails := Count{k, n}.sides()
		switch miss := math.Abs(heads - size*p); method {
		case Wald:
			return miss <= z*math.Sqrt(heads*tails/size)
		case Wilson:
			return miss <= z*math.Sqrt(size*p*(1-p))
		}
		return drop(heads, tails, p) <= z*z/2
	}
	// Each condition is convex in k and holds at k = np, so the hits form one run.
	hits := Hits{First: int(size*p) + 1, Last: int(size * p)}
	for hits.First > 0 && covers(hits.First-1) {
		hits.First--
	}
	for hits.Last < n && covers(hits.Last+1) {
		hits.Last++
	}
	hits.Coverage = Probability(n, p, hits.First, hits.Last)
	return hits, nil
}

// Probability returns P(first ≤ K ≤ last) for the number of heads K in n tosses.
func Probability(n int, p float64, first, last int) float64 {
	first, last = max(first, 0), min(last, n)
	if first > last {
		return 0
	}
	// The terms fall on both sides of the mode. Each follows from its neighbour,
	// and the sum ends where they no longer count.
	const negligible = 1e-20
	mode := min(max(int(float64(n+1)*p), first), last)
	peak := Count{mode, n}.Likelihood(p)
	odds, sum := p/(1-p), peak
	for k, term := mode, peak; k < last && term > negligible*peak; k++ {
		term *= odds * float64(n-k) / float64(k+1)
		sum += term
	}
	for k, term := mode, peak; k > first && term > negligible*peak; k-- {
		term *= float64(k) / (odds * float64(n-k+1))
		sum += term
	}
	return min(1, sum)
}
