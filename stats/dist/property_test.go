package dist_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

func TestQuantileInvertsTheTails(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, f := range dist.Families() {
		for range 20 {
			a := randomArgs(rng, f)
			for _, p := range []float64{1e-30, 1e-4, rng.Float64(), 0.5, 1 - 1e-9} {
				y := f.Quantile(p, a)
				slack := 1e-12 * math.Abs(y)
				tooLow := f.Log(dist.AtMost, y+slack, a) < math.Log(p)*(1+1e-6)
				tooHigh := f.Log(dist.Below, y-slack, a) > math.Log(p)*(1-1e-6)
				if math.IsNaN(y) || tooLow || tooHigh {
					t.Errorf("%v%v: quantile %v is %v", f, a, p, y)
				}
			}
		}
	}
}

// The bound is the Kolmogorov–Smirnov distance that is passed once in 10⁴ samples.
func TestDrawsFollowTheDistribution(t *testing.T) {
	const n = 4000
	rng := rand.New(rand.NewPCG(7, 8))
	check := func(f dist.Family, a dist.Args) {
		y := make([]float64, n)
		for i := range y {
			y[i] = f.Rand(rng, a)
		}
		slices.Sort(y)
		for i := 50; i < n; i += 100 {
			share := float64(i) / n
			distance := max(math.Exp(f.Log(dist.Below, y[i], a))-share, share-math.Exp(f.Log(dist.AtMost, y[i], a)))
			if !(distance < 2.23/math.Sqrt(n)) {
				t.Errorf("%v%v: the draws are off by %v at %v", f, a, distance, y[i])
				return
			}
		}
		start := f.Start(y, nil)
		if slices.ContainsFunc(y, func(y float64) bool { return !(f.LogDensity(y, start) > math.Inf(-1)) }) {
			t.Errorf("%v%v: the start %v cannot produce the draws", f, a, start)
		}
	}
	for _, f := range dist.Families() {
		for range 3 {
			check(f, randomArgs(rng, f))
		}
	}
	check(dist.Binomial, dist.Args{1e7, 0.3})
	check(dist.Poisson, dist.Args{1e9})
	check(dist.Poisson, dist.Args{1e12})
	check(dist.Gamma, dist.Args{0.05, 1})
	check(dist.NegBinomial, dist.Args{3, 1e12})
}

func TestBlocksEqualSingleRows(t *testing.T) {
	const n = 6
	rng := rand.New(rand.NewPCG(9, 10))
	for _, f := range dist.Families() {
		count := len(f.Arguments())
		shared := randomArgs(rng, f)
		y, rows, columns := make([]float64, n), make([]dist.Args, n), make([][]float64, count)
		for j := range columns {
			columns[j] = []float64{shared[j]}
		}
		last := count - 1
		columns[last] = make([]float64, n)
		for i := range n {
			rows[i] = shared
			rows[i][last] += 0.01 * float64(i/2)
			y[i], columns[last][i] = f.Rand(rng, rows[i]), rows[i][last]
		}
		block := dist.Block{Value: make([]float64, n)}
		block.Gradient[last], block.Hessian[0][last] = make([]float64, n), make([]float64, n)
		for event := dist.Exactly; event <= dist.Above; event++ {
			f.DeriveBlock(&block, event, y, columns...)
			for i := range n {
				d := f.Derive(event, y[i], rows[i])
				got := [3]float64{block.Value[i], block.Gradient[last][i], block.Hessian[0][last][i]}
				if want := [3]float64{d.Value, d.Gradient[last], d.Hessian[0][last]}; got != want {
					t.Errorf("%v event %d: got %v, want %v", f, event, got, want)
				}
			}
		}
		f.InformationBlock(&block, n, columns...)
		for i, got := range block.Hessian[0][last] {
			if want := f.Information(rows[i])[0][last]; got != want && !(math.IsNaN(got) && math.IsNaN(want)) {
				t.Errorf("%v: information %v, want %v", f, got, want)
			}
		}
	}
}

