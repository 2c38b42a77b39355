package hmm

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// onAndOff returns stretches of ten values about 5 and about 5000 in turn, and the former alone.
func onAndOff(width float64) (s Sequence, low []float64) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		value := 5000 + 250*rng.NormFloat64()
		if i/10%2 == 0 {
			value = 5 + width*rng.NormFloat64()
			low = append(low, value)
		}
		s.Values = append(s.Values, value)
	}
	return s, low
}

// So far apart, each state has its own group's variance, which gonum computes.
func TestATightStateKeepsItsOwnVariance(t *testing.T) {
	for _, width := range []float64{1e-3, 1e-6} {
		s, low := onAndOff(width)
		fit := emtest.Must(Search(t.Context(), s, 2, Options{Restarts: 20}, nil))
		emtest.Near(t, "variance ratio", fit.Model.Variances[0]/stat.PopVariance(low, nil), 1, 1e-5)
		if fit.Stop != stats.Converged {
			t.Errorf("width %v: %v", width, fit.Stop)
		}
	}
}

func TestCollapsedStartsAreCounted(t *testing.T) {
	s, _ := onAndOff(0)
	fit := emtest.Must(Search(t.Context(), s, 2, Options{Restarts: 40}, nil))
	if fit.Starts != 40 || fit.CollapsedStarts <= 20 || fit.CollapsedStarts > 40 {
		t.Errorf("%d of %d starts collapsed", fit.CollapsedStarts, fit.Starts)
	}
}

func TestSearchIsFitWithoutThePath(t *testing.T) {
	for _, n := range []int{200, 20_000} {
		s, _, _ := twoStates(0.9, 0.1, 0.2, 0.8).Sample(n, rand.NewPCG(1, 1))
		options := Options{Restarts: 4, Seed: 3}
		var last stats.Progress
		fit := emtest.Must(Search(t.Context(), s, 2, options, func(p stats.Progress) { last = p }))
		whole := emtest.Must(Fit(t.Context(), s, 2, options))
		end, _ := whole.Last()
		sameEnds := reflect.DeepEqual(fit.Model, end) && reflect.DeepEqual(fit.Start, whole.Params[0])
		if !sameEnds || !slices.Equal(fit.Trace, whole.LogLikelihood) {
			t.Errorf("n = %d: Search ends at %v, and Fit at %v", n, fit.Model, end)
		}
		if last.Starts != last.PlannedStarts || last.Starts != fit.Starts || last.Steps < whole.Steps() {
			t.Errorf("n = %d: the last progress is %+v", n, last)
		}
	}
}
