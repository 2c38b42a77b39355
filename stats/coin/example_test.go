package coin_test

import (
	"fmt"
	"log"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
)

func Example() {
	tosses := coin.Count{Heads: 7, Tosses: 10}
	interval, err := tosses.Interval(coin.LikelihoodRatio, 0.95)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("L(0.7) = %.6f, L(0.5) = %.6f\n", tosses.Likelihood(0.7), tosses.Likelihood(0.5))
	fmt.Printf("area 1/%.0f, interval %.4f\n", 1/tosses.Area(), interval)
	// Output:
	// L(0.7) = 0.266828, L(0.5) = 0.117187
	// area 1/11, interval {0.3935 0.9154}
}

// After one toss and one head, Laplace's rule still leaves room for tails.
func ExampleBeta_Update() {
	posterior := coin.Beta{A: 1, B: 1}.Update(coin.Count{Heads: 1, Tosses: 1})
	fmt.Printf("%.4f\n", posterior.Mean())
	// Output: 0.6667
}

// Near p = 0, Wald's "95%" interval misses one time in three.
func ExampleCoverage() {
	hits, err := coin.Coverage(coin.Wald, 0.95, 10, 0.1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f\n", hits.Coverage)
	// Output: 0.6497
}
