package profile

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

// plane is a fit with the parameter that lies across the plots. The other goes up the surface.
type plane struct {
	fit      *mle.Fit
	interest int
	// level is that of the fit's intervals.
	level float64
}

// theta puts the two parameters in the model's order.
func (p plane) theta(across, up float64) []float64 {
	if p.interest == 1 {
		return []float64{up, across}
	}
	return []float64{across, up}
}

func (p plane) across() mle.Estimate { return p.fit.Estimates[p.interest] }
func (p plane) up() mle.Estimate     { return p.fit.Estimates[1-p.interest] }

// axes hold the likelihood region, which reaches farther in a very small sample and at a high level.
func (p plane) axes(m iid.Model) (x, y figure.Axis) {
	n := p.fit.Likelihood().N()
	reach := (3.1 + 20/(n*n)) * max(math.Sqrt(regionCutoff(p.level)/regionCutoff(lab.UsualLevel)), 1)
	x.Min, x.Max = sample.Window(p.across().Value, p.across().StdError, reach, m.Range(p.interest))
	y.Min, y.Max = sample.Window(p.up().Value, p.up().StdError, reach, m.Range(1-p.interest))
	return x, y
}

// terrain is all that is drawn of log L whatever the guess.
type terrain struct {
	// relief and region are the layers of the surface.
	relief []figure.Layer
	region figure.Contours
	// At each of xs: the best value of the other parameter, log L there, and log L on the slice through the peak.
	xs, ridge, profile, slice []float64
	// sliced is the estimate were the other parameter known to be at its best value.
	sliced mle.Estimate
}

// survey computes the terrain, with so many nodes along each side of the surface.
func (p plane) survey(ctx context.Context, x, y figure.Axis, nodes int) (*terrain, error) {
	t := &terrain{xs: figure.Span(x.Min, x.Max, nodes)}
	rows, err := p.fit.Surface(ctx, p.across().Name, p.up().Name, t.xs, figure.Span(y.Min, y.Max, nodes))
	if err != nil {
		return nil, err
	}
	const depth = 24
	grid := figure.Grid{Columns: nodes, Rows: nodes, Values: slices.Concat(rows...)}
	t.relief = figure.Relief(grid, p.fit.LogLikelihood, depth)
	edge := -math.Sqrt(regionCutoff(p.level) / 2 / depth) // on the scale that the grid now has
	t.region = figure.Contours{Grid: grid, Levels: []float64{edge}, Style: regionStyle}

	points, err := p.fit.Profile(ctx, p.across().Name, t.xs)
	if err != nil {
		return nil, err
	}
	for _, point := range points {
		t.ridge, t.profile = append(t.ridge, p.upOf(point)), append(t.profile, point.LogLikelihood)
	}
	t.slice = p.sliceAt(ctx, t.xs, p.up().Value)

	held, err := p.fit.Likelihood().Fit(ctx, mle.Options{
		Start: map[string]float64{p.across().Name: p.across().Value},
		Fixed: map[string]float64{p.up().Name: p.up().Value},
		Local: true,
	})
	if err == nil {
		held, err = held.WithIntervals(ctx, mle.IntervalOptions{Level: p.level, Names: []string{p.across().Name}})
	}
	if err != nil {
		return nil, err
	}
	t.sliced = held.Estimates[p.interest]
	return t, nil
}

// regionCutoff returns the quantile of χ² with 2 degrees of freedom, which is an exponential with mean 2.
func regionCutoff(level float64) float64 { return dist.Exponential.Quantile(level, dist.Args{0.5}) }

// upOf returns the other parameter at a point of the profile, or NaN if there is no such point.
func (p plane) upOf(point mle.Point) float64 {
	if point.Theta == nil {
		return math.NaN()
	}
	return point.Theta[1-p.interest]
}

func (p plane) sliceAt(ctx context.Context, xs []float64, up float64) []float64 {
	return figure.Apply(xs, func(x float64) float64 {
		if ctx.Err() != nil {
			return math.NaN()
		}
		return p.fit.Likelihood().Value(p.theta(x, up))
	})
}
