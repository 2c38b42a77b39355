package fit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

type residualsKey struct {
	fit  *mle.Fit
	seed uint32
}

// residuals is the Q–Q plot of the quantile residuals, which are standard normal if the model is right.
func (v *view) residuals() figure.Figure {
	if v.statement == nil {
		return v.empty("own.detail.residuals", v.Say("own.no_residuals"))
	}
	b, key := v.bound, residualsKey{v.best.fit, v.Seed}
	job := lab.Compute(v.Run, lab.Job[figure.Points]{
		Name: "residuals", Key: key, Slow: v.Data.Large(),
		Do: func(context.Context, func(figure.Points)) (figure.Points, error) {
			return againstNormal(b.allResiduals(key.fit.Theta, uint64(key.seed))), nil
		},
	})
	reach := []float64{-2.5, 2.5}
	f := figure.Figure{
		Title: v.Say("own.residuals_title"), Hint: v.Say("own.residuals_hint"),
		X: figure.Around(v.Say("own.normal_quantile"), job.Value.X, reach),
		Y: figure.Around(v.Say("own.residual"), job.Value.Y, reach),
	}
	if !job.Done {
		f.Message = v.Say("lab.working")
	}
	if v.Shows(checkLayer) {
		f.Add(figure.Segment(f.X.Min, f.X.Min, f.X.Max, f.X.Max, figure.Fit.Thin()), job.Value)
	}
	return f
}

// allResiduals draws residuals for each row in proportion to its weight.
func (b *bound) allResiduals(theta []float64, seed uint64) (all []float64) {
	heaviest := 0.0
	for _, o := range b.observations {
		heaviest = max(heaviest, o.Weight)
	}
	const mostResiduals = 50_000
	passes := max(min(math.Ceil(heaviest), 200, float64(mostResiduals/b.Rows())), 1)
	for pass := range uint64(passes) {
		for row, residual := range b.Residuals(theta, seed<<16+pass) {
			if float64(pass) < b.observations[row].Weight*passes/heaviest && !math.IsNaN(residual) {
				all = append(all, residual)
			}
		}
	}
	return all
}

// againstNormal pairs sorted values with the normal's quantiles. Of many, it keeps both tails and thins the middle.
func againstNormal(values []float64) (points figure.Points) {
	const tail, middle = 100, 400
	slices.Sort(values)
	n := len(values)
	for i, value := range values {
		if min(i, n-1-i) < tail || i%(1+n/middle) == 0 {
			points.X = append(points.X, distuv.UnitNormal.Quantile((float64(i)+0.5)/float64(n)))
			points.Y = append(points.Y, value)
		}
	}
	return points
}
