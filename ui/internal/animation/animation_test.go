package animation

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/raster"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

func ignore(float64) {}

func newRun(t *testing.T, id string, last int) *Run {
	e, err := catalog.Find(id)
	if err != nil {
		t.Fatal(err)
	}
	request := lab.Request{Experiment: e, State: e.Opening(), Lang: i18n.English}
	run, err := NewRun(t.Context(), request, &lab.Cache{Restarts: 1}, Shot{Page: render.Slide, Readouts: true})
	if err != nil {
		t.Fatal(err)
	}
	run.steps.Last = min(run.steps.Last, last)
	return run
}

// play decodes a GIF with the standard library, and returns it with the picture after its last frame.
func play(t *testing.T, run *Run, budget int) (film *gif.GIF, last *image.RGBA, size int) {
	var file bytes.Buffer
	if err := run.writeGIF(t.Context(), &file, budget, ignore); err != nil {
		t.Fatal(err)
	}
	size = file.Len()
	film, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	last = image.NewRGBA(image.Rect(0, 0, film.Config.Width, film.Config.Height))
	for _, frame := range film.Image {
		draw.Draw(last, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	return film, last, size
}

func TestAGIFEndsOnTheLastPictureInTrueColoursAndWithinItsBudget(t *testing.T) {
	run := newRun(t, "classification/logistic", 3) // which has a heat map
	picture, _ := run.picture(t.Context(), 3)
	picture.Page.Pixels = gifWidth
	want := picture.Paint(new(raster.Canvas))

	whole, last, size := play(t, run, gifBytes)
	if len(whole.Image) != 1+3*(glideFrames+1) || whole.LoopCount != 0 || last.Rect != image.Rect(0, 0, 1280, 720) {
		t.Errorf("%d frames of %v, with the loop count %d", len(whole.Image), last.Rect, whole.LoopCount)
	}
	var sum, worst float64
	for i := range want.Pix {
		gap := math.Abs(float64(want.Pix[i]) - float64(last.Pix[i]))
		sum, worst = sum+gap, max(worst, gap)
	}
	if mean := sum / float64(len(want.Pix)); mean > 0.5 || worst > 64 {
		t.Errorf("a channel is off by %.2f on average, and by %.0f at worst", mean, worst)
	}

	budget := size * 2 / 3
	thinned, thinnedLast, thinnedSize := play(t, run, budget)
	if thinnedSize > budget || len(thinned.Image) >= len(whole.Image) || !bytes.Equal(thinnedLast.Pix, last.Pix) {
		t.Errorf("%d bytes in %d frames for a budget of %d", thinnedSize, len(thinned.Image), budget)
	}
}

func TestAnyRunHasBoundedFramesFromItsFirstStepToItsLast(t *testing.T) {
	for _, last := range []int{1, 2, 15, 16, 17, 199, 200, 5000, 10_000_000} {
		frames := (&Run{steps: lab.Steps{Last: last}}).frames()
		if len(frames) > MostFrames || frames[0].step != 0 || frames[len(frames)-1].step != float64(last) {
			t.Errorf("%d steps have %d frames, up to %v", last, len(frames), frames[len(frames)-1].step)
		}
		for i := 1; i < len(frames); i++ {
			if frames[i].step <= frames[i-1].step || frames[i].delay < glideDelay {
				t.Fatalf("%d steps: %+v follows %+v", last, frames[i], frames[i-1])
			}
		}
	}
}

func TestFramesAreNumberedAndCaptioned(t *testing.T) {
	folder := t.TempDir()
	paths, err := newRun(t, "em/bound", 2).Write(t.Context(), filepath.Join(folder, "em.svg"), render.SVG, ignore)
	if err != nil || len(paths) != 3 {
		t.Fatal(paths, err)
	}
	for name, caption := range map[string]string{"em-002.svg": ">E-step 1 ", "em-003.svg": ">M-step 1 "} {
		if svg, _ := os.ReadFile(filepath.Join(folder, name)); !strings.Contains(string(svg), caption) {
			t.Errorf("%s lacks %q", name, caption)
		}
	}
}

func TestACancelledGIFLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	reports := 0
	_, err := newRun(t, "em/bound", 4).Write(ctx, filepath.Join(folder, "em.gif"), GIF, func(float64) {
		reports++
		cancel()
	})
	if left, _ := os.ReadDir(folder); !errors.Is(err, context.Canceled) || len(left) > 0 || reports != 1 {
		t.Errorf("%v after %d frames, leaving %v", err, reports, left)
	}
}
