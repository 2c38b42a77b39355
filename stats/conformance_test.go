package stats_test

import (
	"errors"
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
)

// Each log L is worked by hand, and each count of parameters from the model's definition.
func TestEveryFitHasASummary(t *testing.T) {
	ctx, log := t.Context(), math.Log
	normal := func(n, variance float64) float64 { return -n / 2 * (log(2*math.Pi*variance) + 1) }
	x, y := [][]float64{{0, 1, 2, 3}}, []float64{0, 2, 1, 3}
	groups := []float64{-1, 1, 999, 1001}
	table := classify.Data{X: [][]float64{{0, 0, 0, 0, 1, 1, 1, 1}}, Class: []int{0, 0, 0, 1, 0, 1, 1, 1}}
	tableLogL := 6*log(0.75) + 2*log(0.25)

	tosses := emtest.Must(coin.Count{Heads: 1, Tosses: 4}.Fit())
	line := emtest.Must(regression.Fit(ctx, x, y, regression.Options{Degree: 1}))
	median := emtest.Must(regression.Fit(ctx, nil, y, regression.Options{Noise: regression.Laplace}))
	logistic := emtest.Must(emtest.Must(classify.NewLogistic(table, classify.LogisticOptions{})).Fit(ctx))
	softmax := emtest.Must(classify.Train(ctx, table, classify.TrainOptions{Epochs: 1000}))
	network := emtest.Must(classify.Train(ctx, table, classify.TrainOptions{Hidden: 2, Epochs: 1000}))
	clusters := emtest.Must(mixture.Search(ctx, [][]float64{groups}, 2, mixture.Options{}, nil))
	states := emtest.Must(hmm.Search(ctx, hmm.Sequence{Values: groups}, 2, hmm.Options{}, nil))
	cycle := emtest.Must(hmm.Search(ctx, hmm.Sequence{Symbols: []int{0, 1, 0, 1}}, 2, hmm.Options{}, nil))
	counts := emtest.Must(ngram.Count(ctx, "a a b", ngram.Options{Order: 1}))
	logits := emtest.Must(counts.Train(ctx, ngram.TrainOptions{Rate: 1, Steps: 200}))

	for name, c := range map[string]struct {
		fit                 stats.Fitted
		logL, parameters, n float64
	}{
		"coin":     {tosses, log(4 * 0.25 * 0.75 * 0.75 * 0.75), 1, 4},
		"line":     {line, normal(4, 1.8/4), 3, 4},
		"median":   {median, -4 * (log(2) + 1), 2, 4},
		"logistic": {logistic, tableLogL, 2, 8},
		"softmax":  {softmax, tableLogL, 2, 8},
		"network":  {network, tableLogL, 7, 8},
		"mixture":  {clusters, normal(4, 1) + 4*log(0.5), 5, 4},
		"hmm":      {states, normal(4, 1) + 2*log(0.5), 7, 4},
		"symbols":  {cycle, 0, 5, 4},
		"ngram":    {counts, 2*log(0.5) + 2*log(0.25), 2, 4},
		"logits":   {logits, 2*log(0.5) + 2*log(0.25), 2, 4},
	} {
		t.Run(name, func(t *testing.T) {
			s := c.fit.Summary()
			got := []float64{s.LogLikelihood, float64(s.Parameters), s.N, s.AIC(), s.BIC()}
			want := []float64{c.logL, c.parameters, c.n, 2*c.parameters - 2*c.logL, c.parameters*log(c.n) - 2*c.logL}
			emtest.AllNear(t, "log L, parameters, n, AIC or BIC", got, want, 1e-7)
		})
	}
}

// Ridge λ on one standardised predictor of n rows leaves it n/(n + λ) of a parameter.
func TestTheSummaryOfRidgeCountsEffectiveParameters(t *testing.T) {
	options := regression.Options{Degree: 1, Ridge: 4}
	m := emtest.Must(regression.Fit(t.Context(), [][]float64{{0, 1, 2, 3}}, []float64{0, 2, 1, 3}, options))
	s := m.Summary()
	emtest.AllNear(t, "ridge", []float64{s.Shrinkage, s.AIC(), s.BIC()}, []float64{0.5, m.AIC(), m.BIC()}, 1e-12)
}

func TestAWrongNumberOfValuesPanicsWithErrShape(t *testing.T) {
	x := [][]float64{{0, 1, 2, 3}}
	data := classify.Data{X: x, Class: []int{0, 1, 0, 1}}
	line := emtest.Must(regression.Fit(t.Context(), x, []float64{0, 2, 1, 3}, regression.Options{Degree: 1}))
	logistic := emtest.Must(classify.NewLogistic(data, classify.LogisticOptions{}))
	network, _ := emtest.Must(classify.Train(t.Context(), data, classify.TrainOptions{})).Last()
	density := emtest.Must(emtest.Must(mixture.Start(x, 2, mixture.Full, 0)).Density())
	for name, call := range map[string]func(values []float64){
		"Predict":                func(v []float64) { line.Predict(v...) },
		"Logistic.Probabilities": func(v []float64) { logistic.Probabilities(nil, logistic.Zero(), v...) },
		"its weights":            func(v []float64) { logistic.Probabilities(nil, v, 1) },
		"Coefficients":           func(v []float64) { logistic.Coefficients(v) },
		"Weights":                func(v []float64) { logistic.Weights(v) },
		"Terms":                  func(v []float64) { logistic.Terms(v) },
		"LogLikelihood":          func(v []float64) { logistic.LogLikelihood(v) },
		"Penalty":                func(v []float64) { logistic.Penalty(v) },
		"Gradient":               func(v []float64) { logistic.Gradient(v) },
		"Network.Probabilities":  func(v []float64) { network.Probabilities(nil, v...) },
		"LogProb":                func(v []float64) { density.LogProb(v...) },
		"LogJoint":               func(v []float64) { density.LogJoint(v...) },
		"Responsibilities":       func(v []float64) { density.Responsibilities(v...) },
		"Split":                  func(v []float64) { stats.Split(v, []bool{true}) },
	} {
		for _, count := range []int{0, 4} {
			if err := panicOf(func() { call(make([]float64, count)) }); !errors.Is(err, stats.ErrShape) {
				t.Errorf("%s with %d values: %v", name, count, err)
			}
		}
	}
}

func panicOf(call func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	call()
	return nil
}
