package sample

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Window returns round ends that lie some errors either side of a value, within a range. Towards an end of the
// range they close in on a log scale. If they come near that end, they take it in.
func Window(value, stdError, reach float64, within dist.Range) (low, high float64) {
	const longestLogStep = 0.4
	low, high = value-reach*stdError, value+reach*stdError
	if within.Min == 0 && value > 0 {
		factor := math.Exp(reach * min(stdError/value, longestLogStep))
		low, high = value/factor, value*factor
	}
	if low-within.Min < (high-low)/3 {
		low = within.Min
	}
	if within.Max-high < (high-low)/3 {
		high = within.Max
	}
	if !(high > low) || math.IsInf(high-low, 0) {
		axis := figure.Axis{Min: value, Max: value}.Usable()
		low, high = axis.Min, axis.Max
	}
	step := math.Pow(10, math.Floor(math.Log10((high-low)/4)))
	return max(step*math.Floor(low/step), within.Min), min(step*math.Ceil(high/step), within.Max)
}

// Reach is how many standard errors an axis of θ holds to each side.
const Reach = 3.6

// ThetaWindow returns the stretch of a single parameter over which log L is worth drawing.
func ThetaWindow(m iid.Model, x []float64) (low, high float64) {
	theta, stdErrors := m.Rough(x)
	switch {
	case m.Family == dist.Uniform:
		return Window(theta[0], stdErrors[0], 1.5*Reach, m.Range(0))
	case m.Family == dist.Cauchy && len(x) > 0 && len(x) <= few:
		// Any value can have a peak of its own, though one far out would leave no room for the rest.
		const farthest = 20
		low, high = Window(theta[0], stdErrors[0], Reach, m.Range(0))
		low = min(low, max(slices.Min(x)-2*m.Value, theta[0]-farthest*m.Value))
		high = max(high, min(slices.Max(x)+2*m.Value, theta[0]+farthest*m.Value))
		return Window((low+high)/2, (high-low)/2, 1, m.Range(0))
	case m.NonNegative:
		low, high = Window(theta[0], stdErrors[0], Reach, dist.Range{Min: math.Inf(-1), Max: math.Inf(1)})
		return max(low, 0), high
	}
	return Window(theta[0], stdErrors[0], Reach, m.Range(0))
}

// ThetaSpan is the span of a slider for a single parameter.
func (p *Picker) ThetaSpan(s lab.State) (low, high float64) {
	m := p.Model(s)
	low, high = ThetaWindow(m, s.Data.Drawn().Columns[0].Values)
	return Inside(low, high, m.Range(0))
}

// Inside moves the ends of a stretch just off those of a range, where a family has no distribution.
func Inside(low, high float64, within dist.Range) (float64, float64) {
	margin := figure.RoundUp((high - low) / 120)
	if low == within.Min && !within.HasMin {
		low += margin
	}
	if high == within.Max && !within.HasMax {
		high -= margin
	}
	return low, high
}

// Beside returns a round θ about a number of standard errors from the estimate, at which the data are possible.
func (p *Picker) Beside(s lab.State, reach float64) float64 {
	m := p.Model(s)
	theta, stdErrors := m.Rough(Values(s))
	if m.Family == dist.Uniform {
		reach = math.Abs(reach)
	}
	low, high := ThetaWindow(m, Values(s))
	margin := (high - low) / 10
	return figure.Tidy(min(max(theta[0]+reach*stdErrors[0], low+margin), high-margin), margin/2)
}

// NewScale returns the choice of how to write θ, for the families that allow one.
func (p *Picker) NewScale(label string) *lab.Choice[iid.Scale] {
	return &lab.Choice[iid.Scale]{
		Key: "scale", Label: label,
		Options: []lab.Option[iid.Scale]{
			{Name: "natural", Label: "inference.scale.natural", Value: iid.Natural},
			{Name: "reciprocal", Label: "inference.scale.reciprocal", Value: iid.Reciprocal},
			{Name: "log", Label: "inference.scale.log", Value: iid.Logarithm},
		},
		When: func(s lab.State) bool { return p.Family.Get(s).CanRescale() },
	}
}

// Symbols holds what φ is called on each scale.
var Symbols = map[iid.Scale]string{iid.Natural: "θ", iid.Reciprocal: "1/θ", iid.Logarithm: "log θ"}

// Hill is log L along the axis of a single parameter.
type Hill struct {
	// Scale is the chosen one, or Natural where θ̂ has no place on that.
	Scale iid.Scale
	Axis  figure.Axis
	Curve figure.Line
}

