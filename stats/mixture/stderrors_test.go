package mixture

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// The expected values invert second differences of the plain formula for log L, taken by
// NumPy in extended precision.
func TestStdErrorsOnOldFaithful(t *testing.T) {
	for kind, want := range map[Covariance][]float64{
		Full: {
			0.0290891, 0.0290891, 0.0271084, 0.591874, 0.0314031, 0.456186,
			0.010575, 0.166002, 0.166002, 4.85472, 0.0188719, 0.210418, 0.210418, 3.92514,
		},
		Diagonal: {
			0.0290532, 0.0290532, 0.0270081, 0.590462, 0.0310437, 0.452527,
			0.0102432, 0, 0, 4.85243, 0.0181102, 0, 0, 3.83448,
		},
		Spherical: {
			0.0295735, 0.0295735, 0.417115, 0.445201, 0.304992, 0.318609,
			1.91857, 0, 0, 1.91857, 1.32171, 0, 0, 1.32171,
		},
		Tied: {
			0.0291926, 0.0291926, 0.0376731, 0.606697, 0.0279294, 0.451689,
			0.0115144, 0.139012, 0.139012, 3.02627, 0.0115144, 0.139012, 0.139012, 3.02627,
		},
	} {
		fit := emtest.Must(Search(t.Context(), faithful(), 2, Options{Covariance: kind}, nil))
		got := emtest.Must(StdErrors(t.Context(), faithful(), fit.Model, kind))
		check.AllClose(t, kind.String(), numbers(got), want, 2e-5)
	}
}

// Far apart, each group is a normal sample of its own: Var μₐ = Σₐₐ/n and
// Var Σₐ_b = (Σₐₐ Σ_bb + Σₐ_b²)/n, however small or slanted it is.
func TestStdErrorsOfSeparateGroups(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, width := range []float64{1, 1e-3} {
		slanted := cloud(rng, 5000, 250, 250, 0.01)
		for i, v := range slanted[0] {
			slanted[2][i] += v
		}
		x := stacked(cloud(rng, 5, width, width, width), slanted)
		fit := emtest.Must(Search(t.Context(), x, 2, Options{Restarts: 1}, nil))
		got := emtest.Must(StdErrors(t.Context(), x, fit.Model, Full))
		check.Close(t, "weight", got.Weights[0], math.Sqrt(0.25/30), 1e-5)
		for c, cov := range fit.Model.Covariances {
			for a := range cov {
				check.Close(t, "mean", got.Means[c][a], math.Sqrt(cov[a][a]/15), 1e-3)
				for b := range cov {
					want := math.Sqrt((cov[a][a]*cov[b][b] + cov[a][b]*cov[a][b]) / 15)
					check.Close(t, "covariance", got.Covariances[c][a][b], want, 1e-3)
				}
			}
		}
	}
}

func TestNoStdErrorsWithoutAStrictMaximum(t *testing.T) {
	x := [][]float64{{0, 1, 2, 3, 4, 10}}
	for name, means := range map[string][][]float64{
		"twins": {{3}, {3}}, "collapsed": {{2}, {9}}, "emptied": {{2}, {1e6}},
	} {
		fit := emtest.Must(Climb(t.Context(), x, emtest.Must(StartAt(x, means, Full)), Options{}, nil))
		if got, err := StdErrors(t.Context(), x, fit.Model, Full); !errors.Is(err, stats.ErrSingular) {
			t.Errorf("%s: %v, error %v", name, got, err)
		}
	}
}
