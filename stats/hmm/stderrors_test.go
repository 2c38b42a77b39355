package hmm

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// The expected values invert second differences of a plain forward recursion, taken by
// NumPy in extended precision with the probabilities on the edge held fixed.
func TestStdErrorsOnTheGeyser(t *testing.T) {
	waits := sample("data/geyser.csv", "waiting")
	var grades Sequence // below 65 minutes, below 80, and longer
	for _, wait := range waits.Values {
		grade, _ := slices.BinarySearch([]float64{64.5, 79.5}, wait)
		grades.Symbols = append(grades.Symbols, grade)
	}
	for _, c := range []struct {
		s    Sequence
		want []float64
	}{
		{waits, []float64{0, 0, 0, 0, 0.0493943, 0.0493943, 0.9581, 0.494016, 13.4592, 4.30271}},
		{grades, []float64{0, 0, 0.0572914, 0.0572914, 0, 0, 0, 0.0379792, 0.0379792, 0.0462004, 0.0408674, 0.0274572}},
	} {
		fit := emtest.Must(Search(t.Context(), c.s, 2, Options{Restarts: 40}, nil))
		check.AllClose(t, "standard errors", numbers(emtest.Must(StdErrors(t.Context(), c.s, fit.Model))), c.want, 1e-4)
	}
}

// Two symbols cannot determine a chain of three states of which two emit and lead alike.
func TestNoStdErrorsWithoutAStrictMaximum(t *testing.T) {
	rows := [][]float64{{0.8, 0.1, 0.1}, {0.2, 0.4, 0.4}, {0.2, 0.4, 0.4}}
	twins := Model{Initial: rows[0], Transition: rows, Emission: [][]float64{{0.9, 0.1}, {0.2, 0.8}, {0.2, 0.8}}}
	symbols, _, _ := twins.Sample(1000, rand.NewPCG(1, 1))
	constant, _ := onAndOff(0)
	spike := emtest.Must(StartAt(constant, [][]float64{{5}, {5000}}, 0.9))
	for _, c := range []struct {
		s     Sequence
		start Model
	}{{symbols, twins}, {constant, spike}} {
		fit := emtest.Must(Climb(t.Context(), c.s, c.start, Options{}, nil))
		if got, err := StdErrors(t.Context(), c.s, fit.Model); !errors.Is(err, stats.ErrSingular) {
			t.Errorf("after %v: %v, error %v", fit.Stop, got, err)
		}
	}
}