// Hill returns log L on a scale. The curve is empty while it is computed.
func (s Study) Hill(chosen iid.Scale) Hill {
	if !s.Family.CanRescale() || s.Fit.Theta[0] <= 0 {
		chosen = iid.Natural
	}
	axis := lab.Memo(s.Run, "axis", [2]any{s.Fit, chosen}, func() figure.Axis { return s.axisOn(chosen) })
	likelihood, estimate := s.Fit.Likelihood(), s.Fit.Theta[0]
	curve := lab.Compute(s.Run, lab.Job[figure.Line]{
		Name: "hill", Key: [2]any{s.Fit, chosen}, Slow: s.Data.Large(),
		Do: func(ctx context.Context, _ func(figure.Line)) (figure.Line, error) {
			// The estimate is a corner of the line, since log L may fall off a cliff there.
			thetas := figure.Apply(figure.Span(axis.Min, axis.Max, 161), chosen.Theta)
			thetas = append(thetas, estimate, math.Nextafter(estimate, math.Inf(-1)))
			slices.Sort(thetas)
			line := figure.Line{X: figure.Apply(thetas, chosen.Of), Style: figure.Ink.Solid()}
			for _, theta := range thetas {
				if ctx.Err() != nil {
					return figure.Line{}, ctx.Err()
				}
				line.Y = append(line.Y, likelihood.Value([]float64{theta}))
			}
			return line, nil
		},
	})
	return Hill{Scale: chosen, Axis: axis, Curve: curve.Value}
}

func (s Study) axisOn(chosen iid.Scale) figure.Axis {
	axis := figure.Axis{Label: Symbols[chosen]}
	theta, stdErrors := s.Model.Rough(s.X)
	rough := chosen.Estimate(mle.Estimate{Value: theta[0], StdError: stdErrors[0]})
	switch chosen {
	case iid.Natural:
		axis.Label = s.Name(0)
		axis.Min, axis.Max = ThetaWindow(s.Model, s.X)
	case iid.Reciprocal:
		axis.Min, axis.Max = Window(rough.Value, rough.StdError, Reach, dist.Range{Max: math.Inf(1)})
		axis.Min = max(axis.Min, 1/s.Model.Range(0).Max)
	case iid.Logarithm:
		anywhere := dist.Range{Min: math.Inf(-1), Max: math.Log(s.Model.Range(0).Max)}
		axis.Min, axis.Max = Window(rough.Value, rough.StdError, 1.15*Reach, anywhere)
	}
	if best := chosen.Of(s.Fit.Theta[0]); axis.Clamp(best) != best {
		return axis.Holding(best)
	}
	return axis
}

// DragTheta returns the θ under the pointer on an axis of some scale, and whether the family allows it.
func (s Study) DragTheta(hill Hill, at lab.Pointer) (theta float64, allowed bool) {
	theta = hill.Scale.Theta(at.X)
	if hill.Scale != iid.Natural {
		theta = figure.Tidy(theta, math.Abs(hill.Scale.Theta(at.X+(hill.Axis.Max-hill.Axis.Min)/500)-theta))
	}
	return theta, s.Model.Range(0).Contains(theta)
}

// Tangent returns a stretch of the line through a point with a slope. Its length on the plot is the same at any slope.
func Tangent(f *figure.Figure, x, y, slope float64, style figure.Style) figure.Line {
	width, height := f.X.Max-f.X.Min, f.Y.Max-f.Y.Min
	run := 0.17 * width / math.Hypot(1, slope*width/height)
	return figure.Segment(x-run, y-run*slope, x+run, y+run*slope, style)
}

// CutHeight returns the log L at which the likelihood interval ends.
func (s Study) CutHeight() float64 {
	return s.Fit.LogLikelihood - iid.Hypothesis{Level: s.Level()}.Critical()/2
}

// AddCut draws the line across log L between the ends of a likelihood interval, and writes its level.
func (s Study) AddCut(f *figure.Figure, low, high float64) {
	left, right, y := f.X.Clamp(low), f.X.Clamp(high), s.CutHeight()
	f.Add(
		figure.Segment(left, y, right, y, figure.Fit.Thin()),
		figure.Label{X: right, Y: y, Text: Percent(s.Level()), Role: figure.Fit, Side: figure.AboveRight, Gap: 3},
	)
}

// Percent writes a round share, such as a level, with no needless digits.
func Percent(share float64) string { return i18n.Short(100*share) + "%" }

// AddBar draws an interval as a bar near the foot of a figure, in a row counted upwards from 0.
func AddBar(f *figure.Figure, row float64, name string, low, high float64, style figure.Style) {
	if math.IsNaN(low) || math.IsNaN(high) {
		return
	}
	y, left, right := f.Y.At(0.03+0.095*row), f.X.Clamp(low), f.X.Clamp(high)
	style.Width = 4
	text := strings.TrimSpace(name + "  " + Interval(low, high))
	f.Add(
		figure.Segment(left, y, right, y, style),
		figure.Label{X: (left + right) / 2, Y: y, Text: text, Role: style.Role, Side: figure.Above, Gap: 4},
	)
}

// Interval writes the ends of an interval, with the digits that tell them apart.
func Interval(low, high float64) string {
	length := high - low
	if length < math.Abs(high)/20 {
		return "(" + i18n.Resolved(low, length/20) + ", " + i18n.Resolved(high, length/20) + ")"
	}
	return "(" + i18n.Digits(low, 3) + ", " + i18n.Digits(high, 3) + ")"
}
