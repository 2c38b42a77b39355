package ui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

var (
	actions = flag.Int("actions", 100, "random actions for each experiment")
	seed    = flag.Uint64("seed", 1, "seed of the random actions")
)

// TestRandomInput uses the window at random, often without waiting for the last scene.
// The harness fails on any contained panic.
func TestRandomInput(t *testing.T) {
	for i, e := range catalog.All() {
		t.Run(e.ID, func(t *testing.T) {
			h, random := newHarness(t, e.ID), rand.New(rand.NewPCG(*seed, uint64(i)))
			for action := range *actions {
				if h.experiment() != e && random.IntN(3) == 0 {
					h.view.show(e)
				}
				h.act(random)
				h.runQueue()
				if random.IntN(3) > 0 {
					continue
				}
				h.awaitScene()
				labtest.CheckScene(t, h.experiment(), h.state(), h.wholeScene())
				if t.Failed() {
					t.Fatalf("after %d actions, in %s with %.900s", action, h.experiment().ID,
						fmt.Sprint(h.state().Values))
				}
			}
		})
	}
}

// awaitScene waits for the first answer to the latest request, draws it, and fails if it is of another state.
func (h *harness) awaitScene() {
	for h.space.Stage.Pending() {
		h.runQueue()
		time.Sleep(100 * time.Microsecond)
	}
	h.paint()
	shown := h.space.Stage.Result()
	if !shown.State.Same(h.state()) || shown.Experiment != h.experiment() || shown.Lang != h.space.Lang() {
		h.t.Error("the scene on show is stale")
	}
}

// wholeScene returns the scene on show, with whatever a lesson's step hides of it.
func (h *harness) wholeScene() lab.Scene {
	if h.space.Stage.Result().Hidden == nil {
		return h.scene()
	}
	return labtest.Scene(h.t, h.experiment(), h.state())
}

// act does one thing at random.
func (h *harness) act(random *rand.Rand) {
	switch n := random.IntN(100); {
	case n < 25:
		h.actOnBoard(random)
	case n < 45:
		h.actOnControls(random)
	case n < 70 && !h.space.Stage.Pending():
		h.space.Editor.Do(
			func(s lab.State) lab.State { return labtest.RandomChange(h.experiment(), s, h.scene(), random) })
	case n < 80:
		h.native.Canvas().FocusNext()
		keys := []fyne.KeyName{
			fyne.KeyLeft,
			fyne.KeyRight,
			fyne.KeyUp,
			fyne.KeyHome,
			fyne.KeyEnd,
			fyne.KeyPageDown,
			fyne.KeyPageUp,
			fyne.KeyEscape,
		}
		key := &fyne.KeyEvent{Name: keys[random.IntN(len(keys))]}
		if _, list := h.native.Canvas().Focused().(*widgets.Select); !list { // its last option opens a dialog
			h.native.Canvas().Focused().TypedKey(key)
		}
	case n < 86:
		h.space.Editor.Undo()
	case n < 88:
		h.space.Editor.Redo()
	case n < 89:
		h.space.Editor.Reset()
	case n < 90:
		h.setLanguage(i18n.Languages[random.IntN(2)])
	case n < 92:
		h.native.Resize(fyne.NewSize(float32(1+random.IntN(1400)), float32(1+random.IntN(900))))
	case n < 94 && h.scene().Steps != nil:
		h.space.Player.TogglePlay()
	default:
		h.tick(time.Duration(random.IntN(700)) * time.Millisecond)
	}
}

func (h *harness) actOnBoard(random *rand.Rand) {
	board := h.view.stage.Board
	anywhere := func() fyne.Position {
		return fyne.NewPos(board.Size().Width*(1.6*random.Float32()-0.3),
			board.Size().Height*(1.6*random.Float32()-0.3))
	}
	from := anywhere()
	if figures := board.Figures(); len(figures) > 0 && random.IntN(3) > 0 {
		panel := random.IntN(len(figures))
		if targets := labtest.Targets(figures[panel]); len(targets) > 0 {
			target := targets[random.IntN(len(targets))]
			from = board.Locate(panel, target.X, target.Y)
		}
	}
	press := &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: from}, Button: desktop.MouseButtonPrimary}
	switch random.IntN(6) {
	case 0:
		board.Tapped(&press.PointEvent)
	case 1:
		board.MouseMoved(press)
		board.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, 200*random.Float32()-150)})
	case 2:
		press.Button = desktop.MouseButtonSecondary
		board.MouseDown(press)
		board.MouseUp(press)
	default:
		board.MouseDown(press)
		for range 1 + random.IntN(3) {
			board.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: anywhere()}})
		}
		if random.IntN(8) > 0 { // or else the next action comes in the middle of the drag
			board.DragEnd()
		}
	}
}

func (h *harness) actOnControls(random *rand.Rand) {
	row := h.view.controls.Rows[random.IntN(len(h.view.controls.Rows))]
	if !row.Object.Visible() {
		return
	}
	switch c := row.Control.(type) {
	case *lab.Slider:
		if len(find[*widgets.Track](row.Object)) == 0 {
			return // a lesson's step has locked it
		}
		position := 1.5*random.Float32() - 0.25
		if random.IntN(4) == 0 {
			texts := []string{"", "0", "-1", "1e308", "1e-320", "Inf", "0x1p4", "3", "0.5", "끔"}
			find[*widgets.Entry](row.Object)[0].OnEntered(texts[random.IntN(len(texts))])
		} else if c.Scale != lab.Count || position < 0.6 || random.IntN(20) == 0 {
			track := find[*widgets.Track](row.Object)[0]
			test.TapAt(track, fyne.NewPos(position*track.Size().Width, 0))
		}
	case lab.Buttons:
		if button := c[random.IntN(len(c))]; button.Shown(h.state()) {
			h.space.Editor.Press(button)
		}
	}
}
