package mixture

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func TestFaultsAreNeverConverged(t *testing.T) {
	line := []float64{1, 2, 3, 5, 8, 13, 21}
	for name, c := range map[string]struct {
		x, means [][]float64
		want     stats.Stop
	}{
		"a lone value":    {[][]float64{{0, 1, 2, 3, 4, 10}}, [][]float64{{2}, {9}}, stats.Collapsed},
		"repeated values": {[][]float64{{0.1, 0.1, 0.1, 0.1, 4, 5, 6, 7}}, [][]float64{{1}, {5}}, stats.Collapsed},
		"a line": {
			[][]float64{line, transform([][]float64{line}, []float64{0.3}, 7)[0]}, [][]float64{{1, 1}},
			stats.Collapsed,
		},
		"out of reach": {[][]float64{line}, [][]float64{{5}, {1e6}}, stats.Emptied},
	} {
		for _, options := range []Options{{}, {Steps: 200, ExactSteps: true}} {
			run := emtest.Must(Run(t.Context(), c.x, emtest.Must(StartAt(c.x, c.means, Full)), options))
			emtest.NeverFalls(t, run.LogLikelihood)
			if end, _ := run.Last(); run.Stop != c.want || end.Validate(len(c.x), Full) != nil {
				t.Errorf("%s: %v at %v", name, run.Stop, end)
			}
		}
	}
}

func TestFitPrefersAnOrdinaryOptimum(t *testing.T) {
	x, _ := blobs(60, 1, 1, 1)
	x[0] = append(x[0], 0.3, 0.3, 0.3)
	for i := range 30 {
		x[0][i] += 8
	}
	spike := Model{[]float64{0.9, 0.1}, [][]float64{{4}, {0.3}}, [][][]float64{{{16}}, {{1e-8}}}}
	collapsed, fit := emtest.Must(Run(t.Context(), x, spike, Options{})), emtest.Must(Fit(t.Context(), x, 2, Options{}))
	if collapsed.Stop != stats.Collapsed || fit.Stop != stats.Converged {
		t.Errorf("from the spike %v, by search %v", collapsed.Stop, fit.Stop)
	}
	for k := 2; k <= 4; k++ { // with two distinct values, no ordinary maximum exists
		run := emtest.Must(Fit(t.Context(), [][]float64{{0, 0, 1, 1, 1}}, k, Options{}))
		if run.Stop == stats.Converged {
			end, _ := run.Last()
			t.Errorf("%d components converged at %v", k, end)
		}
	}
}

func TestTightFarClustersAreNotACollapse(t *testing.T) {
	run := emtest.Must(Fit(t.Context(), [][]float64{{-1, 0, 1, 1e6 - 1, 1e6, 1e6 + 1}}, 2, Options{}))
	end, _ := run.Last()
	emtest.AllNear(t, "parameters", numbers(end), []float64{0.5, 0.5, 0, 1e6, 2. / 3, 2. / 3}, 1e-8)
	if run.Stop != stats.Converged {
		t.Error(run.Stop)
	}
}

func TestAPlateauIsNotCalledTheMaximum(t *testing.T) {
	x := faithful()
	one, _ := emtest.Must(Fit(t.Context(), x, 1, Options{})).Last()
	mean, cov := one.Means[0], one.Covariances[0]
	twins := Model{[]float64{0.5, 0.5}, [][]float64{mean, {mean[0] + 1e-6, mean[1]}}, [][][]float64{cov, cov}}
	run := emtest.Must(Run(t.Context(), x, twins, Options{}))
	_, logL := run.Last()
	emtest.Near(t, "the first step", run.LogLikelihood[1], run.LogLikelihood[0], 1e-12)
	emtest.Near(t, "log L", logL, -1130.26396, 1e-8) // scikit-learn
}

