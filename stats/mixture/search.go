package mixture

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// fitter carries out one fit, from one start or from many.
type fitter struct {
	options  Options
	keepPath bool
	tally    em.Tally

	data    *data
	best    em.Course[*params]
	scouted []em.Course[*params]
	// order is that in which to report the components. If nil, they keep their own.
	order []int
}

func (f *fitter) problem(s *data, k int) em.Problem[*params] {
	problem := s.problem(k)
	problem.KeepPath, problem.Tally = f.keepPath, &f.tally
	return problem
}

// climb runs EM from one start.
func (f *fitter) climb(ctx context.Context, x [][]float64, start Model) error {
	s, p, err := prepare(x, start, f.options.Covariance)
	if err != nil {
		return err
	}
	rule, err := s.rule(p.k, f.options)
	if err != nil {
		return err
	}
	f.data = s
	f.best, err = f.problem(s, p.k).Climb(ctx, p, rule)
	return err
}

// search runs EM from many starts.
func (f *fitter) search(ctx context.Context, x [][]float64, k int) error {
	s, err := standardise(x, k, f.options.Covariance)
	if err != nil {
		return err
	}
	rule, err := s.rule(k, f.options)
	if err := cmp.Or(err, em.CheckRestarts(f.options.Restarts)); err != nil {
		return err
	}
	f.data = s
	if k == 1 {
		f.best, err = f.problem(s, k).Climb(ctx, s.broadStart(make([]float64, len(x))), rule)
		return err
	}

	rng := newRand(f.options.Seed)
	search := em.Search[*params]{
		Vary:  func(p *params) *params { return s.vary(p, rng) },
		Sound: func(p *params) bool { return slices.Min(p.weights)*float64(s.n) >= float64(2*p.d+4) },
	}
	if f.options.Restarts == 0 {
		search.Variations = em.Afford(1.5e8, em.ScoutSteps*s.cost(k), 0, 100*k*(k-2))
		f.tally.PlannedStarts = search.Variations - search.Variations%em.VariationBatch
	}
	count, err := f.scout(ctx, k, rng)
	if err != nil {
		return err
	}
	search.Finalists = em.Afford(2e8, float64(rule.Steps)*s.cost(k), 1, 1+count/20)
	f.best, err = f.problem(s, k).Best(ctx, f.scouted, search, rule)
	if err != nil {
		return err
	}
	f.order = em.Order(k, func(a, b int) int { return slices.Compare(f.best.End.mean(a), f.best.End.mean(b)) })
	return nil
}

// scout takes the first steps from each start, and returns the number of starts.
func (f *fitter) scout(ctx context.Context, k int, rng *rand.Rand) (count int, err error) {
	const confirmSteps, confirmedEnds, freshStarts = 15, 4, 3
	s, sample := f.data, f.data
	if size := max(4000, 50*k*len(s.columns)); s.n > 2*size {
		sample = s.subsample(size, rng)
	}
	count = cmp.Or(f.options.Restarts, em.Afford(2e8, em.ScoutSteps*sample.cost(k), 12, 200))
	confirmations := 0
	if sample != s {
		confirmations = min(count, confirmedEnds) + min(count, freshStarts)
	}
	f.tally.PlannedStarts += count + confirmations

	start := func(i int) *params { return sample.start(k, i, rng) }
	f.scouted, err = f.problem(sample, k).Scout(ctx, count, start, em.ScoutSteps)
	if err != nil || sample == s {
		return count, err
	}
	// A small, far cluster may be missing from the subsample, but k-means++ on all the
	// rows is drawn to it.
	ends := em.Ends(f.scouted, confirmedEnds)
	f.scouted, err = f.problem(s, k).Scout(ctx, confirmations, func(i int) *params {
		if i < len(ends) {
			return ends[i]
		}
		metric := slices.Repeat([]float64{1}, len(s.columns))
		return s.clusterStart(s.spreadMeans(k, metric, rng), metric, 2)
	}, confirmSteps)
	return count, err
}

// trace returns the best run, whose path was kept, in the original units.
func (f *fitter) trace() stats.Trace[Model] {
	return em.Convert(f.best.Trace(), f.data.logJacobian(), func(p *params) Model { return f.data.model(p, f.order) })
}

// result returns the best run in the original units.
func (f *fitter) result() *Result {
	shift := f.data.logJacobian()
	return &Result{
		Model:           f.data.model(f.best.End, f.order),
		Start:           f.data.model(f.best.Start, f.order),
		Covariance:      f.data.kind,
		N:               f.data.n,
		LogLikelihood:   f.best.Height() + shift,
		Trace:           em.Shifted(f.best.LogLikelihood, shift),
		Stop:            f.best.Stop,
		Starts:          max(1, f.tally.Starts),
		CollapsedStarts: f.tally.Collapsed,
		OtherTraces:     em.Examples(f.scouted, 8, shift),
	}
}

// cost returns the work of a step, in units of one row of one two-column component.
func (s *data) cost(k int) float64 {
	d := float64(len(s.columns))
	return float64(s.n) * float64(k) * max(1, d*(d+12)/28)
}

func (s *data) rule(k int, options Options) (em.Rule, error) {
	return em.Limit(options.Steps, options.ExactSteps, em.Afford(1e9, s.cost(k), 300, 10_000))
}
