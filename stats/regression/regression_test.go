package regression

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// wave draws n noisy points of a sine at random x in [−1, 1].
func wave(n int, seed uint64) (x [][]float64, y []float64) {
	src := rand.NewPCG(seed, 1)
	random, column := rand.New(src), make([]float64, n)
	for i := range column {
		column[i] = 2*random.Float64() - 1
	}
	return [][]float64{column}, Normal.Simulate(func(x float64) float64 { return math.Sin(3 * x) }, column, 0.25, src)
}

// powers returns the plain design matrix.
func powers(x [][]float64, degree int) *mat.Dense {
	design := mat.NewDense(len(x[0]), 1+len(x)*degree, nil)
	design.Apply(func(i, j int, _ float64) float64 {
		if j == 0 {
			return 1
		}
		return math.Pow(x[(j-1)/degree][i], float64((j-1)%degree+1))
	}, design)
	return design
}

func affine(values []float64, scale, shift float64) []float64 {
	result := floats.ScaleTo(make([]float64, len(values)), scale, values)
	floats.AddConst(shift, result)
	return result
}

func TestChunkedFitIsThePlainOne(t *testing.T) {
	x, y := wave(10_001, 1)
	other, _ := wave(len(y), 2)
	slices.Sort(other[0])
	x = append(x, other[0])
	var want mat.VecDense
	if err := want.SolveVec(powers(x, 4), mat.NewVecDense(len(y), y)); err != nil {
		t.Fatal(err)
	}
	m := emtest.Must(Fit(t.Context(), x, y, Options{Degree: 4}))
	check.AllClose(t, "coefficients", m.Coefficients, want.RawVector().Data, 1e-9)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	check.AllClose(t, "on one core", emtest.Must(Fit(t.Context(), x, y, Options{Degree: 4})).Coefficients,
		m.Coefficients, 0)
}

func TestNoNearbyCurveIsBetter(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, noise := range []Noise{Normal, Laplace} {
		for _, n := range []int{12, 200, 9000} {
			x, y := wave(n, 3)
			m, design := emtest.Must(Fit(t.Context(), x, y, Options{Degree: 5, Noise: noise})), powers(x, 5)
			for trial := range 30 {
				size := 1e-5 * float64(trial)
				c, scale, got := slices.Clone(m.Coefficients), m.Scale*(1+size*random.NormFloat64()), 0.0
				for j := range c {
					c[j] += size * random.NormFloat64()
				}
				for i, v := range y {
					got += noise.LogProb(v-floats.Dot(design.RawRowView(i), c), scale)
				}
				if trial == 0 {
					check.Close(t, "log L", m.LogLikelihood, got, 1e-10)
				} else if got > m.LogLikelihood {
					t.Errorf("noise %d, n = %d: %v beats %v", noise, n, got, m.LogLikelihood)
				}
			}
		}
	}
}

func TestUnitsAndOffsetDoNotMatter(t *testing.T) {
	x, y := wave(60, 4)
	x[0], y = affine(affine(x[0], 1, 1e9), 1, -1e9), affine(affine(y, 1, 1e9), 1, -1e9) // now a shift is exact
	for _, options := range []Options{{Degree: 1}, {Degree: 2, Ridge: 3}, {Degree: 2, Noise: Laplace}, {Degree: 9}} {
		base := emtest.Must(Fit(t.Context(), x, y, options))
		for _, c := range [][4]float64{
			{1e150, 0, 1e150, 0}, {1e-150, 0, 1e-150, 0}, {1e150, 0, 1, 0}, {1, 0, 1e-150, 0}, {-3, 7, 1e3, 1},
			{1, 1e9, 1, -1e9},
		} {
			if options.Degree == 9 && math.Abs(math.Log10(math.Abs(c[0]))) > 30 {
				continue // the coefficients themselves are out of range
			}
			name := fmt.Sprint(options, c)
			m := emtest.Must(Fit(t.Context(), [][]float64{affine(x[0], c[0], c[1])}, affine(y, c[2], c[3]), options))
			check.Close(t, name+" scale", m.Scale, base.Scale*c[2], 1e-7)
			emtest.Near(t, name+" prediction", (m.Predict(0.5*c[0]+c[1])-c[3])/c[2], base.Predict(0.5), 1e-6)
			top := options.Degree
			check.Close(t, name+" top coefficient", m.Coefficients[top],
				base.Coefficients[top]*c[2]/math.Pow(c[0], float64(top)), 1e-6)
		}
	}
}

