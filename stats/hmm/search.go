package hmm

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// fitter carries out one fit, from one start or from many.
type fitter struct {
	options  Options
	keepPath bool
	tally    em.Tally

	data data
	best em.Course[Model]
	// order is that in which to report the states.
	order []int
}

func (f *fitter) problem(s Sequence, k int) em.Problem[Model] {
	problem := baumWelch(s, k)
	problem.KeepPath, problem.Tally = f.keepPath, &f.tally
	return problem
}

// climb runs Baum–Welch from one start.
func (f *fitter) climb(ctx context.Context, s Sequence, start Model) error {
	start, err := start.checkedFor(s)
	if err != nil {
		return err
	}
	k := len(start.Initial)
	d, rule, err := prepare(s, k, f.options)
	if err != nil {
		return err
	}
	f.data, f.order = d, em.Order(k, cmp.Compare)
	f.best, err = f.problem(d.Sequence, k).Climb(ctx, d.standard(start), rule)
	if errors.Is(err, stats.ErrNotFinite) {
		return errImpossible(s)
	}
	return err
}

// search runs Baum–Welch from many starts.
func (f *fitter) search(ctx context.Context, s Sequence, k int) error {
	d, rule, err := prepare(s, k, f.options)
	if err != nil {
		return err
	}
	f.data = d
	f.best, err = f.bestRun(ctx, k, rule)
	if err != nil {
		return err
	}
	end := f.best.End
	f.order = em.Order(k, func(a, b int) int {
		if end.categorical() {
			return slices.Compare(end.Emission[a], end.Emission[b])
		}
		if end.poisson() {
			return cmp.Compare(end.Rates[a], end.Rates[b])
		}
		return cmp.Compare(end.Means[a], end.Means[b])
	})
	return nil
}

func (f *fitter) bestRun(ctx context.Context, k int, rule em.Rule) (em.Course[Model], error) {
	const (
		stretches, stretchLength                 = 10, 800
		confirmSteps, confirmedEnds, freshStarts = 10, 3, 2
	)
	d, rng := f.data, newRand(f.options.Seed)
	problem := f.problem(d.Sequence, k)
	if k == 1 {
		return problem.Climb(ctx, d.start(k, 0, rng), rule)
	}
	sample, trial := d, problem
	long := d.Len() > 2*stretches*stretchLength
	if long {
		sample.Sequence = d.excerpt(stretches, stretchLength)
		trial = f.problem(sample.Sequence, k)
	}
	count := cmp.Or(f.options.Restarts, em.Afford(1e8, em.ScoutSteps*d.cost(sample.Len(), k), 12, 600))
	f.tally.PlannedStarts = count
	if long {
		f.tally.PlannedStarts += min(count, confirmedEnds) + freshStarts
	}
	runs, err := trial.Scout(ctx, count, func(i int) Model { return sample.start(k, i, rng) }, em.ScoutSteps)
	if err == nil && long {
		// The excerpt may have missed a rare state, which fresh starts can find.
		ends := em.Ends(runs, confirmedEnds)
		runs, err = problem.Scout(ctx, len(ends)+freshStarts, func(i int) Model {
			if i < len(ends) {
				return liftZeros(ends[i])
			}
			return d.start(k, 1+8*(i-len(ends)), rng) // k-means++
		}, confirmSteps)
	}
	if err != nil {
		return em.Course[Model]{}, err
	}
	finalists := em.Afford(3e8, float64(rule.Steps)*d.cost(d.Len(), k), 1, 1+min(count/20, 15))
	return problem.Best(ctx, runs, em.Search[Model]{Finalists: finalists}, rule)
}

// reported returns a model in the original units, with its states in order.
func (f *fitter) reported(m Model) Model { return f.data.original(m.reordered(f.order)) }

// logJacobian returns what must be added to log L in standard units to give that in the original ones.
func (f *fitter) logJacobian() float64 { return -float64(f.data.Len()) * math.Log(f.data.scale) }

// trace returns the best run, whose path was kept.
func (f *fitter) trace() stats.Trace[Model] {
	return em.Convert(f.best.Trace(), f.logJacobian(), f.reported)
}

func (f *fitter) result() *Result {
	return &Result{
		Model:           f.reported(f.best.End),
		Start:           f.reported(f.best.Start),
		N:               f.data.Len(),
		LogLikelihood:   f.best.Height() + f.logJacobian(),
		Trace:           em.Shifted(f.best.LogLikelihood, f.logJacobian()),
		Stop:            f.best.Stop,
		Starts:          max(1, f.tally.Starts),
		CollapsedStarts: f.tally.Collapsed,
	}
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

// liftZeros lifts every probability and rate off 0, since what an excerpt lacks may yet occur.
func liftZeros(m Model) Model {
	m = m.clone()
	for _, row := range slices.Concat([][]float64{m.Initial}, m.Transition, m.Emission) {
		for i := range row {
			row[i] += 1e-3 / float64(len(row))
		}
		em.Normalise(row, row)
	}
	for state := range m.Rates {
		m.Rates[state] += 1e-3
	}
	return m
}
