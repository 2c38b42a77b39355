package fit

import (
	"context"
	"time"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// found is how far the search for a fit has come.
type found struct {
	// fit is nil while there is none yet, and if err says why there will be none.
	fit *mle.Fit
	err error
	// settled says that the fit is that of the full search, with its intervals.
	settled bool
}

// problem is all that a fit and its intervals depend on.
type problem struct {
	model *bound
	fixed string
	level float64
}

// refitTime is the longest that a frame waits for a climb from the last answer.
const refitTime = 30 * time.Millisecond

// search runs the full search in the background. Until that has an answer, it climbs from the last one.
func (v *view) search(job string, fixed map[string]float64, otherwiseFrom *mle.Fit) found {
	b, key := v.bound, problem{v.bound, listValues(fixed), v.Level()}
	full := lab.Compute(v.Run, lab.Job[*mle.Fit]{
		Name: job, Key: key, Slow: true,
		Do: func(ctx context.Context, publish func(*mle.Fit)) (*mle.Fit, error) {
			fit, err := b.Fit(ctx, mle.Options{Fixed: fixed})
			if err != nil {
				return nil, err
			}
			publish(fit)
			return fit.WithIntervals(ctx, mle.IntervalOptions{Level: key.level})
		},
	})
	last := full.Earlier
	if last == nil {
		last = otherwiseFrom
	}
	if full.Done || full.Value != nil || last == nil {
		return found{fit: full.Value, err: full.Err, settled: full.Done}
	}
	options, large := mle.Options{Fixed: fixed, Start: map[string]float64{}, Local: true}, v.Data.Large()
	for _, estimate := range last.Estimates {
		k := b.quantityIndex(estimate.Name)
		if _, isFixed := fixed[estimate.Name]; k >= 0 && k < len(b.Parameters()) && !isFixed {
			options.Start[estimate.Name] = estimate.Value
		}
	}
	quick := lab.Compute(v.Run, lab.Job[*mle.Fit]{
		Name: job + " from the last", Key: key, Slow: large,
		Do: func(ctx context.Context, _ func(*mle.Fit)) (*mle.Fit, error) {
			if !large {
				var stop context.CancelFunc
				ctx, stop = context.WithTimeout(ctx, refitTime)
				defer stop()
			}
			return b.Fit(ctx, options)
		},
	})
	return found{fit: quick.Value} // if the climb fails, the full search will have more to say
}