func TestBadInputIsRefused(t *testing.T) {
	x := [][]float64{{1, 2, 4}, {2, 1, 5}}
	fit := func(x [][]float64, k int, options Options) error {
		_, err := Fit(t.Context(), x, k, options)
		return err
	}
	run := func(kind Covariance, spoil func(m *Model)) error {
		m := emtest.Must(StartAt(x, [][]float64{{1, 2}, {3, 4}}, kind))
		spoil(&m)
		_, err := Run(t.Context(), x, m, Options{Covariance: kind})
		return err
	}
	for want, err := range map[string]error{
		"components":           fit(x, 0, Options{}),
		"steps":                fit(x, 1, Options{Steps: -1}),
		"restarts":             fit(x, 1, Options{Restarts: -1}),
		"covariance":           fit(x, 1, Options{Covariance: 4}),
		"weights[0]":           run(Full, func(m *Model) { m.Weights = []float64{-0.5, 1.5} }),
		"Σ weights":            run(Full, func(m *Model) { m.Weights[0] = 0.1 }),
		"covariances[0][0][0]": run(Full, func(m *Model) { m.Covariances[0][0][0] = 0 }),
		"covariances[0][0][1]": run(Full, func(m *Model) { m.Covariances[0][0][1] = 0.1 }),
		"λmin(covariances[1])": run(Full, func(m *Model) { m.Covariances[1] = [][]float64{{1, 2}, {2, 1}} }),
		"covariances[1][0][1]": run(Diagonal, func(m *Model) { m.Covariances[1] = [][]float64{{2, 1}, {1, 2}} }),
		"covariances[0][1][1]": run(Spherical, func(m *Model) { m.Covariances[0][1][1] = 9 }),
		"covariances[1][1][1]": run(Tied, func(m *Model) { m.Covariances[1][1][1] = 9 }),
	} {
		if e, ok := errors.AsType[*stats.DomainError](err); !ok || e.Name != want {
			t.Errorf("%s: %v", want, err)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, cancelErr := Fit(cancelled, x, 2, Options{})
	for i, c := range []struct{ err, want error }{
		{cancelErr, context.Canceled},
		{fit(nil, 1, Options{}), stats.ErrShape},
		{fit([][]float64{{1, 2}, {1}}, 1, Options{}), stats.ErrShape},
		{fit([][]float64{{1, math.NaN()}}, 1, Options{}), stats.ErrNotFinite},
		{fit([][]float64{{1e300, -1e300}}, 1, Options{}), stats.ErrNotFinite},
		{run(Full, func(m *Model) { *m = Model{} }), stats.ErrShape},
		{run(Full, func(m *Model) { m.Means[1] = nil }), stats.ErrShape},
		{run(Full, func(m *Model) { m.Covariances[1][1] = nil }), stats.ErrShape},
		{run(Full, func(m *Model) { m.Means[0][0], m.Means[1][0] = 1e200, 1e200 }), stats.ErrNotFinite},
	} {
		if !errors.Is(c.err, c.want) {
			t.Errorf("case %d: %v, want %v", i, c.err, c.want)
		}
	}
	e, ok := errors.AsType[*stats.TooFewError](fit(x, 7, Options{}))
	if !ok || *e != (stats.TooFewError{Have: 3, Need: 7}) {
		t.Errorf("7 components on 3 rows: %v", e)
	}
	constant, ok := errors.AsType[*stats.ConstantError](fit([][]float64{{1, 2}, {0.1, 0.1}}, 1, Options{}))
	if !ok || constant.Column != 1 {
		t.Errorf("a constant column: %v", constant)
	}
}

// With two distinct values every run collapses, unless it starts with its components alike.
func TestTwinsAreNoOrdinaryOptimum(t *testing.T) {
	for zeros := 1; zeros <= 4; zeros++ {
		x := [][]float64{append(make([]float64, zeros), 5, 5, 5)}
		for k := 2; k <= 3; k++ {
			for _, kind := range []Covariance{Full, Tied} {
				if run := emtest.Must(Fit(t.Context(), x, k, Options{Covariance: kind})); run.Stop != stats.Collapsed {
					t.Errorf("%d components of kind %v on %v: %v", k, kind, x, run.Stop)
				}
			}
		}
	}
	x := faithful()
	for _, means := range [][][]float64{{{3, 70}, {3, 70}}, {{2, 55}, {4, 80}, {4, 80}}} {
		for _, options := range []Options{{}, {Steps: 100, ExactSteps: true}} {
			run := emtest.Must(Run(t.Context(), x, emtest.Must(StartAt(x, means, Full)), options))
			if run.Stop != stats.Coincided {
				t.Errorf("from %v: %v", means, run.Stop)
			}
		}
	}
}

func TestOneComponentInsideAnotherIsNoTwin(t *testing.T) {
	x := [][]float64{{-0.2, -0.1, 0.1, 0.2, -9, -5, 5, 9}}
	start := Model{[]float64{0.5, 0.5}, [][]float64{{0}, {0}}, [][][]float64{{{1}}, {{30}}}}
	if run := emtest.Must(Run(t.Context(), x, start, Options{})); run.Stop != stats.Converged {
		t.Error(run.Stop)
	}
}
