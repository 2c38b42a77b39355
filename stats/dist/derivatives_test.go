package dist_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// randomArgs draws ordinary arguments for the family.
func randomArgs(rng *rand.Rand, f dist.Family) dist.Args {
	var a dist.Args
	for j, argument := range f.Arguments() {
		switch r := argument.Range; {
		case r.Whole:
			a[j] = float64(1 + rng.IntN(40))
		case r.Max == 1:
			a[j] = 0.05 + 0.9*rng.Float64()
		case r.Min == 0:
			a[j] = math.Exp(4*rng.Float64() - 1)
		default:
			a[j] = rng.NormFloat64()
		}
	}
	switch f {
	case dist.Uniform:
		a[1] = a[0] + 0.5 + math.Abs(a[1])
	case dist.GEV:
		a[2] = []float64{0, 1e-3, 0.1, 0.2}[rng.IntN(4)] * math.Tanh(a[2])
	case dist.LogNormal:
		a[1] = math.Sqrt(a[1])
	}
	return a
}

func near(got, want, relative, absolute float64) bool {
	return got == want || math.Abs(got-want) <= relative*math.Abs(want)+absolute && !math.IsInf(want, 0)
}

func TestDerivativesMatchFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, f := range dist.Families() {
		for range 60 {
			a := randomArgs(rng, f)
			y := f.Quantile(0.02+0.96*rng.Float64(), a)
			if f == dist.Point || f == dist.Binomial && y >= a[0] {
				continue // on an edge of the support
			}
			for event := dist.Exactly; event <= dist.Above; event++ {
				checkDerivatives(t, f, event, y, a)
			}
		}
	}
}

func TestDerivativesAtSpecialPoints(t *testing.T) {
	for event := dist.Exactly; event <= dist.Above; event++ {
		checkDerivatives(t, dist.Student, event, 2, dist.Args{4, 2, 3})
		checkDerivatives(t, dist.Student, event, 2.001, dist.Args{4, 2, 3})
		checkDerivatives(t, dist.Gamma, event, 2.5, dist.Args{1, 1})
		checkDerivatives(t, dist.Gamma, event, 3, dist.Args{2, 1})
		checkDerivatives(t, dist.Gamma, event, 900, dist.Args{3, 1})
		checkDerivatives(t, dist.Beta, event, 0.3, dist.Args{1, 1})
		checkDerivatives(t, dist.Beta, event, 0.8, dist.Args{2, 3})
		checkDerivatives(t, dist.NegBinomial, event, 9, dist.Args{2, 1})
		checkDerivatives(t, dist.Normal, event, 50, dist.Args{0, 1})
	}
}

func checkDerivatives(t *testing.T, f dist.Family, event dist.Event, y float64, a dist.Args) {
	t.Helper()
	d := f.Derive(event, y, a)
	if value := f.Log(event, y, a); value != d.Value {
		t.Errorf("%v%v event %d at %v: value %v, with derivatives %v", f, a, event, y, value, d.Value)
	}
	if math.IsInf(d.Value, -1) {
		return
	}
	for j := range f.Arguments() {
		h := 1e-6 * max(math.Abs(a[j]), 0.1)
		up, down := a, a
		up[j] += h
		down[j] -= h
		above, below := f.Derive(event, y, up), f.Derive(event, y, down)
		want := (above.Value - below.Value) / (2 * h)
		if !near(d.Gradient[j], want, 1e-5, 1e-6) {
			t.Errorf("%v%v event %d at %v: gradient[%d] = %v, want %v", f, a, event, y, j, d.Gradient[j], want)
		}
		for k := range f.Arguments() {
			want := (above.Gradient[k] - below.Gradient[k]) / (2 * h)
			if !near(d.Hessian[j][k], want, 1e-5, 1e-6) {
				t.Errorf("%v%v event %d at %v: Hessian[%d][%d] = %v, want %v",
					f, a, event, y, j, k, d.Hessian[j][k], want)
			}
		}
	}
}

// The expected information is the mean of the squared score, here by a sum or an integral over quantiles.
func TestInformationIsTheVarianceOfTheScore(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, f := range dist.Families() {
		for range 5 {
			a := randomArgs(rng, f)
			if f == dist.Beta {
				a[1]++ // otherwise much of the probability rounds to y = 1
			}
			checkInformation(t, f, a)
		}
	}
	checkInformation(t, dist.GEV, dist.Args{1, 2, 0.4})
	checkInformation(t, dist.GEV, dist.Args{1, 2, -0.15})
	checkInformation(t, dist.Student, dist.Args{1e4, 0, 1})
	for _, a := range []dist.Args{{300, 80}, {3, 1e6}, {0.01, 2}, {0.5, 0.02}} {
		checkInformation(t, dist.NegBinomial, a)
	}
}

func checkInformation(t *testing.T, f dist.Family, a dist.Args) {
	t.Helper()
	var want [3][3]float64
	add := func(y, weight float64) {
		score := f.Derive(dist.Exactly, y, a).Gradient
		for j := range score {
			for k := range score {
				want[j][k] += weight * score[j] * score[k]
			}
		}
	}
	if f.Discrete() {
		for y := range 4000 {
			add(float64(y), math.Exp(f.LogDensity(float64(y), a)))
		}
	} else {
		for logit := -29.75; logit < 30; logit += 0.5 {
			p := 1 / (1 + math.Exp(-logit))
			add(f.Quantile(p, a), 0.5*p*(1-p))
		}
	}
	tolerance := 1e-5
	if f == dist.Laplace {
		tolerance = 0.05 // the corner slows the trapezoid rule
	}
	got := f.Information(a)
	for j, first := range f.Arguments() {
		for k, second := range f.Arguments() {
			if f != dist.GEV && (first.MovesSupport || second.MovesSupport) {
				if !math.IsNaN(got[j][k]) {
					t.Errorf("%v: information[%d][%d] = %v, but it does not exist", f, j, k, got[j][k])
				}
			} else if !near(got[j][k], want[j][k], 0, tolerance*math.Sqrt(want[j][j]*want[k][k])) {
				t.Errorf("%v%v: information[%d][%d] = %v, want %v", f, a, j, k, got[j][k], want[j][k])
			}
		}
	}
}
