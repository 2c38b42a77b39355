package mixture

import (
	"cmp"
	"context"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Options adjusts [Run] and [Fit]. The zero value fits full covariances to convergence.
type Options struct {
	Covariance Covariance
	// Steps is the most steps to take. Zero means 10,000, or as few as 300 on large data.
	Steps int
	// ExactSteps takes just Steps steps, even 0, whether or not the run converges.
	ExactSteps bool
	// Restarts is the number of starts that Fit tries. Zero means 200, or as few as
	// 12 on large problems, and then on small ones some variations of the best fit.
	Restarts int
	// Seed decides Fit's starts.
	Seed uint64
}

// Run climbs by EM from the given start. Components keep their order.
//
// It stops as [stats.Converged] when the gains of log L and the moves of the
// parameters both shrink so that next to nothing is still to come. A plateau does
// not pass that test. Two identical components do, and then it is [stats.Coincided].
func Run(ctx context.Context, x [][]float64, start Model, options Options) (stats.Trace[Model], error) {
	s, p, err := prepare(x, start, options.Covariance)
	if err != nil {
		return stats.Trace[Model]{}, err
	}
	rule, err := s.rule(p.k, options)
	if err != nil {
		return stats.Trace[Model]{}, err
	}
	run, err := s.problem(p.k).Run(ctx, p, rule)
	return s.trace(run, nil), err
}

// Fit tries many starts with 1 to 100 components. It returns the run that ends highest,
// with its components in the order of their final means. That is a collapsed, emptied or
// coincided run only if it finds no ordinary one. On large data the starts are tried on
// a subsample, so the trace begins near its end.
func Fit(ctx context.Context, x [][]float64, components int, options Options) (stats.Trace[Model], error) {
	s, err := standardise(x, components, options.Covariance)
	if err != nil {
		return stats.Trace[Model]{}, err
	}
	rule, err := s.rule(components, options)
	if err := cmp.Or(err, em.CheckRestarts(options.Restarts)); err != nil {
		return stats.Trace[Model]{}, err
	}
	run, err := s.search(ctx, components, options, rule)
	if err != nil {
		return stats.Trace[Model]{}, err
	}
	end, _ := run.Last()
	return s.trace(run, em.Order(components, func(a, b int) int { return slices.Compare(end.mean(a), end.mean(b)) })), nil
}

// cost returns the work of a step, in units of one row of one two-column component.
func (s *data) cost(k int) float64 {
	d := float64(len(s.columns))
	return float64(s.n) * float64(k) * max(1, d*(d+12)/28)
}

func (s *data) rule(k int, options Options) (em.Rule, error) {
	return em.Limit(options.Steps, options.ExactSteps, em.Afford(1e9, s.cost(k), 300, 10_000))
}

func (s *data) search(ctx context.Context, k int, options Options, rule em.Rule) (stats.Trace[*params], error) {
	const confirmSteps = 15
	rng, problem := newRand(options.Seed), s.problem(k)
	if k == 1 {
		return problem.Run(ctx, s.broadStart(make([]float64, len(s.columns))), rule)
	}
	sample := s
	if size := max(4000, 50*k*len(s.columns)); s.n > 2*size {
		sample = s.subsample(size, rng)
	}
	count := cmp.Or(options.Restarts, em.Afford(2e8, em.ScoutSteps*sample.cost(k), 12, 200))
	runs, err := sample.problem(k).Scout(ctx, count, func(i int) *params { return sample.start(k, i, rng) }, em.ScoutSteps)
	if err == nil && sample != s {
		// A small, far cluster may be missing from the subsample, but k-means++ on all
		// the rows is drawn to it.
		ends := em.Ends(runs, 4)
		runs, err = problem.Scout(ctx, len(ends)+min(count, 3), func(i int) *params {
			if i < len(ends) {
				return ends[i]
			}
			metric := slices.Repeat([]float64{1}, len(s.columns))
			return s.clusterStart(s.spreadMeans(k, metric, rng), metric, 2)
		}, confirmSteps)
	}
	if err != nil {
		return stats.Trace[*params]{}, err
	}
	search := em.Search[*params]{
		Finalists: em.Afford(2e8, float64(rule.Steps)*s.cost(k), 1, 1+count/20),
		Vary:      func(p *params) *params { return s.vary(p, rng) },
		Sound:     func(p *params) bool { return slices.Min(p.weights)*float64(s.n) >= float64(2*p.d+4) },
	}
	if options.Restarts == 0 {
		search.Variations = em.Afford(1.5e8, em.ScoutSteps*s.cost(k), 0, 100*k*(k-2))
	}
	return problem.Best(ctx, runs, search, rule)
}
