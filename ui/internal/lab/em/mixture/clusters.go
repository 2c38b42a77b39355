package mixture

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

var bestStyle = figure.Style{Role: figure.Fit, Width: 5, Alpha: 0.3}

// clusters draws the points, coloured by responsibility, under the components.
func (v *view) clusters() figure.Figure {
	f, points := mainPlot(v.Run, v.drawn)
	f.Title = v.Say("em.mixture.clusters")
	var model mixture.Model
	if v.err == nil {
		model = between(v.run.Params[v.moment.From/2], v.model(), v.moment.Share)
		v.colour(&points)
	}
	if hasPlane(v.State) {
		v.drawEllipses(&f, points, model)
	} else {
		v.drawDensities(&f, points, model)
	}
	addStartHandles(v.Run, &f)
	for k := range v.components {
		weight := i18n.Undefined
		if v.err == nil {
			weight = i18n.Fixed(v.model().Weights[k], 2)
		}
		f.AddKeyIf(v.Shows(componentsLayer), componentKey("π", k, weight))
	}
	f.AddKeyIf(v.showsBest(), figure.LineKey(v.Say("lab.best"), bestStyle))
	f.AddKeyIf(v.showsTruth(), figure.LineKey(v.Say("lab.truth"), figure.Truth.Thin()))
	return f
}

func (v *view) showsBest() bool { return showBest.Get(v.State) && v.Shows(bestLayer) }

func (v *view) showsTruth() bool {
	return isSimulated(v.State) && len(v.data.Columns) == 2 && v.Shows(truthLayer)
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

// ellipse returns a component's outline in the plotted columns, at two standard deviations.
func (v *view) ellipse(m mixture.Model, k int, style figure.Style) figure.Line {
	x, y := plotted(v.State)
	c := m.Covariances[k]
	return figure.Ellipse(m.Means[k][x], m.Means[k][y], c[x][x], c[x][y], c[y][y], 2, style)
}

func (v *view) drawEllipses(f *figure.Figure, points figure.Points, model mixture.Model) {
	for k := range model.Weights {
		f.AddIf(v.Shows(componentsLayer), v.ellipse(model, k, figure.Style{}).Filled(figure.Class(k).Tint(0.08)))
	}
	if best, _, ok := v.best(); ok && v.showsBest() {
		for k := range best.Weights {
			f.Add(v.ellipse(best, k, bestStyle))
		}
	}
	if v.showsTruth() {
		for k := range trueClusters.Weights {
			f.Add(v.ellipse(trueClusters, k, figure.Truth.Thin()))
		}
	}
	f.AddIf(v.Shows(pointsLayer), points)
	for k, mean := range model.Means {
		var past [][]float64
		for _, step := range v.run.Params[:v.moment.From/2+1] {
			past = append(past, step.Means[k])
		}
		f.AddIf(v.Shows(componentsLayer), v.ellipse(model, k, figure.Class(k).Solid()))
		addMean(v.Run, f, past, mean)
	}
}

func (v *view) drawDensities(f *figure.Figure, points figure.Points, model mixture.Model) {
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
