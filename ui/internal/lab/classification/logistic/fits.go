package logistic

import (
	"context"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// problem is everything that the best weights depend on.
type problem struct {
	data  *lab.Data
	ridge float64
}

// solution is what does not change while the guess is dragged.
type solution struct {
	// model is nil if the data allow none, and best is nil if there is no minimum.
	model *classify.Logistic
	best  *classify.Estimate
}

func (p problem) solve(ctx context.Context, _ func(solution)) (s solution, err error) {
	data := classify.Data{X: p.data.Numbers(), Class: p.data.Labels}
	s.model, err = classify.NewLogistic(data, classify.LogisticOptions{Ridge: p.ridge})
	if err != nil {
		return s, err
	}
	s.best, err = s.model.Fit(ctx)
	return s, err
}

// The most steps of each optimiser.
const (
	descentSteps = 100
	newtonSteps  = 15
)

type trace = stats.Trace[classify.Weights]

// descend returns the optimiser's path from the guess. Until that is known, it is the guess alone.
func (v *view) descend() trace {
	key := struct {
		problem
		start  [3]float64
		method optimiser
		rate   float64
	}{problem: v.problem, method: method.Get(v.State), rate: learningRate.Get(v.State)}
	copy(key.start[:], coefficients(v.State))
	model, start := v.model, v.guess
	path := lab.Compute(v.Run, lab.Job[trace]{
		Name: "path", Key: key, Slow: v.data.Large(),
		Do: func(ctx context.Context, _ func(trace)) (trace, error) {
			if key.method == newton {
				return model.Newton(ctx, start, newtonSteps)
			}
			return model.Descend(ctx, start, key.rate, descentSteps)
		},
	}).Value
	if len(path.Params) == 0 {
		return trace{Params: []classify.Weights{start}, LogLikelihood: []float64{model.LogLikelihood(start)}}
	}
	return path
}

// probability returns that of the second class at a point.
func (v *view) probability(w classify.Weights, point ...float64) float64 {
	var both [2]float64
	return v.model.Probabilities(both[:], w, point...)[1]
}

// loss returns what the optimiser minimises, at a step of its path.
func (v *view) loss(step int) float64 {
	return -v.path.LogLikelihood[step]/float64(v.data.Rows()) + v.model.Penalty(v.path.Params[step])
}
