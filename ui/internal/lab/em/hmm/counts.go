package hmm

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// leastRate is the lowest start of a Poisson mean, since 0 would stay 0 for ever.
const leastRate = 0.001

func observesCounts(s lab.State) bool { return observesNumbers(s) && isPoisson.Get(s) }

// checkCounts names the first row whose value is not a count.
func checkCounts(data *lab.Data) error {
	column := data.Columns[0]
	row := slices.IndexFunc(column.Values, func(value float64) bool { return !hmm.IsCount(value) })
	if row < 0 {
		return nil
	}
	return explain.NotACount(column.Values[row], column.Name, data.WithTable().Table.Cells.Line(data.TableRow(row)))
}

// meansOf returns the mean of each state, whether it is normal or Poisson.
func meansOf(m hmm.Model) []float64 { return slices.Concat(m.Means, m.Rates) }

// countHistogram returns the share of each count, in bars that each cover the same number of whole values.
func countHistogram(counts []float64) figure.Bars {
	const mostBars = 30
	low, high := slices.Min(counts), slices.Max(counts)
	width := math.Ceil((high - low + 1) / mostBars)
	bars := math.Ceil((high - low + 1) / width)
	return figure.Histogram(counts, figure.Axis{Min: low - 0.5, Max: low - 0.5 + bars*width}, int(bars), histogramStyle)
}

// drawPoissons draws each state's probabilities, joined by a line.
func (v *view) drawPoissons(f *figure.Figure) {
	const mostNodes = 60
	for k, rate := range v.moving.Rates {
		reach := 4*math.Sqrt(rate) + 2
		low := max(math.Floor(rate-reach), 0)
		stride := math.Ceil((rate + reach - low) / mostNodes)
		nodes := int((rate+reach-low)/stride) + 1
		xs := figure.Span(low, low+stride*float64(nodes-1), nodes)
		ys := figure.Apply(xs, func(x float64) float64 {
			return math.Exp(dist.Poisson.LogDensity(math.Round(x), dist.Args{rate}))
		})
		f.Add(figure.Line{X: xs, Y: ys, Style: figure.Class(k).Thin()})
		f.AddIf(stride == 1, figure.Points{X: xs, Y: ys, Style: figure.Class(k).Solid(), Radius: 2.2})
	}
	f.Hover = func(_, _ float64) (text string) {
		for k, rate := range v.model.Rates {
			text += v.stateName(k) + ": λ = " + i18n.Number(rate) + "\n"
		}
		return text
	}
}
