package missing

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/missing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// pairsChart is the rows that are drawn of two columns.
type pairsChart struct {
	key   rowsKey
	model missing.Pairs
	// gaps are the rows without a value. Those among them that were hidden still hold theirs.
	seen, gaps []row
	x, y       figure.Axis
}

func pairsProblem(key rowsKey, rows []row, share float64) (*problem, error) {
	complete := 0
	for _, r := range rows {
		if !math.IsNaN(r.value) {
			complete++
		}
	}
	const fewest = 3
	mostSeen := kept(complete, share, fewest)
	x, y, unhidden := make([]float64, len(rows)), make([]float64, len(rows)), make([]float64, len(rows))
	chart := pairsChart{key: key}
	for i, r := range rows {
		x[i], y[i], unhidden[i] = r.companion, r.value, r.value
		if math.IsNaN(r.value) || len(chart.seen) == mostSeen {
			y[i], chart.gaps = math.NaN(), append(chart.gaps, r)
		} else {
			chart.seen = append(chart.seen, r)
		}
	}
	model, err := missing.NewPairs(x, y)
	incomplete := float64(len(chart.gaps))
	const mostGapsDrawn = 200
	chart.seen, chart.gaps = spreadOver(chart.seen, lab.MaxDrawn-mostGapsDrawn), spreadOver(chart.gaps, mostGapsDrawn)
	chart.model, chart.x, chart.y = model, figure.Around("", x), figure.Around("", unhidden)
	return &problem{
		model: model,
		quantities: []quantity{
			{"mean", "em.missing.name.mean", element(missing.MeanY)},
			{"variance", "em.missing.name.variance", model.VarianceY},
		},
		parameters: []string{
			"em.missing.name.mean", "em.missing.name.slope", "em.missing.name.noise",
			"em.missing.name.mean", "em.missing.name.variance",
		},
		expected: quantity{
			label: "em.missing.pairs.expected",
			of:    func(complete []float64) float64 { return complete[0] * float64(len(rows)) },
		},
		words: words{
			"em.missing.pairs.after_e", "em.missing.pairs.after_m",
			"em.missing.pairs.dropped", "em.missing.pairs.filled", "em.missing.pairs.shortcuts",
		},
		observations: float64(len(rows)),
		incomplete:   incomplete,
		start:        func(s lab.State) []float64 { return model.Start(startMean.Get(s)) },
		draw:         chart.draw,
		eachRow: func(theta []float64, visit func(int, float64)) {
			for i, r := range rows {
				if math.IsNaN(y[i]) {
					visit(r.index, model.Predict(theta, x[i]))
				} else {
					visit(r.index, y[i])
				}
			}
		},
	}, err
}

func (c pairsChart) draw(v *view) figure.Figure {
	f := figure.Figure{X: c.x, Y: c.y, Hint: v.drawnHint(len(c.seen) + len(c.gaps))}
	f.X.Label, f.Y.Label = v.columnName(c.key.companion), v.columnName(c.key.values)
	f.Y.Min -= 0.08 * (f.Y.Max - f.Y.Min) // room for the marks of the gaps
	seen := figure.Points{Style: figure.Data.Tint(0.6), Radius: 2.5, Row: func(i int) int { return c.seen[i].index }}
	for _, r := range c.seen {
		seen.X, seen.Y = append(seen.X, r.companion), append(seen.Y, r.value)
	}
	filling, unseen := v.filling(), hiddenPoints()
	noise := math.Sqrt(filling[missing.Noise])
	marks, spreads := figure.Segments{Style: figure.Data.Thin()}, figure.Segments{}
	expected := figure.Points{Shape: figure.Diamond, Radius: 3.5, Row: func(i int) int { return c.gaps[i].index }}
	for _, r := range c.gaps {
		x, y := r.companion, c.model.Predict(filling, r.companion)
		addSegment(&marks, x, f.Y.Min, x, f.Y.At(0.05))
		addSegment(&spreads, x, y-noise, x, y+noise)
		expected.X, expected.Y = append(expected.X, x), append(expected.Y, y)
		if !math.IsNaN(r.value) {
			unseen.X, unseen.Y = append(unseen.X, x), append(unseen.Y, r.value)
		}
	}
	spreads.Style, expected.Style = figure.Guess.Thin().Fade(0.4*v.filled()), figure.Guess.Tint(v.filled())
	theta := v.drawnTheta()
	line := figure.Segment(f.X.Min, c.model.Predict(theta, f.X.Min), f.X.Max, c.model.Predict(theta, f.X.Max),
		figure.Guess.Dashes())
	f.AddIf(v.Shows(seenLayer), marks, seen)
	v.addHidden(&f, unseen)
	f.AddIf(v.Shows(modelLayer), line)
	f.AddIf(v.Shows(expectedLayer) && v.filled() > 0, spreads, expected)
	return f
}
