package model

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// The treated group of Freireich and others (1963). The estimates are those of R's survfit.
func TestKaplanMeier(t *testing.T) {
	observations := []Observation{{Value: 6, Weight: 3}}
	for _, weeks := range []float64{7, 10, 13, 16, 22, 23} {
		observations = append(observations, Observation{Value: weeks, Weight: 1})
	}
	for _, weeks := range []float64{6, 9, 10, 11, 17, 19, 20, 25, 32, 32, 34, 35} {
		observations = append(observations, Observation{Value: weeks, Event: dist.AtLeast, Weight: 1})
	}
	values, survival := KaplanMeier(observations)
	want := []float64{0.857143, 0.806723, 0.752941, 0.690196, 0.627451, 0.537815, 0.448179}
	if !slices.Equal(values, []float64{6, 7, 10, 13, 16, 22, 23}) || !floats.EqualApprox(survival, want, 1e-6) {
		t.Errorf("steps to %v at %v", survival, values)
	}
}
