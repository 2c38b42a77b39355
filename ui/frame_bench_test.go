package ui

import (
	"image"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// A frame is one step of a drag: a new State, its Scene, and every figure drawn at the
// size that it has in a window of 1280×800.

// frameCase says what is dragged, and how it is drawn.
type frameCase struct {
	settings lab.Settings
	// rows, if set, repeats the rows of a whole table until there are so many.
	rows int
	// point drags a data point instead of the first handle.
	point bool
	scale float64
	// stock draws on gonum/plot's own canvas.
	stock bool
}

func BenchmarkFrame(b *testing.B) { benchmarkFrames(b, catalog.All(), frameCase{scale: 1}) }
func BenchmarkFrameStock(b *testing.B) {
	benchmarkFrames(b, catalog.All(), frameCase{scale: 1, stock: true})
}
func BenchmarkFrameScale2(b *testing.B) { benchmarkFrames(b, catalog.All(), frameCase{scale: 2}) }

// BenchmarkFrameVariant has the screens that an experiment does not open on, on both canvases.
func BenchmarkFrameVariant(b *testing.B) {
	for _, variant := range []struct {
		name, id string
		settings lab.Settings
	}{
		{"k-means", "em/mixture", lab.Settings{"hard": true}},
		{"columns", "em/mixture", lab.Settings{"source": "iris_all", "components": 3}},
		{"poisson", "em/hmm", lab.Settings{"source": "discoveries"}},
		{"censored", "em/missing", lab.Settings{"source": "leukaemia"}},
		{"gaps", "em/missing", lab.Settings{"source": "ozone"}},
	} {
		e, _ := catalog.Find(variant.id)
		for _, canvas := range []string{"ours", "stock"} {
			b.Run(variant.name+"/"+canvas, func(b *testing.B) {
				c := frameCase{settings: variant.settings, scale: 1, stock: canvas == "stock"}
				benchmarkFrames(b, []*lab.Experiment{e}, c)
			})
		}
	}
}

// BenchmarkFramePoint drags a data point, so that the fit is redone.
func BenchmarkFramePoint(b *testing.B) {
	// A small drag does not change an outcome of 0 or 1.
	settings := map[string]lab.Settings{"regression/glm": {"source": "penguins", "predictors": "flipper_length_mm"}}
	for _, e := range catalog.All() {
		if e.Gestures[lab.Move] != nil {
			benchmarkFrames(b, []*lab.Experiment{e}, frameCase{settings: settings[e.ID], scale: 1, point: true})
		}
	}
}

// BenchmarkFrameLarge has 100,000 rows. Work that the window leaves to the background runs there here too.
func BenchmarkFrameLarge(b *testing.B) {
	for _, dragged := range []string{"handle", "point"} {
		b.Run(dragged, func(b *testing.B) {
			sources := [][2]string{
				{"regression/squares", "simulated"}, {"classification/logistic",
					"overlapping"}, {"em/mixture", "simulated"},
			}
			for _, c := range sources {
				e, _ := catalog.Find(c[0])
				benchmarkFrames(
					b,
					[]*lab.Experiment{e},
					frameCase{
						settings: lab.Settings{"source": c[1], "n": 100_000},
						scale:    1,
						point:    dragged == "point",
					},
				)
			}
		})
	}
}

// BenchmarkFrameLargeTable has 100,000 rows in the experiments that take a whole table.
func BenchmarkFrameLargeTable(b *testing.B) {
	sources := [][2]string{{"regression/glm", "beetles"}, {"model/fit", "beetles"}, {"em/missing", "ozone"}}
	for _, dragged := range []string{"handle", "point"} {
		b.Run(dragged, func(b *testing.B) {
			for _, source := range sources {
				e, _ := catalog.Find(source[0])
				c := frameCase{settings: lab.Settings{"source": source[1]}, scale: 1, rows: 100_000}
				c.point = dragged == "point"
				benchmarkFrames(b, []*lab.Experiment{e}, c)
			}
		})
	}
}

func repeatedRows(cells *table.Table, rows int) *lab.Table {
	columns := cells.Export()
	for j, column := range columns {
		columns[j] = table.Column{Name: column.Name, Numbers: slices.Repeat(column.Numbers, rows/cells.Rows()+1)[:rows]}
	}
	return lab.NewTable(table.New("repeated.csv", columns...))
}

func benchmarkFrames(b *testing.B, experiments []*lab.Experiment, c frameCase) {
	for _, e := range experiments {
		b.Run(e.ID, func(b *testing.B) {
			h := newHarness(b, e.ID)
			size := h.view.stage.Board.Size()
			h.quit()
			view := render.Viewport{
				Width:  int(c.scale * float64(size.Width)),
				Height: int(c.scale * float64(size.Height)),
				Scale:  c.scale,
			}

			cache := &lab.Cache{Progressed: func() {}}
			defer cache.Close()
			show := func(s lab.State) lab.Scene {
				scene, err := e.Scene(b.Context(), s, i18n.English, cache)
				if err != nil {
					b.Fatal(err)
				}
				return scene
			}
			s := labtest.State(b, e, c.settings)
			if c.rows > 0 {
				s = e.UseTable(s, repeatedRows(s.Data.Table.Cells, c.rows), s.Data.Roles)
			}
			scene := show(s)
			for scene.Unfinished {
				scene = show(s)
			}
			drag, draw, step := dragOf(b, e, s, scene, c.point), c.drawer(view), 0
			draw(scene.Figures)
			b.ReportAllocs()
			for b.Loop() {
				step++
				s = e.Change(s, drag(s, math.Sin(float64(step)/5)))
				draw(show(s).Figures)
			}
		})
	}
}

func (c frameCase) drawer(view render.Viewport) func([]figure.Figure) image.Image {
	if c.stock {
		return func(figures []figure.Figure) image.Image {
			board := view.Bounds()
			canvas := vgimg.NewWith(vgimg.UseWH(board.Max.X, board.Max.Y), vgimg.UseDPI(int(c.scale*float64(vg.Inch))))
			render.DrawBoard(canvas, figures, board, view.Look)
			return canvas.Image()
		}
	}
	screen := &render.Screen{}
	return func(figures []figure.Figure) image.Image { return screen.DrawBoard(figures, view, render.Overlay{}) }
}

// dragOf returns a drag to and fro over a tenth of the plot or track, by a swing from −1 to 1:
// of the first handle or a data point, or, in an experiment without handles, of the first slider.
func dragOf(
	b *testing.B, e *lab.Experiment, s lab.State, scene lab.Scene, point bool,
) func(s lab.State, swing float64) lab.State {
	for _, f := range scene.Figures {
		for i, target := range labtest.Targets(f) {
			if point && target.Gesture == lab.Move || !point && i < len(f.Handles) {
				return func(s lab.State, swing float64) lab.State {
					swung := func(axis figure.Axis, v float64) float64 {
						return axis.Clamp(axis.At(axis.Share(axis.Clamp(v)) + swing/20))
					}
					pointer := lab.Pointer{Index: target.Index, X: swung(f.X, target.X), Y: swung(f.Y, target.Y)}
					if point && s.Data != nil {
						s = s.WithData(s.Data.WithLock(false))
					}
					next, _ := e.GestureIn(&scene, s, target.Gesture, pointer)
					return next
				}
			}
		}
	}
	for _, control := range e.Controls {
		if slider, ok := control.(*lab.Slider); ok && slider.Shown(s) && !slider.Whole && !point {
			position := slider.Position(s)
			return func(s lab.State, swing float64) lab.State { return slider.Move(s, position+swing/20) }
		}
	}
	b.Skip("nothing of that kind to drag")
	return nil
}
