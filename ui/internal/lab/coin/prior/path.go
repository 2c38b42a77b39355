package prior

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/drawing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
)

// mostOutcomes is the most tosses that get a mark each.
const mostOutcomes = 40

// path follows the estimates from toss to toss.
func (v *view) path() figure.Figure {
	last := len(v.order) - 1
	f := figure.Figure{
		Cell: figure.Column(0.58, 1), Title: v.Say("coin.prior.path"), Hint: v.Say("coin.prior.path_hint"),
		X:   figure.Axis{Label: v.Say("coin.tosses"), Max: float64(max(last, 1)), Whole: true},
		Y:   figure.Axis{Label: v.Say("coin.p"), Min: -0.07, Max: 1.07},
		Tap: "toss", Paint: "toss", Legend: v.pathLegend(),
	}
	if last == 0 {
		f.Message = v.Say("coin.no_tosses")
	}
	if v.Shows(outcomesLayer) && v.Shows(meanLayer) {
		f.Hover = v.describeToss
	}
	if v.Shows(intervalLayer) {
		f.Add(v.band())
	}
	v.drawBias(&f, figure.HorizontalRule{Y: tosses.Bias(v.State), Style: figure.Truth.Thin()})
	if v.Shows(estimateLayer) {
		v.drawTrail(&f, figure.Fit, modeOrNaN(v.updating(uniform)), estimateOrNaN)
	}
	if v.Shows(meanLayer) {
		mean := func(c coin.Count) float64 { return v.prior.Update(c).Mean() }
		v.drawTrail(&f, figure.Second, v.updating(v.prior).Mean(), mean)
	}
	if v.Shows(outcomesLayer) && last <= mostOutcomes {
		f.Add(v.outcomes())
	}
	return f
}

func (v *view) pathLegend() (keys []figure.Key) {
	if v.Shows(estimateLayer) {
		keys = append(keys, figure.LineKey(v.Say("coin.prior.estimate_mark"), figure.Fit.Solid()))
	}
	if v.Shows(meanLayer) {
		keys = append(keys, figure.LineKey(v.Say("coin.prior.mean_mark"), figure.Second.Solid()))
	}
	if v.Shows(intervalLayer) {
		keys = append(keys, figure.FillKey(v.SayAtLevel("coin.likelihood.interval_key"), figure.Second.Tint(0.25)))
	}
	return keys
}

func (v *view) describeToss(x, _ float64) string {
	c := v.order[min(max(int(math.Round(x)), 0), len(v.order)-1)]
	soFar := v.Say("coin.prior.so_far", "k", c.Heads, "n", c.Tosses, "mean", v.prior.Update(c).Mean())
	return v.caption(c.Tosses) + "\n" + soFar
}

// now returns the player's position, which lies between two tosses while it moves.
func (v *view) now() float64 {
	return figure.Between(float64(v.moment.From), float64(v.moment.To), v.moment.Share)
}

// drawTrail draws a value at each toss so far, and a dot where it is now.
func (v *view) drawTrail(f *figure.Figure, role figure.Role, current float64, value func(coin.Count) float64) {
	xs := drawing.WholeNumbers(v.moment.From, 200)
	ys := figure.Apply(xs, func(toss float64) float64 { return value(v.order[int(toss)]) })
	f.Add(figure.Line{X: append(xs, v.now()), Y: append(ys, current), Style: role.Solid()})
	f.Add(figure.Dot(v.now(), current, role, figure.Circle))
}

// band is the credible interval at each toss so far. It narrows fastest at first, so
// its corners are spaced as squares.
func (v *view) band() figure.Area {
	band := figure.Area{Style: intervalStyle}
	extend := func(toss float64, b coin.Beta) {
		interval, _ := b.Interval(v.Level())
		band.X = append(band.X, toss)
		band.Y = append(band.Y, interval.High)
		band.Low = append(band.Low, interval.Low)
	}
	roots := figure.Span(0, math.Sqrt(float64(len(v.order)-1)), 50)
	corners := figure.Apply(roots, func(root float64) float64 { return math.Round(root * root) })
	corners = append(corners, float64(v.moment.From))
	slices.Sort(corners)
	for _, toss := range slices.Compact(corners) {
		if int(toss) <= v.moment.From {
			extend(toss, v.prior.Update(v.order[int(toss)]))
		}
	}
	extend(v.now(), v.updating(v.prior))
	return band
}

// outcomes marks each head along the top and each tail along the bottom.
func (v *view) outcomes() figure.Points {
	marks := figure.Points{Radius: 3}
	for toss := 1; toss <= v.moment.To; toss++ {
		y := -0.04
		if v.isHead(toss) {
			y = 1.04
		}
		marks.X = append(marks.X, float64(toss))
		marks.Y = append(marks.Y, y)
	}
	return marks
}
