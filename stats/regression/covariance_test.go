package regression

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// The expected values are NumPy's, from the normal equations.
func TestCovarianceOnTheCars(t *testing.T) {
	x, y := sample("cars", "speed", "dist")
	got, _ := emtest.Must(Fit(t.Context(), x, y, Options{Degree: 1})).Covariance()
	want := []float64{45.67651352, -2.65882336, -2.65882336, 0.17265087}
	check.AllClose(t, "covariance", slices.Concat(got...), want, 1e-7)
}

// gonum inverts XᵀX for the plain powers.
func TestCovarianceIsTheInverseOfTheInformation(t *testing.T) {
	x, y := wave(40, 1)
	for _, noise := range []Noise{Normal, Laplace} {
		m := emtest.Must(Fit(t.Context(), x, y, Options{Degree: 3, Noise: noise}))
		var product, inverse mat.Dense
		product.Mul(powers(x, 3).T(), powers(x, 3))
		if err := inverse.Inverse(&product); err != nil {
			t.Fatal(err)
		}
		variance, unbiased := m.VarianceUnbiased()
		if !unbiased {
			variance = m.Scale * m.Scale
		}
		want := inverse.RawMatrix().Data
		floats.Scale(variance, want)
		got, _ := m.Covariance()
		check.AllClose(t, "covariance", slices.Concat(got...), want, 1e-7)
	}
}

func TestWhereThereIsNoCovariance(t *testing.T) {
	x, y := []float64{1, 2, 4}, []float64{1, 3, 2}
	tinyX, hugeY := affine(x, 1e-100, 0), affine(y, 1e99, 0)
	for name, m := range map[string]*Model{
		"ridge":        emtest.Must(Fit(t.Context(), [][]float64{x}, y, Options{Degree: 1, Ridge: 1})),
		"n = d":        emtest.Must(Fit(t.Context(), [][]float64{x}, y, Options{Degree: 2})),
		"out of range": emtest.Must(Fit(t.Context(), [][]float64{tinyX}, hugeY, Options{Degree: 1})),
	} {
		if got, ok := m.Covariance(); ok {
			t.Errorf("%s: %v", name, got)
		}
	}
}