func TestEdges(t *testing.T) {
	never := math.Inf(-1)
	for _, c := range []struct {
		f            dist.Family
		a            dist.Args
		event        dist.Event
		y            float64
		value, slope float64
	}{
		{dist.Poisson, dist.Args{0}, dist.Exactly, 0, 0, -1},
		{dist.Poisson, dist.Args{0}, dist.Exactly, 1, never, 0},
		{dist.Poisson, dist.Args{2}, dist.Exactly, 1.5, never, 0},
		{dist.Poisson, dist.Args{2}, dist.AtLeast, 0, 0, 0},
		{dist.Poisson, dist.Args{2}, dist.Below, 0.5, -2, -1},
		{dist.NegBinomial, dist.Args{0, 2}, dist.Exactly, 0, 0, -1},
		{dist.NegBinomial, dist.Args{0, 2}, dist.Exactly, 1, never, 0},
		{dist.Bernoulli, dist.Args{1}, dist.Exactly, 1, 0, 1},
		{dist.Bernoulli, dist.Args{0}, dist.Exactly, 0, 0, -1},
		{dist.Geometric, dist.Args{1}, dist.Exactly, 0, 0, 1},
		{dist.Binomial, dist.Args{3, 1}, dist.Exactly, 2, never, 0},
		{dist.Binomial, dist.Args{3, 0.5}, dist.Exactly, 4, never, 0},
		{dist.Binomial, dist.Args{3, 0.5}, dist.AtMost, 3, 0, 0},
		{dist.Uniform, dist.Args{0, 1}, dist.Exactly, 1, 0, 1},
		{dist.Pareto, dist.Args{1, 1}, dist.Exactly, 1, 0, 1},
		{dist.Weibull, dist.Args{2, 1}, dist.AtLeast, 0, 0, 0},
		{dist.GEV, dist.Args{0, 1, -1}, dist.Exactly, 2, never, 0},
		{dist.Point, dist.Args{2}, dist.AtLeast, 2, 0, 0},
		{dist.Point, dist.Args{2}, dist.Below, 2, never, 0},
	} {
		d := c.f.Derive(c.event, c.y, c.a)
		if !near(d.Value, c.value, 1e-14, 0) || !near(d.Gradient[0], c.slope, 1e-14, 0) {
			t.Errorf("%+v: got %v with slope %v", c, d.Value, d.Gradient[0])
		}
	}
}

// Whatever a search may try, valid arguments give a number or −Inf, and others give NaN.
func TestWildArguments(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	wild := func() float64 {
		return []float64{0, 1, -1, rng.Float64(), math.Pow(10, 24*rng.Float64()-12),
			math.Pow(10, 200*rng.Float64()-100),
			float64(rng.IntN(20))}[rng.IntN(7)]
	}
	for _, f := range dist.Families() {
		for range 1000 {
			a, y := dist.Args{wild(), wild(), wild()}, wild()
			for event := dist.Exactly; event <= dist.Above; event++ {
				value := f.Log(event, y, a)
				if math.IsNaN(value) == f.Valid(a) || math.IsInf(value, 1) || event != dist.Exactly && value > 0 {
					t.Errorf("%v%v event %d at %v: %v", f, a, event, y, value)
				}
			}
			if start := f.Start([]float64{y, y, a[0]}, []float64{1, 2, 0}); !f.Valid(start) {
				t.Errorf("%v: the start for %v is %v", f, y, start)
			}
		}
	}
}

func BenchmarkDeriveBlock(b *testing.B) {
	const n = 1000
	rng := rand.New(rand.NewPCG(1, 1))
	for _, f := range dist.Families() {
		a, y := randomArgs(rng, f), make([]float64, n)
		for i := range y {
			y[i] = f.Rand(rng, a)
		}
		block := dist.Block{Value: make([]float64, n)}
		var columns [][]float64
		for j := range f.Arguments() {
			columns, block.Gradient[j] = append(columns, a[j:j+1]), make([]float64, n)
			for k := range j + 1 {
				block.Hessian[k][j] = make([]float64, n)
			}
		}
		for name, event := range map[string]dist.Event{"density": dist.Exactly, "tail": dist.Above} {
			b.Run(f.String()+"/"+name, func(b *testing.B) {
				for b.Loop() {
					f.DeriveBlock(&block, event, y, columns...)
				}
			})
		}
	}
}
