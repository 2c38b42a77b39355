package mixture

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmv"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// plainEStep is the textbook formula, on gonum's normal density.
func plainEStep(x [][]float64, m Model) (resp [][]float64, logLikelihood float64) {
	d, n := len(x), len(x[0])
	for c, weight := range m.Weights {
		normal, _ := distmv.NewNormal(m.Means[c], mat.NewSymDense(d, slices.Concat(m.Covariances[c]...)), nil)
		resp = append(resp, make([]float64, n))
		for i := range n {
			resp[c][i] = math.Log(weight) + normal.LogProb(row(make([]float64, d), x, i))
		}
	}
	for i := range n {
		total := floats.LogSumExp(row(make([]float64, len(resp)), resp, i))
		logLikelihood += total
		for c := range resp {
			resp[c][i] = math.Exp(resp[c][i] - total)
		}
	}
	return resp, logLikelihood
}

func TestRunEqualsPlainSingleSteps(t *testing.T) {
	for i := range 40 {
		kind, d, n := kinds[i%4], 1+i%5, []int{90, 257, 4200}[i%3]
		x, _ := blobs(n, 3, d, uint64(i))
		m := emtest.Must(Start(x, 3, kind, uint64(i)))
		run := emtest.Must(Run(t.Context(), x, m, Options{Covariance: kind, Steps: 2, ExactSteps: true}))
		for step, got := range run.Params {
			emtest.AllNear(t, "parameters", numbers(got), numbers(m), 1e-10)
			want, wantLogL := plainEStep(x, m)
			resp, logL, _ := EStep(x, m)
			emtest.AllNear(t, "responsibilities", slices.Concat(resp...), slices.Concat(want...), 1e-12)
			emtest.AllNear(t, "log L", []float64{logL, run.LogLikelihood[step]}, []float64{wantLogL, wantLogL}, 1e-11)
			m = emtest.Must(MStep(x, want, m, kind))
		}
	}
}

func TestDensityAtAPoint(t *testing.T) {
	m, _ := emtest.Must(Fit(t.Context(), faithful(), 2, Options{Restarts: 4})).Last()
	density := emtest.Must(m.Density())
	for _, point := range [][]float64{{3, 66}, {2, 50}, {300, -4000}} {
		x := [][]float64{point[:1], point[1:]}
		want, wantLog := plainEStep(x, m)
		resp, logL, _ := EStep(x, m)
		got := []float64{logL, density.LogProb(point...), floats.LogSumExp(density.LogJoint(point...))}
		emtest.AllNear(t, "log-density", got, []float64{wantLog, wantLog, wantLog}, 1e-12)
		emtest.AllNear(t, "responsibilities", density.Responsibilities(point...), slices.Concat(want...), 1e-12)
		emtest.AllNear(t, "E-step", slices.Concat(resp...), slices.Concat(want...), 1e-12)
	}
}

func TestNeverFallsOnAwkwardData(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 560 {
		d, k, kind := 1+rng.IntN(3), 1+rng.IntN(6), kinds[i%4]
		x, _ := blobs(8+rng.IntN(60), 3, d, uint64(i))
		for r := range x[0] {
			switch i % 7 {
			case 1: // repeated values
				x[0][r] = math.Round(x[0][r]) + float64(r%2)
			case 2: // collinear
				x[d-1][r] = 3*x[0][r] + 1
			case 3: // nearly so, around the floor
				x[d-1][r] = x[0][r] + 3e-6*rng.NormFloat64()
			case 4: // a far outlier
				x[0][0] = 1e7
			case 5:
				x[0][r] += 1e9
			}
		}
		start := emtest.Must(Start(x, k, kind, uint64(i)))
		if i%7 == 6 {
			start.Means[0][0] = math.Pow(10, 9*rng.Float64())
		}
		run := emtest.Must(Run(t.Context(), x, start, Options{Covariance: kind, Steps: 60, ExactSteps: true}))
		emtest.NeverFalls(t, run.LogLikelihood)
		if end, _ := run.Last(); end.Validate(d, kind) != nil {
			t.Fatalf("case %d: %v", i, end.Validate(d, kind))
		}
	}
}

func TestNothingNearbyBeatsAMaximum(t *testing.T) {
	rng, x := rand.New(rand.NewPCG(2, 2)), faithful()
	for _, kind := range kinds {
		run := emtest.Must(Fit(t.Context(), x, 3, Options{Covariance: kind, Restarts: 8}))
		_, best := run.Last()
		for range 50 {
			end, _ := run.Last()
			near := units{[]float64{0, 0}, []float64{1, 1}}.flatten(end)
			jitter := func() float64 { return 1 + 1e-3*rng.NormFloat64() }
			for i := range near.means {
				near.means[i] *= jitter()
			}
			near.weights[0] *= jitter()
			floats.Scale(jitter(), near.covariances)
			_, logL, err := EStep(x, units{[]float64{0, 0}, []float64{1, 1}}.model(near, nil))
			if err != nil || logL >= best {
				t.Fatalf("%v: %v beats %v, error %v", kind, logL, best, err)
			}
		}
	}
}

func TestRescalingTheDataRescalesTheFit(t *testing.T) {
	const offset = 1e5
	for _, kind := range kinds {
		scale := []float64{1e-40, 1e9}
		if kind == Spherical {
			scale[1] = scale[0]
		}
		options := Options{Covariance: kind, Restarts: 20}
		want, wantLogL := emtest.Must(Fit(t.Context(), faithful(), 3, options)).Last()
		got, logL := emtest.Must(Fit(t.Context(), transform(faithful(), scale, offset), 3, options)).Last()
		back := units{[]float64{offset * scale[0], offset * scale[1]}, scale}.flatten(got)
		emtest.AllNear(t, "parameters", slices.Concat(back.weights, back.means, back.covariances), numbers(want), 1e-3)
		emtest.Near(t, "log L", logL+272*math.Log(scale[0]*scale[1]), wantLogL, 1e-9)
	}
}

func TestFitRecoversTheTruthOnAnyNumberOfCores(t *testing.T) {
	truth := Model{
		Weights: []float64{0.3, 0.6996, 0.0004}, Means: [][]float64{{-3, 1}, {2, 0}, {60, 60}},
		Covariances: [][][]float64{{{1, 0.8}, {0.8, 2}}, {{2, -1}, {-1, 1}}, {{1, 0}, {0, 1}}},
	}
	x, labels, _ := truth.Sample(30_000, rand.NewPCG(3, 3))
	if i := slices.Index(labels, 2); x[0][i] < 50 {
		t.Errorf("row %d is labelled far, but lies at %v", i, x[0][i])
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := emtest.Must(Fit(t.Context(), x, 3, Options{Restarts: 8}))
	runtime.GOMAXPROCS(5)
	if many := emtest.Must(Fit(t.Context(), x, 3, Options{Restarts: 8})); !reflect.DeepEqual(one, many) {
		t.Error("the fit depends on the number of cores")
	}
	got, _ := one.Last()
	got.Covariances[2] = truth.Covariances[2] // a dozen rows say little about it
	emtest.AllNear(t, "parameters", numbers(got), numbers(truth), 0.04)
	if one.Stop != stats.Converged {
		t.Error(one.Stop)
	}
}
