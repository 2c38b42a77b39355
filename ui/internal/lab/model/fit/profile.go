package fit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// cutoff returns how far log L falls at the edge of a likelihood region in so many quantities.
func cutoff(level, quantities float64) float64 {
	return distuv.ChiSquared{K: quantities}.Quantile(level) / 2
}

// profileCurve is the best log L at each value of a quantity, and where it is reached.
type profileCurve struct {
	name         string
	values, logL []float64
	points       []mle.Point
}

type profileKey struct {
	fit  *mle.Fit
	name string
}

func (v *view) profile() figure.Figure {
	if v.chosen < 0 || v.best.fit.Status == mle.Unbounded {
		return v.empty("own.detail.profile", v.Say("own.no_profile"))
	}
	v.listQuantities()
	fit, estimate := v.best.fit, v.best.fit.Estimates[v.chosen]
	low, high := span(fit, estimate.Name)
	size := 61
	if v.Data.Large() {
		size = 21
	}
	curve := lab.Compute(v.Run, lab.Job[*profileCurve]{
		Name: "profile", Key: profileKey{fit, estimate.Name}, Slow: true,
		Do: func(ctx context.Context, _ func(*profileCurve)) (*profileCurve, error) {
			return traceProfile(ctx, fit, estimate, figure.Span(low, high, size))
		},
	})
	top, fall := fit.LogLikelihood, cutoff(v.Level(), 1)
	f := figure.Figure{
		Title: v.Say("own.profile_title", "name", estimate.Name),
		X:     figure.Axis{Label: estimate.Name, Min: low, Max: high},
		Y:     figure.Axis{Label: "log L", Min: top - 4.4*fall, Max: top + 0.4*fall},
	}
	switch {
	case !v.Shows(likelihoodLayer):
	case curve.Value != nil:
		f.Add(figure.Line{X: curve.Value.values, Y: curve.Value.logL, Style: figure.Fit.Solid()})
	case curve.Earlier != nil && curve.Earlier.name == estimate.Name:
		f.Add(figure.Line{X: curve.Earlier.values, Y: curve.Earlier.logL, Style: figure.Faint.Dashes()})
	default:
		f.Message = v.Say("lab.working")
	}
	if v.Shows(intervalLayer) && !math.IsNaN(estimate.Low) && !math.IsNaN(estimate.High) {
		y, bar := top-fall, figure.Style{Role: figure.Fit, Width: 5, Alpha: 0.4}
		f.Add(figure.HorizontalRule{Y: y, Style: figure.Faint.Dashes()})
		f.Add(figure.Segment(max(estimate.Low, low), y, min(estimate.High, high), y, bar))
		f.Legend = append(f.Legend, figure.LineKey(v.SayAtLevel("own.short_interval"), bar))
	}
	if v.Shows(bestLayer) && v.isEstimate(estimate) {
		f.Add(figure.Dot(estimate.Value, top, figure.Fit, figure.Circle))
	}
	if v.Shows(guessLayer) {
		v.addProfileHandle(&f, curve.Value)
	}
	return f
}

// traceProfile computes the profile at some values and at the estimate, which may be a corner or a cliff.
func traceProfile(ctx context.Context, fit *mle.Fit, estimate mle.Estimate, values []float64) (*profileCurve, error) {
	values = append(values, estimate.Value)
	slices.Sort(values)
	c := &profileCurve{name: estimate.Name, values: slices.Compact(values)}
	points, err := fit.Profile(ctx, estimate.Name, c.values)
	if err != nil {
		return nil, err
	}
	c.points = points
	for _, point := range points {
		c.logL = append(c.logL, point.LogLikelihood)
	}
	return c, nil
}

func (v *view) addProfileHandle(f *figure.Figure, curve *profileCurve) {
	name, value := f.X.Label, v.Quantities(v.guess)[v.chosen]
	if math.IsNaN(value) {
		return
	}
	f.Hint = v.Say("own.profile_hint")
	f.Tap, f.Paint = dragGuess, dragGuess
	f.Handles = []figure.Handle{{
		Gesture: dragGuess, X: f.X.Clamp(value), Y: f.Y.Clamp(v.guessLogL), Role: figure.Guess, Moves: figure.AlongX,
		Name: name + " = " + i18n.Number(value),
	}}
	v.scene.OfferGesture(dragGuess, func(s lab.State, p lab.Pointer) lab.State {
		moved := map[string]float64{}
		if theta := curve.at(p.X); theta != nil {
			moved = v.named(theta)
		}
		if v.chosen < len(v.guess) {
			moved[name] = p.X
		}
		return withGuesses(s, moved)
	})
}

// at returns the parameters that reach the profile at a value, from its neighbours, or nil.
func (c *profileCurve) at(value float64) []float64 {
	if c == nil || len(c.values) < 2 {
		return nil
	}
	after, _ := slices.BinarySearch(c.values, value)
	after = min(max(after, 1), len(c.values)-1)
	left, right := c.points[after-1].Theta, c.points[after].Theta
	if left == nil || right == nil {
		return nil
	}
	return figure.Mix(left, right, (value-c.values[after-1])/(c.values[after]-c.values[after-1]))
}
