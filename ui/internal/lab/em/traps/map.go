package traps

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// problem is everything but the start that the end of a run depends on.
type problem struct {
	*example
	tolerance float64
}

func (p problem) climb(ctx context.Context, x, y float64) (stats.Trace[landscape.Point], error) {
	return p.surface.Run(ctx, p.surface.At(x, y), landscape.Options{Tolerance: p.tolerance})
}

// ending is what a run comes to.
type ending struct {
	verdict landscape.Verdict
	// pale marks a maximum or a collapse with the two components' roles exchanged, and a
	// stop so near the true end that little was lost.
	pale bool
}

// looks holds the colour, the marker and the name of each verdict.
var looks = [...]struct {
	role  figure.Role
	shape figure.Shape
	name  string
}{
	landscape.NotStationary: {figure.Data, figure.Square, "em.traps.not_stationary"},
	landscape.GlobalMaximum: {figure.Fit, figure.Star, "em.traps.global_maximum"},
	landscape.LowerMaximum:  {figure.Second, figure.Triangle, "em.traps.lower_maximum"},
	landscape.Saddle:        {figure.Third, figure.Diamond, "em.traps.saddle"},
	landscape.Collapse:      {figure.Alert, figure.Wedge, "em.traps.collapse"},
}

// endFrom runs EM from a start, and diagnoses where it stops.
func (p problem) endFrom(ctx context.Context, x, y float64) (at landscape.Point, end ending) {
	const nearlyThere = 0.1 // of log L
	run, err := p.climb(ctx, x, y)
	if err != nil { // cancelled
		return at, end
	}
	at, logL := run.Last()
	end.verdict = p.surface.Diagnose(at).Verdict
	switch end.verdict {
	case landscape.GlobalMaximum:
		end.pale = at.X < at.Y
	case landscape.Collapse:
		end.pale = at.Rest[1] < at.Y
	case landscape.NotStationary:
		rest, err := p.surface.Run(ctx, at, landscape.Options{})
		end.pale = err == nil && rest.Stop == stats.Converged && rest.LogLikelihood[rest.Steps()]-logL < nearlyThere
	default:
	}
	return at, end
}

// strength is how strongly the map tints an ending. The starts that lead to a saddle, or
// stop well short beside one, are little more than a line, which needs a strong tint.
func (end ending) strength() float64 {
	switch {
	case end.verdict == landscape.Saddle:
		return 1
	case end.pale:
		return 0.13
	case end.verdict == landscape.NotStationary:
		return 0.8
	}
	return 0.28
}

// endingsMap is the map of endings as far as it has been drawn.
type endingsMap struct {
	backdrop *figure.Backdrop
	endings  []ending
}

// chart draws ever finer maps under the given contours.
func (p problem) chart(ctx context.Context, contours figure.Layer, publish func(endingsMap)) (latest endingsMap) {
	x, y := p.axes()
	var roles []figure.Role
	for _, look := range looks {
		roles = append(roles, look.role)
	}
	endingAt := func(across, up float64) ending {
		_, end := p.endFrom(ctx, x.At(across), y.At(up))
		return end
	}
	for grid := range landscape.Chart(ctx, 8, endingAt) {
		latest = endingsMap{}
		shares := make([]float64, len(grid.Nodes)*len(roles))
		for node, end := range grid.Nodes {
			shares[node*len(roles)+int(end.verdict)] = end.strength()
			if !slices.Contains(latest.endings, end) {
				latest.endings = append(latest.endings, end)
			}
		}
		tints := figure.ClassMap{
			Grid: figure.Grid{Columns: grid.Side, Rows: grid.Side, Values: shares}, Roles: roles, Alpha: 1,
		}
		latest.backdrop = &figure.Backdrop{Layers: []figure.Layer{tints, contours}}
		publish(latest)
	}
	return latest
}

// relief returns log L over the two drawn parameters, with any others held at rest.
func (e *example) relief(rest [3]float64) *figure.Backdrop {
	x, y := e.axes()
	grid := figure.SampleGrid(x, y, 113, func(x, y float64) float64 {
		return e.surface.LogLikelihood(landscape.Point{X: x, Y: y, Rest: rest})
	})
	return &figure.Backdrop{Layers: figure.Relief(grid, slices.Max(grid.Values), e.depth)}
}

// landmark is a place at which EM can end.
type landmark struct {
	x, y    float64
	verdict landscape.Verdict
}

// landmarks returns the stationary points that careful runs reach from a grid of starts.
func (e *example) landmarks(ctx context.Context, _ func([]landmark)) (found []landmark, err error) {
	const side = 9
	x, y := e.axes()
	for node := range side * side {
		across, up := (float64(node%side)+0.5)/side, (float64(node/side)+0.5)/side
		at, end := problem{example: e}.endFrom(ctx, x.At(across), y.At(up))
		known := slices.ContainsFunc(found, func(m landmark) bool { return math.Hypot(m.x-at.X, m.y-at.Y) < 0.01 })
		if !known && end.verdict != landscape.NotStationary && end.verdict != landscape.Collapse {
			found = append(found, landmark{at.X, at.Y, end.verdict})
		}
	}
	return found, ctx.Err()
}
