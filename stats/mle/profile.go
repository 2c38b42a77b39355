package mle

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// IntervalOptions say which profile intervals to find.
type IntervalOptions struct {
	// Level is the confidence level. Zero means 0.95.
	Level float64
	// Names lists the quantities. Nil means all of them.
	Names []string
	// Progress, unless nil, is called after each interval, by one goroutine at a time.
	Progress func(done, total int)
}

// WithIntervals returns the fit with its profile-likelihood intervals: the values that a likelihood-ratio
// test would not reject. If a profile comes across a higher maximum, the result is the fit at that one.
// A quantity that is fixed, unsettled or on a ridge has no interval, and an unbounded fit has none at all.
func (f *Fit) WithIntervals(ctx context.Context, options IntervalOptions) (*Fit, error) {
	if options.Level == 0 {
		options.Level = 0.95
	}
	if !(options.Level > 0 && options.Level < 1) {
		return nil, &stats.DomainError{Name: "level", Value: options.Level, Domain: "(0, 1)"}
	}
	for _, name := range options.Names {
		if _, err := find(name, f.likelihood.Names()); err != nil {
			return nil, err
		}
	}
	const mostReplacements = 5
	top := f.peak
	for replacements := 0; ; replacements++ {
		fit := f.likelihood.newFit(top, f.options)
		top = fit.findIntervals(ctx, options)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if top == nil || replacements == mostReplacements {
			return fit, nil
		}
	}
}

// findIntervals fills in the intervals of a new fit. It returns the highest better peak that it meets, or nil.
func (f *Fit) findIntervals(ctx context.Context, options IntervalOptions) *peak.Peak {
	f.Level = options.Level
	var wanted []int
	for k, e := range f.Estimates {
		hasProfile := f.Status != Unbounded && e.Finding != Fixed && e.Finding != Unsettled && e.Finding != OnRidge
		if hasProfile && (options.Names == nil || slices.Contains(options.Names, e.Name)) {
			wanted = append(wanted, k)
		}
	}
	z := -special.NormalQuantile((1 - options.Level) / 2)
	betters := make([]*peak.Peak, len(wanted))
	finished := counter(len(wanted), options.Progress)
	chunk.Tasks(len(wanted), func(task int) {
		e, profile := &f.Estimates[wanted[task]], f.peak.Profile(ctx, wanted[task])
		e.Low, e.High = profile.End(-1, z), profile.End(1, z)
		betters[task] = profile.Better()
		finished()
	})
	var best *peak.Peak
	for _, better := range betters {
		if better != nil && (best == nil || better.Value > best.Value) {
			best = better
		}
	}
	return best
}

// counter returns a function that any goroutine may call when it has finished a task.
func counter(total int, progress func(done, total int)) func() {
	var lock sync.Mutex
	done := 0
	return func() {
		lock.Lock()
		defer lock.Unlock()
		done++
		if progress != nil {
			progress(done, total)
		}
	}
}

// Profile returns, for each of some values of a quantity, the best point at which it has that value.
// If there is no such point, its Theta is nil and its log L is −Inf.
func (f *Fit) Profile(ctx context.Context, name string, values []float64) ([]Point, error) {
	quantity, err := find(name, f.likelihood.Names())
	if err != nil {
		return nil, err
	}
	profile := f.peak.Profile(ctx, quantity)
	visits := make([]peak.Visit, len(values))
	for _, k := range peak.Outwards(values, f.Estimates[quantity].Value) {
		visits[k] = profile.At(values[k])
	}
	return points(visits), ctx.Err()
}

// Surface returns the profile log-likelihood of two parameters on a grid. Entry [i][j] is the best
// log L with y at ys[i] and x at xs[j]. To hold the other parameters still, use [Likelihood.Value].
func (f *Fit) Surface(ctx context.Context, x, y string, xs, ys []float64) ([][]float64, error) {
	names := f.likelihood.parameterNames()
	i, err := find(x, names)
	if err != nil {
		return nil, err
	}
	j, err := find(y, names)
	if err != nil {
		return nil, err
	}
	if i == j {
		return nil, &NameError{y, slices.Delete(names, i, i+1)}
	}
	return f.peak.Surface(ctx, i, j, xs, ys), ctx.Err()
}

// Span returns a stretch of a quantity's range that suits a slider or an axis. It holds the estimate,
// about four standard errors to each side, and the finite ends of the interval. It panics as [Fit.Estimate] does.
func (f *Fit) Span(name string) (low, high float64) {
	quantity := f.mustFind(name)
	low, high = f.peak.Profile(context.Background(), quantity).Span()
	for _, end := range []float64{f.Estimates[quantity].Low, f.Estimates[quantity].High} {
		if !math.IsNaN(end) && !math.IsInf(end, 0) {
			low, high = min(low, end), max(high, end)
		}
	}
	return low, high
}