func TestRidgeIsThePosteriorMode(t *testing.T) {
	const sigma, ridge, degree = 0.3, 2.0, 6
	for _, n := range []int{4, 30} { // fewer and more points than coefficients
		x, y := wave(n, 5)
		mean, sd := stat.PopMeanStdDev(x[0], nil)
		design := powers([][]float64{affine(x[0], 1/sd, -mean/sd)}, degree)
		prior := distuv.Normal{Sigma: PriorScale(sigma, ridge)}
		cost := func(beta []float64) (sum float64) {
			for i, v := range y {
				sum -= distuv.Normal{Mu: floats.Dot(design.RawRowView(i), beta), Sigma: sigma}.LogProb(v)
			}
			for _, b := range beta[1:] {
				sum -= prior.LogProb(b)
			}
			return sum
		}
		mode := emtest.Must(optimize.Minimize(optimize.Problem{
			Func: cost,
			Grad: func(g, beta []float64) { fd.Gradient(g, cost, beta, &fd.Settings{Formula: fd.Central}) },
		}, make([]float64, degree+1), &optimize.Settings{GradientThreshold: 1e-5}, &optimize.BFGS{}))
		m := emtest.Must(Fit(t.Context(), x, y, Options{Degree: degree, Ridge: ridge}))
		emtest.AllNear(t, "standardised coefficients", m.Standardised, mode.X, 1e-6)

		// The trace of the hat matrix adds up how far each y moves its own prediction.
		freedom := 0.0
		for i := range y {
			moved := slices.Clone(y)
			moved[i]++
			refitted := emtest.Must(Fit(t.Context(), x, moved, Options{Degree: degree, Ridge: ridge}))
			freedom += refitted.Predict(x[0][i]) - m.Predict(x[0][i])
		}
		check.Close(t, "freedom", m.Freedom, freedom, 1e-9)
	}
}

func TestLikelihoodRisesWithDegreeUntilTheFitIsExact(t *testing.T) {
	for seed := range uint64(40) {
		x, y := wave(16, seed)
		for _, noise := range []Noise{Normal, Laplace} {
			var trace []float64
			for degree := range 16 {
				m := emtest.Must(Fit(t.Context(), x, y, Options{Degree: degree, Noise: noise}))
				trace = append(trace, m.LogLikelihood)
				if m.Exact != (degree == 15) {
					t.Fatalf("seed %d, degree %d: exact is %v", seed, degree, m.Exact)
				}
				if m.Exact {
					emtest.AllNear(t, "residuals", emtest.Must(m.Residuals(x, y)), make([]float64, 16), 1e-12)
					check.AllClose(t, "scale and log L", []float64{m.Scale, m.LogLikelihood},
						[]float64{0, math.Inf(1)}, 0)
					check.Refused(t, "held out", check.Err(m.HeldOut(x, y)), ErrExact)
				}
			}
			emtest.NeverFalls(t, trace)
		}
	}
}

