package coin_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
)

// The expected values are gonum's.
func TestSummarise(t *testing.T) {
	const n = 1_000_000
	heads := coin.Repeat(n, 0.7, 500, rand.NewPCG(1, 2))
	estimates := make([]float64, len(heads))
	for i, k := range heads {
		estimates[i] = float64(k) / n
	}
	mean, spread := stat.MeanStdDev(estimates, nil)
	got := coin.Summarise(n, heads, coin.Hits{First: 0, Last: n})
	if math.Abs(got.Mean-mean) > 1e-14 || math.Abs(got.Spread-spread) > 1e-14 || got.Coverage != 1 {
		t.Errorf("got %+v, want the mean %v and the spread %v", got, mean, spread)
	}
	if one := coin.Summarise(4, []int{3}, coin.Hits{First: 1, Last: 2}); one != (coin.Series{Mean: 0.75}) {
		t.Errorf("one repeat that misses gives %+v", one)
	}
}

func TestWeightAndStdDevOfABelief(t *testing.T) {
	prior, c := coin.Beta{A: 4, B: 16}, coin.Count{Heads: 7, Tosses: 10}
	weight := prior.Weight(c.Tosses)
	if blend := weight*prior.Mean() + (1-weight)*0.7; math.Abs(blend-11./30) > 1e-15 {
		t.Errorf("the weight %v gives the mean %v", weight, blend)
	}
	if want := (distuv.Beta{Alpha: 4, Beta: 16}).StdDev(); math.Abs(prior.StdDev()-want) > 1e-15 {
		t.Errorf("StdDev = %v, and gonum gives %v", prior.StdDev(), want)
	}
}
