package glm

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// diagnosis holds the rows' residuals, and the points of their Q–Q plot.
type diagnosis struct {
	residuals          []glm.Residual
	expected, observed []float64
}

func (v view) addResiduals(cell figure.Cell) {
	type key struct {
		fit  *glm.Model
		seed uint32
	}
	m, seed := v.current, v.Seed
	found := lab.Compute(v.Run, lab.Job[diagnosis]{
		Name: "residuals", Key: key{m.fit, seed}, Slow: v.Data.Large(),
		Do: func(context.Context, func(diagnosis)) (diagnosis, error) { return diagnose(m, uint64(seed)), nil },
	})
	d := found.Value
	reach := 3.0
	for _, residual := range d.observed {
		if !math.IsInf(residual, 0) {
			reach = max(reach, 1.08*math.Abs(residual))
		}
	}
	y := figure.Axis{Label: v.Say("regression.glm.quantile_residual"), Min: -reach, Max: reach}
	left := figure.Figure{Cell: figure.Column(0, 0.5).Rows(cell.Top, cell.Bottom), Y: y}
	right := figure.Figure{Cell: figure.Column(0.5, 1).Rows(cell.Top, cell.Bottom), Y: y}
	left.Title, right.Title = v.Say("regression.glm.residuals_title"), v.Say("regression.glm.qq_title")
	switch {
	case !found.Done:
		left.Message, right.Message = v.Say("lab.working"), v.Say("lab.working")
	case d.observed == nil:
		left.Message, right.Message = v.Say("regression.glm.no_residuals"), v.Say("regression.glm.no_residuals")
	default:
		v.drawResiduals(&left, &right, d)
	}
	v.scene.Add(residualsFigure, left)
	v.scene.Add(qqFigure, right)
}

func (v view) drawResiduals(left, right *figure.Figure, d diagnosis) {
	m, name := v.current, left.Y.Label
	place := func(row int) (x, y float64) {
		x = d.residuals[row].Fitted
		if m.spec.Family == glm.Binomial {
			x /= m.size(row)
		}
		return x, d.residuals[row].Quantile
	}
	describe := func(row int) string { return name + ": " + i18n.Fixed(d.residuals[row].Quantile, 2) }
	points := v.drawnPoints(place, describe)
	left.X = figure.Around(v.Say("regression.glm.fitted"), points.X)
	left.AddIf(v.Shows(guidesLayer), figure.HorizontalRule{Style: figure.Data.Dashes()})
	left.AddIf(v.Shows(residualsLayer), points)

	right.X = figure.Around(v.Say("regression.glm.normal_quantile"), d.expected, []float64{-2, 2})
	diagonal := figure.Segment(right.X.Min, right.X.Min, right.X.Max, right.X.Max, figure.Data.Dashes())
	right.AddIf(v.Shows(guidesLayer), diagonal)
	right.AddIf(v.Shows(residualsLayer), figure.Points{X: d.expected, Y: d.observed, Hollow: true, Radius: 2.5})
}

// diagnose sorts the quantile residuals against those of a standard normal sample. A row counts by its weight.
// Of very many points it keeps both tails, and only as much of the middle as can be told apart.
func diagnose(m model, seed uint64) diagnosis {
	const manyRows, leastGap = 1000, 0.02
	type weighted struct{ residual, weight float64 }
	d := diagnosis{residuals: m.fit.Residuals(seed)}
	var rows []weighted
	total := 0.0
	for row, residual := range d.residuals {
		if !math.IsNaN(residual.Quantile) {
			rows = append(rows, weighted{residual.Quantile, valueOrOne(m.design.Data.Weights, row)})
			total += valueOrOne(m.design.Data.Weights, row)
		}
	}
	slices.SortFunc(rows, func(a, b weighted) int { return cmp.Compare(a.residual, b.residual) })
	below, last := 0.0, math.Inf(-1)
	for _, row := range rows {
		expected := distuv.UnitNormal.Quantile(min((below+row.weight/2)/total, 1))
		below += row.weight
		if len(rows) <= manyRows || expected >= last+leastGap {
			d.expected, d.observed = append(d.expected, expected), append(d.observed, row.residual)
			last = expected
		}
	}
	return d
}
