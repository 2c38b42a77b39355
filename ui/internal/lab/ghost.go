package lab

import (
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Ghost is the curves of an earlier moment, pinned for comparison.
type Ghost struct {
	// Values holds the sliders' values then, which name it.
	Values map[string]float64   `json:"values"`
	Plots  map[string]GhostPlot `json:"plots"`
}

// GhostPlot is a ghost's part of one figure.
type GhostPlot struct {
	Frame  Frame   `json:"frame"`
	Curves []Curve `json:"curves"`
}

// Curve is an unbroken line of finite points.
type Curve struct {
	X    []float64   `json:"x"`
	Y    []float64   `json:"y"`
	Role figure.Role `json:"role"`
}

const (
	mostGhosts = 4
	// mostGhostPoints bounds one plot of a ghost.
	mostGhostPoints = 20_000
)

// Pinned returns the state with a scene's curves and bars as a ghost, which may push out the oldest.
// It reports false if there are none.
func (e *Experiment) Pinned(s State, scene *Scene, lang i18n.Language) (State, bool) {
	ghost := Ghost{Values: map[string]float64{}, Plots: map[string]GhostPlot{}}
	for i := range scene.Figures {
		f := &scene.Figures[i]
		plot := GhostPlot{Frame: FrameOf(f, lang)}
		for _, layer := range f.Layers {
			curves := curvesOf(layer)
			if countPoints(plot.Curves)+countPoints(curves) <= mostGhostPoints {
				plot.Curves = append(plot.Curves, curves...)
			}
		}
		if plot.Curves != nil && f.HasScale() && plot.Frame.Sound() {
			ghost.Plots[f.Name] = plot
		}
	}
	if len(ghost.Plots) == 0 {
		return s, false
	}
	for _, control := range e.Rows(s) {
		if slider, ok := control.(*Slider); ok && slider.Label != "" && slider.Shown(s) {
			ghost.Values[slider.Key] = slider.Get(s)
		}
	}
	older := s.View.Ghosts[max(len(s.View.Ghosts)+1-mostGhosts, 0):]
	s.View.Ghosts = append(slices.Clone(older), ghost)
	return s, true
}

func countPoints(curves []Curve) (points int) {
	for _, curve := range curves {
		points += len(curve.X)
	}
	return points
}

// ghostWidth is that of a ghost's lines, which also tells them from the scene's own.
const ghostWidth = 1.85

// curvesOf returns a line, or the tops of bars, cut at every gap. Guides and ghosts give none.
func curvesOf(layer figure.Layer) (curves []Curve) {
	var x, y []float64
	var style figure.Style
	switch l := layer.(type) {
	case figure.Line:
		x, y, style = l.X, l.Y, l.Style
	case figure.Bars:
		style = l.Style
		for i, centre := range l.X {
			x, y = append(x, centre-l.Width/2, centre+l.Width/2, math.NaN()), append(y, l.Y[i], l.Y[i], math.NaN())
		}
	}
	const barWidth = 3.5 // a line so thick stands for an interval
	upright := len(x) == 2 && x[0] == x[1]
	if style.Role == figure.Faint || style.Width == ghostWidth || style.Width >= barWidth || upright {
		return nil
	}
	start := 0
	for end := range len(x) + 1 {
		if end < len(x) && math.Abs(x[end]) <= Huge && math.Abs(y[end]) <= Huge {
			continue
		}
		if end-start > 1 {
			curves = append(curves, Curve{slices.Clone(x[start:end]), slices.Clone(y[start:end]), style.Role})
		}
		start = end + 1
	}
	return curves
}

func (g Ghost) unsound() bool {
	badCurve := func(c Curve) bool {
		return len(c.X) != len(c.Y) || len(c.X) == 0 || c.Role < 0 || int(c.Role) >= figure.Roles
	}
	for _, plot := range g.Plots {
		tooLarge := countPoints(plot.Curves) > mostGhostPoints
		if tooLarge || !plot.Frame.Sound() || slices.ContainsFunc(plot.Curves, badCurve) {
			return true
		}
	}
	return false
}

// draw puts the ghost under a figure's layers, and widens the axes to hold it.
func (g Ghost) draw(f *figure.Figure, r *Run, number int, fitHidden bool) {
	plot, pinned := g.Plots[f.Name]
	if !pinned || !plot.Frame.suits(f, r.Lang) {
		return
	}
	holding := func(axis figure.Axis, ends [2]float64) figure.Axis {
		return axis.Spanning([2]float64{min(axis.Min, ends[0]), max(axis.Max, ends[1])})
	}
	f.X, f.Y = holding(f.X, plot.Frame.X), holding(f.Y, plot.Frame.Y)

	// Each older ghost is fainter.
	age := float64(len(r.View.Ghosts) - number)
	style := figure.Style{Width: ghostWidth, Dashed: true, Alpha: 0.7 * math.Pow(0.7, age)}
	var under []figure.Layer
	key, longest := figure.LineKey(g.name(r, number), style), 0
	for _, curve := range plot.Curves {
		if fitHidden && curve.Role == figure.Fit {
			continue
		}
		style.Role = curve.Role
		under = append(under, figure.Line{X: curve.X, Y: curve.Y, Style: style})
		if len(curve.X) > longest {
			key.Style, longest = style, len(curve.X)
		}
	}
	f.Layers, f.Legend = append(under, f.Layers...), slices.Clip(f.Legend)
	f.AddKeyIf(under != nil, key)
}

// name says how the sliders differed, or else gives the ghost's number.
func (g Ghost) name(r *Run, number int) string {
	const most = 2
	var differences []string
	for _, control := range r.experiment.Rows(r.State) {
		slider, ok := control.(*Slider)
		if !ok || r.hidden.Hides(ControlKind, slider.Key) {
			continue
		}
		if then, known := g.Values[slider.Key]; known && then != slider.Get(r.State) && len(differences) < most {
			differences = append(differences, r.Say(slider.Label)+" = "+i18n.Short(then))
		}
	}
	if differences == nil {
		return r.Say("lab.view.ghost", "number", number)
	}
	return strings.Join(differences, ", ")
}
