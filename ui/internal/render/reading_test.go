package render

import (
	"image"
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// The expected values are corners of the test's own lines.
func TestHoverReadsTheCurveAndNotThePointer(t *testing.T) {
	xs := []float64{0, 4, 8}
	curves := []figure.Layer{
		figure.Line{X: xs, Y: []float64{0.1, 0.654321, 0.7}},
		figure.Line{X: xs, Y: []float64{-0.1, -0.5, math.NaN()}, Style: figure.Fit.Thin()},
	}
	named := func(f *figure.Figure) {
		f.Legend = []figure.Key{
			figure.FillKey("area", figure.Fit.Thin()), figure.LineKey("bold", figure.Fit.Solid()),
			figure.LineKey("thin", figure.Fit.Thin()),
		}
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
		{"curve with a key", named, 3, -0.9, "thin\nx: 4.000\ny: −0.500000\n"},
		{"curve with none", named, 4.5, 0.3, "x: 4.000\ny: 0.654321\n"},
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

func TestHoverTextStaysWithinItsFigure(t *testing.T) {
	figures := append(plotOf(), plotOf()...)
	figures[0].Cell, figures[1].Cell = figure.Column(0, 1).Rows(0, 0.4), figure.Column(0, 0.5).Rows(0.4, 1)
	figures[1].Title = "Title"
	bare := new(Screen).DrawBoard(figures, testView, Overlay{})
	panel := LayOut(figures, testView)[1]
	room := image.Rect(0, testView.Height-int(panel.Plot.Max.Y), testView.Width/2, testView.Height)
	for _, corner := range [][2]float64{{0, -1}, {0, 1}, {10, -1}, {10, 1}} {
		at := panel.Position(corner[0], corner[1])
		overlay := Overlay{Active: Target{Panel: 1}, Tip: "one\ntwo\nthree", TipAt: at}
		drawn := new(Screen).DrawBoard(figures, testView, overlay)
		var changed image.Rectangle
		for y := range testView.Height {
			for x := range testView.Width {
				if drawn.RGBAAt(x, y) != bare.RGBAAt(x, y) {
					changed = changed.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		if changed.Empty() || !changed.In(room) {
			t.Errorf("at %v the text covers %v, not within %v", corner, changed, room)
		}
	}
}
