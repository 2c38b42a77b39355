package render

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

var testView = Viewport{Width: 400, Height: 300, Scale: 1}

func plotOf(layers ...figure.Layer) []figure.Figure {
	return []figure.Figure{{
		Cell: figure.Column(0, 1), Layers: layers,
		X: figure.Axis{Label: "x", Max: 10}, Y: figure.Axis{Label: "y", Min: -1, Max: 1},
	}}
}

func TestMarksAreWhereTheTransformSays(t *testing.T) {
	var screen Screen
	view := Viewport{Width: 800, Height: 600, Scale: 2}
	figures := plotOf(figure.Points{X: []float64{7.3}, Y: []float64{0.4}, Style: figure.Fit.Solid(), Drag: "move"})
	picture := screen.DrawBoard(figures, view, Overlay{})
	at := screen.Panels()[0].Position(7.3, 0.4)
	got, want := picture.RGBAAt(int(2*at.X), 600-int(2*at.Y)), view.Look.Colour(figure.Fit)
	if got.R != want.R || got.B != want.B {
		t.Errorf("the point's pixel is %v", got)
	}
	if x, y := screen.Panels()[0].Value(at); math.Abs(x-7.3) > 1e-9 || math.Abs(y-0.4) > 1e-9 {
		t.Errorf("back to (%v, %v)", x, y)
	}
	if target, _ := Hit(screen.Panels(), at.Add(vg.Point{X: 4})); target.Gesture != "move" {
		t.Errorf("beside the point is %+v", target)
	}
}

func TestCachedFramesEqualFreshOnes(t *testing.T) {
	random, reused := rand.New(rand.NewPCG(3, 4)), &Screen{}
	backdrops := []*figure.Backdrop{nil, {Layers: []figure.Layer{figure.Dot(2, 0, figure.Third, figure.Star)}}}
	for frame := range 40 {
		figures := slices.Concat(plotOf(figure.Dot(10*random.Float64(), 0, figure.Guess, figure.Circle)), plotOf())
		figures[0].Cell, figures[1].Cell = figure.Column(0, 0.5), figure.Column(0.5, 1)
		figures[random.IntN(2)].Y.Max = []float64{1, 1, 50_000}[random.IntN(3)]
		figures[1].Backdrop = backdrops[random.IntN(2)]
		view := testView
		view.Look.Dark = frame > 30
		fresh := new(Screen).DrawBoard(figures, view, Overlay{})
		if !bytes.Equal(reused.DrawBoard(figures, view, Overlay{}).Pix, fresh.Pix) {
			t.Fatalf("frame %d shows something stale", frame)
		}
	}
}

func TestWildValuesStayInsideThePlot(t *testing.T) {
	inf := math.Inf(1)
	x, y := []float64{-1e300, 2, 3, math.NaN(), 5, 6, inf, 8}, []float64{0, inf, -inf, 0, 1e308, 0.5, 0, math.NaN()}
	var screen Screen
	wild := slices.Clone(screen.DrawBoard(plotOf(
		figure.Line{X: x, Y: y}, figure.Area{X: x, Y: y}, figure.Bars{X: x, Y: y, Width: 1}, figure.Polygon{X: x, Y: y},
		figure.Squares{X: x, Y0: y, Y1: x}, figure.Segments{X0: x, Y0: y, X1: y, Y1: x},
		figure.Surface{Grid: figure.Grid{Columns: 4, Rows: 2, Values: y}, High: 1},
		figure.Contours{Grid: figure.Grid{Columns: 4, Rows: 2, Values: y}, Levels: []float64{0.2}},
	), testView, Overlay{}).Pix)
	empty := screen.DrawBoard(plotOf(), testView, Overlay{})
	plot := grown(screen.Panels()[0].Plot, 4)
	for i := range wild {
		at := vg.Point{X: vg.Length(i / 4 % testView.Width), Y: vg.Length(testView.Height - i/4/testView.Width)}
		if wild[i] != empty.Pix[i] && !contains(plot, at) {
			t.Fatalf("ink at %v, outside %v", at, plot)
		}
	}
}

func TestTicksAreRoundAndDistinct(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		span := math.Pow(10, 40*random.Float64()-20)
		low := span * math.Pow(10, 9*random.Float64()-1) * float64(random.IntN(3)-1)
		axis := figure.Axis{Min: low, Max: low + span}
		var labels []string
		for _, tick := range ticks(axis, 400, func(string) vg.Length { return 20 }) {
			labels = append(labels, tick.Label)
		}
		if n := len(labels); n < 3 || n > 7 || len(slices.Compact(labels)) != n {
			t.Fatalf("%v to %v has the ticks %q", axis.Min, axis.Max, labels)
		}
	}
}

func TestWrappingKeepsEveryWord(t *testing.T) {
	const text = "가능도는 모수의 함수입니다.\nA likelihood is not a distribution"
	lines, whole := bodyText.wrap(text, 90, 20)
	if !whole || !slices.Equal(strings.Fields(strings.Join(lines, " ")), strings.Fields(text)) ||
		bodyText.block(lines).Max.X > 90 {
		t.Errorf("wrapped as %q", lines)
	}
	lines, whole = bodyText.wrap(text, 90, 2)
	if whole || len(lines) != 2 || !strings.HasSuffix(lines[1], "…") {
		t.Errorf("cut as %q", lines)
	}
}
