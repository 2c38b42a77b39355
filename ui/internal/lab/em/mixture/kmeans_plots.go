package mixture

import (
	"context"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/sizes"
)

// cells draws the points in the colour of their mean, over the region that is nearest to each.
func (v *hardView) cells() figure.Figure {
	f, points := mainPlot(v.Run, v.drawn)
	f.Title = v.Say("em.kmeans.cells")
	addStartHandles(v.Run, &f)
	for k := range v.clusters {
		count := i18n.Undefined
		if v.counts != nil {
			count = i18n.Count(v.counts[k])
		}
		f.AddKeyIf(v.Shows(componentsLayer), componentKey("n", k, count))
	}
	if v.err != nil {
		f.AddIf(v.Shows(pointsLayer), points)
		return f
	}
	// With more columns, a place on the plot does not decide which mean is nearest.
	if v.moment.To > 0 && plotsEveryColumn(v.State) && v.Shows(componentsLayer) {
		v.drawRegions(&f)
	}
	points.Shares = figure.Mix(v.shares(v.moment.From), v.shares(v.moment.To), v.moment.Share)
	f.AddIf(v.Shows(pointsLayer), points)
	if v.found != nil && showBest.Get(v.State) && v.Shows(bestLayer) {
		v.markBest(&f)
	}

	past := v.run.Params[:v.moment.From/2+1]
	for k, to := range v.now().Means {
		mean := figure.Mix(past[len(past)-1].Means[k], to, v.moment.Share)
		if !hasPlane(v.State) {
			f.AddIf(v.Shows(componentsLayer), figure.VerticalRule{X: mean[0], Style: figure.Class(k).Solid()})
			continue
		}
		var path [][]float64
		for _, step := range past {
			path = append(path, step.Means[k])
		}
		addMean(v.Run, &f, path, mean)
	}
	return f
}

// shares returns the responsibilities of each drawn point in turn, which are 1 or 0.
func (v *hardView) shares(move int) []float64 {
	shares := make([]float64, v.drawn.Rows()*v.clusters)
	if move == 0 {
		return shares
	}
	for i, k := range v.labels(v.drawn, move) {
		shares[i*v.clusters+k] = 1
	}
	return shares
}

func (v *hardView) markBest(f *figure.Figure) {
	across, up := plotted(v.State)
	best, _ := v.found.Last()
	for _, mean := range best.Means {
		if hasPlane(v.State) {
			ring := figure.Dot(mean[across], mean[up], figure.Fit, figure.Circle)
			ring.Radius, ring.Hollow = 9, true
			f.Add(ring)
		} else {
			f.Add(figure.VerticalRule{X: mean[across], Style: bestStyle})
		}
	}
	f.Legend = append(f.Legend, figure.LineKey(v.Say("lab.best"), figure.Fit.Solid()))
}

// drawRegions tints the part of the plot that the last E-step gave to each mean.
func (v *hardView) drawRegions(f *figure.Figure) {
	var centres []r2.Vec
	for _, mean := range v.run.Params[moves.LastEStep(v.moment.To)].Means {
		centre := r2.Vec{X: mean[0]}
		if hasPlane(v.State) {
			centre.Y = mean[1]
		}
		centres = append(centres, centre)
	}
	for k, own := range centres {
		corners := []r2.Vec{
			{X: f.X.Min, Y: f.Y.Min}, {X: f.X.Max, Y: f.Y.Min}, {X: f.X.Max, Y: f.Y.Max}, {X: f.X.Min, Y: f.Y.Max},
		}
		for _, other := range centres {
			corners = nearerPart(corners, own, other)
		}
		region := figure.Polygon{Style: figure.Class(k).Tint(0.1)}
		for _, corner := range corners {
			region.X, region.Y = append(region.X, corner.X), append(region.Y, corner.Y)
		}
		f.AddIf(len(corners) > 2, region)
	}
}

// nearerPart returns the part of a convex polygon that is at least as near to own as to other.
func nearerPart(corners []r2.Vec, own, other r2.Vec) (kept []r2.Vec) {
	middle, towards := r2.Scale(0.5, r2.Add(own, other)), r2.Sub(own, other)
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		before, after := r2.Dot(r2.Sub(from, middle), towards), r2.Dot(r2.Sub(to, middle), towards)
		if before >= 0 {
			kept = append(kept, from)
		}
		if (before < 0) != (after < 0) {
			kept = append(kept, r2.Add(from, r2.Scale(before/(before-after), r2.Sub(to, from))))
		}
	}
	return kept
}

// progress draws the sum of squares along the learner's run, over the least that any start has reached.
func (v *hardView) progress() figure.Figure {
	f := figure.Figure{
		Cell: progressCell(v.State), Title: v.Say("em.kmeans.descent"),
		X: moves.Axis(v.Run, v.run.Steps()), Y: figure.Axis{Max: 1},
	}
	if v.err != nil {
		f.Message = v.Say("em.mixture.no_run")
		return f
	}
	if start := v.run.Params[0].SumOfSquares; start > 0 {
		f.Y.Max = figure.RoundUp(1.05 * start)
	}
	f.AddIf(v.Shows(bestLayer), figure.HorizontalRule{Y: v.least(), Style: figure.Fit.Thin()})
	player.Draw(v.Run, &f, v.squaresAlong(), v.moment)
	return f
}

// elbow draws the least sum of squares found for each number of clusters. It always falls, so none is marked as best.
func (v *hardView) elbow() figure.Figure {
	key := hardProblem{data: v.data, restarts: v.restarts}
	comparison := sizes.Compare(v.Run, key, mostComponents, key.leastSquares)
	if least := v.least(); !math.IsNaN(least) {
		comparison.Set(v.clusters, least)
	}
	return comparison.Draw(v.Run, sizes.Chart{
		Cell: comparisonCell, Title: v.Say("em.kmeans.elbow"), Sizes: v.Say("em.mixture.components"),
		Chosen: v.clusters, ShowsScores: v.Shows(elbowLayer),
	})
}

func (p hardProblem) leastSquares(ctx context.Context, clusters int) float64 {
	run, err := mixture.FitKMeans(ctx, p.data.Numbers(), clusters, mixture.Options{Restarts: p.restarts})
	if err != nil || !run.Stop.Ordinary() {
		return math.NaN()
	}
	return finalSquares(run)
}
