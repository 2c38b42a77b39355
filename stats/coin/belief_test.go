package coin

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// Computed with mpmath at 60 digits.
func TestCredibleIntervalAtExtremeShapes(t *testing.T) {
	for belief, want := range map[Beta][]float64{
		{700000001, 300000001}: {0.6999715966446696, 0.7000284017976081},
		{4, 999999998}:         {1.089865373577354e-9, 8.767273035693424e-9},
		{0.5, 0.5}:             {0.001541333133436012, 0.998458666866564},
		{0.01, 3}:              {1.397195934540208e-161, 0.01851702722382498},
		{2.5, 0.5}:             {0.3331782455987906, 0.999783091529969},
		{1, 1}:                 {0.025, 0.975},
		{5e14, 5e14}:           {0.5 - 3.098975161522808e-8, 0.5 + 3.098975161522808e-8}, // the normal limit
	} {
		got := emtest.Must(belief.Interval(0.95))
		check.AllClose(t, fmt.Sprint(belief), []float64{got.Low, got.High}, want, 1e-11)
	}
}

func TestBetaAgreesWithGonumAtModerateShapes(t *testing.T) {
	shapes := []float64{0.3, 1, 1.5, 8, 200}
	for _, a := range shapes {
		for _, b := range shapes {
			belief, oracle := Beta{a, b}, distuv.Beta{Alpha: a, Beta: b}
			for _, p := range []float64{0.05, 0.3, 0.5, 0.9} {
				below, _ := belief.tails(p)
				check.AllClose(t, fmt.Sprint(belief, p), []float64{belief.Prob(p), below},
					[]float64{oracle.Prob(p), oracle.CDF(p)}, 1e-10)
			}
		}
	}
}

func TestBetaAtTheEnds(t *testing.T) {
	inf := math.Inf(1)
	for _, c := range []struct {
		belief         Beta
		at0, at1, mode float64
		ok             bool
	}{
		{Beta{1, 1}, 1, 1, 0, false},
		{Beta{0.5, 0.7}, inf, inf, 0, false},
		{Beta{0.5, 1}, inf, 0.5, 0, true},
		{Beta{1, 0.5}, 0.5, inf, 1, true},
		{Beta{1, 3}, 3, 0, 0, true},
		{Beta{3, 0.5}, 0, inf, 1, true},
		{Beta{3, 3}, 0, 0, 0.5, true},
	} {
		mode, ok := c.belief.Mode()
		check.AllClose(t, fmt.Sprint(c.belief), []float64{c.belief.Prob(0), c.belief.Prob(1), mode},
			[]float64{c.at0, c.at1, c.mode}, 1e-14)
		if ok != c.ok {
			t.Errorf("%v has a mode: %v", c.belief, ok)
		}
	}
}

func TestEvidence(t *testing.T) {
	// Computed independently.
	check.Close(t, "ratio", math.Exp(emtest.Must(Count{7, 10}.LogRatio(0.7, 0.5))), 2.276932, 1e-6)
	check.Close(t, "KL", KL(0.7, 0.5), 0.0822829, 1e-6)
	check.Close(t, "posterior", emtest.Must(Count{7, 10}.Posterior(0.7, 0.5, 2)), 4.553864/5.553864, 1e-6)
	inf := math.Inf(1)
	check.AllClose(t, "KL at the ends",
		[]float64{KL(0, 0), KL(1, 1), KL(0.3, 0.3), KL(1, 0.5) / Bit, KL(0.5, 0), KL(0.5, 1)}, []float64{
			0, 0, 0, 1, inf, inf,
		}, 1e-15)
	check.AllClose(t, "ratios at the ends", []float64{
		emtest.Must(Count{3, 3}.LogRatio(1, 1)), emtest.Must(Count{1, 1}.LogRatio(1, 0.1)) / Deciban,
		emtest.Must(Count{2, 3}.LogRatio(0.5, 1)), emtest.Must(Count{2, 3}.Posterior(0, 0.5, 1)),
	}, []float64{0, 10, inf, 0}, 1e-15)
	check.Refused(t, "both ruled out", check.Err(Count{1, 2}.LogRatio(0, 1)), ErrImpossible)
}

func TestEvidenceGrowsAtTheRateOfKL(t *testing.T) {
	const n = 100_000
	run := Run(n, 0.7, rand.NewPCG(3, 4))
	stdError := math.Log(7./3) * Spread(n, 0.7)
	emtest.Near(t, "evidence a toss", emtest.Must(run[n].LogRatio(0.7, 0.5))/n, KL(0.7, 0.5), 3*stdError)
	if short := Run(10, 0.7, rand.NewPCG(3, 4)); !slices.Equal(short, run[:11]) {
		t.Errorf("the short run %v does not begin the long one", short)
	}
}
