package mle_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
)

// Resampled means centre on the weighted mean, with the spread √(v/n) for the weighted variance v.
func TestResamplingManyWeightedRows(t *testing.T) {
	const rows, replicates = 5000, 200
	var x, weights []float64
	n := 0.0
	for row := range rows {
		x, weights = append(x, float64(row%3)+float64(row)/rows), append(weights, float64(1+row%3))
		n += weights[row]
	}
	columns := []model.Column{model.Numbers("x", x...), model.Numbers("w", weights...)}
	typed := emtest.Must(model.New("x ~ normal(mu, 1); weight by w", columns...))
	fit := emtest.Must(typed.Fit(t.Context(), mle.Options{}))
	refits := emtest.Must(fit.Bootstrap(t.Context(), mle.BootstrapOptions{Replicates: replicates, Seed: 1}))

	mean, variance := stat.PopMeanVariance(x, weights)
	spread := math.Sqrt(variance / n)
	if got := stat.Mean(refits.Values[0], nil); math.Abs(got-mean) > 3*spread/math.Sqrt(replicates) {
		t.Errorf("the refits centre on %v, want %v", got, mean)
	}
	if got := refits.StdError(0); math.Abs(got/spread-1) > 3/math.Sqrt(2*replicates) {
		t.Errorf("their spread is %v, want %v", got, spread)
	}
}
