package coin

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// The expected shares come from gonum's binomial distribution function.
func TestRepeatIsBinomial(t *testing.T) {
	const repeats = 20_000
	for _, n := range []int{1, 10, 1000, 100_000} {
		for _, p := range []float64{0.002, 0.3, 0.9} {
			heads, exact := Repeat(n, p, repeats, rand.NewPCG(1, uint64(n))), distuv.Binomial{N: float64(n), P: p}
			if !slices.Equal(heads[:50], Repeat(n, p, 50, rand.NewPCG(1, uint64(n)))) {
				t.Errorf("n = %d, p = %v: a longer series starts differently", n, p)
			}
			slices.Sort(heads)
			for z := -2.0; z <= 2; z++ {
				k := math.Floor(exact.Mean() + z*exact.StdDev())
				atMost, _ := slices.BinarySearch(heads, int(k)+1)
				got, want := float64(atMost)/repeats, exact.CDF(k)
				if math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/repeats) {
					t.Errorf("n = %d, p = %v: P(K ≤ %v) = %v, want %v", n, p, k, got, want)
				}
			}
		}
	}
	for _, c := range []struct{ n, p int }{{0, 0}, {0, 1}, {500, 0}, {500, 1}} {
		heads := Repeat(c.n, float64(c.p), 100, rand.NewPCG(1, 2))
		if slices.Min(heads) != c.n*c.p || slices.Max(heads) != c.n*c.p {
			t.Errorf("%+v gives %v", c, heads)
		}
	}
}

func TestShuffleFavoursNoOrder(t *testing.T) {
	const repeats, orders = 6000, 6 // C(4, 2)
	seen, src := map[[5]Count]float64{}, rand.NewPCG(3, 4)
	for range repeats {
		seen[[5]Count(Count{2, 4}.Shuffle(src))]++
	}
	for order, times := range seen {
		if len(seen) != orders || order[4] != (Count{2, 4}) ||
			math.Abs(times-repeats/orders) > 4*math.Sqrt(repeats*5./36) {
			t.Errorf("%v came %v times, among %d orders", order, times, len(seen))
		}
	}
}

// The densities come from gonum's beta distribution.
func TestBetaThrough(t *testing.T) {
	for _, want := range []Beta{{1, 1}, {0.2, 0.7}, {5, 2}, {900, 30}} {
		got := BetaThrough(want.Mean(), distuv.Beta{Alpha: want.A, Beta: want.B}.Prob(want.Mean()))
		if math.Abs(got.A/want.A-1) > 1e-9 || math.Abs(got.B/want.B-1) > 1e-9 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
