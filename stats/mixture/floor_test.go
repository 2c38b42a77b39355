package mixture

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// cloud returns 15 normal rows about a centre, with a width for each column.
func cloud(rng *rand.Rand, centre float64, widths ...float64) [][]float64 {
	x := make([][]float64, len(widths))
	for j, width := range widths {
		for range 15 {
			x[j] = append(x[j], centre+width*rng.NormFloat64())
		}
	}
	return x
}

func stacked(a, b [][]float64) [][]float64 {
	x := make([][]float64, len(a))
	for j := range x {
		x[j] = slices.Concat(a[j], b[j])
	}
	return x
}

// So far apart, each component has its own group's variances, which gonum computes.
func TestATightClusterKeepsItsOwnVariance(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, widths := range [][]float64{{1e-3}, {1e-6}, {1e-4, 1e-4}, {1e-4, 100}, {1e-5, 1, 1e-3}} {
		tight := cloud(rng, 5, widths...)
		x := stacked(tight, cloud(rng, 5000, slices.Repeat([]float64{250}, len(widths))...))
		for _, kind := range []Covariance{Full, Diagonal} {
			fit := emtest.Must(Search(t.Context(), x, 2, Options{Covariance: kind, Restarts: 20}, nil))
			if fit.Stop != stats.Converged {
				t.Fatalf("widths %v, kind %v: %v", widths, kind, fit.Stop)
			}
			for j, column := range tight {
				emtest.Near(t, "variance ratio", fit.Model.Covariances[0][j][j]/stat.PopVariance(column, nil), 1, 1e-5)
			}
		}
	}
}

func TestACollapseOfAnySizeLeavesAValidModel(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, width := range []float64{100, 1, 1e-2, 1e-4, 0} {
		for _, slope := range []float64{0, 0.3, -50} {
			flat := cloud(rng, 5, width, width, 0)
			for i, v := range flat[0] {
				flat[2][i] += slope * (v - 5)
			}
			x := stacked(flat, cloud(rng, 50_000, 250, 250, 250))
			start := emtest.Must(StartAt(x, [][]float64{{5, 5, 5}, {5e4, 5e4, 5e4}}, Full))
			fit := emtest.Must(Climb(t.Context(), x, start, Options{}, nil))
			emtest.NeverFalls(t, fit.Trace)
			if err := fit.Model.Validate(3, Full); err != nil || fit.Stop != stats.Collapsed {
				t.Errorf("width %v, slope %v: %v, error %v", width, slope, fit.Stop, err)
			}
		}
	}
}
