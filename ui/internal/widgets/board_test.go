package widgets

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// testBoard has one handle and three points, and notes what it reports.
type testBoard struct {
	*Board
	gestures []figure.Gesture
	last     lab.Pointer
	released int
}

func newTestBoard(t *testing.T) *testBoard {
	test.NewTempApp(t)
	b := &testBoard{Board: NewBoard(func(fault *lab.Fault) { t.Error(fault) })}
	b.OnGesture = func(name figure.Gesture, p lab.Pointer) { b.gestures, b.last = append(b.gestures, name), p }
	b.OnReleased = func() { b.released++ }
	b.Resize(fyne.NewSize(600, 400))
	b.Picture.Resize(b.Size())
	points := figure.Points{X: []float64{2, math.NaN(), 4, 6}, Y: []float64{1, 1, math.Pi, 5}, Drag: lab.Move}
	b.Display([]figure.Figure{{
		Cell: figure.Column(0, 1), X: figure.Axis{Label: "x", Max: 10}, Y: figure.Axis{Label: "y", Max: 10},
		Layers: []figure.Layer{points}, Handles: []figure.Handle{{Gesture: "ring", X: 9, Y: 9}},
		Tap: lab.Paint, Paint: lab.Paint, Erase: lab.Erase,
	}}, true)
	return b
}

func (b *testBoard) mouse(x, y float64, button desktop.MouseButton) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: b.Locate(0, x, y)}, Button: button}
}

func (b *testBoard) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		b.TypedKey(&fyne.KeyEvent{Name: key})
	}
}

func (b *testBoard) pixels() []byte {
	return slices.Clone(b.Picture.Generator(600, 400).(*image.RGBA).Pix)
}

// On a Mac, Ctrl makes the primary button the secondary one, at the press and at the release apart.
// The events are those of the toolkit's desktop driver, which then takes the pressed button as still held.
func TestCtrlChangingDuringAClickLeavesNothingOn(t *testing.T) {
	const primary, secondary = desktop.MouseButtonPrimary, desktop.MouseButtonSecondary
	b := newTestBoard(t)
	b.MouseDown(b.mouse(2, 1, secondary))
	b.MouseUp(b.mouse(2, 1, primary))
	b.Tapped(&b.mouse(1, 8, primary).PointEvent)
	b.MouseMoved(b.mouse(6, 5, secondary))
	if !slices.Equal(b.gestures, []figure.Gesture{lab.Erase}) || b.released != 1 {
		t.Errorf("with Ctrl released first: %v, and %d releases", b.gestures, b.released)
	}

	b.gestures = nil
	b.MouseDown(b.mouse(1, 8, primary))
	b.MouseUp(b.mouse(1, 8, secondary))
	b.Dragged(&fyne.DragEvent{PointEvent: b.mouse(5, 8, primary).PointEvent, Dragged: fyne.NewDelta(20, 0)})
	if len(b.gestures) > 0 {
		t.Errorf("with Ctrl pressed late: %v", b.gestures)
	}

	b.MouseDown(b.mouse(1, 8, primary))
	b.MouseUp(b.mouse(1, 8, primary))
	b.Tapped(&b.mouse(1, 8, primary).PointEvent)
	if !slices.Equal(b.gestures, []figure.Gesture{lab.Paint}) {
		t.Errorf("the next click gives %v", b.gestures)
	}
}

func TestTheKeyboardMovesPoints(t *testing.T) {
	b := newTestBoard(t)
	b.FocusGained()
	b.press(fyne.KeyLeft, fyne.KeyTab, fyne.KeyReturn, fyne.KeyRight)
	if !slices.Equal(b.gestures, []figure.Gesture{"ring", lab.Move}) || b.AcceptsTab() {
		t.Fatalf("gestures %v, and Tab stays: %t", b.gestures, b.AcceptsTab())
	}
	if p := b.last; p.Index != 2 || math.Abs(p.X-4.1) > 0.011 || p.Y != math.Pi {
		t.Errorf("the second point went to %+v", p)
	}
	b.press(fyne.KeyBackspace, fyne.KeyBackspace, fyne.KeyDown)
	if p := b.last; p.Index != 3 || p.X != 6 || math.Abs(p.Y-4.9) > 0.011 {
		t.Errorf("the last point went to %+v", p)
	}
}

func TestHoverTextGoesWhenThePointerLeavesTheWindow(t *testing.T) {
	b := newTestBoard(t)
	var leave func()
	b.WatchPointer = func(left func()) { leave = left }
	bare := b.pixels()
	b.MouseMoved(b.mouse(5, 8, 0))
	if bytes.Equal(b.pixels(), bare) {
		t.Fatal("there is no hover text")
	}
	leave()
	if !bytes.Equal(b.pixels(), bare) {
		t.Error("the hover text stays")
	}
}
