package sample

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// few is the most values that are drawn one by one. More make a histogram.
const few = 30

// Plot is the sample under densities.
type Plot struct {
	figure.Figure
	study   Study
	bars    figure.Bars
	compact bool
}

// frame is what a plot takes from the data and their fit.
type frame struct {
	x    figure.Axis
	top  float64
	bars figure.Bars
}

// Few reports whether the values are drawn one by one.
func (s Study) Few() bool { return len(s.X) <= few }

// Plot returns the axes for the sample.
func (s Study) Plot(cell figure.Cell, title string) *Plot {
	kept := lab.Memo(s.Run, "frame", [3]any{s.Data, s.Model, s.Fit}, s.frame)
	p := &Plot{Figure: figure.Figure{Cell: cell, Title: s.Say(title), X: kept.x}, study: s, bars: kept.bars}
	p.X.Label = s.Data.Names(s.Lang)[0]
	p.Y = figure.Axis{Label: s.Say("lab.density"), Max: kept.top}
	if s.Model.Family.Discrete() {
		p.Y.Label = s.Say("inference.probability")
	}
	if s.Few() {
		p.Y.Min = -0.25 * kept.top
		for _, height := range []float64{0, kept.top / 2, kept.top} {
			p.Y.Ticks = append(p.Y.Ticks, figure.Tick{At: height, Label: i18n.Short(height)})
		}
		p.Hint, p.Tap, p.Erase = s.Say("inference.points_hint"), add, lab.Erase
	}
	p.Hover = func(x, _ float64) string { return p.X.Reading(x) }
	return p
}

// Compact suits the plot to a small cell: it has no hint, legend or scale of heights.
func (p *Plot) Compact() {
	p.compact, p.Hint = true, ""
	p.Y = figure.Axis{Min: 2 * p.Y.Min, Max: p.Y.Max, Bare: true}
}

func (s Study) frame() (f frame) {
	f.x = s.valueAxis()
	tallest := 0.0
	if !s.Few() {
		f.bars = histogram(s.X, f.x)
		tallest = slices.Max(f.bars.Y)
	}
	if s.Fit != nil {
		// A density can be infinite at an end of its support, so the ends do not count.
		args, limit := s.Model.Args(s.Fit.Theta...), math.Inf(1)
		if tallest > 0 {
			limit = 3 * tallest // lest the histogram be flattened
		}
		for _, share := range figure.Span(0.15, 0.85, 8) {
			tallest = max(tallest, min(s.density(s.Model.Family.Quantile(share, args), args), limit))
		}
	}
	f.top = figure.RoundUp(1.2 * tallest)
	if s.Few() {
		f.top = figure.RoundUp(1.6 * tallest)
	}
	return f
}

func (s Study) valueAxis() figure.Axis {
	axis, allowed := s.Data.Axis(s.Lang, 0), s.Model.Values()
	if s.Family == Cauchy || s.Family == CauchyCentre {
		axis = s.withoutFarTails(axis)
	}
	if s.Fit == nil {
		return axis
	}
	if s.Family == Uniform {
		axis.Max = max(axis.Max, figure.RoundUp(1.4*s.Fit.Theta[0]))
	}
	margin := (axis.Max - axis.Min) / 30
	axis.Whole = allowed.Whole
	if allowed.Whole {
		margin = max(margin, 0.7)
		axis.Max = math.Round(axis.Max) + 0.7
	}
	if axis.Min-allowed.Min < axis.Max-axis.Min || s.Family == Uniform {
		axis.Min = allowed.Min - margin
	}
	if !math.IsInf(allowed.Max, 0) {
		axis.Max = allowed.Max + margin
	}
	return axis
}

// withoutFarTails keeps a histogram from being squeezed into one bar by a few wild values.
func (s Study) withoutFarTails(axis figure.Axis) figure.Axis {
	const widths = 12
	if !s.Few() {
		rough := dist.Cauchy.Start(s.X, nil)
		axis.Min, axis.Max = max(axis.Min, rough[0]-widths*rough[1]), min(axis.Max, rough[0]+widths*rough[1])
	}
	return axis.Usable()
}

func histogram(values []float64, axis figure.Axis) figure.Bars {
	bins := min(int(2*math.Sqrt(float64(len(values)))), 40)
	if axis.Whole {
		bins = 30
	}
	if slices.Min(values) >= 0 {
		axis.Min = max(axis.Min, 0)
	}
	// Whatever the family, each bar must hold equally many whole numbers, or the bars show gaps that are not there.
	if !slices.ContainsFunc(values, func(x float64) bool { return x != math.Round(x) }) {
		width := max(math.Ceil((axis.Max-axis.Min)/float64(bins)), 1)
		axis.Min = math.Floor(axis.Min) - 0.5
		bins = max(int(math.Ceil((axis.Max-axis.Min)/width)), 1)
		axis.Max = axis.Min + float64(bins)*width
	}
	return figure.Histogram(values, axis.Usable(), bins, figure.Data.Tint(0.3))
}

func (s Study) density(x float64, args dist.Args) float64 {
	return math.Exp(s.Model.Family.LogDensity(x, args))
}

// AddBars draws the histogram of many values. It belongs under the densities.
func (p *Plot) AddBars() { p.AddIf(!p.study.Few(), p.bars) }

