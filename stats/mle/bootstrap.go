package mle

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
)

// Errors of [Fit.Bootstrap].
var (
	// ErrNoDistribution means that the model is only a log-likelihood, so nothing can be drawn from it.
	ErrNoDistribution = errors.New("mle: the model gives no distribution to draw from")
	// ErrWeights means that the weights are not whole numbers, or stand for too many observations to draw.
	ErrWeights = errors.New("mle: the weights are not counts that can be drawn")
	// ErrNotOrdinary means that the fit has no single best point. See [Status.Ordinary].
	ErrNotOrdinary = errors.New("mle: the fit is not an ordinary maximum")
)

// BootstrapOptions say how to bootstrap.
type BootstrapOptions struct {
	// Replicates is the number of new data sets.
	Replicates int
	// Parametric draws them from the fitted model. Otherwise the observations are resampled.
	Parametric bool
	// Seed chooses the data sets. Those of a longer run begin with those of a shorter one.
	Seed uint64
	// Progress, unless nil, is called after each refit, by one goroutine at a time.
	Progress func(done, total int)
}

// Bootstrap holds the refits to new data sets. Its methods take the index of a quantity in [Fit.Estimates].
type Bootstrap struct {
	// Values[k] holds the estimate of quantity k from each refit that reached an ordinary maximum.
	Values [][]float64
	// Failed counts the other refits.
	Failed int
}

// Bootstrap refits the model to new data sets, each time as [Likelihood.Refit] does.
func (f *Fit) Bootstrap(ctx context.Context, options BootstrapOptions) (*Bootstrap, error) {
	problem := f.likelihood.problem()
	switch {
	case options.Replicates < 1:
		return nil, &stats.DomainError{Name: "replicates", Value: float64(options.Replicates), Domain: "[1, ∞)"}
	case !f.Status.Ordinary():
		return nil, ErrNotOrdinary
	case options.Parametric && problem.Simulate == nil:
		return nil, ErrNoDistribution
	case slices.ContainsFunc(problem.Weights, func(w float64) bool { return w != math.Floor(w) }):
		return nil, ErrWeights
	}
	replicates, errs := make([][]float64, options.Replicates), make([]error, options.Replicates)
	finished := counter(options.Replicates, options.Progress)
	chunk.Tasks(options.Replicates, func(k int) {
		if ctx.Err() == nil {
			rng := rand.New(rand.NewPCG(options.Seed, uint64(k)))
			replicates[k], errs[k] = f.replicate(ctx, options.Parametric, rng)
			finished()
		}
	})
	if err := cmp.Or(ctx.Err(), cmp.Or(errs...)); err != nil {
		return nil, err
	}
	b := &Bootstrap{Values: make([][]float64, len(f.Estimates))}
	for _, values := range replicates {
		if values == nil {
			b.Failed++
		}
		for k, value := range values {
			b.Values[k] = append(b.Values[k], value)
		}
	}
	return b, nil
}

// replicate returns the estimates from one new data set, or nil if it has none.
func (f *Fit) replicate(ctx context.Context, parametric bool, rng *rand.Rand) ([]float64, error) {
	problem := f.likelihood.problem()
	var err error
	if parametric {
		problem, err = problem.Simulate(f.Theta, rng)
	} else {
		problem = resample(problem, rng)
	}
	if err != nil {
		return nil, err
	}
	refit, err := likelihoodOf(problem).Refit(ctx, f)
	if _, impossible := errors.AsType[*ImpossibleError](err); impossible {
		return nil, nil
	}
	if err != nil || !refit.Status.Ordinary() {
		return nil, err
	}
	values := make([]float64, len(refit.Estimates))
	for k, e := range refit.Estimates {
		values[k] = e.Value
	}
	return values, nil
}

// resample draws as many observations as there are, with replacement. The counts
// are multinomial, and are drawn row by row as binomials.
func resample(problem *peak.Problem, rng *rand.Rand) *peak.Problem {
	// A binomial costs as much as dozens of single draws, which tells if there are many rows of little weight.
	const manyRows, littleWeight = 4096, 8
	if problem.Rows > manyRows && problem.N <= littleWeight*float64(problem.Rows) {
		return resampleSingly(problem, rng)
	}
	var rows []int
	var counts []float64
	toDraw, weightLeft := problem.N, problem.N
	for row := 0; row < problem.Rows && toDraw > 0; row++ {
		weight := problem.Weight(row)
		count := toDraw
		if weight < weightLeft {
			count = dist.Binomial.Rand(rng, dist.Args{toDraw, weight / weightLeft})
		}
		if count > 0 {
			rows, counts = append(rows, row), append(counts, count)
		}
		toDraw, weightLeft = toDraw-count, weightLeft-weight
	}
	return problem.Subset(rows, counts)
}

// resampleSingly is [resample] with one draw for each observation.
func resampleSingly(problem *peak.Problem, rng *rand.Rand) *peak.Problem {
	rowOf := make([]int, 0, int(problem.N))
	for row := range problem.Rows {
		for range int(problem.Weight(row)) {
			rowOf = append(rowOf, row)
		}
	}
	drawn := make([]float64, problem.Rows)
	for range rowOf {
		drawn[rowOf[rng.IntN(len(rowOf))]]++
	}
	var rows []int
	var counts []float64
	for row, count := range drawn {
		if count > 0 {
			rows, counts = append(rows, row), append(counts, count)
		}
	}
	return problem.Subset(rows, counts)
}

// StdError returns the standard deviation of a quantity's estimates, or NaN if there are fewer than two.
func (b *Bootstrap) StdError(quantity int) float64 {
	if len(b.Values[quantity]) < 2 {
		return math.NaN()
	}
	return stat.StdDev(b.Values[quantity], nil)
}

// Interval returns a quantity's percentile interval, or NaN if it has fewer than two estimates.
func (b *Bootstrap) Interval(quantity int, level float64) (low, high float64) {
	values := slices.Sorted(slices.Values(b.Values[quantity]))
	if len(values) < 2 || math.IsNaN(values[0]) || !(level > 0 && level < 1) {
		return math.NaN(), math.NaN()
	}
	return stat.Quantile(
		(1-level)/2,
		stat.Empirical,
		values,
		nil,
	), stat.Quantile((1+level)/2, stat.Empirical, values, nil)
}
