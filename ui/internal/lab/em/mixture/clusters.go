package mixture

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

var bestStyle = figure.Style{Role: figure.Fit, Width: 5, Alpha: 0.3}

// clusters draws the points, coloured by responsibility, under the components.
func (v *view) clusters() figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, side.Left), Title: v.Say("em.mixture.clusters"), Hint: v.Say("em.mixture.hint"),
		X: v.data.Axis(v.Lang, 0), Tap: "add", Paint: lab.Paint, Erase: lab.Erase,
	}
	points := figure.Points{X: v.drawn.Columns[0].Values, Drag: lab.Move, Row: v.data.DrawnRow}
	var model mixture.Model
	if v.err == nil {
		model = between(v.run.Params[v.moment.From/2], v.model(), v.moment.Share)
		v.colour(&points)
	}
	if twoColumns(v.State) {
		points.Y = v.drawn.Columns[1].Values
		v.drawEllipses(&f, points, model)
	} else {
		v.drawDensities(&f, points, model)
	}
	if v.Shows(startLayer) {
		v.addStartHandles(&f)
	}
	for k := range v.components {
		weight := i18n.Undefined
		if v.err == nil {
			weight = i18n.Fixed(v.model().Weights[k], 2)
		}
		name := "π" + i18n.Subscript(k+1) + " " + weight
		f.AddKeyIf(v.Shows(componentsLayer), figure.MarkerKey(name, figure.Class(k), figure.Shape(k)))
	}
	f.AddKeyIf(v.showsBest(), figure.LineKey(v.Say("lab.best"), bestStyle))
	f.AddKeyIf(v.showsTruth(), figure.LineKey(v.Say("lab.truth"), figure.Truth.Thin()))
	return f
}

func (v *view) showsBest() bool { return showBest.Get(v.State) && v.Shows(bestLayer) }

func (v *view) showsTruth() bool {
	return isSimulated(v.State) && twoColumns(v.State) && v.Shows(truthLayer)
}

func (v *view) addStartHandles(f *figure.Figure) {
	for k, mean := range means(v.State) {
		handle := figure.Handle{
			Gesture: "mean", Index: k, X: mean[0],
			Role: figure.Guess, Moves: figure.AlongX, Name: v.Say("em.mixture.start_of", "k", k+1),
		}
		if twoColumns(v.State) {
			handle.Y, handle.Moves = mean[1], figure.Freely
		}
		f.Handles = append(f.Handles, handle)
	}
}

// between returns the model a share of the way from one to the next, to animate an M-step.
func between(from, to mixture.Model, share float64) mixture.Model {
	model := mixture.Model{Weights: figure.Mix(from.Weights, to.Weights, share)}
	for k := range to.Weights {
		model.Means = append(model.Means, figure.Mix(from.Means[k], to.Means[k], share))
		var matrix [][]float64
		for i := range to.Covariances[k] {
			matrix = append(matrix, figure.Mix(from.Covariances[k][i], to.Covariances[k][i], share))
		}
		model.Covariances = append(model.Covariances, matrix)
	}
	return model
}

// responsibilities returns those of the last E-step up to a move, for each drawn point
// in turn. Before the first E-step they are all 0.
func (v *view) responsibilities(move int) []float64 {
	shares := make([]float64, v.drawn.Rows()*v.components)
	if move == 0 {
		return shares
	}
	model := v.run.Params[moves.LastEStep(move)]
	byComponent, _, _ := mixture.EStep(v.drawn.Numbers(), model) // EM keeps its models valid
	for k, column := range byComponent {
		for i, share := range column {
			shares[i*v.components+k] = share
		}
	}
	return shares
}

func (v *view) colour(points *figure.Points) {
	latest := v.shares
	points.Shares = latest
	if v.moment.From != v.moment.To {
		points.Shares = figure.Mix(v.responsibilities(v.moment.From), latest, v.moment.Share)
	}
	points.Hover = func(i int) string {
		if v.moment.To == 0 {
			return v.Say("em.mixture.unassigned")
		}
		var text string
		for k, share := range latest[i*v.components:][:v.components] {
			text += v.Say("em.mixture.responsibility", "k", k+1) + ": " + i18n.Fixed(share, 3) + "\n"
		}
		return text
	}
}

