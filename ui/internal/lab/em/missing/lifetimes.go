package missing

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/missing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// life is a row of lifetimes. Its time is less than the row's value if the study was cut short.
type life struct {
	row
	time     float64
	censored bool
}

// lifetimesChart is lifetimes in rising order.
type lifetimesChart struct {
	column int
	lives  []life
}

func lifetimesProblem(key rowsKey, rows []row, share float64) (*problem, error) {
	lives, err := readLives(key, rows)
	if err != nil {
		return nil, err
	}
	cutShort(lives, share)
	times, censored, incomplete := make([]float64, len(lives)), make([]bool, len(lives)), 0.0
	for i, l := range lives {
		times[i], censored[i] = l.time, l.censored
		if l.censored {
			incomplete++
		}
	}
	model, err := missing.NewLifetimes(times, censored)
	const mostDrawn = 40
	return &problem{
		model:      model,
		quantities: []quantity{{"mean", "em.missing.name.mean", element(0)}},
		parameters: []string{"em.missing.name.mean"},
		expected:   quantity{label: "em.missing.lifetimes.expected", of: element(0)},
		words: words{
			"em.missing.lifetimes.after_e", "em.missing.lifetimes.after_m",
			"em.missing.lifetimes.dropped", "em.missing.lifetimes.filled", "em.missing.lifetimes.shortcuts",
		},
		observations: float64(len(lives)),
		incomplete:   incomplete,
		start:        func(s lab.State) []float64 { return []float64{startMean.Get(s)} },
		draw:         lifetimesChart{key.values, spreadOver(lives, mostDrawn)}.draw,
		eachRow: func(theta []float64, visit func(int, float64)) {
			for _, l := range lives {
				visit(l.index, l.expected(theta[0]))
			}
		},
	}, err
}

func readLives(key rowsKey, rows []row) ([]life, error) {
	lives := make([]life, len(rows))
	for i, r := range rows {
		switch {
		case r.value < 0:
			return nil, key.badCell("em.missing.bad_time", r, key.values)
		case !math.IsNaN(r.companion) && r.companion != 0 && r.companion != 1:
			return nil, key.badCell("em.missing.bad_flag", r, key.companion)
		}
		lives[i] = life{r, r.value, r.companion == 0}
	}
	return lives, nil
}

// cutShort ends the study so early that a share of the lives that ended are censored instead.
func cutShort(lives []life, share float64) {
	var ends []float64
	for _, l := range lives {
		if !l.censored {
			ends = append(ends, l.time)
		}
	}
	seen := kept(len(ends), share, 1)
	if seen == len(ends) {
		return
	}
	for i, l := range lives {
		if l.time > ends[seen-1] {
			lives[i].time, lives[i].censored = ends[seen-1], true
		}
	}
}

func (l life) expected(mean float64) float64 {
	if l.censored {
		return l.time + mean
	}
	return l.time
}

// reach returns where the longest bar ends at the maximum. It leaves out what is hidden, so that the axis holds still.
func (c lifetimesChart) reach(v *view) (reach float64) {
	mean := v.fit.Theta[0]
	if v.unhidden != nil {
		mean = v.unhidden[0]
	}
	for _, l := range c.lives {
		reach = max(reach, l.value)
		if l.companion == 0 && v.Shows(expectedLayer) {
			reach = max(reach, l.value+mean)
		}
	}
	return 1.02 * reach
}

func (c lifetimesChart) draw(v *view) figure.Figure {
	f := figure.Figure{
		X: figure.Axis{Label: v.columnName(c.column)},
		Y: figure.Axis{Min: -float64(len(c.lives)), Max: 1, Bare: true},
	}
	f.X.Max = figure.RoundUp(c.reach(v))
	f.Hint = v.drawnHint(len(c.lives))
	width := min(70/float64(len(c.lives)), 4)
	seen := figure.Segments{Style: figure.Style{Role: figure.Data, Width: width, Alpha: 0.6}}
	added := figure.Segments{Style: figure.Style{Role: figure.Guess, Width: width}.Fade(v.filled())}
	ends, unseen := figure.Points{Radius: 3}, hiddenPoints()
	var ended []life
	for i, l := range c.lives {
		y := -float64(i)
		addSegment(&seen, 0, y, l.time, y)
		if l.censored {
			addSegment(&added, l.time, y, l.expected(v.filling()[0]), y)
		} else {
			ends.X, ends.Y, ended = append(ends.X, l.time), append(ends.Y, y), append(ended, l)
		}
		if l.censored && l.companion != 0 {
			unseen.X, unseen.Y = append(unseen.X, l.value), append(unseen.Y, y)
		}
	}
	ends.Row = func(i int) int { return ended[i].index }
	ends.Hover = func(i int) string { return f.X.Label + ": " + i18n.Short(ended[i].time) }
	f.AddIf(v.Shows(seenLayer), seen, ends)
	f.AddIf(v.Shows(expectedLayer) && v.filled() > 0, added)
	v.addHidden(&f, unseen)
	f.AddIf(v.Shows(modelLayer), figure.VerticalRule{X: v.drawnTheta()[0], Style: figure.Guess.Dashes()})
	return f
}

func addSegment(s *figure.Segments, x0, y0, x1, y1 float64) {
	s.X0, s.Y0 = append(s.X0, x0), append(s.Y0, y0)
	s.X1, s.Y1 = append(s.X1, x1), append(s.Y1, y1)
}