// AddDensity draws the model at theta, and names it in the legend.
func (p *Plot) AddDensity(name string, theta []float64, style figure.Style) {
	const mostDots, corners = 40, 121
	family, args := p.study.Model.Family, p.study.Model.Args(theta...)
	p.AddKeyIf(!p.compact, figure.LineKey(name, style))
	if !family.Valid(args) {
		return
	}
	low, high := family.Support(args)
	low, high = p.X.Clamp(low), p.X.Clamp(high)
	hair := (high - low) / 1e6 // on the very end of its support, a density may not exist
	xs := figure.Span(low+hair, high-hair, corners)
	if family.Discrete() {
		xs = slices.Compact(figure.Apply(figure.Span(math.Ceil(low), math.Floor(high), corners), math.Round))
	}
	ys := figure.Apply(xs, func(x float64) float64 { return p.study.density(x, args) })
	if family == dist.Uniform && high < p.X.Max {
		xs, ys = []float64{low, low, high, high}, []float64{0, ys[0], ys[0], 0}
	}
	if family.Discrete() && len(xs) <= mostDots {
		p.Add(figure.Points{X: xs, Y: ys, Style: style, Radius: 3, Hollow: style.Dashed})
		style.Width = 1.1
	}
	p.Add(figure.Line{X: xs, Y: ys, Style: style})
}

// AddHeights draws a stem from each of a few values up to the density at theta, and writes the heights of very few.
func (p *Plot) AddHeights(theta []float64) {
	const mostWritten = 6
	s, args := p.study, p.study.Model.Args(theta...)
	if !s.Few() || !s.Model.Family.Valid(args) {
		return
	}
	heights := figure.Apply(s.X, func(x float64) float64 { return s.density(x, args) })
	p.Add(
		figure.Segments{X0: s.X, Y0: make([]float64, len(s.X)), X1: s.X, Y1: heights, Style: figure.Guess.Tint(0.55)},
		figure.Points{X: s.X, Y: heights, Style: figure.Guess.Solid(), Radius: 3.8},
	)
	if len(s.X) <= mostWritten {
		p.writeHeights(heights)
	}
}

// writeHeights puts each height on the first side of its point where it has room. A repeated height is written once.
func (p *Plot) writeHeights(heights []float64) {
	var written []figure.Label
	for i, x := range p.study.X {
		text := i18n.Digits(heights[i], 2)
		label := figure.Label{X: x, Y: min(heights[i], p.Y.Max), Text: text, Role: figure.Guess, Gap: 3}
		collides := func(other figure.Label) bool { return other.Y == label.Y || p.overlap(label, other) }
		sides := []figure.Side{figure.AboveRight, figure.BelowRight}
		if i+1 < len(heights) && heights[i+1] > heights[i] && p.study.X[i+1] > x { // the curve rises to the right
			sides = []figure.Side{figure.AboveLeft, figure.BelowRight}
		}
		for _, label.Side = range sides {
			if !slices.ContainsFunc(written, collides) {
				written = append(written, label)
				p.Add(label)
				break
			}
		}
	}
}

// overlap reports whether two labels would touch in the smallest window.
func (p *Plot) overlap(a, b figure.Label) bool {
	const letterWidth, lineHeight = 0.045, 0.055 // as shares of the plot
	place := func(label figure.Label) (x, y, width float64) {
		width = letterWidth * float64(len(label.Text))
		x = p.X.Share(label.X) + float64(label.Side.X)*width/2
		y = p.Y.Share(label.Y) + float64(label.Side.Y)*lineHeight/2
		return min(max(x, width/2), 1-width/2), y, width
	}
	ax, ay, aWidth := place(a)
	bx, by, bWidth := place(b)
	return math.Abs(ax-bx) < (aWidth+bWidth)/2 && math.Abs(ay-by) < lineHeight
}

// AddPoints draws a few values under the densities, with close ones one below the other.
func (p *Plot) AddPoints() {
	s := p.study
	if !s.Few() || len(s.X) == 0 {
		return
	}
	depths := make([]float64, len(s.X))
	for i, x := range s.X {
		for _, earlier := range s.X[:i] {
			if math.Abs(p.X.Share(earlier)-p.X.Share(x)) < 0.03 {
				depths[i]++
			}
		}
	}
	rows := max(slices.Max(depths)+1, 2)
	points := figure.Points{
		X: s.X, Y: figure.Apply(depths, func(depth float64) float64 { return p.Y.Min * (depth + 1) / (rows + 1) }),
		Radius: 4.5, Drag: lab.Move, Row: func(i int) int { return i },
		Hover: func(i int) string { return p.X.Label + ": " + i18n.Short(s.X[i]) },
	}
	p.Add(figure.HorizontalRule{Style: figure.Faint.Thin()}, points)
}

// Layers are the parts of the plot that every experiment has.
type Layers struct {
	Figure              lab.Figure
	Values, Best, Truth lab.Layer
}

// NewLayers declares them.
func NewLayers(parts *lab.Parts) Layers {
	return Layers{
		Figure: parts.Figure("data", "inference.data_title"),
		Values: parts.Layer("values", "inference.values", figure.Data),
		Best:   parts.Layer("best", "lab.best", figure.Fit),
		Truth:  parts.Layer("truth", "lab.truth", figure.Truth),
	}
}

// Draw adds the figure to the scene. The experiment's own marks, if it has a fit and any, go under the points.
func (l Layers) Draw(scene *lab.Scene, p *Plot, own func(*Plot)) {
	s := p.study
	if s.Shows(l.Values) {
		p.AddBars()
	}
	if s.Truth != nil && s.Shows(l.Truth) {
		p.AddDensity(s.Say("lab.truth"), s.Truth, figure.Truth.Thin())
	}
	if s.Fit != nil && s.Shows(l.Best) {
		p.AddDensity(s.Say("lab.best"), s.Fit.Theta, figure.Fit.Solid())
	}
	if s.Fit != nil && own != nil {
		own(p)
	}
	if s.Shows(l.Values) {
		p.AddPoints()
	}
	scene.Add(l.Figure, p.Figure)
}