func TestExactUpToRounding(t *testing.T) {
	x, _ := wave(5000, 6)
	for name, c := range map[string]struct {
		x, y  []float64
		exact bool
	}{
		"decimals":    {[]float64{0.1, 0.2, 0.3, 0.7}, []float64{1.3, 1.6, 1.9, 3.1}, true},
		"offset x":    {[]float64{1e6 + 0.1, 1e6 + 0.2, 1e6 + 0.7}, []float64{1, 2, 7}, true},
		"offset y":    {x[0], affine(x[0], 0.3, 1e9), true},
		"many":        {x[0], affine(x[0], 0.3, 0.1), true},
		"constant y":  {[]float64{1, 2, 3}, []float64{0.1, 0.1, 0.1}, true},
		"faint noise": {[]float64{1, 2, 3}, []float64{1, 2 + 1e-12, 3}, false},
		"time stamps": {[]float64{1e15, 1e15 + 1, 1e15 + 2}, []float64{1, 2.01, 3}, false},
	} {
		for _, noise := range []Noise{Normal, Laplace} {
			m := emtest.Must(Fit(t.Context(), [][]float64{c.x}, c.y, Options{Degree: 1, Noise: noise}))
			if m.Exact != c.exact {
				t.Errorf("%s: exact is %v, with scale %v", name, m.Exact, m.Scale)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	a, b, y := []float64{0.1, 0.7, 1.3, 2.2, 2.9}, []float64{5, 3, 4, 4, 5}, []float64{1, 0, 4, 2, 2}
	line := Options{Degree: 1}
	for name, c := range map[string]struct {
		x       [][]float64
		y       []float64
		options Options
		want    error
	}{
		"no points":            {[][]float64{{}}, nil, line, &stats.TooFewError{Need: 1}},
		"lengths":              {[][]float64{a}, y[1:], line, stats.ErrShape},
		"NaN":                  {[][]float64{a}, []float64{1, 2, math.NaN(), 4, 5}, line, stats.ErrNotFinite},
		"infinite":             {[][]float64{affine(a, math.Inf(1), 0)}, y, line, stats.ErrNotFinite},
		"out of range":         {[][]float64{affine(a, 1e-150, 0)}, y, Options{Degree: 3}, stats.ErrNotFinite},
		"constant":             {[][]float64{a, affine(a, 0, 0.1)}, y, line, &stats.ConstantError{Column: 1}},
		"too few points":       {[][]float64{a}, y, Options{Degree: 5}, stats.ErrSingular},
		"too few values":       {[][]float64{b}, y, Options{Degree: 3, Noise: Laplace}, stats.ErrSingular},
		"collinear":            {[][]float64{a, b, affine(a, 1.8, 32)}, y, line, stats.ErrSingular},
		"collinear far off":    {[][]float64{a, affine(a, 1.8, 1e9)}, y, line, stats.ErrSingular},
		"collinear with ridge": {[][]float64{a, a}, y, Options{Degree: 1, Ridge: 1}, nil},
		"degree": {
			[][]float64{a}, y, Options{Degree: -1}, &stats.DomainError{Name: "degree", Value: -1, Domain: "[0, 255]"},
		},
		"ridge": {
			[][]float64{a}, y, Options{Ridge: -1}, &stats.DomainError{Name: "ridge", Value: -1, Domain: "[0, ∞)"},
		},
		"Laplace with ridge": {
			[][]float64{a}, y, Options{Ridge: 1, Noise: Laplace},
			&stats.DomainError{Name: "ridge", Value: 1, Domain: "{0}"},
		},
	} {
		check.Refused(t, name, check.Err(Fit(t.Context(), c.x, c.y, c.options)), c.want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	check.Refused(t, "cancelled", check.Err(Fit(ctx, [][]float64{a}, y, line)), context.Canceled)
}

func BenchmarkFit(b *testing.B) {
	for _, c := range []struct {
		name    string
		n       int
		options Options
	}{
		{"line/50", 50, Options{Degree: 1}},
		{"degree9/100000", 100_000, Options{Degree: 9}},
		{"laplace/50", 50, Options{Degree: 1, Noise: Laplace}},
		{"laplace/100000", 100_000, Options{Degree: 1, Noise: Laplace}},
		{"laplace/1000000", 1_000_000, Options{Degree: 1, Noise: Laplace}},
		{"laplace-degree9/100000", 100_000, Options{Degree: 9, Noise: Laplace}},
	} {
		b.Run(c.name, func(b *testing.B) {
			x, y := wave(c.n, 1)
			for b.Loop() {
				emtest.Must(Fit(b.Context(), x, y, c.options))
			}
		})
	}
}
