package ui

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/panes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences/preferencestest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// harness is a window on the toolkit's test driver. That driver would run dispatched
// functions on the caller's goroutine and finish animations at once, so the harness queues
// the first and has a clock of its own for the second.
type harness struct {
	*window
	t testing.TB

	mu         sync.Mutex
	queue      []func()
	animations []*testAnimation
}

type testAnimation struct {
	duration, elapsed time.Duration
	tick              func(float64)
	stopped           bool
}

// newHarness returns a window on the user's own work, with everything on show.
func newHarness(t testing.TB, experiment string) *harness {
	t.Helper()
	h := startHarness(t, preferencestest.New(), t.TempDir(), workspace.Start{Lang: i18n.English})
	h.space.Course.Explore()
	if experiment != "" {
		h.goTo(experiment)
	}
	h.settle()
	return h
}

func startHarness(t testing.TB, prefs preferences.Preferences, folder string, start workspace.Start) *harness {
	h := &harness{t: t}
	// All windows share one app, because the toolkit parses the fonts for each new one and never frees them.
	app := fyne.CurrentApp()
	native := app.NewWindow("")
	outside := host{exit: native.Close, folder: folder, prefs: prefs, dispatch: h.enqueue, animate: h.startAnimation}
	outside.fillScreen, outside.resize = native.SetFullScreen, native.Resize
	outside.restarts = labtest.Restarts
	h.window = newWindow(app, native, start, outside)
	h.native.Resize(fyne.NewSize(1280, 800-menuHeight))
	t.Cleanup(func() {
		h.space.Close()
		// A contained panic is still a fault.
		if log, err := os.ReadFile(filepath.Join(folder, workspace.LogName)); err == nil {
			t.Errorf("contained faults:\n%s", log)
		}
	})
	h.space.Begin(start)
	h.settle()
	return h
}

// menuHeight is what the menu bar takes of a real window, and the test driver leaves out.
const menuHeight = 24

func (h *harness) experiment() *lab.Experiment { return h.space.Editor.Experiment() }

func (h *harness) state() lab.State { return h.space.Editor.State() }

func (h *harness) scene() lab.Scene { return *h.space.Stage.Scene() }

func (h *harness) visit() *workspace.Visit {
	visit, _ := h.space.Course.Visit()
	return visit
}

func (h *harness) enqueue(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.queue = append(h.queue, f)
}

// runQueue runs what has been dispatched, and reports whether there was any.
func (h *harness) runQueue() bool {
	h.mu.Lock()
	queue := h.queue
	h.queue = nil
	h.mu.Unlock()
	for _, f := range queue {
		f()
	}
	return len(queue) > 0
}

// settle waits until the scene is complete and no file is being read or written.
func (h *harness) settle() {
	h.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; {
		h.space.Tasks.Wait()
		if !h.runQueue() {
			if !h.space.Stage.Busy() {
				return
			}
			time.Sleep(time.Millisecond)
		}
		if time.Now().After(deadline) {
			h.t.Fatal("the window never settled")
		}
	}
}

func (h *harness) startAnimation(d time.Duration, tick func(float64)) (stop func()) {
	a := &testAnimation{duration: d, tick: tick}
	h.animations = append(h.animations, a)
	return func() { a.stopped = true }
}

// pass lets time go by for the animations, a frame at a time.
func (h *harness) pass(d time.Duration) {
	const frame = 50 * time.Millisecond
	for ; d > 0; d -= frame {
		h.tick(frame)
		h.settle()
	}
}

// tick gives the animations one frame, after the given time.
func (h *harness) tick(after time.Duration) {
	h.animations = slices.DeleteFunc(h.animations,
		func(a *testAnimation) bool { return a.stopped || a.elapsed >= a.duration })
	for _, a := range slices.Clone(h.animations) {
		a.elapsed += after
		a.tick(min(float64(a.elapsed)/float64(a.duration), 1))
	}
}

func (h *harness) goTo(id string) {
	h.t.Helper()
	e, err := catalog.Find(id)
	if err != nil {
		h.t.Fatal(err)
	}
	h.view.show(e)
	h.settle()
}

