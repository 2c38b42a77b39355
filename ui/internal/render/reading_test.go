package render

import (
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// The expected values are corners of the test's own lines.
func TestHoverReadsTheCurveAndNotThePointer(t *testing.T) {
	xs := []float64{0, 4, 8}
	curves := []figure.Layer{
		figure.Line{X: xs, Y: []float64{0.1, 0.654321, 0.7}},
		figure.Line{X: xs, Y: []float64{-0.1, -0.5, math.NaN()}},
	}
	for _, c := range []struct {
		name   string
		change func(*figure.Figure)
		x, y   float64
		want   string
	}{
		{"upper curve", func(*figure.Figure) {}, 4.5, 0.3, "x: 4.000\ny: 0.654321\n"},
		{"lower curve", func(*figure.Figure) {}, 3, -0.9, "x: 4.000\ny: −0.500000\n"},
		{"beside a gap", func(*figure.Figure) {}, 7, -0.9, "x: 4.000\ny: −0.500000\n"},
		{"unnamed axis", func(f *figure.Figure) { f.Y.Label = "" }, 4.5, 0.3, "x: 4.000\n0.654321\n"},
		{"no scale", func(f *figure.Figure) { f.Y.Bare = true }, 4.5, 0.3, "x: 4.500\n"},
		{"plane of data", func(f *figure.Figure) { f.Erase = "erase" }, 4.5, 0.3, "x: 4.500\ny: 0.3000\n"},
	} {
		figures := plotOf(curves...)
		c.change(&figures[0])
		panels := LayOut(figures, testView)
		if target, _ := Hit(panels, panels[0].Position(c.x, c.y)); target.Name != c.want {
			t.Errorf("%s: %q, want %q", c.name, target.Name, c.want)
		}
	}
}
