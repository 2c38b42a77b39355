//go:build screen

package ui

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences/preferencestest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// With the tag "screen", the benchmark in this file drags in a real window with xdotool.
// It needs an X display of 1280×800 or more without a window manager, such as Xvfb's.

func TestMain(m *testing.M) {
	debug.SetGCPercent(spareHeap)
	app.SetMetadata(Metadata())
	running := app.NewWithID(Metadata().ID + ".benchmark")
	running.NewWindow("") // never shown: it keeps the app alive between windows
	running.Lifecycle().SetOnStarted(func() { go func() { os.Exit(m.Run()) }() })
	running.Run()
}

// BenchmarkWindowDrag reports the median time between two frames of a drag, and its ratio
// to that of a window which holds one small dot.
func BenchmarkWindowDrag(b *testing.B) {
	for _, e := range catalog.All() {
		b.Run(e.ID, func(b *testing.B) {
			var (
				empty fyne.Window
				w     *window
				from  fyne.Position
			)
			dot := &dotWidget{raster: canvas.NewRasterFromImage(image.NewUniform(color.Black))}
			fyne.DoAndWait(func() {
				dot.ExtendBaseWidget(dot)
				empty = fyne.CurrentApp().NewWindow("")
				empty.SetContent(dot)
				empty.Resize(fyne.NewSize(1280, 800))
				empty.Show()
			})
			baseline := medianInterval(b, dot.raster, fyne.NewPos(600, 400))
			fyne.DoAndWait(func() {
				empty.Close()
				w = newWindow(fyne.CurrentApp(), fyne.CurrentApp().NewWindow(""),
					workspace.Start{Experiment: e, Lang: i18n.English},
					host{dispatch: fyne.Do, animate: animate, folder: b.TempDir(), prefs: preferencestest.New()})
				w.space.Course.Explore()
				w.native.Resize(fyne.NewSize(1280, 800))
				w.native.Show()
			})
			time.Sleep(1500 * time.Millisecond)
			fyne.DoAndWait(func() { from = firstHandle(w) })
			ours := medianInterval(b, w.view.stage.Board.Picture.Raster, from)
			fyne.DoAndWait(func() {
				if !w.space.Editor.CanUndo() {
					b.Error("the drag changed nothing")
				}
				w.space.Close()
				w.native.Hide()
			})
			b.ReportMetric(float64(ours), "ns/op")
			b.ReportMetric(float64(baseline), "empty-ns/op")
			b.ReportMetric(float64(ours)/float64(baseline), "ratio")
		})
	}
}

// firstHandle returns where the first handle is or, in an experiment without any, the first smooth slider.
func firstHandle(w *window) fyne.Position {
	board := w.view.stage.Board
	for panel, f := range board.Figures() {
		for _, handle := range f.Handles {
			return w.app.Driver().AbsolutePositionForObject(board).Add(
				board.Locate(panel, f.X.Clamp(handle.X), f.Y.Clamp(handle.Y)),
			)
		}
	}
	for _, row := range w.view.controls.Rows {
		if slider, ok := row.Control.(*lab.Slider); ok && !slider.Whole && row.Object.Visible() {
			size := row.Object.Size()
			return w.app.Driver().AbsolutePositionForObject(row.Object).AddXY(size.Width/2, size.Height-8)
		}
	}
	return fyne.Position{}
}

// medianInterval drags in circles from a position for three seconds, and times the raster's frames.
func medianInterval(b *testing.B, raster *canvas.Raster, from fyne.Position) time.Duration {
	var frames []time.Time
	fyne.DoAndWait(func() {
		draw := raster.Generator
		raster.Generator = func(width, height int) image.Image {
			frames = append(frames, time.Now())
			return draw(width, height)
		}
	})
	script := fmt.Sprintf("sleep 0.3 mousemove %.0f %.0f sleep 0.2 mousedown 1", from.X, from.Y)
	for step := range 600 {
		sin, cos := math.Sincos(float64(step) / 10)
		script += fmt.Sprintf(" sleep 0.005 mousemove %.0f %.0f", float64(from.X)+30*sin, float64(from.Y)+30*(cos-1))
	}
	output, err := exec.Command("xdotool", strings.Fields(script+" mouseup 1 sleep 0.1")...).CombinedOutput()
	if err != nil {
		b.Fatalf("xdotool: %v %s", err, output)
	}
	var intervals []time.Duration
	fyne.DoAndWait(func() {
		for i := 1; i < len(frames); i++ {
			intervals = append(intervals, frames[i].Sub(frames[i-1]))
		}
	})
	if len(intervals) < 20 {
		b.Fatalf("only %d frames", len(intervals))
	}
	slices.Sort(intervals)
	return intervals[len(intervals)/2]
}

// dotWidget is a dot that follows a drag.
type dotWidget struct {
	widget.BaseWidget
	raster *canvas.Raster
}

func (d *dotWidget) CreateRenderer() fyne.WidgetRenderer {
	d.raster.Resize(fyne.NewSquareSize(16))
	return widget.NewSimpleRenderer(container.NewWithoutLayout(d.raster))
}

func (d *dotWidget) Dragged(event *fyne.DragEvent) {
	d.raster.Move(event.Position)
	d.raster.Refresh()
}

func (d *dotWidget) DragEnd() {}
