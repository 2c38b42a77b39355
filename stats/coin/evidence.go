package coin

import (
	"errors"
	"math"
	"math/rand/v2"
)

// ErrImpossible means that neither hypothesis can produce the tosses.
var ErrImpossible = errors.New("coin: the tosses are impossible under both hypotheses")

// Units of evidence, in nats. Divide a logarithm by one to convert it.
const (
	Nat     = 1.0
	Bit     = math.Ln2
	Deciban = math.Ln10 / 10
)

// LogRatio returns log[L(p1)/L(p2)], the weight of evidence for p1 against p2.
// It is infinite if the tosses rule out one of them.
func (c Count) LogRatio(p1, p2 float64) (float64, error) {
	heads, tails := c.sides()
	ratio := times(heads, logQuotient(p1, p2)) + times(tails, math.Log1p(-p1)-math.Log1p(-p2))
	if math.IsNaN(ratio) {
		return 0, ErrImpossible
	}
	return ratio, nil
}

// Posterior returns the probability of p1, given that the coin is p1 or p2, by
// posterior odds = prior odds × likelihood ratio. The prior odds are positive and finite.
func (c Count) Posterior(p1, p2, priorOdds float64) (float64, error) {
	ratio, err := c.LogRatio(p1, p2)
	if err != nil {
		return 0, err
	}
	return 1 / (1 + math.Exp(-ratio-math.Log(priorOdds))), nil
}

// KL returns the Kullback–Leibler divergence of one toss, p log(p/q) +
// (1−p) log((1−p)/(1−q)): the mean evidence a toss gives for a true p against q.
// It is infinite if q rules out something that p allows.
func KL(p, q float64) float64 {
	return deviance(p, q, p-q) + deviance(1-p, 1-q, q-p)
}

// Run tosses a coin n times and returns the n+1 running counts, from no tosses on.
// A longer run from the same source begins with the shorter one.
func Run(n int, p float64, src rand.Source) []Count {
	random := rand.New(src)
	counts := make([]Count, n+1)
	for i := range n {
		counts[i+1] = Count{counts[i].Heads, i + 1}
		if random.Float64() < p {
			counts[i+1].Heads++
		}
	}
	return counts
}
