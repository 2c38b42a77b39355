package fit

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

type surfaceKey struct {
	fit        *mle.Fit
	x, y       string
	withRegion bool
	level      float64
}

// surface is log L over two parameters, with any others at their best.
func (v *view) surface() figure.Figure {
	names := slices.DeleteFunc(v.estimated(), func(name string) bool { return v.quantityIndex(name) >= len(v.guess) })
	if len(names) < 2 || v.best.fit.Status == mle.Unbounded {
		return v.empty("own.detail.surface", v.Say("own.no_surface"))
	}
	fit, chosen := v.best.fit, v.choosePair(names)
	axis := func(name string) figure.Axis {
		low, high := span(fit, name)
		return figure.Axis{Label: name, Min: low, Max: high}
	}
	x, y := axis(chosen[0]), axis(chosen[1])
	size := 81
	if len(names) > 2 {
		size = 31 // each node is a fit
	}
	if v.Data.Large() || v.Restarts() > 0 {
		size = 17
	}
	key := surfaceKey{fit, x.Label, y.Label, v.Shows(intervalLayer), v.Level()}
	relief := lab.Compute(v.Run, lab.Job[*figure.Backdrop]{
		Name: "surface", Key: key, Slow: true,
		Do: func(ctx context.Context, _ func(*figure.Backdrop)) (*figure.Backdrop, error) {
			return key.draw(ctx, figure.Span(x.Min, x.Max, size), figure.Span(y.Min, y.Max, size))
		},
	})
	f := figure.Figure{Title: v.Say("own.surface_title"), X: x, Y: y}
	if len(names) > 2 {
		f.Title = v.Say("own.profile_surface_title")
	}
	if v.Shows(likelihoodLayer) {
		f.Backdrop = relief.Value
		if key.withRegion {
			f.Legend = []figure.Key{figure.LineKey(v.SayAtLevel("own.region"), regionStyle)}
		}
	}
	if !relief.Done {
		f.Message = v.Say("lab.working")
	}
	i, j := v.quantityIndex(x.Label), v.quantityIndex(y.Label)
	if v.Shows(bestLayer) && fit.Status.Ordinary() {
		f.Add(figure.Dot(fit.Theta[i], fit.Theta[j], figure.Fit, figure.Circle))
	}
	if v.Shows(guessLayer) {
		f.Hint, f.Tap, f.Paint = v.Say("own.surface_hint"), dragGuess, dragGuess
		f.Handles = []figure.Handle{{
			Gesture: dragGuess, X: x.Clamp(v.guess[i]), Y: y.Clamp(v.guess[j]), Role: figure.Guess,
			Name: "log L = " + i18n.LogLikelihood(v.guessLogL),
		}}
		v.scene.OfferGesture(dragGuess, func(s lab.State, p lab.Pointer) lab.State {
			return withGuesses(s, map[string]float64{x.Label: p.X, y.Label: p.Y})
		})
	}
	return f
}

var regionStyle = figure.Style{Role: figure.Fit, Width: 1.75}

func (key surfaceKey) draw(ctx context.Context, xs, ys []float64) (*figure.Backdrop, error) {
	rows, err := key.fit.Surface(ctx, key.x, key.y, xs, ys)
	if err != nil {
		return nil, err
	}
	const depth = 30
	grid := figure.Grid{Columns: len(xs), Rows: len(ys), Values: slices.Concat(rows...)}
	layers := figure.Relief(grid, key.fit.LogLikelihood, depth)
	if key.withRegion {
		edge := -math.Sqrt(cutoff(key.level, 2) / depth) // on the scale that the grid now has
		layers = append(layers, figure.Contours{Grid: grid, Levels: []float64{edge}, Style: regionStyle})
	}
	return &figure.Backdrop{Layers: layers}, nil
}

// choosePair offers the parameters for the two axes, and returns two different ones.
func (v *view) choosePair(names []string) (chosen [2]string) {
	wanted := slices.DeleteFunc(pair.Get(v.State), func(name string) bool { return !slices.Contains(names, name) })
	wanted = append(wanted, names...)
	chosen[0] = wanted[0]
	chosen[1] = wanted[slices.IndexFunc(wanted, func(name string) bool { return name != chosen[0] })]
	if len(names) == 2 {
		return chosen
	}
	for axis, label := range []string{"own.across", "own.up"} {
		pick := func(s lab.State, index int) lab.State {
			next := chosen
			if next[1-axis] == names[index] {
				next[1-axis] = next[axis]
			}
			next[axis] = names[index]
			return pair.Set(s, next[:]...)
		}
		v.scene.Place(plotLists, &lab.List{
			Name: [...]string{"across", "up"}[axis], Label: label,
			Options: names, Index: slices.Index(names, chosen[axis]), Pick: pick,
		})
	}
	return chosen
}
