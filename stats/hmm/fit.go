package hmm

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Options adjusts [Run] and [Fit]. The zero value fits to convergence.
type Options struct {
	// Steps is the most steps to take. Zero means 10,000, or as few as 100 on long sequences.
	Steps int
	// ExactSteps takes just Steps steps, even 0, whether or not the run converges.
	ExactSteps bool
	// Restarts is the number of starts that Fit tries. Zero means 600, or as few as
	// 12 on large problems.
	Restarts int
	// Seed decides Fit's starts.
	Seed uint64
}

// Run climbs by Baum–Welch from the given start. States keep their order, and a
// probability of 0 stays 0. A start below the variance floor is raised to it.
//
// It stops as [stats.Converged] when the gains of log L and the moves of the
// parameters both shrink so that next to nothing is still to come. A plateau does
// not pass that test. Two identical states do, and then it is [stats.Coincided].
func Run(ctx context.Context, s Sequence, start Model, options Options) (stats.Trace[Model], error) {
	start, err := start.suited(s)
	if err != nil {
		return stats.Trace[Model]{}, err
	}
	k := len(start.Initial)
	d, rule, err := prepare(s, k, options)
	if err != nil {
		return stats.Trace[Model]{}, err
	}
	for i := range start.Means {
		start.Means[i] = (start.Means[i] - d.centre) / d.scale
		start.Variances[i] = max(varianceFloor, start.Variances[i]/(d.scale*d.scale))
	}
	run, err := baumWelch(d.Sequence, k).Run(ctx, start, rule)
	if errors.Is(err, stats.ErrNotFinite) {
		err = errImpossible(s)
	}
	return d.trace(run, em.Order(k, cmp.Compare)), err
}

// Fit tries many starts with 1 to 100 states. It returns the run that ends highest, with
// its states in the order of their final means, or of their chance of symbol 0. That is
// a collapsed, emptied or coincided run only if it finds no ordinary one. On long sequences
// the starts are tried on an excerpt, so the trace begins near its end.
func Fit(ctx context.Context, s Sequence, states int, options Options) (stats.Trace[Model], error) {
	d, rule, err := prepare(s, states, options)
	if err != nil {
		return stats.Trace[Model]{}, err
	}
	run, err := d.search(ctx, states, options, rule)
	if err != nil {
		return stats.Trace[Model]{}, err
	}
	end, _ := run.Last()
	return d.trace(run, em.Order(states, func(a, b int) int {
		if end.categorical() {
			return slices.Compare(end.Emission[a], end.Emission[b])
		}
		return cmp.Compare(end.Means[a], end.Means[b])
	})), nil
}

func prepare(s Sequence, k int, options Options) (data, em.Rule, error) {
	d, err := standardise(s, k)
	if err := cmp.Or(err, em.CheckRestarts(options.Restarts)); err != nil {
		return d, em.Rule{}, err
	}
	rule, err := em.Limit(options.Steps, options.ExactSteps, em.Afford(6e8, d.cost(d.Len(), k), 100, 10_000))
	return d, rule, err
}

// cost returns the work of a step on n observations, in units of about one observation
// of one state. It also counts the emissions, which a trace must store.
func (d data) cost(n, k int) float64 {
	return float64(k) * (float64(n)*max(1, float64(k)/2-0.5) + 50*float64(d.alphabet))
}

func (d data) search(ctx context.Context, k int, options Options, rule em.Rule) (stats.Trace[Model], error) {
	const confirmSteps, stretches, length = 10, 10, 800
	rng, problem := newRand(options.Seed), baumWelch(d.Sequence, k)
	if k == 1 {
		return problem.Run(ctx, d.start(k, 0, rng), rule)
	}
	sample, trial := d, problem
	if d.Len() > 2*stretches*length {
		sample.Sequence = d.excerpt(stretches, length)
		trial = baumWelch(sample.Sequence, k)
	}
	count := cmp.Or(options.Restarts, em.Afford(1e8, em.ScoutSteps*d.cost(sample.Len(), k), 12, 600))
	runs, err := trial.Scout(ctx, count, func(i int) Model { return sample.start(k, i, rng) }, em.ScoutSteps)
	if err == nil && sample.Len() < d.Len() {
		// The excerpt may have missed a rare state, which fresh starts can find.
		ends := em.Ends(runs, 3)
		runs, err = problem.Scout(ctx, len(ends)+2, func(i int) Model {
			if i < len(ends) {
				return loosen(ends[i])
			}
			return d.start(k, 1+8*(i-len(ends)), rng) // k-means++
		}, confirmSteps)
	}
	if err != nil {
		return stats.Trace[Model]{}, err
	}
	search := em.Search[Model]{Finalists: em.Afford(3e8, float64(rule.Steps)*d.cost(d.Len(), k), 1, 1+min(count/20, 15))}
	return problem.Best(ctx, runs, search, rule)
}

// loosen lifts every probability off 0, since what an excerpt lacks may yet occur.
func loosen(m Model) Model {
	m = m.clone()
	for _, row := range slices.Concat([][]float64{m.Initial}, m.Transition, m.Emission) {
		for i := range row {
			row[i] += 1e-3 / float64(len(row))
		}
		em.Normalise(row, row)
	}
	return m
}