// dragTo drags in a figure from one point of its data to another, without letting go.
func (h *harness) dragTo(panel int, fromX, fromY, toX, toY float64) {
	board := h.view.stage.Board
	from, to := board.Locate(panel, fromX, fromY), board.Locate(panel, toX, toY)
	board.Dragged(
		&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}, Dragged: fyne.NewDelta(to.X-from.X, to.Y-from.Y)})
	h.settle()
}

// dragHandle drags a figure's handle to a point through the test driver, and lets go.
func (h *harness) dragHandle(panel, handle int, x, y float64) {
	board := h.view.stage.Board
	held := board.Figures()[panel].Handles[handle]
	from, to := board.Locate(panel, held.X, held.Y), board.Locate(panel, x, y)
	test.Drag(h.native.Canvas(), h.app.Driver().AbsolutePositionForObject(board).Add(to), to.X-from.X, to.Y-from.Y)
	h.settle()
}

// find returns the widgets of a type within an object, in order.
func find[T fyne.CanvasObject](root fyne.CanvasObject) (found []T) {
	for _, o := range test.LaidOutObjects(root) {
		if match, ok := o.(T); ok {
			found = append(found, match)
		}
	}
	return found
}

// row returns the pane's row for the slider with the given key.
func (h *harness) row(key string) fyne.CanvasObject {
	h.t.Helper()
	for _, row := range h.view.controls.Rows {
		if slider, ok := row.Control.(*lab.Slider); ok && slider.Key == key && row.Object.Visible() {
			return row.Object
		}
	}
	h.t.Fatalf("no slider %q is shown", key)
	return nil
}

// enter types into a slider's box and presses Enter.
func (h *harness) enter(key, text string) {
	entry := find[*widgets.Entry](h.row(key))[0]
	h.native.Canvas().Focus(entry)
	entry.SetText("")
	test.Type(entry, text)
	entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	h.native.Canvas().Unfocus()
	h.settle()
}

// top returns the open dialog, or else the window's content.
func (h *harness) top() fyne.CanvasObject {
	if overlay := h.native.Canvas().Overlays().Top(); overlay != nil {
		return overlay
	}
	return h.native.Content()
}

// tap presses the button with the given message on it.
func (h *harness) tap(key string) {
	h.t.Helper()
	for _, button := range find[*widgets.Button](h.top()) {
		if button.Text == h.say(key) && !button.Disabled() && button.Visible() {
			test.Tap(button)
			h.settle()
			return
		}
	}
	h.t.Fatalf("no button %q can be pressed", h.say(key))
}

// choose picks the menu item with the given message on it.
func (h *harness) choose(key string) {
	h.t.Helper()
	for _, menu := range h.native.MainMenu().Items {
		for _, item := range menu.Items {
			label, _, _ := strings.Cut(item.Label, panes.ShortcutGap)
			if label == h.say(key) && !item.Disabled {
				item.Action()
				h.settle()
				return
			}
		}
	}
	h.t.Fatalf("no menu item %q can be chosen", h.say(key))
}

// key presses a key as the toolkit would: on the widget in focus, or else on the window.
func (h *harness) key(names ...fyne.KeyName) {
	for _, name := range names {
		if focused := h.native.Canvas().Focused(); focused != nil {
			focused.TypedKey(&fyne.KeyEvent{Name: name})
		} else {
			h.typedKey(&fyne.KeyEvent{Name: name})
		}
		h.settle()
	}
}

// reads fails unless the read-out with the given label has the value.
func (h *harness) reads(label, want string) {
	h.t.Helper()
	summary := h.space.Stage.Scene().Summary()
	if !strings.Contains("\n"+summary, "\n"+label+"\t"+want+"\n") {
		h.t.Errorf("want %s = %s, but the read-outs are:\n%s", label, want, summary)
	}
}

// paint draws the window's own pictures, as the toolkit does on a frame.
func (h *harness) paint() (board image.Image) {
	for _, p := range []*widgets.Picture{h.view.stage.Notice, h.view.stage.Readouts, h.view.stage.Board.Picture} {
		board = p.Generator(int(p.Size().Width), int(p.Size().Height))
	}
	return board
}

// writeFile makes a file for the window to open.
func (h *harness) writeFile(name, contents string) string {
	h.t.Helper()
	path := filepath.Join(h.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		h.t.Fatal(err)
	}
	return path
}
