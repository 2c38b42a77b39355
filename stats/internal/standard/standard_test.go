package standard

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func TestDescribeAtAnyMagnitude(t *testing.T) {
	for _, c := range [][2]float64{{1, 0}, {1e300, 0}, {1e-300, 0}, {1, 1e15}} {
		values := []float64{2, 4, 4, 4, 5, 5, 7, 9} // mean 5, standard deviation 2
		floats.Scale(c[0], values)
		floats.AddConst(c[1], values)
		got := emtest.Must(Describe(values))
		check.AllClose(t, fmt.Sprint(c), []float64{got.Mean, got.SD, got.Z(got.Min), got.Z(got.Max)},
			[]float64{5*c[0] + c[1], 2 * c[0], -1.5, 2}, 1e-14)
	}
	check.Close(t, "constant", emtest.Must(Describe([]float64{0.1, 0.1, 0.1})).SD, 0, 0)
	for _, values := range [][]float64{{1, math.NaN()}, {math.Inf(1)}, {-1e308, 1e308}, {0, 1e-320}} {
		check.Refused(t, fmt.Sprint(values), check.Err(Describe(values)), stats.ErrNotFinite)
	}
}
