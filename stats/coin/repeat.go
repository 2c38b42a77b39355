package coin

import (
	"math"
	"math/rand/v2"
	"sort"
)

// Repeat returns the number of heads in each of many experiments of n tosses. It
// inverts the distribution function, so from the same source a longer series begins
// with the shorter one, and a small change of p changes few outcomes.
func Repeat(n int, p float64, repeats int, src rand.Source) []int {
	// By Hoeffding's inequality, less than 10⁻²¹ of the probability lies farther out.
	reach := 5 * math.Sqrt(float64(n))
	first, last := max(int(float64(n)*p-reach), 0), min(int(float64(n)*p+reach)+1, n)
	below, sum := make([]float64, last-first+1), 0.0
	for i := range below {
		sum += Count{first + i, n}.Likelihood(p)
		below[i] = sum
	}
	random, heads := rand.New(src), make([]int, repeats)
	for i := range heads {
		heads[i] = first + sort.SearchFloat64s(below, sum*(1-random.Float64()))
	}
	return heads
}

// Shuffle puts the tosses in a random order, each order as likely as any other, and
// returns the n+1 running counts, from no tosses to c.
func (c Count) Shuffle(src rand.Source) []Count {
	random, counts := rand.New(src), make([]Count, c.Tosses+1)
	for i := range c.Tosses {
		counts[i+1] = Count{counts[i].Heads, i + 1}
		if random.IntN(c.Tosses-i) < c.Heads-counts[i].Heads {
			counts[i+1].Heads++
		}
	}
	return counts
}
