package fit

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

type bootstrapKey struct {
	fit        *mle.Fit
	replicates int
	parametric bool
}

// bootstrap piles up the refits of a quantity, against the normal curve of its standard error.
func (v *view) bootstrap() figure.Figure {
	if v.chosen < 0 {
		return v.empty("own.detail.bootstrap", v.Say("own.no_profile"))
	}
	v.listQuantities()
	if !v.best.settled {
		return v.empty("own.detail.bootstrap", v.Say("lab.working"))
	}
	b, key := v.bound, bootstrapKey{v.best.fit, replicates.Int(v.State), parametric.Get(v.State)}
	if v.Restarts() > 0 {
		key.replicates = min(key.replicates, v.Restarts())
	}
	job := lab.Compute(v.Run, lab.Job[*mle.Bootstrap]{
		Name: "bootstrap", Key: key, Slow: true,
		Do: func(ctx context.Context, _ func(*mle.Bootstrap)) (*mle.Bootstrap, error) {
			options := mle.BootstrapOptions{Replicates: key.replicates, Parametric: key.parametric}
			refits, err := key.fit.Bootstrap(ctx, options)
			return refits, b.Explain(err)
		},
	})
	switch {
	case !job.Done:
		return v.empty("own.detail.bootstrap", v.Say("lab.working"))
	case job.Err != nil:
		return figure.Figure{Title: v.Say("own.detail.bootstrap"), Prose: v.Lang.Explain(job.Err)}
	}
	v.describeBootstrap(job.Value, key.replicates)
	return v.drawBootstrap(job.Value.Values[v.chosen])
}

func (v *view) describeBootstrap(refits *mle.Bootstrap, total int) {
	v.scene.Record(bootstrapErrorFact, refits.StdError(v.chosen))
	sentence := v.SayAtLevel("own.bootstrap_result", "name", v.Names()[v.chosen],
		"error", i18n.Digits(refits.StdError(v.chosen), 3),
		"interval", i18n.Interval(refits.Interval(v.chosen, v.Level())))
	if refits.Failed > 0 {
		v.scene.Warn(sentence + " " + v.Say("model.note.bootstrap_failed", "failed", refits.Failed, "total", total))
	} else {
		v.scene.Tell(sentence)
	}
}

func (v *view) drawBootstrap(values []float64) figure.Figure {
	estimate := v.best.fit.Estimates[v.chosen]
	low, high := v.best.fit.Span(estimate.Name)
	sorted := slices.Sorted(slices.Values(values))
	// A few wild refits would squeeze the rest into one bar.
	x := figure.Around(estimate.Name, sorted[len(sorted)/100:len(sorted)-len(sorted)/100], []float64{low, high})
	bars := figure.Histogram(values, x, 36, figure.Data.Tint(0.4))
	y := figure.Axis{Bare: true, Max: 1.15 * slices.Max(bars.Y)}
	f := figure.Figure{Title: v.Say("own.bootstrap_title"), X: x, Y: y}
	if v.Shows(checkLayer) {
		f.Add(bars)
		f.Legend = append(f.Legend, figure.FillKey(v.Say("own.refits"), bars.Style))
	}
	if v.Shows(bestLayer) && estimate.Finding == mle.Determined {
		normal := distuv.Normal{Mu: estimate.Value, Sigma: estimate.StdError}
		f.Y.Max = max(f.Y.Max, 1.1*normal.Prob(estimate.Value))
		f.Add(figure.Curve(x, normal.Prob, figure.Fit.Solid()))
		f.Legend = append(f.Legend, figure.LineKey(v.Say("own.normal_limit"), figure.Fit.Solid()))
	}
	return f
}
