package stats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func twoModes() stats.NormalMixture {
	return emtest.Must(stats.NewNormalMixture([]float64{1, 1},
		[]stats.Normal{{Mu: -2, Sigma: 0.5}, {Mu: 2, Sigma: 0.5}}))
}

// The output was computed independently.
func ExampleNormalMixture() {
	truth, _ := stats.NewNormalMixture([]float64{0.5, 0.5}, []stats.Normal{{Mu: -2, Sigma: 0.5}, {Mu: 2, Sigma: 0.5}})
	q := truth.Closest()
	fmt.Printf("forward: mean %.1f, σ %.6f, KL %.4f\n", q.Mu, q.Sigma, truth.KL(q))
	for _, start := range []float64{-1.5, 3} {
		q = truth.ClosestReverse(stats.Normal{Mu: start, Sigma: 1})
		fmt.Printf("reverse: mean %.1f, σ %.2f\n", q.Mu, q.Sigma)
	}
	// Output:
	// forward: mean 0.0, σ 2.061553, KL 0.7236
	// reverse: mean -2.0, σ 0.50
	// reverse: mean 2.0, σ 0.50
}

func randomNormal(rng *rand.Rand) stats.Normal {
	return stats.Normal{Mu: 8*rng.Float64() - 4, Sigma: 0.05 * math.Pow(60, rng.Float64())}
}

func randomTruth(rng *rand.Rand) stats.NormalMixture {
	return emtest.Must(stats.NewNormalMixture([]float64{rng.Float64(), rng.Float64(), rng.Float64()},
		[]stats.Normal{randomNormal(rng), randomNormal(rng), randomNormal(rng)}))
}

func TestDivergencesMatchRiemannSums(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		p, q := randomTruth(rng), randomNormal(rng)
		var entropy, expected, forward, reverse float64
		const dx = 1.0 / 2048
		for x := -30.0; x < 30; x += dx {
			lp, lq := p.LogProb(x), q.LogProb(x)
			entropy -= math.Exp(lp) * lp * dx
			expected += math.Exp(lp) * lq * dx
			forward += math.Exp(lp) * (lp - lq) * dx
			reverse += math.Exp(lq) * (lq - lp) * dx
		}
		emtest.AllNear(t, "entropy, expected log L, KL, reverse KL",
			[]float64{p.Entropy(), p.ExpectedLogLikelihood(q), p.KL(q), p.ReverseKL(q)},
			[]float64{entropy, expected, forward, reverse}, 1e-7)
	}
}

func TestNothingNearbyBeatsTheClosestNormals(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	check := func(divergence func(stats.Normal) float64, q stats.Normal) {
		for angle := range 8 {
			a, b := math.Sincos(float64(angle) * math.Pi / 4)
			near := (stats.Normal{Mu: q.Mu + 0.002*a*q.Sigma, Sigma: q.Sigma * (1 + 0.002*b)})
			if !(divergence(near) > divergence(q)) {
				t.Fatalf("%v beats %v", near, q)
			}
		}
	}
	for range 100 {
		p := randomTruth(rng)
		check(p.KL, p.Closest())
		check(p.ReverseKL, p.ClosestReverse(randomNormal(rng)))
	}
	for gap := 0.5; gap < 2; gap += 0.05 { // by symmetry, the slope in μ is 0 all the way
		p := emtest.Must(stats.NewNormalMixture([]float64{1, 1},
			[]stats.Normal{{Mu: -gap, Sigma: 0.5}, {Mu: gap, Sigma: 0.5}}))
		check(p.ReverseKL, p.ClosestReverse(stats.Normal{Sigma: 0.1}))
	}
}

func TestDivergencesDoNotDependOnUnits(t *testing.T) {
	moved := emtest.Must(stats.NewNormalMixture([]float64{3, 3, 0},
		[]stats.Normal{{Mu: 1 - 2e-6, Sigma: 5e-7}, {Mu: 1 + 2e-6, Sigma: 5e-7}, {Sigma: 1}}))
	q, movedQ := stats.Normal{Mu: 1, Sigma: 2}, stats.Normal{Mu: 1 + 1e-6, Sigma: 2e-6}
	emtest.Near(t, "KL", moved.KL(movedQ), twoModes().KL(q), 1e-8)
	emtest.Near(t, "reverse KL", moved.ReverseKL(movedQ), twoModes().ReverseKL(q), 1e-8)
}

func TestSampleAverageClosesInOnTheExpectation(t *testing.T) {
	p, q := twoModes(), stats.Normal{Mu: 1, Sigma: 1.5}
	x := p.Sample(200_000, rand.NewPCG(3, 3))
	running := q.RunningLogLikelihood(x)
	emtest.Near(t, "first two", running[1], (q.LogProb(x[0])+q.LogProb(x[1]))/2, 1e-14)
	emtest.Near(t, "all", running[len(x)-1], p.ExpectedLogLikelihood(q), 0.003)
}

func TestBadMixturesAreRefused(t *testing.T) {
	for _, c := range [][3]float64{{-1, 0, 1}, {0, 0, 1}, {math.NaN(), 0, 1}, {1, math.Inf(1), 1}, {1, 0, 0}} {
		if _, err := stats.NewNormalMixture(c[:1], []stats.Normal{{Mu: c[1], Sigma: c[2]}}); err == nil {
			t.Errorf("weight, mean and σ %v passed", c)
		}
	}
}

func TestEllipseRebuildsItsMatrix(t *testing.T) {
	for _, c := range [][3]float64{{4, 0, 1}, {1, 0, 4}, {2, 1, 2}, {1, -0.9, 3}, {1e-12, 0.5, 1e12}} {
		major, minor, angle := stats.Ellipse(c[0], c[1], c[2])
		sin, cos := math.Sincos(angle)
		a, b := major*major, minor*minor
		emtest.AllNear(t, "ratios", []float64{(a*cos*cos + b*sin*sin) / c[0], (a*sin*sin + b*cos*cos) / c[2]},
			[]float64{1, 1}, 1e-3)
		emtest.Near(t, "covariance", (a-b)*sin*cos, c[1], 1e-3)
		emtest.Near(t, "determinant", a*b, c[0]*c[2]-c[1]*c[1], 1e-14)
	}
}

func BenchmarkClosestReverse(b *testing.B) {
	for b.Loop() {
		twoModes().ClosestReverse(stats.Normal{Mu: 1, Sigma: 1})
	}
}