// ellipse returns a component's outline at two standard deviations.
func ellipse(m mixture.Model, k int, style figure.Style) figure.Line {
	c := m.Covariances[k]
	return figure.Ellipse(m.Means[k][0], m.Means[k][1], c[0][0], c[0][1], c[1][1], 2, style)
}

func (v *view) drawEllipses(f *figure.Figure, points figure.Points, model mixture.Model) {
	f.Y = v.data.Axis(v.Lang, 1)
	for k := range model.Weights {
		f.AddIf(v.Shows(componentsLayer), ellipse(model, k, figure.Style{}).Filled(figure.Class(k).Tint(0.08)))
	}
	if best, _, ok := v.best(); ok && v.showsBest() {
		for k := range best.Weights {
			f.Add(ellipse(best, k, bestStyle))
		}
	}
	if v.showsTruth() {
		for k := range trueClusters.Weights {
			f.Add(ellipse(trueClusters, k, figure.Truth.Thin()))
		}
	}
	f.AddIf(v.Shows(pointsLayer), points)
	for k, mean := range model.Means {
		if showTrails.Get(v.State) && v.Shows(trailsLayer) {
			f.Add(v.trail(k, mean))
		}
		f.AddIf(v.Shows(componentsLayer),
			ellipse(model, k, figure.Class(k).Solid()), figure.Dot(mean[0], mean[1], figure.Ink, figure.Cross))
	}
}

// trail returns the path of a component's mean, up to where it is drawn now.
func (v *view) trail(k int, now []float64) figure.Line {
	trail := figure.Line{Style: figure.Style{Role: figure.Guess, Width: 1.8}}
	for _, past := range v.run.Params[:v.moment.From/2+1] {
		trail.X, trail.Y = append(trail.X, past.Means[k][0]), append(trail.Y, past.Means[k][1])
	}
	trail.X, trail.Y = append(trail.X, now[0]), append(trail.Y, now[1])
	return trail
}

func (v *view) drawDensities(f *figure.Figure, points figure.Points, model mixture.Model) {
	histogram := lab.Memo(v.Run, "histogram", v.data, func() figure.Bars {
		bins := min(max(int(3*math.Sqrt(float64(v.data.Rows()))), 12), 40)
		return figure.Histogram(v.data.Columns[0].Values, f.X, bins, figure.Data.Tint(0.18))
	})
	top := figure.RoundUp(max(1.15*slices.Max(histogram.Y), 2/(f.X.Max-f.X.Min)))
	f.Y = figure.Axis{Label: v.Say("lab.density"), Min: -0.17 * top, Max: top}
	f.Hover = func(x, _ float64) string { return f.X.Reading(x) }
	f.AddIf(v.Shows(histogramLayer), histogram)
	xs := figure.Span(f.X.Min, f.X.Max, 241)
	if best, _, ok := v.best(); ok && v.showsBest() {
		_, total := densities(best, xs)
		f.Add(figure.Line{X: xs, Y: total, Style: bestStyle})
	}
	if v.err == nil && v.Shows(componentsLayer) {
		each, total := densities(model, xs)
		for k, ys := range each {
			f.Add(
				figure.Area{X: xs, Y: ys, Style: figure.Class(k).Tint(0.16)},
				figure.Line{X: xs, Y: ys, Style: figure.Class(k).Solid()},
			)
		}
		f.Add(figure.Line{X: xs, Y: total, Style: figure.Style{Role: figure.Ink, Width: 1.2}})
	}
	// The points lie in a strip under the curves, scattered by the golden ratio so that ties show.
	for i := range points.X {
		_, scatter := math.Modf(float64(i) * math.Phi)
		points.Y = append(points.Y, -top*(0.05+0.1*scatter))
	}
	f.AddIf(v.Shows(pointsLayer), points)
}

// densities returns each component's weighted density at xs, and their sum.
func densities(model mixture.Model, xs []float64) (each [][]float64, total []float64) {
	density, _ := model.Density() // EM keeps its models valid, and so does mixing two of them
	total = make([]float64, len(xs))
	for range model.Weights {
		each = append(each, make([]float64, len(xs)))
	}
	for i, x := range xs {
		for k, logJoint := range density.LogJoint(x) {
			each[k][i] = math.Exp(logJoint)
			total[i] += each[k][i]
		}
	}
	return each, total
}
