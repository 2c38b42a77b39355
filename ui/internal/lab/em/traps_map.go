package em

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// trapsProblem is everything but the start that the end of a run depends on.
type trapsProblem struct {
	*trapsCase
	tolerance float64
}

func (p trapsProblem) climb(ctx context.Context, x, y float64) (stats.Trace[landscape.Point], error) {
	return p.surface().Run(ctx, p.surface().At(x, y), landscape.Options{Tolerance: p.tolerance})
}

// trapsEnd is what a run comes to.
type trapsEnd struct {
	verdict landscape.Verdict
	// pale marks a maximum or a collapse with the two components' roles exchanged, and a
	// stop so near the true end that little was lost.
	pale bool
}

// trapsLooks holds the colour, the marker and the name of each verdict.
var trapsLooks = [...]struct {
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

// end runs EM from a start, and diagnoses where it stops.
func (p trapsProblem) end(ctx context.Context, x, y float64) (at landscape.Point, end trapsEnd) {
	const nearlyThere = 0.1 // of log L
	run, err := p.climb(ctx, x, y)
	if err != nil { // cancelled
		return at, end
	}
	at, logL := run.Last()
	switch end.verdict = p.surface().Diagnose(at).Verdict; end.verdict {
	case landscape.GlobalMaximum:
		end.pale = at.X < at.Y
	case landscape.Collapse:
		end.pale = at.Rest[1] < at.Y
	case landscape.NotStationary:
		if rest, err := p.surface().Run(ctx, at, landscape.Options{}); err == nil && rest.Stop == stats.Converged {
			end.pale = rest.LogLikelihood[rest.Steps()]-logL < nearlyThere
		}
	default:
	}
	return at, end
}

// strength is how strongly the map tints an end. The starts that lead to a saddle are
// only a line, which needs all there is.
func (end trapsEnd) strength() float64 {
	switch {
	case end.verdict == landscape.Saddle:
		return 1
	case end.pale:
		return 0.13
	case end.verdict == landscape.NotStationary:
		return 0.5
	}
	return 0.28
}

// trapsMap is the map of ends as far as it has been drawn.
type trapsMap struct {
	backdrop *figure.Backdrop
	ends     []trapsEnd
}

// chart draws ever finer maps under the given contours.
func (p trapsProblem) chart(ctx context.Context, contours figure.Layer, publish func(trapsMap)) (latest trapsMap) {
	x, y := p.axes()
	var roles []figure.Role
	for _, look := range trapsLooks {
		roles = append(roles, look.role)
	}
	for grid := range landscape.Chart(ctx, 8, func(across, up float64) trapsEnd {
		_, end := p.end(ctx, x.At(across), y.At(up))
		return end
	}) {
		latest = trapsMap{}
		shares := make([]float64, len(grid.Nodes)*len(roles))
		for node, end := range grid.Nodes {
			shares[node*len(roles)+int(end.verdict)] = end.strength()
			if !slices.Contains(latest.ends, end) {
				latest.ends = append(latest.ends, end)
			}
		}
		tints := figure.ClassMap{Grid: figure.Grid{Columns: grid.Side, Rows: grid.Side, Values: shares}, Roles: roles, Alpha: 1}
		latest.backdrop = &figure.Backdrop{Layers: []figure.Layer{tints, contours}}
		publish(latest)
	}
	return latest
}

// relief returns log L over the two drawn parameters, with any others held at rest.
func (c *trapsCase) relief(rest [3]float64) *figure.Backdrop {
	x, y := c.axes()
	grid := figure.SampleGrid(x, y, 113, func(x, y float64) float64 { return c.surface().LogLikelihood(landscape.Point{X: x, Y: y, Rest: rest}) })
	return &figure.Backdrop{Layers: figure.Relief(grid, slices.Max(grid.Values), c.depth)}
}

// trapsLandmark is a place at which EM can end.
type trapsLandmark struct {
	x, y    float64
	verdict landscape.Verdict
}

// landmarks returns the stationary points that careful runs reach from a grid of starts.
func (c *trapsCase) landmarks(ctx context.Context) (found []trapsLandmark) {
	const side = 9
	x, y := c.axes()
	for node := range side * side {
		at, end := trapsProblem{trapsCase: c}.end(ctx, x.At((float64(node%side)+0.5)/side), y.At((float64(node/side)+0.5)/side))
		mark := trapsLandmark{at.X, at.Y, end.verdict}
		known := slices.ContainsFunc(found, func(m trapsLandmark) bool { return math.Hypot(m.x-mark.x, m.y-mark.y) < 0.01 })
		if !known && end.verdict != landscape.NotStationary && end.verdict != landscape.Collapse {
			found = append(found, mark)
		}
	}
	return found
}
